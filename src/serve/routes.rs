//! From requests to responses. No path names a file: the page is part of the program.

use super::{Site, api};
use crate::games;
use http_body_util::Full;
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::{Method, Request, StatusCode};
use serde_json::json;
use setrograde::{Error, Result};
use std::convert::Infallible;
use std::sync::Arc;

type Response = hyper::Response<Full<Bytes>>;

const LONGEST_TARGET: usize = 2048;
const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! page {
    ($($name:literal: $kind:expr,)*) => { [$(($name, $kind, include_str!(concat!("../../page/src/", $name)))),*] };
}

const PAGE: [(&str, &str, &str); 8] = page! {
    "index.html": "text/html; charset=utf-8",
    "style.css": "text/css; charset=utf-8",
    "icon.svg": "image/svg+xml",
    "main.js": SCRIPT,
    "common.js": SCRIPT,
    "bridge.js": SCRIPT,
    "draughts.js": SCRIPT,
    "tables.js": SCRIPT,
};

fn respond(status: StatusCode, kind: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    let fixed = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response.headers_mut().extend(fixed.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn refuse(status: StatusCode, message: &str) -> Response {
    respond(status, "application/json", json!({"error": message}).to_string())
}

/// What the client sends after such a request is never read.
fn refuse_and_close(status: StatusCode, message: &str) -> Response {
    let mut response = refuse(status, message);
    let fixed = [(header::CONNECTION, "close"), (header::ALLOW, "GET, HEAD")];
    response.headers_mut().extend(fixed.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn result(site: &Site, result: Result<String>) -> Response {
    let error = match result {
        Ok(json) => return respond(StatusCode::OK, "application/json", json),
        Err(error) => error,
    };
    let status = match error {
        Error::Input(_) => return refuse(StatusCode::BAD_REQUEST, &error.to_string()),
        Error::NotCovered(_) => StatusCode::NOT_FOUND,
        _ => StatusCode::INTERNAL_SERVER_ERROR,
    };
    // Where the tables are is the server's own business.
    refuse(status, &error.to_string().replacen(&*site.dir().join("").to_string_lossy(), "", 1))
}

/// Work that may take milliseconds waits its turn away from the threads that serve probes.
async fn slowly(site: Arc<Site>, work: impl FnOnce(&Site) -> Result<String> + Send + 'static) -> Response {
    // If the client goes, so does the receiver, and work that has not started is dropped.
    let (sender, receiver) = tokio::sync::oneshot::channel();
    tokio::task::spawn_blocking(move || (!sender.is_closed()).then(|| sender.send(result(&site, work(&site))).is_ok()));
    receiver
        .await
        .unwrap_or_else(|_| refuse(StatusCode::INTERNAL_SERVER_ERROR, "a fault in setrograde: please report it"))
}

pub async fn answer(site: Arc<Site>, request: Request<Incoming>) -> Result<Response, Infallible> {
    let (path, query) = (request.uri().path(), request.uri().query().unwrap_or_default().to_owned());
    let parts: Vec<&str> = path.trim_matches('/').splitn(4, '/').collect();
    let game = parts.get(1).and_then(|name| games::named(name).ok());
    let file = PAGE.iter().find(|file| parts == [file.0] || parts == [""] && file.0 == "index.html");
    Ok(match (&parts[..], game, file) {
        _ if ![Method::GET, Method::HEAD].contains(request.method()) => {
            refuse_and_close(StatusCode::METHOD_NOT_ALLOWED, "this server is read-only: use GET")
        }
        _ if !request.body().is_end_stream() => {
            refuse_and_close(StatusCode::PAYLOAD_TOO_LARGE, "a request takes no body: leave it out")
        }
        _ if path.len() + query.len() > LONGEST_TARGET => {
            refuse_and_close(StatusCode::URI_TOO_LONG, "the address has more than 2,048 bytes: ask for one position")
        }
        (_, _, Some(&(_, kind, text))) => respond(StatusCode::OK, kind, text),
        (["api", "tables"], ..) => slowly(site, |site| site.overview(api::overview)).await,
        (["api", _], Some(game), _) if query.contains("explain") => {
            slowly(site, move |site| api::probe(game, &site.tables(), &query)).await
        }
        (["api", _], Some(game), _) => result(&site, api::probe(game, &site.tables(), &query)),
        (["api", _, "line"], Some(game), _) => slowly(site, move |site| api::line(game, &site.tables(), &query)).await,
        (["api", _, "board"], Some(game), _) => result(&site, api::board(game, &query)),
        _ => refuse(
            StatusCode::NOT_FOUND,
            "there is no such route: try /api/tables, or /api/checkers?fen=W:WK18,K19:B3,K32",
        ),
    })
}
