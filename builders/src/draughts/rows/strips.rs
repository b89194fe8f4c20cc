//! How the rows of a face are cut up, to be scored a few at a time.

use crate::draughts::bits::LANE_BITS;

/// Threads share a face in parts of about this many words, and of at most so many rows.
const PART: usize = 1 << 19;
const MOST_ROWS: usize = 1 << 14;

/// The rows of a part, in a face of so many columns.
pub fn rows_a_part(columns: usize) -> usize {
    (PART / columns.div_ceil(64)).clamp(1, MOST_ROWS)
}

/// The rows of a *strip*: a part that is a whole number of lanes high, so that it can be transposed on its own.
pub fn rows_a_strip(columns: usize) -> usize {
    rows_a_part(columns).next_multiple_of(LANE_BITS)
}
