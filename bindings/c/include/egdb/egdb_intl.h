// The calls of Kingsrow's driver for International draughts, answered by setrograde. Link with -lsetrograde.
//
// Unlike that driver, this one is right where a side has a capture too. A look-up may be made from any thread.
#pragma once

#include <cstdlib>
#include <cstring>
#include <new>

#include "setrograde_driver.h"

namespace egdb_interface {

enum EGDB_COLOR { EGDB_BLACK = 0, EGDB_WHITE = 1 };

enum WLD_VALUE {
    // There are too many pieces, or the table is not built.
    EGDB_SUBDB_UNAVAILABLE = SG_EGDB_UNAVAILABLE,
    // A conditional look-up would have had to read the disk.
    EGDB_NOT_IN_CACHE = SG_EGDB_NOT_IN_CACHE,
    // The position is illegal, or a table is damaged or missing. The log says which.
    EGDB_UNKNOWN = SG_EGDB_UNKNOWN,
    EGDB_WIN = SG_EGDB_WIN,
    EGDB_LOSS = SG_EGDB_LOSS,
    EGDB_DRAW = SG_EGDB_DRAW,
    // These two are never returned.
    EGDB_DRAW_OR_LOSS = 4,
    EGDB_WIN_OR_DRAW = 5
};

// Never returned: this driver opens only wins, draws and losses. For distances, call sg_draughts_outcome.
enum MTC_VALUE { MTC_UNKNOWN = 0, MTC_LESS_THAN_THRESHOLD = 1, MTC_THRESHOLD = 10 };

// Engines compare against these. Our tables of wins, draws and losses are reported as EGDB_WLD_TUN_V2.
enum EGDB_TYPE { EGDB_WLD_RUNLEN, EGDB_MTC_RUNLEN, EGDB_WLD_HUFFMAN, EGDB_WLD_TUN_V1, EGDB_WLD_TUN_V2, EGDB_DTW };

// Bit 0 is square 1, and bits 10, 21, 32 and 43 are gaps.
typedef uint64_t EGDB_BITBOARD;

struct EGDB_POSITION {
    EGDB_BITBOARD black;
    EGDB_BITBOARD white;
    EGDB_BITBOARD king;
};

// What egdb_verify logs: the first two after a file's name, and the others at the end.
struct EGDB_VERIFY_MSGS {
    char crc_failed[80];
    char ok[80];
    char errors[80];
    char no_errors[80];
};

struct EGDB_STATS {
    // Answers, less loads.
    unsigned int lru_cache_hits;
    // Blocks that had to be read or unpacked.
    unsigned int lru_cache_loads;
    // Always 0, since opening loads nothing.
    unsigned int autoload_hits;
    // Look-ups of legal positions.
    unsigned int db_requests;
    // Those that gave a win, a draw or a loss.
    unsigned int db_returns;
    // Those that gave EGDB_SUBDB_UNAVAILABLE, or were of a colour that is left out.
    unsigned int db_not_present_requests;
    // Always 0, since there is no hash table.
    float avg_ht_list_length;
};

struct EGDB_DRIVER : sg_egdb {
    // What egdb_get_stats points to.
    EGDB_STATS stats;
};

namespace detail {

// A bit in a gap, or past the board, becomes one that setrograde refuses.
inline uint64_t without_gaps(EGDB_BITBOARD board) {
    const uint64_t two_rows = (1 << 10) - 1;
    const uint64_t off_the_board = 1ULL << 63;
    uint64_t squares = 0;
    uint64_t strays = board;
    for (int gaps = 0; gaps < 5; gaps++) {
        squares |= board >> gaps & two_rows << 10 * gaps;
        strays &= ~(two_rows << 11 * gaps);
    }
    return strays ? squares | off_the_board : squares;
}

// The N of "maxpieces = N", or 0.
inline int piece_limit(char const *options) {
    char const *option = options ? std::strstr(options, "maxpieces") : nullptr;
    if (!option) return 0;
    option += std::strlen("maxpieces");
    return std::atoi(option + std::strspn(option, " \t="));
}

}  // namespace detail

// Returns 0.
inline int egdb_close(EGDB_DRIVER *handle) {
    if (handle) sg_close(handle->tables);
    delete handle;
    return 0;
}

// The one option is "maxpieces = N". `directory` is what --dir was for the build, with /mtc after it for plies to
// conversion. Null means that it has no tables.
inline EGDB_DRIVER *egdb_open(char const *options, int cache_mb, char const *directory, void (*log)(char const *)) {
    EGDB_DRIVER *handle = new (std::nothrow) EGDB_DRIVER();
    if (!handle) return nullptr;
    handle->log = log;
    char *path = sg_egdb_path(handle, directory);
    sg_status status = sg_egdb_open(handle, path, SG_INTERNATIONAL, cache_mb);
    std::free(path);
    if (status != SG_OK) {
        sg_egdb_say_last_error(log);
    } else if (handle->most_pieces == 0) {
        sg_egdb_say(log, "there are no International tables: check the directory, or run `setrograde build international`\n");
    } else {
        sg_egdb_limit(handle, detail::piece_limit(options));
        return handle;
    }
    egdb_close(handle);
    return nullptr;
}

// A WLD_VALUE for the side to move, or from an MTC driver some plies or an MTC_VALUE.
inline int egdb_lookup(EGDB_DRIVER *handle, EGDB_POSITION const *position, int colour, int only_if_cached) {
    if (!handle || !position) return EGDB_UNKNOWN;
    sg_draughts_position ours;
    ours.black = detail::without_gaps(position->black);
    ours.white = detail::without_gaps(position->white);
    ours.kings = detail::without_gaps(position->king);
    ours.variant = SG_INTERNATIONAL;
    ours.white_to_move = colour != EGDB_BLACK;
    return sg_egdb_lookup(handle, &ours, only_if_cached);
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

inline EGDB_TYPE egdb_get_type(EGDB_DRIVER const *handle) { return handle && handle->is_mtc ? EGDB_MTC_RUNLEN : EGDB_WLD_TUN_V2; }

inline bool is_wld(EGDB_DRIVER const *handle) { return handle && !handle->is_mtc; }

inline bool is_dtw(EGDB_DRIVER const *) { return false; }

inline bool is_mtc(EGDB_DRIVER const *handle) { return handle && handle->is_mtc; }

// Returns 0 if the directory has tables.
inline int egdb_identify(char const *directory, EGDB_TYPE *type, int *most) {
    EGDB_DRIVER *handle = type && most ? egdb_open(nullptr, 1, directory, nullptr) : nullptr;
    if (!handle) return 1;
    *type = egdb_get_type(handle);
    *most = handle->most_pieces;
    return egdb_close(handle);
}

// Reads every file within the limit on pieces, and returns 0 if all their checksums are right. Setting `*cancel` ends
// it after the file in hand, and it then does not return 0. The last three arguments may be null.
inline int egdb_verify(EGDB_DRIVER const *handle, void (*log)(char const *), int *cancel, EGDB_VERIFY_MSGS *messages) {
    if (!handle) return 1;
    if (!messages) return sg_egdb_verify(handle, log, nullptr, cancel);
    sg_egdb_words words;
    words.sound = messages->ok;
    words.damaged = messages->crc_failed;
    words.errors = messages->errors;
    words.no_errors = messages->no_errors;
    return sg_egdb_verify(handle, log, &words, cancel);
}

// The counts as they stand at this call. Only one thread at a time may use this and egdb_reset_stats.
inline EGDB_STATS *egdb_get_stats(EGDB_DRIVER const *opened) {
    // Sound, since egdb_open makes no constant drivers.
    EGDB_DRIVER *handle = const_cast<EGDB_DRIVER *>(opened);
    if (!handle) return nullptr;
    sg_egdb_counts counts = sg_egdb_counts_since_reset(handle);
    handle->stats.lru_cache_hits = unsigned(sg_egdb_cache_hits(&counts));
    handle->stats.lru_cache_loads = unsigned(counts.loads);
    handle->stats.db_requests = unsigned(counts.requests);
    handle->stats.db_returns = unsigned(counts.answers);
    handle->stats.db_not_present_requests = unsigned(counts.not_covered);
    return &handle->stats;
}

inline void egdb_reset_stats(EGDB_DRIVER *handle) {
    if (!handle) return;
    handle->at_reset = sg_egdb_counts_since_open(handle);
    handle->stats = EGDB_STATS();
}

}  // namespace egdb_interface
