//! A hash table from the pairs of edges that a product has met to its own edges.
//!
//! Unlike [`Slots`](super::slots::Slots), it has its items in its own places, so a look takes one read. It is emptied at no cost.

/// It grows once one place in so many is taken.
const PLACES_A_PAIR: usize = 4;

#[derive(Clone, Copy, Default)]
struct Place {
    pair: u64,
    edge: u32,
    /// It is empty unless this is the table's.
    age: u32,
}

#[derive(Default)]
pub struct Pairs {
    /// A search starts in the first `1 << bits`, and may run on past them.
    places: Vec<Place>,
    bits: u32,
    /// Counts the times that it has been emptied.
    age: u32,
    /// How many more pairs it takes before it grows.
    room: usize,
}

impl Pairs {
    /// Forgets every pair, and makes room for about so many.
    pub fn reset(&mut self, expected: usize) {
        self.empty((PLACES_A_PAIR * expected).clamp(64, 1 << 16).next_power_of_two().ilog2());
    }

    fn empty(&mut self, bits: u32) {
        self.age = self.age.checked_add(1).unwrap_or_else(|| {
            self.places.clear();
            1
        });
        self.bits = bits;
        self.room = (1 << bits) / PLACES_A_PAIR;
        self.places.resize(self.places.len().max(self.end()), Place::default());
    }

    /// No search comes this far.
    fn end(&self) -> usize {
        (1 << self.bits) + (1 << self.bits) / PLACES_A_PAIR + 1
    }

    #[inline(always)]
    fn key([first, second]: [u32; 2]) -> u64 {
        u64::from(first) << 32 | u64::from(second)
    }

    #[inline(always)]
    fn start(&self, pair: u64) -> usize {
        (pair.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.bits)) as usize
    }

    #[inline(always)]
    pub fn get(&self, pair: [u32; 2]) -> Option<u32> {
        let pair = Pairs::key(pair);
        let mut at = self.start(pair);
        while self.places[at].age == self.age {
            if self.places[at].pair == pair {
                return Some(self.places[at].edge);
            }
            at += 1;
        }
        None
    }

    /// Adds a pair that it does not have.
    #[inline(always)]
    pub fn add(&mut self, pair: [u32; 2], edge: u32) {
        if self.room == 0 {
            self.grow();
        }
        self.put(Pairs::key(pair), edge);
    }

    #[inline(always)]
    fn put(&mut self, pair: u64, edge: u32) {
        let mut at = self.start(pair);
        while self.places[at].age == self.age {
            at += 1;
        }
        self.places[at] = Place { pair, edge, age: self.age };
        self.room -= 1;
    }

    #[cold]
    fn grow(&mut self) {
        let taken: Vec<Place> =
            self.places[..self.end()].iter().copied().filter(|place| place.age == self.age).collect();
        self.empty(self.bits + if self.bits < 16 { 2 } else { 1 });
        taken.into_iter().for_each(|place| self.put(place.pair, place.edge));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    #[test]
    fn it_agrees_with_a_plain_map_as_it_grows_and_is_emptied() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut pairs = Pairs { age: u32::MAX - 8, ..Pairs::default() };
        for count in [5000, 3, 0, 700, 5000, 40] {
            pairs.reset(random.usize(..100));
            let mut plain = HashMap::new();
            for edge in 0..count {
                let pair = [random.u32(..60), random.u32(..60).rotate_right(1)];
                assert_eq!(pairs.get(pair), plain.get(&pair).copied());
                plain.entry(pair).or_insert_with(|| {
                    pairs.add(pair, edge);
                    edge
                });
            }
        }
    }
}
