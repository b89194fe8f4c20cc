//! Putting a captured piece back: moving the bits of a row of a smaller slice to their columns in a larger one.
//!
//! Taking a piece off one square keeps placements in order. So the n-th column of the smaller row that leaves the
//! square free is what remains of the n-th column of the larger row that has the piece there. To move the bits is to
//! gather them (`pext`) and scatter them again (`pdep`).
//!
//! # Example
//!
//! The opponent has two kings on a board of four squares, and the one on b is taken:
//!
//! ```text
//! the smaller row     a    b    c    d
//!   b is free         1    0    1    1               the mask to gather by
//!   the mover wins    1    1    0    1               gathered: 1 0 1
//!
//! the larger row      ab   ac   bc   ad   bd   cd
//!   a king is on b    1    0    1    0    1    0     the mask to scatter by
//!   the capture wins  1    0    0    0    1    0
//! ```
//!
//! Real rows have many words, so the two masks are cut into [`Segment`]s, each within one word of each row.

use super::sheet::Sheet;
use crate::Cpu;
use setrograde_games::draughts::squares;
use std::ops::Range;

/// Some bits of one word of the smaller row, and as many bits of one word of the larger.
#[derive(Clone, Copy)]
struct Segment {
    from_word: u32,
    to_word: u32,
    /// With BMI2, the mask of the smaller row's bits. Without it, all the bits of a segment move equally far, and
    /// this is how far to rotate them left.
    mask_or_rotation: u64,
    to_mask: u64,
}

/// The set bits of a mask that are not yet paired, in one of its words.
#[derive(Clone, Copy)]
struct Unpaired {
    word: u32,
    bits: u64,
}

impl Unpaired {
    /// The words of a mask that have any bit set.
    fn all(mask: impl Iterator<Item = u64>) -> impl Iterator<Item = Unpaired> {
        (0..).zip(mask).map(|(word, bits)| Unpaired { word, bits }).filter(|unpaired| unpaired.bits != 0)
    }

    /// What is left once these bits are paired, if anything.
    fn less(self, paired: u64) -> Option<Unpaired> {
        (paired != self.bits).then_some(Unpaired { word: self.word, bits: self.bits ^ paired })
    }
}

/// The lowest `count` of the set bits, which must be at least one.
fn lowest(mask: u64, count: u32) -> u64 {
    // A binary search for the place of the last of them.
    let mut last = 0;
    for step in [32, 16, 8, 4, 2, 1] {
        let below = mask & ((1 << (last + step)) - 1);
        last += if below.count_ones() < count { step } else { 0 };
    }
    mask & (u64::MAX >> (63 - last))
}

/// The segments of many spreads, in the form that suits one processor.
pub struct Segments {
    cpu: Cpu,
    all: Vec<Segment>,
}

impl Segments {
    pub fn new(cpu: Cpu) -> Segments {
        Segments { cpu, all: Vec::new() }
    }

    /// Pairs the set bits of two masks in order, until either runs out. Returns what [`spread`](Self::spread) needs.
    pub fn pair_up(&mut self, from: impl Iterator<Item = u64>, to: impl Iterator<Item = u64>) -> Range<usize> {
        let start = self.all.len();
        let mut from_words = Unpaired::all(from);
        let mut to_words = Unpaired::all(to);
        let mut next_from = from_words.next();
        let mut next_to = to_words.next();
        while let Some(from) = next_from
            && let Some(to) = next_to
        {
            // A segment ends where either word does.
            let mut from_mask = from.bits;
            let mut to_mask = to.bits;
            if from_mask.count_ones() <= to_mask.count_ones() {
                to_mask = lowest(to_mask, from_mask.count_ones());
            } else {
                from_mask = lowest(from_mask, to_mask.count_ones());
            }
            if self.cpu.bmi2() {
                self.all.push(Segment { from_word: from.word, to_word: to.word, mask_or_rotation: from_mask, to_mask });
            } else {
                self.push_rotations(Unpaired { bits: from_mask, ..from }, Unpaired { bits: to_mask, ..to });
            }
            next_from = from.less(from_mask).or_else(|| from_words.next());
            next_to = to.less(to_mask).or_else(|| to_words.next());
        }
        start..self.all.len()
    }

