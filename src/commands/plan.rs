//! `plan`, and `build --dry-run`.

use super::target::Target;
use crate::exit::Status;
use crate::job::{Machine, Work};
use crate::output::print;
use crate::place::Place;
use crate::wording::sheet::tsv;
use serde_json::{Value, json};
use setrograde_builders::{Build, Cost, Survey, TablePlan, units};
use setrograde_catalogue::{Cell, Sheet};
use setrograde_probe::Result;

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
        let recipe = self.target.recipe()?;
        let work = self.target.work(&*recipe, &self.machine, place);
        let survey = Survey::new(work.build.store.directory(), recipe.plan())?;
        if self.json { print(to_json(&work, &survey)?) } else { print(tsv(&shards(&work, &survey))) }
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
            Cell::Count(survey.length(place).map_or(table.shards[place.1].bytes as u128, u128::from)),
            if table.inputs.is_empty() { Cell::Empty } else { Cell::Text(table.inputs.join(",")) },
        ]);
    }
    sheet
}

fn estimate(cost: &Cost) -> Value {
    json!({"cpu_seconds": cost.cpu_seconds, "bytes": cost.bytes.ceil(), "memory": Build::least_memory(cost).ceil()})
}

fn to_json(work: &Work, survey: &Survey) -> Result<Value> {
    let (plan, command) = (work.recipe.plan(), work.command()?);
    let table = |(place, table): (usize, &TablePlan)| {
        let shard = |(number, cost)| {
            let file = table.shard(number).to_string();
            json!({
                "file": file,
                "finished": survey.is_finished((place, number)),
                "estimate": estimate(cost),
                "command": ([&command[..], &[format!("--shard={file}")]].concat()),
            })
        };
        let shards: Vec<_> = table.shards.iter().enumerate().map(shard).collect();
        json!({"name": table.name, "inputs": table.inputs, "shards": shards})
    };
    let tables: Vec<_> = plan.tables.iter().enumerate().map(table).collect();
    Ok(json!({"game": plan.game, "left": estimate(&survey.left(plan)), "tables": tables, "finish": command}))
}

/// Says what is done and what the rest should take, and refuses as the build would.
pub fn dry_run(work: &Work) -> Result<Status> {
    let (plan, build) = (work.recipe.plan(), &work.build);
    let survey = Survey::new(build.store.directory(), plan)?;
    let (left, shards) = (survey.left(plan), plan.shards().count());
    let free = build
        .free_disk_for(&plan.game)
        .map(|free| format!(", of {} free", units::bytes(free as f64)))
        .unwrap_or_default();
    let lines = [
        format!("{} tables of {} in {}", plan.tables.len(), plan.game, work.dir.display()),
        format!("  done    {} of {shards} shards, {}", survey.shards(), units::bytes(survey.bytes() as f64)),
        format!("  left    {} shards", shards - survey.shards()),
        "Estimates for what is left".into(),
        format!(
            "  time    {} of CPU, or {} with --threads {}",
            units::seconds(left.cpu_seconds),
            units::seconds(left.cpu_seconds / build.threads as f64),
            build.threads
        ),
        format!(
            "  memory  {}, of a budget of {}; --memory must be at least {}",
            units::bytes(build.likely_memory(&left)),
            units::bytes(build.memory as f64),
            units::bytes(Build::least_memory(&left))
        ),
        format!("  disk    {}{free}", units::bytes(build.disk_needed(&left))),
    ];
    print(lines.join("\n"))?;
    build.check_fits_for(&plan.game, &left).map(|()| Status::SUCCESS)
}
