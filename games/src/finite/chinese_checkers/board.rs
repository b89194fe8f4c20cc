//! The cells of a board, and the ways that a piece can go.
//!
//! A cell has a *number*, row by row from 0 at `a1`, by which positions are indexed. It also has a bit in [`Cells`], by
//! which moves are found.

/// A bit for each cell, ten to a row, so that no step leads round an edge.
pub type Cells = u128;

/// The numbers of one side's cells, ascending, and then [`NO_PIECE`].
pub type Side = [u8; 4];

/// Fills a [`Side`] of fewer than four pieces. It sorts last.
pub const NO_PIECE: u8 = u8::MAX;

const ROW: u32 = 10;
const STEPS: [u32; 3] = [1, ROW - 1, ROW];
/// The start of the side at `a1`, by its number of pieces.
const STARTS: [Cells; 5] = [0, 1, 1 | 1 << ROW, 3 | 1 << ROW, 3 | 3 << ROW];

/// The board of one size.
pub struct Board {
    all: Cells,
    /// The number of the far tip.
    last: u8,
    /// By number.
    bits: [Cells; 128],
    /// By the place of a bit.
    numbers: [u8; 128],
    /// The start of the side at the far tip, by its number of pieces.
    goals: [Cells; 5],
}

static BOARDS: [Board; 6] = [Board::new(4), Board::new(5), Board::new(6), Board::new(7), Board::new(8), Board::new(9)];

impl Board {
    const fn new(size: u32) -> Board {
        let last = size * size - 1;
        let mut board = Board { all: 0, last: last as u8, bits: [0; 128], numbers: [0; 128], goals: [0; 5] };
        let mut number = 0;
        while number <= last {
            let place = number / size * ROW + number % size;
            board.all |= 1 << place;
            board.bits[number as usize] = 1 << place;
            board.numbers[place as usize] = number as u8;
            number += 1;
        }
        let mut pieces = 0;
        while pieces < STARTS.len() {
            board.goals[pieces] = STARTS[pieces].reverse_bits() >> board.all.leading_zeros();
            pieces += 1;
        }
        board
    }

    /// The board with so many cells along an edge, from 4 to 9.
    #[inline(always)]
    pub fn of(size: u8) -> &'static Board {
        &BOARDS[usize::from(size - 4)]
    }

    /// Where the side at `a1` starts.
    #[inline(always)]
    pub fn start(pieces: u8) -> Cells {
        STARTS[usize::from(pieces)]
    }

    /// Where it must go.
    #[inline(always)]
    pub fn goal(&self, pieces: u8) -> Cells {
        self.goals[usize::from(pieces)]
    }

    /// The bit of a cell, or none for [`NO_PIECE`].
    #[inline(always)]
    pub fn bit(&self, number: u8) -> Cells {
        self.bits[usize::from(number % 128)]
    }

    /// A cell as the other side numbers it.
    #[inline(always)]
    pub fn turned(&self, number: u8) -> u8 {
        self.last - number
    }

    #[inline(always)]
    pub fn cells(&self, side: Side) -> Cells {
        side.iter().fold(0, |all, &number| all | self.bit(number))
    }

    /// The cells of a side, as the other side sees them.
    #[inline(always)]
    pub fn turned_cells(&self, side: Side) -> Cells {
        self.cells(side.map(|number| if number == NO_PIECE { number } else { self.turned(number) }))
    }

    /// The numbers of some cells, ascending.
    #[inline(always)]
    pub fn numbers(&self, mut cells: Cells) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let number = (cells != 0).then(|| self.numbers[cells.trailing_zeros() as usize % 128]);
            cells &= cells.wrapping_sub(1);
            number
        })
    }

    /// The side that has up to four cells.
    pub fn side(&self, cells: Cells) -> Side {
        let mut numbers = self.numbers(cells);
        [(); 4].map(|()| numbers.next().unwrap_or(NO_PIECE))
    }

    /// Where a piece can go by one step or a chain of hops, given the cells of all the others.
    #[inline(always)]
    pub fn ways(&self, from: Cells, others: Cells) -> Cells {
        let empty = self.all & !others;
        let mut reached = from;
        let mut new = from;
        while new != 0 {
            let hop = |all, step| all | (new << step & others) << step | (new >> step & others) >> step;
            new = STEPS.into_iter().fold(0, hop) & empty & !reached;
            reached |= new;
        }
        STEPS.into_iter().fold(reached, |all, step| all | from << step | from >> step) & empty & !from
    }
}

/// The cells on which one more piece leaves an area full.
#[inline(always)]
pub fn filling(area: Cells, occupied: Cells) -> Cells {
    match area & !occupied {
        0 => Cells::MAX,
        gaps if gaps & (gaps - 1) == 0 => gaps,
        _ => 0,
    }
}

/// A side without the piece in one place of its list.
#[inline(always)]
pub fn without(side: Side, place: usize) -> [u8; 3] {
    std::array::from_fn(|at| side[at + usize::from(at >= place)])
}

/// Those pieces and one more, in order.
#[inline(always)]
pub fn with([a, b, c]: [u8; 3], new: u8) -> Side {
    [a.min(new), a.max(b.min(new)), b.max(c.min(new)), c.max(new)]
}
