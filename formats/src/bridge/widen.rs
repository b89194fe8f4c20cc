//! How few of each suit's top cards decide a question.
//!
//! A classifier reads on while any value, in any layout of the other suits, may change. One question about one ending
//! needs less, so each suit in turn is read one card less deep for as long as every cell so reached gives the same answer.

use super::{LEAF, Lengths, Solution, Word};

/// Limits on the nodes visited in one suit, and on the choices of classes in the widened set. They keep a probe quick.
const MOST_NODES: u32 = 200;
const MOST_CHOICES: usize = 64;

/// The sets of one shape, in either form. `None` means that they could not be read.
pub trait Sets: Sized {
    fn classes(&self, words: [Word; 4]) -> Option<[u32; 4]>;

    /// Frees a word's cards from the lowest up, for as long as the set admits the classes so reached. Returns how many
    /// cards stay.
    fn climb(&self, suit: usize, word: Word, set: &mut Widening<Self>) -> Option<u8>;

    /// A name for the values that the last three suits' classes lead to. Many choices of them may share one.
    fn row(&self, classes: [u16; 3]) -> Option<u64>;

    fn value(&self, row: u64, first_class: u32) -> Option<u8>;
}

/// Cells that all give one answer: every combination of a few classes of each suit. The longest suit is widened last.
pub struct Widening<'a, S> {
    sets: &'a S,
    tricks: u8,
    answer: bool,
    first_class: u32,
    /// Choices of classes for the last three suits, and their rows, each once.
    choices: [[u16; 3]; MOST_CHOICES],
    rows: [u64; MOST_CHOICES],
    /// The suit being widened, and the choices that there were before it.
    suit: usize,
    before: usize,
    /// How many choices and rows the depths that stand have, and how many with the one being tried.
    kept: (usize, usize),
    count: (usize, usize),
    /// The suit's classes so far that are below 64.
    seen: u64,
}

impl<S: Sets> Widening<'_, S> {
    /// Whether a class of the suit gives the same answer with all those of the others.
    #[inline(always)]
    pub fn admits(&mut self, class: u32) -> Option<bool> {
        if self.seen.unbounded_shr(class) & 1 == 1 { Some(true) } else { self.add(class) }
    }

    /// As [`admits`](Self::admits) for each of many.
    #[inline(always)]
    pub fn admits_all(&mut self, classes: &[u8]) -> Option<bool> {
        let (mut new, all) =
            classes.iter().fold((0u64, 0), |(set, all), &class| (set | 1 << (class & 63), all | class));
        new &= !self.seen;
        while new != 0 && all < 64 && self.add(new.trailing_zeros())? {
            new &= new - 1;
        }
        Some(new == 0 && all < 64)
    }

    #[inline(always)]
    fn agrees(&self, row: u64, first_class: u32) -> Option<bool> {
        Some((self.sets.value(row, first_class)? >= self.tricks) == self.answer)
    }

    #[inline(never)]
    fn add(&mut self, class: u32) -> Option<bool> {
        self.seen |= 1u64.unbounded_shl(class);
        let Some(place) = self.suit.checked_sub(1) else {
            return self.rows[..self.count.1].iter().try_fold(true, |all, &row| Some(all && self.agrees(row, class)?));
        };
        let (Ok(class), true) = (u16::try_from(class), self.count.0 + self.before <= MOST_CHOICES) else {
            return Some(false);
        };
        for number in 0..self.before {
            let [b, c, d] = self.choices[number];
            let pick = |own, other| if other == place { class } else { own };
            let choice = [pick(b, 0), pick(c, 1), pick(d, 2)];
            let row = self.sets.row(choice)?;
            if !self.rows[..self.count.1].contains(&row) {
                if !self.agrees(row, self.first_class)? {
                    return Some(false);
                }
                (self.rows[self.count.1], self.count.1) = (row, self.count.1 + 1);
            }
            (self.choices[self.count.0], self.count.0) = (choice, self.count.0 + 1);
        }
        Some(true)
    }

    /// One more card is free.
    #[inline(always)]
    pub fn keep(&mut self) {
        self.kept = self.count;
    }

    /// [`Sets::climb`] for a decision diagram, from its root.
    #[inline(always)]
    pub fn climb(
        &mut self,
        edge: impl Fn(u32, usize) -> Option<u32>,
        mut at: (u32, Lengths),
        word: Word,
    ) -> Option<u8> {
        let (mut path, mut depth, mut budget) = ([(at, 0); 16], 0, MOST_NODES);
        for seat in word {
            if at.0 >= LEAF {
                break;
            }
            (path[depth & 15], depth) = ((at, seat as u8), depth + 1);
            at = (edge(at.0, seat)?, at.1.without(seat));
        }
        // Many paths lead to one node, and its classes need be admitted only once.
        let (mut waiting, mut visited) = ([at; 16], [0u64; 8]);
        let mut is_new = |node: u32| {
            visited
                .get_mut(node as usize / 64)
                .is_none_or(|bits| std::mem::replace(bits, *bits | 1 << (node % 64)) >> (node % 64) & 1 == 0)
        };
        while depth > 0 {
            let ((mut at, mut taken), mut count) = (path[(depth - 1) & 15], 0);
            is_new(at.0);
            loop {
                for seat in (0..4).filter(|&seat| seat != usize::from(taken) && at.1.of(seat) > 0) {
                    match edge(at.0, seat)? {
                        leaf if leaf >= LEAF && self.admits(leaf - LEAF)? => {}
                        node if node < LEAF && !is_new(node) => {}
                        node if node < LEAF && budget > 0 && count < waiting.len() => {
                            (waiting[count], count, budget) = ((node, at.1.without(seat)), count + 1, budget - 1);
                        }
                        _ => return Some(depth as u8),
                    }
                }
                let Some(last) = count.checked_sub(1) else { break };
                (at, taken, count) = (waiting[last], 4, last);
            }
            self.keep();
            depth -= 1;
        }
        Some(0)
    }
}

