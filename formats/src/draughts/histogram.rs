//! How many positions of a slice are won and lost in each number of plies.

use super::{LONGEST, Outcome, Wdl};
use crate::bytes::{Cursor, put_number};
use crate::error::Malformed;

/// The positions at one distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Bin {
    pub wins: u64,
    pub losses: u64,
}

/// A bin for each number of plies, up to the longest. Only a table with distances has any.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram(Vec<Bin>);

impl Histogram {
    /// From 0 plies up.
    pub fn bins(&self) -> &[Bin] {
        &self.0
    }

    /// All its wins, and all its losses.
    pub fn total(&self) -> Bin {
        let sum = |count: fn(&Bin) -> u64| self.0.iter().map(count).fold(0, u64::saturating_add);
        Bin { wins: sum(|bin| bin.wins), losses: sum(|bin| bin.losses) }
    }

    /// Counts so many more positions, unless they are draws.
    #[inline]
    pub fn count(&mut self, outcome: Outcome, positions: u64) {
        if outcome.wdl == Wdl::Draw || positions == 0 {
            return;
        }
        let plies = usize::from(outcome.plies);
        if self.0.len() <= plies {
            self.0.resize(plies + 1, Bin::default());
        }
        let bin = &mut self.0[plies];
        let count = if outcome.wdl == Wdl::Win { &mut bin.wins } else { &mut bin.losses };
        *count = count.saturating_add(positions);
    }

    /// Counts some more wins and losses at one distance.
    pub fn count_both(&mut self, plies: u16, bin: Bin) {
        self.count(Outcome { wdl: Wdl::Win, plies }, bin.wins);
        self.count(Outcome { wdl: Wdl::Loss, plies }, bin.losses);
    }

    /// Counts the positions of another too.
    pub fn add(&mut self, other: &Histogram) {
        other.0.iter().zip(0..).for_each(|(&bin, plies)| self.count_both(plies, bin));
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        put_number(out, self.0.len() as u64);
        self.0.iter().flat_map(|bin| [bin.wins, bin.losses]).for_each(|count| put_number(out, count));
    }

    pub(super) fn read(cursor: &mut Cursor) -> Result<Histogram, Malformed> {
        let bins = cursor.at_most(usize::from(LONGEST) + 1)?;
        let bin = |_| Ok(Bin { wins: cursor.number()?, losses: cursor.number()? });
        (0..bins).map(bin).collect::<Result<_, _>>().map(Histogram)
    }
}
