/* setrograde: probing endgame tables. Generated from bindings/c/src; do not edit.
 *
 * Every call but sg_close may be made from any number of threads at once, on one sg_tablebase. A pointer must be valid for
 * what the call reads or writes; a null one gives SG_BAD_INPUT. Results are written only on SG_OK. */

#ifndef SETROGRADE_H
#define SETROGRADE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

// English checkers.
#define SG_CHECKERS 0

// International draughts, on 10 by 10.
#define SG_INTERNATIONAL 1

// Russian draughts.
#define SG_RUSSIAN 2

// Brazilian draughts.
#define SG_BRAZILIAN 3

// Italian draughts.
#define SG_ITALIAN 4

// Pool checkers.
#define SG_POOL 5

// English moves, where the side with no move wins.
#define SG_GIVEAWAY 6

// International moves, where the side with no move wins.
#define SG_ANTIDRAUGHTS 7

// International, where a king that takes a king last stops just behind it.
#define SG_KILLER 8

// International moves, where the first side to crown wins.
#define SG_BREAKTHROUGH 9

// Spanish and Portuguese draughts.
#define SG_SPANISH 10

// Czech draughts.
#define SG_CZECH 11

// Frisian draughts, and Frysk!.
#define SG_FRISIAN 12

// Turkish draughts, on all 64 squares.
#define SG_TURKISH 13

// The metric with no distances.
#define SG_WDL 0

// Plies up to and including the next capture or move of a man.
#define SG_DTC 1

// Plies to the end of the game.
#define SG_DTW 2

// For sg_draughts_dump: only wins in which one move wins, and there are others.
#define SG_ONLY_MOVE 1

// For sg_draughts_dump: only mutual zugzwangs.
#define SG_ZUGZWANG 2

// In place of the plies that a win needs, where no number of them would do.
#define SG_NEVER 65535

// For sg_draughts_solve_pdn: follow each game's moves, and find its mistakes.
#define SG_ANALYSE 1

// For sg_draughts_solve_pdn: give the text back with its mistakes as comments, in place of JSON.
#define SG_WRITE_PDN 2

// In an sg_board: the file does not say.
#define SG_NOT_GIVEN 255

// Vulnerable: nobody.
#define SG_NEITHER 0

// Vulnerable: both sides.
#define SG_BOTH 1

// Vulnerable: North and South.
#define SG_NORTH_SOUTH 2

// Vulnerable: East and West.
#define SG_EAST_WEST 3

// For sg_open: read files instead of mapping them, as suits a network file system.
#define SG_NO_MMAP 1

// For sg_open: count probes in sg_counters.
#define SG_COUNT 2

// For a probe: give SG_NOT_IN_MEMORY rather than read a file or unpack a block.
#define SG_NO_WAIT 4

// Searches draughts positions of any variant. Only one call may use it at a time; it runs batches on threads of its own.
typedef struct sg_draughts_solver sg_draughts_solver;

// Solves Bridge positions of any size. Only one call may use it at a time; it runs batches on threads of its own.
typedef struct sg_solver sg_solver;

// The tables of every game in some directories. Share one among all threads.
typedef struct sg_tablebase sg_tablebase;

// How a call ended. Treat a code that you do not know as a failure.
typedef int32_t sg_status;

// A Bridge position. A card is 16 times its suit plus its rank: suits are 0 to 3 from spades, ranks 2 to 14.
typedef struct sg_bridge_position {
  // The cards still held by North, East, South and West, each as the bit of its number.
  uint64_t hands[4];
  // The trump suit, or 4 for no-trump.
  uint8_t strain;
  // Who leads or led to this trick, from 0 for North.
  uint8_t leader;
  // How many cards are on the table, from 0 to 3.
  uint8_t played;
  // Those cards, the leader's first.
  uint8_t table[3];
} sg_bridge_position;

// A card, and the tricks that it makes for the side that plays it.
typedef struct sg_bridge_move {
  // The card.
  uint8_t card;
  // The tricks, with the one in progress.
  uint8_t tricks;
} sg_bridge_move;

