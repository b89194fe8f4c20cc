//! The result of a position under the draw rules, and which of them matters.

use super::Referee;
use super::budget::{Budget, idle_limit};
use crate::draughts::stored::slice_of;
use crate::draughts::{Colour, Draughts, Move, Position, Wdl};
use crate::{Error, Result};
use setrograde_games::draughts::{Count, DrawRule, Situation};
use std::cmp::Reverse;

/// How a win or a loss stands against one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Margin {
    /// The rule.
    pub rule: &'static DrawRule,
    /// The plies that it has counted.
    pub counted: u16,
    /// The plies that the winner needs from here, to start the count again or to end the game. There are none if a later
    /// count runs out whatever is played, or if it needs over twice the limit.
    pub needed: Option<u16>,
}

impl Margin {
    /// The plies to spare, if the win fits.
    pub fn spare(&self) -> Option<u16> {
        self.rule.limit().checked_sub(self.counted)?.checked_sub(self.needed?)
    }
}

/// A legal move, and what it leads to for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuledMove {
    /// The move.
    pub played: Move,
    /// The result under the rules.
    pub value: Wdl,
    /// The result without them.
    pub unlimited: Wdl,
}

/// What a position is worth to the side to move, and how to play it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The result under the rules.
    pub value: Wdl,
    /// The result without them.
    pub unlimited: Wdl,
    /// Whether the tables have what the rules need. If not, `value` is `unlimited`, and the first move need not make
    /// progress.
    pub is_checked: bool,
    /// The rule that is nearest to deciding a win or a loss, or that has made it a draw.
    pub margin: Option<Margin>,
    /// Every legal move, best first. To play the first each time wins a won game within the rules and repeats no position.
    pub moves: Vec<RuledMove>,
}

impl Verdict {
    /// The moves that keep the value, best first.
    pub fn keeping(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().filter(|ruled| ruled.value == self.value).map(|ruled| ruled.played)
    }
}

/// The side that wins a position of this value.
pub(super) fn winner(position: &Position, value: Wdl) -> Option<Colour> {
    match value {
        Wdl::Win => Some(position.mover()),
        Wdl::Draw => None,
        Wdl::Loss => Some(!position.mover()),
    }
}

fn has_passed_a_limit(situation: &Situation) -> bool {
    situation.counts().any(|count| count.plies > count.rule.limit())
}

