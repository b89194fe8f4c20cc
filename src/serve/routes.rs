//! From requests to responses. No path names a file: the page is part of the program.
//!
//! All of this runs on the threads of the connections, so it hands over whatever reads the disk or takes long.

use super::client::Client;
use super::query::Query;
use super::response::{self, Response, closing, of_result, refuse, respond};
use super::server::Server;
use super::{PATIENCE, Site, api, board, page, reading, searches};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::{Method, Request, StatusCode};
use setrograde_catalogue::{Answer, Family, Game, SolveRequest};
use setrograde_probe::bridge::Sketch;
use setrograde_probe::{Error, Result};
use setrograde_schema::Json;
use tokio::sync::OwnedSemaphorePermit;

const LONGEST_TARGET: usize = 2048;
const LONGEST_BODY: usize = 1 << 20;

/// A request's body, which holds one of the places for them.
struct Upload {
    bytes: Bytes,
    _place: OwnedSemaphorePermit,
}

impl Upload {
    async fn receive(server: &Server, body: Incoming) -> std::result::Result<Upload, Box<Response>> {
        let too_long = || refuse(StatusCode::PAYLOAD_TOO_LARGE, "the text has more than 1 MiB: split the file");
        if body.size_hint().lower() > LONGEST_BODY as u64 {
            return Err(too_long().into());
        }
        let place = server.bodies.clone().try_acquire_owned().map_err(|_| response::busy())?;
        // It is copied as it comes, since each frame would keep a whole buffer of the connection's alive.
        let gather = async {
            let mut body = Limited::new(body, LONGEST_BODY);
            let mut bytes = Vec::new();
            while let Some(frame) = body.frame().await {
                bytes.extend_from_slice(&frame?.into_data().unwrap_or_default());
            }
            Ok::<_, Box<dyn std::error::Error + Send + Sync>>(bytes)
        };
        let refusal = match tokio::time::timeout(PATIENCE, gather).await {
            Ok(Ok(bytes)) => return Ok(Upload { bytes: bytes.into(), _place: place }),
            Ok(Err(error)) if error.is::<LengthLimitError>() => too_long(),
            Ok(Err(_)) => refuse(StatusCode::BAD_REQUEST, "the text was cut short: send it again"),
            Err(_) => refuse(StatusCode::REQUEST_TIMEOUT, "the text came too slowly: send it again, or a shorter one"),
        };
        Err(refusal.into())
    }

    fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// As [`of_result`], with advice on a miss, which may take a while to find.
fn advised(site: &Site, query: &Query, answer: Result<String>) -> Response {
    match answer {
        Err(Error::NotCovered(needs)) => refuse(StatusCode::NOT_FOUND, &site.advice(needs, &query.question())),
        answer => of_result(site, answer),
    }
}

/// Whether a probe of it would search.
fn has_xs(game: &Game, query: &Query) -> bool {
    let deal = query.question().position;
    // Most deals are spared a second reading. In a link, an x may be escaped.
    let may_have = game.family() == Family::Bridge && deal.contains(['x', 'X', '×', '%']);
    may_have && deal.parse::<Sketch>().is_ok_and(|sketch| sketch.deal().is_none())
}

/// Answers a question about a position, with its best line or without.
async fn probe(server: &Server, client: &Client, game: &Game, query: &str, wants_line: bool) -> Response {
    let query = match Query::with_position(query) {
        Ok(query) => query,
        Err(error) => return of_result(&server.site, Err(error)),
    };
    let game = game.clone();
    let shown = move |answer: &Answer| {
        if wants_line { answer.line().to_json() } else { answer.to_json_without_line() }.to_string()
    };
    let ask = move |site: &Site, game: &Game, query: &Query| {
        let mut question = query.question();
        question.without_line = !wants_line;
        game.probe(&site.tables(), &question).map(|answer| shown(&answer))
    };
    if has_xs(&game, &query) && !query.explain {
        let search = server.search(client, "probe", move |site, search| {
            match api::sketch(&game, search, &query.question()).map(|answer| shown(&answer)) {
                Err(Error::Interrupted) => Err(Error::Interrupted),
                answer => Ok(advised(site, &query, answer)),
            }
        });
        return search.await;
    }
    if wants_line || query.explain {
        return server.answer(&server.lookups, move |site| advised(site, &query, ask(site, &game, &query))).await;
    }
    let probed = server.ask(&server.probes, move |site| {
        let answer = ask(site, &game, &query);
        (query, answer)
    });
    match probed.await {
        Ok((query, Err(miss @ Error::NotCovered(needs)))) => match server.site.known_advice(needs, &query.question()) {
            Some(advice) => refuse(StatusCode::NOT_FOUND, &advice),
            None => server.answer(&server.lookups, move |site| advised(site, &query, Err(miss))).await,
        },
        Ok((_, answer)) => of_result(&server.site, answer),
        Err(refusal) => *refusal,
    }
}

async fn solve(server: &Server, client: &Client, game: &Game, query: &str, upload: Option<Upload>) -> Result<Response> {
    game.check_search(&SolveRequest::default())?;
    let query = if upload.is_some() { Query::parse(query)? } else { Query::with_position(query)? };
    let game = game.clone();
    let search = server.search(client, "solve", move |site, search| {
        let answer = search.solve(&game, &query, upload.as_ref().map(Upload::bytes))?;
        Ok(of_result(site, Ok(answer.to_json().to_string())))
    });
    Ok(search.await)
}

async fn odds(server: &Server, client: &Client, game: &Game, query: &str, upload: Option<Upload>) -> Result<Response> {
    let query = Query::with_position(query)?;
    let game = game.clone();
    let search = server.search(client, "odds", move |site, search| {
        let answer = search.odds(&game, &query, upload.as_ref().map(Upload::bytes))?;
        Ok(of_result(site, Ok(answer.to_json().to_string())))
    });
    Ok(search.await)
}

async fn suit(server: &Server, query: &str) -> Result<Response> {
    let query = Query::parse(query)?;
    let answer = move || searches::suit(&query).map(|answer| answer.to_json().to_string());
    Ok(server.answer(&server.lookups, move |site| of_result(site, answer())).await)
}

async fn board(server: &Server, game: &Game, query: &str) -> Response {
    let game = game.clone();
    let query = query.to_owned();
    let drawn = server.answer(&server.rules, move |site| match board::board(&game, &query) {
        Ok(json) => of_result(site, Ok(json)),
        Err(fault) => response::of_fault(&fault),
    });
    drawn.await
}

pub async fn answer(server: &Server, client: &Client, request: Request<Incoming>) -> Response {
    let (head, body) = request.into_parts();
    let path = head.uri.path();
    let query = head.uri.query().unwrap_or_default();
    let parts: Vec<&str> = path.trim_matches('/').splitn(4, '/').collect();
    let game = parts.get(1).and_then(|name| server.site.catalogue.named(name).ok());

    let allowed = match (&parts[..], game) {
        (["api", _, "read"], Some(_)) => "POST",
        (["api", _, "solve"], Some(game)) if game.family() != Family::Bridge => "GET, HEAD, POST",
        (["api", _, "odds"], Some(_)) => "GET, HEAD, POST",
        _ => "GET, HEAD",
    };
    let refused = |status, message: &str| closing(refuse(status, message), allowed);
    if let Err(refusal) = server.hosts.check_host(&head.headers) {
        return closing(*refusal, allowed);
    }
    if !allowed.split(", ").any(|method| method == head.method) {
        let message =
            if allowed == "POST" { "this route reads a body: use POST" } else { "this server is read-only: use GET" };
        return refused(StatusCode::METHOD_NOT_ALLOWED, message);
    }
    if head.method != Method::POST && !body.is_end_stream() {
        return refused(StatusCode::PAYLOAD_TOO_LARGE, "a request takes no body: leave it out");
    }
    if path.len() + query.len() > LONGEST_TARGET {
        return refused(StatusCode::URI_TOO_LONG, "the address has more than 2,048 bytes: ask for one position");
    }
    if let Some((kind, text)) = page::file(path.trim_matches('/')) {
        return respond(StatusCode::OK, kind, text);
    }
    // Another site may link to the page, but not use the API.
    if let Err(refusal) = server.hosts.check_origin(&head.headers) {
        return closing(*refusal, allowed);
    }
    let upload = match head.method {
        Method::POST => match Upload::receive(server, body).await {
            Ok(upload) => Some(upload),
            Err(refusal) => return closing(*refusal, allowed),
        },
        _ => None,
    };

    let failed = |error| of_result(&server.site, Err(error));
    let response = match (&parts[..], game, upload) {
        (["api", "games"], ..) => server.answer(&server.lookups, |site| of_result(site, Ok(api::games(site)))).await,
        (["api", "tables"], ..) => {
            server.answer(&server.overview, |site| of_result(site, Ok(site.overview(api::overview)))).await
        }
        (["api", _], Some(game), _) => probe(server, client, game, query, false).await,
        (["api", _, "line"], Some(game), _) => probe(server, client, game, query, true).await,
        (["api", _, "board"], Some(game), _) => board(server, game, query).await,
        (["api", _, "solve"], Some(game), upload) => {
            solve(server, client, game, query, upload).await.unwrap_or_else(failed)
        }
        (["api", _, "odds"], Some(game), upload) if game.check_option("odds").is_ok() => {
            odds(server, client, game, query, upload).await.unwrap_or_else(failed)
        }
        (["api", _, "suit"], Some(game), _) if game.check_option("odds").is_ok() => {
            suit(server, query).await.unwrap_or_else(failed)
        }
        (["api", _, "read"], Some(game), Some(upload)) => {
            let game = game.clone();
            server.answer(&server.rules, move |site| of_result(site, reading::read(&game, upload.bytes()))).await
        }
        _ => refuse(
            StatusCode::NOT_FOUND,
            "there is no such route: try /api/tables, or /api/checkers?fen=W:WK18,K19:B3,K32",
        ),
    };
    server.admit(response)
}
