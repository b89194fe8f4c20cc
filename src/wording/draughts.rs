//! Draughts positions in words.

use setrograde_catalogue::answers::{DraughtsAnswer, DraughtsBoard, SearchAnswer};
use setrograde_games::draughts::squares;
use setrograde_probe::draughts::{Metric, Outcome, Position, Wdl};
use setrograde_solver::draughts::{Report, Review, Solution, pdn};

const MOVES_A_LINE: usize = 5;

/// The pieces, the names of the squares beside them, and the FEN.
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
    (0..side).map(line).chain([format!("\n{position}   (b and w are men; B and W are kings)")]).collect()
}

fn describe(outcome: Outcome, metric: Metric) -> String {
    let plies = super::plies(outcome.plies);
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
    super::lines_of_moves(&moves, MOVES_A_LINE).collect()
}

pub fn answer(answer: &DraughtsAnswer) -> String {
    let DraughtsAnswer { position, metric, outcome, moves, line, .. } = answer;
    let mut lines = diagram(position);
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
    lines.extend(answer.warnings.iter().map(|warning| format!("\n{warning}")));
    lines.join("\n")
}

/// Who is to move, and what is proved.
fn verdict(solution: &Solution) -> String {
    let value = match (solution.value(), solution.at_least, solution.at_most) {
        (Some(value), ..) => value.to_string(),
        (None, Wdl::Draw, _) => "not settled, but at least a draw".into(),
        (None, _, Wdl::Draw) => "not settled, but at most a draw".into(),
        (None, ..) => "not settled".into(),
    };
    format!("{} to move: {value}.", solution.position.mover().name())
}

pub fn search(answer: &SearchAnswer) -> String {
    let Solution { position, best, line, nodes, .. } = &answer.solution;
    let is_settled = answer.solution.value().is_some();
    let mut lines = diagram(position);
    lines.push(verdict(&answer.solution));
    lines.push(match best.map(|best| position.notation(&best)) {
        None => "There is no move.".into(),
        Some(best) if is_settled => format!("The best move is {best}."),
        Some(best) => format!("The most promising move is {best}. More --seconds, --memory or tables may settle it."),
    });
    if line.len() > 1 {
        lines.push("\nA line".into());
        lines.extend(numbered(&position.line_notation(line)));
    }
    lines.push(format!("\nPositions searched: {nodes}"));
    lines.extend(answer.warnings.iter().map(|warning| format!("\n{warning}")));
    lines.join("\n")
}

/// One game of a file: its first position, and its mistakes.
pub fn game(game: &pdn::Game, report: &Report) -> String {
    let names = ["Event", "Black", "White"].into_iter().filter_map(|name| game.tag(name));
    let names = names.filter(|name| !matches!(*name, "" | "?")).map(|name| name.replace(char::is_control, " "));
    let title: Vec<String> = [format!("Record {}", game.number)].into_iter().chain(names).collect();
    let mut lines = vec![title.join(", ")];
    let Solution { position: start, best, .. } = &report.solution;
    if *start != Position::opening(start.variant()) || report.review.is_none() {
        let best = best.filter(|_| report.solution.value().is_some());
        let best = best.map(|best| format!(" The best move is {}.", start.notation(&best)));
        lines.push(format!("{start}  {}{}", verdict(&report.solution), best.unwrap_or_default()));
    }
    if let Some(review) = report.review.as_ref().filter(|_| !game.plies.is_empty() || game.stop.is_some()) {
        lines.push(judgement(game, review));
        for mistake in &review.mistakes {
            lines.push(format!("  {} {}.", game.plies[mistake.ply - 1], mistake.in_words()));
        }
    }
    lines.join("\n  ")
}

/// Which moves were judged, and whether any is a mistake.
fn judgement(game: &pdn::Game, review: &Review) -> String {
    let judged = review.settled_after.map(|plies| &game.plies[plies..]);
    let found = if review.mistakes.is_empty() { "No mistake" } else { "Mistakes" };
    match (judged, &game.stop) {
        (None, None) => "Its last position is not settled, so no move is judged.".into(),
        (Some([]), None) => "Only its last position is settled, so no move is judged.".into(),
        (Some([first, ..]), None) => format!("{found} from {first} on."),
        (None | Some([]), Some(stop)) => format!("No move is judged. The review stops {stop}."),
        (Some([only]), Some(stop)) => format!("Only {only} is judged. The review stops {stop}."),
        (Some([first, .., last]), Some(stop)) => format!("{found} from {first} to {last}. The review stops {stop}."),
    }
}
