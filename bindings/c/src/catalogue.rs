//! The games that the library knows.

use setrograde_catalogue::{Catalogue, Game, Question, Valuation, Valuer};
use setrograde_probe::{Result, Tablebase};
use std::sync::{Arc, LazyLock, OnceLock};

pub(crate) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::standard);

/// A handle's [`Valuer`] for each game, made on first use, so that a later probe takes no lock.
pub(crate) struct Valuers {
    /// They borrow from `tables`, so they must come before it, to be dropped first.
    by_game: Vec<(&'static str, OnceLock<Valuer<'static>>)>,
    tables: Arc<Tablebase>,
}

impl Valuers {
    pub fn new(tables: Arc<Tablebase>) -> Valuers {
        Valuers { by_game: CATALOGUE.games().iter().map(|game| (game.name(), OnceLock::new())).collect(), tables }
    }

    pub fn value(&self, game: &'static Game, question: &Question) -> Result<Valuation> {
        let Some((_, slot)) = self.by_game.iter().find(|(name, _)| *name == game.name()) else {
            return game.valuer(&self.tables)(question);
        };
        // SAFETY: the `Arc` keeps the tables alive and in place until `self` is dropped. The reference goes only into
        // `by_game`, which never leaves `self` and is dropped before the `Arc`.
        let tables: &'static Tablebase = unsafe { &*Arc::as_ptr(&self.tables) };
        slot.get_or_init(|| game.valuer(tables))(question)
    }
}
