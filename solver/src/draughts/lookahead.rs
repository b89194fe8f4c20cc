//! Alpha-beta with a simple evaluation, for a move to play where nothing is proved. Its scores are guesses.

use super::endings::{Endings, without_a_move};
use super::geometry::{Geometry, count, sum};
use super::limits::Clock;
use super::nodes::Key;
use setrograde_probe::Result;
use setrograde_probe::draughts::{Colour, Move, Position, Wdl};

/// Scores are in hundredths of a man, for the side to move. A win by the rules or the tables is worth this, less its plies.
pub const GAME_WON: i32 = 10_000;
pub const TABLE_WIN: i32 = 9_200;
/// Every win is beyond this, as it is for Scan and its clients.
pub const ANY_WIN: i32 = 9_000;
/// No evaluation reaches this.
const DECISIVE: i32 = 7_000;
const MOST_PLIES: usize = 128;

/// What a search of one position found. Another position may share its hash, at the cost of a worse move.
#[derive(Clone, Copy, Default)]
struct Entry {
    hash: u64,
    at_least: i16,
    at_most: i16,
    depth: u8,
    /// The best move's place among the position's routes.
    best: u8,
}

pub struct Lookahead<'a, 'clock> {
    endings: Endings<'a>,
    geometry: &'a Geometry,
    pub clock: &'a mut Clock<'clock>,
    entries: Vec<Entry>,
    /// The game so far, and then the line that is being searched.
    path: Vec<Position>,
    played: usize,
}

/// A win is stored by its distance from the position, and searched by that from the root.
fn further(score: i32, plies: i32) -> i32 {
    if score.abs() > DECISIVE { score - score.signum() * plies } else { score }
}

fn routes(position: &Position) -> Vec<Move> {
    let mut routes = Vec::with_capacity(16);
    position.for_each_route(|route| routes.push(*route));
    routes
}

impl<'a, 'clock> Lookahead<'a, 'clock> {
    /// For a move from the last position of a game, with a hash table of up to so many bytes.
    pub fn new(
        game: &[Position],
        endings: Endings<'a>,
        geometry: &'a Geometry,
        memory: usize,
        clock: &'a mut Clock<'clock>,
    ) -> Self {
        // The table is cleared for each move, which a quick one has no time for if it is large.
        let reachable = clock.limits.time.map_or(usize::MAX, |time| time.as_micros().try_into().unwrap_or(usize::MAX));
        let entries = vec![Entry::default(); (memory / size_of::<Entry>()).min(reachable).clamp(1 << 8, 1 << 20)];
        // Nothing before the last capture or move of a man can come again, and no rule lets a game go on longer than this.
        let path: Vec<Position> = game[game.len().saturating_sub(120)..].into();
        Lookahead { endings, geometry, clock, entries, played: path.len(), path }
    }

    /// Searches some moves of `root` so many plies deep, and puts the best first. It gives that one's score, unless the
    /// clock ran out.
    pub fn search_root(&mut self, root: &Position, moves: &mut [Move], depth: u8) -> Result<Option<i32>> {
        let mut best = -GAME_WON - 1;
        for number in 0..moves.len() {
            let score = -self.search(&root.play_unchecked(&moves[number]), depth - 1, -GAME_WON - 1, -best)?;
            if self.clock.has_run_out() {
                return Ok(None);
            } else if score > best {
                best = score;
                moves[..=number].rotate_right(1);
            }
        }
        Ok(Some(best))
    }

    /// The line that is expected after a move, as far as the table has it.
    pub fn line(&self, root: &Position, first: Move, depth: u8) -> Vec<Move> {
        let mut line = vec![first];
        let mut position = root.play_unchecked(&first);
        while line.len() < depth.into()
            && let Some(&played) =
                self.entry(&position).and_then(|entry| routes(&position).get(usize::from(entry.best)).copied()).as_ref()
        {
            line.push(played);
            position = position.play_unchecked(&played);
        }
        line
    }

