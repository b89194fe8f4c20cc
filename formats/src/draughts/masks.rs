//! Which cells of a line are stored, worked out for hundreds at a time from the squares that the placements hold.

use super::{Place, Placements};
use setrograde_games::draughts::{Pieces, Rules, squares};
use std::array::from_fn;

/// A bit for each placement of a group.
type GroupBits = [u64; Masks::WORDS];

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Square {
    occupied: GroupBits,
    kings: GroupBits,
}

/// For each square, which of a group of one side's placements have a piece on it.
pub(super) struct Masks {
    /// The last group of a band may be short.
    absent: GroupBits,
    squares: Box<[Square]>,
}

impl Masks {
    /// The words in a group: one line of the processor's cache.
    pub const WORDS: usize = 8;
    /// The placements in a group.
    pub const GROUP: usize = 64 * Self::WORDS;

    /// The masks of one group of a band.
    pub fn new(rules: &Rules, list: &Placements, band: usize, group: usize) -> Masks {
        let mut masks = Masks { absent: [u64::MAX; _], squares: vec![Square::default(); rules.board.span()].into() };
        for (at, pieces) in (0..Self::GROUP).zip(list.iter_from(Place { band, offset: group * Self::GROUP })) {
            masks.absent[at / 64] ^= 1 << (at % 64);
            for square in squares(pieces.all()) {
                masks.squares[square].occupied[at / 64] |= 1 << (at % 64);
                masks.squares[square].kings[at / 64] |= (pieces.kings >> square & 1) << (at % 64);
            }
        }
        masks
    }

    #[inline(always)]
    fn at(&self, square: u64) -> &Square {
        &self.squares[square.trailing_zeros() as usize]
    }

    /// The placements that make a position with the `other` side's pieces, in which the mover has no capture.
    pub fn stored(&self, rules: &Rules, other: Pieces, other_moves: bool) -> GroupBits {
        let other = other.turned(rules.board);
        let mut left_out = self.absent;
        for piece in squares(other.all()).map(|square| 1 << square) {
            left_out = from_fn(|word| left_out[word] | self.at(piece).occupied[word]);
            for direction in 0..4 {
                if other_moves {
                    self.captures_by(rules, other, piece, direction, &mut left_out);
                } else {
                    self.captures_of(rules, other, piece, direction, &mut left_out);
                }
            }
        }
        left_out.map(|word| !word)
    }

    /// Adds the placements in which one of the other side's pieces can jump in a direction. Its men move downward.
    #[inline(always)]
    fn captures_by(&self, rules: &Rules, other: Pieces, piece: u64, direction: usize, found: &mut GroupBits) {
        let is_king = other.kings & piece != 0;
        if direction < 2 && !rules.jumps_backward(is_king) {
            return;
        }
        let next = |square| rules.board.step(square, direction) & !other.all();
        let safe_kings = if rules.takes_kings(is_king) { 0 } else { u64::MAX };
        let mut over = next(piece);
        let mut clear = [u64::MAX; Self::WORDS];
        while let landing @ 1.. = next(over) {
            let Square { occupied, kings } = self.at(over);
            let beyond = &self.at(landing).occupied;
            *found = from_fn(|w| found[w] | clear[w] & occupied[w] & !(kings[w] & safe_kings) & !beyond[w]);
            if !rules.flies(is_king) {
                return;
            }
            (over, clear) = (landing, from_fn(|word| clear[word] & !occupied[word]));
        }
    }

    /// Adds the placements that can jump one of the other side's pieces in a direction.
    #[inline(always)]
    fn captures_of(&self, rules: &Rules, other: Pieces, piece: u64, direction: usize, found: &mut GroupBits) {
        let landing @ 1.. = rules.board.step(piece, direction) & !other.all() else { return };
        let back = |square| rules.board.step(square, direction ^ 2) & !other.all();
        let mut men_may =
            (direction < 2 || rules.jumps_backward(false)) && (other.men & piece != 0 || rules.takes_kings(false));
        let mut from = back(piece);
        let mut clear = self.at(landing).occupied.map(|word| !word);
        while from != 0 {
            let Square { occupied, kings } = self.at(from);
            let capturers = if men_may { occupied } else { kings };
            *found = from_fn(|word| found[word] | clear[word] & capturers[word]);
            if !rules.flies(true) {
                return;
            }
            (from, clear, men_may) = (back(from), from_fn(|word| clear[word] & !occupied[word]), false);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::Material;
    use setrograde_games::draughts::{Position, Variant};

    #[test]
    fn a_cell_is_stored_if_it_is_a_position_with_no_capture() {
        let mut random = fastrand::Rng::with_seed(8);
        for (&variant, other_moves) in Variant::ALL.iter().flat_map(|variant| [(variant, false), (variant, true)]) {
            let list = |men, kings| Placements::new(variant.board(), Material { men, kings }).unwrap();
            let ours = list(1, 2);
            let others = list(2, 1);
            for _ in 0..100 {
                let mut pick = |list: &Placements| {
                    let band = random.usize(..list.bands());
                    Place { band, offset: random.usize(..list.band_len(band)) }
                };
                let other = others.iter_from(pick(&others)).next().unwrap();
                let Place { band, offset } = pick(&ours);
                let group = offset / Masks::GROUP;
                let stored =
                    Masks::new(variant.rules(), &ours, band, group).stored(variant.rules(), other, other_moves);
                let mut placements = ours.iter(band).skip(group * Masks::GROUP);
                for at in 0..Masks::GROUP {
                    let expected = placements.next().is_some_and(|pieces| {
                        let [mover, waiter] = if other_moves { [other, pieces] } else { [pieces, other] };
                        let waiter = waiter.turned(variant.board());
                        mover.all() & waiter.all() == 0
                            && !Position::black_to_move_unchecked(variant, mover, waiter).must_capture()
                    });
                    assert_eq!(stored[at / 64] >> (at % 64) & 1 == 1, expected, "{variant:?}");
                }
            }
        }
    }
}
