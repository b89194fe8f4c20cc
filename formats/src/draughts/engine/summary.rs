//! What the header of a table in the engine form holds.

use super::{Code, Panel};
use crate::bytes::{Cursor, put_number, put_string};
use crate::draughts::Tally;
use crate::error::{Malformed, ensure};

/// How to read one slice.
#[derive(Clone, Debug)]
pub struct SliceSummary {
    /// The codes of its runs.
    pub code: Code,
    /// By the mover's strip, then the opponent's.
    pub panels: Vec<Panel>,
}

/// A table's summary.
#[derive(Clone, Debug)]
pub struct Summary {
    /// As in the packed form, but with the bytes of this one.
    pub tallies: [Tally; 2],
    /// The first slice, and the reverse unless it is the same.
    pub slices: Vec<SliceSummary>,
}

impl Summary {
    /// The stored form.
    pub fn write(&self) -> Vec<u8> {
        let mut out = Vec::new();
        put_string(&mut out, &Tally::write(self.tallies));
        put_number(&mut out, self.slices.len() as u64);
        for slice in &self.slices {
            slice.code.write(&mut out);
            put_number(&mut out, slice.panels.len() as u64);
            slice.panels.iter().for_each(|panel| put_number(&mut out, panel.0));
        }
        out
    }

    /// Reads one, and leaves the cursor after it.
    ///
    /// # Errors
    /// If it is not one.
    pub fn read(cursor: &mut Cursor) -> Result<Summary, Malformed> {
        let tallies = Tally::read(cursor.string()?)?;
        let mut slices = Vec::new();
        for _ in 0..cursor.at_most(2)? {
            let code = Code::read(cursor)?;
            let mut panels = Vec::new();
            for _ in 0..cursor.count()? {
                let panel = Panel(cursor.number()?);
                ensure(panel.background() < 3 && panel.0 >> 48 == 0, "a panel is out of range")?;
                panels.push(panel);
            }
            slices.push(SliceSummary { code, panels });
        }
        Ok(Summary { tallies, slices })
    }
}
