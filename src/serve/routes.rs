//! From requests to responses. No path names a file: the page is part of the program.
//!
//! All of this runs on the threads of the connections, so it hands over whatever reads the disk or takes long.

use super::client::Client;
use super::response::{self, Response, closing, of_reply, refuse, respond};
use super::server::Server;
use super::{PATIENCE, Site, page};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::{Method, StatusCode};
use setrograde_api::{Failure, LONGEST_BODY, Limits, Reply, Request, Route, Work};
use setrograde_probe::Error;
use tokio::sync::OwnedSemaphorePermit;

/// The page's address has all the moves of a game.
const LONGEST_TARGET: usize = 12 << 10;

/// A request's body, which holds one of the places for them.
struct Upload {
    bytes: Bytes,
    _place: OwnedSemaphorePermit,
}

impl Upload {
    async fn receive(server: &Server, body: Incoming) -> Result<Upload, Box<Response>> {
        let too_long = || of_reply(Reply::too_large());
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

/// Advice on a miss may take a while to find, so unless it is known, other threads than the probes' find it.
async fn probe(server: &Server, request: Request) -> Response {
    let probed = server.ask(&server.probes, move |site| {
        let answer = request.answer(site, None, &Limits::default());
        (request, answer)
    });
    let (request, answer) = match probed.await {
        Ok(probed) => probed,
        Err(refusal) => return *refusal,
    };
    let Err(Failure { error: Error::NotCovered(needs), .. }) = answer else {
        return of_reply(request.reply(&*server.site, answer));
    };
    match server.site.known_advice(needs, &request.question()) {
        Some(advice) => refuse(StatusCode::NOT_FOUND, &advice),
        None => server.answer(&server.lookups, move |site| of_reply(request.reply(site, answer))).await,
    }
}

/// Gives a request to the threads for its kind of work.
async fn hand_over(server: &Server, client: &Client, request: Request, upload: Option<Upload>) -> Response {
    let workers = match request.work() {
        Work::Probe => return probe(server, request).await,
        Work::Search(command) => {
            let search = move |site: &Site, limits: &Limits| match request.answer(
                site,
                upload.as_ref().map(Upload::bytes),
                limits,
            ) {
                Err(Failure { error: Error::Interrupted, .. }) => None,
                answer => Some(of_reply(request.reply(site, answer))),
            };
            return server.search(client, command, search).await;
        }
        Work::Rules => &server.rules,
        Work::Lookup => &server.lookups,
        Work::Overview => &server.overview,
    };
    let work = move |site: &Site| {
        let answer = request.answer(site, upload.as_ref().map(Upload::bytes), &Limits::default());
        of_reply(request.reply(site, answer))
    };
    server.answer(workers, work).await
}

pub async fn answer(server: &Server, client: &Client, request: hyper::Request<Incoming>) -> Response {
    let (head, body) = request.into_parts();
    let path = head.uri.path();
    let query = head.uri.query().unwrap_or_default();
    let route = path.trim_matches('/').strip_prefix("api/").and_then(|path| Route::find(&server.site.catalogue, path));

    let allowed = route.as_ref().map_or("GET, HEAD", Route::methods);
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
        return refused(StatusCode::URI_TOO_LONG, "the address has more than 12 KiB: ask for one position");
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

    let request = route.ok_or_else(Reply::no_route).and_then(|route| Request::new(route, query, upload.is_some()));
    match request {
        Ok(request) => server.admit(hand_over(server, client, request, upload).await),
        Err(refusal) => of_reply(refusal),
    }
}
