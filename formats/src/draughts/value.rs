//! What a table says of a position.

use std::{cmp::Ordering, fmt, ops::Neg};

/// The most plies that a table can record.
pub const LONGEST: u16 = 1023;

/// The result for the side to move, with best play by both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Wdl {
    Loss,
    Draw,
    Win,
}

impl Wdl {
    /// Worst first.
    pub const ALL: [Wdl; 3] = [Wdl::Loss, Wdl::Draw, Wdl::Win];
}

impl Neg for Wdl {
    type Output = Wdl;

    /// The result for the other side.
    #[inline]
    fn neg(self) -> Wdl {
        Wdl::ALL[2 - self as usize]
    }
}

impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["loss", "draw", "win"][*self as usize])
    }
}

/// What a table records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Metric {
    /// Win, draw or loss alone.
    #[default]
    Wdl,
    /// Also the plies up to and including the next capture or move of a man.
    Dtc,
    /// Also the plies to the end of the game.
    Dtw,
}

impl Metric {
    /// Every metric.
    pub const ALL: [Metric; 3] = [Metric::Wdl, Metric::Dtc, Metric::Dtw];

    /// `wdl`, `dtc` or `dtw`.
    pub const fn name(self) -> &'static str {
        ["wdl", "dtc", "dtw"][self as usize]
    }

    /// The metric of this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Metric> {
        Metric::ALL.into_iter().find(|metric| metric.name().eq_ignore_ascii_case(name))
    }
}

/// A result and its distance. A greater one is better for the side to move: a quicker win, or a slower loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// The result.
    pub wdl: Wdl,
    /// The distance by some [`Metric`]; 0 for a draw, for a side with no move, and by [`Metric::Wdl`].
    pub plies: u16,
}

impl Outcome {
    /// A draw.
    pub const DRAW: Outcome = Outcome { wdl: Wdl::Draw, plies: 0 };

    /// That of a move to a position with this one, for the side that makes it.
    #[inline]
    pub fn a_ply_earlier(self) -> Outcome {
        Outcome { wdl: -self.wdl, plies: self.plies + u16::from(self.wdl != Wdl::Draw) }
    }

    /// As one number: 0 for a draw, 2p + 1 for a loss in p plies, and 2p + 2 for a win.
    #[inline]
    pub fn code(self) -> u16 {
        if self.wdl == Wdl::Draw { 0 } else { 2 * self.plies + 1 + u16::from(self.wdl == Wdl::Win) }
    }

    /// From its [`code`](Self::code).
    #[inline]
    pub fn from_code(code: u16) -> Outcome {
        match code.checked_sub(1) {
            None => Outcome::DRAW,
            Some(code) => Outcome { wdl: if code % 2 == 1 { Wdl::Win } else { Wdl::Loss }, plies: code / 2 },
        }
    }
}

impl Ord for Outcome {
    #[inline]
    fn cmp(&self, other: &Outcome) -> Ordering {
        let key =
            |outcome: &Outcome| (outcome.wdl, if outcome.wdl == Wdl::Win { !outcome.plies } else { outcome.plies });
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Outcome {
    #[inline]
    fn partial_cmp(&self, other: &Outcome) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
