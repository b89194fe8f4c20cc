/* The calls of Kingsrow's driver for English and Italian checkers, answered by setrograde. Link with -lsetrograde.
 *
 * Unlike that driver, this one is right where a side has a capture too. A look-up may be made from any thread.
 *
 * As with that driver, the directory decides the game. It is what --dir was for the build; if that has the tables of
 * both games, give its folder `checkers` or `italian`. */
#ifndef SETROGRADE_EGDB_H
#define SETROGRADE_EGDB_H

#include "setrograde_driver.h"

enum EGDB_COLOR { EGDB_BLACK = 0, EGDB_WHITE = 1 };

enum LOOKUP_VALUE {
    /* There are too many pieces, or the table is not built. */
    EGDB_SUBDB_UNAVAILABLE = SG_EGDB_UNAVAILABLE,
    /* A conditional look-up would have had to read the disk. */
    EGDB_NOT_IN_CACHE = SG_EGDB_NOT_IN_CACHE,
    /* The position is illegal, or a table is damaged or missing. The log says which. */
    EGDB_UNKNOWN = SG_EGDB_UNKNOWN,
    EGDB_WIN = SG_EGDB_WIN,
    EGDB_LOSS = SG_EGDB_LOSS,
    EGDB_DRAW = SG_EGDB_DRAW,
    /* These two are never returned. */
    EGDB_DRAW_OR_LOSS = 4,
    EGDB_WIN_OR_DRAW = 5
};

/* Never returned: this driver opens only wins, draws and losses. For distances, call sg_draughts_outcome. */
enum MTC_VALUE { MTC_UNKNOWN = 0, MTC_LESS_THAN_THRESHOLD = 1, MTC_THRESHOLD = 10 };

/* Engines compare against these. Our tables are reported as EGDB_KINGSROW32_WLD or EGDB_KINGSROW32_ITALIAN_WLD, which
 * engines of every age know. */
typedef enum {
    EGDB_KINGSROW_WLD,
    EGDB_KINGSROW_MTC,
    EGDB_CAKE_WLD,
    EGDB_CHINOOK_WLD,
    EGDB_KINGSROW32_WLD,
    EGDB_KINGSROW32_MTC,
    EGDB_CHINOOK_ITALIAN_WLD,
    EGDB_KINGSROW32_ITALIAN_WLD,
    EGDB_KINGSROW32_ITALIAN_MTC,
    EGDB_KINGSROW32_WLD_TUN,
    EGDB_KINGSROW32_ITALIAN_WLD_TUN,
    EGDB_KINGSROW_DTW,
    EGDB_KINGSROW_ITALIAN_DTW,
    EGDB_KINGSROW32_WLD_TUN_BINIDX,
    EGDB_KINGSROW_MTC_BINIDX
} EGDB_TYPE;

/* Which member of EGDB_BITBOARD a driver reads. The two also number the squares differently:
 *
 *   bit                                        0 1 2 3 4 5 6 7 ...
 *   English normal, or Italian row-reversed    1 2 3 4 5 6 7 8 ...
 *   English row-reversed, or Italian normal    4 3 2 1 8 7 6 5 ... */
typedef enum { EGDB_NORMAL, EGDB_ROW_REVERSED } EGDB_BITBOARD_TYPE;

typedef struct {
    unsigned int black;
    unsigned int white;
    unsigned int king;
} EGDB_NORMAL_BITBOARD;

typedef struct {
    unsigned int black_man;
    unsigned int black_king;
    unsigned int white_man;
    unsigned int white_king;
} EGDB_ROW_REVERSED_BITBOARD;

typedef union {
    EGDB_NORMAL_BITBOARD normal;
    EGDB_ROW_REVERSED_BITBOARD row_reversed;
} EGDB_BITBOARD;

/* The names that older engines use. */
typedef EGDB_BITBOARD_TYPE EGDB_BITMAP_TYPE;
typedef EGDB_NORMAL_BITBOARD EGDB_NORMAL_BITMAP;
typedef EGDB_ROW_REVERSED_BITBOARD EGDB_ROW_REVERSED_BITMAP;
typedef EGDB_BITBOARD EGDB_BITMAP;

typedef struct {
    /* Answers, less loads. */
    unsigned int lru_cache_hits;
    /* Blocks that had to be read or unpacked. */
    unsigned int lru_cache_loads;
    /* Always 0, since opening loads nothing. */
    unsigned int autoload_hits;
    /* Look-ups of legal positions. */
    unsigned int db_requests;
    /* Those that gave a win, a draw or a loss. */
    unsigned int db_returns;
    /* Those that gave EGDB_SUBDB_UNAVAILABLE, or were of a colour that is left out. */
    unsigned int db_not_present_requests;
} EGDB_STATS;

typedef struct egdb_driver {
    /* A LOOKUP_VALUE, for the side to move. */
    int (*lookup)(struct egdb_driver *handle, EGDB_BITBOARD *position, int colour, int only_if_cached);
    /* Only one thread at a time may use these two. */
    void (*reset_stats)(struct egdb_driver *handle);
    EGDB_STATS *(*get_stats)(struct egdb_driver *handle);
    /* Reads every file within the limit on pieces, and returns 0 if all their checksums are right. */
    int (*verify)(struct egdb_driver *handle);
    /* Frees the handle, and returns 0. */
    int (*close)(struct egdb_driver *handle);
    void *internal_data;
} EGDB_DRIVER;

/* The version of this stand-in. It has no bearing on Kingsrow's. */
static const unsigned int egdb_version = 1;

/* Opens the tables of up to so many pieces, or all if that is 0. Null means that there are none or too few, and the log
 * says which. */
SG_EGDB_INLINE EGDB_DRIVER *egdb_open(EGDB_BITBOARD_TYPE order, int pieces, int cache_mb, const char *directory,
                                      void (*log)(const char *));

/* Returns 0 if the directory has tables. */
SG_EGDB_INLINE int egdb_identify(const char *directory, EGDB_TYPE *type, int *most_pieces);

#ifdef __cplusplus
/* Older engines' logs take a `char *`, which they only read. It is a template so that a null log chooses the call above. */
extern "C++" template <class Char>
EGDB_DRIVER *egdb_open(EGDB_BITBOARD_TYPE order, int pieces, int cache_mb, const char *directory, void (*log)(Char *)) {
    return egdb_open(order, pieces, cache_mb, directory, reinterpret_cast<sg_egdb_log>(log));
}
#endif

#include "setrograde_8x8.h"

#endif
