//! The program as a user runs it.

mod bridge;
mod draughts;
mod finite;
mod long_builds;
mod program;
mod proofs;
mod serve;
mod solve;
