//! The positions of finite games in words.

use setrograde_catalogue::answers::FiniteAnswer;

/// The least width of the column of moves.
const MOVE_WIDTH: usize = 6;

pub fn answer(answer: &FiniteAnswer) -> String {
    let FiniteAnswer { board, value, moves, .. } = answer;
    let width = moves.iter().map(|scored| scored.name.chars().count() + 1).fold(MOVE_WIDTH, usize::max);
    let mut lines = board.diagram.clone();
    if !lines.is_empty() {
        lines.push(String::new());
    }
    lines.push(format!("{}\nThe value for the side to move: {value}.", board.position));
    lines.push(if moves.is_empty() { "There is no move.".into() } else { format!("\n{:width$}  Value", "Move") });
    for scored in moves {
        let best = if scored.value == *value { "  best" } else { "" };
        lines.push(format!("  {:<width$}{:>5}{best}", scored.name, scored.value.to_string()));
    }
    lines.extend(answer.warning().map(|warning| format!("\n{warning}")));
    lines.join("\n")
}
