//! Legal moves.

use super::{Choice, Colour, Pieces, Position, squares};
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
        if self.variant.rules().takes_kings(false) {
            return self.attackers(self.ours, self.theirs.all());
        }
        let men = Pieces { men: self.ours.men, kings: 0 };
        let kings = Pieces { men: 0, kings: self.ours.kings };
        self.attackers(men, self.theirs.men) | self.attackers(kings, self.theirs.all())
    }

    /// Those of some of the mover's pieces that can jump one of `prey`. Every probe asks, so each direction has its own code.
    #[inline(always)]
    fn attackers(&self, pieces: Pieces, prey: u64) -> u64 {
        let rules = self.variant.rules();
        let empty = self.empty();
        let short = self.variant.board().width();
        let long = short + 1;

        // From an empty square, back over the prey, to where the jump starts. A bit that leaves the board meets no piece.
        let starts_up = |shift: usize| ((empty >> shift) & prey) >> shift;
        let starts_down = |shift: usize| ((empty << shift) & prey) << shift;
        let starts = [starts_up(short), starts_up(long), starts_down(short), starts_down(long)];
        let up = starts[0] | starts[1];
        let down = starts[2] | starts[3];

        let forward = if self.mover == Colour::Black { up } else { down };
        let of_men = if rules.jumps_backward(false) { up | down } else { forward };
        let mut of_kings = up | down;
        if rules.flies(pieces.kings != 0) {
            for (direction, mut from) in starts.into_iter().enumerate() {
                while from & empty != 0 {
                    from = self.variant.board().step(from & empty, direction ^ 2);
                    of_kings |= from;
                }
            }
        }
        (pieces.men & of_men) | (pieces.kings & of_kings)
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
        if capturers == 0 {
            return self.for_each_step(visit);
        }
        let rules = self.variant.rules();
        let precedence =
            |route: &Move, kings| rules.precedence(route.captured.count_ones(), route.starts_as_king, kings);
        let mut best = 0;
        if rules.choice != Choice::Free {
            self.for_each_capture(capturers, &mut |route, kings| best = best.max(precedence(route, kings)));
        }
        self.for_each_capture(capturers, &mut |route, kings| {
            if precedence(route, kings) == best {
                visit(route);
            }
        });
    }

    /// The position after one of its own [`moves`](Self::moves). Any other move gives a meaningless position.
    #[inline]
    pub fn play_unchecked(&self, played: &Move) -> Position {
        let moved = self.ours.without(played.from).with(played.to, played.ends_as_king);
        Position {
            variant: self.variant,
            mover: !self.mover,
            ours: self.theirs.without(played.captured),
            theirs: moved,
        }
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
        let empty = self.empty();
        for from in squares(self.ours.all()).map(|square| 1 << square) {
            let is_king = self.ours.kings & from != 0;
            for direction in if is_king { 0..4 } else { self.forward() } {
                let mut to = board.step(from, direction) & empty;
                while to != 0 {
                    let ends_as_king = is_king || to & self.crowning_row() != 0;
                    visit(&Move { from, to, captured: 0, starts_as_king: is_king, ends_as_king, landings: 0 });
                    to = if self.variant.rules().flies(is_king) { board.step(to, direction) & empty } else { 0 };
                }
            }
        }
    }

    /// `visit` is also told which of the pieces taken are kings, as [`Rules::precedence`](super::Rules::precedence) is.
    fn for_each_capture(&self, capturers: u64, visit: &mut impl FnMut(&Move, u32)) {
        for from in squares(capturers).map(|square| 1 << square) {
            let is_king = self.ours.kings & from != 0;
            let start =
                Move { from, to: from, captured: 0, starts_as_king: is_king, ends_as_king: is_king, landings: 0 };
            self.jump_on(&start, 0, None, visit);
        }
    }

    /// Visits every way to finish a capture with at least one more jump, and returns whether there is one.
    fn jump_on(&self, so_far: &Move, kings: u32, barred: Option<usize>, visit: &mut impl FnMut(&Move, u32)) -> bool {
        let rules = self.variant.rules();
        let board = rules.board;
        // Jumped pieces stay until the move ends, and the square that the piece left is empty.
        let empty = self.empty() | so_far.from;
        let is_king = so_far.ends_as_king;
        let prey = if rules.takes_kings(is_king) { self.theirs.all() } else { self.theirs.men } & !so_far.captured;
        let flies = rules.flies(is_king);
        let mut found = false;
        for direction in if rules.jumps_backward(is_king) { 0..4 } else { self.forward() } {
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
            let kings = kings << 1 | u32::from(over & self.theirs.kings != 0);
            let land = |to: u64, may_crown: bool| Move {
                to,
                captured: so_far.captured | over,
                ends_as_king: is_king || may_crown && to & self.crowning_row() != 0,
                landings: so_far.landings << 6 | u128::from(to.trailing_zeros()),
                ..*so_far
            };
            // Going straight on is one route, wherever a flying king touches down between the two pieces.
            let goes_on = |went, to| {
                let landed = land(to, rules.crowns_on_the_way());
                let barred = (to != first).then_some(direction);
                self.jump_on(&landed, kings, barred, visit) | went
            };
            if !landings.clone().fold(false, goes_on) {
                landings.for_each(|to| visit(&land(to, true), kings));
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::Variant;
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    /// The twin of [`Position::capturers`]: it tries every piece, one jump at a time.
    fn plain_capturers(position: &Position) -> u64 {
        let mut capturers = 0;
        position.for_each_capture(position.ours.all(), &mut |route, _| capturers |= route.from);
        capturers
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 4096,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn capturers_agree_with_their_twin(
            variant in select(Variant::ALL),
            sparse: [u64; 2],
            black: u64,
            kings: u64,
            white_moves: bool,
        ) {
            let occupied = variant.board().all() & sparse[0] & sparse[1];
            let pieces = |set: u64| Pieces { men: occupied & set & !kings, kings: occupied & set & kings };
            let position = Position::black_to_move_unchecked(variant, pieces(black), pieces(!black));
            let position = if white_moves { position.colours_swapped() } else { position };
            prop_assert_eq!(position.capturers(), plain_capturers(&position));
        }
    }
}
