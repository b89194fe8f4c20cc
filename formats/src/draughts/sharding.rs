//! How a large table is cut into files.

use super::values::Panels;
use super::{Metric, TableId};
use std::ops::Range;

/// About the most bytes that a shard should have. The cut follows from the cells of a table, so it is known before the
/// table is solved; one that compresses badly may have shards of three times this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShardSize(pub u64);

impl Default for ShardSize {
    fn default() -> ShardSize {
        ShardSize(1 << 30)
    }
}

impl ShardSize {
    /// A shard's number has four digits.
    const MOST_SHARDS: usize = 10_000;

    /// How many shards a table has. It must [fit](TableId::fits).
    pub fn shards(self, id: TableId) -> usize {
        let cells_a_byte = match id.metric() {
            Metric::Wdl if id.is_of_marks() => 256.0,
            Metric::Wdl => 64.0,
            Metric::Dtc => 16.0,
            Metric::Dtw => 4.0,
        };
        let shards = (id.cells() / (cells_a_byte * self.0 as f64)).ceil() as usize;
        shards.clamp(1, Panels::of(id).count().min(Self::MOST_SHARDS))
    }

    /// About the most cells in a shard of [scratch](super::scratch). By default they are a minute's work.
    pub fn cells_to_solve(self, metric: Metric) -> f64 {
        self.0 as f64 * if metric == Metric::Wdl { 4.0 } else { 1.0 }
    }
}

/// Some numbered things, such as panels or blocks, dealt out in order and evenly among shards.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    /// How many things there are.
    pub items: usize,
    /// How many shards.
    pub shards: usize,
}

impl Split {
    /// The things in a shard.
    pub fn range(self, shard: usize) -> Range<usize> {
        let start = |shard: usize| (shard as u64 * self.items as u64 / self.shards as u64) as usize;
        start(shard)..start(shard + 1)
    }

    /// The shard that has a thing.
    #[inline(always)]
    pub fn holding(self, item: usize) -> usize {
        // Nearly every table has one shard, and a probe then need not divide.
        if self.shards == 1 { 0 } else { (((item as u64 + 1) * self.shards as u64 - 1) / self.items as u64) as usize }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_thing_is_in_the_range_of_its_shard_and_of_no_other() {
        for split in (1..20).flat_map(|items| (1..25).map(move |shards| Split { items, shards })) {
            let listed: Vec<_> =
                (0..split.shards).flat_map(|shard| split.range(shard).map(move |item| (item, shard))).collect();
            assert_eq!(listed, (0..split.items).map(|item| (item, split.holding(item))).collect::<Vec<_>>());
        }
    }
}
