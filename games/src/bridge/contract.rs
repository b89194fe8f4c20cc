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
        Ok(match text.trim().to_lowercase().replace(['-', '/', ' '], "").as_str() {
            "none" | "love" | "neither" | "nil" | "o" | "0" | "" => Self::Neither,
            "all" | "both" | "b" => Self::Both,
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
        let (level, doubles) = (level.parse().ok().filter(|level| (1..=7).contains(level))?, rest.len() - strain.len());
        Some(Contract { level, strain: strain.parse().ok()?, doubles: doubles.min(2) as u8, declarer })
    }

    /// From the calls, in PBN's spelling or LIN's. `None` if all passed, or a word is no call.
    pub(super) fn of_auction<'a>(dealer: Seat, calls: impl Iterator<Item = &'a str>) -> Option<Contract> {
        let (mut first_to_name, mut last) = ([[None; 5]; 2], None::<Contract>);
        for (turn, call) in calls.enumerate() {
            let seat = dealer.after(turn);
            match call.trim().trim_end_matches(['!', '?']).to_lowercase().as_str() {
                "p" | "pass" | "ap" | "-" | "*" => {}
                "x" | "d" | "dbl" => last.as_mut()?.doubles = 1,
                "xx" | "r" | "rdbl" => last.as_mut()?.doubles = 2,
                bid => {
                    let bid = Contract::parse(bid, seat)?;
                    let declarer = *first_to_name[seat as usize % 2][bid.strain as usize].get_or_insert(seat);
                    last = Some(Contract { declarer, ..bid });
                }
            }
        }
        last
    }
}

impl fmt::Display for Contract {
    /// As PBN has it, without the declarer.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.level, self.strain, "X".repeat(self.doubles.min(2).into()))
    }
}

/// The score of an undoubled contract that makes.
pub(super) fn making(level: i32, strain: Strain, overtricks: i32, is_vulnerable: bool) -> i32 {
    let each = if matches!(strain, Strain::Clubs | Strain::Diamonds) { 20 } else { 30 };
    let below = each * level + if strain == Strain::NoTrump { 10 } else { 0 };
    let [game, small_slam, grand_slam] = if is_vulnerable { [500, 750, 1500] } else { [300, 500, 1000] };
    let slam = [small_slam, grand_slam].get((level - 6) as usize).copied().unwrap_or(0);
    below + each * overtricks + slam + if below >= 100 { game } else { 50 }
}

/// What a doubled contract costs when it goes so many down.
pub(super) fn penalty(down: i32, is_vulnerable: bool) -> i32 {
    if is_vulnerable { 300 * down - 100 } else { (200 * down - 100).max(300 * down - 400) }
}