impl Referee<'_> {
    /// The result under the rules, for the side to move. It takes a search only where a count is near its limit.
    pub fn value(&mut self, situation: &Situation) -> Result<Wdl> {
        let (unlimited, _) = self.unlimited(&situation.position)?;
        self.value_given(situation, unlimited)
    }

    /// As [`value`](Self::value), for a caller that has the value without the rules.
    pub fn value_given(&mut self, situation: &Situation, unlimited: Wdl) -> Result<Wdl> {
        let position = &situation.position;
        let Some(winner) = winner(position, unlimited).filter(|_| !has_passed_a_limit(situation)) else {
            return Ok(Wdl::Draw);
        };
        let budget = Budget::of(situation);
        let stands = self.plainly_fits(position, budget)? || self.wins(position, winner, budget)?;
        Ok(if stands { unlimited } else { Wdl::Draw })
    }

    /// What a win or a loss needs of the idle count: the plies up to and including a capture or a man's move after which it
    /// stands under the rules. There are none for a draw, and as for [`Margin::needed`].
    pub fn plies_to_conversion(&mut self, position: &Position) -> Result<Option<u16>> {
        let Some(winner) = winner(position, self.unlimited(position)?.0) else { return Ok(None) };
        self.need(position, winner, 2 * idle_limit(position), |plies| Budget::new(plies, None))
    }

    /// The rule that is nearest to deciding, unless the position is a draw without any.
    pub fn margin(&mut self, situation: &Situation) -> Result<Option<Margin>> {
        let position = &situation.position;
        let Some(winner) = winner(position, self.unlimited(position)?.0) else { return Ok(None) };
        let margin = |Count { rule, plies }, needed| Margin { rule, counted: plies, needed };
        let idle = situation.idle_count();
        let by_idle =
            idle.map(|idle| self.plies_to_conversion(position).map(|needed| margin(idle, needed))).transpose()?;
        let Some(material) = situation.material_count() else { return Ok(by_idle) };

        // The idle rule is in the way only if it ends first.
        let ends_first = idle.filter(|idle| idle.left() < material.left());
        if ends_first.is_some() && by_idle.is_some_and(|margin| margin.spare().is_none()) {
            return Ok(by_idle);
        }
        let idle_left = ends_first.map_or(idle_limit(position), Count::left);
        let needed =
            self.need(position, winner, 2 * material.rule.limit(), |plies| Budget::new(idle_left, Some(plies)))?;
        Ok(std::iter::once(margin(material, needed)).chain(by_idle).min_by_key(Margin::spare))
    }

    /// Every legal move, in the order of their results: under the rules, and then without.
    pub fn ruled_moves(&mut self, situation: &Situation) -> Result<Vec<RuledMove>> {
        let is_drawn = situation.drawn_by().is_some();
        let mut moves = Vec::new();
        for played in situation.position.moves() {
            let next = situation.play_unchecked(&played);
            let (reply, _) = self.unlimited(&next.position)?;
            let value = if is_drawn { Wdl::Draw } else { -self.value_given(&next, reply)? };
            moves.push(RuledMove { played, value, unlimited: -reply });
        }
        moves.sort_by_key(|ruled| Reverse((ruled.value, ruled.unlimited)));
        Ok(moves)
    }

    /// All that the rules have to say of a position.
    pub fn verdict(&mut self, situation: &Situation) -> Result<Verdict> {
        let (unlimited, _) = self.unlimited(&situation.position)?;
        let value = self.value_given(situation, unlimited)?;
        let mut moves = self.ruled_moves(situation)?;
        let best = self.best_move(situation)?;
        moves.sort_by_key(|ruled| Some(ruled.played) != best);
        Ok(Verdict { value, unlimited, is_checked: true, margin: self.margin(situation)?, moves })
    }
}

impl Draughts<'_> {
    /// Whether the tables have what the draw rules need for a position. A build gives them that, unless it is told not to.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn has_draw_rules(self, position: &Position) -> Result<bool> {
        self.check_covered(position, crate::draughts::Metric::Wdl)?;
        match self.tables.marks().check_built(slice_of(position), self.waits) {
            Err(Error::NotCovered(_)) => Ok(position.is_over()),
            built => built.map(|()| true),
        }
    }

    /// The call for an engine's root: the result under the rules that count moves, and the moves that keep it. It searches,
    /// for microseconds in most positions, and for up to a second or so in long wins of many kings.
    ///
    /// ```
    /// use setrograde_probe::Tablebase;
    /// use setrograde_probe::draughts::{Position, Variant, Wdl};
    ///
    /// # let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/format-2/finished");
    /// let tables = Tablebase::open(directory);
    /// let checkers = tables.draughts(Variant::English);
    /// // The capture comes on the eleventh ply, and the rule allows 80.
    /// let trap = Position::from_fen(Variant::English, "B:WK13:BK2")?;
    /// assert_eq!(checkers.verdict(&trap.with_clock(69))?.value, Wdl::Win);
    /// assert_eq!(checkers.verdict(&trap.with_clock(70))?.value, Wdl::Draw);
    /// # Ok::<(), setrograde_probe::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn verdict(self, situation: &Situation) -> Result<Verdict> {
        let position = &situation.position;
        if self.has_draw_rules(position)? {
            return self.counts.count(Referee::new(self).verdict(situation));
        }
        let value = self.value(position)?;
        let scored = self.moves(position, self.best_metric(position)?)?;
        let unchecked = scored.iter().map(|scored| {
            let value = scored.outcome.wdl;
            RuledMove { played: scored.played, value, unlimited: value }
        });
        Ok(Verdict { value, unlimited: value, is_checked: false, margin: None, moves: unchecked.collect() })
    }
}
