//! Climbing a classifier that is a decision diagram. To free a card is to admit every class under the node that reads it.

use super::{Sets, Widening};
use crate::bridge::{LEAF, Lengths, Word};
use bitvec::{BitArr, array::BitArray};

// These limits keep a probe quick, and off the heap. A climb that meets one stops, and gives a narrower answer.
const MOST_VISITS: u32 = 200;
const MOST_WAITING: usize = 16;
/// Nodes with higher numbers may be visited twice.
const MARKED_NODES: usize = 512;

/// A suit has at most 13 cards. With room for 16, an index is masked, not checked.
const LONGEST_PATH: usize = 16;
const NO_SEAT: u8 = 4;

/// A node of a diagram, or a leaf.
#[derive(Clone, Copy)]
pub struct Place {
    pub node: u32,
    /// The lengths of the cards that are not yet read.
    pub left: Lengths,
}

/// A node on the way to a word's class.
#[derive(Clone, Copy)]
struct Step {
    place: Place,
    /// The seat whose edge the word took.
    seat: u8,
}

/// Many paths lead to one node, and its classes need be admitted only once.
struct Visited(BitArr!(for MARKED_NODES));

impl Visited {
    /// Marks a node, and returns whether it is new.
    #[inline(always)]
    fn insert(&mut self, node: u32) -> bool {
        let node = node as usize;
        node >= MARKED_NODES || !self.0.replace(node, true)
    }
}

impl<S: Sets> Widening<'_, S> {
    /// [`Sets::climb`] for a diagram, given the `edge` from each node for each seat.
    #[inline(always)]
    pub fn climb_diagram(&mut self, edge: impl Fn(u32, usize) -> Option<u32>, root: Place, word: Word) -> Option<u8> {
        // Down the word's own path, to its leaf. The cards that are not read by then are free already.
        let mut path = [Step { place: root, seat: 0 }; LONGEST_PATH];
        let mut depth = 0;
        let mut place = root;
        for seat in word {
            if place.node >= LEAF {
                break;
            }
            path[depth % LONGEST_PATH] = Step { place, seat: seat as u8 };
            depth += 1;
            place = Place { node: edge(place.node, seat)?, left: place.left.without(seat) };
        }

        // And up again. From each node of the path, a depth-first search visits all that the word's own edge did not.
        let mut waiting = [place; MOST_WAITING];
        let mut visited = Visited(BitArray::ZERO);
        let mut visits = 0;
        while depth > 0 {
            let Step { mut place, seat: mut skipped_seat } = path[(depth - 1) % LONGEST_PATH];
            let mut waiting_count = 0;
            visited.insert(place.node);
            loop {
                for seat in 0..4 {
                    if seat == usize::from(skipped_seat) || place.left.of(seat) == 0 {
                        continue;
                    }
                    let next = edge(place.node, seat)?;
                    if next >= LEAF {
                        if !self.admits(next - LEAF)? {
                            return Some(depth as u8);
                        }
                    } else if visited.insert(next) {
                        if visits == MOST_VISITS || waiting_count >= MOST_WAITING {
                            return Some(depth as u8);
                        }
                        waiting[waiting_count] = Place { node: next, left: place.left.without(seat) };
                        waiting_count += 1;
                        visits += 1;
                    }
                }
                if waiting_count == 0 {
                    break;
                }
                waiting_count -= 1;
                place = waiting[waiting_count];
                skipped_seat = NO_SEAT;
            }
            self.keep();
            depth -= 1;
        }
        Some(0)
    }
}
