//! From errors and signals to exit statuses.

use crate::output::say;
use setrograde::Error;
use std::io::ErrorKind;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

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
    say(format_args!("setrograde: {error}"));
    Status::of(error)
}

/// The signals that ask long work to stop.
pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    /// Makes them set `stop`. A second Ctrl-C ends the process at once, which is safe too.
    pub fn catch(stop: &Arc<AtomicBool>) -> setrograde::Result<Signals> {
        use signal_hook::{consts::*, flag};
        #[cfg(unix)]
        let signals = [(SIGINT, 130), (SIGTERM, 143), (SIGUSR1, 143)];
        #[cfg(not(unix))]
        let signals = [(SIGINT, 130), (SIGTERM, 143)];
        let code = Arc::<AtomicUsize>::default();
        let register = || {
            flag::register_conditional_shutdown(SIGINT, 130, stop.clone())?;
            signals.into_iter().try_for_each(|(signal, status)| {
                flag::register_usize(signal, code.clone(), status)?;
                flag::register(signal, stop.clone()).map(drop)
            })
        };
        register().map_err(|error| Error::Refused(format!("cannot catch signals: {error}")))?;
        Ok(Signals(code))
    }

    /// As [`report`], with the status of the signal that interrupted the work.
    pub fn report(&self, error: &Error) -> Status {
        let status = report(error);
        if matches!(error, Error::Interrupted) { Status(self.0.load(Relaxed) as u8) } else { status }
    }
}
