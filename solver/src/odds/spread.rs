//! A deal with x's: the fewest and the most tricks over every order of those cards.

use super::classes::Class;
use super::layouts::Group;
use crate::Solver;
use crate::root::{Ranking, Root};
use setrograde_games::bridge::{Card, Cards, Deal, Position, Seat, Sketch, Strain, Suit};
use setrograde_probe::{Error, Result};

/// After so many cards have been tried, no further order is. That is a few seconds' work.
const MOST_NODES: u64 = 30_000_000;

/// The tricks of the side to move, in one order of the x's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extreme {
    /// The tricks, with the one in progress.
    pub tricks: u8,
    /// The sketch, with a rank for each x.
    pub deal: Deal,
}

/// What the order of a [`Sketch`]'s x's can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spread {
    /// The position in one of the orders.
    pub example: Position,
    /// The worst order for the side to move.
    pub fewest: Extreme,
    /// The best.
    pub most: Extreme,
    /// Whether every order was covered. In a whole deal there may be too many, and others may then give fewer or more.
    pub is_proved: bool,
}

impl Spread {
    /// The tricks of the side to move, if every order gives the same.
    ///
    /// # Errors
    /// Otherwise. The message has the fewest and the most, with a deal for each.
    pub fn value(&self) -> Result<u8> {
        let Spread { fewest, most, .. } = self;
        let remedy = "write ranks for the higher x's";
        if fewest.tricks != most.tricks {
            let [fewest, most] = [fewest, most].map(|order| format!("{} in \"{}\"", order.tricks, order.deal));
            Err(Error::input(format!("the order of the x's matters, for the tricks are {fewest} and {most}: {remedy}")))
        } else if self.is_proved {
            Ok(most.tricks)
        } else {
            Err(Error::input(format!(
                "the x's have too many orders, though all that were tried give {}: {remedy}",
                most.tricks
            )))
        }
    }
}

/// The tricks of the leader's side in one order.
#[derive(Clone, Copy)]
struct Found {
    tricks: i32,
    hands: [u64; 4],
}

impl Solver {
    /// The tricks of the side to move in a deal with x's, after the cards `played`. The arguments are as for
    /// [`Position::after`].
    ///
    /// ```
    /// use setrograde_probe::bridge::{Seat, Strain};
    /// use setrograde_solver::Solver;
    ///
    /// let finesse = "N:AQ... xx... xx... Kx...".parse()?;
    /// assert_eq!(Solver::new().spread(&finesse, Strain::NoTrump, Seat::South, &[])?.value()?, 2);
    /// let open = Solver::new().spread(&"N:Ax... xx... xx... xx...".parse()?, Strain::NoTrump, Seat::South, &[])?;
    /// assert_eq!([open.fewest.tricks, open.most.tricks], [1, 2]);
    /// # Ok::<(), setrograde_probe::Error>(())
    /// ```
    pub fn spread(&mut self, sketch: &Sketch, strain: Strain, leader: Seat, played: &[Card]) -> Result<Spread> {
        let deal = sketch.example(played.iter().copied().collect())?;
        let example = Position::after(deal, strain, leader, played)?;
        let loose = deal.cards() - sketch.named().cards();
        let shares = Suit::ALL.map(|suit| Seat::ALL.map(|seat| (deal.hand(seat) & loose).in_suit(suit).len() as u8));
        let class =
            Class::new(&Group { placed: Seat::ALL.map(|seat| sketch.named().hand(seat)), loose, shares }, &example);

        // Which orders are met, and how soon, must not depend on earlier calls.
        let root = self.root(&example);
        self.search.forget();
        let (extremes, is_proved) = self.extremes(class, &root);
        self.search.check()?;

        let ranking = Ranking::new(&example);
        let extreme = |found: Found| {
            let hand = |seat: Seat| {
                let held = found.hands[(seat as usize + 4 - example.leader() as usize) % 4];
                sketch.named().hand(seat)
                    | loose.iter().filter(|&card| ranking.card(card) & held != 0).collect::<Cards>()
            };
            Deal::new(Seat::ALL.map(hand)).map(|deal| Extreme { tricks: root.for_mover(found.tricks) as u8, deal })
        };
        let fewest = extreme(extremes[root.seat % 2])?;
        let most = extreme(extremes[1 - root.seat % 2])?;
        Ok(Spread { example, fewest, most, is_proved })
    }

    /// The worst and the best order for the leader's side, and whether all were covered. A class need only be shown to lie
    /// between those found so far, which is much easier than to find its value.
    fn extremes(&mut self, all: Class, play: &Root) -> ([Found; 2], bool) {
        let search = &mut self.search;
        let last_node = search.nodes + MOST_NODES;
        let first = search.value(&all.root(play), 0..=play.layout.tricks, play.estimate());
        let mut fewest = Found { tricks: first.tricks, hands: all.example() };
        let mut most = fewest;
        let mut unsolved = std::collections::VecDeque::from([all]);
        while let Some(class) = unsolved.pop_front() {
            if search.nodes > last_node || search.is_stopped() {
                return ([fewest, most], false);
            }
            let root = class.root(play);
            let floor = loop {
                match search.takes(&root, fewest.tricks) {
                    answer if answer.holds => break answer,
                    _ => fewest = Found { tricks: fewest.tricks - 1, hands: root.layout.hands },
                }
            };
            let ceiling = loop {
                match search.takes(&root, most.tricks + 1) {
                    answer if answer.holds => most = Found { tricks: most.tricks + 1, hands: root.layout.hands },
                    answer => break answer,
                }
            };
            // The largest classes come first, since they differ in the highest cards.
            class.narrow(floor.ranks | ceiling.ranks, &mut unsolved);
        }
        ([fewest, most], true)
    }
}
