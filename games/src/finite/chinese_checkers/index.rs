//! The entry of a position: the rank of the mover's cells, and within that the rank of the opponent's among the cells that
//! are left.
//!
//! The number of pieces is a constant here, so that the loops unroll.

use super::board::{Board, NO_PIECE, Side};
use crate::finite::combinations::{CHOOSE, take_largest, triple};
use std::array::from_fn;

/// How many of some cells are below another.
#[inline(always)]
fn below(cells: &[u8], limit: u8) -> usize {
    cells.iter().fold(0, |count, &cell| count + usize::from(cell < limit))
}

/// Numbers the positions of one table.
#[derive(Clone, Copy)]
pub struct Numbering<const PIECES: usize> {
    board: &'static Board,
    cells: u8,
    /// The entries that share the mover's cells.
    row: u64,
}

impl<const PIECES: usize> Numbering<PIECES> {
    #[inline(always)]
    pub fn new(size: u8) -> Self {
        let cells = size * size;
        Numbering { board: Board::of(size), cells, row: CHOOSE[PIECES][usize::from(cells - PIECES as u8)] }
    }

    #[inline(always)]
    fn rank(side: Side) -> u64 {
        let mut rank = 0;
        for place in 0..PIECES {
            rank += CHOOSE[place + 1][usize::from(side[place])];
        }
        rank
    }

    #[inline(always)]
    fn members(self, mut rank: u64) -> Side {
        let mut side = [NO_PIECE; 4];
        if PIECES == 4 {
            side[3] = take_largest(&mut rank, 4, self.cells);
        }
        // Fewer than three members are the first of a triple whose others lie past the last cell.
        for place in PIECES..3 {
            rank += CHOOSE[place + 1][usize::from(self.cells) - 1 + place];
        }
        side[..PIECES.min(3)].copy_from_slice(&triple(rank)[..PIECES.min(3)]);
        side
    }

    /// An opposing piece's number among the cells that some of the mover's leave free.
    #[inline(always)]
    fn among_free(self, opposing: u8, taken: &[u8]) -> u8 {
        let cell = self.board.turned(opposing);
        cell - below(taken, cell) as u8
    }

    /// Those of the first few of a side. Seen from the mover's side, they come in the other order.
    #[inline(always)]
    fn all_among_free<const PLACES: usize>(self, opposing: &[u8], taken: &[u8]) -> [u8; PLACES] {
        let mut numbers = [NO_PIECE; PLACES];
        for (number, &opposing) in numbers.iter_mut().zip(opposing.iter().rev()) {
            *number = self.among_free(opposing, taken);
        }
        numbers
    }

    #[inline(always)]
    pub fn entry(self, mover: Side, other: Side) -> u64 {
        Self::rank(mover) * self.row + Self::rank(self.all_among_free(&other[..PIECES], &mover[..PIECES]))
    }

    /// For each place that one more cell may take among the `rest`, what those add to the rank.
    #[inline(always)]
    fn ranks_of_rest(rest: [u8; 3]) -> [u64; 4] {
        let mut ranks = [0; 4];
        for (new, rank) in ranks[..PIECES].iter_mut().enumerate() {
            for (place, &cell) in rest[..PIECES - 1].iter().enumerate() {
                *rank += CHOOSE[place + 1 + usize::from(place >= new)][usize::from(cell)];
            }
        }
        ranks
    }

    /// The rank of the `rest` with each other cell.
    #[inline(always)]
    fn ranks_with(rest: [u8; 3]) -> impl Fn(u8) -> u64 {
        let of_rest = Self::ranks_of_rest(rest);
        #[inline(always)]
        move |cell| {
            let place = below(&rest[..PIECES - 1], cell);
            of_rest[place] + CHOOSE[place + 1][usize::from(cell)]
        }
    }

    /// The [`entry`](Self::entry) for each cell of the opponent's last piece, given the `rest`.
    #[inline(always)]
    pub fn entries_by_other(self, mover: Side, rest: [u8; 3]) -> impl Fn(u8) -> u64 {
        let first = Self::rank(mover) * self.row;
        let rank = Self::ranks_with(self.all_among_free(&rest[..PIECES - 1], &mover[..PIECES]));
        #[inline(always)]
        move |cell| first + rank(self.among_free(cell, &mover[..PIECES]))
    }

    /// The same for each cell of the mover's last piece.
    #[inline(always)]
    pub fn entries_by_mover(self, rest: [u8; 3], other: Side) -> impl Fn(u8) -> u64 {
        let cells: Side = self.all_among_free(&other[..PIECES], &[]);
        let among_rest: Side = self.all_among_free(&other[..PIECES], &rest[..PIECES - 1]);
        // By the opposing pieces that are below the last one. It takes one from the number of each of the others.
        let mut of_other = [0; 5];
        for (below, rank) in of_other[..=PIECES].iter_mut().enumerate() {
            *rank = Self::rank(from_fn(|place| among_rest[place].wrapping_sub(u8::from(place >= below))));
        }
        let rank = Self::ranks_with(rest);
        #[inline(always)]
        move |cell| rank(cell) * self.row + of_other[below(&cells[..PIECES], cell)]
    }

    /// The mover's side and the other at an entry.
    #[inline(always)]
    pub fn sides(self, entry: u64) -> [Side; 2] {
        let mover = self.members(entry / self.row);
        let among_free = self.members(entry % self.row);
        let mut other = [NO_PIECE; 4];
        for place in 0..PIECES {
            let cell = mover[..PIECES].iter().fold(among_free[place], |cell, &taken| cell + u8::from(taken <= cell));
            other[PIECES - 1 - place] = self.board.turned(cell);
        }
        [mover, other]
    }
}
