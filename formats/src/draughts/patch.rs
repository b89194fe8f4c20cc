//! The cells of one block of wins and losses. The runs of a *tight* block, which only [format 1](super::format_1) has, count
//! only the cells that are stored, so reading one takes the rules.

use super::masks::Masks;
use super::runs::STRETCH;
use super::{Place, Placements, RunCode};
use crate::error::{Malformed, ensure};
use setrograde_games::draughts::Rules;
use std::ops::Range;

/// The part of a face that a block holds.
#[derive(Clone, Debug)]
pub struct Patch<'a> {
    /// The game's rules.
    pub rules: &'a Rules,
    /// The placements of the mover and of the opponent.
    pub lists: [&'a Placements; 2],
    /// The face's bands.
    pub bands: [usize; 2],
    /// The block's [`area`](super::Cut::area).
    pub area: [Range<usize>; 2],
}

/// The lowest bits of each plane, moved in order to the set bits of `mask`. The other bits are anything.
#[inline]
fn deposit(mut planes: [u64; 2], mut mask: u64) -> [u64; 2] {
    let used = !u64::MAX.unbounded_shl(mask.count_ones());
    let first = planes.map(|plane| (plane & 1).wrapping_neg());
    if (planes[0] ^ first[0] | planes[1] ^ first[1]) & used == 0 {
        return first;
    }
    let mut placed = [0; 2];
    while mask != 0 {
        let start = mask.trailing_zeros();
        let length = (mask >> start).trailing_ones();
        let rest = mask & mask.wrapping_add(1 << start);
        placed = [0, 1].map(|plane| placed[plane] | planes[plane] << start & (mask ^ rest));
        (planes, mask) = (planes.map(|plane| plane.unbounded_shr(length)), rest);
    }
    placed
}

impl Patch<'_> {
    fn words(&self) -> usize {
        self.area[0].len() * self.area[1].len() / 64
    }

    /// The stored cells of each word, for a block whose lines run `along` the placements of this side.
    fn stored_cells(&self, along: usize) -> Vec<u64> {
        let across = 1 - along;
        let groups = self.area[along].start / Masks::GROUP..self.area[along].end.div_ceil(Masks::GROUP);
        let masks: Vec<Masks> =
            groups.map(|group| Masks::new(self.rules, self.lists[along], self.bands[along], group)).collect();
        let skipped = self.area[along].start % Masks::GROUP / 64;
        let start = Place { band: self.bands[across], offset: self.area[across].start };
        let mut words = vec![0; self.words()];
        for (line, other) in words.chunks_mut(self.area[along].len() / 64).zip(self.lists[across].iter_from(start)) {
            let stored = masks.iter().flat_map(|masks| masks.stored(self.rules, other, along == 1));
            line.iter_mut().zip(stored.skip(skipped)).for_each(|(word, stored)| *word = stored);
        }
        words
    }

    /// "Wins" and "does not lose" for each word of cells, in the block's own order.
    ///
    /// # Errors
    /// If the block makes no sense.
    pub fn unpack(&self, code: &RunCode, block: &[u8]) -> Result<Vec<[u64; 2]>, Malformed> {
        let Some(&count) = code.stored_before().last() else { return code.unpack(block, self.words()) };
        let stored_values = code.unpack(block, self.words().min(count as usize / 64 + 1))?;
        let mut cells = vec![[0; 2]; self.words()];
        let mut stretches = vec![0; self.words().div_ceil(STRETCH)];
        let mut next = 0;
        for (word, mask) in self.stored_cells(usize::from(!code.by_columns())).into_iter().enumerate() {
            let [low, high] = [0, 1].map(|more| stored_values.get(next / 64 + more).copied().unwrap_or_default());
            let bits = |plane: usize| ((u128::from(high[plane]) << 64 | u128::from(low[plane])) >> (next % 64)) as u64;
            cells[word] = deposit([bits(0), bits(1)], mask);
            next += mask.count_ones() as usize;
            stretches[word / STRETCH] += mask.count_ones();
        }
        let stated = code.stored_before().windows(2).map(|ends| ends[1] - ends[0]);
        ensure(stated.eq(stretches), "it counts the wrong number of positions in a stretch")?;
        Ok(cells)
    }
}
