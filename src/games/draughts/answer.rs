//! A probed position: its board, value, moves and best line.

use crate::commands::probe::Question;
use crate::games::Answer;
use serde_json::{Value, json};
use setrograde::Result;
use setrograde::draughts::{Colour, Draughts, Metric, Outcome, Position, Variant, Wdl};
use setrograde::games::draughts::squares;

const NO_PROGRESS: &str = "These tables have no distances, so a move that keeps the value may make no progress: \
    build them with --metric dtw to be sure of winning.";

/// `b` and `w` are men, and `B` and `W` kings.
fn piece(position: &Position, bit: usize) -> Option<&'static str> {
    let [black, white] = [Colour::Black, Colour::White].map(|colour| position.pieces(colour));
    let signs = [(black.men, "b"), (black.kings, "B"), (white.men, "w"), (white.kings, "W")];
    signs.into_iter().find(|(set, _)| set >> bit & 1 == 1).map(|sign| sign.1)
}

pub fn board(variant: Variant, position: Option<Position>) -> Value {
    let square = |bit| {
        let (row, column) = variant.coordinates(bit);
        json!({"name": variant.square_name(bit), "row": row, "column": column, "piece": position.and_then(|now| piece(&now, bit))})
    };
    json!({
        "fen": position.map(|position| position.to_string()),
        "mover": position.map(|position| position.mover().name().to_lowercase()),
        "size": 2 * variant.board().width(),
        "squares": squares(variant.board().all()).map(square).collect::<Vec<_>>(),
    })
}

/// A game from this position. PDN numbers a move by the side that starts the game.
fn pdn(position: &Position, line: &[String]) -> String {
    let kind = position.variant().pdn_type();
    let first = if matches!(kind, None | Some(21 | 23)) { Colour::Black } else { Colour::White };
    let skipped = usize::from(position.mover() != first);
    let word = |(ply, name): (usize, &String)| match ply {
        _ if ply % 2 == 0 => format!("{}. {name}", ply / 2 + 1),
        1 if skipped == 1 => format!("1... {name}"),
        _ => name.clone(),
    };
    let words: Vec<String> = (skipped..).zip(line).map(word).chain(["*".into()]).collect();
    let kind = kind.map(|kind| format!("[GameType \"{kind}\"]\n")).unwrap_or_default();
    format!(
        "{kind}[FEN \"{position}\"]\n\n{}\n",
        words.chunks(6).map(|words| words.join(" ")).collect::<Vec<_>>().join("\n")
    )
}

/// The pieces, and beside them the names of the squares.
fn diagram(position: &Position) -> Vec<String> {
    let (variant, side) = (position.variant(), 2 * position.variant().board().width());
    let mut rows = vec![[vec![String::new(); side], vec![String::new(); side]]; side];
    for bit in squares(variant.board().all()) {
        let (row, column) = variant.coordinates(bit);
        rows[row][0][column] = piece(position, bit).unwrap_or(".").into();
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

pub fn answer(tables: Draughts, position: &Position, question: &Question) -> Result<Answer> {
    let metric = question.metric.map_or_else(|| tables.best_metric(position), Ok)?;
    let (outcome, moves) = (tables.outcome(position, metric)?, tables.moves(position, metric)?);
    let has_line = metric != Metric::Wdl && !question.without_line;
    let line = if has_line { position.line_notation(&tables.best_line(position, metric)?) } else { Vec::new() };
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
        "pdn": has_line.then(|| pdn(position, &line)),
        "line": has_line.then_some(line),
        "warning": warning,
    });
    Ok(Answer { text: text.join("\n"), json })
}
