//! What a table of marks says of one face, and where that differs from what the proof has found. Grids are by waiter.

use super::{Checked, Halt};
use crate::Failure;
use crate::draughts::sets::faces::Faces;
use crate::draughts::sets::grid::Grid;
use crate::draughts::sets::score::{self, VALUES};
use crate::draughts::sets::stored::paste;
use setrograde_formats::draughts::marks::{Layer, Layers};
use setrograde_formats::draughts::{Block, Cut, Face, Metric, RunCode};
use setrograde_formats::{Digest, Malformed, Result};
use setrograde_games::draughts::Position;

/// Which count a mark is of.
#[derive(Clone, Copy)]
pub enum Of {
    Idle,
    Material,
}

pub struct StoredFace<'a> {
    faces: &'a Faces<'a>,
    face: Face,
    blocks: Vec<Block<'a>>,
}

impl<'a> StoredFace<'a> {
    pub fn read(faces: &'a Faces<'a>, face: Face) -> Result<StoredFace<'a>> {
        let count = Cut::new(Metric::Wdl, faces.lists().size(face)?).blocks();
        let blocks =
            (0..count).map(|number| faces.tables.tables().marks().block(face, number)).collect::<Result<_>>()?;
        Ok(StoredFace { faces, face, blocks })
    }

    pub fn hash(&self) -> Digest {
        Digest::of(self.blocks.iter().map(|block| Digest::of([&block.bytes])))
    }

    /// One layer of each block, as "has the greatest value" and "has not the least".
    fn layer(&self, choose: impl for<'b> Fn(&Layers<'b>) -> Option<Layer<'b>>) -> Result<Grid<VALUES>> {
        let size = self.faces.lists().size(self.face)?;
        let cut = Cut::new(Metric::Wdl, size);
        let mut grid = Grid::zeros(size[1], size[0]);
        for (number, block) in self.blocks.iter().enumerate() {
            let layers = Layers::read(&block.bytes).map_err(block.blame())?;
            if let Some(layer) = choose(&layers).filter(|layer| !layer.is_empty()) {
                let area = cut.area(number);
                let code = RunCode::new(layer).map_err(block.blame())?;
                let words = code.unpack(layer, area[0].len() * area[1].len() / 64).map_err(block.blame())?;
                paste(&mut grid, &area, code.by_columns(), |word| words[word]);
            }
        }
        Ok(grid)
    }

    pub fn cursed(&self) -> Result<Grid<VALUES>> {
        self.layer(|layers| Some(layers.cursed))
    }

    /// Fails at the first of some cells whose two bits are not as expected. `words` names each of their three values.
    fn compare(&self, cells: &Grid<1>, [stored, right]: [&Grid<VALUES>; 2], words: [String; 3]) -> Checked {
        let wrong = stored.zip(right, |stored, right| [score::differences(stored, right)]);
        let wrong = wrong.zip(cells, |[wrong], [cells]| [wrong & cells]);
        let Some([line, lane]) = wrong.cells().next() else { return Ok(()) };
        let [movers, waiters] = self.faces.bands(self.face)?;
        let variant = self.faces.tables.tables().variant();
        let waiter = waiters.placements[line].turned(variant.board());
        let position = Position::black_to_move_unchecked(variant, movers.placements[lane], waiter);
        let said =
            |grid: &Grid<VALUES>| words[score::outcome(grid.line(line)[lane / 64], lane % 64).wdl as usize].clone();
        let at = self.faces.tables.tables().marks().locate(position.sides())?;
        Err(Halt::Wrong(Failure::of_value(at, format!("\"{position}\""), said(stored), said(right)).into()))
    }

    pub fn check_cursed(&self, quiet: &Grid<1>, cursed: &Grid<1>) -> Checked {
        let words = ["not cursed", "half cursed", "cursed"].map(String::from);
        self.compare(quiet, [&self.cursed()?, &cursed.map(|[cursed]| [cursed; VALUES])], words)
    }

    /// Checks the mark of this number for the `wins` that are above the one before. `needs` says whether each is above this one,
    /// and whether it is at least at it.
    pub fn check_mark(&self, of: Of, (number, mark): (usize, u16), wins: &Grid<1>, needs: &Grid<VALUES>) -> Checked {
        let (stored, count) = match of {
            Of::Idle => (self.layer(|layers| layers.idle.get(number).copied())?, "idle"),
            Of::Material => (self.layer(|layers| layers.material.get(number).copied())?, "material"),
        };
        let words =
            ["under", "just", "over"].map(|how| format!("a win that needs {how} {mark} plies of the {count} count"));
        self.compare(wins, [&stored, needs], words)
    }

    pub fn check_blank(&self) -> Result<()> {
        match self.blocks.iter().find(|block| !block.bytes.is_empty()) {
            Some(block) => Err(block.blame()(Malformed("it has marks where no win is long"))),
            None => Ok(()),
        }
    }
}
