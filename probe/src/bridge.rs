//! Double-dummy values of Bridge endings.

use crate::Result;
use setrograde_formats::bridge::{Ending, Tables};
pub use setrograde_games::bridge::{Card, Cards, Deal, Position, Seat, Strain, Suit};
use std::{cmp::Reverse, fmt};

/// The tricks that the side to move takes from here on, with the trick in progress, when both sides play best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoverTricks(pub u8);

impl fmt::Display for MoverTricks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A legal card, and what it makes for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoredCard {
    /// The card.
    pub card: Card,
    /// The tricks with best play after it.
    pub tricks: MoverTricks,
}

/// Probes the Bridge tables of a [`Tablebase`](crate::Tablebase).
///
/// The tables of k tricks cover an ending of k tricks, and a position with k tricks left after the one in progress.
#[derive(Clone, Copy)]
pub struct Bridge<'a>(pub(crate) &'a Tables);

impl<'a> Bridge<'a> {
    /// The value of a position.
    ///
    /// # Errors
    /// If it is not covered, or a table is missing or damaged.
    pub fn value(self, position: &Position) -> Result<MoverTricks> {
        match Ending::of(position) {
            Some(ending) => self.0.leader_tricks(&ending).map(MoverTricks),
            None => self.finish_trick(position, 0, position.tricks()).map(MoverTricks),
        }
    }

    /// Every legal card, best first; equal ones as a hand is written.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn moves(self, position: &Position) -> Result<Vec<ScoredCard>> {
        let score =
            |card| Ok(ScoredCard { card, tricks: MoverTricks(self.score(position, card, 0, position.tricks())?) });
        let mut moves = position.legal_cards().iter().map(score).collect::<Result<Vec<_>>>()?;
        moves.sort_by_key(|scored| Reverse(scored.tricks));
        Ok(moves)
    }

    /// Best play to the last card. Of equal cards it takes the lowest, as a player would.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn best_line(self, position: &Position) -> Result<Vec<Card>> {
        let (mut position, mut line) = (*position, Vec::new());
        while let Some(best) = self.moves(&position)?.into_iter().min_by_key(|m| (Reverse(m.tricks), m.card.rank())) {
            line.push(best.card);
            position = position.play_unchecked(best.card);
        }
        Ok(line)
    }

    /// The files under the probe, for tools that look at shapes and sets.
    pub fn tables(self) -> &'a Tables {
        self.0
    }

    /// Alpha-beta to the end of the trick. The value is exact if it lies from `low` to `high`.
    fn finish_trick(self, position: &Position, mut low: u8, high: u8) -> Result<u8> {
        let (cards, mut above) = (position.legal_cards(), None);
        let others = (position.deal().cards() | position.table().iter().copied().collect()) - cards;
        for card in cards.iter() {
            // A card with only its holder's cards between it and the last one is that card's equal.
            let touches = |above: Card| {
                let between = (1 << above.rank()) - (1 << card.rank());
                others.holding(card.suit()) & between == 0
            };
            if !above.replace(card).is_some_and(|above| above.suit() == card.suit() && touches(above)) {
                low = low.max(self.score(position, card, low, high)?);
                if low >= high {
                    break;
                }
            }
        }
        Ok(low)
    }

    fn score(self, position: &Position, card: Card, low: u8, high: u8) -> Result<u8> {
        let (next, tricks) = (position.play_unchecked(card), position.tricks());
        Ok(match Ending::of(&next) {
            None => tricks - self.finish_trick(&next, tricks - high, tricks - low)?,
            Some(ending) if next.leader().sides_with(position.mover()) => 1 + self.0.leader_tricks(&ending)?,
            Some(ending) => tricks - 1 - self.0.leader_tricks(&ending)?,
        })
    }
}
