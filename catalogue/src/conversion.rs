//! Putting tables into the form that engines read, or back.

use crate::game::Game;
use crate::requests::BuildRequest;
use setrograde_builders::{Build, Progress};
use setrograde_formats::{Directory, Error, Result, Store, internal};
use std::path::PathBuf;

/// How tables are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// As a build writes them, and as larger builds read them.
    #[default]
    Packed,
    /// The quickest to probe. Bridge shards are put in place; draughts tables get smaller files beside the packed ones.
    Engine,
}

/// Which tables to put in which form.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ConvertRequest {
    /// The form wanted.
    pub form: Form,
    /// Write a directory that stands alone, and leave the tables' own as it is.
    pub into: Option<PathBuf>,
    /// Bridge: only the tables of up to this many tricks.
    pub tricks: Option<u8>,
    /// Bridge: put only the most useful shards in place, up to this many bytes in all, and pack the rest.
    pub fit: Option<u64>,
}

impl ConvertRequest {
    /// Everything, into this form.
    pub fn to(form: Form) -> ConvertRequest {
        ConvertRequest { form, ..ConvertRequest::default() }
    }
}

/// The shards of one form, after a conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Converted {
    /// The game's own name for the form, such as `in place`.
    pub form: &'static str,
    /// How many there are.
    pub shards: usize,
    /// Their size.
    pub bytes: u64,
}

/// One conversion, as a family of games gets it.
pub(crate) struct Conversion<'a> {
    pub request: &'a ConvertRequest,
    /// Where the tables are.
    pub source: &'a Directory,
    /// It writes where they are to go, and looks in `source` for what it lacks.
    pub build: &'a Build,
    pub watch: &'a mut (dyn FnMut(&Progress) + Send),
}

pub(crate) fn one_form_only(game: &str) -> Error {
    Error::input(format!("the tables of {game} have only one form: probe them as they are built"))
}

impl Game {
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
        if request.fit.is_some() {
            self.check_option("fit")?;
        }
        let source = build.store.directory();
        let mut writer = build.clone();
        if let Some(into) = &request.into {
            writer.store = Store::new(into);
            writer = writer.with_access(internal::access(source));
        }
        self.jobs.convert(Conversion { request, source, build: &writer, watch: &mut watch })
    }

    /// About how many times as large as its plan says the tables of a build are, after [`finish_build`](Self::finish_build).
    pub fn growth(&self, request: &BuildRequest) -> f64 {
        self.jobs.growth(request)
    }

    /// Does what a request asks for beyond its [`recipe`](Self::recipe), once that has run. Bridge is put in place only then,
    /// since each shard replaces the one that it is made from.
    pub fn finish_build(
        &self,
        build: &Build,
        request: &BuildRequest,
        watch: impl FnMut(&Progress) + Send,
    ) -> Result<Vec<Converted>> {
        self.jobs.conversion_after(request).map_or(Ok(Vec::new()), |request| self.convert(build, &request, watch))
    }
}
