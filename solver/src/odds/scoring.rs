//! Contracts and cards at duplicate, double dummy. Each pair is compared on the same layouts, which cancels most of the luck.

use super::chances::{Mean, wilson_interval};
use super::double_dummy::{Values, one_by_one};
use super::samples::Sample;
use super::{Auction, HiddenPosition, Request};
use crate::Pool;
use setrograde_games::bridge::{Card, Contract, Seat, imps};
use setrograde_probe::{Error, Result};

/// The widest that two scores can lie apart, which is all that one sample tells.
const SCORE_RANGE: f64 = 15_200.0;
const MOST_IMPS: f64 = 24.0;

/// How declarer fares.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The chance that the contract makes.
    pub makes: f64,
    /// The ends of its 95% interval.
    pub interval: [f64; 2],
    /// What the side scores that declares the first contract of the [`Auction`].
    pub score: Mean,
}

/// One contract or card against another, for the [side that chooses](Scoring::side).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The one that scores more on average.
    pub first: String,
    /// The other.
    pub second: String,
    /// What the first gains on a board.
    pub imps: Mean,
    /// The share of boards on which it scores more, where a tie counts half.
    pub matchpoints: Mean,
}

/// The scores of some contracts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scoring {
    /// In the order asked, each with best play.
    pub contracts: Vec<(Auction, Outcome)>,
    /// North or East, for the side that chooses: the one to move where its cards are compared, and else the one that is seen.
    pub side: Seat,
    /// Every pair of the contracts, or with one contract every pair of the cards. The best one's come first.
    pub comparisons: Vec<Comparison>,
}

/// The one contract of a request, if it has no more and none that depends on the hands.
pub fn sole_contract(request: &Request) -> Option<Contract> {
    let mut contracts = request.contracts.iter().flat_map(Auction::contracts);
    contracts.next().filter(|_| contracts.next().is_none())
}

pub fn check(position: &HiddenPosition, request: &Request) -> Result<()> {
    let Some(first) = request.contracts.iter().flat_map(Auction::contracts).next() else { return Ok(()) };
    let refusal = if position.length != 13 {
        "a contract needs a whole deal: give the hands as they were dealt, and the cards played since"
    } else if position.strain() != first.strain || position.first_leader != first.declarer.after(1) {
        "the strain or the leader is not that of the contract: leave them out"
    } else if sole_contract(request).is_none() && !position.play.is_empty() {
        "cards are played in one contract only: give that one, or leave out the cards played"
    } else {
        return Ok(());
    };
    Err(Error::input(refusal))
}

/// A contract or a card, in each sample.
struct Column {
    name: String,
    declarer: Seat,
    are_made: Vec<bool>,
    /// North-South's.
    scores: Vec<i32>,
}

/// The samples, and whether they are all the layouts.
pub struct Scorer<'a> {
    pub position: &'a HiddenPosition,
    pub samples: &'a [Sample],
    pub is_exact: bool,
    pub request: &'a Request<'a>,
}

fn for_side(side: Seat, north_souths: i32) -> i32 {
    if side.sides_with(Seat::North) { north_souths } else { -north_souths }
}

