//! What our own crates share. **None of it is part of the public interface**: any release may change or remove it.

pub use crate::verification::{ProofRun, Prover, Scope, verify_with};
