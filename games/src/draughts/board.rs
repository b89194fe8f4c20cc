//! The playing squares as bits, and the lines that join them.

use super::Colour;

/// The most directions that a board has.
pub const DIRECTIONS: usize = 8;

/// One step in each direction.
#[derive(Debug)]
struct Lines {
    /// How far it rotates a set to the left.
    rotations: [u32; DIRECTIONS],
    /// The squares that it can end on.
    ends: [u64; DIRECTIONS],
}

/// A board. A set of squares is a `u64` with bit 0 for square 1. Where play is on the dark squares, there is a gap after every
/// second row, so that a step in any one direction is the same shift everywhere.
///
/// Quiet moves go in directions 0 to 3. The opposite of direction d is `d ^ 2`, and bit 1 is set in those that lead to lower
/// numbers. A set of directions has a bit for each.
///
/// | Direction | On the dark squares | On all the squares |
/// |---|---|---|
/// | 0, 1 | Black's two ways forward | Along the row, and Black's way forward |
/// | 4, 5 | Along the row, and down the column | |
#[derive(Clone, Copy, Debug)]
pub struct Board {
    /// Its place in [`Board::ALL`].
    number: u8,
    side: u8,
    width: u8,
    /// The bits up to the last square's.
    span: u8,
    directions: u8,
    all: u64,
    lines: &'static Lines,
}

impl PartialEq for Board {
    #[inline]
    fn eq(&self, other: &Board) -> bool {
        self.number == other.number
    }
}

impl Eq for Board {}

/// The bit numbers of a set of squares, lowest first.
#[inline]
pub fn squares(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let square = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(square)
    })
}

/// The set with these bits in each of so many periods.
const fn repeated(bits: u64, period: u32, count: u32) -> u64 {
    if count == 0 { 0 } else { bits | repeated(bits, period, count - 1).unbounded_shl(period) }
}

impl Lines {
    /// From the directions that lead to higher numbers: the shift of each, and the squares that it can start from.
    const fn new(all: u64, rising: [(u32, u64); DIRECTIONS / 2]) -> Lines {
        let mut lines = Lines { rotations: [0; DIRECTIONS], ends: [0; DIRECTIONS] };
        let mut number = 0;
        while number < rising.len() {
            let (shift, starts) = rising[number];
            let direction = number / 2 * 4 + number % 2;
            lines.rotations[direction] = shift;
            lines.rotations[direction ^ 2] = 64 - shift;
            lines.ends[direction] = (starts & all) << shift & all;
            lines.ends[direction ^ 2] = lines.ends[direction] >> shift;
            number += 1;
        }
        lines
    }

    /// For so many dark squares in a row.
    const fn dark(width: u32) -> Lines {
        let all = dark_squares(width);
        let ends_of_rows = repeated(1 << (width - 1), 2 * width + 1, width);
        Lines::new(all, [(width, all), (width + 1, all), (1, !ends_of_rows), (2 * width + 1, all)])
    }
}

const fn dark_squares(width: u32) -> u64 {
    repeated((1 << (2 * width)) - 1, 2 * width + 1, width)
}

impl Board {
    /// 8×8, on its diagonals.
    pub const SMALL: Board =
        Board { number: 0, side: 8, width: 4, span: 35, directions: 4, all: dark_squares(4), lines: &Lines::dark(4) };
    /// 10×10, on its diagonals.
    pub const LARGE: Board =
        Board { number: 1, side: 10, width: 5, span: 54, directions: 4, all: dark_squares(5), lines: &Lines::dark(5) };
    /// The same, where captures go along the rows and columns too.
    pub const FRISIAN: Board = Board { number: 2, directions: 8, ..Board::LARGE };
    /// 8×8, on its rows and columns.
    pub const TURKISH: Board = Board {
        number: 3,
        width: 8,
        span: 64,
        all: u64::MAX,
        lines: &Lines::new(u64::MAX, [(1, repeated(0x7f, 8, 8)), (8, u64::MAX), (0, 0), (0, 0)]),
        ..Board::SMALL
    };
    /// Every board.
    pub(super) const ALL: [Board; 4] = [Board::SMALL, Board::LARGE, Board::FRISIAN, Board::TURKISH];

