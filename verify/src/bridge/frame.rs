//! How a table's suits and seats answer to ours.

use setrograde_formats::bridge::{Lengths, Shape};

/// How a table's shape lies in the trick that leads to it.
pub struct Frame {
    pub shape: Shape,
    /// In our order of suits and seats.
    pub suits: [Lengths; 4],
    /// For each of our suits, its place in the shape.
    pub places: [usize; 4],
    /// Our number for the shape's leader.
    leader: usize,
}

impl Frame {
    pub fn new(suits: [Lengths; 4], trumps: Option<usize>, leader: usize) -> Frame {
        let (shape, order) = Shape::sort(suits.map(|suit| suit.led_by(leader)), trumps);
        let mut places = [0; 4];
        order.into_iter().enumerate().for_each(|(place, suit)| places[suit] = place);
        Frame { shape, suits, places, leader }
    }

    /// The shape's number for one of our seats.
    #[inline]
    pub fn seat(&self, ours: usize) -> usize {
        (ours + 4 - self.leader) % 4
    }
}
