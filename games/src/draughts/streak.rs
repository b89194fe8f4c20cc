//! Frisian's limit on the moves of one king.

use super::{Board, Colour, Pieces, Position, squares};
use crate::input::{InputError, quote, refuse};

/// The quiet moves that one king has just made in a row. A side that has a man may make only [`MOST`](Self::MOST) of them, and
/// must then capture or move another piece. A side with no man has no streak.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Streak(
    /// The moves, above six bits for the king's bit number.
    u8,
);

impl Streak {
    /// No king has made any.
    pub const NONE: Streak = Streak(0);
    /// The most moves.
    pub const MOST: usize = 3;

    /// Of the king on a bit number, and from 1 to [`MOST`](Self::MOST) moves.
    #[inline]
    pub const fn new(bit: usize, moves: usize) -> Streak {
        Streak((moves << 6 | bit) as u8)
    }

    /// From [`byte`](Self::byte).
    #[inline]
    pub const fn from_byte(byte: u8) -> Streak {
        Streak(byte)
    }

    /// The stored form, which is 0 for none.
    #[inline]
    pub const fn byte(self) -> u8 {
        self.0
    }

    /// How many moves it has.
    #[inline]
    pub const fn moves(self) -> usize {
        (self.0 >> 6) as usize
    }

    /// The king's square, as a set.
    #[inline]
    pub const fn king(self) -> u64 {
        ((self.0 != 0) as u64) << (self.0 & 63)
    }

    /// The moves of the king on a square.
    #[inline]
    pub const fn moves_of(self, king: u64) -> usize {
        if self.king() == king { self.moves() } else { 0 }
    }

    /// How many streaks so many pieces can have, with none as one of them.
    #[inline]
    pub const fn count(board: Board, men: u8, kings: u8) -> usize {
        if board.has_streaks() && men > 0 { 1 + Streak::MOST * kings as usize } else { 1 }
    }

    #[inline]
    pub(super) const fn turned(self, board: Board) -> Streak {
        if self.0 == 0 { self } else { Streak::new(board.span() - 1 - (self.0 & 63) as usize, self.moves()) }
    }
}

impl Pieces {
    /// The kings that may make a quiet move.
    #[inline]
    pub const fn free_kings(self) -> u64 {
        if self.streak.moves() == Streak::MOST { self.kings & !self.streak.king() } else { self.kings }
    }

    /// After the quiet move of one of the [`free_kings`](Self::free_kings).
    #[inline]
    pub const fn after_kings_step(self, board: Board, from: u64, to: u64) -> Pieces {
        let moved = self.without(from).with(to, true);
        if !board.has_streaks() || self.men == 0 {
            return moved;
        }
        Pieces { streak: Streak::new(to.trailing_zeros() as usize, self.streak.moves_of(from) + 1), ..moved }
    }

    /// The same men and kings, with each streak that they can have.
    pub fn with_each_streak(self, board: Board) -> impl Iterator<Item = Pieces> + Clone {
        let kings = if board.has_streaks() && self.men != 0 { self.kings } else { 0 };
        let streaks = squares(kings).flat_map(|bit| (1..=Streak::MOST).map(move |moves| Streak::new(bit, moves)));
        std::iter::once(Streak::NONE).chain(streaks).map(move |streak| Pieces { streak, ..self })
    }
}

impl Position {
    /// The same, where a side's king on a numbered square has just made so many quiet moves in a row. The square may be left out
    /// if the side has one king. The moves of a side with no man do not count.
    ///
    /// # Errors
    /// If the game has no such rule, the moves are too many, or no king of that side is there.
    pub fn with_streak(mut self, colour: Colour, square: Option<usize>, moves: usize) -> Result<Position, InputError> {
        let board = self.variant.board();
        let side = colour.name();
        let pieces = if colour == self.mover { &mut self.ours } else { &mut self.theirs };
        if moves > 0 && !board.has_streaks() {
            refuse!("{} does not count the moves of one king: leave that out, or name frisian", self.variant.name());
        } else if moves == 0 || pieces.men == 0 {
            pieces.streak = Streak::NONE;
            return Ok(self);
        } else if moves > Streak::MOST {
            refuse!("{side}'s king cannot have made {moves} moves in a row: give at most {}", Streak::MOST);
        }
        let is_named = |&bit: &usize| square.is_none_or(|square| board.square(bit) + 1 == square);
        let [bit] = squares(pieces.kings).filter(is_named).collect::<Vec<_>>()[..] else {
            refuse!(
                "{side}'s count of {moves} is for none of its kings: give the square of the king that made the moves"
            );
        };
        pieces.streak = Streak::new(bit, moves);
        Ok(self)
    }

    /// With lidraughts' field of a FEN, such as `+0+246`: Black's moves and king, and then White's.
    pub(super) fn with_streaks_field(self, field: &str) -> Result<Position, InputError> {
        let read = |text: &str| {
            let (moves, square) = text.trim().split_at_checked(1)?;
            Some((if square.is_empty() { None } else { Some(square.parse().ok()?) }, moves.parse().ok()?))
        };
        let sides: Option<Vec<(Option<usize>, usize)>> = field.split('+').skip(1).map(read).collect();
        let Some(&[(black_king, black_moves), (white_king, white_moves)]) = sides.as_deref() else {
            refuse!("{} is no count of kings' moves: write +0+246 if White's king on 46 has made 2", quote(field));
        };
        self.with_streak(Colour::Black, black_king, black_moves)?.with_streak(Colour::White, white_king, white_moves)
    }

    /// That field, if either side has a streak.
    pub(super) fn streaks_field(&self) -> Option<String> {
        let streaks = [Colour::Black, Colour::White].map(|colour| self.pieces(colour).streak);
        let write = |streak: Streak| match squares(streak.king()).next() {
            Some(bit) => format!("+{}{:02}", streak.moves(), self.variant.board().square(bit) + 1),
            None => "+0".into(),
        };
        (streaks != [Streak::NONE; 2]).then(|| streaks.map(write).concat())
    }
}
