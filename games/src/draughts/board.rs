//! The playing squares as bits.

/// A board. A set of squares is a `u64` with bit 0 for square 1 and a gap after every second row, so that a step in
/// any one direction is the same shift everywhere, and a step off the side lands in a gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    width: u8,
    /// The bits up to the last square's.
    span: u8,
    all: u64,
}

/// The bit numbers of a set of squares, lowest first.
#[inline]
pub fn squares(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let square = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(square)
    })
}

impl Board {
    /// 8×8.
    pub const SMALL: Board = Board::new(4);
    /// 10×10.
    pub const LARGE: Board = Board::new(5);

    const fn new(width: u8) -> Board {
        let mut all = 0;
        let mut pair = 0;
        while pair < width {
            all |= ((1 << (2 * width)) - 1) << (pair * (2 * width + 1));
            pair += 1;
        }
        Board { width, span: width * (2 * width + 1) - 1, all }
    }

    /// The playing squares in a row.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// How many playing squares there are.
    #[inline]
    pub const fn size(self) -> usize {
        2 * self.width() * self.width()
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

    /// The row with the highest numbers, where Black crowns.
    #[inline]
    pub const fn far_row(self) -> u64 {
        self.all >> (self.span - self.width) << (self.span - self.width)
    }

    /// The bit number of a square counted from 0.
    #[inline]
    pub const fn bit(self, square: usize) -> usize {
        square + square / (2 * self.width())
    }

    /// The square, counted from 0, of a bit number.
    #[inline]
    pub const fn square(self, bit: usize) -> usize {
        bit - bit / (2 * self.width() + 1)
    }

    /// From a set with bit n − 1 for square n and no gaps. Bits past the last square are dropped.
    #[inline]
    pub fn with_gaps(self, set: u64) -> u64 {
        let spread = |width: usize| {
            let pair = 2 * width;
            (0..width).fold(0, |spread, rows| spread | (set & ((1 << pair) - 1) << (rows * pair)) << rows)
        };
        // An engine's every probe comes this way, and a constant width unrolls the loop.
        if self.width() == Board::SMALL.width() { spread(Board::SMALL.width()) } else { spread(Board::LARGE.width()) }
    }

    /// A set as the other player sees it: turned half round.
    #[inline]
    pub const fn turn(self, set: u64) -> u64 {
        set.reverse_bits() >> (64 - self.span)
    }

    /// A set moved one step. Directions 0 and 1 lead to higher numbers, and 2 and 3 are their opposites.
    #[inline]
    pub const fn step(self, set: u64, direction: usize) -> u64 {
        let shift = self.width() + (direction & 1);
        self.all & if direction < 2 { set << shift } else { set >> shift }
    }

    /// Some `empty` squares, and those that they reach in a direction with no other between, up to seven steps away.
    #[inline(always)]
    pub(super) const fn slide(self, mut set: u64, direction: usize, mut empty: u64) -> u64 {
        // One step, then two, then four. A loop that ended with the slide would be guessed wrongly too often.
        let mut steps = 1;
        while steps < 8 {
            let shift = steps * (self.width() + (direction & 1));
            set |= empty & if direction < 2 { set << shift } else { set >> shift };
            empty &= if direction < 2 { empty << shift } else { empty >> shift };
            steps *= 2;
        }
        set
    }
}
