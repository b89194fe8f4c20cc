//! The answers that take a search. Each has a solver of its own, whose memory goes when it ends.

use crate::query::Query;
use crate::{Host, reading};
use setrograde_catalogue::{Answer, Game, OddsRequest, Question, Searcher, SolveRequest};
use setrograde_probe::{Error, Result};
use setrograde_solver::odds::Combination;
use setrograde_solver::{Options, Timer};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// Less than the command takes, since someone is looking at a page.
const SECONDS_FOR_A_FEN: f64 = 2.0;
/// The layouts are all drawn before any is solved, so this bounds their memory.
const MOST_SAMPLES: u32 = 100_000;

/// What one search may use.
#[derive(Default)]
pub struct Limits {
    /// The bytes of the positions that it remembers.
    pub memory: usize,
    /// It is set when the time is up, or the answer is no longer wanted.
    pub stop: Arc<AtomicBool>,
    /// Until `stop` is set for lack of time.
    pub time_left: Duration,
    /// The clock.
    pub timer: Timer,
}

/// A form sends its empty fields too.
fn question(query: &Query) -> Question<'_> {
    let mut question = query.question();
    for field in [&mut question.strain, &mut question.leader, &mut question.played] {
        field.take_if(|value| value.trim().is_empty());
    }
    question
}

impl Limits {
    /// For a Bridge solver with no tables, which is what a probe of x's has.
    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        options.memory = self.memory;
        options.stop = Some(self.stop.clone());
        options
    }

    fn searcher(&self, host: &dyn Host, game: &Game, memory: usize) -> Searcher {
        let mut options = self.options();
        options.tables = host.tables_to_search(game);
        options.memory = memory;
        Searcher::new(options, 1)
    }

    /// The answer for a position, or for the game of draughts in a `body`.
    pub(crate) fn solve(&self, host: &dyn Host, game: &Game, query: &Query, body: Option<&[u8]>) -> Result<Answer> {
        let is_stopped = || self.stop.load(Relaxed);
        let mut request = SolveRequest::default();
        request.analyse = query.flag("analyse")?;
        request.dealer = query.filled("dealer")?.map(str::parse).transpose()?;
        request.vulnerable = query.filled("vulnerable")?.map(str::parse).transpose()?;
        request.seconds = query.number("seconds")?;
        request.rules = query.rules;
        request.stop = Some(&is_stopped);
        request.timer = self.timer;
        let question = question(query);
        let mut searcher = self.searcher(host, game, self.memory);
        let Some((variant, body)) = game.variant().zip(body) else {
            request.seconds = request.seconds.or(game.check_option("seconds").ok().map(|()| SECONDS_FOR_A_FEN));
            return game.solve(&mut searcher, &question, &request);
        };
        game.check_search(&request)?;
        game.check_question(&question)?;
        if !question.position.is_empty() || question.clock.is_some() {
            return Err(Error::input("both a FEN or clock and a game are given: leave one out"));
        }
        let text = reading::one_game(variant, body)?;
        let mut answer = None;
        let unreadable = |error| Error::io("read", Path::new("the text"))(error);
        game.records(&text[..])?.solve(&mut searcher, &request, usize::MAX, &unreadable, &mut |record| {
            answer = answer.take().or(record.answer);
            Ok(())
        })?;
        match answer {
            Some(Answer::Game(ref game)) if let Err(error) = &game.report => Err(error.clone()),
            answer => answer.ok_or(Error::Interrupted),
        }
    }

    /// The odds of a position, over samples or over the deals in a `body`.
    pub(crate) fn odds(&self, host: &dyn Host, game: &Game, query: &Query, body: Option<&[u8]>) -> Result<Answer> {
        let is_stopped = || self.stop.load(Relaxed);
        let given = query.list("given");
        let contracts = query.list("contract");
        let deals = body.map(reading::decoded).transpose()?;
        let mut request = OddsRequest::default();
        request.hidden = query.text("hidden")?;
        request.given = &given;
        request.contracts = &contracts;
        request.deals = deals.as_deref();
        let search = &mut request.search;
        search.stop = Some(&is_stopped);
        search.timer = self.timer;
        search.vulnerable = query.text("vulnerable")?.unwrap_or_default().parse()?;
        search.samples = query.number("samples")?.unwrap_or(search.samples);
        search.seed = query.number("seed")?.unwrap_or(search.seed);
        search.keeps_deals = query.flag("write-deals")?;
        search.double_dummy = query.flag("double-dummy")?;
        search.blind = query.flag("blind")?;
        search.seconds = query.number("seconds")?;
        // A search for plans that ends by its own clock still has some to give.
        search.most_seconds = 0.9 * self.time_left.as_secs_f64();
        if search.samples > MOST_SAMPLES {
            return Err(Error::input(format!("at most {MOST_SAMPLES} samples are drawn here: ask for fewer")));
        }
        // The plans are remembered apart from the positions, in as much memory again.
        let memory = if search.double_dummy { self.memory } else { self.memory / 2 };
        let mut searcher = self.searcher(host, game, memory);
        game.odds(&mut searcher, &question(query), &request).map(|answer| Answer::Odds(answer.into()))
    }
}

/// The best lines in one suit.
pub fn suit(query: &Query) -> Result<Answer> {
    let holding = |name: &str| query.text(name).map(Option::unwrap_or_default);
    Ok(Answer::Suit(Combination::parse(holding("north")?, holding("south")?)?.odds()))
}
