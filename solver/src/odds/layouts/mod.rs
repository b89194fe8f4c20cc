//! Counts the layouts that meet the conditions, and draws them by their [weights](super::evidence). So a sample is never
//! rejected, however rare such layouts are, and conditions that nothing meets are seen at once.
//!
//! A suit's hidden cards are first [split](Split). A split places each card that a condition looks at, and says only how
//! many of the others go to each seat. The suits are tied together through nothing but the hands' lengths and the progress
//! of the [`Sieve`]. So the ways to deal the later suits are remembered by that [`State`] of the earlier ones.

mod group;
mod sieve;

pub use group::{Group, Split, multinomial};

use super::evidence::Choice;
use super::{HiddenPosition, Request};
use fastrand::Rng;
use group::together;
use rustc_hash::FxHashMap;
use setrograde_games::bridge::{Cards, Seat, Suit};
use setrograde_probe::{Error, Result};
use sieve::{Progress, Sieve};

/// Either of these takes about 100 MB.
const MOST_STATES: usize = 1_000_000;
const MOST_SPLITS: usize = 600_000;

/// What the suits that are dealt mean to the rest.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// How many more cards each seat needs.
    room: [u8; 4],
    progress: Progress,
}

/// Some ways to deal cards.
#[derive(Clone, Copy, Default)]
struct Ways {
    count: u64,
    weight: f64,
}

/// A split, with what the count needs of it.
struct Step {
    split: Split,
    lengths: [u8; 4],
    parts: Progress,
    ways: Ways,
}

fn too_intricate() -> Error {
    Error::input("the conditions are too intricate to count: give fewer alternatives, or leave one hand's out")
}

/// A position's layouts.
pub struct Layouts {
    /// For each suit, in the order of their lengths.
    steps: [Vec<Step>; 4],
    /// For each suit, by the state before it: the ways to deal it and those after.
    ways: [FxHashMap<State, Ways>; 4],
    sieve: Sieve,
    start: State,
    choices: Vec<Choice>,
    pub count: u64,
}

impl Layouts {
    /// # Errors
    /// If there is none, or the request is stopped: with points for three hands, counting takes seconds.
    pub fn new(position: &HiddenPosition, request: &Request) -> Result<Layouts> {
        let sieve = Sieve::new(position);
        let watched = position.watched();
        let mut all_steps: [Vec<Step>; 4] = Default::default();
        for suit in Suit::ALL {
            all_steps[suit as usize] = steps(position, &sieve, suit, watched)?;
        }
        let start = State { room: [position.length; 4], progress: sieve.start.clone() };
        let choices = position.choices.clone();
        let mut layouts = Layouts { steps: all_steps, ways: Default::default(), sieve, start, choices, count: 0 };
        let mut ways = Default::default();
        layouts.count = layouts.count_ways(0, layouts.start.clone(), &mut ways, request)?.count;
        layouts.ways = ways;
        if layouts.count == 0 {
            let remedy = "loosen a condition, or check the hidden cards and the play";
            return Err(Error::input(format!(
                "no layout meets the conditions and the voids that were shown: {remedy}"
            )));
        }
        Ok(layouts)
    }

    /// A suit's steps that can follow a state, with the new state.
    fn next_steps(&self, suit: usize, state: &State) -> impl Iterator<Item = (&Step, State)> {
        let mut steps = &self.steps[suit][..];
        if suit == 3 {
            // The last suit must fill every hand.
            steps = &steps[steps.partition_point(|step| step.lengths < state.room)..];
            steps = &steps[..steps.partition_point(|step| step.lengths == state.room)];
        }
        steps.iter().filter_map(move |step| {
            let mut room = state.room;
            for (room, length) in room.iter_mut().zip(step.lengths) {
                *room = room.checked_sub(length)?;
            }
            Some((step, State { room, progress: self.sieve.after(&state.progress, suit, &step.parts)? }))
        })
    }

    fn count_ways(
        &self,
        suit: usize,
        state: State,
        known: &mut [FxHashMap<State, Ways>; 4],
        request: &Request,
    ) -> Result<Ways> {
        let Some(for_suit) = known.get(suit) else { return Ok(self.ways_from(suit, &state)) };
        if let Some(&ways) = for_suit.get(&state) {
            return Ok(ways);
        } else if for_suit.len() > MOST_STATES {
            return Err(too_intricate());
        } else if request.is_stopped() {
            return Err(Error::Interrupted);
        }
        let mut ways = Ways::default();
        for (step, next) in self.next_steps(suit, &state) {
            let later = self.count_ways(suit + 1, next, known, request)?;
            ways.count += step.ways.count * later.count;
            ways.weight += step.ways.weight * later.weight;
        }
        known[suit].insert(state, ways);
        Ok(ways)
    }

