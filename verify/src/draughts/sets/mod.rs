//! The proof of a tile, on sets of positions at a time.
//!
//! A *line* fixes one side's placement, and has a bit for each placement of the other. Those bits are its *lanes*. The side
//! that is not to move is the *waiter*. The proof has three parts:
//!
//! 1. Give every cell a value: the stored one; or where the mover must capture, that of its best capture; or where a
//!    table leaves out a position, what follows from its moves.
//! 2. Check that each stored value is the best of its successors'.
//! 3. Check that no win or loss rests on a cycle.
//!
//! | Module | Its job |
//! |---|---|
//! | [`tile`], [`side`] | The three parts in order, and what they share of each face |
//! | [`faces`] | Part 1, for the tile and for every face that a move leads to |
//! | [`stored`], [`proved`] | What the tables hold, and what the proof keeps in scratch of the values that it has proved |
//! | [`captures`], [`capturers`] | The best capture in each lane, and the lanes sorted by the piece that captures |
//! | [`successors`], [`steps`] | Part 2, and the quiet moves that it follows |
//! | [`grounding`] | Part 3 |
//! | [`unstored`] | The positions with a threat, and any others that a table of values leaves out |
//! | [`suspects`] | The position to blame, if the proof fails |
//! | [`count`] | The hash and tally of a face |
//! | [`grid`], [`score`], [`band`] | Matrices of bits, 64 values at once, and the squares that each lane leaves vacant |
//! | [`kept`] | What is remembered between tiles |
//! | [`marks`] | The proof of what the draw rules need, once the values are proved |
//!
//! The builder works on bits too, but none of this is its code, and the methods differ where mistakes are likeliest. It fixes
//! the side that captures and guesses where the victims stand; this fixes the victims, and walks the routes among them.

mod band;
mod capturers;
mod captures;
mod count;
mod faces;
mod grid;
mod grounding;
mod kept;
mod marks;
mod proved;
mod score;
mod side;
mod steps;
mod stored;
mod successors;
mod suspects;
mod tile;
mod unstored;

pub use faces::Faces;
pub use kept::{Kept, Reservation};
pub use marks::prove as prove_marks;
pub use proved::Unsaved;
pub use score::planes;
pub use suspects::Suspect;
pub use tile::{Verdict, prove};
