//! How far the counts of the draw rules have run.

use super::{Colour, DrawRule, Force, Move, Position};
use crate::input::{InputError, quote, refuse};
use std::fmt;
use std::str::FromStr;

/// The plies that the draw rules have counted. It is written as one number, or as two, such as `6,40`, where a material
/// rule has counted more than the moves of kings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Clock {
    /// Since the last capture or move of a man.
    pub idle: u16,
    /// Those of the material rule, if it has run on through such a move.
    pub material: Option<u16>,
}

impl From<u16> for Clock {
    /// Every rule that starts with the pieces in hand has counted so many plies.
    fn from(idle: u16) -> Clock {
        Clock { idle, material: None }
    }
}

impl FromStr for Clock {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Clock, InputError> {
        let counts: Result<Vec<u16>, _> = text.split(',').map(|count| count.trim().parse()).collect();
        match counts.as_deref() {
            Ok(&[idle]) => Ok(idle.into()),
            Ok(&[idle, material]) if material >= idle => Ok(Clock { idle, material: Some(material) }),
            _ => refuse!(
                "{} is no clock: give the plies since the last capture or move of a man, such as 28, and after a \
                 comma any greater count of a material rule",
                quote(text)
            ),
        }
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.idle)?;
        self.material.map_or(Ok(()), |material| write!(f, ",{material}"))
    }
}

/// A rule, and the plies that it has counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Count {
    pub rule: &'static DrawRule,
    pub plies: u16,
}

impl Count {
    /// The plies that the rule still allows.
    #[inline]
    pub fn left(self) -> u16 {
        self.rule.limit().saturating_sub(self.plies)
    }
}

/// A position in a game, where the counts may be running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Situation {
    pub position: Position,
    pub clock: Clock,
}

impl From<&Position> for Situation {
    /// With nothing counted yet.
    #[inline]
    fn from(position: &Position) -> Situation {
        position.with_clock(0)
    }
}

impl From<Position> for Situation {
    #[inline]
    fn from(position: Position) -> Situation {
        position.with_clock(0)
    }
}

impl fmt::Display for Situation {
    /// The FEN, with the clock after `H` unless nothing is counted.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.position)?;
        if self.clock == Clock::default() { Ok(()) } else { write!(f, ":H{}", self.clock) }
    }
}

impl Situation {
    /// The count of the idle rule, if the game has one.
    #[inline]
    pub fn idle_count(&self) -> Option<Count> {
        self.position.variant().idle_rule().map(|rule| Count { rule, plies: self.clock.idle })
    }

    /// The count of a material rule, if one is running.
    #[inline]
    pub fn material_count(&self) -> Option<Count> {
        let sides = self.position.forces();
        let rule = self.position.variant().material_rule(sides)?;
        let plies = self.clock.material.or(rule.starts_with(sides).then_some(self.clock.idle))?;
        Some(Count { rule, plies })
    }

    /// Every count that is running, that of a material rule first.
    pub fn counts(&self) -> impl Iterator<Item = Count> + use<> {
        self.material_count().into_iter().chain(self.idle_count())
    }

    /// The rule by which the game is drawn already, if it is.
    pub fn drawn_by(&self) -> Option<&'static DrawRule> {
        let has_ended =
            |count: &Count| count.plies > count.rule.limit() || count.left() == 0 && !self.position.moves().is_empty();
        self.counts().find(has_ended).map(|count| count.rule)
    }

    /// After one of the position's own moves.
    #[must_use]
    pub fn play_unchecked(&self, played: &Move) -> Situation {
        self.followed_by(self.position.play_unchecked(played))
    }

    /// After the move that leads to a position.
    #[must_use]
    pub fn followed_by(&self, next: Position) -> Situation {
        let board = next.variant().board();
        let men = |at: &Position| [Colour::Black, Colour::White].map(|colour| board.closed_up(at.pieces(colour).men));
        let before = self.position.forces();
        let after = next.forces();
        if before == after && men(&self.position) == men(&next) {
            let material = self.clock.material.map(|plies| plies.saturating_add(1));
            return next.with_clock(Clock { idle: self.clock.idle.saturating_add(1), material });
        }
        let running_on = self.material_count().filter(|count| count.rule.runs_on(before, after));
        next.with_clock(Clock { idle: 0, material: running_on.map(|count| count.plies.saturating_add(1)) })
    }
}

impl Position {
    /// The same position, with the counts of the draw rules.
    #[inline]
    pub fn with_clock(self, clock: impl Into<Clock>) -> Situation {
        Situation { position: self, clock: clock.into() }
    }

    /// Black's men and kings, and White's.
    #[inline]
    pub fn forces(&self) -> [Force; 2] {
        [Force::of(self.pieces(Colour::Black)), Force::of(self.pieces(Colour::White))]
    }

    /// The first rule that would end a line of play as a draw, and after how many plies. Counts start from this position.
    pub fn draw_rule_passed(&self, line: &[Move]) -> Option<(DrawRule, usize)> {
        let mut situation = Situation::from(self);
        line.iter().enumerate().find_map(|(plies, played)| {
            let rule = situation.drawn_by();
            situation = situation.play_unchecked(played);
            Some((*rule?, plies))
        })
    }
}
