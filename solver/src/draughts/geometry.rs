//! Distances on a board, by bit number.

use setrograde_games::draughts::squares;
use setrograde_probe::draughts::{Colour, Variant};

/// A number for each square.
pub type BySquare = [u8; 64];

pub struct Geometry {
    /// For each colour, the rows that a man must go to be crowned.
    pub rows_to_go: [BySquare; 2],
    /// 0 on the middle squares, and one more for each ring round them.
    pub off_centre: BySquare,
    /// The steps to the nearer double corner, where a king is hardest to trap.
    pub to_refuge: BySquare,
    /// The squares on which no piece can be jumped.
    pub edge: u64,
    /// The steps that a king takes from one square to another.
    pub steps: [BySquare; 64],
}

impl Geometry {
    pub fn new(variant: Variant) -> Geometry {
        let last = variant.board().side() - 1;
        let mut geometry = Geometry {
            rows_to_go: [[0; 64]; 2],
            off_centre: [0; 64],
            to_refuge: [0; 64],
            edge: 0,
            steps: [[0; 64]; 64],
        };
        for bit in squares(variant.board().all()) {
            let (row, column) = variant.coordinates(bit);
            geometry.rows_to_go[Colour::Black as usize][bit] = (last - row) as u8;
            geometry.rows_to_go[Colour::White as usize][bit] = row as u8;
            geometry.off_centre[bit] = ((2 * row).abs_diff(last).max((2 * column).abs_diff(last)) / 2) as u8;
            for other in squares(variant.board().all()) {
                let (other_row, other_column) = variant.coordinates(other);
                geometry.steps[bit][other] = row.abs_diff(other_row).max(column.abs_diff(other_column)) as u8;
            }
            geometry.edge |= u64::from(row % last == 0 || column % last == 0) << bit;
        }
        // The first square of the first row is in one double corner, and the last of the last in the other.
        let far_corner = variant.board().span() - 1;
        geometry.to_refuge = std::array::from_fn(|bit| geometry.steps[bit][0].min(geometry.steps[bit][far_corner]));
        geometry
    }
}

/// The sum over a set of squares.
#[inline]
pub fn sum(set: u64, numbers: &BySquare) -> i32 {
    squares(set).map(|bit| i32::from(numbers[bit])).sum()
}

#[inline]
pub fn count(set: u64) -> i32 {
    set.count_ones() as i32
}
