// A client written for Kingsrow's driver. The argument is a directory with `international --pieces 3`.
#include <egdb/egdb_intl.h>

#include <cassert>
#include <cstdio>

using namespace egdb_interface;

static int messages;

static void count_message(char const *) { messages++; }

static EGDB_BITBOARD square(int number) { return 1ULL << (number - 1 + (number - 1) / 10); }

int main(int argc, char **argv) {
    char const *directory = argv[argc - 1];
    EGDB_TYPE type;
    int most, most_a_side, wins = 0;
    assert(egdb_identify("/no/such/place", &type, &most) != 0 && !egdb_open("", 8, "/no/such/place", count_message));
    assert(egdb_identify(directory, &type, &most) == 0 && type == EGDB_WLD_TUN_V2 && most == 3 && messages == 1);

    EGDB_DRIVER *driver = egdb_open("maxpieces = 6", 64, directory, count_message);
    assert(egdb_get_pieces(driver, &most, &most_a_side) == 0 && most == 3 && most_a_side == 2);
    // A king in a corner is lost to one that holds the long diagonal.
    EGDB_POSITION corner = {square(46), square(5), square(46) | square(5)};
    assert(egdb_lookup(driver, &corner, EGDB_BLACK, 1) == EGDB_NOT_IN_CACHE);
    assert(egdb_lookup(driver, &corner, EGDB_BLACK, 0) == EGDB_LOSS && egdb_lookup(driver, &corner, EGDB_BLACK, 1) == EGDB_LOSS);
    // A white man on 32 takes one on 28 or 27, so the gaps are where they should be.
    for (int black = 27; black <= 28; black++) {
        EGDB_POSITION men = {square(black), square(32), 0};
        wins += egdb_lookup(driver, &men, EGDB_WHITE, 0) == EGDB_WIN;
    }
    EGDB_POSITION apart = {square(1), square(50), square(1) | square(50)}, bare = {square(20), 0, 0};
    assert(wins == 2 && egdb_lookup(driver, &apart, EGDB_WHITE, 0) == EGDB_DRAW);
    assert(egdb_lookup(driver, &bare, EGDB_WHITE, 0) == EGDB_LOSS && egdb_lookup(driver, &bare, EGDB_BLACK, 0) == EGDB_WIN);
    EGDB_POSITION many = {square(6) | square(7), square(40) | square(41), 0}, in_gap = {1 << 10, square(40), 0};
    assert(egdb_lookup(driver, &many, EGDB_BLACK, 0) == EGDB_UNKNOWN && messages == 1);
    assert(egdb_lookup(driver, &in_gap, EGDB_BLACK, 0) == EGDB_UNKNOWN && messages == 2);
    assert(egdb_close(driver) == 0);
    std::puts("A client of Kingsrow's driver gets its answers");
}
