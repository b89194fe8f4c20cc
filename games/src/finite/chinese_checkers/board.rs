//! The cells of a board, and the ways that a piece can go.
//!
//! A cell has a *number*, row by row from 0 at `a1`, which is also its bit in a set of [`Cells`].

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A bit for each cell.
pub type Cells = u128;

/// The numbers of one side's cells, ascending, and then [`NO_PIECE`].
pub type Side = [u8; 4];

/// Fills a [`Side`] of fewer than four pieces. It sorts last.
pub const NO_PIECE: u8 = u8::MAX;

/// [`Cells`], or their lower half, which is quicker and holds every board but the largest.
pub trait Bits:
    Copy
    + PartialEq
    + Into<Cells>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u8, Output = Self>
    + Shr<u8, Output = Self>
{
    const NONE: Self;
    fn of(cells: Cells) -> Self;
    /// Without the lowest cell.
    fn rest(self) -> Self;
}

impl Bits for u64 {
    const NONE: u64 = 0;

    #[inline(always)]
    fn of(cells: Cells) -> u64 {
        cells as u64
    }

    #[inline(always)]
    fn rest(self) -> u64 {
        self & self.wrapping_sub(1)
    }
}

impl Bits for Cells {
    const NONE: Cells = 0;

    #[inline(always)]
    fn of(cells: Cells) -> Cells {
        cells
    }

    #[inline(always)]
    fn rest(self) -> Cells {
        self & self.wrapping_sub(1)
    }
}

/// One of the three lines through a cell.
#[derive(Clone, Copy)]
struct Line {
    /// What a step along it adds to a cell's number.
    step: u8,
    /// The cells from which two such steps stay on the board.
    roomy: Cells,
}

/// The board of one size.
pub struct Board {
    /// The number of the far tip.
    last: u8,
    lines: [Line; 3],
    /// By number.
    bits: [Cells; 128],
    neighbours: [Cells; 128],
    /// The start of the side at `a1`, by its number of pieces.
    starts: [Cells; 5],
    /// The same for the side at the far tip.
    goals: [Cells; 5],
}

static BOARDS: [Board; 6] = [Board::new(4), Board::new(5), Board::new(6), Board::new(7), Board::new(8), Board::new(9)];

/// The bit of a cell by its letter and its row, or none if it is off the board.
const fn cell(size: i32, letter: i32, row: i32) -> Cells {
    if letter < 0 || row < 0 || letter >= size || row >= size { 0 } else { 1 << (row * size + letter) }
}

impl Board {
    const fn new(size: i32) -> Board {
        /// The letters and the rows that a step along each line adds.
        const STEPS: [(i32, i32); 3] = [(1, 0), (-1, 1), (0, 1)];
        let mut board = Board {
            last: (size * size - 1) as u8,
            lines: [Line { step: 0, roomy: 0 }; 3],
            bits: [0; 128],
            neighbours: [0; 128],
            starts: [0, 1, 1 | 1 << size, 3 | 1 << size, 3 | 3 << size],
            goals: [0; 5],
        };
        let mut at = 0;
        while at < 3 * size * size {
            let number = at / 3;
            let letter = number % size;
            let row = number / size;
            let (across, down) = STEPS[at as usize % 3];
            let line = &mut board.lines[at as usize % 3];
            line.step = (down * size + across) as u8;
            if cell(size, letter + 2 * across, row + 2 * down) != 0 {
                line.roomy |= 1 << number;
            }
            board.bits[number as usize] = 1 << number;
            board.neighbours[number as usize] |=
                cell(size, letter + across, row + down) | cell(size, letter - across, row - down);
            at += 1;
        }
        let mut pieces = 0;
        while pieces < board.starts.len() {
            board.goals[pieces] = board.starts[pieces].reverse_bits() >> (127 - board.last);
            pieces += 1;
        }
        board
    }

    /// The board with so many cells along an edge, from 4 to 9.
    #[inline(always)]
    pub fn of(size: u8) -> &'static Board {
        &BOARDS[usize::from(size - 4)]
    }

    /// Whether its cells fit in a `u64`.
    #[inline(always)]
    pub fn is_small(&self) -> bool {
        self.last < 64
    }

    /// Where the side at `a1` starts.
    #[inline(always)]
    pub fn start(&self, pieces: usize) -> Cells {
        self.starts[pieces]
    }

    /// Where it must go.
    #[inline(always)]
    pub fn goal(&self, pieces: usize) -> Cells {
        self.goals[pieces]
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
    pub fn cells(&self, numbers: &[u8]) -> Cells {
        numbers.iter().fold(0, |all, &number| all | self.bit(number))
    }

    /// The cells of a side, as the other side sees them.
    #[inline(always)]
    pub fn turned_cells(&self, side: Side) -> Cells {
        self.cells(&side.map(|number| if number == NO_PIECE { number } else { self.turned(number) }))
    }

    /// Where each of some pieces can go by one step or a chain of hops, given the cells of all the pieces on the board.
    ///
    /// A hop goes two cells, so no chain passes over the cell that it left, and that cell may count as occupied.
    #[inline(always)]
    pub fn ways<B: Bits, const PIECES: usize>(&self, pieces: [u8; PIECES], occupied: B) -> [B; PIECES] {
        // For each line, the lower end of every hop.
        let ends: [B; 3] = from_fn(|line| occupied >> self.lines[line].step & B::of(self.lines[line].roomy));
        let mut reached: [B; PIECES] = from_fn(|place| B::of(self.bit(pieces[place])));
        let mut is_growing = true;
        while is_growing {
            let mut new = B::NONE;
            for reached in &mut reached {
                let mut landings = B::NONE;
                for (line, &ends) in self.lines.iter().zip(&ends) {
                    let hop = 2 * line.step;
                    landings = landings | (*reached & ends) << hop | *reached >> hop & ends;
                }
                landings = landings & !occupied;
                new = new | landings & !*reached;
                *reached = *reached | landings;
            }
            is_growing = new != B::NONE;
        }
        from_fn(|place| (reached[place] | B::of(self.neighbours[usize::from(pieces[place] % 128)])) & !occupied)
    }
}

/// Shows `each` the number of every cell, ascending.
#[inline(always)]
pub fn for_each_number(mut cells: Cells, mut each: impl FnMut(u8)) {
    let mut first = 0;
    while cells != 0 {
        let mut half = cells as u64;
        while half != 0 {
            each(first + half.trailing_zeros() as u8);
            half = half.rest();
        }
        cells >>= 64;
        first += 64;
    }
}

/// The side that has up to four cells.
pub fn side(cells: Cells) -> Side {
    let mut side = [NO_PIECE; 4];
    for_each_number(cells, |number| side = with([side[0], side[1], side[2]], number));
    side
}

/// The cells on which one more piece leaves an area full.
#[inline(always)]
pub fn filling<B: Bits>(area: B, occupied: B) -> B {
    match area & !occupied {
        gaps if gaps == B::NONE => !B::NONE,
        gaps if gaps.rest() == B::NONE => gaps,
        _ => B::NONE,
    }
}

/// A side of so many pieces without the one in a place of its list.
#[inline(always)]
pub fn without<const PIECES: usize>(side: Side, place: usize) -> [u8; 3] {
    from_fn(|at| {
        if at + 1 >= PIECES {
            NO_PIECE
        } else if at < place {
            side[at]
        } else {
            side[at + 1]
        }
    })
}

/// Those pieces and one more, in order.
#[inline(always)]
pub fn with([a, b, c]: [u8; 3], new: u8) -> Side {
    [a.min(new), a.max(b.min(new)), b.max(c.min(new)), c.max(new)]
}
