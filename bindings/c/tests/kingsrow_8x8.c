/* A client written for Kingsrow's 8x8 driver. It is C and C++ alike.
 *
 * The arguments are a directory with `checkers` and `italian` of 4 pieces; one that leaves out two kings to move against one; and
 * one with only `italian --pieces 3`, in which one file of 3 pieces is damaged and one is missing. */
#include <stdio.h>
#include <string.h>

#include "egdb.h"
#include "positions.h"

static char last_message[1024];

static void keep_message(const char *message) { snprintf(last_message, sizeof last_message, "%s", message); }

/* Bit n - 1 of `squares` is square n. */
static unsigned their_bits(uint64_t squares, bool is_reversed) {
    unsigned bits = 0;
    for (int square = 0; square < 32; square++) {
        int bit = is_reversed ? square / 4 * 4 + 3 - square % 4 : square;
        bits |= (unsigned)(squares >> square & 1) << bit;
    }
    return bits;
}

static EGDB_BITBOARD their_board(const sg_draughts_position *position, EGDB_BITBOARD_TYPE order) {
    bool is_italian = position->variant == SG_ITALIAN;
    EGDB_BITBOARD board;
    if (order == EGDB_NORMAL) {
        board.normal.black = their_bits(position->black, is_italian);
        board.normal.white = their_bits(position->white, is_italian);
        board.normal.king = their_bits(position->kings, is_italian);
    } else {
        board.row_reversed.black_man = their_bits(position->black & ~position->kings, !is_italian);
        board.row_reversed.black_king = their_bits(position->black & position->kings, !is_italian);
        board.row_reversed.white_man = their_bits(position->white & ~position->kings, !is_italian);
        board.row_reversed.white_king = their_bits(position->white & position->kings, !is_italian);
    }
    return board;
}

static void values_agree(const sg_tablebase *tables, const char *folder, uint8_t variant, EGDB_BITBOARD_TYPE order) {
    const int their_values[] = {EGDB_LOSS, EGDB_DRAW, EGDB_WIN};
    const unsigned positions = 5000;
    unsigned not_cached = 0;
    EGDB_DRIVER *driver = egdb_open(order, 4, 64, folder, keep_message);
    assert(driver);
    for (unsigned number = 0; number < positions; number++) {
        sg_draughts_position position = random_position(variant, 4);
        EGDB_BITBOARD board = their_board(&position, order);
        int colour = position.white_to_move ? EGDB_WHITE : EGDB_BLACK;
        int expected = their_values[true_value(tables, &position) + 1];
        unsigned loads = driver->get_stats(driver)->lru_cache_loads;
        int conditional = driver->lookup(driver, &board, colour, 1);
        assert(conditional == expected || conditional == EGDB_NOT_IN_CACHE);
        assert(driver->get_stats(driver)->lru_cache_loads == loads);
        not_cached += conditional == EGDB_NOT_IN_CACHE;
        assert(driver->lookup(driver, &board, colour, 0) == expected);
    }
    assert(not_cached > 0 && not_cached < positions / 2);
    assert(driver->get_stats(driver)->db_requests == 2 * positions);
    assert(driver->get_stats(driver)->db_returns == 2 * positions - not_cached);
    driver->reset_stats(driver);
    assert(driver->get_stats(driver)->db_requests == 0);
    assert(driver->verify(driver) == 0 && driver->close(driver) == 0);
}

/* A king on 2 traps one on 13, and takes it on the eleventh ply. */
static void plies_to_conversion(const char *english) {
    EGDB_BITBOARD trap = {{1u << 1, 1u << 12, 1u << 1 | 1u << 12}};
    EGDB_BITBOARD drawn = {{1u, 1u << 31, 1u | 1u << 31}};
    char path[1100];
    EGDB_TYPE type;
    int pieces;
    EGDB_DRIVER *driver;
    snprintf(path, sizeof path, "%s/mtc", english);
    assert(egdb_identify(path, &type, &pieces) == 0 && type == EGDB_KINGSROW32_MTC && pieces == 4);
    driver = egdb_open(EGDB_NORMAL, 4, 64, path, keep_message);
    assert(driver->lookup(driver, &trap, EGDB_BLACK, 0) == 11);
    assert(driver->lookup(driver, &drawn, EGDB_BLACK, 0) == MTC_LESS_THAN_THRESHOLD);
    driver->close(driver);
}

