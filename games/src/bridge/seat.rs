//! The four players.

use crate::input::{InputError, quote, refuse};
use std::{fmt, str::FromStr};

/// A player, numbered clockwise from North.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Seat {
    North,
    East,
    South,
    West,
}

impl Seat {
    /// Clockwise from North.
    pub const ALL: [Seat; 4] = [Seat::North, Seat::East, Seat::South, Seat::West];

    /// The seat so many places clockwise.
    #[inline]
    pub const fn after(self, places: usize) -> Seat {
        Self::ALL[(self as usize + places % 4) % 4]
    }

    /// Whether the two are the same player or partners.
    #[inline]
    pub const fn sides_with(self, other: Seat) -> bool {
        (self as u8 ^ other as u8) & 1 == 0
    }

    /// `North`, `East`, `South` or `West`.
    pub const fn name(self) -> &'static str {
        ["North", "East", "South", "West"][self as usize]
    }

    /// `North-South` or `East-West`.
    pub const fn side_name(self) -> &'static str {
        ["North-South", "East-West"][self as usize % 2]
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name()[..1])
    }
}

impl FromStr for Seat {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = text.trim();
        let named = |seat: &Seat| [seat.name(), &seat.name()[..1]].iter().any(|name| text.eq_ignore_ascii_case(name));
        let Some(seat) = Self::ALL.into_iter().find(named) else {
            refuse!("unknown seat {}: use N, E, S or W, or the name in full", quote(text))
        };
        Ok(seat)
    }
}
