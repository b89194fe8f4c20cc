//! What is said of one board of a Bridge file.

use super::bridge::names;
use crate::requests::SolveRequest;
use setrograde_probe::bridge::{Cards, Seat, Strain};
use setrograde_probe::{Error, Result};
use setrograde_schema as schema;
use setrograde_solver::files::Board;
use setrograde_solver::odds::{Extreme, Spread};
use setrograde_solver::{Mistake, Par, ParContract, PlayedCard, Review, SolvedBoard, TrickTable, Vulnerability};

/// The least difference in score that is worth 1 IMP, 2, and so on (Law 78B).
const IMP_SCALE: [i32; 24] = [
    20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600, 750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000,
    3500, 4000,
];

/// A board, and what was found of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoardAnswer {
    /// As the file has it.
    pub board: Board,
    /// For par: the board's own, or else North.
    pub dealer: Seat,
    /// For par: the board's own, or else neither side.
    pub vulnerability: Vulnerability,
    /// Its table and its play, or why it could not be solved.
    pub solved: Result<SolvedBoard>,
    /// What a check of its own double-dummy tags found, if one was asked for and it was solved.
    pub checked: Option<CheckedTags>,
}

/// A cell that a board's own double-dummy tag has wrong.
#[derive(Clone, Copy, Debug)]
struct WrongCell {
    tag: &'static str,
    strain: Strain,
    declarer: Seat,
    stated: u8,
    right: u8,
}

/// What a board's own double-dummy tags have wrong, and what was allowed for.
#[derive(Clone, Debug, Default)]
pub struct CheckedTags {
    wrong: Vec<WrongCell>,
    /// Each tag that differs only by a floor on its tricks.
    pub notes: Vec<String>,
}

impl CheckedTags {
    fn of(board: &Board, table: &TrickTable) -> CheckedTags {
        let mut checked = CheckedTags::default();
        let Ok(deal) = &board.deal else { return checked };
        for tagged in &board.stated {
            let tag = tagged.tag;
            let cell = |(strain, declarer, stated)| WrongCell {
                tag,
                strain,
                declarer,
                stated,
                right: table.tricks(strain, declarer),
            };
            checked.wrong.extend(tagged.mistakes(deal, table).into_iter().map(cell));
            let floor = tagged.floor(deal, table);
            checked.notes.extend(floor.map(|floor| format!("{tag} is floored at {floor}, and right otherwise")));
        }
        checked
    }

    /// Each wrong cell, in words.
    pub fn mistakes(&self) -> Vec<String> {
        let words = |&WrongCell { tag, strain, declarer, stated, right }: &WrongCell| {
            format!("{tag} says {stated} in {strain} by {declarer}, but it is {right}")
        };
        self.wrong.iter().map(words).collect()
    }

    fn schema(&self) -> schema::CheckedTags {
        let cell = |cell: &WrongCell| schema::WrongCell {
            tag: cell.tag.into(),
            strain: cell.strain.to_string(),
            declarer: cell.declarer.to_string(),
            stated: cell.stated,
        };
        schema::CheckedTags { mistakes: self.mistakes(), wrong_cells: self.wrong.iter().map(cell).collect() }
    }
}

impl BoardAnswer {
    pub(crate) fn new(board: Board, solved: Result<SolvedBoard>, request: &SolveRequest) -> BoardAnswer {
        let dealer = board.dealer.or(request.dealer).unwrap_or(Seat::North);
        let vulnerability = board.vulnerability.or(request.vulnerable).unwrap_or_default();
        let table = solved.as_ref().ok().filter(|_| request.check).map(|solved| &solved.table);
        let checked = table.map(|table| table.as_ref().map(|table| CheckedTags::of(&board, table)).unwrap_or_default());
        BoardAnswer { board, dealer, vulnerability, solved, checked }
    }

    /// Its table, unless it was not solved or the order of its x's matters.
    pub fn table(&self) -> Option<&TrickTable> {
        self.solved.as_ref().ok()?.table.as_ref().ok()
    }

    /// Which of those it is, if it has none.
    pub fn why_no_table(&self) -> Option<&Error> {
        self.solved.as_ref().map_or_else(Some, |solved| solved.table.as_ref().err())
    }

    /// Its par, if it is a whole deal with a table.
    pub fn par(&self) -> Option<Par> {
        let is_whole = self.board.sketch.as_ref().ok()?.example(Cards::NONE).ok()?.cards() == Cards::PACK;
        self.table().filter(|_| is_whole).map(|table| Par::new(table, self.dealer, self.vulnerability))
    }

