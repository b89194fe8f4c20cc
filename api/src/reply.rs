//! Replies, and the status that each kind of failure has.

use setrograde_catalogue::Fault;
use setrograde_probe::Error;
use setrograde_schema::{Json, Refusal};

/// Why a request has no answer.
#[derive(Debug)]
pub struct Failure {
    /// What is wrong.
    pub error: Error,
    /// The parameters at fault, where the route can tell.
    pub fields: Option<Vec<String>>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure { error, fields: None }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        Failure { error: fault.error, fields: Some(fault.fields) }
    }
}

/// An answer or a refusal.
#[derive(Debug)]
pub struct Reply {
    /// As in HTTP.
    pub status: u16,
    /// Its text.
    pub json: String,
}

impl Reply {
    pub(crate) const OK: u16 = 200;
    pub(crate) const BAD_REQUEST: u16 = 400;
    pub(crate) const NOT_FOUND: u16 = 404;
    pub(crate) const FAILED: u16 = 500;
    const TOO_LARGE: u16 = 413;

    /// A refusal, with the parameters at fault if they are known.
    pub fn refusal(status: u16, error: String, fields: Option<Vec<String>>) -> Reply {
        Reply { status, json: Refusal { error, fields }.to_json().to_string() }
    }

    /// For a path that is no [`Route`](crate::Route).
    pub fn no_route() -> Reply {
        let message = "there is no such route: try /api/tables, or /api/checkers?fen=W:WK18,K19:B3,K32";
        Reply::refusal(Reply::NOT_FOUND, message.into(), None)
    }

    /// For a body of more than [`LONGEST_BODY`](crate::LONGEST_BODY).
    pub fn too_large() -> Reply {
        Reply::refusal(Reply::TOO_LARGE, "the text has more than 1 MiB: split the file".into(), None)
    }
}
