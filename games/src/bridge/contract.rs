//! Contracts, and what they score at duplicate.

use super::{Seat, Strain};
use crate::input::{InputError, quote, refuse};
use std::{fmt, str::FromStr};

/// Which sides are vulnerable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Vulnerability {
    #[default]
    Neither,
    Both,
    NorthSouth,
    EastWest,
}

impl Vulnerability {
    /// In the order of DDS's numbers.
    pub const ALL: [Vulnerability; 4] = [Self::Neither, Self::Both, Self::NorthSouth, Self::EastWest];

    /// Whether a player is vulnerable.
    pub fn applies_to(self, seat: Seat) -> bool {
        self == Self::Both || self == Self::ALL[2 + seat as usize % 2]
    }

    /// The dealer and the vulnerability that are printed on a board of this number.
    pub fn of_board(number: u32) -> (Seat, Vulnerability) {
        let place = number.wrapping_sub(1) as usize % 16;
        (Seat::ALL[place % 4], [Self::Neither, Self::NorthSouth, Self::EastWest, Self::Both][(place + place / 4) % 4])
    }
}

impl fmt::Display for Vulnerability {
    /// As PBN has it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["None", "All", "NS", "EW"][*self as usize])
    }
}

impl FromStr for Vulnerability {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Ok(match text.trim().to_lowercase().replace(['-', '–', '—', '/', ' '], "").as_str() {
            "none" | "love" | "loveall" | "allwhite" | "neither" | "nobody" | "nil" | "o" | "0" | "" => Self::Neither,
            "all" | "gameall" | "allred" | "both" | "b" => Self::Both,
            "ns" | "northsouth" | "n" => Self::NorthSouth,
            "ew" | "eastwest" | "e" => Self::EastWest,
            _ => refuse!("unknown vulnerability {}: use None, NS, EW or All", quote(text.trim())),
        })
    }
}

/// The last bid of an auction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contract {
    /// From 1 to 7.
    pub level: u8,
    /// The strain.
    pub strain: Strain,
    /// 1 if it is doubled, and 2 if redoubled.
    pub doubles: u8,
    /// Who plays it.
    pub declarer: Seat,
}

impl Contract {
    /// From text such as `4HX` or `3NT`.
    pub(super) fn parse(text: &str, declarer: Seat) -> Option<Contract> {
        let (level, rest) = text.trim().split_at_checked(1)?;
        let strain = rest.trim_end_matches(['X', 'x', '*']);
        let level = level.parse().ok().filter(|level| (1..=7).contains(level))?;
        let doubles = rest.len() - strain.len();
        Some(Contract { level, strain: strain.parse().ok()?, doubles: doubles.min(2) as u8, declarer })
    }

    /// The tricks that make it.
    pub fn tricks(&self) -> u8 {
        self.level.saturating_add(6)
    }

    /// What North-South score at duplicate, if declarer's side takes so many tricks.
    pub fn score(&self, tricks: u8, vulnerability: Vulnerability) -> i32 {
        let is_vulnerable = vulnerability.applies_to(self.declarer);
        let level = i32::from(self.level);
        let overtricks = i32::from(tricks) - 6 - level;
        let doubles = i32::from(self.doubles.min(2));
        let undertrick = if is_vulnerable { 100 } else { 50 };
        let for_declarer = match (overtricks, doubles) {
            (..0, 0) => overtricks * undertrick,
            (..0, _) => -doubles * penalty(-overtricks, is_vulnerable),
            (_, 0) => making(level, self.strain, overtricks, is_vulnerable),
            _ => {
                bid_and_made(level, self.strain, 2 * doubles, is_vulnerable)
                    + doubles * (50 + 2 * undertrick * overtricks)
            }
        };
        if self.declarer.sides_with(Seat::North) { for_declarer } else { -for_declarer }
    }
}

impl FromStr for Contract {
    type Err = InputError;

    /// Reads `3NT by S`, `4♠X by West`, `4 hearts doubled by N`, `3NT S` or `3N-S`.
    fn from_str(text: &str) -> Result<Self, InputError> {
        let plain = text.trim().to_lowercase().replace("redoubled", "xx").replace("doubled", "x");
        let contract = plain.rsplit_once([' ', '-', '/']).and_then(|(bid, declarer)| {
            Contract::parse(&bid.trim_end().trim_end_matches(" by").replace(' ', ""), declarer.parse().ok()?)
        });
        let Some(contract) = contract else {
            refuse!("{} is not a contract: write the bid and the declarer, as in \"3NT by S\"", quote(text.trim()))
        };
        Ok(contract)
    }
}

impl fmt::Display for Contract {
    /// As PBN has it, without the declarer.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.level, self.strain, "X".repeat(self.doubles.min(2).into()))
    }
}

/// What a difference of scores is worth in International Match Points, by Law 78B.
pub fn imps(difference: i32) -> i32 {
    const STEPS: [u32; 24] = [
        20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600, 750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500,
        3000, 3500, 4000,
    ];
    difference.signum() * STEPS.partition_point(|&step| step <= difference.unsigned_abs()) as i32
}

fn trick_value(strain: Strain) -> i32 {
    if matches!(strain, Strain::Clubs | Strain::Diamonds) { 20 } else { 30 }
}

/// The score for the tricks that were bid, each worth `factor` times its value, with the bonus that they earn.
fn bid_and_made(level: i32, strain: Strain, factor: i32, is_vulnerable: bool) -> i32 {
    let below = factor * (trick_value(strain) * level + if strain == Strain::NoTrump { 10 } else { 0 });
    let [game, small_slam, grand_slam] = if is_vulnerable { [500, 750, 1500] } else { [300, 500, 1000] };
    let slam = [small_slam, grand_slam].get((level - 6) as usize).copied().unwrap_or(0);
    below + slam + if below >= 100 { game } else { 50 }
}

/// The score of an undoubled contract that makes.
pub(super) fn making(level: i32, strain: Strain, overtricks: i32, is_vulnerable: bool) -> i32 {
    bid_and_made(level, strain, 1, is_vulnerable) + trick_value(strain) * overtricks
}

/// What a doubled contract costs when it goes so many down.
pub(super) fn penalty(down: i32, is_vulnerable: bool) -> i32 {
    if is_vulnerable { 300 * down - 100 } else { (200 * down - 100).max(300 * down - 400) }
}
