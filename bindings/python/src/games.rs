//! The catalogue, and its requests and answers as Python has them.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use setrograde_catalogue::{Catalogue, Cell, Family, Game, Question};
use setrograde_probe::draughts::Variant;
use setrograde_probe::{Error, Result};
use std::sync::LazyLock;

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::standard);

/// Each game's name, title, family, and the keywords of its sizes.
#[pyfunction]
pub fn games() -> Vec<(&'static str, &'static str, &'static str, Vec<String>)> {
    let describe = |game: &'static Game| {
        let sizes = game.size_options().iter().map(|size| size.name.replace('-', "_"));
        (game.name(), game.title(), game.family().name(), sizes.collect())
    };
    CATALOGUE.games().iter().map(describe).collect()
}

fn other_family(name: &str, wanted: Family) -> Error {
    let family = CATALOGUE.games().iter().filter(|game| game.family() == wanted);
    let names: Vec<&str> = family.map(Game::name).collect();
    Error::input(format!("unknown game {name:?}: {} games are {}", wanted.name(), names.join(", ")))
}

pub fn variant(name: &str) -> Result<Variant> {
    let variant = CATALOGUE.named(name).ok().and_then(|game| Variant::named(game.name()));
    variant.ok_or_else(|| other_family(name, Family::Draughts))
}

pub fn finite_game(name: &str) -> Result<&'static Game> {
    let game = CATALOGUE.named(name).ok().filter(|game| game.family() == Family::Finite);
    game.ok_or_else(|| other_family(name, Family::Finite))
}

/// A deal, a strain, a leader and the cards played.
pub type Deal = (String, String, String, String);

pub fn question((deal, strain, leader, played): &Deal) -> Question<'_> {
    let mut question = Question::about(deal);
    question.strain = Some(strain);
    question.leader = Some(leader);
    question.played = Some(played);
    question
}

/// Counts stay exact, however large, which they would not by way of JSON.
pub fn cell(py: Python, cell: &Cell) -> PyResult<Py<PyAny>> {
    match cell {
        Cell::Count(count) => count.into_py_any(py),
        Cell::Signed(number) => number.into_py_any(py),
        Cell::Number(number) | Cell::Share(number) => number.into_py_any(py),
        Cell::Text(text) => text.into_py_any(py),
        Cell::Empty => Ok(py.None()),
    }
}
