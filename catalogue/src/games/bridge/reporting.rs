//! What the Bridge tables hold.

use super::Bridge;
use crate::answers::Coverage;
use crate::jobs::{Lines, Reporting, Unreadable};
use crate::requests::DumpRequest;
use crate::sheet::{Cell, Sheet};
use setrograde_formats::bridge::{GAME, Layout, Level, Tables, Tally};
use setrograde_formats::{Header, Ledger, Receipt, ShardId};
use setrograde_probe::{Result, Tablebase};
use std::collections::BTreeMap;

const MOST_TRICKS: u8 = 13;

/// The share of each value follows, in `take_0`, `take_1` and so on, and then `raw_states`.
const COLUMNS: [&str; 10] =
    ["tricks", "method", "strains", "shapes", "states", "sets", "bytes", "states_a_byte", "operations", "cpu_seconds"];

fn strains_name(trumps: bool) -> &'static str {
    if trumps { "trumps" } else { "notrump" }
}

/// The deals of so many cards a hand from a whole pack, with one seat on lead: real ranks, and no symmetry.
fn deals(tricks: u8) -> u128 {
    let choose = |n: u128, k: u128| (0..k).fold(1, |ways, taken| ways * (n - taken) / (taken + 1));
    (0..4).map(|seat| choose(52 - seat * u128::from(tricks), tricks.into())).product()
}

/// Some finished tables of one trick count and method, taken together.
struct Finished {
    strains: &'static str,
    /// Each deal is played in so many strains.
    strains_a_deal: u128,
    tally: Tally,
    shards: Vec<Header>,
}

impl Finished {
    /// `parts` says of each table whether it has trumps.
    fn find(tables: &Tables, tricks: u8, layout: Layout, parts: &[bool]) -> Result<Option<Finished>> {
        let mut found: Option<Finished> = None;
        for &trumps in parts {
            let Some((shards, tally)) = tables.census(Level { tricks, trumps }, layout)? else { continue };
            let strains_a_deal = if trumps { 4 } else { 1 };
            match &mut found {
                None => found = Some(Finished { strains: strains_name(trumps), strains_a_deal, tally, shards }),
                Some(both) => {
                    both.strains = "all";
                    both.strains_a_deal += strains_a_deal;
                    both.tally.add(&tally);
                    both.shards.extend(shards);
                }
            }
        }
        Ok(found)
    }

    /// The cells of its row, up to the shares of the values.
    fn cells(&self, tricks: u8, layout: Layout, receipts: &BTreeMap<ShardId, Receipt>) -> Vec<Cell> {
        let Finished { strains, tally, shards, .. } = self;
        let bytes: u64 = shards.iter().map(|shard| shard.length).sum();
        let states = tally.states() as f64;
        let mut row = vec![Cell::Count(tricks.into()), Cell::Text(layout.method().into())];
        row.push(Cell::Text((*strains).into()));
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
        row
    }
}

/// A row for each trick count, method, and group of tables as [`Finished::find`] takes it.
fn sheet(tables: &Tables, groups: &[&[bool]], unreadable: Unreadable) -> Result<Sheet> {
    let receipts = Ledger::read(tables.directory(), GAME);
    let mut sheet = Sheet::new(&COLUMNS);
    let mut raw_states = Vec::new();
    let mut most_tricks = 0;
    for (tricks, layout) in (1..=MOST_TRICKS).flat_map(|tricks| Layout::ALL.map(|layout| (tricks, layout))) {
        for parts in groups {
            let found = Finished::find(tables, tricks, layout, parts);
            let Some(found) = found.or_else(|error| unreadable(error).map(|()| None))? else { continue };
            sheet.rows.push(found.cells(tricks, layout, &receipts));
            raw_states.push(found.strains_a_deal * deals(tricks));
            most_tricks = tricks;
        }
    }
    sheet.columns.extend((0..=most_tricks).map(|tricks| format!("take_{tricks}")));
    for (row, raw_states) in sheet.rows.iter_mut().zip(raw_states) {
        row.resize(sheet.columns.len(), Cell::Empty);
        row.push(Cell::Count(raw_states));
    }
    sheet.columns.push("raw_states".into());
    Ok(sheet)
}

impl Reporting for Bridge {
    fn coverage(&self, tables: &Tablebase, _: Unreadable) -> Result<Coverage> {
        tables.bridge().coverage().map(Coverage::Bridge)
    }

    fn stats(&self, tables: &Tablebase, unreadable: Unreadable) -> Result<Sheet> {
        sheet(tables.bridge().tables(), &[&[false, true]], unreadable)
    }

    fn stats_by_strain(&self, tables: &Tablebase) -> Result<Sheet> {
        sheet(tables.bridge().tables(), &[&[false], &[true]], &mut Err)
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
