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
  setrograde convert bridge --to in-place --fit 200M
  setrograde convert bridge --to packed";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum To {
    /// The quickest to probe. Draughts tables get smaller files beside the packed ones; Bridge is put in place
    Engine,
    /// The same: read with no unpacking, and shared between processes
    InPlace,
    /// Bridge: as a build writes them
    Packed,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Bridge, or a draughts game
    #[arg(value_parser = choices::any_game())]
    game: Game,
    /// The form wanted
    #[arg(long, value_enum)]
    to: To,
    /// Write a directory that stands alone, with its own manifest, and leave --dir as it is
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// Bridge: only the tables of up to this many tricks
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(1..=13))]
    tricks: Option<u8>,
    /// Bridge: put only the most useful shards in place, up to this size in all, and pack the rest
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    fit: Option<u64>,
    #[command(flatten)]
    machine: Machine,
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<Status> {
        let mut request = ConvertRequest::to(if self.to == To::Packed { Form::Packed } else { Form::Engine });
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
