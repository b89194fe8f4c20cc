//! The values of draughts positions.

use super::Draughts;
use crate::answers::{Answer, Board, DraughtsAnswer, DraughtsBoard, Valuation, obeys_rules};
use crate::jobs::{Probing, Valuer, answer_readable};
use crate::requests::Question;
use setrograde_games::draughts::Numbering;
use setrograde_probe::draughts::{self as probe, Metric, Outcome, Referee, Situation, Wdl};
use setrograde_probe::{Result, Tablebase};

/// What a position is worth, given its outcome without the draw rules.
fn valuation(
    tables: probe::Draughts,
    question: &Question,
    situation: &Situation,
    outcome: Outcome,
) -> Result<Valuation> {
    let is_cursed = outcome.wdl != Wdl::Draw
        && obeys_rules(tables, &situation.position, question)?
        && Referee::new(tables).value_given(situation, outcome.wdl)? == Wdl::Draw;
    Ok(Valuation::of(if is_cursed { Outcome::DRAW } else { outcome }, question.metric.unwrap_or_default()))
}

impl Probing for Draughts {
    fn valuer<'a>(&'a self, tables: &'a Tablebase) -> Valuer<'a> {
        let tables = tables.draughts(self.variant);
        Box::new(move |question| {
            let situation = self.situation(question)?;
            let outcome = tables.outcome(&situation.position, question.metric.unwrap_or_default())?;
            valuation(tables, question, &situation, outcome)
        })
    }

    fn values(&self, tables: &Tablebase, questions: &[Question]) -> Vec<Result<Valuation>> {
        if questions.iter().any(|question| question.metric.unwrap_or_default() != Metric::Wdl) {
            return questions.iter().map(self.valuer(tables)).collect();
        }
        let tables = tables.draughts(self.variant);
        let read = questions.iter().map(|question| Ok((question, self.situation(question)?))).collect();
        answer_readable(read, |read| {
            let positions: Vec<_> = read.iter().map(|(_, situation)| situation.position).collect();
            let mut answers = Vec::with_capacity(read.len());
            tables.values(&positions, |number, wdl| {
                let (question, situation) = &read[number];
                answers.push(wdl.and_then(|wdl| valuation(tables, question, situation, Outcome { wdl, plies: 0 })));
            });
            answers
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
        let fen = if !rules.has_kings() {
            "W:W28,32:B13,18"
        } else if rules.board.side() == 10 {
            "W:WK28,32:B13,18"
        } else if rules.numbering == Numbering::Algebraic {
            "W:WKc3,Kf4:Bb6,Kh8"
        } else if rules.numbering == Numbering::FromWhite {
            "W:WK14,K15:BK1,30"
        } else {
            "W:WK18,K19:B3,K32"
        };
        Ok(Some(fen.into()))
    }
}
