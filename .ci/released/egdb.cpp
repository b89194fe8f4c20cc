// What the released egdb/egdb_intl.h declares. This compiles as long as today's still does.
#include <egdb/egdb_intl.h>
#include <type_traits>

using namespace egdb_interface;
using Log = void (*)(char const *);

static_assert(EGDB_BLACK == 0 && EGDB_WHITE == 1, "colours");
static_assert(EGDB_SUBDB_UNAVAILABLE == -2 && EGDB_NOT_IN_CACHE == -1 && EGDB_UNKNOWN == 0, "failures");
static_assert(EGDB_WIN == 1 && EGDB_LOSS == 2 && EGDB_DRAW == 3, "values");
static_assert(EGDB_DRAW_OR_LOSS == 4 && EGDB_WIN_OR_DRAW == 5, "bounds");
static_assert(EGDB_WLD_RUNLEN == 0 && EGDB_MTC_RUNLEN == 1 && EGDB_WLD_HUFFMAN == 2, "kinds of table");
static_assert(EGDB_WLD_TUN_V1 == 3 && EGDB_WLD_TUN_V2 == 4 && EGDB_DTW == 5, "kinds of table");
static_assert(std::is_same<EGDB_BITBOARD, uint64_t>::value, "bitboards");

constexpr EGDB_POSITION position = {1, 2, 3};
static_assert(position.black == 1 && position.white == 2 && position.king == 3 && sizeof position == 24, "positions");

EGDB_DRIVER *(*open_call)(char const *, int, char const *, Log) = egdb_open;
int (*close_call)(EGDB_DRIVER *) = egdb_close;
int (*lookup_call)(EGDB_DRIVER *, EGDB_POSITION const *, int, int) = egdb_lookup;
int (*pieces_call)(EGDB_DRIVER const *, int *, int *, int *, int *) = egdb_get_pieces;
int (*identify_call)(char const *, EGDB_TYPE *, int *) = egdb_identify;
int with_default_arguments = egdb_get_pieces(nullptr, nullptr, nullptr);
