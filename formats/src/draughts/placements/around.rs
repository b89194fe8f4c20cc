//! The places of many placements that have the same men, for less than [`Placements::place`] takes for each.

use super::subsets::CHOOSE;
use super::{Placements, streak_number};
use setrograde_games::draughts::squares;

/// The band that has the placements with these men.
#[inline]
pub fn band_of_men(list: &Placements, men: u64) -> usize {
    start_of(list, men).0 as usize
}

#[inline]
fn start_of(list: &Placements, men: u64) -> (u32, u32) {
    let ways = |(before, bit): (usize, usize)| CHOOSE[(before + 1) & 15][usize::from(list.square[bit]) & 63] as usize;
    list.starts.get(squares(men).enumerate().map(ways).sum::<usize>()).copied().unwrap_or_default()
}

/// The placements of the kings around some men. A king's *slot* is its place in the kings' order of the squares that
/// the men leave free.
pub struct AroundMen {
    /// The offset of the first of them.
    start: usize,
    streaks: usize,
    /// By bit number.
    slots: [u8; 64],
}

impl AroundMen {
    /// For some men of a list's material.
    pub fn new(list: &Placements, men: u64) -> AroundMen {
        let mut slots = [0; 64];
        let mut slot = 0;
        for &bit in &list.king_bit[..list.board.size()] {
            slots[usize::from(bit) & 63] = slot;
            slot += u8::from(men >> bit & 1 == 0);
        }
        AroundMen { start: start_of(list, men).1 as usize, streaks: list.streaks, slots }
    }

    /// The set of one slot: that of a king on this bit number.
    #[inline]
    pub fn slot(&self, bit: usize) -> u64 {
        1 << self.slots[bit & 63]
    }
}

/// The placements with all the kings but one in given slots.
pub struct AroundKings {
    start: usize,
    streaks: usize,
    others: u64,
    /// By how many of the others come before that one: the number of the set of kings, less its own share.
    offsets: [u32; 16],
}

impl AroundKings {
    /// For a set of slots.
    #[inline(always)]
    pub fn new(men: &AroundMen, others: u64) -> AroundKings {
        let ways = |before: usize, slot: usize| CHOOSE[(before + 1) & 15][slot & 63];
        let mut offsets = [0; 16];
        offsets[0] = squares(others).enumerate().fold(0, |sum, (before, slot)| sum + ways(before + 1, slot));
        for (before, slot) in squares(others).enumerate() {
            offsets[(before + 1) & 15] = offsets[before & 15] + ways(before, slot) - ways(before + 1, slot);
        }
        AroundKings { start: men.start, streaks: men.streaks, others, offsets }
    }

    /// The offset in its band of the placement with the last king in the set of one slot, after a streak of so many moves.
    #[inline(always)]
    pub fn offset(&self, slot: u64, moves: usize) -> usize {
        let before = (self.others & (slot - 1)).count_ones() as usize;
        let kings =
            (self.offsets[before & 15] + CHOOSE[(before + 1) & 15][slot.trailing_zeros() as usize & 63]) as usize;
        self.start + if self.streaks == 1 { kings } else { kings * self.streaks + streak_number(before, moves) }
    }
}