    /// What [`count_ways`](Self::count_ways) found.
    fn ways_from(&self, suit: usize, state: &State) -> Ways {
        let whole_deal = Ways { count: 1, weight: 1.0 };
        self.ways.get(suit).map_or(whole_deal, |for_suit| for_suit.get(state).copied().unwrap_or_default())
    }

    /// The hands of one layout, as they were dealt.
    pub fn draw(&self, random: &mut Rng) -> [Cards; 4] {
        let mut hands = [Cards::NONE; 4];
        let mut state = self.start.clone();
        for suit in 0..4 {
            let mut to_pass = random.f64() * self.ways_from(suit, &state).weight;
            let mut drawn = None;
            for (step, next) in self.next_steps(suit, &state) {
                let later = self.ways_from(suit + 1, &next);
                to_pass -= step.ways.weight * later.weight;
                // Rounding may leave a little to pass at the end, and the last step that can be completed then serves.
                if later.count > 0 {
                    drawn = Some((step, next));
                    if to_pass < 0.0 {
                        break;
                    }
                }
            }
            if let Some((step, next)) = drawn {
                hands = together(hands, step.split.draw(&self.choices, step.ways.weight, random));
                state = next;
            }
        }
        hands
    }

    /// Groups that hold each layout once, unless there are more than so many.
    pub fn groups(&self, most: usize) -> Option<Vec<Group>> {
        let mut begun = vec![(Group::default(), self.start.clone())];
        for suit in 0..4 {
            let longer = begun.iter().flat_map(|(group, state)| {
                let steps = self.next_steps(suit, state).filter(|(_, next)| self.ways_from(suit + 1, next).count > 0);
                steps.map(|(step, next)| (group.with(&step.split), next))
            });
            begun = longer.take(most.saturating_add(1)).collect();
        }
        (begun.len() <= most).then(|| begun.into_iter().map(|(group, _)| group).collect())
    }

    /// The hands of each layout. There must be few enough to list.
    pub fn all(&self) -> Vec<[Cards; 4]> {
        self.groups(usize::MAX).iter().flatten().flat_map(Group::layouts).collect()
    }
}

/// Every way to share out so many cards, with at most so many for each seat.
fn sharings(cards: u8, most: [u8; 4]) -> impl Iterator<Item = [u8; 4]> {
    let pairs = move |first: usize| (0..=most[first]).flat_map(move |a| (0..=most[first + 1]).map(move |b| [a, b]));
    let all = pairs(0).flat_map(move |[a, b]| pairs(2).map(move |[c, d]| [a, b, c, d]));
    all.filter(move |shares| shares.iter().sum::<u8>() == cards)
}

/// Every split of a suit that the conditions allow.
fn steps(position: &HiddenPosition, sieve: &Sieve, suit: Suit, watched: Cards) -> Result<Vec<Step>> {
    let conditions: Vec<_> = position.conditions.iter().filter(|one| one.only_suit() == Some(suit)).collect();
    let loose = position.hidden().in_suit(suit) - watched;

    let mut placings = vec![position.dealt.map(|hand| hand.in_suit(suit))];
    for card in watched.in_suit(suit).iter() {
        let about_card: Vec<_> = conditions.iter().filter(|condition| condition.watched() == card.into()).collect();
        let give = |mut hands: [Cards; 4], seat: Seat| {
            hands[seat as usize] = hands[seat as usize] | card.into();
            about_card.iter().all(|condition| condition.holds(&hands)).then_some(hands)
        };
        let seats = || position.hidden_seats.iter();
        placings = placings.iter().flat_map(|&hands| seats().filter_map(move |&seat| give(hands, seat))).collect();
        if placings.len() > MOST_SPLITS {
            return Err(too_intricate());
        }
    }

    let most = Seat::ALL.map(|seat| if position.is_hidden(seat) { loose.len() as u8 } else { 0 });
    let mut steps = Vec::new();
    for shares in sharings(loose.len() as u8, most) {
        for &placed in &placings {
            let split = Split { suit, placed, loose, shares };
            let example = split.example();
            if conditions.iter().all(|condition| condition.holds(&example))
                && let Some(parts) = sieve.parts(suit, &example)
            {
                let ways = Ways { count: multinomial(shares), weight: split.weight(&position.choices) };
                steps.push(Step { split, lengths: split.lengths(), parts, ways });
            }
        }
        if steps.len() > MOST_SPLITS {
            return Err(too_intricate());
        }
    }
    steps.sort_by_key(|step| step.lengths);
    Ok(steps)
}
