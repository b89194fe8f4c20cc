//! Double-dummy values of Bridge endings.

use crate::counters::ProbeCounts;
pub use crate::explanation::Explanation;
pub use crate::tricks::MoverTricks;
use crate::{Error, Result};
pub use setrograde_formats::bridge::Form;
use setrograde_formats::bridge::{BATCH, Ending, Tables};
use setrograde_formats::following_replacements;
pub use setrograde_games::bridge::{Card, Cards, Deal, Position, Seat, Sketch, Strain, Suit};
use std::cmp::Reverse;

/// A legal card, and what it makes for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoredCard {
    /// The card.
    pub card: Card,
    /// The tricks with best play after it.
    pub tricks: MoverTricks,
}

/// The answer to "does the side to move take at least so many tricks?", and how widely it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    /// The answer.
    pub holds: bool,
    /// For each suit, spades first, the lowest rank that mattered, from 2 to 14; or [`Bound::NO_RANK`]. However the
    /// lower cards are exchanged within their suits, the answer is the same.
    pub lowest_ranks: [u8; 4],
}

impl Bound {
    /// Above the ace: only the suit's lengths mattered.
    pub const NO_RANK: u8 = 15;
}

/// The most tricks up to which every ending is covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coverage {
    /// In every strain.
    pub tricks: u8,
    /// In no-trump, or with no trumps left.
    pub no_trump_tricks: u8,
}

/// From how many top cards of each of the shape's suits matter.
#[inline]
fn lowest_ranks(position: &Position, ending: &Ending, depths: [u8; 4]) -> [u8; 4] {
    let mut ranks = [Bound::NO_RANK; 4];
    for (suit, depth) in ending.suits().into_iter().zip(depths) {
        let cards = position.deal().cards().holding(suit);
        let lowest = &mut ranks[suit as usize];
        (0..depth).for_each(|_| *lowest = (cards & ((1 << *lowest) - 1) | 1).ilog2() as u8);
    }
    ranks
}

/// Probes the Bridge tables of a [`Tablebase`](crate::Tablebase).
///
/// The tables of k tricks cover an ending of k tricks, and a position with k tricks left after the one in progress.
#[derive(Clone, Copy)]
pub struct Bridge<'a> {
    pub(crate) tables: &'a Tables,
    pub(crate) counts: &'a ProbeCounts,
    pub(crate) waits: bool,
}

