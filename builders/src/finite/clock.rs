//! The ply at which each entry was settled, if a table's distances are found along with its values.

use super::cells::{Cells, NO_MARGIN, zeros};
use setrograde_formats::Result;
use setrograde_formats::finite::{Histogram, MOST_PLIES, NO_PLIES};
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

pub struct Clock(Vec<AtomicU16>);

impl Clock {
    pub fn new(entries: usize) -> Result<Clock> {
        zeros(entries).map(Clock)
    }

    #[inline(always)]
    pub fn set(&self, index: usize, plies: u16) {
        self.0[index].store(plies, Relaxed);
    }

    /// The distances of some entries of a solved table, and their count by distance. `None` if one is too long to store.
    pub fn distances(&self, cells: &Cells, indexes: Range<usize>) -> Option<(Vec<u16>, Histogram)> {
        let margins = cells.margins(indexes.clone());
        let mut distances: Vec<u16> = self.0[indexes].iter().map(|plies| plies.load(Relaxed)).collect();
        let mut longest = 0;
        for (plies, &margin) in distances.iter_mut().zip(&margins) {
            let has_distance = (margin != 0) & (margin != NO_MARGIN);
            longest = longest.max(select_unpredictable(has_distance, *plies, 0));
            *plies = select_unpredictable(has_distance, *plies, NO_PLIES);
        }
        let histogram = Histogram::of(&distances, margins.iter().map(|&margin| margin > 0));
        (longest <= MOST_PLIES).then_some((distances, histogram))
    }
}
