//! Makes a set of tables fit a size, by leaving out panels of values that a short search recovers.
//!
//! Each tile keeps one of its two faces, so a move from a position that is left out nearly always leads to one that is stored.
//! The [spare](outline::Spare) panels have an order that depends on nothing but their own tables, and the first few are left out.
//! So a build can leave out panels as it goes, and end with the files that a copy of the whole set would have.

mod layout;
mod omissions;
mod outline;

pub use omissions::Omissions;

use crate::fit::{self, Group};
use crate::{Build, machine};
use outline::{Outline, Spare};
use setrograde_formats::draughts::TableId;
use setrograde_formats::{Directory, Error, Ledger, Manifest, Result};
use setrograde_games::draughts::Variant;
use std::collections::BTreeSet;

/// Some whole tables, and the size that they are to have with their records.
pub struct Fit {
    /// Each after those that it needs, and those that games reach least last.
    outlines: Vec<Outline>,
    /// In the order in which they are left out, each with the place of its outline.
    spares: Vec<(usize, Spare)>,
    size: u64,
}

/// Games reach a table the less often, the more pieces its larger side has. Men come last only since they need the kings' tables.
fn reach(id: TableId) -> (u8, u8, u8, u64) {
    let slice = id.first();
    (slice.mover.pieces(), slice.opponent.pieces(), slice.mover.men + slice.opponent.men, id.values().order())
}

impl Fit {
    /// For some tables of a directory. Those that are not whole, or not of draughts, are passed over.
    ///
    /// # Errors
    /// If a header is damaged or cannot be read.
    pub fn of<'a>(directory: &Directory, tables: impl IntoIterator<Item = &'a str>, size: u64) -> Result<Fit> {
        let mut outlines = Vec::new();
        for id in tables.into_iter().collect::<BTreeSet<_>>().into_iter().filter_map(TableId::named) {
            outlines.extend(Outline::read(directory, id)?);
        }
        outlines.sort_by_key(|outline| reach(outline.id));
        let of_outline = |(place, outline): (usize, &Outline)| std::iter::repeat(place).zip(outline.spares());
        let mut spares: Vec<(usize, Spare)> = outlines.iter().enumerate().flat_map(of_outline).collect();
        spares.sort_by(|(_, a), (_, b)| b.worth.total_cmp(&a.worth));
        Ok(Fit { outlines, spares, size })
    }

    /// For all the tables of a game in a directory.
    ///
    /// # Errors
    /// As [`of`](Self::of).
    pub fn of_game(directory: &Directory, variant: Variant, size: u64) -> Result<Fit> {
        Fit::of(directory, directory.shards(variant.name())?.iter().map(|id| id.table.as_str()), size)
    }

    /// For each outline, the panels that are left out with the first so many spares.
    fn panels(&self, spares: usize) -> Vec<BTreeSet<usize>> {
        let mut panels = vec![BTreeSet::new(); self.outlines.len()];
        for (place, spare) in &self.spares[..spares] {
            panels[*place].insert(spare.number);
        }
        panels
    }

    fn bytes(&self, spares: usize) -> u64 {
        self.outlines.iter().zip(self.panels(spares)).map(|(outline, panels)| outline.bytes_without(&panels)).sum()
    }

    /// How many spares must be left out: one more than there are, if not even all are enough.
    fn needed(&self) -> usize {
        let counts: Vec<usize> = (0..=self.spares.len()).collect();
        counts.partition_point(|&spares| self.bytes(spares) > self.size)
    }

    fn omissions_of(&self, spares: usize) -> Omissions {
        let panels = self.panels(spares.min(self.spares.len()));
        Omissions(self.outlines.iter().map(|outline| outline.id.name()).zip(panels).collect())
    }

    /// The panels to leave out. That is all that can be, if there is a [`surplus`](Self::surplus).
    pub fn omissions(&self) -> Omissions {
        self.omissions_of(self.needed())
    }

    /// The tables to leave out whole. Marks and distances go with their values.
    ///
    /// # Errors
    /// If none would be left.
    pub fn surplus(&self) -> Result<Vec<String>> {
        let least: Vec<(&Outline, BTreeSet<usize>)> =
            self.outlines.iter().zip(self.panels(self.spares.len())).collect();
        let group = |tables: &[(&Outline, BTreeSet<usize>)]| Group {
            tables: tables.iter().map(|(outline, _)| outline.id.name()).collect(),
            least_bytes: tables.iter().map(|(outline, panels)| outline.bytes_without(panels)).sum(),
        };
        fit::surplus(least.chunk_by(|(a, _), (b, _)| a.id.first() == b.id.first()).map(group).collect(), self.size)
    }

    /// Makes all of a game's tables in a build's directory fit, and records them. Each file is replaced atomically.
    ///
    /// # Errors
    /// If a table would have to be deleted, one is damaged, a build holds the lock, a file cannot be written, or it is stopped.
    pub fn in_place(build: &Build, variant: Variant, size: u64) -> Result<()> {
        let game = variant.name();
        let _lock = build.store.lock(game, false)?;
        let fit = Fit::of_game(build.store.directory(), variant, size)?;
        let least_bytes = fit.bytes(fit.spares.len());
        if least_bytes > size {
            return Err(fit::too_many_tables(game, least_bytes, size));
        }
        build.sweep_asides(game)?;
        let ledger = Ledger::new(&build.store, game, machine::new_process_number());
        let applied = fit.omissions().apply(build, game, &ledger);
        // Whatever happened, the records must tell of the files that were replaced.
        let replaced = Ledger::gather(&build.store, game)?;
        applied.and(Manifest::update(&build.store, game, |id| replaced.contains(id)))
    }

    /// Leaves out what would be left out whatever other tables are still to be built. The last spare that these need stays: to
    /// leave it out could make room that the spares of a later table, which come before it, would have made.
    pub(super) fn ahead(build: &Build, variant: Variant, size: u64, ledger: &Ledger) -> Result<()> {
        let fit = Fit::of_game(build.store.directory(), variant, size);
        match fit.and_then(|fit| fit.omissions_of(fit.needed().saturating_sub(1)).apply(build, variant.name(), ledger))
        {
            // Another process is at it, or the build has yet to mend a table.
            Err(Error::Replaced(_) | Error::Damaged(_) | Error::Missing(_)) => Ok(()),
            applied => applied,
        }
    }
}
