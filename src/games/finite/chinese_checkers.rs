//! Chinese checkers on the command line.

use super::Presented;
use crate::commands::build::Target;
use crate::sheet::Cell;
use serde_json::Value;
use setrograde::finite::chinese_checkers::{ChineseCheckers, Position};
use setrograde::formats::finite::Tally;
use setrograde::{Error, Result};

impl Presented for ChineseCheckers {
    const SIZES: &'static [&'static str] = &["size", "pieces"];
    const COLUMNS: &'static [&'static str] = &["pieces_a_side", "positions", "wins", "draws", "illegal", "size"];

    fn wanted(target: &Target) -> Result<Vec<usize>> {
        let pieces =
            target.pieces.ok_or_else(|| Error::input("the size is missing: add --pieces, such as --pieces 2"))?;
        let last = Self::table_of(target.size.unwrap_or(7), pieces)?;
        Ok((last + 1 - usize::from(pieces)..=last).collect())
    }

    fn sizes(table: usize) -> [u8; 2] {
        Self::kind(table).into()
    }

    fn example(&self, table: usize) -> Option<Position> {
        let (size, pieces) = Self::kind(table);
        Position::start(size, pieces).ok()
    }

    /// Each row is shifted by half a cell, so that cells that touch look so.
    fn diagram(position: &Position) -> Vec<String> {
        let letters = (0..position.size()).map(|letter| format!(" {}", char::from(b'a' + letter)));
        let row = |number: u8| {
            let cells =
                (0..position.size()).map(|letter| format!(" {}", position.owner(letter, number).unwrap_or('.')));
            format!("{:>1$}{2}", number + 1, usize::from(number) + 3, cells.collect::<String>())
        };
        [format!("  {}", letters.collect::<String>())].into_iter().chain((0..position.size()).map(row)).collect()
    }

    fn notation(position: &Position, next: &Position) -> String {
        position.notation(next)
    }

    fn value(value: i8) -> Value {
        ["loss", "draw", "win"][(value.signum() + 1) as usize].into()
    }

    /// A table has one side to move. These are the counts for both, in which wins are the first player's.
    fn rows(table: usize, tally: &Tally) -> Vec<Vec<Cell>> {
        let ((size, pieces), count) =
            (Self::kind(table), |value| u128::from(tally.positions.get(&value).copied().unwrap_or(0)));
        let counts = [
            pieces.into(),
            2 * tally.entries(),
            count(1) + count(-1),
            2 * count(0),
            2 * u128::from(tally.illegal),
            size.into(),
        ];
        vec![counts.map(Cell::Count).into()]
    }
}
