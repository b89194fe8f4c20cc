//! Climbing a classifier that is a decision diagram. To free a card is to admit every class under the node that reads it.

use super::{Sets, Widening};
use crate::bridge::{LEAF, Lengths, Word};

/// The most nodes and classes that a climb meets. The limit keeps a probe quick, at the cost of a narrower answer.
const MOST_PLACES: usize = 256;
/// The size of a direct-mapped table of those. One that is pushed out may be met again, which costs only time.
const MARKS: usize = 128;
/// A suit has at most 13 cards. With room for 16, an index is masked, not checked.
const LONGEST_PATH: usize = 16;

/// A node of a diagram, or a leaf.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub node: u32,
    /// The lengths of the cards that are not yet read.
    pub left: Lengths,
}

/// The places that have been met, in order. Many paths lead to one node, and its classes need be admitted only once.
struct Queue {
    places: [Place; MOST_PLACES],
    count: usize,
    /// Each has one more than a node, so that zero is none.
    marks: [u32; MARKS],
}

impl Queue {
    /// Marks a node, and returns whether it is new.
    #[inline(always)]
    fn mark(&mut self, node: u32) -> bool {
        let mark = node.wrapping_add(1);
        std::mem::replace(&mut self.marks[node.rotate_left(1) as usize % MARKS], mark) != mark
    }

    /// There must be room. It takes no branch, since whether a place is new cannot be foreseen.
    #[inline(always)]
    fn push_if_new(&mut self, place: Place) {
        self.places[self.count % MOST_PLACES] = place;
        self.count += usize::from(self.mark(place.node));
    }
}

impl<S: Sets> Widening<'_, S> {
    /// [`Sets::climb`] for a diagram, given the `edge` from each node for each seat.
    #[inline(always)]
    pub fn climb_diagram(&mut self, edge: impl Fn(u32, usize) -> Option<u32>, root: Place, word: Word) -> Option<u8> {
        // Down the word's own path, to its leaf. The cards that are not read by then are free already.
        let mut path = [root; LONGEST_PATH];
        let mut depth = 0;
        let mut own = root;
        for seat in word {
            if own.node >= LEAF {
                break;
            }
            path[depth % LONGEST_PATH] = own;
            depth += 1;
            own = Place { node: edge(own.node, seat)?, left: own.left.without(seat) };
        }

        // And up again, with a breadth-first search from each node of the path.
        let mut queue = Queue { places: [Place::default(); MOST_PLACES], count: 0, marks: [0; MARKS] };
        let mut done = 0;
        queue.mark(own.node);
        while depth > 0 {
            queue.push_if_new(path[(depth - 1) % LONGEST_PATH]);
            while done < queue.count {
                let Place { node, left } = queue.places[done % MOST_PLACES];
                done += 1;
                if node >= LEAF {
                    if !self.admits(node - LEAF)? {
                        return Some(depth as u8);
                    }
                    continue;
                }
                // Its four edges, and then the next node of the path.
                if queue.count + 5 > MOST_PLACES {
                    return Some(depth as u8);
                }
                for seat in 0..4 {
                    // For a seat with no card left, the word's own leaf does no harm.
                    let next = std::hint::select_unpredictable(left.of(seat) > 0, edge(node, seat)?, own.node);
                    queue.push_if_new(Place { node: next, left: left.without(seat) });
                }
            }
            self.keep();
            depth -= 1;
        }
        Some(0)
    }
}
