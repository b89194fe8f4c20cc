//! The paths under `api/`.

use setrograde_catalogue::{Catalogue, Family, Game};

/// What a path asks for.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each is named for its path")]
pub enum Route {
    Games,
    Tables,
    Probe(Game),
    Line(Game),
    Board(Game),
    Solve(Game),
    Odds(Game),
    Suit,
    Read(Game),
}

impl Route {
    /// The route of a path such as `checkers/line`.
    pub fn find(catalogue: &Catalogue, path: &str) -> Option<Route> {
        let (name, job) = path.split_once('/').unwrap_or((path, ""));
        let game = || catalogue.named(name).ok().cloned();
        let game_with_odds = || game().filter(|game| game.check_option("odds").is_ok());
        match (name, job) {
            ("games", "") => Some(Route::Games),
            ("tables", "") => Some(Route::Tables),
            (_, "") => game().map(Route::Probe),
            (_, "line") => game().map(Route::Line),
            (_, "board") => game().map(Route::Board),
            (_, "solve") => game().map(Route::Solve),
            (_, "odds") => game_with_odds().map(Route::Odds),
            (_, "suit") => game_with_odds().map(|_| Route::Suit),
            (_, "read") => game().map(Route::Read),
            _ => None,
        }
    }

    /// The methods that it takes, as HTTP lists them.
    pub fn methods(&self) -> &'static str {
        match self {
            Route::Read(_) => "POST",
            Route::Solve(game) if game.family() != Family::Bridge => "GET, HEAD, POST",
            Route::Odds(_) => "GET, HEAD, POST",
            _ => "GET, HEAD",
        }
    }
}
