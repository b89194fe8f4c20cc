//! Blocks made of several streams, each its own zstd frame, so that unlike data does not share statistics.

use crate::bytes::{Cursor, put_number, put_string};
use crate::error::{Error, Malformed, Result, ensure};
use std::io::Read;

/// Packs streams; it keeps zstd's tables between blocks.
pub(crate) struct Packer(zstd::bulk::Compressor<'static>);

impl Packer {
    pub fn new(level: i32) -> Result<Packer> {
        zstd::bulk::Compressor::new(level).map(Packer).map_err(out_of_memory)
    }

    /// For each stream, its length and then its frame as a string.
    pub fn pack(&mut self, streams: &[&[u8]]) -> Result<Vec<u8>> {
        let mut block = Vec::new();
        for stream in streams {
            put_number(&mut block, stream.len() as u64);
            put_string(&mut block, &self.0.compress(stream).map_err(out_of_memory)?);
        }
        block.shrink_to_fit();
        Ok(block)
    }
}

fn out_of_memory(error: std::io::Error) -> Error {
    Error::Refused(format!("zstd failed ({error}): free some memory and run the same command again"))
}

/// The streams of a block, none longer than `limit`.
pub(crate) fn unpack<const N: usize>(block: &[u8], limit: usize) -> Result<[Vec<u8>; N], Malformed> {
    /// A longer stream must earn its memory by really unpacking to that length.
    const TRUSTED: usize = 4 << 20;
    const BAD: Malformed = Malformed("a zstd frame does not unpack");
    let mut cursor = Cursor(block);
    let mut unpacker = zstd::bulk::Decompressor::new().map_err(|_| BAD)?;
    let mut streams = [const { Vec::new() }; N];
    for stream in &mut streams {
        let length = cursor.at_most(limit)?;
        let frame = cursor.string()?;
        if length <= TRUSTED {
            stream.reserve_exact(length);
            unpacker.decompress_to_buffer(frame, stream).map_err(|_| BAD)?;
        } else {
            let reader = zstd::Decoder::with_buffer(frame).map_err(|_| BAD)?;
            reader.take(length as u64 + 1).read_to_end(stream).map_err(|_| BAD)?;
            stream.shrink_to_fit();
        }
        ensure(stream.len() == length, "a zstd frame has the wrong length")?;
    }
    cursor.end()?;
    Ok(streams)
}
