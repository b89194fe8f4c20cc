//! The command line.

mod batch;
mod choices;
mod commands;
mod exit;
mod games;
mod induction;
mod input;
mod output;
mod place;
mod progress;
mod serve;
mod sheet;
mod signals;
mod slurm;
mod work;

use clap::Parser;
use place::Place;
use setrograde::Access;
use std::path::PathBuf;
use std::process::ExitCode;

/// Builds, probes and verifies endgame databases.
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
struct Arguments {
    /// The directory of tables [default: $SETROGRADE_DIR, then ./tables]
    #[arg(long, global = true, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// Read files instead of mapping them. It is slower, but a disk or network that fails gives an error, not a crash
    #[arg(long, global = true)]
    no_mmap: bool,
    #[command(subcommand)]
    command: commands::Command,
}

const AFTER_HELP: &str = "\
Examples:
  setrograde build bridge --tricks 4
  setrograde probe bridge \"N:KJ..5. QT...T 5..A.9 97.9..\" --strain NT --leader S
  setrograde solve hands.pbn
  setrograde build checkers --pieces 5 --metric dtw
  setrograde probe checkers \"W:WK18,K19:B3,K32\"
  setrograde verify
  setrograde serve

Exit status:
  0 success, 1 a table is damaged or wrong, 2 bad usage or input, 3 not covered by the tables,
  4 refused (disk, memory, permissions, a lock, a file of a newer format), 130 or 143 interrupted";

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let from_environment = || std::env::var_os("SETROGRADE_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from);
    let dir = arguments.dir.or_else(from_environment).unwrap_or_else(|| "tables".into());
    let access = if arguments.no_mmap { Access::Read } else { Access::Mapped };
    signals::survive_size_limits();
    arguments.command.run(&Place { dir, access }).unwrap_or_else(|error| exit::report(&error)).into()
}
