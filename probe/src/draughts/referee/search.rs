//! Whether a win fits a budget.
//!
//! The marks bound what each quiet win needs. Where a budget lies between the bounds, the search tries every move with a ply
//! less. Budgets and needs fall together along best play, so within one spacing the budget meets a mark, and there every win
//! is plainly on one side of it. The search cannot go round in a circle, since each ply is paid for.

use super::Referee;
use super::budget::{Budget, idle_limit};
use crate::draughts::stored::{game_over, slice_of, without_a_move};
use crate::draughts::{Colour, Draughts, Move, Position, Wdl};
use crate::{Error, Result};
use rustc_hash::FxHashMap;
use setrograde_formats::draughts::marks::Marked;
use setrograde_formats::draughts::{Metric, TableId};
use setrograde_formats::following_replacements;

/// The most positions that are remembered, in about 60 MB. Then it starts afresh.
const MOST_KNOWN: usize = 7 << 17;
/// `stop` is asked once in so many positions.
const INTERVAL: u32 = 256;
const NEVER: u16 = u16::MAX;

/// What is known of the idle plies that a win needs, at one slack.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// Fewer are too few.
    pub least: u16,
    /// So many are enough.
    pub enough: u16,
    /// Among equal bounds, a guess at which need is the greater.
    guess: u16,
}

impl Bounds {
    const NO_WIN: Bounds = Bounds { least: NEVER, enough: NEVER, guess: 0 };

    fn decides(self, plies: u16) -> Option<bool> {
        (plies < self.least || plies >= self.enough).then_some(plies >= self.enough)
    }

