//! Conditions as players say them.

use super::{Condition, Count, Measure, Shape};
use setrograde_games::bridge::{Card, Cards, Seat, Strain, Suit};
use setrograde_games::quote;
use setrograde_probe::{Error, Result};
use std::ops::RangeInclusive;

const EXAMPLE: &str = "\"S balanced, S points 15-17, W spades 5+ or hearts 5+, E has HK, N any 4432, NS controls 9+\"";
const LONGEST_LIST: usize = 4096;

/// The ways to compare two suits, with what the first's length less the second's may then be.
const COMPARISONS: [(&str, RangeInclusive<i8>); 10] = [
    ("longer than", 1..=13),
    ("shorter than", -13..=-1),
    ("at least as long as", 0..=13),
    (">=", 0..=13),
    ("≥", 0..=13),
    ("<=", -13..=0),
    ("≤", -13..=0),
    (">", 1..=13),
    ("<", -13..=-1),
    ("=", 0..=0),
];

impl Condition {
    /// Conditions between commas, such as `S balanced, S points 15-17, W spades 5+ or hearts 5+, E has HK`. Within one,
    /// `and` binds more tightly than `or`. A part that names no seat is about the last one named.
    ///
    /// # Errors
    /// If one of them makes no sense.
    pub fn parse_list(text: &str) -> Result<Vec<Condition>> {
        if text.len() > LONGEST_LIST {
            return Err(Error::input(format!("the conditions have more than {LONGEST_LIST} bytes: give fewer")));
        }
        let mut reader = Reader { seats: Vec::new() };
        let listed = text.split([',', ';', '\n']).map(str::trim).filter(|text| !text.is_empty());
        listed.map(|text| reader.alternatives(text).ok_or_else(|| refusal(text))).collect()
    }
}

fn refusal(text: &str) -> Error {
    let parts = "a seat, then a shape, or a suit or \"points\" with a range, or \"has\" or \"lacks\" with cards";
    Error::input(format!("{} is not a condition: write {parts}, as in {EXAMPLE}", quote(text)))
}

fn joined(mut parts: Vec<Condition>, join: fn(Vec<Condition>) -> Condition) -> Condition {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}

struct Reader {
    /// Those that were named last.
    seats: Vec<Seat>,
}

impl Reader {
    fn alternatives(&mut self, text: &str) -> Option<Condition> {
        let text = text.to_lowercase().replace(':', " ");
        let words: Vec<&str> = text.split_whitespace().collect();
        let mut alternatives = Vec::new();
        for alternative in words.split(|&word| word == "or") {
            let parts = alternative.split(|&word| word == "and" || word == "with").map(|words| self.part(words));
            alternatives.push(joined(parts.collect::<Option<_>>()?, Condition::All));
        }
        Some(joined(alternatives, Condition::Any))
    }

    fn part(&mut self, words: &[&str]) -> Option<Condition> {
        let (first, rest) = words.split_first()?;
        let Some(seats) = seats(first) else { return self.statement(words) };
        self.seats = seats;
        self.statement(rest)
    }

    /// What is said of the seats.
    fn statement(&self, words: &[&str]) -> Option<Condition> {
        let count = |measure, range| Condition::Count(Count { seats: self.seats.clone(), measure, range });
        let each_card = |cards: &[&str], held: u8| {
            let cards = Card::parse_list(&cards.join(" ")).ok().filter(|cards| !cards.is_empty())?;
            let parts = cards.into_iter().map(|card| count(Measure::Among(Cards::from(card)), held..=held));
            Some(joined(parts.collect(), Condition::All))
        };
        let shaped = |words: &[&str]| match self.seats[..] {
            [seat] => Some(Condition::Shape(seat, shape(words)?)),
            _ => None,
        };
        let counted = |words: &[&str]| measured(&words.join(" ")).map(|(measure, range)| count(measure, range));
        match words {
            _ if self.seats.is_empty() => None,
            ["lacks", cards @ ..] => each_card(cards, 0),
            ["has", cards @ ..] if let Some(condition) = each_card(cards, 1) => Some(condition),
            ["has" | "is", rest @ ..] => self.statement(rest),
            _ if let Some(condition) = shaped(words).or_else(|| counted(words)) => Some(condition),
            // As in "balanced 15-17", or the other way round.
            _ => (1..words.len()).map(|place| words.split_at(place)).find_map(|(first, second)| {
                let (shape, count) = shaped(first).zip(counted(second)).or(shaped(second).zip(counted(first)))?;
                Some(Condition::All(vec![shape, count]))
            }),
        }
    }
}

