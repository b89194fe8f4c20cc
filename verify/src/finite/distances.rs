//! The proof of one table's distances, given its values and its inputs.
//!
//! Each must be a ply more than that of the best move. A distance falls with every move, so no cycle can uphold a wrong one.

use super::entries::{Entries, STEP, check_step};
use super::{distance_by_successors, wrong_distance};
use crate::header::Expected;
use crate::{Failure, GoOn, Induction, Step};
use setrograde_formats::finite::{BLOCK, Histogram, distances_name, table_name};
use setrograde_formats::{Digest, Result};
use setrograde_probe::finite::{Finite, Game};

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

    #[inline]
    fn follows(&self, position: &G::Position, index: usize) -> Result<Option<Failure>> {
        let game = self.tables.game();
        let value = self.values.of(self.table)[index];
        if value == game.endless(position) {
            return Ok(None);
        }
        let stored = self.plies.of(self.table)[index];
        let right = distance_by_successors(
            game,
            position,
            value,
            |next| self.values.at(game, next),
            |next| self.plies.at(game, next),
        )?;
        Ok((right != Some(stored.into())).then(|| wrong_distance(&self.tables, position, stored, right)))
    }

    /// Checks the header against the distances, which are proved by now.
    fn check_header(&self, go_on: GoOn) -> Result<()> {
        let game = self.tables.game();
        let mut histogram = Histogram::default();
        let mut sections = Vec::new();
        let blocks = self.plies.of(self.table).chunks(BLOCK).zip(self.values.of(self.table).chunks(BLOCK));
        for (number, (block, values)) in blocks.enumerate() {
            go_on()?;
            // An entry with no distance counts in the hash as a repeat of the one before it.
            let mut last = 0;
            let mut halves = [Vec::new(), Vec::new()];
            for (index, (&plies, &value)) in (number as u64 * BLOCK as u64..).zip(block.iter().zip(values)) {
                match game.position(self.table, index).map(|position| game.endless(&position)) {
                    Some(endless) if value != endless => {
                        let bin = histogram.bins.entry(plies).or_default();
                        *if value > endless { &mut bin.wins } else { &mut bin.losses } += 1;
                        last = plies;
                    }
                    _ => histogram.others += 1,
                }
                halves.iter_mut().zip(last.to_le_bytes()).for_each(|(half, byte)| half.push(byte));
            }
            sections.push(Digest::of(halves));
        }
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
        let step = check_step(game, self.table, step, self.what(), |position, index| self.follows(position, index))?;
        go_on().map(|()| step)
    }
}
