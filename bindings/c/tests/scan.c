/* The example for Scan. The argument is a directory with `international --pieces 3`. */
#include "../examples/scan.h"
#include "positions.h"

static uint64_t as_in_scan(uint64_t squares) {
    uint64_t set = 0;
    for (int square = 0; square < 50; square++) set |= (squares >> square & 1) << (6 + square + square / 10);
    return set;
}

int main(int argc, char **argv) {
    const int of_loss_draw_and_win[] = {1, 0, 2};
    int seen[3] = {0};
    assert(argc == 2);
    scan_open(argv[1], 3, 64 << 20);
    for (int number = 0; number < 3000; number++) {
        sg_draughts_position at = random_position(SG_INTERNATIONAL, 3);
        int value = scan_value(as_in_scan(at.white), as_in_scan(at.black), as_in_scan(at.kings), at.white_to_move);
        assert(value == of_loss_draw_and_win[true_value(scan_tables, &at) + 1]);
        seen[value]++;
    }
    assert(seen[0] && seen[1] && seen[2]);
    sg_close(scan_tables);
    puts("Scan's bitboards get Scan's values");
    return 0;
}
