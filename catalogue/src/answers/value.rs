//! The value of a position in any game.

use setrograde_probe::bridge::MoverTricks;
use setrograde_probe::draughts::{Outcome, Wdl};
use std::fmt;

/// What a position is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// Bridge.
    Tricks(MoverTricks),
    /// A win, draw or loss.
    Wdl(Wdl),
    /// The same, with its distance by the metric that was asked for.
    Distance(Outcome),
    /// What the mover gains, less what the other side gains, as the stones in Awari.
    Points(i8),
    /// A finite game's value, with its distance.
    #[non_exhaustive]
    Finite {
        /// The value.
        number: i8,
        /// Its word, if the game uses one.
        wdl: Option<Wdl>,
        /// None for the value of endless play.
        plies: Option<u16>,
    },
}

impl Value {
    /// Tricks or points; or 1, 0 and −1 for a win, a draw and a loss.
    pub fn number(self) -> i8 {
        match self {
            Value::Tricks(tricks) => tricks.0 as i8,
            Value::Points(points) | Value::Finite { number: points, .. } => points,
            Value::Wdl(wdl) | Value::Distance(Outcome { wdl, .. }) => match wdl {
                Wdl::Win => 1,
                Wdl::Draw => 0,
                Wdl::Loss => -1,
            },
        }
    }

    pub(crate) fn to_json(self) -> serde_json::Value {
        match self {
            Value::Tricks(_) | Value::Points(_) | Value::Finite { wdl: None, .. } => self.number().into(),
            Value::Wdl(wdl) | Value::Distance(Outcome { wdl, .. }) | Value::Finite { wdl: Some(wdl), .. } => {
                wdl.to_string().into()
            }
        }
    }
}

impl fmt::Display for Value {
    /// As batches and dumps write it. A distance follows a tab, and is `-` for a draw.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Tricks(tricks) => write!(f, "{tricks}"),
            Value::Wdl(wdl) => write!(f, "{wdl}"),
            Value::Distance(Outcome { wdl: Wdl::Draw, .. }) => write!(f, "draw\t-"),
            Value::Distance(Outcome { wdl, plies }) => write!(f, "{wdl}\t{plies}"),
            Value::Points(points) => write!(f, "{points}"),
            Value::Finite { number, wdl, plies } => {
                let value = wdl.map_or(Value::Points(*number), Value::Wdl);
                write!(f, "{value}\t{}", plies.map_or("-".into(), |plies| plies.to_string()))
            }
        }
    }
}
