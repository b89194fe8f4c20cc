//! The values of Bridge positions.

use super::Bridge;
use crate::answers::{Answer, Board, BridgeAnswer, BridgeBoard, Value};
use crate::jobs::{Probing, Valuer};
use crate::requests::Question;
use setrograde_probe::{Result, Tablebase};

impl Probing for Bridge {
    fn valuer<'a>(&'a self, tables: &'a Tablebase) -> Valuer<'a> {
        Box::new(|question| tables.bridge().value(&question.bridge_position()?).map(Value::Tricks))
    }

    fn probe(&self, tables: &Tablebase, question: &Question) -> Result<Answer> {
        let tables = tables.bridge();
        let position = question.bridge_position()?;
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