static void limits_and_mistakes(const char *english) {
    EGDB_BITBOARD four_men = {{0x3, 0xc0000000, 0}};
    EGDB_BITBOARD no_white = {{0x3, 0, 0}};
    EGDB_BITBOARD overlapping = {{0x100, 0x100, 0}};
    EGDB_DRIVER *driver = egdb_open(EGDB_NORMAL, 3, 64, english, keep_message);
    assert(driver->lookup(driver, &four_men, EGDB_BLACK, 0) == EGDB_SUBDB_UNAVAILABLE);
    assert(driver->get_stats(driver)->db_not_present_requests == 1);
    assert(driver->lookup(driver, &no_white, EGDB_BLACK, 0) == EGDB_WIN);
    assert(driver->lookup(driver, &no_white, EGDB_WHITE, 0) == EGDB_LOSS);
    last_message[0] = 0;
    assert(driver->lookup(driver, &overlapping, EGDB_BLACK, 0) == EGDB_UNKNOWN && last_message[0]);
    driver->close(driver);

    assert(!egdb_open(EGDB_NORMAL, 5, 64, english, keep_message) && strstr(last_message, "only 4 pieces"));
    assert(!egdb_open(EGDB_NORMAL, 4, 64, "/no/such/italian", keep_message) && strstr(last_message, "no tables"));
    assert(!egdb_open(EGDB_NORMAL, 4, 64, NULL, NULL));
}

static void a_missing_colour_is_unknown(const char *fitted) {
    EGDB_BITBOARD two_kings_and_one = {{0x3, 1u << 31, 0x3 | 1u << 31}};
    EGDB_DRIVER *driver = egdb_open(EGDB_NORMAL, 3, 64, fitted, keep_message);
    last_message[0] = 0;
    assert(driver->lookup(driver, &two_kings_and_one, EGDB_WHITE, 0) == EGDB_LOSS);
    assert(driver->lookup(driver, &two_kings_and_one, EGDB_BLACK, 0) == EGDB_UNKNOWN && !last_message[0]);
    assert(driver->get_stats(driver)->db_requests == 2 && driver->get_stats(driver)->db_not_present_requests == 1);
    driver->close(driver);
}

static void folders_are_parted_as_the_system_parts_them(void) {
    char path[] = "C:\\tables\\italian\\";
#ifdef _WIN32
    assert(sg_egdb_cut_folder(path, "italian") && strcmp(path, "C:\\tables\\.") == 0);
#else
    assert(!sg_egdb_cut_folder(path, "italian"));
#endif
}

static void damage_is_found(const char *directory) {
    EGDB_DRIVER *three_pieces = egdb_open(EGDB_NORMAL, 3, 64, directory, keep_message);
    EGDB_DRIVER *two_pieces = egdb_open(EGDB_NORMAL, 2, 64, directory, keep_message);
    assert(three_pieces->verify(three_pieces) == 2 && two_pieces->verify(two_pieces) == 0);
    three_pieces->close(three_pieces);
    two_pieces->close(two_pieces);
}

#ifdef __cplusplus
static void older_log(char *message) { keep_message(message); }
#endif

int main(int argc, char **argv) {
    const char *both = argv[1];
    const char *only_italian = argv[argc - 1];
    char english[1024];
    char italian[1024];
    EGDB_TYPE type;
    int pieces;
    sg_tablebase *tables;
    snprintf(english, sizeof english, "%s/checkers", both);
    snprintf(italian, sizeof italian, "%s/italian/", both);

    assert(egdb_identify(english, &type, &pieces) == 0 && type == EGDB_KINGSROW32_WLD && pieces == 4);
    assert(egdb_identify(italian, &type, &pieces) == 0 && type == EGDB_KINGSROW32_ITALIAN_WLD && pieces == 4);
    assert(egdb_identify(only_italian, &type, &pieces) == 0 && type == EGDB_KINGSROW32_ITALIAN_WLD && pieces == 3);
    assert(egdb_identify(both, &type, &pieces) != 0);
    assert(!egdb_open(EGDB_NORMAL, 4, 64, both, keep_message) && strstr(last_message, "both"));
#ifdef __cplusplus
    assert(!egdb_open(EGDB_NORMAL, 5, 64, english, older_log) && strstr(last_message, "only 4 pieces"));
#endif

    assert(sg_open(&both, 1, 0, 0, &tables) == SG_OK);
    values_agree(tables, english, SG_CHECKERS, EGDB_NORMAL);
    values_agree(tables, english, SG_CHECKERS, EGDB_ROW_REVERSED);
    values_agree(tables, italian, SG_ITALIAN, EGDB_NORMAL);
    values_agree(tables, italian, SG_ITALIAN, EGDB_ROW_REVERSED);
    sg_close(tables);
    plies_to_conversion(english);
    limits_and_mistakes(english);
    a_missing_colour_is_unknown(argv[2]);
    folders_are_parted_as_the_system_parts_them();
    damage_is_found(only_italian);
    puts("A client of Kingsrow's 8x8 driver gets its answers");
    return 0;
}
