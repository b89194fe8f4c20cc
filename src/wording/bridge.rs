//! Bridge positions in words.

use setrograde_builders::units;
use setrograde_catalogue::answers::{BridgeAnswer, SketchAnswer};
use setrograde_probe::bridge::{Card, Deal, Explanation, Position, Seat, Sketch, Strain, Suit};
use setrograde_solver::odds::Spread;

/// The width of a hand in a diagram.
const COLUMN: usize = 18;
/// The seat's name, and then a line for each suit.
const LINES_A_HAND: usize = 5;

pub fn tricks(count: u8) -> String {
    format!("{count} trick{}", if count == 1 { "" } else { "s" })
}

fn diagram(deal: &Deal) -> Vec<String> {
    compass(&|seat, suit| deal.hand(seat).ranks(suit))
}

pub fn sketch_diagram(sketch: &Sketch) -> Vec<String> {
    compass(&|seat, suit| sketch.holding(seat, suit))
}

/// The four hands around a table.
pub fn compass(holding: &dyn Fn(Seat, Suit) -> String) -> Vec<String> {
    let line = |seat: Seat, number: usize| {
        let Some(suit) = number.checked_sub(1).map(|suit| Suit::ALL[suit]) else { return seat.name().to_string() };
        let ranks = holding(seat, suit);
        format!("{} {}", suit.symbol(), if ranks.is_empty() { "-" } else { &ranks })
    };
    let middle = |seat| (0..LINES_A_HAND).map(move |number| format!("{:COLUMN$}{}", "", line(seat, number)));
    let sides = (0..LINES_A_HAND)
        .map(|number| format!("{:COLUMN$}{:COLUMN$}{}", line(Seat::West, number), "", line(Seat::East, number)));
    middle(Seat::North).chain(sides).chain(middle(Seat::South)).collect()
}

/// Some cards of one trick, each with its player.
fn plays(leader: Seat, cards: &[Card]) -> String {
    let play = |(turn, card)| format!("{}:{card}", leader.after(turn));
    cards.iter().enumerate().map(play).collect::<Vec<_>>().join(" ")
}

/// Each trick of a line, with who played what and who won.
fn tricks_of(mut position: Position, line: &[Card]) -> Vec<String> {
    let mut lines = Vec::new();
    for &card in line {
        let next = position.play_unchecked(card);
        if next.table().is_empty() {
            let cards = [position.table(), &[card]].concat();
            lines.push(format!("  {}   {} wins", plays(position.leader(), &cards), next.leader().name()));
        }
        position = next;
    }
    lines
}

fn explanation(set: &Explanation) -> Vec<String> {
    let matter: Vec<String> = set.cards_that_matter().iter().map(|card| card.to_string()).collect();
    let matter = if matter.is_empty() { "none; only the lengths do".into() } else { matter.join(" ") };
    let mut lines = vec![format!("\nIts set: {set}")];
    lines.extend(compass(&|seat, suit| set.holding(seat, suit)));
    lines.push(format!("\nThe cards that matter: {matter}."));
    lines.push(match set.endings {
        1 => "No other ending is shown to share the result.".into(),
        endings => format!("{} endings share the result, however the x cards lie.", units::exact(endings)),
    });
    lines
}

/// The strain, the cards on the table, and who is to play.
pub fn situation(strain: Strain, leader: Seat, table: &[Card]) -> String {
    let strain = strain.trumps().map_or("No trumps".into(), |suit| format!("Trumps are {}", suit.name()));
    let mover = leader.after(table.len()).name();
    match table {
        [] => format!("\n{strain}. {mover} to lead."),
        table => format!("\n{strain}. On the table: {}. {mover} to play.", plays(leader, table)),
    }
}

pub fn sketch_answer(answer: &SketchAnswer) -> String {
    let Spread { example, fewest, most, is_proved, .. } = answer.spread;
    let side = example.mover().side_name();
    let all = tricks(example.tricks());
    let mut lines = sketch_diagram(&answer.sketch);
    lines.push(situation(example.strain(), example.leader(), example.table()));
    if fewest.tricks == most.tricks {
        let orders = if is_proved { "however the x's lie" } else { "in each order of the x's that was tried" };
        lines.push(format!("{side} take {} of {all}, {orders}.", most.tricks));
    } else {
        lines.push(format!("{side} take from {} to {} of {all}, by the order of the x's:", fewest.tricks, most.tricks));
        lines.extend([fewest, most].map(|order| format!("  {:2} in {}", order.tricks, order.deal)));
    }
    if !is_proved {
        lines.push("There are too many orders to try them all. To settle it, write ranks for the higher x's.".into());
    }
    lines.join("\n")
}

pub fn answer(answer: &BridgeAnswer) -> String {
    let BridgeAnswer { position, value, moves, line, set, .. } = answer;
    let mover = position.mover();
    let mut lines = diagram(position.deal());
    lines.push(situation(position.strain(), position.leader(), position.table()));
    lines.push(format!("{} take {value} of {}.", mover.side_name(), tricks(position.tricks())));
    if !moves.is_empty() {
        lines.push("\nCard  Tricks".into());
        for scored in moves {
            let best = if scored.tricks == *value { "  best" } else { "" };
            lines.push(format!("  {}  {:>6}{best}", scored.card, scored.tricks));
        }
        lines.push("\nA best line".into());
        lines.extend(tricks_of(*position, line));
    }
    lines.extend(set.iter().flat_map(explanation));
    lines.join("\n")
}
