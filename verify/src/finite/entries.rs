//! What the proofs of values and of distances share: whole tables in memory, and a check of some entries.

use super::batch::{Batch, Listed, Listing};
use crate::{Failure, Report, Step};
use rayon::prelude::*;
use setrograde_formats::{Error, Result};
use setrograde_probe::finite::Game;

/// The entries of one step.
pub const STEP: u64 = 1 << 20;

/// By table: what is stored for one table and for its inputs.
#[derive(Default)]
pub struct Entries<T>(Vec<Vec<T>>);

impl<T: Copy> Entries<T> {
    /// Reads them, unless it has.
    pub fn load<G: Game>(&mut self, game: &G, table: usize, read: impl Fn(usize) -> Result<Vec<T>>) -> Result<()> {
        if self.0.is_empty() {
            let inputs = game.inputs(table);
            let is_read = |other| other == table || inputs.contains(&other);
            self.0 = (0..=table)
                .map(|other| if is_read(other) { read(other) } else { Ok(Vec::new()) })
                .collect::<Result<_>>()?;
        }
        Ok(())
    }

    /// Those of a table, or none if it was not read.
    #[inline(always)]
    pub fn of(&self, table: usize) -> &[T] {
        self.0.get(table).map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    pub fn at<G: Game>(&self, game: &G, position: &G::Position) -> Result<T> {
        self.of(game.table(position)).get(game.index(position) as usize).copied().ok_or_else(|| astray(position))
    }
}

#[cold]
fn astray(position: &dyn std::fmt::Debug) -> Error {
    Error::input(format!("a move leads to {position:?}, which no input of its table has"))
}

/// A check of positions by their moves.
pub trait Check<G: Game>: Listing<G> + Sync {
    /// True only if the position is right.
    fn passes(&self, listed: &Listed<G::Position>) -> bool;

    /// The same check the plain way, which says what is wrong, for a position that did not pass.
    fn failure(&self, index: usize, position: &G::Position) -> Result<Option<Failure>>;
}

/// Checks every position of one step.
pub fn check_step<G: Game>(game: &G, table: usize, step: usize, what: String, check: &impl Check<G>) -> Result<Step> {
    const PIECE: usize = 1 << 12;
    let start = step * STEP as usize;
    let end = (game.size(table) as usize).min(start + STEP as usize);
    let piece = |first: usize| {
        let indexes: Vec<usize> = (first..end.min(first + PIECE)).collect();
        let mut checked = 0;
        let mut suspects = Vec::new();
        Batch::for_each(game, table, &indexes, check, |batch| {
            for listed in batch.iter() {
                checked += 1;
                if !check.passes(&listed) {
                    suspects.push(listed.index);
                }
            }
        });
        let failure = |index| check.failure(index, &game.position(table, index as u64)?).transpose();
        Ok((checked, suspects.into_iter().filter_map(failure).collect::<Result<_>>()?))
    };
    let pieces = (start..end).into_par_iter().step_by(PIECE).map(piece);
    let (counts, failures): (Vec<u64>, Vec<Vec<Failure>>) = pieces.collect::<Result<_>>()?;
    let checked: u64 = counts.into_iter().sum();
    Ok(Step { states: checked as f64, report: Report::of_many(what, checked, failures.concat()), ..Step::default() })
}
