//! What a directory already has of a plan, judged from headers alone so that it is quick at any size.

use crate::{Cost, Plan};
use setrograde_formats::internal::table_content;
use setrograde_formats::{Contents, Directory, Error, Header, Result};
use std::collections::HashSet;

/// The shards of a plan that look finished. A build still reads each through before it trusts it.
#[derive(Clone, Debug)]
pub struct Survey {
    /// For each table and shard, its length if it looks finished.
    finished: Vec<Vec<Option<u64>>>,
    pub(crate) contents: Contents,
}

impl Survey {
    /// Looks at the directory.
    ///
    /// # Errors
    /// If a file cannot be read.
    pub fn new(directory: &Directory, plan: &Plan) -> Result<Survey> {
        let present: HashSet<_> = directory.shards(&plan.game)?.into_iter().collect();
        let mut survey = Survey { finished: Vec::new(), contents: Contents::default() };
        // A conversion starts from tables that it does not build.
        let planned: HashSet<&String> = plan.tables.iter().map(|table| &table.name).collect();
        for input in plan.tables.iter().flat_map(|table| &table.inputs).filter(|input| !planned.contains(input)) {
            if let Some(shards) = table_content(directory, input)? {
                survey.contents.insert(input, shards);
            }
        }
        for table in &plan.tables {
            // An input that is not whole will most likely be rebuilt as it was.
            let inputs = survey.contents.of_inputs(&table.inputs);
            let fits = |header: &Header| {
                header.shards as usize == table.shards.len() && inputs.is_none_or(|hash| hash == header.inputs_content)
            };
            let look = |number| match Some(table.shard(number)).filter(|id| present.contains(id)) {
                None => Ok(None),
                Some(id) => match directory.header(&id) {
                    Err(Error::Damaged(_) | Error::Missing(_)) => Ok(None),
                    header => Ok(Some(header?).filter(fits).map(|header| (header.length, header.content))),
                },
            };
            let shards = (0..table.shards.len()).map(look).collect::<Result<Vec<_>>>()?;
            if inputs.is_some() && shards.iter().all(Option::is_some) {
                survey.contents.insert(&table.name, shards.iter().flatten().map(|shard| shard.1));
            }
            survey.finished.push(shards.iter().map(|shard| shard.map(|shard| shard.0)).collect());
        }
        Ok(survey)
    }

    /// Whether a shard looks finished.
    pub fn is_finished(&self, place: (usize, usize)) -> bool {
        self.length(place).is_some()
    }

    /// The size of a shard that looks finished.
    pub fn length(&self, (table, shard): (usize, usize)) -> Option<u64> {
        *self.finished.get(table)?.get(shard)?
    }

    /// How many shards look finished.
    pub fn shards(&self) -> usize {
        self.finished.iter().flatten().flatten().count()
    }

    /// Their size.
    pub fn bytes(&self) -> u64 {
        self.finished.iter().flatten().flatten().sum()
    }

    /// What the others should cost.
    pub fn left(&self, plan: &Plan) -> Cost {
        self.left_of(plan, plan.shards())
    }

    pub(crate) fn left_of(&self, plan: &Plan, shards: impl Iterator<Item = (usize, usize)>) -> Cost {
        shards.filter(|&shard| !self.is_finished(shard)).map(|(table, shard)| &plan.tables[table].shards[shard]).sum()
    }
}
