//! The values and distances of any [`Game`]: Awari, Chinese checkers, or your own.

use crate::counters::ProbeCounts;
use crate::{Error, Result};
use setrograde_formats::finite::Tables;
use setrograde_formats::following_replacements;
pub use setrograde_games::finite::{Game, Turn, awari, chinese_checkers, for_each_move};
use std::{cmp::Reverse, sync::Arc};

/// A legal move, with all that the tables say of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoredMove<P> {
    /// The position after it.
    pub next: P,
    /// Who is to move there.
    pub turn: Turn,
    /// What it gains at once.
    pub reward: i8,
    /// That, with all that follows from best play.
    pub value: i8,
    /// By [`Ranking::Distance`], the [distance](Finite::distance) that goes with that value, this move included.
    pub plies: Option<u16>,
}

/// How to order moves of equal value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ranking {
    /// The larger reward first. It needs no distances, but the first move may make no progress.
    Value,
    /// The shortest win and the longest loss first, and then the larger reward.
    Distance,
}

/// Probes one game's tables in a [`Tablebase`](crate::Tablebase).
///
/// ```
/// use setrograde_probe::Tablebase;
/// use setrograde_probe::finite::awari::Awari;
///
/// # let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/format-1/finished");
/// // After `setrograde build awari --stones 3`.
/// let tables = Tablebase::open(directory);
/// assert_eq!(tables.finite(&Awari).value(&"0,0,0,0,0,1/1,0,0,0,0,1".parse()?)?, 3);
/// # Ok::<(), setrograde_probe::Error>(())
/// ```
pub struct Finite<'a, G> {
    pub(crate) game: &'a G,
    pub(crate) tables: Arc<Tables>,
    pub(crate) counts: &'a ProbeCounts,
}

impl<'a, G: Game> Finite<'a, G> {
    /// The value for the side to move.
    ///
    /// # Errors
    /// If it is not covered, or a table is missing or damaged.
    #[inline]
    pub fn value(&self, position: &G::Position) -> Result<i8> {
        let table = self.game.table(position);
        let index = self.game.index(position);
        self.counts.count(following_replacements(|| self.tables.value(table, index)))
    }

    /// The plies of best play until the game ends, or until neither side can do better than by endless play. The side that
    /// does better hurries, and the other delays. A position with the value of endless play, such as a draw, has none.
    ///
    /// # Errors
    /// As [`value`](Self::value). It is not covered unless the table's distances are built.
    pub fn distance(&self, position: &G::Position) -> Result<Option<u16>> {
        let table = self.game.table(position);
        let index = self.game.index(position);
        let plies = self.counts.count(following_replacements(|| self.tables.distance(table, index)))?;
        Ok((self.value(position)? != self.game.endless(position)).then_some(plies))
    }

    /// Whether the distances of a position's table are built.
    ///
    /// # Errors
    /// If their file is missing or damaged.
    pub fn has_distance(&self, position: &G::Position) -> Result<bool> {
        match self.tables.histogram(self.game.table(position)) {
            Err(Error::NotCovered(_)) => Ok(false),
            found => found.map(|_| true),
        }
    }

    /// Every legal move, best first.
    ///
    /// # Errors
    /// As [`value`](Self::value), or as [`distance`](Self::distance) if the ranking needs that.
    pub fn ranked_moves(&self, position: &G::Position, ranking: Ranking) -> Result<Vec<ScoredMove<G::Position>>> {
        let endless = self.game.endless(position);
        let rank = |next, reward: i8, turn: Turn| {
            let value = (i32::from(reward) + turn.worth(self.value(&next)?)).clamp(-128, 127) as i8;
            let has_plies = ranking == Ranking::Distance && value != endless;
            let plies = if has_plies { Some(self.distance(&next)?.unwrap_or(0) + 1) } else { None };
            Ok(ScoredMove { next, turn, reward, value, plies })
        };
        let mut moves = Vec::new();
        for_each_move(self.game, position, |next, reward, turn| moves.push(rank(next, reward, turn)));
        let mut moves = moves.into_iter().collect::<Result<Vec<_>>>()?;
        moves.sort_by_key(|ranked| {
            let plies = i32::from(ranked.plies.unwrap_or(0));
            (Reverse(ranked.value), if ranked.value > endless { plies } else { -plies }, Reverse(ranked.reward))
        });
        Ok(moves)
    }

    /// The best move at each ply of a position's [`distance`](Self::distance). It is empty if there is none.
    ///
    /// # Errors
    /// As [`distance`](Self::distance).
    pub fn best_line(&self, position: &G::Position) -> Result<Vec<ScoredMove<G::Position>>> {
        let mut line: Vec<ScoredMove<G::Position>> = Vec::new();
        for plies in (1..=self.distance(position)?.unwrap_or(0)).rev() {
            let now = line.last().map_or(position, |last| &last.next);
            let best = self.ranked_moves(now, Ranking::Distance)?.into_iter().next();
            let Some(best) = best.filter(|best| best.plies == Some(plies)) else {
                let file = self.tables.directory().file(&self.tables.distances_shard(self.game.table(now)));
                return Err(Error::damaged(
                    &file,
                    None,
                    format!("no move keeps the distance of {}", self.game.describe(now)),
                ));
            };
            line.push(best);
        }
        Ok(line)
    }

    /// The game.
    pub fn game(&self) -> &'a G {
        self.game
    }

    /// The files under the probe, for tools that count or list them.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }
}
