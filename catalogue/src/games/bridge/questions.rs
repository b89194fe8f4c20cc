//! A [`Question`] read as Bridge.

use crate::answers::SketchAnswer;
use crate::requests::Question;
use setrograde_probe::bridge::{Card, Deal, Position, Seat, Sketch, Strain};
use setrograde_probe::{Error, Result, Tablebase};
use setrograde_solver::{Options, Solver};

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

    /// Read as Bridge: the position after the cards played.
    ///
    /// # Errors
    /// As [`bridge_opening`](Self::bridge_opening), and if a card is illegal.
    pub fn bridge_position(&self) -> Result<Position> {
        let (start, play) = self.bridge_opening()?;
        Ok(play.into_iter().try_fold(start, |position, card| position.play(card))?)
    }

    /// The position in one order of its x's, if it has any.
    pub(super) fn example_of_sketch(&self) -> Result<Option<Position>> {
        let sketch: Sketch = self.position.parse()?;
        let Play { strain, leader, cards } = self.play()?;
        let deal = sketch.example(cards.iter().copied().collect())?;
        Ok(sketch.deal().is_none().then(|| Position::after(deal, strain, leader, &cards)).transpose()?)
    }

    /// The answer for a Bridge deal with x's, or `None` if it has none.
    pub(super) fn bridge_sketch(&self, solver: &mut Solver) -> Result<Option<SketchAnswer>> {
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
    /// As [`bridge_position`](Self::bridge_position), and as a probe.
    pub fn probe_sketch(&self, tables: &Tablebase, options: &Options) -> Result<Option<SketchAnswer>> {
        let Some(example) = self.example_of_sketch()?.filter(|_| !self.explain) else { return Ok(None) };
        tables.bridge().value(&example)?;
        self.bridge_sketch(&mut options.solver())
    }
}
