//! One request, from its parameters to its reply.

use crate::query::Query;
use crate::{Failure, Host, Limits, Reply, Route, board, reading, searches, tables};
use setrograde_catalogue::{Answer, Family, Game, Question, SolveRequest};
use setrograde_probe::bridge::Sketch;
use setrograde_probe::{Error, Result};
use setrograde_schema::Json;

/// The most bytes of a body.
pub const LONGEST_BODY: usize = 1 << 20;

/// What an answer takes, so that a host can keep one kind of work from holding up another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Only the rules.
    Rules,
    /// A few reads.
    Probe,
    /// Lines, sets and examples, which may read many tables.
    Lookup,
    /// The header of every file.
    Overview,
    /// A search, which this command would make with no limit.
    Search(&'static str),
}

/// A route with its parameters.
pub struct Request {
    route: Route,
    query: Query,
}

/// Whether a probe of it would search.
fn has_xs(game: &Game, query: &Query) -> bool {
    let deal = query.question().position;
    // Most deals are spared a second reading. In a link, an x may be escaped.
    let may_have = game.family() == Family::Bridge && !query.explain && deal.contains(['x', 'X', '×', '%']);
    may_have && deal.parse::<Sketch>().is_ok_and(|sketch| sketch.deal().is_none())
}

impl Request {
    /// `parameters` are as an address has them.
    ///
    /// # Errors
    /// With the refusal, if they cannot be read or lack the position.
    pub fn new(route: Route, parameters: &str, has_body: bool) -> std::result::Result<Request, Reply> {
        let refusal = |Failure { error, fields }| Reply::refusal(Reply::BAD_REQUEST, error.to_string(), fields);
        let query = match &route {
            Route::Games | Route::Tables | Route::Read(_) => Query::default(),
            _ => Query::parse(parameters).map_err(|fault| refusal(fault.into()))?,
        };
        let request = Request { route, query };
        request.check(has_body).map_err(|error| refusal(error.into()))?;
        Ok(request)
    }

    fn check(&self, has_body: bool) -> Result<()> {
        let needs_position = match &self.route {
            Route::Solve(game) => game.check_search(&SolveRequest::default()).map(|()| !has_body)?,
            route => matches!(route, Route::Probe(_) | Route::Line(_) | Route::Odds(_)),
        };
        if needs_position && self.query.position.is_none() {
            let cause = "the position is missing: add deal= for Bridge, fen= for draughts, or else position=";
            return Err(Error::input(cause));
        }
        Ok(())
    }

    /// What it asks about.
    pub fn question(&self) -> Question<'_> {
        self.query.question()
    }

    /// What its answer takes.
    pub fn work(&self) -> Work {
        match &self.route {
            Route::Probe(game) | Route::Line(game) if has_xs(game, &self.query) => Work::Search("probe"),
            Route::Probe(_) if !self.query.explain => Work::Probe,
            Route::Probe(_) | Route::Line(_) | Route::Games | Route::Suit => Work::Lookup,
            Route::Tables => Work::Overview,
            Route::Board(_) | Route::Read(_) => Work::Rules,
            Route::Solve(_) => Work::Search("solve"),
            Route::Odds(_) => Work::Search("odds"),
        }
    }

    /// The answer's JSON. Only a [`Work::Search`] heeds the limits.
    ///
    /// # Errors
    /// If the request is bad, the tables lack the answer or cannot be read, or a search is stopped.
    pub fn answer(
        &self,
        host: &dyn Host,
        body: Option<&[u8]>,
        limits: &Limits,
    ) -> std::result::Result<String, Failure> {
        let query = &self.query;
        let json = match &self.route {
            Route::Games => return Ok(tables::games(host)),
            Route::Tables => return Ok(host.overview()),
            Route::Read(game) => return Ok(reading::read(game, body.unwrap_or_default())?),
            Route::Probe(game) => self.probe(host, game, limits)?.to_json_without_line(),
            Route::Line(game) => self.probe(host, game, limits)?.line().to_json(),
            Route::Board(game) => board::board(game, query)?.to_json(),
            Route::Solve(game) => limits.solve(host, game, query, body)?.to_json(),
            Route::Odds(game) => limits.odds(host, game, query, body)?.to_json(),
            Route::Suit => searches::suit(query)?.to_json(),
        };
        Ok(json.to_string())
    }

    fn probe(&self, host: &dyn Host, game: &Game, limits: &Limits) -> Result<Answer> {
        let tables = host.tables();
        let mut question = self.question();
        question.without_line = !matches!(self.route, Route::Line(_));
        question.value_only = self.query.flag("value-only")?;
        if has_xs(game, &self.query) {
            game.check_question(&question)?;
            if let Some(answer) = question.probe_sketch(&tables, &limits.options())? {
                return Ok(Answer::Sketch(answer));
            }
        }
        game.probe(&tables, &question)
    }

    /// What [`answer`](Self::answer) gave, with a failure put in words. For a miss, that asks for the host's advice.
    pub fn reply(&self, host: &dyn Host, answer: std::result::Result<String, Failure>) -> Reply {
        let Failure { error, fields } = match answer {
            Ok(json) => return Reply { status: Reply::OK, json },
            Err(failure) => failure,
        };
        let is_probe = matches!(self.route, Route::Probe(_) | Route::Line(_));
        let (status, message) = match error {
            Error::Input(_) => (Reply::BAD_REQUEST, error.to_string()),
            Error::NotCovered(needs) if is_probe => (Reply::NOT_FOUND, host.advice(needs, &self.question())),
            Error::NotCovered(_) => (Reply::NOT_FOUND, host.message(&error)),
            _ => (Reply::FAILED, host.message(&error)),
        };
        Reply::refusal(status, message, fields)
    }
}
