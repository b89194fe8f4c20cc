//! Builds of Bridge endings.

use super::Bridge;
use crate::answers::{Solved, Summary};
use crate::jobs::Building;
use crate::requests::{BuildRequest, Question, method_named};
use crate::sizes::Sizes;
use setrograde_builders::bridge::{Endings, Strains};
use setrograde_builders::{Plan, Recipe};
use setrograde_formats::Needs;
use setrograde_formats::bridge::{Level, Tally};
use setrograde_games::quote;
use setrograde_probe::bridge::Strain;
use setrograde_probe::{Error, Result, Tablebase};

const FIRST_TRICKS: u8 = 4;

fn up_to(tricks: u8) -> BuildRequest {
    BuildRequest::of(Sizes::default().with("tricks", tricks.into()))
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
        Ok(Box::new(Endings::new(tricks, request.method.unwrap_or_default(), strains)?))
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
