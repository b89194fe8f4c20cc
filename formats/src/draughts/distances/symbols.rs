//! The guess at a cell's number, and the symbols that correct it.
//!
//! | Symbol | The number is |
//! |---|---|
//! | 0 | The guess |
//! | 1 | The other of those to the left and above |
//! | 2 + 2b, 3 + 2b | More than the guess, or less, by an amount in bin b. Extra bits give its place in the bin |

/// In each context.
pub const SYMBOLS: usize = 16;
/// Those of cells come first. The rest are for the symbol that starts a row, and lists the quarters that are written.
pub const CONTEXTS: usize = OF_CELLS + 5;
const OF_CELLS: usize = 16;

/// For each symbol of a cell, the least amount in its bin, less one; and its extra bits.
const LEAST: [u8; SYMBOLS] = [0, 0, 0, 0, 1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32];
const EXTRA_BITS: [u8; SYMBOLS] = [0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 11, 11];

/// The amounts that a symbol stands for, each less one.
#[derive(Clone, Copy)]
pub struct Bin {
    pub least: u32,
    pub extra_bits: u32,
}

#[inline(always)]
pub fn bin(context: usize, symbol: usize) -> Bin {
    let symbol = if context < OF_CELLS { symbol % SYMBOLS } else { 0 };
    Bin { least: LEAST[symbol].into(), extra_bits: EXTRA_BITS[symbol].into() }
}

/// The context of a row's first symbol, from the quarters that were written of the last row with a stored cell.
#[inline(always)]
pub fn context_of_row(last_quarters: usize) -> usize {
    OF_CELLS + (last_quarters % SYMBOLS).count_ones() as usize
}

/// A symbol with its context, and in the high half its amount less one.
#[derive(Clone, Copy, Default)]
pub struct Token(u32);

impl Token {
    /// Every [`slot`](Self::slot) is less.
    pub const SLOTS: usize = (CONTEXTS * SYMBOLS).next_power_of_two();

    #[inline(always)]
    pub fn of_row(last_quarters: usize, quarters: usize) -> Token {
        Token((SYMBOLS * context_of_row(last_quarters) + quarters) as u32)
    }

    /// The number of the symbol among those of all contexts.
    #[inline(always)]
    pub fn slot(self) -> usize {
        self.0 as usize % Token::SLOTS
    }

    #[inline(always)]
    pub fn amount(self) -> u32 {
        self.0 >> 16
    }
}

/// What is known of a cell from three before it. It has no branch, so that a writer can work on a whole row at once.
#[derive(Clone, Copy)]
pub struct Guess {
    best: i16,
    other: i16,
    context: u16,
}

impl Guess {
    #[inline(always)]
    pub fn new(left: i16, above: i16, above_left: i16) -> Guess {
        let is_level = above == above_left;
        let best = std::hint::select_unpredictable(is_level, left, above);
        let context = u16::from(is_level)
            | u16::from(left == above_left) << 1
            | u16::from(left == above) << 2
            | u16::from(best == 0) << 3;
        Guess { best, other: left ^ above ^ best, context }
    }

    #[inline(always)]
    pub fn context(self) -> usize {
        self.context.into()
    }

    #[inline(always)]
    pub fn token(self, number: i16) -> Token {
        let difference = number.wrapping_sub(self.best);
        let amount = difference.wrapping_abs().wrapping_sub(1);
        let over = |least: i16| u16::from(amount >= least);
        let bin = over(1) + over(2) + over(4) + over(8) + over(16) + over(32);
        let is_new = (number != self.best) & (number != self.other);
        let symbol = if is_new { 2 + 2 * bin + u16::from(difference < 0) } else { u16::from(number != self.best) };
        let amount = if is_new { amount as u16 } else { 0 };
        Token(u32::from(SYMBOLS as u16 * self.context + symbol) | u32::from(amount) << 16)
    }

    /// The reverse of [`token`](Self::token).
    #[inline(always)]
    pub fn number(self, symbol: usize, amount: u32) -> i16 {
        use std::hint::select_unpredictable as select;
        let difference = select(symbol % 2 == 0, amount as i16 + 1, !(amount as i16));
        select(symbol < 2, select(symbol == 0, self.best, self.other), self.best.wrapping_add(difference))
    }
}
