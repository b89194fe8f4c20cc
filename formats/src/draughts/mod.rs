//! Draughts tables. A position is a [`Slice`] and each side's place among its [`Placements`]. The places choose a
//! tile of a [`Tiling`], a cell of one of that tile's two [`Face`]s, and a block of that face's [`Cut`].

mod cut;
mod distances;
pub(crate) mod engine;
mod huffman;
mod lists;
mod masks;
mod material;
mod matrix;
mod patch;
pub(crate) mod placements;
mod range_coder;
mod runs;
mod tables;
mod tally;
mod tiling;
mod value;

pub use cut::Cut;
pub use distances::{pack_distances, unpack_distances};
pub use lists::Lists;
pub use material::{Material, Slice, TableId};
pub use matrix::Matrix;
pub use patch::Patch;
pub use placements::{Place, Placements};
pub use runs::{RunCode, Runs};
pub use tables::Tables;
pub use tally::{Longest, Tally};
pub use tiling::{Face, Tiling};
pub use value::{LONGEST, Metric, Outcome, Wdl};
