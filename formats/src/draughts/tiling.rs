//! How a table is cut into tiles: a band of one side's placements against a band of the other's.

use super::{Cut, Slice, TableId};
use std::ops::Range;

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
    blocks: usize,
}

/// For each wave, the pairs of runs whose tiles it has: the mover's and the opponent's.
fn runs_of_waves(table: TableId) -> impl Iterator<Item = Vec<[Range<usize>; 2]>> {
    let [ours, theirs] = table.bands().map(|bands| bands.runs());
    (0..ours.len() + theirs.len() - 1).map(move |wave| {
        let pair =
            |(run, ours): (usize, &Range<usize>)| Some([ours.clone(), theirs.get(wave.checked_sub(run)?)?.clone()]);
        ours.iter().enumerate().filter_map(pair).collect()
    })
}

impl Tiling {
    /// The tiles in waves, each named by its first face. A move leads only to the same tile or to an earlier wave.
    pub fn waves(table: TableId) -> impl Iterator<Item = Vec<Face>> {
        let slice = table.first();
        runs_of_waves(table).map(move |runs| {
            let pairs =
                runs.into_iter().flat_map(|[ours, theirs]| ours.flat_map(move |a| theirs.clone().map(move |b| [a, b])));
            pairs.filter(|[a, b]| a <= b || slice != slice.reversed()).map(|bands| Face { slice, bands }).collect()
        })
    }

    /// For each of the [`waves`](Self::waves), the bands of the first side that it has, in order, and the tiles of each.
    pub(super) fn bands_of_waves(table: TableId) -> impl Iterator<Item = Vec<(usize, usize)>> {
        let is_symmetrical = table.slices().count() == 1;
        let bands = move |[ours, theirs]: [Range<usize>; 2]| {
            let tiles = move |band: usize| (theirs.start.max(if is_symmetrical { band } else { 0 })..theirs.end).len();
            ours.map(move |band| (band, tiles(band))).filter(|&(_, tiles)| tiles > 0)
        };
        runs_of_waves(table).map(move |runs| runs.into_iter().flat_map(bands).collect())
    }

    /// As [`waves`](Self::waves), with only the tiles of these numbers.
    pub fn waves_within(table: TableId, tiles: Range<usize>) -> Vec<Vec<Face>> {
        let mut numbers = 0..;
        let within = |mut wave: Vec<Face>| {
            wave.retain(|_| numbers.next().is_some_and(|number| tiles.contains(&number)));
            (!wave.is_empty()).then_some(wave)
        };
        Self::waves(table).filter_map(within).collect()
    }

    /// The tiling of a table, which must [fit](TableId::fits).
    pub fn new(table: TableId) -> Tiling {
        let bands = table.bands();
        let faces = vec![0; table.slices().count() * bands[0].count() * bands[1].count()];
        let mut tiling = Tiling { first: table.first(), second_bands: bands[1].count(), faces, blocks: 0 };
        for tile in Self::waves(table).flatten() {
            let size = [0, 1].map(|side| bands[side].len(tile.bands[side]));
            for (face, size) in tile.with_reverse().zip([size, [size[1], size[0]]]) {
                let blocks = Cut::new(table.metric(), size).blocks();
                let slot = tiling.slot(face);
                tiling.faces[slot] = tiling.blocks as u32;
                tiling.blocks += blocks;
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

    /// How many blocks there are.
    pub fn blocks(&self) -> usize {
        self.blocks
    }
}
