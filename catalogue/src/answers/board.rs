//! What is said of one board of a Bridge file.

use super::bridge::names;
use serde_json::{Value, json};
use setrograde_probe::Result;
use setrograde_probe::bridge::{Cards, Seat};
use setrograde_solver::files::Board;
use setrograde_solver::odds::{Extreme, Spread};
use setrograde_solver::{Mistake, Par, PlayedCard, Review, SolvedBoard, TrickTable, Vulnerability};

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
}

/// How one table did. Scores are for North-South.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableResult {
    /// The tricks that declarer's side took.
    pub tricks: u8,
    /// What they score.
    pub score: i32,
    /// That, less the par score.
    pub against_par: i32,
    /// The same in IMPs.
    pub imps: i32,
}

impl BoardAnswer {
    /// From a board and what was found of it.
    pub fn new(board: Board, solved: Result<SolvedBoard>) -> BoardAnswer {
        let dealer = board.dealer.unwrap_or(Seat::North);
        BoardAnswer { dealer, vulnerability: board.vulnerability.unwrap_or_default(), board, solved }
    }

    /// The same, with another dealer or vulnerability for par where the board has none of its own.
    #[must_use]
    pub fn with_defaults(mut self, dealer: Option<Seat>, vulnerability: Option<Vulnerability>) -> BoardAnswer {
        self.dealer = self.board.dealer.or(dealer).unwrap_or(self.dealer);
        self.vulnerability = self.board.vulnerability.or(vulnerability).unwrap_or(self.vulnerability);
        self
    }

    /// Its table, unless it was not solved or the order of its x's matters.
    pub fn table(&self) -> Option<&TrickTable> {
        self.solved.as_ref().ok()?.table.as_ref().ok()
    }

    /// Its par, if it is a whole deal with a table.
    pub fn par(&self) -> Option<Par> {
        let is_whole = self.board.sketch.as_ref().ok()?.example(Cards::NONE).ok()?.cards() == Cards::PACK;
        self.table().filter(|_| is_whole).map(|table| Par::new(table, self.dealer, self.vulnerability))
    }

    /// The table's result, if the board has one, and a par.
    pub fn result(&self) -> Option<TableResult> {
        let tricks = self.board.result?;
        let score = self.board.contract?.score(tricks, self.vulnerability);
        let against_par = score - self.par()?.score;
        let imps = against_par.signum() * IMP_SCALE.partition_point(|&least| least <= against_par.abs()) as i32;
        Some(TableResult { tricks, score, against_par, imps })
    }

    /// As `setrograde solve FILE --json` prints it.
    pub fn to_json(&self) -> Value {
        let board = &self.board;
        let mut object =
            json!({"number": board.number, "board": board.name, "line": board.line, "warnings": board.warnings});
        let solved = match &self.solved {
            Ok(solved) => solved,
            Err(error) => {
                object["error"] = error.to_string().into();
                return object;
            }
        };
        object["deal"] = board.sketch.as_ref().ok().map(ToString::to_string).into();
        object["dealer"] = self.dealer.to_string().into();
        object["vulnerable"] = self.vulnerability.to_string().into();
        object["tricks"] = self.table().map(TrickTable::cells).into();
        if !solved.spreads.is_empty() {
            add_spreads(&solved.spreads, &mut object);
        }
        if let Some(par) = self.par() {
            object["par"] = par_to_json(&par);
        }
        if let Some(contract) = board.contract {
            object["contract"] = contract.to_string().into();
            object["declarer"] = contract.declarer.to_string().into();
        }
        if let Some(TableResult { tricks, score, against_par, imps }) = self.result() {
            object["result"] = json!({"tricks": tricks, "score": score, "against_par": against_par, "imps": imps});
        }
        if let Some(review) = &solved.review {
            object["analysis"] = review_to_json(review);
        }
        object
    }
}

/// The spreads are of the defence's tricks, and a table is of declarer's.
fn add_spreads(spreads: &[Spread], object: &mut Value) {
    let cells = |pick: fn(&Spread) -> Extreme| {
        let cell = |spread: &Spread| json!({"tricks": spread.example.tricks() - pick(spread).tricks, "deal": pick(spread).deal.to_string()});
        spreads.iter().map(cell).collect()
    };
    let tricks = |spread: &Spread| spread.value().ok().map(|defence| spread.example.tricks() - defence);
    object["tricks"] = spreads.iter().map(tricks).collect();
    object["fewest"] = cells(|spread| spread.most);
    object["most"] = cells(|spread| spread.fewest);
    object["proved"] = spreads.iter().all(|spread| spread.is_proved).into();
}

fn par_to_json(par: &Par) -> Value {
    let contracts = par.contracts.iter().map(|contract| {
        json!({
            "level": contract.level,
            "strain": contract.strain.to_string(),
            "declarers": contract.declarers(),
            "overtricks": contract.overtricks,
        })
    });
    json!({"score": par.score, "contracts": contracts.collect::<Vec<_>>()})
}

/// Where and why a play was not followed, after so many cards.
pub(super) fn stop_to_json(followed: usize, cause: Option<&str>) -> Value {
    cause.map(|cause| json!({"number": followed + 1, "cause": cause})).into()
}

/// As `setrograde solve --analyse --json` prints a play.
pub fn review_to_json(review: &Review) -> Value {
    let card = |&PlayedCard { player, card, declarer_tricks, cost }: &PlayedCard| json!({"player": player.to_string(), "card": card.to_string(), "declarer_tricks": declarer_tricks, "cost": cost});
    let mistake = |&Mistake { number, player, card, cost, right, .. }: &Mistake| {
        let right = names(right.iter());
        json!({"number": number, "player": player.to_string(), "card": card.to_string(), "cost": cost, "right": right})
    };
    json!({
        "strain": review.start.strain().to_string(),
        "leader": review.start.leader().to_string(),
        "declarer_tricks": review.analysis.declarer_tricks,
        "cards": review.analysis.cards.iter().map(card).collect::<Value>(),
        "mistakes": review.mistakes.iter().map(mistake).collect::<Value>(),
        "lost": Seat::ALL.into_iter().map(|seat| (seat.to_string(), review.lost_by(seat))).collect::<Value>(),
        "stop": stop_to_json(review.analysis.cards.len(), review.stop.as_deref()),
    })
}
