//! The faces of values that a proof keeps in its scratch, with a line for each placement of the waiter. They have every position in
//! which the mover need not capture.

use super::grid::Grid;
use super::stored::paste;
use super::{Kept, score, score::NOT_LOSS, score::WIN};
use crate::GoOn;
use setrograde_formats::draughts::{Cut, Face, Metric, Patch, RunCode, Runs, TableId, Tables};
use setrograde_formats::{Error, Malformed, Result};

/// The blocks of the shard of scratch in hand, which no file has yet.
#[derive(Clone, Copy)]
pub struct Unsaved<'a> {
    pub id: TableId,
    /// The number in that table of the first.
    pub first_block: usize,
    pub blocks: &'a [Vec<u8>],
}

fn patches(tables: &Tables, face: Face) -> Result<impl Iterator<Item = Patch<'_>>> {
    let rules = tables.variant().rules();
    let lists = tables.lists().of_slice(face.slice)?;
    let cut = Cut::new(Metric::Wdl, tables.lists().size(face)?);
    Ok((0..cut.blocks()).map(move |number| Patch { rules, lists, bands: face.bands, area: cut.area(number) }))
}

/// "Wins" and "does not lose" for each word of a block, column by column.
fn unpack(patch: &Patch, block: &[u8]) -> Result<Vec<[u64; 2]>, Malformed> {
    patch.unpack(&RunCode::new(block)?, block)
}

fn miscoded() -> Error {
    Error::Refused("a proved face did not read back as it was written: test this machine's memory".into())
}

/// The blocks of a face. The builders' scratch has the same coding, so each is read back before the proof relies on it.
pub fn pack<const N: usize>(
    tables: &Tables,
    face: Face,
    values: &Grid<N>,
    quiet: &Grid<1>,
    go_on: GoOn,
) -> Result<Vec<Vec<u8>>> {
    let pack = |patch: Patch| {
        go_on()?;
        let [rows, columns] = &patch.area;
        let words = || {
            let in_line = rows.start / 64..rows.end / 64;
            let lines = columns.clone().flat_map(move |line| {
                values.line(line)[in_line.clone()].iter().zip(&quiet.line(line)[in_line.clone()])
            });
            lines.map(|(scores, &[quiet])| [scores[WIN], scores[NOT_LOSS], quiet])
        };
        let block = Runs::find(words()).write(true);
        let read = unpack(&patch, &block).map_err(|_| miscoded())?;
        let differences =
            words().zip(read).map(|([wins, holds, quiet], read)| score::differences([wins, holds], read) & quiet);
        if differences.fold(0, |any, lanes| any | lanes) == 0 { Ok(block) } else { Err(miscoded()) }
    };
    patches(tables, face)?.map(pack).collect()
}

/// A face that is proved. Where the mover must capture, it has any value.
pub fn read<const N: usize>(
    tables: &Tables,
    kept: &Kept,
    unsaved: &Unsaved,
    face: Face,
    go_on: GoOn,
) -> Result<Grid<N>> {
    let id = TableId::new(tables.variant(), Metric::Wdl, face.slice);
    let solved = kept.scratch().of(id);
    let size = tables.lists().size(face)?;
    let mut grid = Grid::zeros(size[1], size[0]);
    for (number, patch) in (solved.tiling().first_block(face)..).zip(patches(tables, face)?) {
        go_on()?;
        let words = match number.checked_sub(unsaved.first_block).filter(|_| id == unsaved.id) {
            Some(place) => unpack(&patch, &unsaved.blocks[place]).map_err(|_| miscoded())?,
            None => {
                let block = solved.block(number)?;
                unpack(&patch, &block.bytes).map_err(block.blame())?
            }
        };
        paste(&mut grid, &patch.area, true, |word| score::widened(words[word]));
    }
    Ok(grid)
}
