//! Par: where the auction ends when both sides see all the cards, and every contract that fails is doubled.

use super::contract::{making, penalty};
use super::{Seat, Strain, TrickTable, Vulnerability};
use std::{cmp::Reverse, fmt};

/// In the order of bidding.
const RANKS: [Strain; 5] = [Strain::Clubs, Strain::Diamonds, Strain::Hearts, Strain::Spades, Strain::NoTrump];

/// The par result of a whole deal.
///
/// ```
/// use setrograde_games::bridge::{Par, Seat, Strain, TrickTable, Vulnerability};
///
/// // North and South take ten tricks in spades, and nobody makes any other contract.
/// let mut table = TrickTable([[6; 4]; 5]);
/// table.0[Strain::Spades as usize] = [10, 3, 10, 3];
/// let par = Par::new(&table, Seat::North, Vulnerability::Neither);
/// assert_eq!(par.to_string(), "NS +420: 4S by NS");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Par {
    /// The score for North-South.
    pub score: i32,
    /// The contracts that give it, all by one side. There is none if the deal is passed out.
    pub contracts: Vec<ParContract>,
}

/// A contract that gives the par score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParContract {
    /// The lowest level at which it does so. Each higher level that makes does so too.
    pub level: u8,
    /// The strain.
    pub strain: Strain,
    /// Who can play it: North or East, if both partners can.
    pub declarer: Seat,
    /// Whether the partner can too.
    pub either: bool,
    /// Negative for a doubled sacrifice.
    pub overtricks: i8,
}

impl ParContract {
    /// Such as `NS` or `W`.
    pub fn declarers(&self) -> String {
        if self.either { format!("{}{}", self.declarer, self.declarer.after(2)) } else { self.declarer.to_string() }
    }

    /// The best of what two partners can do in a strain, each at a level.
    fn best(table: &TrickTable, strain: Strain, first: Seat, level: impl Fn(Seat) -> i32) -> Option<ParContract> {
        let contract = |declarer| {
            let overtricks = (i32::from(table.tricks(strain, declarer).min(13)) - 6 - level(declarer)) as i8;
            (level(declarer) <= 7).then(|| ParContract {
                level: level(declarer) as u8,
                strain,
                declarer,
                either: false,
                overtricks,
            })
        };
        match (contract(first), contract(first.after(2))) {
            (Some(a), Some(b)) if (a.level, a.overtricks) == (b.level, b.overtricks) => {
                Some(ParContract { either: true, ..a })
            }
            (a, b) => a.into_iter().chain(b).max_by_key(|contract| (contract.overtricks, Reverse(contract.level))),
        }
    }
}

/// The side with the highest contract that makes buys the hand, unless the other does better to sacrifice.
struct Auction<'a> {
    table: &'a TrickTable,
    order: [Seat; 4],
    vulnerability: Vulnerability,
    /// North or East.
    owner: Seat,
}

