//! The command line as a whole: its global options, and the games that it is given.

use crate::commands::Command;
use crate::exit::{self, Status};
use crate::output::DEFAULT_DIR;
use crate::place::Place;
use crate::{choices, signals, size_options};
use clap::{CommandFactory, FromArgMatches, Parser};
use setrograde_catalogue::{Catalogue, Question};
use setrograde_probe::{Access, Result};
use std::any::TypeId;
use std::path::PathBuf;
use std::process::ExitCode;

/// Builds, probes and verifies endgame databases.
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
struct Arguments {
    /// The directory of tables [default: $SETROGRADE_DIR, then ./tables]
    #[arg(long, global = true, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// Always map the files. `serve` and `hub` then probe sooner, but a file that is written into can kill them
    #[arg(long, global = true, conflicts_with = "no_mmap")]
    mmap: bool,
    /// Never map the files. It is slower, but a disk or network that fails under a build gives an error, not a crash
    #[arg(long, global = true)]
    no_mmap: bool,
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  setrograde build bridge --tricks 4
  setrograde probe bridge \"N:KJ..5. QT...T 5..A.9 97.9..\" --strain NT --leader S
  setrograde solve hands.pbn
  setrograde odds \"N:AJ3... - KT2... -\" --hidden \"Q98765...\" --strain NT --leader S
  setrograde build checkers --pieces 5 --metric dtw
  setrograde probe checkers \"W:WK18,K19:B3,K32\"
  setrograde solve checkers games.pdn --analyse
  setrograde verify
  setrograde serve

Exit status:
  0 success, 1 a table is damaged or wrong, 2 bad usage or input, 3 not covered by the tables,
  4 refused (disk, memory, permissions, a lock, a file of a newer format), 130 or 143 interrupted";

/// The program's arguments, with these games to choose from and their sizes to give.
fn grammar(name: &'static str, catalogue: &Catalogue) -> Result<clap::Command> {
    let with_games = |argument: clap::Arg| {
        let is_game = argument.get_value_parser().type_id() == TypeId::of::<setrograde_catalogue::Game>();
        if is_game { argument.value_parser(choices::game_of(catalogue.clone())) } else { argument }
    };
    let mut program = Arguments::command().name(name).mut_subcommands(|command| command.mut_args(with_games));
    for command in
        program.get_subcommands_mut().filter(|command| ["build", "plan", "copy"].contains(&command.get_name()))
    {
        *command = size_options::add(command.clone(), catalogue, &["dir", "mmap", "no-mmap", "help"])?;
    }
    Ok(program)
}

fn run(name: &'static str, catalogue: Catalogue) -> Result<Status> {
    let mut program = grammar(name, &catalogue)?;
    let arguments = Arguments::from_arg_matches(&program.get_matches_mut()).unwrap_or_else(|error| error.exit());
    let from_environment = || std::env::var_os("SETROGRADE_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from);
    let given_dir = arguments.dir.or_else(from_environment);
    let place = Place {
        program: name,
        is_dir_given: given_dir.is_some(),
        dir: given_dir.unwrap_or_else(|| DEFAULT_DIR.into()),
        usual_access: if arguments.mmap && !arguments.no_mmap { Access::Mapped } else { Access::Read },
        access: if arguments.no_mmap { Access::Read } else { Access::Mapped },
        catalogue,
    };
    signals::survive_size_limits();
    place.advising(&Question::default(), arguments.command.run(&place, &mut program))
}

/// Runs the whole command line for the games of a catalogue, as a program of this name. It is all of a `main`: it reads
/// the process's arguments, prints, catches signals, and exits by itself on `--help` or bad usage.
///
/// ```no_run
/// use setrograde::catalogue::Catalogue;
///
/// fn main() -> std::process::ExitCode {
///     setrograde::run_command_line("setrograde", Catalogue::standard())
/// }
/// ```
///
/// [`Catalogue::with`] adds a game of your own.
pub fn run_command_line(name: &'static str, catalogue: Catalogue) -> ExitCode {
    run(name, catalogue).unwrap_or_else(|error| exit::report(&error)).into()
}
