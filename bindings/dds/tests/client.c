/* A client of DDS 2.9. It prints the same whichever library it is linked with, and leaves to version_3.c what DDS has changed.
 *
 * Usage: client [WHOLE_DEALS]
 *
 * DDS does not say which of equal cards comes first, or which it gives when asked for one. So lists are sorted, and of a
 * single card only the score is printed. */
#include <dds/dll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char RANKS[] = "--23456789TJQKA", SUITS[] = "SHDC";

static unsigned random_below(unsigned limit) {
    static unsigned long long state = 1;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (unsigned)(state >> 33) % limit;
}

static struct deal random_deal(int tricks) {
    struct deal deal = {0};
    int pack[52];
    for (int card = 0; card < 52; card++) {
        int place = random_below(card + 1);
        pack[card] = place < card ? pack[place] : card;
        pack[place] = card;
    }
    for (int card = 0; card < 4 * tricks; card++) deal.remainCards[card % 4][pack[card] / 13] |= 4 << pack[card] % 13;
    deal.trump = random_below(5);
    deal.first = random_below(4);
    return deal;
}

static struct dealPBN as_text(const struct deal *deal) {
    struct dealPBN text = {0};
    char *end = text.remainCards + sprintf(text.remainCards, "E:");
    memcpy(&text, deal, 8 * sizeof(int));
    for (int holding = 0; holding < 16; holding++) {
        for (int rank = 14; rank >= 2; rank--)
            if (deal->remainCards[(holding / 4 + 1) % 4][holding % 4] >> rank & 1) *end++ = RANKS[rank];
        if (holding < 15) *end++ = holding % 4 == 3 ? ' ' : '.';
    }
    return text;
}

/* Plays legal cards at random from the start of a trick. */
static struct playTraceBin play_on(struct deal *deal, int count) {
    struct playTraceBin play = {0};
    for (int best = 0; play.number < count; play.number++) {
        int turn = play.number % 4, *suit = &play.suit[play.number], *rank = &play.rank[play.number];
        unsigned *hand = deal->remainCards[(deal->first + turn) % 4];
        do {
            *suit = turn && hand[suit[-turn]] ? suit[-turn] : (int)random_below(4);
            *rank = 2 + random_below(13);
        } while (!(hand[*suit] >> *rank & 1));
        hand[*suit] ^= 1u << *rank;
        if (!turn || (*suit == suit[best - turn] ? *rank > rank[best - turn] : *suit == deal->trump)) best = turn;
        if (turn < 3) {
            deal->currentTrickSuit[turn] = *suit;
            deal->currentTrickRank[turn] = *rank;
        } else {
            memset(deal->currentTrickRank, 0, sizeof deal->currentTrickRank);
            deal->first = (deal->first + best) % 4;
        }
    }
    return play;
}

static void print_cards(int code, const struct futureTricks *found, int solutions) {
    printf("cards %d:", code);
    if (code == RETURN_NO_FAULT) printf(" %d, first %d;", found->cards, found->score[0]);
    for (int card = 0; code == RETURN_NO_FAULT && solutions > 1 && card < 64; card++)
        for (int place = 0; place < found->cards; place++)
            if (16 * found->suit[place] + found->rank[place] == card)
                printf(" %c%c+%x=%d", SUITS[card / 16], RANKS[card % 16], found->equals[place], found->score[place]);
    puts("");
}

static void print_play(int code, const struct solvedPlay *solved) {
    printf("play %d:", code);
    for (int card = 0; code == RETURN_NO_FAULT && card < solved->number; card++) printf(" %d", solved->tricks[card]);
    puts("");
}

static void print_table(int code, const struct ddTableResults *table) {
    printf("table %d:", code);
    for (int cell = 0; code == RETURN_NO_FAULT && cell < 20; cell++) printf(" %d", table->resTable[cell / 4][cell % 4]);
    puts("");
}

static void print_par(const struct parResults *par) {
    printf("%s|%s|%s|%s\n", par->parScore[0], par->parScore[1], par->parContractsString[0], par->parContractsString[1]);
}

/* Every dealer and vulnerability, with the suits in each rotation. */
static void print_pars(struct ddTableResults table) {
    for (int turn = 0; turn < 64; turn++) {
        struct ddTableResults turned = table;
        struct parResults par;
        struct parResultsDealer dealers;
        for (int suit = 0; suit < 4; suit++) memcpy(turned.resTable[suit], table.resTable[(suit + turn / 16) % 4], 16);
        if (turn / 4 % 4 == 0 && Par(&turned, &par, turn % 4) == RETURN_NO_FAULT) print_par(&par);
        printf("par %d", DealerPar(&turned, &dealers, turn / 4 % 4, turn % 4));
        for (int place = 0; place < dealers.number; place++) printf(" %d %s", dealers.score, dealers.contracts[place]);
        puts("");
    }
}

