//! How many men and kings each side has.

use setrograde_games::draughts::{Board, Force, Pieces, Rules, Variant};
use setrograde_games::{InputError, quote};
use std::{fmt, str::FromStr};

/// One side's men and kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Material {
    pub men: u8,
    pub kings: u8,
}

impl Material {
    /// How many values [`number`](Self::number) has for the sides that tables can hold.
    pub const COUNT: usize = 55;

    /// The most pieces that a side can have in a table.
    #[inline]
    pub const fn most_pieces(board: Board) -> u8 {
        match board.size() {
            32 => 9,
            50 => 6,
            _ => 4,
        }
    }

    /// The material of some pieces.
    #[inline]
    pub const fn of(pieces: Pieces) -> Material {
        Material { men: pieces.men.count_ones() as u8, kings: pieces.kings.count_ones() as u8 }
    }

    /// Every way to have so many pieces, most kings first.
    pub fn with_pieces(pieces: u8) -> impl Iterator<Item = Material> + Clone {
        (0..=pieces).map(move |men| Material { men, kings: pieces - men })
    }

    /// Those of [`with_pieces`](Self::with_pieces) that a game's tables have.
    pub fn in_game(variant: Variant, pieces: u8) -> impl Iterator<Item = Material> + Clone {
        Material::with_pieces(pieces).filter(move |side| side.kings == 0 || variant.rules().has_kings())
    }

    /// Men and kings.
    #[inline]
    pub const fn pieces(self) -> u8 {
        self.men.saturating_add(self.kings)
    }

    /// Its place in the order of pieces, then men.
    #[inline]
    pub const fn number(self) -> usize {
        self.pieces() as usize * (self.pieces() as usize + 1) / 2 + self.men as usize
    }

    /// With one king or one man fewer, if it has one.
    #[inline]
    pub fn without(self, is_king: bool) -> Option<Material> {
        let men = self.men.checked_sub(u8::from(!is_king))?;
        let kings = self.kings.checked_sub(u8::from(is_king))?;
        Some(Material { men, kings })
    }

    /// With one man crowned, if it has one and the game goes on after that.
    pub fn crowned(self, rules: &Rules) -> Option<Material> {
        rules.has_kings().then_some(Material { men: self.men.checked_sub(1)?, kings: self.kings + 1 })
    }
}

/// The positions with certain material, and one side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Slice {
    pub mover: Material,
    pub opponent: Material,
}

impl Slice {
    /// The slice of a position's [`sides`](setrograde_games::draughts::Position::sides).
    #[inline]
    pub const fn of([mover, opponent]: [Pieces; 2]) -> Slice {
        Slice { mover: Material::of(mover), opponent: Material::of(opponent) }
    }

    /// With the other side to move.
    #[inline]
    pub const fn reversed(self) -> Slice {
        Slice { mover: self.opponent, opponent: self.mover }
    }

    /// As the draw rules see it.
    #[inline]
    pub fn forces(self) -> [Force; 2] {
        [self.mover, self.opponent].map(|Material { men, kings }| Force { men, kings })
    }

    /// Whether both sides have a move that can be undone, so that play can go round in a circle.
    #[inline]
    pub const fn has_cycles(self, board: Board) -> bool {
        board.is_orthogonal() || self.mover.kings > 0 && self.opponent.kings > 0
    }

    /// The same.
    ///
    /// # Errors
    /// If it has kings, and the game has none.
    pub fn in_game(self, variant: Variant) -> Result<Slice, InputError> {
        if self.kings() > 0 && !variant.rules().has_kings() {
            return Err(InputError::new(format!("{} has no slice {self}: name one with men alone", variant.name())));
        }
        Ok(self)
    }

    /// The kings of both sides.
    #[inline]
    pub const fn kings(self) -> u8 {
        self.mover.kings.saturating_add(self.opponent.kings)
    }

    /// The pieces of both sides.
    #[inline]
    pub const fn pieces(self) -> u8 {
        self.mover.pieces().saturating_add(self.opponent.pieces())
    }
}

impl fmt::Display for Slice {
    /// Such as `1m2k-0m3k`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}m{}k-{}m{}k", self.mover.men, self.mover.kings, self.opponent.men, self.opponent.kings)
    }
}

impl FromStr for Slice {
    type Err = InputError;

    /// Reads `1m2k-0m3k`, `2k1m v 3k`, or the four counts, as in `1,2,0,3` or `1203`.
    fn from_str(text: &str) -> Result<Slice, InputError> {
        let lower = text.to_ascii_lowercase().replace("vs", "v");
        let side = |text: &str| {
            let mut counts = [None; 2];
            for part in text.replace([' ', '+'], "").split_inclusive(['m', 'k']) {
                let count = part.strip_suffix(['m', 'k'])?.parse::<u8>().ok()?;
                counts[usize::from(part.ends_with('k'))].replace(count).is_none().then_some(())?;
            }
            Some(counts.map(|count| count.unwrap_or(0)))
        };
        let by_letters =
            || lower.split_once(['-', 'v', ':']).and_then(|(ours, theirs)| Some([side(ours)?, side(theirs)?].concat()));
        let by_digits =
            || lower.chars().filter(|&c| !", \t-v".contains(c)).map(|c| Some(c.to_digit(10)? as u8)).collect();
        match by_letters().or_else(by_digits).as_deref() {
            Some(&[a, b, c, d]) if a | b > 0 && c | d > 0 => {
                Ok(Slice { mover: Material { men: a, kings: b }, opponent: Material { men: c, kings: d } })
            }
            _ => Err(InputError::new(format!(
                "{} is not a slice: give the mover's men and kings, then the opponent's, as in 1m2k-0m3k, with a \
                 piece on each side",
                quote(text)
            ))),
        }
    }
}
