//! The positions of finite games in words.

use setrograde_catalogue::answers::{FiniteAnswer, FiniteMove};

/// The least width of the column of moves.
const MOVE_WIDTH: usize = 6;
const MOVES_A_LINE: usize = 10;

/// What follows a value that has a distance.
fn distance(plies: Option<u16>) -> String {
    match plies {
        None | Some(0) => String::new(),
        Some(plies) => format!(" in {}", super::plies(plies)),
    }
}

fn named(scored: &FiniteMove) -> String {
    format!("{}{}", scored.name, if scored.keeps_turn { " (again)" } else { "" })
}

pub fn answer(answer: &FiniteAnswer) -> String {
    let FiniteAnswer { board, value, plies, moves, line, .. } = answer;
    let width = moves.iter().map(|scored| named(scored).chars().count() + 1).fold(MOVE_WIDTH, usize::max);
    let mut lines = board.diagram.clone();
    if !lines.is_empty() {
        lines.push(String::new());
    }
    lines.push(format!("{}\nThe value for the side to move: {value}{}.", board.position, distance(*plies)));
    lines.push(if moves.is_empty() { "There is no move.".into() } else { format!("\n{:width$}  Value", "Move") });
    for scored in moves {
        let best = if answer.is_best(scored) { "  best" } else { "" };
        lines.push(format!(
            "  {:<width$}{:>5}{}{best}",
            named(scored),
            scored.value.to_string(),
            distance(scored.plies)
        ));
    }
    if let Some(line) = line.as_ref().filter(|line| !line.is_empty()) {
        let names: Vec<String> = line.iter().map(named).collect();
        lines.push("\nA best line".into());
        lines.extend(super::lines_of_moves(&names, MOVES_A_LINE));
    }
    lines.extend(answer.warning().map(|warning| format!("\n{warning}")));
    lines.join("\n")
}
