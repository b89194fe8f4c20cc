/* What egdb.h and egdb_intl.h share. Include one of those: the names here are not part of the interface. */
#ifndef SETROGRADE_DRIVER_H
#define SETROGRADE_DRIVER_H

#include <setrograde.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An inline function of C++ may call only functions that are the same in every file, so there they are not static. */
#ifdef __cplusplus
#define SG_EGDB_INLINE inline
#else
#define SG_EGDB_INLINE static inline
#endif

/* C99 has no atomic addition. */
#ifdef _MSC_VER
#include <intrin.h>
#define SG_EGDB_ADD(counter, amount) _InterlockedExchangeAdd64(counter, amount)
#else
#define SG_EGDB_ADD(counter, amount) __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED)
#endif

/* What a look-up gives, in both of Kingsrow's drivers. */
enum {
    SG_EGDB_UNAVAILABLE = -2,
    SG_EGDB_NOT_IN_CACHE = -1,
    SG_EGDB_UNKNOWN = 0,
    SG_EGDB_WIN = 1,
    SG_EGDB_LOSS = 2,
    SG_EGDB_DRAW = 3
};

typedef void (*sg_egdb_log)(const char *message);

/* Running totals. */
typedef struct sg_egdb_counts {
    uint64_t requests;
    uint64_t answers;
    uint64_t not_covered;
    uint64_t loads;
} sg_egdb_counts;

/* The tables of one game, up to a limit on pieces. It starts as zeros. */
typedef struct sg_egdb {
    sg_tablebase *tables;
    int most_pieces;
    int most_a_side;
    sg_egdb_log log;
    uint8_t variant;
    /* Whether look-ups give plies to conversion. */
    bool is_mtc;
    /* The look-ups that the library does not count. Any thread may add to them. */
    long long games_over;
    long long not_present;
    sg_egdb_counts at_reset;
} sg_egdb;

SG_EGDB_INLINE void sg_egdb_say(sg_egdb_log log, const char *message) {
    if (log) log(message);
}

SG_EGDB_INLINE void sg_egdb_say_last_error(sg_egdb_log log) {
    char message[1024];
    if (!log) return;
    sg_last_error(message, sizeof message - 1);
    log(strcat(message, "\n"));
}

/* Whether a letter parts the folders of a path. Only Windows takes a backslash so. */
SG_EGDB_INLINE bool sg_egdb_is_separator(char letter) {
#ifdef _WIN32
    return letter == '/' || letter == '\\';
#else
    return letter == '/';
#endif
}

/* If a path ends in a folder of this name, makes it the path of that folder's parent. */
SG_EGDB_INLINE bool sg_egdb_cut_folder(char *path, const char *name) {
    size_t end = strlen(path);
    size_t start;
    while (end > 0 && sg_egdb_is_separator(path[end - 1])) end--;
    start = end;
    while (start > 0 && !sg_egdb_is_separator(path[start - 1])) start--;
    if (end - start != strlen(name) || strncmp(path + start, name, end - start) != 0) return false;
    strcpy(path + start, ".");
    return true;
}

/* A copy of a path, to be freed. Kingsrow keeps its MTC tables in a folder of their own, so a last folder `mtc` asks for those,
 * and is cut off. */
SG_EGDB_INLINE char *sg_egdb_path(sg_egdb *driver, const char *directory) {
    size_t length;
    char *path = directory ? (char *)malloc(strlen(directory) + 1) : NULL;
    if (!path) return NULL;
    driver->is_mtc = sg_egdb_cut_folder(strcpy(path, directory), "mtc");
    length = strlen(path);
    if (driver->is_mtc && length > 2) path[length - 2] = 0;
    return path;
}

/* Leaves `most_pieces` at 0 if the game has no tables. Whatever this returns, `tables` must be closed. */
SG_EGDB_INLINE sg_status sg_egdb_open(sg_egdb *driver, const char *directory, uint8_t variant, int cache_mb) {
    size_t memory = cache_mb > 0 ? (size_t)cache_mb << 20 : 0;
    uint8_t whole_pieces = 0;
    uint8_t most_pieces = 0;
    uint8_t most_a_side = 0;
    sg_status status = sg_open(&directory, 1, memory, SG_COUNT, &driver->tables);
    if (status == SG_OK) {
        status = sg_draughts_coverage(driver->tables, variant, SG_WDL, &whole_pieces, &most_pieces, &most_a_side);
    }
    driver->variant = variant;
    driver->most_pieces = most_pieces;
    driver->most_a_side = most_a_side;
    return status;
}

/* Lowers the limit on pieces. A limit of 0 or less is none. */
SG_EGDB_INLINE void sg_egdb_limit(sg_egdb *driver, int pieces) {
    if (pieces <= 0 || pieces >= driver->most_pieces) return;
    driver->most_pieces = pieces;
    if (driver->most_a_side >= pieces) driver->most_a_side = pieces - 1;
}

SG_EGDB_INLINE int sg_egdb_pieces(uint64_t board) {
    int pieces = 0;
    for (; board; board &= board - 1) pieces++;
    return pieces;
}

/* As in Kingsrow's tables, all that is not stored is less than the threshold: short wins, draws, and too many pieces. */
SG_EGDB_INLINE int sg_egdb_lookup_mtc(sg_egdb *driver, const sg_draughts_position *position) {
    const int threshold = 10;
    const int less_than_threshold = 1;
    uint16_t plies = SG_NEVER;
    sg_status status = SG_NOT_COVERED;
    if (sg_egdb_pieces(position->black | position->white) <= driver->most_pieces) {
        status = sg_draughts_plies_to_conversion(driver->tables, position, &plies);
    }
    if (status == SG_OK || status == SG_NOT_COVERED) return plies < threshold || plies == SG_NEVER ? less_than_threshold : plies;
    sg_egdb_say_last_error(driver->log);
    return SG_EGDB_UNKNOWN;
}

