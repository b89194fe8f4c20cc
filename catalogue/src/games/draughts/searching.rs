//! Searches above the tables of draughts.

use super::Draughts;
use crate::answers::{Answer, Brief, SearchAnswer};
use crate::jobs::{Searching, answer_readable};
use crate::records::limits;
use crate::requests::{Question, SolveRequest};
use crate::searcher::Searcher;
use setrograde_probe::{Error, Result};

const SECONDS_FOR_ONE: f64 = 10.0;

impl Searching for Draughts {
    fn check_position(&self, question: &Question) -> Result<()> {
        self.parse(question.position).map(drop)
    }

    fn solve(&self, searcher: &mut Searcher, question: &Question, request: &SolveRequest) -> Result<Answer> {
        if request.analyse || request.annotate {
            return Err(Error::input("--analyse and --pdn are for a file of games: leave them out for a FEN"));
        }
        let request = &SolveRequest { rules: request.rules.or(question.rules), ..*request };
        let limits = limits(request, Some(SECONDS_FOR_ONE))?;
        let solution = searcher.draughts().solver().solve(self.situation(question)?, limits)?;
        Ok(Answer::Search(SearchAnswer::new(solution, limits.ignores_draw_rules)))
    }

    fn solve_all(
        &self,
        searcher: &mut Searcher,
        questions: &[Result<Question>],
        request: &SolveRequest,
    ) -> Result<Vec<Result<Brief>>> {
        let limits = limits(request, None)?;
        let pool = searcher.draughts();
        let positions = questions.iter().map(|question| self.situation(&question.clone()?)).collect();
        Ok(answer_readable(positions, |positions| {
            if request.moves {
                let brief = |solution| Brief::Solution(SearchAnswer::new(solution, limits.ignores_draw_rules).into());
                pool.solve(positions, limits).into_iter().map(|solution| solution.map(brief)).collect()
            } else {
                pool.bounds(positions, limits).into_iter().map(|bounds| bounds.map(Brief::Bounds)).collect()
            }
        }))
    }
}
