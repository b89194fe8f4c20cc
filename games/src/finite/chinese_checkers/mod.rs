//! Chinese checkers for two, on a diamond. A value is 1 for a win, 0 for a draw and −1 for a loss.
//!
//! A cell has a letter and a number. It touches the cells one letter or one number away, and those a letter up and a number
//! down or the reverse. Player A starts at `a1`, and B at the far tip. A move is one step, or a chain of hops over single
//! neighbours of either side. A player has won when the other's start is full and holds at least one of their pieces.
//! A position that is won for the side to move is illegal, and no move may lead to one. Endless play is a draw.
//!
//! ```
//! use setrograde_games::finite::Game;
//! use setrograde_games::finite::chinese_checkers::{ChineseCheckers, Position};
//!
//! // With three pieces, the two in front have two steps each, and the one behind can hop over either.
//! let start = Position::start(5, 3)?;
//! let mut moves = Vec::new();
//! ChineseCheckers.moves(&start, |next, _| moves.push(start.notation(&next)));
//! assert_eq!(moves.len(), 6);
//! # Ok::<(), setrograde_games::InputError>(())
//! ```

mod board;
mod index;
mod text;

use super::Game;
use super::combinations::CHOOSE;
use crate::input::{InputError, refuse};
use board::{Bits, Board, Cells, Side, filling, for_each_number, side, with, without};
use index::Numbering;
use std::array::from_fn;
use std::ops::RangeInclusive;

/// The cells along an edge of the board.
pub const SIZES: RangeInclusive<u8> = 4..=9;
/// The pieces of a side.
pub const PIECES: RangeInclusive<u8> = 1..=4;

/// The game. There is a table for each size and number of pieces, and none needs another.
#[derive(Clone, Copy, Debug, Default)]
pub struct ChineseCheckers;

/// A legal position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Each side's pieces, with the board turned so that its own start is at `a1`.
    mover: Side,
    other: Side,
    size: u8,
    pieces: u8,
    is_b_to_move: bool,
    /// Its entry. The moves of one piece share most of the work of finding theirs.
    entry: u64,
}

/// Evaluates an expression with a number of pieces as the constant `$constant`.
macro_rules! with_constant {
    ($constant:ident = $pieces:expr, $expression:expr) => {
        match $pieces {
            1 => {
                const $constant: usize = 1;
                $expression
            }
            2 => {
                const $constant: usize = 2;
                $expression
            }
            3 => {
                const $constant: usize = 3;
                $expression
            }
            _ => {
                const $constant: usize = 4;
                $expression
            }
        }
    };
}

/// Whether moves are made or taken back.
#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forwards,
    Backwards,
}

impl ChineseCheckers {
    /// The table of a size and a number of pieces a side.
    ///
    /// # Errors
    /// If they are not in [`SIZES`] and [`PIECES`].
    pub fn table_of(size: u8, pieces: u8) -> Result<usize, InputError> {
        if !SIZES.contains(&size) || !PIECES.contains(&pieces) {
            refuse!(
                "there is no game of size {size} with {pieces} pieces a side: sizes are from 4 to 9, and pieces from 1 to 4"
            );
        }
        Ok(usize::from(4 * (size - 4) + pieces - 1))
    }

    /// The size and the pieces a side of a table.
    #[inline]
    pub fn kind(table: usize) -> (u8, u8) {
        ((table / 4).min(5) as u8 + 4, (table % 4) as u8 + 1)
    }
}

impl Position {
    /// The start, with A to move.
    ///
    /// # Errors
    /// As [`ChineseCheckers::table_of`].
    pub fn start(size: u8, pieces: u8) -> Result<Position, InputError> {
        ChineseCheckers::table_of(size, pieces)?;
        let start = side(Board::of(size).start(pieces.into()));
        Ok(Position::new(size, pieces, [start, start], false))
    }

    /// It may be illegal.
    #[inline(always)]
    fn new(size: u8, pieces: u8, [mover, other]: [Side; 2], is_b_to_move: bool) -> Position {
        let entry = with_constant!(N = pieces, Numbering::<N>::new(size).entry(mover, other));
        Position { mover, other, size, pieces, is_b_to_move, entry }
    }

    #[inline(always)]
    fn at<const N: usize>(size: u8, entry: u64) -> Option<Position> {
        let position = Position::new(size, N as u8, Numbering::<N>::new(size).sides(entry), false);
        position.is_legal().then_some(position)
    }

    /// The cells along an edge.
    pub fn size(&self) -> u8 {
        self.size
    }

