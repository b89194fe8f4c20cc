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

use crate::Cpu;
use crate::cpu::vectorised;
use crate::draughts::bits::Bits;
use crate::draughts::lane::Lane;
use setrograde_formats::prefetch;
use setrograde_games::draughts::squares;
use std::array::from_fn;

/// A line of the processor's cache.
const WORDS: usize = 8;
/// A lane: one bit for each of 512 places.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
struct PlaceBits([u64; WORDS]);

impl PlaceBits {
    const NONE: PlaceBits = PlaceBits([0; WORDS]);
}

/// A count is at most the lines of a panel, and a handicap at most as many again.
const COUNT_BITS: usize = 14;
/// Lines are changed so many at a time.
const GROUP: usize = 4;

/// The calm cells of each value: losses, draws and wins.
pub type ByValue = [Bits; 3];

/// A count for each of 512 places, lowest bit first.
type Counts = [PlaceBits; COUNT_BITS];

/// Adds two bits to a third in each place, and returns the carry.
#[inline(always)]
fn add_two(sum: &mut Lane<WORDS>, a: Lane<WORDS>, b: Lane<WORDS>) -> Lane<WORDS> {
    let carry = a & b | (a ^ b) & *sum;
    *sum = *sum ^ a ^ b;
    carry
}

/// Adds four lanes of bits and takes away four. Only one carry has to go through the high bits.
#[inline(always)]
fn add_and_take(cpu: Cpu, counts: &mut Counts, pairs: &[[&[PlaceBits]; 2]; GROUP], lane: usize) {
    let mut ones = cpu.lane(counts[0].0);
    let mut twos = cpu.lane(counts[1].0);
    let mut fours = [cpu.all_if(false); 2];
    // To add four complements is to take those lanes away, and add four.
    for (four, [first, second]) in fours.iter_mut().zip(pairs.as_chunks().0) {
        let first = add_two(&mut ones, cpu.lane(first[0][lane].0), !cpu.lane(first[1][lane].0));
        let second = add_two(&mut ones, cpu.lane(second[0][lane].0), !cpu.lane(second[1][lane].0));
        *four = add_two(&mut twos, first, second);
    }
    counts[0].0 = ones.words;
    counts[1].0 = twos.words;
    // With that four taken away, what is left is one more four, none, or one fewer.
    let mut changing = !(fours[0] ^ fours[1]);
    for bit in &mut counts[2..] {
        let before = cpu.lane(bit.0);
        bit.0 = (before ^ changing).words;
        changing &= !(before ^ fours[0]);
    }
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
        let mut rows = Vec::with_capacity((3 * lines[0].rows() + 1) * lanes);
        for number in 0..3 * lines[0].rows() {
            let (whole, rest) = lines[number % 3].row(number / 3).as_chunks();
            rows.extend(whole.iter().copied().map(PlaceBits));
            rows.extend((!rest.is_empty()).then(|| PlaceBits(from_fn(|word| rest.get(word).copied().unwrap_or(0)))));
        }
        rows.resize(rows.len() + lanes, PlaceBits::NONE);
        Differences { counts: vec![[PlaceBits::NONE; COUNT_BITS]; lanes], rows, zeros: 3 * lines[0].rows() }
    }

    /// Adds the first of each pair of rows, and takes away the second. It leaves the list empty.
    #[inline(always)]
    fn update(&mut self, cpu: Cpu, pairs: &mut Vec<[usize; 2]>) {
        let lanes = self.counts.len();
        pairs.resize(pairs.len().next_multiple_of(GROUP), [self.zeros; 2]);
        for &row in pairs.as_flattened() {
            (0..lanes).for_each(|lane| prefetch(&self.rows, row * lanes + lane));
        }
        for group in pairs.as_chunks::<GROUP>().0 {
            let mut rows: [[&[PlaceBits]; 2]; GROUP] = Default::default();
            for (row, number) in rows.as_flattened_mut().iter_mut().zip(group.as_flattened()) {
                *row = &self.rows[number * lanes..][..lanes];
            }
            for (lane, counts) in self.counts.iter_mut().enumerate() {
                add_and_take(cpu, counts, &rows, lane);
            }
        }
        pairs.clear();
    }

    /// The first of the places that are `left` with the least count. `least` is room to work in.
    #[inline(always)]
    fn first_least(&self, cpu: Cpu, left: &[PlaceBits], least: &mut Vec<PlaceBits>) -> Option<usize> {
        left.clone_into(least);
        for bit in (0..COUNT_BITS).rev() {
            let mut zeros = cpu.all_if(false);
            for (places, counts) in least.iter().zip(&self.counts) {
                zeros |= cpu.lane(places.0) & !cpu.lane(counts[bit].0);
            }
            if !zeros.is_empty() {
                for (places, counts) in least.iter_mut().zip(&self.counts) {
                    places.0 = (cpu.lane(places.0) & !cpu.lane(counts[bit].0)).words;
                }
            }
        }
        let lane = least.iter().position(|places| !cpu.lane(places.0).is_empty())?;
        let word = least[lane].0.iter().position(|&places| places != 0)?;
        Some(64 * (WORDS * lane + word) + least[lane].0[word].trailing_zeros() as usize)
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
        let mut cells = [0; 3];
        for (cells, plane) in cells.iter_mut().zip(lines) {
            for word in plane.row(line) {
                *cells += u64::from(word.count_ones());
            }
        }
        commonest[(0..3).max_by_key(|&value| cells[value]).unwrap_or(0)][line / 64] |= 1 << (line % 64);
    }
    let mut counts = Vec::with_capacity(count);
    for place in 0..count {
        let mut differences = 0;
        let mut unusual = 0;
        for value in 0..3 {
            for (cells, commonest) in places[value].row(place).iter().zip(&commonest[value]) {
                differences += if value == background { 0 } else { cells.count_ones() as usize };
                unusual += (cells & !commonest).count_ones() as usize;
            }
        }
        counts.push(differences + (lines[0].rows() - unusual) / 2);
    }
    counts
}

