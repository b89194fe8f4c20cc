//! From errors to exit statuses.

use crate::output::{command, say};
use setrograde_probe::Error;
use std::io::ErrorKind;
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

/// Tells the user of an error.
pub fn report(error: &Error) -> Status {
    if is_closed_pipe(error) {
        return Status::SUCCESS;
    }
    match error {
        Error::OlderFormat { directory, game } => {
            let convert = command(format_args!("convert {game} --to engine"), directory);
            say(format_args!(
                "setrograde: the {game} tables are of an earlier format: `{convert}` brings them up to date"
            ));
        }
        _ => say(format_args!("setrograde: {error}")),
    }
    Status::of(error)
}
