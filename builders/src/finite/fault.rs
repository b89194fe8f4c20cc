//! How a mistake in a game's own code is reported.

use setrograde_formats::Error;
use setrograde_games::finite::Game;

/// The error for a game that does not keep the rules of [`Game`].
pub fn fault<G: Game>(cause: String) -> Error {
    Error::input(format!("the game {} breaks a rule of the Game trait: {cause}", G::NAME))
}
