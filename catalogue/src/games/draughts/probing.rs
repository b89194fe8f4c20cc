//! The values of draughts positions.

use super::Draughts;
use crate::answers::{Answer, Board, DraughtsAnswer, DraughtsBoard, Valuation, obeys_rules};
use crate::jobs::{Probing, Valuer};
use crate::requests::Question;
use setrograde_games::draughts::{self, Numbering};
use setrograde_probe::draughts::{Outcome, Referee, Wdl};
use setrograde_probe::{Result, Tablebase};

impl Probing for Draughts {
    fn valuer<'a>(&'a self, tables: &'a Tablebase) -> Valuer<'a> {
        let tables = tables.draughts(self.variant);
        Box::new(move |question| {
            let metric = question.metric.unwrap_or_default();
            let situation = self.situation(question)?;
            let outcome = tables.outcome(&situation.position, metric)?;
            let is_cursed = outcome.wdl != Wdl::Draw
                && obeys_rules(tables, &situation.position, question)?
                && Referee::new(tables).value_given(&situation, outcome.wdl)? == Wdl::Draw;
            Ok(Valuation::of(if is_cursed { Outcome::DRAW } else { outcome }, metric))
        })
    }

    fn probe(&self, tables: &Tablebase, question: &Question) -> Result<Answer> {
        DraughtsAnswer::new(tables.draughts(self.variant), &self.situation(question)?, question).map(Answer::Draughts)
    }

    fn board(&self, question: &Question) -> Result<Board> {
        let situation = (!question.position.is_empty()).then(|| self.situation(question)).transpose()?;
        Ok(Board::Draughts(DraughtsBoard { variant: self.variant, situation }))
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
