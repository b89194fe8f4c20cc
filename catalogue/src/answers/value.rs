//! The value of a position in any game.

use setrograde_probe::bridge::MoverTricks;
use setrograde_probe::draughts::{Metric, Outcome, Wdl};
use setrograde_schema as schema;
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

    pub(crate) fn schema(self) -> schema::Value {
        match self {
            Value::Wdl(wdl) => schema::Value::Word(word(wdl)),
            _ => schema::Value::Number(self.number()),
        }
    }
}

pub(crate) fn word(wdl: Wdl) -> schema::Wdl {
    match wdl {
        Wdl::Win => schema::Wdl::Win,
        Wdl::Draw => schema::Wdl::Draw,
        Wdl::Loss => schema::Wdl::Loss,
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

impl Valuation {
    /// A draughts outcome, which has a distance only by a metric that counts one.
    pub fn of(Outcome { wdl, plies }: Outcome, metric: Metric) -> Valuation {
        let has_metric = metric != Metric::Wdl;
        Valuation { value: Value::Wdl(wdl), has_metric, plies: (has_metric && wdl != Wdl::Draw).then_some(plies) }
    }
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
