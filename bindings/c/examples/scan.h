/* Lets Scan 2.0, the International draughts engine, probe these tables in place of its own bitbases.
 * docs/libraries.md says where the two calls go. It compiles as C or C++, and is for one source file to include. */
#ifndef SETROGRADE_SCAN_H
#define SETROGRADE_SCAN_H

#include <setrograde.h>
#include <stdio.h>
#include <stdlib.h>

static sg_tablebase *scan_tables;

/* The engine has no way to go on from a probe that fails. */
static inline void scan_check(sg_status status) {
    if (status != SG_OK) {
        char cause[300];
        sg_last_error(cause, sizeof cause);
        fprintf(stderr, "%s: %s\n", sg_status_message(status), cause);
        exit(status);
    }
}

/* Its search probes threatened positions too. The files leave those out, so the tables of up to `preloaded` pieces are
 * unpacked with them, within so many bytes of memory. */
static inline void scan_open(const char *directory, uint8_t preloaded, size_t memory) {
    if (scan_tables) return;
    scan_check(sg_open(&directory, 1, memory, 0, &scan_tables));
    scan_check(sg_draughts_preload(scan_tables, SG_INTERNATIONAL, preloaded, true));
}

/* Its square 1 is bit 6, and a bit is left out after every ten squares. Ours is bit 0, with no gaps. */
static inline uint64_t scan_squares(uint64_t set) {
    const uint64_t ten = 1023;
    return (set >> 6 & ten) | (set >> 7 & ten << 10) | (set >> 8 & ten << 20) | (set >> 9 & ten << 30) |
           (set >> 10 & ten << 40);
}

/* From its bitboards to its values, for the side to move: 0 is a draw, 1 a loss and 2 a win. Any thread may call it. */
static inline int scan_value(uint64_t white, uint64_t black, uint64_t kings, bool white_to_move) {
    sg_draughts_position position;
    sg_outcome outcome;
    position.black = scan_squares(black);
    position.white = scan_squares(white);
    position.kings = scan_squares(kings);
    position.variant = SG_INTERNATIONAL;
    position.white_to_move = white_to_move;
    scan_check(sg_draughts_outcome(scan_tables, &position, SG_WDL, 0, &outcome));
    return outcome.value > 0 ? 2 : -outcome.value;
}

#endif
