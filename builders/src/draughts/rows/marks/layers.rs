//! From sets of cells to the layers of a block, and back.

use crate::Cpu;
use crate::draughts::bits::Bits;
use crate::draughts::pack::{Area, pack_planes, plane_of_runs};
use crate::draughts::solved::WIN;
use setrograde_formats::Malformed;
use setrograde_formats::draughts::RunCode;
use setrograde_formats::draughts::marks::Layer;

/// The layer of one mark, which tells apart the cells that were above the mark before.
pub fn of_mark(cpu: Cpu, above_the_last: Bits, at_least: Bits, above: &Bits) -> Vec<u8> {
    pack_planes(cpu, &[above.clone(), at_least, above_the_last])
}

/// The layer in which just these cells have the greatest value.
pub fn of_set(cpu: Cpu, cells: Bits) -> Vec<u8> {
    let all = cells.zip(&cells, |_, _| u64::MAX);
    pack_planes(cpu, &[cells.clone(), cells, all])
}

/// The cells of such a layer, if there are any.
pub fn to_set(cpu: Cpu, layer: Layer, area: &Area) -> Result<Option<Bits>, Malformed> {
    if layer.is_empty() {
        return Ok(None);
    }
    let code = RunCode::new(layer)?;
    let words = code.unpack(layer, area[0].len() * area[1].len() / 64)?;
    Ok(Some(plane_of_runs(cpu, &code, area, &words, WIN)))
}
