//! A position of up to four men.

use crate::index::Digits;
use crate::material::{Kind, strength, table_of};
use cozy_chess::{BitBoard, Board, BoardBuilder, Color, Piece, Rank, Square};
use cozy_chess::{get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks, get_rook_moves};

/// A man other than a king, on its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man {
    pub kind: Kind,
    pub square: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// White's and Black's.
    pub kings: [Square; 2],
    /// In the order of their [`Material`].
    pub men: [Option<Man>; 2],
    pub mover: Color,
    /// Whether the mover may take a pawn en passant.
    pub en_passant: bool,
    /// The table of its material and its entry there, which would be slow to find afresh at every move.
    pub table: u8,
    pub entry: u32,
}

#[inline(always)]
pub fn attacks(Man { kind, square }: Man, occupied: BitBoard) -> BitBoard {
    match kind.piece {
        Piece::Pawn => get_pawn_attacks(square, kind.color),
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => get_bishop_moves(square, occupied),
        Piece::Rook => get_rook_moves(square, occupied),
        Piece::Queen => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
        Piece::King => get_king_moves(square),
    }
}

impl Man {
    /// The square in its file on a rank, as its own side counts them.
    #[inline]
    pub fn on(self, rank: Rank) -> Square {
        Square::new(self.square.file(), rank.relative_to(self.kind.color))
    }
}

impl Position {
    #[inline]
    pub fn new(kings: [Square; 2], [first, second]: [Option<Man>; 2], mover: Color) -> Position {
        let kinds = [first, second].map(|man| man.map(|man| man.kind));
        let men = if strength(kinds[0]) <= strength(kinds[1]) { [first, second] } else { [second, first] };
        Position { kings, men, mover, en_passant: false, table: table_of(kinds), entry: 0 }.numbered()
    }

    /// With the entry that its other fields give it.
    #[inline(always)]
    pub fn numbered(self) -> Position {
        Position { entry: Digits::of(&self, self.mover).entry(self.en_passant), ..self }
    }

    /// The square of the man in a *place*: the two kings have 0 and 1, and the others 2 and 3.
    #[inline(always)]
    pub fn square(&self, place: usize) -> Option<Square> {
        if place < 2 { Some(self.kings[place]) } else { self.men[place - 2].map(|man| man.square) }
    }

    #[inline]
    pub fn occupied(&self) -> BitBoard {
        let men = self.men.iter().flatten().map(|man| man.square);
        men.chain(self.kings).fold(BitBoard::EMPTY, |all, square| all | square.bitboard())
    }

    #[inline]
    pub fn is_in_check(&self, color: Color) -> bool {
        let king = self.kings[color as usize];
        let mut enemies = self.men.iter().flatten().filter(|man| man.kind.color != color);
        get_king_moves(self.kings[!color as usize]).has(king)
            || enemies.any(|&man| attacks(man, self.occupied()).has(king))
    }

    /// The pawn that the mover could take en passant, if it had just made its double step.
    #[inline]
    pub fn exposed_pawn(&self) -> Option<Man> {
        let [Some(first), Some(second)] = self.men else { return None };
        let [ours, theirs] = if first.kind.color == self.mover { [first, second] } else { [second, first] };
        let is_exposed = ours.kind == Kind { piece: Piece::Pawn, color: self.mover }
            && theirs.kind == Kind { piece: Piece::Pawn, color: !self.mover }
            && theirs.square == theirs.on(Rank::Fourth)
            && get_pawn_attacks(ours.square, self.mover).has(theirs.on(Rank::Third))
            && !self.occupied().has(theirs.on(Rank::Third))
            && !self.occupied().has(theirs.on(Rank::Second));
        is_exposed.then_some(theirs)
    }

    #[inline]
    pub fn board(&self) -> Board {
        let mut builder = BoardBuilder::empty();
        for color in Color::ALL {
            *builder.square_mut(self.kings[color as usize]) = Some((Piece::King, color));
        }
        for Man { kind, square } in self.men.into_iter().flatten() {
            *builder.square_mut(square) = Some((kind.piece, kind.color));
        }
        builder.side_to_move = self.mover;
        builder.en_passant = self.exposed_pawn().filter(|_| self.en_passant).map(|pawn| pawn.on(Rank::Third));
        builder.build().expect("a legal position is a valid board")
    }
}
