//! A part of a face, and which of its cells are stored.

use super::masks::Masks;
use super::runs::STRETCH;
use super::{Place, Placements, RunCode};
use crate::error::{Malformed, ensure};
use setrograde_games::draughts::Rules;
use std::ops::Range;

/// The words in a group of [`Masks`]: one line of the processor's cache.
const WORDS: usize = 8;

/// The part of a face that a block or a panel holds.
#[derive(Clone, Debug)]
pub struct Patch<'a> {
    /// The game's rules.
    pub rules: &'a Rules,
    /// The placements of the mover and of the opponent.
    pub lists: [&'a Placements; 2],
    /// The face's bands.
    pub bands: [usize; 2],
    /// Its rows and columns, such as a block's [`area`](super::Cut::area).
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

    /// A bit for each position in which none of the `capturers` has a capture: the mover and the opponent. Lines run `along`
    /// the placements of one side, and both they and their cells are filled up to multiples of 64.
    #[inline(always)]
    pub fn without_captures(&self, capturers: [bool; 2], along: usize) -> Vec<u64> {
        let across = 1 - along;
        let placements = |side: usize| {
            let start = Place { band: self.bands[side], offset: self.area[side].start };
            self.lists[side].iter_from(start).take(self.area[side].len())
        };
        let width = self.area[along].len().div_ceil(64);
        let mut of_cells = placements(along);
        let groups: Vec<Masks<WORDS>> = (0..width.div_ceil(WORDS)).map(|_| Masks::new(&mut of_cells)).collect();
        let mut left_out = vec![[0; WORDS]; groups.len()];
        let length = self.area[across].len().next_multiple_of(64) * width;
        let mut words = Vec::with_capacity(length);
        for other in placements(across) {
            Masks::overlapping(&groups, self.rules, other, &mut left_out);
            if capturers[across] {
                Masks::captured_by(&groups, self.rules, other, &mut left_out);
            }
            if capturers[along] {
                Masks::capturing(&groups, self.rules, other, &mut left_out);
            }
            words.extend(left_out.as_flattened()[..width].iter().map(|word| !word));
            left_out.fill([0; WORDS]);
        }
        words.resize(length, 0);
        words
    }

    /// Row by row, the positions in which the mover need not capture.
    #[inline(always)]
    pub fn quiet(&self) -> Vec<u64> {
        self.without_captures([true, false], 1)
    }

    /// "Wins" and "does not lose" for each word of cells, in the block's own order. The runs of a *tight* block, which only
    /// [format 1](super::format_1) has, count only the cells that are stored, so reading one takes the rules.
    ///
    /// # Errors
    /// If the block makes no sense.
    #[inline(always)]
    pub fn unpack(&self, code: &RunCode, block: &[u8]) -> Result<Vec<[u64; 2]>, Malformed> {
        match code.stored_before().last() {
            None => code.unpack(block, self.words()),
            Some(&count) => self.unpack_tight(code, block, count),
        }
    }

    fn unpack_tight(&self, code: &RunCode, block: &[u8], count: u32) -> Result<Vec<[u64; 2]>, Malformed> {
        let stored_values = code.unpack(block, self.words().min(count as usize / 64 + 1))?;
        let mut cells = vec![[0; 2]; self.words()];
        let mut stretches = vec![0; self.words().div_ceil(STRETCH)];
        let mut next = 0;
        for (word, mask) in
            self.without_captures([true, false], usize::from(!code.by_columns())).into_iter().enumerate()
        {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::Material;
    use setrograde_games::draughts::{Pieces, Position, Variant};

    #[test]
    fn the_cells_without_captures_are_those_that_the_rules_say() {
        let mut random = fastrand::Rng::with_seed(8);
        for (&variant, along) in Variant::ALL.iter().flat_map(|variant| [(variant, 0), (variant, 1)]).cycle().take(140)
        {
            let men = if variant.rules().has_kings() { [1, 2] } else { [3, 3] };
            let lists = men.map(|men| Placements::new(variant.board(), Material { men, kings: 3 - men }).unwrap());
            let bands = lists.each_ref().map(|list| random.usize(..list.bands()));
            let starts = [0, 1].map(|side| random.usize(..lists[side].band_len(bands[side])));
            let area = [0, 1].map(|side| starts[side]..starts[side] + if side == along { 640 } else { 20 });
            let placements = [0, 1].map(|side| lists[side].iter(bands[side]).skip(starts[side]).collect::<Vec<_>>());
            let patch = Patch { rules: variant.rules(), lists: lists.each_ref(), bands, area };
            let capturers = [true, random.bool()];
            let words = patch.without_captures(capturers, along);
            let is_quiet = |mover: Pieces, waiter: Pieces| {
                let waiter = waiter.turned(variant.board());
                mover.all() & waiter.all() == 0
                    && !Position::black_to_move_unchecked(variant, mover, waiter).must_capture()
            };
            for (line, cell) in (0..20).flat_map(|line| (0..640).map(move |cell| (line, cell))) {
                let [mover, waiter] = [0, 1].map(|side| placements[side].get(if side == along { cell } else { line }));
                let expected = mover.zip(waiter).is_some_and(|(&mover, &waiter)| {
                    is_quiet(mover, waiter) && (!capturers[1] || is_quiet(waiter, mover))
                });
                assert_eq!(words[10 * line + cell / 64] >> (cell % 64) & 1 == 1, expected, "{variant:?}");
            }
        }
    }
}
