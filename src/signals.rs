//! The signals that ask long work to stop. At any other time they end the process, as they usually do.

use crate::exit::{self, Status};
use setrograde_probe::{Error, Result};
use signal_hook::consts::*;
use signal_hook::{SigId, flag};
use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

/// Each, with the exit status of work that it has stopped.
#[cfg(unix)]
const STOPPING: &[(c_int, u8)] = &[(SIGINT, 130), (SIGTERM, 143), (SIGUSR1, 143)];
#[cfg(not(unix))]
const STOPPING: &[(c_int, u8)] = &[(SIGINT, 130), (SIGTERM, 143)];

/// Whether no work is listening. A handler cannot be taken away again, so it then does what the system would have done.
static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Turns a write past `ulimit -f` into an error, where it would have killed the process without a word.
pub fn survive_size_limits() {
    #[cfg(unix)]
    let _ = flag::register(SIGXFSZ, Arc::default());
}

/// Listens for them until it is dropped.
pub struct Signals {
    /// The exit status for the last that came, or 0.
    status: Arc<AtomicUsize>,
    actions: Vec<SigId>,
}

impl Signals {
    /// Makes them set `stop`. A second Ctrl-C ends the process at once, which is safe too.
    pub fn catch(stop: &Arc<AtomicBool>) -> Result<Signals> {
        let mut signals = Signals { status: Arc::default(), actions: Vec::new() };
        signals.register(stop).map_err(|error| Error::Refused(format!("cannot catch signals: {error}")))?;
        IS_IDLE.store(false, SeqCst);
        Ok(signals)
    }

    fn register(&mut self, stop: &Arc<AtomicBool>) -> io::Result<()> {
        self.actions.push(flag::register_conditional_shutdown(SIGINT, 130, stop.clone())?);
        for &(signal, status) in STOPPING {
            // This one stays for good.
            flag::register_conditional_default(signal, IS_IDLE.clone())?;
            self.actions.push(flag::register_usize(signal, self.status.clone(), status.into())?);
            self.actions.push(flag::register(signal, stop.clone())?);
        }
        Ok(())
    }

    /// Stops listening. If a signal came, even as the work was ending, this tells the user and gives the exit status.
    pub fn end<T>(self, result: &Result<T>) -> Option<Status> {
        IS_IDLE.store(true, SeqCst);
        let status = self.status.load(SeqCst);
        (status != 0 && matches!(result, Ok(_) | Err(Error::Interrupted))).then(|| {
            exit::report(&Error::Interrupted);
            Status::of_signal(status as u8)
        })
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        IS_IDLE.store(true, SeqCst);
        for &action in &self.actions {
            signal_hook::low_level::unregister(action);
        }
    }
}
