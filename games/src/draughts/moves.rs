//! Legal moves.

use super::{Colour, Position, squares};

/// A legal move of some position. Squares are sets of a [`Board`](super::Board).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(super) from: u64,
    pub(super) to: u64,
    pub(super) captured: u64,
    pub(super) starts_as_king: bool,
    pub(super) ends_as_king: bool,
    /// For a capture, six bits for each square landed on, the last lowest.
    pub(super) landings: u128,
}

impl Move {
    /// The square that the piece leaves.
    #[inline]
    pub const fn from(&self) -> u64 {
        self.from
    }

    /// The square where it ends.
    #[inline]
    pub const fn to(&self) -> u64 {
        self.to
    }

    /// The squares of the pieces that it takes.
    #[inline]
    pub const fn captured(&self) -> u64 {
        self.captured
    }

    /// Whether a man becomes a king.
    #[inline]
    pub const fn crowns(&self) -> bool {
        self.ends_as_king && !self.starts_as_king
    }

    /// Whether it can never be undone: a capture, or a man's move forward.
    #[inline]
    pub const fn converts(&self) -> bool {
        // Only a sideways step is to the next bit.
        self.captured != 0 || !self.starts_as_king && (self.from << 1 | self.from >> 1) & self.to == 0
    }

    /// The bit number of each square where the piece stands on the way, first to last.
    pub fn route(&self) -> impl Iterator<Item = usize> + '_ {
        let between =
            (1..self.captured.count_ones().min(21)).rev().map(|jump| (self.landings >> (6 * jump)) as usize & 63);
        squares(self.from).chain(between).chain(squares(self.to))
    }

    /// Whether it is another route of the same move.
    #[inline]
    pub fn same_result(&self, other: &Move) -> bool {
        Move { landings: other.landings, ..*self } == *other
    }
}

impl Position {
    #[inline]
    pub(super) fn empty(&self) -> u64 {
        self.variant.board().all() & !(self.ours.all() | self.theirs.all())
    }

    #[inline]
    pub(super) fn crowning_row(&self) -> u64 {
        let board = self.variant.board();
        if self.mover == Colour::Black { board.far_row() } else { (1 << board.width()) - 1 }
    }

    /// Whether the mover has a capture, and so must make one.
    #[inline]
    pub fn must_capture(&self) -> bool {
        self.capturers() != 0
    }

    /// Whether the side that is not to move would have a capture if it were.
    #[inline]
    pub fn is_threatened(&self) -> bool {
        self.passed().must_capture()
    }

    /// Whether neither side has a capture. These are the positions that engines probe.
    #[inline]
    pub fn is_calm(&self) -> bool {
        !self.must_capture() && !self.is_threatened()
    }

    /// Shows `visit` every legal move without allocating. Captures with the same result come once for each route.
    #[inline]
    pub fn for_each_route(&self, mut visit: impl FnMut(&Move)) {
        let capturers = self.capturers();
        if capturers == 0 { self.for_each_step(visit) } else { self.for_each_capture(capturers, &mut visit) }
    }

    /// The position after one of its own [`moves`](Self::moves). Any other move gives a meaningless position.
    #[inline]
    pub fn play_unchecked(&self, played: &Move) -> Position {
        let board = self.variant.board();
        let moved = if board.has_streaks() && !played.converts() {
            self.ours.after_kings_step(board, played.from, played.to)
        } else {
            self.ours.without(played.from).with(played.to, played.ends_as_king)
        };
        let ours = self.theirs.after_losing(played.captured);
        Position { variant: self.variant, mover: !self.mover, ours, theirs: moved }
    }

    /// The legal moves, with one route for each result.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves: Vec<Move> = Vec::new();
        self.for_each_route(|route| {
            if route.captured == 0 || !moves.iter().any(|known| known.same_result(route)) {
                moves.push(*route);
            }
        });
        moves
    }

    #[inline]
    fn for_each_step(&self, mut visit: impl FnMut(&Move)) {
        let board = self.variant.board();
        let empty = if self.is_won_by_crowning() { 0 } else { self.empty() };
        let of_men = board.forward(self.mover) | board.sideways();
        for from in squares(self.ours.men | self.ours.free_kings()).map(|square| 1 << square) {
            let is_king = self.ours.kings & from != 0;
            for direction in squares(if is_king { 0b1111 } else { of_men }) {
                let mut to = board.step(from, direction) & empty;
                while to != 0 {
                    let ends_as_king = is_king || to & self.crowning_row() != 0;
                    visit(&Move { from, to, captured: 0, starts_as_king: is_king, ends_as_king, landings: 0 });
                    to = if self.variant.rules().flies(is_king) { board.step(to, direction) & empty } else { 0 };
                }
            }
        }
    }
}