SG_EGDB_INLINE int sg_egdb_lookup(sg_egdb *driver, const sg_draughts_position *position, int only_if_cached) {
    uint32_t flags = only_if_cached ? SG_NO_WAIT : 0;
    sg_outcome outcome;
    sg_status status;
    if (driver->is_mtc) return sg_egdb_lookup_mtc(driver, position);
    if (!position->black || !position->white) {
        uint64_t mover = position->white_to_move ? position->white : position->black;
        SG_EGDB_ADD(&driver->games_over, 1);
        return mover ? SG_EGDB_WIN : SG_EGDB_LOSS;
    }
    if (sg_egdb_pieces(position->black | position->white) > driver->most_pieces) {
        SG_EGDB_ADD(&driver->not_present, 1);
        return SG_EGDB_UNAVAILABLE;
    }
    status = sg_draughts_calm_value(driver->tables, position, flags, &outcome.value);
    if (status == SG_NOT_CALM) status = sg_draughts_outcome(driver->tables, position, SG_WDL, flags, &outcome);
    switch (status) {
    case SG_OK:
        if (outcome.value == 0) return SG_EGDB_DRAW;
        return outcome.value > 0 ? SG_EGDB_WIN : SG_EGDB_LOSS;
    case SG_LEFT_OUT:
        /* So Kingsrow answers where it has only the other colour, and its clients then search a ply deeper. */
        SG_EGDB_ADD(&driver->not_present, 1);
        return SG_EGDB_UNKNOWN;
    case SG_NOT_IN_MEMORY:
        return SG_EGDB_NOT_IN_CACHE;
    case SG_NOT_COVERED:
        return SG_EGDB_UNAVAILABLE;
    default:
        sg_egdb_say_last_error(driver->log);
        return SG_EGDB_UNKNOWN;
    }
}

SG_EGDB_INLINE sg_egdb_counts sg_egdb_counts_since_open(sg_egdb *driver) {
    sg_counters library = {0, 0, 0, 0, 0, 0};
    sg_egdb_counts counts;
    sg_read_counters(driver->tables, &library);
    counts.answers = library.hits + (uint64_t)SG_EGDB_ADD(&driver->games_over, 0);
    counts.not_covered = library.misses + (uint64_t)SG_EGDB_ADD(&driver->not_present, 0);
    counts.requests = counts.answers + counts.not_covered + library.not_in_memory + library.errors;
    counts.loads = library.loads;
    return counts;
}

SG_EGDB_INLINE sg_egdb_counts sg_egdb_counts_since_reset(sg_egdb *driver) {
    sg_egdb_counts counts = sg_egdb_counts_since_open(driver);
    counts.requests -= driver->at_reset.requests;
    counts.answers -= driver->at_reset.answers;
    counts.not_covered -= driver->at_reset.not_covered;
    counts.loads -= driver->at_reset.loads;
    return counts;
}

/* The answers that loaded nothing. It is a lower bound, since one look-up may load several blocks. */
SG_EGDB_INLINE uint64_t sg_egdb_cache_hits(const sg_egdb_counts *counts) {
    return counts->answers > counts->loads ? counts->answers - counts->loads : 0;
}

/* The words that a check of the files logs. */
typedef struct sg_egdb_words {
    const char *sound;
    const char *damaged;
    const char *errors;
    const char *no_errors;
} sg_egdb_words;

typedef struct sg_egdb_check {
    sg_egdb_log log;
    const sg_egdb_words *words;
    /* Another thread may set it. */
    const volatile int *cancel;
    bool is_cancelled;
    int errors;
} sg_egdb_check;

SG_EGDB_INLINE bool sg_egdb_show_file(const char *path, sg_status status, void *context) {
    sg_egdb_check *check = (sg_egdb_check *)context;
    sg_egdb_say(check->log, path);
    sg_egdb_say(check->log, "  ");
    sg_egdb_say(check->log, status == SG_OK ? check->words->sound : check->words->damaged);
    sg_egdb_say(check->log, "\n");
    if (status != SG_OK) {
        sg_egdb_say_last_error(check->log);
        check->errors++;
    }
    check->is_cancelled = check->cancel && *check->cancel;
    return !check->is_cancelled;
}

/* Returns how many files are damaged or missing, or 1 if none was found and the check did not end. `words` and `cancel`
 * may be null. */
SG_EGDB_INLINE int sg_egdb_verify(const sg_egdb *driver, sg_egdb_log log, const sg_egdb_words *words, const int *cancel) {
    const sg_egdb_words english = {"sound", "failed", "failed in all", "all files are sound"};
    sg_egdb_check check = {log, words ? words : &english, cancel, false, 0};
    char total[128];
    uint8_t pieces = (uint8_t)driver->most_pieces;
    sg_status status = sg_draughts_check_files(driver->tables, driver->variant, SG_WDL, pieces, sg_egdb_show_file, &check);
    if (check.errors > 0) {
        snprintf(total, sizeof total, "%d %.80s\n", check.errors, check.words->errors);
        sg_egdb_say(log, total);
        return check.errors;
    }
    if (status != SG_OK) {
        sg_egdb_say_last_error(log);
        return 1;
    }
    if (check.is_cancelled) return 1;
    snprintf(total, sizeof total, "%.80s\n", check.words->no_errors);
    sg_egdb_say(log, total);
    return 0;
}

#endif
