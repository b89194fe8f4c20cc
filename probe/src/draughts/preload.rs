//! Reading tables in ahead of the probes.

use super::{Draughts, Metric, Pieces, Position, Preload};
use crate::{Error, Result};
use setrograde_formats::draughts::TableId;
use setrograde_formats::{Needs, following_replacements};

impl Draughts<'_> {
    /// Reads in the win, draw and loss tables that there are of up to so many pieces, smallest first, and keeps them for
    /// good within the memory limit. What is kept already stays as it is.
    ///
    /// # Errors
    /// If there are none, or one is damaged or would pass the limit. Those before it are kept.
    pub fn preload(self, pieces: u8, preload: Preload) -> Result<()> {
        let mut present = self.tables.present()?;
        present.retain(|id| id.metric() == Metric::Wdl && id.first().pieces() <= pieces);
        if present.is_empty() {
            return Err(Error::NotCovered(Needs::AnyTable(self.tables.variant().name())));
        }
        let patient = Draughts { waits: true, ..self };
        present.into_iter().try_for_each(|id| following_replacements(|| patient.preload_table(id, preload)))
    }

    fn preload_table(self, id: TableId, preload: Preload) -> Result<()> {
        let value = |sides: [Pieces; 2]| {
            let white = sides[1].turned(id.variant().board());
            let position = Position::black_to_move_unchecked(id.variant(), sides[0], white);
            (sides[0].all() & white.all() == 0).then(|| self.uncounted_value(&position)).transpose()
        };
        match preload {
            Preload::Stored => self.tables.values().preload(id.first()),
            Preload::WithCaptures => id.slices().try_for_each(|slice| self.tables.preload(slice, &value)),
        }
    }
}
