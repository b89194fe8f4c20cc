//! Positions and moves as Hub writes them. Squares have their numbers in every variant, with algebraic ones counted from the top left.

use setrograde_games::draughts::squares;
use setrograde_games::quote;
use setrograde_probe::draughts::{Colour, Move, Position, Variant};
use setrograde_probe::{Error, Result};

/// `W` or `B` for the side to move, and then a letter for each square: `w` and `b` for men, `W` and `B` for kings, or `e`.
pub fn read_position(variant: Variant, text: &str) -> Result<Position> {
    let size = variant.board().size();
    let is_board = |letters: &[u8]| letters.len() == size && letters.iter().all(|letter| b"wbWBe".contains(letter));
    let (mover, letters) = match text.as_bytes() {
        [b'W', letters @ ..] if is_board(letters) => (Colour::White, letters),
        [b'B', letters @ ..] if is_board(letters) => (Colour::Black, letters),
        _ => {
            let remedy = format!("write W or B and then {size} letters from w, b, W, B and e, or set the variant");
            return Err(Error::input(format!("{} is no position of {}: {remedy}", quote(text), variant.name())));
        }
    };
    let bitboard =
        |wanted: &[u8]| letters.iter().rev().fold(0, |set, letter| set << 1 | u64::from(wanted.contains(letter)));
    Ok(Position::from_bitboards(variant, mover, bitboard(b"bB"), bitboard(b"wW"), bitboard(b"WB"))?)
}

/// The squares where a move starts and ends, and then those of the pieces that it takes, in rising order.
fn numbers(variant: Variant, played: &Move) -> Vec<usize> {
    let sets = [played.from(), played.to(), played.captured()];
    sets.into_iter().flat_map(|set| squares(variant.bitboard(set))).map(|square| square + 1).collect()
}

/// Such as `32-28`, or `28x19x23` for a capture from 28 to 19 of the piece on 23.
pub fn write_move(variant: Variant, played: &Move) -> String {
    let numbers: Vec<String> = numbers(variant, played).iter().map(usize::to_string).collect();
    numbers.join(if played.captured() == 0 { "-" } else { "x" })
}

pub fn write_line(variant: Variant, line: &[Move]) -> String {
    line.iter().map(|played| write_move(variant, played)).collect::<Vec<_>>().join(" ")
}

/// The pieces taken may come in any order.
pub fn read_move(position: &Position, text: &str) -> Result<Move> {
    let variant = position.variant();
    let mut written: Vec<usize> = text.split(['-', 'x']).map(|number| number.parse().unwrap_or(0)).collect();
    written.get_mut(2..).unwrap_or_default().sort_unstable();
    let moves = position.moves();
    moves.iter().copied().find(|played| numbers(variant, played) == written).ok_or_else(|| {
        let remedy = if moves.is_empty() {
            "the game is over".into()
        } else {
            format!("write one of {}", write_line(variant, &moves))
        };
        Error::input(format!("{} is not legal in {position}: {remedy}", quote(text)))
    })
}