impl<'a> Bridge<'a> {
    /// The same tables, with probes that give [`Error::NotInMemory`] rather than read a file or unpack a block.
    #[must_use]
    pub fn without_waiting(self) -> Bridge<'a> {
        Bridge { waits: false, ..self }
    }

    /// What the tables cover, to judge by the names of their files.
    ///
    /// # Errors
    /// If a folder cannot be listed.
    pub fn coverage(self) -> Result<Coverage> {
        Ok(Coverage { tricks: self.tables.covered_tricks(true)?, no_trump_tricks: self.tables.covered_tricks(false)? })
    }

    /// Reads and checks the setrograde tables of up to so many tricks, so that no probe of them waits. With
    /// [`Access::Read`](crate::Access::Read), those in the engine form are copied into memory.
    ///
    /// # Errors
    /// If they are not built or are damaged, or must be unpacked or copied and pass the memory limit.
    pub fn preload(self, tricks: u8) -> Result<()> {
        following_replacements(|| self.tables.preload(tricks))
    }

    /// The value of a position.
    ///
    /// # Errors
    /// If it is not covered, or a table is missing or damaged.
    #[inline]
    pub fn value(self, position: &Position) -> Result<MoverTricks> {
        let tricks = match Ending::of(position) {
            Some(ending) => self.leader_tricks(&ending),
            None => self.finish_trick(position, 0, position.tricks()),
        };
        self.counts.count(tricks.map(MoverTricks))
    }

    /// Shows `each` the number and the [`value`](Self::value) of every position, in order. Tables in place answer a
    /// batch faster, since its probes wait for memory together.
    pub fn values(self, positions: &[Position], mut each: impl FnMut(usize, Result<MoverTricks>)) {
        for (first, positions) in (0..).step_by(BATCH).zip(positions.chunks(BATCH)) {
            let endings = std::array::from_fn(|number| positions.get(number).and_then(Ending::of));
            for ((number, position), value) in (first..).zip(positions).zip(self.tables.leader_tricks_at_once(&endings))
            {
                each(
                    number,
                    value.map_or_else(|| self.value(position), |value| self.counts.count(Ok(MoverTricks(value)))),
                );
            }
        }
    }

    /// Whether the side to move takes at least so many tricks, with the ranks that mattered, for partition search. In
    /// the middle of a trick, every rank is said to matter.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn at_least(self, position: &Position, tricks: u8) -> Result<Bound> {
        let Some(ending) = Ending::of(position) else {
            return self.value(position).map(|value| Bound { holds: value.0 >= tricks, lowest_ranks: [2; 4] });
        };
        self.bound(position, &ending, tricks)
    }

    /// As [`at_least`](Self::at_least) where that is quick enough for a search: at the start of a trick, from a shard
    /// in the engine form. Elsewhere, and where the tables end, it gives `None`.
    ///
    /// # Errors
    /// If a table is missing or damaged.
    #[inline]
    pub fn at_least_in_engine_form(self, position: &Position, tricks: u8) -> Result<Option<Bound>> {
        let Some(ending) = Ending::of(position) else { return Ok(None) };

        self.check_memory(&ending)?;
        self.tables.is_in_engine_form(&ending)?.then(|| self.bound(position, &ending, tricks)).transpose()
    }

    #[inline]
    fn bound(self, position: &Position, ending: &Ending, tricks: u8) -> Result<Bound> {
        let answer = following_replacements(|| {
            self.check_memory(ending)?;
            self.tables.leader_takes(ending, tricks, self.waits)
        });
        self.counts
            .count(answer.map(|(holds, depths)| Bound { holds, lowest_ranks: lowest_ranks(position, ending, depths) }))
    }

    /// The widest set of endings that the tables show to share this one's value.
    ///
    /// # Errors
    /// As [`value`](Self::value), and if a trick is in progress.
    pub fn explain(self, position: &Position) -> Result<Explanation> {
        let cause = "a trick is in progress: explain the position before its first card, or after its last";
        let ending = Ending::of(position).ok_or_else(|| Error::input(cause))?;
        let value = self.value(position)?;
        let (depths, endings) = following_replacements(|| self.tables.widest_set(&ending))?;
        Ok(Explanation {
            deal: *position.deal(),
            value,
            lowest_ranks: lowest_ranks(position, &ending, depths),
            endings,
        })
    }

    /// Every legal card, best first; equal ones as a hand is written.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn moves(self, position: &Position) -> Result<Vec<ScoredCard>> {
        let score =
            |card| Ok(ScoredCard { card, tricks: MoverTricks(self.score(position, card, 0, position.tricks())?) });
        let mut moves = self.counts.count(position.legal_cards().iter().map(score).collect::<Result<Vec<_>>>())?;
        moves.sort_by_key(|scored| Reverse(scored.tricks));
        Ok(moves)
    }

    /// Best play to the last card. Of equal cards it takes the lowest, as a player would.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn best_line(self, position: &Position) -> Result<Vec<Card>> {
        let mut position = *position;
        let mut line = Vec::new();
        while let Some(best) = self.moves(&position)?.into_iter().min_by_key(|m| (Reverse(m.tricks), m.card.rank())) {
            line.push(best.card);
            position = position.play_unchecked(best.card);
        }
        Ok(line)
    }

    /// The files under the probe, for tools that look at shapes and sets.
    pub fn tables(self) -> &'a Tables {
        self.tables
    }

    #[inline(always)]
    fn check_memory(self, ending: &Ending) -> Result<()> {
        if self.waits || self.tables.is_in_memory(ending) { Ok(()) } else { Err(Error::NotInMemory) }
    }

    #[inline(always)]
    fn leader_tricks(self, ending: &Ending) -> Result<u8> {
        following_replacements(
            #[inline(always)]
            || {
                self.check_memory(ending)?;
                self.tables.leader_tricks(ending)
            },
        )
    }

    /// Alpha-beta to the end of the trick. The value is exact if it lies from `low` to `high`.
    fn finish_trick(self, position: &Position, mut low: u8, high: u8) -> Result<u8> {
        let cards = position.legal_cards();
        let mut above = None;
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
        let next = position.play_unchecked(card);
        let tricks = position.tricks();
        Ok(match Ending::of(&next) {
            None => tricks - self.finish_trick(&next, tricks - high, tricks - low)?,
            Some(ending) if next.leader().sides_with(position.mover()) => 1 + self.leader_tricks(&ending)?,
            Some(ending) => tricks - 1 - self.leader_tricks(&ending)?,
        })
    }
}
