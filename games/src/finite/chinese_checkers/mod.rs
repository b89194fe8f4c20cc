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
mod text;

use super::Game;
use super::combinations::{CHOOSE, take_largest};
use crate::input::{InputError, refuse};
use board::{Board, Cells, NO_PIECE, Side, filling, with, without};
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
        let start = Board::of(size).side(Board::start(pieces));
        Ok(Position { mover: start, other: start, size, pieces, is_b_to_move: false })
    }

    /// The cells along an edge.
    pub fn size(&self) -> u8 {
        self.size
    }

    #[inline(always)]
    fn board(&self) -> &'static Board {
        Board::of(self.size)
    }

    #[inline(always)]
    fn passed(&self) -> Position {
        Position { mover: self.other, other: self.mover, is_b_to_move: !self.is_b_to_move, ..*self }
    }

    /// Whether the side that is not to move has won.
    #[inline(always)]
    fn is_lost(&self) -> bool {
        let start = Board::start(self.pieces);
        let theirs = self.board().turned_cells(self.other);
        (self.board().cells(self.mover) | theirs) & start == start && theirs & start != 0
    }

    #[inline(always)]
    fn is_legal(&self) -> bool {
        !self.passed().is_lost()
    }

    /// Shows `each` the mover's pieces after every step or chain of hops that does not win for the other side. A piece
    /// also keeps off the cells that `barred` gives, from the mover's other pieces and the opponent's.
    #[inline(always)]
    fn for_each_way(&self, barred: impl Fn(Cells, Cells) -> Cells, mut each: impl FnMut(Side)) {
        let board = self.board();
        let start = Board::start(self.pieces);
        let ours = board.cells(self.mover);
        let theirs = board.turned_cells(self.other);
        for place in 0..usize::from(self.pieces) {
            let from = board.bit(self.mover[place]);
            let others = (ours ^ from) | theirs;
            let losing = if theirs & start != 0 { filling(start, others) } else { 0 };
            let rest = without(self.mover, place);
            for to in board.numbers(board.ways(from, others) & !losing & !barred(ours ^ from, theirs)) {
                each(with(rest, to));
            }
        }
    }

    /// The rank of the mover's cells, and within that the rank of the opponent's among the cells that are left.
    #[inline(always)]
    fn index<const PIECES: usize>(&self) -> u64 {
        let cells = self.size * self.size;
        let mut ours = 0;
        let mut theirs = 0;
        for place in 0..PIECES {
            ours += CHOOSE[place + 1][usize::from(self.mover[place])];
            // Seen from the mover's side, the opponent's pieces come in the other order.
            let cell = cells - 1 - self.other[place];
            let skipped: u8 = self.mover[..PIECES].iter().map(|&taken| u8::from(taken < cell)).sum();
            theirs += CHOOSE[PIECES - place][usize::from(cell - skipped)];
        }
        ours * CHOOSE[PIECES][usize::from(cells - PIECES as u8)] + theirs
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

    #[inline]
    fn position(&self, table: usize, index: u64) -> Option<Position> {
        if index >= self.size(table) {
            return None;
        }
        let (size, pieces) = Self::kind(table);
        let cells = size * size;
        let count = usize::from(pieces);
        let ways = CHOOSE[count][usize::from(cells - pieces)];
        let members = |mut rank: u64| {
            let mut side = [NO_PIECE; 4];
            let mut limit = cells;
            for place in (0..count).rev() {
                limit = take_largest(&mut rank, place + 1, limit);
                side[place] = limit;
            }
            side
        };
        let mover = members(index / ways);
        let among_free = members(index % ways);
        let mut other = [NO_PIECE; 4];
        for place in 0..count {
            let cell = mover.iter().fold(among_free[place], |cell, &taken| cell + u8::from(taken <= cell));
            other[count - 1 - place] = cells - 1 - cell;
        }
        Some(Position { mover, other, size, pieces, is_b_to_move: false }).filter(Position::is_legal)
    }

    #[inline]
    fn table(&self, position: &Position) -> usize {
        usize::from(4 * (position.size - 4) + position.pieces - 1)
    }

    #[inline(always)]
    fn index(&self, position: &Position) -> u64 {
        // With the number of pieces fixed, the loops unroll.
        match position.pieces {
            1 => position.index::<1>(),
            2 => position.index::<2>(),
            3 => position.index::<3>(),
            _ => position.index::<4>(),
        }
    }

    #[inline]
    fn moves(&self, position: &Position, mut each: impl FnMut(Position, i8)) {
        if !position.is_lost() {
            position.for_each_way(|_, _| 0, |mover| each(Position { mover, ..*position }.passed(), 0));
        }
    }

    fn terminal(&self, _: &Position) -> i8 {
        -1
    }

    /// Every move can be made backwards, but not to a position in which the game was over.
    #[inline]
    fn unmoves(&self, position: &Position, mut each: impl FnMut(Position)) {
        let after = position.passed();
        let goal = after.board().goal(after.pieces);
        let winning = |ours, theirs| filling(goal, ours | theirs) & if ours & goal != 0 { Cells::MAX } else { goal };
        after.for_each_way(winning, |mover| each(Position { mover, ..after }));
    }
}
