//! The commands, a file each. Apart from the three that search, they know no game: each asks a
//! [`Game`](setrograde_catalogue::Game).

mod build;
mod completions;
mod convert;
mod copy;
mod dry_run;
mod dump;
mod hub;
mod manifest;
mod odds;
mod plan;
mod probe;
mod serve;
mod solve;
mod stats;
mod status;
mod target;
mod verify;

use crate::exit::Status;
use crate::place::Place;
use setrograde_probe::{Error, Result};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve every ending up to a size, keeping what is already finished
    Build(build::Arguments),
    /// List the shards of a build and what each needs, for any engine to run
    Plan(plan::Arguments),
    /// Show how far builds have come, here or on a cluster
    Status(status::Arguments),
    /// Give the value of a position and of every move
    Probe(probe::Arguments),
    /// Search beyond the tables: Bridge deals and files of them, draughts positions and PDN files
    Solve(solve::Arguments),
    /// Give the chances of a Bridge position in which some hands are hidden
    Odds(odds::Arguments),
    /// Play draughts as an engine for a GUI, on the Hub 2 protocol
    Hub(hub::Arguments),
    /// Change the form of tables: quickest to probe, or smallest to ship
    Convert(convert::Arguments),
    /// Copy a game, or part of it, as a set that stands alone
    Copy(copy::Arguments),
    /// Count what the tables hold
    Stats(stats::Arguments),
    /// Write part of a table as text
    Dump(dump::Arguments),
    /// Check the tables
    Verify(verify::Arguments),
    /// Write manifest.json and SHA256SUMS again, from the tables that are there
    Manifest(manifest::Arguments),
    /// Explore the tables in a browser, or probe them over HTTP
    Serve(serve::Arguments),
    /// Print the script that lets a shell complete these commands
    Completions(completions::Arguments),
}

impl Command {
    /// `program` is the grammar that it was parsed by.
    pub fn run(&self, place: &Place, program: &mut clap::Command) -> Result<Status> {
        let dir = &place.dir;
        if dir.exists() && !dir.is_dir() {
            return Err(Error::input(format!("{} is a file: give --dir a directory", dir.display())));
        }
        if matches!(self, Command::Solve(_) | Command::Odds(_) | Command::Hub(_) | Command::Serve(_)) {
            place.check_given_dir()?;
        }
        match self {
            Command::Build(arguments) => arguments.run(place),
            Command::Plan(arguments) => arguments.run(place),
            Command::Status(arguments) => arguments.run(place),
            Command::Probe(arguments) => arguments.run(place),
            Command::Solve(arguments) => arguments.run(place),
            Command::Odds(arguments) => arguments.run(place),
            Command::Hub(arguments) => arguments.run(place),
            Command::Convert(arguments) => arguments.run(place),
            Command::Copy(arguments) => arguments.run(place),
            Command::Stats(arguments) => arguments.run(place),
            Command::Dump(arguments) => arguments.run(place),
            Command::Verify(arguments) => arguments.run(place),
            Command::Manifest(arguments) => arguments.run(place),
            Command::Serve(arguments) => arguments.run(place),
            Command::Completions(arguments) => arguments.run(program),
        }
    }
}
