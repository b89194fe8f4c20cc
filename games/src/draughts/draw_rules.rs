//! The federations' rules that end a game as a draw after so many moves. `docs/draw-rules.md` gives their sources, and
//! the reading that is taken of each.
//!
//! A position is under at most two. The *idle rule* counts moves of kings alone, so any capture or man's move starts it
//! again. A *material rule* is for certain pieces, and runs on through a man's step.

use super::{Pieces, Variant};
use std::fmt;

/// What starts a rule's count again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Restart {
    CaptureOrMan,
    CaptureOrCrowning,
    Capture,
    /// The game must be over in time.
    Never,
}

/// The pieces with which a count starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scope {
    Any,
    /// Both sides have a king, and there are from so many to so many pieces. There is also a man, or else the idle rule
    /// would always come first.
    KingsOnBothSides(u8, u8),
    /// A lone king, against from so many to so many pieces of which one is a king.
    LoneKing(u8, u8),
    /// The same, against kings and no men.
    LoneKingAgainstKings(u8, u8),
    /// A man or a king on each side.
    OneEach,
}

/// A rule that makes a game a draw when it has gone on too long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawRule {
    moves: u16,
    scope: Scope,
    restart: Restart,
    words: &'static str,
}

/// One side's men and kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Force {
    pub men: u8,
    pub kings: u8,
}

impl Force {
    /// That of some pieces.
    #[inline]
    pub const fn of(pieces: Pieces) -> Force {
        Force { men: pieces.men.count_ones() as u8, kings: pieces.kings.count_ones() as u8 }
    }

    #[inline]
    const fn pieces(self) -> u8 {
        self.men + self.kings
    }
}

const fn idle(moves: u16) -> Option<DrawRule> {
    Some(DrawRule {
        moves,
        scope: Scope::Any,
        restart: Restart::CaptureOrMan,
        words: "with no capture and no man moved",
    })
}

const fn same_material(moves: u16, least: u8, most: u8) -> DrawRule {
    let words = "with kings on both sides, and no capture or crowning";
    DrawRule { moves, scope: Scope::KingsOnBothSides(least, most), restart: Restart::CaptureOrCrowning, words }
}

const fn lone_king(moves: u16, least: u8, most: u8, words: &'static str) -> DrawRule {
    until_a_capture(moves, Scope::LoneKing(least, most), words)
}

const fn kings_against_one(moves: u16, most: u8, words: &'static str) -> DrawRule {
    DrawRule { moves, scope: Scope::LoneKingAgainstKings(3, most), restart: Restart::Never, words }
}

const fn until_a_capture(moves: u16, scope: Scope, words: &'static str) -> DrawRule {
    DrawRule { moves, scope, restart: Restart::Capture, words }
}

/// All the rules of one game that count moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawRules {
    idle: Option<DrawRule>,
    /// No two are for the same pieces.
    material: &'static [DrawRule],
}

impl DrawRules {
    pub(super) const NONE: DrawRules = DrawRules { idle: None, material: &[] };
    pub(super) const FORTY_MOVES: DrawRules = DrawRules { idle: idle(40), material: &[] };
    pub(super) const PORTUGUESE: DrawRules = DrawRules { idle: idle(20), material: &[] };
    pub(super) const INTERNATIONAL: DrawRules = DrawRules {
        idle: idle(25),
        material: &[
            lone_king(16, 3, 3, "of three pieces against a lone king"),
            lone_king(5, 1, 2, "of two pieces or one against a lone king"),
        ],
    };
    pub(super) const RUSSIAN: DrawRules = DrawRules {
        idle: idle(15),
        material: &[
            kings_against_one(15, 12, "of three or more kings against one"),
            same_material(30, 4, 5),
            same_material(60, 6, 7),
        ],
    };
    pub(super) const POOL: DrawRules =
        DrawRules { idle: idle(30), material: &[kings_against_one(13, 3, "of three kings against one")] };
    pub(super) const FRISIAN: DrawRules = DrawRules {
        idle: None,
        material: &[
            until_a_capture(2, Scope::LoneKingAgainstKings(1, 1), "of a king against a king"),
            until_a_capture(7, Scope::LoneKingAgainstKings(2, 2), "of two kings against one"),
        ],
    };
    pub(super) const TURKISH: DrawRules =
        DrawRules { idle: None, material: &[until_a_capture(2, Scope::OneEach, "with one piece each")] };
}

impl Variant {
    /// Whether it has any rule that counts moves.
    #[inline]
    pub fn has_draw_rules(self) -> bool {
        self.idle_rule().is_some() || !self.rules().draw_rules.material.is_empty()
    }

    /// The rule that counts moves of kings alone, if the game has one.
    #[inline]
    pub fn idle_rule(self) -> Option<&'static DrawRule> {
        self.rules().draw_rules.idle.as_ref()
    }

    /// The material rule that may be running with these pieces: one that [starts](DrawRule::starts_with) with them, or one
    /// that has run on through a capture.
    #[inline]
    pub fn material_rule(self, sides: [Force; 2]) -> Option<&'static DrawRule> {
        self.rules().draw_rules.material.iter().find(|rule| match rule.scope {
            Scope::LoneKingAgainstKings(_, most) if rule.restart == Restart::Never => {
                Scope::LoneKingAgainstKings(1, most).has(sides)
            }
            scope => scope.has(sides),
        })
    }
}

impl Scope {
    #[inline]
    fn has(self, [one, other]: [Force; 2]) -> bool {
        let [weaker, stronger] = if one.pieces() < other.pieces() { [one, other] } else { [other, one] };
        let both_have_kings = weaker.kings > 0 && stronger.kings > 0;
        let is_against_lone_king =
            |least, most| both_have_kings && weaker.pieces() == 1 && (least..=most).contains(&stronger.pieces());
        match self {
            Scope::Any => true,
            Scope::OneEach => weaker.pieces() == 1 && stronger.pieces() == 1,
            Scope::KingsOnBothSides(least, most) => {
                both_have_kings && one.men + other.men > 0 && (least..=most).contains(&(one.pieces() + other.pieces()))
            }
            Scope::LoneKing(least, most) => is_against_lone_king(least, most),
            Scope::LoneKingAgainstKings(least, most) => stronger.men == 0 && is_against_lone_king(least, most),
        }
    }
}

impl DrawRule {
    /// The moves that it allows each side.
    pub const fn moves(&self) -> u16 {
        self.moves
    }

    /// The plies that it allows. A win on the last of them stands, and so does a move that starts the count again.
    #[inline]
    pub const fn limit(&self) -> u16 {
        2 * self.moves
    }

    /// Whether its count starts when these pieces arise.
    #[inline]
    pub fn starts_with(&self, sides: [Force; 2]) -> bool {
        self.scope.has(sides)
    }

    /// Whether a material rule's count runs on from some pieces to others. The sides may be in either order.
    #[inline]
    pub fn runs_on(&self, before: [Force; 2], after: [Force; 2]) -> bool {
        let pieces = |sides: [Force; 2]| sides[0].pieces() + sides[1].pieces();
        let kings = |sides: [Force; 2]| sides[0].kings + sides[1].kings;
        match self.restart {
            Restart::CaptureOrMan => false,
            Restart::CaptureOrCrowning => pieces(before) == pieces(after) && kings(before) == kings(after),
            Restart::Capture => pieces(before) == pieces(after),
            Restart::Never => true,
        }
    }
}

impl fmt::Display for DrawRule {
    /// Such as `25 moves with no capture and no man moved`, where a move is one by each side.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} moves {}", self.moves, self.words)
    }
}
