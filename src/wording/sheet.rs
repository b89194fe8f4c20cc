//! Rows of figures, written for people or as tab-separated text.

use setrograde_builders::units;
use setrograde_catalogue::{Cell, Sheet};

fn plain_cell(cell: &Cell) -> String {
    match cell {
        Cell::Count(count) => count.to_string(),
        Cell::Signed(number) => number.to_string(),
        Cell::Number(number) => format!("{number:.2}"),
        Cell::Share(share) => format!("{share:.6}"),
        Cell::Text(text) => text.clone(),
        Cell::Empty => "-".into(),
    }
}

fn readable_cell(cell: &Cell) -> String {
    match cell {
        Cell::Count(count) => units::exact(*count),
        Cell::Number(number) if *number >= 1000.0 => units::exact(*number as u128),
        Cell::Share(share) => format!("{:.1}%", 100.0 * share),
        _ => plain_cell(cell),
    }
}

/// In columns, each aligned to the right.
pub fn readable(sheet: &Sheet) -> String {
    // The heading, and then the rows.
    let mut lines = vec![Vec::new(); 1 + sheet.rows.len()];
    for (column, name) in sheet.columns.iter().enumerate() {
        // A column with nothing in it only takes room.
        if sheet.rows.iter().all(|row| row[column] == Cell::Empty) {
            continue;
        }
        let mut texts = vec![name.replace('_', " ")];
        texts.extend(sheet.rows.iter().map(|row| readable_cell(&row[column])));
        let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        for (line, text) in lines.iter_mut().zip(texts) {
            line.push(format!("{text:>width$}"));
        }
    }
    lines.iter().map(|line| line.join("  ")).collect::<Vec<_>>().join("\n")
}

pub fn tsv(sheet: &Sheet) -> String {
    let mut lines = vec![format!("# {}", sheet.columns.join("\t"))];
    lines.extend(sheet.rows.iter().map(|row| row.iter().map(plain_cell).collect::<Vec<_>>().join("\t")));
    lines.join("\n")
}
