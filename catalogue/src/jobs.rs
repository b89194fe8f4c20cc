//! What a family of games must be able to do, a trait for each job.
//!
//! These are private, so that they can grow. [`Game`](crate::Game) documents each method, and has checked a request's
//! options before it comes here.

use crate::answers::{Answer, Board, Brief, Coverage, OddsAnswer, Valuation};
use crate::requests::{DistanceRequest, DumpRequest, OddsRequest, Question, SolveRequest};
use crate::searcher::Searcher;
use crate::sheet::Sheet;
use crate::sizes::{SizeOption, Sizes};
use setrograde_formats::{Error, Result};
use setrograde_probe::Tablebase;
use std::fmt;
#[cfg(feature = "build")]
use {
    crate::answers::Summary,
    crate::conversion::{ConvertRequest, Converted, Form},
    crate::copying::{Choice, CopyRequest, Economy},
    crate::requests::BuildRequest,
    setrograde_builders::{Build, Plan, Progress, Recipe, TablePlan},
    setrograde_formats::draughts::ShardSize,
    setrograde_formats::{Directory, Header, Needs, ShardId},
    setrograde_verify::ProofCost,
    setrograde_verify::draughts::Kept,
    setrograde_verify::strategy::Proof,
    setrograde_verify::{Induction, Report, Sampling},
    std::sync::Arc,
};

/// Games of one family share their code, their options and the form of their answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// Double-dummy Bridge.
    Bridge,
    /// Checkers and its variants.
    Draughts,
    /// Any game that is [`Presented`](crate::Presented).
    Finite,
}

impl Family {
    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Family::Bridge => "bridge",
            Family::Draughts => "draughts",
            Family::Finite => "finite",
        }
    }
}

/// What a game is called, and which options it takes.
pub(crate) struct Description {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub title: String,
    pub family: Family,
    pub sizes: &'static [SizeOption],
    /// Its options other than sizes, of those that only some games take.
    pub options: &'static [&'static str],
}

/// Takes each line of a dump.
pub(crate) type Lines<'a> = &'a mut dyn FnMut(fmt::Arguments) -> Result<()>;

/// Is shown why a table cannot be read. It gives the error back to end the work, or `Ok` to go on without that table.
pub(crate) type Unreadable<'a> = &'a mut dyn FnMut(Error) -> Result<()>;

/// Is told how far some long work has come.
#[cfg(feature = "build")]
pub(crate) type Watch<'a> = &'a mut (dyn FnMut(&Progress) + Send);

/// Gives the values of one game's positions from one set of tables.
pub type Valuer<'a> = Box<dyn Fn(&Question) -> Result<Valuation> + Send + Sync + 'a>;

pub(crate) trait Probing {
    fn valuer<'a>(&'a self, tables: &'a Tablebase) -> Valuer<'a>;

    /// What the valuer gives for each, in order.
    fn values(&self, tables: &Tablebase, questions: &[Question]) -> Vec<Result<Valuation>> {
        questions.iter().map(self.valuer(tables)).collect()
    }

    fn probe(&self, tables: &Tablebase, question: &Question) -> Result<Answer>;

    fn board(&self, question: &Question) -> Result<Board>;

    fn example(&self, tables: &Tablebase) -> Result<Option<String>>;

    /// For a game whose tables have numbers: the sizes of the build that makes one.
    fn sizes_of_table(&self, _table: usize) -> Option<Sizes> {
        None
    }
}

/// Only for a game with the option `solve`.
pub(crate) trait Searching {
    fn check_position(&self, _question: &Question) -> Result<()> {
        Ok(())
    }

    fn solve(&self, _searcher: &mut Searcher, _question: &Question, _request: &SolveRequest) -> Result<Answer> {
        Err(no_search("this game"))
    }

    fn solve_all(
        &self,
        _searcher: &mut Searcher,
        _questions: &[Result<Question>],
        _request: &SolveRequest,
    ) -> Result<Vec<Result<Brief>>> {
        Err(no_search("this game"))
    }

    /// Only for one with the option `odds` too.
    fn odds(&self, _searcher: &mut Searcher, _question: &Question, _request: &OddsRequest) -> Result<OddsAnswer> {
        Err(Error::input("this game has no hidden hands: use solve or probe"))
    }
}

pub(crate) fn no_search(game: &str) -> Error {
    Error::input(format!("there is no search for {game}: build its tables, and use probe"))
}

/// Answers together the items that could be read. The others keep their errors.
pub(crate) fn answer_readable<T: Copy, A>(
    items: Vec<Result<T>>,
    together: impl FnOnce(&[T]) -> Vec<Result<A>>,
) -> Vec<Result<A>> {
    let readable: Vec<T> = items.iter().flatten().copied().collect();
    let mut answers = together(&readable).into_iter();
    items.into_iter().filter_map(|item| item.map_or_else(|error| Some(Err(error)), |_| answers.next())).collect()
}

pub(crate) trait Reporting {
    fn coverage(&self, tables: &Tablebase, unreadable: Unreadable) -> Result<Coverage>;

    fn stats(&self, tables: &Tablebase, unreadable: Unreadable) -> Result<Sheet>;

    /// Only for a game with the option `by-strain`.
    fn stats_by_strain(&self, _tables: &Tablebase) -> Result<Sheet> {
        Ok(Sheet::default())
    }

    fn counts(&self, tables: &Tablebase) -> Result<Sheet>;

    /// Only for a game with the option `distances`.
    fn distances(&self, _tables: &Tablebase, _request: &DistanceRequest) -> Result<Sheet> {
        Ok(Sheet::default())
    }

