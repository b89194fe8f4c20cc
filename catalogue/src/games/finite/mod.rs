//! Any game that is [`Presented`]. To add one to setrograde itself, give it a file here and a line in
//! [`Catalogue::standard`](crate::Catalogue::standard).

mod awari;
#[cfg(feature = "build")]
mod building;
#[cfg(feature = "build")]
mod checking;
mod chinese_checkers;
mod playing;
mod presented;
mod probing;
mod reporting;

pub use presented::Presented;

use crate::answers::Value;
use crate::game::Game;
use crate::jobs::{Description, Family};
use setrograde_formats::{Error, Result};
use setrograde_probe::draughts::{Metric, Wdl};
use std::sync::Arc;

struct Finite<G> {
    rules: G,
}

pub(crate) fn game<G: Presented>(rules: G) -> Game {
    let description = Description {
        name: G::NAME,
        aliases: &[],
        title: G::TITLE.into(),
        family: Family::Finite,
        sizes: G::SIZES,
        options: &["metric", "distances"],
    };
    Game::new(description, Arc::new(Finite { rules }))
}

/// Whether a request asks for distances, if it says.
fn wants_distances<G: Presented>(metric: Option<Metric>) -> Result<Option<bool>> {
    if metric == Some(Metric::Dtc) {
        return Err(Error::input(format!("dtc is a metric of draughts, and not of {}: use wdl or dtw", G::NAME)));
    }
    Ok(metric.map(|metric| metric == Metric::Dtw))
}

impl<G: Presented> Finite<G> {
    /// The number of the table of this name, with or without the game's.
    fn table(&self, name: &str) -> Option<usize> {
        (0..self.rules.tables()).find(|&table| self.rules.table_name(table) == Self::without_game(name))
    }

    fn without_game(name: &str) -> &str {
        name.strip_prefix(G::NAME).and_then(|rest| rest.strip_prefix('/')).unwrap_or(name)
    }

    /// The number of the table whose distances have this name, with or without the game's.
    fn table_of_distances(&self, name: &str) -> Option<usize> {
        let table = Self::without_game(name).strip_prefix("dtw-")?;
        self.table(table).filter(|_| self.table(name).is_none())
    }

    /// A game's parser may accept what its tables call illegal, and the entry of such a position means nothing.
    fn parse(&self, text: &str) -> Result<G::Position> {
        let position = text.parse::<G::Position>().map_err(|error| Error::input(error.to_string()))?;
        let table = self.rules.table(&position);
        let is_legal = table < self.rules.tables() && {
            let index = self.rules.index(&position);
            index < self.rules.size(table) && self.rules.position(table, index).is_some()
        };
        if !is_legal {
            return Err(Error::input(format!("{position} is not a legal position of {}: check it", G::NAME)));
        }
        Ok(position)
    }

    /// The word for a value, if the game uses one.
    fn wdl(value: i8) -> Option<Wdl> {
        match value {
            1 if G::WIN_DRAW_LOSS => Some(Wdl::Win),
            0 if G::WIN_DRAW_LOSS => Some(Wdl::Draw),
            -1 if G::WIN_DRAW_LOSS => Some(Wdl::Loss),
            _ => None,
        }
    }

    fn shown(&self, value: i8) -> Value {
        Self::wdl(value).map_or(Value::Points(value), Value::Wdl)
    }
}
