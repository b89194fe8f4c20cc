//! An order for the cells of a panel's lines, in which the lines have few runs.
//!
//! Call the cells that have one place in every line a *place*. The order is greedy: each line remembers the last calm value
//! that it met, and the next place is the one that differs from that in the fewest lines. With three lines and four places:
//!
//! ```text
//! place   0 1 2 3      taken   the lines have   differences of 0 1 2 3
//! line 0  W D W D              D D D                           2 0 3 1
//! line 1  W . W D      1       D D D                           2   3 1
//! line 2  . D L L      3       D D L                           2   2
//!                      0       W W L                               0
//! ```
//!
//! The order 1 3 0 2 has three changes where 0 1 2 3 has seven. Left to itself, the rule would use up all the dull places
//! first and leave the others with nothing like them, so each place gets a handicap for being dull.
//!
//! A step changes few lines, and a changed line moves every place's count by at most one. So the counts are kept up to date,
//! not worked out again. They are *bit-sliced*: bit k of 512 counts lies in one lane, and a line is added to all at once.

use crate::cpu::vectorised;
use crate::draughts::bits::Bits;
use setrograde_games::draughts::squares;
use std::array::from_fn;

/// A line of the processor's cache.
const WORDS: usize = 8;
/// A lane: one bit for each of 512 places.
type PlaceBits = [u64; WORDS];
/// A count is at most the lines of a panel, and a handicap at most as many again.
const COUNT_BITS: usize = 14;
/// Lines are added so many at a time.
const GROUP: usize = 8;

/// The calm cells of each value: losses, draws and wins.
pub type ByValue = [Bits; 3];

/// A count for each of 512 places, lowest bit first.
type Counts = [PlaceBits; COUNT_BITS];

/// The sum and the carry of three bits in each place.
#[inline(always)]
fn add_three(a: PlaceBits, b: PlaceBits, c: PlaceBits) -> (PlaceBits, PlaceBits) {
    (from_fn(|word| a[word] ^ b[word] ^ c[word]), from_fn(|word| a[word] & b[word] | (a[word] ^ b[word]) & c[word]))
}

/// Adds one, times a power of two, to the counts of the places in `carry`.
#[inline(always)]
fn carry_into(bits: &mut [PlaceBits], mut carry: PlaceBits) {
    for bit in bits {
        let overflow = from_fn(|word| bit[word] & carry[word]);
        *bit = from_fn(|word| bit[word] ^ carry[word]);
        carry = overflow;
    }
}

/// Adds eight lanes of bits through a tree of adders, so that only one carry has to go through the high bits.
#[inline(always)]
fn add_eight(counts: &mut Counts, lane: impl Fn(usize) -> PlaceBits) {
    let mut fours = [[0; WORDS]; 2];
    for (half, four) in fours.iter_mut().enumerate() {
        let (ones, first_two) = add_three(counts[0], lane(4 * half), lane(4 * half + 1));
        let (ones, second_two) = add_three(ones, lane(4 * half + 2), lane(4 * half + 3));
        counts[0] = ones;
        (counts[1], *four) = add_three(counts[1], first_two, second_two);
    }
    let eight;
    (counts[2], eight) = add_three(counts[2], fours[0], fours[1]);
    carry_into(&mut counts[3..], eight);
}

/// The count of every place, and the lines that can be added to them.
struct Differences {
    counts: Vec<Counts>,
    /// For each line and value in turn, the places with that value. Then comes a row of zeros.
    rows: Vec<PlaceBits>,
    zeros: usize,
}

impl Differences {
    fn new(lines: &ByValue) -> Differences {
        let lanes = lines[0].width.div_ceil(WORDS);
        let mut rows = vec![[0; WORDS]; (3 * lines[0].rows() + 1) * lanes];
        for (number, row) in rows.chunks_mut(lanes).take(3 * lines[0].rows()).enumerate() {
            let words = lines[number % 3].row(number / 3);
            row.as_flattened_mut()[..words.len()].copy_from_slice(words);
        }
        Differences { counts: vec![[[0; WORDS]; COUNT_BITS]; lanes], rows, zeros: 3 * lines[0].rows() }
    }

