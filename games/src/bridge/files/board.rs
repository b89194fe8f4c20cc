//! What a file says of one board, in either notation.

use crate::InputError;
use crate::bridge::{Card, Cards, Contract, Deal, Position, Seat, Strain, TrickTable, Vulnerability};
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
    /// As the file says, or else as the board's name implies.
    pub dealer: Option<Seat>,
    /// Likewise.
    pub vulnerability: Option<Vulnerability>,
    /// The contract, if one was reached.
    pub contract: Option<Contract>,
    /// The cards in the order of play, as far as they are given and legal.
    pub play: Vec<Card>,
    /// The file's own double-dummy tags.
    pub stated: Vec<StatedTable>,
    /// What was passed over because it made no sense.
    pub warnings: Vec<String>,
}

/// A table as a file gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatedTable {
    /// The name of its tag.
    pub tag: &'static str,
    /// As in a [`TrickTable`], where they are given.
    pub cells: [[Option<u8>; 4]; 5],
}

impl StatedTable {
    /// The cells that are wrong, with what they say. Some programs write 1 or 6 for every contract that fails, so
    /// those pass wherever a whole deal gives fewer than seven tricks.
    pub fn mistakes(&self, deal: &Deal, table: &TrickTable) -> Vec<(Strain, Seat, u8)> {
        let cells = Strain::ALL.into_iter().flat_map(|strain| Seat::ALL.map(|seat| (strain, seat)));
        let mistake = |(strain, seat): (Strain, Seat)| {
            let (stated, right) = (self.cells[strain as usize][seat as usize]?, table.tricks(strain, seat));
            let is_token = deal.cards() == Cards::PACK && right < 7 && matches!(stated, 1 | 6);
            (stated != right && !is_token).then_some((strain, seat, stated))
        };
        cells.filter_map(mistake).collect()
    }
}

impl Board {
    /// Until [`Records`](super::Records) counts the lines, `line` is the deal's offset in its record.
    pub(super) fn new(deal: Result<Deal, InputError>) -> Board {
        let (name, dealer, vulnerability, contract, play, stated, warnings) = Default::default();
        let deal = deal.and_then(complete);
        Board { number: 0, line: 0, name, deal, dealer, vulnerability, contract, play, stated, warnings }
    }

    /// The position before the opening lead, if there is a deal and a contract.
    pub fn opening(&self) -> Option<Position> {
        let contract = self.contract?;
        Position::new(*self.deal.as_ref().ok()?, contract.strain, contract.declarer.after(1)).ok()
    }

    /// A value that can be read, or else a warning.
    pub(super) fn readable<T>(&mut self, value: Option<Result<T, InputError>>) -> Option<T> {
        value?.map_err(|error| self.warnings.push(error.to_string())).ok()
    }

    pub(super) fn imply_conditions(&mut self) {
        let number = self.name.as_deref().and_then(|name| name.trim_start_matches(['o', 'c']).parse().ok());
        let (dealer, vulnerability) = number.filter(|&number| number > 0).map(Vulnerability::of_board).unzip();
        (self.dealer, self.vulnerability) = (self.dealer.or(dealer), self.vulnerability.or(vulnerability));
    }

    /// Plays the cards that `next` gives for each number of cards played and each mover.
    pub(super) fn play_out<'a>(&mut self, next: impl Fn(usize, Seat) -> Option<&'a str>) {
        let Some(mut position) = self.opening() else { return };
        while let Some(word) = next(self.play.len(), position.mover()) {
            match word.parse().and_then(|card| Ok((card, position.play(card)?))) {
                Ok((card, after)) => {
                    self.play.push(card);
                    position = after;
                }
                Err(error) => {
                    return self.warnings.push(format!("the play is read as far as card {}: {error}", self.play.len()));
                }
            }
        }
    }
}

/// A fourth hand that is left out has the rest of the pack.
fn complete(mut deal: Deal) -> Result<Deal, InputError> {
    let unknown: Vec<Seat> = Seat::ALL.into_iter().filter(|&seat| deal.hand(seat).is_empty()).collect();
    match unknown[..] {
        [] => {}
        [seat] if deal.cards().len() == 39 => deal.hands[seat as usize] = Cards::PACK - deal.cards(),
        [_] => {}
        _ => {
            let seats = unknown.iter().map(|seat| seat.name()).collect::<Vec<_>>().join(" and ");
            refuse!("the hands of {seats} are not given: a deal can be solved only with all four")
        }
    }
    Position::new(deal, Strain::NoTrump, Seat::North).map(|_| deal)
}
