//! Laying out a shard to be read in place.

use super::short::SHORT;
use super::{Hash, INLINE, MARK, OFFSET_BITS, RECORD};
use crate::bridge::{ABSENT, Classifier, LEAF, Lengths, Shape, Solution, Tally};
use crate::error::{Error, Result};
use crate::pages::PAGE;
use rustc_hash::FxHashMap;

/// A grid of at most so many cells is stored whole, even if its rows repeat: that saves a probe a cache miss.
const SMALL_GRID: usize = 64;

/// Lays out the solutions of a shard's shapes.
pub struct FlatWriter {
    hash: Hash,
    seeds: Vec<u16>,
    bytes: Vec<u8>,
    /// Whatever is stored is stored once.
    references: FxHashMap<Vec<u8>, u32>,
}

/// A seed for each bucket that gives every key a slot of its own, the fullest buckets first.
fn find_seeds(hash: Hash, shapes: &[Shape]) -> Option<Vec<u16>> {
    let mut buckets = vec![Vec::new(); hash.buckets as usize];
    shapes.iter().for_each(|shape| buckets[hash.bucket(shape.key())].push(shape.key()));
    let mut order: Vec<usize> = (0..buckets.len()).collect();
    order.sort_by_key(|&bucket| std::cmp::Reverse(buckets[bucket].len()));
    let mut seeds = vec![0; buckets.len()];
    let mut taken = vec![false; hash.slots as usize];
    for bucket in order {
        let slots = |seed| buckets[bucket].iter().map(move |&key| hash.slot(key, seed));
        let is_free =
            |seed, (number, slot): (usize, usize)| !taken[slot] && slots(seed).take(number).all(|s| s != slot);
        seeds[bucket] = (0..=u16::MAX).find(|&seed| slots(seed).enumerate().all(|slot| is_free(seed, slot)))?;
        slots(seeds[bucket]).for_each(|slot| taken[slot] = true);
    }
    Some(seeds)
}

fn nibbles(cells: impl Iterator<Item = u8>) -> Vec<u8> {
    cells.collect::<Vec<u8>>().chunks(2).map(|pair| pair[0] | pair.get(1).map_or(0, |high| high << 4)).collect()
}

/// The class of every word with these lengths left, in alphabetical order.
fn list_classes(nodes: &[[u32; 4]], edge: u32, left: Lengths, out: &mut Vec<u8>) {
    match nodes.get(edge as usize) {
        Some(node) => (0..4)
            .filter(|&seat| left.of(seat) > 0)
            .for_each(|seat| list_classes(nodes, node[seat], left.without(seat), out)),
        None => out.extend(std::iter::repeat_n(edge as u8, left.words() as usize)),
    }
}

fn too_large() -> Error {
    Error::Refused("a shard is too large to be read in place: leave it packed, with a smaller --tricks or --fit".into())
}

impl FlatWriter {
    /// Starts a shard of these shapes, which are all different.
    ///
    /// # Errors
    /// If no perfect hash is found for them.
    pub fn new(shapes: &[Shape]) -> Result<FlatWriter> {
        let count = shapes.len() as u32;
        let hashes = (1..=8).map(|room| Hash { buckets: count / 4 + 1, slots: count + room * (count / 32 + 1) });
        let (hash, seeds) =
            hashes.into_iter().find_map(|hash| Some((hash, find_seeds(hash, shapes)?))).ok_or_else(too_large)?;
        let mut bytes = vec![0; hash.seeds()];
        bytes.extend(seeds.iter().flat_map(|seed| seed.to_le_bytes()));
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        Ok(FlatWriter { hash, seeds, bytes, references: FxHashMap::default() })
    }

    fn store(&mut self, bytes: Vec<u8>) -> Result<u32> {
        if let Some(&known) = self.references.get(&bytes) {
            return Ok(known);
        }
        let reference =
            u32::try_from(self.bytes.len() / 4).ok().filter(|at| at >> OFFSET_BITS == 0).ok_or_else(too_large)?;
        self.bytes.extend(&bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.references.insert(bytes, reference);
        Ok(reference)
    }

    fn store_numbers(&mut self, numbers: &[u32]) -> Result<u32> {
        let width =
            numbers.iter().map(|&number| u32::from(number > 0xff) + u32::from(number > 0xffff)).max().unwrap_or(0);
        let bytes = numbers.iter().flat_map(|number| number.to_le_bytes().into_iter().take(1 << width));
        Ok(width << OFFSET_BITS | self.store(bytes.collect())?)
    }

    fn store_classifier(&mut self, classifier: &Classifier) -> Result<u32> {
        let Classifier { lengths, nodes, .. } = *classifier;
        let mut table = Vec::new();
        if nodes.is_empty() {
            return Ok(0);
        } else if lengths.total() <= SHORT {
            list_classes(nodes, classifier.root(), lengths, &mut table);
            return self.store(table);
        }
        // Breadth first, so that the top cards share a cache line.
        let mut order = vec![classifier.root()];
        let mut places = vec![ABSENT; nodes.len()];
        let mut edges = Vec::new();
        while let Some(&node) = order.get(edges.len() / 4) {
            edges.extend(nodes[node as usize].map(|edge| match places.get_mut(edge as usize) {
                Some(place) if *place == ABSENT => {
                    *place = order.len() as u32;
                    order.push(edge);
                    2 * *place
                }
                Some(place) => 2 * *place,
                None => if edge == ABSENT { LEAF } else { edge }.rotate_left(1),
            }));
        }
        self.store_numbers(&edges)
    }

    /// Adds one of its shapes.
    ///
    /// # Errors
    /// If the shard outgrows its offsets.
    pub fn push(&mut self, solution: &Solution) -> Result<()> {
        let [a, b, c, _] = solution.dimensions();
        let cells = solution.sets() as usize;
        let mut record = [0; RECORD / 4];
        for (reference, classifier) in record.iter_mut().zip(&solution.classifiers) {
            *reference = self.store_classifier(classifier)?;
        }
        if b | c > 0xffff || solution.row_of.len() > u32::MAX as usize {
            return Err(too_large());
        }
        (record[4], record[5]) = (a as u32, (b | c << 16) as u32);
        let whole =
            || nibbles(solution.row_of.iter().flat_map(|&row| &solution.rows[row as usize * a..][..a]).copied());
        if cells <= 16 {
            let grid = whole().iter().rev().fold(0, |grid, &pair| grid << 8 | u64::from(pair));
            (record[4], record[6], record[7]) = (a as u32 | INLINE, grid as u32, (grid >> 32) as u32);
        } else if cells <= SMALL_GRID.max(5 * (solution.rows.len() + 2 * solution.row_of.len()) / 4) {
            record[6] = self.store(whole())?;
        } else {
            (record[7], record[6]) =
                (self.store_numbers(solution.row_of)?, self.store(nibbles(solution.rows.iter().copied()))?);
        }
        let key = solution.shape.key();
        let at = super::RECORDS + RECORD * self.hash.slot(key, self.seeds[self.hash.bucket(key)]);
        self.bytes[at..][..RECORD].copy_from_slice(record.map(u32::to_le_bytes).as_flattened());
        Ok(())
    }

    /// The blocks, and the summary.
    pub fn finish(self, tally: &Tally) -> (Vec<Vec<u8>>, Vec<u8>) {
        let mut summary = Vec::new();
        tally.write(&mut summary);
        summary.extend(MARK);
        summary.extend([self.hash.buckets, self.hash.slots].map(u32::to_le_bytes).as_flattened());
        (self.bytes.chunks(PAGE).map(Vec::from).collect(), summary)
    }
}
