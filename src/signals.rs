//! The signals that ask long work to stop, which at any other time end the process as they usually do; and those that are
//! turned into errors.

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

static HAS_LOST_PAGES: AtomicBool = AtomicBool::new(false);

/// Whether [`survive_lost_pages`] has had to act. What was read from a mapped file may then be wrong.
pub fn has_lost_pages() -> bool {
    HAS_LOST_PAGES.load(SeqCst)
}

/// Makes a page that a mapped file no longer has read as zeros, where it would have killed the process with SIGBUS. The
/// caller must ask [`has_lost_pages`] before it believes anything.
pub fn survive_lost_pages() {
    #[cfg(target_os = "linux")]
    {
        use std::ffi::c_void;

        static PAGE: AtomicUsize = AtomicUsize::new(0);

        extern "C" fn put_zeros(_: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
            HAS_LOST_PAGES.store(true, SeqCst);
            let page = PAGE.load(SeqCst);
            let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED;
            // SAFETY: the system passes a valid `info`, and with this code its address is in a mapped file. The page that
            // is replaced has no contents left to lose, and readers of tables trust no byte to be in range. All three
            // calls are bare system calls, which a handler may make.
            unsafe {
                let start = (*info).si_addr().map_addr(|address| address & !(page - 1));
                if (*info).si_code != libc::BUS_ADRERR
                    || libc::mmap(start, page, libc::PROT_READ, flags, -1, 0) == libc::MAP_FAILED
                {
                    libc::signal(libc::SIGBUS, libc::SIG_DFL);
                    libc::raise(libc::SIGBUS);
                }
            }
        }

        // SAFETY: zeros are a valid `sigaction`, with no signal masked, and the handler has the type that `SA_SIGINFO` asks.
        unsafe {
            PAGE.store(libc::sysconf(libc::_SC_PAGESIZE) as usize, SeqCst);
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = put_zeros as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO;
            libc::sigaction(libc::SIGBUS, &action, std::ptr::null_mut());
        }
    }
}

/// Listens for the signals to stop until it is dropped.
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
