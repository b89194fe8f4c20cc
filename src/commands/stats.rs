//! `stats`.

use crate::choices;
use crate::exit::Status;
use crate::output::print;
use crate::place::Place;
use crate::wording::sheet::{readable, tsv};
use setrograde_catalogue::Game;
use setrograde_formats::Needs;
use setrograde_probe::{Error, Result};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  setrograde stats bridge\n  setrograde stats checkers --counts --tsv")]
pub struct Arguments {
    /// The game
    #[arg(value_parser = choices::any_game())]
    game: Game,
    /// Give only the exact number of positions of each value, which is the same for every right build
    #[arg(long)]
    counts: bool,
    /// Write tab-separated text
    #[arg(long, conflicts_with = "json")]
    tsv: bool,
    /// Write a JSON array, with an object for each row
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<Status> {
        let tables = place.open();
        let sheet = if self.counts { self.game.counts(&tables) } else { self.game.stats(&tables) }?;
        match (self.tsv, self.json) {
            _ if sheet.rows.is_empty() => Err(Error::NotCovered(Needs::AnyTable(self.game.name()))),
            (true, _) => print(tsv(&sheet)),
            (_, true) => print(sheet.to_json()),
            _ => print(readable(&sheet)),
        }
        .map(|()| Status::SUCCESS)
    }
}
