//! What is known of a value, and what a search sets out to show.

use setrograde_probe::draughts::{Colour, Wdl};
use std::ops::Neg;

/// The worst and the best that a value can still be, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub at_least: Wdl,
    pub at_most: Wdl,
}

impl Bounds {
    pub const UNKNOWN: Bounds = Bounds { at_least: Wdl::Loss, at_most: Wdl::Win };

    pub fn exactly(value: Wdl) -> Bounds {
        Bounds { at_least: value, at_most: value }
    }

    pub fn value(self) -> Option<Wdl> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }

    /// Those of a choice between two moves.
    pub fn or(self, other: Bounds) -> Bounds {
        Bounds { at_least: self.at_least.max(other.at_least), at_most: self.at_most.max(other.at_most) }
    }

    /// Those of a value that both are true of.
    pub fn and(self, other: Bounds) -> Bounds {
        Bounds { at_least: self.at_least.max(other.at_least), at_most: self.at_most.min(other.at_most) }
    }
}

impl Neg for Bounds {
    type Output = Bounds;

    /// For the other side.
    fn neg(self) -> Bounds {
        Bounds { at_least: -self.at_most, at_most: -self.at_least }
    }
}

/// That a side wins, or that it at least draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub side: Colour,
    pub at_least: Wdl,
}

impl Claim {
    pub const ALL: [Claim; 4] = [
        Claim { side: Colour::Black, at_least: Wdl::Draw },
        Claim { side: Colour::Black, at_least: Wdl::Win },
        Claim { side: Colour::White, at_least: Wdl::Draw },
        Claim { side: Colour::White, at_least: Wdl::Win },
    ];

    pub fn win_for(side: Colour) -> Claim {
        Claim { side, at_least: Wdl::Win }
    }

    /// The claim that is true where this one is false.
    pub fn denial(self) -> Claim {
        Claim { side: !self.side, at_least: if self.is_win() { Wdl::Draw } else { Wdl::Win } }
    }

    /// Its place in [`ALL`](Self::ALL).
    pub fn number(self) -> usize {
        2 * self.side as usize + usize::from(self.is_win())
    }

    pub fn is_win(self) -> bool {
        self.at_least == Wdl::Win
    }

    /// What it says of a position in which `mover` is to move.
    pub fn bounds(self, mover: Colour) -> Bounds {
        let own = Bounds { at_least: self.at_least, at_most: Wdl::Win };
        if mover == self.side { own } else { -own }
    }

    /// Whether it is true, if these bounds of such a position decide that.
    pub fn truth(self, mover: Colour, bounds: Bounds) -> Option<bool> {
        let own = if mover == self.side { bounds } else { -bounds };
        (own.at_least >= self.at_least || own.at_most < self.at_least).then_some(own.at_least >= self.at_least)
    }
}
