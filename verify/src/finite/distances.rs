//! The proof of one table's distances, given its values and its inputs.
//!
//! Each must be a ply more than that of the best move. A distance falls with every move, so no cycle can uphold a wrong one.

use super::batch::{Listed, Listing};
use super::entries::{Check, Entries, STEP, check_step};
use super::{distance_by_successors, wrong_distance};
use crate::header::Expected;
use crate::{Failure, GoOn, Induction, Step};
use setrograde_formats::finite::{BLOCK, Bin, Histogram, MOST_PLIES, distances_name, table_name};
use setrograde_formats::{Digest, Result, prefetch};
use setrograde_probe::finite::{Finite, Game};
use std::hint::select_unpredictable;

/// The [`Induction`] for the distances of one table.
pub struct FullDistances<'a, G> {
    tables: Finite<'a, G>,
    table: usize,
    values: Entries<i8>,
    plies: Entries<u16>,
}

impl<'a, G: Game> FullDistances<'a, G> {
    /// Reads nothing yet.
    pub fn new(tables: Finite<'a, G>, table: usize) -> Self {
        FullDistances { tables, table, values: Entries::default(), plies: Entries::default() }
    }

    /// Checks the header against the distances, which are proved by now.
    fn check_header(&self, go_on: GoOn) -> Result<()> {
        let game = self.tables.game();
        // By plies: the losses and the wins.
        let mut counts = vec![[0; 2]; usize::from(MOST_PLIES) + 1];
        let mut others = 0;
        let mut sections = Vec::new();
        let blocks = self.plies.of(self.table).chunks(BLOCK).zip(self.values.of(self.table).chunks(BLOCK));
        for (number, (block, values)) in blocks.enumerate() {
            go_on()?;
            // An entry with no distance counts in the hash as a repeat of the one before it.
            let mut last = 0;
            let mut low = vec![0; block.len()];
            let mut high = vec![0; block.len()];
            for (offset, (&plies, &value)) in block.iter().zip(values).enumerate() {
                let position = game.position(self.table, (number * BLOCK + offset) as u64);
                let endless = position.map_or(value, |position| game.endless(&position));
                counts[usize::from(plies)][usize::from(value > endless)] += u64::from(value != endless);
                others += u64::from(value == endless);
                last = select_unpredictable(value == endless, last, plies);
                [low[offset], high[offset]] = last.to_le_bytes();
            }
            sections.push(Digest::of([low, high]));
        }
        let bins = counts.into_iter().zip(0..).filter(|&(counts, _)| counts != [0; 2]);
        let bins = bins.map(|([losses, wins], plies)| (plies, Bin { wins, losses })).collect();
        let histogram = Histogram { others, bins };
        let directory = self.tables.tables().directory();
        let id = self.tables.tables().distances_shard(self.table);
        let expected = Expected {
            inputs: inputs_of_distances(game, self.table),
            content: Digest::of(&sections),
            summary: histogram.to_bytes(),
        };
        expected.check(&directory.file(&id), &directory.header(&id)?)
    }
}

/// The check that each distance follows from those of its successors.
struct Follows<'a, G>(&'a FullDistances<'a, G>);

impl<G: Game> Listing<G> for Follows<'_, G> {
    #[inline(always)]
    fn needs_moves(&self, index: usize, position: &G::Position) -> bool {
        self.0.values.of(self.0.table)[index] != self.0.tables.game().endless(position)
    }

    #[inline(always)]
    fn ask(&self, table: usize, index: usize) {
        prefetch(self.0.values.of(table), index);
        prefetch(self.0.plies.of(table), index);
    }
}

impl<G: Game> Check<G> for Follows<'_, G> {
    #[inline(always)]
    fn passes(&self, listed: &Listed<G::Position>) -> bool {
        let FullDistances { table, values, plies, .. } = self.0;
        let value = values.of(*table)[listed.index];
        // The side that gains takes the shortest way, and the other side the longest.
        let sign = if value > listed.endless { -1 } else { 1 };
        let mut best = if listed.has_move() { i32::MIN } else { 0 };
        listed.for_each_move(
            #[inline(always)]
            |played| {
                let next = values.of(played.table).get(played.index).zip(plies.of(played.table).get(played.index));
                // No distance passes with a move that leads to no entry.
                best = best.max(next.map_or(i32::MAX, |(&after, &further)| {
                    let plies = 1 + i32::from(select_unpredictable(after == played.endless, 0, further));
                    select_unpredictable(played.worth(after) == i32::from(value), sign * plies, i32::MIN)
                }));
            },
        );
        (value == listed.endless) | (best == sign * i32::from(plies.of(*table)[listed.index]))
    }

    fn failure(&self, index: usize, position: &G::Position) -> Result<Option<Failure>> {
        let FullDistances { tables, table, values, plies } = self.0;
        let game = tables.game();
        let value = values.of(*table)[index];
        if value == game.endless(position) {
            return Ok(None);
        }
        let stored = plies.of(*table)[index];
        let right =
            distance_by_successors(game, position, value, |next| values.at(game, next), |next| plies.at(game, next))?;
        Ok((right != Some(stored.into())).then(|| wrong_distance(tables, position, stored, right)))
    }
}

/// The tables that the rules say a table's distances depend on.
pub fn inputs_of_distances<G: Game>(game: &G, table: usize) -> Vec<String> {
    let both = |input| [table_name(game, input), distances_name(game, input)];
    game.inputs(table).into_iter().flat_map(both).chain([table_name(game, table)]).collect()
}

impl<G: Game> Induction for FullDistances<'_, G> {
    fn what(&self) -> String {
        format!("{}, {}: every distance, by induction", G::NAME, self.tables.game().table_name(self.table))
    }

    fn steps(&self) -> usize {
        // The last checks the header.
        self.tables.game().size(self.table).div_ceil(STEP) as usize + 1
    }

    fn prove(&mut self, step: usize, go_on: GoOn) -> Result<Step> {
        let game = self.tables.game();
        let files = self.tables.tables();
        self.values.load(game, self.table, |table| files.values(table, go_on))?;
        self.plies.load(game, self.table, |table| files.distances(table, go_on))?;
        if step + 1 == self.steps() {
            return Step::of_file_check(self.what(), files.directory(), self.check_header(go_on));
        }
        let step = check_step(game, self.table, step, self.what(), &Follows(self))?;
        go_on().map(|()| step)
    }
}
