//! The federations' rules that end a game as a draw after so many moves. Tables ignore them, so a player must be told.

/// What starts a rule's count again, apart from the rule ceasing to apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Restart {
    Never,
    CaptureOrMan,
    CaptureOrCrowning,
}

/// The positions that a rule is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    Any,
    /// Both sides have a king, and there are from so many to so many pieces in all.
    KingsOnBothSides(u32, u32),
    /// A lone king, against at most so many pieces of which one is a king.
    LoneKing(u32),
    /// The same against three, where the lone king has the long diagonal to itself.
    LoneKingOnLongDiagonal,
    /// A lone king, against from three to so many kings and no men.
    LoneKingAgainstKings(u32),
}

/// A rule that makes a game a draw when it has gone on too long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawRule {
    pub(super) moves: usize,
    pub(super) scope: Scope,
    pub(super) restart: Restart,
    words: &'static str,
}

const fn rule(moves: usize, scope: Scope, restart: Restart, words: &'static str) -> DrawRule {
    DrawRule { moves, scope, restart, words }
}

const ONLY_KINGS: &str = "with no capture and no man moved";
const SAME_MATERIAL: &str = "with kings on both sides, and no capture or crowning";
const LONG_DIAGONAL: DrawRule =
    rule(5, Scope::LoneKingOnLongDiagonal, Restart::Never, "against a lone king on the long diagonal");

pub(super) const ENGLISH: &[DrawRule] = &[rule(40, Scope::Any, Restart::CaptureOrMan, ONLY_KINGS)];
pub(super) const ITALIAN: &[DrawRule] = &[rule(40, Scope::KingsOnBothSides(2, 24), Restart::CaptureOrMan, ONLY_KINGS)];
pub(super) const INTERNATIONAL: &[DrawRule] = &[
    rule(25, Scope::Any, Restart::CaptureOrMan, ONLY_KINGS),
    rule(16, Scope::LoneKing(3), Restart::Never, "of three pieces against a lone king"),
    rule(5, Scope::LoneKing(2), Restart::Never, "of two pieces or one against a lone king"),
    LONG_DIAGONAL,
];
pub(super) const RUSSIAN_AND_BRAZILIAN: &[DrawRule] = &[
    rule(15, Scope::Any, Restart::CaptureOrMan, ONLY_KINGS),
    rule(15, Scope::LoneKingAgainstKings(12), Restart::Never, "of three or more kings against one"),
    rule(5, Scope::KingsOnBothSides(2, 3), Restart::CaptureOrCrowning, SAME_MATERIAL),
    rule(30, Scope::KingsOnBothSides(4, 5), Restart::CaptureOrCrowning, SAME_MATERIAL),
    rule(60, Scope::KingsOnBothSides(6, 7), Restart::CaptureOrCrowning, SAME_MATERIAL),
    LONG_DIAGONAL,
];
/// Brazilian is also played by International's rules, of which this one is stricter than any of those above.
pub(super) const BRAZILIAN_TOO: &[DrawRule] = &[rule(
    16,
    Scope::LoneKing(3),
    Restart::Never,
    "of three pieces against a lone king, where International's limit is used",
)];
pub(super) const POOL: &[DrawRule] = &[
    rule(30, Scope::Any, Restart::CaptureOrMan, ONLY_KINGS),
    rule(13, Scope::LoneKingAgainstKings(3), Restart::Never, "of three kings against one"),
];

impl std::fmt::Display for DrawRule {
    /// Such as `25 moves with no capture and no man moved`, where a move is one by each side.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} moves {}", self.moves, self.words)
    }
}