    #[inline(always)]
    fn board(&self) -> &'static Board {
        Board::of(self.size)
    }

    /// Whether the mover has not won already.
    #[inline(always)]
    fn is_legal(&self) -> bool {
        let board = self.board();
        let pieces = usize::from(self.pieces);
        let goal = board.goal(pieces);
        let ours = board.cells(&self.mover[..pieces]);
        ours & goal == 0 || (ours | board.turned_cells(self.other)) & goal != goal
    }

    /// Where each piece of the side that moves may go, or each of the side that moved may have come from.
    #[inline(always)]
    fn ways<const N: usize>(&self, direction: Direction) -> [Cells; N] {
        if self.board().is_small() {
            self.ways_in::<u64, N>(direction)
        } else {
            self.ways_on_the_largest_board(direction)
        }
    }

    #[inline(never)]
    fn ways_on_the_largest_board<const N: usize>(&self, direction: Direction) -> [Cells; N] {
        self.ways_in::<Cells, N>(direction)
    }

    #[inline(always)]
    fn ways_in<B: Bits, const N: usize>(&self, direction: Direction) -> [Cells; N] {
        let board = self.board();
        let [moving, standing] =
            if direction == Direction::Forwards { [self.mover, self.other] } else { [self.other, self.mover] };
        let pieces: [u8; N] = from_fn(|place| moving[place]);
        let opposing: [u8; N] = from_fn(|place| board.turned(standing[place]));
        let ours = B::of(board.cells(&pieces));
        let theirs = B::of(board.cells(&opposing));
        let occupied = ours | theirs;
        let mut ways = board.ways(pieces, occupied);

        let start = B::of(board.start(N));
        let goal = B::of(board.goal(N));
        let is_nearly_full = |area: B| (area & !occupied).rest() == B::NONE;
        if is_nearly_full(start) && theirs & start != B::NONE {
            // No move may win for the other side, and there is none once it has won.
            let is_over = direction == Direction::Forwards && occupied & start == start;
            for (ways, piece) in ways.iter_mut().zip(pieces) {
                let losing = filling(start, occupied ^ B::of(board.bit(piece)));
                *ways = if is_over { B::NONE } else { *ways & !losing };
            }
        }
        if direction == Direction::Backwards && is_nearly_full(goal) {
            // No move came from a position that the side had won.
            for (ways, piece) in ways.iter_mut().zip(pieces) {
                let rest = ours ^ B::of(board.bit(piece));
                let winning = filling(goal, rest | theirs) & if rest & goal != B::NONE { !B::NONE } else { goal };
                *ways = *ways & !winning;
            }
        }
        from_fn(|place| ways[place].into())
    }

    #[inline(always)]
    fn for_each_move<const N: usize>(&self, mut each: impl FnMut(Position, i8)) {
        let numbering = Numbering::<N>::new(self.size);
        let passed = Position { mover: self.other, is_b_to_move: !self.is_b_to_move, ..*self };
        for (place, ways) in self.ways::<N>(Direction::Forwards).into_iter().enumerate() {
            let rest = without::<N>(self.mover, place);
            let entry = numbering.entries_by_other(self.other, rest);
            for_each_number(
                ways,
                #[inline(always)]
                |to| each(Position { other: with(rest, to), entry: entry(to), ..passed }, 0),
            );
        }
    }

    #[inline(always)]
    fn for_each_unmove<const N: usize>(&self, mut each: impl FnMut(Position)) {
        let numbering = Numbering::<N>::new(self.size);
        let passed = Position { other: self.mover, is_b_to_move: !self.is_b_to_move, ..*self };
        for (place, ways) in self.ways::<N>(Direction::Backwards).into_iter().enumerate() {
            let rest = without::<N>(self.other, place);
            let entry = numbering.entries_by_mover(rest, self.mover);
            for_each_number(
                ways,
                #[inline(always)]
                |from| each(Position { mover: with(rest, from), entry: entry(from), ..passed }),
            );
        }
    }
}

impl Game for ChineseCheckers {
    type Position = Position;
    const NAME: &'static str = "chinese-checkers";
    const UNMOVES: bool = true;

    fn tables(&self) -> usize {
        SIZES.len() * PIECES.len()
    }

    fn table_name(&self, table: usize) -> String {
        let (size, pieces) = Self::kind(table);
        format!("size-{size}-pieces-{pieces}")
    }

    fn describe(&self, position: &Position) -> String {
        position.to_string()
    }

    #[inline]
    fn size(&self, table: usize) -> u64 {
        let (size, pieces) = Self::kind(table);
        let cells = usize::from(size * size);
        let ways = &CHOOSE[usize::from(pieces)];
        ways[cells] * ways[cells - usize::from(pieces)]
    }

    fn inputs(&self, _: usize) -> Vec<usize> {
        Vec::new()
    }

    #[inline(always)]
    fn position(&self, table: usize, index: u64) -> Option<Position> {
        if index >= self.size(table) {
            return None;
        }
        let (size, pieces) = Self::kind(table);
        with_constant!(N = pieces, Position::at::<N>(size, index))
    }

    #[inline]
    fn table(&self, position: &Position) -> usize {
        usize::from(4 * (position.size - 4) + position.pieces - 1)
    }

    #[inline(always)]
    fn index(&self, position: &Position) -> u64 {
        position.entry
    }

    #[inline(always)]
    fn moves(&self, position: &Position, each: impl FnMut(Position, i8)) {
        with_constant!(N = position.pieces, position.for_each_move::<N>(each))
    }

    fn terminal(&self, _: &Position) -> i8 {
        -1
    }

    /// Every move can be made backwards, but not to a position in which the game was over.
    #[inline(always)]
    fn unmoves(&self, position: &Position, each: impl FnMut(Position)) {
        with_constant!(N = position.pieces, position.for_each_unmove::<N>(each))
    }
}