fn seats(word: &str) -> Option<Vec<Seat>> {
    match word.replace(['-', '–', '/', '+'], "").as_str() {
        "ns" | "sn" | "northsouth" => Some(vec![Seat::North, Seat::South]),
        "ew" | "we" | "eastwest" => Some(vec![Seat::East, Seat::West]),
        _ => Some(vec![word.parse().ok()?]),
    }
}

fn suit(text: &str) -> Option<Suit> {
    text.parse::<Strain>().ok()?.trumps()
}

/// Such as `5xx1`, `4=4=3=2` or `4-4-3-2`.
fn pattern(word: &str) -> Option<[Option<u8>; 4]> {
    let length = |text: &str| if text == "x" { Some(None) } else { text.parse().ok().map(Some) };
    let lengths: Vec<&str> = if word.contains(['-', '–', '=']) {
        word.split(['-', '–', '=']).collect()
    } else {
        word.split_inclusive(|_| true).collect()
    };
    lengths.into_iter().map(length).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn shape(words: &[&str]) -> Option<Shape> {
    let other_than = |shape| Shape::Not(Box::new(shape));
    match words {
        ["not", rest @ ..] if rest.first() != Some(&"not") => shape(rest).map(other_than),
        ["balanced" | "bal"] => Some(Shape::Balanced),
        ["unbalanced" | "unbal"] => Some(other_than(Shape::Balanced)),
        ["semibalanced" | "semi-balanced"] | ["semi", "balanced"] => Some(Shape::Semibalanced),
        ["any", word] => pattern(word).map(Shape::AnyOrder),
        // In print, hyphens mean any order.
        [word] if let Some(pattern) = pattern(word) => {
            Some(if word.contains(['-', '–']) { Shape::AnyOrder(pattern) } else { Shape::Exactly(pattern) })
        }
        _ => {
            let text = words.join(" ");
            COMPARISONS.into_iter().find_map(|(sign, range)| {
                let (first, second) = text.split_once(sign)?;
                Some(Shape::Difference(suit(first)?, suit(second)?, range))
            })
        }
    }
}

/// The range is at one end, and what it measures at the other.
fn measured(text: &str) -> Option<(Measure, RangeInclusive<u8>)> {
    let subject = text.trim_matches(|c: char| c.is_ascii_digit() || c.is_whitespace() || "<>=+-–.≤≥".contains(c));
    let range = text.strip_prefix(subject).or(text.strip_suffix(subject)).and_then(range)?;
    let measure = match subject {
        "points" | "point" | "pts" | "hcp" => Measure::Points,
        // A lone number could as well be a slip in a pattern.
        "" if range.start() != range.end() => Measure::Points,
        "controls" | "control" => Measure::Controls,
        _ => Measure::Length(suit(subject)?),
    };
    Some((measure, range))
}

fn range(text: &str) -> Option<RangeInclusive<u8>> {
    let text = text.trim().replace('≤', "<=").replace('≥', ">=").replace("..", "-").replace('–', "-");
    let number = |digits: &str| digits.trim().parse::<u8>().ok();
    if let Some(least) = text.strip_prefix(">=").or(text.strip_suffix('+')) {
        Some(number(least)?..=u8::MAX)
    } else if let Some(most) = text.strip_prefix("<=").or(text.strip_suffix('-')) {
        Some(0..=number(most)?)
    } else if let Some(below) = text.strip_prefix('>') {
        Some(number(below)?.checked_add(1)?..=u8::MAX)
    } else if let Some(above) = text.strip_prefix('<') {
        Some(0..=number(above)?.checked_sub(1)?)
    } else {
        let text = text.trim_start_matches('=');
        let (least, most) = text.split_once('-').unwrap_or((text, text));
        Some(number(least)?..=number(most)?)
    }
}
