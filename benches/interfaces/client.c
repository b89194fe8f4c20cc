/* The jobs of the benchmark `interfaces`, through C: client JOB TABLES LINES. It prints the processor's seconds. */

#include <setrograde.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { MOST_LINES = 500000, LONGEST_LINE = 128, MOST_MOVES = 64, LONGEST_LINE_OF_PLAY = 1024 };

static char lines[MOST_LINES][LONGEST_LINE];
static const char *columns[MOST_LINES][3];
static size_t count;
static sg_tablebase *tables;

static void check(sg_status status) {
    if (status != SG_OK) {
        char cause[512];
        sg_last_error(cause, sizeof cause);
        fprintf(stderr, "%s\n", cause);
        exit(status);
    }
}

static sg_bridge_position *bridge_positions(void) {
    sg_bridge_position *positions = calloc(count, sizeof *positions);
    for (size_t i = 0; i < count; i++) {
        const char **line = columns[i];
        check(sg_bridge_parse(line[0], line[1] ? line[1] : "NT", line[2] ? line[2] : "N", "", &positions[i]));
    }
    return positions;
}

static sg_draughts_position *checkers_positions(void) {
    sg_draughts_position *positions = calloc(count, sizeof *positions);
    for (size_t i = 0; i < count; i++) check(sg_draughts_parse(SG_CHECKERS, columns[i][0], &positions[i]));
    return positions;
}

static sg_solver *solver(void) {
    sg_solver *solver;
    check(sg_solver_new(tables, 256 << 20, 1, &solver));
    return solver;
}

static sg_draughts_solver *draughts_solver(void) {
    sg_draughts_solver *solver;
    check(sg_draughts_solver_new(tables, 256 << 20, 1, &solver));
    return solver;
}

static bool ignore(void *context, const char *text, size_t length) {
    (void)context, (void)text, (void)length;
    return true;
}

static void values_bridge(void) {
    check(sg_bridge_values(tables, bridge_positions(), count, 0, malloc(count), calloc(count, sizeof(sg_status))));
}

static void values_checkers(void) {
    check(sg_draughts_values(tables, checkers_positions(), count, 0, malloc(count), calloc(count, sizeof(sg_status))));
}

static void values_awari(void) {
    int8_t value;
    for (size_t i = 0; i < count; i++) check(sg_finite_value(tables, "awari", columns[i][0], &value));
}

static void probe_bridge(void) {
    sg_bridge_position *positions = bridge_positions();
    sg_bridge_move moves[13];
    size_t found;
    for (size_t i = 0; i < count; i++) check(sg_bridge_moves(tables, &positions[i], moves, 13, &found));
}

static void probe_checkers(void) {
    sg_draughts_position *positions = checkers_positions();
    sg_draughts_move moves[MOST_MOVES];
    size_t found;
    for (size_t i = 0; i < count; i++) check(sg_draughts_moves(tables, &positions[i], SG_DTW, moves, MOST_MOVES, &found));
}

static void probe_awari(void) {
    sg_finite_move moves[6];
    size_t found;
    for (size_t i = 0; i < count; i++) check(sg_finite_moves(tables, "awari", columns[i][0], moves, 6, &found));
}

static void solve_tables(void) {
    sg_bridge_position *positions = bridge_positions();
    uint64_t *hands = calloc(count, sizeof positions->hands);
    for (size_t i = 0; i < count; i++) memcpy(&hands[4 * i], positions[i].hands, sizeof positions->hands);
    check(sg_solve_tables(solver(), hands, count, malloc(20 * count)));
}

static void solve_cards(void) {
    check(sg_solve_all_moves(solver(), bridge_positions(), count, calloc(count, sizeof(sg_bridge_scores))));
}

static void solve_checkers(void) {
    sg_draughts_solver *solver = draughts_solver();
    sg_draughts_position *positions = checkers_positions();
    sg_bounds bounds;
    static sg_draughts_move line[LONGEST_LINE_OF_PLAY];
    size_t found;
    for (size_t i = 0; i < count; i++)
        check(sg_draughts_solve(solver, &positions[i], 1, &bounds, line, LONGEST_LINE_OF_PLAY, &found));
}

static void play_checkers(void) {
    sg_draughts_solver *solver = draughts_solver();
    sg_draughts_position *positions = checkers_positions();
    sg_draughts_move chosen;
    for (size_t i = 0; i < count; i++) check(sg_draughts_choose_move(solver, &positions[i], 1, 1, &chosen));
}

static void odds(void) {
    sg_solver *pool = solver();
    sg_odds found;
    for (size_t i = 0; i < count; i++) {
        sg_odds_question question = {
            .deal = columns[i][0], .hidden = columns[i][1], .strain = "NT", .leader = "S", .double_dummy = true};
        check(sg_solve_odds(pool, &question, &found));
    }
}

static void dump(void) { check(sg_draughts_dump(tables, SG_CHECKERS, columns[0][0], SG_DTW, 0, 0, ignore, NULL)); }

static const struct {
    const char *name;
    void (*run)(void);
} JOBS[] = {
    {"values-bridge", values_bridge}, {"values-checkers", values_checkers}, {"values-awari", values_awari},
    {"probe-bridge", probe_bridge},   {"probe-checkers", probe_checkers},   {"probe-awari", probe_awari},
    {"solve-tables", solve_tables},   {"solve-cards", solve_cards},         {"solve-checkers", solve_checkers},
    {"play-checkers", play_checkers}, {"odds", odds},                       {"dump", dump},
};

int main(int argc, char **argv) {
    FILE *file = argc > 3 ? fopen(argv[3], "r") : NULL;
    if (!file) return 2;
    for (; count < MOST_LINES && fgets(lines[count], LONGEST_LINE, file); count++)
        for (int column = 0; column < 3; column++) columns[count][column] = strtok(column ? NULL : lines[count], "\t\n");

    for (size_t job = 0; job < sizeof JOBS / sizeof *JOBS; job++) {
        if (strcmp(JOBS[job].name, argv[1]) != 0) continue;
        const char *directory = argv[2];
        clock_t started = clock();
        check(sg_open(&directory, 1, 1 << 30, 0, &tables));
        JOBS[job].run();
        printf("%f\n", (double)(clock() - started) / CLOCKS_PER_SEC);
    }
    return 0;
}
