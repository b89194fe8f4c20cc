//! Counts the layouts that meet the conditions, and finds each by its number. So a sample is never rejected, however rare
//! such layouts are, and conditions that nothing meets are seen at once.
//!
//! A suit's hidden cards are first *split*. A split places each card that a condition looks at, and says only how many
//! of the others go to each seat. Conditions tie the suits together through nothing but each seat's [`Totals`]. So the
//! number of ways to deal the later suits is remembered by the totals of the earlier ones.

use super::{Condition, HiddenPosition, Request};
use rustc_hash::FxHashMap;
use setrograde_games::bridge::{Card, Cards, Seat, Suit};
use setrograde_probe::{Error, Result};

/// The layouts that agree in some cards, and in every hand's suit lengths.
#[derive(Clone, Copy, Default)]
pub struct Group {
    /// The cards that each seat has in all of them.
    pub placed: [Cards; 4],
    /// The other cards.
    pub loose: Cards,
    /// How many of those each seat has, by suit and then by seat.
    pub shares: [[u8; 4]; 4],
}

/// In how many ways some cards can be shared out so.
pub fn multinomial(shares: [u8; 4]) -> u64 {
    let factorial = |count: u8| (1..=u64::from(count)).product::<u64>();
    factorial(shares.iter().sum()) / shares.into_iter().map(factorial).product::<u64>()
}

impl Group {
    /// Places a suit's loose cards in one of the [`multinomial`] ways.
    fn place_suit(&mut self, suit: Suit, mut number: u64) {
        let shares = &mut self.shares[suit as usize];
        for card in self.loose.in_suit(suit).iter() {
            let ways = multinomial(*shares);
            let left: u8 = shares.iter().sum();
            for (share, hand) in shares.iter_mut().zip(&mut self.placed) {
                let ways_if_here = ways * u64::from(*share) / u64::from(left);
                if number < ways_if_here {
                    *share -= 1;
                    *hand = *hand | card.into();
                    break;
                }
                number -= ways_if_here;
            }
        }
        self.loose = self.loose - self.loose.in_suit(suit);
    }

    /// The hands of one of its layouts.
    pub fn example(mut self) -> [Cards; 4] {
        Suit::ALL.into_iter().for_each(|suit| self.place_suit(suit, 0));
        self.placed
    }

    fn with(mut self, suit: Suit, split: &Split) -> Group {
        self.placed = std::array::from_fn(|seat| self.placed[seat] | split.placed[seat]);
        self.loose = self.loose | split.loose;
        self.shares[suit as usize] = split.shares;
        self
    }
}

/// For each seat. Points stay at 0 unless a condition looks at them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Totals {
    lengths: [u8; 4],
    points: [u8; 4],
}

impl Totals {
    fn plus(self, more: Totals) -> Totals {
        Totals {
            lengths: std::array::from_fn(|seat| self.lengths[seat] + more.lengths[seat]),
            points: std::array::from_fn(|seat| self.points[seat] + more.points[seat]),
        }
    }
}

/// One suit's part of a [`Group`].
struct Split {
    placed: [Cards; 4],
    loose: Cards,
    shares: [u8; 4],
    totals: Totals,
    ways: u64,
}

fn points(hand: Cards) -> u8 {
    hand.iter().map(|card| card.rank().saturating_sub(10)).sum()
}

/// Every way to share out so many cards, with at most so many for each seat.
fn sharings(cards: u8, most: [u8; 4]) -> impl Iterator<Item = [u8; 4]> {
    let pairs = move |first: usize| (0..=most[first]).flat_map(move |a| (0..=most[first + 1]).map(move |b| [a, b]));
    let all = pairs(0).flat_map(move |[a, b]| pairs(2).map(move |[c, d]| [a, b, c, d]));
    all.filter(move |shares| shares.iter().sum::<u8>() == cards)
}

/// A position's layouts, numbered from 0.
pub struct Layouts {
    /// For each suit, in the order of their lengths.
    splits: [Vec<Split>; 4],
    /// For each suit, by the totals of those before it: the ways to deal it and those after.
    ways: [FxHashMap<Totals, u64>; 4],
    /// The totals of whole hands lie between these.
    least: Totals,
    most: Totals,
    pub count: u64,
}

impl Layouts {
    /// # Errors
    /// If there is none, or the request is stopped: with points for three hands, counting takes seconds.
    pub fn new(position: &HiddenPosition, request: &Request) -> Result<Layouts> {
        let mut least = Totals { lengths: [position.length; 4], points: [0; 4] };
        let mut most = Totals { points: [u8::MAX; 4], ..least };
        let mut counts_points = [false; 4];
        for condition in &position.conditions {
            if let Condition::Points(seat, range) = condition {
                let seat = *seat as usize;
                least.points[seat] = least.points[seat].max(*range.start());
                most.points[seat] = most.points[seat].min(*range.end());
                counts_points[seat] = true;
            }
        }
        let splits = Suit::ALL.map(|suit| splits(position, suit, counts_points));
        let mut layouts = Layouts { splits, ways: Default::default(), least, most, count: 0 };
        let mut ways = Default::default();
        layouts.count = layouts.count_ways(0, Totals::default(), &mut ways, request)?;
        layouts.ways = ways;
        if layouts.count == 0 {
            let remedy = "loosen a condition, or check the hidden cards and the play";
            return Err(Error::input(format!(
                "no layout meets the conditions and the voids that were shown: {remedy}"
            )));
        }
        Ok(layouts)
    }