    /// Adds some rows, and takes away others. It leaves the two lists empty.
    #[inline(always)]
    fn update(&mut self, lists: &mut [Vec<usize>; 2]) {
        let lanes = self.counts.len();
        lists.iter_mut().for_each(|list| list.resize(list.len().next_multiple_of(GROUP), self.zeros));
        for (lane, counts) in self.counts.iter_mut().enumerate() {
            for list in &*lists {
                for group in list.as_chunks::<GROUP>().0 {
                    add_eight(counts, |member| self.rows[group[member] * lanes + lane]);
                }
                // To add to the complement is to subtract. The second complement undoes the first.
                counts.as_flattened_mut().iter_mut().for_each(|word| *word = !*word);
            }
        }
        lists.iter_mut().for_each(Vec::clear);
    }

    /// The first of the places that are `left` with the least count. `least` is room to work in.
    #[inline(always)]
    fn first_least(&self, left: &[PlaceBits], least: &mut Vec<PlaceBits>) -> Option<usize> {
        left.clone_into(least);
        for bit in (0..COUNT_BITS).rev() {
            let mut any_zero = [0; WORDS];
            for (places, counts) in least.iter().zip(&self.counts) {
                any_zero = from_fn(|word| any_zero[word] | places[word] & !counts[bit][word]);
            }
            if any_zero != [0; WORDS] {
                for (places, counts) in least.iter_mut().zip(&self.counts) {
                    *places = from_fn(|word| places[word] & !counts[bit][word]);
                }
            }
        }
        let word = least.as_flattened().iter().position(|&word| word != 0)?;
        Some(64 * word + least.as_flattened()[word].trailing_zeros() as usize)
    }
}

/// What a place starts with: the lines in which it differs from the background, and its handicap.
///
/// A place is dull if few of its cells differ from the commonest value of their lines. Half a difference for each that does
/// not made the smallest files, though anything from a quarter to a whole is within 1%.
#[inline(always)]
fn first_counts(lines: &ByValue, places: &ByValue, count: usize, background: usize) -> Vec<usize> {
    let mut commonest = [(); 3].map(|()| vec![0u64; places[0].width]);
    for line in 0..lines[0].rows() {
        let cells = |value: &usize| lines[*value].row(line).iter().map(|word| word.count_ones()).sum::<u32>();
        commonest[(0..3).max_by_key(cells).unwrap_or(0)][line / 64] |= 1 << (line % 64);
    }
    let first_count = |place: usize| {
        let mut differences = 0;
        let mut unusual = 0;
        for value in 0..3 {
            for (cells, commonest) in places[value].row(place).iter().zip(&commonest[value]) {
                differences += if value == background { 0 } else { cells.count_ones() as usize };
                unusual += (cells & !commonest).count_ones() as usize;
            }
        }
        differences + (lines[0].rows() - unusual) / 2
    };
    (0..count).map(first_count).collect()
}

vectorised! {
    /// The order of so many places. `lines` has a row for each line, and `places` is its transpose.
    pub fn order(cpu, lines: &ByValue, places: &ByValue, count: usize, background: usize) -> Vec<u16> {
        let mut differences = Differences::new(lines);
        let mut left = vec![[0; WORDS]; differences.counts.len()];
        for (place, first) in first_counts(lines, places, count, background).into_iter().enumerate() {
            left.as_flattened_mut()[place / 64] |= 1 << (place % 64);
            for (bit, lane) in differences.counts[place / (64 * WORDS)].iter_mut().enumerate() {
                lane[place / 64 % WORDS] |= (first as u64 >> bit & 1) << (place % 64);
            }
        }
        // For each value, the lines that met it last.
        let mut last: [Vec<u64>; 3] = from_fn(|value| vec![if value == background { u64::MAX } else { 0 }; places[0].width]);
        let mut added_and_taken = [Vec::new(), Vec::new()];
        let mut least = Vec::new();
        let mut order = Vec::with_capacity(count);
        while let Some(place) = differences.first_least(&left, &mut least) {
            order.push(place as u16);
            left.as_flattened_mut()[place / 64] ^= 1 << (place % 64);
            let met = places.each_ref().map(|plane| plane.row(place));
            for word in 0..places[0].width {
                let calm = met[0][word] | met[1][word] | met[2][word];
                let same = met[0][word] & last[0][word] | met[1][word] & last[1][word] | met[2][word] & last[2][word];
                // In a line that changes, the cells of its old value now differ, and those of its new value no longer do.
                for bit in squares(calm & !same) {
                    let value_in = |draws: u64, wins: u64| ((draws >> bit & 1) + 2 * (wins >> bit & 1)) as usize;
                    added_and_taken[0].push(3 * (64 * word + bit) + value_in(last[1][word], last[2][word]));
                    added_and_taken[1].push(3 * (64 * word + bit) + value_in(met[1][word], met[2][word]));
                }
                (0..3).for_each(|value| last[value][word] = last[value][word] & !calm | met[value][word]);
            }
            if !added_and_taken[0].is_empty() {
                differences.update(&mut added_and_taken);
            }
        }
        order
    }
}

