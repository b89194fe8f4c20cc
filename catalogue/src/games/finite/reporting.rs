//! What a finite game's tables hold.

use super::{Finite, Presented};
use crate::answers::{Coverage, FiniteTable};
use crate::jobs::{Lines, Reporting, Unreadable};
use crate::requests::DumpRequest;
use crate::sheet::{Cell, Sheet};
use setrograde_formats::finite::Tally;
use setrograde_probe::{Result, Tablebase};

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

    /// Every legal position of a table, which is named by itself or by one of them.
    fn dump(&self, tables: &Tablebase, request: &DumpRequest, line: Lines) -> Result<()> {
        let tables = tables.finite(&self.rules);
        let table = match self.table(request.part.position) {
            Some(table) => table,
            None => self.rules.table(&self.parse(request.part.position)?),
        };
        for position in (0..self.rules.size(table)).filter_map(|index| self.rules.position(table, index)) {
            line(format_args!("{position}\t{}", self.shown(tables.value(&position)?)))?;
        }
        Ok(())
    }
}
