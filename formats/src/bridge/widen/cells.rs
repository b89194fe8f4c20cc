//! A growing block of cells that all give one answer.

use crate::bridge::Word;

/// A class for each of the last three suits. With a class of the first suit, it names a cell.
pub type Choice = [u16; 3];

/// The sets of one shape, in either form. `None` means that they could not be read.
pub trait Sets: Sized {
    fn classes(&self, words: [Word; 4]) -> Option<[u32; 4]>;

    /// Frees a word's cards from the lowest up, for as long as `widening` admits the classes so reached. Returns how many
    /// cards stay.
    fn climb(&self, suit: usize, word: Word, widening: &mut Widening<Self>) -> Option<u8>;

    /// A name for the row of values that a choice leads to. Many choices may share one.
    fn row(&self, choice: Choice) -> Option<u64>;

    fn value(&self, row: u64, first_class: u32) -> Option<u8>;
}

/// The most choices in a block. The limit keeps a probe quick, at the cost of a narrower answer.
const MOST_CHOICES: usize = 128;

#[derive(Clone, Copy)]
struct Counts {
    choices: usize,
    rows: usize,
}

/// Cells that all give one answer: every combination of a few classes of each suit.
///
/// It grows one suit at a time, and the first suit last. Until then it is a list of choices, all with the ending's own
/// class of the first suit. A method gives `None` if the sets could not be read.
pub struct Widening<'a, S> {
    sets: &'a S,
    /// The question is whether the leader's side takes so many tricks.
    tricks: u8,
    holds: bool,
    /// The ending's own class of the first suit.
    first_class: u32,

    choices: [Choice; MOST_CHOICES],
    /// The rows of those choices, with few repeats.
    rows: [u64; MOST_CHOICES],
    /// By the hash of a row, where the last such row is among those. A repeat that this misses costs only time.
    places: [u8; 256],
    /// How many of each there are, with those of the card that is being tried.
    filled: Counts,
    /// How many there are without those.
    kept: Counts,

    /// The suit that is being widened.
    suit: usize,
    /// How many choices there were before it. Each of its classes adds as many again.
    earlier_choices: usize,
    /// A bit for each of its classes below 64 that has been tried. One that fails ends the suit, so these all agree.
    tried_classes: u64,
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

impl<'a, S: Sets> Widening<'a, S> {
    /// With no cells yet.
    #[inline(always)]
    pub(super) fn new(sets: &'a S, tricks: u8, holds: bool, first_class: u32) -> Self {
        let none = Counts { choices: 0, rows: 0 };
        Widening {
            sets,
            tricks,
            holds,
            first_class,
            choices: [[0; 3]; MOST_CHOICES],
            rows: [0; MOST_CHOICES],
            places: [0; 256],
            filled: none,
            kept: none,
            suit: 0,
            earlier_choices: 0,
            tried_classes: 0,
        }
    }

    /// Puts in the ending's own cell.
    #[inline(always)]
    pub(super) fn start_from(&mut self, choice: Choice, row: u64) {
        self.choices[0] = choice;
        self.rows[0] = row;
        self.kept = Counts { choices: 1, rows: 1 };
    }

    /// Drops whatever was tried and not kept, and turns to a suit in which the ending has `own_class`.
    #[inline(always)]
    pub(super) fn start_suit(&mut self, suit: usize, own_class: u32) {
        self.filled = self.kept;
        self.suit = suit;
        self.earlier_choices = self.kept.choices;
        self.tried_classes = 1u64.unbounded_shl(own_class);
    }

    /// One more card is free, so the classes admitted so far stay.
    #[inline(always)]
    pub fn keep(&mut self) {
        self.kept = self.filled;
    }

    /// Whether a class of the suit gives the same answer with all those of the others. It may refuse one that does.
    #[inline(always)]
    pub fn admits(&mut self, class: u32) -> Option<bool> {
        let is_tried = self.tried_classes.unbounded_shr(class) & 1 == 1;
        if is_tried { Some(true) } else { self.try_class(class) }
    }

    /// As [`admits`](Self::admits) for each of many, which are mostly repeats.
    #[inline(always)]
    pub fn admits_all(&mut self, classes: &[u8]) -> Option<bool> {
        let Some(classes) = class_bits(classes) else { return Some(false) };
        let mut untried = classes & !self.tried_classes;
        while untried != 0 {
            if !self.try_class(untried.trailing_zeros())? {
                return Some(false);
            }
            untried &= untried - 1;
        }
        Some(true)
    }

    #[inline(always)]
    fn agrees(&self, row: u64, first_class: u32) -> Option<bool> {
        let holds = self.sets.value(row, first_class)? >= self.tricks;
        Some(holds == self.holds)
    }

    #[inline(never)]
    fn try_class(&mut self, class: u32) -> Option<bool> {
        self.tried_classes |= 1u64.unbounded_shl(class);
        match self.suit {
            0 => self.agrees_in_every_row(class),
            suit => self.add_choices(suit - 1, class),
        }
    }

    /// Tries a class of the first suit. No suit comes after it, so nothing need be noted.
    #[inline(always)]
    fn agrees_in_every_row(&self, first_class: u32) -> Option<bool> {
        for &row in &self.rows[..self.filled.rows] {
            if !self.agrees(row, first_class)? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Tries a class of another suit, by putting it at that suit's `place` in each earlier choice.
    #[inline(always)]
    fn add_choices(&mut self, place: usize, class: u32) -> Option<bool> {
        let Ok(class) = u16::try_from(class) else { return Some(false) };
        if self.filled.choices + self.earlier_choices > MOST_CHOICES {
            return Some(false);
        }
        for number in 0..self.earlier_choices {
            let earlier = self.choices[number];
            // Selecting keeps the choice in registers, where a store at `place` would not.
            let class_at = |index: usize| if index == place { class } else { earlier[index] };
            let choice = [class_at(0), class_at(1), class_at(2)];

            let row = self.sets.row(choice)?;
            let hash = (row.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize;
            let is_repeat = self.rows[..self.filled.rows].get(usize::from(self.places[hash])) == Some(&row);
            if !is_repeat {
                if !self.agrees(row, self.first_class)? {
                    return Some(false);
                }
                self.places[hash] = self.filled.rows as u8;
                self.rows[self.filled.rows] = row;
                self.filled.rows += 1;
            }
            self.choices[self.filled.choices] = choice;
            self.filled.choices += 1;
        }
        Some(true)
    }
}
