//! What the Bridge tables hold.

use crate::sheet::{Cell, Sheet};
use setrograde::Result;
use setrograde::formats::Ledger;
use setrograde::formats::bridge::{GAME, Layout, Level, Tables, Tally};

/// A row for each table and value, from whichever method's table is finished.
pub fn counts(tables: &Tables) -> Result<Sheet> {
    let mut sheet = Sheet::new(&["tricks", "strains", "leader_tricks", "endings"]);
    for level in Level::up_to(13) {
        let finished = Layout::ALL.into_iter().find_map(|layout| tables.census(level, layout).transpose());
        let Some((_, tally)) = finished.transpose()? else { continue };
        let strains = Cell::Text(if level.trumps { "trumps" } else { "notrump" }.into());
        sheet.rows.extend((0..=level.tricks).zip(tally.by_value).map(|(value, endings)| {
            vec![Cell::Count(level.tricks.into()), strains.clone(), Cell::Count(value.into()), Cell::Count(endings)]
        }));
    }
    Ok(sheet)
}

/// A row for each trick count and method.
pub fn sheet(tables: &Tables) -> Result<Sheet> {
    let mut sheet = Sheet::new(&[
        "tricks",
        "method",
        "strains",
        "shapes",
        "states",
        "sets",
        "bytes",
        "states_a_byte",
        "operations",
        "cpu_seconds",
    ]);
    let (receipts, mut most_tricks) = (Ledger::read(tables.directory(), GAME), 0);
    for (tricks, layout) in (1..=13).flat_map(|tricks| Layout::ALL.map(|layout| (tricks, layout))) {
        let (mut total, mut headers, mut strains) = (Tally::default(), Vec::new(), None);
        for trumps in [false, true] {
            if let Some((shards, tally)) = tables.census(Level { tricks, trumps }, layout)? {
                total.add(&tally);
                headers.extend(shards);
                strains = Some(if strains.is_some() { "all" } else { ["notrump", "trumps"][usize::from(trumps)] });
            }
        }
        let Some(strains) = strains else { continue };
        let bytes: u64 = headers.iter().map(|header| header.length).sum();
        let costs: Option<Vec<_>> = headers.iter().map(|header| receipts.get(&header.id)).collect();
        let mut row = vec![Cell::Count(tricks.into()), Cell::Text(layout.method().into()), Cell::Text(strains.into())];
        row.extend([total.shapes, total.states(), total.sets, bytes.into()].map(Cell::Count));
        row.push(Cell::Number(total.states() as f64 / bytes as f64));
        row.extend(costs.map_or([Cell::Empty, Cell::Empty], |costs| {
            let operations = costs.iter().map(|cost| u128::from(cost.operations)).sum();
            [Cell::Count(operations), Cell::Number(costs.iter().map(|cost| cost.cpu_seconds).sum())]
        }));
        row.extend(
            total.by_value[..=tricks.into()].iter().map(|&count| Cell::Share(count as f64 / total.states() as f64)),
        );
        sheet.rows.push(row);
        most_tricks = tricks;
    }
    sheet.columns.extend((0..=most_tricks).map(|tricks| format!("take_{tricks}")));
    sheet.rows.iter_mut().for_each(|row| row.resize(sheet.columns.len(), Cell::Empty));
    Ok(sheet)
}
