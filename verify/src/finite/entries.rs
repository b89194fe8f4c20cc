//! What the proofs of values and of distances share: whole tables in memory, and a check of some entries.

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

    #[inline]
    pub fn of(&self, table: usize) -> &[T] {
        &self.0[table]
    }

    #[inline(always)]
    pub fn at<G: Game>(&self, game: &G, position: &G::Position) -> Result<T> {
        let entry = self.0.get(game.table(position)).and_then(|entries| entries.get(game.index(position) as usize));
        entry.copied().ok_or_else(|| astray(position))
    }
}

#[cold]
fn astray(position: &dyn std::fmt::Debug) -> Error {
    Error::input(format!("a move leads to {position:?}, which no input of its table has"))
}

/// Shows `check` every position of one step, with its entry.
pub fn check_step<G: Game>(
    game: &G,
    table: usize,
    step: usize,
    what: String,
    check: impl Fn(&G::Position, usize) -> Result<Option<Failure>> + Sync,
) -> Result<Step> {
    const PIECE: usize = 1 << 12;
    let start = step * STEP as usize;
    let end = (game.size(table) as usize).min(start + STEP as usize);
    let piece = |first: usize| {
        let mut checked = 0;
        let mut failures = Vec::new();
        for index in first..end.min(first + PIECE) {
            if let Some(position) = game.position(table, index as u64) {
                checked += 1;
                failures.extend(check(&position, index)?);
            }
        }
        Ok((checked, failures))
    };
    let pieces = (start..end).into_par_iter().step_by(PIECE).map(piece);
    let (counts, failures): (Vec<u64>, Vec<Vec<Failure>>) = pieces.collect::<Result<_>>()?;
    let checked: u64 = counts.into_iter().sum();
    Ok(Step { states: checked as f64, report: Report::of_many(what, checked, failures.concat()), ..Step::default() })
}
