//! The values of draughts positions.

use super::Draughts;
use crate::answers::{Answer, Board, DraughtsAnswer, DraughtsBoard};
use crate::jobs::{Probing, Valuer};
use crate::requests::Question;
use setrograde_games::draughts::{self, Numbering};
use setrograde_probe::draughts::Metric;
use setrograde_probe::{Result, Tablebase};

impl Probing for Draughts {
    fn valuer<'a>(&'a self, tables: &'a Tablebase) -> Valuer<'a> {
        Box::new(|question| self.value_by(question.metric.unwrap_or_default(), tables, &self.parse(question.position)?))
    }

    fn probe(&self, tables: &Tablebase, question: &Question) -> Result<Answer> {
        let tables = tables.draughts(self.variant);
        let position = self.parse(question.position)?;
        let metric = question.metric.map_or_else(|| tables.best_metric(&position), Ok)?;
        let outcome = tables.outcome(&position, metric)?;
        let moves = tables.moves(&position, metric)?;
        let has_line = metric != Metric::Wdl && !question.without_line;
        let line = has_line.then(|| tables.best_line(&position, metric)).transpose()?;
        Ok(Answer::Draughts(DraughtsAnswer { position, metric, outcome, moves, line }))
    }

    fn board(&self, question: &Question) -> Result<Board> {
        let position = (!question.position.is_empty()).then(|| self.parse(question.position)).transpose()?;
        Ok(Board::Draughts(DraughtsBoard { variant: self.variant, position }))
    }

    fn example(&self, _: &Tablebase) -> Result<Option<String>> {
        let rules = self.variant.rules();
        let fen = if rules.board != draughts::Board::SMALL {
            "W:WK28,32:B13,18"
        } else if rules.numbering == Numbering::Algebraic {
            "W:WKc3,Kf4:Bb6,Kh8"
        } else {
            "W:WK18,K19:B3,K32"
        };
        Ok(Some(fen.into()))
    }
}