// A draughts position. Bit n - 1 of a bitboard is square n; algebraic squares count from the top left.
typedef struct sg_draughts_position {
  // Black's men and kings.
  uint64_t black;
  // White's men and kings.
  uint64_t white;
  // The kings of both.
  uint64_t kings;
  // Such as SG_CHECKERS.
  uint8_t variant;
  // 0 if Black is to move, and 1 if White is.
  uint8_t white_to_move;
  // Read only in Frisian. For Black and for White: the quiet moves that one king has just made in a row, from 0 to 3.
  uint8_t streak_moves[2];
  // The number of that king's square, if it has made any.
  uint8_t streak_squares[2];
} sg_draughts_position;

// A result, for the side to move.
typedef struct sg_outcome {
  // 1 for a win, 0 for a draw and -1 for a loss.
  int8_t value;
  // The distance; 0 for a draw, and by SG_WDL.
  uint16_t plies;
} sg_outcome;

// A move, as bitboards.
typedef struct sg_draughts_move {
  // The square that the piece leaves.
  uint64_t from;
  // The square where it ends.
  uint64_t to;
  // The pieces that it takes.
  uint64_t captured;
  // Whether a man becomes a king.
  bool crowns;
  // The result for the side that makes it. The distance counts the move itself.
  struct sg_outcome outcome;
} sg_draughts_move;

// Takes a piece of text of `length` bytes, with a zero after them. It is valid only during the call. `context` is the
// caller's own. To return false ends the work, which then gives SG_OK.
typedef bool (*sg_text_handler)(void *context, const char *text, size_t length);

// A position's result for the side to move: 1 for a win, 0 for a draw and -1 for a loss.
typedef struct sg_verdict {
  // Under the rules that count moves.
  int8_t value;
  // Without them.
  int8_t unlimited;
  // Whether the tables have what the rules need. If not, the two are equal, and no move is sure to make progress.
  bool rules_checked;
  // The plies that the rule allows which is nearest to deciding a win or a loss. With no such rule, this and the next two are 0.
  uint16_t limit;
  // Those that it has counted.
  uint16_t counted;
  // Those that the winner needs from here, or SG_NEVER.
  uint16_t needed;
} sg_verdict;

// What is proved of a position, for the side to move: 1 for a win, 0 for a draw and -1 for a loss. The value is known
// only if the two are equal.
typedef struct sg_bounds {
  // It is no worse than this.
  int8_t at_least;
  // Nor is it better than this.
  int8_t at_most;
} sg_bounds;

// One board of a file.
typedef struct sg_board {
  // Its place among the file's boards, from 1.
  size_t number;
  // The line of its deal, from 1.
  size_t line;
  // Unless this is SG_OK, it was not solved, and sg_last_error says why.
  sg_status status;
  // As in sg_bridge_position. Any x's have some order.
  uint64_t hands[4];
  // As from sg_solve_tables.
  uint8_t tricks[20];
  // How many cells the file's own double-dummy tags have wrong.
  uint8_t mistakes;
  // The dealer's seat.
  uint8_t dealer;
  // SG_NEITHER, SG_BOTH, SG_NORTH_SOUTH or SG_EAST_WEST.
  uint8_t vulnerable;
  // The contract's level.
  uint8_t level;
  // Its strain.
  uint8_t strain;
  // Its declarer.
  uint8_t declarer;
  // How many cards were played.
  uint8_t played;
  // Those cards, in order.
  uint8_t play[52];
} sg_board;

// A move in a finite game. Both strings end in a zero.
typedef struct sg_finite_move {
  // Its name, such as "F" or "a2-a1".
  char name[128];
  // The position after it, as the calls take it.
  char position[128];
  // What it gains at once.
  int8_t reward;
  // That, with all that follows from best play, for the side that makes it.
  int8_t value;
  // The distance that goes with that value, this move included; or -1 if it has none, or the tables have no distances.
  int32_t plies;
} sg_finite_move;

