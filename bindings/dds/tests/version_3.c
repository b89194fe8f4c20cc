/* The calls that DDS 3.1 added, and what it changed. Debian has no header of it, so this declares what it uses.
 * The same program passes when it is linked with DDS 3.1 itself. */
#include <assert.h>
#include <stddef.h>
#include <string.h>

enum { OK = 1, NO_TRUMP = 4, SOUTH = 2, MANY = 250 };

typedef struct { unsigned cards[4][4]; } Hands;
typedef struct { char cards[80]; } Text;
typedef struct { int trump, first, suits[3], ranks[3]; Hands hands; } Deal;
typedef struct { int nodes, cards, suit[13], rank[13], equals[13], score[13]; } Found;
typedef struct { int tricks[5][4]; } Table;
typedef struct { char score[2][16], contracts[2][128]; } Pars;
typedef struct { int number, score; char contracts[10][10]; } DealersPar;
typedef struct { int count; Deal deals[200]; int target[200], solutions[200], mode[200]; } Boards;
typedef struct { int count; Found found[200]; } Solved;

void InitializeStaticMemory(void);
int SolveBoard(Deal, int target, int solutions, int mode, Found *, int thread);
int SolveAllBoardsBinN(const Boards *, Solved *, int threads);
int SolveAllBoardsBinSeq(const Boards *, Solved *);
int CalcDDtablePBNN(Text, Table *, int threads);
int CalcAllTablesPBNX(int count, const Text *, int vulnerable, const int filter[5], Table *, Pars *, int threads);
int Par(const Table *, Pars *, int vulnerable);
int DealerPar(const Table *, DealersPar *, int dealer, int vulnerable);
void *dds_c_create_solvercontext(int kind, int usual_megabytes, int most_megabytes);
void dds_c_destroy_solvercontext(void *);
void dds_c_clear_tt(void *);
int dds_c_convert_from_pbn(const char *, unsigned cards[4][4]);
int dds_c_solve_board(void *, const Deal *, int target, int solutions, int mode, Found *);
int dds_c_calc_par(void *, const Hands *, int vulnerable, Table *, Pars *);
int dds_c_par_from_table(const Table *, int vulnerable, Pars *);
int dds_c_dealer_par(const Table *, DealersPar *, int dealer, int vulnerable);

static const Text FINESSE = {"N:AQ... 32... 54... K6..."};
static const Text WHOLE = {"N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5"};

static Deal finesse(void) {
    Deal deal = {NO_TRUMP, SOUTH, {0}, {0}, {{{0}}}};
    assert(dds_c_convert_from_pbn(FINESSE.cards, deal.hands.cards) == OK);
    return deal;
}

static void contexts(void) {
    void *context = dds_c_create_solvercontext(1, 20, 30);
    Deal deal = finesse();
    Found found;
    Table table;
    Pars pars;
    DealersPar dealers;
    assert(dds_c_solve_board(context, &deal, -1, 1, 1, &found) == OK && found.score[0] == 2);
    assert(dds_c_solve_board(NULL, &deal, -1, 1, 1, &found) == -1);
    dds_c_clear_tt(context);
    assert(dds_c_convert_from_pbn("nonsense", deal.hands.cards) == -99);
    assert(dds_c_convert_from_pbn(WHOLE.cards, deal.hands.cards) == OK);
    assert(dds_c_calc_par(context, &deal.hands, 2, &table, &pars) == OK && !strcmp(pars.score[0], "NS 600"));
    assert(dds_c_dealer_par(&table, &dealers, 0, 0) == OK && !strcmp(dealers.contracts[0], "3N-NS"));
    dds_c_destroy_solvercontext(context);
    dds_c_destroy_solvercontext(NULL);
}

static void boards(void) {
    static Boards boards = {2, {{0}}, {-1, -1}, {3, 1}, {0, 0}};
    static Solved solved;
    boards.deals[0] = boards.deals[1] = finesse();
    /* A lone sequence is scored when every card is asked for, and any thread index will do. */
    assert(SolveAllBoardsBinN(&boards, &solved, 2) == OK && solved.found[0].score[0] == 2 && solved.found[1].score[0] == -2);
    assert(SolveBoard(finesse(), -1, 3, 0, solved.found, 999) == OK);
    boards.deals[1].trump = 5;
    assert(SolveAllBoardsBinSeq(&boards, &solved) == -18);
}

static void tables(void) {
    static Text deals[MANY];
    static Table results[MANY];
    static Pars pars[MANY];
    const int every_strain[5] = {0};
    /* In an ending, a cell has the tricks that declarer takes. */
    assert(CalcDDtablePBNN(FINESSE, results, 1) == OK && results[0].tricks[NO_TRUMP][3] == 1);
    for (int number = 0; number < MANY; number++) deals[number] = number == MANY - 1 ? WHOLE : FINESSE;
    assert(CalcAllTablesPBNX(MANY, deals, 0, every_strain, results, pars, 0) == OK);
    assert(results[MANY - 1].tricks[NO_TRUMP][0] == 9 && !strcmp(pars[MANY - 1].score[0], "NS 400"));
    assert(CalcAllTablesPBNX(MANY, deals, 0, every_strain, results, NULL, 0) == -1);
    assert(CalcAllTablesPBNX(-1, deals, -1, every_strain, results, NULL, 0) == -202);
    assert(CalcAllTablesPBNX(0, NULL, -1, NULL, NULL, NULL, 0) == OK);
}

static void bad_tables(void) {
    Table table = {{{0}}};
    Pars pars;
    DealersPar dealers;
    assert(Par(&table, &pars, 4) == -1);
    assert(Par(NULL, &pars, 0) == -401 && dds_c_par_from_table(NULL, 0, &pars) == -1);
    for (int tricks = -1; tricks <= 14; tricks += 15) {
        table.tricks[2][1] = tricks;
        assert(Par(&table, &pars, 0) == -401 && DealerPar(&table, &dealers, 0, 0) == -401);
    }
}

int main(void) {
    InitializeStaticMemory();
    contexts();
    boards();
    tables();
    bad_tables();
    return 0;
}
