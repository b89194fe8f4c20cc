//! The jumps over the opponent's last piece. It blocks no jump over itself, and its placements fit in one word, so all
//! the ways to take it in one direction are two masks from a table.
//!
//! ```text
//! a diagonal, from a flying king     K a b c X e f      X is a piece of its own, or one already jumped
//! it could take on an empty board    . 1 1 1 1 1 .      not on f, since nothing is behind it
//! the shadow of X                    . . . 1 1 1 1      from the square before X on
//! so it can take on                  . 1 1 . . . .
//! ```

use super::route::{Route, bit_of};
use setrograde_games::draughts::{Board, DIRECTIONS, Rules, squares};

/// Past every square of a board. It stands for no blocker, and casts no shadow.
const BEYOND: usize = 64;

/// From one square in one direction.
#[derive(Clone, Copy, Default)]
struct Ray {
    /// The squares beyond it.
    squares: u64,
    /// The columns in which a piece on it can jump on an empty board: one that does not fly, and one that does.
    jumps: [u64; 2],
    /// The columns in which a piece on it keeps one from further back from jumping.
    shadow: u64,
}

/// The rays of every square, for the columns of a man or of a king.
pub struct Lone([[Ray; BEYOND + 1]; DIRECTIONS]);

impl Lone {
    /// `column` gives the column with the piece on a square, as a set.
    pub fn new(board: Board, column: impl Fn(usize) -> u64) -> Lone {
        let columns = |set: u64| squares(set).map(&column).sum::<u64>();
        let mut rays = [[Ray::default(); BEYOND + 1]; DIRECTIONS];
        for square in squares(board.all()) {
            for (direction, rays) in rays.iter_mut().enumerate().take(board.directions()) {
                let next = |&set: &u64| Some(board.step(set, direction)).filter(|&next| next != 0);
                let beyond: u64 = std::iter::successors(next(&(1 << square)), next).sum();
                let with_room_behind = beyond & board.step(beyond, direction ^ 2);
                rays[square] = Ray {
                    squares: beyond,
                    jumps: [with_room_behind & board.step(1 << square, direction), with_room_behind].map(columns),
                    shadow: columns(board.step(1 << square, direction ^ 2) | 1 << square | beyond),
                };
            }
        }
        Lone(rays)
    }

    /// The columns in which a route can go on and take the piece, if the rules let it take one of this kind. `rest` is the
    /// squares of the mover's other pieces.
    #[inline(always)]
    pub fn can_take(&self, rules: &Rules, route: &Route, rest: u64) -> u64 {
        let along = |direction: usize| {
            let rays = &self.0[direction % DIRECTIONS];
            let ray = &rays[bit_of(route.at) & 63];
            let blockers = ray.squares & (route.blocked | rest);
            let nearest = match direction & 2 {
                0 => bit_of(blockers),
                _ => blockers.checked_ilog2().map_or(BEYOND, |highest| highest as usize),
            };
            ray.jumps[usize::from(route.flies(rules))] & !rays[nearest].shadow
        };
        // The usual sets are written out, so that each direction has its own code.
        match route.directions(rules) {
            0b0011 => along(0) | along(1),
            0b1111 => along(0) | along(1) | along(2) | along(3),
            directions => squares(directions).fold(0, |columns, direction| columns | along(direction)),
        }
    }
}
