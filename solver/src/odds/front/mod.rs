//! What the plans from some position lose.
//!
//! No one plan need be best there, since each may win where another loses, and which to take depends on the rest of the
//! play. So a *front* keeps them all, as a [`Loss`] with open choices. Those are made at the root, by [`least`].

mod least;
mod loss;

pub use least::Least;

use super::set::Set;
use loss::Loss;

/// How many sets a front may keep, and what becomes of the choices that do not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beam {
    /// They are made at once. What is left are real plans, which give a lower bound.
    Cautious(usize),
    /// They are dropped, as if declarer always guessed right. That gives an upper bound.
    Hopeful(usize),
}

impl Beam {
    pub fn width(self) -> usize {
        let (Beam::Cautious(width) | Beam::Hopeful(width)) = self;
        width
    }

    /// Brings a loss down to about so many sets. The choices that put most at stake get most of them.
    fn narrow(self, loss: Loss, mut room: usize) -> Loss {
        if loss.size() <= room {
            return loss;
        }
        let none = Set::none(loss.certain.cards());
        let stake =
            |choice: &[Loss]| choice.iter().map(|way| way.greedily(none.clone()).len()).min().unwrap_or(0) as usize;
        let mut choices: Vec<_> = loss.choices.into_iter().map(|choice| (stake(&choice), choice)).collect();
        choices.sort_by_key(|(stake, _)| std::cmp::Reverse(*stake));
        let mut stakes: usize = choices.iter().map(|(stake, _)| stake).sum();
        let mut narrowed = Loss::of(loss.certain);
        for (stake, choice) in choices {
            if choice.len() <= room {
                let each = room * stake / stakes.max(1) / choice.len();
                let kept = Loss::either(choice.into_iter().map(|way| self.narrow(way, each.max(1))).collect());
                room = room.saturating_sub(kept.size() - 1);
                narrowed.add(kept);
            } else if let Beam::Cautious(_) = self {
                let open = Loss { certain: none.clone(), choices: vec![choice] };
                narrowed.add(Loss::of(open.greedily(narrowed.certain.clone())));
            }
            stakes -= stake;
        }
        narrowed
    }
}

#[derive(Clone)]
pub struct Front {
    /// There is none before any plan is found, or if none is worth keeping.
    loss: Option<Loss>,
    /// Whether no beam has touched it.
    pub is_exact: bool,
}

impl Front {
    pub const EMPTY: Front = Front { loss: None, is_exact: true };

    pub fn losing(layouts: Set) -> Front {
        Front { loss: Some(Loss::of(layouts)), is_exact: true }
    }

    pub fn loses_nothing(&self) -> bool {
        self.loss.as_ref().is_some_and(Loss::is_nothing)
    }

    /// What all of its plans lose.
    pub fn common_loss(&self) -> Option<&Set> {
        self.loss.as_ref().map(|loss| &loss.certain)
    }

    /// How many layouts one of its better plans loses.
    pub fn fewest_lost(&self) -> Option<u64> {
        self.loss.as_ref().map(|loss| loss.greedily(loss.certain.clone()).len())
    }

    /// As it is once some plans have been passed over.
    pub fn inexact(self) -> Front {
        Front { is_exact: false, ..self }
    }

    /// Whether one of its plans loses none but these layouts.
    pub fn matches(&self, lost: &Set) -> bool {
        self.loss.as_ref().is_some_and(|loss| loss.fits_within(lost))
    }

    /// Whether the rivals are seen to match each of its plans.
    pub fn is_matched_by(&self, rivals: &Front) -> bool {
        self.loss.as_ref().is_none_or(|loss| {
            let is_matched = |way: &Loss| rivals.matches(&(way.certain.clone() | &loss.certain));
            rivals.matches(&loss.certain) || loss.choices.iter().any(|choice| choice.iter().all(is_matched))
        })
    }

    /// See [`Loss::map`].
    pub fn map(&self, change: impl Fn(&Set) -> Set) -> Front {
        Front { loss: self.loss.as_ref().map(|loss| loss.map(&change)), is_exact: self.is_exact }
    }

    /// Without some layouts that do not matter.
    pub fn forgiving(mut self, lost: &Set) -> Front {
        if let Some(loss) = &mut self.loss {
            loss.forgive(lost);
        }
        self
    }

    /// Where declarer chooses between two ways.
    pub fn either(self, other: Front) -> Front {
        let loss = match (self.loss, other.loss) {
            (Some(own), Some(others)) => Some(Loss::either(vec![own, others])),
            (own, others) => own.or(others),
        };
        Front { loss, is_exact: self.is_exact && other.is_exact }
    }

    /// Where a defender chooses. Declarer needs a plan for each way, and loses wherever one of those does.
    pub fn both(self, other: Front) -> Front {
        let loss = self.loss.zip(other.loss).map(|(mut own, others)| {
            own.add(others);
            own
        });
        Front { loss, is_exact: self.is_exact && other.is_exact }
    }

    pub fn narrowed(self, beam: Beam) -> Front {
        match self.loss {
            Some(loss) if loss.size() > beam.width() => {
                Front { loss: Some(beam.narrow(loss, beam.width())), is_exact: false }
            }
            _ => self,
        }
    }

    /// The plan that loses the least weight. So long as `may_go_on`, the search tries to better it.
    pub fn least(&self, weights: &[f64], may_go_on: &mut dyn FnMut() -> bool) -> Option<Least> {
        self.loss.as_ref().map(|loss| least::least(loss, weights, may_go_on))
    }

    pub fn heap_bytes(&self) -> usize {
        // Each way of a choice also takes a share of that choice's list.
        let bytes = |loss: &Loss| (loss.size() - 1) * 2 * size_of::<Loss>() + loss.size() * loss.certain.heap_bytes();
        self.loss.as_ref().map_or(0, bytes)
    }
}
