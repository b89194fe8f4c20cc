//! The faces that a tile of marks reads: their values, less what is cursed, and the needs of a count that runs on into them.

use super::layers;
use crate::draughts::bits::Bits;
use crate::draughts::pack::Area;
use crate::draughts::rows::replies::Reply;
use crate::draughts::rows::score::{PLAIN, TIMED};
use crate::draughts::shelf::Kept;
use crate::draughts::solved::{NOT_LOSS, Values, WIN};
use crate::draughts::workplace::Workplace;
use setrograde_formats::draughts::marks::{EXACT_BITS, Layer, Layers, ScratchBlock, unpack_exact};
use setrograde_formats::draughts::{Cut, Face, Metric};
use setrograde_formats::{Malformed, Result};
use std::any::Any;
use std::sync::Arc;

/// Where the curses of a tile's moves are found.
#[derive(Clone, Copy)]
pub struct Curses<'a> {
    /// Whether any smaller table that it reads has some.
    pub are_below: bool,
    pub tile: Face,
    /// The tile's own faces, if they are held, with what is taken to be cursed in them. Otherwise no quiet position is.
    pub own: &'a [Arc<Reply<PLAIN>>],
}

/// What `read` makes of the layer of cursed cells in one block of a finished face.
fn read_layer<T>(
    workplace: &Workplace,
    face: Face,
    number: usize,
    read: impl FnOnce(Layer) -> Result<T, Malformed>,
) -> Result<T> {
    let read = |lasting: &[u8]| read(Layers::read(lasting)?.cursed);
    if workplace.id.of_slice(face.slice) == workplace.id {
        return workplace.read_scratch(workplace.id, face, number, |block| read(ScratchBlock::read(block)?.lasting));
    }
    let block = workplace.tables.marks().block(face, number)?;
    read(&block.bytes).map_err(block.blame())
}

impl Curses<'_> {
    fn side(&self, face: Face) -> Option<usize> {
        self.tile.with_reverse().position(|own| own == face)
    }

    /// A face, if it is one of the tile's and is held with scores of so many words.
    pub fn held<const N: usize>(&self, face: Face) -> Option<Arc<Reply<N>>> {
        let reply: Arc<dyn Any + Send + Sync> = self.own.get(self.side(face)?)?.clone();
        reply.downcast().ok()
    }

    /// What the shelf may keep of a face, with scores of so many words. One with no curse is as the values left it.
    pub fn kept(&self, workplace: &Workplace, face: Face, words: usize) -> Result<Option<Kept>> {
        let table = workplace.id.of_slice(face.slice);
        if words == TIMED {
            return Ok(Some(if workplace.id.count_runs_into(table) { Kept::Needs } else { Kept::Restarted }));
        }
        let has_curses = if self.side(face).is_some() {
            if self.are_below {
                return Ok(None);
            }
            false
        } else if table == workplace.id {
            let mut numbers = 0..Cut::new(Metric::Wdl, workplace.size(face)?).blocks();
            let has_some = |number| read_layer(workplace, face, number, |layer| Ok(!layer.is_empty()));
            numbers.try_fold(self.are_below, |any, number| if any { Ok(true) } else { has_some(number) })?
        } else {
            workplace.tables.marks().has_curses(face.slice)?
        };
        Ok(Some(if has_curses { Kept::Ruled } else { Kept::Reply(Metric::Wdl) }))
    }

    /// One block of a face under the rules, in so many planes. It has any value where the mover must capture.
    pub fn block(&self, workplace: &Workplace, face: Face, number: usize, words: usize) -> Result<(Area, Values)> {
        let (area, mut values) = workplace.stored_block(Metric::Wdl, face, number)?;
        let cursed = match self.side(face) {
            Some(_) => None,
            None => read_layer(workplace, face, number, |layer| layers::to_set(workplace.cpu(), layer, &area))?,
        };
        if let Some(cursed) = cursed {
            values.planes[WIN] = values.planes[WIN].zip(&cursed, |wins, cursed| wins & !cursed);
            values.planes[NOT_LOSS] = values.planes[NOT_LOSS].zip(&cursed, |holds, cursed| holds | cursed);
        }
        if words > PLAIN {
            let Bits { width, words: ref plane } = values.planes[WIN];
            let length = plane.len();
            let unpack = |block: &[u8]| unpack_exact(ScratchBlock::read(block)?.exact, length);
            let exact = workplace.read_scratch(workplace.id.of_slice(face.slice), face, number, unpack)?;
            values.planes.resize(TIMED - EXACT_BITS, Bits { width, words: vec![0; length] });
            values.planes.extend(exact.chunks(length).map(|words| Bits { width, words: words.into() }));
        }
        Ok((area, values))
    }
}
