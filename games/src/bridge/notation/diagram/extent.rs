//! Where a diagram starts and ends, among auctions, tables of tricks and sentences that have suits in them too.

use super::compass::boards_abreast;
use super::unmarked;
use super::words::{Item, has_symbols, holdings, is_holding, is_prose, items};
use crate::bridge::Suit::{self, Clubs, Diamonds, Hearts, Spades};

/// A hand's four suits are within so many lines, even with the points of a compass between them.
const LINES_A_HAND: usize = 7;

/// Whether a hand starts on the first line: its suits come in turn, though one may be missing by a slip.
fn starts_hand(lines: &[&str], by_symbols: bool) -> bool {
    let mut found: Vec<(Suit, String)> = Vec::new();
    for line in lines.iter().take(LINES_A_HAND) {
        let mut row = holdings(line, by_symbols);
        row.dedup_by_key(|(suit, _)| *suit);
        if found.is_empty() && (row.is_empty() || row.len() > 1 && is_prose(line)) {
            return false;
        }
        found.extend(row);
    }
    found.truncate(Suit::ALL.len());
    let suits: Vec<Suit> = found.iter().map(|(suit, _)| *suit).collect();
    let is_in_turn = match suits[..] {
        [Spades, second, third, ..] => second != Spades && third != Spades && second != third,
        _ => suits == [Clubs, Diamonds, Hearts, Spades],
    };
    let is_word = |ranks: &str| ranks.contains(char::is_lowercase) && !is_holding(ranks);
    let words = found.iter().filter(|(_, ranks)| is_word(ranks)).count();
    is_in_turn && words < 2 && found.iter().any(|(_, ranks)| is_holding(ranks))
}

fn marked_length(lines: &[&str]) -> Option<usize> {
    let by_symbols = lines.iter().take(2).any(|line| has_symbols(line));
    if !starts_hand(lines, by_symbols) {
        return None;
    }
    let count = |line: &&str| {
        let row = holdings(line, by_symbols);
        Suit::ALL.map(|wanted| row.iter().filter(|(suit, _)| *suit == wanted).count())
    };
    let hands_a_row: Vec<usize> = lines.iter().map(|line| count(line)[0]).filter(|&hands| hands > 0).take(2).collect();
    let hands = 4 * boards_abreast(&hands_a_row);

    let mut totals = [0; 4];
    let mut length = 0;
    for (place, counts) in lines.iter().map(count).enumerate().filter(|(_, counts)| *counts != [0; 4]) {
        let is_between_hands = totals == [totals[0]; 4];
        if totals[0] >= hands && counts[0] > 0 || is_between_hands && !starts_hand(&lines[place..], by_symbols) {
            break;
        }
        totals = std::array::from_fn(|suit| totals[suit] + counts[suit]);
        length = place + 1;
        if totals.iter().all(|&total| total >= hands) {
            break;
        }
    }
    Some(length)
}

/// How many of these lines belong to a diagram that starts on the first.
pub fn diagram_length(lines: &[&str]) -> Option<usize> {
    unmarked::length(lines).or_else(|| marked_length(lines))
}

/// Whether a line above a diagram may say whose hands come next.
pub fn names_hands(line: &str) -> bool {
    let items = items(line, true);
    !items.is_empty() && !has_symbols(line) && items.iter().all(|item| matches!(item, Item::Name(_))) && !is_prose(line)
}
