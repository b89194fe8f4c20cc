//! The routes that `docs/server.md` describes, from a path and its parameters to JSON. There are no sockets, threads or clocks
//! here, so the server and the WebAssembly give the same answers. This crate is no user's interface.

mod board;
mod host;
mod query;
mod reading;
mod reply;
mod request;
mod route;
mod searches;
mod tables;

pub use host::Host;
pub use reply::{Failure, Reply};
pub use request::{LONGEST_BODY, Request, Work};
pub use route::Route;
pub use searches::Limits;
pub use tables::overview;
