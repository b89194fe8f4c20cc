//! The proof of one table, given its inputs.
//!
//! First every value must follow from those of its successors. With cycles that is not enough: positions that lead only to
//! each other could claim any value. So every value other than that of endless play must also be *grounded*: the side that
//! gains by it can force play out of the table, or to its end, through positions that were grounded before.

use super::{by_successors, wrong};
use crate::header::Expected;
use crate::{Failure, GoOn, Induction, Report, Step};
use bitvec::prelude::{BitSlice, BitVec};
use rayon::prelude::*;
use setrograde_formats::finite::{BLOCK, ILLEGAL, Tally, table_name};
use setrograde_formats::{Digest, Error, Result};
use setrograde_probe::finite::{Finite, Game};
use std::sync::atomic::AtomicU64;

/// The entries of one step.
const STEP: u64 = 1 << 20;
/// A sweep takes so many entries in rising order, whichever way it goes.
const PIECE: usize = 64;

/// The [`Induction`] for one table.
pub struct Full<'a, G> {
    tables: Finite<'a, G>,
    table: usize,
    /// By table: the values of this one and of its inputs, once a step has read them.
    values: Vec<Vec<i8>>,
}

impl<'a, G: Game> Full<'a, G> {
    /// Reads nothing yet.
    pub fn new(tables: Finite<'a, G>, table: usize) -> Self {
        Full { tables, table, values: Vec::new() }
    }

    #[inline]
    fn value(&self, position: &G::Position) -> Result<i8> {
        let game = self.tables.game();
        let value = self.values.get(game.table(position)).and_then(|values| values.get(game.index(position) as usize));
        value
            .copied()
            .ok_or_else(|| Error::input(format!("a move leads to {position:?}, which no input of its table has")))
    }

    fn follows(&self, index: u64) -> Result<(u64, Option<Failure>)> {
        let game = self.tables.game();
        let Some(position) = game.position(self.table, index) else { return Ok((0, None)) };
        let (stored, right) = (self.value(&position)?, by_successors(game, &position, |next| self.value(next))?);
        Ok((1, (right != i32::from(stored)).then(|| wrong(&self.tables, &position, stored, right))))
    }

    /// Only the moves that give the value matter. The gainer needs one that is safe, and the loser must have no other.
    #[inline]
    fn is_grounded(&self, index: u64, grounded: &BitSlice<AtomicU64>) -> bool {
        let game = self.tables.game();
        let Some(position) = game.position(self.table, index) else { return true };
        let value = self.values[self.table][index as usize];
        let endless = game.endless(&position);
        if value == endless {
            return true;
        }
        let mut any = false;
        let mut all = true;
        let mut has_move = false;
        game.moves(&position, |next, reward| {
            has_move = true;
            if (if value > endless { !any } else { all })
                && self.value(&next).is_ok_and(|after| reward.checked_sub(after) == Some(value))
            {
                let is_safe = game.table(&next) != self.table || grounded[game.index(&next) as usize];
                any |= is_safe;
                all &= is_safe;
            }
        });
        if value > endless && has_move { any } else { all }
    }

    /// Sweeps up and down until nothing more is grounded. Returns the first entry that is not.
    fn first_ungrounded(&self, go_on: GoOn) -> Result<Option<u64>> {
        let size = self.tables.game().size(self.table) as usize;
        let grounded: BitVec<AtomicU64> = BitVec::repeat(false, size);
        let pieces = size.div_ceil(PIECE);
        for is_down in [false, true].into_iter().cycle() {
            let sweep = |piece: usize| {
                let start = PIECE * if is_down { pieces - 1 - piece } else { piece };
                let mut has_grounded = false;
                for offset in grounded[start..size.min(start + PIECE)].iter_zeros() {
                    if self.is_grounded((start + offset) as u64, &grounded) {
                        grounded.set_aliased(start + offset, true);
                        has_grounded = true;
                    }
                }
                go_on().map(|()| has_grounded)
            };
            if !(0..pieces).into_par_iter().with_min_len(64).map(sweep).try_reduce(|| false, |a, b| Ok(a || b))? {
                break;
            }
        }
        Ok(grounded.first_zero().map(|index| index as u64))
    }

