//! Threads for work that would hold up the connections, each set with a queue of its own.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use tokio::sync::oneshot;

/// It is set when some work is no longer wanted.
pub type Stop = Arc<AtomicBool>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    Normal,
    /// The threads give way to any others that want the processor.
    Low,
}

struct Job {
    stop: Stop,
    run: Box<dyn FnOnce(&Stop) + Send>,
}

#[derive(Default)]
struct Waiting {
    jobs: VecDeque<Job>,
    idle_threads: usize,
    /// Whether one of those has been woken, and has yet to run.
    is_waking: bool,
}

#[derive(Default)]
struct Queue {
    waiting: Mutex<Waiting>,
    has_jobs: Condvar,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Waiting> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Unlocks, and sees that a thread is on its way to any job. They are woken one at a time, each by the last, so that
    /// a busy server does not switch threads for every probe.
    fn release(&self, mut waiting: MutexGuard<Waiting>) {
        let wakes = !waiting.jobs.is_empty() && waiting.idle_threads > 0 && !waiting.is_waking;
        waiting.is_waking |= wakes;
        drop(waiting);
        if wakes {
            self.has_jobs.notify_one();
        }
    }

    fn next(&self) -> Job {
        let mut waiting = self.lock();
        loop {
            if let Some(job) = waiting.jobs.pop_front() {
                self.release(waiting);
                return job;
            }
            waiting.idle_threads += 1;
            waiting = self.has_jobs.wait(waiting).unwrap_or_else(PoisonError::into_inner);
            waiting.idle_threads -= 1;
            waiting.is_waking = false;
        }
    }

    fn serve(&self) {
        loop {
            let Job { stop, run } = self.next();
            if !stop.load(Relaxed) {
                // A panic closes the job's ticket, which reports it. The thread is still needed.
                let _ = catch_unwind(AssertUnwindSafe(|| run(&stop)));
            }
        }
    }
}

/// The claim to some work's result. To drop it is to stop the work.
pub struct Ticket<T> {
    stop: Stop,
    result: oneshot::Receiver<T>,
}

impl<T> Ticket<T> {
    /// There is none if the work panicked, or was stopped before it began.
    pub async fn result(&mut self) -> Option<T> {
        (&mut self.result).await.ok()
    }

    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }
}

impl<T> Drop for Ticket<T> {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Threads that last as long as the process, and take jobs in the order of their coming.
pub struct Workers {
    queue: Arc<Queue>,
    most_waiting: usize,
}

/// Only Linux gives each thread a niceness of its own. Elsewhere the call would slow the whole server.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    // SAFETY: `nice` takes a number and touches no memory of ours. If it fails, the priority stays as it was.
    unsafe {
        libc::nice(10);
    }
}

impl Workers {
    pub fn start(name: &str, threads: usize, most_waiting: usize, priority: Priority) -> std::io::Result<Workers> {
        let queue = Arc::new(Queue::default());
        for _ in 0..threads {
            let queue = queue.clone();
            std::thread::Builder::new().name(name.into()).spawn(move || {
                if priority == Priority::Low {
                    lower_priority();
                }
                queue.serve();
            })?;
        }
        Ok(Workers { queue, most_waiting })
    }

    /// There is no ticket if the queue is full.
    pub fn submit<T: Send + 'static>(&self, work: impl FnOnce(&Stop) -> T + Send + 'static) -> Option<Ticket<T>> {
        let stop = Stop::default();
        let (sender, result) = oneshot::channel();
        let job = Job { stop: stop.clone(), run: Box::new(move |stop| drop(sender.send(work(stop)))) };

        let mut waiting = self.queue.lock();
        if waiting.jobs.len() >= self.most_waiting {
            waiting.jobs.retain(|job| !job.stop.load(Relaxed));
        }
        if waiting.jobs.len() >= self.most_waiting {
            return None;
        }
        waiting.jobs.push_back(job);
        self.queue.release(waiting);
        Some(Ticket { stop, result })
    }
}
