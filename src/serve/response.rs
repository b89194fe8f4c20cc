//! Responses, with their headers.

use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use setrograde_api::Reply;

pub type Response = hyper::Response<Bytes>;

const JSON: &str = "application/json";

pub fn respond(status: StatusCode, kind: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(body.into());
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

pub fn refuse(status: StatusCode, message: &str) -> Response {
    of_reply(Reply::refusal(status.as_u16(), message.into(), None))
}

/// What the client sends after such a request is never read. `allowed` lists the route's methods.
pub fn closing(mut response: Response, allowed: &'static str) -> Response {
    let fixed = [(header::CONNECTION, "close"), (header::ALLOW, allowed)];
    response.headers_mut().extend(fixed.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Of the two kinds of 503, only this has `Retry-After`: a search that is too long would be so again.
pub fn busy() -> Response {
    let message = "the server is busy: try again in a few seconds";
    let mut response = refuse(StatusCode::SERVICE_UNAVAILABLE, message);
    response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("2"));
    response
}

pub fn own_fault() -> Response {
    refuse(StatusCode::INTERNAL_SERVER_ERROR, "a fault in setrograde: please report it")
}

pub fn of_reply(reply: Reply) -> Response {
    respond(StatusCode::from_u16(reply.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR), JSON, reply.json)
}
