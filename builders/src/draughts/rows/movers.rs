//! The rows whose captures are sought together.
//!
//! Neighbouring placements have most of their pieces on the same squares. So the routes from one square are followed once, for all
//! the rows with a piece on it, and a set of rows is a word with a bit for each. They differ only in where their other pieces
//! bar the way, and in the placement that a capture leaves.

use super::replies::{Ending, Replies};
use super::route::{Route, bit_of};
use setrograde_games::draughts::{Board, Pieces, Rules, squares};

/// A power of two would put the words of one row in the same few places of the processor's cache.
pub const MOST_ROWS: usize = 60;

/// What the rows in hand have beside the piece that captures.
pub struct Movers {
    /// For each row, the other pieces.
    rest: [Pieces; 64],
    /// For each square, the rows with one of those on it.
    occupied: [u64; 64],
    /// For each square on which a capture ends, for whether the piece is crowned, and for each row.
    endings: Vec<[[Ending; 64]; 2]>,
    /// The rows for which those have been worked out.
    known: [[u64; 2]; 64],
}

/// For each square, the rows with a man on it and those with a king.
pub fn holding(placements: &[Pieces]) -> [[u64; 2]; 64] {
    let mut holding = [[0; 2]; 64];
    for (row, pieces) in placements.iter().enumerate() {
        for square in squares(pieces.all()) {
            holding[square][(pieces.kings >> square & 1) as usize] |= 1 << row;
        }
    }
    holding
}

impl Movers {
    pub fn new(board: Board) -> Movers {
        let endings = vec![[[Ending::NONE; 64]; 2]; board.span()];
        Movers { rest: [Pieces::default(); 64], occupied: [0; 64], endings, known: [[0; 2]; 64] }
    }

    /// Turns to the piece with which a route starts.
    pub fn start(&mut self, placements: &[Pieces], holding: &[[u64; 2]; 64], route: &Route) {
        self.occupied = holding.map(|[men, kings]| men | kings);
        self.occupied[bit_of(route.at)] = 0;
        self.known = [[0; 2]; 64];
        for row in squares(route.rows) {
            self.rest[row] = placements[row].without(route.at);
        }
    }

    #[inline(always)]
    pub fn rest(&self, row: usize) -> Pieces {
        self.rest[row % 64]
    }

    /// A route one square further on, if any of its rows has room there.
    #[inline(always)]
    pub fn stepped(&self, rules: &Rules, route: &Route, direction: usize) -> Option<Route> {
        let at = route.step(rules, route.at, direction);
        let rows = route.rows & !self.occupied[bit_of(at) % 64];
        (at != 0 && rows != 0).then(|| route.moved_to(at, rows))
    }

    /// For each row of a route, where the pieces are listed if the move ends here. Many routes of one piece end alike.
    #[inline(always)]
    pub fn endings<const N: usize>(&mut self, rules: &Rules, route: &Route, replies: &Replies<N>) -> &[Ending; 64] {
        let is_crowned = route.is_crowned(rules);
        let known = &mut self.known[bit_of(route.at) % 64][usize::from(is_crowned)];
        let endings = &mut self.endings[bit_of(route.at)][usize::from(is_crowned)];
        for row in squares(route.rows & !*known) {
            endings[row] = replies.locate(self.rest[row].with(route.at, route.ends_as_king(rules)), is_crowned);
        }
        *known |= route.rows;
        endings
    }
}
