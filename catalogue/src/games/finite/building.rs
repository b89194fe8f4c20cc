//! Builds of a finite game.

use super::{Finite, Presented, wants_distances};
use crate::answers::{Solved, Summary};
use crate::conversion::{ConvertRequest, Converted, one_form_only};
use crate::copying::Choice;
use crate::jobs::{Building, Watch};
use crate::requests::BuildRequest;
use setrograde_builders::finite::Endings;
use setrograde_builders::{Build, Builder, Plan, Recipe};
use setrograde_formats::Directory;
use setrograde_games::quote;
use setrograde_probe::draughts::Metric;
use setrograde_probe::{Error, Result, Tablebase};

/// A table of so many entries takes under a second.
const SMALL_TABLE: u64 = 1 << 20;

/// A recipe whose estimates depend on which values a directory has.
struct WithDistances<G>(Endings<G>);

impl<G: Presented> Recipe for WithDistances<G> {
    fn plan(&self) -> &Plan {
        self.0.plan()
    }

    fn builder(&self, directory: Directory, memory: u64) -> Builder<'_> {
        self.0.builder(directory, memory)
    }

    fn suited_to(&self, directory: &Directory) -> Result<Option<Box<dyn Recipe>>> {
        Ok(Some(Box::new(self.0.clone().with_estimates_for(directory))))
    }
}

impl<G: Presented> Building for Finite<G> {
    fn recipe(&self, request: &BuildRequest) -> Result<Box<dyn Recipe>> {
        let mut wanted = self.rules.wanted(&request.sizes)?;
        if let Some(part) = &request.only {
            let Some(table) = self.table(part).filter(|table| wanted.contains(table)) else {
                let last = self.rules.table_name(wanted.last().copied().unwrap_or(0));
                return Err(Error::input(format!(
                    "{} is no table of this build: name one, such as {last}",
                    quote(part)
                )));
            };
            wanted = vec![table];
        }
        let values = Endings::new(self.rules.clone(), wanted)?;
        let has_distances = wants_distances::<G>(request.metric)? == Some(true);
        Ok(if has_distances { Box::new(WithDistances(values.with_distances()?)) } else { Box::new(values) })
    }

    fn summary(&self, tables: &Tablebase, plan: &Plan) -> Result<Summary> {
        let tables = tables.finite(&self.rules);
        let mut states = 0;
        let mut last = 0;
        let solved: Vec<usize> = plan.tables.iter().filter_map(|table| self.table(&table.name)).collect();
        for &table in &solved {
            let (tally, _) = tables.tables().tally(table)?;
            states += tally.entries() - u128::from(tally.illegal);
            last = table;
        }
        Ok(Summary {
            solved: Solved::Finite {
                tables: solved.len(),
                last: self.rules.table_name(last),
                has_distances: solved.len() < plan.tables.len(),
            },
            counts: vec![("states", states)],
            example: self.rules.example(last).map(|position| position.to_string()),
        })
    }

    fn convert(&self, _: &ConvertRequest, _: &Directory, _: &Build, _: Watch) -> Result<Vec<Converted>> {
        Err(one_form_only(G::NAME))
    }

    fn tables_to_copy(&self, Choice { request, planned, present }: Choice) -> Vec<String> {
        // Distances bring their values with them. A copy of a metric that has no table is refused.
        let metric = |table: &str| if self.table_of_distances(table).is_some() { Metric::Dtw } else { Metric::Wdl };
        let is_wanted = |table: &&String| request.metric.is_none_or(|wanted| wanted == metric(table));
        planned.unwrap_or_else(|| present.iter().filter(is_wanted).cloned().collect())
    }

    fn build_of_table(&self, table: &str) -> Option<BuildRequest> {
        let of_distances = self.table_of_distances(table);
        let sizes = self.rules.sizes(of_distances.or_else(|| self.table(table))?);
        Some(BuildRequest { metric: of_distances.map(|_| Metric::Dtw), ..BuildRequest::of(sizes) })
    }

    fn first_build(&self) -> BuildRequest {
        let small_tables = (0..self.rules.tables()).take_while(|&table| self.rules.size(table) <= SMALL_TABLE);
        BuildRequest::of(self.rules.sizes(small_tables.last().unwrap_or(0)))
    }
}