static void positions(int count, int fewest, int most) {
    static struct boards boards;
    static struct boardsPBN texts;
    static struct solvedBoards solved;
    for (int number = 0; number < count; number++) {
        int tricks = fewest + random_below(most - fewest + 1), target = random_below(2) ? -1 : (int)random_below(tricks + 1);
        int solutions = 1 + random_below(3), mode = random_below(2) || solutions == 3;
        struct deal start = random_deal(tricks), deal = start;
        struct futureTricks found;
        struct solvedPlay values;
        struct playTraceBin play = play_on(&deal, random_below(4 * tricks + 1));
        struct playTracePBN words = {play.number, ""};
        for (int card = 0; card < play.number; card++)
            sprintf(words.cards + 2 * card, "%c%c", SUITS[play.suit[card]], RANKS[play.rank[card]]);
        if (tricks > 1)
            print_play(number % 2 ? AnalysePlayBin(start, play, &values, 0) : AnalysePlayPBN(as_text(&start), words, &values, 1), &values);
        deal = start;
        play_on(&deal, random_below(4));
        print_cards(SolveBoard(deal, target, solutions, mode, &found, 0), &found, solutions);
        print_cards(SolveBoardPBN(as_text(&deal), -1, 3, 1, &found, 1), &found, 3);
        boards.noOfBoards = texts.noOfBoards = number + 1;
        boards.deals[number] = deal;
        texts.deals[number] = as_text(&deal);
        boards.target[number] = texts.target[number] = -1;
        boards.solutions[number] = texts.solutions[number] = 2;
        boards.mode[number] = texts.mode[number] = 1;
    }
    for (int way = 0; way < 2; way++) {
        int code = way ? SolveAllBoards(&texts, &solved) : SolveAllChunksBin(&boards, &solved, 1);
        for (int number = 0; number < solved.noOfBoards; number++) print_cards(code, &solved.solvedBoard[number], 2);
    }
}

static void tables(int count) {
    static struct ddTableDeals deals;
    static struct ddTableDealsPBN texts;
    static struct ddTablesRes results;
    static struct allParResults pars;
    struct ddTableResults table;
    int every_strain[5] = {0}, hearts[5] = {1, 0, 1, 1, 1};
    for (int number = 0; number < count; number++) {
        struct deal deal = random_deal(13);
        memcpy(deals.deals[number].cards, deal.remainCards, sizeof deal.remainCards);
        strcpy(texts.deals[number].cards, as_text(&deal).remainCards);
    }
    deals.noOfTables = texts.noOfTables = count;
    print_table(CalcDDtable(deals.deals[0], &table), &table);
    print_table(CalcDDtablePBN(texts.deals[count - 1], &table), &table);
    int code = CalcAllTables(&deals, 2, every_strain, &results, &pars);
    printf("%d boards\n", results.noOfBoards);
    for (int number = 0; number < count; number++) {
        print_table(code, &results.results[number]);
        print_par(&pars.presults[number]);
        print_pars(results.results[number]);
    }
    code = CalcAllTablesPBN(&texts, -1, hearts, &results, &pars);
    printf("hearts %d: %d boards, %d\n", code, results.noOfBoards, results.results[count - 1].resTable[1][3]);
}

static void faults(void) {
    static struct ddTableDeals deals = {41, {{{{0}}}}};
    static struct ddTablesRes results;
    static struct boardsPBN boards;
    static struct solvedBoards solved;
    const int asks[][4] = {{-2, 1, 1, 0}, {14, 1, 1, 0}, {3, 1, 1, 0}, {0, 0, 1, 0}, {0, 4, 1, 0}, {0, 1, -1, 0}, {0, 1, 3, 0}, {0, 1, 1, 0}};
    const struct dealPBN wrong[] = {
        {4, 0, {0}, {0}, "N:AQ... 32... 54... K6..."}, {5, 0, {0}, {0}, "N:AQ... 32... 54... K6..."},
        {4, 4, {0}, {0}, "N:AQ... 32... 54... K6..."}, {4, 0, {0}, {0}, "N:... ... ... ..."},
        {4, 0, {0}, {0}, "N:AQ... A2... 54... K6..."}, {4, 0, {0}, {0}, "N:AQ... 3... 54... K6..."},
        {4, 0, {0}, {3}, "N:A... 32... 54... K6..."},  {4, 0, {0}, {15}, "N:A... 32... 54... K6..."},
    };
    struct playTracePBN revoke = {1, "SK"};
    struct futureTricks found;
    struct solvedPlay values;
    int every_strain[5] = {0}, no_strain[5] = {1, 1, 1, 1, 1};
    char message[80];
    for (int number = 0; number < 8; number++) {
        const int *ask = asks[number];
        printf("%d ", SolveBoardPBN(wrong[0], ask[0], ask[1], ask[2], &found, ask[3]));
        printf("%d\n", SolveBoardPBN(wrong[number], -1, 1, 1, &found, 0));
    }
    printf("%d ", CalcAllTables(&deals, -1, every_strain, &results, NULL));
    printf("%d ", CalcAllTables(&deals, -1, no_strain, &results, NULL));
    printf("%d ", SolveAllChunksPBN(&boards, &solved, 0));
    print_play(AnalysePlayPBN(wrong[0], revoke, &values, 0), &values);
    ErrorMessage(RETURN_NO_FAULT, message);
    puts(message);
}

int main(int argc, char **argv) {
    struct DDSInfo info;
    SetMaxThreads(2);
    GetDDSInfo(&info);
    printf("%d bits\n", info.numBits);
    positions(200, 1, 7);
    for (int left = argc > 1 ? atoi(argv[1]) : 2; left > 0; left -= 40) {
        positions(left < 40 ? left : 40, 13, 13);
        tables(left < 40 ? left : 40);
    }
    faults();
    FreeMemory();
    return 0;
}