    /// Sorts the quicker wins first.
    pub fn rank(self) -> [u16; 3] {
        [self.least, self.enough, self.guess]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    position: Position,
    winner: Colour,
    slack: Option<u16>,
}

#[derive(Default)]
pub struct Memory {
    known: FxHashMap<Key, Bounds>,
    searched: u32,
}

fn has_moves(position: &Position) -> bool {
    let mut any = false;
    position.for_each_route(|_| any = true);
    any
}

/// The bounds that the marks give for a win or a loss in which the mover has a quiet move.
/// Unless it `reads_needs`, they say only what follows from whether it is cursed.
fn by_marks(tables: Draughts, position: &Position, reads_needs: bool, slack: Option<u16>) -> Result<Bounds> {
    let marks = tables.tables.marks();
    let id = TableId::new(position.variant(), Metric::Wdl, slice_of(position));
    let is_cursed = following_replacements(|| {
        Ok(marks.has_curses(id.first())? && marks.is_cursed(position.sides(), tables.waits)?)
    })?;
    let has_marks = !is_cursed || position.variant().idle_rule().is_some();
    let Marked { idle, material } = if reads_needs && has_marks {
        following_replacements(|| marks.marked(position.sides(), tables.waits))?
    } else {
        Marked { idle: 0..=NEVER, material: None }
    };
    let limit = idle_limit(position);
    let mut bounds = Bounds { least: *idle.start().max(&1), enough: *idle.end(), guess: 0 };
    match (id.material_rule(), slack) {
        (Some(rule), Some(slack)) => {
            // A budget is as good as fresh once it has all that both rules allow.
            let fresh = limit.min(rule.limit()).max(rule.limit().saturating_sub(slack));
            let material = material.unwrap_or(0..=NEVER);
            if is_cursed {
                bounds.least = bounds.least.max(limit.min(rule.limit().saturating_sub(slack)) + 1);
                bounds.enough = NEVER;
            } else {
                let most = rule.limit().min(*material.end());
                bounds.least = bounds.least.max(material.start().saturating_sub(slack));
                bounds.enough = fresh.min(most).min(limit.max(most.saturating_sub(slack)));
                bounds.guess = *material.start();
            }
        }
        // It may be the material rule that curses it.
        (Some(_), None) if is_cursed => {}
        _ if is_cursed => bounds.least = limit + 1,
        _ => bounds.enough = bounds.enough.min(limit),
    }
    Ok(bounds)
}

impl Referee<'_> {
    /// The tables, if they cover a position.
    fn covering(&self, position: &Position) -> Result<Option<Draughts<'_>>> {
        let Some(tables) = self.tables else { return Ok(None) };
        match tables.check_covered(position, Metric::Wdl) {
            Err(Error::NotCovered(_)) if self.proved.is_some() => Ok(None),
            covered => covered.map(|()| Some(tables)),
        }
    }

    /// A position's value without the rules, and the plies of its proof if it has one. What is not proved counts as a draw.
    pub(super) fn unlimited(&self, position: &Position) -> Result<(Wdl, u16)> {
        if position.is_over() {
            return Ok((game_over(position), 0));
        } else if let Some(tables) = self.covering(position)? {
            return Ok((tables.uncounted_value(position)?, 0));
        } else if !has_moves(position) {
            return Ok((without_a_move(position), 0));
        }
        let proved = self.proved.map(|proved| proved(position)).transpose()?.flatten();
        Ok(proved.map_or((Wdl::Draw, 0), |outcome| (outcome.wdl, outcome.plies)))
    }

    /// What is known of a position that is won without the rules.
    fn first_bounds(&self, position: &Position, winner: Colour, slack: Option<u16>) -> Result<Bounds> {
        if !position.must_capture() {
            if !has_moves(position) {
                return Ok(Bounds { least: 0, enough: 0, guess: 0 });
            } else if let Some(tables) = self.covering(position)?.filter(|_| !position.is_over()) {
                // Losses have no marks.
                return by_marks(tables, position, position.mover() == winner, slack);
            }
        }
        Ok(Bounds { least: 1, enough: NEVER, guess: 0 })
    }

    /// Whether a win or a loss is sure to fit a budget, since no capture leads to a curse and the budget is as good as fresh.
    /// That takes no value, and no memory.
    pub(super) fn plainly_fits(&self, position: &Position, budget: Budget) -> Result<bool> {
        if position.is_over() {
            return Ok(true);
        }
        let Some(tables) = self.covering(position)? else { return Ok(false) };
        if !position.must_capture() {
            return Ok(by_marks(tables, position, false, budget.slack)?.enough <= budget.idle);
        }
        let mut fits = Ok(budget.idle > 0);
        position.for_each_route(|played| {
            if matches!(fits, Ok(true)) {
                fits = self.plainly_fits(&position.play_unchecked(played), budget.after(position, played));
            }
        });
        fits
    }

    pub(super) fn bounds(&mut self, position: &Position, winner: Colour, slack: Option<u16>) -> Result<Bounds> {
        let key = Key { position: *position, winner, slack };
        if let Some(&bounds) = self.memory.known.get(&key) {
            return Ok(bounds);
        }
        let (value, guess) = self.unlimited(position)?;
        let bounds = if value == if position.mover() == winner { Wdl::Win } else { Wdl::Loss } {
            let bounds = self.first_bounds(position, winner, slack)?;
            Bounds { guess: bounds.guess.max(guess), ..bounds }
        } else {
            Bounds::NO_WIN
        };
        self.remember(key, bounds);
        Ok(bounds)
    }

    fn remember(&mut self, key: Key, bounds: Bounds) {
        if self.memory.known.len() == MOST_KNOWN {
            self.memory.known.clear();
        }
        self.memory.known.insert(key, bounds);
    }

    /// Whether a side wins within a budget, and within the rules from then on.
    pub(super) fn wins(&mut self, position: &Position, winner: Colour, budget: Budget) -> Result<bool> {
        let mut bounds = self.bounds(position, winner, budget.slack)?;
        if let Some(wins) = bounds.decides(budget.idle) {
            return Ok(wins);
        }
        let wins = self.wins_by_moves(position, winner, budget)?;
        if wins {
            bounds.enough = budget.idle;
        } else {
            bounds.least = budget.idle + 1;
        }
        self.remember(Key { position: *position, winner, slack: budget.slack }, bounds);
        Ok(wins)
    }

    /// The same, after a move that the budget must pay for.
    pub(super) fn wins_after(
        &mut self,
        position: &Position,
        played: &Move,
        winner: Colour,
        budget: Budget,
    ) -> Result<bool> {
        Ok(budget.idle > 0 && self.wins(&position.play_unchecked(played), winner, budget.after(position, played))?)
    }

    fn wins_by_moves(&mut self, position: &Position, winner: Colour, budget: Budget) -> Result<bool> {
        self.memory.searched = self.memory.searched.wrapping_add(1);
        if self.memory.searched % INTERVAL == 0 && self.stop.is_some_and(|stop| stop()) {
            return Err(Error::Interrupted);
        }
        // What the mover hopes to find after one of its moves.
        let wanted = position.mover() == winner;
        let mut moves = position.moves();
        moves.sort_by_key(|played| !played.converts());
        let mut open = Vec::with_capacity(moves.len());
        for played in &moves {
            let next = position.play_unchecked(played);
            let left = budget.after(position, played);
            let bounds = self.bounds(&next, winner, left.slack)?;
            match bounds.decides(left.idle) {
                Some(wins) if wins == wanted => return Ok(wanted),
                Some(_) => {}
                None => open.push((next, left, (!played.converts(), bounds.rank()))),
            }
        }
        open.sort_by_key(|&(.., rank)| rank);
        if !wanted {
            open.reverse();
        }
        for (next, left, _) in open {
            if self.wins(&next, winner, left)? == wanted {
                return Ok(wanted);
            }
        }
        Ok(!wanted)
    }

    /// The fewest plies, of at most so many, for which `budget` gives one that is enough.
    pub(super) fn need(
        &mut self,
        position: &Position,
        winner: Colour,
        most: u16,
        budget: impl Fn(u16) -> Budget,
    ) -> Result<Option<u16>> {
        for plies in 0..=most {
            if self.wins(position, winner, budget(plies))? {
                return Ok(Some(plies));
            }
        }
        Ok(None)
    }
}
