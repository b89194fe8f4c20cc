//! What can be asked of a game. A request starts as its `Default`, and a game refuses fields that are another game's.

use setrograde_formats::{Error, Result};
use setrograde_games::quote;
use setrograde_probe::bridge::Seat;
use setrograde_probe::draughts::{Clock, Metric};
use setrograde_solver::{Timer, Vulnerability, odds};
#[cfg(feature = "build")]
use {crate::Form, crate::sizes::Sizes, setrograde_builders::Method};

/// Which of a draughts game's rules that count moves apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DrawRules {
    /// Those of its federation.
    #[default]
    Federation,
    /// None, so that only endless play is a draw.
    None,
}

impl DrawRules {
    /// Both.
    pub const ALL: [DrawRules; 2] = [DrawRules::Federation, DrawRules::None];

    /// `federation` or `none`.
    pub fn name(self) -> &'static str {
        ["federation", "none"][self as usize]
    }

    /// Those of this name.
    ///
    /// # Errors
    /// If there are none.
    pub fn named(name: &str) -> Result<DrawRules> {
        let unknown = || Error::input(format!("unknown rules {}: use federation or none", quote(name)));
        DrawRules::ALL.into_iter().find(|rules| rules.name() == name).ok_or_else(unknown)
    }
}

/// A position, and what is asked about it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Question<'a> {
    /// In the game's notation: a deal, a PDN FEN, or a board.
    pub position: &'a str,
    /// Bridge: the trump suit, or no-trump.
    pub strain: Option<&'a str>,
    /// Bridge: who leads, or led the first card of `played`.
    pub leader: Option<&'a str>,
    /// Bridge: the cards played so far, in order. The deal lists all of them or none. For the [`board`](crate::Game::board) of a
    /// finite game: the names of the moves, between spaces, with `_` for any space within one.
    pub played: Option<&'a str>,
    /// Bridge: also find the set that the ending belongs to.
    pub explain: bool,
    /// Draughts and finite games: which tables to read.
    pub metric: Option<Metric>,
    /// Draughts: how far the draw rules have counted, in place of what the FEN says.
    pub clock: Option<Clock>,
    /// Draughts: whether to obey those rules.
    pub rules: Option<DrawRules>,
    /// Spares the work of a best line, and so of a warning about that line.
    pub without_line: bool,
    /// Draughts: spares the moves, the line and the margin under the draw rules, which may read far more of the tables.
    pub value_only: bool,
}

impl<'a> Question<'a> {
    /// The plain question about a position.
    pub fn about(position: &'a str) -> Question<'a> {
        Question { position, ..Question::default() }
    }

    /// The options that were given, of those that only some games take.
    pub fn options(&self) -> impl Iterator<Item = &'static str> {
        let given = [
            self.strain.map(|_| "strain"),
            self.leader.map(|_| "leader"),
            self.played.map(|_| "played"),
            self.explain.then_some("explain"),
            self.metric.map(|_| "metric"),
            self.clock.map(|_| "clock"),
            self.rules.map(|_| "rules"),
        ];
        given.into_iter().flatten()
    }
}

/// Is asked now and then whether to give up.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// What to search for, in one position, in each of many, or in each record of a file.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct SolveRequest<'a> {
    /// Follow the play, and find its mistakes.
    pub analyse: bool,
    /// Bridge: for par, where the board does not say.
    pub dealer: Option<Seat>,
    /// Likewise.
    pub vulnerable: Option<Vulnerability>,
    /// Bridge: compare a board's own double-dummy tags.
    pub check: bool,
    /// For a file: write each record back, with what was found.
    pub annotate: bool,
    /// For a batch: find the moves too.
    pub moves: bool,
    /// Bridge, for a batch: find only whether the side to move takes so many tricks.
    pub at_least: Option<u8>,
    /// Draughts: the most time for each position. The default is 10 for one by itself, and else 1.
    pub seconds: Option<f64>,
    /// Draughts: whether to obey the rules that count moves, in place of what a question says.
    pub rules: Option<DrawRules>,
    /// Draughts: a search that is stopped gives what it has proved. Bridge heeds the solver's own `stop`.
    pub stop: Option<Stop<'a>>,
    /// Draughts: the clock for `seconds`.
    pub timer: Timer,
}

impl SolveRequest<'_> {
    /// The options that were given, of those that only some games take.
    pub fn options(&self) -> impl Iterator<Item = &'static str> {
        let given = [
            self.dealer.map(|_| "dealer"),
            self.vulnerable.map(|_| "vulnerable"),
            self.check.then_some("check"),
            self.at_least.map(|_| "at-least"),
            self.seconds.map(|_| "seconds"),
            self.rules.map(|_| "rules"),
        ];
        given.into_iter().flatten()
    }
}

