//! Copying part of a directory as a set that stands alone.

use crate::conversion::{ConvertRequest, Converted, Form};
use crate::destination::{check_destination, write_whole};
use crate::game::Game;
use crate::requests::{BuildRequest, DrawRules};
use crate::sizes::Sizes;
use setrograde_builders::draughts::Omissions;
use setrograde_builders::{Build, Method, Outcome, Progress};
use setrograde_formats::{Contents, Directory, Error, Header, Manifest, Needs, Result, ShardId};
use setrograde_probe::draughts::Metric;
use setrograde_verify::{Expected, Records};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Which of a game's tables to copy. With nothing set it is all of them. Otherwise the fields mean what they do in a
/// [`BuildRequest`], but with no size it is every size that is there.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CopyRequest {
    /// Values for the game's [`size_options`](crate::Game::size_options).
    pub sizes: Sizes,
    /// Draughts and finite games: the distances to copy beside the values.
    pub metric: Option<Metric>,
    /// Only this part, and what it needs.
    pub only: Option<String>,
    /// Bridge: whose tables to copy.
    pub method: Option<Method>,
    /// Draughts: whether to copy what the rules that count moves need, where the tables have it.
    pub rules: Option<DrawRules>,
    /// The form to end with. With none, Bridge has the engine form up to 5 tricks, and larger tables keep theirs.
    pub form: Option<Form>,
    /// Bridge and draughts: the most bytes for the tables, with their records. The quickest set within that is written. It is
    /// first made slower to probe, and only if that is not enough are whole tables left out.
    pub fit: Option<u64>,
}

impl CopyRequest {
    /// The build that makes the same tables, if it has a size.
    fn build(&self) -> Option<BuildRequest> {
        let CopyRequest { sizes, metric, only, method, rules, form, fit } = self.clone();
        let has_size = sizes != Sizes::default() || only.is_some();
        has_size.then_some(BuildRequest { sizes, metric, only, method, shard_size: None, rules, form, fit })
    }
}

/// What a copy did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Copied {
    /// How many tables the set has.
    pub tables: usize,
    /// How many files it wrote.
    pub written: usize,
    /// How many were there already.
    pub kept: usize,
    /// The size of them all.
    pub bytes: u64,
    /// The tables that were left out of a copy of every size, since their build is not finished.
    pub unfinished: Vec<String>,
    /// Those that were left out, so that the others fit.
    pub left_out: Vec<String>,
    /// The forms that a conversion has left, if there was one.
    pub forms: Vec<Converted>,
}

/// One copy, as a family of games gets it.
pub(crate) struct Choice<'a> {
    pub request: &'a CopyRequest,
    /// The tables of the build of the same size, if the request has a size.
    pub planned: Option<Vec<String>>,
    /// The tables that the directory has, or should have by its records.
    pub present: &'a BTreeSet<String>,
}

/// What a set does without, so that it fits a size.
#[derive(Default)]
pub(crate) struct Economy {
    pub tables: Vec<String>,
    pub omissions: Omissions,
}

/// Copies shards into a build's directory, holding each against its own directory's records as `verify` would.
pub(crate) fn copy_shards(
    writer: &Build,
    source: &Directory,
    game: &str,
    shards: &[ShardId],
    omissions: &Omissions,
    watch: impl FnMut(&Progress),
) -> Result<Outcome> {
    let records = Records::read(source)?;
    let expected = Expected::new(source, game, &records);
    writer.copy_from(source, game, shards, omissions, |shard| expected.check(shard).map(drop), watch)
}

impl Game {
    /// Copies some of the tables in a build's directory into another, with all that they need, and writes its records.
    /// Nothing there is replaced, but by another form of the same values.
    ///
    /// A new directory appears whole or not at all. In one that exists, each file does, after its inputs. The build's `stop`
    /// interrupts it, and the same call goes on from there.
    pub fn copy(
        &self,
        build: &Build,
        request: &CopyRequest,
        into: &Path,
        mut watch: impl FnMut(&Progress) + Send,
    ) -> Result<Copied> {
        let source = build.store.directory();
        let Selection { mut headers, whole, unfinished, .. } = self.select(source, request)?;
        check_destination(source, self.name(), into)?;
        let mut shards: Vec<ShardId> = headers.iter().map(|header| header.id.clone()).collect();
        let economy = request.fit.map(|size| self.jobs.economy(build, &shards, size)).transpose()?.unwrap_or_default();
        headers.retain(|header| !economy.tables.contains(&header.id.table));
        shards.retain(|id| !economy.tables.contains(&id.table));
        let conversion: Option<ConvertRequest> = self.jobs.conversion_of_copy(request, &shards);
        write_whole(build, into, &headers, request.fit, |writer| {
            let outcome = copy_shards(writer, source, self.name(), &shards, &economy.omissions, &mut watch)?;
            let forms =
                conversion.as_ref().map_or(Ok(Vec::new()), |request| self.convert(writer, request, &mut watch))?;
            let length = |id| Ok(writer.store.directory().header(id)?.length);
            let bytes = shards.iter().map(length).sum::<Result<u64>>()?;
            Ok(Copied {
                tables: whole - economy.tables.len(),
                written: outcome.built,
                kept: outcome.kept,
                bytes,
                unfinished: unfinished.clone(),
                left_out: economy.tables.clone(),
                forms,
            })
        })
    }

