//! Chinese checkers, with a table for each size of board and number of pieces.

use super::Presented;
use crate::sheet::{Cell, Sheet};
use crate::sizes::{SizeOption, Sizes};
use setrograde_formats::Result;
use setrograde_formats::finite::Tally;
use setrograde_games::finite::chinese_checkers::{ChineseCheckers, Position};

const USUAL_SIZE: u8 = 7;
const USUAL_PIECES: u8 = 2;

impl Presented for ChineseCheckers {
    const TITLE: &'static str = "Chinese checkers";
    const WIN_DRAW_LOSS: bool = true;
    const SIDES: [&'static str; 2] = ["A", "B"];
    const SIZES: &'static [SizeOption] = &[
        SizeOption::new("size", "the cells along an edge of the board [default: 7]"),
        SizeOption::new("pieces", "up to this many a side"),
    ];

    fn wanted(&self, sizes: &Sizes) -> Result<Vec<usize>> {
        let pieces = sizes.required("pieces", USUAL_PIECES)?;
        let size = sizes.small("size")?.unwrap_or(USUAL_SIZE);
        let last = Self::table_of(size, pieces)?;
        Ok((Self::table_of(size, 1)?..=last).collect())
    }

    fn sizes(&self, table: usize) -> Sizes {
        let (size, pieces) = Self::kind(table);
        Sizes::default().with("size", size.into()).with("pieces", pieces.into())
    }

    fn usual_table(&self) -> usize {
        Self::table_of(USUAL_SIZE, USUAL_PIECES).unwrap_or(0)
    }

    fn is_second_to_move(&self, position: &Position) -> bool {
        position.mover() == 'B'
    }

    fn example(&self, table: usize) -> Option<Position> {
        let (size, pieces) = Self::kind(table);
        Position::start(size, pieces).ok()
    }

    fn diagram(&self, position: &Position) -> Vec<String> {
        let size = position.size();
        let letters: String = (0..size).map(|letter| format!(" {}", char::from(b'a' + letter))).collect();
        let mut lines = vec![format!("  {letters}")];
        for row in 0..size {
            let cell = |letter| format!(" {}", position.owner(letter, row).unwrap_or('.'));
            let cells: String = (0..size).map(cell).collect();
            // Each row is shifted by half a cell, so that cells that touch look so.
            let margin = usize::from(row) + 3;
            lines.push(format!("{:>margin$}{cells}", row + 1));
        }
        lines
    }

    fn notation(&self, position: &Position, next: &Position) -> String {
        position.notation(next)
    }

    /// A table has one side to move. These are the counts for both, in which wins are the first player's.
    fn counts(&self, table: usize, tally: &Tally) -> Sheet {
        let (size, pieces) = Self::kind(table);
        let with_value = |value| u128::from(tally.positions.get(&value).copied().unwrap_or(0));
        let positions = 2 * tally.entries();
        let wins = with_value(1) + with_value(-1);
        let draws = 2 * with_value(0);
        let illegal = 2 * u128::from(tally.illegal);
        let mut sheet = Sheet::new(&["pieces_a_side", "positions", "wins", "draws", "illegal", "size"]);
        sheet.rows.push([pieces.into(), positions, wins, draws, illegal, size.into()].map(Cell::Count).into());
        sheet
    }
}
