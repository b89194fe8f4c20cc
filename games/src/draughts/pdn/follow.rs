//! Playing a record's moves by the rules of one game.

use super::movetext::{Step, WrittenMove};
use super::written_move::View;
use super::{MoveNumber, Ply};
use crate::draughts::Situation;
use crate::input::{InputError, refuse};
use std::fmt;

/// The most readings of ambiguous captures that are followed at once.
const MOST_READINGS: usize = 16;

/// Where and why the moves of a record could be followed no further.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stop {
    /// Of the first move that was not followed.
    pub number: MoveNumber,
    /// What is wrong, and the remedy.
    pub cause: InputError,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at move {}, {}", self.number.number, self.cause)
    }
}

pub struct Followed {
    pub plies: Vec<Ply>,
    pub stop: Option<Stop>,
    /// Whether a move or a position is against the rules, rather than unclear.
    pub breaks_rules: bool,
}

/// One way to read the moves since the last that is certain.
#[derive(Clone)]
struct Reading {
    situation: Situation,
    plies: Vec<Ply>,
}

/// A short capture may have two meanings. Both are followed, until a later move shows which was meant.
struct Follower {
    view: View,
    certain: Vec<Ply>,
    /// There is always one.
    readings: Vec<Reading>,
    /// Of the next move.
    number: MoveNumber,
}

impl Follower {
    fn play(&mut self, written: &WrittenMove) -> Result<(), InputError> {
        self.number = written.number.unwrap_or(self.number);
        let meanings: Vec<_> =
            self.readings.iter().map(|reading| reading.situation.position.meanings(&written.text, self.view)).collect();
        if meanings.iter().all(Result::is_err) {
            return meanings[0].clone().map(drop);
        }
        for (reading, meanings) in std::mem::take(&mut self.readings).into_iter().zip(meanings) {
            let meanings = meanings.unwrap_or_default();
            for (mut reading, played) in std::iter::repeat_n(reading, meanings.len()).zip(meanings) {
                let ply = Ply::new(reading.situation, played, self.number);
                reading.situation = ply.after();
                reading.plies.push(ply);
                self.readings.push(reading);
            }
        }
        if let [only] = &mut self.readings[..] {
            self.certain.append(&mut only.plies);
        }
        self.number = written.later_number.unwrap_or(self.number).next();
        Ok(())
    }

    /// Takes the moves on which the readings agree, and fails at the first on which they do not.
    fn settle(&mut self) -> Result<(), InputError> {
        for (place, ply) in self.readings[0].plies.iter().enumerate() {
            let mut meanings: Vec<String> = self.readings.iter().map(|other| other.plies[place].notation()).collect();
            meanings.dedup();
            if meanings.len() > 1 {
                self.number = ply.number;
                refuse!("the move is ambiguous: write one of {}", meanings.join(", "));
            }
            self.certain.push(*ply);
        }
        Ok(())
    }
}

/// Plays as many of the steps as it can.
pub fn follow(start: Situation, view: View, steps: &[Step]) -> Followed {
    let from = |situation| vec![Reading { situation, plies: Vec::new() }];
    let mut follower =
        Follower { view, certain: Vec::new(), readings: from(start), number: MoveNumber::first(&start.position) };
    let mut fault = None;
    let mut breaks_rules = false;
    for step in steps {
        let outcome = match step {
            _ if follower.readings.len() > MOST_READINGS => break,
            Step::Setup(_) if follower.readings.len() > 1 => break,
            Step::Setup(fen) => {
                Situation::from_bare_fen(start.position.variant(), fen).map(|set| follower.readings = from(set))
            }
            Step::Move(written) => follower.play(written),
            Step::Fault(cause) => Err(cause.clone()),
        };
        if let Err(cause) = outcome {
            breaks_rules = !matches!(step, Step::Fault(_));
            fault = Some(cause);
            break;
        }
    }
    let cause = follower.settle().err().or(fault);
    let stop = cause.map(|cause| Stop { number: follower.number, cause });
    Followed { plies: follower.certain, stop, breaks_rules }
}
