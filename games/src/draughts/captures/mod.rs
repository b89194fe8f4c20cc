//! Captures. The squares from which a jump can start are found all at once, so a route tries no jump that fails.

use super::{Board, Choice, Colour, Move, Position, squares};

/// For each direction, the squares from which a piece could jump that way. Bits off the board mean nothing.
type Starts = [u64; 4];

/// The routes that differ only in where they stop after their last jump.
#[derive(Clone, Copy)]
struct Ending {
    /// It has taken all its pieces, but has yet to land.
    so_far: Move,
    stops: u64,
    direction: usize,
    /// Which of the pieces taken are kings, as [`Rules::precedence`](super::Rules::precedence) is told.
    kings: u32,
}

/// Where a piece could start a jump over one of `prey`. A constant board makes the shifts constant.
#[inline(always)]
fn starts_on(board: Board, prey: u64, empty: u64, flies: bool) -> Starts {
    let mut starts = [0; 4];
    for (direction, starts) in starts.iter_mut().enumerate() {
        // From an empty square, back over the prey, to where the jump starts.
        let back = direction ^ 2;
        *starts = board.step(board.step(empty, back) & prey, back);
    }
    if flies {
        for (direction, starts) in starts.iter_mut().enumerate() {
            let back = direction ^ 2;
            *starts |= board.step(board.slide(*starts & empty, back, empty), back);
        }
    }
    starts
}

/// The first square of a line of them, going in a direction.
#[inline(always)]
fn nearest(line: u64, direction: usize) -> u64 {
    if direction < 2 { line & line.wrapping_neg() } else { 1 << (line | 1).ilog2() }
}

/// The squares of a line, in the order of a direction.
#[inline(always)]
fn along(mut line: u64, direction: usize) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let square = (line != 0).then(|| nearest(line, direction))?;
        line ^= square;
        Some(square)
    })
}

#[inline(always)]
fn any(starts: Starts) -> u64 {
    starts[0] | starts[1] | starts[2] | starts[3]
}

impl Position {
    /// Where one of the mover's kings or men could jump, once some pieces are `captured`.
    #[inline(always)]
    fn starts(&self, board: Board, is_king: bool, captured: u64, empty: u64) -> Starts {
        let rules = self.variant.rules();
        let prey = if rules.takes_kings(is_king) { self.theirs.all() } else { self.theirs.men };
        let starts = starts_on(board, prey & !captured, empty, rules.flies(is_king));
        if rules.jumps_backward(is_king) {
            return starts;
        }
        let is_black = u64::from(self.mover == Colour::Black).wrapping_neg();
        [starts[0] & is_black, starts[1] & is_black, starts[2] & !is_black, starts[3] & !is_black]
    }

    /// The mover's pieces that can capture. Every probe asks, so each board has its own code.
    pub(super) fn capturers(&self) -> u64 {
        if self.variant.board() == Board::SMALL {
            self.capturers_on(Board::SMALL)
        } else if self.is_won_by_crowning() {
            0
        } else {
            self.capturers_on(Board::LARGE)
        }
    }

    #[inline(always)]
    fn capturers_on(&self, board: Board) -> u64 {
        let empty = self.empty();
        let men = self.ours.men & any(self.starts(board, false, 0, empty));
        men | self.ours.kings & any(self.starts(board, true, 0, empty))
    }

    /// Shows `visit` the legal captures of some pieces, once for each route.
    #[inline]
    pub(super) fn for_each_capture(&self, capturers: u64, visit: &mut impl FnMut(&Move)) {
        self.for_each_legal_ending(capturers, &mut |ending| {
            along(ending.stops, ending.direction).for_each(|to| visit(&self.landed(&ending.so_far, to, true)));
        });
    }

    fn for_each_legal_ending(&self, capturers: u64, visit: &mut dyn FnMut(&Ending)) {
        let rules = self.variant.rules();
        // Every capture of a lone piece takes as many.
        if rules.choice == Choice::Free || rules.choice == Choice::MostPieces && self.theirs.all().is_power_of_two() {
            return self.for_each_ending(capturers, visit);
        }
        let precedence = |Ending { so_far, kings, .. }: &Ending| {
            rules.precedence(so_far.captured.count_ones(), so_far.starts_as_king, *kings)
        };
        let mut best = 0;
        // Most often one ending comes before all others, and they need not be found again.
        let mut only = None;
        self.for_each_ending(capturers, &mut |ending| {
            let rank = precedence(ending) + 1;
            if rank >= best {
                only = (rank > best).then_some(*ending);
                best = rank;
            }
        });
        match only {
            Some(ending) => visit(&ending),
            None => self.for_each_ending(capturers, &mut |ending| {
                if precedence(ending) + 1 == best {
                    visit(ending);
                }
            }),
        }
    }

