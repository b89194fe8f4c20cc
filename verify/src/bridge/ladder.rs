//! A number of tricks for every ending of a shape, as nested sets.

use super::layer::Set;

/// One for each trick of a deal.
pub const RUNGS: usize = 13;

/// The value of an ending is the number of rungs that it is in.
///
/// Sets make the better of two values a union or an intersection. Values that differ by a constant have the same sets on
/// other rungs, so they share their nodes and the work done on them.
#[derive(Clone, Copy)]
pub struct Ladder {
    /// For each number, the endings in which the leader's side takes more tricks than that.
    pub more_than: [Set; RUNGS],
}

impl Ladder {
    #[inline]
    pub fn constant(tricks: u8) -> Ladder {
        Ladder { more_than: std::array::from_fn(|rung| Set::constant(rung < tricks.into())) }
    }

    /// The sets of a rung on which two values differ.
    pub fn difference(&self, other: &Ladder) -> Option<[Set; 2]> {
        self.more_than.into_iter().zip(other.more_than).map(<[Set; 2]>::from).find(|[a, b]| a != b)
    }
}
