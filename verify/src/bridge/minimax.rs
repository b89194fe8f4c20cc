//! One trick of minimax over the smaller tables, for all the endings of a shape at once.

use super::diagram::{Choice, Diagram, ideal};
use super::frame::Frame;
use super::ladder::Ladder;
use super::layer::Set;
use super::stored::Stored;
use rustc_hash::FxHashMap;
use setrograde_formats::bridge::{Layout, Lengths, Shape, Tables};
use setrograde_formats::{Error, Result};

/// More turns than this between shapes find few more repeats, and leave the processor's cache.
const MOST_TURNS: usize = 4_000;

/// A point in a trick, for all endings with these lengths left.
#[derive(Clone, Copy)]
struct Turn {
    suits: [Lengths; 4],
    trumps: Option<u8>,
    /// The seat to play, or 4 once the trick is over.
    seat: u8,
    led: Option<u8>,
    winner: u8,
    winning_suit: Option<u8>,
}

/// Every field of a [`Turn`], in two numbers that are quick to hash.
type TurnKey = (u64, u32);

impl Turn {
    fn start(shape: &Shape) -> Turn {
        let trumps = shape.trumps().map(|suit| suit as u8);
        Turn { suits: shape.suits(), trumps, seat: 0, led: None, winner: 0, winning_suit: None }
    }

    #[inline]
    fn key(&self) -> TurnKey {
        let suits = self.suits.iter().fold(0, |key, suit| key << 16 | u64::from(suit.digits()));
        let [trumps, led, winning_suit] = [self.trumps, self.led, self.winning_suit].map(|suit| suit.unwrap_or(4));
        let rest = [trumps, led, winning_suit, self.seat, self.winner];
        (suits, rest.into_iter().fold(0, |key, field| key << 4 | u32::from(field)))
    }

    #[inline]
    fn may_play(&self, suit: u8) -> bool {
        let holds = |suit: u8| self.suits[usize::from(suit)].of(self.seat.into()) > 0;
        holds(suit) && self.led.is_none_or(|led| led == suit || !holds(led))
    }

    #[inline]
    fn after(mut self, suit: u8, wins: bool) -> Turn {
        self.suits[usize::from(suit)] = self.suits[usize::from(suit)].without(self.seat.into());
        if wins {
            self.winner = self.seat;
            self.winning_suit = Some(suit);
        }
        self.led = if self.seat == 0 { Some(suit) } else { self.led };
        self.seat += 1;
        // A suit that no later seat holds can be neither followed nor beaten.
        let is_held = |&suit: &u8| (self.seat..4).any(|seat| self.suits[usize::from(suit)].of(seat.into()) > 0);
        let trumps = self.trumps.filter(|&suit| self.suits[usize::from(suit)].total() > 0);
        Turn { trumps, led: self.led.filter(is_held), winning_suit: self.winning_suit.filter(is_held), ..self }
    }
}

/// The values after the cards that a seat may play in one suit.
struct Next {
    then: Ladder,
    /// If a card of this suit is winning, `then` is for the cards that beat it, and this for the others.
    otherwise: Option<Ladder>,
}

/// An ending whose stored value is wrong.
pub struct Mismatch {
    /// Of each suit, from the top card down.
    pub holders: [Vec<usize>; 4],
    /// The tricks that the leader's side takes.
    pub right: u8,
}

/// Checks shapes of one size. What it remembers between them changes its speed, never a result.
pub struct Minimax<'a> {
    tricks: u8,
    diagram: Diagram,
    stored: Stored<'a>,
    turns: FxHashMap<TurnKey, Ladder>,
}

impl<'a> Minimax<'a> {
    pub fn new(tables: &'a Tables, layout: Layout, tricks: u8) -> Minimax<'a> {
        let stored = Stored::new(tables, layout);
        Minimax { tricks, diagram: Diagram::default(), stored, turns: FxHashMap::default() }
    }

    /// Compares every ending of a shape with its stored value.
    pub fn check(&mut self, shape: &Shape) -> Result<Option<Mismatch>> {
        if self.diagram.trim() || self.turns.len() > MOST_TURNS {
            self.turns.clear();
        }
        let right = self.value(Turn::start(shape))?;
        let frame = Frame::new(shape.suits(), shape.trumps(), 0);
        let claimed = self.stored.value(&mut self.diagram, &frame, |tricks| tricks)?;
        if self.diagram.has_overflowed() {
            return Err(Error::input(format!("the shape {shape} is too large to prove: use `--level sample`")));
        }
        Ok(right.difference(&claimed).map(|sets| {
            let holders = self.diagram.witness(sets, shape.suits());
            let right = right.more_than.iter().filter(|&&set| self.diagram.contains(set, &holders)).count() as u8;
            Mismatch { holders, right }
        }))
    }

    /// The tricks that the leader's side takes.
    fn value(&mut self, turn: Turn) -> Result<Ladder> {
        if let Some(&known) = self.turns.get(&turn.key()) {
            return Ok(known);
        }
        let value = if turn.seat == 4 { self.next_trick(turn)? } else { self.best_card(turn)? };
        self.turns.insert(turn.key(), value);
        Ok(value)
    }

    fn next_trick(&mut self, turn: Turn) -> Result<Ladder> {
        let frame = Frame::new(turn.suits, turn.trumps.map(usize::from), turn.winner.into());
        let left = self.tricks - 1;
        // The table counts the later tricks of the side that has won this one.
        let score = |theirs| if turn.winner % 2 == 0 { 1 + theirs } else { left - theirs };
        self.stored.value(&mut self.diagram, &frame, score)
    }

    fn best_card(&mut self, turn: Turn) -> Result<Ladder> {
        let mut choices = [const { None }; 4];
        for suit in (0..4).filter(|&suit| turn.may_play(suit)) {
            let contested = turn.winning_suit == Some(suit);
            let then = self.value(turn.after(suit, contested || turn.seat == 0 || turn.trumps == Some(suit)))?;
            let otherwise = if contested { Some(self.value(turn.after(suit, false))?) } else { None };
            choices[usize::from(suit)] = Some(Next { then, otherwise });
        }
        let mut value = Ladder::constant(0);
        for rung in 0..usize::from(self.tricks) {
            value.more_than[rung] = self.best_on_rung(&turn, &choices, rung);
        }
        Ok(value)
    }

    /// The endings in which the leader's side takes more than `rung` tricks, when the seat picks its best suit.
    #[inline]
    fn best_on_rung(&mut self, turn: &Turn, choices: &[Option<Next>; 4], rung: usize) -> Set {
        let seat = usize::from(turn.seat);
        let sets = (0..4).rev().filter_map(|suit| {
            let Next { then, otherwise } = choices[suit].as_ref()?;
            Some((suit, then.more_than[rung], otherwise.as_ref().map(|ladder| ladder.more_than[rung])))
        });
        // If every card of some suit always succeeds, the other suits need no look.
        if sets.clone().any(|(_, then, otherwise)| then == ideal(seat) && otherwise.is_none_or(|set| set == then)) {
            return ideal(seat);
        }
        let mut best = ideal(seat + 1);
        for (suit, then, otherwise) in sets {
            let choice = Choice::new(turn.suits[suit], suit, seat);
            let before = self.diagram.play(then, otherwise.unwrap_or(Set::ABSENT), choice);
            best = self.diagram.best(best, before, seat);
        }
        best
    }
}
