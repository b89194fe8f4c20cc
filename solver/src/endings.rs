//! Where the search stops at the tables.

use crate::Options;
use crate::answer::Answer;
use crate::lanes::{suit_shift, top};
use crate::layout::Layout;
use setrograde_games::bridge::{Position, Strain};
use setrograde_probe::{Error, Result, Tablebase};
use std::sync::Arc;

/// After so many probes in a row that the tables do not answer, a size is left alone until the next deal.
const PATIENCE: u8 = 32;

pub struct Endings {
    tables: Option<Arc<Tablebase>>,
    most_tricks: u8,
    packed: bool,
    /// By the tricks left: how many more misses will be borne.
    patience: [u8; 16],
    failure: Option<Error>,
    pub probes: u64,
}

impl Endings {
    pub fn new(options: &Options) -> Endings {
        Endings {
            tables: options.tables.clone(),
            most_tricks: options.table_tricks,
            packed: options.packed,
            patience: [0; 16],
            failure: None,
            probes: 0,
        }
    }

    pub fn start_deal(&mut self) {
        let is_probed = |tricks: usize| self.tables.is_some() && tricks <= self.most_tricks.into();
        self.patience = std::array::from_fn(|tricks| if is_probed(tricks) { PATIENCE } else { 0 });
    }

    /// Reports a table that could not be read. The search went on without it, so what it remembers is still sound.
    pub fn check(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), |error| {
            self.start_deal();
            Err(error)
        })
    }

    #[inline(always)]
    pub fn probe(&mut self, layout: &Layout, trumps: u64, need: i32) -> Option<Answer> {
        if self.patience[layout.tricks as usize & 15] == 0 { None } else { self.ask(layout, trumps, need as u8) }
    }

    #[inline(always)]
    fn ask(&mut self, layout: &Layout, trumps: u64, need: u8) -> Option<Answer> {
        // A layout's lanes are those of a real deal with clubs as trumps.
        let strain = if trumps == 0 { Strain::NoTrump } else { Strain::Clubs };
        let tables = self.tables.as_ref()?.bridge();
        let position = Position::from_bits(layout.hands, strain as u8, 0).ok()?;
        // To prefetch more of what a probe reads saves no time.
        let bound = if self.packed {
            tables.at_least(&position, need).map(Some)
        } else {
            tables.at_least_in_engine_form(&position, need)
        };
        let patience = &mut self.patience[layout.tricks as usize & 15];
        match bound {
            Ok(Some(bound)) => {
                *patience = PATIENCE;
                self.probes += 1;
                let ranks = |suit: usize| top(15 - i32::from(bound.lowest_ranks[suit]), suit_shift(suit));
                return Some(Answer { holds: bound.holds, ranks: ranks(0) | ranks(1) | ranks(2) | ranks(3) });
            }
            Ok(None) | Err(Error::NotCovered(_)) => *patience -= 1,
            Err(error) => {
                self.failure = Some(error);
                self.patience = [0; 16];
            }
        }
        None
    }
}
