//! What every part of the search gives back.

/// The answer to "does the leader's side take so many tricks?", and how far it reaches beyond one layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// Whether it takes them.
    pub holds: bool,
    /// The *ranks that matter*: in each lane, every bit from 14 down to the lowest card that mattered. The answer is the
    /// same however the lower cards are exchanged within their suits, while each hand keeps its lengths.
    pub ranks: u64,
}
