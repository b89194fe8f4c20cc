/* The calls that read only calm positions. The arguments are directories, each with `checkers --pieces 4`. */
#include <stdio.h>
#include <string.h>

#include "positions.h"

enum { POSITIONS = 3000 };

static bool has_capture(const sg_tablebase *tables, sg_draughts_position position, uint8_t white_to_move) {
    sg_draughts_move best;
    size_t moves;
    position.white_to_move = white_to_move;
    assert(sg_draughts_moves(tables, &position, SG_WDL, &best, 1, &moves) == SG_OK);
    return moves > 0 && best.captured != 0;
}

static void random_positions(const sg_tablebase *tables) {
    static sg_draughts_position positions[POSITIONS];
    static int8_t values[POSITIONS];
    static sg_status statuses[POSITIONS];
    int calm = 0;
    for (int number = 0; number < POSITIONS; number++) positions[number] = random_position(SG_CHECKERS, 4);
    assert(sg_draughts_calm_values(tables, positions, POSITIONS, 0, values, statuses) == SG_OK);
    for (int number = 0; number < POSITIONS; number++) {
        const sg_draughts_position *position = &positions[number];
        int8_t value = 99;
        sg_status status = sg_draughts_calm_value(tables, position, 0, &value);
        assert(status == statuses[number]);
        if (has_capture(tables, *position, 0) || has_capture(tables, *position, 1)) {
            assert(status == SG_NOT_CALM && value == 99);
        } else {
            assert(status == SG_OK && value == values[number] && value == true_value(tables, position));
            calm++;
        }
    }
    assert(calm > POSITIONS / 2 && calm < POSITIONS * 9 / 10);
}

/* The handle must be new. */
static void other_statuses(const sg_tablebase *tables) {
    sg_draughts_position positions[3];
    int8_t values[3];
    sg_status statuses[3];
    assert(sg_draughts_parse(SG_CHECKERS, "W:W13,25:B3,4", &positions[0]) == SG_OK);
    assert(sg_draughts_parse(SG_CHECKERS, "W:W30,31,32:B1,2,3", &positions[1]) == SG_OK);
    assert(sg_draughts_parse(SG_CHECKERS, "W:W18,31,32:B1,2,14", &positions[2]) == SG_OK);
    assert(sg_draughts_calm_value(tables, &positions[0], SG_NO_WAIT, values) == SG_NOT_IN_MEMORY);
    assert(sg_draughts_calm_values(tables, positions, 3, 0, values, statuses) == SG_OK);
    assert(statuses[0] == SG_OK && values[0] == 1 && statuses[1] == SG_NOT_COVERED && statuses[2] == SG_NOT_CALM);
    assert(sg_draughts_calm_value(tables, &positions[0], SG_NO_WAIT, values) == SG_OK);
    assert(strstr(sg_status_message(SG_NOT_CALM), "capture"));

    assert(sg_draughts_calm_value(tables, &positions[0], 0, NULL) == SG_BAD_INPUT);
    assert(sg_draughts_calm_value(NULL, &positions[2], 0, values) == SG_BAD_INPUT);
    positions[1].kings = 1 << 15;
    assert(sg_draughts_calm_values(tables, positions, 3, 0, values, statuses) == SG_BAD_INPUT);

    /* A streak is read, and checked before any table is looked for. */
    assert(sg_draughts_parse(SG_FRISIAN, "W:WK46,50:B3:+0+246", &positions[0]) == SG_OK);
    assert(positions[0].streak_moves[0] == 0 && positions[0].streak_moves[1] == 2 && positions[0].streak_squares[1] == 46);
    assert(sg_draughts_calm_value(tables, &positions[0], 0, values) == SG_NOT_COVERED);
    positions[0].streak_squares[1] = 50;
    assert(sg_draughts_calm_value(tables, &positions[0], 0, values) == SG_BAD_INPUT);

    assert(sg_draughts_check_files(tables, SG_CHECKERS, SG_WDL, 4, NULL, NULL) == SG_OK);
    assert(sg_draughts_check_files(tables, SG_POOL, SG_WDL, 4, NULL, NULL) == SG_NOT_COVERED);
}

int main(int argc, char **argv) {
    for (int argument = 1; argument < argc; argument++) {
        const char *directory = argv[argument];
        sg_tablebase *tables;
        assert(sg_open(&directory, 1, 0, 0, &tables) == SG_OK);
        other_statuses(tables);
        random_positions(tables);
        sg_close(tables);
    }
    puts("Calm positions get their values, and no others do");
    return 0;
}
