//! Awari, whose table n has every board of n stones.

use super::Presented;
use crate::sheet::{Cell, Sheet};
use crate::sizes::{SizeOption, Sizes};
use setrograde_formats::finite::Tally;
use setrograde_formats::{Error, Result};
use setrograde_games::finite::Game;
use setrograde_games::finite::awari::{Awari, MOST_STONES, Position};

/// They are built in a second or so.
const USUAL_STONES: usize = 12;
const NEAR_LETTERS: &str = "   A   B   C   D   E   F";
const FAR_LETTERS: &str = "   F   E   D   C   B   A";

/// The near row, and the far one. Sowing goes round the board, so that runs from right to left.
fn rows(pits: [u8; 12]) -> [String; 2] {
    let mut pits = pits.map(|stones| format!("{stones:4}"));
    pits[6..].reverse();
    [pits[..6].concat(), pits[6..].concat()]
}

impl Presented for Awari {
    const TITLE: &'static str = "Awari";
    const UNIT: &'static str = "stone";
    const SIDES: [&'static str; 2] = ["South", "North"];
    const SIZES: &'static [SizeOption] = &[SizeOption::new("stones", "boards of up to this many stones")];

    fn wanted(&self, sizes: &Sizes) -> Result<Vec<usize>> {
        let stones = sizes.required("stones", 12)?;
        if stones > MOST_STONES {
            return Err(Error::input(format!("Awari has no board of {stones} stones: choose at most {MOST_STONES}")));
        }
        Ok((0..=stones.into()).collect())
    }

    fn sizes(&self, table: usize) -> Sizes {
        Sizes::default().with("stones", table as u32)
    }

    fn usual_table(&self) -> usize {
        USUAL_STONES
    }

    /// The ends of a table have all their stones in a pit or two.
    fn example(&self, table: usize) -> Option<Position> {
        self.position(table, self.size(table) * 5 / 7)
    }

    fn diagram(&self, position: &Position) -> Vec<String> {
        let [near, far] = rows(position.pits());
        vec![format!("Opponent{far}"), format!("Mover   {near}"), format!("{:8}{NEAR_LETTERS}", "")]
    }

    fn diagram_in_play(&self, position: &Position, is_north_to_move: bool) -> Vec<String> {
        let mut pits = position.pits();
        pits.rotate_left(if is_north_to_move { 6 } else { 0 });
        let [south, north] = rows(pits);
        let letters = |letters| format!("{:5}{letters}", "");
        vec![letters(FAR_LETTERS), format!("North{north}"), format!("South{south}"), letters(NEAR_LETTERS)]
    }

    /// The letter of the pit.
    fn notation(&self, position: &Position, next: &Position) -> String {
        let mut name = String::new();
        position.for_each_move(|pit, after, _| {
            if after == *next {
                name.push(char::from(b'A' + pit as u8));
            }
        });
        name
    }

    fn counts(&self, stones: usize, tally: &Tally) -> Sheet {
        let mut sheet = Sheet::new(&["stones", "value", "boards"]);
        // The empty board is left out.
        for (&value, &boards) in tally.positions.iter().filter(|_| stones > 0) {
            sheet.rows.push(vec![Cell::Count(stones as u128), Cell::Signed(value.into()), Cell::Count(boards.into())]);
        }
        sheet
    }
}