vectorised! {
    /// The order of so many places. `lines` has a row for each line, and `places` is its transpose.
    pub fn order(cpu, lines: &ByValue, places: &ByValue, count: usize, background: usize) -> Vec<u16> {
        let mut differences = Differences::new(lines);
        let mut left = vec![PlaceBits::NONE; differences.counts.len()];
        for (place, first) in first_counts(lines, places, count, background).into_iter().enumerate() {
            left[place / (64 * WORDS)].0[place / 64 % WORDS] |= 1 << (place % 64);
            for (bit, lane) in differences.counts[place / (64 * WORDS)].iter_mut().enumerate() {
                lane.0[place / 64 % WORDS] |= (first as u64 >> bit & 1) << (place % 64);
            }
        }
        // For each value, the lines that met it last.
        let mut last: [Vec<u64>; 3] = from_fn(|value| vec![if value == background { u64::MAX } else { 0 }; places[0].width]);
        let mut added_and_taken = Vec::new();
        let mut changed = vec![0; places[0].width];
        let mut least = Vec::new();
        let mut order = Vec::with_capacity(count);
        while let Some(place) = differences.first_least(cpu, &left, &mut least) {
            order.push(place as u16);
            left[place / (64 * WORDS)].0[place / 64 % WORDS] ^= 1 << (place % 64);
            let met = places.each_ref().map(|plane| plane.row(place));
            let [last_losses, last_draws, last_wins] = last.each_mut().map(|last| &mut last[..changed.len()]);
            let [losses, draws, wins] = met.map(|met| &met[..changed.len()]);
            for (word, changed) in changed.iter_mut().enumerate() {
                let calm = losses[word] | draws[word] | wins[word];
                let same = losses[word] & last_losses[word] | draws[word] & last_draws[word] | wins[word] & last_wins[word];
                *changed = calm & !same;
            }
            for (first, words) in (0..).step_by(64).zip(changed.chunks(64)) {
                let with_changes = words.iter().enumerate().fold(0, |set, (word, &lines)| set | u64::from(lines != 0) << word);
                for word in squares(with_changes).map(|word| first + word) {
                    // In a line that changes, the cells of its old value now differ, and those of its new value no longer do.
                    for bit in squares(changed[word]) {
                        let row = |draws: u64, wins: u64| 3 * (64 * word + bit) + ((draws >> bit & 1) + 2 * (wins >> bit & 1)) as usize;
                        added_and_taken.push([row(last_draws[word], last_wins[word]), row(draws[word], wins[word])]);
                    }
                    last_losses[word] = last_losses[word] & !changed[word] | losses[word];
                    last_draws[word] = last_draws[word] & !changed[word] | draws[word];
                    last_wins[word] = last_wins[word] & !changed[word] | wins[word];
                }
            }
            differences.update(cpu, &mut added_and_taken);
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
