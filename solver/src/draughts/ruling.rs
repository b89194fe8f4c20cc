//! From what is proved without the draw rules to what holds under them.
//!
//! The rules can only turn a win or a loss into a draw. In the tables their marks say whether they do. Above the tables, a win
//! stands if its proof fits the counts. If it does not, a shorter one still may, so the result stays open.

use super::Solver;
use super::bounds::Bounds;
use super::limits::Limits;
use super::prover::known;
use setrograde_probe::draughts::{Outcome, Position, Referee, Situation, Wdl};
use setrograde_probe::{Error, Result};

/// What is proved of a position.
#[derive(Clone, Copy)]
pub struct Ruling {
    pub bounds: Bounds,
    /// Whether that is under the rules.
    pub is_checked: bool,
}

impl Solver {
    /// What a referee says that knows the tables and the proofs so far. There is nothing if the rules are left out, by the
    /// limits or by the tables.
    pub(super) fn ask_referee<T>(
        &self,
        limits: Limits,
        stop: Option<&dyn Fn() -> bool>,
        ask: impl FnOnce(&mut Referee) -> Result<T>,
    ) -> Result<Option<T>> {
        if limits.ignores_draw_rules {
            return Ok(None);
        }
        let proved = |position: &Position| {
            let node = known(&self.nodes, self.endings(), position)?;
            Ok(node.bounds.value().map(|wdl| Outcome { wdl, plies: node.plies }))
        };
        let told_to_stop = || stop.is_some_and(|stop| stop()) || limits.stop.is_some_and(|stop| stop());
        let mut referee = Referee::with_proof(self.endings().tables, &proved);
        referee.stop_when(Some(&told_to_stop));
        match ask(&mut referee) {
            Err(Error::NotCovered(_)) => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// What follows under the rules from these bounds without them.
    pub(super) fn rule_on(&self, situation: &Situation, unlimited: Bounds, limits: Limits) -> Result<Ruling> {
        let draw = Bounds::exactly(Wdl::Draw);
        let ruled = self.ask_referee(limits, None, |referee| {
            if situation.drawn_by().is_some() {
                return Ok(draw);
            }
            let Some(value) = unlimited.value().filter(|&value| value != Wdl::Draw) else { return Ok(unlimited) };
            match referee.value(situation) {
                Ok(ruled) if ruled == value => Ok(unlimited),
                Ok(_) if self.endings().value(&situation.position)?.is_some() => Ok(draw),
                Ok(_) | Err(Error::Interrupted) => {
                    Ok(Bounds { at_least: value.min(Wdl::Draw), at_most: value.max(Wdl::Draw) })
                }
                Err(error) => Err(error),
            }
        })?;
        Ok(Ruling { bounds: ruled.unwrap_or(unlimited), is_checked: ruled.is_some() })
    }
}

/// A referee that was stopped has nothing to add.
pub fn unless_stopped<T>(answer: Result<Option<T>>) -> Result<Option<T>> {
    match answer {
        Err(Error::Interrupted) => Ok(None),
        answer => answer,
    }
}