    fn for_each_ending(&self, capturers: u64, visit: &mut dyn FnMut(&Ending)) {
        if self.variant.board() == Board::SMALL {
            self.start_jumps::<false>(capturers, visit);
        } else {
            self.start_jumps::<true>(capturers, visit);
        }
    }

    fn start_jumps<const IS_LARGE: bool>(&self, capturers: u64, visit: &mut dyn FnMut(&Ending)) {
        let board = if IS_LARGE { Board::LARGE } else { Board::SMALL };
        for from in squares(capturers).map(|square| 1 << square) {
            let is_king = self.ours.kings & from != 0;
            let start =
                Move { from, to: from, captured: 0, starts_as_king: is_king, ends_as_king: is_king, landings: 0 };
            self.jump_on::<IS_LARGE>(&start, 0, self.starts(board, is_king, 0, self.empty() | from), visit);
        }
    }

    /// Visits every way to finish a capture with one of these jumps next.
    fn jump_on<const IS_LARGE: bool>(&self, so_far: &Move, kings: u32, starts: Starts, visit: &mut dyn FnMut(&Ending)) {
        let board = if IS_LARGE { Board::LARGE } else { Board::SMALL };
        let rules = self.variant.rules();
        // Jumped pieces stay until the move ends, and the square that the piece left is empty.
        let empty = self.empty() | so_far.from;
        let flies = rules.flies(so_far.ends_as_king);
        let directions =
            (0..4).fold(0, |set, direction| set | u64::from(starts[direction] & so_far.to != 0) << direction);
        for direction in squares(directions) {
            let ray = |square: u64| RAYS[usize::from(IS_LARGE)][direction % 4][square.trailing_zeros() as usize % 64];
            let over = nearest(ray(so_far.to) & !empty, direction);
            let first = nearest(ray(over), direction);
            let mut stops = first;
            if flies {
                let blocked = ray(over) & !empty;
                let behind = if blocked == 0 { 0 } else { ray(nearest(blocked, direction)) };
                stops = ray(over) & empty & !behind;
            }
            let kings = kings << 1 | u32::from(over & self.theirs.kings != 0);
            let so_far = Move { captured: so_far.captured | over, ..*so_far };
            let is_king = self.landed(&so_far, first, rules.crowns_on_the_way()).ends_as_king;
            let mut next = self.starts(board, is_king, so_far.captured, empty);
            // Going straight on is one route, wherever a flying king touches down between the two pieces.
            next[direction % 4] &= first;
            if stops & any(next) == 0 {
                let stops = if rules.stops_anywhere(so_far.ends_as_king, kings & 1 == 1) { stops } else { first };
                visit(&Ending { so_far, stops, direction, kings });
            }
            for to in along(stops & any(next), direction) {
                self.jump_on::<IS_LARGE>(&self.landed(&so_far, to, rules.crowns_on_the_way()), kings, next, visit);
            }
        }
    }

    #[inline(always)]
    fn landed(&self, so_far: &Move, to: u64, may_crown: bool) -> Move {
        Move {
            to,
            ends_as_king: so_far.ends_as_king | may_crown & (to & self.crowning_row() != 0),
            landings: so_far.landings << 6 | u128::from(to.trailing_zeros()),
            ..*so_far
        }
    }
}

/// For the small board and the large, each direction and each bit number: the squares from there to the edge.
static RAYS: [[[u64; 64]; 4]; 2] = [rays(Board::SMALL), rays(Board::LARGE)];

const fn rays(board: Board) -> [[u64; 64]; 4] {
    let mut rays = [[0; 64]; 4];
    let mut at = 0;
    while at < 4 * 64 {
        let direction = at / 64;
        let mut square = board.step(1 << (at % 64), direction);
        while square != 0 {
            rays[direction][at % 64] |= square;
            square = board.step(square, direction);
        }
        at += 1;
    }
    rays
}

#[cfg(test)]
mod tests;
