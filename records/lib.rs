//! The hashes of our own builds.

/// The hash of every file of the published builds, as `sha256sum` lists them. It is for the catalogue's
/// `VerifyRequest::published`.
pub const PUBLISHED_HASHES: &str = concat!(
    include_str!("antidraughts.sha256"),
    include_str!("awari.sha256"),
    include_str!("brazilian.sha256"),
    include_str!("breakthrough.sha256"),
    include_str!("bridge-engine.sha256"),
    include_str!("bridge.sha256"),
    include_str!("checkers.sha256"),
    include_str!("chinese-checkers.sha256"),
    include_str!("czech.sha256"),
    include_str!("frisian.sha256"),
    include_str!("giveaway.sha256"),
    include_str!("international.sha256"),
    include_str!("italian.sha256"),
    include_str!("killer.sha256"),
    include_str!("pool.sha256"),
    include_str!("russian.sha256"),
    include_str!("spanish.sha256"),
    include_str!("turkish.sha256"),
);
