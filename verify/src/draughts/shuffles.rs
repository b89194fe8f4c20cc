//! Every placement that one side can have while none of its men goes forward, and the quiet moves between them, whatever else
//! is on the board.

use super::positions::{subsets, with_kings};
use rustc_hash::FxHashMap;
use setrograde_games::draughts::{Pieces, Rules, squares};

pub struct Shuffles {
    pub placements: Vec<Pieces>,
    /// Where each placement's moves start.
    starts: Vec<u32>,
    /// The squares that must be free, and the placement that the move leads to.
    moves: Vec<(u64, u32)>,
}

/// The sets of men that sideways steps can make of one.
fn within_their_rows(rules: &Rules, men: u64) -> Vec<u64> {
    if !rules.board.is_orthogonal() {
        return vec![men];
    }
    let rows = (0..rules.board.side()).map(|row| 0xff << (8 * row));
    rows.fold(vec![0], |so_far, row| {
        let in_row = subsets(row, (men & row).count_ones() as u8);
        so_far.iter().flat_map(|set| in_row.iter().map(move |more| set | more)).collect()
    })
}

impl Shuffles {
    /// Of these men, and so many kings.
    pub fn new(rules: &Rules, men: u64, kings: u8) -> Shuffles {
        let board = rules.board;
        let sets_of_men = within_their_rows(rules, men).into_iter();
        let placements: Vec<Pieces> = sets_of_men.flat_map(|men| with_kings(board, men, kings)).collect();
        let numbers: FxHashMap<Pieces, u32> = placements.iter().copied().zip(0..).collect();
        let mut starts = vec![0];
        let mut moves = Vec::new();
        for &pieces in &placements {
            for from in squares(pieces.men | pieces.free_kings()).map(|bit| 1 << bit) {
                let is_king = pieces.kings & from != 0;
                for direction in squares(if is_king { 0b1111 } else { board.sideways() }) {
                    let mut to = board.step(from, direction) & !pieces.all();
                    let mut path = 0;
                    while to != 0 {
                        path |= to;
                        let after = match is_king {
                            true => pieces.after_kings_step(board, from, to),
                            false => pieces.without(from).with(to, false),
                        };
                        moves.push((path, numbers[&after]));
                        to = if is_king && rules.flying_kings { board.step(to, direction) & !pieces.all() } else { 0 };
                    }
                }
            }
            starts.push(moves.len() as u32);
        }
        Shuffles { placements, starts, moves }
    }

    /// The placements that one can move to, past the pieces on these squares.
    #[inline]
    pub fn moves(&self, number: usize, occupied: u64) -> impl Iterator<Item = usize> {
        let moves = &self.moves[self.starts[number] as usize..self.starts[number + 1] as usize];
        moves.iter().filter(move |(path, _)| path & occupied == 0).map(|&(_, number)| number as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::random_position;
    use setrograde_games::draughts::Variant;

    #[test]
    fn the_moves_are_those_of_the_rules() {
        let mut random = fastrand::Rng::with_seed(8);
        for &variant in Variant::ALL.iter().filter(|variant| variant.rules().has_kings()) {
            let positions =
                (0..500).map(|_| random_position(variant, "1m2k-2m1k".parse().unwrap(), &mut random).unwrap());
            for position in positions.filter(|position| !position.must_capture()) {
                let [ours, theirs] = [position.mover(), !position.mover()].map(|colour| position.pieces(colour));
                let shuffles = Shuffles::new(variant.rules(), ours.men, 2);
                let number = shuffles.placements.iter().position(|&pieces| pieces == ours).unwrap();
                let found = shuffles.moves(number, theirs.all()).map(|number| shuffles.placements[number]);
                let right = position.moves().into_iter().filter(|played| !played.converts());
                assert!(found.eq(right.map(|played| position.play_unchecked(&played).pieces(position.mover()))));
            }
        }
    }
}
