//! Putting tables into the form that engines read, or back.

use crate::game::Game;
use crate::requests::BuildRequest;
pub use setrograde_builders::bridge::Converted;
use setrograde_builders::{Build, Outcome, Plan, Progress, Survey};
pub use setrograde_formats::bridge::Form;
use setrograde_formats::{Directory, Error, Result};
use std::collections::HashSet;
use std::path::PathBuf;

/// Which tables to put in which form.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConvertRequest {
    /// The form wanted.
    pub form: Form,
    /// Write a directory that stands alone, and leave the tables' own as it is.
    pub into: Option<PathBuf>,
    /// Bridge: only the tables of up to this many tricks.
    pub tricks: Option<u8>,
    /// The most bytes for the tables, as in a [`CopyRequest`](crate::CopyRequest). It is an error if any would have to go.
    pub fit: Option<u64>,
}

impl ConvertRequest {
    /// Everything, into this form.
    pub fn to(form: Form) -> ConvertRequest {
        ConvertRequest { form, into: None, tricks: None, fit: None }
    }
}

/// What a whole build did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Built {
    /// Its shards, with the size that they have in the end.
    pub outcome: Outcome,
    /// The forms that a conversion has left, if there was one.
    pub forms: Vec<Converted>,
    /// The tables that were left out, so that the others fit.
    pub left_out: Vec<String>,
}

pub(crate) fn one_form_only(game: &str) -> Error {
    Error::input(format!("the tables of {game} have only one form: probe them as they are built"))
}

impl Game {
    pub(crate) fn check_fit(&self, fit: Option<u64>, form: Option<Form>) -> Result<()> {
        if fit.is_none() {
            return Ok(());
        }
        self.check_option("fit")?;
        if form == Some(Form::Packed) {
            return Err(Error::input(
                "--fit chooses what to put in the engine form: leave it out, or do not ask for packed",
            ));
        }
        Ok(())
    }

    /// Converts the tables in a build's directory, with its threads and its memory budget. Nothing is solved again. The
    /// build's `stop` interrupts it, and the same call goes on from there.
    pub fn convert(
        &self,
        build: &Build,
        request: &ConvertRequest,
        mut watch: impl FnMut(&Progress) + Send,
    ) -> Result<Vec<Converted>> {
        if request.tricks.is_some() {
            self.check_option("tricks")?;
        }
        self.check_fit(request.fit, Some(request.form))?;
        let source = build.store.directory();
        let mut writer = build.clone();
        if let Some(into) = &request.into {
            writer.store = build.store.at(into);
        }
        self.jobs.convert(request, source, &writer, &mut watch)
    }

    /// Whether the tables are packed, and [`prepare`](Self::prepare) would make them quicker. It is cheap to ask.
    pub fn needs_preparing(&self, directory: &Directory) -> Result<bool> {
        self.jobs.needs_preparing(directory)
    }

    /// Puts the tables in a build's directory in the form that a plain build leaves. Unlike [`convert`](Self::convert), it
    /// refuses a directory that is marked read-only, has an unfinished build, or would be left short of room.
    pub fn prepare(&self, build: &Build, mut watch: impl FnMut(&Progress) + Send) -> Result<Vec<Converted>> {
        self.jobs.prepare(build, &mut watch)
    }

    /// About how many more bytes the finished tables of a directory will take after a build. The plan has the rest.
    pub fn growth(&self, directory: &Directory, request: &BuildRequest) -> Result<f64> {
        self.jobs.growth(directory, request)
    }

    /// Builds whatever of a request is missing, and leaves it ready to use. The build's `stop` interrupts it, and the same
    /// call goes on from there.
    pub fn build(
        &self,
        build: &Build,
        request: &BuildRequest,
        mut watch: impl FnMut(&Progress) + Send,
    ) -> Result<Built> {
        let recipe = self.recipe(request)?;
        let outcome = build.run(&*recipe, &mut watch)?;
        self.finish_build(build, request, recipe.plan(), outcome, watch)
    }

    /// The rest of [`build`](Self::build), for a caller who has run the [`recipe`](Self::recipe) in its own way. Bridge gets
    /// its form only now, since each shard replaces the one that it is made from; and any tables of an earlier format that
    /// were not in the plan are migrated.
    pub fn finish_build(
        &self,
        build: &Build,
        request: &BuildRequest,
        plan: &Plan,
        mut outcome: Outcome,
        watch: impl FnMut(&Progress) + Send,
    ) -> Result<Built> {
        let directory = build.store.directory();
        let is_old = matches!(self.jobs.check_format(directory), Err(Error::OlderFormat { .. }));
        let migration = is_old.then(|| ConvertRequest::to(Form::Engine));
        let Some(conversion) = self.jobs.conversion_after(request).or(migration) else {
            return Ok(Built { outcome, forms: Vec::new(), left_out: Vec::new() });
        };
        let forms = self.convert(build, &conversion, watch)?;
        outcome.bytes = Survey::new(directory, plan)?.bytes();
        let present: HashSet<String> = directory.shards(self.name())?.into_iter().map(|id| id.table).collect();
        let planned = plan.lasting_tables().map(|(_, table)| table.name.clone());
        Ok(Built { outcome, forms, left_out: planned.filter(|table| !present.contains(table)).collect() })
    }
}
