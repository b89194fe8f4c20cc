//! Distances that were found along with a table's values, kept until their own file is built.
//!
//! They only save time. Without them, as after a stop or on another machine, that file is built from the stored values.

use rayon::prelude::*;
use setrograde_formats::finite::{BLOCK, Histogram, Tables, pack_distances, unpack_distances};
use setrograde_formats::{Cache, Digest, Directory, Result, Section, room_in_huge_pages};
use setrograde_games::finite::Game;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The distances of one table, as its file will have them.
pub struct Packed {
    pub sections: Vec<Section>,
    pub histogram: Histogram,
    /// The content hash of each input's distances, from which these were found.
    pub sources: Vec<Digest>,
}

/// The distances of a table's inputs.
pub struct Sources {
    /// By table. The others have none.
    pub plies: Vec<Vec<u16>>,
    /// Their content hashes, in the order of the inputs.
    pub hashes: Vec<Digest>,
}

/// What the shards of one build hand to each other.
pub struct Handover<'a, G> {
    game: &'a G,
    directory: Directory,
    kept: Mutex<HashMap<usize, Arc<Packed>>>,
}

impl<'a, G: Game> Handover<'a, G> {
    pub fn new(game: &'a G, directory: Directory) -> Self {
        Handover { game, directory, kept: Mutex::default() }
    }

    fn kept(&self) -> MutexGuard<'_, HashMap<usize, Arc<Packed>>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A reader remembers which tables were not built, so each look takes a new one.
    fn files(&self) -> Tables {
        Tables::new(self.game, self.directory.clone(), Cache::new(0))
    }

    fn stored_hash(&self, files: &Tables, table: usize) -> Option<Digest> {
        self.directory.header(&files.distances_shard(table)).ok().map(|header| header.content)
    }

    pub fn keep(&self, table: usize, packed: Packed) {
        self.kept().insert(table, Arc::new(packed));
    }

    /// A table's distances, if they were found from those that its inputs now have.
    pub fn get(&self, table: usize) -> Option<Arc<Packed>> {
        let packed = self.kept().get(&table).cloned()?;
        let files = self.files();
        let stored = self.game.inputs(table).into_iter().map(|input| self.stored_hash(&files, input));
        stored.eq(packed.sources.iter().copied().map(Some)).then_some(packed)
    }

    /// The distances of a table's inputs, if each is stored or kept. Those that are stored need be kept no longer.
    pub fn sources(&self, table: usize, go_on: impl Fn() -> Result<()>) -> Option<Sources> {
        let files = self.files();
        self.kept().retain(|&table, packed| self.stored_hash(&files, table) != Some(packed.hash()));
        let mut sources = Sources { plies: vec![Vec::new(); table], hashes: Vec::new() };
        for input in self.game.inputs(table) {
            let kept = self.kept().get(&input).cloned();
            if let Some(packed) = kept {
                sources.hashes.push(packed.hash());
                sources.plies[input] = packed.unpack(self.game.size(input) as usize)?;
            } else {
                sources.hashes.push(self.stored_hash(&files, input)?);
                sources.plies[input] = files.distances(input, &go_on).ok()?;
            }
        }
        Some(sources)
    }
}

impl Packed {
    /// Packs the distances that `block` gives, unless it fails to give some.
    pub fn new(
        entries: usize,
        block: impl Fn(Range<usize>) -> Option<(Vec<u16>, Histogram)> + Sync,
        sources: Vec<Digest>,
    ) -> Option<Packed> {
        let total = Mutex::new(Histogram::default());
        let pack = |first: usize| {
            let (plies, histogram) = block(first..entries.min(first + BLOCK))?;
            total.lock().ok()?.add(&histogram);
            pack_distances(&plies).ok()
        };
        let sections = (0..entries).into_par_iter().step_by(BLOCK).map(pack).collect::<Option<_>>()?;
        Some(Packed { sections, histogram: total.into_inner().ok()?, sources })
    }

    fn hash(&self) -> Digest {
        Digest::of(self.sections.iter().map(|section| section.content))
    }

    fn unpack(&self, entries: usize) -> Option<Vec<u16>> {
        let mut plies = room_in_huge_pages(entries)?;
        for block in self.sections.iter().flat_map(|section| &section.blocks) {
            plies.extend(unpack_distances(block, BLOCK.min(entries - plies.len())).ok()?);
        }
        Some(plies)
    }
}
