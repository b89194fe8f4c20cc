//! What the header of a shard of values holds.

use super::{Code, Panel};
use crate::Header;
use crate::bytes::{Cursor, put_number, put_string};
use crate::draughts::{TableId, Tally};
use crate::error::{Malformed, ensure};
use std::ops::Range;

/// A shard's summary.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The counts of the whole table, with the bytes of this shard's panels.
    pub tallies: [Tally; 2],
    /// For the runs of the first slice, and of the reverse unless it is the same.
    pub codes: Vec<Code>,
    /// This shard's, in the order of [`Panels`](super::Panels).
    pub panels: Vec<Panel>,
}

impl Summary {
    /// The stored form.
    pub fn write(&self) -> Vec<u8> {
        let mut out = Vec::new();
        put_string(&mut out, &Tally::write(self.tallies.clone()));
        put_number(&mut out, self.codes.len() as u64);
        self.codes.iter().for_each(|code| code.write(&mut out));
        put_number(&mut out, self.panels.len() as u64);
        self.panels.iter().for_each(|panel| put_number(&mut out, panel.0));
        out
    }

    /// Reads one, and leaves the cursor after it.
    ///
    /// # Errors
    /// If it is not one.
    pub fn read(cursor: &mut Cursor) -> Result<Summary, Malformed> {
        let tallies = Tally::read(cursor.string()?)?;
        let codes = (0..cursor.at_most(2)?).map(|_| Code::read(cursor)).collect::<Result<_, _>>()?;
        let panels = (0..cursor.count()?).map(|_| Panel::read(cursor)).collect::<Result<_, _>>()?;
        Ok(Summary { tallies, codes, panels })
    }

    /// That of a shard of a table, which must have so many panels.
    ///
    /// # Errors
    /// If the header has any other.
    pub fn of_shard(id: TableId, header: &Header, panels: usize) -> Result<Summary, Malformed> {
        ensure(header.version == TableId::VERSION, "it has the wrong format version")?;
        let mut rest = Cursor(&header.summary);
        let summary = Summary::read(&mut rest)?;
        ensure(rest.0.iter().all(|&byte| byte == 0), "there are bytes after its summary")?;
        ensure(summary.codes.len() == id.slices().count(), "it has the wrong number of slices")?;
        ensure(summary.panels.len() == panels, "it has the wrong number of panels")?;
        Ok(summary)
    }

    /// The bytes of all its panels.
    pub fn bytes(&self) -> u64 {
        self.tallies[0].bytes.saturating_add(self.tallies[1].bytes)
    }

    /// Puts a panel of a slice, with so many bytes, after those before.
    pub fn push(&mut self, slice: usize, panel: Panel, bytes: usize) {
        self.panels.push(panel.at(if bytes == 0 { 0 } else { self.bytes() as usize }));
        self.tallies[slice].bytes += bytes as u64;
    }

    /// Where each panel's bytes are.
    ///
    /// # Errors
    /// If they do not follow one another.
    pub fn extents(&self) -> Result<Vec<Range<usize>>, Malformed> {
        let mut extents = vec![0..0; self.panels.len()];
        let mut end = self.bytes() as usize;
        for (extent, panel) in extents.iter_mut().zip(&self.panels).rev().filter(|(_, panel)| !panel.is_uniform()) {
            ensure(panel.offset() < end, "its panels are out of order")?;
            *extent = panel.offset()..end;
            end = extent.start;
        }
        Ok(extents)
    }
}
