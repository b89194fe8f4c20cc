//! The command line, for the games that come with setrograde.

use setrograde::catalogue::Catalogue;
use std::process::ExitCode;

fn main() -> ExitCode {
    setrograde::run_command_line("setrograde", Catalogue::standard())
}
