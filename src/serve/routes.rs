//! From requests to responses. No path names a file: the page is part of the program.

use super::query::Query;
use super::{Site, api, page};
use http_body_util::Full;
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::{Method, Request, StatusCode};
use serde_json::json;
use setrograde_catalogue::Game;
use setrograde_probe::{Error, Result};
use std::convert::Infallible;
use std::sync::Arc;

type Response = hyper::Response<Full<Bytes>>;

const LONGEST_TARGET: usize = 2048;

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

/// As [`result`], with advice on a miss, which may take a while to find.
fn advised(site: &Site, query: &Query, answer: Result<String>) -> Response {
    match answer {
        Err(Error::NotCovered(needs)) => refuse(StatusCode::NOT_FOUND, &site.advice(needs, &query.question())),
        answer => result(site, answer),
    }
}

/// Work that may take milliseconds waits its turn away from the threads that serve probes.
async fn slowly(site: &Arc<Site>, work: Box<dyn FnOnce(&Site) -> Response + Send>) -> Response {
    let site = site.clone();
    // If the client goes, so does the receiver, and work that has not started is dropped.
    let (sender, receiver) = tokio::sync::oneshot::channel();
    tokio::task::spawn_blocking(move || (!sender.is_closed()).then(|| sender.send(work(&site)).is_ok()));
    receiver
        .await
        .unwrap_or_else(|_| refuse(StatusCode::INTERNAL_SERVER_ERROR, "a fault in setrograde: please report it"))
}

/// Answers a question about a position, with its best line or without.
async fn probe(site: &Arc<Site>, game: &Game, query: &str, wants_line: bool) -> Response {
    let query = match Query::with_position(query) {
        Ok(query) => query,
        Err(error) => return result(site, Err(error)),
    };
    if !wants_line && !query.explain {
        match api::probe(game, &site.tables(), query.question()) {
            Err(Error::NotCovered(needs)) => {
                if let Some(advice) = site.known_advice(needs, &query.question()) {
                    return refuse(StatusCode::NOT_FOUND, &advice);
                }
            }
            answer => return result(site, answer),
        }
    }
    let game = game.clone();
    let ask = if wants_line { api::line } else { api::probe };
    slowly(site, Box::new(move |site| advised(site, &query, ask(&game, &site.tables(), query.question())))).await
}

pub async fn answer(site: Arc<Site>, request: Request<Incoming>) -> Result<Response, Infallible> {
    let path = request.uri().path();
    let query = request.uri().query().unwrap_or_default();
    let parts: Vec<&str> = path.trim_matches('/').splitn(4, '/').collect();
    let game = parts.get(1).and_then(|name| site.catalogue.named(name).ok());
    let file = page::file(path.trim_matches('/'));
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
        (_, _, Some((kind, text))) => respond(StatusCode::OK, kind, text),
        (["api", "games"], ..) => {
            slowly(&site, Box::new(|site| result(site, Ok(api::games(&site.catalogue, &site.tables()))))).await
        }
        (["api", "tables"], ..) => slowly(&site, Box::new(|site| result(site, site.overview(api::overview)))).await,
        (["api", _], Some(game), _) => probe(&site, game, query, false).await,
        (["api", _, "line"], Some(game), _) => probe(&site, game, query, true).await,
        (["api", _, "board"], Some(game), _) => {
            result(&site, Query::parse(query).and_then(|query| api::board(game, query.question())))
        }
        _ => refuse(
            StatusCode::NOT_FOUND,
            "there is no such route: try /api/tables, or /api/checkers?fen=W:WK18,K19:B3,K32",
        ),
    })
}
