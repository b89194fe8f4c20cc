//! The value of a Bridge position.

use std::fmt;

/// The tricks that the side to move takes from here on, with the trick in progress, when both sides play best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoverTricks(pub u8);

impl fmt::Display for MoverTricks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
