//! The values of Bridge positions.

use super::{Bridge, BridgeForm};
use crate::answers::{Answer, Board, BridgeAnswer, SketchAnswer, Valuation, Value};
use crate::jobs::{Probing, Valuer, answer_readable};
use crate::requests::Question;
use setrograde_probe::bridge::MoverTricks;
use setrograde_probe::{Error, Result, Tablebase};
use setrograde_solver::Options;

/// The answer for a deal with x's, or else the `error` that reading it as a position gave.
fn of_sketch(tables: &Tablebase, question: &Question, error: Error) -> Result<SketchAnswer> {
    question.probe_sketch(tables, &Options::default())?.ok_or(error)
}

impl Probing for Bridge {
    fn valuer<'a>(&'a self, tables: &'a Tablebase) -> Valuer<'a> {
        Box::new(|question| match question.bridge_position() {
            Ok(position) => tables.bridge().value(&position).map(|tricks| Value::Tricks(tricks).into()),
            Err(error) => Ok(Value::Tricks(MoverTricks(of_sketch(tables, question, error)?.spread.value()?)).into()),
        })
    }

    fn values(&self, tables: &Tablebase, questions: &[Question]) -> Vec<Result<Valuation>> {
        let positions: Vec<_> = questions.iter().map(Question::bridge_position).collect();
        let unread: Vec<usize> = (0..positions.len()).filter(|&place| positions[place].is_err()).collect();
        let mut values = answer_readable(positions, |positions| {
            let mut values = Vec::with_capacity(positions.len());
            tables
                .bridge()
                .values(positions, |_, tricks| values.push(tricks.map(|tricks| Value::Tricks(tricks).into())));
            values
        });
        // They may have x's.
        let valuer = self.valuer(tables);
        unread.into_iter().for_each(|place| values[place] = valuer(&questions[place]));
        values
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
        BridgeForm::of(*question).board().map(Board::Bridge).map_err(|fault| fault.error)
    }

    fn example(&self, _: &Tablebase) -> Result<Option<String>> {
        Ok(Some(super::example(3)))
    }
}
