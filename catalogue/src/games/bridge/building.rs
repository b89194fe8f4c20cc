//! Builds of Bridge endings.

use super::Bridge;
use crate::answers::{Solved, Summary};
use crate::conversion::{ConvertRequest, Converted, Form};
use crate::copying::{Choice, CopyRequest, Economy, copy_shards};
use crate::jobs::{Building, Watch};
use crate::requests::{BuildRequest, Question, method_named};
use crate::sizes::Sizes;
use setrograde_builders::bridge::{self, Endings, Strains};
use setrograde_builders::draughts::Omissions;
use setrograde_builders::{Build, Method, Plan, Progress, Recipe};
use setrograde_formats::bridge::{ENGINE_TRICKS, GAME, Layout, Level, Tally};
use setrograde_formats::{Directory, Needs, ShardId};
use setrograde_games::quote;
use setrograde_probe::bridge::Strain;
use setrograde_probe::{Error, Result, Tablebase};
use std::time::Instant;

const FIRST_TRICKS: u8 = 4;

fn up_to(tricks: u8) -> BuildRequest {
    BuildRequest::of(Sizes::default().with("tricks", tricks.into()))
}

/// What gives the tables of up to so many tricks the form that is asked for, or else the plain choice. That leaves larger
/// tables as they are, since one in the engine form was put there on purpose. A size to fit is for all the tables there are.
fn conversion_to(form: Option<Form>, fit: Option<u64>, tricks: u8) -> ConvertRequest {
    let tricks = if form.is_some() { tricks } else { tricks.min(ENGINE_TRICKS) };
    ConvertRequest { tricks: fit.is_none().then_some(tricks), fit, ..ConvertRequest::to(form.unwrap_or(Form::Engine)) }
}

/// Passes on the shards done and the shards in all, as progress.
fn counting(watch: &mut (dyn FnMut(&Progress) + Send)) -> impl FnMut(usize, usize) + Send {
    let started = Instant::now();
    move |done, all| {
        let mut progress = Progress::default();
        progress.shards_done = done;
        progress.shards = all;
        progress.fraction = done as f64 / all as f64;
        progress.seconds = started.elapsed().as_secs_f64();
        watch(&progress);
    }
}

impl Bridge {
    /// Up to how many tricks a build ends by making the engine form of every shard.
    fn engine_tricks(&self, request: &BuildRequest) -> u8 {
        let conversion = self.conversion_after(request).filter(|wanted| wanted.form == Form::Engine);
        conversion.and_then(|conversion| conversion.tricks).unwrap_or(0)
    }
}

impl Building for Bridge {
    fn recipe(&self, request: &BuildRequest) -> Result<Box<dyn Recipe>> {
        let tricks = request.sizes.required("tricks", FIRST_TRICKS)?;
        let strains = match &request.only {
            None => Strains::All,
            Some(part) if part.parse() == Ok(Strain::NoTrump) => Strains::NoTrump,
            Some(part) => {
                let cause = "the four suits share their tables, so use --only notrump, or leave it out";
                return Err(Error::input(format!("cannot build only {}: {cause}", quote(part))));
            }
        };
        if request.form == Some(Form::Engine) && request.method == Some(Method::Retrograde) {
            return Err(Error::input("retrograde tables of Bridge have only one form: leave out --method or --form"));
        }
        let endings = Endings::new(tricks, request.method.unwrap_or_default(), strains)?;
        Ok(Box::new(endings.with_room_for_engine_form(self.engine_tricks(request)).fitting(request.fit)))
    }

    fn summary(&self, tables: &Tablebase, plan: &Plan) -> Result<Summary> {
        let mut total = Tally::default();
        let mut last = Level { tricks: 1, trumps: false };
        for (level, layout) in plan.tables.iter().filter_map(|table| Level::of_table(&table.name)) {
            if let Some((_, tally)) = tables.bridge().tables().census(level, layout)? {
                total.add(&tally);
            }
            last = level;
        }
        Ok(Summary {
            solved: Solved::Bridge { tricks: last.tricks, all_strains: last.trumps },
            counts: vec![("states", total.states()), ("sets", total.sets)],
            example: Some(super::example(last.tricks)),
        })
    }

