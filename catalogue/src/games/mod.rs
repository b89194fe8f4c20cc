//! The three families of games. Each has a file for each job.

pub mod bridge;
pub mod draughts;
pub mod finite;
