//! The draughts games, each of which is its [`Rules`].

use super::{Board, Choice, Colour, Crowning, DrawRules, Numbering, Rules, TableSizes};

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
    Antidraughts,
    Killer,
    Breakthrough,
    Spanish,
    Czech,
    Frisian,
    Turkish,
}

const ENGLISH: Rules = Rules {
    name: "checkers",
    aliases: &["english", "american"],
    pdn_type: Some(21),
    board: Board::SMALL,
    men: 12,
    starts: Colour::Black,
    men_capture_backward: false,
    men_capture_kings: true,
    flying_kings: false,
    stops_behind_kings: false,
    lifts_at_once: false,
    choice: Choice::Free,
    crowning: Crowning::AtTheEnd,
    giveaway: false,
    numbering: Numbering::Numbers,
    capture_sign: 'x',
    draw_rules: DrawRules::FORTY_MOVES,
    // The further one side is ahead, the more surely it wins, and the longer are the runs of one value.
    table_sizes: TableSizes { values: [10_300, 4_200, 250], trend: 80, to_conversion: 40_000, to_end: 180_000 },
};

const POOL: Rules = Rules {
    name: "pool",
    aliases: &[],
    pdn_type: Some(23),
    men_capture_backward: true,
    flying_kings: true,
    draw_rules: DrawRules::POOL,
    table_sizes: TableSizes { values: [9_500; 3], trend: 100, to_conversion: 50_000, to_end: 125_000 },
    ..ENGLISH
};

const INTERNATIONAL: Rules = Rules {
    name: "international",
    pdn_type: Some(20),
    board: Board::LARGE,
    men: 20,
    starts: Colour::White,
    choice: Choice::MostPieces,
    draw_rules: DrawRules::INTERNATIONAL,
    table_sizes: TableSizes { values: [5_200; 3], trend: 100, to_conversion: 25_000, to_end: 60_000 },
    ..POOL
};

const RUSSIAN: Rules = Rules {
    name: "russian",
    pdn_type: Some(25),
    starts: Colour::White,
    crowning: Crowning::AtOnce,
    numbering: Numbering::Algebraic,
    capture_sign: ':',
    draw_rules: DrawRules::RUSSIAN,
    ..POOL
};

const BRAZILIAN: Rules = Rules {
    name: "brazilian",
    pdn_type: Some(26),
    starts: Colour::White,
    choice: Choice::MostPieces,
    numbering: Numbering::Algebraic,
    draw_rules: DrawRules::RUSSIAN,
    ..POOL
};

const ITALIAN: Rules = Rules {
    name: "italian",
    aliases: &[],
    pdn_type: Some(22),
    starts: Colour::White,
    men_capture_kings: false,
    choice: Choice::Italian,
    numbering: Numbering::Mirrored,
    table_sizes: TableSizes { values: [8_500; 3], trend: 100, to_conversion: 45_000, to_end: 180_000 },
    ..ENGLISH
};

const GIVEAWAY: Rules = Rules {
    name: "giveaway",
    aliases: &[],
    pdn_type: None,
    giveaway: true,
    draw_rules: DrawRules::NONE,
    table_sizes: TableSizes { values: [36_000; 3], trend: 100, to_conversion: 110_000, to_end: 240_000 },
    ..ENGLISH
};

const ANTIDRAUGHTS: Rules = Rules {
    name: "antidraughts",
    aliases: &["losing"],
    pdn_type: Some(98),
    giveaway: true,
    draw_rules: DrawRules::NONE,
    table_sizes: TableSizes { values: [16_700; 3], trend: 100, to_conversion: 65_000, to_end: 133_000 },
    ..INTERNATIONAL
};

const KILLER: Rules = Rules {
    name: "killer",
    pdn_type: None,
    stops_behind_kings: true,
    draw_rules: DrawRules::NONE,
    table_sizes: TableSizes { values: [6_200; 3], trend: 100, to_conversion: 39_000, to_end: 131_000 },
    ..INTERNATIONAL
};

const BREAKTHROUGH: Rules = Rules {
    name: "breakthrough",
    aliases: &["bt"],
    pdn_type: Some(96),
    flying_kings: false,
    crowning: Crowning::Wins,
    draw_rules: DrawRules::NONE,
    table_sizes: TableSizes { values: [4_700; 3], trend: 100, to_conversion: 20_000, to_end: 69_000 },
    ..INTERNATIONAL
};

const SPANISH: Rules = Rules {
    name: "spanish",
    aliases: &["portuguese"],
    pdn_type: Some(24),
    starts: Colour::White,
    flying_kings: true,
    choice: Choice::Spanish,
    numbering: Numbering::FromWhite,
    draw_rules: DrawRules::PORTUGUESE,
    table_sizes: TableSizes { values: [8_800; 3], trend: 100, to_conversion: 60_000, to_end: 129_000 },
    ..ENGLISH
};

const CZECH: Rules = Rules {
    name: "czech",
    aliases: &[],
    pdn_type: Some(29),
    choice: Choice::ByAKing,
    numbering: Numbering::Algebraic,
    draw_rules: DrawRules::NONE,
    ..SPANISH
};

const FRISIAN: Rules = Rules {
    name: "frisian",
    aliases: &["frysk"],
    pdn_type: Some(40),
    board: Board::FRISIAN,
    choice: Choice::Frisian,
    draw_rules: DrawRules::FRISIAN,
    table_sizes: TableSizes { values: [5_600; 3], trend: 100, to_conversion: 37_000, to_end: 78_000 },
    ..INTERNATIONAL
};

const TURKISH: Rules = Rules {
    name: "turkish",
    aliases: &[],
    pdn_type: Some(30),
    board: Board::TURKISH,
    men: 16,
    starts: Colour::White,
    flying_kings: true,
    lifts_at_once: true,
    choice: Choice::MostPieces,
    numbering: Numbering::Algebraic,
    draw_rules: DrawRules::TURKISH,
    table_sizes: TableSizes { values: [5_900; 3], trend: 100, to_conversion: 53_000, to_end: 121_000 },
    ..ENGLISH
};

/// In the order of [`Variant`].
static RULES: [Rules; Variant::ALL.len()] = [
    ENGLISH,
    INTERNATIONAL,
    RUSSIAN,
    BRAZILIAN,
    ITALIAN,
    POOL,
    GIVEAWAY,
    ANTIDRAUGHTS,
    KILLER,
    BREAKTHROUGH,
    SPANISH,
    CZECH,
    FRISIAN,
    TURKISH,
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
        Variant::Antidraughts,
        Variant::Killer,
        Variant::Breakthrough,
        Variant::Spanish,
        Variant::Czech,
        Variant::Frisian,
        Variant::Turkish,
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
