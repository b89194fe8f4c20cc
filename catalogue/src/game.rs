//! One game of a catalogue, and all that can be asked of it.

use crate::answers::{Answer, Board, Coverage, Survey, Valuation, Value};
use crate::jobs::{Description, Family, Jobs, Valuer, answer_readable};
use crate::requests::{DistanceRequest, DumpRequest, Question};
use crate::sheet::Sheet;
use crate::sizes::SizeOption;
use setrograde_formats::{Error, Result};
use setrograde_probe::Tablebase;
use setrograde_probe::draughts::Variant;
use std::fmt;
use std::sync::Arc;
#[cfg(feature = "build")]
use {
    crate::answers::Summary,
    crate::requests::BuildRequest,
    setrograde_builders::{Plan, Recipe},
    setrograde_verify::strategy::Proof,
};

/// A game. It is cheap to clone.
///
/// A method that reads tables fails as a probe does: if they do not cover the request, or are missing or damaged. One
/// that takes a request also fails if that is malformed, or has an option of another game.
#[derive(Clone)]
pub struct Game {
    description: Arc<Description>,
    pub(crate) jobs: Arc<dyn Jobs>,
}

impl Game {
    pub(crate) fn new(description: Description, jobs: Arc<dyn Jobs>) -> Game {
        Game { description: description.into(), jobs }
    }

    /// Its name in commands and routes, and its folder in a directory of tables.
    pub fn name(&self) -> &'static str {
        self.description.name
    }

    /// Its other names.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.description.aliases
    }

    /// Its name for people, such as `Chinese checkers`.
    pub fn title(&self) -> &str {
        &self.description.title
    }

    /// Which kind of game it is.
    pub fn family(&self) -> Family {
        self.description.family
    }

    /// Its variant, if it is a kind of draughts.
    pub fn variant(&self) -> Option<Variant> {
        Variant::named(self.name()).filter(|_| self.family() == Family::Draughts)
    }

    /// The options that say how large a build is.
    pub fn size_options(&self) -> &'static [SizeOption] {
        self.description.sizes
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.description.aliases.iter().chain([&self.name()]).any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Refuses an option that belongs to another game, since to ignore it would mislead.
    pub fn check_option(&self, option: &str) -> Result<()> {
        if self.description.options.contains(&option) || self.size_options().iter().any(|size| size.name == option) {
            return Ok(());
        }
        Err(Error::input(format!("--{option} is not an option of {}: leave it out", self.name())))
    }

    /// Refuses a question that has an option of another game.
    pub fn check_question(&self, question: &Question) -> Result<()> {
        question.options().try_for_each(|option| self.check_option(option))
    }

    /// The value of a position, and nothing else.
    pub fn value(&self, tables: &Tablebase, question: &Question) -> Result<Value> {
        self.check_question(question)?;
        Ok(self.jobs.valuer(tables)(question)?.value)
    }

    /// As [`value`](Self::value), for many positions, and with any distance. Finding a finite game's tables takes longer than a probe does, and
    /// this finds them once.
    pub fn valuer<'a>(&'a self, tables: &'a Tablebase) -> Valuer<'a> {
        let value = self.jobs.valuer(tables);
        Box::new(move |question| self.check_question(question).and_then(|()| value(question)))
    }

    /// What a [`valuer`](Self::valuer) gives for each of a batch, in order. It is quicker, where probes can wait for memory
    /// together. A question that could not be read keeps its error.
    pub fn values(&self, tables: &Tablebase, mut questions: Vec<Result<Question>>) -> Vec<Result<Valuation>> {
        for question in &mut questions {
            if let Ok(Err(error)) = question.as_ref().map(|question| self.check_question(question)) {
                *question = Err(error);
            }
        }
        answer_readable(questions, |questions| self.jobs.values(tables, questions))
    }

    /// The value of a position and of every move. The metric defaults to the most that the tables have.
    pub fn probe(&self, tables: &Tablebase, question: &Question) -> Result<Answer> {
        self.check_question(question)?;
        self.jobs.probe(tables, question)
    }

    /// A position as it is drawn. In draughts, an empty position gives the empty board.
    pub fn board(&self, question: &Question) -> Result<Board> {
        question.options().try_for_each(|option| self.check_option_of_board(option))?;
        self.jobs.board(question)
    }

    /// As [`check_option`](Self::check_option). The board of a finite game follows the moves in `played`, though a probe does not.
    pub fn check_option_of_board(&self, option: &str) -> Result<()> {
        if option == "played" && self.family() == Family::Finite { Ok(()) } else { self.check_option(option) }
    }

    /// A position to start exploring from. A Bridge deal is meant for no-trump, with South to lead.
    pub fn example(&self, tables: &Tablebase) -> Result<Option<String>> {
        self.jobs.example(tables)
    }

    /// How far the tables reach.
    pub fn coverage(&self, tables: &Tablebase) -> Result<Coverage> {
        self.jobs.coverage(tables, &mut Err)
    }

    /// What the tables hold, with their sizes. It has no rows if there are no tables.
    pub fn stats(&self, tables: &Tablebase) -> Result<Sheet> {
        self.jobs.stats(tables, &mut Err)
    }

    /// Bridge: as [`stats`](Self::stats), with a row for no-trump and one for trumps. The four suits share their tables.
    pub fn stats_by_strain(&self, tables: &Tablebase) -> Result<Sheet> {
        self.check_option("by-strain")?;
        self.jobs.stats_by_strain(tables)
    }

    /// How many positions of each slice or table are won and lost in each number of plies. In draughts it probes every one
    /// of them, on the threads of the current rayon pool. Bridge has no distances.
    pub fn distances(&self, tables: &Tablebase, request: &DistanceRequest) -> Result<Sheet> {
        self.check_option("distances")?;
        self.jobs.distances(tables, request)
    }

    /// The [`coverage`](Self::coverage) and the [`stats`](Self::stats), without the tables that cannot be read.
    pub fn survey(&self, tables: &Tablebase) -> Survey {
        let mut failure = None;
        let mut note = |error| {
            failure.get_or_insert(error);
            Ok(())
        };
        let stats = self.jobs.stats(tables, &mut note).map_err(&mut note).unwrap_or_default();
        let coverage = self.jobs.coverage(tables, &mut note).map_err(&mut note).ok();
        Survey { coverage, stats, failure }
    }

    /// The exact number of positions of each value: facts of the game, with nothing of the files or of their build.
    pub fn counts(&self, tables: &Tablebase) -> Result<Sheet> {
        self.jobs.counts(tables)
    }

    /// Shows `line` each line of text of a part of the tables. Its error ends the dump.
    pub fn dump(
        &self,
        tables: &Tablebase,
        request: &DumpRequest,
        line: &mut dyn FnMut(fmt::Arguments) -> Result<()>,
    ) -> Result<()> {
        request.options().try_for_each(|option| self.check_option(option))?;
        self.jobs.dump(tables, request, line)
    }
}

