//! Winning with tables that have no distances.
//!
//! A move that keeps a win may go round in a circle. But men cannot go back and pieces cannot return, so a game is a short
//! run of *stages*. The winner searches for a forced way out of the stage in hand, to a position that is still won.

use setrograde_probe::draughts::{Colour, Pieces, Position, Wdl};

/// The positions that are no nearer to a win than one is: no man has gone forward, and the loser has lost nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stage {
    winner: Colour,
    men: [u64; 2],
    kings: [u32; 2],
}

impl Stage {
    pub fn of(position: &Position, winner: Colour) -> Stage {
        let sides = [winner, !winner].map(|colour| position.pieces(colour));
        let men = sides.map(|side| position.variant().board().closed_up(side.men));
        Stage { winner, men, kings: sides.map(|side| side.kings.count_ones()) }
    }

    /// Whether a position of this value is a win for the stage's winner.
    #[inline]
    pub fn is_won(&self, position: &Position, value: Wdl) -> bool {
        value == if position.mover() == self.winner { Wdl::Win } else { Wdl::Loss }
    }

    /// To give a piece away does not leave a stage, so the winner does so only to gain by it.
    #[inline]
    pub fn holds(&self, position: &Position) -> bool {
        let sides = [self.winner, !self.winner].map(|colour| position.pieces(colour));
        // In giveaway it is the winner who sheds pieces.
        let shedding = usize::from(!position.variant().rules().giveaway);
        let has_not_advanced = |side: usize, Pieces { men, kings, .. }| {
            position.variant().board().closed_up(men) & !self.men[side] == 0
                && u64::count_ones(kings) <= self.kings[side]
        };
        has_not_advanced(0, sides[0])
            && has_not_advanced(1, sides[1])
            && sides[shedding].all().count_ones() == self.men[shedding].count_ones() + self.kings[shedding]
    }
}
