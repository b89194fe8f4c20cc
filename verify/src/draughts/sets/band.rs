//! One band of a side's placements, as lanes.

use setrograde_formats::draughts::Placements;
use setrograde_games::draughts::{Board, Pieces, squares};

pub struct Band {
    pub placements: Vec<Pieces>,
    width: usize,
    /// For each square as the *other* side sees it, the placements with no piece there.
    vacant: Vec<u64>,
}

impl Band {
    pub fn new(board: Board, list: &Placements, band: usize) -> Band {
        let placements: Vec<Pieces> = list.iter(band).collect();
        let width = placements.len().div_ceil(64);
        let lanes = (0..width).map(|word| !u64::MAX.unbounded_shl((placements.len() - 64 * word).min(64) as u32));
        let mut vacant = lanes.collect::<Vec<_>>().repeat(board.span());
        for (lane, pieces) in placements.iter().enumerate() {
            for square in squares(board.turn(pieces.all())) {
                vacant[square * width + lane / 64] ^= 1 << (lane % 64);
            }
        }
        Band { placements, width, vacant }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.placements[..]) + size_of_val(&self.vacant[..])
    }

    #[inline(always)]
    pub fn vacant(&self, square: usize) -> &[u64] {
        &self.vacant[square * self.width..][..self.width]
    }

    /// The lanes of one word that make a position with the other side's pieces.
    #[inline(always)]
    pub fn legal(&self, other: Pieces, word: usize) -> u64 {
        squares(other.all()).fold(u64::MAX, |lanes, square| lanes & self.vacant[square * self.width + word])
    }
}
