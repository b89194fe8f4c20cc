//! Legal moves.

use super::{Choice, Colour, Crowning, Position, squares};
use std::ops::Range;

/// A legal move of some position. Squares are sets of a [`Board`](super::Board).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(super) from: u64,
    pub(super) to: u64,
    pub(super) captured: u64,
    starts_as_king: bool,
    pub(super) ends_as_king: bool,
    /// For a capture, six bits for each square landed on, the last lowest.
    landings: u128,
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

    /// Whether it can never be undone: a capture, or the move of a man.
    #[inline]
    pub const fn converts(&self) -> bool {
        self.captured != 0 || !self.starts_as_king
    }

    /// The bit number of each square where the piece stands on the way, first to last.
    pub fn route(&self) -> impl Iterator<Item = usize> + '_ {
        let between =
            (1..self.captured.count_ones().min(21)).rev().map(|jump| (self.landings >> (6 * jump)) as usize & 63);
        squares(self.from).chain(between).chain(squares(self.to))
    }

    fn same_result(&self, other: &Move) -> bool {
        Move { landings: other.landings, ..*self } == *other
    }
}

impl Position {
    #[inline]
    fn empty(&self) -> u64 {
        self.variant.board().all() & !(self.ours.all() | self.theirs.all())
    }

    #[inline]
    fn forward(&self) -> Range<usize> {
        if self.mover == Colour::Black { 0..2 } else { 2..4 }
    }

    #[inline]
    fn crowning_row(&self) -> u64 {
        let board = self.variant.board();
        if self.mover == Colour::Black { board.far_row() } else { (1 << board.width()) - 1 }
    }

    /// The mover's pieces that can capture.
    #[inline]
    fn capturers(&self) -> u64 {
        let (rules, board, empty) = (self.variant.rules(), self.variant.board(), self.empty());
        let prey_of_men = if rules.men_capture_kings { self.theirs.all() } else { self.theirs.men };
        let mut capturers = 0;
        for direction in 0..4 {
            let back = |set| board.step(set, direction ^ 2);
            let exposed = back(empty);
            if rules.men_capture_backward || self.forward().contains(&direction) {
                capturers |= self.ours.men & back(exposed & prey_of_men);
            }
            let mut from = back(exposed & self.theirs.all());
            capturers |= self.ours.kings & from;
            while rules.flying_kings && from & empty != 0 {
                from = back(from & empty);
                capturers |= self.ours.kings & from;
            }
        }
        capturers
    }

    /// Whether the mover has a capture, and so must make one.
    #[inline]
    pub fn must_capture(&self) -> bool {
        self.capturers() != 0
    }

    /// Shows `visit` every legal move without allocating. Captures with the same result come once for each route.
    #[inline]
    pub fn for_each_route(&self, mut visit: impl FnMut(&Move)) {
        let capturers = self.capturers();
        if capturers == 0 {
            return self.for_each_step(visit);
        }
        let mut best = 0;
        if self.variant.rules().choice != Choice::Free {
            self.for_each_capture(capturers, &mut |route, kings| best = best.max(self.precedence(route, kings)));
        }
        self.for_each_capture(capturers, &mut |route, kings| {
            if self.precedence(route, kings) == best {
                visit(route);
            }
        });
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
        let (board, empty) = (self.variant.board(), self.empty());
        for from in squares(self.ours.all()).map(|square| 1 << square) {
            let is_king = self.ours.kings & from != 0;
            for direction in if is_king { 0..4 } else { self.forward() } {
                let mut to = board.step(from, direction) & empty;
                while to != 0 {
                    let ends_as_king = is_king || to & self.crowning_row() != 0;
                    visit(&Move { from, to, captured: 0, starts_as_king: is_king, ends_as_king, landings: 0 });
                    to = if is_king && self.variant.rules().flying_kings {
                        board.step(to, direction) & empty
                    } else {
                        0
                    };
                }
            }
        }
    }

    /// Only the captures of the highest precedence are legal. `kings` has a bit for each piece taken, the last lowest.
    #[inline]
    fn precedence(&self, route: &Move, kings: u64) -> u64 {
        let pieces = u64::from(route.captured.count_ones());
        match self.variant.rules().choice {
            Choice::Free => 0,
            Choice::MostPieces => pieces,
            Choice::Italian => {
                pieces << 48 | u64::from(route.starts_as_king) << 47 | u64::from(kings.count_ones()) << 40 | kings
            }
        }
    }

    fn for_each_capture(&self, capturers: u64, visit: &mut impl FnMut(&Move, u64)) {
        for from in squares(capturers).map(|square| 1 << square) {
            let is_king = self.ours.kings & from != 0;
            let start =
                Move { from, to: from, captured: 0, starts_as_king: is_king, ends_as_king: is_king, landings: 0 };
            self.jump_on(&start, 0, None, visit);
        }
    }

    /// Visits every way to finish a capture with at least one more jump, and returns whether there is one.
    fn jump_on(&self, so_far: &Move, kings: u64, barred: Option<usize>, visit: &mut impl FnMut(&Move, u64)) -> bool {
        let (rules, board) = (self.variant.rules(), self.variant.board());
        // Jumped pieces stay until the move ends, and the square that the piece left is empty.
        let (empty, is_king) = (self.empty() | so_far.from, so_far.ends_as_king);
        let prey =
            if is_king || rules.men_capture_kings { self.theirs.all() } else { self.theirs.men } & !so_far.captured;
        let (flies, mut found) = (is_king && rules.flying_kings, false);
        for direction in if is_king || rules.men_capture_backward { 0..4 } else { self.forward() } {
            let mut over = board.step(so_far.to, direction);
            while flies && over & empty != 0 {
                over = board.step(over, direction);
            }
            let first = board.step(over & prey, direction) & empty;
            if first == 0 || barred == Some(direction) {
                continue;
            }
            found = true;
            let landings = std::iter::successors(Some(first), |&to| {
                Some(board.step(to, direction) & empty).filter(|&to| flies && to != 0)
            });
            let kings = kings << 1 | u64::from(over & self.theirs.kings != 0);
            let land = |to: u64, may_crown: bool| Move {
                to,
                captured: so_far.captured | over,
                ends_as_king: is_king || may_crown && to & self.crowning_row() != 0,
                landings: so_far.landings << 6 | u128::from(to.trailing_zeros()),
                ..*so_far
            };
            // Going straight on is one route, wherever a flying king touches down between the two pieces.
            let goes_on = |went, to| {
                let (landed, barred) =
                    (land(to, rules.crowning == Crowning::AtOnce), (to != first).then_some(direction));
                self.jump_on(&landed, kings, barred, visit) | went
            };
            if !landings.clone().fold(false, goes_on) {
                landings.for_each(|to| visit(&land(to, true), kings));
            }
        }
        found
    }
}
