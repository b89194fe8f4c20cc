//! `copy`.

use crate::choices;
use crate::exit::Status;
use crate::job::Machine;
use crate::output::{command, print, say};
use crate::place::Place;
use crate::size_options::GivenSizes;
use crate::wording;
use crate::work;
use setrograde_builders::{Method, units};
use setrograde_catalogue::{CopyRequest, DrawRules, Form, Game};
use setrograde_probe::draughts::Metric;
use setrograde_probe::{Result, Tablebase};
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;

const EXAMPLES: &str = "\
With no option but --into, it copies all of the game. Otherwise it copies what `build` makes with the same options, or \
with no size, every size that is there.

Examples:
  setrograde copy awari --into to-share
  setrograde copy bridge --tricks 4 --into to-share
  setrograde copy bridge --form packed --into to-ship
  setrograde copy checkers --rules none --fit 60MB --into small
  setrograde copy checkers --only 0m3k-0m2k --metric dtw --into kings";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The game
    #[arg(value_parser = choices::any_game())]
    game: Game,
    #[command(flatten)]
    sizes: GivenSizes,
    /// The directory to make, or to add to. No file in it is replaced by one of other values
    #[arg(long, value_name = "DIR")]
    into: PathBuf,
    /// wdl, or with distances too: dtw, or dtc in draughts. Bridge has none
    #[arg(long, value_parser = choices::metric())]
    metric: Option<Metric>,
    /// Copy only this part, and what it needs. Bridge: notrump. Draughts: a slice, such as 1m2k-0m3k, or a FEN
    #[arg(long, value_name = "PART")]
    only: Option<String>,
    /// Bridge: the tables of this method
    #[arg(long, value_parser = choices::method())]
    method: Option<Method>,
    /// Draughts: none leaves out what the rules that count moves need [default: federation, where the tables have it]
    #[arg(long, value_parser = choices::rules())]
    rules: Option<DrawRules>,
    /// Bridge: packed is the smallest, and engine the quickest [default: engine up to 5 tricks, and the rest as they are]
    #[arg(long, value_parser = choices::form())]
    form: Option<Form>,
    /// Bridge and draughts: write the quickest set that is within this size, such as 1.07GB. It has every position if it can
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    fit: Option<u64>,
    #[command(flatten)]
    machine: Machine,
}

impl Arguments {
    fn request(&self) -> CopyRequest {
        let mut request = CopyRequest::default();
        request.sizes = self.sizes.0.clone();
        request.metric = self.metric;
        request.only = self.only.clone();
        request.method = self.method;
        request.rules = self.rules;
        request.form = self.form;
        request.fit = self.fit;
        request
    }

    pub fn run(&self, place: &Place) -> Result<Status> {
        let build = self.machine.build(&place.dir, place.access);
        let copied = match work::watched(&build, |watch| self.game.copy(&build, &self.request(), &self.into, watch))? {
            Break(status) => return Ok(status),
            Continue(copied) => copied,
        };
        for table in &copied.unfinished {
            say(format_args!("setrograde: {table} is left out, since its build is not finished"));
        }
        let mut lines = vec![
            format!("Copied {} tables of {} into {}", copied.tables, self.game.name(), self.into.display()),
            format!("  files  {} written, {} already there", copied.written, copied.kept),
            format!("  bytes  {} ({})", units::exact(copied.bytes.into()), units::bytes(copied.bytes as f64)),
        ];
        lines.extend(wording::converted(&copied.forms).into_iter().map(|line| format!("  {line}")));
        let mut check = "verify --published";
        if self.fit.is_some() {
            check = "verify";
            let kept = Tablebase::open(&self.into);
            lines.extend(wording::fitted(&self.game, &kept, &copied.left_out)?);
        }
        lines.push(format!("Try next:\n  {}", command(check, &self.into)));
        print(lines.join("\n")).map(|()| Status::SUCCESS)
    }
}
