//! `convert`.

use crate::choices;
use crate::exit::Status;
use crate::job::Machine;
use crate::output::print;
use crate::place::Place;
use crate::wording;
use crate::work;
use setrograde_builders::units;
use setrograde_catalogue::{ConvertRequest, Form, Game};
use setrograde_probe::Result;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  setrograde convert checkers --to engine
  setrograde convert checkers --to engine --into to-ship
  setrograde convert bridge --to engine --fit 14GB
  setrograde convert bridge --to packed --into to-ship";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Bridge, or a draughts game
    #[arg(value_parser = choices::any_game())]
    game: Game,
    /// The form wanted: engine is the quickest to probe, and in Bridge packed is the smallest
    #[arg(long, value_name = "FORM", value_parser = choices::form())]
    to: Form,
    /// Write a directory that stands alone, with its own manifest, and leave --dir as it is
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// Bridge: only the tables of up to this many tricks
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(1..=13))]
    tricks: Option<u8>,
    /// Make the tables the quickest that are within this size, as `copy --fit` does, but delete none
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    fit: Option<u64>,
    #[command(flatten)]
    machine: Machine,
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<Status> {
        let mut request = ConvertRequest::to(self.to);
        request.into = self.into.clone();
        request.tricks = self.tricks;
        request.fit = self.fit;
        let build = self.machine.build(&place.dir, place.access);
        match work::watched(&build, |watch| self.game.convert(&build, &request, watch))? {
            Break(status) => Ok(status),
            Continue(forms) => print(wording::converted(&forms).join("\n")).map(|()| Status::SUCCESS),
        }
    }
}
