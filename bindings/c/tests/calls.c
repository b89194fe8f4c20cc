/* Every call, with good input and bad. The arguments are the two directories that .ci/bindings makes. */
#include <assert.h>
#include <setrograde.h>
#include <string.h>

static void bridge(const sg_tablebase *tables) {
    sg_bridge_position all[2];
    uint8_t tricks[2], ranks[4], line[12];
    sg_status statuses[2];
    size_t count;
    uint64_t endings;
    bool holds;
    assert(sg_bridge_parse("N:KJ..5. QT...T 5..A.9 97.9..", "NT", "S", "", &all[0]) == SG_OK);
    assert(sg_bridge_value(tables, &all[0], SG_NO_WAIT, tricks) == SG_NOT_IN_MEMORY);
    assert(sg_bridge_preload(tables, 3) == SG_OK);
    assert(sg_bridge_value(tables, &all[0], SG_NO_WAIT, tricks) == SG_OK && tricks[0] == 3);
    assert(sg_bridge_at_least(tables, &all[0], 3, 0, &holds, ranks) == SG_OK && holds && ranks[0] <= 13);
    assert(sg_bridge_best_line(tables, &all[0], line, 1, &count) == SG_OK && count == 12 && line[0] == 2 * 16 + 14);
    assert(sg_bridge_explain(tables, &all[0], ranks, &endings) == SG_OK && ranks[0] == 11 && endings > 1);
    assert(sg_bridge_coverage(tables, &tricks[0], &tricks[1]) == SG_OK && tricks[0] == 3);

    assert(sg_bridge_parse("N:KJ..5. QT...T 5..A.9 97.9..", "NT", "S", "DA", &all[0]) == SG_OK && all[0].played == 1);
    assert(sg_bridge_parse("N:AKQJ... .AKQJ.. ..AKQJ. ...AKQJ", "S", "N", "", &all[1]) == SG_OK);
    assert(sg_bridge_values(tables, all, 2, 0, tricks, statuses) == SG_OK);
    assert(statuses[0] == SG_OK && tricks[0] == 0 && statuses[1] == SG_NOT_COVERED);
    char cause[200];
    assert(sg_last_error(cause, sizeof cause) < sizeof cause && strstr(cause, "--tricks 4"));
    assert(sg_last_error(cause, 4) > 4 && strlen(cause) == 3);

    all[0].played = 4;
    all[1].hands[1] = all[1].hands[0];
    assert(sg_bridge_value(tables, &all[0], 0, tricks) == SG_BAD_INPUT);
    assert(sg_bridge_value(tables, &all[1], 0, tricks) == SG_BAD_INPUT);
    assert(sg_bridge_value(NULL, &all[1], 0, tricks) == SG_BAD_INPUT);
    assert(sg_bridge_parse(NULL, "S", "N", "", &all[1]) == SG_BAD_INPUT);
}

static void draughts(const sg_tablebase *tables) {
    sg_draughts_position ending;
    sg_draughts_move moves[200];
    sg_outcome outcome;
    sg_status status;
    size_t count;
    uint8_t pieces, most, a_side;
    int8_t value;
    assert(sg_draughts_parse(SG_CHECKERS, "W:W13,25:B3,4", &ending) == SG_OK && ending.black == 12);
    assert(sg_draughts_preload(tables, SG_CHECKERS, 4, true) == SG_OK);
    assert(sg_draughts_values(tables, &ending, 1, SG_NO_WAIT, &value, &status) == SG_OK && status == SG_OK && value == 1);
    assert(sg_draughts_moves(tables, &ending, SG_DTW, moves, 200, &count) == SG_OK && count == 3);
    assert(moves[0].outcome.plies == 109 && moves[0].from & ending.white);
    assert(sg_draughts_best_line(tables, &ending, SG_DTW, moves, 200, &count) == SG_OK && count == 109);
    assert(moves[108].outcome.plies == 1 && moves[107].outcome.value == -1);
    assert(sg_draughts_coverage(tables, SG_CHECKERS, SG_DTW, &pieces, &most, &a_side) == SG_OK && pieces == 4 && most == 4 && a_side == 3);

    assert(sg_draughts_outcome(tables, &ending, 3, 0, &outcome) == SG_BAD_INPUT);
    assert(sg_draughts_outcome(tables, &ending, SG_WDL, 0, NULL) == SG_BAD_INPUT);
    ending.variant = SG_POOL;
    assert(sg_draughts_outcome(tables, &ending, SG_WDL, 0, &outcome) == SG_NOT_COVERED);
    ending.kings = 1;
    assert(sg_draughts_outcome(tables, &ending, SG_WDL, 0, &outcome) == SG_BAD_INPUT);
}

