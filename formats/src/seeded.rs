//! The settings of this crate's property tests.

use proptest::test_runner::{Config, RngSeed};

/// So many cases, the same in every run, with no file written on a failure.
pub fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
