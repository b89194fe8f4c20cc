//! The proof of one table, given its inputs.
//!
//! First every value must follow from those of its successors. With cycles that is not enough: positions that lead only to
//! each other could claim any value. So every value other than that of endless play must also be *grounded*: the side that
//! gains by it can force play out of the table, or to its end, through positions that were grounded before.
//!
//! Where the table has distances, they are tried as that order. They need not be trusted: any order that works is a proof.

use super::entries::{Entries, STEP, check_step};
use super::{FullDistances, by_successors, wrong};
use crate::header::Expected;
use crate::{Failure, GoOn, Induction, Report, Step};
use bitvec::prelude::BitVec;
use rayon::prelude::*;
use setrograde_formats::draughts::Metric;
use setrograde_formats::finite::{BLOCK, ILLEGAL, Tally, table_name};
use setrograde_formats::{Digest, Error, Result};
use setrograde_probe::finite::{Finite, Game, for_each_move};
use std::sync::atomic::AtomicU64;

/// A sweep takes so many entries in rising order, whichever way it goes.
const PIECE: usize = 64;

/// The [`Induction`] for one table.
pub struct Full<'a, G> {
    tables: Finite<'a, G>,
    table: usize,
    values: Entries<i8>,
}

impl<'a, G: Game> Full<'a, G> {
    /// Reads nothing yet.
    pub fn new(tables: Finite<'a, G>, table: usize) -> Self {
        Full { tables, table, values: Entries::default() }
    }

    #[inline(always)]
    fn value(&self, position: &G::Position) -> Result<i8> {
        self.values.at(self.tables.game(), position)
    }

    #[inline]
    fn follows(&self, position: &G::Position) -> Result<Option<Failure>> {
        let stored = self.value(position)?;
        let right = by_successors(self.tables.game(), position, |next| self.value(next))?;
        Ok((right != i32::from(stored)).then(|| wrong(&self.tables, position, stored, right)))
    }

    /// Only the moves that give the value matter. The gainer needs one that is safe, and the loser must have no other.
    #[inline]
    fn is_grounded(&self, index: usize, is_earlier: impl Fn(usize) -> bool) -> bool {
        let game = self.tables.game();
        let Some(position) = game.position(self.table, index as u64) else { return true };
        let value = self.values.of(self.table)[index];
        let endless = game.endless(&position);
        if value == endless {
            return true;
        }
        let mut any = false;
        let mut all = true;
        let mut has_move = false;
        for_each_move(game, &position, |next, reward, turn| {
            has_move = true;
            if (if value > endless { !any } else { all })
                && self.value(&next).is_ok_and(|after| i32::from(reward) + turn.worth(after) == i32::from(value))
            {
                let is_safe = game.table(&next) != self.table || is_earlier(game.index(&next) as usize);
                any |= is_safe;
                all &= is_safe;
            }
        });
        if value > endless && has_move { any } else { all }
    }

    /// Whether the table has distances, and they ground every value.
    fn is_grounded_by_distances(&self, go_on: GoOn) -> bool {
        let Ok(plies) = self.tables.tables().distances(self.table, go_on) else { return false };
        let is_grounded = |index: usize| self.is_grounded(index, |next| plies[next] < plies[index]);
        let piece = |start: usize| go_on().is_ok() && (start..plies.len().min(start + PIECE)).all(is_grounded);
        (0..plies.len()).into_par_iter().step_by(PIECE).all(piece)
    }

    /// Sweeps up and down until nothing more is grounded. Returns the first entry that is not.
    fn first_ungrounded(&self, go_on: GoOn) -> Result<Option<u64>> {
        if self.is_grounded_by_distances(go_on) {
            return Ok(None);
        }
        let size = self.tables.game().size(self.table) as usize;
        let grounded: BitVec<AtomicU64> = BitVec::repeat(false, size);
        let pieces = size.div_ceil(PIECE);
        for is_down in [false, true].into_iter().cycle() {
            let sweep = |piece: usize| {
                let start = PIECE * if is_down { pieces - 1 - piece } else { piece };
                let mut has_grounded = false;
                for offset in grounded[start..size.min(start + PIECE)].iter_zeros() {
                    if self.is_grounded(start + offset, |next| grounded[next]) {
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
        for (number, block) in self.values.of(self.table).chunks(BLOCK).enumerate() {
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
        Expected { inputs, content: Digest::of(&sections), summary: tally.to_bytes() }
            .check(&directory.file(&id), &directory.header(&id)?)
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
        let files = self.tables.tables();
        self.values.load(game, self.table, |table| files.values(table, go_on))?;
        let step = match self.steps() - step {
            1 => return Step::of_file_check(self.what(), files.directory(), self.check_header(go_on)),
            2 => {
                let mut failures = Vec::new();
                if let Some(position) = self.first_ungrounded(go_on)?.and_then(|index| game.position(self.table, index))
                {
                    let right = format!("nearer to {}: it rests on a cycle", game.endless(&position));
                    failures.push(wrong(&self.tables, &position, self.value(&position)?, right));
                }
                Step { report: Report::of_many(self.what(), 0, failures), ..Step::default() }
            }
            _ => check_step(game, self.table, step, self.what(), |position, _| self.follows(position))?,
        };
        go_on().map(|()| step)
    }
}

/// Checks a game's files, and proves every value and then every distance, from the smallest table up. It stops after the
/// first table that is wrong.
///
/// # Errors
/// If a table cannot be read, or one that another needs is not built. Wrong values are in the report.
pub fn prove<G: Game>(tablebase: &setrograde_probe::Tablebase, game: &G) -> Result<Report> {
    let records = crate::Records::read(tablebase.directory())?;
    let mut report = crate::check_bytes(tablebase.directory(), G::NAME, &records)?.and(records.report());
    let present = tablebase.finite(game).tables().present()?;
    if present.is_empty() && report.passed() {
        return Err(Error::NotCovered(setrograde_formats::Needs::Table {
            game: G::NAME,
            table: 0,
            metric: Metric::Wdl,
        }));
    }
    let values = |table| Box::new(Full::new(tablebase.finite(game), table)) as Box<dyn Induction>;
    let distances = |table| Box::new(FullDistances::new(tablebase.finite(game), table)) as Box<dyn Induction>;
    let with_distances = tablebase.finite(game).tables().with_distances()?;
    for mut proof in present.into_iter().map(values).chain(with_distances.into_iter().map(distances)) {
        for step in 0..proof.steps() {
            if !report.passed() {
                return Ok(report);
            }
            report = report.and(proof.prove(step, &|| Ok(()))?.report);
        }
    }
    Ok(report)
}
