//! What the library promises when files are forged, replaced or shared.

#[path = "../damaging/mod.rs"]
mod damaging;
mod files;
mod forgery;
mod left_out;
mod live_readers;
mod parameters;
mod two_builders;
mod wrong_marks;
mod wrong_values;
