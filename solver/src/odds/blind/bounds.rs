//! The most layouts that one plan wins after a given first card, by branch and bound.
//!
//! A plan that is grown one layout at a time gives a lower bound. Then each layout that it loses is paired with a few that it
//! wins and that conflict with it. No plan wins all of such a group, and the groups have nothing in common, so no better plan
//! is to be had from those layouts. A better one must win a layout that was left over, and each of those is a branch.

use super::judge::{Judge, OutOfTime, Verdict, View};
use super::set::Set;
use setrograde_games::bridge::Card;

/// The best plan so far for one number of tricks.
#[derive(Clone, Copy, Default)]
pub struct Best {
    pub layouts: u64,
    pub first_card: Option<Card>,
}

/// The plans that start in one way.
pub struct Opening {
    /// It is `None` if a defender is to play.
    pub card: Option<Card>,
    /// After that card.
    pub view: View,
    /// The layouts that are then won double dummy.
    pub winnable: Set,
    /// None of these plans wins more than this, or than the best plan so far.
    pub most: u64,
}

pub struct Bounder<'a, 'b> {
    pub judge: &'a mut Judge<'b>,
    pub opening: &'a Opening,
    pub best: &'a mut Best,
}

impl Bounder<'_, '_> {
    /// Judges some layouts, and notes the plan if it is the best so far.
    fn judge(&mut self, layouts: &Set) -> Result<Verdict, OutOfTime> {
        Ok(match self.judge.judge(&self.opening.view, layouts)? {
            Verdict::Plan(won) => {
                let won = won.and(&self.opening.winnable);
                if won.len() > self.best.layouts {
                    *self.best = Best { layouts: won.len(), first_card: self.opening.card };
                }
                Verdict::Plan(won)
            }
            conflict => conflict,
        })
    }

    /// Layouts among the `allowed` that one plan wins with the `kept`, and to which none of those can be added.
    fn grow(&mut self, kept: &Set, allowed: &Set) -> Result<Set, OutOfTime> {
        if let Verdict::Plan(_) = self.judge(allowed)? {
            return Ok(allowed.clone());
        }
        let mut won = kept.clone();
        for layout in allowed.iter() {
            if !won.contains(layout)
                && let Verdict::Plan(more) = self.judge(&won.clone().with(layout))?
            {
                won = more.and(allowed);
            }
        }
        Ok(won)
    }

    /// Drops from a conflict what it does not need, where the `kept` layouts come free.
    fn shrink(&mut self, kept: &Set, mut conflict: Set) -> Result<Set, OutOfTime> {
        for layout in conflict.clone().minus(kept).iter() {
            if conflict.contains(layout)
                && let Verdict::Conflict(smaller) = self.judge(&conflict.clone().or(kept).without(layout))?
            {
                conflict = smaller;
            }
        }
        Ok(conflict)
    }

    /// Those of some layouts that one plan wins together with the `kept`, each by itself.
    fn compatible(&mut self, kept: &Set, allowed: &Set) -> Result<Set, OutOfTime> {
        let mut compatible = kept.clone();
        let mut left = allowed.len();
        for layout in allowed.iter() {
            if left <= self.best.layouts {
                break;
            }
            if !compatible.contains(layout) {
                match self.judge(&kept.clone().with(layout))? {
                    Verdict::Plan(won) => compatible = compatible.or(&won),
                    Verdict::Conflict(_) => left -= 1,
                }
            }
        }
        Ok(compatible.and(allowed))
    }

    /// An upper bound for plans that win all the `kept` layouts, in how many of the `allowed` they win; or the best so far,
    /// if that is more. It branches `depth` times, and with enough depth it gives the best itself.
    pub fn bound(&mut self, kept: &Set, mut allowed: Set, depth: u32) -> Result<u64, OutOfTime> {
        if !kept.is_empty() {
            allowed = self.compatible(kept, &allowed)?;
        }
        if allowed.len() <= self.best.layouts {
            return Ok(self.best.layouts);
        }
        let won = self.grow(kept, &allowed)?;

        // These are in no group yet, and one plan wins them all. No plan wins more than `accounted` of them and the groups.
        let mut ungrouped = won.clone();
        let mut accounted = won.len();
        let mut left_over = Vec::new();
        for layout in allowed.clone().minus(&won).iter() {
            match self.judge(&ungrouped.clone().with(layout))? {
                Verdict::Conflict(conflict) => {
                    let group = self.shrink(&kept.clone().with(layout), conflict)?;
                    ungrouped = ungrouped.minus(&group).or(kept);
                }
                Verdict::Plan(_) if accounted < self.best.layouts => {
                    ungrouped.insert(layout);
                    accounted += 1;
                }
                Verdict::Plan(_) => left_over.push(layout),
            }
        }
        let unbranched = accounted + left_over.len() as u64;
        let Some(depth) = depth.checked_sub(1) else { return Ok(unbranched.max(self.best.layouts)) };

        let mut most = 0;
        for (tried, layout) in left_over.into_iter().enumerate() {
            // A plan that wins none of the layouts tried so far wins no more than this.
            if unbranched - tried as u64 <= most.max(self.best.layouts) {
                break;
            }
            most = most.max(self.bound(&kept.clone().with(layout), allowed.clone(), depth)?);
            allowed = allowed.without(layout);
        }
        Ok(most.min(unbranched).max(self.best.layouts))
    }
}
