//! A deal with x's: the fewest and the most tricks over every order of those cards.

use super::classes::Class;
use super::extremes::{End, Hunt, pursue};
use super::layouts::Group;
use crate::Solver;
use crate::root::{Ranking, Root};
use setrograde_games::bridge::{Card, Cards, Deal, Position, Seat, Sketch, Strain, Suit};
use setrograde_probe::{Error, Result};

/// One answer, be it a position's or a whole table, tries no further order after so many cards. That is a second or two.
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

/// The position in one order of a sketch's x's.
struct Example<'a> {
    sketch: &'a Sketch,
    position: Position,
    /// The cards that its x's stand for.
    loose: Cards,
}

impl<'a> Example<'a> {
    fn new(sketch: &'a Sketch, strain: Strain, leader: Seat, played: &[Card]) -> Result<Example<'a>> {
        let deal = sketch.example(played.iter().copied().collect())?;
        let position = Position::after(deal, strain, leader, played)?;
        Ok(Example { sketch, position, loose: deal.cards() - sketch.named().cards() })
    }

    fn all_orders(&self) -> Class {
        let share = |suit, seat| (self.position.deal().hand(seat) & self.loose).in_suit(suit).len() as u8;
        let shares = Suit::ALL.map(|suit| Seat::ALL.map(|seat| share(suit, seat)));
        let placed = Seat::ALL.map(|seat| self.sketch.named().hand(seat));
        Class::new(&Group { placed, loose: self.loose, shares }, &self.position)
    }

    /// What a hunt has found, in real cards.
    fn extreme(&self, Hunt { furthest, tricks, .. }: &Hunt) -> Result<Extreme> {
        let ranking = Ranking::new(&self.position);
        let hand = |seat: Seat| {
            let held = furthest.layout.hands[(seat as usize + 4 - self.position.leader() as usize) % 4];
            let small: Cards = self.loose.iter().filter(|&card| ranking.card(card) & held != 0).collect();
            self.sketch.named().hand(seat) | small
        };
        Ok(Extreme { tricks: furthest.for_mover(*tricks) as u8, deal: Deal::new(Seat::ALL.map(hand))? })
    }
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
        Ok(self.spreads(&[Example::new(sketch, strain, leader, played)?], MOST_NODES)?.remove(0))
    }

    /// One strain's part of a table: the [`spread`](Self::spread) of the opening leader, for each declarer from North.
    pub(crate) fn spreads_of_strain(&mut self, sketch: &Sketch, strain: Strain) -> Result<Vec<Spread>> {
        let example = |declarer: Seat| Example::new(sketch, strain, declarer.after(1), &[]);
        let examples: Vec<Example> = Seat::ALL.into_iter().map(example).collect::<Result<_>>()?;
        self.spreads(&examples, MOST_NODES / Strain::ALL.len() as u64)
    }

    /// For some positions of one deal and strain, which share the work.
    fn spreads(&mut self, examples: &[Example], most_nodes: u64) -> Result<Vec<Spread>> {
        let roots: Vec<Root> = examples.iter().map(|example| self.root(&example.position)).collect();
        // Which orders are met, and how soon, must not depend on earlier calls.
        self.search.forget();
        let mut hunts = Vec::new();
        for (example, root) in examples.iter().zip(roots) {
            // The mover's worst order comes first.
            let ends = if root.seat % 2 == 0 { [End::Fewest, End::Most] } else { [End::Most, End::Fewest] };
            hunts.extend(ends.map(|end| Hunt::new(&mut self.search, example.all_orders(), &root, end)));
        }
        pursue(&mut self.search, &mut hunts, most_nodes);
        self.search.check()?;

        let spread = |(example, [worst, best]): (&Example, &[Hunt; 2])| {
            let mut found = [example.extreme(worst)?, example.extreme(best)?];
            // Now and then a higher card costs a trick.
            found.sort_by_key(|extreme| extreme.tricks);
            let [fewest, most] = found;
            Ok(Spread { example: example.position, fewest, most, is_proved: worst.is_proved() && best.is_proved() })
        };
        examples.iter().zip(hunts.as_chunks().0).map(spread).collect()
    }
}
