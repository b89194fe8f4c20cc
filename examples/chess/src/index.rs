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

/// By exclusive or, these mirror the number of each of four squares.
const MIRROR_FILES: u32 = 0o07_07_07_07;
const MIRROR_RANKS: u32 = 0o70_70_70_70;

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

/// A position's squares in the order of its entry, before any mirror. Its moves change one digit each.
#[derive(Clone, Copy)]
pub struct Digits {
    /// Six bits for each of four men, from the leader's king down.
    squares: u32,
    /// Where each man's are, by its [place](Position::square).
    shifts: [u8; 4],
    /// By the half of the board that the leader's king is in: whether the ranks are mirrored.
    mirrors_ranks: [bool; 2],
    has_like_men: bool,
    /// The bits of the men that the material lacks.
    spare_bits: u32,
    /// The first entry with this side to move.
    first: u32,
}

impl Digits {
    /// Those of a position's men, with either side to move.
    #[inline(always)]
    pub fn of(position: &Position, mover: Color) -> Digits {
        let material = Material(position.men.map(|man| man.map(|man| man.kind)));
        let owner = material.0[0].map_or(mover, |kind| kind.color);
        let leader = if material.is_level() { mover } else { owner };
        let [white, black] = if leader == Color::White { [18, 12] } else { [12, 18] };
        let [stronger, weaker] = if leader == owner { [6, 0] } else { [0, 6] };
        let shifts = [white, black, stronger, weaker];
        Digits {
            squares: (0..4)
                .fold(0, |all, place| all | position.square(place).map_or(0, |at| at as u32) << shifts[place]),
            shifts,
            mirrors_ranks: if material.pawns() > 0 { [leader == Color::Black; 2] } else { [false, true] },
            has_like_men: material.0[1].is_some() && material.0[0] == material.0[1],
            spare_bits: 6 * (4 - material.men() as u32),
            first: if mover == leader { 0 } else { size(material) as u32 / 2 },
        }
    }

    /// With the man in a place moved.
    #[inline(always)]
    pub fn moved(self, place: usize, from: Square, to: Square) -> Digits {
        Digits { squares: self.squares ^ (from as u32 ^ to as u32) << self.shifts[place], ..self }
    }

    #[inline(always)]
    pub fn entry(self, en_passant: bool) -> u32 {
        let king = self.squares >> 18;
        let [in_lower_half, in_upper_half] = self.mirrors_ranks.map(|mirrors| u32::from(mirrors) * MIRROR_RANKS);
        let ranks = if king < 32 { in_lower_half } else { in_upper_half };
        let mut digits = self.squares ^ ranks ^ (king / 4 % 2 * MIRROR_FILES);
        if self.has_like_men {
            // They go in the order of their squares.
            let [a, b] = [digits / 64 % 64, digits % 64];
            digits = digits & !0o77_77 | a.min(b) << 6 | a.max(b);
        }
        if en_passant {
            // A pawn that can be taken so is written on the first rank, where no pawn stands.
            digits &= !0o70;
        }
        // The king's file has only two bits now, so its rank moves down by one.
        self.first + ((digits % (4 << 18) + (digits >> 21 << 20)) >> self.spare_bits)
    }
}

#[inline(always)]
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
    let kings = [white_king, black_king];
    let mut position = Position { kings, men, mover, en_passant: false, table: table as u8, entry: 0 };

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
        && (!position.en_passant || position.exposed_pawn().is_some());
    is_legal.then(|| position.numbered()).filter(|position| u64::from(position.entry) == entry)
}
