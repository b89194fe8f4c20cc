//! The list of games.

use crate::game::Game;
use crate::games::finite::Presented;
use crate::games::{bridge, draughts, finite};
use setrograde_formats::{Error, Result, ShardId};
use setrograde_games::draughts::Variant;
use setrograde_games::finite::awari::Awari;
use setrograde_games::finite::chinese_checkers::ChineseCheckers;
use setrograde_games::quote;

/// Names that a game cannot have, since they are a folder of the directory or routes of the server.
const RESERVED: [&str; 3] = ["work", "games", "tables"];

/// The games that a program knows.
#[derive(Clone, Debug)]
pub struct Catalogue {
    games: Vec<Game>,
}

impl Catalogue {
    /// The games that come with setrograde.
    pub fn standard() -> Catalogue {
        let mut games = vec![bridge::game()];
        games.extend(Variant::ALL.iter().copied().map(draughts::game));
        games.push(finite::game(Awari));
        games.push(finite::game(ChineseCheckers));
        Catalogue { games }
    }

    /// The same, with a game of your own.
    ///
    /// # Errors
    /// If its name is taken, or is not of lower-case letters, digits and hyphens.
    pub fn with(self, game: impl Presented) -> Result<Catalogue> {
        self.adding(finite::game(game))
    }

    fn adding(mut self, game: Game) -> Result<Catalogue> {
        let name = game.name();
        let fault = if self.named(name).is_ok() || RESERVED.contains(&name) {
            "is taken"
        } else if ShardId::from_file(&format!("{name}/table.0000.sgt")).is_none() {
            "is not of lower-case letters, digits and hyphens"
        } else {
            self.games.push(game);
            return Ok(self);
        };
        Err(Error::input(format!("the name {} {fault}: give the game another NAME", quote(name))))
    }

    /// Every game, in the order in which they were added.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The game of this name or alias, in any case.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(&self, name: &str) -> Result<&Game> {
        self.games.iter().find(|game| game.is_called(name)).ok_or_else(|| {
            let names: Vec<&str> = self.games.iter().map(Game::name).collect();
            Error::input(format!("unknown game {}: use {}", quote(name), names.join(", ")))
        })
    }
}
