//! Awari on the command line.

use super::Presented;
use crate::commands::build::Target;
use crate::sheet::Cell;
use serde_json::Value;
use setrograde::finite::Game;
use setrograde::finite::awari::{Awari, MOST_STONES, Position};
use setrograde::formats::finite::Tally;
use setrograde::{Error, Result};

impl Presented for Awari {
    const SIZES: &'static [&'static str] = &["stones"];
    const COLUMNS: &'static [&'static str] = &["stones", "value", "boards"];

    fn wanted(target: &Target) -> Result<Vec<usize>> {
        match target.stones {
            Some(stones @ ..=MOST_STONES) => Ok((0..=stones.into()).collect()),
            Some(stones) => {
                Err(Error::input(format!("Awari has no board of {stones} stones: choose at most {MOST_STONES}")))
            }
            None => Err(Error::input("the size is missing: add --stones, such as --stones 12")),
        }
    }

    fn sizes(table: usize) -> [u8; 2] {
        [table as u8, 0]
    }

    fn example(&self, table: usize) -> Option<Position> {
        self.position(table, self.size(table) * 5 / 7)
    }

    fn diagram(position: &Position) -> Vec<String> {
        let pits = position.pits().map(|stones| format!("{stones:4}"));
        let far: String = pits[6..].iter().rev().cloned().collect();
        vec![
            format!("Opponent{far}"),
            format!("Mover   {}", pits[..6].concat()),
            format!("{:8}   A   B   C   D   E   F", ""),
        ]
    }

    fn notation(position: &Position, next: &Position) -> String {
        let mut name = String::new();
        position.for_each_move(|pit, after, _| name.extend((after == *next).then(|| char::from(b'A' + pit as u8))));
        name
    }

    fn value(value: i8) -> Value {
        value.into()
    }

    /// The empty board is left out.
    fn rows(table: usize, tally: &Tally) -> Vec<Vec<Cell>> {
        let row = |(&value, &boards): (&i8, &u64)| {
            vec![Cell::Count(table as u128), Cell::Signed(value.into()), Cell::Count(boards.into())]
        };
        tally.positions.iter().filter(|_| table > 0).map(row).collect()
    }
}
