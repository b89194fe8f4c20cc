// The calls of Kingsrow's driver for International draughts, answered by setrograde. Link with -lsetrograde.
//
// Unlike that driver, this one is right where a side has a capture too. A look-up may be made from any thread.
#pragma once

#include <setrograde.h>

#include <cstdlib>
#include <cstring>
#include <new>

namespace egdb_interface {

enum { EGDB_BLACK = 0, EGDB_WHITE = 1 };

enum {
    EGDB_SUBDB_UNAVAILABLE = -2,
    EGDB_NOT_IN_CACHE = -1,
    EGDB_UNKNOWN = 0,
    EGDB_WIN = 1,
    EGDB_LOSS = 2,
    EGDB_DRAW = 3,
    // These two are never returned.
    EGDB_DRAW_OR_LOSS = 4,
    EGDB_WIN_OR_DRAW = 5
};

// Engines compare against these. Our tables of wins, draws and losses are reported as EGDB_WLD_TUN_V2.
enum EGDB_TYPE { EGDB_WLD_RUNLEN, EGDB_MTC_RUNLEN, EGDB_WLD_HUFFMAN, EGDB_WLD_TUN_V1, EGDB_WLD_TUN_V2, EGDB_DTW };

// Bit 0 is square 1, and bits 10, 21, 32 and 43 are gaps.
typedef uint64_t EGDB_BITBOARD;

struct EGDB_POSITION {
    EGDB_BITBOARD black, white, king;
};

struct EGDB_DRIVER {
    sg_tablebase *tables;
    int most_pieces, most_a_side;
    void (*log)(char const *);
};

namespace detail {

// A bit in a gap, or past the board, becomes one that setrograde refuses.
inline uint64_t without_gaps(EGDB_BITBOARD board) {
    uint64_t squares = 0;
    for (int row = 0; row < 5; row++, board >>= 11) squares |= (board & 1023) << 10 * row | (board >> 10 & 1) << 63;
    return board ? squares | 1ULL << 63 : squares;
}

inline int count(uint64_t board) {
    int pieces = 0;
    for (; board; board &= board - 1) pieces++;
    return pieces;
}

inline void report(void (*log)(char const *)) {
    char message[512];
    sg_last_error(message, sizeof message - 1);
    if (log) log(std::strcat(message, "\n"));
}

}  // namespace detail

// Returns 0.
inline int egdb_close(EGDB_DRIVER *handle) {
    if (handle) sg_close(handle->tables);
    delete handle;
    return 0;
}

// The one option is "maxpieces = N". `directory` is what --dir was for the build. Null means that it has no tables.
inline EGDB_DRIVER *egdb_open(char const *options, int cache_mb, char const *directory, void (*log)(char const *)) {
    EGDB_DRIVER *handle = new (std::nothrow) EGDB_DRIVER{nullptr, 0, 0, log};
    uint8_t whole, most = 0, most_a_side = 0;
    if (!handle) return nullptr;
    if (sg_open(&directory, 1, cache_mb > 0 ? size_t(cache_mb) << 20 : 0, 0, &handle->tables) != SG_OK ||
        sg_draughts_coverage(handle->tables, SG_INTERNATIONAL, SG_WDL, &whole, &most, &most_a_side) != SG_OK) {
        detail::report(log);
    } else if (most == 0 && log) {
        log("there are no International tables: check the directory, or run `setrograde build international`\n");
    }
    if (most == 0) {
        egdb_close(handle);
        return nullptr;
    }
    char const *option = options ? std::strstr(options, "maxpieces") : nullptr;
    int limit = option ? std::atoi(option + 9 + std::strspn(option + 9, " \t=")) : 0;
    handle->most_pieces = limit > 0 && limit < most ? limit : most;
    handle->most_a_side = most_a_side < handle->most_pieces ? most_a_side : handle->most_pieces - 1;
    return handle;
}

// The value for the side to move. An illegal position or a damaged table is logged, and gives EGDB_UNKNOWN.
inline int egdb_lookup(EGDB_DRIVER *handle, EGDB_POSITION const *position, int colour, int only_if_cached) {
    if (!handle || !position) return EGDB_UNKNOWN;
    if (!(colour == EGDB_BLACK ? position->black : position->white)) return EGDB_LOSS;
    if (!position->black || !position->white) return EGDB_WIN;
    if (detail::count(position->black | position->white) > handle->most_pieces) return EGDB_UNKNOWN;
    sg_draughts_position ours = {detail::without_gaps(position->black), detail::without_gaps(position->white),
                                 detail::without_gaps(position->king), SG_INTERNATIONAL, colour != EGDB_BLACK};
    sg_outcome outcome;
    switch (sg_draughts_outcome(handle->tables, &ours, SG_WDL, only_if_cached ? SG_NO_WAIT : 0, &outcome)) {
    case SG_OK:
        return outcome.value > 0 ? EGDB_WIN : outcome.value < 0 ? EGDB_LOSS : EGDB_DRAW;
    case SG_NOT_IN_MEMORY:
        return EGDB_NOT_IN_CACHE;
    case SG_NOT_COVERED:
        return EGDB_SUBDB_UNAVAILABLE;
    default:
        detail::report(handle->log);
        return EGDB_UNKNOWN;
    }
}

// Returns 0. Older engines ask for two more numbers, which are limits on kings that our tables do not have.
inline int egdb_get_pieces(EGDB_DRIVER const *handle, int *most, int *most_a_side, int *kings_of_nine = nullptr,
                           int *kings_a_side_of_eight = nullptr) {
    if (!handle || !most || !most_a_side) return 1;
    *most = handle->most_pieces;
    *most_a_side = handle->most_a_side;
    if (kings_of_nine) *kings_of_nine = *most >= 9 ? 9 : 0;
    if (kings_a_side_of_eight) *kings_a_side_of_eight = *most >= 8 ? *most_a_side : 0;
    return 0;
}

// Returns 0 if the directory has tables.
inline int egdb_identify(char const *directory, EGDB_TYPE *type, int *most) {
    EGDB_DRIVER *handle = type && most ? egdb_open(nullptr, 1, directory, nullptr) : nullptr;
    if (!handle) return 1;
    *type = EGDB_WLD_TUN_V2;
    *most = handle->most_pieces;
    return egdb_close(handle);
}

}  // namespace egdb_interface
