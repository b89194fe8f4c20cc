//! What a finite game's tables hold.

use super::{Finite, Presented, wants_distances};
use crate::answers::{Coverage, FiniteTable};
use crate::jobs::{Lines, Reporting, Unreadable};
use crate::requests::{DistanceRequest, DumpRequest};
use crate::sheet::{Cell, Sheet};
use setrograde_formats::Needs;
use setrograde_formats::finite::Tally;
use setrograde_probe::draughts::Metric;
use setrograde_probe::{Error, Result, Tablebase};

const BYTES_COLUMN: &str = "table_bytes";

fn outcomes(name: String, tally: &Tally) -> FiniteTable {
    let mut table = FiniteTable { name, ..FiniteTable::default() };
    for (&value, &positions) in &tally.positions {
        match value {
            1.. => table.wins += positions,
            0 => table.draws += positions,
            ..0 => table.losses += positions,
        }
    }
    table
}

/// Adds one table's rows to a sheet, each with the size of its file.
fn append(sheet: &mut Sheet, counts: Sheet, bytes: u64) {
    sheet.columns = counts.columns;
    for mut row in counts.rows {
        row.resize(sheet.columns.len(), Cell::Empty);
        row.push(Cell::Count(bytes.into()));
        sheet.rows.push(row);
    }
    sheet.columns.push(BYTES_COLUMN.into());
}

impl<G: Presented> Finite<G> {
    /// A table, by its name or by one of its positions.
    fn part(&self, text: &str) -> Result<usize> {
        self.table(text)
            .or_else(|| self.table_of_distances(text))
            .map_or_else(|| Ok(self.rules.table(&self.parse(text)?)), Ok)
    }
}

impl<G: Presented> Reporting for Finite<G> {
    fn coverage(&self, tables: &Tablebase, unreadable: Unreadable) -> Result<Coverage> {
        let tables = tables.finite(&self.rules);
        let mut built = Vec::new();
        for table in tables.tables().present()? {
            match tables.tables().tally(table) {
                Ok((tally, _)) => built.push(outcomes(self.rules.table_name(table), &tally)),
                Err(error) => unreadable(error)?,
            }
        }
        Ok(Coverage::Finite(built))
    }

    fn stats(&self, tables: &Tablebase, unreadable: Unreadable) -> Result<Sheet> {
        let tables = tables.finite(&self.rules);
        let mut sheet = Sheet::default();
        for table in tables.tables().present()? {
            match tables.tables().tally(table) {
                Ok((tally, bytes)) => append(&mut sheet, self.rules.counts(table, &tally), bytes),
                Err(error) => unreadable(error)?,
            }
        }
        Ok(sheet)
    }

    fn counts(&self, tables: &Tablebase) -> Result<Sheet> {
        Ok(self.stats(tables, &mut Err)?.before(BYTES_COLUMN))
    }

    /// A row for each table and distance that has a position.
    fn distances(&self, tables: &Tablebase, request: &DistanceRequest) -> Result<Sheet> {
        if wants_distances::<G>(request.metric)? == Some(false) {
            return Err(Error::input("wdl has no distances: use --metric dtw"));
        }
        let tables = tables.finite(&self.rules);
        let files = tables.tables();
        let wanted = request.only.map_or_else(|| files.with_distances(), |part| Ok(vec![self.part(part)?]))?;
        if wanted.is_empty() {
            let table = files.present()?.pop().ok_or(Error::NotCovered(Needs::AnyTable(G::NAME)))?;
            return Err(Error::NotCovered(Needs::Table { game: G::NAME, table, metric: Metric::Dtw }));
        }
        let mut sheet = Sheet::new(&["table", "plies", "wins", "losses"]);
        for table in wanted {
            for (&plies, bin) in &files.histogram(table)?.bins {
                let counts = [plies.into(), bin.wins, bin.losses].map(|count| Cell::Count(count.into()));
                sheet.rows.push([Cell::Text(self.rules.table_name(table))].into_iter().chain(counts).collect());
            }
        }
        Ok(sheet)
    }

    /// Every legal position of a table.
    fn dump(&self, tables: &Tablebase, request: &DumpRequest, line: Lines) -> Result<()> {
        let tables = tables.finite(&self.rules);
        let table = self.part(request.part.position)?;
        let with_distance = wants_distances::<G>(request.part.metric)?.unwrap_or(false);
        for position in (0..self.rules.size(table)).filter_map(|index| self.rules.position(table, index)) {
            line(format_args!("{position}\t{}", self.value(&tables, &position, with_distance)?))?;
        }
        Ok(())
    }
}
