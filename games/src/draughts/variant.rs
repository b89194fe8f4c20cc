//! What differs from one draughts game to another.

use super::Board;

/// Which of several captures a player may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Any.
    Free,
    /// One that takes the most pieces.
    MostPieces,
    /// The most pieces; then with a king; then the most kings; then the route that meets kings earliest.
    Italian,
}

/// What happens to a man that reaches the far row during a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crowning {
    /// It jumps on as a man if it can, and is crowned only if it stops there. A man that captures only forward stops.
    AtTheEnd,
    /// It is crowned, and jumps on as a king.
    AtOnce,
}

/// How squares are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// From 1, left to right from Black's side.
    Numbers,
    /// The same, on a board whose dark corners are on the players' right.
    Mirrored,
    /// As in chess.
    Algebraic,
}

/// The rules of a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its board.
    pub board: Board,
    /// The pieces that a side starts with.
    pub men: u8,
    /// Whether men capture backward too.
    pub men_capture_backward: bool,
    /// Whether men may capture kings.
    pub men_capture_kings: bool,
    /// Whether kings move and capture at any distance.
    pub flying_kings: bool,
    /// Which captures are allowed.
    pub choice: Choice,
    /// When a capturing man is crowned.
    pub crowning: Crowning,
    /// Whether the side with no move wins.
    pub giveaway: bool,
    /// How squares are written.
    pub numbering: Numbering,
    /// What stands between the squares of a capture.
    pub capture_sign: char,
}

/// A draughts game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Variant {
    English,
    International,
    Russian,
    Brazilian,
    Italian,
    Pool,
    Giveaway,
}

const ENGLISH: Rules = Rules {
    name: "checkers",
    board: Board::SMALL,
    men: 12,
    men_capture_backward: false,
    men_capture_kings: true,
    flying_kings: false,
    choice: Choice::Free,
    crowning: Crowning::AtTheEnd,
    giveaway: false,
    numbering: Numbering::Numbers,
    capture_sign: 'x',
};
const POOL: Rules = Rules { name: "pool", men_capture_backward: true, flying_kings: true, ..ENGLISH };

static RULES: [Rules; 7] = [
    ENGLISH,
    Rules { name: "international", board: Board::LARGE, men: 20, choice: Choice::MostPieces, ..POOL },
    Rules { name: "russian", crowning: Crowning::AtOnce, numbering: Numbering::Algebraic, capture_sign: ':', ..POOL },
    Rules { name: "brazilian", choice: Choice::MostPieces, numbering: Numbering::Algebraic, ..POOL },
    Rules {
        name: "italian",
        men_capture_kings: false,
        choice: Choice::Italian,
        numbering: Numbering::Mirrored,
        ..ENGLISH
    },
    POOL,
    Rules { name: "giveaway", giveaway: true, ..ENGLISH },
];

impl Variant {
    /// Every variant.
    pub const ALL: &[Variant] = &[
        Variant::English,
        Variant::International,
        Variant::Russian,
        Variant::Brazilian,
        Variant::Italian,
        Variant::Pool,
        Variant::Giveaway,
    ];

    /// Its rules.
    #[inline]
    pub const fn rules(self) -> &'static Rules {
        &RULES[self as usize]
    }

    /// Its board.
    #[inline]
    pub const fn board(self) -> Board {
        self.rules().board
    }

    /// Its name on the command line, which is also its folder in a directory of tables.
    pub const fn name(self) -> &'static str {
        self.rules().name
    }

    /// The variant of this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Variant> {
        Self::ALL.iter().copied().find(|variant| variant.name() == name)
    }
}
