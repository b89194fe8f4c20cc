//! The hashes of our own builds, from `records/`.

/// The hash of every file of the published builds, as `sha256sum` lists them. It is for
/// [`VerifyRequest::published`](setrograde_catalogue::VerifyRequest::published).
pub const PUBLISHED_HASHES: &str = concat!(
    include_str!("../records/awari.sha256"),
    include_str!("../records/brazilian.sha256"),
    include_str!("../records/bridge-engine.sha256"),
    include_str!("../records/bridge.sha256"),
    include_str!("../records/checkers.sha256"),
    include_str!("../records/chinese-checkers.sha256"),
    include_str!("../records/giveaway.sha256"),
    include_str!("../records/international.sha256"),
    include_str!("../records/italian.sha256"),
    include_str!("../records/pool.sha256"),
    include_str!("../records/russian.sha256"),
);