    /// Pairs two equally many bits, in segments that one rotation can move.
    fn push_rotations(&mut self, mut from: Unpaired, mut to: Unpaired) {
        while from.bits != 0 {
            // With their lowest bits lined up, the masks go together as far as the first bit in which they differ.
            let from_start = from.bits.trailing_zeros();
            let to_start = to.bits.trailing_zeros();
            let differ = (from.bits >> from_start) ^ (to.bits >> to_start);
            let below_first_difference = !differ & differ.wrapping_sub(1);
            let alike = (from.bits >> from_start) & below_first_difference;
            self.all.push(Segment {
                from_word: from.word,
                to_word: to.word,
                mask_or_rotation: to_start.wrapping_sub(from_start).into(),
                to_mask: alike << to_start,
            });
            from.bits ^= alike << from_start;
            to.bits ^= alike << to_start;
        }
    }

    /// In some rows, offers the choice in each `allowed` column of the smaller row to the column that is paired with it.
    #[inline(always)]
    pub fn spread<const K: usize, const N: usize>(
        &self,
        pairing: Range<usize>,
        offer: &Offer<K, N>,
        larger: &mut Sheet<K, N>,
    ) {
        let segments = &self.all[pairing];
        #[cfg(target_arch = "x86_64")]
        if self.cpu.bmi2() {
            // SAFETY: `Cpu` says BMI2 only where it and BMI1 were detected.
            return unsafe { spread_bmi2(segments, offer, larger) };
        }
        // The rotation brings other bits along, which the segment's mask then leaves out.
        spread_by(segments, offer, larger, |bits, segment| bits.rotate_left(segment.mask_or_rotation as u32));
    }
}

/// Some cells of smaller rows.
pub struct Offer<'a, const K: usize, const N: usize> {
    pub smaller: &'a Sheet<K, N>,
    /// A set of its rows.
    pub rows: u64,
    /// The columns that count, in each of them.
    pub allowed: &'a [u64],
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "bmi1,bmi2")]
fn spread_bmi2<const K: usize, const N: usize>(segments: &[Segment], offer: &Offer<K, N>, larger: &mut Sheet<K, N>) {
    use std::arch::x86_64::{_pdep_u64, _pext_u64};
    let carry = |bits, segment: Segment| _pdep_u64(_pext_u64(bits, segment.mask_or_rotation), segment.to_mask);
    spread_by(segments, offer, larger, carry);
}

/// `carry` moves a segment's bits from their places in a word of the smaller row to those in the larger.
#[inline(always)]
fn spread_by<const K: usize, const N: usize>(
    segments: &[Segment],
    offer: &Offer<K, N>,
    larger: &mut Sheet<K, N>,
    carry: impl Fn(u64, Segment) -> u64,
) {
    // The piece that changes fastest from row to row is often alone on its square.
    if offer.rows.is_power_of_two() {
        spread_in(std::iter::once(offer.rows.trailing_zeros() as usize), segments, offer, larger, carry);
    } else {
        spread_in(squares(offer.rows), segments, offer, larger, carry);
    }
}

