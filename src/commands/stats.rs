//! `stats`.

use crate::exit::Status;
use crate::games::{self, Game};
use crate::output::print;
use setrograde::formats::Needs;
use setrograde::{Error, Result, Tablebase};
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  setrograde stats bridge --tsv")]
pub struct Arguments {
    #[arg(value_parser = games::named, help = games::help())]
    game: &'static dyn Game,
    /// Write tab-separated text
    #[arg(long, conflicts_with = "json")]
    tsv: bool,
    /// Write a JSON array, with an object for each row
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(&self, dir: &Path) -> Result<Status> {
        let sheet = self.game.stats(&Tablebase::open(dir))?;
        match (self.tsv, self.json) {
            _ if sheet.rows.is_empty() => Err(Error::NotCovered(Needs::AnyTable(self.game.name()))),
            (true, _) => print(sheet.tsv()),
            (_, true) => print(sheet.json()),
            _ => print(sheet.readable()),
        }
        .map(|()| Status::SUCCESS)
    }
}
