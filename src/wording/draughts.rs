//! Draughts positions in words.

use setrograde_catalogue::answers::{DraughtsAnswer, DraughtsBoard, SearchAnswer};
use setrograde_games::draughts::squares;
use setrograde_probe::draughts::{Margin, Metric, Outcome, Position, Wdl};
use setrograde_solver::draughts::{DrawnByRule, Report, Review, Solution, pdn};

const MOVES_A_LINE: usize = 5;

/// The pieces, the names of the squares beside them, and the FEN.
fn diagram(position: &Position) -> Vec<String> {
    let board = DraughtsBoard::of(*position);
    let variant = position.variant();
    let side = variant.board().side();
    let mut pieces = vec![vec![String::new(); side]; side];
    let mut names = pieces.clone();
    for bit in squares(variant.board().all()) {
        let (row, column) = variant.coordinates(bit);
        pieces[row][column] = board.piece(bit).unwrap_or(".").into();
        names[row][column] = variant.square_name(bit);
    }
    let width = if variant.board().is_orthogonal() { 3 } else { 2 };
    let cells = |row: &[String]| row.iter().map(|cell| format!("{cell:>width$}")).collect::<String>();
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

/// What the rules that count moves have to say of a value, to follow it.
fn under_the_rules(value: Wdl, unlimited: Option<Wdl>, margin: Option<Margin>) -> String {
    if let Some(unlimited) = unlimited.filter(|&unlimited| unlimited != value) {
        return match margin {
            Some(Margin { rule, .. }) => format!(" by the rule of {rule}; a {unlimited} without it"),
            None => format!(" by a count of moves that starts later; a {unlimited} without it"),
        };
    }
    let (Some(margin), Some(_)) = (margin, unlimited) else { return String::new() };
    let rule = margin.rule;
    let winner = if value == Wdl::Win { "" } else { "the winner having " };
    match margin.spare().unwrap_or(0) / 2 {
        0 => format!(", with {winner}no move to spare under the rule of {rule}"),
        1 => format!(", with {winner}1 move to spare under the rule of {rule}"),
        moves => format!(", with {winner}{moves} moves to spare under the rule of {rule}"),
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
    let rules = under_the_rules(outcome.wdl, Some(answer.unlimited), answer.margin);
    lines.push(format!("{} to move: {}{rules}.", position.mover().name(), describe(*outcome, *metric)));
    lines.push(if moves.is_empty() { "There is no move." } else { "\nMove        Result" }.into());
    // Under the rules, only the first of some wins with no distance is sure to make progress.
    let is_ranked = answer.is_checked && *metric != Metric::Dtw && outcome.wdl != Wdl::Draw;
    for (place, scored) in moves.iter().enumerate() {
        let is_as_good = (scored.outcome, scored.unlimited) == (moves[0].outcome, moves[0].unlimited);
        let best = if place == 0 || is_as_good && !is_ranked { "  best" } else { "" };
        let without =
            (scored.unlimited != scored.outcome.wdl).then(|| format!("; a {} without the rules", scored.unlimited));
        let result = describe(scored.outcome, *metric) + &without.unwrap_or_default();
        lines.push(format!("  {:<9} {result}{best}", position.notation(&scored.played)));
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
        (Some(value), ..) => value.to_string() + &under_the_rules(value, solution.unlimited, solution.margin),
        (None, ..) if let Some(unlimited) = solution.unlimited => {
            format!("a {unlimited} without the rules that count moves, but not proved within them")
        }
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
pub fn game(game: &pdn::Game, report: &Report, warnings: &[String]) -> String {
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
        if let Some(DrawnByRule { plies, rule, .. }) = review.drawn {
            let when =
                plies.checked_sub(1).map_or("from the start".into(), |last| format!("after {}", game.plies[last]));
            let rest = if plies < game.plies.len() { ", and no later move is judged" } else { "" };
            lines.push(format!("The game is drawn {when} by the rule of {rule}{rest}."));
        }
    }
    lines.extend_from_slice(warnings);
    lines.join("\n  ")
}

/// Which moves were judged, and whether any is a mistake.
fn judgement(game: &pdn::Game, review: &Review) -> String {
    let end = review.drawn.map_or(game.plies.len(), |drawn| drawn.plies);
    let judged = review.settled_after.map(|plies| &game.plies[plies..end]);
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
