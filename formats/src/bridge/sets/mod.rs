//! The packed form of `sets` tables. A block holds a run of shapes, with the classifiers that they share.
//!
//! [`write`](mod@write) packs [solutions](super::Solution) into a block's five [`streams`], [`read`] unpacks and checks
//! them, and [`block`] holds the result. `docs/format.md` specifies the bytes.
//!
//! Whatever repeats is stored once, and is a *reference* after that. Take a block's first shape, whose suits have 2, 3, 1
//! and 1 classes. The first two suits have lengths that differ. Its grid has a row of two cells for each class of the
//! second suit, and the first and last rows are equal:
//!
//! ```text
//! grid                     2 1 | 1 1 | 2 1
//!
//! classifier references    1 1 0 0            two new classifiers, and two suits of one class
//! classifiers              the nodes of the two that are new
//! row references                 0     1      the first row needs none; then a new row, and row 0 again
//! rows                     2 1   1 1
//! ```
//!
//! If a later shape has a suit with the lengths and the classifier of that first suit, its reference is 2: the first
//! classifier of those lengths in the block.

mod block;
mod read;
mod streams;
mod write;

pub use block::SetBlock;
pub use write::SetWriter;
