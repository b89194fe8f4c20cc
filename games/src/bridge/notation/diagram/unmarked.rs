//! Diagrams whose suits have no marks: twelve rows around a compass, or four rows with a column for each hand.

use super::compass::COMPASS;
use super::words::{is_holding, words};
use crate::bridge::sketch::Holdings;
use crate::bridge::{Seat, Suit};

const COLUMN_ROWS: usize = 4;
const COMPASS_ROWS: usize = 12;

/// A line's holdings. Spaced ranks are one holding, unless there are just as many words as are `wanted`.
fn holdings(line: &str, wanted: usize) -> Vec<String> {
    let mut words = words(line);
    words.retain(|word| word.text.parse::<Seat>().is_err());
    if !words.iter().all(|word| is_holding(word.text)) {
        return Vec::new();
    }
    let runs = words.chunk_by(|_, next| next.is_close && words.len() != wanted);
    runs.map(|run| run.iter().map(|word| word.text).collect()).collect()
}

fn is_row(line: &str) -> bool {
    !holdings(line, 1).is_empty()
}

/// The order of a line that names the four seats.
fn named_columns(line: &str) -> Option<[Seat; 4]> {
    let seats: Option<Vec<Seat>> = words(line).iter().map(|word| word.text.parse().ok()).collect();
    seats.filter(|seats| Seat::ALL.iter().all(|seat| seats.contains(seat)))?.try_into().ok()
}

/// Columns are clockwise from North, as the program Dealer prints them, unless the line above names them.
pub fn read(lines: &[&str]) -> Option<Holdings<'static>> {
    let above = lines.iter().take_while(|line| !is_row(line)).last();
    let columns = above.and_then(|line| named_columns(line)).unwrap_or(Seat::ALL);
    let rows: Vec<&str> = lines.iter().copied().filter(|line| is_row(line)).collect();
    let bands: &[&[Seat]] = match rows.len() {
        COLUMN_ROWS if holdings(rows[0], 1).len() == columns.len() => &[&columns],
        COMPASS_ROWS => &[&COMPASS[..1], &COMPASS[1..3], &COMPASS[3..]],
        _ => return None,
    };
    let mut all = Holdings::default();
    for (seats, band) in bands.iter().zip(rows.chunks(Suit::ALL.len())) {
        for (suit, row) in Suit::ALL.into_iter().zip(band) {
            let row = Some(holdings(row, seats.len())).filter(|row| row.len() == seats.len())?;
            seats.iter().zip(row).for_each(|(&seat, holding)| all[seat as usize][suit as usize] = holding.into());
        }
    }
    Some(all)
}

/// How many lines the diagram has that starts on the first, even with a slip in it.
pub fn length(lines: &[&str]) -> Option<usize> {
    let first = lines.first().filter(|line| is_row(line))?;
    let ends: Vec<usize> = (1..=lines.len()).filter(|&end| is_row(lines[end - 1])).take(COMPASS_ROWS).collect();
    let mut likely_ends = [COLUMN_ROWS, COMPASS_ROWS].into_iter().filter_map(|rows| ends.get(rows - 1).copied());
    // Numbers alone may be the hands' points.
    let is_hand = first.contains(['A', 'K', 'Q', 'J']) && ends.get(COLUMN_ROWS - 1) == Some(&COLUMN_ROWS);
    likely_ends.find(|&end| read(&lines[..end]).is_some()).or(ends.last().copied().filter(|_| is_hand))
}
