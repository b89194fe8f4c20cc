//! A capture part way through, as far as the mover's side decides it. Which pieces the opponent has is left open.

use setrograde_formats::draughts::Material;
use setrograde_games::draughts::{Colour, Rules};

/// The bits of a precedence where any capture may be chosen.
pub const NO_PRECEDENCE: usize = 0;
/// The bits of most other [precedences](Rules::precedence), such as the number of pieces taken after the first.
pub const NARROWEST: usize = 1;
pub const NARROW: usize = 2;
pub const WIDE: usize = 4;
pub const WIDER: usize = 6;
/// The bits of any, such as an Italian one.
pub const WIDEST: usize = 18;

/// The fewest of those bits that rank the captures against some material. Each is a word to carry through every jump.
pub fn precedence_bits(rules: &Rules, opponent: Material) -> usize {
    // All the ways to take the last piece have one score.
    if opponent.pieces() <= 1 {
        return NO_PRECEDENCE;
    }
    let highest = rules.precedence(opponent.pieces().into(), true, (1 << opponent.kings) - 1);
    [NO_PRECEDENCE, NARROWEST, NARROW, WIDE, WIDER].into_iter().find(|&bits| highest >> bits == 0).unwrap_or(WIDEST)
}

/// A capture so far. Squares are sets of a board's squares, as the mover sees them.
#[derive(Clone, Copy)]
pub struct Route {
    /// The set of the [rows in hand](super::movers) in which none of the mover's other pieces is in its way.
    pub rows: u64,
    /// The pieces jumped, if they stay until the move ends.
    pub blocked: u64,
    /// Where the capturing piece stands.
    pub at: u64,
    is_king: bool,
    starts_as_king: bool,
    /// The set of directions in which the next jump may not go.
    barred: u8,
    /// How many pieces it has taken.
    pub taken: u32,
    /// A bit for each piece taken, set for a king, the last lowest.
    kings_taken: u32,
}

impl Route {
    /// A piece that some rows have, before its first jump.
    #[inline(always)]
    pub fn start(rows: u64, at: u64, is_king: bool) -> Route {
        Route { rows, blocked: 0, at, is_king, starts_as_king: is_king, barred: 0, taken: 0, kings_taken: 0 }
    }

    /// The set of directions in which it may jump.
    #[inline(always)]
    pub fn directions(&self, rules: &Rules) -> u64 {
        rules.jumps(Colour::Black, self.is_king) & !u64::from(self.barred)
    }

    /// Whether it may cross empty squares before and after a jump.
    #[inline(always)]
    pub fn flies(&self, rules: &Rules) -> bool {
        rules.flies(self.is_king)
    }

    /// Whether it may end the move further on than just behind the last piece taken.
    #[inline(always)]
    pub fn stops_anywhere(&self, rules: &Rules) -> bool {
        rules.stops_anywhere(self.is_king, self.kings_taken & 1 == 1)
    }

    /// Whether it may take a king, or a man.
    #[inline(always)]
    pub fn may_take(&self, rules: &Rules, king: bool) -> bool {
        !king || rules.takes_kings(self.is_king)
    }

    /// The square next to another, or none if the route is known to be blocked there.
    #[inline(always)]
    pub fn step(&self, rules: &Rules, from: u64, direction: usize) -> u64 {
        rules.board.step(from, direction) & !self.blocked
    }

    /// With one more king or man counted as taken.
    #[inline(always)]
    pub fn taking(&self, king: bool) -> Route {
        Route { taken: self.taken + 1, kings_taken: self.kings_taken << 1 | u32::from(king), ..*self }
    }

    /// After one more jump.
    #[inline(always)]
    pub fn after(&self, rules: &Rules, jump: &Jump) -> Route {
        let route = Route { rows: jump.rows, at: jump.landing, ..self.taking(jump.takes_king) };
        if rules.lifts_at_once {
            Route { barred: 1 << (jump.direction ^ 2), ..route }
        } else {
            Route { blocked: self.blocked | jump.over, ..route }
        }
    }

    /// With the piece on another square, which it can reach in some rows.
    #[inline(always)]
    pub fn moved_to(&self, at: u64, rows: u64) -> Route {
        Route { rows, at, ..*self }
    }

    /// The piece as it jumps on from here: crowned, if it is on the far row and the rules crown it at once.
    #[inline(always)]
    pub fn going_on(&self, rules: &Rules) -> Route {
        let is_crowned = rules.crowns_on_the_way() && self.at & rules.board.far_row() != 0;
        Route { is_king: self.is_king || is_crowned, ..*self }
    }

    /// Whether the piece is a king if the move ends here.
    #[inline(always)]
    pub fn ends_as_king(&self, rules: &Rules) -> bool {
        self.is_king || self.at & rules.board.far_row() != 0
    }

    /// Whether it was a man before that.
    #[inline(always)]
    pub fn is_crowned(&self, rules: &Rules) -> bool {
        self.ends_as_king(rules) && !self.starts_as_king
    }

    /// How the rules rank it if it ends here, in every column alike: a word for each of `K` bits, the highest first.
    #[inline(always)]
    pub fn precedence<const K: usize>(&self, rules: &Rules) -> [u64; K] {
        let number = rules.precedence(self.taken, self.starts_as_king, self.kings_taken);
        std::array::from_fn(|word| u64::from(number >> (K - 1 - word) & 1).wrapping_neg())
    }
}

/// One jump, which is possible in the columns that have the piece and leave the other squares free.
#[derive(Clone, Copy)]
pub struct Jump {
    /// The rows whose own pieces leave room for it.
    pub rows: u64,
    pub direction: usize,
    /// The squares that a flying king crosses on its way to the piece.
    pub passed: u64,
    /// The square of the piece, and its kind.
    pub over: u64,
    pub takes_king: bool,
    /// The square just behind the piece.
    pub landing: u64,
}

/// The bit number of a set of one square.
#[inline(always)]
pub fn bit_of(square: u64) -> usize {
    square.trailing_zeros() as usize
}
