//! The values of a finite game's positions.

use super::{Finite, Presented};
use crate::answers::{Answer, Board, FiniteAnswer, FiniteBoard, FiniteMove};
use crate::jobs::{Probing, Valuer};
use crate::requests::Question;
use crate::sizes::Sizes;
use setrograde_probe::finite::ScoredMove;
use setrograde_probe::{Result, Tablebase};

impl<G: Presented> Finite<G> {
    fn drawn(&self, position: &G::Position) -> FiniteBoard {
        FiniteBoard { position: position.to_string(), diagram: self.rules.diagram(position) }
    }
}

impl<G: Presented> Probing for Finite<G> {
    fn valuer<'a>(&'a self, tables: &'a Tablebase) -> Valuer<'a> {
        let tables = tables.finite(&self.rules);
        Box::new(move |question| Ok(self.shown(tables.value(&self.parse(question.position)?)?)))
    }

    fn probe(&self, tables: &Tablebase, question: &Question) -> Result<Answer> {
        let tables = tables.finite(&self.rules);
        let position = self.parse(question.position)?;
        let value = self.shown(tables.value(&position)?);
        let named = |scored: &ScoredMove<G::Position>| FiniteMove {
            name: self.rules.notation(&position, &scored.next),
            position: scored.next.to_string(),
            reward: scored.reward,
            value: self.shown(scored.value),
        };
        let moves = tables.moves(&position)?.iter().map(named).collect();
        Ok(Answer::Finite(FiniteAnswer { game: G::NAME, board: self.drawn(&position), value, moves }))
    }

    fn board(&self, question: &Question) -> Result<Board> {
        Ok(Board::Finite(self.drawn(&self.parse(question.position)?)))
    }

    /// From the last table that is built.
    fn example(&self, tables: &Tablebase) -> Result<Option<String>> {
        let table = tables.finite(&self.rules).tables().present()?.pop().unwrap_or(0);
        Ok(self.rules.example(table).map(|position| position.to_string()))
    }

    fn sizes_of_table(&self, table: usize) -> Option<Sizes> {
        (table < self.rules.tables()).then(|| self.rules.sizes(table))
    }
}
