//! Reads of stored values that wait for memory together. Each step is taken for all of them before the next.

use super::{Draughts, Position, Wdl};
use crate::Result;
use setrograde_formats::draughts::Matrix;
use setrograde_formats::draughts::values::Lookup;

/// How many wait at a time. A processor can have about two dozen reads in flight, and a probe makes two at once.
pub(super) const BATCH: usize = 12;

/// The read of one calm position, whose memory has been asked for.
enum Read<'a> {
    Preloaded(&'a Matrix, usize),
    Stored(Lookup<'a>),
    /// There is nothing to ask for ahead.
    Other,
}

/// Up to a batch of reads.
pub(super) struct Reads<'a> {
    tables: Draughts<'a>,
    reads: [Option<(Position, Read<'a>)>; BATCH],
    count: usize,
}

impl<'a> Reads<'a> {
    #[inline(always)]
    pub fn new(tables: Draughts<'a>) -> Reads<'a> {
        Reads { tables, reads: [const { None }; BATCH], count: 0 }
    }

    /// Starts to read a calm position, unless the tables leave it out. Returns whether it did. The batch must not be full.
    pub fn start(&mut self, position: Position) -> bool {
        let read = if let Some((matrix, cell)) = self.tables.preloaded(&position) {
            matrix.prefetch(cell);
            Read::Preloaded(matrix, cell)
        } else if position.variant() == self.tables.tables.variant()
            && let Ok(lookup) = self.tables.look_up(&position)
        {
            if lookup.is_left_out() {
                return false;
            }
            lookup.ask_for_index();
            Read::Stored(lookup)
        } else {
            Read::Other
        };
        self.reads[self.count] = Some((position, read));
        self.count += 1;
        true
    }

    pub fn is_full(&self) -> bool {
        self.count == BATCH
    }

    /// Empties the batch, and gives its values in order. Each is decoded only if it is taken.
    pub fn finish(&mut self) -> impl Iterator<Item = Result<Wdl>> {
        let reads = &mut self.reads[..std::mem::take(&mut self.count)];
        for (_, read) in reads.iter_mut().flatten() {
            if let Read::Stored(lookup) = read {
                lookup.ask_for_span();
            }
        }
        let tables = self.tables;
        reads.iter().flatten().map(move |(position, read)| {
            let value = match read {
                Read::Preloaded(matrix, cell) => matrix.value(*cell),
                Read::Stored(lookup) => lookup.value().ok(),
                Read::Other => None,
            };
            // A read that failed is made again in the usual way, which recovers if it can, and else says why.
            value.map_or_else(|| tables.uncounted_value(position), Ok)
        })
    }
}
