//! The program as a user runs it.

mod bridge;
mod draughts;
mod program;
