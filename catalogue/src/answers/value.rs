//! The value of a position in any game.

use setrograde_probe::bridge::MoverTricks;
use setrograde_probe::draughts::Wdl;
use std::fmt;

/// What a position is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// Bridge.
    Tricks(MoverTricks),
    /// A win, draw or loss.
    Wdl(Wdl),
    /// What the mover gains, less what the other side gains, as the stones in Awari.
    Points(i8),
}

impl Value {
    /// Tricks or points; or 1, 0 and −1 for a win, a draw and a loss.
    pub fn number(self) -> i8 {
        match self {
            Value::Tricks(tricks) => tricks.0 as i8,
            Value::Points(points) => points,
            Value::Wdl(Wdl::Win) => 1,
            Value::Wdl(Wdl::Draw) => 0,
            Value::Wdl(Wdl::Loss) => -1,
        }
    }

    pub(crate) fn to_json(self) -> serde_json::Value {
        match self {
            Value::Wdl(wdl) => wdl.to_string().into(),
            _ => self.number().into(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Wdl(wdl) => wdl.fmt(f),
            _ => self.number().fmt(f),
        }
    }
}

/// A value, with its distance if the question has a metric that counts one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Valuation {
    /// The value.
    pub value: Value,
    /// Whether a distance was asked for.
    pub has_metric: bool,
    /// That distance. The value of endless play, such as a draw, has none.
    pub plies: Option<u16>,
}

impl From<Value> for Valuation {
    fn from(value: Value) -> Valuation {
        Valuation { value, has_metric: false, plies: None }
    }
}

impl fmt::Display for Valuation {
    /// As batches and dumps write it. A distance follows a tab, and is `-` where there is none.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies {
            Some(plies) => write!(f, "{}\t{plies}", self.value),
            None if self.has_metric => write!(f, "{}\t-", self.value),
            None => self.value.fmt(f),
        }
    }
}
