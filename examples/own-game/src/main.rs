//! The whole command line of setrograde, with one more game.

mod morris;

use setrograde::catalogue::Catalogue;
use std::process::ExitCode;

fn main() -> setrograde::Result<ExitCode> {
    Ok(setrograde::run_command_line("own-game", Catalogue::standard().with(morris::Morris)?))
}
