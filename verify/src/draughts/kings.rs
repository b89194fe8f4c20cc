//! Every way to place one side's kings, and their quiet moves, whatever else is on the board.

use super::positions::subsets;
use setrograde_games::draughts::{Rules, squares};

pub struct Kings {
    /// In the order of their masks.
    pub sets: Vec<u64>,
    /// Where each set's moves start.
    starts: Vec<u32>,
    /// The squares that must be free, and the set that the move leads to.
    moves: Vec<(u64, u32)>,
}

impl Kings {
    pub fn new(rules: &Rules, count: u8) -> Kings {
        let board = rules.board;
        let sets = subsets(rules.board.all(), count);
        let mut starts = vec![0];
        let mut moves = Vec::new();
        for &kings in &sets {
            for (from, direction) in squares(kings).flat_map(|bit| (0..4).map(move |direction| (1 << bit, direction))) {
                let mut to = board.step(from, direction) & !kings;
                let mut path = 0;
                while to != 0 {
                    path |= to;
                    moves.push((path, sets.partition_point(|&set| set < kings ^ from ^ to) as u32));
                    to = if rules.flying_kings { board.step(to, direction) & !kings } else { 0 };
                }
            }
            starts.push(moves.len() as u32);
        }
        Kings { sets, starts, moves }
    }

    /// The sets that one can move to, past the pieces on these squares.
    #[inline]
    pub fn moves(&self, set: usize, occupied: u64) -> impl Iterator<Item = usize> {
        let moves = &self.moves[self.starts[set] as usize..self.starts[set + 1] as usize];
        moves.iter().filter(move |(path, _)| path & occupied == 0).map(|&(_, set)| set as usize)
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
            let kings = Kings::new(variant.rules(), 2);
            let positions =
                (0..500).map(|_| random_position(variant, "1m2k-2m1k".parse().unwrap(), &mut random).unwrap());
            for position in positions.filter(|position| !position.must_capture()) {
                let [ours, theirs] = [position.mover(), !position.mover()].map(|colour| position.pieces(colour));
                let moves = kings.moves(kings.sets.binary_search(&ours.kings).unwrap(), ours.men | theirs.all());
                let right = position.moves().into_iter().filter(|played| !played.converts());
                assert!(
                    moves.map(|set| kings.sets[set]).eq(right.map(|played| ours.kings ^ played.from() ^ played.to()))
                );
            }
        }
    }
}
