//! What differs between the places that answer.

use setrograde_catalogue::{Catalogue, Game, Question};
use setrograde_formats::Needs;
use setrograde_probe::{Error, Result, Tablebase};
use setrograde_schema::BuildProgress;
use std::sync::Arc;

/// Whoever has the games and their tables, and can say what to do about a failure.
pub trait Host {
    /// The games.
    fn catalogue(&self) -> &Catalogue;

    /// The tables as they now are.
    fn tables(&self) -> Arc<Tablebase>;

    /// Those that a search of this game should stop at.
    fn tables_to_search(&self, _game: &Game) -> Option<Arc<Tablebase>> {
        Some(self.tables())
    }

    /// How a game's builds stand.
    ///
    /// # Errors
    /// If their records cannot be read.
    fn builds(&self, game: &Game) -> Result<Vec<BuildProgress>>;

    /// What [`overview`](crate::overview) gives, perhaps from a moment ago.
    fn overview(&self) -> String;

    /// An error in words.
    fn message(&self, error: &Error) -> String;

    /// The words for a position that the tables do not cover.
    fn advice(&self, needs: Needs, question: &Question) -> String;
}
