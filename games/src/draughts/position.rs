//! The pieces on a board, and whose move it is.

use super::{Colour, Pieces, Streak, Variant, squares};
use crate::input::{InputError, refuse};
use std::hint::select_unpredictable;

/// A legal position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) variant: Variant,
    pub(super) mover: Colour,
    pub(super) ours: Pieces,
    pub(super) theirs: Pieces,
}

impl Position {
    /// The position with these pieces.
    ///
    /// # Errors
    /// If a piece is off the board, two share a square, a man stands where it would have been crowned, a king is
    /// where the game would have ended, or a streak is one that the pieces cannot have.
    #[inline]
    pub fn new(variant: Variant, mover: Colour, black: Pieces, white: Pieces) -> Result<Position, InputError> {
        let board = variant.board();
        if (black.all() | white.all()) & !board.all() != 0 {
            refuse!("a piece is off the board: {} has {} squares", variant.name(), board.size());
        }
        if let Some(bit) = squares(black.all() & white.all() | black.men & black.kings | white.men & white.kings).next()
        {
            return Err(variant.used_twice(bit));
        }
        if let Some(bit) = squares(black.men & board.far_row() | white.men & board.turn(board.far_row())).next() {
            let square = variant.square_name(bit);
            refuse!("the man on {square} stands on its own crowning row: write K{square} for a king, or move it");
        }
        if black.all() | white.all() == u64::MAX {
            refuse!("every square has a piece, and a side starts with {}: take some off", variant.rules().men);
        }
        let is_possible =
            |side: Pieces| side.streak == Streak::NONE || side.with_each_streak(board).any(|own| own == side);
        if !is_possible(black) || !is_possible(white) {
            refuse!("only a Frisian king whose side has a man has a streak: leave it out");
        }
        let (ours, theirs) = if mover == Colour::Black { (black, white) } else { (white, black) };
        if !variant.rules().has_kings() && black.kings | white.kings != 0 {
            let crowning_row = if mover == Colour::White { board.far_row() } else { board.turn(board.far_row()) };
            if ours.kings != 0 || theirs.kings.count_ones() > 1 || theirs.kings & crowning_row == 0 {
                refuse!("{} ends when a man is crowned, so no other king is on the board: use men", variant.name());
            }
        }
        Ok(Position { variant, mover, ours, theirs })
    }

    /// The position of an engine's bitboards, with bit n − 1 for square n and no gaps. Algebraic squares count from the top left.
    ///
    /// # Errors
    /// As [`new`](Self::new), and if a king is of neither colour.
    #[inline]
    pub fn from_bitboards(
        variant: Variant,
        mover: Colour,
        black: u64,
        white: u64,
        kings: u64,
    ) -> Result<Position, InputError> {
        if (black | white).unbounded_shr(variant.board().size() as u32) != 0 || kings & !(black | white) != 0 {
            refuse!("a piece is off the board, or a king has no colour: use bits 0 to {}", variant.board().size() - 1);
        }
        let black = variant.squares_of(black);
        let white = variant.squares_of(white);
        let kings = variant.squares_of(kings);
        let side = |all: u64| Pieces::new(all & !kings, all & kings);
        Position::new(variant, mover, side(black), side(white))
    }

    /// The position in which a game starts.
    pub fn opening(variant: Variant) -> Position {
        let board = variant.board();
        // Turkish men start on the second row.
        let behind = if board.is_orthogonal() { board.width() } else { 0 };
        Position::lined_up(variant, ((1 << variant.rules().men) - 1) << behind)
    }

    /// An opening with Black's men on these squares, counted with no gaps, and White's opposite.
    pub(super) fn lined_up(variant: Variant, men: u64) -> Position {
        let board = variant.board();
        let black = Pieces::new(board.with_gaps(men), 0);
        let black_to_move = Position::black_to_move_unchecked(variant, black, black.turned(board));
        if variant.rules().starts == Colour::Black { black_to_move } else { black_to_move.colours_swapped() }
    }

    /// The same pieces, with the other side to move.
    #[inline]
    pub fn passed(&self) -> Position {
        Position { mover: !self.mover, ours: self.theirs, theirs: self.ours, ..*self }
    }

    /// The position with Black to move, from pieces that are known to be legal. Others give a meaningless position.
    #[inline]
    pub fn black_to_move_unchecked(variant: Variant, black: Pieces, white: Pieces) -> Position {
        let off = !variant.board().all();
        Position { variant, mover: Colour::Black, ours: black.after_losing(off), theirs: white.after_losing(off) }
    }

    /// The game.
    #[inline]
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// Whose move it is.
    #[inline]
    pub const fn mover(&self) -> Colour {
        self.mover
    }

    /// One side's pieces.
    #[inline]
    pub fn pieces(&self, colour: Colour) -> Pieces {
        if colour == self.mover { self.ours } else { self.theirs }
    }

    /// Whether a man has been crowned, in a game that this ends. The side to move then has no move.
    #[inline]
    pub fn is_won_by_crowning(&self) -> bool {
        !self.variant.rules().has_kings() && self.ours.kings | self.theirs.kings != 0
    }

    /// Whether the pieces alone say that the game has ended: a side has none, or has won by crowning. No table has it.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.ours.all() == 0 || self.theirs.all() == 0 || self.is_won_by_crowning()
    }

    /// The mover's pieces and the opponent's, each as if its owner were Black.
    #[inline]
    pub fn sides(&self) -> [Pieces; 2] {
        let board = self.variant.board();
        let white = self.pieces(Colour::White).turned(board);
        let is_black = self.mover == Colour::Black;
        // A search asks with either side to move, in no order that a branch could guess.
        [select_unpredictable(is_black, self.ours, white), select_unpredictable(is_black, white, self.theirs)]
    }

    /// The same position with the board turned half round and the colours swapped.
    pub fn colours_swapped(&self) -> Position {
        let board = self.variant.board();
        Position { mover: !self.mover, ours: self.ours.turned(board), theirs: self.theirs.turned(board), ..*self }
    }
}
