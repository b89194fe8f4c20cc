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

use super::{CHOOSE, Game, take_largest};
use crate::input::{InputError, quote, refuse};
use std::ops::RangeInclusive;
use std::{fmt, str::FromStr};

/// The cells along an edge of the board.
pub const SIZES: RangeInclusive<u8> = 4..=9;
/// The pieces of a side.
pub const PIECES: RangeInclusive<u8> = 1..=4;

/// The game. There is a table for each size and number of pieces, and none needs another.
#[derive(Clone, Copy, Debug, Default)]
pub struct ChineseCheckers;

/// A bit for each cell, ten to a row, so that no step leads round an edge.
type Cells = u128;

const ROW: u32 = 10;
const STEPS: [u32; 3] = [1, ROW - 1, ROW];
/// The start of the side at `a1`, by its number of pieces.
const STARTS: [Cells; 5] = [0, 1, 1 | 1 << ROW, 3 | 1 << ROW, 3 | 3 << ROW];

/// A legal position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Each side's pieces, with the board turned so that its own start is at `a1`.
    mover: Cells,
    other: Cells,
    size: u8,
    pieces: u8,
    is_b_to_move: bool,
}

fn each_cell(mut cells: Cells) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros());
        cells &= cells.wrapping_sub(1);
        cell
    })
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
        let start = ChineseCheckers::table_of(size, pieces).map(|_| STARTS[usize::from(pieces)])?;
        Ok(Position { mover: start, other: start, size, pieces, is_b_to_move: false })
    }

    /// The cells along an edge.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// `A` or `B`.
    pub fn mover(&self) -> char {
        if self.is_b_to_move { 'B' } else { 'A' }
    }

    /// Whose piece is on a cell, by its letter and its number, each from 0.
    pub fn owner(&self, letter: u8, number: u8) -> Option<char> {
        let cell = 1u128.checked_shl(ROW * u32::from(number) + u32::from(letter)).filter(|_| letter < self.size)?;
        self.sides().into_iter().zip(['A', 'B']).find(|(side, _)| side & cell != 0).map(|(_, name)| name)
    }

    /// The name of the move that leads to `next`, such as `a1-c1`.
    pub fn notation(&self, next: &Position) -> String {
        let [before, after] = [self, next].map(|position| position.sides()[usize::from(self.is_b_to_move)]);
        format!("{}-{}", names(before & !after), names(after & !before))
    }

    /// A's pieces and B's, both as A sees them.
    fn sides(&self) -> [Cells; 2] {
        let (a, b) = if self.is_b_to_move { (self.other, self.mover) } else { (self.mover, self.other) };
        [a, self.turned(b)]
    }

    #[inline(always)]
    fn far_tip(&self) -> u32 {
        (ROW + 1) * u32::from(self.size - 1)
    }

    #[inline(always)]
    fn turned(&self, cells: Cells) -> Cells {
        each_cell(cells).fold(0, |all, cell| all | 1 << (self.far_tip() - cell))
    }

    #[inline(always)]
    fn passed(&self) -> Position {
        Position { mover: self.other, other: self.mover, is_b_to_move: !self.is_b_to_move, ..*self }
    }

    /// Whether the side that is not to move has won, given its pieces as the mover sees them.
    #[inline(always)]
    fn is_lost(&self, mover: Cells, theirs: Cells) -> bool {
        let goal = STARTS[usize::from(self.pieces)];
        (mover | theirs) & goal == goal && theirs & goal != 0
    }

    #[inline(always)]
    fn is_legal(&self) -> bool {
        !self.is_lost(self.other, self.turned(self.mover))
    }

    /// Shows `each` the mover's pieces after every step or chain of hops.
    #[inline(always)]
    fn for_each_way(&self, theirs: Cells, mut each: impl FnMut(Cells)) {
        const COLUMN: Cells = ((1 << 90) - 1) / 1023;
        let board = (COLUMN * ((1 << self.size) - 1)) & ((2 << self.far_tip()) - 1);
        for from in each_cell(self.mover).map(|cell| 1 << cell) {
            let full = (self.mover | theirs) ^ from;
            let (empty, mut reached, mut new) = (board & !full, from, from);
            while new != 0 {
                let hops =
                    STEPS.iter().fold(0, |all, step| all | (new << step & full) << step | (new >> step & full) >> step);
                new = hops & empty & !reached;
                reached |= new;
            }
            let all = STEPS.iter().fold(reached, |all, step| all | from << step | from >> step);
            each_cell(all & empty & !from).for_each(|to| each(self.mover ^ from | 1 << to));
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
        let (cells, ways) = (usize::from(size * size), &CHOOSE[usize::from(pieces)]);
        ways[cells] * ways[cells - usize::from(pieces)]
    }

    fn inputs(&self, _: usize) -> Vec<usize> {
        Vec::new()
    }

    #[inline]
    fn position(&self, table: usize, index: u64) -> Option<Position> {
        let (size, pieces) = Self::kind(table);
        let (width, count) = (usize::from(size), usize::from(pieces));
        let ways = CHOOSE[count][width * width - count];
        let (mut numbers, mut members) = ([index / ways, index % ways], [[0; 4]; 2]);
        for (number, members) in numbers.iter_mut().zip(&mut members) {
            (1..=count).rev().fold(width * width, |limit, k| {
                members[k - 1] = take_largest(number, k, limit);
                members[k - 1]
            });
        }
        let (ours, bit) = (&members[0][..count], |cell: usize| 1 << (cell / width * ROW as usize + cell % width));
        // The opponent's cells are counted among those that the mover leaves free.
        let free = |cell: usize| ours.iter().fold(cell, |cell, &taken| cell + usize::from(taken <= cell));
        let mover = ours.iter().fold(0, |all, &cell| all | bit(cell));
        let other = members[1][..count].iter().fold(0, |all, &cell| all | bit(width * width - 1 - free(cell)));
        let position =
            (index < self.size(table)).then_some(Position { mover, other, size, pieces, is_b_to_move: false });
        position.filter(Position::is_legal)
    }

    #[inline]
    fn table(&self, position: &Position) -> usize {
        usize::from(4 * (position.size - 4) + position.pieces - 1)
    }

    #[inline]
    fn index(&self, position: &Position) -> u64 {
        let (width, count) = (u32::from(position.size), usize::from(position.pieces));
        let number = |cell: u32| (cell - cell / ROW * (ROW - width)) as usize;
        let (mut ours, mut first, mut second) = ([usize::MAX; 4], 0, 0);
        for (k, cell) in (0..4).zip(each_cell(position.mover)) {
            ours[k] = number(cell);
            first += CHOOSE[k + 1][ours[k]];
        }
        for (k, cell) in (1..=count).rev().zip(each_cell(position.other)) {
            let cell = number(position.far_tip() - cell);
            second += CHOOSE[k][cell - ours.iter().filter(|&&taken| taken < cell).count()];
        }
        first * CHOOSE[count][(width * width) as usize - count] + second
    }

    #[inline]
    fn moves(&self, position: &Position, mut each: impl FnMut(Position, i8)) {
        let theirs = position.turned(position.other);
        if !position.is_lost(position.mover, theirs) {
            position.for_each_way(theirs, |mover| {
                if !position.is_lost(mover, theirs) {
                    each(Position { mover, ..*position }.passed(), 0);
                }
            });
        }
    }

    fn terminal(&self, _: &Position) -> i8 {
        -1
    }

    /// Every move can be made backwards, but not from a position in which the game was over.
    #[inline]
    fn unmoves(&self, position: &Position, mut each: impl FnMut(Position)) {
        let (after, theirs) = (position.passed(), position.turned(position.mover));
        let goal = position.turned(STARTS[usize::from(position.pieces)]);
        after.for_each_way(theirs, |mover| {
            let had_won = (mover | theirs) & goal == goal && mover & goal != 0;
            if !had_won && !after.is_lost(mover, theirs) {
                each(Position { mover, ..after });
            }
        });
    }
}

