//! Bridge tables. An ending is normalised to a [`Shape`] and four [`Word`]s; its [`Level`] and shape choose a shard;
//! and the shard holds either sets of endings ([`Solution`]) or one value for each.

mod classifier;
mod ending;
mod flat;
mod level;
mod lookup;
#[cfg(test)]
mod plain;
mod set_reading;
mod set_shard;
mod sets;
mod shape;
mod solution;
mod states;
mod tables;
mod tally;
mod widen;
mod widest;

pub use classifier::{ABSENT, Classifier, LEAF, SEAT_ORDER};
pub use ending::{Ending, Word};
pub use flat::FlatWriter;
pub use level::{Layout, Level};
pub use set_reading::BATCH;
pub use set_shard::{ENGINE_TRICKS, Form};
pub use sets::{SetBlock, SetWriter};
pub use shape::{Lengths, Shape};
pub use solution::Solution;
pub use states::{STATES_A_BLOCK, StateWriter, state_index, word_rank};
pub use tables::Tables;
pub use tally::Tally;

/// The game's name, and its folder in a directory of tables.
pub const GAME: &str = "bridge";
