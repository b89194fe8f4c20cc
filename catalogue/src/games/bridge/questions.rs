//! A [`Question`] read as Bridge, and the answers that take a search.

use crate::answers::{Answer, BridgeAnswer, SketchAnswer};
use crate::requests::Question;
use setrograde_probe::bridge::{Card, Cards, Deal, Position, Seat, Sketch, Strain};
use setrograde_probe::{Error, Result, Tablebase};
use setrograde_solver::odds::{Condition, HiddenPosition};
use setrograde_solver::{Options, Review, Solver};

/// All of a question but its deal.
struct Play {
    strain: Strain,
    leader: Seat,
    cards: Vec<Card>,
}

impl Question<'_> {
    fn play(&self) -> Result<Play> {
        Ok(Play { strain: self.read_strain()?, leader: self.read_leader()?, cards: self.read_played()? })
    }

    pub(super) fn read_strain(&self) -> Result<Strain> {
        let strain = self.strain.ok_or_else(|| Error::input("the strain is missing: add --strain S, H, D, C or NT"))?;
        Ok(strain.parse()?)
    }

    pub(super) fn read_leader(&self) -> Result<Seat> {
        let leader = self.leader.ok_or_else(|| Error::input("the leader is missing: add --leader N, E, S or W"))?;
        Ok(leader.parse()?)
    }

    pub(super) fn read_played(&self) -> Result<Vec<Card>> {
        Ok(Card::parse_list(self.played.unwrap_or_default())?)
    }

    /// Read as Bridge: the position before the cards played, and those cards, which may yet prove illegal.
    ///
    /// # Errors
    /// If the strain or the leader is missing, or anything is misspelt.
    pub fn bridge_opening(&self) -> Result<(Position, Vec<Card>)> {
        let deal: Deal = self.position.parse()?;
        let Play { strain, leader, cards } = self.play()?;
        Ok((Position::before(deal, strain, leader, &cards)?, cards))
    }

    /// A review of the cards played, up to any that is mistyped or not legal. Declarer is on the leader's right.
    ///
    /// # Errors
    /// As [`bridge_opening`](Self::bridge_opening), and if a table is missing or damaged.
    pub fn review_bridge(&self, solver: &mut Solver) -> Result<Review> {
        let deal: Deal = self.position.parse()?;
        let leader = self.read_leader()?;
        let words = self.played.unwrap_or_default().split(|letter: char| letter.is_whitespace() || letter == ',');
        let mut cards = Vec::new();
        let mistyped = words.map(Card::parse_list).try_for_each(|card| card.map(|card| cards.extend(card))).err();
        // A deal that lacks the cards played can be rebuilt only from all of them.
        let has_cards = deal.cards() == Cards::PACK || cards.first().is_some_and(|&card| deal.cards().contains(card));
        let start =
            if has_cards { Position::new(deal, self.read_strain()?, leader)? } else { self.bridge_opening()?.0 };
        let mut review = solver.review(&start, &cards, leader.after(3))?;
        review.stop = review.stop.or(mistyped.map(|fault| fault.to_string()));
        Ok(review)
    }

    /// Read as Bridge: the position after the cards played.
    ///
    /// # Errors
    /// As [`bridge_opening`](Self::bridge_opening), and if a card is illegal.
    pub fn bridge_position(&self) -> Result<Position> {
        let (start, play) = self.bridge_opening()?;
        Ok(play.into_iter().try_fold(start, |position, card| position.play(card))?)
    }

    /// Read as Bridge with hidden hands. `hidden` has their cards, unless those are the rest of the pack, and `given` is a
    /// [list of conditions](Condition::parse_list).
    ///
    /// # Errors
    /// As [`bridge_position`](Self::bridge_position), and if the cards do not make four equal hands.
    pub fn bridge_hidden(&self, hidden: Option<&str>, given: &str) -> Result<HiddenPosition> {
        let known: Deal = self.position.parse()?;
        let Play { strain, leader, cards } = self.play()?;
        let hidden: Option<Cards> = hidden.filter(|cards| !cards.trim().is_empty()).map(str::parse).transpose()?;
        Ok(HiddenPosition::new(known, hidden, strain, leader, &cards)?.given(Condition::parse_list(given)?))
    }

    /// The position in one order of its x's, if it has any.
    fn example_of_sketch(&self) -> Result<Option<Position>> {
        let sketch: Sketch = self.position.parse()?;
        let Play { strain, leader, cards } = self.play()?;
        let deal = sketch.example(cards.iter().copied().collect())?;
        Ok(sketch.deal().is_none().then(|| Position::after(deal, strain, leader, &cards)).transpose()?)
    }

    /// The answer for a Bridge deal with x's, or `None` if it has none.
    ///
    /// # Errors
    /// As [`bridge_position`](Self::bridge_position), and if a table is missing or damaged.
    pub fn bridge_sketch(&self, solver: &mut Solver) -> Result<Option<SketchAnswer>> {
        let sketch: Sketch = self.position.parse()?;
        if sketch.deal().is_some() {
            return Ok(None);
        }
        let Play { strain, leader, cards } = self.play()?;
        Ok(Some(SketchAnswer { sketch, spread: solver.spread(&sketch, strain, leader, &cards)? }))
    }

    /// What a probe gives for a Bridge deal with x's, or `None` if it has none or is to be explained. The tables must
    /// cover it, but a solver with these options goes through the orders of the x's, since it can pass over most.
    ///
    /// # Errors
    /// As [`bridge_sketch`](Self::bridge_sketch), and if the tables do not cover it.
    pub fn probe_sketch(&self, tables: &Tablebase, options: &Options) -> Result<Option<SketchAnswer>> {
        let Some(example) = self.example_of_sketch()?.filter(|_| !self.explain) else { return Ok(None) };
        tables.bridge().value(&example)?;
        self.bridge_sketch(&mut options.solver())
    }

    /// What a Bridge probe gives, for a position of any size.
    ///
    /// # Errors
    /// As [`bridge_sketch`](Self::bridge_sketch).
    pub fn solve_bridge(&self, solver: &mut Solver) -> Result<Answer> {
        if let Some(answer) = self.bridge_sketch(solver)? {
            return Ok(Answer::Sketch(answer));
        }
        let position = self.bridge_position()?;
        let value = solver.value(&position)?;
        let moves = solver.moves(&position)?;
        let line = if self.without_line { Vec::new() } else { solver.best_line(&position)? };
        Ok(Answer::Bridge(BridgeAnswer::new(position, value, moves, line)))
    }
}