    /// The table's result, if the board has one, and a par.
    pub fn result(&self) -> Option<schema::TableResult> {
        let tricks = self.board.result?;
        let score = self.board.contract?.score(tricks, self.vulnerability);
        let against_par = score - self.par()?.score;
        let imps = against_par.signum() * IMP_SCALE.partition_point(|&least| least <= against_par.abs()) as i32;
        Some(schema::TableResult { tricks, score, against_par, imps })
    }

    pub(super) fn schema(&self) -> schema::BoardAnswer {
        let board = &self.board;
        let solved = match &self.solved {
            Ok(solved) => solved,
            Err(error) => return schema::BoardAnswer::Failed(failed(board, error)),
        };
        let tricks = match self.table().filter(|_| solved.spreads.is_empty()) {
            Some(table) => table.cells().iter().copied().map(Some).collect(),
            None => solved.spreads.iter().map(|spread| Some(of_declarer(spread, spread.value().ok()?))).collect(),
        };
        schema::BoardAnswer::Solved(Box::new(schema::SolvedBoard {
            heading: heading(board),
            deal: board.sketch.as_ref().map(ToString::to_string).unwrap_or_default(),
            dealer: self.dealer.to_string(),
            vulnerable: self.vulnerability.to_string(),
            tricks,
            spreads: (!solved.spreads.is_empty()).then(|| spreads(&solved.spreads)),
            par: self.par().as_ref().map(par),
            contract: board.contract.map(|contract| contract.to_string()),
            declarer: board.contract.map(|contract| contract.declarer.to_string()),
            result: self.result(),
            analysis: solved.review.as_ref().map(review),
            checked: self.checked.as_ref().map(CheckedTags::schema),
        }))
    }
}

pub(super) fn heading(board: &Board) -> schema::BoardHeading {
    schema::BoardHeading {
        number: board.number,
        board: board.name.clone(),
        line: board.line,
        warnings: board.warnings.clone(),
    }
}

pub(super) fn failed(board: &Board, error: impl ToString) -> schema::FailedBoard {
    schema::FailedBoard { heading: heading(board), error: error.to_string() }
}

/// A spread is of the defence's tricks, and a table is of declarer's.
fn of_declarer(spread: &Spread, of_defence: u8) -> u8 {
    spread.example.tricks() - of_defence
}

fn spreads(spreads: &[Spread]) -> schema::Spreads {
    let order = |spread, order: Extreme| schema::Order {
        tricks: of_declarer(spread, order.tricks),
        deal: order.deal.to_string(),
    };
    schema::Spreads {
        fewest: spreads.iter().map(|spread| order(spread, spread.most)).collect(),
        most: spreads.iter().map(|spread| order(spread, spread.fewest)).collect(),
        proved: spreads.iter().all(|spread| spread.is_proved),
        cells_proved: spreads.iter().map(|spread| spread.is_proved).collect(),
    }
}

/// A par, as its JSON has it.
pub fn par(par: &Par) -> schema::Par {
    let contract = |contract: &ParContract| schema::ParContract {
        level: contract.level,
        strain: contract.strain.to_string(),
        declarers: contract.declarers(),
        overtricks: contract.overtricks,
    };
    schema::Par { score: par.score, contracts: par.contracts.iter().map(contract).collect() }
}

/// Where and why a play was not followed, after so many cards.
pub(super) fn stop(followed: usize, cause: Option<&str>) -> Option<schema::Stop> {
    Some(schema::Stop { number: followed + 1, cause: cause?.into() })
}

pub(super) fn review(review: &Review) -> schema::Review {
    let card = |&PlayedCard { player, card, declarer_tricks, cost }: &PlayedCard| schema::PlayedCard {
        player: player.to_string(),
        card: card.to_string(),
        declarer_tricks,
        cost,
    };
    let mistake = |&Mistake { number, player, card, cost, right, .. }: &Mistake| schema::Misplay {
        number,
        player: player.to_string(),
        card: card.to_string(),
        cost,
        right: names(right.iter()),
    };
    schema::Review {
        strain: review.start.strain().to_string(),
        leader: review.start.leader().to_string(),
        declarer_tricks: review.analysis.declarer_tricks,
        cards: review.analysis.cards.iter().map(card).collect(),
        mistakes: review.mistakes.iter().map(mistake).collect(),
        lost: Seat::ALL.into_iter().map(|seat| (seat.to_string(), review.lost_by(seat))).collect(),
        stop: stop(review.analysis.cards.len(), review.stop.as_deref()),
    }
}