impl Sets for Solution<'_> {
    fn classes(&self, words: [Word; 4]) -> Option<[u32; 4]> {
        Some(std::array::from_fn(|suit| self.classifiers[suit].class(words[suit]) as u32))
    }

    fn climb(&self, suit: usize, word: Word, set: &mut Widening<Self>) -> Option<u8> {
        let classifier = self.classifiers[suit];
        let edge = |node: u32, seat: usize| classifier.nodes.get(node as usize).map(|node| node[seat]);
        set.climb(edge, (classifier.root(), classifier.lengths), word)
    }

    fn row(&self, [b, c, d]: [u16; 3]) -> Option<u64> {
        Some(u64::from(b) | u64::from(c) << 16 | u64::from(d) << 32)
    }

    fn value(&self, row: u64, first_class: u32) -> Option<u8> {
        let class = |shift: u32| usize::from((row >> shift) as u16);
        self.cell([first_class as usize, class(0), class(16), class(32)])
    }
}

/// Whether the leader's side takes at least so many tricks, and how many top cards of each suit decide that.
#[inline]
pub fn at_least(sets: &impl Sets, words: [Word; 4], tricks: u8) -> Option<(bool, [u8; 4])> {
    let own = sets.classes(words)?;
    let choice = [own[1].try_into().ok()?, own[2].try_into().ok()?, own[3].try_into().ok()?];
    let (row, mut depths) = (sets.row(choice)?, [0; 4]);
    let answer = sets.value(row, own[0])? >= tricks;
    let (choices, rows, first_class, kept) = ([[0; 3]; MOST_CHOICES], [0; MOST_CHOICES], own[0], (1, 1));
    let mut set =
        Widening { sets, tricks, answer, first_class, choices, rows, suit: 0, before: 1, kept, count: kept, seen: 0 };
    (set.choices[0], set.rows[0]) = (choice, row);
    // The short suits first: measured in a search, that frees more cards.
    for suit in (0..4).rev() {
        (set.suit, set.before, set.count, set.seen) = (suit, set.kept.0, set.kept, 1u64.unbounded_shl(own[suit]));
        depths[suit] = sets.climb(suit, words[suit], &mut set)?;
    }
    Some((answer, depths))
}
