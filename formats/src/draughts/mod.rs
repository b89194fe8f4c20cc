//! Draughts tables. A position is a [`Slice`] and each side's place among its [`Placements`].
//!
//! A table is solved a tile of a [`Tiling`] at a time, and its [`Face`]s go to [`scratch`]. From there it is written out:
//! as [`values`], in panels, or as distances or [`marks`], in the blocks of each face's [`Cut`].

mod block;
mod cut;
mod distances;
mod face_tables;
mod files;
pub mod format_1;
mod histogram;
mod huffman;
mod lists;
pub mod marks;
mod masks;
mod material;
mod matrix;
mod patch;
pub(crate) mod placements;
mod runs;
pub mod scratch;
mod sharding;
mod table_id;
mod tables;
mod tally;
mod tiling;
mod value;
pub mod values;

pub use block::Block;
pub use cut::Cut;
pub use distances::{DistanceTables, OutcomeBits, outcome_bits, pack_distances, unpack_distances};
pub use face_tables::FaceTables;
pub use histogram::{Bin, Histogram};
pub use lists::Lists;
pub use material::{Material, Slice};
pub use matrix::Matrix;
pub use patch::Patch;
pub use placements::around::{AroundKings, AroundMen, band_of_men};
pub use placements::bands::Bands;
pub use placements::{Place, Placements};
pub use runs::{RunCode, Runs};
pub use sharding::{ShardSize, Split};
pub use table_id::TableId;
pub use tables::Tables;
pub use tally::{Longest, Tally};
pub use tiling::{Face, Tiling};
pub use value::{LONGEST, Metric, Outcome, Wdl};
