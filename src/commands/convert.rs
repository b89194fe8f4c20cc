//! `convert`.

use crate::exit::Status;
use crate::job::Machine;
use crate::output::print;
use crate::place::Place;
use crate::progress::Meter;
use crate::signals::Signals;
use setrograde_builders::bridge::Conversion;
use setrograde_builders::{Progress, units};
use setrograde_formats::bridge::Form;
use setrograde_probe::{Error, Result};
use std::time::Instant;

const EXAMPLES: &str = "\
Examples:
  setrograde convert bridge --to in-place
  setrograde convert bridge --to in-place --fit 200M
  setrograde convert bridge --to packed";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum To {
    /// Read with no unpacking, and shared between processes: for engines
    InPlace,
    /// As a build writes them: for storing and shipping
    Packed,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The game. Only Bridge has two forms
    #[arg(value_parser = ["bridge"])]
    game: String,
    /// The form wanted
    #[arg(long, value_enum)]
    to: To,
    /// Only the tables of up to this many tricks
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(1..=13))]
    tricks: Option<u8>,
    /// Put only the most useful shards in place, up to this size in all, and pack the rest
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    fit: Option<u64>,
    #[command(flatten)]
    machine: Machine,
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<Status> {
        if self.fit.is_some() && self.to == To::Packed {
            return Err(Error::input("--fit chooses what to put in place: use it with --to in-place"));
        }
        let mut conversion = Conversion::to(if self.to == To::InPlace { Form::InPlace } else { Form::Packed });
        conversion.tricks = self.tricks.unwrap_or(conversion.tricks);
        conversion.fit = self.fit;
        let build = self.machine.build(&place.dir, place.access);
        let started = Instant::now();
        let signals = Signals::catch(&build.stop)?;
        let mut meter = Meter::new();
        let converted = conversion.run(&build, |done, all| {
            let mut progress = Progress::default();
            progress.shards_done = done;
            progress.shards = all;
            progress.fraction = done as f64 / all as f64;
            progress.seconds = started.elapsed().as_secs_f64();
            meter.show(&progress);
        });
        drop(meter);
        if let Some(status) = signals.end(&converted) {
            return Ok(status);
        }
        let done = converted?;
        let words = |(shards, bytes): (usize, u64)| format!("{shards} shards, {}", units::bytes(bytes as f64));
        print(format!("in place  {}\npacked    {}", words(done.in_place), words(done.packed))).map(|()| Status::SUCCESS)
    }
}
