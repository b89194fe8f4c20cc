//! Checkers and its variants. Every [`Variant`] is in the catalogue, so a new one needs nothing here.

#[cfg(feature = "build")]
mod building;
#[cfg(feature = "build")]
mod checking;
mod distances;
mod dump;
mod probing;
mod reporting;
mod searching;

use crate::game::Game;
use crate::jobs::{Description, Family};
use crate::requests::Question;
use crate::sizes::SizeOption;
use setrograde_formats::draughts::Slice;
use setrograde_probe::Result;
use setrograde_probe::draughts::{Colour, Pieces, Position, Situation, Variant};
use std::sync::Arc;

const SIZES: &[SizeOption] = &[
    SizeOption::new("pieces", "endings of up to this many pieces"),
    SizeOption::new("per-side", "with at most this many on a side"),
];

struct Draughts {
    variant: Variant,
}

pub fn game(variant: Variant) -> Game {
    let name = variant.name();
    let description = Description {
        name,
        aliases: variant.rules().aliases,
        title: name[..1].to_uppercase() + &name[1..],
        family: Family::Draughts,
        sizes: SIZES,
        options: &[
            "metric",
            "clock",
            "rules",
            "form",
            "fit",
            "shard-size",
            "json",
            "only-move",
            "zugzwang",
            "min-plies",
            "distances",
            "solve",
            "seconds",
            "pdn",
        ],
    };
    Game::new(description, Arc::new(Draughts { variant }))
}

impl Draughts {
    fn parse(&self, fen: &str) -> Result<Position> {
        Ok(Position::from_fen(self.variant, fen)?)
    }

    /// The position of a question, with its clock.
    fn situation(&self, question: &Question) -> Result<Situation> {
        let written = Situation::from_fen(self.variant, question.position)?;
        Ok(question.clock.map_or(written, |clock| written.position.with_clock(clock)))
    }

    /// A slice by its material, such as `1m2k-0m3k`, or by one of its positions.
    fn slice(&self, text: &str) -> Result<Slice> {
        let is_fen = text.contains(':') && !text.trim_start().starts_with(|c: char| c.is_ascii_digit());
        let slice = if is_fen { Slice::of(self.parse(text)?.sides()) } else { text.parse()? };
        Ok(slice.in_game(self.variant)?)
    }

    /// The position with these [`Position::sides`], and Black to move.
    fn position(&self, [ours, theirs]: [Pieces; 2]) -> Result<Position> {
        Ok(Position::new(self.variant, Colour::Black, ours, theirs.turned(self.variant.board()))?)
    }
}
