//! The C interface. The comments here are those of `include/setrograde.h`.

#![allow(non_camel_case_types, reason = "these are the names in C")]
#![allow(clippy::missing_safety_doc, reason = "one rule for pointers opens the header")]

mod boundary;
mod bridge;
mod catalogue;
mod checksums;
mod draughts;
mod draughts_dump;
mod draughts_rules;
mod draughts_solver;
mod files;
mod finite;
mod odds;
mod solver;
mod status;
mod tablebase;

pub use {draughts::*, solver::*};
