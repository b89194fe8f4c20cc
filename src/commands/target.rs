//! What to build, as `build` and `plan` both take it.

use crate::choices;
use crate::job::{Machine, Work};
use crate::place::Place;
use crate::size_options::GivenSizes;
use setrograde_builders::{Method, Recipe, units};
use setrograde_catalogue::{BuildRequest, DrawRules, Form, Game, method_name};
use setrograde_formats::Directory;
use setrograde_probe::Result;
use setrograde_probe::draughts::Metric;

#[derive(clap::Args)]
pub struct Target {
    /// The game
    #[arg(value_parser = choices::any_game())]
    pub game: Game,
    #[command(flatten)]
    sizes: GivenSizes,
    /// wdl, or with distances too: dtw (to the end), or in draughts dtc (to a capture or a man's move). Bridge has none [default: wdl]
    #[arg(long, value_parser = choices::metric())]
    metric: Option<Metric>,
    /// Build only this part, and what it needs. Bridge: notrump. Draughts: a slice, such as 1m2k-0m3k, or a FEN
    #[arg(long, value_name = "PART")]
    only: Option<String>,
    /// Solve whole sets of states at a time, or one state at a time. Only Bridge and draughts have the first
    #[arg(long, value_parser = choices::method(), default_value = "setrograde")]
    method: Method,
    /// Draughts: cut large tables into shards of about this size, which separate processes can build [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    shard_size: Option<u64>,
    /// Draughts: none leaves out what the rules that count moves need, which is about a third of the time [default: federation]
    #[arg(long, value_parser = choices::rules())]
    rules: Option<DrawRules>,
    /// Bridge: packed is the smallest, and engine the quickest [default: engine up to 5 tricks, and then packed]
    #[arg(long, value_parser = choices::form())]
    form: Option<Form>,
    /// Bridge and draughts: end with the quickest tables that are within this size, as `copy --fit` does
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    fit: Option<u64>,
}

impl Target {
    pub fn request(&self) -> BuildRequest {
        let mut request = BuildRequest::of(self.sizes.0.clone());
        request.metric = self.metric;
        request.only = self.only.clone();
        request.method = Some(self.method);
        request.shard_size = self.shard_size;
        request.rules = self.rules;
        request.form = self.form;
        request.fit = self.fit;
        request
    }

    /// The recipe as a build would follow it in this place.
    pub fn recipe(&self, place: &Place) -> Result<Box<dyn Recipe>> {
        let recipe = self.game.recipe(&self.request())?;
        Ok(recipe.suited_to(&Directory::new(&place.dir, place.access))?.unwrap_or(recipe))
    }

    pub fn work<'a>(&self, recipe: &'a dyn Recipe, machine: &'a Machine, place: &'a Place) -> Work<'a> {
        let mut arguments = vec!["build".into(), self.game.name().into()];
        arguments.push(format!("--method={}", method_name(self.method)));
        arguments.extend(self.sizes.0.iter().map(|(name, value)| format!("--{name}={value}")));
        arguments.extend(self.metric.map(|metric| format!("--metric={}", metric.name())));
        arguments.extend(self.shard_size.map(|bytes| format!("--shard-size={bytes}B")));
        arguments.extend(self.only.as_ref().map(|part| format!("--only={part}")));
        arguments.extend(self.rules.map(|rules| format!("--rules={}", rules.name())));
        arguments.extend(self.form.map(|form| format!("--form={}", form.name())));
        arguments.extend(self.fit.map(|bytes| format!("--fit={bytes}B")));
        Work { recipe, build: machine.build(&place.dir, place.access), machine, dir: &place.dir, arguments }
    }
}