vectorised! {
    /// How often the lines change value, if each starts from the background and takes its places in this order.
    pub fn changes(cpu, places: &ByValue, order: &[u16], background: usize) -> usize {
        let mut last: [Vec<u64>; 3] = from_fn(|value| vec![if value == background { u64::MAX } else { 0 }; places[0].width]);
        let [last_losses, last_draws, last_wins] = &mut last;
        let mut changes = 0;
        for &place in order {
            let [losses, draws, wins] = places.each_ref().map(|plane| plane.row(place.into()));
            let met = losses.iter().zip(draws).zip(wins);
            let last = last_losses.iter_mut().zip(&mut *last_draws).zip(&mut *last_wins);
            for (((&losses, &draws), &wins), ((last_losses, last_draws), last_wins)) in met.zip(last) {
                let calm = losses | draws | wins;
                changes += (losses & !*last_losses | draws & !*last_draws | wins & !*last_wins).count_ones() as usize;
                *last_losses = *last_losses & !calm | losses;
                *last_draws = *last_draws & !calm | draws;
                *last_wins = *last_wins & !calm | wins;
            }
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cpu;
    use crate::seeded::cases;
    use proptest::prelude::*;

    /// A value, or `None` where the position is not calm.
    type Cell = Option<usize>;

    fn planes(lines: &[Vec<Cell>]) -> (ByValue, ByValue) {
        let mut planes: ByValue = from_fn(|_| Bits::zeros([lines.len(), lines[0].len()]));
        for (line, cells) in lines.iter().enumerate() {
            for (place, value) in cells.iter().enumerate().filter_map(|(place, &cell)| Some((place, cell?))) {
                let plane = &mut planes[value];
                plane.words[line * plane.width + place / 64] |= 1 << (place % 64);
            }
        }
        let places = planes.each_ref().map(|plane| plane.transposed(Cpu::PORTABLE));
        (planes, places)
    }

    /// The twin of [`order`] and [`changes`]. It counts every difference afresh at each step.
    fn order_plainly(lines: &[Vec<Cell>], first_counts: &[usize], background: usize) -> (Vec<u16>, usize) {
        let differences = |last: &[usize], place: usize| {
            lines.iter().zip(last).filter(|&(line, &last)| line[place].is_some_and(|value| value != last)).count()
        };
        let mut last = vec![background; lines.len()];
        let mut left: Vec<usize> = (0..first_counts.len()).collect();
        let handicaps: Vec<usize> = left.iter().map(|&place| first_counts[place] - differences(&last, place)).collect();
        let mut order = Vec::new();
        let mut changes = 0;
        while let Some(&place) = left.iter().min_by_key(|&&place| handicaps[place] + differences(&last, place)) {
            changes += differences(&last, place);
            lines.iter().zip(&mut last).for_each(|(line, last)| *last = line[place].unwrap_or(*last));
            left.retain(|&other| other != place);
            order.push(place as u16);
        }
        (order, changes)
    }

    #[test]
    fn the_example_has_the_order_that_the_module_says() {
        let line = |cells: &str| cells.chars().map(|letter| "LDW".find(letter)).collect();
        let lines = ["WDWD", "W.WD", ".DLL"].map(line);
        assert_eq!(order_plainly(&lines, &[2, 0, 3, 1], 1), (vec![1, 3, 0, 2], 3));
        assert_eq!(changes(Cpu::detect(), &planes(&lines).1, &[0, 1, 2, 3], 1), 7);
    }

    proptest! {
        #![proptest_config(cases(12))]

        #[test]
        fn bit_sliced_counts_give_the_order_of_plain_ones(count in 1..90usize, cells in 1..600usize, seed: u64, background in 0..3usize) {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut cell = || random.bool().then(|| random.usize(..3).max(random.usize(..2)));
            let lines: Vec<Vec<Cell>> = (0..count).map(|_| (0..cells).map(|_| cell()).collect()).collect();
            let (planes, places) = planes(&lines);
            let right = order_plainly(&lines, &first_counts(&planes, &places, cells, background), background);
            for cpu in Cpu::choices() {
                let found = order(cpu, &planes, &places, cells, background);
                prop_assert_eq!(&(found.clone(), changes(cpu, &places, &found, background)), &right);
            }
        }
    }
}
