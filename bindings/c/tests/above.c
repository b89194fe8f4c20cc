/* Draughts above the tables. The argument is a directory with `checkers --pieces 4 --metric dtw`. */
#include <assert.h>
#include <setrograde.h>
#include <stdio.h>
#include <string.h>

/* The start of a shot, and then a man on its crowning row. */
static const char GAME[] = "[FEN \"W:W19,27,31:B5,12,17\"]\n1. 19-16 12x19 *\n\n[FEN \"W:W1:B5\"]\n*\n";

struct gathered {
    char text[4000];
    int pieces;
    int most;
};

static bool gather(void *context, const char *text, size_t length) {
    struct gathered *all = context;
    assert(strlen(text) == length && strlen(all->text) + length < sizeof all->text);
    strcat(all->text, text);
    return ++all->pieces < all->most;
}

static sg_draughts_position parsed(const char *fen) {
    sg_draughts_position position;
    assert(sg_draughts_parse(SG_CHECKERS, fen, &position) == SG_OK);
    return position;
}

static void solving(sg_draughts_solver *solver) {
    sg_draughts_position positions[2];
    sg_bounds bounds[2];
    sg_draughts_move line[2];
    size_t count;
    positions[0] = parsed("W:W19,27,31:B5,12,17");
    positions[1] = parsed("B:W21-32:B1-12");
    assert(sg_draughts_solve(solver, &positions[0], 60, &bounds[0], line, 2, &count) == SG_OK);
    assert(bounds[0].at_least == 1 && count > 2 && line[0].outcome.value == 1 && line[1].outcome.value == -1);
    assert(sg_draughts_choose_move(solver, positions, 1, 60, &line[1]) == SG_OK && line[1].outcome.value == 1);
    assert(sg_draughts_solve(solver, &positions[1], 0, &bounds[0], line, 2, &count) == SG_OK);
    assert(bounds[0].at_least == -1 && bounds[0].at_most == 1 && count == 1);
    positions[0] = parsed("W:WK18,K19:BK1");
    assert(sg_draughts_solve_values(solver, positions, 2, 0, bounds) == SG_OK);
    assert(bounds[0].at_least == 1 && bounds[1].at_least == -1 && bounds[1].at_most == 1);

    assert(sg_draughts_solve(solver, &positions[0], -1, &bounds[0], line, 2, &count) == SG_BAD_INPUT);
    assert(sg_draughts_choose_move(solver, positions, 0, 1, line) == SG_BAD_INPUT);
    assert(sg_draughts_solve_values(NULL, positions, 2, 0, bounds) == SG_BAD_INPUT);
}

static void files(sg_draughts_solver *solver) {
    struct gathered json = {"", 0, 9};
    struct gathered pdn = {"", 0, 9};
    assert(sg_draughts_solve_pdn(solver, SG_CHECKERS, GAME, strlen(GAME), 60, SG_ANALYSE, gather, &json) == SG_OK);
    assert(json.pieces == 2 && strstr(json.text, "\"value\":\"win\"") && strstr(json.text, "\"mistakes\":[]"));
    assert(strstr(json.text, "\"error\":"));
    assert(sg_draughts_solve_pdn(solver, SG_CHECKERS, GAME, strlen(GAME), 60, SG_WRITE_PDN, gather, &pdn) == SG_OK);
    assert(strstr(pdn.text, "{setrograde: White wins}") && strstr(pdn.text, "[FEN \"W:W1:B5\"]\n*\n"));
    assert(sg_draughts_solve_pdn(solver, SG_CHECKERS, GAME, strlen(GAME), 1, 0, NULL, NULL) == SG_BAD_INPUT);
}

static void composing(const sg_tablebase *tables) {
    struct gathered found = {"", 0, 3};
    sg_draughts_position position = parsed("W:WK18,K19:BK1");
    size_t plies = 99;
    assert(sg_draughts_dump(tables, SG_CHECKERS, "1m1k-1m1k", SG_DTW, SG_ONLY_MOVE, 41, gather, &found) == SG_OK);
    assert(found.pieces == 3 && strstr(found.text, "\"move\":"));
    assert(sg_draughts_dump(tables, SG_CHECKERS, "0m3k-0m3k", SG_WDL, SG_ZUGZWANG, 0, gather, &found) == SG_NOT_COVERED);
    assert(sg_draughts_draw_rule_passed(tables, &position, SG_DTW, &plies) == SG_OK && plies == 0);
}

/* The capture comes on the eleventh ply, and the rule allows 80. */
static void counting(const sg_tablebase *tables) {
    sg_draughts_position trap = parsed("B:WK13:BK2");
    sg_verdict verdict;
    sg_draughts_move moves[4];
    size_t count;
    uint16_t plies;
    assert(sg_draughts_verdict(tables, &trap, 69, 0, &verdict, moves, 4, &count) == SG_OK);
    assert(verdict.value == 1 && verdict.rules_checked && count == 1 && moves[0].outcome.value == 1);
    assert(verdict.limit == 80 && verdict.counted == 69 && verdict.needed == 11);
    assert(sg_draughts_verdict(tables, &trap, 70, 0, &verdict, moves, 4, &count) == SG_OK);
    assert(verdict.value == 0 && verdict.unlimited == 1);
    assert(sg_draughts_plies_to_conversion(tables, &trap, &plies) == SG_OK && plies == 11);
}

int main(int count, char **arguments) {
    sg_tablebase *tables;
    sg_draughts_solver *solver;
    assert(count == 2 && sg_open((const char *const *)arguments + 1, 1, 0, 0, &tables) == SG_OK);
    assert(sg_draughts_solver_new(tables, 0, 2, &solver) == SG_OK);
    composing(tables);
    counting(tables);
    sg_close(tables);
    solving(solver);
    files(solver);
    sg_draughts_solver_free(solver);
    sg_draughts_solver_free(NULL);
    puts("The search above the tables works from C");
    return 0;
}
