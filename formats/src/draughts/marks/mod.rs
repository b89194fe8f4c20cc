//! A table of *marks*: what the draw rules need beside a table of values. `docs/format.md` specifies the bytes.
//!
//! A position is *fresh* if no count has started. A win or loss is *cursed* if it is a draw under the rules when it is fresh.
//! The table says which quiet positions those are. Of each quiet win it also says roughly what it *needs*:
//!
//! - of the idle count, the plies to a capture or a man's move that keeps a fresh win, or to the end of the game;
//! - of a material count, the plies until that starts again with a fresh win or the game ends, with the idle rule obeyed.
//!
//! A need is compared with a few marks, evenly spaced, and a short search finds the rest. With marks at 10 and 20:
//!
//! ```text
//! need         1 … 9    10    11 … 19    20    21 …
//! mark 10      below    at    above      above above
//! mark 20      ·        ·     below      at    above
//! ```
//!
//! Each mark is a *layer* of [runs](super::Runs), in which a dot may read as anything. "At" is a value of its own because a search
//! meets the winner's turn at every second ply, and must be able to stop at a mark whether its plies are odd or even.

mod exact;
mod layers;
mod tables;

pub use exact::{ScratchBlock, pack_exact, unpack_exact};
pub use layers::{Layer, Layers};
pub use tables::{MarkTables, Marked};

use super::{LONGEST, TableId};
use setrograde_games::draughts::{Board, DrawRule};

/// How a table of marks measures one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// The most plies that a fresh win needs.
    pub limit: u16,
    /// The plies from one mark to the next. It is even.
    pub spacing: u16,
}

impl Scale {
    /// Its marks, least first.
    pub fn marks(self) -> impl Iterator<Item = u16> + Clone {
        (self.spacing..self.limit).step_by(self.spacing.into())
    }
}

/// The bits of a need of a material count.
pub const EXACT_BITS: usize = 7;

impl TableId {
    /// Marks further apart take fewer bytes, and make a search longer. A search grows with the moves of the kings.
    fn spacing(&self) -> u16 {
        let rules = self.variant().rules();
        match (rules.flying_kings, self.first().kings()) {
            (false, ..=4) => 20,
            (false, _) => 12,
            (true, ..=3) => 12,
            (true, _) if rules.board == Board::SMALL => 8,
            (true, _) => 6,
        }
    }

    /// The scale of the idle count. A game with no such rule has marks too, since they show the way to win.
    #[inline]
    pub fn idle_scale(&self) -> Scale {
        Scale { limit: self.variant().idle_rule().map_or(LONGEST, DrawRule::limit), spacing: self.spacing() }
    }

    /// The material rule that may be running in its positions.
    #[inline]
    pub fn material_rule(&self) -> Option<&'static DrawRule> {
        self.variant().material_rule(self.first().forces())
    }

    /// The scale of that rule.
    #[inline]
    pub fn material_scale(&self) -> Option<Scale> {
        self.material_rule().map(|rule| Scale { limit: rule.limit(), spacing: self.spacing() })
    }

    /// Whether its material count runs on into a table, which may be itself.
    pub fn count_runs_into(&self, other: TableId) -> bool {
        self.material_rule().is_some_and(|rule| rule.runs_on(self.first().forces(), other.first().forces()))
    }
}