static void finite(const sg_tablebase *tables) {
    const char *board = "0,0,0,0,0,1/1,0,0,0,0,1";
    sg_finite_move moves[6];
    size_t count;
    int8_t value;
    char cause[200];
    assert(sg_finite_value(tables, "awari", board, &value) == SG_OK && value == 3);
    assert(sg_finite_moves(tables, "Awari", board, moves, 6, &count) == SG_OK && count == 1);
    assert(!strcmp(moves[0].name, "F") && moves[0].reward == 2 && moves[0].value == 3);
    int32_t plies;
    assert(sg_finite_distance(tables, "awari", board, &plies) == SG_OK && plies > 0 && plies == moves[0].plies);
    assert(sg_finite_distance(tables, "chinese-checkers", "4:A:c4:a2", &plies) == SG_NOT_COVERED);
    assert(sg_finite_value(tables, "awari", moves[0].position, &value) == SG_OK && value == -1);
    assert(sg_finite_value(tables, "chinese-checkers", "4:A:c4:a2", &value) == SG_OK && value == 1);

    assert(sg_finite_value(tables, "chinese-checkers", "7:A:a1,a2:g6,g7", &value) == SG_NOT_COVERED);
    assert(sg_last_error(cause, sizeof cause) && strstr(cause, "build chinese-checkers --size 7 --pieces 2"));
    assert(sg_finite_value(tables, "awari", "1,2,3", &value) == SG_BAD_INPUT);
    assert(sg_finite_value(tables, "checkers", "W:W13,25:B3,4", &value) == SG_BAD_INPUT);
    assert(sg_finite_moves(tables, "chess", board, moves, 6, &count) == SG_BAD_INPUT);
    assert(sg_finite_moves(tables, NULL, board, moves, 6, &count) == SG_BAD_INPUT);
}

static void advice(const sg_tablebase *tables) {
    const char *deal = "N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5";
    sg_bridge_position whole;
    uint8_t tricks;
    char cause[200];
    assert(sg_bridge_parse(deal, "NT", "W", "", &whole) == SG_OK);
    assert(sg_bridge_value(tables, &whole, 0, &tricks) == SG_NOT_COVERED);
    assert(sg_last_error(cause, sizeof cause) && strstr(cause, "solver") && !strstr(cause, "setrograde build"));
}

/* The directory holds one file, of a format that is yet to come. */
static void newer(const char *directory) {
    sg_tablebase *tables;
    int8_t value;
    assert(sg_open(&directory, 1, 0, 0, &tables) == SG_OK);
    assert(sg_finite_value(tables, "awari", "0,0,0,0,0,0/0,0,0,0,0,0", &value) == SG_NEWER_FORMAT);
    assert(strstr(sg_status_message(SG_NEWER_FORMAT), "newer"));
    sg_close(tables);
}

static void keep_board(const sg_board *board, void *boards) {
    sg_board *all = boards;
    all[board->number - 1] = *board;
}

static void append(const char *bytes, size_t length, void *text) {
    strncat(text, bytes, length);
}

static void solving(const sg_tablebase *tables) {
    const char *deal = "N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5";
    const char *file = "[Deal \"N:AQ... 32... 54... K6...\"]\n[DoubleDummyTricks \"22222222220000000000\"]\n\n[Deal \"?\"]\n";
    char solved[1024] = "";
    sg_solver *solver;
    sg_bridge_position position;
    sg_bridge_move moves[13];
    sg_board boards[2];
    sg_par par;
    uint8_t table[20], tricks[53], line[52];
    size_t count;
    assert(sg_solver_new(tables, 0, 2, &solver) == SG_OK);
    assert(sg_bridge_parse(deal, "NT", "W", "", &position) == SG_OK);
    assert(sg_solve_values(solver, &position, 1, tricks) == SG_OK && tricks[0] == 4);
    assert(sg_solve_moves(solver, &position, moves, 13, &count) == SG_OK && count == 13 && moves[0].tricks == 4);
    assert(sg_solve_best_line(solver, &position, line, 52, &count) == SG_OK && count == 52);
    assert(sg_solve_play(solver, &position, line, 52, tricks) == SG_OK && tricks[0] == 9 && tricks[52] == 9);
    assert(sg_solve_play(solver, &position, line + 1, 51, tricks) == SG_BAD_INPUT);
    assert(sg_solve_tables(solver, position.hands, 1, table) == SG_OK && table[4 * 2] == 10 && table[4 * 4 + 2] == 9);
    assert(sg_bridge_par(table, 0, SG_NORTH_SOUTH, &par) == SG_OK && par.score == 600 && par.contracts[0].either);
    assert(sg_bridge_par(table, 4, SG_NEITHER, &par) == SG_BAD_INPUT);
    
    assert(sg_solve_file(solver, file, strlen(file), keep_board, NULL, boards) == SG_OK);
    assert(boards[0].status == SG_OK && boards[0].tricks[1] == 0 && boards[0].mistakes > 0 && boards[1].status == SG_BAD_INPUT);
    assert(sg_solve_file(solver, file, strlen(file), NULL, append, solved) == SG_OK && strstr(solved, "\nE NT  0\n"));
    sg_solver_free(solver);
}

