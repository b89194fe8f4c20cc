//! What a file says of one board, in any notation.

use super::StatedTable;
use super::field::Field;
use super::notes::Notes;
use super::play::{Followed, Order, is_gap};
use crate::InputError;
use crate::bridge::{Card, Cards, Contract, Deal, Position, Seat, Sketch, Strain, Vulnerability};
use crate::input::refuse;

/// One board of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Board {
    /// Its place among the file's boards, from 1.
    pub number: usize,
    /// The line of its deal, from 1.
    pub line: usize,
    /// What the file calls it.
    pub name: Option<String>,
    /// The four hands, of one length, or why they cannot be had.
    pub deal: Result<Deal, InputError>,
    /// The hands as they are written, which may have x's, be left out or be unequal.
    pub sketch: Result<Sketch, InputError>,
    /// As the file says, or else as the board's name implies.
    pub dealer: Option<Seat>,
    /// Likewise.
    pub vulnerability: Option<Vulnerability>,
    /// The contract, if one was reached.
    pub contract: Option<Contract>,
    /// The contract's strain, or that of an ending which has no contract.
    pub strain: Option<Strain>,
    /// The contract's declarer, or that of such an ending.
    pub declarer: Option<Seat>,
    /// Who led first, where the file says. Otherwise it is declarer's left-hand opponent.
    pub leader: Option<Seat>,
    /// The cards in the order of play, as far as they are given and legal.
    pub play: Vec<Card>,
    /// Why the card after those is not followed, if the file gives more.
    pub stop: Option<String>,
    /// The tricks that declarer's side took: as the file says, or else by a play that is given to its end.
    pub result: Option<u8>,
    /// The file's own double-dummy tags.
    pub stated: Vec<StatedTable>,
    /// What was passed over, guessed or not followed. Each starts with its line.
    pub warnings: Vec<String>,
}

/// The deal of a sketch that can be solved as it stands.
fn solvable(sketch: &Sketch) -> Result<Deal, InputError> {
    let example = sketch.example(Cards::NONE)?;
    let unknown: Vec<&str> =
        Seat::ALL.into_iter().filter(|&seat| example.hand(seat).is_empty()).map(Seat::name).collect();
    if unknown.len() > 1 {
        refuse!("the hands of {} are not given: a deal can be solved only with all four", unknown.join(" and "));
    }
    Position::new(example, Strain::NoTrump, Seat::North)?;
    sketch.exact()
}

impl Board {
    /// Until [`Records`](super::Records) counts the lines, `line` is the deal's offset `at` in its record.
    pub(super) fn new(sketch: Result<Sketch, InputError>, at: usize) -> Board {
        Board {
            number: 0,
            line: at,
            name: None,
            deal: sketch.clone().and_then(|sketch| solvable(&sketch)),
            sketch,
            dealer: None,
            vulnerability: None,
            contract: None,
            strain: None,
            declarer: None,
            leader: None,
            play: Vec::new(),
            stop: None,
            result: None,
            stated: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The position before the opening lead, if there is a deal, and a contract or what an ending has for one.
    pub fn opening(&self) -> Option<Position> {
        let strain = self.contract.map(|contract| contract.strain).or(self.strain)?;
        let declarer = self.contract.map(|contract| contract.declarer).or(self.declarer);
        let leader = self.leader.or(declarer.map(|declarer| declarer.after(1)))?;
        Position::new(*self.deal.as_ref().ok()?, strain, leader).ok()
    }

    /// The number in its name. LIN puts `o` or `c` before that, for the open or the closed room.
    pub(super) fn name_number(&self) -> Option<u32> {
        self.name.as_deref()?.trim_start_matches(['o', 'c']).parse().ok().filter(|&number| number > 0)
    }

    /// Names it by a number, with the conditions that are printed on such a board unless it has others.
    pub(super) fn numbered(mut self, number: Option<u32>) -> Board {
        self.name = number.map(|number| number.to_string());
        self.imply_conditions();
        self
    }

    pub(super) fn imply_conditions(&mut self) {
        let (dealer, vulnerability) = self.name_number().map(Vulnerability::of_board).unzip();
        self.dealer = self.dealer.or(dealer);
        self.vulnerability = self.vulnerability.or(vulnerability);
    }

    pub(super) fn set_contract(&mut self, contract: Option<Contract>) {
        self.contract = contract;
        self.strain = contract.map(|contract| contract.strain);
        self.declarer = contract.map(|contract| contract.declarer);
    }

    /// Plays the cards, if the deal and the contract allow.
    pub(super) fn follow(&mut self, words: &[Field], order: Order, notes: &mut Notes) {
        let Some(first) = words.iter().find(|word| !is_gap(word)) else { return };
        let Some(opening) = self.opening() else {
            self.stop = Some("a contract, a declarer or some cards are not known".into());
            if self.sketch.is_ok() {
                notes.warn(first.at, "the play is passed over, for want of a contract, a declarer or some cards");
            }
            return;
        };
        let mut followed = Followed::new(opening, words, order);
        if !followed.is_whole() {
            let as_played = Followed::new(opening, words, Order::AsPlayed);
            if as_played.is_whole() {
                notes.warn(
                    first.at,
                    "the cards are read in the order of play, since they are not legal in PBN's columns",
                );
                followed = as_played;
            }
        }
        if let Some(fault) = followed.fault {
            notes.warn(fault.at, format!("the play is read as far as card {}: {}", followed.cards.len(), fault.text));
            self.stop = Some(fault.text);
        }
        self.play = followed.cards;
    }

    /// Takes the result that the file gives, or else that of the play.
    pub(super) fn settle_result(&mut self, stated: Option<(u8, usize)>, notes: &mut Notes) {
        let mut won = 0;
        let mut left = 13;
        if let (Some(mut position), Some(declarer)) = (self.opening(), self.declarer) {
            for &card in &self.play {
                position = position.play_unchecked(card);
                won += u8::from(position.table().is_empty() && position.leader().sides_with(declarer));
            }
            left = position.tricks();
        }
        if let Some((tricks, at)) = stated.filter(|&(tricks, _)| !(won..=won + left).contains(&tricks)) {
            notes.warn(
                at,
                format!("the result of {tricks} tricks does not fit the play, which gives {won} with {left} to go"),
            );
        }
        self.result = stated.map(|(tricks, _)| tricks).or((left == 0).then_some(won));
    }
}

/// A number of tricks.
pub(super) fn read_tricks(text: &str) -> Result<u8, InputError> {
    let refusal =
        || InputError::new(format!("the result {} is passed over: write declarer's tricks", crate::quote(text)));
    // A sign would make it overtricks.
    text.trim().parse().ok().filter(|&tricks| tricks <= 13 && !text.contains('+')).ok_or_else(refusal)
}
