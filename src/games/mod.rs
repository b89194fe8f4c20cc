//! What the commands need of a game. To add one, implement [`Game`] and list it in [`ALL`].

pub mod bridge;
pub mod draughts;
mod finite;

use crate::commands::{build, dump, probe::Question};
use crate::output::Output;
use crate::sheet::Sheet;
use draughts::Draughts;
use finite::Finite;
use setrograde::builders::{Cost, Plan, Recipe};
use setrograde::draughts::Variant;
use setrograde::finite::{awari::Awari, chinese_checkers::ChineseCheckers};
use setrograde::formats::{Header, ShardId};
use setrograde::games::quote;
use setrograde::verify::strategy::Proof;
use setrograde::verify::{Induction, Report, Sampling};
use setrograde::{Error, Result, Tablebase};

pub const ALL: &[&dyn Game] = &[
    &bridge::Bridge,
    &Draughts(Variant::English),
    &Draughts(Variant::International),
    &Draughts(Variant::Russian),
    &Draughts(Variant::Brazilian),
    &Draughts(Variant::Italian),
    &Draughts(Variant::Pool),
    &Draughts(Variant::Giveaway),
    &Finite(Awari),
    &Finite(ChineseCheckers),
];

/// A probe's answer, both ways.
pub struct Answer {
    pub text: String,
    pub json: serde_json::Value,
}

/// What a finished build has to show.
pub struct Summary {
    pub title: String,
    pub counts: Vec<(&'static str, u128)>,
    /// The arguments of a probe that the tables cover.
    pub example: String,
}

pub trait Game: Sync {
    /// Its name on the command line, and its folder.
    fn name(&self) -> &'static str;

    fn aliases(&self) -> &'static [&'static str] {
        &[]
    }

    /// Which of the options that only some games take are its own.
    fn options(&self) -> &'static [&'static str];

    fn recipe(&self, target: &build::Target) -> Result<Box<dyn Recipe>>;

    /// The options of the smallest build that makes this table.
    fn build_arguments(&self, table: &str) -> Option<String>;

    fn summary(&self, tables: &Tablebase, plan: &Plan) -> Result<Summary>;

    fn probe(&self, tables: &Tablebase, position: &str, question: &Question) -> Result<Answer>;

    /// The answer to one line of a batch.
    fn probe_line(&self, tables: &Tablebase, columns: &[&str], question: &Question) -> Result<String>;

    /// A position as a page draws it, from the rules alone.
    fn board(&self, position: Option<&str>, question: &Question) -> Result<serde_json::Value>;

    /// How far the tables reach.
    fn coverage(&self, tables: &Tablebase) -> Result<serde_json::Value>;

    fn stats(&self, tables: &Tablebase) -> Result<Sheet>;

    /// The exact number of positions of each value: facts of the game, with nothing of the files or of their build.
    fn counts(&self, tables: &Tablebase) -> Result<Sheet>;

    fn dump(&self, tables: &Tablebase, arguments: &dump::Arguments, output: &mut Output) -> Result<()>;

    fn sample(&self, tables: &Tablebase, sampling: Sampling) -> Result<Report>;

    fn compare(&self, tables: &Tablebase, other: &Tablebase) -> Result<Report>;

    /// The tables that the rules say a table depends on.
    fn inputs(&self, table: &str) -> Vec<String>;

    /// The tables next below it that a build of [`build_arguments`](Self::build_arguments) makes on its way.
    fn built_before(&self, table: &str) -> Vec<String> {
        self.inputs(table)
    }

    /// How many shards a table has: none, if it is no table of this game.
    fn shards(&self, table: &str) -> usize {
        usize::from(self.build_arguments(table).is_some())
    }

    /// Whether some build of this game makes such a shard.
    fn has_shard(&self, id: &ShardId) -> bool {
        id.game() == self.name() && (id.number as usize) < self.shards(&id.table)
    }

    /// Whether a shard is in the part that a user named.
    fn is_part(&self, id: &ShardId, part: &str) -> bool {
        names_shard(id, part)
    }

    /// What it should take to prove each of some shards of one table.
    fn proof_costs(&self, shards: &[Header]) -> Vec<Cost>;

    fn induction<'a>(&'a self, tables: &'a Tablebase, id: &ShardId) -> Result<Box<dyn Induction + 'a>>;

    fn proof(&self, tables: &Tablebase, position: &str, question: &Question) -> Result<Proof>;
}

/// Whether some text is a shard's path or file name, or its table's name with or without the game.
fn names_shard(id: &ShardId, text: &str) -> bool {
    let last = |text: &str| text.rsplit('/').next().map(str::to_owned);
    [id.to_string(), id.table.clone()].iter().any(|name| last(name) == last(text))
}

pub fn named(name: &str) -> Result<&'static dyn Game> {
    let is_named = |game: &&dyn Game| game.aliases().iter().chain([&game.name()]).any(|n| n.eq_ignore_ascii_case(name));
    let names = || ALL.iter().map(|game| game.name()).collect::<Vec<_>>().join(", ");
    ALL.iter()
        .copied()
        .find(is_named)
        .ok_or_else(|| Error::input(format!("unknown game {}: use {}", quote(name), names())))
}
