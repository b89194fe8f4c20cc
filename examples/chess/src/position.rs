//! A position of up to four men, and its moves forwards and backwards.

use crate::material::{Kind, Material, strength};
use cozy_chess::{BitBoard, Board, BoardBuilder, Color, Move, Piece, Rank, Square};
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
    /// The table of its material, which would be slow to find at every move.
    pub table: u8,
}

#[inline(always)]
fn attacks(Man { kind, square }: Man, occupied: BitBoard) -> BitBoard {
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
    fn on(self, rank: Rank) -> Square {
        Square::new(self.square.file(), rank.relative_to(self.kind.color))
    }
}

impl Position {
    pub fn new(kings: [Square; 2], mut men: [Option<Man>; 2], mover: Color) -> Position {
        men.sort_by_key(|man| strength(man.map(|man| man.kind)));
        let table = Material::of(men.map(|man| man.map(|man| man.kind))).table() as u8;
        Position { kings, men, mover, en_passant: false, table }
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

    /// With the man on one square moved to another, and the other side to move.
    #[inline(always)]
    fn shifted(&self, from: Square, to: Square) -> Position {
        let shift = |square| if square == from { to } else { square };
        let men = self.men.map(|man| man.map(|man| Man { square: shift(man.square), ..man }));
        Position { kings: self.kings.map(shift), men, mover: !self.mover, en_passant: false, table: self.table }
    }

    /// After a capture, a promotion, or any move of a pawn.
    fn after(&self, piece: Piece, Move { from, to, promotion }: Move) -> Position {
        let is_en_passant = piece == Piece::Pawn && from.file() != to.file() && !self.occupied().has(to);
        let taken = if is_en_passant { Square::new(to.file(), from.rank()) } else { to };
        let promote = |Man { kind, square }| {
            let piece = promotion.filter(|_| square == from).unwrap_or(kind.piece);
            Man { kind: Kind { piece, ..kind }, square }
        };
        let men = self.men.map(|man| man.filter(|man| man.square != taken).map(promote));
        let changed = if men == self.men { *self } else { Position::new(self.kings, men, self.mover) };
        let next = changed.shifted(from, to);
        let is_double_step = piece == Piece::Pawn && (from.rank() as u8).abs_diff(to.rank() as u8) == 2;
        Position { en_passant: is_double_step && next.exposed_pawn().is_some(), ..next }
    }

    /// Shows `each` every legal move, and the position after it.
    #[inline]
    pub fn for_each_move(&self, mut each: impl FnMut(Move, Position)) {
        let occupied = self.occupied();
        self.board().generate_moves(|moves| {
            for played in moves {
                let is_plain = moves.piece != Piece::Pawn && !occupied.has(played.to);
                each(
                    played,
                    if is_plain { self.shifted(played.from, played.to) } else { self.after(moves.piece, played) },
                );
            }
            false
        });
    }

    /// Shows `each` the position before every move that is no capture or promotion. Some are illegal, which does no harm.
    #[inline]
    pub fn for_each_unmove(&self, mut each: impl FnMut(Position)) {
        let occupied = self.occupied();
        let color = !self.mover;
        let king = Man { kind: Kind { piece: Piece::King, color }, square: self.kings[color as usize] };
        for man in self.men.into_iter().flatten().filter(|man| man.kind.color == color).chain([king]) {
            let origins = match man.kind.piece {
                Piece::Pawn => self.origins_of_pawn(man),
                _ if self.en_passant => BitBoard::EMPTY,
                _ => attacks(man, occupied),
            };
            for from in origins & !occupied {
                let before = self.shifted(man.square, from);
                each(before);
                // That side may have passed up a capture en passant.
                if before.exposed_pawn().is_some() {
                    each(Position { en_passant: true, ..before });
                }
            }
        }
    }

    fn origins_of_pawn(&self, pawn: Man) -> BitBoard {
        let rank = pawn.square.rank().relative_to(pawn.kind.color);
        let behind = pawn.on(Rank::index(rank as usize - 1));
        let mut origins = BitBoard::EMPTY;
        if rank != Rank::Second && !self.en_passant {
            origins |= behind.bitboard();
        }
        // A double step gives the right to take en passant wherever that is possible.
        if rank == Rank::Fourth && !self.occupied().has(behind) && self.en_passant == self.exposed_pawn().is_some() {
            origins |= pawn.on(Rank::Second).bitboard();
        }
        origins
    }
}
