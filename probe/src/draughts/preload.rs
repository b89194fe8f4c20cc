//! Reading tables in ahead of the probes.

use super::{Draughts, Metric, Pieces, Position, Preload, Wdl};
use crate::{Error, Result};
use setrograde_formats::Needs;
use setrograde_formats::draughts::TableId;
use setrograde_formats::internal::{engine, following_replacements};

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
        let has_engine_form = engine::of(self.tables).has(id.first(), true)?;
        let is_packed = !has_engine_form || self.tables.open(Metric::Wdl, id.first()).is_ok();
        let value_if = |sides: [Pieces; 2], is_wanted: fn(&Position) -> bool| -> Result<Option<Wdl>> {
            let white = sides[1].turned(id.variant().board());
            let position = Position::black_to_move_unchecked(id.variant(), sides[0], white);
            (sides[0].all() & white.all() == 0 && is_wanted(&position))
                .then(|| self.uncounted_value(&position))
                .transpose()
        };
        let capture = |sides| value_if(sides, Position::must_capture);
        for slice in id.slices() {
            match preload {
                Preload::Stored if is_packed => self.tables.preload(slice, None)?,
                Preload::WithCaptures if is_packed => self.tables.preload(slice, Some(&capture))?,
                Preload::Stored => engine::of(self.tables).preload(&[slice])?,
                Preload::WithCaptures => {
                    engine::preload_by_probing(self.tables, slice, &|sides| value_if(sides, |_| true))?
                }
            }
        }
        Ok(())
    }
}
