//! From the bits of 64 outcomes to a *number* for each, and back: 0 for a draw, more for a win and less for a loss.

use crate::draughts::{LONGEST, Outcome, Wdl};
use crate::error::Malformed;
use std::array::from_fn;

const PLY_BITS: usize = LONGEST.count_ones() as usize;

/// 64 outcomes, a word for each bit: "wins", "does not lose", and the plies from the highest bit down.
pub type OutcomeBits = [u64; 2 + PLY_BITS];

/// The words of some outcomes.
#[inline]
pub fn outcome_bits(outcomes: &[Outcome; 64]) -> OutcomeBits {
    /// The product gathers the low bit of each of eight bytes in its top byte.
    #[inline(always)]
    fn plane(bytes: &[u8; 64], bit: usize) -> u64 {
        let gather = |bytes| (u64::from_le_bytes(bytes) >> bit & (u64::MAX / 255)).wrapping_mul(0x0102_0408_1020_4080);
        bytes.as_chunks().0.iter().fold(0, |word, &bytes| word >> 8 | gather(bytes) & 255 << 56)
    }
    let values: [u8; 64] = from_fn(|cell| outcomes[cell].wdl as u8);
    let bytes: [[u8; 64]; 2] = [0, 8].map(|shift| from_fn(|cell| (outcomes[cell].plies >> shift) as u8));
    let used = outcomes.iter().fold(0, |used, outcome| used | outcome.plies);
    let mut words = [0; _];
    words[0] = plane(&values, 1);
    words[1] = plane(&values, 0) | words[0];
    for (power, word) in words[2..].iter_mut().rev().enumerate().filter(|&(power, _)| used >> power & 1 == 1) {
        *word = plane(&bytes[power / 8], power % 8);
    }
    words
}

/// What a number counts. To the end of a game, the result tells whether the plies are odd, so their last bit is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Plies,
    OddWins,
    OddLosses,
}

/// All ones for each of some cells, and else 0. It is written so that compilers do 16 cells or more at a time.
#[inline(always)]
fn spread(cells: u64) -> [i16; 64] {
    let mut masks = [0; 64];
    for (quarter, masks) in masks.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let cells = (cells >> (16 * quarter)) as u16;
        for (cell, mask) in masks.iter_mut().enumerate() {
            *mask = -i16::from(cells & 1 << cell != 0);
        }
    }
    masks
}

impl Scale {
    /// The coarsest that suits some words, each with its stored cells.
    #[inline(always)]
    pub fn suiting(words: impl Iterator<Item = (OutcomeBits, u64)>) -> Scale {
        let mut against_odd_wins = 0;
        let mut against_odd_losses = 0;
        for ([wins, holds, .., odd], stored) in words {
            against_odd_wins |= stored & (wins & !odd | !holds & odd);
            against_odd_losses |= stored & (wins & odd | !holds & !odd);
        }
        match (against_odd_wins, against_odd_losses) {
            (0, _) => Scale::OddWins,
            (_, 0) => Scale::OddLosses,
            _ => Scale::Plies,
        }
    }

    pub fn from_byte(byte: u8) -> Result<Scale, Malformed> {
        let scale = [Scale::Plies, Scale::OddWins, Scale::OddLosses].get(usize::from(byte)).copied();
        scale.ok_or(Malformed("its distances have an unknown scale"))
    }

    /// The bits of the plies that are left out.
    #[inline(always)]
    fn shift(self) -> usize {
        usize::from(self != Scale::Plies)
    }

    /// The numbers of a row, where a cell that is not stored has the one above.
    #[inline(always)]
    pub fn numbers(self, word: &OutcomeBits, stored: u64, above: &[i16; 64]) -> [i16; 64] {
        let [wins, holds, plies @ ..] = word;
        let mut numbers = [0; 64];
        for (power, &bits) in plies.iter().rev().enumerate() {
            // The high bits are nearly always 0.
            if power < 7 || bits != 0 {
                let masks = spread(bits);
                (0..64).for_each(|cell| numbers[cell] |= masks[cell] & 1 << power);
            }
        }
        let [losses, decisive, stored] = [spread(!holds), spread(wins | !holds), spread(stored)];
        for cell in 0..64 {
            let size = (numbers[cell] >> self.shift()) + 1;
            let number = ((size ^ losses[cell]) - losses[cell]) & decisive[cell];
            numbers[cell] = number & stored[cell] | above[cell] & !stored[cell];
        }
        numbers
    }

    /// What a number stands for. One that no block has gives some outcome too.
    #[inline(always)]
    pub fn outcome(self, number: i16) -> Outcome {
        let wdl = if number > 0 {
            Wdl::Win
        } else if number < 0 {
            Wdl::Loss
        } else {
            Wdl::Draw
        };
        let is_odd = (self == Scale::OddWins) & (number > 0) | (self == Scale::OddLosses) & (number < 0);
        Outcome { wdl, plies: (number.unsigned_abs().saturating_sub(1) << self.shift() | u16::from(is_odd)) & LONGEST }
    }
}
