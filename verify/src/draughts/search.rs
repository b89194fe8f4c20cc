//! Forward search: alpha-beta with a transposition table, driven by MTD(f) at ever greater depths.
//!
//! It assumes nothing at its horizon, so it returns bounds, and they are sound whatever cycles there are. It reads
//! other tables, but never the one that holds the position that it was asked about.

use super::{without_a_move, worth};
use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Slice, TableId};
use setrograde_games::draughts::Position;
use setrograde_probe::draughts::{Draughts, Metric, Outcome, Wdl};
use std::ops::RangeInclusive;

/// The score of a win on the spot. Each ply takes one off.
const WON: i16 = 4000;

fn score(outcome: Outcome) -> i16 {
    (outcome.wdl as i16 - 1) * (WON - outcome.plies as i16)
}

/// What is proved of a position.
#[derive(Clone, Copy)]
struct Known {
    low: i16,
    high: i16,
    /// The last question that it left open, and the depth at which it did.
    open: (i16, u8),
}

/// A search, with a limit on its work.
pub struct Search<'a> {
    tables: Draughts<'a>,
    metric: Metric,
    known: FxHashMap<Position, Known>,
    most_moves: u64,
    moves_left: u64,
}

impl<'a> Search<'a> {
    /// A search that gives up on a position after trying so many moves.
    pub fn new(tables: Draughts<'a>, metric: Metric, most_moves: u64) -> Search<'a> {
        Search { tables, metric, known: FxHashMap::default(), most_moves, moves_left: 0 }
    }

    fn table_of(&self, position: &Position) -> TableId {
        TableId::new(position.variant(), self.metric, Slice::of(position.sides()))
    }

    /// The worst and the best that the outcome can be. If they are equal, it is settled.
    ///
    /// # Errors
    /// If a smaller table cannot be read.
    pub fn bounds(&mut self, position: &Position) -> Result<RangeInclusive<Outcome>> {
        self.known.clear();
        self.moves_left = self.most_moves;
        let mut low = -WON;
        let mut high = WON;
        let mut depth = 0;
        while low < high && self.moves_left > 0 && depth < 200 {
            depth += 1 + depth / 4;
            // Where "is it a win?" stays open, "is it no loss?" may not.
            for mut guess in [1, 0] {
                while low < high {
                    let bar = guess.clamp(low + 1, high);
                    let found = self.at_least(position, bar, depth)?;
                    (low, high) = (low.max(found.low), high.min(found.high));
                    guess = match () {
                        _ if low >= bar => low + 1,
                        _ if high < bar => high,
                        _ => break,
                    };
                }
            }
        }
        let outcome = |score: i16| Outcome {
            wdl: Wdl::ALL[(score.signum() + 1) as usize],
            plies: if score == 0 { 0 } else { (WON - score.abs()) as u16 },
        };
        Ok(outcome(low)..=outcome(high))
    }

    /// Tries to prove that the score is at least `bar`, or that it is less.
    fn at_least(&mut self, position: &Position, bar: i16, depth: u8) -> Result<Known> {
        let ply = i16::from(self.metric != Metric::Wdl);
        let mut known = self.known.get(position).copied().unwrap_or(Known { low: -WON, high: WON, open: (0, 0) });
        let was_open = known.open.0 == bar && known.open.1 >= depth;
        if known.low >= bar || known.high < bar || depth == 0 || was_open || self.moves_left == 0 {
            return Ok(known);
        }
        let mut moves = position.moves();
        // Moves out of the table are the cheapest to score.
        moves.sort_by_key(|played| !played.crowns());
        let stuck = if moves.is_empty() { score(without_a_move(position.variant().rules())) } else { -WON };
        let mut low = stuck;
        let mut high = stuck;
        for played in moves {
            if low >= bar {
                high = WON;
                break;
            }
            self.moves_left = self.moves_left.saturating_sub(1);
            let next = position.play_unchecked(&played);
            let leaves =
                self.table_of(&next) != self.table_of(position) || self.metric == Metric::Dtc && played.converts();
            let [worst, best] = if leaves {
                [score(worth(self.tables, position, &played, self.metric)?); 2]
            } else {
                // The move reaches the bar exactly when the reply's score is less than this.
                let reply = self.at_least(
                    &next,
                    if bar > 0 { 1 - bar - ply } else { 1 - bar + ply * i16::from(bar < 0) },
                    depth - 1,
                )?;
                [reply.high, reply.low].map(|score| ply * score.signum() - score)
            };
            (low, high) = (low.max(worst), high.max(best));
        }
        known = Known { low: known.low.max(low), high: known.high.min(high), open: (bar, depth) };
        self.known.insert(*position, known);
        Ok(known)
    }
}