static bool keep_text(void *kept, const char *text, size_t length) {
    strncat(kept, text, length);
    return true;
}

static bool keep_json(void *json, const char *text, size_t length) {
    assert(length < 1 << 14);
    memcpy(json, text, length + 1);
    return true;
}

static void robots(const sg_tablebase *tables) {
    const char *file = "[Dealer \"N\"]\n[Dealer \"S\"]\n[Deal \"N:AQ... 32... 54... K6...\"]\n";
    const uint8_t wanted[] = {2, 2};
    char warnings[256] = "", message[256];
    sg_solver *solver;
    sg_bridge_position layouts[2];
    sg_bridge_scores scores[2];
    sg_odds_question question = {0};
    sg_odds odds;
    sg_spread spread;
    bool holds[2];
    assert(sg_solver_new(tables, 0, 2, &solver) == SG_OK);
    assert(sg_bridge_parse("N:AQ... 32... 54... K6...", "NT", "S", "S4 S6", &layouts[0]) == SG_OK);
    assert(sg_bridge_parse("md|1S54,S63,SAQ,SK2|", "NT", "S", "S4 S6", &layouts[1]) == SG_OK);
    assert(sg_solve_at_least(solver, layouts, wanted, 2, holds) == SG_OK && holds[0] && !holds[1]);
    assert(sg_solve_all_moves(solver, layouts, 2, scores) == SG_OK && scores[0].count == 2);
    assert(scores[0].moves[0].card == 12 && scores[0].moves[0].tricks == 2 && scores[1].moves[0].tricks == 1);

    question.deal = "N:AJ3... - KT2... -";
    question.strain = "NT";
    question.leader = "S";
    assert(sg_solve_odds(solver, &question, &odds) == SG_BAD_INPUT);
    assert(sg_last_error(message, sizeof message) > 0 && strstr(message, "hidden cards"));
    question.hidden = "Q98765...";
    question.blind_seconds = 60;
    assert(sg_solve_odds(solver, &question, &odds) == SG_OK && odds.layouts == 20 && odds.samples == 0 && odds.count == 3);
    assert(odds.overall.at_least[2] == 1 && odds.plans[2].low == 0.5 && odds.plans[2].high == 0.5 && odds.claim == 2);
    question.given = "W has SQ";
    assert(sg_solve_odds(solver, &question, &odds) == SG_OK && odds.layouts == 10 && odds.claim == 3);
    assert(odds.plan_tricks == 3 && odds.plan_samples == 0 && odds.card_plans[0][2].chance == 1);

    sg_odds_question slam = {0};
    static char json[1 << 14];
    slam.deal = "N:AKQJ.AKQ.AKQ.AKQ - 5432.432.432.432 -";
    slam.contract = "7NT by S, 6NT by S";
    slam.vulnerable = "NS";
    slam.samples = 2;
    assert(sg_solve_odds_json(solver, &slam, keep_json, json) == SG_OK && strstr(json, "\"imps\":13.0"));
    sg_suit_odds suit;
    assert(sg_solve_suit("AQ", "xx", &suit) == SG_OK && suit.tricks == 2 && suit.chances[1] == 0.5);
    assert(strcmp(suit.lines[1], "Lead low from South to the queen.") == 0 && sg_solve_suit("A", "A", &suit) == SG_BAD_INPUT);

    assert(sg_solve_spread(solver, "N:Ax... xx... xx... xx...", "NT", "S", "", &spread) == SG_OK);
    assert(spread.fewest.tricks == 1 && spread.most.tricks == 2 && spread.is_proved);
    assert(sg_file_warnings(file, strlen(file), keep_text, warnings) == SG_OK && strstr(warnings, "line 2: this second"));
    sg_solver_free(solver);
}

int main(int argc, char **argv) {
    const char *directories[] = {"/no/such/place", argv[argc - 1]};
    sg_tablebase *tables;
    sg_counters counters;
    assert(sg_open(directories, 0, 0, 0, &tables) == SG_BAD_INPUT);
    assert(sg_open(directories, 2, 0, SG_COUNT | SG_NO_MMAP, &tables) == SG_OK);
    bridge(tables);
    draughts(tables);
    assert(sg_read_counters(tables, &counters) == SG_OK && counters.misses == 2 && counters.not_in_memory == 1);
    finite(tables);
    advice(tables);
    newer(argv[1]);
    solving(tables);
    solving(NULL);
    robots(tables);
    sg_close(tables);
    sg_close(NULL);
    return 0;
}
