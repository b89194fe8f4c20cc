//! A block of [scratch](super::scratch): wins, draws and losses as Huffman-coded runs.
//!
//! Take these twelve cells, where a dot is a cell that is not stored:
//!
//! ```text
//! cell    0 1 2 3 4 5 6 7 8 9 10 11
//! value   D D . . D W . W L L .  D
//! ```
//!
//! In a *plain* block a dot takes the value before it, so the runs start at cells 0, 5, 8 and 11: five draws, three wins,
//! three losses, and draws to the end. A *tight* block, which only [format 1](super::format_1) has, does not count the dots at
//! all, so its runs start at 0, 3, 5 and 7.
//!
//! Each run but the last is written as a [`Symbol`] and some extra bits. The codes lie in chunks, and an index gives the
//! [`RunStart`] of each chunk. `docs/format.md` specifies the bytes.

mod read;
#[cfg(test)]
mod tests;
mod write;

pub use read::RunCode;
pub(super) use read::fill_between_marks;
pub use write::Runs;
pub(super) use write::Trail;

/// A tight block says how many cells are stored in each stretch of this many words.
pub(super) const STRETCH: usize = 256;
/// The most words of 64 cells in a block.
const MOST_WORDS: usize = 1 << 16;
/// The classes of a run's length: its highest three bits and how many bits follow them.
const CLASSES: usize = 84;
const SYMBOLS: usize = 2 * CLASSES;
/// The values that a cell can have: 0 for a loss, 1 for a draw and 2 for a win.
const VALUES: usize = 3;

/// The two kinds of block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Plain,
    Tight,
}

impl Kind {
    #[inline]
    const fn chunk_bytes(self) -> usize {
        match self {
            Kind::Plain => 128,
            Kind::Tight => 256,
        }
    }

    /// A run's *context* is what the run before it was like. A chunk starts with that of its first run.
    #[inline]
    const fn context_bits(self) -> usize {
        match self {
            Kind::Plain => 0,
            Kind::Tight => 2,
        }
    }

    /// How many Huffman codes a block has: one for each [`state`].
    const fn states(self) -> usize {
        VALUES << self.context_bits()
    }

    /// The context of the run after this one: which way the value turned, and whether the run had over two cells.
    #[inline]
    fn context_after(self, symbol: Symbol) -> usize {
        match self {
            Kind::Plain => 0,
            Kind::Tight => symbol.turn + 2 * usize::from(symbol.class > 2),
        }
    }
}

/// What chooses the Huffman code for a run.
#[inline]
fn state(value: usize, context: usize) -> usize {
    VALUES * context + value
}

/// What a Huffman code says of a run.
#[derive(Clone, Copy)]
struct Symbol {
    /// 0 if the next run's value is one more than this one's, modulo 3; 1 if it is two more.
    turn: usize,
    /// Lengths below 8 are classes of their own. Then 8 and 9 share one, 10 and 11 the next, and so on: four to each
    /// power of two.
    class: usize,
}

impl Symbol {
    /// The symbol for the run from one start to the next.
    #[inline]
    fn between(start: RunStart, next: RunStart) -> Symbol {
        let length = next.cell() - start.cell();
        let extra_bits = (length | 4).ilog2() as usize - 2;
        Symbol { turn: (next.value() + 2 - start.value()) % VALUES, class: 4 * extra_bits + (length >> extra_bits) }
    }

    fn from_number(number: usize) -> Symbol {
        Symbol { turn: number / CLASSES, class: number % CLASSES }
    }

    #[inline]
    fn number(self) -> usize {
        self.turn * CLASSES + self.class
    }

    /// How many low bits of the length follow the code.
    #[inline]
    fn extra_bits(self) -> usize {
        (self.class / 4).saturating_sub(1)
    }

    /// The length without those.
    fn top_of_length(self) -> usize {
        self.class - 4 * self.extra_bits()
    }
}

/// Where a run starts, and its value. It is kept as the index stores it: the cell times 4, plus the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct RunStart(u32);

impl RunStart {
    /// Its size in the index.
    const BYTES: usize = 3;

    #[inline]
    fn new(cell: u32, value: u32) -> RunStart {
        RunStart(cell << 2 | value)
    }

    #[inline]
    fn from_bytes(&[low, middle, high]: &[u8; Self::BYTES]) -> RunStart {
        RunStart(u32::from_le_bytes([low, middle, high, 0]))
    }

    fn to_bytes(self) -> [u8; Self::BYTES] {
        let [low, middle, high, _] = self.0.to_le_bytes();
        [low, middle, high]
    }

    #[inline]
    fn cell(self) -> usize {
        (self.0 >> 2) as usize
    }

    #[inline]
    fn value(self) -> usize {
        (self.0 & 3) as usize
    }
}
