//! `hub`.

use crate::choices;
use crate::exit::Status;
use crate::hub::{self, Settings};
use crate::place::Place;
use setrograde_builders::units;
use setrograde_catalogue::Game;
use setrograde_probe::Result;

const EXAMPLES: &str = "\
Give a GUI one of these as the engine's command. It speaks on standard input and output.

Examples:
  setrograde hub
  setrograde hub russian --memory 1G";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The draughts game, until the GUI sets the parameter `variant`
    #[arg(value_parser = choices::any_game(), default_value = "international")]
    game: Game,
    /// The most memory for the positions that it remembers
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes, default_value = "256M")]
    memory: u64,
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<Status> {
        let variant = hub::variant_of(&self.game)?;
        hub::run(place, Settings { variant, tables: place.dir.clone(), memory: self.memory as usize })?;
        Ok(Status::SUCCESS)
    }
}
