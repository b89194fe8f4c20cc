//! All that a game can be asked that takes a search.

use crate::answers::{Answer, Brief, OddsAnswer};
use crate::game::Game;
use crate::jobs::no_search;
use crate::records::Records;
use crate::requests::{OddsRequest, Question, SolveRequest};
use crate::searcher::Searcher;
use setrograde_probe::{Error, Result};
use setrograde_solver::files;
use std::io::Read;

impl Game {
    /// Refuses a game that has no search, and a request that has an option of another game.
    pub fn check_search(&self, request: &SolveRequest) -> Result<()> {
        self.check_option("solve").map_err(|_| no_search(self.name()))?;
        request.options().try_for_each(|option| self.check_option(option))
    }

    fn check_searched(&self, question: &Question) -> Result<()> {
        if question.explain || question.metric.is_some() {
            return Err(Error::input("explain and metric are for probes: leave them out"));
        }
        self.check_question(question)
    }

    /// Refuses a position that a search would refuse, without searching.
    pub fn check_position(&self, question: &Question) -> Result<()> {
        self.check_searched(question)?;
        self.jobs.check_position(question)
    }

    /// Searches a position of any size, down to the searcher's tables. A Bridge deal with no strain gives its table and par.
    pub fn solve(&self, searcher: &mut Searcher, question: &Question, request: &SolveRequest) -> Result<Answer> {
        self.check_search(request)?;
        self.check_searched(question)?;
        self.jobs.solve(searcher, question, request)
    }

    /// Searches many on all the threads. Each has its own answer or error, and one that is given as an error keeps that.
    pub fn solve_all(
        &self,
        searcher: &mut Searcher,
        questions: &[Result<Question>],
        request: &SolveRequest,
    ) -> Result<Vec<Result<Brief>>> {
        self.check_search(request)?;
        questions.iter().flatten().try_for_each(|question| self.check_searched(question))?;
        self.jobs.solve_all(searcher, questions, request)
    }

    /// The records of a file of this game's deals or games, to [solve](Records::solve).
    pub fn records<R: Read>(&self, source: R) -> Result<Records<R>> {
        self.check_search(&SolveRequest::default())?;
        Ok(match self.variant() {
            Some(variant) => Records::of_pdn(Some(variant), source),
            None => Records::Bridge(files::Records::new(source)),
        })
    }

    /// The chances in a Bridge position whose hands that are `-` are hidden.
    pub fn odds(&self, searcher: &mut Searcher, question: &Question, request: &OddsRequest) -> Result<OddsAnswer> {
        self.check_searched(question)?;
        self.jobs.odds(searcher, question, request)
    }
}
