//! Positions that people type or paste, where a file or its path might have been.

use setrograde_probe::Result;
use setrograde_probe::bridge::{Cards, Position, Seat, Sketch, Strain, Suit};
use setrograde_solver::files::Records;

/// A deal with a slip in it should be refused as a deal, and a wrong path as a path.
pub fn looks_like_deal(text: &str) -> bool {
    let has_seat =
        text.split_once(':').is_some_and(|(seat, rest)| seat.parse::<Seat>().is_ok() && !rest.contains(['/', '\\']));
    let has_hands = text.contains(' ') && text.matches(['.', '…']).count() > 3;
    let has_sign = text.contains(['\n', '|']) || text.contains("://") || text.contains(Suit::ALL.map(Suit::symbol));
    has_seat || has_hands || has_sign || text.parse::<Sketch>().is_ok()
}

/// Likewise for a FEN, bare or in its tag.
pub fn looks_like_fen(text: &str) -> bool {
    text.trim_start().starts_with('[') || text.contains(':') && !text.contains(['/', '\\'])
}

/// Typed text as a Bridge file. A link or some LIN stays as it is, since it may have an auction and a play too. A deal by
/// itself must pass the `check`.
pub fn as_file(text: &str, check: fn(&Sketch) -> Result<()>) -> Result<String> {
    let mut boards = Records::new(text.as_bytes()).flatten().filter_map(|record| record.board);
    match (boards.next(), boards.next()) {
        (Some(_), Some(_)) => Ok(text.into()),
        (board, _) => {
            let sketch = text.parse()?;
            check(&sketch)?;
            let is_read_alike = board.is_some_and(|board| board.sketch == Ok(sketch));
            Ok(if is_read_alike { text.into() } else { format!("[Deal \"{sketch}\"]\n") })
        }
    }
}

/// The check for a deal that is to be solved.
pub fn has_equal_hands(sketch: &Sketch) -> Result<()> {
    Position::new(sketch.example(Cards::NONE)?, Strain::NoTrump, Seat::North)?;
    Ok(())
}
