//! What to verify.

use crate::game::Game;
use std::path::PathBuf;

/// How much to check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Checksums, lengths, inputs, and missing and stray files.
    Bytes,
    /// That, then random positions from every shard against forward search.
    #[default]
    Sample,
    /// The bytes, then a proof of every value, from the smallest table up.
    Full,
}

/// What [`Catalogue::verify`](crate::Catalogue::verify) is to check.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VerifyRequest {
    /// One game, in place of all that have tables.
    pub game: Option<Game>,
    /// How much to check.
    pub level: Level,
    /// How many positions to draw for each size, at the least: from 1 to [`MOST_SAMPLES`](Self::MOST_SAMPLES).
    pub samples: u64,
    /// Draws the sample that this seed drew before, in place of a new one.
    pub seed: Option<u64>,
    /// With a game and [`Level::Full`]: one file, table or slice to prove. The smaller tables are taken on trust, but for the
    /// values of draughts, whose threatened positions only their own proof gives.
    pub only: Option<String>,
    /// With a game: another directory, to compare every position with.
    pub against: Option<PathBuf>,
    /// A list of hashes to compare each file with, as `sha256sum` writes one. The crate `setrograde` has ours.
    pub published: Option<String>,
    /// Draughts: a proof is cut into shards as a build with this [`shard_size`](crate::BuildRequest::shard_size) is. By default
    /// each is some twenty seconds' work, which is the most that a kill loses.
    pub shard_size: u64,
}

impl VerifyRequest {
    /// The limit on [`samples`](Self::samples).
    pub const MOST_SAMPLES: u64 = 100_000_000;
}

impl Default for VerifyRequest {
    fn default() -> VerifyRequest {
        VerifyRequest {
            game: None,
            level: Level::default(),
            samples: 10_000,
            seed: None,
            only: None,
            against: None,
            published: None,
            shard_size: 1 << 28,
        }
    }
}
