//! The builder, the probes and the verifier of the `Game` trait.

mod graphs;
mod kalah;
mod rules;
mod stopping;

#[test]
fn the_manual_shows_the_example_that_is_run() {
    assert!(include_str!("../../docs/own-game.md").contains(include_str!("../../examples/own-game/src/main.rs")));
}
