//! The order in which the hands around a compass are read.

use crate::bridge::Seat;

pub const COMPASS: [Seat; 4] = [Seat::North, Seat::West, Seat::East, Seat::South];

/// Compasses side by side have a row with each North, and then a row with each West and East.
pub fn boards_abreast(hands_a_row: &[usize]) -> usize {
    match hands_a_row {
        [norths, sides, ..] if *sides == 2 * norths => *norths,
        _ => 1,
    }
}
