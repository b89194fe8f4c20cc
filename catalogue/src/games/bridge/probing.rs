//! The values of Bridge positions.

use super::Bridge;
use crate::answers::{Answer, Board, BridgeAnswer, BridgeBoard, SketchAnswer, Value};
use crate::jobs::{Probing, Valuer};
use crate::requests::Question;
use setrograde_probe::bridge::MoverTricks;
use setrograde_probe::{Error, Result, Tablebase};
use setrograde_solver::Solver;

/// The answer for a deal with x's, or else the `error` that reading it as a position gave. The tables must cover it, but
/// the orders of the x's are gone through by search, which can pass over most.
fn of_sketch(tables: &Tablebase, question: &Question, error: Error) -> Result<SketchAnswer> {
    let Some(example) = question.example_of_sketch()?.filter(|_| !question.explain) else { return Err(error) };
    tables.bridge().value(&example)?;
    question.bridge_sketch(&mut Solver::new())?.ok_or(error)
}

impl Probing for Bridge {
    fn valuer<'a>(&'a self, tables: &'a Tablebase) -> Valuer<'a> {
        Box::new(|question| match question.bridge_position() {
            Ok(position) => tables.bridge().value(&position).map(Value::Tricks),
            Err(error) => Ok(Value::Tricks(MoverTricks(of_sketch(tables, question, error)?.spread.value()?))),
        })
    }

    fn probe(&self, tables: &Tablebase, question: &Question) -> Result<Answer> {
        let position = match question.bridge_position() {
            Ok(position) => position,
            Err(error) => return of_sketch(tables, question, error).map(Answer::Sketch),
        };
        let tables = tables.bridge();
        // The value comes first, so that a position that is not covered names its own size, not that after a trick.
        let value = tables.value(&position)?;
        let moves = tables.moves(&position)?;
        let line = if question.without_line { Vec::new() } else { tables.best_line(&position)? };
        let set = question.explain.then(|| tables.explain(&position)).transpose()?;
        Ok(Answer::Bridge(BridgeAnswer { position, value, moves, line, set }))
    }

    fn board(&self, question: &Question) -> Result<Board> {
        let (start, play) = question.bridge_opening()?;
        let mut now = start;
        let mut won = [0; 2];
        for &card in &play {
            now = now.play(card)?;
            // Whoever wins a trick leads to the next.
            if now.table().is_empty() {
                won[now.leader() as usize % 2] += 1;
            }
        }
        Ok(Board::Bridge(BridgeBoard { start, play, now, won }))
    }

    fn example(&self, _: &Tablebase) -> Result<Option<String>> {
        Ok(Some(super::example(3)))
    }
}
