//! Who moves next, and every move of a position with that.

use super::Game;

/// What a move does with the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// The other side moves next.
    Passed,
    /// The same side moves again.
    Kept,
}

impl Turn {
    /// What the value of the next position is worth to the side that moved.
    #[inline(always)]
    pub fn worth(self, value: i8) -> i32 {
        match self {
            Turn::Passed => -i32::from(value),
            Turn::Kept => i32::from(value),
        }
    }
}

/// Shows `each` every legal move, from [`Game::moves`] and then from [`Game::moves_keeping_turn`]: the position after it,
/// its reward, and who moves next.
#[inline(always)]
pub fn for_each_move<G: Game>(game: &G, position: &G::Position, mut each: impl FnMut(G::Position, i8, Turn)) {
    game.moves(
        position,
        #[inline(always)]
        |next, reward| each(next, reward, Turn::Passed),
    );
    game.moves_keeping_turn(
        position,
        #[inline(always)]
        |next, reward| each(next, reward, Turn::Kept),
    );
}