#[cfg(feature = "build")]
impl Game {
    /// Plans a build. [`build`](Self::build) plans one and runs it.
    pub fn recipe(&self, request: &BuildRequest) -> Result<Box<dyn Recipe>> {
        for (name, _) in request.sizes.iter() {
            if !self.size_options().iter().any(|size| size.name == name) {
                self.check_option(name)?;
                return Err(Error::input(format!("--{name} is no size of a build: leave it out")));
            }
        }
        if request.metric.is_some() {
            self.check_option("metric")?;
        }
        if request.form.is_some() {
            self.check_option("form")?;
        }
        self.jobs.check_form(request.form)?;
        self.check_fit(request.fit, request.form)?;
        if request.shard_size.is_some() {
            self.check_option("shard-size")?;
        }
        if request.rules.is_some() {
            self.check_option("rules")?;
        }
        self.jobs.recipe(request)
    }

    /// What the finished build of a plan has to show.
    pub fn summary(&self, tables: &Tablebase, plan: &Plan) -> Result<Summary> {
        self.jobs.summary(tables, plan)
    }

    /// A strategy that proves a position's value, which anyone can check from the rules alone.
    pub fn strategy(&self, tables: &Tablebase, question: &Question) -> Result<Proof> {
        self.check_question(question)?;
        self.jobs.strategy(tables, question)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.name()).finish()
    }
}
