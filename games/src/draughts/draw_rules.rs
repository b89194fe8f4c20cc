//! The federations' rules that end a game as a draw after so many moves. Tables ignore them, so a player must be told.

use super::{Colour, Move, Pieces, Position, Variant, squares};

/// What starts a rule's count again, apart from the rule ceasing to apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Restart {
    Never,
    CaptureOrMan,
    CaptureOrCrowning,
}

/// The positions that a rule is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scope {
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
    moves: usize,
    scope: Scope,
    restart: Restart,
    words: &'static str,
}

const fn rule(moves: usize, scope: Scope, restart: Restart, words: &'static str) -> DrawRule {
    DrawRule { moves, scope, restart, words }
}

const ONLY_KINGS: &str = "with no capture and no man moved";
const SAME_MATERIAL: &str = "with kings on both sides, and no capture or crowning";
const LONG_DIAGONAL: DrawRule =
    rule(5, Scope::LoneKingOnLongDiagonal, Restart::Never, "against a lone king on the long diagonal");

const ENGLISH: &[DrawRule] = &[rule(40, Scope::Any, Restart::CaptureOrMan, ONLY_KINGS)];
const ITALIAN: &[DrawRule] = &[rule(40, Scope::KingsOnBothSides(2, 24), Restart::CaptureOrMan, ONLY_KINGS)];
const INTERNATIONAL: &[DrawRule] = &[
    rule(25, Scope::Any, Restart::CaptureOrMan, ONLY_KINGS),
    rule(16, Scope::LoneKing(3), Restart::Never, "of three pieces against a lone king"),
    rule(5, Scope::LoneKing(2), Restart::Never, "of two pieces or one against a lone king"),
    LONG_DIAGONAL,
];
const RUSSIAN_AND_BRAZILIAN: &[DrawRule] = &[
    rule(15, Scope::Any, Restart::CaptureOrMan, ONLY_KINGS),
    rule(15, Scope::LoneKingAgainstKings(12), Restart::Never, "of three or more kings against one"),
    rule(5, Scope::KingsOnBothSides(2, 3), Restart::CaptureOrCrowning, SAME_MATERIAL),
    rule(30, Scope::KingsOnBothSides(4, 5), Restart::CaptureOrCrowning, SAME_MATERIAL),
    rule(60, Scope::KingsOnBothSides(6, 7), Restart::CaptureOrCrowning, SAME_MATERIAL),
    LONG_DIAGONAL,
];
/// Brazilian is also played by International's rules, of which this one is stricter than any of those above.
const BRAZILIAN_TOO: &[DrawRule] = &[rule(
    16,
    Scope::LoneKing(3),
    Restart::Never,
    "of three pieces against a lone king, where International's limit is used",
)];
const POOL: &[DrawRule] = &[
    rule(30, Scope::Any, Restart::CaptureOrMan, ONLY_KINGS),
    rule(13, Scope::LoneKingAgainstKings(3), Restart::Never, "of three kings against one"),
];

impl Variant {
    fn draw_rules(self) -> impl Iterator<Item = &'static DrawRule> {
        let codes: &[&[DrawRule]] = match self {
            Variant::English => &[ENGLISH],
            Variant::International => &[INTERNATIONAL],
            Variant::Russian => &[RUSSIAN_AND_BRAZILIAN],
            Variant::Brazilian => &[RUSSIAN_AND_BRAZILIAN, BRAZILIAN_TOO],
            Variant::Italian => &[ITALIAN],
            Variant::Pool => &[POOL],
            Variant::Giveaway => &[],
        };
        codes.iter().copied().flatten()
    }

    fn long_diagonal(self) -> u64 {
        let is_on_it = |&bit: &usize| {
            let (row, column) = self.coordinates(bit);
            row + column == 2 * self.board().width() - 1
        };
        squares(self.board().all()).filter(is_on_it).fold(0, |set, bit| set | 1 << bit)
    }
}

impl Scope {
    fn has(self, position: &Position) -> bool {
        let mut sides = [Colour::Black, Colour::White].map(|colour| position.pieces(colour));
        let count = |side: Pieces| side.all().count_ones();
        sides.sort_by_key(|&side| count(side));
        let [weaker, stronger] = sides;
        let both_have_kings = weaker.kings != 0 && stronger.kings != 0;
        let has_lone_king = both_have_kings && count(weaker) == 1;
        match self {
            Scope::Any => true,
            Scope::KingsOnBothSides(least, most) => {
                both_have_kings && (least..=most).contains(&(count(weaker) + count(stronger)))
            }
            Scope::LoneKing(most) => has_lone_king && count(stronger) <= most,
            Scope::LoneKingOnLongDiagonal => {
                let diagonal = position.variant().long_diagonal();
                has_lone_king && count(stronger) == 3 && weaker.all() & diagonal != 0 && stronger.all() & diagonal == 0
            }
            Scope::LoneKingAgainstKings(most) => {
                has_lone_king && stronger.men == 0 && (3..=most).contains(&count(stronger))
            }
        }
    }
}

impl DrawRule {
    /// After how many plies of a line it ends the game, if the line goes on from there.
    fn ends(&self, mut position: Position, line: &[Move]) -> Option<usize> {
        let mut counted = 0;
        for (plies, played) in line.iter().enumerate() {
            if counted == 2 * self.moves {
                return Some(plies);
            }
            let restarts = match self.restart {
                Restart::Never => false,
                Restart::CaptureOrMan => played.converts(),
                Restart::CaptureOrCrowning => played.captured() != 0 || played.crowns(),
            };
            counted = if restarts || !self.scope.has(&position) { 0 } else { counted + 1 };
            position = position.play_unchecked(played);
        }
        None
    }
}

impl std::fmt::Display for DrawRule {
    /// Such as `25 moves with no capture and no man moved`, where a move is one by each side.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} moves {}", self.moves, self.words)
    }
}

impl Position {
    /// The first rule that would end a line of play as a draw, and after how many plies. Counts start from this position.
    pub fn draw_rule_passed(&self, line: &[Move]) -> Option<(DrawRule, usize)> {
        let rules = self.variant().draw_rules();
        rules.filter_map(|rule| Some((*rule, rule.ends(*self, line)?))).min_by_key(|&(_, plies)| plies)
    }
}
