//! Reading the marks of one position.

use super::{Layer, Layers, Scale};
use crate::cache::Weigh;
use crate::draughts::{FaceTables, Metric, Patch, RunCode, Slice, TableId};
use crate::error::{Malformed, Result};
use setrograde_games::draughts::Pieces;
use std::ops::RangeInclusive;

/// A layer that has bytes, ready to be read in place.
struct OpenLayer {
    bytes: Vec<u8>,
    code: RunCode,
}

fn open(layer: Layer) -> Result<Option<OpenLayer>, Malformed> {
    (!layer.is_empty()).then(|| Ok(OpenLayer { bytes: layer.into(), code: RunCode::new(layer)? })).transpose()
}

/// A block as it is kept in memory.
pub struct OpenBlock {
    cursed: Option<OpenLayer>,
    idle: Vec<Option<OpenLayer>>,
    material: Vec<Option<OpenLayer>>,
}

impl Weigh for OpenBlock {
    fn bytes(&self) -> usize {
        let layers = self.idle.iter().chain(&self.material).chain([&self.cursed]).flatten();
        layers.map(|layer| size_of_val(layer) + layer.bytes.len() + layer.code.bytes()).sum()
    }
}

impl OpenBlock {
    fn new(block: &[u8], _: &Patch) -> Result<OpenBlock, Malformed> {
        let Layers { cursed, idle, material } = Layers::read(block)?;
        let open_all = |layers: Vec<Layer>| layers.into_iter().map(open).collect::<Result<_, _>>();
        Ok(OpenBlock { cursed: open(cursed)?, idle: open_all(idle)?, material: open_all(material)? })
    }
}

/// A cell of a block.
#[derive(Clone, Copy)]
struct Cell {
    by_rows: usize,
    by_columns: usize,
}

impl Cell {
    fn new([rows, columns]: [usize; 2], [row, column]: [usize; 2]) -> Cell {
        Cell { by_rows: row * columns + column, by_columns: column * rows + row }
    }

    fn value(self, layer: Option<&OpenLayer>) -> Result<usize, Malformed> {
        let Some(OpenLayer { bytes, code }) = layer else { return Ok(0) };
        code.value(bytes, if code.by_columns() { self.by_columns } else { self.by_rows })
    }

    fn need(self, layers: &[Option<OpenLayer>], scale: Scale) -> Result<RangeInclusive<u16>, Malformed> {
        let mut least = 0;
        for (number, mark) in scale.marks().enumerate() {
            match self.value(layers.get(number).and_then(Option::as_ref))? {
                0 => return Ok(least..=mark - 1),
                1 => return Ok(mark..=mark),
                _ => least = mark + 1,
            }
        }
        Ok(least..=u16::MAX)
    }
}

/// What the marks say of a quiet win. Past the last mark, a need has no upper bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marked {
    /// Its need of the idle count.
    pub idle: RangeInclusive<u16>,
    /// That of the material count, if there is one. Of a cursed win it means nothing.
    pub material: Option<RangeInclusive<u16>>,
}

/// The tables of marks of one game.
pub type MarkTables = FaceTables<OpenBlock>;

impl MarkTables {
    /// Whether a quiet position's [`sides`](setrograde_games::draughts::Position::sides) are a cursed win or loss.
    pub fn is_cursed(&self, sides: [Pieces; 2], waits: bool) -> Result<bool> {
        let read = |block: &OpenBlock, size, cell| Ok(Cell::new(size, cell).value(block.cursed.as_ref())? != 0);
        self.with_block(sides, waits, OpenBlock::new, read)
    }

    /// The marks of a quiet win. Of any other position they mean nothing, nor of a cursed win in a game with no idle rule.
    pub fn marked(&self, sides: [Pieces; 2], waits: bool) -> Result<Marked> {
        let id: TableId = self.kind().of_slice(Slice::of(sides));
        self.with_block(sides, waits, OpenBlock::new, |block, size, cell| {
            let cell = Cell::new(size, cell);
            let material = id.material_scale().map(|scale| cell.need(&block.material, scale)).transpose()?;
            Ok(Marked { idle: cell.need(&block.idle, id.idle_scale())?, material })
        })
    }

    /// Whether a table has a cursed win or loss, captures included.
    pub fn has_curses(&self, slice: Slice) -> Result<bool> {
        self.counts_any(slice)
    }

    /// Whether a move out of a table, or the captures after it, can lead to one that has curses.
    pub fn has_curses_below(&self, id: TableId) -> Result<bool> {
        let mut below = id.values().reach(Metric::Wdl).into_iter();
        below.try_fold(false, |any, table| Ok(any || self.has_curses(table.first())?))
    }

    /// Whether a table of marks has nothing to say, as can be told with no solving: every second ply is a man's, and no
    /// move leads to a curse.
    pub fn is_blank(&self, id: TableId) -> Result<bool> {
        Ok(!id.has_cycles() && !self.has_curses_below(id)?)
    }
}