impl Scorer<'_> {
    fn mean(&self, range: f64, value: impl Fn(usize) -> f64) -> Mean {
        let weighted = self.samples.iter().enumerate().map(|(number, sample)| (value(number), sample.weight));
        Mean::new(weighted.collect::<Vec<_>>().into_iter(), self.is_exact, range)
    }

    /// `played` gives a sample's contract, and the tricks of the side to move in `position`.
    fn column(&self, name: String, declarer: Seat, played: impl Fn(usize) -> (Contract, u8)) -> Column {
        let mut column = Column { name, declarer, are_made: Vec::new(), scores: Vec::new() };
        for (contract, tricks) in (0..self.samples.len()).map(played) {
            column.are_made.push(tricks >= contract.tricks());
            column.scores.push(contract.score(tricks, self.request.vulnerable));
        }
        column
    }

    fn score(&self, column: &Column, side: Seat) -> Mean {
        self.mean(SCORE_RANGE, |sample| for_side(side, column.scores[sample]).into())
    }

    fn outcome(&self, column: &Column) -> Outcome {
        let makes = self.mean(1.0, |sample| column.are_made[sample].into()).value;
        let interval = if self.is_exact { [makes; 2] } else { wilson_interval(makes, self.samples.len() as f64) };
        Outcome { makes, interval, score: self.score(column, column.declarer) }
    }

    fn comparisons(&self, columns: &[Column], side: Seat) -> Vec<Comparison> {
        let mut ranked: Vec<_> = columns.iter().map(|column| (self.score(column, side).value, column)).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let compare = |first: &Column, second: &Column| {
            let gain = |sample: usize| for_side(side, first.scores[sample] - second.scores[sample]);
            Comparison {
                first: first.name.clone(),
                second: second.name.clone(),
                imps: self.mean(MOST_IMPS, |sample| imps(gain(sample)).into()),
                matchpoints: self.mean(1.0, |sample| f64::from(gain(sample).signum() + 1) / 2.0),
            }
        };
        let pairs = (0..ranked.len()).flat_map(|first| (first + 1..ranked.len()).map(move |second| (first, second)));
        pairs.map(|(first, second)| compare(ranked[first].1, ranked[second].1)).collect()
    }

    /// One contract, and the outcome of each card.
    pub fn cards(&self, contract: Contract, cards: &[Card], values: &[Values]) -> (Scoring, Vec<Outcome>) {
        let position = self.position;
        let declarer = contract.declarer;
        let column = |name: String, place: usize| {
            self.column(name, declarer, |sample| {
                let movers = values[sample][place];
                let from_here = if position.mover().sides_with(declarer) { movers } else { position.tricks() - movers };
                (contract, position.won(declarer) + from_here)
            })
        };
        let overall = self.outcome(&column(String::new(), 0));
        let columns: Vec<Column> = cards.iter().zip(1..).map(|(card, place)| column(card.to_string(), place)).collect();
        let side = Seat::ALL[position.mover() as usize % 2];
        let contracts = self.request.contracts.iter().map(|auction| (auction.clone(), overall)).collect();
        let scoring = Scoring { contracts, side, comparisons: self.comparisons(&columns, side) };
        (scoring, columns.iter().map(|column| self.outcome(column)).collect())
    }

    /// Several contracts. `values` are those of the first.
    pub fn contracts(&self, pool: &mut Pool, values: Vec<Values>) -> Result<Scoring> {
        let position = self.position;
        let opening = |contract: Contract| (contract.strain, contract.declarer.after(1));
        // Contracts that differ only in their level share one solution.
        let mut solved = vec![((position.strain(), position.leader()), values)];
        for (strain, leader) in self.request.contracts.iter().flat_map(Auction::contracts).map(opening) {
            if solved.iter().all(|(known, _)| *known != (strain, leader)) {
                let position = position.opened_by(strain, leader)?;
                solved.push(((strain, leader), one_by_one(pool, &position, self.samples, &[], self.request)?));
            }
        }
        let column = |auction: &Auction| {
            let declarer = auction.contracts().next().map_or(Seat::North, |first| first.declarer);
            self.column(auction.to_string(), declarer, |sample| {
                let contract = auction.contract(&self.samples[sample].hands);
                let place = solved.iter().take_while(|(known, _)| *known != opening(contract)).count();
                (contract, 13 - solved[place].1[sample][0])
            })
        };
        let columns: Vec<Column> = self.request.contracts.iter().map(column).collect();
        let is_seen = |side: Seat| !position.is_hidden(side) || !position.is_hidden(side.after(2));
        let declaring = Seat::ALL[position.leader().after(1) as usize % 2];
        let side = if is_seen(declaring) { declaring } else { Seat::ALL[1 - declaring as usize] };
        let outcomes = columns.iter().map(|column| self.outcome(column));
        let contracts = self.request.contracts.iter().cloned().zip(outcomes).collect();
        Ok(Scoring { contracts, side, comparisons: self.comparisons(&columns, side) })
    }
}
