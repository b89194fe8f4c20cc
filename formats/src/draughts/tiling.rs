//! How a table is cut into tiles: a band of one side's placements against a band of the other's.

use super::{Cut, Placements, Slice, TableId};

/// A tile with one side to move: a row for each placement of the mover, and a column for each of the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    /// The material, and who moves.
    pub slice: Slice,
    /// The mover's band, and the opponent's.
    pub bands: [usize; 2],
}

impl Face {
    /// The same tile with the other side to move.
    #[inline]
    pub const fn reversed(self) -> Face {
        Face { slice: self.slice.reversed(), bands: [self.bands[1], self.bands[0]] }
    }

    /// The one or two faces of this face's tile.
    pub fn with_reverse(self) -> impl Iterator<Item = Face> {
        [self, self.reversed()].into_iter().take(1 + usize::from(self != self.reversed()))
    }
}

/// The order of a table's tiles, in which they are solved and stored.
#[derive(Debug)]
pub struct Tiling {
    first: Slice,
    second_bands: usize,
    /// The first block of each face. Those of the first slice come first.
    faces: Vec<u32>,
    count: usize,
    blocks: usize,
}

impl Tiling {
    /// The tiles in waves, each named by its first face. A move leads only to the same tile or to an earlier wave.
    pub fn waves(lists: [&Placements; 2]) -> impl Iterator<Item = Vec<Face>> + use<> {
        let (slice, [ours, theirs]) =
            (Slice { mover: lists[0].material(), opponent: lists[1].material() }, lists.map(Placements::runs));
        (0..ours.len() + theirs.len() - 1).map(move |wave| {
            let runs =
                ours.iter().enumerate().filter_map(|(run, ours)| Some((ours, theirs.get(wave.checked_sub(run)?)?)));
            let pairs = runs.flat_map(|(ours, theirs)| ours.clone().flat_map(|a| theirs.clone().map(move |b| [a, b])));
            pairs.filter(|[a, b]| a <= b || slice != slice.reversed()).map(|bands| Face { slice, bands }).collect()
        })
    }

    /// The tiling of a table, from the placements of its first slice's mover and opponent.
    pub fn new(table: TableId, lists: [&Placements; 2]) -> Tiling {
        let faces = vec![0; table.slices().count() * lists[0].bands() * lists[1].bands()];
        let mut tiling = Tiling { first: table.first(), second_bands: lists[1].bands(), faces, count: 0, blocks: 0 };
        for tile in Self::waves(lists).flatten() {
            let size = [0, 1].map(|side| lists[side].band_len(tile.bands[side]));
            for (face, size) in tile.with_reverse().zip([size, [size[1], size[0]]]) {
                let blocks = Cut::new(table.metric(), size).blocks();
                let slot = tiling.slot(face);
                tiling.faces[slot] = tiling.blocks as u32;
                (tiling.count, tiling.blocks) = (tiling.count + 1, tiling.blocks + blocks);
            }
        }
        tiling
    }

    #[inline]
    fn slot(&self, face: Face) -> usize {
        let (start, [a, b]) =
            if face.slice == self.first { (0, face.bands) } else { (self.faces.len() / 2, face.reversed().bands) };
        start + a * self.second_bands + b
    }

    /// The first block of a face of this table.
    #[inline]
    pub fn first_block(&self, face: Face) -> usize {
        self.faces.get(self.slot(face)).map_or(0, |&block| block as usize)
    }

    /// How many faces there are.
    pub fn faces(&self) -> usize {
        self.count
    }

    /// How many blocks there are.
    pub fn blocks(&self) -> usize {
        self.blocks
    }
}
