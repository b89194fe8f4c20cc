//! The proof of one table, given its inputs.
//!
//! First every value must follow from those of its successors. With cycles that is not enough, so it must also be
//! [grounded](super::grounding).

use super::batch::{Listed, Listing};
use super::entries::{Check, Entries, STEP, check_step};
use super::grounding::{Grounding, Outlook};
use super::{FullDistances, by_successors, wrong};
use crate::header::Expected;
use crate::{Failure, GoOn, Induction, Report, Step};
use setrograde_formats::draughts::Metric;
use setrograde_formats::finite::{BLOCK, ILLEGAL, Tally, table_name};
use setrograde_formats::{Digest, Error, Result, prefetch};
use setrograde_probe::finite::{Finite, Game};

/// The check that each value follows from those of its successors. It also starts their grounding.
struct Follows<'a, G> {
    tables: &'a Finite<'a, G>,
    table: usize,
    values: &'a Entries<i8>,
    grounding: &'a Grounding<'a, G>,
}

impl<G: Game> Listing<G> for Follows<'_, G> {
    #[inline(always)]
    fn needs_moves(&self, _: usize, _: &G::Position) -> bool {
        true
    }

    #[inline(always)]
    fn ask(&self, table: usize, index: usize) {
        prefetch(self.values.of(table), index);
    }
}

impl<G: Game> Check<G> for Follows<'_, G> {
    #[inline(always)]
    fn passes(&self, listed: &Listed<G::Position>) -> bool {
        let game = self.tables.game();
        let Listed { index, position, endless, .. } = *listed;
        let value = self.values.of(self.table)[index];
        let mut best = if listed.has_move() { i32::MIN } else { game.terminal(position).into() };
        let mut outlook = Outlook { value, endless, has_move: listed.has_move(), ..Outlook::default() };
        listed.for_each_move(
            #[inline(always)]
            |played| {
                // No value passes with a move that leads to no entry.
                let worth =
                    self.values.of(played.table).get(played.index).map_or(i32::MAX, |&after| played.worth(after));
                let stays = played.table == self.table;
                best = best.max(worth);
                outlook.inside += usize::from(stays);
                outlook.has_best_inside |= stays & (worth == i32::from(value));
                outlook.has_best_exit |= !stays & (worth == i32::from(value));
            },
        );
        self.grounding.start(index, outlook);
        best == i32::from(value) && game.table(position) == self.table && game.index(position) == index as u64
    }

    fn failure(&self, _: usize, position: &G::Position) -> Result<Option<Failure>> {
        let game = self.tables.game();
        let stored = self.values.at(game, position)?;
        let right = by_successors(game, position, |next| self.values.at(game, next))?;
        Ok((right != i32::from(stored)).then(|| wrong(self.tables, position, stored, right)))
    }
}

/// The [`Induction`] for one table.
pub struct Full<'a, G> {
    tables: Finite<'a, G>,
    table: usize,
    values: Entries<i8>,
    /// The first steps start it.
    grounding: Option<Grounding<'a, G>>,
    /// The first of those steps that it has seen. A proof that goes on from a checkpoint has not seen them all.
    first_step: usize,
}

impl<'a, G: Game> Full<'a, G> {
    /// Reads nothing yet.
    pub fn new(tables: Finite<'a, G>, table: usize) -> Self {
        Full { tables, table, values: Entries::default(), grounding: None, first_step: 0 }
    }

    fn check_values(&self, grounding: &Grounding<G>, step: usize) -> Result<Step> {
        let follows = Follows { tables: &self.tables, table: self.table, values: &self.values, grounding };
        check_step(self.tables.game(), self.table, step, self.what(), &follows)
    }

    /// The failure of the first entry that is not grounded.
    fn check_grounds(&self, grounding: &Grounding<G>, go_on: GoOn) -> Result<Option<Failure>> {
        let game = self.tables.game();
        for step in 0..self.first_step {
            self.check_values(grounding, step)?;
            go_on()?;
        }
        let plies = self.tables.tables().distances(self.table, go_on);
        if plies.is_ok_and(|plies| grounding.follows_distances(self.values.of(self.table), &plies, go_on)) {
            return Ok(None);
        }
        let index = grounding.first_ungrounded(self.values.of(self.table), go_on)?;
        let Some(position) = index.and_then(|index| game.position(self.table, index as u64)) else { return Ok(None) };
        let right = format!("nearer to {}: it rests on a cycle", game.endless(&position));
        Ok(Some(wrong(&self.tables, &position, self.values.at(game, &position)?, right)))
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
        if step + 1 == self.steps() {
            return Step::of_file_check(self.what(), files.directory(), self.check_header(go_on));
        }
        if self.grounding.is_none() {
            self.first_step = step;
        }
        let grounding = self.grounding.take().map_or_else(|| Grounding::new(game, self.table), Ok)?;
        let step = if step + 2 == self.steps() {
            let failures = self.check_grounds(&grounding, go_on)?.into_iter().collect();
            Step { report: Report::of_many(self.what(), 0, failures), ..Step::default() }
        } else {
            let step = self.check_values(&grounding, step)?;
            self.grounding = Some(grounding);
            step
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