// A position with hidden hands, and what to find. Set it to zero first: any field but `deal` may stay so, as long as
// there is a `strain` and a `leader`, or else a `contract`.
typedef struct sg_odds_question {
  // A deal, with "-" for each hand that is hidden.
  const char *deal;
  // As for sg_bridge_parse.
  const char *strain;
  // Who leads, or led the first card of `played`.
  const char *leader;
  // The cards played so far, in order.
  const char *played;
  // The cards that the hidden hands share, unless those are the rest of the pack.
  const char *hidden;
  // Conditions, such as "W spades 5+, W points 12-14, E has HK, E lacks CA".
  const char *given;
  // How many layouts to draw, where there are too many to solve them all. 0 means 200.
  uint32_t samples;
  // The same seed draws the same layouts.
  uint64_t seed;
  // Above 0, it insists on plans with proved bounds, and searches for so long: for up to 8 tricks.
  double blind_seconds;
  // Or else the most time for plans. 0 means 1 with up to 8 tricks left, and 10 with more.
  double seconds;
  // Seek no plan.
  bool double_dummy;
  // Contracts to score, such as "3NT by S, 4H by N".
  const char *contract;
  // For those: "None", "NS", "EW" or "All".
  const char *vulnerable;
  // The text of a file of deals, to score in place of samples.
  const char *deals;
  // For sg_solve_odds_json: give the sampled deals as PBN too.
  bool write_deals;
} sg_odds_question;

// Double-dummy chances. Each array starts with at least 1 trick, and is 0 past the tricks that are left.
typedef struct sg_chances {
  // The chance of so many tricks.
  double at_least[13];
  // The lower end of its 95% interval. Where the chance is exact, both ends are the chance.
  double low[13];
  // The upper end.
  double high[13];
  // The mean of the tricks.
  double mean;
  // The mean's 95% interval reaches so far to each side.
  double mean_error;
} sg_chances;

// The best single plan that was found for some number of tricks, by the side whose hands are seen.
typedef struct sg_plan {
  // Its chance, if that is proved. If it is sampled, the lower end of its 95% interval.
  double low;
  // What no plan can pass, or else the upper end.
  double high;
  // Its first card, or 0 if it never succeeds or a defender is to play.
  uint8_t first_card;
  // Its chance.
  double chance;
} sg_plan;

// The odds of a position with hidden hands.
typedef struct sg_odds {
  // How many layouts there are.
  uint64_t layouts;
  // How many of them were drawn, or 0 if the chances are exact.
  uint32_t samples;
  // The tricks left, with the one in progress.
  uint8_t tricks;
  // For the side to move.
  struct sg_chances overall;
  // How many legal cards there are; none if the mover's hand is hidden.
  uint8_t count;
  // Those cards, best first.
  uint8_t cards[13];
  // The chances after each.
  struct sg_chances moves[13];
  // For at least 1 trick, at least 2, and so on. They are 0 unless two partners' hands are seen.
  struct sg_plan plans[13];
  // Where those are proved: so many tricks are safe against every layout.
  uint8_t claim;
  // The number of tricks whose plan the `cards` are ranked by, or 0 if there are no plans.
  uint8_t plan_tricks;
  // On how many fresh layouts the plans were measured, or 0 if they are proved.
  uint32_t plan_samples;
  // The plans that start with each of the `cards`.
  struct sg_plan card_plans[13][13];
} sg_odds;

// The best lines in one suit, for at least 1 trick, at least 2, and so on.
typedef struct sg_suit_odds {
  // The length of the longer holding.
  uint8_t tricks;
  // The chance of each line.
  double chances[13];
  // Each in words, ending in a zero. It is empty where no line succeeds.
  char lines[13][1024];
} sg_suit_odds;

// The tricks of the side to move, in one order of a deal's x's.
typedef struct sg_extreme {
  // The tricks, with the one in progress.
  uint8_t tricks;
  // The deal with a rank for each x, as in sg_bridge_position.
  uint64_t hands[4];
} sg_extreme;

// What the order of a deal's x's can change.
typedef struct sg_spread {
  // The worst order for the side to move.
  struct sg_extreme fewest;
  // The best.
  struct sg_extreme most;
  // Whether every order was covered. In a whole deal there may be too many.
  bool is_proved;
} sg_spread;

// The legal cards of a position.
typedef struct sg_bridge_scores {
  // How many there are.
  uint8_t count;
  // Those cards, best first.
  struct sg_bridge_move moves[13];
} sg_bridge_scores;

// A contract that gives the par score.
typedef struct sg_par_contract {
  // The lowest level at which it does so.
  uint8_t level;
  // The trump suit, or 4 for no-trump.
  uint8_t strain;
  // Who can play it.
  uint8_t declarer;
  // Whether the partner can too.
  bool either;
  // Negative for a doubled sacrifice.
  int8_t overtricks;
} sg_par_contract;

