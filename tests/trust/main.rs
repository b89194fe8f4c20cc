//! What the library promises when files are forged, replaced or shared.

mod files;
mod forgery;
mod live_readers;
mod parameters;
mod two_builders;
mod wrong_values;
