/* A client of DDS's calls for par, and of what it lets pass in its input. It prints the same with either library.
 *
 * It reads tables from standard input, each as 20 numbers. */
#include <dds/dll.h>
#include <stdio.h>
#include <string.h>

static void print_master(int code, struct parResultsMaster *par) {
    char text[512];
    printf("master %d: %d, %d", code, par->score, par->number);
    /* Of a deal that is passed out, DDS leaves the contract unset. */
    if (par->score != 0 && ConvertToDealerTextFormat(par, text) == RETURN_NO_FAULT) printf(", %s", text);
    puts("");
}

static void print_pars(struct ddTableResults *table, int vulnerable) {
    struct parResultsMaster masters[2];
    struct parResultsDealer sides[2];
    struct parTextResults text = {{"", ""}, true};
    int code = SidesParBin(table, masters, vulnerable);
    print_master(code, &masters[0]);
    print_master(code, &masters[1]);
    code = ConvertToSidesTextFormat(masters, &text);
    printf("sides %d: %s|%s|%d", code, text.parText[0], text.parText[1], text.equal);
    printf(" %d", SidesPar(table, sides, vulnerable));
    for (int side = 0; side < 2; side++)
        for (int place = 0; place < sides[side].number; place++) printf(" %d %s", sides[side].score, sides[side].contracts[place]);
    puts("");
    for (int dealer = 0; dealer < 4; dealer++) print_master(DealerParBin(table, masters, dealer, vulnerable), masters);
}

/* Ranks that are left from an earlier trick, dropped dots, and the last trick. */
static void slips(void) {
    const struct dealPBN deals[] = {
        {4, 2, {0, 0, 0}, {9, 8, 7}, "N:AQ... 32... 54... K6..."},
        {4, 2, {0, 1, 1}, {4, 8, 7}, "N:AQ... 32... 5... K6..."},
        {4, 2, {0}, {0}, "N:AQ 3.2 5..4 K6."},
        {4, 2, {0}, {0}, "N:A... 3... 5... K..."},
        {4, 2, {0, 0, 0}, {5, 13, 7}, "N:A... 3... ... ..."},
    };
    struct futureTricks found;
    for (int number = 0; number < 5; number++)
        for (int solutions = 1; solutions <= 3; solutions++)
            for (int target = -1; target <= 1; target++) {
                int code = SolveBoardPBN(deals[number], target, solutions, 1, &found, 0);
                printf("cards %d: %d, first %d\n", code, found.cards, found.score[0]);
            }
}

int main(void) {
    struct ddTableResults table, turned;
    SetMaxThreads(1);
    slips();
    for (int cell = 0; scanf("%d", &table.resTable[cell / 4][cell % 4]) == 1; cell = (cell + 1) % 20) {
        /* Each vulnerability, with the suits in each rotation. */
        for (int turn = 0; cell == 19 && turn < 16; turn++) {
            turned = table;
            for (int suit = 0; suit < 4; suit++) memcpy(turned.resTable[suit], table.resTable[(suit + turn / 4) % 4], 16);
            print_pars(&turned, turn % 4);
        }
    }
    return 0;
}
