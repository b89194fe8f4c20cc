//! Rows of figures under named columns.

use serde_json::{Number, Value};
use std::collections::BTreeMap;

/// One figure.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// An exact count.
    Count(u128),
    /// A whole number that may be negative.
    Signed(i64),
    /// A measurement.
    Number(f64),
    /// A share, from 0 to 1.
    Share(f64),
    /// A name or a position.
    Text(String),
    /// Nothing is known.
    Empty,
}

impl Cell {
    fn to_json(&self) -> Value {
        match self {
            Cell::Count(count) => json_number(*count).into(),
            Cell::Signed(number) => (*number).into(),
            Cell::Number(number) | Cell::Share(number) => (*number).into(),
            Cell::Text(text) => text.as_str().into(),
            Cell::Empty => Value::Null,
        }
    }
}

/// Exact up to 2⁶⁴, and rounded beyond, where few readers of JSON could follow.
pub(crate) fn json_number(count: u128) -> Number {
    u64::try_from(count).ok().map(Number::from).or(Number::from_f64(count as f64)).unwrap_or(0.into())
}

/// A table of figures.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sheet {
    /// The names of the columns, in snake case.
    pub columns: Vec<String>,
    /// Each has a cell for every column.
    pub rows: Vec<Vec<Cell>>,
}

impl Sheet {
    /// A sheet with no rows yet.
    pub fn new(columns: &[&str]) -> Sheet {
        Sheet { columns: columns.iter().map(|&column| column.into()).collect(), rows: Vec::new() }
    }

    /// Without this column and those after it.
    pub(crate) fn before(mut self, column: &str) -> Sheet {
        let kept = self.columns.iter().take_while(|name| *name != column).count();
        self.columns.truncate(kept);
        self.rows.iter_mut().for_each(|row| row.truncate(kept));
        self
    }

    /// Each row's figures, by the names of their columns.
    pub fn records(&self) -> Vec<BTreeMap<String, Value>> {
        let record = |row: &Vec<Cell>| self.columns.iter().cloned().zip(row.iter().map(Cell::to_json)).collect();
        self.rows.iter().map(record).collect()
    }
}
