//! The double-dummy tables that PBN files bring with them.

use super::field::Field;
use crate::bridge::{Cards, Deal, Seat, Strain, TrickTable};
use crate::input::{InputError, quote};

/// The order of the digits in `DoubleDummyTricks`, and of the rows of an `OptimumResultTable`.
pub const DECLARERS: [Seat; 4] = [Seat::North, Seat::South, Seat::East, Seat::West];
pub const STRAINS: [Strain; 5] = [Strain::NoTrump, Strain::Spades, Strain::Hearts, Strain::Diamonds, Strain::Clubs];

/// A table as a file gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatedTable {
    /// The name of its tag.
    pub tag: &'static str,
    /// As in a [`TrickTable`], where they are given.
    pub cells: [[Option<u8>; 4]; 5],
}

impl StatedTable {
    /// The cells that it gives, with what they say.
    fn given(&self) -> impl Iterator<Item = (Strain, Seat, u8)> {
        let cells = Strain::ALL.into_iter().flat_map(|strain| Seat::ALL.map(|seat| (strain, seat)));
        cells.filter_map(|(strain, seat)| Some((strain, seat, self.cells[strain as usize][seat as usize]?)))
    }

    /// Some programs never write less than one number. This gives it, if a whole deal's table is right but for that, and
    /// several cells show it.
    pub fn floor(&self, deal: &Deal, table: &TrickTable) -> Option<u8> {
        let floor = self.given().map(|(.., stated)| stated).min().filter(|&floor| floor < 7)?;
        let fits = self.given().all(|(strain, seat, stated)| stated == floor.max(table.tricks(strain, seat)));
        let raised = self.given().filter(|&(strain, seat, _)| table.tricks(strain, seat) < floor).count();
        (deal.cards() == Cards::PACK && fits && raised > 1).then_some(floor)
    }

    /// The cells that are wrong, with what they say. A table with a [`floor`](Self::floor) has none. Some programs write 1
    /// or 6 for every contract that fails, so those pass wherever a whole deal gives fewer than seven tricks.
    pub fn mistakes(&self, deal: &Deal, table: &TrickTable) -> Vec<(Strain, Seat, u8)> {
        let has_floor = self.floor(deal, table).is_some();
        let is_wrong = |&(strain, seat, stated): &(Strain, Seat, u8)| {
            let right = table.tricks(strain, seat);
            let is_token = deal.cards() == Cards::PACK && right < 7 && matches!(stated, 1 | 6);
            stated != right && !is_token && !has_floor
        };
        self.given().filter(is_wrong).collect()
    }
}

/// The value of `DoubleDummyTricks`.
pub fn digits(text: &str) -> Result<StatedTable, InputError> {
    let digit = |letter: char| letter.to_digit(16).map(|digit| Some(digit as u8).filter(|&digit| digit < 14));
    let digits = text.chars().map(|letter| digit(letter).or("*-?".contains(letter).then_some(None)));
    let Some(digits) = digits.collect::<Option<Vec<_>>>().filter(|digits| digits.len() == 20) else {
        return Err(InputError::new(format!("DoubleDummyTricks {} is not 20 hexadecimal digits", quote(text))));
    };
    let mut table = StatedTable { tag: "DoubleDummyTricks", cells: Default::default() };
    for (place, tricks) in digits.into_iter().enumerate() {
        table.cells[STRAINS[place % 5] as usize][DECLARERS[place / 5] as usize] = tricks;
    }
    Ok(table)
}

/// The value and the section of `OptimumResultTable`.
pub fn rows(heading: &str, words: &[Field]) -> Result<StatedTable, InputError> {
    let heading: Vec<String> =
        heading.split(';').map(|column| column.trim_matches(['+', '-', ' ']).to_lowercase()).collect();
    let mut table = StatedTable { tag: "OptimumResultTable", cells: Default::default() };
    for row in words.chunks(heading.len()) {
        let row: Vec<&str> = row.iter().map(|word| word.text.as_str()).collect();
        let cell = |name| Some(row.get(heading.iter().position(|column| column.starts_with(name))?)?.trim_matches('"'));
        let mut read = || {
            let strain: Strain = cell("denomination")?.parse().ok()?;
            let seat: Seat = cell("declarer")?.parse().ok()?;
            let tricks = cell("result")?;
            table.cells[strain as usize][seat as usize] =
                if ["-", "?"].contains(&tricks) { None } else { Some(tricks.parse().ok()?) };
            Some(())
        };
        let wrong =
            || format!("the OptimumResultTable row {} is not a declarer, a strain and tricks", quote(&row.join(" ")));
        read().ok_or_else(|| InputError::new(wrong()))?;
    }
    Ok(table)
}
