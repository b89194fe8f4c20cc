//! A growing block of cells that all give one answer.

use crate::bridge::Word;

/// So many cells of a row are read and compared at once. They lie in eight bytes, wherever they start.
pub const RUN: u32 = 15;

/// The sets of one shape, in either form. `None` means that they could not be read.
pub trait Sets: Sized {
    /// How many classes the second and the third suit have.
    fn middle_dimensions(&self) -> [u32; 2];

    fn classes(&self, words: [Word; 4]) -> Option<[u32; 4]>;

    /// Frees a word's cards from the lowest up, for as long as `widening` admits the classes so reached. Returns how many
    /// cards stay.
    fn climb(&self, suit: usize, word: Word, widening: &mut Widening<Self>) -> Option<u8>;

    /// The row of a *choice* of the last three suits' classes. Choices are numbered with the second suit's changing fastest.
    fn row(&self, choice: u32) -> Option<u32>;

    /// A [`RUN`] of a row's values, in four bits each from the lowest. Any past the row's end mean nothing.
    fn run(&self, row: u32, first_class: u32) -> Option<u64>;
}

/// The most choices in a block. The limit keeps a probe quick, at the cost of a narrower answer.
const MOST_CHOICES: usize = 256;
/// So many runs are remembered. A diagram numbers its classes as it meets them, so those under one node lie together.
const KNOWN_RUNS: usize = 4;

/// The highest bit of each value of a run.
const HIGH_BITS: u64 = 0x8888_8888_8888_8888;

/// The high bit of each value that is at least `tricks`, which is from 1 to 16. It is the carry from adding the rest of 16.
#[inline(always)]
pub(super) fn reaching(values: u64, tricks: u8) -> u64 {
    let rest = (HIGH_BITS >> 3) * u64::from(16 - tricks);
    let carries_in = (values & !HIGH_BITS) + (rest & !HIGH_BITS);
    ((values & rest) | (carries_in & (values | rest))) & HIGH_BITS
}

/// A bit for each of some classes, unless one is too large.
#[inline(always)]
pub(super) fn class_bits(classes: &[u8]) -> Option<u64> {
    let mut bits = 0;
    // Checked once at the end, so that the loop has no branch.
    let mut all_digits = 0;
    for &class in classes {
        bits |= 1 << (class & 63);
        all_digits |= class;
    }
    (all_digits < 64).then_some(bits)
}

/// One run of the first suit's classes, in all the rows of a block.
#[derive(Clone, Copy)]
struct Run {
    number: u32,
    /// The high bit of each class that gives the other answer in some row.
    misses: u64,
}

impl Run {
    #[inline(always)]
    fn admits(self, class: u32) -> bool {
        (self.misses >> (4 * (class % RUN) + 3)) & 1 == 0
    }
}

#[derive(Clone, Copy)]
struct Block {
    choices: usize,
    /// The run that has the ending's own class.
    own_run: Run,
}

/// Cells that all give one answer: every combination of a few classes of each suit.
///
/// It grows one suit at a time, and the first suit last. Until then it is a list of choices, all with the ending's own
/// class of the first suit. A method gives `None` if the sets could not be read.
pub struct Widening<'a, S> {
    sets: &'a S,
    /// The question is whether the leader's side takes so many tricks.
    tricks: u8,
    /// [`HIGH_BITS`] if it does, and else none.
    answers: u64,
    /// The ending's own.
    classes: [u32; 4],
    /// What one more in each suit's class adds to a choice.
    strides: [u32; 4],

    choices: [u32; MOST_CHOICES],
    rows: [u32; MOST_CHOICES],
    /// With the choices of the card that is being tried.
    filled: Block,
    /// Without those.
    kept: Block,
    known_runs: [Run; KNOWN_RUNS],

    /// The suit that is being widened.
    suit: usize,
    /// How many choices there were before it. Each of its classes adds as many again.
    earlier_choices: usize,
    /// A bit for each of its classes below 64 that has been tried. One that fails ends the suit, so these all agree.
    tried_classes: u64,
}

