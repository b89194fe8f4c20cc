//! Odds, plans and x's, against plain lists of every layout.

mod batches;
mod case;
mod contracts;
mod counting;
mod proved;
mod sampled;
mod suit;
