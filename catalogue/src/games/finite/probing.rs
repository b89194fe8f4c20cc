//! The values and distances of a finite game's positions.

use super::{Finite, Presented, wants_distances};
use crate::answers::{Answer, Board, FiniteAnswer, FiniteBoard, FiniteMove, Valuation};
use crate::jobs::{Probing, Searching, Valuer};
use crate::requests::Question;
use crate::sizes::Sizes;
use setrograde_probe::finite::{self as probe, Ranking, ScoredMove, Turn};
use setrograde_probe::{Result, Tablebase};

impl<G: Presented> Finite<G> {
    fn drawn(&self, position: &G::Position) -> FiniteBoard {
        FiniteBoard { position: position.to_string(), diagram: self.rules.diagram(position) }
    }

    /// The value as batches and dumps give it.
    pub(super) fn value(
        &self,
        tables: &probe::Finite<G>,
        position: &G::Position,
        with_distance: bool,
    ) -> Result<Valuation> {
        let value = self.shown(tables.value(position)?);
        let plies = if with_distance { tables.distance(position)? } else { None };
        Ok(Valuation { value, has_metric: with_distance, plies })
    }

    fn named(&self, position: &G::Position, ranked: &ScoredMove<G::Position>) -> FiniteMove {
        FiniteMove {
            name: self.rules.notation(position, &ranked.next),
            position: ranked.next.to_string(),
            reward: ranked.reward,
            value: self.shown(ranked.value),
            plies: ranked.plies,
            keeps_turn: ranked.turn == Turn::Kept,
        }
    }

    fn line(&self, tables: &probe::Finite<G>, position: &G::Position) -> Result<Vec<FiniteMove>> {
        let line = tables.best_line(position)?;
        let before = [position].into_iter().chain(line.iter().map(|ranked| &ranked.next));
        Ok(before.zip(&line).map(|(before, ranked)| self.named(before, ranked)).collect())
    }
}

impl<G: Presented> Searching for Finite<G> {}

impl<G: Presented> Probing for Finite<G> {
    fn valuer<'a>(&'a self, tables: &'a Tablebase) -> Valuer<'a> {
        let tables = tables.finite(&self.rules);
        Box::new(move |question| {
            let with_distance = wants_distances::<G>(question.metric)?.unwrap_or(false);
            self.value(&tables, &self.parse(question.position)?, with_distance)
        })
    }

    fn probe(&self, tables: &Tablebase, question: &Question) -> Result<Answer> {
        let tables = tables.finite(&self.rules);
        let position = self.parse(question.position)?;
        let has_distances =
            wants_distances::<G>(question.metric)?.map_or_else(|| tables.has_distance(&position), Ok)?;
        let plies = if has_distances { tables.distance(&position)? } else { None };
        let value = self.shown(tables.value(&position)?);
        let moves = tables.ranked_moves(&position, if has_distances { Ranking::Distance } else { Ranking::Value })?;
        let has_line = has_distances && !question.without_line;
        Ok(Answer::Finite(FiniteAnswer {
            game: G::NAME,
            board: self.drawn(&position),
            value,
            moves: moves.iter().map(|ranked| self.named(&position, ranked)).collect(),
            has_distances,
            plies,
            line: has_line.then(|| self.line(&tables, &position)).transpose()?,
        }))
    }

    fn board(&self, question: &Question) -> Result<Board> {
        self.follow(question.position, question.played.unwrap_or_default()).map(Board::Finite)
    }

    /// From the last table that is built. The first is seldom more than a bare board.
    fn example(&self, tables: &Tablebase) -> Result<Option<String>> {
        let table = tables.finite(&self.rules).tables().present()?.pop().filter(|&table| table > 0);
        let table = table.unwrap_or_else(|| self.rules.usual_table());
        Ok(self.rules.example(table).map(|position| position.to_string()))
    }

    fn sizes_of_table(&self, table: usize) -> Option<Sizes> {
        (table < self.rules.tables()).then(|| self.rules.sizes(table))
    }
}
