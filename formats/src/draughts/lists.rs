//! The placements of every material on one board, each listed on first use.

use super::{Face, Material, Placements, Slice};
use crate::error::{Error, Result};
use setrograde_games::draughts::Board;
use std::sync::{Arc, OnceLock};

/// The [`Placements`] of one board.
#[derive(Debug)]
pub struct Lists {
    board: Board,
    lists: [OnceLock<Arc<Placements>>; Material::COUNT],
}

impl Lists {
    /// Lists nothing yet.
    pub fn new(board: Board) -> Lists {
        Lists { board, lists: [const { OnceLock::new() }; Material::COUNT] }
    }

    /// The placements of a material.
    ///
    /// # Errors
    /// If it has more than [`Material::most_pieces`].
    #[inline]
    pub fn of(&self, material: Material) -> Result<&Arc<Placements>> {
        match self.lists.get(material.number()).and_then(OnceLock::get) {
            Some(list) => Ok(list),
            None => self.make(material),
        }
    }

    #[cold]
    fn make(&self, material: Material) -> Result<&Arc<Placements>> {
        let most = Material::most_pieces(self.board);
        let list = Placements::new(self.board, material)
            .ok_or_else(|| Error::input(format!("a table on this board has at most {most} pieces a side")))?;
        Ok(self.lists[material.number()].get_or_init(|| Arc::new(list)))
    }

    /// The placements of a slice's mover and opponent.
    ///
    /// # Errors
    /// As [`of`](Self::of).
    #[inline]
    pub fn of_slice(&self, slice: Slice) -> Result<[&Placements; 2]> {
        Ok([self.of(slice.mover)?, self.of(slice.opponent)?])
    }

    /// The rows and columns of a face.
    ///
    /// # Errors
    /// As [`of`](Self::of).
    pub fn size(&self, face: Face) -> Result<[usize; 2]> {
        let lists = self.of_slice(face.slice)?;
        Ok([0, 1].map(|side| lists[side].band_len(face.bands[side])))
    }
}
