//! What the proof of a tile holds of each face.

use super::grid::Grid;
use super::successors::Successors;
use setrograde_formats::draughts::Face;

/// One of a tile's one or two faces. The reverse of the first is the last.
pub struct Side<const N: usize, const EXIT: usize> {
    pub face: Face,
    /// By waiter.
    pub values: Grid<N>,
    pub successors: Successors<EXIT>,
    /// Of its blocks.
    pub bytes: u64,
}
