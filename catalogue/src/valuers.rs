//! Values from a handle that owns its tables, as those of other languages do.

use crate::{Catalogue, Game, Question, Valuation, Valuer};
use setrograde_probe::{Result, Tablebase};
use std::sync::{Arc, OnceLock};

/// Some tables, and a [`Valuer`] for each game, made on first use, so that a later probe takes no lock.
pub struct Valuers {
    /// They borrow from `tables`, so they must come before it, to be dropped first.
    by_game: Vec<(&'static Game, OnceLock<Valuer<'static>>)>,
    tables: Arc<Tablebase>,
}

impl Valuers {
    /// For the games of a catalogue. It touches no file.
    pub fn new(catalogue: &'static Catalogue, tables: Arc<Tablebase>) -> Valuers {
        Valuers { by_game: catalogue.games().iter().map(|game| (game, OnceLock::new())).collect(), tables }
    }

    /// What a game's [`valuer`](Game::valuer) gives.
    pub fn value(&self, game: &Game, question: &Question) -> Result<Valuation> {
        let Some((game, slot)) = self.by_game.iter().find(|(own, _)| std::ptr::eq(*own, game)) else {
            return game.valuer(&self.tables)(question);
        };
        // SAFETY: the `Arc` keeps the tables alive and in place until `self` is dropped. The reference goes only into
        // `by_game`, which never leaves `self` and is dropped before the `Arc`.
        let tables: &'static Tablebase = unsafe { &*Arc::as_ptr(&self.tables) };
        slot.get_or_init(|| game.valuer(tables))(question)
    }
}
