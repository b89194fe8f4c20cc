//! The plies within which a win must start the counts again, or end the game.

use setrograde_formats::draughts::LONGEST;
use setrograde_games::draughts::{Move, Position, Situation};

/// The plies that each count leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// It is never more than the material count leaves.
    pub idle: u16,
    /// How many more that one leaves, if it is running. A king's move does not change this.
    pub slack: Option<u16>,
}

/// The limit of the idle rule. A game with none has the longest that a table records.
pub fn idle_limit(position: &Position) -> u16 {
    position.variant().idle_rule().map_or(LONGEST, |rule| rule.limit())
}

impl Budget {
    pub fn new(idle: u16, material: Option<u16>) -> Budget {
        let idle = material.map_or(idle, |material| idle.min(material));
        Budget { idle, slack: material.map(|material| material - idle) }
    }

    pub fn of(situation: &Situation) -> Budget {
        let idle = situation.idle_count().map_or(LONGEST, |count| count.left());
        Budget::new(idle, situation.material_count().map(|count| count.left()))
    }

    pub fn material(self) -> Option<u16> {
        self.slack.map(|slack| self.idle + slack)
    }

    /// After a move from a position, for which it must have a ply.
    #[inline]
    pub fn after(self, position: &Position, played: &Move) -> Budget {
        if !played.converts() {
            return Budget { idle: self.idle - 1, ..self };
        }
        let next = position.play_unchecked(played);
        let rule = position.variant().material_rule(position.forces());
        match self.material() {
            Some(left) if rule.is_some_and(|rule| rule.runs_on(position.forces(), next.forces())) => {
                Budget::new(idle_limit(position), Some(left - 1))
            }
            _ => Budget::of(&Situation::from(&next)),
        }
    }
}
