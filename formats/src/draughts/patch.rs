//! The cells of one block of wins and losses. The runs of a *tight* block count only the cells that are stored, so
//! reading one takes the rules.

use super::masks::{GroupBits, Masks};
use super::runs::STRETCH;
use super::{Place, Placements, RunCode};
use crate::error::{Malformed, ensure};
use setrograde_games::draughts::{Pieces, Rules};
use std::convert::Infallible;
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
        let (length, rest) = ((mask >> start).trailing_ones(), mask & mask.wrapping_add(1 << start));
        placed = [0, 1].map(|plane| placed[plane] | planes[plane] << start & (mask ^ rest));
        (planes, mask) = (planes.map(|plane| plane.unbounded_shr(length)), rest);
    }
    placed
}

impl Patch<'_> {
    fn words(&self) -> usize {
        self.area[0].len() * self.area[1].len() / 64
    }

    /// Shows `visit` the number and the stored cells of some words. `stored` is asked for the cells of a group of the
    /// side that lines run `along`, against a placement of the other.
    #[inline]
    fn scan<E>(
        &self,
        along: usize,
        words: Range<usize>,
        mut stored: impl FnMut(usize, Pieces) -> Result<GroupBits, E>,
        mut visit: impl FnMut(usize, u64),
    ) -> Result<(), E> {
        let (across, width) = (1 - along, self.area[along].len() / 64);
        let (first_line, first_word) = (words.start / width, self.area[along].start / 64);
        let start = Place { band: self.bands[across], offset: self.area[across].start + first_line };
        for (line, other) in (first_line..words.end.div_ceil(width)).zip(self.lists[across].iter_from(start)) {
            let (mut word, end) = (words.start.max(line * width), words.end.min((line + 1) * width));
            while word < end {
                let in_band = first_word + word - line * width;
                let lane = stored(in_band / Masks::WORDS, other)?;
                for &cells in lane[in_band % Masks::WORDS..].iter().take(end - word) {
                    visit(word, cells);
                    word += 1;
                }
            }
        }
        Ok(())
    }

    /// The number by which the runs of a block know a cell, given by its place in the block's own order. `stored` is
    /// asked only of a tight block, for [`Masks::stored`] of a side and a group.
    #[inline]
    pub(super) fn number<E>(
        &self,
        code: &RunCode,
        cell: usize,
        mut stored: impl FnMut(usize, usize, Pieces) -> Result<GroupBits, E>,
    ) -> Result<usize, E> {
        let (word, below) = (cell / 64, (1 << (cell % 64)) - 1);
        let Some(&[before, after]) = code.stored_before().get(word / STRETCH..).and_then(<[_]>::first_chunk) else {
            return Ok(cell);
        };
        // The count starts from the nearer end of the stretch.
        let (start, along, mut count) = (word - word % STRETCH, usize::from(!code.by_columns()), 0);
        let end = self.words().min(start + STRETCH);
        let (words, own, onward) =
            if word - start < end - word { (start..word + 1, below, true) } else { (word..end, !below, false) };
        let add = |at, cells: u64| count += if at == word { cells & own } else { cells }.count_ones();
        self.scan(along, words, |group, other| stored(along, group, other), add)?;
        Ok(if onward { before.saturating_add(count) } else { after.saturating_sub(count) } as usize)
    }

    /// "Wins" and "does not lose" for each word of cells, in the block's own order. If this succeeds, a probe that reads
    /// the block in place finds these very values.
    ///
    /// # Errors
    /// If the block makes no sense.
    pub fn unpack(&self, code: &RunCode, block: &[u8]) -> Result<Vec<[u64; 2]>, Malformed> {
        let Some(&count) = code.stored_before().last() else { return code.unpack(block, self.words()) };
        let stored_values = code.unpack(block, self.words().min(count as usize / 64 + 1))?;
        let along = usize::from(!code.by_columns());
        let groups = self.area[along].start / Masks::GROUP..self.area[along].end.div_ceil(Masks::GROUP);
        let masks: Vec<Masks> =
            groups.clone().map(|group| Masks::new(self.rules, self.lists[along], self.bands[along], group)).collect();
        let stored = |group: usize, other| {
            Ok::<_, Infallible>(masks[group - groups.start].stored(self.rules, other, along == 1))
        };
        let mut cells = vec![[0; 2]; self.words()];
        let mut stretches = vec![0; self.words().div_ceil(STRETCH)];
        let mut next = 0;
        let Ok(()) = self.scan(along, 0..self.words(), stored, |word, mask| {
            let [low, high] = [0, 1].map(|more| stored_values.get(next / 64 + more).copied().unwrap_or_default());
            let bits = |plane: usize| ((u128::from(high[plane]) << 64 | u128::from(low[plane])) >> (next % 64)) as u64;
            cells[word] = deposit([bits(0), bits(1)], mask);
            next += mask.count_ones() as usize;
            stretches[word / STRETCH] += mask.count_ones();
        });
        // Only `number` uses the count of each stretch, but a proof reads the block here.
        let stated = code.stored_before().windows(2).map(|ends| ends[1] - ends[0]);
        ensure(stated.eq(stretches), "it counts the wrong number of positions in a stretch")?;
        Ok(cells)
    }
}