    fn dump(&self, tables: &Tablebase, request: &DumpRequest, line: Lines) -> Result<()>;
}

#[cfg(feature = "build")]
pub(crate) trait Building {
    fn recipe(&self, request: &BuildRequest) -> Result<Box<dyn Recipe>>;

    /// Refuses a form that the game's tables never have.
    fn check_form(&self, _form: Option<Form>) -> Result<()> {
        Ok(())
    }

    fn summary(&self, tables: &Tablebase, plan: &Plan) -> Result<Summary>;

    /// The tables are in `source`, and `build` writes where they are to go.
    fn convert(
        &self,
        request: &ConvertRequest,
        source: &Directory,
        build: &Build,
        watch: Watch,
    ) -> Result<Vec<Converted>>;

    /// The conversion that a build needs after its recipe.
    fn conversion_after(&self, _request: &BuildRequest) -> Option<ConvertRequest> {
        None
    }

    /// The bytes that this conversion adds to the tables that are finished already.
    fn growth(&self, _directory: &Directory, _request: &BuildRequest) -> Result<f64> {
        Ok(0.0)
    }

    fn needs_preparing(&self, _directory: &Directory) -> Result<bool> {
        Ok(false)
    }

    fn prepare(&self, _build: &Build, _watch: Watch) -> Result<Vec<Converted>> {
        Ok(Vec::new())
    }

    /// The tables that a copy asks for. What they need is added later.
    fn tables_to_copy(&self, choice: Choice) -> Vec<String> {
        choice.planned.unwrap_or_else(|| choice.present.iter().cloned().collect())
    }

    /// What a copy of some shards of a build's directory does without, to fit a size. Only for a game with the option `fit`.
    fn economy(&self, _build: &Build, _shards: &[ShardId], _size: u64) -> Result<Economy> {
        Ok(Economy::default())
    }

    /// The conversion that a copy of these shards needs after it.
    fn conversion_of_copy(&self, _request: &CopyRequest, _shards: &[ShardId]) -> Option<ConvertRequest> {
        None
    }

    /// The smallest build that makes the table of this name.
    fn build_of_table(&self, table: &str) -> Option<BuildRequest>;

    /// A build of a few seconds, for someone who has no tables.
    fn first_build(&self) -> BuildRequest;

    /// The builds that would cover a miss, the most useful first. `whole` is the one that the miss itself names.
    fn builds_to_cover(&self, whole: Option<BuildRequest>, _needs: Needs, _question: &Question) -> Vec<BuildRequest> {
        whole.into_iter().collect()
    }
}

/// The scratch of one table's proof.
#[cfg(feature = "build")]
pub(crate) struct ProofScratch {
    /// How the names of its batches start.
    pub prefix: String,
    /// They have no inputs yet.
    pub batches: Vec<TablePlan>,
    /// The tables whose scratch it reads.
    pub reads: Vec<String>,
}

#[cfg(feature = "build")]
pub(crate) trait Checking {
    fn sample(&self, tables: &Tablebase, sampling: Sampling) -> Result<Report>;

    fn compare(&self, tables: &Tablebase, other: &Tablebase) -> Result<Report>;

    /// The tables that the rules say a table depends on.
    fn inputs(&self, table: &str) -> Vec<String>;

    /// The tables next below it that its [`build_of_table`](Building::build_of_table) makes on the way.
    fn built_before(&self, table: &str) -> Vec<String> {
        self.inputs(table)
    }

    /// How many shards a table has by default: none, if it is no table of this game.
    fn shards(&self, table: &str) -> usize;

    /// A proof takes tables of a lower rank first, where their inputs allow.
    fn rank(&self, _table: &str) -> u64 {
        0
    }

    /// Whether a build may choose another number.
    fn has_any_number_of_shards(&self) -> bool {
        false
    }

    /// Refuses a directory whose tables must be migrated first.
    fn check_format(&self, _directory: &Directory) -> Result<()> {
        Ok(())
    }

    /// The work of a table's proof, if that comes before the checks of its shards and leaves scratch.
    fn proof_scratch(&self, _table: &str, _size: ShardSize) -> Option<ProofScratch> {
        None
    }

    /// Whether a table holds a part that a user named in the game's own terms, such as a slice.
    fn holds(&self, _table: &str, _part: &str) -> bool {
        false
    }

    fn proof_cost(&self, directory: &Directory, shard: &Header) -> ProofCost;

    /// How much of the memory for a proof's inputs is [`Kept`] by the proof itself, and not by its probes.
    fn kept_by_proof(&self, _memory: usize) -> usize {
        0
    }

    fn induction<'a>(
        &'a self,
        tables: &'a Tablebase,
        kept: &Arc<Kept>,
        id: &ShardId,
    ) -> Result<Box<dyn Induction + 'a>>;

    fn strategy(&self, tables: &Tablebase, question: &Question) -> Result<Proof>;
}

/// Every job that this build of the crate offers.
#[cfg(feature = "build")]
pub(crate) trait Jobs: Probing + Searching + Reporting + Building + Checking + Send + Sync {}
#[cfg(feature = "build")]
impl<T: Probing + Searching + Reporting + Building + Checking + Send + Sync> Jobs for T {}

#[cfg(not(feature = "build"))]
pub(crate) trait Jobs: Probing + Searching + Reporting + Send + Sync {}
#[cfg(not(feature = "build"))]
impl<T: Probing + Searching + Reporting + Send + Sync> Jobs for T {}
