//! Positions made from the rules alone, not from the tables' index.

use fastrand::Rng;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Material, Slice};
use setrograde_games::draughts::{Board, Colour, Pieces, Position, Variant, squares};

/// Every choice of `count` of some squares.
pub(super) fn subsets(of: u64, count: u8) -> Vec<u64> {
    if count == 0 {
        return vec![0];
    }
    let with_highest =
        |top: usize| subsets(of & ((1 << top) - 1), count - 1).into_iter().map(move |rest| rest | 1 << top);
    squares(of).flat_map(with_highest).collect()
}

/// Where a side's men may stand.
pub(super) fn squares_for_men(board: Board, colour: Colour) -> u64 {
    board.all() & !if colour == Colour::Black { board.far_row() } else { board.turn(board.far_row()) }
}

/// Every way to add so many kings to some men, with each streak.
pub(super) fn with_kings(board: Board, men: u64, kings: u8) -> impl Iterator<Item = Pieces> {
    let sets = subsets(board.all() & !men, kings).into_iter();
    sets.flat_map(move |kings| Pieces::new(men, kings).with_each_streak(board))
}

/// Every way to place one side's pieces on an empty board.
pub fn placements(board: Board, colour: Colour, material: Material) -> Vec<Pieces> {
    let sets_of_men = subsets(squares_for_men(board, colour), material.men).into_iter();
    sets_of_men.flat_map(|men| with_kings(board, men, material.kings)).collect()
}

/// A position of a slice, each as likely as another, with either colour to move.
///
/// # Errors
/// If the pieces do not fit the board.
pub fn random_position(variant: Variant, slice: Slice, random: &mut Rng) -> Result<Position> {
    let board = variant.board();
    let mut tries = 0;
    let mut shuffled: Vec<usize> = squares(board.all()).collect();
    loop {
        random.shuffle(&mut shuffled);
        let mut next = shuffled.iter();
        let mut take = |count: u8| next.by_ref().take(count.into()).fold(0, |set, square| set | 1 << square);
        let [black, white] = [slice.mover, slice.opponent].map(|side| Pieces::new(take(side.men), take(side.kings)));
        let [black, white] = [black, white].map(|side| match &side.with_each_streak(board).collect::<Vec<_>>()[..] {
            [_] => side,
            all => all[random.usize(..all.len())],
        });
        match Position::new(variant, Colour::Black, black, white) {
            Ok(position) => return Ok(if random.bool() { position } else { position.colours_swapped() }),
            Err(error) if tries == 10_000 => return Err(error.into()),
            Err(_) => tries += 1,
        }
    }
}
