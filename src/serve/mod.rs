//! The HTTP server: connections and their limits.

mod api;
mod page;
mod query;
mod routes;
mod site;

pub use site::Site;

use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::task::AbortHandle;

/// With its tables' files, that is within the usual limit of 1,024 descriptors.
const MOST_CONNECTIONS: usize = 900;
const LONGEST_HEAD: usize = 16 << 10;
/// How long a client may take to send a request, or stay idle.
const PATIENCE: Duration = Duration::from_secs(10);

/// Serves until the process ends.
pub fn run(listener: std::net::TcpListener, site: Site) -> std::io::Result<()> {
    listener.set_nonblocking(true)?;
    let (site, cores) = (Arc::new(site), std::thread::available_parallelism().map_or(1, usize::from));
    tokio::runtime::Builder::new_multi_thread().max_blocking_threads(cores).enable_all().build()?.block_on(async {
        let (listener, mut open) = (TcpListener::from_std(listener)?, VecDeque::<AbortHandle>::new());
        loop {
            let accepted = listener.accept().await;
            // The oldest connection makes way, so stalled clients can never keep a new one out.
            if open.len() >= MOST_CONNECTIONS || accepted.is_err() {
                open.retain(|connection| !connection.is_finished());
                if open.len() >= MOST_CONNECTIONS || accepted.is_err() {
                    open.pop_front().inspect(AbortHandle::abort);
                }
            }
            let Ok((stream, _)) = accepted else {
                tokio::time::sleep(Duration::from_millis(1)).await;
                continue;
            };
            let _ = stream.set_nodelay(true);
            let site = site.clone();
            let service = hyper::service::service_fn(move |request| routes::answer(site.clone(), request));
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(LONGEST_HEAD).half_close(true);
            open.push_back(tokio::spawn(http.serve_connection(TokioIo::new(stream), service)).abort_handle());
        }
    })
}
