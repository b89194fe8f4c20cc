//! What is said of a solved board.

use super::Arguments;
use crate::exit::Status;
use crate::wording::bridge::{diagram, tricks};
use serde_json::{Value, json};
use setrograde_probe::Result;
use setrograde_probe::bridge::{Cards, Position, Seat, Strain};
use setrograde_solver::files::Board;
use setrograde_solver::{Analysis, Par, Solver, TrickTable, Vulnerability};

/// A result both ways: for people, and for programs.
pub struct Worded {
    pub text: String,
    pub json: Value,
}

pub struct Report<'a> {
    board: &'a Board,
    /// Empty for a deal that was typed.
    title: String,
    conditions: (Seat, Vulnerability),
    solved: Result<(TrickTable, Option<Worded>)>,
    /// With `--check`: what the file's tags have wrong.
    mistakes: Option<Vec<String>>,
}

impl<'a> Report<'a> {
    pub fn new(
        arguments: &Arguments,
        solver: &mut Solver,
        board: &'a Board,
        table: Result<TrickTable>,
        is_file: bool,
    ) -> Report<'a> {
        let solved = table.and_then(|table| {
            let start = board.opening().filter(|_| arguments.analyse);
            let played = start.map(|start| solver.analyse(&start, &board.play).map(|play| analysis(&start, &play)));
            Ok((table, played.transpose()?))
        });
        let mistakes = board.deal.as_ref().ok().zip(solved.as_ref().ok()).filter(|_| arguments.check);
        let mistakes = mistakes.map(|(deal, (table, _))| {
            let cells = board
                .stated
                .iter()
                .flat_map(|stated| stated.mistakes(deal, table).into_iter().map(|cell| (stated.tag, cell)));
            let words = |(tag, (strain, seat, stated))| {
                format!("{tag} says {stated} in {strain} by {seat}, but it is {}", table.tricks(strain, seat))
            };
            cells.map(words).collect()
        });
        let title = match board.name.as_ref().map(|name| name.escape_debug().to_string()) {
            _ if !is_file => String::new(),
            Some(name) if name != board.number.to_string() => {
                format!("Board {name} (number {} in the file)", board.number)
            }
            _ => format!("Board {}", board.number),
        };
        let dealer = board.dealer.or(arguments.dealer).unwrap_or(Seat::North);
        let conditions = (dealer, board.vulnerability.or(arguments.vulnerable).unwrap_or_default());
        Report { board, title, conditions, solved, mistakes }
    }

    pub fn has_failed(&self) -> bool {
        self.solved.is_err()
    }

    pub fn status(&self) -> Status {
        let is_wrong = self.mistakes.as_ref().is_some_and(|mistakes| !mistakes.is_empty());
        self.solved.as_ref().map_or_else(Status::of, |_| if is_wrong { Status::DAMAGED } else { Status::SUCCESS })
    }

    /// For standard error.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let failure = self.solved.as_ref().err().map(ToString::to_string);
        let remarks =
            failure.into_iter().chain(self.board.warnings.iter().chain(self.mistakes.iter().flatten()).cloned());
        remarks.map(|remark| match self.title.as_str() {
            "" => remark,
            title => format!("{}, line {}: {remark}", title.replacen('B', "b", 1), self.board.line),
        })
    }

    pub fn answer(&self) -> Worded {
        let (board, (dealer, vulnerability)) = (self.board, self.conditions);
        let mut json = json!({"number": board.number, "board": board.name, "line": board.line});
        let (deal, (table, played)) = match (&board.deal, &self.solved) {
            (Ok(deal), Ok(solved)) => (deal, solved),
            (_, solved) => {
                json["error"] = solved.as_ref().err().map(ToString::to_string).into();
                return Worded { text: String::new(), json };
            }
        };
        let mut text: Vec<String> = Some(self.title.clone()).filter(|title| !title.is_empty()).into_iter().collect();
        text.extend(diagram(deal));
        text.push("\nDeclarer   NT   ♠   ♥   ♦   ♣".into());
        for seat in [Seat::North, Seat::South, Seat::East, Seat::West] {
            let cells = [4, 0, 1, 2, 3].map(|strain| format!("{:4}", table.tricks(Strain::ALL[strain], seat)));
            text.push(format!("  {:7}{}", seat.name(), cells.concat()));
        }
        (json["deal"], json["tricks"]) = (deal.to_string().into(), table.cells().into());
        (json["dealer"], json["vulnerable"]) = (dealer.to_string().into(), vulnerability.to_string().into());
        if deal.cards() == Cards::PACK {
            let par = Par::new(table, dealer, vulnerability);
            text.push(format!("\nPar, with dealer {dealer} and {vulnerability} vulnerable: {par}"));
            json["par"] = par_json(&par);
        }
        if let Some(contract) = board.contract {
            let (declarer, makes) = (contract.declarer, table.tricks(contract.strain, contract.declarer));
            text.push(format!("The contract, {contract} by {declarer}, takes {} with best play.", tricks(makes)));
            (json["contract"], json["declarer"]) = (contract.to_string().into(), declarer.to_string().into());
        }
        if let Some(played) = played {
            text.extend((!board.play.is_empty()).then(|| format!("\n{}", played.text)));
            json["analysis"] = played.json.clone();
        }
        self.mistakes.iter().for_each(|mistakes| json["mistakes"] = mistakes.clone().into());
        json["warnings"] = board.warnings.clone().into();
        text.extend((!self.title.is_empty()).then(String::new));
        Worded { text: text.join("\n"), json }
    }
}

fn par_json(par: &Par) -> Value {
    let contracts = par.contracts.iter().map(|contract| {
        let (strain, declarers) = (contract.strain.to_string(), contract.declarers());
        json!({"level": contract.level, "strain": strain, "declarers": declarers, "overtricks": contract.overtricks})
    });
    json!({"score": par.score, "contracts": contracts.collect::<Vec<_>>()})
}

pub fn analysis(start: &Position, analysis: &Analysis) -> Worded {
    let side = start.leader().after(3).side_name();
    let mut text =
        vec![format!("{side} take {} before the first card. After each trick:", tricks(analysis.declarer_tricks))];
    for (number, trick) in (1..).zip(analysis.cards.chunks(4)) {
        let cards = trick
            .iter()
            .map(|played| format!("{}:{}{}", played.player, played.card, if played.cost > 0 { "?" } else { " " }));
        let costs = trick
            .iter()
            .filter(|played| played.cost > 0)
            .map(|played| format!("  {} costs {}.", played.card, tricks(played.cost)));
        let after = trick.last().map_or(0, |played| played.declarer_tricks);
        text.push(format!(
            "{number:4}  {:24}{after:2}{}",
            cards.collect::<Vec<_>>().join(" "),
            costs.collect::<String>()
        ));
    }
    let cards = analysis.cards.iter().map(|played| {
        let (player, card) = (played.player.to_string(), played.card.to_string());
        json!({"player": player, "card": card, "declarer_tricks": played.declarer_tricks, "cost": played.cost})
    });
    let json = json!({"declarer_tricks": analysis.declarer_tricks, "cards": cards.collect::<Vec<_>>()});
    Worded { text: text.join("\n"), json }
}
