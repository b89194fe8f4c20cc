//! The needs of a material count. They are solved as distances to the end are, with the start of a new count as the end.

use super::{both, layers};
use crate::Cpu;
use crate::draughts::bits::Bits;
use crate::draughts::pack::Area;
use crate::draughts::rows::TileSolver;
use crate::draughts::rows::score::{PLAIN, TIMED};
use crate::draughts::rows::supply::Supply;
use crate::draughts::solved::{NOT_LOSS, Solved, Values, WIN};
use setrograde_formats::Result;
use setrograde_formats::draughts::marks::{EXACT_BITS, Scale, pack_exact};
use setrograde_formats::draughts::{Face, Metric};

/// One face under the rules.
pub struct Needs {
    /// The results of its fresh positions, with their needs as distances.
    pub values: Values,
    quiet: Bits,
    scale: Scale,
}

/// What one block has of them.
#[derive(Default)]
pub struct Packed {
    pub layers: Vec<Vec<u8>>,
    pub exact: Vec<u8>,
}

/// The cells whose distance is more than so many plies.
pub fn above(values: &Values, plies: u16) -> Bits {
    // From the lowest bit up: a distance is greater if it is by this bit, or ties here and was before.
    let mut greater = values.planes[WIN].zip(&values.planes[WIN], |_, _| 0);
    for (power, plane) in values.planes[PLAIN..].iter().rev().enumerate() {
        let words = greater.words.iter_mut().zip(&plane.words);
        if plies >> power & 1 == 1 {
            words.for_each(|(greater, bits)| *greater &= bits);
        } else {
            words.for_each(|(greater, bits)| *greater |= bits);
        }
    }
    greater
}

/// Makes draws of the cells that need more than so many plies.
fn draw_above(values: &mut Values, limit: u16) {
    let cursed = above(values, limit);
    for (place, plane) in values.planes.iter_mut().enumerate() {
        let words = plane.words.iter_mut().zip(&cursed.words);
        words.for_each(|(word, cursed)| *word = if place == NOT_LOSS { *word | cursed } else { *word & !cursed });
    }
}

/// The one or two faces of a tile.
pub fn solve(solver: &TileSolver, tile: Face, scale: Scale) -> Result<Vec<Needs>> {
    let workplace = solver.workplace;
    let (mut solved, steps) = solver.exits_and_steps(tile, Metric::Dtw)?;
    let idle_limit = workplace.id.idle_scale().limit;
    let exits: Option<Vec<Values>> =
        (idle_limit < scale.limit).then(|| solved.iter().map(|face| face.values.clone()).collect());
    solver.follow_steps(tile, Metric::Dtw, &mut solved, &steps)?;
    solved.iter_mut().for_each(|face| draw_above(&mut face.values, scale.limit));
    if let Some(exits) = exits {
        both::obey_idle_rule(workplace, tile, &mut solved, &exits, [idle_limit, scale.limit])?;
    }
    let finish = |(face, solved): (Face, Solved)| {
        Supply::<TIMED>::new(solver).shelve(face, &solved)?;
        Ok(Needs { quiet: solved.quiet(), values: solved.values, scale })
    };
    tile.with_reverse().zip(solved).map(finish).collect()
}

impl Needs {
    pub fn pack(&self, cpu: Cpu, area: &Area) -> Result<Packed> {
        let values = Values { planes: self.values.planes.iter().map(|plane| plane.part(area)).collect() };
        let quiet = self.quiet.part(area);
        let mut above_the_last = values.planes[WIN].zip(&quiet, |wins, quiet| wins & quiet);
        let mut layers = Vec::new();
        for mark in self.scale.marks() {
            let [at_least, above] =
                [mark - 1, mark].map(|plies| above(&values, plies).zip(&above_the_last, |above, wins| above & wins));
            if at_least.is_empty() {
                break;
            }
            layers.push(layers::of_mark(cpu, above_the_last, at_least, &above));
            above_the_last = above;
        }
        let planes = values.planes[TIMED - EXACT_BITS..].iter();
        let words = planes.flat_map(|plane| plane.words.iter().zip(&quiet.words).map(|(bits, quiet)| bits & quiet));
        Ok(Packed { layers, exact: pack_exact(words)? })
    }
}
