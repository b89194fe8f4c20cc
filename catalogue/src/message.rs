//! Errors in words, with the command that would do away with them. Each interface spells commands in its own way.

use crate::game::Game;
use crate::list::Catalogue;
use crate::sizes::Sizes;
use setrograde_formats::{Error, Needs};
use setrograde_probe::draughts::Metric;
use std::path::Path;

/// The whole build that a miss names.
pub(crate) struct NamedBuild<'a> {
    pub game: &'a Game,
    pub sizes: Sizes,
    /// Any distances that it must make.
    pub metric: Option<Metric>,
}

impl Catalogue {
    pub(crate) fn build_named_by(&self, needs: Needs) -> Option<NamedBuild<'_>> {
        let (Needs::Build { game, metric, .. } | Needs::Table { game, metric, .. }) = needs else { return None };
        let game = self.named(game).ok()?;
        let sizes = match needs {
            Needs::Build { options, sizes, .. } => {
                options.iter().zip(sizes).fold(Sizes::default(), |sizes, (name, size)| sizes.with(name, size.into()))
            }
            Needs::Table { table, .. } => game.jobs.sizes_of_table(table)?,
            _ => return None,
        };
        Some(NamedBuild { game, sizes, metric: Some(metric).filter(|&metric| metric != Metric::Wdl) })
    }

    /// An error in words, for the users of a library, who have the command `setrograde`.
    pub fn message(&self, error: &Error) -> String {
        self.message_with(error, |arguments, dir| match dir {
            Some(dir) => format!("setrograde {arguments} --dir {}", dir.display()),
            None => format!("setrograde {arguments}"),
        })
    }

    /// The same, where `spell` makes a command of its arguments and of its directory, if the error knows that.
    pub fn message_with(&self, error: &Error, spell: impl Fn(&str, Option<&Path>) -> String) -> String {
        match error {
            Error::NotCovered(needs) if let Some(NamedBuild { game, sizes, metric }) = self.build_named_by(*needs) => {
                let metric = metric.map(|metric| format!(" --metric {}", metric.name())).unwrap_or_default();
                let build = spell(&format!("build {}{sizes}{metric}", game.name()), None);
                format!("not covered by the tables: `{build}` would cover it")
            }
            Error::NotCovered(Needs::AnyTable(_)) => format!("{error}: see `{}`", spell("build --help", None)),
            Error::OlderFormat { directory, game } => {
                let convert = spell(&format!("convert {game} --to engine"), Some(directory));
                format!("the {game} tables are of an earlier format: `{convert}` brings them up to date")
            }
            _ => error.to_string(),
        }
    }
}
