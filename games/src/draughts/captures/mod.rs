//! Captures. The squares from which a jump can start are found all at once, so a route tries no jump that fails.

use super::{Board, Choice, Colour, DIRECTIONS, Move, Position, squares};

/// For each direction, the squares from which a piece could jump that way. Bits off the board mean nothing.
type Starts<const D: usize> = [u64; D];

/// Calls a method with the number of the position's board and with its directions. As constants, they make the shifts constant.
macro_rules! on_its_board {
    ($position:ident.$method:ident($($argument:expr),*)) => {
        match $position.variant.board().number() {
            0 => $position.$method::<0, { Board::ALL[0].directions() }>($($argument),*),
            1 => $position.$method::<1, { Board::ALL[1].directions() }>($($argument),*),
            2 => $position.$method::<2, { Board::ALL[2].directions() }>($($argument),*),
            _ => $position.$method::<3, { Board::ALL[3].directions() }>($($argument),*),
        }
    };
}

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

/// Where a piece could start a jump over one of `prey`.
#[inline(always)]
fn starts_on<const D: usize>(board: Board, prey: u64, empty: u64, flies: bool) -> Starts<D> {
    let mut starts = [0; D];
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
    if direction & 2 == 0 { line & line.wrapping_neg() } else { 1 << (line | 1).ilog2() }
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
fn any<const D: usize>(starts: Starts<D>) -> u64 {
    starts.into_iter().fold(0, |any, starts| any | starts)
}

impl Position {
    /// Where one of the mover's kings or men could jump, once some pieces are `captured`.
    #[inline(always)]
    fn starts<const D: usize>(&self, board: Board, is_king: bool, captured: u64, empty: u64) -> Starts<D> {
        let rules = self.variant.rules();
        let prey = if rules.takes_kings(is_king) { self.theirs.all() } else { self.theirs.men };
        let mut starts = starts_on(board, prey & !captured, empty, rules.flies(is_king));
        if !is_king && !rules.men_capture_backward {
            let is_black = u64::from(self.mover == Colour::Black).wrapping_neg();
            for (direction, starts) in starts.iter_mut().enumerate() {
                let may = |colour| ((board.forward(colour) | board.sideways()) >> direction & 1).wrapping_neg();
                *starts &= may(Colour::Black) & is_black | may(Colour::White) & !is_black;
            }
        }
        starts
    }

    /// The mover's pieces that can capture.
    pub(super) fn capturers(&self) -> u64 {
        on_its_board!(self.capturers_on())
    }

    #[inline(always)]
    fn capturers_on<const BOARD: usize, const D: usize>(&self) -> u64 {
        let board = const { Board::ALL[BOARD] };
        if board == Board::LARGE && self.is_won_by_crowning() {
            return 0;
        }
        let empty = self.empty();
        let men = self.ours.men & any::<D>(self.starts(board, false, 0, empty));
        men | self.ours.kings & any::<D>(self.starts(board, true, 0, empty))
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
        on_its_board!(self.start_jumps(capturers, visit));
    }

    fn start_jumps<const BOARD: usize, const D: usize>(&self, capturers: u64, visit: &mut dyn FnMut(&Ending)) {
        let board = const { Board::ALL[BOARD] };
        for from in squares(capturers).map(|square| 1 << square) {
            let is_king = self.ours.kings & from != 0;
            let start =
                Move { from, to: from, captured: 0, starts_as_king: is_king, ends_as_king: is_king, landings: 0 };
            self.jump_on::<BOARD, D>(&start, 0, self.starts(board, is_king, 0, self.empty() | from), visit);
        }
    }

    /// Visits every way to finish a capture with one of these jumps next.
    fn jump_on<const BOARD: usize, const D: usize>(
        &self,
        so_far: &Move,
        kings: u32,
        starts: Starts<D>,
        visit: &mut dyn FnMut(&Ending),
    ) {
        let board = const { Board::ALL[BOARD] };
        let rules = self.variant.rules();
        let lifted = |captured: u64| if rules.lifts_at_once { captured } else { 0 };
        // The square that the piece left is empty.
        let empty = self.empty() | so_far.from | lifted(so_far.captured);
        let flies = rules.flies(so_far.ends_as_king);
        let directions =
            (0..D).fold(0, |set, direction| set | u64::from(starts[direction] & so_far.to != 0) << direction);
        for direction in squares(directions) {
            let ray = |square: u64| RAYS[BOARD][direction % D][square.trailing_zeros() as usize % 64];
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
            let mut next = self.starts::<D>(board, is_king, so_far.captured, empty | lifted(over));
            // Going straight on is one route, wherever a flying king touches down between the two pieces.
            next[direction % D] &= first;
            if rules.lifts_at_once {
                next[(direction ^ 2) % D] = 0;
            }
            if stops & any(next) == 0 {
                let stops = if rules.stops_anywhere(so_far.ends_as_king, kings & 1 == 1) { stops } else { first };
                visit(&Ending { so_far, stops, direction, kings });
            }
            for to in along(stops & any(next), direction) {
                self.jump_on::<BOARD, D>(&self.landed(&so_far, to, rules.crowns_on_the_way()), kings, next, visit);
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

/// For each board, direction and bit number: the squares from there to the edge.
static RAYS: [[[u64; 64]; DIRECTIONS]; Board::ALL.len()] =
    [rays(Board::ALL[0]), rays(Board::ALL[1]), rays(Board::ALL[2]), rays(Board::ALL[3])];

const fn rays(board: Board) -> [[u64; 64]; DIRECTIONS] {
    let mut rays = [[0; 64]; DIRECTIONS];
    let mut at = 0;
    while at < board.directions() * 64 {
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