impl<'a, S: Sets> Widening<'a, S> {
    /// With no cells yet. `tricks` is from 1 to 16.
    #[inline(always)]
    pub(super) fn new(sets: &'a S, tricks: u8, classes: [u32; 4]) -> Self {
        let [second, third] = sets.middle_dimensions();
        let empty = Block { choices: 0, own_run: Run { number: classes[0] / RUN, misses: 0 } };
        Widening {
            sets,
            tricks,
            answers: 0,
            classes,
            strides: [0, 1, second, second.wrapping_mul(third)],
            choices: [0; MOST_CHOICES],
            rows: [0; MOST_CHOICES],
            filled: empty,
            kept: empty,
            known_runs: [Run { number: u32::MAX, misses: 0 }; KNOWN_RUNS],
            suit: 0,
            earlier_choices: 0,
            tried_classes: 0,
        }
    }

    /// Puts in the ending's own cell, and gives its answer.
    #[inline(always)]
    pub(super) fn start(&mut self) -> Option<bool> {
        let part = |suit: usize| self.classes[suit].wrapping_mul(self.strides[suit]);
        self.choices[0] = part(1).wrapping_add(part(2)).wrapping_add(part(3));
        self.rows[0] = self.sets.row(self.choices[0])?;
        let mut run = self.kept.own_run;
        run.misses = self.misses(self.rows[0], run.number)?;
        let holds = !run.admits(self.classes[0]);
        self.answers = if holds { HIGH_BITS } else { 0 };
        run.misses ^= self.answers;
        self.kept = Block { choices: 1, own_run: run };
        Some(holds)
    }

    /// Drops whatever was tried and not kept, and turns to a suit.
    #[inline(always)]
    pub(super) fn start_suit(&mut self, suit: usize) {
        self.filled = self.kept;
        self.suit = suit;
        self.earlier_choices = self.kept.choices;
        self.tried_classes = 1u64.unbounded_shl(self.classes[suit]);
        self.known_runs[self.kept.own_run.number as usize % KNOWN_RUNS] = self.kept.own_run;
    }

    /// One more card is free, so the classes admitted so far stay.
    #[inline(always)]
    pub fn keep(&mut self) {
        self.kept = self.filled;
    }

    /// Whether a class of the suit gives the same answer with all those of the others. It may refuse one that does.
    #[inline(always)]
    pub fn admits(&mut self, class: u32) -> Option<bool> {
        if self.suit > 0 {
            return self.add_choices(class);
        }
        let number = class / RUN;
        let place = number as usize % KNOWN_RUNS;
        if self.known_runs[place].number != number {
            self.known_runs[place] = self.run_in_every_row(number)?;
        }
        Some(self.known_runs[place].admits(class))
    }

    /// As [`admits`](Self::admits) for each of many, which are mostly repeats.
    #[inline(always)]
    pub fn admits_all(&mut self, classes: &[u8]) -> Option<bool> {
        let Some(classes) = class_bits(classes) else { return Some(false) };
        let mut untried = classes & !self.tried_classes;
        self.tried_classes |= untried;
        while untried != 0 {
            if !self.admits(untried.trailing_zeros())? {
                return Some(false);
            }
            untried &= untried - 1;
        }
        Some(true)
    }

    #[inline(always)]
    fn misses(&self, row: u32, run: u32) -> Option<u64> {
        Some(reaching(self.sets.run(row, run * RUN)?, self.tricks) ^ self.answers)
    }

    #[inline(never)]
    fn run_in_every_row(&self, number: u32) -> Option<Run> {
        let mut misses = 0;
        for &row in &self.rows[..self.filled.choices] {
            misses |= self.misses(row, number)?;
        }
        Some(Run { number, misses })
    }

    /// Tries a class of one of the last three suits, in each earlier choice. No read waits for the one before.
    #[inline(never)]
    fn add_choices(&mut self, class: u32) -> Option<bool> {
        let Block { choices: start, mut own_run } = self.filled;
        if start + self.earlier_choices > MOST_CHOICES {
            return Some(false);
        }
        let step = class.wrapping_sub(self.classes[self.suit % 4]).wrapping_mul(self.strides[self.suit % 4]);
        for number in 0..self.earlier_choices {
            let choice = self.choices[number % MOST_CHOICES].wrapping_add(step);
            let row = self.sets.row(choice)?;
            own_run.misses |= self.misses(row, own_run.number)?;
            self.choices[(start + number) % MOST_CHOICES] = choice;
            self.rows[(start + number) % MOST_CHOICES] = row;
        }
        self.filled = Block { choices: start + self.earlier_choices, own_run };
        Some(own_run.admits(self.classes[0]))
    }
}
