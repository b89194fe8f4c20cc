//! The faces that the proof of some marks reads, and the exact needs that it keeps in its scratch. Grids are by waiter.

use super::layers::StoredFace;
use crate::draughts::sets::faces::Faces;
use crate::draughts::sets::grid::Grid;
use crate::draughts::sets::proved;
use crate::draughts::sets::score::{self, DISTANCES, NOT_LOSS, VALUES, WIN};
use crate::draughts::sets::stored::paste;
use setrograde_formats::draughts::marks::{EXACT_BITS, pack_exact, unpack_exact};
use setrograde_formats::draughts::{Cut, Face, Metric, Outcome};
use setrograde_formats::{Error, Result};

/// The scratch of a face's needs. Each block has its planes one after another, column by column.
pub fn pack_needs(faces: &Faces, face: Face, needs: &Grid<DISTANCES>) -> Result<Vec<Vec<u8>>> {
    let cut = Cut::new(Metric::Wdl, faces.lists().size(face)?);
    let pack = |number| {
        let [rows, columns] = cut.area(number);
        let words = || columns.clone().flat_map(|line| &needs.line(line)[rows.start / 64..rows.end / 64]);
        pack_exact((DISTANCES - EXACT_BITS..DISTANCES).flat_map(|plane| words().map(move |scores| scores[plane])))
    };
    (0..cut.blocks()).map(pack).collect()
}

/// The needs of a face that is proved, with no results.
fn read_needs<const N: usize>(faces: &Faces, face: Face) -> Result<Grid<N>> {
    let id = faces.unsaved.id.of_slice(face.slice);
    let proved = faces.kept.scratch().of(id);
    let size = faces.lists().size(face)?;
    let cut = Cut::new(Metric::Wdl, size);
    let mut grid = Grid::zeros(size[1], size[0]);
    for in_face in 0..cut.blocks() {
        let area = cut.area(in_face);
        let length = area[0].len() * area[1].len() / 64;
        let number = proved.tiling().first_block(face) + in_face;
        let planes = match number.checked_sub(faces.unsaved.first_block).filter(|_| id == faces.unsaved.id) {
            Some(place) => unpack_exact(&faces.unsaved.blocks[place], length)
                .map_err(|cause| Error::Refused(format!("{cause}: test this machine's memory")))?,
            None => {
                let block = proved.block(number)?;
                unpack_exact(&block.bytes, length).map_err(block.blame())?
            }
        };
        let bit = |plane: usize, word: usize| {
            (plane + EXACT_BITS).checked_sub(N).map_or(0, |bit| planes[bit * length + word])
        };
        paste(&mut grid, &area, true, |word| score::from_fn(|plane| bit(plane, word)));
    }
    Ok(grid)
}

/// The results of a face's fresh positions, with their needs if scores have room for those. Where the mover must capture, it
/// has any value.
pub fn ruled_face<const N: usize>(faces: &Faces, face: Face) -> Result<Grid<N>> {
    let unlimited = proved::read::<N>(faces.tables.tables(), faces.kept, &faces.unsaved, face, faces.go_on)?;
    let cursed = StoredFace::read(faces, face)?.cursed()?;
    let ruled =
        unlimited.zip(&cursed, |scores, cursed| score::select(cursed[NOT_LOSS], score::all(Outcome::DRAW), scores));
    if N == VALUES {
        return Ok(ruled);
    }
    Ok(ruled.zip(&read_needs::<N>(faces, face)?, |results, mut scores| {
        scores[WIN] = results[WIN];
        scores[NOT_LOSS] = results[NOT_LOSS];
        scores
    }))
}
