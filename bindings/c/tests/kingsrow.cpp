// A client written for Kingsrow's International driver. The argument is a directory with `international --pieces 3`.
#include <egdb/egdb_intl.h>

#include <cassert>
#include <cstdio>
#include <string>

#include "positions.h"

using namespace egdb_interface;

static int messages;
static std::string logged;

static void log_message(char const *message) {
    messages++;
    logged += message;
}

static EGDB_BITBOARD square(int number) { return 1ULL << (number - 1 + (number - 1) / 10); }

static EGDB_BITBOARD with_gaps(uint64_t squares) {
    EGDB_BITBOARD board = 0;
    for (int number = 1; number <= 50; number++) board |= squares >> (number - 1) & 1 ? square(number) : 0;
    return board;
}

static void known_values(EGDB_DRIVER *driver) {
    // A king in a corner is lost to one that holds the long diagonal.
    EGDB_POSITION corner = {square(46), square(5), square(46) | square(5)};
    assert(egdb_lookup(driver, &corner, EGDB_BLACK, 1) == EGDB_NOT_IN_CACHE);
    assert(egdb_lookup(driver, &corner, EGDB_BLACK, 0) == EGDB_LOSS);
    assert(egdb_lookup(driver, &corner, EGDB_BLACK, 1) == EGDB_LOSS);
    // A white man on 32 takes one on 28 or 27, so the gaps are where they should be.
    for (int black = 27; black <= 28; black++) {
        EGDB_POSITION men = {square(black), square(32), 0};
        assert(egdb_lookup(driver, &men, EGDB_WHITE, 0) == EGDB_WIN);
    }
    EGDB_POSITION apart = {square(1), square(50), square(1) | square(50)};
    assert(egdb_lookup(driver, &apart, EGDB_WHITE, 0) == EGDB_DRAW);
    EGDB_POSITION bare = {square(20), 0, 0};
    assert(egdb_lookup(driver, &bare, EGDB_WHITE, 0) == EGDB_LOSS && egdb_lookup(driver, &bare, EGDB_BLACK, 0) == EGDB_WIN);

    messages = 0;
    EGDB_POSITION many = {square(6) | square(7), square(40) | square(41), 0};
    assert(egdb_lookup(driver, &many, EGDB_BLACK, 0) == EGDB_SUBDB_UNAVAILABLE && messages == 0);
    for (int bit : {10, 21, 32, 43, 54, 63}) {
        EGDB_POSITION off_the_board = {1ULL << bit, square(40), 0};
        assert(egdb_lookup(driver, &off_the_board, EGDB_BLACK, 0) == EGDB_UNKNOWN);
    }
    assert(messages == 6);
}

static void values_agree(char const *directory) {
    const WLD_VALUE their_values[] = {EGDB_LOSS, EGDB_DRAW, EGDB_WIN};
    const unsigned positions = 5000;
    unsigned of_three = 0;
    sg_tablebase *tables;
    assert(sg_open(&directory, 1, 0, 0, &tables) == SG_OK);
    EGDB_DRIVER *all = egdb_open("", 64, directory, log_message);
    EGDB_DRIVER *limited = egdb_open("maxpieces=2", 64, directory, log_message);
    for (unsigned number = 0; number < positions; number++) {
        sg_draughts_position ours = random_position(SG_INTERNATIONAL, 3);
        EGDB_POSITION position = {with_gaps(ours.black), with_gaps(ours.white), with_gaps(ours.kings)};
        EGDB_COLOR colour = ours.white_to_move ? EGDB_WHITE : EGDB_BLACK;
        WLD_VALUE expected = their_values[true_value(tables, &ours) + 1];
        bool is_of_three = __builtin_popcountll(ours.black | ours.white) == 3;
        assert(egdb_lookup(all, &position, colour, 0) == expected);
        assert(egdb_lookup(limited, &position, colour, 0) == (is_of_three ? EGDB_SUBDB_UNAVAILABLE : expected));
        of_three += is_of_three;
    }
    EGDB_STATS stats = *egdb_get_stats(limited);
    assert(stats.db_requests == positions && stats.db_not_present_requests == of_three);
    assert(stats.db_returns == positions - of_three && stats.lru_cache_hits > 0);
    egdb_reset_stats(limited);
    assert(egdb_get_stats(limited)->db_requests == 0 && egdb_get_stats(all)->db_requests == positions);
    egdb_close(all);
    egdb_close(limited);
    sg_close(tables);
}

// These tables have no distances, so the plies are found by a search.
static void plies_to_conversion(std::string const &directory) {
    EGDB_TYPE type;
    int most;
    std::string path = directory + "/mtc";
    assert(egdb_identify(path.c_str(), &type, &most) == 0 && type == EGDB_MTC_RUNLEN && most == 3);
    EGDB_DRIVER *driver = egdb_open("", 64, path.c_str(), log_message);
    assert(is_mtc(driver) && !is_wld(driver));
    EGDB_POSITION corner = {square(46), square(5), square(46) | square(5)};
    assert(egdb_lookup(driver, &corner, EGDB_BLACK, 0) == MTC_LESS_THAN_THRESHOLD);
    egdb_close(driver);
}

static void verifying(EGDB_DRIVER const *driver) {
    EGDB_VERIFY_MSGS dutch = {"beschadigd", "goed", "fouten", "geen fouten"};
    int cancel = 0;
    logged.clear();
    assert(egdb_verify(driver, log_message, &cancel, &dutch) == 0);
    assert(logged.find(".sgt  goed\n") != logged.npos && logged.find("geen fouten") != logged.npos);
    cancel = 1;
    logged.clear();
    assert(egdb_verify(driver, log_message, &cancel, &dutch) != 0 && logged.find("geen fouten") == logged.npos);
}

int main(int argc, char **argv) {
    char const *directory = argv[argc - 1];
    EGDB_TYPE type;
    int most;
    int most_a_side;
    assert(egdb_identify("/no/such/place", &type, &most) != 0);
    assert(!egdb_open("", 8, "/no/such/place", log_message) && messages == 1);
    assert(egdb_identify(directory, &type, &most) == 0 && type == EGDB_WLD_TUN_V2 && most == 3);

    EGDB_DRIVER *driver = egdb_open("maxpieces = 6", 64, directory, log_message);
    assert(egdb_get_pieces(driver, &most, &most_a_side) == 0 && most == 3 && most_a_side == 2);
    assert(egdb_get_type(driver) == type && is_wld(driver) && !is_dtw(driver) && !is_mtc(driver));
    known_values(driver);
    verifying(driver);
    assert(egdb_close(driver) == 0);
    values_agree(directory);
    plies_to_conversion(directory);
    std::puts("A client of Kingsrow's International driver gets its answers");
}
