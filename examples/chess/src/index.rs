//! The entry of a position in its table.
//!
//! The *leader* is the side with the first man of the material, or the mover if the sides are level. The board is mirrored
//! so that the leader is White, with its king on the files a to d; and on the ranks 1 to 4 too, if there is no pawn.
//! The entry's digits are then whose move it is, the leader's king, and six bits for each other man.
//!
//! No position is its own image in these mirrors, so each move between entries has one unmove. A diagonal would spoil that.

use crate::material::{MATERIALS, Material};
use crate::position::{Man, Position};
use cozy_chess::{Color, Piece, Rank, Square};

/// By exclusive or, these mirror a square's number.
const MIRROR_FILES: u64 = 0o07;
const MIRROR_RANKS: u64 = 0o70;

/// The squares that the leader's king may have.
#[inline]
fn king_squares(material: Material) -> u64 {
    if material.pawns() > 0 { 32 } else { 16 }
}

#[inline]
pub fn size(material: Material) -> u64 {
    let turns = if material.is_level() { 1 } else { 2 };
    (turns * king_squares(material)) << (6 * (material.men() - 1))
}

#[inline(always)]
pub fn index(position: &Position) -> u64 {
    let material = Material(position.men.map(|man| man.map(|man| man.kind)));
    let leader = position.men[0].filter(|_| !material.is_level()).map_or(position.mover, |man| man.kind.color);
    let king = position.kings[leader as usize] as u64;
    let mirrors_ranks = if material.pawns() > 0 { leader == Color::Black } else { king >= 32 };
    let mirror = u64::from(king % 8 >= 4) * MIRROR_FILES + u64::from(mirrors_ranks) * MIRROR_RANKS;
    let digit = |square: Square| square as u64 ^ mirror;

    let king = king ^ mirror;
    let first = u64::from(position.mover != leader) * king_squares(material) + king / 8 * 4 + king % 4;
    let kings = first << 6 | digit(position.kings[!leader as usize]);
    match position.men {
        [Some(a), Some(b)] => {
            // Like men go in the order of their squares, and otherwise the leader's goes first.
            let is_in_order = if a.kind == b.kind { digit(a.square) < digit(b.square) } else { a.kind.color == leader };
            let [a, b] = if is_in_order { [a, b] } else { [b, a] }.map(|man| digit(man.square));
            // A pawn that can be taken en passant is written on the first rank, where no pawn stands.
            kings << 12 | a << 6 | if position.en_passant { b % 8 } else { b }
        }
        [Some(man), None] => kings << 6 | digit(man.square),
        _ => kings,
    }
}

#[inline]
pub fn position(table: usize, entry: u64) -> Option<Position> {
    let material = MATERIALS[table];
    let mut rest = entry;
    let mut next_square = || {
        let square = Square::index(rest as usize % 64);
        rest /= 64;
        square
    };
    let mut men = [None; 2];
    for place in [1, 0] {
        men[place] = material.0[place].map(|kind| Man { kind, square: next_square() });
    }
    let black_king = next_square();
    let (mover, king) = if rest < king_squares(material) {
        (Color::White, rest)
    } else {
        (Color::Black, rest - king_squares(material))
    };
    let white_king = Square::try_index((king / 4 * 8 + king % 4) as usize)?;
    let mut position = Position { kings: [white_king, black_king], men, mover, en_passant: false, table: table as u8 };

    if let Some(pawn) = &mut position.men[1]
        && material.pawns() == 2
        && pawn.square.rank() == Rank::First
    {
        pawn.square = Square::new(pawn.square.file(), Rank::Fifth);
        position.en_passant = true;
    }
    let is_stranded =
        |man: &Man| man.kind.piece == Piece::Pawn && matches!(man.square.rank(), Rank::First | Rank::Eighth);
    let is_legal = position.occupied().len() as usize == material.men()
        && !position.men.iter().flatten().any(is_stranded)
        && !position.is_in_check(!mover)
        && (!position.en_passant || position.exposed_pawn().is_some())
        && index(&position) == entry;
    is_legal.then_some(position)
}
