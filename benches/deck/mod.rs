//! Random draughts positions.

use setrograde::draughts::{Draughts, Metric, Position, Variant};
use setrograde::formats::draughts::Slice;
use setrograde::verify;

/// Draws positions of one size from the slices that some tables have, each as likely as another.
pub struct Deck {
    variant: Variant,
    /// Each slice, and the positions in it and in those before.
    slices: Vec<(Slice, u64)>,
    random: fastrand::Rng,
}

impl Deck {
    pub fn new(tables: Draughts, pieces: u8) -> Deck {
        let present = tables.tables().present().unwrap();
        let of_size = present.iter().filter(|id| id.metric() == Metric::Wdl && id.first().pieces() == pieces);
        let mut total = 0;
        let with_total = |slice| {
            total += tables.tables().tally(Metric::Wdl, slice).unwrap().positions();
            (slice, total)
        };
        let slices = of_size.flat_map(|id| id.slices()).map(with_total).collect();
        Deck { variant: tables.tables().variant(), slices, random: fastrand::Rng::with_seed(1) }
    }
}

impl Iterator for Deck {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        let number = self.random.u64(..self.slices.last()?.1);
        let slice = self.slices[self.slices.partition_point(|&(_, total)| total <= number)].0;
        verify::draughts::random_position(self.variant, slice, &mut self.random).ok()
    }
}
