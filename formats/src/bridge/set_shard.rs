//! One shard of a `sets` table, in either form.

use super::flat::Hash;
use super::{SetBlock, SetWriter, Tally};
use crate::Shard;
use crate::bytes::Cursor;
use crate::cache::Slots;
use crate::error::{Malformed, Result, ensure};
use crate::pages::Kept;

pub(super) const NO_SUCH_ENDING: Malformed = Malformed("it lacks an ending that it should hold");

/// How a shard of a `sets` table is stored. Both hold the same solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Small, for storing and shipping. A probe unpacks a block.
    Packed,
    /// The quickest to probe. A probe reads a few places in the file, which many processes can share.
    Engine,
}

impl Form {
    /// Both forms.
    pub const ALL: [Form; 2] = [Form::Packed, Form::Engine];

    /// Its name, as commands spell it.
    pub fn name(self) -> &'static str {
        match self {
            Form::Packed => "packed",
            Form::Engine => "engine",
        }
    }
}

/// The tables of up to so many tricks are kept in the engine form, unless someone asks for another. Larger ones would take
/// far more disk, and a search gains nothing from them.
pub const ENGINE_TRICKS: u8 = 5;

pub(super) enum SetShard {
    Packed { firsts: Vec<u64>, blocks: Slots<SetBlock> },
    Engine { hash: Hash, kept: Kept },
}

impl SetShard {
    pub fn new(shard: &Shard) -> Result<SetShard, Malformed> {
        let header = shard.header();
        let mut rest = Cursor(&header.summary);
        Tally::read(&mut rest)?;
        if let Some(hash) = Hash::read(rest)? {
            return Ok(SetShard::Engine { hash, kept: Kept::new(shard) });
        }
        let (_, firsts) = SetWriter::read_summary(&header.summary)?;
        ensure(firsts.len() == header.blocks && firsts.is_sorted(), "its list of blocks is wrong")?;
        Ok(SetShard::Packed { blocks: Slots::new(firsts.len()), firsts })
    }
}
