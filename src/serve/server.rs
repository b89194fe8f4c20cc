//! Which threads do what, and the limits on a search.

use super::client::Client;
use super::hosts::Hosts;
use super::response::{self, Response};
use super::workers::{Priority, Workers};
use super::{MOST_CONNECTIONS, Site};
use hyper::StatusCode;
use hyper::body::Bytes;
use setrograde_api::Limits;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::{Duration, Instant};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

/// Probes mostly wait for the disk or not at all, so it takes this many slow ones at once to hold up the rest.
const LEAST_PROBE_THREADS: usize = 16;
const WAITING_FOR_EACH_SEARCH: usize = 4;
/// The bodies that may be in memory at once.
const MOST_BODIES: usize = 32;
/// The bytes of the long replies that may wait for their clients at once. Each connection may have a short one too.
const MOST_UNSENT: usize = 32 << 20;
const SHORT_REPLY: usize = 16 << 10;
/// How long a search that was stopped may take to give what it has. Only a stuck disk needs more.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub struct SearchLimits {
    /// How many may run at once.
    pub threads: usize,
    /// For all of those together.
    pub memory: usize,
    /// From a request's coming to its answer.
    pub time: Duration,
}

/// Each kind of work has its own threads, so that none can starve another.
pub struct Server {
    pub site: Arc<Site>,
    pub probes: Workers,
    /// Lines, sets, advice and examples, which may read many tables.
    pub lookups: Workers,
    /// It reads the header of every file.
    pub overview: Workers,
    /// Boards and files, which need no tables.
    pub rules: Workers,
    pub bodies: Arc<Semaphore>,
    pub hosts: Hosts,
    unsent: Arc<Semaphore>,
    searches: Workers,
    limits: SearchLimits,
}

/// A long reply, which holds its share of the room for them until it is sent or its connection ends.
struct Unsent {
    bytes: Bytes,
    _room: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Server {
    pub fn start(site: Site, hosts: Hosts, limits: SearchLimits) -> std::io::Result<Server> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // A connection has one request at a time, so these queues never fill.
        let start = |name, threads| Workers::start(name, threads, MOST_CONNECTIONS, Priority::Normal);
        Ok(Server {
            site: site.into(),
            probes: start("probe", cores.max(LEAST_PROBE_THREADS))?,
            lookups: start("lookup", cores.max(4))?,
            overview: start("overview", 1)?,
            rules: start("rules", 4)?,
            bodies: Semaphore::new(MOST_BODIES).into(),
            hosts,
            unsent: Semaphore::new(MOST_UNSENT).into(),
            searches: Workers::start(
                "search",
                limits.threads,
                WAITING_FOR_EACH_SEARCH * limits.threads,
                Priority::Low,
            )?,
            limits,
        })
    }

    /// Lets a response wait for its client, unless too many bytes are waiting already.
    pub fn admit(&self, response: Response) -> Response {
        let length = response.body().len();
        if length <= SHORT_REPLY {
            return response;
        }
        match self.unsent.clone().try_acquire_many_owned(length.min(MOST_UNSENT) as u32) {
            Ok(room) => response.map(|bytes| Bytes::from_owner(Unsent { bytes, _room: room })),
            Err(_) => response::busy(),
        }
    }

    /// Waits for some of its workers to do a job, or else says why they did not.
    pub async fn ask<T: Send + 'static>(
        &self,
        workers: &Workers,
        work: impl FnOnce(&Site) -> T + Send + 'static,
    ) -> Result<T, Box<Response>> {
        let site = self.site.clone();
        let mut ticket = workers.submit(move |_| work(&site)).ok_or_else(response::busy)?;
        Ok(ticket.result().await.ok_or_else(response::own_fault)?)
    }

    /// As [`ask`](Self::ask), for work that makes the whole response.
    pub async fn answer(&self, workers: &Workers, work: impl FnOnce(&Site) -> Response + Send + 'static) -> Response {
        self.ask(workers, work).await.unwrap_or_else(|refusal| *refusal)
    }

    /// Runs a search until it ends, its time is up, or its client goes. The work gives nothing if it was stopped.
    /// `command` is the one that does the same with no limit.
    pub async fn search(
        &self,
        client: &Client,
        command: &'static str,
        work: impl FnOnce(&Site, &Limits) -> Option<Response> + Send + 'static,
    ) -> Response {
        let SearchLimits { threads, memory, time } = self.limits;
        let site = self.site.clone();
        let came = Instant::now();
        let ticket = self.searches.submit(move |stop| {
            let time_left = time.saturating_sub(came.elapsed());
            // With little time left it would most likely fail, and use up the time of those behind it too.
            if time_left < time / 2 {
                return response::busy();
            }
            let limits = Limits { memory: memory / threads, stop: stop.clone(), time_left, ..Limits::default() };
            work(&site, &limits).unwrap_or_else(|| out_of_time(&site, time, command))
        });
        let Some(mut ticket) = ticket else { return response::busy() };

        let in_time = {
            let mut result = pin!(ticket.result());
            let watched = poll_fn(|context| match result.as_mut().poll(context) {
                Poll::Ready(response) => Poll::Ready(response.unwrap_or_else(response::own_fault)),
                Poll::Pending => client.poll_closed(context).map(|()| abandoned()),
            });
            timeout(time, watched).await
        };
        if let Ok(response) = in_time {
            return response;
        }
        ticket.stop();
        match timeout(GRACE, ticket.result()).await {
            Ok(response) => response.unwrap_or_else(response::busy),
            Err(_) => out_of_time(&self.site, time, command),
        }
    }
}

fn out_of_time(site: &Site, limit: Duration, command: &str) -> Response {
    let program = site.program;
    let seconds = limit.as_secs_f64();
    let remedy = format!("ask for less, or run `{program} {command}`, which has none");
    let message = format!("the search passed the server's time limit of {seconds} s: {remedy}");
    response::refuse(StatusCode::SERVICE_UNAVAILABLE, &message)
}

/// Only a client that closed just its own side will see this.
fn abandoned() -> Response {
    let message = "the connection was closed for sending, which stops a search: keep it open until the answer comes";
    response::refuse(StatusCode::BAD_REQUEST, message)
}
