//! A solved board in words: its table, its par, and a review of its play.

use super::bridge::{sketch_diagram, tricks};
use setrograde_catalogue::answers::BoardAnswer;
use setrograde_probe::bridge::{Seat, Strain};
use setrograde_solver::odds::Spread;
use setrograde_solver::{Mistake, PlayedCard, Review, SolvedBoard};

const DECLARERS: [Seat; 4] = [Seat::North, Seat::South, Seat::East, Seat::West];
const STRAINS: [Strain; 5] = [Strain::NoTrump, Strain::Spades, Strain::Hearts, Strain::Diamonds, Strain::Clubs];

/// Such as `9`, or `8-9` where the order of the x's matters. A `?` says that not every order was covered.
pub fn range(fewest: u8, most: u8, is_proved: bool) -> String {
    let doubt = if is_proved { "" } else { "?" };
    if fewest == most { format!("{most}{doubt}") } else { format!("{fewest}-{most}{doubt}") }
}

/// Declarer's tricks, from the defence's.
fn declarers_range(spread: &Spread) -> String {
    let all = spread.example.tricks();
    range(all - spread.most.tricks, all - spread.fewest.tricks, spread.is_proved)
}

/// The 20 cells of a table, in their usual order.
pub fn cells(solved: &SolvedBoard) -> Vec<String> {
    match &solved.table {
        Ok(table) => table.cells().iter().map(u8::to_string).collect(),
        Err(_) => solved.spreads.iter().map(declarers_range).collect(),
    }
}

fn table(solved: &SolvedBoard) -> Vec<String> {
    let cells = cells(solved);
    let width = cells.iter().map(|cell| cell.len() + 2).fold(4, usize::max);
    let heading = ["NT", "♠", "♥", "♦", "♣"].map(|strain| format!("{strain:>width$}")).concat();
    let row = |seat: Seat| {
        let cells = STRAINS.map(|strain| format!("{:>width$}", cells[4 * strain as usize + seat as usize]));
        format!("  {:7}{}", seat.name(), cells.concat())
    };
    [format!("\nDeclarer {heading}")].into_iter().chain(DECLARERS.map(row)).collect()
}

/// A deal for each end of each cell in which the order of the x's matters.
fn orders(spreads: &[Spread]) -> Vec<String> {
    let mut lines = Vec::new();
    for spread in spreads.iter().filter(|spread| spread.fewest.tricks != spread.most.tricks) {
        let cell = format!("{} by {}", spread.example.strain(), spread.example.leader().after(3));
        for order in [spread.most, spread.fewest] {
            lines.push(format!("  {cell:>7}: {:2} in {}", spread.example.tricks() - order.tricks, order.deal));
        }
    }
    if !lines.is_empty() {
        lines.insert(0, "\nThe order of the x's matters:".into());
    }
    if spreads.iter().any(|spread| !spread.is_proved) {
        lines.push("\nA ? has too many orders to try them all. To settle it, write ranks for the higher x's.".into());
    }
    lines
}

/// Nothing, if it could not be solved.
pub fn answer(answer: &BoardAnswer) -> Vec<String> {
    let (Ok(sketch), Ok(solved)) = (&answer.board.sketch, &answer.solved) else { return Vec::new() };
    let mut lines = sketch_diagram(sketch);
    lines.extend(table(solved));
    lines.extend(orders(&solved.spreads));
    if let Some(par) = answer.par() {
        lines.push(format!("\nPar, with dealer {} and {} vulnerable: {par}", answer.dealer, answer.vulnerability));
    }
    if let (Some(contract), Some(table)) = (answer.board.contract, answer.table()) {
        let makes = tricks(table.tricks(contract.strain, contract.declarer));
        lines.push(format!("The contract, {contract} by {}, takes {makes} with best play.", contract.declarer));
    }
    if let Some(result) = answer.result() {
        let against_par = match result.against_par {
            0 => "is par".into(),
            points => format!("is {points:+} against par, or {:+} IMPs", result.imps),
        };
        lines.push(format!("It took {}: NS {:+}, which {against_par}.", tricks(result.tricks), result.score));
    }
    if let Some(played) =
        solved.review.as_ref().filter(|_| !answer.board.play.is_empty() || answer.board.stop.is_some())
    {
        lines.push(format!("\n{}", review(played)));
    }
    lines
}

fn mistake(mistake: &Mistake) -> String {
    let right: Vec<String> = mistake.right.iter().map(|card| card.to_string()).collect();
    format!("  {} costs {}. Right: {}.", mistake.card, tricks(mistake.cost), right.join(" "))
}

pub fn review(review: &Review) -> String {
    let side = review.declarer.side_name();
    let at_first = tricks(review.analysis.declarer_tricks);
    let mut lines = vec![format!("{side} take {at_first} before the first card. After each trick:")];
    for (number, trick) in (1..).zip(review.analysis.cards.chunks(4)) {
        let card = |played: &PlayedCard| {
            format!("{}:{}{}", played.player, played.card, if played.cost > 0 { "?" } else { " " })
        };
        let cards = trick.iter().map(card).collect::<Vec<_>>().join(" ");
        let after = trick.last().map_or(0, |played| played.declarer_tricks);
        let mistakes: String =
            review.mistakes.iter().filter(|one| one.number.div_ceil(4) == number).map(mistake).collect();
        lines.push(format!("{number:4}  {cards:24}{after:2}{mistakes}"));
    }
    let lost = |seat: Seat| {
        let role = if seat == review.declarer.after(2) { " (dummy)" } else { "" };
        format!("{}{role} {}", seat.name(), review.lost_by(seat))
    };
    let lost = Seat::ALL.map(lost).join(", ");
    let followed = review.analysis.cards.len();
    lines.push(match &review.stop {
        None => format!("Tricks lost: {lost}."),
        Some(cause) => {
            let place = format!("card {}, in trick {}", followed + 1, followed / 4 + 1);
            format!("The review stops at {place}: {cause}.\nTricks lost before that card: {lost}.")
        }
    });
    lines.join("\n")
}
