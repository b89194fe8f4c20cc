//! What plain text may state of a board: its number, its dealer and its vulnerability.

use crate::bridge::files::Board;
use crate::bridge::{Seat, Vulnerability};
use crate::input::quote;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Number,
    Dealer,
    Vulnerability,
}

impl Topic {
    /// The number comes first, since it implies the others.
    pub const ALL: [Topic; 3] = [Topic::Number, Topic::Dealer, Topic::Vulnerability];

    pub fn name(self) -> &'static str {
        ["board's number", "dealer", "vulnerability"][self as usize]
    }

    fn example(self) -> &'static str {
        ["Board 7", "Dealer South", "N-S vulnerable"][self as usize]
    }

    pub fn refusal(self, line: &str) -> String {
        format!("no {} is read from {}: write it as in \"{}\"", self.name(), quote(line), self.example())
    }

    pub fn is_known(self, board: &Board) -> bool {
        [board.name.is_some(), board.dealer.is_some(), board.vulnerability.is_some()][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fact {
    Number(u32),
    Dealer(Seat),
    Vulnerability(Vulnerability),
}

impl Fact {
    pub fn topic(self) -> Topic {
        match self {
            Fact::Number(_) => Topic::Number,
            Fact::Dealer(_) => Topic::Dealer,
            Fact::Vulnerability(_) => Topic::Vulnerability,
        }
    }
}

pub fn apply(fact: Fact, board: &mut Board) {
    match fact {
        Fact::Number(number) => board.name = Some(number.to_string()),
        Fact::Dealer(dealer) => board.dealer = Some(dealer),
        Fact::Vulnerability(sides) => board.vulnerability = Some(sides),
    }
}
