//! What a table's header says of each of its slices.

use super::{Histogram, LONGEST};
use crate::bytes::{Cursor, put_number};
use crate::error::Malformed;
use setrograde_games::draughts::{Pieces, Streak};

/// A stored set of men has the streak above this bit, where no man of Black's can stand.
const STREAK_SHIFT: u32 = 56;

/// The first of the positions that take longest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Longest {
    /// Its distance.
    pub plies: u16,
    /// Its [`sides`](setrograde_games::draughts::Position::sides).
    pub sides: [Pieces; 2],
}

/// The counts of one slice, made before any position is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The positions that the mover wins.
    pub wins: u64,
    /// Those that it loses.
    pub losses: u64,
    /// Those that are drawn.
    pub draws: u64,
    /// Of them all, those where it must capture.
    pub captures: u64,
    /// Of those, the wins.
    pub winning_captures: u64,
    /// The size of its blocks.
    pub bytes: u64,
    /// In a table with distances, the longest win and the longest loss.
    pub longest: [Option<Longest>; 2],
    /// In such a table, the wins and losses by their distance.
    pub histogram: Histogram,
}

impl Tally {
    /// Wins, losses and draws.
    pub fn positions(&self) -> u64 {
        self.wins.saturating_add(self.losses).saturating_add(self.draws)
    }

    /// The same, before any block is counted.
    #[must_use]
    pub fn without_bytes(self) -> Tally {
        Tally { bytes: 0, ..self }
    }

    fn counts(&mut self) -> [&mut u64; 6] {
        let Tally { wins, losses, draws, captures, winning_captures, bytes, .. } = self;
        [wins, losses, draws, captures, winning_captures, bytes]
    }

    /// Adds the positions that come next.
    pub fn add(&mut self, mut later: Tally) {
        self.counts().into_iter().zip(later.counts()).for_each(|(ours, theirs)| *ours = ours.saturating_add(*theirs));
        for (ours, theirs) in self.longest.iter_mut().zip(later.longest) {
            if theirs.map(|longest| longest.plies) > ours.map(|longest| longest.plies) {
                *ours = theirs;
            }
        }
        self.histogram.add(&later.histogram);
    }

    /// The summary of a table: the tallies of its first slice and of the reverse.
    pub fn write(mut tallies: [Tally; 2]) -> Vec<u8> {
        let mut out = Vec::new();
        for tally in &mut tallies {
            tally.counts().into_iter().for_each(|count| put_number(&mut out, *count));
            for longest in tally.longest {
                put_number(&mut out, longest.map_or(0, |longest| u64::from(longest.plies) + 1));
                let sets = longest
                    .into_iter()
                    .flat_map(|longest| longest.sides)
                    .flat_map(|side| [side.men | u64::from(side.streak.byte()) << STREAK_SHIFT, side.kings]);
                sets.for_each(|set| put_number(&mut out, set));
            }
        }
        if tallies.iter().any(|tally| !tally.histogram.bins().is_empty()) {
            tallies.iter().for_each(|tally| tally.histogram.write(&mut out));
        }
        out
    }

    /// Reads a summary.
    ///
    /// # Errors
    /// If it is not one.
    pub fn read(summary: &[u8]) -> Result<[Tally; 2], Malformed> {
        let mut cursor = Cursor(summary);
        let mut tallies = <[Tally; 2]>::default();
        for tally in &mut tallies {
            for count in tally.counts() {
                *count = cursor.number()?;
            }
            for longest in &mut tally.longest {
                if let Some(plies) = cursor.at_most(usize::from(LONGEST) + 1)?.checked_sub(1) {
                    let mut side = || {
                        let men = cursor.number()?;
                        let streak = Streak::from_byte((men >> STREAK_SHIFT) as u8);
                        Ok(Pieces { men: men % (1 << STREAK_SHIFT), kings: cursor.number()?, streak })
                    };
                    *longest = Some(Longest { plies: plies as u16, sides: [side()?, side()?] });
                }
            }
        }
        if !cursor.0.is_empty() {
            for tally in &mut tallies {
                tally.histogram = Histogram::read(&mut cursor)?;
            }
        }
        cursor.end().map(|()| tallies)
    }
}