    fn select<'a>(&'a self, source: &'a Directory, request: &CopyRequest) -> Result<Selection<'a>> {
        for (option, is_given) in
            [("metric", request.metric.is_some()), ("rules", request.rules.is_some()), ("form", request.form.is_some())]
        {
            if is_given {
                self.check_option(option)?;
            }
        }
        self.jobs.check_form(request.form)?;
        self.check_fit(request.fit, request.form)?;
        let recipe = request.build().map(|build| self.recipe(&build)).transpose()?;
        let planned =
            recipe.map(|recipe| recipe.plan().lasting_tables().map(|(_, table)| table.name.clone()).collect());
        let has_size = planned.is_some();

        self.jobs.check_format(source)?;
        let mut shards = source.shards(self.name())?;
        if shards.is_empty() {
            return Err(Error::NotCovered(Needs::AnyTable(self.name())));
        }
        // A table that is recorded and gone must not be left out in silence.
        shards.extend(Manifest::read(source).ok().flatten().iter().flat_map(Manifest::files).map(|(id, _)| id));
        shards.retain(|id| id.game() == self.name() && self.jobs.shards(&id.table) > 0);
        let present: BTreeSet<String> = shards.into_iter().map(|id| id.table).collect();
        let wanted = self.jobs.tables_to_copy(Choice { request, planned, present: &present });

        let mut selection = Selection {
            game: self,
            source,
            present,
            seen: BTreeMap::new(),
            contents: Contents::default(),
            headers: Vec::new(),
            whole: 0,
            unfinished: Vec::new(),
        };
        for table in wanted {
            if selection.add(&table)? {
                continue;
            } else if has_size || !selection.present.contains(&table) {
                return Err(selection.lacks(&table));
            }
            selection.unfinished.push(table);
        }
        if selection.whole == 0 {
            return Err(selection.lacks("table of that kind"));
        }
        Ok(selection)
    }
}

/// The shards to copy, as they are gathered.
struct Selection<'a> {
    game: &'a Game,
    source: &'a Directory,
    present: BTreeSet<String>,
    /// Whether each table that was looked for is whole.
    seen: BTreeMap<String, bool>,
    contents: Contents,
    /// Each after those that it needs.
    headers: Vec<Header>,
    /// How many tables they make.
    whole: usize,
    unfinished: Vec<String>,
}

impl Selection<'_> {
    fn lacks(&self, table: &str) -> Error {
        Error::input(format!(
            "{} has no finished {table}: run `build {}` with a size and these options first, or copy another part",
            self.source.root().display(),
            self.game.name()
        ))
    }

    /// Adds a table and all that it needs, if it is whole. Returns whether it is.
    fn add(&mut self, table: &str) -> Result<bool> {
        if let Some(&is_whole) = self.seen.get(table) {
            return Ok(is_whole);
        }
        let headers = self.source.headers(table)?;
        self.seen.insert(table.into(), headers.is_some());
        let Some(headers) = headers else { return Ok(false) };
        for input in self.game.jobs.inputs(table) {
            if !self.add(&input)? {
                return Err(Error::Missing(self.source.file(&ShardId { table: input, number: 0 }).into()));
            }
        }
        let is_stale = |header: &&Header| {
            self.contents.of_inputs(&header.inputs).is_some_and(|inputs| inputs != header.inputs_content)
        };
        if let Some(stale) = headers.iter().find(is_stale) {
            let cause = "it was built from other tables than those now present";
            return Err(Error::damaged(&self.source.file(&stale.id), None, cause));
        }
        self.contents.insert(table, headers.iter().map(|header| header.content));
        self.headers.extend(headers);
        self.whole += 1;
        Ok(true)
    }
}
