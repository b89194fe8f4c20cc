//! Why a part of a face was not scored.

use setrograde_formats::Error;
use setrograde_formats::draughts::Face;

#[derive(Debug)]
pub enum Setback {
    /// It needs this large face, which all the threads must first unpack together.
    Wants(Face),
    Failed(Error),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Setback {
        Setback::Failed(error)
    }
}

/// The result of work that [`Supply::retrying`](super::supply::Supply::retrying) may try again.
pub type Attempt<T = ()> = Result<T, Setback>;
