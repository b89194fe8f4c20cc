//! The calls of DDS 3.1, which include those of 2.9, with its layouts and return codes. Tables come from `SETROGRADE_DIR`.
//!
//! Pointers are taken as `Option<&T>`, which has the same layout, so a null one gives an error code.

#![allow(non_snake_case, reason = "these are the names in DDS")]

mod boards;
mod codes;
mod context;
mod input;
mod layouts;
mod par;
mod play;
#[cfg(feature = "python")]
mod python;
mod resources;
mod tables;
