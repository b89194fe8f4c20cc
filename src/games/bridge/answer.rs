//! A probed position: its diagram, value, cards and best line.

use crate::games::Answer;
use serde_json::{Value, json};
use setrograde::Result;
use setrograde::bridge::{Card, Deal, Explanation, MoverTricks, Position, ScoredCard, Seat, Suit};
use setrograde::builders::units;

const COLUMN: usize = 18;

pub fn tricks(count: u8) -> String {
    format!("{count} trick{}", if count == 1 { "" } else { "s" })
}

pub fn diagram(deal: &Deal) -> Vec<String> {
    compass(|seat, suit| deal.hand(seat).ranks(suit))
}

fn compass(holding: impl Fn(Seat, Suit) -> String) -> Vec<String> {
    let line = |seat: Seat, line: usize| match Suit::ALL.get(line.wrapping_sub(1)) {
        None => seat.name().to_string(),
        Some(&suit) => {
            let ranks = holding(seat, suit);
            format!("{} {}", suit.symbol(), if ranks.is_empty() { "-" } else { &ranks })
        }
    };
    let middle = |seat| (0..5).map(move |number| format!("{:COLUMN$}{}", "", line(seat, number)));
    let sides =
        (0..5).map(|number| format!("{:COLUMN$}{:COLUMN$}{}", line(Seat::West, number), "", line(Seat::East, number)));
    middle(Seat::North).chain(sides).chain(middle(Seat::South)).collect()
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

fn plays(leader: Seat, cards: &[Card]) -> String {
    cards.iter().enumerate().map(|(turn, card)| format!("{}:{card}", leader.after(turn))).collect::<Vec<_>>().join(" ")
}

fn names(cards: &[Card]) -> Vec<String> {
    cards.iter().map(Card::to_string).collect()
}

/// Where some play has led, and the tricks that each side has won.
pub fn board(start: Position, play: &[Card]) -> Result<Value> {
    let (mut now, mut won) = (start, [0; 2]);
    for &card in play {
        now = now.play(card)?;
        won[now.leader() as usize % 2] += u8::from(now.table().is_empty());
    }
    Ok(json!({
        "start": start.deal().to_string(),
        "first_leader": start.leader().to_string(),
        "play": names(play),
        "deal": now.deal().to_string(),
        "strain": now.strain().to_string(),
        "leader": now.leader().to_string(),
        "played": names(now.table()),
        "mover": now.mover().to_string(),
        "tricks_left": now.tricks(),
        "won": won,
    }))
}

pub fn explained(Answer { text, mut json }: Answer, set: &Explanation) -> Answer {
    let [matter, others] = [set.cards_that_matter(), set.deal.cards() - set.cards_that_matter()];
    let [matter, others] = [matter, others].map(|cards| names(&cards.iter().collect::<Vec<_>>()));
    let shared = match set.endings {
        1 => "No other ending is shown to share the result".into(),
        endings => format!("{} endings share the result, however the x cards lie", units::exact(endings)),
    };
    let listed = if matter.is_empty() { "none; only the lengths do".into() } else { matter.join(" ") };
    let diagram = compass(|seat, suit| set.holding(seat, suit)).join("\n");
    let endings = u64::try_from(set.endings).map_or((set.endings as f64).into(), Value::from);
    json["set"] = json!({"deal": set.to_string(), "endings": endings, "matter": matter, "x": others, "lowest_ranks": set.lowest_ranks});
    Answer { text: format!("{text}\n\nIts set: {set}\n{diagram}\n\nThe cards that matter: {listed}.\n{shared}."), json }
}

pub fn answer(position: &Position, value: MoverTricks, moves: &[ScoredCard], line: &[Card]) -> Answer {
    let (mover, table) = (position.mover(), position.table());
    let strain = position.strain().trumps().map_or("No trumps".into(), |suit| format!("Trumps are {}", suit.name()));
    let mut text = diagram(position.deal());
    text.push(match table {
        [] => format!("\n{strain}. {} to lead.", mover.name()),
        _ => format!("\n{strain}. On the table: {}. {} to play.", plays(position.leader(), table), mover.name()),
    });
    text.push(format!("{} take {value} of {}.", mover.side_name(), tricks(position.tricks())));
    if !moves.is_empty() {
        text.push("\nCard  Tricks".into());
        let best = |tricks| if tricks == value { "  best" } else { "" };
        text.extend(
            moves.iter().map(|scored| format!("  {}  {:>6}{}", scored.card, scored.tricks, best(scored.tricks))),
        );
        text.push("\nA best line".into());
        text.extend(tricks_of(*position, line));
    }

    let json = json!({
        "deal": position.deal().to_string(),
        "strain": position.strain().to_string(),
        "leader": position.leader().to_string(),
        "played": names(table),
        "mover": mover.to_string(),
        "tricks_left": position.tricks(),
        "value": value.0,
        "moves": moves.iter().map(|m| json!({"move": m.card.to_string(), "value": m.tricks.0})).collect::<Vec<_>>(),
        "line": names(line),
    });
    Answer { text: text.join("\n"), json }
}
