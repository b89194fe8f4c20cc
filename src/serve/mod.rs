//! The HTTP server: connections and their limits.

mod client;
mod hosts;
mod page;
mod response;
mod routes;
mod server;
mod site;
mod workers;

pub use hosts::{Hosts, parse_name};
pub use server::{SearchLimits, Server};
pub use site::Site;

use client::Client;
use http_body_util::Full;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::task::AbortHandle;

/// With its tables' files, that is within the usual limit of 1,024 descriptors.
const MOST_CONNECTIONS: usize = 900;
const LONGEST_HEAD: usize = 16 << 10;
/// How long a client may take to send the head of a request or its body, to take more of a reply, or stay idle.
const PATIENCE: Duration = Duration::from_secs(10);

/// Serves until the process ends.
pub fn run(listener: std::net::TcpListener, server: Server) -> std::io::Result<()> {
    listener.set_nonblocking(true)?;
    let server = Arc::new(server);
    tokio::runtime::Builder::new_multi_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::from_std(listener)?;
        let mut open = VecDeque::<AbortHandle>::new();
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
            let server = server.clone();
            let client = Client::new(stream);
            let io = TokioIo::new(client.clone());
            let service = hyper::service::service_fn(move |request| {
                let server = server.clone();
                let client = client.clone();
                async move { Ok::<_, Infallible>(routes::answer(&server, &client, request).await.map(Full::new)) }
            });
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(LONGEST_HEAD).half_close(true);
            open.push_back(tokio::spawn(http.serve_connection(io, service)).abort_handle());
        }
    })
}