    fn convert(
        &self,
        request: &ConvertRequest,
        source: &Directory,
        build: &Build,
        watch: Watch,
    ) -> Result<Vec<Converted>> {
        let mut conversion = bridge::Conversion::to(request.form);
        conversion.tricks = request.tricks.unwrap_or(conversion.tricks);
        conversion.fit = request.fit;
        if request.into.is_some() {
            let mut shards = source.shards(GAME)?;
            shards.retain(|id| Level::of_table(&id.table).is_some_and(|(level, _)| level.tricks <= conversion.tricks));
            if shards.is_empty() {
                return Err(Error::NotCovered(Needs::AnyTable(GAME)));
            }
            copy_shards(build, source, GAME, &shards, &Omissions::default(), &mut *watch)?;
        }
        conversion.run(build, counting(watch)).map(Vec::from)
    }

    fn conversion_after(&self, request: &BuildRequest) -> Option<ConvertRequest> {
        let tricks = request.sizes.small("tricks").ok()??;
        let is_needed = request.method != Some(Method::Retrograde) || request.fit.is_some();
        is_needed.then(|| conversion_to(request.form, request.fit, tricks))
    }

    fn growth(&self, directory: &Directory, request: &BuildRequest) -> Result<f64> {
        bridge::bytes_to_grow(directory, self.engine_tricks(request))
    }

    fn needs_preparing(&self, directory: &Directory) -> Result<bool> {
        bridge::needs_preparing(directory)
    }

    fn prepare(&self, build: &Build, watch: Watch) -> Result<Vec<Converted>> {
        bridge::prepare(build, counting(watch)).map(Vec::from)
    }

    fn tables_to_copy(&self, Choice { request, planned, present }: Choice) -> Vec<String> {
        let is_wanted = |table: &&String| {
            let Some((_, layout)) = Level::of_table(table) else { return false };
            let has_form = layout == Layout::Sets || request.form != Some(Form::Engine);
            has_form && request.method.is_none_or(|method| method_named(layout.method()).ok() == Some(method))
        };
        planned.unwrap_or_else(|| present.iter().filter(is_wanted).cloned().collect())
    }

    fn economy(&self, build: &Build, shards: &[ShardId], size: u64) -> Result<Economy> {
        Ok(Economy { tables: bridge::surplus(build, shards, size)?, ..Economy::default() })
    }

    fn conversion_of_copy(&self, request: &CopyRequest, shards: &[ShardId]) -> Option<ConvertRequest> {
        let levels = shards.iter().filter_map(|id| Level::of_table(&id.table));
        let tricks = levels.filter(|&(_, layout)| layout == Layout::Sets).map(|(level, _)| level.tricks).max()?;
        Some(conversion_to(request.form, request.fit, tricks))
    }

    fn build_of_table(&self, table: &str) -> Option<BuildRequest> {
        let (level, layout) = Level::of_table(table)?;
        Some(BuildRequest {
            method: method_named(layout.method()).ok(),
            only: (!level.trumps).then(|| "notrump".into()),
            ..up_to(level.tricks)
        })
    }

    fn first_build(&self) -> BuildRequest {
        up_to(FIRST_TRICKS)
    }

    /// Where all five strains are too much, no-trump alone may not be.
    fn builds_to_cover(&self, whole: Option<BuildRequest>, _: Needs, question: &Question) -> Vec<BuildRequest> {
        let is_no_trump = question.strain.is_some_and(|strain| strain.parse() == Ok(Strain::NoTrump));
        let part = whole.clone().filter(|_| is_no_trump);
        whole.into_iter().chain(part.map(|whole| BuildRequest { only: Some("notrump".into()), ..whole })).collect()
    }
}
