//! The main line of a record as it is written, before any game's rules are applied.

use super::MoveNumber;
use super::tokens::squares_of_move;
use crate::InputError;

const CAPTURE_SIGNS: [char; 4] = ['x', 'X', ':', '×'];

pub struct WrittenMove {
    pub text: String,
    /// The number that stands before it.
    pub number: Option<MoveNumber>,
    /// Where a capture is written jump by jump, the last number among its jumps.
    pub later_number: Option<MoveNumber>,
    /// Where it ends in the record.
    pub end: usize,
    /// For a capture, the square that it ends on.
    landing: Option<String>,
}

pub enum Step {
    Move(WrittenMove),
    /// A FEN, from which the game goes on.
    Setup(String),
    /// Nothing after this can be trusted.
    Fault(InputError),
}

#[derive(Default)]
pub struct Movetext {
    pub steps: Vec<Step>,
    /// The number for the next move, if one has been read.
    number: Option<MoveNumber>,
    last_number: Option<u32>,
}

impl Movetext {
    pub fn moves(&self) -> impl Iterator<Item = &WrittenMove> {
        self.steps.iter().filter_map(|step| if let Step::Move(written) = step { Some(written) } else { None })
    }

    pub fn is_broken(&self) -> bool {
        matches!(self.steps.last(), Some(Step::Fault(_)))
    }

    /// Takes `12.`, `12...`, or dots alone, which stand for the first move of a pair.
    pub fn add_number(&mut self, text: &str) {
        let dots = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        if let Ok(number) = text[..text.len() - dots.len()].parse() {
            let is_repeated = self.last_number.replace(number) == Some(number);
            self.number = Some(MoveNumber { number, is_reply: is_repeated || dots != "." });
        } else if let Some(number) = &mut self.number {
            number.is_reply = true;
        }
    }

    /// A jump from the square where the last one landed is the same piece going on: no other can stand there.
    pub fn add_move(&mut self, text: String, end: usize) {
        let number = self.number.take();
        let squares = squares_of_move(text.as_bytes());
        let [first, .., last] = &squares[..] else { return };
        let landing = text.contains(CAPTURE_SIGNS).then(|| text[last.clone()].to_string());
        if let Some(Step::Move(before)) = self.steps.last_mut()
            && landing.is_some()
            && before.landing.as_deref() == Some(&text[first.clone()])
        {
            before.text.truncate(before.text.trim_end_matches(['!', '?', '*']).len());
            before.text += &text[first.end..];
            before.later_number = number.or(before.later_number);
            before.end = end;
            before.landing = landing;
        } else {
            self.steps.push(Step::Move(WrittenMove { text, number, later_number: None, end, landing }));
        }
    }

    pub fn add_setup(&mut self, fen: String) {
        self.last_number = None;
        self.steps.push(Step::Setup(fen));
    }

    /// The two numbers of what looks like the last move, if it has no number of its own and so may be a result.
    pub fn last_as_scores(&self) -> Option<[u32; 2]> {
        match self.steps.last()? {
            Step::Move(written) if written.number.is_none() => scores(&written.text),
            _ => None,
        }
    }
}

/// The numbers of a result such as `4-6`.
pub fn scores(text: &str) -> Option<[u32; 2]> {
    let (first, second) = text.split_once(['-', '–'])?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}
