//! Hands around a compass, or under their seats' names.
//!
//! Forums squeeze out spaces, so columns count for nothing. What counts is the order of reading, in which each suit comes
//! once for each hand:
//!
//! ```text
//!              ♠ K J            the first spades are North's,
//!              ♥ —
//!  ♠ 9 7                ♠ Q 10      the next two are West's and East's,
//!  ♥ 9                  ♥ —
//!              ♠ 5              and the last are South's, unless every hand has its name
//! ```

mod compass;
mod extent;
mod unmarked;
mod words;

pub use extent::{diagram_length, names_hands};
pub use words::{is_holding, is_prose};

use crate::bridge::Suit;
use crate::bridge::sketch::Holdings;
use crate::input::{InputError, refuse};
use compass::{COMPASS, boards_abreast};
use words::{Item, has_symbols, holdings, items};

/// How many holdings of a line have a mark or dots. Marks with no ranks at all are the titles of columns.
pub fn holdings_in_line(line: &str) -> usize {
    let line = super::plain(line);
    let holdings = holdings(&line, has_symbols(&line));
    if holdings.iter().any(|(_, ranks)| is_holding(ranks)) { holdings.len() } else { 0 }
}

/// The diagram, or those that stand side by side. There is none if the text has no holdings.
pub fn read(text: &str) -> Result<Vec<Holdings<'static>>, InputError> {
    let by_symbols = has_symbols(text);
    let lines: Vec<&str> = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).collect();
    if let Some(holdings) = unmarked::read(&lines) {
        return Ok(vec![holdings]);
    }
    let mut by_suit = <[Vec<String>; 4]>::default();
    // Each hand has the name that was last given for its place in its row.
    let mut seats = Vec::new();
    let mut names = Vec::new();
    let mut hands_a_row = Vec::new();
    for line in lines {
        let items = items(line, by_symbols);
        let hands = items.iter().filter(|item| matches!(item, Item::Holding(Suit::Spades, _))).count();
        for item in items {
            match item {
                Item::Name(seat) => names.push(seat),
                Item::Holding(suit, ranks) => by_suit[suit as usize].push(ranks),
            }
        }
        if hands > 0 {
            seats.extend(names.drain(names.len().saturating_sub(hands)..));
            names.clear();
            hands_a_row.push(hands);
        }
    }

    let hands = by_suit[0].len();
    if by_suit.iter().all(Vec::is_empty) {
        return Ok(Vec::new());
    }
    let boards = boards_abreast(&hands_a_row);
    if hands > 4 * boards || by_suit.iter().any(|holdings| holdings.len() != hands) {
        let counts = Suit::ALL.map(|suit| format!("{} of {}", by_suit[suit as usize].len(), suit.name())).join(", ");
        refuse!("the diagram's holdings are {counts}: give one deal, and each hand all four suits, with - for a void");
    }
    let is_named =
        boards == 1 && seats.len() == hands && COMPASS.iter().filter(|seat| seats.contains(seat)).count() == hands;
    if !is_named && hands_a_row != [boards, 2 * boards, boards] {
        let remedy = "put West and East side by side between North and South, or start each hand with its seat";
        refuse!("the deal does not say whose hand is first, or whose the others are: {remedy}");
    }
    let deal = |board: usize| {
        let places = [board, boards + 2 * board, boards + 2 * board + 1, 3 * boards + board];
        let mut holdings = Holdings::default();
        for (place, &seat) in places.into_iter().zip(if is_named { &seats[..] } else { &COMPASS }) {
            holdings[seat as usize] = by_suit.each_mut().map(|suit| std::mem::take(&mut suit[place]).into());
        }
        holdings
    };
    Ok((0..boards).map(deal).collect())
}
