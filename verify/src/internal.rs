//! What our own crates share. **None of it is part of the public interface**: any release may change or remove it.

pub use crate::bytes::check_files;
pub use crate::cost::ProofCost;
pub use crate::draughts::region::prove_each_position;
pub use crate::expected::{Expected, Standing};
pub use crate::finite::distances::inputs_of_distances;
pub use crate::published::{Hashes, check_published};
pub use crate::records::Records;
pub use crate::remedy::{Remedy, is_stale};
pub use crate::report::MOST_LISTED;