/// What is known of some hidden hands, and what to find of them.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct OddsRequest<'a> {
    /// The cards that they share, unless those are the rest of the pack.
    pub hidden: Option<&'a str>,
    /// A [list of conditions](odds::Condition::parse_list).
    pub given: &'a str,
    /// A [list of contracts](odds::Auction::parse_list). The first gives the strain and the leader, if the question lacks those.
    pub contracts: &'a str,
    /// A file of deals to score in place of samples, in UTF-8 or Latin-1.
    pub deals: Option<&'a [u8]>,
    /// The rest. Its own contracts and deals are not read.
    pub search: odds::Request<'a>,
}

/// Which part of the tables to write out as text.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct DumpRequest<'a> {
    /// Its `position` is a shape, a slice or a table's name, or any position that lies there.
    pub part: Question<'a>,
    /// Bridge: every shape of this many tricks, in place of `part`.
    pub tricks: Option<u8>,
    /// Draughts: a JSON object on each line, and no heading.
    pub json: bool,
    /// Draughts: only wins in which one move wins, and there are others.
    pub only_move: bool,
    /// Draughts: only mutual zugzwangs, in which each side would do better if the other had to move.
    pub zugzwang: bool,
    /// Draughts: only wins of at least so many plies. The metric then defaults to `dtw`.
    pub min_plies: Option<u16>,
}

impl DumpRequest<'_> {
    /// The options that were given, of those that only some games take.
    pub(crate) fn options(&self) -> impl Iterator<Item = &'static str> {
        let given = [
            self.tricks.map(|_| "tricks"),
            self.json.then_some("json"),
            self.only_move.then_some("only-move"),
            self.zugzwang.then_some("zugzwang"),
            self.min_plies.map(|_| "min-plies"),
        ];
        given.into_iter().flatten().chain(self.part.options())
    }
}

/// Which distances to count.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct DistanceRequest<'a> {
    /// By default `dtw`, or `dtc` if the tables have only that.
    pub metric: Option<Metric>,
    /// One slice or table, by its name or one of its positions, in place of all that have the metric.
    pub only: Option<&'a str>,
}

/// What to build.
#[cfg(feature = "build")]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuildRequest {
    /// Values for the game's [`size_options`](crate::Game::size_options).
    pub sizes: Sizes,
    /// Draughts and finite games: the distances to build beside the values.
    pub metric: Option<Metric>,
    /// Only this part, and what it needs: `notrump` in Bridge, a slice or a FEN in draughts, or else a table's name.
    pub only: Option<String>,
    /// Setrograde if none is given. Finite games have only retrograde analysis, whichever is given.
    pub method: Option<Method>,
    /// Draughts: about the most bytes in a shard, in place of a gibibyte.
    pub shard_size: Option<u64>,
    /// Draughts: whether to build what the rules that count moves need.
    pub rules: Option<DrawRules>,
    /// The form to end with. With none, Bridge has the engine form up to 5 tricks, and larger tables are built packed.
    pub form: Option<Form>,
    /// Bridge and draughts: the most bytes for the game's tables, as in a [`CopyRequest`](crate::CopyRequest).
    pub fit: Option<u64>,
}

#[cfg(feature = "build")]
impl BuildRequest {
    /// The whole build of these sizes.
    pub fn of(sizes: Sizes) -> BuildRequest {
        BuildRequest { sizes, ..BuildRequest::default() }
    }
}

/// The metric of this name.
///
/// # Errors
/// If there is none.
pub fn metric_named(name: &str) -> Result<Metric> {
    Metric::named(name).ok_or_else(|| Error::input(format!("unknown metric {}: use wdl, dtc or dtw", quote(name))))
}

/// The form of this name.
///
/// # Errors
/// If there is none.
#[cfg(feature = "build")]
pub fn form_named(name: &str) -> Result<Form> {
    let unknown = || Error::input(format!("unknown form {}: use packed or engine", quote(name)));
    Form::ALL.into_iter().find(|form| form.name() == name).ok_or_else(unknown)
}

/// The name of a method, as commands spell it.
#[cfg(feature = "build")]
pub fn method_name(method: Method) -> &'static str {
    match method {
        Method::Setrograde => "setrograde",
        Method::Retrograde => "retrograde",
    }
}

/// The method of this name.
///
/// # Errors
/// If there is none.
#[cfg(feature = "build")]
pub fn method_named(name: &str) -> Result<Method> {
    let unknown = || Error::input(format!("unknown method {}: use setrograde or retrograde", quote(name)));
    [Method::Setrograde, Method::Retrograde].into_iter().find(|&method| method_name(method) == name).ok_or_else(unknown)
}
