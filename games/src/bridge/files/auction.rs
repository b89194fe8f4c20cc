//! From the calls to the contract.

use super::field::Field;
use super::notes::Notes;
use crate::bridge::{Contract, Seat};
use crate::input::quote;

/// An auction, as far as it is given.
#[derive(Default)]
pub struct Auction {
    last_bid: Option<Contract>,
    is_over: bool,
    /// Whether the file itself says that it breaks off.
    breaks_off: bool,
    /// The offset of its last call.
    end: usize,
}

impl Auction {
    /// The calls are in the spelling of PBN, LIN or RBN. `None` if a word is no call.
    pub fn read(first: Seat, calls: &[Field], notes: &mut Notes) -> Option<Auction> {
        let mut auction = Auction::default();
        let mut first_to_name = [[None; 5]; 2];
        let mut passes = 0;
        // An insufficient bid that was accepted is a bid like any other.
        for (turn, call) in calls.iter().filter(|call| !call.text.eq_ignore_ascii_case("^I")).enumerate() {
            let seat = first.after(turn);
            auction.end = call.at;
            match (call.text.trim_end_matches(['!', '?']).to_lowercase().as_str(), &mut auction.last_bid) {
                // The player's turn has not come, or was skipped.
                ("-" | "^s", _) => {}
                ("*" | "+" | "y", _) => auction.breaks_off = true,
                ("p" | "pass", _) => passes += 1,
                ("ap" | "a", _) => passes += 3,
                (double @ ("x" | "d" | "dbl" | "xx" | "r" | "rdbl"), Some(bid)) => {
                    bid.doubles = if ["x", "d", "dbl"].contains(&double) { 1 } else { 2 };
                    passes = 0;
                }
                (text, _) => {
                    let Some(bid) = Contract::parse(text, seat) else {
                        notes.warn(
                            call.at,
                            format!("the auction is passed over, since {} is no call there", quote(&call.text)),
                        );
                        return None;
                    };
                    let declarer = *first_to_name[seat as usize % 2][bid.strain as usize].get_or_insert(seat);
                    auction.last_bid = Some(Contract { declarer, ..bid });
                    passes = 0;
                }
            }
        }
        auction.is_over = passes >= 3;
        Some(auction)
    }

    /// The contract, if all have passed.
    pub fn contract(&self) -> Option<Contract> {
        self.last_bid.filter(|_| self.is_over)
    }

    /// Where nothing else gives the contract. Cards that are played show that the last passes were only left out.
    pub fn likely_contract(&self, has_play: bool, notes: &mut Notes) -> Option<Contract> {
        let bid = self.last_bid?;
        if !self.is_over && has_play {
            notes.warn(
                self.end,
                format!("the auction is not finished, and its last bid, {bid}, is taken for the contract"),
            );
        } else if !self.is_over && !self.breaks_off {
            notes.warn(self.end, "the auction is not finished, so there is no contract");
        }
        (self.is_over || has_play).then_some(bid)
    }
}

/// Calls that are run together, as in LIN's `1Np3Nppp` and RBN's `1NP3NA`. What is in brackets explains a call.
pub fn split_calls(field: &Field) -> Vec<Field> {
    let mut calls = Vec::new();
    let mut text = field.text.as_str();
    while let Some(first) = text.chars().next() {
        let starts = |word: &&&str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        let length = match first {
            '(' => text.find(')').map_or(text.len(), |end| end + 1),
            '1'..='7' if text.get(1..3).is_some_and(|strain| strain.eq_ignore_ascii_case("nt")) => 3,
            '1'..='7' | '^' => 2,
            _ => ["pass", "rdbl", "dbl", "xx"].iter().find(starts).map_or(first.len_utf8(), |word| word.len()),
        };
        let call;
        (call, text) = text.split_at_checked(length).unwrap_or((text, ""));
        if !"(^!?* -:".contains(first) {
            calls.push(Field { text: call.into(), at: field.at });
        }
    }
    calls
}