    /// A suit's splits that can follow some totals, with the new totals.
    fn next_splits(&self, suit: usize, totals: Totals) -> impl Iterator<Item = (&Split, Totals)> {
        let mut splits = &self.splits[suit][..];
        if suit == 3 {
            // The last suit must fill every hand.
            let lengths: [u8; 4] = std::array::from_fn(|seat| self.most.lengths[seat] - totals.lengths[seat]);
            splits = &splits[splits.partition_point(|split| split.totals.lengths < lengths)..];
            splits = &splits[..splits.partition_point(|split| split.totals.lengths == lengths)];
        }
        splits.iter().map(move |split| (split, totals.plus(split.totals))).filter(move |(_, next)| {
            let is_within = |seat: usize| {
                let has_enough = suit < 3 || next.points[seat] >= self.least.points[seat];
                has_enough
                    && next.lengths[seat] <= self.most.lengths[seat]
                    && next.points[seat] <= self.most.points[seat]
            };
            (0..4).all(is_within)
        })
    }

    fn count_ways(
        &self,
        suit: usize,
        totals: Totals,
        known: &mut [FxHashMap<Totals, u64>; 4],
        request: &Request,
    ) -> Result<u64> {
        let Some(for_suit) = known.get(suit) else { return Ok(1) };
        if let Some(&ways) = for_suit.get(&totals) {
            return Ok(ways);
        }
        if request.is_stopped() {
            return Err(Error::Interrupted);
        }
        let mut ways = 0;
        for (split, next) in self.next_splits(suit, totals) {
            ways += split.ways * self.count_ways(suit + 1, next, known, request)?;
        }
        known[suit].insert(totals, ways);
        Ok(ways)
    }

    /// What [`count_ways`](Self::count_ways) found.
    fn ways_from(&self, suit: usize, totals: Totals) -> u64 {
        self.ways.get(suit).map_or(1, |for_suit| for_suit.get(&totals).copied().unwrap_or(0))
    }

    /// The layout with a number below the count, as a group of one. Those with near numbers have much in common.
    pub fn nth(&self, mut number: u64) -> Group {
        let mut layout = Group::default();
        let mut totals = Totals::default();
        for suit in Suit::ALL {
            for (split, next) in self.next_splits(suit as usize, totals) {
                let ways = split.ways * self.ways_from(suit as usize + 1, next);
                if number < ways {
                    layout = layout.with(suit, split);
                    layout.place_suit(suit, number % split.ways);
                    number /= split.ways;
                    totals = next;
                    break;
                }
                number -= ways;
            }
        }
        layout
    }

    /// Groups that hold each layout once, unless there are more than so many.
    pub fn groups(&self, most: usize) -> Option<Vec<Group>> {
        let mut begun = vec![(Group::default(), Totals::default())];
        for suit in Suit::ALL {
            let longer = begun.iter().flat_map(|&(group, totals)| {
                let splits = self.next_splits(suit as usize, totals);
                let splits = splits.filter(move |&(_, next)| self.ways_from(suit as usize + 1, next) > 0);
                splits.map(move |(split, next)| (group.with(suit, split), next))
            });
            begun = longer.take(most + 1).collect();
        }
        (begun.len() <= most).then(|| begun.into_iter().map(|(group, _)| group).collect())
    }
}

/// Every split of a suit that meets the conditions on lengths and cards.
fn splits(position: &HiddenPosition, suit: Suit, counts_points: [bool; 4]) -> Vec<Split> {
    let may_hold = |seat: Seat, card: Card| {
        position.conditions.iter().all(|condition| match condition {
            Condition::Has(holder, cards) => *holder == seat || !cards.contains(card),
            Condition::Lacks(other, cards) => *other != seat || !cards.contains(card),
            _ => true,
        })
    };
    let hidden = position.hidden().in_suit(suit);
    let watched: Cards = hidden.iter().filter(|&card| position.is_watched(card)).collect();
    let loose = hidden - watched;

    let mut placings = vec![position.dealt.map(|hand| hand.in_suit(suit))];
    for card in watched.iter() {
        let seats = Seat::ALL.into_iter().filter(|&seat| position.is_hidden(seat) && may_hold(seat, card));
        let give = |mut hands: [Cards; 4], seat: Seat| {
            hands[seat as usize] = hands[seat as usize] | card.into();
            hands
        };
        placings = seats.flat_map(|seat| placings.iter().map(move |&hands| give(hands, seat))).collect();
    }

    let meets = |split: &Split, condition: &Condition| match condition {
        Condition::Length(seat, of, range) => *of != suit || range.contains(&split.totals.lengths[*seat as usize]),
        Condition::Has(seat, cards) => (cards.in_suit(suit) - split.placed[*seat as usize]).is_empty(),
        Condition::Lacks(seat, cards) => (*cards & split.placed[*seat as usize]).is_empty(),
        Condition::Points(..) => true,
    };
    let most = Seat::ALL.map(|seat| if position.is_hidden(seat) { loose.len() as u8 } else { 0 });
    let mut splits = Vec::new();
    for shares in sharings(loose.len() as u8, most) {
        for &placed in &placings {
            let totals = Totals {
                lengths: std::array::from_fn(|seat| placed[seat].len() as u8 + shares[seat]),
                points: std::array::from_fn(|seat| if counts_points[seat] { points(placed[seat]) } else { 0 }),
            };
            splits.push(Split { placed, loose, shares, totals, ways: multinomial(shares) });
        }
    }
    splits.retain(|split| position.conditions.iter().all(|condition| meets(split, condition)));
    splits.sort_by_key(|split| split.totals.lengths);
    splits
}
