//! What the writer and the reader of a block agree on: its streams, its references, and the bytes of a shape.

use crate::bridge::{Lengths, Shape};

/// The classifier reference of a suit whose words are all of one class.
pub const ONE_CLASS: u64 = 0;
/// That of a suit whose classifier comes next in the stream of classifiers.
pub const NEW_CLASSIFIER: u64 = 1;
/// From here up, a reference numbers the block's earlier classifiers of the same lengths.
pub const EARLIER_CLASSIFIERS: u64 = 2;

/// The row reference of a row that comes next in the stream of rows.
pub const NEW_ROW: u32 = 0;
/// From here up, a reference numbers the shape's earlier rows.
pub const EARLIER_ROWS: u32 = 1;

/// Two bytes for the lengths of each of the three longest suits, and one for trumps. The fourth suit has what is left.
pub const SHAPE_BYTES: usize = 7;
/// In place of the number of the trump suit.
const NO_TRUMPS: u8 = 4;

/// The parts of a block. Like bytes compress best together, so each kind has a stream of its own.
#[derive(Default)]
pub struct Streams {
    /// A run for each of the [`SHAPE_BYTES`]. Neighbours differ little, so a byte is stored as the change from the last.
    pub shapes: Vec<u8>,
    /// One for each suit of each shape.
    pub classifier_references: Vec<u8>,
    pub classifiers: Vec<u8>,
    /// One for each row of each grid, except its first.
    pub row_references: Vec<u8>,
    pub rows: Vec<u8>,
}

impl Streams {
    pub fn from_stored_order([shapes, classifier_references, classifiers, row_references, rows]: [Vec<u8>; 5]) -> Self {
        Streams { shapes, classifier_references, classifiers, row_references, rows }
    }

    pub fn in_stored_order(&mut self) -> [&mut Vec<u8>; 5] {
        [
            &mut self.shapes,
            &mut self.classifier_references,
            &mut self.classifiers,
            &mut self.row_references,
            &mut self.rows,
        ]
    }
}

pub fn shape_to_bytes(shape: &Shape) -> [u8; SHAPE_BYTES] {
    let [first, second, third, _] = shape.suits().map(|suit| suit.digits().to_le_bytes());
    let trumps = shape.trumps().map_or(NO_TRUMPS, |suit| suit as u8);
    [first[0], first[1], second[0], second[1], third[0], third[1], trumps]
}

/// The shape of so many tricks that has these bytes, if there is one.
#[inline]
pub fn shape_from_bytes(tricks: u8, [suits @ .., trumps]: [u8; SHAPE_BYTES]) -> Option<Shape> {
    let lengths = |suit: usize| Lengths::from_digits(u16::from_le_bytes([suits[2 * suit], suits[2 * suit + 1]]));
    let trumps = (trumps != NO_TRUMPS).then_some(trumps.into());
    Shape::from_longest(tricks, std::array::from_fn(lengths), trumps)
}
