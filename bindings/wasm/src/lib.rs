//! The JSON API as a WebAssembly module. `js/engine/instance.js` is the other side of `boundary.rs`.
#![cfg(target_family = "wasm")]

mod boundary;
mod hosted;
mod site;

use boundary::Part;
use setrograde_api::Host;
use setrograde_api::{LONGEST_BODY, Limits, Reply, Request, Route};
use setrograde_solver::Timer;
use site::Site;
use std::sync::LazyLock;
use std::time::Duration;

/// As a search of the server has.
const SEARCH_MEMORY: usize = 128 << 20;

static SITE: LazyLock<Site> = LazyLock::new(Site::new);

fn reply() -> Reply {
    let text = |part| String::from_utf8_lossy(&boundary::take(part).unwrap_or_default()).into_owned();
    let Some(route) = Route::find(SITE.catalogue(), &text(Part::Path)) else { return Reply::no_route() };
    if boundary::length(Part::Body) > Some(LONGEST_BODY) {
        return Reply::too_large();
    }
    let body = boundary::take(Part::Body);
    let request = match Request::new(route, &text(Part::Parameters), body.is_some()) {
        Ok(request) => request,
        Err(refusal) => return refusal,
    };
    // A search that is no longer wanted is ended with its worker, so it needs no limit of time.
    let limits =
        Limits { memory: SEARCH_MEMORY, time_left: Duration::MAX, timer: Timer(boundary::clock), ..Limits::default() };
    request.reply(&*SITE, request.answer(&*SITE, body.as_deref(), &limits))
}

/// Answers the request that JavaScript holds.
#[unsafe(no_mangle)]
pub extern "C" fn answer() {
    boundary::send(&reply());
}
