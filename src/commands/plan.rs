//! `plan`.

use super::target::Target;
use crate::exit::Status;
use crate::job::{Machine, Work};
use crate::output::print;
use crate::place::Place;
use crate::wording::sheet::tsv;
use setrograde_builders::{Build, Cost, Forecast, Survey, TablePlan};
use setrograde_catalogue::{Cell, Sheet};
use setrograde_probe::Result;
use setrograde_schema::{self as schema, Json};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  setrograde plan bridge --tricks 6 --json")]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    machine: Machine,
    /// Write one JSON object, with the command for each shard
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<Status> {
        let recipe = self.target.recipe(place)?;
        let work = self.target.work(&*recipe, &self.machine, place);
        let survey = Survey::new(work.build.store.directory(), recipe.plan())?;
        if self.json { print(in_full(&work, &survey)?.to_json()) } else { print(tsv(&shards(&work, &survey))) }
            .map(|()| Status::SUCCESS)
    }
}

fn shards(work: &Work, survey: &Survey) -> Sheet {
    let plan = work.recipe.plan();
    let mut sheet = Sheet::new(&["file", "finished", "cpu_seconds", "bytes", "inputs"]);
    for place in plan.shards() {
        let table = &plan.tables[place.0];
        sheet.rows.push(vec![
            Cell::Text(table.shard(place.1).to_string()),
            Cell::Text(if survey.is_finished(place) { "yes" } else { "no" }.into()),
            Cell::Number(table.shards[place.1].cpu_seconds),
            Cell::Count(survey.length(place).map_or(size(&table.shards[place.1]) as u128, u128::from)),
            if table.inputs.is_empty() { Cell::Empty } else { Cell::Text(table.inputs.join(",")) },
        ]);
    }
    sheet
}

/// Of a shard's file, which may be scratch.
fn size(shard: &Cost) -> f64 {
    shard.bytes + shard.scratch
}

fn estimate(cost: &Cost) -> schema::Estimate {
    schema::Estimate {
        cpu_seconds: cost.cpu_seconds,
        bytes: cost.bytes.ceil(),
        memory: Build::least_memory(cost).ceil(),
    }
}

fn in_full(work: &Work, survey: &Survey) -> Result<schema::Plan> {
    let plan = work.recipe.plan();
    let command = work.command()?;
    let table = |(place, table): (usize, &TablePlan)| {
        let shard = |(number, cost): (usize, &Cost)| schema::PlannedShard {
            file: table.shard(number).to_string(),
            finished: survey.is_finished((place, number)),
            estimate: estimate(&Cost { bytes: size(cost), ..*cost }),
            command: [&command[..], &[format!("--shard={}", table.shard(number))]].concat(),
        };
        schema::PlannedTable {
            name: table.name.clone(),
            scratch: table.is_scratch(),
            inputs: table.inputs.clone(),
            shards: table.shards.iter().enumerate().map(shard).collect(),
        }
    };
    let range = |seconds: std::ops::Range<f64>| schema::Seconds { least: seconds.start, most: seconds.end };
    let Forecast { cpu_seconds, seconds, .. } = Forecast::new(&work.build, work.recipe, survey);
    Ok(schema::Plan {
        game: plan.game.clone(),
        left: estimate(&survey.left(plan)),
        peak_scratch: survey.peak(plan).scratch.ceil(),
        forecast: schema::Forecast {
            threads: work.build.threads,
            cpu_seconds: range(cpu_seconds),
            seconds: range(seconds),
        },
        tables: plan.tables.iter().enumerate().map(table).collect(),
        finish: command,
    })
}