fn names(cells: Cells) -> String {
    let name = |cell: u32| format!("{}{}", char::from(b'a' + (cell % ROW) as u8), cell / ROW + 1);
    each_cell(cells).map(name).collect::<Vec<_>>().join(",")
}

impl fmt::Display for Position {
    /// The size, the side to move, A's cells and B's, such as `7:A:a1,a2:g6,g7`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.sides().map(names);
        f.pad(&format!("{}:{}:{a}:{b}", self.size, self.mover()))
    }
}

impl FromStr for Position {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Position, InputError> {
        let lower = text.to_lowercase();
        let parts: Vec<&str> = lower.split(':').map(str::trim).collect();
        let (Some(size), [_, mover @ ("a" | "b"), a, b]) = (parts[0].parse::<u8>().ok(), &parts[..]) else {
            refuse!(
                "{} is not a position: give the size, the side to move, A's cells and B's, as in 7:A:a1,a2:g6,g7",
                quote(text)
            )
        };
        let mut sides: [Cells; 2] = [0; 2];
        for (side, word) in
            [a, b].into_iter().enumerate().flat_map(|(side, list)| list.split([',', ' ']).map(move |word| (side, word)))
        {
            let cell = match *word.as_bytes() {
                [] => continue,
                [letter @ b'a'..=b'i', digit @ b'1'..=b'9'] if (letter - b'a').max(digit - b'1') < size => {
                    1 << (ROW * u32::from(digit - b'1') + u32::from(letter - b'a'))
                }
                _ => refuse!(
                    "{} is not a cell of a board of size {size}: write a letter and a number, such as b3",
                    quote(word)
                ),
            };
            if (sides[0] | sides[1]) & cell != 0 {
                refuse!("{word} has two pieces: remove or move one of them");
            }
            sides[side] |= cell;
        }
        let [ours, theirs] = sides.map(Cells::count_ones);
        if ours != theirs {
            refuse!("A has {ours} pieces and B has {theirs}: give each side the same number");
        }
        let start = Position::start(size, ours as u8)?;
        let position = Position { mover: sides[0], other: start.turned(sides[1]), ..start };
        let position = if *mover == "b" { position.passed() } else { position };
        if !position.is_legal() {
            refuse!("{} has already won, so cannot be to move: change the side to move", position.mover());
        }
        Ok(position)
    }
}
