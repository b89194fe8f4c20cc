//! From errors to exit statuses.

use crate::output::{DEFAULT_DIR, command, say};
use setrograde_catalogue::Catalogue;
use setrograde_probe::Error;
use std::io::ErrorKind;
use std::path::Path;
use std::process::ExitCode;

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status(u8);

impl Status {
    pub const SUCCESS: Status = Status(0);
    pub const DAMAGED: Status = Status(1);

    pub fn of(error: &Error) -> Status {
        Status(match error {
            Error::Damaged(_) | Error::Missing(_) => 1,
            Error::Input(_) => 2,
            Error::NotCovered(_) => 3,
            Error::Interrupted => 130,
            _ => 4,
        })
    }

    pub fn of_signal(status: u8) -> Status {
        Status(status)
    }

    /// Where several apply, the lowest above 0.
    pub fn and(self, other: Status) -> Status {
        Status([self.0, other.0].into_iter().filter(|&code| code > 0).min().unwrap_or(0))
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        status.0.into()
    }
}

/// Whether the reader of our output has gone, as `head` does when it has enough.
fn is_closed_pipe(error: &Error) -> bool {
    matches!(error, Error::Io(failure) if failure.source.kind() == ErrorKind::BrokenPipe)
}

/// Tells the user of an error. A miss, which may be of a program's own game, has had [its advice](crate::place::Place::advising).
pub fn report(error: &Error) -> Status {
    if is_closed_pipe(error) {
        return Status::SUCCESS;
    }
    let spell = |arguments: &str, dir: Option<&Path>| command(arguments, dir.unwrap_or(Path::new(DEFAULT_DIR)));
    say(format_args!("setrograde: {}", Catalogue::standard().message_with(error, spell)));
    Status::of(error)
}
