/* Probes a Bridge squeeze and a checkers ending.
 *
 *     cc probe.c $(pkg-config --cflags --libs setrograde) -o probe && ./probe DIR
 *
 * DIR needs `build bridge --tricks 3` and `build checkers --pieces 4 --metric dtw`. */
#include <setrograde.h>
#include <stdio.h>

static void check(sg_status status) {
    if (status != SG_OK) {
        char cause[300];
        sg_last_error(cause, sizeof cause);
        fprintf(stderr, "%s: %s\n", sg_status_message(status), cause);
        exit(status);
    }
}

int main(int argc, char **argv) {
    const char *directory = argc > 1 ? argv[1] : "tables";
    sg_tablebase *tables;
    check(sg_open(&directory, 1, 64 << 20, 0, &tables));

    sg_bridge_position squeeze;
    sg_bridge_move cards[13];
    size_t count;
    check(sg_bridge_parse("N:KJ..5. QT...T 5..A.9 97.9..", "NT", "S", "", &squeeze));
    check(sg_bridge_moves(tables, &squeeze, cards, 13, &count));
    for (size_t i = 0; i < count; i++)
        printf("%c%c takes %d\n", "SHDC"[cards[i].card / 16], "..23456789TJQKA"[cards[i].card % 16], cards[i].tricks);

    /* From an engine's own bitboards: white men on 13 and 25, black men on 3 and 4. */
    sg_draughts_position ending = {
        .black = 1u << 2 | 1u << 3, .white = 1u << 12 | 1u << 24, .variant = SG_CHECKERS, .white_to_move = 1};
    sg_outcome outcome;
    check(sg_draughts_outcome(tables, &ending, SG_DTW, 0, &outcome));
    printf("White %s in %d plies\n", outcome.value > 0 ? "wins" : outcome.value < 0 ? "loses" : "draws", outcome.plies);

    sg_close(tables);
    return 0;
}
