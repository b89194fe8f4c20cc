//! The values of draughts positions.

use super::Draughts;
use crate::answers::{Answer, Board, DraughtsAnswer, DraughtsBoard, Valuation};
use crate::jobs::{Probing, Valuer};
use crate::requests::Question;
use setrograde_games::draughts::{self, Numbering};
use setrograde_probe::{Result, Tablebase};

impl Probing for Draughts {
    fn valuer<'a>(&'a self, tables: &'a Tablebase) -> Valuer<'a> {
        let tables = tables.draughts(self.variant);
        Box::new(move |question| {
            let metric = question.metric.unwrap_or_default();
            Ok(Valuation::of(tables.outcome(&self.parse(question.position)?, metric)?, metric))
        })
    }

    fn probe(&self, tables: &Tablebase, question: &Question) -> Result<Answer> {
        let position = self.parse(question.position)?;
        DraughtsAnswer::new(tables.draughts(self.variant), position, question).map(Answer::Draughts)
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
