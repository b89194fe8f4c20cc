//! Rows of figures, written for people, as tab-separated text, or as JSON.

use serde_json::{Map, Value};
use setrograde::builders::units;

#[derive(Clone)]
pub enum Cell {
    Count(u128),
    Signed(i64),
    Number(f64),
    /// From 0 to 1.
    Share(f64),
    Text(String),
    Empty,
}

impl Cell {
    fn plain(&self) -> String {
        match self {
            Cell::Count(count) => count.to_string(),
            Cell::Signed(number) => number.to_string(),
            Cell::Number(number) => format!("{number:.2}"),
            Cell::Share(share) => format!("{share:.6}"),
            Cell::Text(text) => text.clone(),
            Cell::Empty => "-".into(),
        }
    }

    fn readable(&self) -> String {
        match self {
            Cell::Count(count) => units::exact(*count),
            Cell::Number(number) if *number >= 1000.0 => units::exact(*number as u128),
            Cell::Share(share) => format!("{:.1}%", 100.0 * share),
            _ => self.plain(),
        }
    }

    fn json(&self) -> Value {
        match self {
            Cell::Count(count) => u64::try_from(*count).map_or((*count as f64).into(), Value::from),
            Cell::Signed(number) => (*number).into(),
            Cell::Number(number) | Cell::Share(number) => (*number).into(),
            Cell::Text(text) => text.as_str().into(),
            Cell::Empty => Value::Null,
        }
    }
}

pub struct Sheet {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Sheet {
    pub fn new(columns: &[&str]) -> Sheet {
        Sheet { columns: columns.iter().map(|&column| column.into()).collect(), rows: Vec::new() }
    }

    /// Without this column and those after it.
    pub fn before(mut self, column: &str) -> Sheet {
        let kept = self.columns.iter().take_while(|name| *name != column).count();
        self.columns.truncate(kept);
        self.rows.iter_mut().for_each(|row| row.truncate(kept));
        self
    }

    pub fn readable(&self) -> String {
        let heading = self.columns.iter().map(|column| column.replace('_', " ")).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(Cell::readable).collect());
        let lines: Vec<Vec<String>> = [heading].into_iter().chain(rows).collect();
        let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
        // A column with nothing in it only takes room.
        let is_used = |&column: &usize| self.rows.iter().any(|row| !matches!(row[column], Cell::Empty));
        let widths: Vec<_> = (0..self.columns.len()).filter(is_used).map(|column| (column, width(column))).collect();
        let align = |line: &Vec<String>| {
            widths.iter().map(|&(column, width)| format!("{:>width$}", line[column])).collect::<Vec<_>>().join("  ")
        };
        lines.iter().map(align).collect::<Vec<_>>().join("\n")
    }

    pub fn tsv(&self) -> String {
        let rows = self.rows.iter().map(|row| row.iter().map(Cell::plain).collect::<Vec<_>>().join("\t"));
        [format!("# {}", self.columns.join("\t"))].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
    }

    pub fn json(&self) -> Value {
        let object =
            |row: &Vec<Cell>| self.columns.iter().cloned().zip(row.iter().map(Cell::json)).collect::<Map<_, _>>();
        self.rows.iter().map(object).collect()
    }
}
