//! How the tiles of a table are dealt out to shards of scratch.
//!
//! Batches follow each other, and the shards of one batch are independent. A large wave is cut where the first side's bands
//! pass from one *stripe* to the next. Men only advance, so a tile needs nothing of a later stripe, and one process can take a
//! stripe through all the waves before it starts the next. It then reads far fewer faces that it no longer has in memory.
//!
//! ```text
//!              the second side's bands →
//! stripe 0     0 1 2 3 4 5      Each number is a tile's wave. Wave 3 is a batch
//!              1 2 3 4 5 6      with a shard in each stripe, of two tiles.
//! stripe 1     2 3 4 5 6 7
//!              3 4 5 6 7 8
//! ```

use super::prefix;
use crate::container::SCRATCH;
use crate::draughts::{ShardSize, Split, TableId, Tiling};
use std::ops::Range;

/// More stripes than this, or much more shards in one wave, would only make a vast build slow to plan.
const MOST_STRIPES: usize = 256;
/// A band meets about so many of the other side's in one wave, at the most.
const BANDS_MET: usize = 6;

/// The tiles of one shard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Portion {
    /// Their numbers, in the order of the [`Tiling`].
    pub tiles: Range<usize>,
    /// Their stripe.
    pub stripe: usize,
}

/// One scratch table: some small waves in one shard, or a large wave in several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    /// The table that it is a part of.
    pub id: TableId,
    /// How many waves it has.
    pub waves: usize,
    /// There is at least one.
    pub shards: Vec<Portion>,
    bands_a_stripe: usize,
}

/// So many that a stripe's part of a wave is about one shard, and that the stripes are equally wide.
fn bands_a_stripe(id: TableId, tiles_a_shard: usize) -> usize {
    let [ours, theirs] = id.bands().map(|bands| bands.count());
    let wanted = (tiles_a_shard / theirs.min(BANDS_MET)).max(1);
    ours.div_ceil(((ours + wanted / 2) / wanted).clamp(1, MOST_STRIPES))
}

impl Batch {
    /// The batches of a table, in order. It must [fit](TableId::fits).
    pub fn all(id: TableId, size: ShardSize) -> Vec<Batch> {
        let [rows, columns] = id.bands().map(|bands| bands.len(0) as f64);
        let tiles_a_shard = (size.cells_to_solve(id.metric()) / (2.0 * rows * columns)).max(1.0) as usize;
        let bands_a_stripe = bands_a_stripe(id, tiles_a_shard);
        let mut batches: Vec<Batch> = Vec::new();
        let mut start = 0;
        for bands in Tiling::bands_of_waves(id) {
            let count = |bands: &[(usize, usize)]| bands.iter().map(|&(_, tiles)| tiles).sum::<usize>();
            let most_tiles = tiles_a_shard.max(count(&bands).div_ceil(MOST_STRIPES));
            let mut shards = Vec::new();
            for bands in bands.chunk_by(|(a, _), (b, _)| a / bands_a_stripe == b / bands_a_stripe) {
                let stripe = bands[0].0 / bands_a_stripe;
                let split = Split { items: count(bands), shards: count(bands).div_ceil(most_tiles) };
                for tiles in (0..split.shards).map(|shard| split.range(shard).len()) {
                    shards.push(Portion { tiles: start..start + tiles, stripe });
                    start += tiles;
                }
            }
            let wave = Batch { id, waves: 1, shards, bands_a_stripe };
            if !batches.last_mut().is_some_and(|last| last.take_in(&wave, tiles_a_shard)) {
                batches.push(wave);
            }
        }
        batches
    }

    /// Adds the next wave, if the two make one shard. Returns whether they do.
    fn take_in(&mut self, wave: &Batch, most_tiles: usize) -> bool {
        let ([ours], [theirs]) = (&mut self.shards[..], &wave.shards[..]) else { return false };
        let fits = ours.stripe == theirs.stripe && theirs.tiles.end - ours.tiles.start <= most_tiles;
        if fits {
            ours.tiles.end = theirs.tiles.end;
            self.waves += 1;
        }
        fits
    }

    /// The numbers of all its tiles.
    pub fn tiles(&self) -> Range<usize> {
        self.shards[0].tiles.start..self.shards[self.shards.len() - 1].tiles.end
    }

    /// The stripe of each shard.
    pub fn stripes(&self) -> Vec<usize> {
        self.shards.iter().map(|shard| shard.stripe).collect()
    }

    /// Its name as a table. It says how the tiles are dealt out, so a build with another [`ShardSize`] cannot mistake it.
    pub fn name(&self) -> String {
        let Range { start, end } = self.tiles();
        let stripes = if self.shards.len() > 1 { format!("-by-{}", self.bands_a_stripe) } else { String::new() };
        format!("{}tiles-{start}-to-{end}-in-{}{stripes}", prefix(self.id), self.shards.len())
    }

    /// The batch of this [`name`](Self::name), if shards of this size make one.
    pub fn named(name: &str, size: ShardSize) -> Option<Batch> {
        let (table, _) = name.split_once("-tiles-")?;
        let id = TableId::named(&table.replacen(SCRATCH, "", 1))?;
        Batch::all(id, size).into_iter().find(|batch| batch.name() == name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::{Face, Metric};
    use setrograde_games::draughts::Variant;

    #[test]
    fn batches_have_every_tile_once_in_its_stripe_and_only_the_tiles_of_one_wave_are_solved_side_by_side() {
        for slice in ["2m2k-2m2k", "3m1k-2m1k", "0m4k-1m0k", "1m0k-1m0k"] {
            let id = TableId::new(Variant::English, Metric::Wdl, slice.parse().unwrap());
            let faces: Vec<Face> = Tiling::waves(id).flatten().collect();
            for size in [0, 1 << 25, 1 << 28, 1 << 40] {
                let mut all = Vec::new();
                for batch in Batch::all(id, ShardSize(size)) {
                    assert_eq!(Tiling::waves_within(id, batch.tiles()).len(), batch.waves);
                    assert!(batch.shards.len() == 1 || batch.waves == 1, "{batch:?}");
                    for Portion { tiles, stripe } in batch.shards.clone() {
                        let is_in_stripe = |tile: usize| faces[tile].bands[0] / batch.bands_a_stripe == stripe;
                        assert!(!tiles.is_empty() && tiles.clone().all(is_in_stripe), "{batch:?}");
                        all.extend(tiles);
                    }
                }
                assert!(all.into_iter().eq(0..faces.len()), "{slice} {size}");
            }
        }
    }
}