    fn slot(&self, position: &Position) -> (u64, usize) {
        let hash = Key::of(position).hash();
        (hash, (hash % self.entries.len() as u64) as usize)
    }

    fn entry(&self, position: &Position) -> Option<Entry> {
        let (hash, slot) = self.slot(position);
        Some(self.entries[slot]).filter(|entry| entry.hash == hash)
    }

    fn search(&mut self, position: &Position, depth: u8, alpha: i32, beta: i32) -> Result<i32> {
        self.clock.count_node();
        let plies = (self.path.len() - self.played + 1) as i32;
        let sign = |value: Wdl| value as i32 - 1;
        if (position.pieces(position.mover()).kings != 0 || position.variant().board().is_orthogonal())
            && self.path.iter().rev().skip(1).step_by(2).any(|earlier| earlier == position)
        {
            return Ok(0);
        } else if let Some(value) = self.endings.value(position)? {
            return Ok(sign(value) * (TABLE_WIN - plies));
        }
        // Captures are forced, so they cost no depth.
        let must_capture = position.must_capture();
        let mut moves = if depth == 0 && !must_capture { Vec::new() } else { routes(position) };
        if position.pieces(position.mover()).all() == 0
            || position.is_won_by_crowning()
            || depth > 0 && moves.is_empty()
        {
            return Ok(sign(without_a_move(position)) * (GAME_WON - plies));
        } else if moves.is_empty() || plies as usize >= MOST_PLIES {
            return Ok(self.evaluate(position));
        }

        let mut first = 0;
        if let Some(entry) = self.entry(position) {
            let [at_least, at_most] = [entry.at_least, entry.at_most].map(|bound| further(bound.into(), plies));
            if entry.depth >= depth && (at_least >= beta || at_most <= alpha) {
                return Ok(if at_least >= beta { at_least } else { at_most });
            }
            first = usize::from(entry.best).min(moves.len() - 1);
        }
        moves.swap(0, first);
        let mut best = -GAME_WON - 1;
        let mut best_number = 0;
        self.path.push(*position);
        for (number, played) in moves.iter().enumerate() {
            let deeper = if must_capture { depth } else { depth - 1 };
            let score = -self.search(&position.play_unchecked(played), deeper, -beta, -alpha.max(best))?;
            if score > best {
                best = score;
                best_number = number;
            }
            if best >= beta || self.clock.has_run_out() {
                break;
            }
        }
        self.path.pop();

        let (hash, slot) = self.slot(position);
        let stored = further(best, -plies) as i16;
        // Undo the swap.
        let best_route = if best_number == 0 {
            first
        } else if best_number == first {
            0
        } else {
            best_number
        };
        self.entries[slot] = Entry {
            hash,
            at_least: if best > alpha { stored } else { i16::MIN },
            at_most: if best < beta { stored } else { i16::MAX },
            depth,
            best: best_route as u8,
        };
        Ok(best)
    }

    /// Material, men that advance, and pieces in the centre. A lead counts for more as pieces are exchanged.
    fn evaluate(&self, position: &Position) -> i32 {
        let rules = position.variant().rules();
        let king = if rules.flying_kings { 280 } else { 125 };
        let worth = |colour: Colour| {
            let pieces = position.pieces(colour);
            let material = 110 * count(pieces.men) + king * count(pieces.kings);
            material
                - 2 * sum(pieces.men, &self.geometry.rows_to_go[colour as usize])
                - 2 * sum(pieces.all(), &self.geometry.off_centre)
        };
        let [ours, theirs] = [position.mover(), !position.mover()].map(|colour| count(position.pieces(colour).all()));
        let score = worth(position.mover()) - worth(!position.mover()) + 200 * (ours - theirs) / (ours + theirs);
        let score = score.clamp(-DECISIVE, DECISIVE);
        if rules.giveaway { -score } else { score }
    }
}
