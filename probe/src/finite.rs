//! The values of any [`Game`]: Awari, Chinese checkers, or your own.

use crate::Result;
use crate::counters::ProbeCounts;
use setrograde_formats::finite::Tables;
use setrograde_formats::internal::following_replacements;
pub use setrograde_games::finite::{Game, awari, chinese_checkers};
use std::{cmp::Reverse, sync::Arc};

/// A legal move, and what it is worth to the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoredMove<P> {
    /// The position after it.
    pub next: P,
    /// What it gains at once.
    pub reward: i8,
    /// That, with all that follows from best play.
    pub value: i8,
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

    /// Every legal move, best first, and of equal ones the larger reward first. The tables have no distances, so a move
    /// that keeps the value may make no progress.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn moves(&self, position: &G::Position) -> Result<Vec<ScoredMove<G::Position>>> {
        let mut moves = Vec::new();
        self.game.moves(position, |next, reward| {
            moves.push(self.value(&next).map(|value| ScoredMove { next, reward, value: reward.saturating_sub(value) }));
        });
        let mut moves = moves.into_iter().collect::<Result<Vec<_>>>()?;
        moves.sort_by_key(|scored| Reverse((scored.value, scored.reward)));
        Ok(moves)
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