// The par result of a whole deal.
typedef struct sg_par {
  // The score for North-South.
  int32_t score;
  // How many contracts give it; none if the deal is passed out.
  uint8_t count;
  // Those contracts.
  struct sg_par_contract contracts[5];
} sg_par;

// How probes have fared. The first four need SG_COUNT.
typedef struct sg_counters {
  // Probes that gave an answer.
  uint64_t hits;
  // Probes of positions that are not covered.
  uint64_t misses;
  // Probes that would not wait.
  uint64_t not_in_memory;
  // Probes that failed otherwise.
  uint64_t errors;
  // How often a block had to be read or unpacked.
  uint64_t loads;
  // The bytes kept now, of the memory limit.
  uint64_t memory;
} sg_counters;

// Success.
#define SG_OK 0

// A table is damaged.
#define SG_DAMAGED 1

// An argument is not a legal position or request.
#define SG_BAD_INPUT 2

// The tables that would answer are not built.
#define SG_NOT_COVERED 3

// The system refused a read, or the memory limit is too small.
#define SG_REFUSED 4

// A file that the directory lists is gone.
#define SG_MISSING 5

// The probe was told not to wait, and would have had to.
#define SG_NOT_IN_MEMORY 6

// A fault in the library.
#define SG_INTERNAL 7

// A table is of a later format than this library reads. It is not damaged.
#define SG_NEWER_FORMAT 8

// A side has a capture, and the call reads only calm positions. It is no failure, and sg_last_error does not change.
#define SG_NOT_CALM 9

// The tables leave a calm position out, to fit a size, and the call never searches. It is no failure either.
#define SG_LEFT_OUT 10

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Reads a deal in any notation, a strain, a leader, and the cards played so far, which may be "". A deal with x's is
// no one position: see sg_solve_spread.
sg_status sg_bridge_parse(const char *deal,
                          const char *strain,
                          const char *leader,
                          const char *played,
                          struct sg_bridge_position *position);

// The tricks that the side to move takes, with the one in progress.
sg_status sg_bridge_value(const struct sg_tablebase *tables,
                          const struct sg_bridge_position *position,
                          uint32_t flags,
                          uint8_t *tricks);

// As sg_bridge_value for `count` positions, faster. Each gets its own status; the call fails only for a null pointer or
// an illegal position.
sg_status sg_bridge_values(const struct sg_tablebase *tables,
                           const struct sg_bridge_position *positions,
                           size_t count,
                           uint32_t flags,
                           uint8_t *tricks,
                           sg_status *statuses);

// Whether the side to move takes at least so many tricks. `lowest_ranks` gets, for each of the four suits, the lowest
// rank that mattered, or 15 if none did.
sg_status sg_bridge_at_least(const struct sg_tablebase *tables,
                             const struct sg_bridge_position *position,
                             uint8_t tricks,
                             uint32_t flags,
                             bool *holds,
                             uint8_t *lowest_ranks);

// The widest set of endings that shares the value of one at the start of a trick. `lowest_ranks` is as for
// sg_bridge_at_least, and `endings` gets in how many ways the lower cards can lie.
sg_status sg_bridge_explain(const struct sg_tablebase *tables,
                            const struct sg_bridge_position *position,
                            uint8_t *lowest_ranks,
                            uint64_t *endings);

// Every legal card, best first. At most `room` are written, and `count` says how many there are: at most 13.
sg_status sg_bridge_moves(const struct sg_tablebase *tables,
                          const struct sg_bridge_position *position,
                          struct sg_bridge_move *moves,
                          size_t room,
                          size_t *count);

// Best play to the last card. At most `room` cards are written, and `count` says how many there are.
sg_status sg_bridge_best_line(const struct sg_tablebase *tables,
                              const struct sg_bridge_position *position,
                              uint8_t *cards,
                              size_t room,
                              size_t *count);

// The most tricks up to which every ending is covered: in every strain, and in no-trump.
sg_status sg_bridge_coverage(const struct sg_tablebase *tables, uint8_t *tricks, uint8_t *no_trump_tricks);

// Reads and checks the tables of up to so many tricks, so that no probe of them waits.
sg_status sg_bridge_preload(const struct sg_tablebase *tables, uint8_t tricks);

