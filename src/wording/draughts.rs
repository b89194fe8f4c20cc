//! Draughts positions in words.

use setrograde_catalogue::answers::{DraughtsAnswer, DraughtsBoard};
use setrograde_games::draughts::squares;
use setrograde_probe::draughts::{Metric, Outcome, Position, Wdl};

const MOVES_A_LINE: usize = 5;

/// The pieces, and beside them the names of the squares.
fn diagram(position: &Position) -> Vec<String> {
    let board = DraughtsBoard::of(*position);
    let variant = position.variant();
    let side = 2 * variant.board().width();
    let mut pieces = vec![vec![String::new(); side]; side];
    let mut names = pieces.clone();
    for bit in squares(variant.board().all()) {
        let (row, column) = variant.coordinates(bit);
        pieces[row][column] = board.piece(bit).unwrap_or(".").into();
        names[row][column] = variant.square_name(bit);
    }
    let cells = |row: &[String]| row.iter().map(|cell| format!("{cell:>2}")).collect::<String>();
    let line = |row: usize| format!("  {}      {}", cells(&pieces[row]), cells(&names[row])).trim_end().into();
    (0..side).map(line).collect()
}

fn describe(outcome: Outcome, metric: Metric) -> String {
    let plies = format!("{} {}", outcome.plies, if outcome.plies == 1 { "ply" } else { "plies" });
    match (outcome.wdl, metric) {
        (Wdl::Draw, _) | (_, Metric::Wdl) => outcome.wdl.to_string(),
        (wdl, Metric::Dtc) => format!("{wdl}, with a capture or a man's move in {plies}"),
        (wdl, Metric::Dtw) => format!("{wdl} in {plies}"),
    }
}

/// Numbered pairs of plies, a few to a line.
fn numbered(plies: &[String]) -> Vec<String> {
    let pairs = plies.chunks(2).zip(1..);
    let moves: Vec<String> = pairs.map(|(pair, number)| format!("{number}. {}", pair.join(" "))).collect();
    moves.chunks(MOVES_A_LINE).map(|moves| format!("  {}", moves.join("  "))).collect()
}

pub fn answer(answer: &DraughtsAnswer) -> String {
    let DraughtsAnswer { position, metric, outcome, moves, line, .. } = answer;
    let mut lines = diagram(position);
    lines.push(format!("\n{position}   (b and w are men; B and W are kings)"));
    lines.push(format!("{} to move: {}.", position.mover().name(), describe(*outcome, *metric)));
    lines.push(if moves.is_empty() { "There is no move." } else { "\nMove        Result" }.into());
    for scored in moves {
        let best = if scored.outcome == *outcome { "  best" } else { "" };
        lines.push(format!("  {:<9} {}{best}", position.notation(&scored.played), describe(scored.outcome, *metric)));
    }
    if let Some(line) = line.as_ref().filter(|line| !line.is_empty()) {
        lines.push("\nA best line".into());
        lines.extend(numbered(&position.line_notation(line)));
    }
    lines.extend(answer.warning().map(|warning| format!("\n{warning}")));
    lines.join("\n")
}
