//! The ways in which a deal is written. Each is only cut into its 16 holdings here, and [`Sketch`] reads those; but for
//! [`exact_pbn`], which is there for its speed.

mod diagram;
mod exact;
mod hand;
mod link;
mod typography;

pub use diagram::{diagram_length, is_holding, is_prose, names_hands};
pub use exact::exact_pbn;
pub use hand::{lin_deal, rbn_deal};
pub use link::{ben_line_of_link, is_link, lin_of_link};
pub use typography::plain;

use super::sketch::Holdings;
use super::{Seat, Sketch};
use crate::input::{InputError, quote, refuse, untag};
use diagram::holdings_in_line;

pub const EXAMPLE: &str = "\"N:KJ..5. QT...T 5..A.9 97.9..\"";
pub const SEVERAL_BOARDS: &str = "the text has several boards: give one deal, or solve them as a file";

/// The hands of a line of GIB's library, which ends in a colon and 20 hexadecimal digits.
fn gib_hands(text: &str) -> Option<&str> {
    let (hands, results) = text.split_once(':')?;
    let is_results = results.len() == 20 && results.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    (is_results && hands.contains('.')).then_some(hands)
}

/// Whether a line has the look of a whole deal by itself, even with a slip in it.
pub fn is_deal_line(line: &str) -> bool {
    let line = untag(line, "Deal");
    is_link(line)
        || line.matches(['.', '…']).count() > 6 && line.contains(':')
        || holdings_in_line(line) > 8 && !is_prose(line)
}

/// A deal with nothing around it.
pub fn read_hands(text: &str) -> Result<Sketch, InputError> {
    let text = plain(text);
    let text = text.trim();
    if let Some(hands) = gib_hands(text) {
        return clockwise(Seat::West, hands);
    }
    if text.starts_with(['0', '1', '2', '3', '4']) && text.contains(',') && !text.contains(['.', ':', '\n']) {
        return lin_deal(text);
    }
    let seated = text.split_once(':').and_then(|(seat, hands)| Some((seat.parse::<Seat>().ok()?, hands.trim())));
    match seated {
        Some((_, hands)) if hands.contains([':', ';']) && !hands.contains(char::is_whitespace) => {
            return rbn_deal(text);
        }
        Some((first, hands)) if !hands.contains(':') && hand::split(hands).len() == 4 => {
            return clockwise(first, hands);
        }
        _ => {}
    }
    let is_diagram = text.contains(['\n', '\r']) || text.matches(':').count() != 1 && holdings_in_line(text) > 0;
    if is_diagram {
        match &diagram::read(text)?[..] {
            [] => {}
            [holdings] => return Sketch::of(holdings),
            _ => refuse!("{SEVERAL_BOARDS}"),
        }
    }
    let Some((first, hands)) = text.split_once(':').filter(|(seat, _)| !seat.contains('.')) else {
        refuse!("the deal {} does not say whose hand is first: start with a seat, as in {EXAMPLE}", quote(text))
    };
    clockwise(first.parse()?, hands)
}

/// The deal of a diagram, or of each of those that stand side by side.
pub fn read_diagrams(text: &str) -> Vec<Result<Sketch, InputError>> {
    match diagram::read(text) {
        Ok(abreast) if abreast.len() > 1 => abreast.iter().map(Sketch::of).collect(),
        _ => vec![read_hands(text)],
    }
}

/// Hands between spaces, as in PBN.
pub fn clockwise(first: Seat, hands: &str) -> Result<Sketch, InputError> {
    let hands = hand::split(hands);
    let miscount = || {
        let remedy = "put spaces between hands and dots between suits";
        InputError::new(format!("the deal has {} hands, not 4: {remedy}, as in {EXAMPLE}", hands.len()))
    };
    if !(3..=4).contains(&hands.len()) {
        return Err(miscount());
    }
    let mut holdings = Holdings::default();
    for (place, hand) in hands.iter().enumerate() {
        let seat = first.after(place);
        holdings[seat as usize] = hand::holdings(seat.name(), hand)?;
    }
    let sketch = Sketch::of(&holdings)?;
    let is_completed = !sketch.named().hand(first.after(3)).is_empty();
    if hands.len() == 4 || is_completed { Ok(sketch) } else { Err(miscount()) }
}