// Reads every file of up to so many pieces, in each directory, and checks its checksums. `each`, which
// may be null, is shown every path and status, may call sg_last_error, and returns whether to go on. The call's status is
// that of the first file that is damaged or missing. Only `setrograde verify` checks the values themselves.
sg_status sg_draughts_check_files(const struct sg_tablebase *tables,
                                  uint8_t variant,
                                  uint8_t metric,
                                  uint8_t pieces,
                                  bool (*each)(const char *path, sg_status status, void *context),
                                  void *context);

// Reads a PDN FEN.
sg_status sg_draughts_parse(uint8_t variant, const char *fen, struct sg_draughts_position *position);

// The value of a position, with its distance by a metric such as SG_WDL. It is right where there are captures too.
sg_status sg_draughts_outcome(const struct sg_tablebase *tables,
                              const struct sg_draughts_position *position,
                              uint8_t metric,
                              uint32_t flags,
                              struct sg_outcome *result);

// The value (1, 0 or -1) of a calm position, in which neither side has a capture. That is one read, with no search. Any
// other position gives SG_NOT_CALM at once, whatever tables there are. One that they leave out gives SG_LEFT_OUT.
sg_status sg_draughts_calm_value(const struct sg_tablebase *tables,
                                 const struct sg_draughts_position *position,
                                 uint32_t flags,
                                 int8_t *result);

// The values (1, 0 or -1) of `count` positions of one variant. Each gets its own status; the call fails only for a null
// pointer or an illegal position.
sg_status sg_draughts_values(const struct sg_tablebase *tables,
                             const struct sg_draughts_position *positions,
                             size_t count,
                             uint32_t flags,
                             int8_t *values,
                             sg_status *statuses);

// As sg_draughts_values, for sg_draughts_calm_value. It is faster than a call for each.
sg_status sg_draughts_calm_values(const struct sg_tablebase *tables,
                                  const struct sg_draughts_position *positions,
                                  size_t count,
                                  uint32_t flags,
                                  int8_t *values,
                                  sg_status *statuses);

// Every legal move, best first. At most `room` are written, and `count` says how many there are.
sg_status sg_draughts_moves(const struct sg_tablebase *tables,
                            const struct sg_draughts_position *position,
                            uint8_t metric,
                            struct sg_draughts_move *moves,
                            size_t room,
                            size_t *count);

// Best play to the end of the game, by SG_DTW or SG_DTC; a draw has none. At most `room` moves are written, and `count`
// says how many there are.
sg_status sg_draughts_best_line(const struct sg_tablebase *tables,
                                const struct sg_draughts_position *position,
                                uint8_t metric,
                                struct sg_draughts_move *moves,
                                size_t room,
                                size_t *count);

// After how many plies that line of best play passes one of the game's draw rules, or 0 if it passes none. Distances ignore
// those rules: sg_draughts_verdict says whether another line wins within them.
sg_status sg_draughts_draw_rule_passed(const struct sg_tablebase *tables,
                                       const struct sg_draughts_position *position,
                                       uint8_t metric,
                                       size_t *plies);

// Every position of up to `pieces` pieces is covered, and none with more than `most_pieces`, or `most_a_side` on a side.
sg_status sg_draughts_coverage(const struct sg_tablebase *tables,
                               uint8_t variant,
                               uint8_t metric,
                               uint8_t *pieces,
                               uint8_t *most_pieces,
                               uint8_t *most_a_side);

// Unpacks the values of up to so many pieces, at two bits a position, and keeps them. With `captures` it takes many times
// as long, and a probe is then one read.
sg_status sg_draughts_preload(const struct sg_tablebase *tables,
                              uint8_t variant,
                              uint8_t pieces,
                              bool captures);

// Gives `each` a JSON object for each position of a slice such as "1m2k-0m3k", as `setrograde dump --json` does. If
// `min_plies` is not 0, only wins that are at least so long are given.
sg_status sg_draughts_dump(const struct sg_tablebase *tables,
                           uint8_t variant,
                           const char *slice,
                           uint8_t metric,
                           uint32_t filters,
                           uint16_t min_plies,
                           sg_text_handler each,
                           void *context);

// The call for an engine's root. `clock` is the plies since the last capture or move of a man, and `material_clock` is 0
// unless a rule for these pieces has counted more. `moves` gets those that keep the value, best first, with no distances: to play
// the first each time wins within the rules. At most `room` are written, and `count` says how many there are.
sg_status sg_draughts_verdict(const struct sg_tablebase *tables,
                              const struct sg_draughts_position *position,
                              uint16_t clock,
                              uint16_t material_clock,
                              struct sg_verdict *result,
                              struct sg_draughts_move *moves,
                              size_t room,
                              size_t *count);