    #[inline]
    pub(super) const fn number(self) -> usize {
        self.number as usize
    }

    /// The rows, and the columns.
    #[inline]
    pub const fn side(self) -> usize {
        self.side as usize
    }

    /// The playing squares in a row.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// How many playing squares there are.
    #[inline]
    pub const fn size(self) -> usize {
        self.side() * self.width()
    }

    /// One more than the highest bit number.
    #[inline]
    pub const fn span(self) -> usize {
        self.span as usize
    }

    /// Every playing square.
    #[inline]
    pub const fn all(self) -> u64 {
        self.all
    }

    /// Whether play is on all the squares. A man can then step sideways, and so undo a move.
    #[inline]
    pub const fn is_orthogonal(self) -> bool {
        self.width == self.side
    }

    /// Whether the pieces on it have a [`Streak`](super::Streak).
    #[inline]
    pub const fn has_streaks(self) -> bool {
        self.number == Board::FRISIAN.number
    }

    /// In how many directions a king captures.
    #[inline]
    pub const fn directions(self) -> usize {
        self.directions as usize
    }

    /// The set of directions in which a side's men step forward.
    #[inline]
    pub const fn forward(self, colour: Colour) -> u64 {
        (if self.is_orthogonal() { 0b10 } else { 0b11 }) << (2 * colour as usize)
    }

    /// Those in which they step sideways.
    #[inline]
    pub const fn sideways(self) -> u64 {
        if self.is_orthogonal() { 0b0101 } else { 0 }
    }

    /// What no sideways step changes of some men: the same men, pushed to the start of their rows if they can step so.
    #[inline]
    pub fn closed_up(self, men: u64) -> u64 {
        let pushed = |row: u8| !u8::MAX.unbounded_shl(row.count_ones());
        if self.is_orthogonal() { u64::from_le_bytes(men.to_le_bytes().map(pushed)) } else { men }
    }

    /// The row with the highest numbers, where Black crowns.
    #[inline]
    pub const fn far_row(self) -> u64 {
        self.all >> (self.span - self.width) << (self.span - self.width)
    }

    /// The bit number of a square counted from 0.
    #[inline]
    pub const fn bit(self, square: usize) -> usize {
        if self.is_orthogonal() { square } else { square + square / self.side() }
    }

    /// The square, counted from 0, of a bit number.
    #[inline]
    pub const fn square(self, bit: usize) -> usize {
        if self.is_orthogonal() { bit } else { bit - bit / (self.side() + 1) }
    }

    /// From a set with bit n − 1 for square n and no gaps. Bits past the last square are dropped.
    #[inline]
    pub fn with_gaps(self, set: u64) -> u64 {
        let spread = |width: usize| {
            let pair = 2 * width;
            (0..width).fold(0, |spread, rows| spread | (set & ((1 << pair) - 1) << (rows * pair)) << rows)
        };
        // An engine's every probe comes this way, and a constant width unrolls the loop.
        match self.width {
            4 => spread(4),
            5 => spread(5),
            _ => set,
        }
    }

    /// A set as the other player sees it: turned half round.
    #[inline]
    pub const fn turn(self, set: u64) -> u64 {
        set.reverse_bits() >> (64 - self.span)
    }

    /// A set moved one step.
    #[inline]
    pub const fn step(self, set: u64, direction: usize) -> u64 {
        set.rotate_left(self.lines.rotations[direction % DIRECTIONS]) & self.lines.ends[direction % DIRECTIONS]
    }

    /// Some `empty` squares, and those that they reach in a direction with no other between, up to seven steps away.
    #[inline(always)]
    pub(super) const fn slide(self, mut set: u64, direction: usize, mut empty: u64) -> u64 {
        empty &= self.lines.ends[direction];
        // One step, then two, then four. A loop that ended with the slide would be guessed wrongly too often.
        let mut steps = 1;
        while steps < 8 {
            let rotation = steps * self.lines.rotations[direction];
            set |= empty & set.rotate_left(rotation);
            empty &= empty.rotate_left(rotation);
            steps *= 2;
        }
        set
    }
}
