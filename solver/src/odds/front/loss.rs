//! The layouts that a plan loses, with its choices still open.
//!
//! Declarer may face many guesses, each in another line of defence. To list every way to make them all would multiply their
//! numbers. So they are kept apart, and only what they have in common is taken out:
//!
//! ```text
//! lose a, and (b or c), and (d, or e and (f or g))
//! ```

use crate::odds::set::Set;

/// Declarer takes one of these. There are at least two, and no layout is lost in all.
pub type Choice = Vec<Loss>;

#[derive(Clone, PartialEq, Eq)]
pub struct Loss {
    /// Lost whatever is chosen. None of these is mentioned again within the choices.
    pub certain: Set,
    /// Each of them must be made.
    pub choices: Vec<Choice>,
}

/// Whether one who has made the first choice, in any way, loses no more by the second.
fn settles(first: &Choice, second: &Choice) -> bool {
    first.iter().all(|made| second.iter().any(|way| way.is_no_worse_than(made)))
}

impl Loss {
    pub fn of(certain: Set) -> Loss {
        Loss { certain, choices: Vec::new() }
    }

    pub fn is_nothing(&self) -> bool {
        self.choices.is_empty() && self.certain.is_empty()
    }

    /// Whether the choices can be made so that only some of these layouts are lost.
    pub fn fits_within(&self, lost: &Set) -> bool {
        self.certain.is_within(lost) && self.choices.iter().all(|choice| choice.iter().any(|way| way.fits_within(lost)))
    }

    /// It may say no where a deeper look would say yes.
    fn is_no_worse_than(&self, other: &Loss) -> bool {
        let is_free = |choice: &Choice| {
            choice.iter().any(|way| way.fits_within(&other.certain)) || other.choices.contains(choice)
        };
        self.certain.is_within(&other.certain) && self.choices.iter().all(is_free)
    }

    /// How many sets it has.
    pub fn size(&self) -> usize {
        1 + self.choices.iter().flatten().map(Loss::size).sum::<usize>()
    }

    /// Every layout that it may lose.
    pub fn reach(&self) -> Set {
        self.choices.iter().flatten().fold(self.certain.clone(), |all, way| all | &way.reach())
    }

    /// Where declarer takes one of some ways. There must be at least one.
    pub fn either(ways: Vec<Loss>) -> Loss {
        let mut listed: Vec<Loss> = Vec::with_capacity(ways.len());
        for mut way in ways {
            if way.is_nothing() {
                return way;
            } else if way.certain.is_empty() && way.choices.len() == 1 {
                listed.append(&mut way.choices[0]);
            } else {
                listed.push(way);
            }
        }
        listed.sort_by_cached_key(|way| (way.certain.len(), way.choices.len()));
        let mut kept: Vec<Loss> = Vec::with_capacity(listed.len());
        for way in listed {
            if !kept.iter().any(|better| better.is_no_worse_than(&way)) {
                kept.push(way);
            }
        }
        if kept.len() == 1 {
            return kept.remove(0);
        }
        let certain = kept.iter().fold(kept[0].certain.clone(), |common, way| common & &way.certain);
        if certain.is_empty() {
            return Loss { certain, choices: vec![kept] };
        }
        kept.iter_mut().for_each(|way| way.certain -= &certain);
        let mut rest = Loss::either(kept);
        rest.certain |= &certain;
        rest
    }

    /// Takes out layouts that are lost anyway, and says whether it had any.
    pub fn forgive(&mut self, lost: &Set) -> bool {
        let had_certain = self.certain.meets(lost);
        self.certain -= lost;
        let is_touched =
            |choice: &mut Choice| choice.iter_mut().fold(false, |touched, way| way.forgive(lost) | touched);
        let touched: Vec<Choice> = self.choices.extract_if(.., is_touched).collect();
        let had_choices = !touched.is_empty();
        touched.into_iter().for_each(|choice| self.add(Loss::either(choice)));
        had_certain || had_choices
    }

    /// Makes it lose what another does too.
    pub fn add(&mut self, mut other: Loss) {
        other.forgive(&self.certain);
        while !other.certain.is_empty() {
            let more = std::mem::replace(&mut other.certain, Set::none(self.certain.cards()));
            self.forgive(&more);
            self.certain |= &more;
            other.forgive(&self.certain);
        }
        for choice in other.choices {
            if !self.choices.iter().any(|own| settles(own, &choice)) {
                self.choices.retain(|own| !settles(&choice, own));
                self.choices.push(choice);
            }
        }
    }

    /// In other terms. `change` must turn a union of sets into the union of what it makes of each.
    pub fn map(&self, change: &impl Fn(&Set) -> Set) -> Loss {
        let mut changed = Loss::of(change(&self.certain));
        for choice in &self.choices {
            changed.add(Loss::either(choice.iter().map(|way| way.map(change)).collect()));
        }
        changed
    }

    /// What is lost if each choice in turn is made in the way that adds least to `lost`.
    pub fn greedily(&self, lost: Set) -> Set {
        self.choices.iter().fold(lost | &self.certain, |lost, choice| {
            choice.iter().map(|way| way.greedily(lost.clone())).min_by_key(Set::len).unwrap_or(lost)
        })
    }
}
