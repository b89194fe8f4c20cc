//! The positions of a tile whose values do not follow from the others.

use super::band::Band;
use super::faces::Faces;
use super::grid::Grid;
use super::score::{self, Scores};
use setrograde_formats::Result;
use setrograde_formats::draughts::{Face, Outcome};
use setrograde_games::draughts::{Position, Variant, squares};
use std::sync::{Arc, Mutex, PoisonError};

/// It is wrong, or a position with the same men is.
#[derive(Clone, Copy)]
pub struct Suspect {
    pub position: Position,
    pub stored: Outcome,
    /// What follows from the others.
    pub expected: Outcome,
    /// The rows that the men of both sides have advanced.
    advancement: usize,
}

/// Some positions of one word of a face by mover.
#[derive(Clone, Copy)]
pub struct Cells {
    /// 0 for the tile's first face, and 1 for its reverse.
    pub side: usize,
    pub line: usize,
    pub word: usize,
    pub lanes: u64,
}

/// Keeps only the suspect whose men are most advanced. Its men's moves lead to no other.
pub struct Suspects {
    variant: Variant,
    /// The mover's band in each face.
    bands: [Arc<Band>; 2],
    foremost: Mutex<Option<Suspect>>,
}

impl Suspects {
    pub fn new(faces: &Faces, tile: Face) -> Result<Suspects> {
        Ok(Suspects { variant: faces.tables.tables().variant(), bands: faces.bands(tile)?, foremost: Mutex::new(None) })
    }

    pub fn foremost(&self) -> Option<Suspect> {
        *self.foremost.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cold]
    pub fn add<const N: usize>(&self, cells: Cells, stored: Scores<N>, expected: Scores<N>) {
        let board = self.variant.board();
        // Placements are listed most advanced first.
        let lane = cells.lanes.trailing_zeros() as usize;
        let mover = self.bands[cells.side].placements[cells.line];
        let waiter = self.bands[1 - cells.side].placements[64 * cells.word + lane];
        let men = squares(mover.men).chain(squares(waiter.men));
        let advancement = men.map(|bit| board.square(bit) / board.width()).sum();
        let mut foremost = self.foremost.lock().unwrap_or_else(PoisonError::into_inner);
        if foremost.is_none_or(|foremost| advancement > foremost.advancement) {
            *foremost = Some(Suspect {
                position: Position::black_to_move_unchecked(self.variant, mover, waiter.turned(board)),
                stored: score::outcome(stored, lane),
                expected: score::outcome(expected, lane),
                advancement,
            });
        }
    }

    /// Goes through a face by mover. For the number of each word, `judge` gives the lanes to suspect, and their right scores.
    pub fn add_all<const N: usize>(&self, side: usize, stored: &Grid<N>, judge: &dyn Fn(usize) -> (u64, Scores<N>)) {
        for (at, &scores) in stored.words.iter().enumerate() {
            if let (lanes @ 1.., expected) = judge(at) {
                self.add(Cells { side, line: at / stored.width(), word: at % stored.width(), lanes }, scores, expected);
            }
        }
    }
}
