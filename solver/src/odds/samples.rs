//! Layouts that are solved one by one: a sample, a user's deals, or all that there are.

use super::evidence;
use super::layouts::Layouts;
use super::{HiddenPosition, Request};
use setrograde_games::bridge::{Cards, Deal, Seat, Suit};
use setrograde_probe::{Error, Result};

#[derive(Clone, Copy)]
pub struct Sample {
    /// As they were before the play.
    pub hands: [Cards; 4],
    pub weight: f64,
}

/// Each is drawn as often as it is likely, so they all weigh the same.
pub fn drawn(layouts: &Layouts, request: &Request) -> Result<Vec<Sample>> {
    let mut random = fastrand::Rng::with_seed(request.seed);
    let draw = |_| match request.is_stopped() {
        true => Err(Error::Interrupted),
        false => Ok(Sample { hands: layouts.draw(&mut random), weight: 1.0 }),
    };
    (0..request.samples).map(draw).collect()
}

pub fn all(position: &HiddenPosition, layouts: &Layouts) -> Vec<Sample> {
    let weighed = |hands| Sample { hands, weight: evidence::weight(&position.choices, &hands) };
    layouts.all().into_iter().map(weighed).collect()
}

/// Those of a user's deals that fit the play and the conditions.
pub fn given(position: &HiddenPosition, deals: &[Deal]) -> Result<Vec<Sample>> {
    if deals.len() > Request::MOST_SAMPLES as usize {
        return Err(Error::input(format!("there are more than {} deals: give fewer", Request::MOST_SAMPLES)));
    }
    let cards = position.dealt.iter().fold(position.hidden(), |all, &hand| all | hand);
    let mut samples = Vec::new();
    for (deal, number) in deals.iter().zip(1..) {
        let hands = Seat::ALL.map(|seat| deal.hand(seat));
        let differs = |seat: &Seat| !position.is_hidden(*seat) && deal.hand(*seat) != position.dealt[*seat as usize];
        if let Some(seat) = Seat::ALL.into_iter().find(differs) {
            let remedy = "deal them with that hand fixed, or write - for it";
            return Err(Error::input(format!("in deal {number}, {} has another hand: {remedy}", seat.name())));
        } else if deal.cards() != cards {
            return Err(Error::input(format!("deal {number} has other hidden cards: give deals of this position")));
        }
        if position.in_layout(hands).is_ok() && position.conditions.iter().all(|condition| condition.holds(&hands)) {
            samples.push(Sample { hands, weight: 1.0 });
        }
    }
    if samples.is_empty() {
        return Err(Error::input(
            "none of the deals fits the play and the conditions: check those, or give more deals",
        ));
    }
    Ok(samples)
}

/// Layouts that are alike share more of their endings, so they are solved sooner side by side.
pub fn sort_by_shape(samples: &mut [Sample]) {
    samples.sort_by_cached_key(|sample| Suit::ALL.map(|suit| sample.hands.map(|hand| hand.in_suit(suit).len() as u8)));
}
