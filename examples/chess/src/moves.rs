//! The moves of a position, forwards and backwards. With so few men, these are much quicker than a general generator.

use crate::index::Digits;
use crate::material::Kind;
use crate::position::{Man, Position, attacks};
use cozy_chess::{BitBoard, Color, Move, Piece, PieceMoves, Rank, Square};
use cozy_chess::{get_between_rays, get_king_moves, get_pawn_attacks, get_pawn_quiets};

impl Position {
    /// The man in a [place](Self::square).
    #[inline(always)]
    fn man(&self, place: usize) -> Option<Man> {
        let king = |color| Man { kind: Kind { piece: Piece::King, color }, square: self.kings[place] };
        if place < 2 { Some(king(Color::index(place))) } else { self.men[place - 2] }
    }

    /// With the man in a place moved, and the other side to move. `digits` are this position's, for that side.
    #[inline(always)]
    fn shifted(&self, digits: Digits, place: usize, from: Square, to: Square) -> Position {
        let shift = |square| if square == from { to } else { square };
        Position {
            kings: self.kings.map(shift),
            men: self.men.map(|man| man.map(|man| Man { square: shift(man.square), ..man })),
            mover: !self.mover,
            en_passant: false,
            table: self.table,
            entry: digits.moved(place, from, to).entry(false),
        }
    }

    /// After any move.
    #[inline]
    fn after(&self, piece: Piece, Move { from, to, promotion }: Move) -> Position {
        let is_en_passant = piece == Piece::Pawn && from.file() != to.file() && !self.occupied().has(to);
        let taken = if is_en_passant { Square::new(to.file(), from.rank()) } else { to };
        let shift = |square| if square == from { to } else { square };
        let play = |Man { kind, square }| {
            let piece = promotion.filter(|_| square == from).unwrap_or(kind.piece);
            Man { kind: Kind { piece, ..kind }, square: shift(square) }
        };
        let men = self.men.map(|man| man.filter(|man| man.square != taken).map(play));
        let next = Position::new(self.kings.map(shift), men, !self.mover);
        let is_double_step = piece == Piece::Pawn && (from.rank() as u8).abs_diff(to.rank() as u8) == 2;
        if is_double_step && next.exposed_pawn().is_some() {
            Position { en_passant: true, ..next }.numbered()
        } else {
            next
        }
    }

    /// Where one of the mover's men may go.
    #[inline(always)]
    fn targets(&self, man: Man, occupied: BitBoard) -> BitBoard {
        let king = self.kings[self.mover as usize];
        let other_king = self.kings[!self.mover as usize];
        let mut safe = if man.square == king { !get_king_moves(other_king) } else { BitBoard::FULL };
        let mut enemies = BitBoard::EMPTY;
        for enemy in self.men.into_iter().flatten().filter(|other| other.kind.color != self.mover) {
            enemies |= enemy.square.bitboard();
            let attacked = attacks(enemy, occupied ^ man.square.bitboard());
            if man.square == king {
                safe &= !attacked;
            } else if attacked.has(king) {
                // Whether the man is pinned or the king is in check, it must take the enemy or stand in its way.
                safe &= enemy.square.bitboard() | get_between_rays(enemy.square, king);
            }
        }
        if man.kind.piece != Piece::Pawn {
            return attacks(man, occupied) & (enemies | !occupied) & safe;
        }
        let ordinary =
            get_pawn_quiets(man.square, self.mover, occupied) | get_pawn_attacks(man.square, self.mover) & enemies;
        // A capture en passant takes the only enemy that could give check.
        let exposed = if self.en_passant { self.exposed_pawn() } else { None };
        ordinary & safe | exposed.map_or(BitBoard::EMPTY, |pawn| pawn.on(Rank::Third).bitboard())
    }

    /// Shows `each` every legal move, and the position after it.
    #[inline(always)]
    pub fn for_each_move(&self, mut each: impl FnMut(Move, Position)) {
        let occupied = self.occupied();
        let digits = Digits::of(self, !self.mover);
        for place in [3, 2, self.mover as usize] {
            let Some(man) = self.man(place).filter(|man| man.kind.color == self.mover) else { continue };
            let Man { kind: Kind { piece, .. }, square: from } = man;
            let targets = self.targets(man, occupied);
            let plain = if piece == Piece::Pawn { BitBoard::EMPTY } else { targets & !occupied };
            for to in plain {
                each(Move { from, to, promotion: None }, self.shifted(digits, place, from, to));
            }
            for played in (PieceMoves { piece, from, to: targets ^ plain }) {
                each(played, self.after(piece, played));
            }
        }
    }

    /// Shows `each` the position before every move that is no capture or promotion. Some are illegal, which does no harm.
    #[inline(always)]
    pub fn for_each_unmove(&self, mut each: impl FnMut(Position)) {
        let occupied = self.occupied();
        let color = !self.mover;
        let digits = Digits::of(self, color);
        let has_two_pawns = self.men.iter().all(|man| man.is_some_and(|man| man.kind.piece == Piece::Pawn));
        for place in [2, 3, color as usize] {
            let Some(man) = self.man(place).filter(|man| man.kind.color == color) else { continue };
            let origins = match man.kind.piece {
                Piece::Pawn => self.origins_of_pawn(man),
                _ if self.en_passant => BitBoard::EMPTY,
                _ => attacks(man, occupied),
            };
            for from in origins & !occupied {
                each(self.shifted(digits, place, man.square, from));
            }
            // That side may have passed up a capture en passant.
            for from in if has_two_pawns { origins & !occupied } else { BitBoard::EMPTY } {
                let before = self.shifted(digits, place, man.square, from);
                if before.exposed_pawn().is_some() {
                    each(Position { en_passant: true, ..before }.numbered());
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
