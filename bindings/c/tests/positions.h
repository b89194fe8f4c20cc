/* Random draughts positions from a fixed seed, for the test clients. */
#include <assert.h>
#include <setrograde.h>

static unsigned random_below(unsigned limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(state >> 33) % limit;
}

/* A legal position of 2 to `most_pieces` pieces, with some on each side, and either to move. */
static sg_draughts_position random_position(uint8_t variant, unsigned most_pieces) {
    unsigned row = variant == SG_INTERNATIONAL ? 5 : 4;
    unsigned squares = 2 * row * row;
    unsigned pieces = 2 + random_below(most_pieces - 1);
    unsigned black_pieces = 1 + random_below(pieces - 1);
    sg_draughts_position position = {0, 0, 0, variant, (uint8_t)random_below(2), {0, 0}, {0, 0}};
    for (unsigned placed = 0; placed < pieces;) {
        unsigned square = random_below(squares);
        uint64_t bit = (uint64_t)1 << square;
        bool is_black = placed < black_pieces;
        bool is_on_far_row = is_black ? square >= squares - row : square < row;
        if ((position.black | position.white) & bit) continue;
        *(is_black ? &position.black : &position.white) |= bit;
        if (is_on_far_row || random_below(2)) position.kings |= bit;
        placed++;
    }
    return position;
}

/* 1, 0 or -1. */
static int true_value(const sg_tablebase *tables, const sg_draughts_position *position) {
    sg_outcome outcome;
    assert(sg_draughts_outcome(tables, position, SG_WDL, 0, &outcome) == SG_OK);
    return outcome.value;
}
