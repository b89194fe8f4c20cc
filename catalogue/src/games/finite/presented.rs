//! What the catalogue needs of a finite game, beyond its rules.

use crate::sheet::{Cell, Sheet};
use crate::sizes::{SizeOption, Sizes};
use setrograde_formats::Result;
use setrograde_formats::finite::Tally;
use setrograde_games::finite::Game;
use std::fmt::Display;
use std::str::FromStr;

/// A finite game whose positions can be read and written as text, so that it can join a
/// [`Catalogue`](crate::Catalogue).
///
/// Every item has a default: `impl Presented for MyGame {}` is enough.
pub trait Presented: Game<Position: FromStr<Err: Display> + Display> + Clone + Send + 'static {
    /// Its name for people.
    const TITLE: &'static str = Self::NAME;

    /// Whether the values 1, 0 and −1 are shown as `win`, `draw` and `loss`. Otherwise values are shown as numbers.
    const WIN_DRAW_LOSS: bool = false;

    /// What values count, if they are numbers.
    const UNIT: &'static str = "point";

    /// The names of the players, for the page.
    const SIDES: [&'static str; 2] = ["Player 1", "Player 2"];

    /// The options that say how much to build. A game that has some gives [`wanted`](Self::wanted) and
    /// [`sizes`](Self::sizes) too.
    const SIZES: &'static [SizeOption] = &[];

    /// The tables that some sizes ask for; their inputs are built too. By default, all.
    ///
    /// # Errors
    /// If a size is missing or out of range.
    fn wanted(&self, _sizes: &Sizes) -> Result<Vec<usize>> {
        Ok((0..self.tables()).collect())
    }

    /// The least sizes that ask for a table.
    fn sizes(&self, _table: usize) -> Sizes {
        Sizes::default()
    }

    /// The table whose [`example`](Self::example) is shown while none is built.
    fn usual_table(&self) -> usize {
        0
    }

    /// A position of a table to show a newcomer. By default, the first legal one of its first million entries.
    fn example(&self, table: usize) -> Option<Self::Position> {
        (0..self.size(table).min(1 << 20)).find_map(|index| self.position(table, index))
    }

    /// The lines of a picture of a position, for a font of fixed width. By default, none.
    fn diagram(&self, _position: &Self::Position) -> Vec<String> {
        Vec::new()
    }

    /// Whether a position says that the second of the [`SIDES`](Self::SIDES) is to move. By default, play starts with the first.
    fn is_second_to_move(&self, _position: &Self::Position) -> bool {
        false
    }

    /// A picture in which each side keeps its place from move to move. By default, the [`diagram`](Self::diagram).
    fn diagram_in_play(&self, position: &Self::Position, _is_second_to_move: bool) -> Vec<String> {
        self.diagram(position)
    }

    /// The name of the move from one position to the next. By default, the next position.
    fn notation(&self, _position: &Self::Position, next: &Self::Position) -> String {
        next.to_string()
    }

    /// A table's part of `stats`. Every table gives the same columns. By default, a row for each value.
    fn counts(&self, table: usize, tally: &Tally) -> Sheet {
        let mut sheet = Sheet::new(&["table", "value", "positions"]);
        for (&value, &positions) in &tally.positions {
            let name = Cell::Text(self.table_name(table));
            sheet.rows.push(vec![name, Cell::Signed(value.into()), Cell::Count(positions.into())]);
        }
        sheet
    }
}
