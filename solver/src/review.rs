//! A played hand as a player wants it: each mistake, with the cards that were right.

use crate::{Analysis, Solver};
use setrograde_games::bridge::{Card, Cards, Position, Seat};
use setrograde_probe::Result;

/// A card that cost its side a trick or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place among the cards played, from 1.
    pub number: usize,
    /// Whose hand it came from.
    pub player: Seat,
    /// The card.
    pub card: Card,
    /// The tricks that it cost.
    pub cost: u8,
    /// Every card that would have cost nothing.
    pub right: Cards,
}

/// An [`Analysis`] with its mistakes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The position before the play.
    pub start: Position,
    /// Whose side's tricks are counted.
    pub declarer: Seat,
    /// The value after each card.
    pub analysis: Analysis,
    /// In the order of play.
    pub mistakes: Vec<Mistake>,
    /// Why the card after those of the analysis was not followed, if the play went on. Nothing is said of the rest.
    pub stop: Option<String>,
}

impl Review {
    /// The tricks that one hand's cards cost in all. Those of dummy were chosen by declarer.
    pub fn lost_by(&self, player: Seat) -> u8 {
        self.mistakes.iter().filter(|mistake| mistake.player == player).map(|mistake| mistake.cost).sum()
    }
}

impl Solver {
    /// As [`analyse`](Self::analyse), for any declarer, and with the right cards at each mistake. A play with a card
    /// that is not legal is reviewed up to there, and the review [says so](Review::stop).
    ///
    /// ```
    /// use setrograde_probe::bridge::{Card, Position, Seat, Strain};
    /// use setrograde_solver::Solver;
    ///
    /// let finesse = Position::new("N:AQ... 32... 54... K6...".parse()?, Strain::NoTrump, Seat::South)?;
    /// let review = Solver::new().review(&finesse, &Card::parse_list("S4 S6 SA")?, Seat::South)?;
    /// assert_eq!(review.analysis.declarer_tricks, 2);
    /// assert_eq!(review.mistakes[0].right, "SQ".parse()?);
    /// assert_eq!(review.lost_by(Seat::North), 1);
    /// # Ok::<(), setrograde_probe::Error>(())
    /// ```
    pub fn review(&mut self, start: &Position, play: &[Card], declarer: Seat) -> Result<Review> {
        let mut legal = 0;
        let end = play.iter().try_fold(*start, |position, &card| position.play(card).inspect(|_| legal += 1));
        let stop = end.err().map(|fault| fault.to_string());
        let mut analysis = self.analyse(start, &play[..legal])?;
        if declarer.sides_with(start.leader()) {
            let counts = analysis.cards.iter_mut().map(|played| &mut played.declarer_tricks);
            counts.chain([&mut analysis.declarer_tricks]).for_each(|tricks| *tricks = start.tricks() - *tricks);
        }

        let mut mistakes = Vec::new();
        let mut position = *start;
        for (number, played) in (1..).zip(&analysis.cards) {
            if played.cost > 0 {
                let value = self.value(&position)?.0;
                let mut right = Cards::NONE;
                for card in position.legal_cards().iter() {
                    if self.card_takes(&position, card, value)? {
                        right = right | card.into();
                    }
                }
                mistakes.push(Mistake { number, player: played.player, card: played.card, cost: played.cost, right });
            }
            position = position.play_unchecked(played.card);
        }
        Ok(Review { start: *start, declarer, analysis, mistakes, stop })
    }
}
