//! What to do about a position that the tables do not cover.

use crate::game::Game;
use crate::jobs::Family;
use crate::list::Catalogue;
use crate::message::NamedBuild;
use crate::requests::{BuildRequest, Question};
use setrograde_builders::{Build, Survey};
use setrograde_formats::Needs;
use setrograde_probe::draughts::{Metric, Position};

/// The ways to an answer that the tables could not give.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// The game.
    pub game: Game,
    /// Whether the solver can search the position. In Bridge it is sure to give the value, and in draughts it may.
    pub solver: bool,
    /// Whether a build can.
    pub cover: Cover,
}

/// Whether a build can cover a miss.
#[derive(Clone, Debug)]
pub enum Cover {
    /// This one can, and it fits the disk and the memory budget.
    By(BuildRequest, Estimate),
    /// Even the smallest does not fit them.
    TooLargeHere(Estimate),
    /// No machine could build the tables, or the format cannot hold them.
    Impossible,
}

/// What is left of a build should take about this much.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// Processor time.
    pub cpu_seconds: f64,
    /// Bytes of disk.
    pub disk: f64,
    /// The least memory budget, in bytes.
    pub memory: f64,
}

impl Catalogue {
    /// Advice on a miss, for someone who would build with these settings. `question` is what was asked; its position is
    /// empty if the miss was of no one position. Planning a build can take a tenth of a second.
    ///
    /// There is none if the miss names no game of the catalogue, or no build would help.
    pub fn advise(&self, needs: Needs, question: &Question, build: &Build) -> Option<Advice> {
        let (game, whole) = self.whole_build(needs)?;
        let mut cover = Cover::Impossible;
        for request in game.jobs.builds_to_cover(whole, needs, question) {
            // A build that is refused is no advice.
            let Ok(recipe) = game.recipe(&request) else { continue };
            let suited = recipe.suited_to(build.store.directory()).ok().flatten();
            let plan = suited.as_deref().unwrap_or(&*recipe).plan();
            let survey = Survey::new(build.store.directory(), plan);
            let left = survey.map_or_else(|_| plan.cost(), |survey| survey.left(plan));
            let estimate = Estimate {
                cpu_seconds: left.cpu_seconds,
                disk: build.disk_needed(&left),
                memory: Build::least_memory(&left),
            };
            if build.check_fits_for(game.name(), &left).is_ok() {
                cover = Cover::By(request, estimate);
                break;
            }
            cover = Cover::TooLargeHere(estimate);
        }
        let solver = match game.variant() {
            // A search gives no distances.
            Some(variant) => {
                question.metric.unwrap_or_default() == Metric::Wdl
                    && Position::from_fen(variant, question.position).is_ok()
            }
            None => game.family() == Family::Bridge && question.bridge_position().is_ok(),
        };
        Some(Advice { game: game.clone(), solver, cover })
    }

    /// The game of a miss, and the build that it names, if it names one.
    fn whole_build(&self, needs: Needs) -> Option<(&Game, Option<BuildRequest>)> {
        match needs {
            Needs::AnyTable(game) => {
                let game = self.named(game).ok()?;
                Some((game, Some(game.jobs.first_build())))
            }
            Needs::OutOfReach { game, .. } => Some((self.named(game).ok()?, None)),
            _ => {
                let NamedBuild { game, sizes, metric } = self.build_named_by(needs)?;
                Some((game, Some(BuildRequest { metric, ..BuildRequest::of(sizes) })))
            }
        }
    }
}
