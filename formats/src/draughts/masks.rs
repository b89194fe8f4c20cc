//! Which cells of a line are stored, worked out for hundreds at a time from the squares that the placements hold.

use setrograde_games::draughts::{Colour, Pieces, Rules, squares};
use std::array::from_fn;

#[derive(Clone, Copy)]
struct Square<const W: usize> {
    occupied: [u64; W],
    kings: [u64; W],
}

/// For each square, which of a *group* of one side's placements have a piece on it. A group has a bit in each of `W` words.
///
/// Each search takes some groups and the `other` side's pieces, and adds the placements that it finds to some words for each
/// group.
#[repr(C, align(64))]
pub(super) struct Masks<const W: usize> {
    squares: [Square<W>; 64],
    /// The last group of a band may be short.
    absent: [u64; W],
}

impl<const W: usize> Masks<W> {
    /// The masks of as many of the first placements as make a group.
    #[inline]
    pub fn new(placements: impl Iterator<Item = Pieces>) -> Self {
        let mut masks = Masks { absent: [u64::MAX; W], squares: [Square { occupied: [0; W], kings: [0; W] }; 64] };
        for (at, pieces) in (0..64 * W).zip(placements) {
            masks.absent[at / 64] ^= 1 << (at % 64);
            for square in squares(pieces.all()) {
                masks.squares[square].occupied[at / 64] |= 1 << (at % 64);
                masks.squares[square].kings[at / 64] |= (pieces.kings >> square & 1) << (at % 64);
            }
        }
        masks
    }

    #[inline(always)]
    fn at(&self, square: u64) -> &Square<W> {
        &self.squares[square.trailing_zeros() as usize % 64]
    }

    /// Finds those that make no position.
    #[inline(always)]
    pub fn overlapping(groups: &[Self], rules: &Rules, other: Pieces, found: &mut [[u64; W]]) {
        let pieces = rules.board.turn(other.all());
        for (masks, found) in groups.iter().zip(found) {
            let mut overlapping = masks.absent;
            for square in squares(pieces) {
                overlapping = from_fn(|word| overlapping[word] | masks.squares[square].occupied[word]);
            }
            *found = from_fn(|word| found[word] | overlapping[word]);
        }
    }

    /// Finds those in which the other side has a capture. Its men move downward.
    #[inline(always)]
    pub fn captured_by(groups: &[Self], rules: &Rules, other: Pieces, found: &mut [[u64; W]]) {
        let other = other.turned(rules.board);
        for piece in squares(other.all()).map(|square| 1 << square) {
            let is_king = other.kings & piece != 0;
            let safe_kings = if rules.takes_kings(is_king) { 0 } else { u64::MAX };
            for direction in squares(rules.jumps(Colour::White, is_king)) {
                let next = |square| rules.board.step(square, direction) & !other.all();
                let first_over = next(piece);
                let first_landing @ 1.. = next(first_over) else { continue };
                for (masks, found) in groups.iter().zip(&mut *found) {
                    let mut jumps = *found;
                    let mut clear = [u64::MAX; W];
                    let mut over = first_over;
                    let mut landing = first_landing;
                    while landing != 0 {
                        let Square { occupied, kings } = masks.at(over);
                        let beyond = &masks.at(landing).occupied;
                        jumps = from_fn(|w| jumps[w] | clear[w] & occupied[w] & !(kings[w] & safe_kings) & !beyond[w]);
                        if !rules.flies(is_king) {
                            break;
                        }
                        clear = from_fn(|word| clear[word] & !occupied[word]);
                        over = landing;
                        landing = next(over);
                    }
                    *found = jumps;
                }
            }
        }
    }

    /// Finds those that can jump one of the other side's pieces.
    #[inline(always)]
    pub fn capturing(groups: &[Self], rules: &Rules, other: Pieces, found: &mut [[u64; W]]) {
        let other = other.turned(rules.board);
        for piece in squares(other.all()).map(|square| 1 << square) {
            for direction in 0..rules.board.directions() {
                let back = |square| rules.board.step(square, direction ^ 2) & !other.all();
                let landing @ 1.. = rules.board.step(piece, direction) & !other.all() else { continue };
                let nearest @ 1.. = back(piece) else { continue };
                let men_may = rules.jumps(Colour::Black, false) >> direction & 1 == 1
                    && (other.men & piece != 0 || rules.takes_kings(false));
                for (masks, found) in groups.iter().zip(&mut *found) {
                    let Square { occupied, kings } = masks.at(nearest);
                    let mut capturers = *if men_may { occupied } else { kings };
                    let mut blocked = *occupied;
                    let mut from = if rules.flies(true) { back(nearest) } else { 0 };
                    while from != 0 {
                        let Square { occupied, kings } = masks.at(from);
                        capturers = from_fn(|word| capturers[word] | kings[word] & !blocked[word]);
                        blocked = from_fn(|word| blocked[word] | occupied[word]);
                        from = back(from);
                    }
                    let beyond = &masks.at(landing).occupied;
                    *found = from_fn(|word| found[word] | capturers[word] & !beyond[word]);
                }
            }
        }
    }
}