    /// Checks the header against the values, which are proved by now.
    fn check_header(&self, go_on: GoOn) -> Result<()> {
        let game = self.tables.game();
        let directory = self.tables.tables().directory();
        let id = self.tables.tables().shard(self.table);
        let mut tally = Tally::default();
        let mut sections = Vec::new();
        for (number, block) in self.values[self.table].chunks(BLOCK).enumerate() {
            go_on()?;
            let value = |(offset, &value)| {
                game.position(self.table, (number * BLOCK + offset) as u64).map_or(ILLEGAL, |_| value)
            };
            let values: Vec<i8> = block.iter().enumerate().map(value).collect();
            tally.add(&values);
            // An illegal entry counts in the hash as a repeat of the value before it.
            let mut last = 0;
            let mut bytes = Vec::with_capacity(BLOCK);
            for value in values {
                last = if value == ILLEGAL { last } else { value };
                bytes.push(last as u8);
            }
            sections.push(Digest::of([bytes]));
        }
        let inputs = game.inputs(self.table).into_iter().map(|input| table_name(game, input)).collect();
        Expected { inputs, sections, summary: tally.to_bytes() }.check(&directory.file(&id), &directory.header(&id)?)
    }
}

impl<G: Game> Induction for Full<'_, G> {
    fn what(&self) -> String {
        format!("{}, {}: every position, by induction", G::NAME, self.tables.game().table_name(self.table))
    }

    fn steps(&self) -> usize {
        // The last two ground the values, and check the header.
        self.tables.game().size(self.table).div_ceil(STEP) as usize + 2
    }

    fn prove(&mut self, step: usize, go_on: GoOn) -> Result<Step> {
        let game = self.tables.game();
        if self.values.is_empty() {
            let inputs = game.inputs(self.table);
            let is_read = |table| table == self.table || inputs.contains(&table);
            let read = |table| if is_read(table) { self.tables.tables().values(table, go_on) } else { Ok(Vec::new()) };
            self.values = (0..=self.table).map(read).collect::<Result<_>>()?;
        }
        if step + 1 == self.steps() {
            return Step::of_file_check(self.what(), self.tables.tables().directory(), self.check_header(go_on));
        }
        let mut checked = 0;
        let mut failures = Vec::new();
        if step + 2 < self.steps() {
            let indexes = step as u64 * STEP..game.size(self.table).min((step as u64 + 1) * STEP);
            let found: Vec<_> = indexes
                .into_par_iter()
                .map(|index| self.follows(index).map(|(count, failure)| (count, failure.map(Box::new))))
                .collect::<Result<_>>()?;
            checked = found.iter().map(|found| found.0).sum();
            failures.extend(found.into_iter().filter_map(|found| found.1.map(|failure| *failure)));
        } else if let Some(position) = self.first_ungrounded(go_on)?.and_then(|index| game.position(self.table, index))
        {
            let right = format!("nearer to {}: it rests on a cycle", game.endless(&position));
            failures.push(wrong(&self.tables, &position, self.value(&position)?, right));
        }
        go_on().map(|()| Step { states: checked as f64, report: Report::of_many(self.what(), checked, failures) })
    }
}

/// Checks a game's files, and proves every value from the smallest table up. It stops after the first table that is wrong.
///
/// # Errors
/// If a table cannot be read, or one that another needs is not built. Wrong values are in the report.
pub fn prove<G: Game>(tablebase: &setrograde_probe::Tablebase, game: &G) -> Result<Report> {
    let mut report = crate::check_bytes(tablebase.directory(), G::NAME)?;
    let present = tablebase.finite(game).tables().present()?;
    if present.is_empty() && report.passed() {
        return Err(Error::NotCovered(setrograde_formats::Needs::Table { game: G::NAME, table: 0 }));
    }
    for table in present {
        let mut full = Full::new(tablebase.finite(game), table);
        for step in 0..full.steps() {
            if !report.passed() {
                return Ok(report);
            }
            report = report.and(full.prove(step, &|| Ok(()))?.report);
        }
    }
    Ok(report)
}