// The plies up to and including the next capture or move of a man, in a win or a loss, or else SG_NEVER. It reads tables of
// SG_DTC if there are any. Otherwise it searches as sg_draughts_verdict does, for such a move after which the win stands.
sg_status sg_draughts_plies_to_conversion(const struct sg_tablebase *tables,
                                          const struct sg_draughts_position *position,
                                          uint16_t *plies);

// As sg_solver_new. It stops at whatever draughts tables there are.
sg_status sg_draughts_solver_new(const struct sg_tablebase *tables,
                                 size_t memory,
                                 size_t threads,
                                 struct sg_draughts_solver **solver);

// Frees a solver that no call is using. Null is ignored.
void sg_draughts_solver_free(struct sg_draughts_solver *solver);

// Proves what it can of a position in so many seconds. `line` gets moves that keep the value, or the most promising move
// alone if the value is not settled. A move's outcome is the least that it is proved to get, with no distance. At most
// `room` are written, and `count` says how many there are.
sg_status sg_draughts_solve(struct sg_draughts_solver *solver,
                            const struct sg_draughts_position *position,
                            double seconds,
                            struct sg_bounds *result,
                            struct sg_draughts_move *line,
                            size_t room,
                            size_t *count);

// The bounds of `count` positions, with so many seconds for each.
sg_status sg_draughts_solve_values(struct sg_draughts_solver *solver,
                                   const struct sg_draughts_position *positions,
                                   size_t count,
                                   double seconds,
                                   struct sg_bounds *results);

// Chooses a move in the last of a game's `count` positions. The earlier ones tell it what would repeat, and how far
// the draw rules have counted. Keep one solver for a game, so that it follows its proofs. The move's outcome is its value if that is
// proved, and otherwise -1.
sg_status sg_draughts_choose_move(struct sg_draughts_solver *solver,
                                  const struct sg_draughts_position *game,
                                  size_t count,
                                  double seconds,
                                  struct sg_draughts_move *chosen);

// Solves the games in `length` bytes of PDN, with so many seconds for each position. `each` gets a JSON object for each
// game, as from `setrograde solve GAME FILE --json`: one that is at fault has an `error`. With SG_WRITE_PDN it gets the
// text, piece by piece. It is called on the caller's thread. `variant` is for the games whose tags name none.
sg_status sg_draughts_solve_pdn(struct sg_draughts_solver *solver,
                                uint8_t variant,
                                const char *text,
                                size_t length,
                                double seconds,
                                uint32_t flags,
                                sg_text_handler each,
                                void *context);

// Shows `each` what the reader of a file in memory passes over, guesses or cannot follow. Each warning starts with its
// line. Nothing is solved.
sg_status sg_file_warnings(const char *text, size_t length, sg_text_handler each, void *context);

// Solves every board of a file that is in memory. `each` is shown the boards in order, and `pbn` the pieces of
// the file as PBN with the tables added. Either may be null. They run on the calling thread, and must not use the solver.
sg_status sg_solve_file(struct sg_solver *solver,
                        const char *text,
                        size_t length,
                        void (*each)(const struct sg_board *board, void *context),
                        void (*pbn)(const char *bytes, size_t length, void *context),
                        void *context);

// The value for the side to move in a game such as "awari" or "chinese-checkers": stones in the first, and 1, 0 or -1 for
// a win, a draw or a loss in the second. The position is written as on the command line.
sg_status sg_finite_value(const struct sg_tablebase *tables,
                          const char *game,
                          const char *position,
                          int8_t *value);

// The plies of best play to the end, from tables that were built with the metric dtw. It is -1 for a position with the value
// of endless play, such as a draw.
sg_status sg_finite_distance(const struct sg_tablebase *tables,
                             const char *game,
                             const char *position,
                             int32_t *plies);

// Every legal move, best first. It writes as many as there is room for, and how many there are. Unless the tables have
// distances, a move that keeps the value may make no progress.
sg_status sg_finite_moves(const struct sg_tablebase *tables,
                          const char *game,
                          const char *position,
                          struct sg_finite_move *moves,
                          size_t room,
                          size_t *count);