impl Auction<'_> {
    fn tricks(&self, strain: Strain, side: Seat) -> i32 {
        self.table.tricks(strain, side).max(self.table.tricks(strain, side.after(2))).min(13).into()
    }

    fn score(&self, level: i32, rank: usize) -> i32 {
        let overtricks = self.tricks(RANKS[rank], self.owner) - 6 - level;
        making(level, RANKS[rank], overtricks, self.vulnerability.applies_to(self.owner))
    }

    /// The opponents' cheapest bid in each strain over one of the owners'. One who speaks first may make that very bid.
    fn sacrifices(&self, level: i32, rank: usize) -> impl Iterator<Item = ParContract> {
        let can_declare = move |&seat: &Seat| {
            seat.sides_with(self.owner)
                && i32::from(self.table.tricks(RANKS[rank], seat)) >= self.tricks(RANKS[rank], seat)
        };
        let is_earlier =
            move |seat| self.order.iter().take_while(|seat| !can_declare(seat)).any(|&earlier| earlier == seat);
        (0..5).filter_map(move |other| {
            let level = |seat| level + i32::from(other < rank || other == rank && !is_earlier(seat));
            ParContract::best(self.table, RANKS[other], Seat::ALL[1 - self.owner as usize], level)
        })
    }

    /// What a sacrifice gives the owners. One that makes gives them less than any contract of their own.
    fn gain(&self, sacrifice: &ParContract) -> i32 {
        penalty((-sacrifice.overtricks).into(), self.vulnerability.applies_to(sacrifice.declarer))
    }

    fn least_gain(&self, level: i32, rank: usize) -> i32 {
        self.sacrifices(level, rank).map(|sacrifice| self.gain(&sacrifice)).min().unwrap_or(i32::MAX)
    }

    fn par(&self) -> Par {
        let mut bids: Vec<(i32, usize)> = (0..5).map(|rank| (self.tricks(RANKS[rank], self.owner) - 6, rank)).collect();
        bids.retain(|bid| bid.0 > 0);
        bids.sort_unstable_by_key(|&bid| Reverse(bid));
        let outcome = |&(level, rank): &(i32, usize)| self.score(level, rank).min(self.least_gain(level, rank));
        let score = bids.iter().map(outcome).max().unwrap_or(0);
        bids.retain(|bid| outcome(bid) == score);
        let contracts = match bids.iter().find(|&&(level, rank)| self.least_gain(level, rank) == score) {
            Some(&(level, rank)) => {
                self.sacrifices(level, rank).filter(|sacrifice| self.gain(sacrifice) == score).collect()
            }
            None => {
                let lowest = |&(highest, rank): &(i32, usize)| {
                    let stands =
                        |&level: &i32| self.score(level, rank) == score && self.least_gain(level, rank) > score;
                    let level = (1..=highest).find(stands)?;
                    ParContract::best(self.table, RANKS[rank], self.owner, |_| level)
                };
                bids.iter().filter_map(lowest).collect()
            }
        };
        Par { score: if self.owner == Seat::North { score } else { -score }, contracts }
    }
}

impl Par {
    /// The par of a table of 13 tricks.
    pub fn new(table: &TrickTable, dealer: Seat, vulnerability: Vulnerability) -> Par {
        Self::in_order(table, [0, 1, 2, 3].map(|turn| dealer.after(turn)), vulnerability)
    }

    /// The par when both players of one side may bid before either opponent.
    pub fn with_first_side(table: &TrickTable, side: Seat, vulnerability: Vulnerability) -> Par {
        Self::in_order(table, [0, 2, 1, 3].map(|turn| side.after(turn)), vulnerability)
    }

    fn in_order(table: &TrickTable, order: [Seat; 4], vulnerability: Vulnerability) -> Par {
        let bids = (0..20).map(|bid| (table.tricks(RANKS[bid / 4], order[bid % 4]).min(13), bid / 4, Reverse(bid % 4)));
        match bids.max() {
            Some((7.., _, Reverse(turn))) => {
                Auction { table, order, vulnerability, owner: Seat::ALL[order[turn] as usize % 2] }.par()
            }
            _ => Par::default(),
        }
    }
}

impl fmt::Display for ParContract {
    /// Such as `4S+1 by NS` or `5HX-2 by W`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.level, self.strain)?;
        match self.overtricks {
            0 => Ok(()),
            down @ ..0 => write!(f, "X{down}"),
            over => write!(f, "+{over}"),
        }?;
        write!(f, " by {}", self.declarers())
    }
}

impl fmt::Display for Par {
    /// Such as `NS +420: 4S by NS, 4H by N`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.contracts.iter().map(ParContract::to_string).collect::<Vec<_>>().join(", ") {
            contracts if contracts.is_empty() => f.write_str("passed out"),
            contracts => write!(f, "NS {:+}: {contracts}", self.score),
        }
    }
}
