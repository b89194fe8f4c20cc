//! The parts of one block of marks.

use crate::bytes::{Cursor, put_number, put_string};
use crate::error::Malformed;

/// The most marks of a scale.
const MOST_MARKS: usize = 255;

/// A block of [runs](crate::draughts::Runs), or no bytes if every cell has the least value.
pub type Layer<'a> = &'a [u8];

/// One block. Layers at the end of a list that have no bytes are left out.
#[derive(Clone, Debug, Default)]
pub struct Layers<'a> {
    /// A cell has the greatest value if it is cursed, and else the least.
    pub cursed: Layer<'a>,
    /// For each mark of the idle count.
    pub idle: Vec<Layer<'a>>,
    /// For each mark of the material count.
    pub material: Vec<Layer<'a>>,
}

impl<'a> Layers<'a> {
    /// The stored form, which has no bytes if no layer has.
    pub fn write(&self) -> Vec<u8> {
        let mut out = Vec::new();
        put_string(&mut out, self.cursed);
        for marks in [&self.idle, &self.material] {
            let count = marks.iter().rposition(|layer| !layer.is_empty()).map_or(0, |last| last + 1);
            put_number(&mut out, count as u64);
            marks[..count].iter().for_each(|layer| put_string(&mut out, layer));
        }
        if out == [0; 3] { Vec::new() } else { out }
    }

    /// Reads one.
    ///
    /// # Errors
    /// If it is not one.
    pub fn read(block: &'a [u8]) -> Result<Layers<'a>, Malformed> {
        if block.is_empty() {
            return Ok(Layers::default());
        }
        let mut cursor = Cursor(block);
        let cursed = cursor.string()?;
        let mut marks = || (0..cursor.at_most(MOST_MARKS)?).map(|_| cursor.string()).collect::<Result<_, _>>();
        let layers = Layers { cursed, idle: marks()?, material: marks()? };
        cursor.end().map(|()| layers)
    }
}
