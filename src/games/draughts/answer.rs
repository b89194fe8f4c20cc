//! A probed position: its board, value, moves and best line.

use crate::games::Answer;
use serde_json::{Value, json};
use setrograde::Result;
use setrograde::draughts::{Colour, Draughts, Metric, Outcome, Position, Wdl};
use setrograde::games::draughts::squares;

const NO_PROGRESS: &str = "These tables have no distances, so a move that keeps the value may make no progress: \
    build them with --metric dtw to be sure of winning.";

/// The pieces, and beside them the names of the squares.
fn diagram(position: &Position) -> Vec<String> {
    let (variant, side) = (position.variant(), 2 * position.variant().board().width());
    let mut rows = vec![[vec![String::new(); side], vec![String::new(); side]]; side];
    let [black, white] = [Colour::Black, Colour::White].map(|colour| position.pieces(colour));
    for bit in squares(variant.board().all()) {
        let signs = [(black.men, "b"), (black.kings, "B"), (white.men, "w"), (white.kings, "W")];
        let (row, column) = variant.coordinates(bit);
        rows[row][0][column] = signs.into_iter().find(|(set, _)| set >> bit & 1 == 1).map_or(".", |sign| sign.1).into();
        rows[row][1][column] = variant.square_name(bit);
    }
    let line = |cells: &Vec<String>| cells.iter().map(|cell| format!("{cell:>2}")).collect::<String>();
    rows.iter().map(|[pieces, names]| format!("  {}      {}", line(pieces), line(names)).trim_end().into()).collect()
}

fn describe(outcome: Outcome, metric: Metric) -> String {
    let plies = format!("{} {}", outcome.plies, if outcome.plies == 1 { "ply" } else { "plies" });
    match (outcome.wdl, metric) {
        (Wdl::Draw, _) | (_, Metric::Wdl) => outcome.wdl.to_string(),
        (wdl, Metric::Dtc) => format!("{wdl}, with a capture or a man's move in {plies}"),
        (wdl, Metric::Dtw) => format!("{wdl} in {plies}"),
    }
}

/// Numbered moves, a few to a line.
fn numbered(names: &[String]) -> Vec<String> {
    let moves: Vec<String> =
        names.chunks(2).zip(1..).map(|(pair, number)| format!("{number}. {}", pair.join(" "))).collect();
    moves.chunks(5).map(|moves| format!("  {}", moves.join("  "))).collect()
}

fn plies(outcome: Outcome, metric: Metric) -> Value {
    (metric != Metric::Wdl && outcome.wdl != Wdl::Draw).then_some(outcome.plies).into()
}

pub fn answer(tables: Draughts, position: &Position, metric: Option<Metric>) -> Result<Answer> {
    let metric = metric.map_or_else(|| tables.best_metric(position), Ok)?;
    let (outcome, moves) = (tables.outcome(position, metric)?, tables.moves(position, metric)?);
    let line =
        if metric == Metric::Wdl { Vec::new() } else { position.line_notation(&tables.best_line(position, metric)?) };
    let mut text = diagram(position);
    text.push(format!("\n{position}   (b and w are men; B and W are kings)"));
    text.push(format!("{} to move: {}.", position.mover().name(), describe(outcome, metric)));
    text.push(if moves.is_empty() { "There is no move." } else { "\nMove        Result" }.into());
    for scored in &moves {
        let best = if scored.outcome == outcome { "  best" } else { "" };
        text.push(format!("  {:<9} {}{best}", position.notation(&scored.played), describe(scored.outcome, metric)));
    }
    if !line.is_empty() {
        text.push("\nA best line".into());
        text.extend(numbered(&line));
    }
    let warning = (metric == Metric::Wdl && outcome.wdl == Wdl::Win && !moves.is_empty()).then_some(NO_PROGRESS);
    text.extend(warning.map(|warning| format!("\n{warning}")));
    let moves = moves.iter().map(|scored| {
        json!({
            "move": position.notation(&scored.played),
            "value": scored.outcome.wdl.to_string(),
            "plies": plies(scored.outcome, metric),
            "fen": position.play_unchecked(&scored.played).to_string(),
        })
    });
    let json = json!({
        "game": position.variant().name(),
        "fen": position.to_string(),
        "mover": position.mover().name().to_lowercase(),
        "metric": metric.name(),
        "value": outcome.wdl.to_string(),
        "plies": plies(outcome, metric),
        "moves": moves.collect::<Vec<_>>(),
        "line": (metric != Metric::Wdl).then_some(line),
        "warning": warning,
    });
    Ok(Answer { text: text.join("\n"), json })
}
