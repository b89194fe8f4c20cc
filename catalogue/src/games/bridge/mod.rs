//! Bridge.

#[cfg(feature = "build")]
mod building;
#[cfg(feature = "build")]
mod checking;
mod dump;
mod form;
mod hidden;
mod probing;
mod questions;
mod reporting;
mod searching;

pub use form::{BridgeForm, Fault};

use crate::game::Game;
use crate::jobs::{Description, Family};
use crate::sizes::SizeOption;
use setrograde_formats::bridge::GAME;
use std::sync::Arc;

const SIZES: &[SizeOption] = &[SizeOption::new("tricks", "endings of up to this many tricks")];

/// Of 1, 2 and 3 tricks: a winner, a finesse and a squeeze.
const EXAMPLES: [&str; 3] = ["N:A... K... 2... Q...", "N:AQ... 32... 54... K6...", "N:KJ..5. QT...T 5..A.9 97.9.."];

struct Bridge;

pub fn game() -> Game {
    let description = Description {
        name: GAME,
        aliases: &[],
        title: "Bridge".into(),
        family: Family::Bridge,
        sizes: SIZES,
        options: &[
            "form",
            "fit",
            "strain",
            "leader",
            "played",
            "mid-trick",
            "explain",
            "by-strain",
            "solve",
            "odds",
            "dealer",
            "vulnerable",
            "check",
            "pbn",
            "moves",
            "at-least",
            "table-tricks",
            "portable",
        ],
    };
    Game::new(description, Arc::new(Bridge))
}

/// The largest example of at most so many tricks.
fn example(tricks: u8) -> String {
    EXAMPLES[usize::from(tricks).clamp(1, EXAMPLES.len()) - 1].into()
}