// The odds of a position with hidden hands, as from `setrograde odds`. Double-dummy odds flatter guesses, and plans do not.
sg_status sg_solve_odds(struct sg_solver *solver,
                        const struct sg_odds_question *question,
                        struct sg_odds *odds);

// The same as one JSON object, which also has the contracts' scores, their comparisons and any deals.
sg_status sg_solve_odds_json(struct sg_solver *solver,
                             const struct sg_odds_question *question,
                             sg_text_handler handler,
                             void *context);

// One suit by itself, from two holdings such as "AJTxx" and "Kxxx", as from `setrograde odds --suit`.
sg_status sg_solve_suit(const char *north, const char *south, struct sg_suit_odds *odds);

// The fewest and the most tricks of a deal that may have x's for small cards. The text is as for sg_bridge_parse.
sg_status sg_solve_spread(struct sg_solver *solver,
                          const char *deal,
                          const char *strain,
                          const char *leader,
                          const char *played,
                          struct sg_spread *spread);

// Makes a solver that stops at the tables of the engine form. `tables` may be null, and may be closed before
// the solver is freed. `memory` is for each thread, and 0 means 256 MiB; 0 `threads` means one for each core.
sg_status sg_solver_new(const struct sg_tablebase *tables, size_t memory, size_t threads, struct sg_solver **solver);

// Frees a solver that no call is using. Null is ignored.
void sg_solver_free(struct sg_solver *solver);

// For each of `count` positions, the tricks that the side to move takes, with the one in progress.
sg_status sg_solve_values(struct sg_solver *solver,
                          const struct sg_bridge_position *positions,
                          size_t count,
                          uint8_t *tricks);

// For each of `count` positions, whether the side to move takes at least its number of `tricks`.
sg_status sg_solve_at_least(struct sg_solver *solver,
                            const struct sg_bridge_position *positions,
                            const uint8_t *tricks,
                            size_t count,
                            bool *holds);

// Every legal card of each of `count` positions. Those with a hand in common, as a robot's layouts have, share what is
// learnt.
sg_status sg_solve_all_moves(struct sg_solver *solver,
                             const struct sg_bridge_position *positions,
                             size_t count,
                             struct sg_bridge_scores *scores);

// As sg_bridge_moves.
sg_status sg_solve_moves(struct sg_solver *solver,
                         const struct sg_bridge_position *position,
                         struct sg_bridge_move *moves,
                         size_t room,
                         size_t *count);

// As sg_bridge_best_line.
sg_status sg_solve_best_line(struct sg_solver *solver,
                             const struct sg_bridge_position *position,
                             uint8_t *cards,
                             size_t room,
                             size_t *count);

// The tables of `count` deals. `hands` has four for each, as in sg_bridge_position. `tricks` gets 20 for each: those of
// declarer's side, at 4 times the strain plus declarer's seat.
sg_status sg_solve_tables(struct sg_solver *solver, const uint64_t *hands, size_t count, uint8_t *tricks);

// Follows `count` cards from a position. `tricks` gets `count` + 1 values, before any card and after each: the tricks
// with best play for the side that did not lead to the position's trick, counting those won since.
sg_status sg_solve_play(struct sg_solver *solver,
                        const struct sg_bridge_position *position,
                        const uint8_t *cards,
                        size_t count,
                        uint8_t *tricks);

// The par of the 20 `tricks` that sg_solve_tables gave for a whole deal.
sg_status sg_bridge_par(const uint8_t *tricks, uint8_t dealer, uint8_t vulnerable, struct sg_par *par);

// A few words for a status. The string is static.
const char *sg_status_message(sg_status status);

// Writes the cause and remedy of this thread's latest failure, as snprintf would, and returns its whole length.
size_t sg_last_error(char *text, size_t room);

// Opens one or more directories as one. `memory` limits what is unpacked or preloaded; 0 means 1 GiB. No file is touched.
sg_status sg_open(const char *const *directories,
                  size_t count,
                  size_t memory,
                  uint32_t flags,
                  struct sg_tablebase **tables);

// Frees a handle that no thread is using. Null is ignored.
void sg_close(struct sg_tablebase *tables);

// Reads the counters.
sg_status sg_read_counters(const struct sg_tablebase *tables, struct sg_counters *counters);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SETROGRADE_H */
