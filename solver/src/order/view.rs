//! What a player would notice at the start of a trick, worked out once for all four seats and suits.

use super::digit::Digit;
use super::habits::{Habits, WITH_TRUMPS, WITHOUT_TRUMPS};
use crate::lanes::{LANES, TRUMP_SHIFT};
use crate::layout::Layout;

/// A layout, and the question that is asked of it.
pub struct View<'a> {
    pub(super) layout: &'a Layout,
    /// The lane of trumps, or zero if none are left.
    pub(super) trumps: u64,
    /// From [`top_seats`].
    tops: u64,
    /// From [`capped_lengths`].
    lengths: u64,
    /// How near each side is to its goal.
    pub(super) race: Digit,
}

/// In the low byte of each lane: the seats of the suit's top four cards, two bits each, with the top card's highest.
#[inline(always)]
fn top_seats(layout: &Layout) -> u64 {
    let planes = layout.planes();
    let seats = |place: u32| {
        let low_bits = (planes.odd >> (14 - place)) & LANES;
        let high_bits = (planes.far >> (13 - place)) & (LANES << 1);
        (low_bits | high_bits) << (6 - 2 * place)
    };
    seats(0) | seats(1) | seats(2) | seats(3)
}

/// In the low byte of each lane: the lengths up to three, two bits each, of seats 0, 2, 1 and 3 from the lowest.
#[inline(always)]
fn capped_lengths(shape: u64) -> u64 {
    /// The lowest bit of every length.
    const ONES: u64 = 0x1111 * LANES;
    let four_or_more = ((shape >> 2) | (shape >> 3)) & ONES;
    let capped = (shape | (3 * four_or_more)) & (3 * ONES);
    // Seats 2 and 3 move down into the gaps above seats 0 and 1.
    capped | (capped >> 6)
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn new(layout: &'a Layout, trumps: u64, need: i32) -> View<'a> {
        let ours_to_go = (need - 1).min(3) as usize;
        let theirs_to_go = (layout.tricks - need).min(3) as usize;
        View {
            layout,
            trumps: if layout.shape & trumps == 0 { 0 } else { trumps },
            tops: top_seats(layout),
            lengths: capped_lengths(layout.shape),
            race: Digit::new(4 * ours_to_go + theirs_to_go, 16),
        }
    }

    #[inline(always)]
    pub(super) fn habits(&self) -> &'static Habits {
        if self.trumps == 0 { &WITHOUT_TRUMPS } else { &WITH_TRUMPS }
    }

    /// The seats of a suit's top cards, up to four of them.
    #[inline(always)]
    pub(super) fn tops(&self, shift: u32, cards: u32) -> Digit {
        let all_four = ((self.tops >> shift) & 0xff) as usize;
        Digit::new(all_four >> (8 - 2 * cards), 1 << (2 * cards))
    }

    /// The four lengths in a suit, each up to three.
    #[inline(always)]
    pub(super) fn lengths(&self, shift: u32) -> Digit {
        Digit::new(((self.lengths >> shift) & 0xff) as usize, 256)
    }

    /// 0 for a suit in no-trump, 1 for a side suit, and 2 for trumps.
    #[inline(always)]
    pub(super) fn kind(&self, shift: u32) -> Digit {
        Digit::new(usize::from(self.trumps != 0) << usize::from(shift == TRUMP_SHIFT), 3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::suit_shift;
    use crate::plain::{layouts, seeded};
    use proptest::prelude::*;

    /// The twin of [`top_seats`], for one suit.
    fn plain_top_seats(seats: &[usize]) -> usize {
        (0..4).fold(0, |number, place| 4 * number + seats.get(place).unwrap_or(&0))
    }

    /// The twin of [`capped_lengths`], for one suit.
    fn plain_capped_lengths(seats: &[usize]) -> usize {
        let length = |seat| seats.iter().filter(|&&holder| holder == seat).count();
        [3, 1, 2, 0].into_iter().fold(0, |number, seat| 4 * number + length(seat).min(3))
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_view_agrees_with_its_twins(plain in layouts(1..=13)) {
            let layout = plain.layout();
            let view = View::new(&layout, 0, 1);
            for (suit, seats) in plain.suits.iter().enumerate() {
                prop_assert_eq!(view.tops(suit_shift(suit), 4).value, plain_top_seats(seats));
                prop_assert_eq!(view.lengths(suit_shift(suit)).value, plain_capped_lengths(seats));
            }
        }
    }
}
