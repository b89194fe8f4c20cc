//! Which shapes a table holds, and how they are cut into shards.

use super::{GAME, Lengths, Shape};
use crate::Needs;
use crate::draughts::Metric;
use crate::needs::Limit;

/// How a table stores its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    /// Classifiers and a grid for each shape, as setrograde finds them.
    Sets,
    /// A value for each ending, as retrograde analysis finds them.
    States,
}

impl Layout {
    /// In the order in which a probe tries them.
    pub const ALL: [Layout; 2] = [Layout::Sets, Layout::States];

    /// The most tricks that a table of this layout can have.
    pub const fn most_tricks(self) -> u8 {
        [13, 5][self as usize]
    }

    /// The method that builds it.
    pub const fn method(self) -> &'static str {
        ["setrograde", "retrograde"][self as usize]
    }
}

/// The endings of one size, either with trumps left or without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    /// The cards in each hand, from 1 to 13.
    pub tricks: u8,
    /// Whether there are trumps.
    pub trumps: bool,
}

impl Level {
    /// The levels of up to so many tricks, each after those that it needs.
    pub fn up_to(tricks: u8) -> impl Iterator<Item = Level> {
        (1..=tricks.min(13)).flat_map(|tricks| [false, true].map(|trumps| Level { tricks, trumps }))
    }

    /// The level that holds a shape.
    #[inline]
    pub fn of(shape: &Shape) -> Level {
        Level { tricks: shape.tricks(), trumps: shape.trumps().is_some() }
    }

    /// The name of its table.
    pub fn table(self, layout: Layout) -> String {
        let strains = if self.trumps { "trumps" } else { "notrump" };
        format!("{GAME}/{}-{}-{strains}", ["sets", "states"][layout as usize], self.tricks)
    }

    /// The level and layout of the table with this name.
    pub fn of_table(name: &str) -> Option<(Level, Layout)> {
        let mut all = Level::up_to(13).flat_map(|level| Layout::ALL.map(|layout| (level, layout)));
        all.find(|(level, layout)| level.table(*layout) == name)
    }

    /// The levels that a trick can lead to.
    pub fn inputs(self) -> impl Iterator<Item = Level> {
        let reached = move |level: &Level| level.tricks + 1 == self.tricks && (self.trumps || !level.trumps);
        Level::up_to(self.tricks).filter(reached)
    }

    /// The build that makes it, if one is possible.
    pub fn needs(self) -> Needs {
        // The next level would take years of processor time and some 85 TB.
        const WITHIN_REACH: u8 = 8;
        if self.tricks > WITHIN_REACH {
            return Needs::OutOfReach { game: GAME, limit: Limit::Tricks(WITHIN_REACH) };
        }
        Needs::Build { game: GAME, options: &["tricks"], sizes: [self.tricks, 0], metric: Metric::Wdl }
    }

    /// What the shapes of a shard share: the first few numbers of their longest suit's [`Lengths::key`].
    #[inline]
    pub fn prefix(self, longest: Lengths) -> u32 {
        // No-trump has a fifth of the shapes, so it is cut as the level below is.
        let numbers = (self.tricks + u8::from(self.trumps)).saturating_sub(3).min(4);
        longest.key() >> (20 - 4 * numbers)
    }

    /// Every length that a longest suit may have, in order.
    pub fn longest_suits(self) -> Vec<Lengths> {
        let mut all = Lengths::up_to([self.tricks; 4]);
        all.retain(|lengths| lengths.total() >= self.tricks);
        all
    }

    /// The [`prefix`](Self::prefix) of each shard, in order.
    pub fn prefixes(self) -> Vec<u32> {
        let mut prefixes: Vec<u32> = self.longest_suits().into_iter().map(|longest| self.prefix(longest)).collect();
        prefixes.dedup();
        prefixes
    }

    /// The shapes of a shard, in order.
    pub fn shapes(self, shard: usize) -> Vec<Shape> {
        let prefix = self.prefixes().get(shard).copied();
        let mut shapes = Vec::new();
        for first in self.longest_suits().into_iter().filter(|&longest| Some(self.prefix(longest)) == prefix) {
            let others = Lengths::up_to(first.seats().map(|length| self.tricks - length));
            let left = 4 * self.tricks - first.total();
            for &second in others.iter().filter(|second| **second <= first && 3 * second.total() >= left) {
                let shortest = others.partition_point(|third| 2 * third.total() < left - second.total());
                for &third in others[shortest..].iter().take_while(|third| **third <= second) {
                    let shape = |trumps| Shape::from_longest(self.tricks, [first, second, third], trumps);
                    match shape(None) {
                        Some(_) if self.trumps => shapes.extend((0..4).map(Some).filter_map(shape)),
                        no_trump => shapes.extend(no_trump),
                    }
                }
            }
        }
        shapes.sort_unstable_by_key(Shape::key);
        shapes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shards_hold_every_shape_once() {
        // Counted apart, by listing each hand's pattern.
        for (tricks, count) in [(3, 32_641), (4, 309_014)] {
            let levels = [false, true].map(|trumps| Level { tricks, trumps });
            let shards = |level: Level| (0..level.prefixes().len()).flat_map(move |shard| level.shapes(shard));
            let mut shapes: Vec<Shape> = levels.into_iter().flat_map(shards).collect();
            assert_eq!(shapes.len(), count);
            shapes.sort();
            shapes.dedup();
            assert_eq!(shapes.len(), count);
        }
    }
}