#[inline(always)]
fn spread_in<const K: usize, const N: usize>(
    rows: impl Iterator<Item = usize> + Clone,
    segments: &[Segment],
    offer: &Offer<K, N>,
    larger: &mut Sheet<K, N>,
    carry: impl Fn(u64, Segment) -> u64,
) {
    let height = larger.height();
    let from = offer.smaller.choices();
    let to = larger.choices_mut();
    for &segment in segments {
        let allowed = carry(offer.allowed[segment.from_word as usize], segment) & segment.to_mask;
        for row in rows.clone() {
            let offered = from[segment.from_word as usize * height + row].map(|bits| carry(bits, segment));
            let best = &mut to[segment.to_word as usize * height + row];
            best.improve(&offered, allowed);
            best.exists |= allowed;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::rows::score::{Choice, PLAIN, TIMED};
    use proptest::collection::vec;
    use proptest::prelude::*;

    const WORDS: usize = 5;

    /// One column of a row. Its precedence and score make one number, and the greater number is the better choice.
    #[derive(Clone, Copy, PartialEq, Debug)]
    struct Column {
        exists: bool,
        rank: u64,
    }

    fn columns<const K: usize, const N: usize>(row: &[Choice<K, N>]) -> Vec<Column> {
        let column = |choice: &Choice<K, N>, bit: usize| Column {
            exists: choice.exists >> bit & 1 == 1,
            rank: choice.precedence.iter().chain(&choice.score).fold(0, |rank, word| 2 * rank + (word >> bit & 1)),
        };
        row.iter().flat_map(|choice| (0..64).map(move |bit| column(choice, bit))).collect()
    }

    /// Spreads the choices that exist, as the middle one of three rows. The others must stay empty.
    fn spread<const K: usize, const N: usize>(
        segments: &Segments,
        pairing: Range<usize>,
        smaller: &[Choice<K, N>],
        larger: &mut [Choice<K, N>],
    ) {
        let [from, mut to] = [smaller, larger].map(|row| {
            let mut sheet = Sheet::default();
            sheet.start(3, row.len(), 0b111);
            sheet.set_row(1, row);
            sheet
        });
        let allowed: Vec<u64> = smaller.iter().map(|choice| choice.exists).collect();
        segments.spread(pairing, &Offer { smaller: &from, rows: 0b010, allowed: &allowed }, &mut to);
        assert!(to.row(0).chain(to.row(2)).all(|choice| choice.exists == 0));
        larger.iter_mut().zip(to.row(1)).for_each(|(word, choice)| *word = *choice);
    }

    /// The plain twin of `pair_up` and `spread`.
    fn plain_spread(from: &[u64], to: &[u64], smaller: &[Column], larger: &mut [Column]) {
        let is_set = |mask: &[u64], column: usize| mask[column / 64] >> (column % 64) & 1 == 1;
        let sources = (0..smaller.len()).filter(|&column| is_set(from, column));
        let targets = (0..larger.len()).filter(|&column| is_set(to, column));
        for (source, target) in sources.zip(targets) {
            if smaller[source].exists {
                larger[target] = Column { exists: true, rank: larger[target].rank.max(smaller[source].rank) };
            }
        }
    }

    #[test]
    fn the_example_moves_three_bits() {
        // The first column is the lowest bit.
        let smaller = [Choice::<0, PLAIN> { exists: 0b1111, precedence: [], score: [0b1011; 2] }];
        for cpu in Cpu::choices() {
            let mut segments = Segments::new(cpu);
            let pairing = segments.pair_up([0b1101].into_iter(), [0b01_0101].into_iter());
            let mut larger = [Choice::NONE];
            spread(&segments, pairing, &smaller, &mut larger);
            assert_eq!(larger[0].exists, 0b01_0101);
            assert_eq!(larger[0].score, [0b01_0001; 2]);
        }
    }

    fn compare<const K: usize, const N: usize>(from: &[u64], to: &[u64], random: &mut fastrand::Rng) {
        let mut random_choice = || {
            let mut choice = Choice::<K, N>::NONE;
            choice.exists = random.u64(..);
            choice.precedence.fill_with(|| random.u64(..));
            choice.score.fill_with(|| random.u64(..));
            // What wins does not lose.
            choice.score[1] |= choice.score[0];
            choice
        };
        let smaller = [(); WORDS].map(|()| random_choice());
        let before = [(); WORDS].map(|()| random_choice());
        let mut plain = columns(&before);
        plain_spread(from, to, &columns(&smaller), &mut plain);
        for cpu in Cpu::choices() {
            let mut segments = Segments::new(cpu);
            // An earlier pairing must play no part.
            segments.pair_up(to.iter().copied(), from.iter().copied());
            let pairing = segments.pair_up(from.iter().copied(), to.iter().copied());
            let mut larger = before;
            spread(&segments, pairing, &smaller, &mut larger);
            assert_eq!(columns(&larger), plain, "{cpu:?}");
        }
    }

    fn any_mask() -> impl Strategy<Value = Vec<u64>> {
        let sparse = any::<[u64; 3]>().prop_map(|[a, b, c]| a & b & c);
        vec(prop_oneof![Just(0), Just(u64::MAX), any::<u64>(), sparse], WORDS)
    }

    proptest! {
        #![proptest_config(crate::seeded::cases(300))]

        #[test]
        fn a_spread_agrees_with_its_plain_twin(from in any_mask(), to in any_mask(), seed: u64) {
            let random = &mut fastrand::Rng::with_seed(seed);
            compare::<0, PLAIN>(&from, &to, random);
            compare::<4, PLAIN>(&from, &to, random);
            compare::<18, TIMED>(&from, &to, random);
        }
    }
}
