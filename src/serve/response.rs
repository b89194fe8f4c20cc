//! Responses, and the status that each kind of failure has.

use super::Site;
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use setrograde_catalogue::Fault;
use setrograde_probe::{Error, Result};
use setrograde_schema::{Json, Refusal};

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
    respond(status, JSON, Refusal { error: message.into(), fields: None }.to_json().to_string())
}

/// What the client sends after such a request is never read. `allowed` lists the route's methods.
pub fn closing(mut response: Response, allowed: &'static str) -> Response {
    let fixed = [(header::CONNECTION, "close"), (header::ALLOW, allowed)];
    response.headers_mut().extend(fixed.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Of the two kinds of 503, only this has `Retry-After`: a search that is too long would be so again.
pub fn busy() -> Response {
    let message = "the server is busy: try again in a few seconds, or use the command line";
    let mut response = refuse(StatusCode::SERVICE_UNAVAILABLE, message);
    response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("2"));
    response
}

pub fn own_fault() -> Response {
    refuse(StatusCode::INTERNAL_SERVER_ERROR, "a fault in setrograde: please report it")
}

pub fn of_fault(fault: &Fault) -> Response {
    respond(
        StatusCode::BAD_REQUEST,
        JSON,
        Refusal {
            error: fault.error.to_string(),
            fields: Some(fault.fields.iter().map(ToString::to_string).collect()),
        }
        .to_json()
        .to_string(),
    )
}

pub fn of_result(site: &Site, result: Result<String>) -> Response {
    match result {
        Ok(json) => respond(StatusCode::OK, JSON, json),
        Err(error @ Error::Input(_)) => refuse(StatusCode::BAD_REQUEST, &error.to_string()),
        Err(error @ Error::NotCovered(_)) => refuse(StatusCode::NOT_FOUND, &site.message(&error)),
        Err(error) => refuse(StatusCode::INTERNAL_SERVER_ERROR, &site.message(&error)),
    }
}
