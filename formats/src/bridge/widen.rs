//! How few of each suit's top cards decide a question.
//!
//! A classifier reads on while any value, in any layout of the other suits, may change. One question about one ending
//! needs less, so each suit in turn is read one card less deep for as long as every cell so reached gives the same answer.

use super::{LEAF, Lengths, Solution, Word};

/// Limits on the nodes visited in one suit, and on the cells of the widened set. They keep a probe quick.
const MOST_NODES: u32 = 96;
const MOST_CELLS: usize = 64;

/// The sets of one shape, in either form. `None` means that they could not be read.
pub trait Sets: Sized {
    fn classes(&self, words: [Word; 4]) -> Option<[u32; 4]>;

    /// Frees a word's cards from the lowest up, for as long as the set admits the classes so reached. Returns how many
    /// cards stay.
    fn climb(&self, suit: usize, word: Word, set: &mut Widening<Self>) -> Option<u8>;

    fn cell(&self, classes: [u32; 4]) -> Option<u8>;
}

/// Cells that all give one answer: every combination of a few classes of each suit.
pub struct Widening<'a, S> {
    sets: &'a S,
    tricks: u8,
    answer: bool,
    cells: [[u32; 4]; MOST_CELLS],
    /// The suit being widened, and the cells that there were before it.
    suit: usize,
    before: usize,
    /// The cells of the depths that stand, and those with the one being tried.
    kept: usize,
    count: usize,
    /// Its classes so far that are below 64.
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

    #[inline(never)]
    fn add(&mut self, class: u32) -> Option<bool> {
        let (suit, before, count) = (self.suit % 4, self.before, self.count);
        if class >= 64 && self.cells[..count].iter().any(|cell| cell[suit] == class) {
            return Some(true);
        }
        if count + before > MOST_CELLS {
            return Some(false);
        }
        for number in 0..before {
            let [a, b, c, d] = self.cells[number];
            let pick = |own, place| if place == suit { class } else { own };
            let cell = [pick(a, 0), pick(b, 1), pick(c, 2), pick(d, 3)];
            if (self.sets.cell(cell)? >= self.tricks) != self.answer {
                return Some(false);
            }
            self.cells[count + number] = cell;
        }
        (self.count, self.seen) = (count + before, self.seen | 1u64.unbounded_shl(class));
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
        let mut waiting = [at; 16];
        while depth > 0 {
            let ((mut at, mut taken), mut count) = (path[(depth - 1) & 15], 0);
            loop {
                for seat in (0..4).filter(|&seat| seat != usize::from(taken) && at.1.of(seat) > 0) {
                    match edge(at.0, seat)? {
                        leaf if leaf >= LEAF && self.admits(leaf - LEAF)? => {}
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

    fn cell(&self, classes: [u32; 4]) -> Option<u8> {
        Solution::cell(self, classes.map(|class| class as usize))
    }
}

/// Whether the leader's side takes at least so many tricks, and how many top cards of each suit decide that.
#[inline]
pub fn at_least(sets: &impl Sets, words: [Word; 4], tricks: u8) -> Option<(bool, [u8; 4])> {
    let own = sets.classes(words)?;
    let (answer, cells, mut depths) = (sets.cell(own)? >= tricks, [[0; 4]; MOST_CELLS], [0; 4]);
    let mut set = Widening { sets, tricks, answer, cells, suit: 0, before: 1, kept: 1, count: 1, seen: 0 };
    set.cells[0] = own;
    // The short suits first: measured in a search, that frees more cards.
    for suit in (0..4).rev() {
        (set.suit, set.before, set.count, set.seen) = (suit, set.kept, set.kept, 1u64.unbounded_shl(own[suit]));
        depths[suit] = sets.climb(suit, words[suit], &mut set)?;
    }
    Some((answer, depths))
}
