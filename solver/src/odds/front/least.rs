//! Makes the choices of a [`Loss`] so that it weighs least, by branch and bound.
//!
//! Once the main guesses are made, most of the others cost nothing, for one of their ways loses only what is lost already.
//! Those that are left often have no layout in common, and are solved apart.

use super::loss::{Choice, Loss};
use crate::odds::set::Set;

/// Weights that differ by less than this share of the whole are equal but for rounding.
const ROUNDING: f64 = 1e-11;

/// The best that was found.
pub struct Least {
    pub lost: Set,
    pub weight: f64,
    /// No choices lose less than this. It is `weight` if the search ran to its end.
    pub floor: f64,
}

struct Chooser<'a> {
    weights: &'a [f64],
    may_go_on: &'a mut dyn FnMut() -> bool,
    trifle: f64,
}

fn weigh(weights: &[f64], layouts: &Set) -> f64 {
    layouts.iter().map(|layout| weights[layout]).sum()
}

/// The choices in groups that share no layout.
fn groups(choices: Vec<Choice>, none: &Set) -> Vec<Loss> {
    let mut groups: Vec<(Set, Loss)> = Vec::new();
    for choice in choices {
        let mut group = Loss { certain: none.clone(), choices: vec![choice] };
        let mut reach = group.reach();
        for (other_reach, other) in
            groups.extract_if(.., |(other_reach, _)| other_reach.meets(&reach)).collect::<Vec<_>>()
        {
            reach |= &other_reach;
            group.choices.extend(other.choices);
        }
        groups.push((reach, group));
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

/// Charges a loss to some spare weights, up to `most`, and gives the amount. Since no weight is spent twice, the amounts
/// of all the choices add up to a lower bound. `spent` gets what each layout pays.
fn charge(loss: &Loss, spare: &mut [f64], most: f64, spent: &mut Vec<(usize, f64)>) -> f64 {
    let certain = weigh(spare, &loss.certain);
    let share = if certain > most { most / certain } else { 1.0 };
    for layout in loss.certain.iter() {
        spent.push((layout, share * spare[layout]));
        spare[layout] *= 1.0 - share;
    }
    let mut charged = share * certain;
    for choice in &loss.choices {
        if share < 1.0 || charged >= most {
            break;
        }
        // Only one way is taken, so each may be charged to the same weights.
        let mut try_way = |way: &Loss, most: f64| {
            let mut paid = Vec::new();
            let amount = charge(way, spare, most, &mut paid);
            paid.iter().for_each(|&(layout, weight)| spare[layout] += weight);
            (amount, paid)
        };
        let mut amount = most - charged;
        let mut bills = Vec::new();
        for way in choice {
            let bill = try_way(way, amount);
            amount = amount.min(bill.0);
            bills.push(bill);
            if amount <= 0.0 {
                break;
            }
        }
        if amount <= 0.0 {
            continue;
        }
        let mut dearest = rustc_hash::FxHashMap::<usize, f64>::default();
        for (total, mut paid) in bills {
            paid.sort_by_key(|&(layout, _)| layout);
            for payments in paid.chunk_by(|one, other| one.0 == other.0) {
                let weight = payments.iter().map(|(_, weight)| weight).sum::<f64>() * amount / total;
                let most_paid = dearest.entry(payments[0].0).or_default();
                *most_paid = most_paid.max(weight);
            }
        }
        for (layout, weight) in dearest {
            spent.push((layout, weight));
            spare[layout] = (spare[layout] - weight).max(0.0);
        }
        charged += amount;
    }
    charged
}

impl Chooser<'_> {
    fn floor(&self, loss: &Loss) -> f64 {
        charge(loss, &mut self.weights.to_vec(), f64::INFINITY, &mut Vec::new())
    }

    fn greedy(&self, loss: &Loss) -> Least {
        let lost = loss.greedily(loss.certain.clone());
        Least { weight: weigh(self.weights, &lost), lost, floor: self.floor(loss) }
    }

    /// It need not be the best if none weighs less than `limit`.
    fn solve(&mut self, loss: Loss, limit: f64) -> Least {
        let none = Set::none(loss.certain.cards());
        let certain = weigh(self.weights, &loss.certain);
        let groups = groups(loss.choices, &none);
        let firsts: Vec<Least> = groups.iter().map(|group| self.greedy(group)).collect();
        let floor = certain + firsts.iter().map(|first| first.floor).sum::<f64>();
        let mut all = Least { lost: loss.certain, weight: certain, floor };
        for (group, first) in groups.into_iter().zip(firsts) {
            all.floor -= first.floor;
            let least = self.branch(group, first, limit - all.floor);
            all.lost |= &least.lost;
            all.weight += least.weight;
            all.floor += least.floor;
        }
        all
    }

    /// Betters the `best` for one group, by trying each way of the choice that reaches furthest.
    fn branch(&mut self, mut group: Loss, mut best: Least, limit: f64) -> Least {
        if best.floor + self.trifle >= limit.min(best.weight) || !(self.may_go_on)() {
            return best;
        }
        let stake = |choice: &Choice| choice.iter().map(|way| way.reach().len()).min();
        let widest = (0..group.choices.len()).max_by_key(|&place| stake(&group.choices[place])).unwrap_or(0);
        let mut ways = group.choices.remove(widest);
        ways.sort_by_cached_key(|way| way.greedily(way.certain.clone()).len());
        let mut floor = f64::INFINITY;
        for way in ways {
            let mut chosen = group.clone();
            chosen.add(way);
            let least = self.solve(chosen, limit.min(best.weight));
            floor = floor.min(least.floor);
            if least.weight < best.weight {
                best = Least { floor: best.floor, ..least };
            }
        }
        Least { floor: floor.max(best.floor), ..best }
    }
}

pub fn least(loss: &Loss, weights: &[f64], may_go_on: &mut dyn FnMut() -> bool) -> Least {
    let trifle = ROUNDING * weights.iter().sum::<f64>();
    let least = Chooser { weights, may_go_on, trifle }.solve(loss.clone(), f64::INFINITY);
    let weight = weigh(weights, &least.lost);
    // Where every layout weighs a whole number, so does the best.
    let floor =
        if weights.iter().all(|weight| weight.fract() == 0.0) { (least.floor - trifle).ceil() } else { least.floor };
    Least { floor: if floor + 100.0 * trifle >= weight { weight } else { floor }, weight, ..least }
}
