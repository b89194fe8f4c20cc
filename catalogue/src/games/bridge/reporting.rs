//! What the Bridge tables hold.

use super::Bridge;
use crate::answers::Coverage;
use crate::jobs::{Lines, Reporting, Unreadable};
use crate::requests::DumpRequest;
use crate::sheet::{Cell, Sheet};
use setrograde_formats::bridge::{GAME, Layout, Level, Tables, Tally};
use setrograde_formats::{Header, Ledger};
use setrograde_probe::{Result, Tablebase};

const MOST_TRICKS: u8 = 13;

/// The share of each value follows, in `take_0`, `take_1` and so on.
const COLUMNS: [&str; 10] =
    ["tricks", "method", "strains", "shapes", "states", "sets", "bytes", "states_a_byte", "operations", "cpu_seconds"];

fn strains_name(trumps: bool) -> &'static str {
    if trumps { "trumps" } else { "notrump" }
}

/// The finished tables of one trick count and method, taken together.
struct Finished {
    strains: &'static str,
    tally: Tally,
    shards: Vec<Header>,
}

impl Finished {
    fn find(tables: &Tables, tricks: u8, layout: Layout) -> Result<Option<Finished>> {
        let mut found: Option<Finished> = None;
        for trumps in [false, true] {
            let Some((shards, tally)) = tables.census(Level { tricks, trumps }, layout)? else { continue };
            match &mut found {
                None => found = Some(Finished { strains: strains_name(trumps), tally, shards }),
                Some(both) => {
                    both.strains = "all";
                    both.tally.add(&tally);
                    both.shards.extend(shards);
                }
            }
        }
        Ok(found)
    }
}

impl Reporting for Bridge {
    fn coverage(&self, tables: &Tablebase, _: Unreadable) -> Result<Coverage> {
        tables.bridge().coverage().map(Coverage::Bridge)
    }

    /// A row for each trick count and method.
    fn stats(&self, tables: &Tablebase, unreadable: Unreadable) -> Result<Sheet> {
        let tables = tables.bridge().tables();
        let receipts = Ledger::read(tables.directory(), GAME);
        let mut sheet = Sheet::new(&COLUMNS);
        let mut most_tricks = 0;
        for (tricks, layout) in (1..=MOST_TRICKS).flat_map(|tricks| Layout::ALL.map(|layout| (tricks, layout))) {
            let found = Finished::find(tables, tricks, layout).or_else(|error| unreadable(error).map(|()| None))?;
            let Some(Finished { strains, tally, shards }) = found else { continue };
            let bytes: u64 = shards.iter().map(|shard| shard.length).sum();
            let states = tally.states() as f64;
            let mut row = vec![Cell::Count(tricks.into()), Cell::Text(layout.method().into())];
            row.push(Cell::Text(strains.into()));
            row.extend([tally.shapes, tally.states(), tally.sets, bytes.into()].map(Cell::Count));
            row.push(Cell::Number(states / bytes as f64));

            // Tables that were copied here may have come without the record of their cost.
            let costs: Option<Vec<_>> = shards.iter().map(|shard| receipts.get(&shard.id)).collect();
            row.extend(costs.map_or([Cell::Empty, Cell::Empty], |costs| {
                let operations = costs.iter().map(|cost| u128::from(cost.operations)).sum();
                let cpu_seconds = costs.iter().map(|cost| cost.cpu_seconds).sum();
                [Cell::Count(operations), Cell::Number(cpu_seconds)]
            }));
            row.extend(tally.by_value[..=tricks.into()].iter().map(|&count| Cell::Share(count as f64 / states)));
            sheet.rows.push(row);
            most_tricks = tricks;
        }
        sheet.columns.extend((0..=most_tricks).map(|tricks| format!("take_{tricks}")));
        sheet.rows.iter_mut().for_each(|row| row.resize(sheet.columns.len(), Cell::Empty));
        Ok(sheet)
    }

    /// A row for each table and value, from whichever method's table is finished.
    fn counts(&self, tables: &Tablebase) -> Result<Sheet> {
        let tables = tables.bridge().tables();
        let mut sheet = Sheet::new(&["tricks", "strains", "leader_tricks", "endings"]);
        for level in Level::up_to(MOST_TRICKS) {
            let finished = Layout::ALL.into_iter().find_map(|layout| tables.census(level, layout).transpose());
            let Some((_, tally)) = finished.transpose()? else { continue };
            for (value, endings) in (0..=level.tricks).zip(tally.by_value) {
                sheet.rows.push(vec![
                    Cell::Count(level.tricks.into()),
                    Cell::Text(strains_name(level.trumps).into()),
                    Cell::Count(value.into()),
                    Cell::Count(endings),
                ]);
            }
        }
        Ok(sheet)
    }

    fn dump(&self, tables: &Tablebase, request: &DumpRequest, line: Lines) -> Result<()> {
        super::dump::dump(tables.bridge().tables(), request, line)
    }
}
