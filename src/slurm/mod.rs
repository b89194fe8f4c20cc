//! Submits a plan to Slurm: a job array for each stage, each after the one before, and a last job that finishes.
//!
//! Whatever the user typed travels as arguments of `sbatch`. The scripts hold only names that we made.

mod chain;
mod memory;
mod passed;

use crate::exit::Status;
use crate::job::Work;
use crate::output::{command, print, shell_line};
use chain::Submission;
use memory::Memory;
use passed::{DEPENDENCY, Passed};
use setrograde_builders::{Batching, Build, Cost, Forecast, Plan, Stage, Survey};
use setrograde_probe::{Error, Result};

#[derive(clap::Args)]
#[command(next_help_heading = "Slurm")]
pub struct Options {
    /// Submit the work to Slurm. --threads (by default 1) and --memory are then those of each task
    #[arg(long)]
    pub slurm: bool,
    /// Print a shell script that submits it, instead of submitting
    #[arg(long, requires = "slurm")]
    print: bool,
    /// The partition
    #[arg(long, requires = "slurm", value_name = "NAME")]
    partition: Option<String>,
    /// The account to charge
    #[arg(long, requires = "slurm", value_name = "NAME")]
    account: Option<String>,
    /// The time limit of a task, as sbatch takes it. A task that nears it saves its work and queues itself again
    #[arg(long, requires = "slurm", value_name = "LIMIT")]
    time: Option<String>,
    /// Cut each stage into this many tasks [default: about ten minutes each, or enough for --max-running]
    #[arg(long, requires = "slurm", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    tasks: Option<u16>,
    /// The most tasks to run at a time
    #[arg(long, requires = "slurm", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_running: Option<u32>,
    /// The most tasks to submit in all [default: 5000]
    #[arg(long, requires = "slurm", value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    max_jobs: Option<u32>,
    /// Any other option for sbatch, such as --sbatch=--qos=long. It may be repeated
    #[arg(long, requires = "slurm", value_name = "OPTION", allow_hyphen_values = true)]
    sbatch: Vec<String>,
}

fn script(stage: Option<&Stage>) -> String {
    let mut script = String::from("#!/bin/sh\nshards=\n");
    if let Some(stage) = stage {
        // `default_memory` goes no lower than this, even if two thirds of the task's memory do.
        script += &format!("export SETROGRADE_LEAST_MEMORY={}\n", Build::least_memory(&stage.cost).ceil());
        script += "case $SLURM_ARRAY_TASK_ID in\n";
        for (number, shards) in stage.tasks.iter().enumerate() {
            let files: Vec<String> = shards.iter().map(ToString::to_string).collect();
            script += &format!("{number}) shards={} ;;\n", files.join(","));
        }
        script += "esac\n";
    }
    script + include_str!("job.sh")
}

/// What a job must have room for. A shard that looks finished counts too, since it is rebuilt if it proves damaged; and
/// the last job, which has no stage, may rebuild any.
fn worst_cost(plan: &Plan, stage: Option<&Stage>) -> Cost {
    let Some(stage) = stage else { return plan.cost() };
    let places = stage.tasks.iter().flatten().filter_map(|id| plan.place(id));
    places.map(|(table, shard)| &plan.tables[table].shards[shard]).sum()
}

impl Options {
    /// `rest` has the options that follow ours, and `budget` is a task's `--memory`.
    fn submission(
        &self,
        work: &Work,
        name: String,
        stage: Option<&Stage>,
        rest: Vec<String>,
        budget: Option<u64>,
    ) -> Result<Submission> {
        let tasks = stage.map_or(1, |stage| stage.tasks.len());
        let folder = crate::job::absolute(&logs(work))?;
        // Slurm replaces symbols anywhere in the path, unless it has a backslash.
        let output = match folder.contains('\\') {
            true => format!("{}/slurm-{name}.out", folder.replace('\\', r"\\")),
            false => format!("{}/slurm-%A_%a.out", folder.replace('%', "%%")),
        };
        let mut options = vec![
            "--parsable".into(),
            format!("--job-name=setrograde-{name}"),
            format!("--array=0-{}{}", tasks - 1, self.max_running.map(|most| format!("%{most}")).unwrap_or_default()),
            format!("--cpus-per-task={}", work.machine.threads.unwrap_or(1)),
            format!("--chdir={folder}"),
            format!("--output={output}"),
        ];
        options.extend(["--open-mode=append", "--requeue", "--signal=B:USR1@60"].map(String::from));
        let named = [("partition", &self.partition), ("account", &self.account), ("time", &self.time)];
        options.extend(named.iter().filter_map(|(name, value)| Some(format!("--{name}={}", value.as_ref()?))));
        options.extend(rest);
        let mut command = work.command_within(budget)?;
        if work.machine.threads.is_none() {
            command.push("--threads=1".into());
        }
        Ok(Submission { options, script: script(stage), command, tasks })
    }

    /// Refuses work that the disk, or the memory that the user gives a task, cannot hold.
    pub fn check_fits(&self, work: &Work, left: &Cost) -> Result<()> {
        let memory = Memory::new(&Passed::read(&self.sbatch)?, work.machine)?;
        // This machine's memory says nothing of the nodes', and a printed script may be run on another disk.
        if work.machine.memory.is_some() {
            work.build.check_memory(left)?;
        }
        if !self.print {
            work.build.check_disk(&work.recipe.plan().game, left)?;
        }
        memory.check_holds(left, work.machine)
    }

    fn stages(&self, work: &Work, survey: &Survey) -> Result<Vec<Stage>> {
        let mut batching = Batching::default();
        batching.threads = work.machine.threads.unwrap_or(1).into();
        batching.tasks = self.tasks.map(usize::from);
        batching.at_a_time = self.max_running.map(|most| most as usize);
        batching.most_in_all = self.max_jobs.map_or(batching.most_in_all, |most| most as usize) - 1;
        batching.stages(work.recipe.plan(), survey)
    }

    /// How long the jobs should take, if none waits in the queue.
    pub fn forecast(&self, work: &Work, survey: &Survey) -> Result<Forecast> {
        let mut task = work.build.clone();
        task.threads = work.machine.threads.unwrap_or(1).into();
        // A task that is given no budget gets about the least that will do.
        task.memory = work.machine.memory.unwrap_or(0);
        let at_a_time = self.max_running.map_or(usize::MAX, |most| most as usize);
        Ok(Forecast::on_cluster(&task, work.recipe, survey, &self.stages(work, survey)?, at_a_time))
    }

    /// What that forecast takes the cluster to give, in words.
    pub fn workers(&self, work: &Work) -> String {
        let tasks = self.max_running.map_or("every task of a stage".into(), |most| format!("{most} tasks"));
        format!(
            "with {tasks} at a time, each with --threads {}, and no wait in the queue",
            work.machine.threads.unwrap_or(1)
        )
    }

    pub fn run(&self, work: &Work) -> Result<Status> {
        let passed = Passed::read(&self.sbatch)?;
        let memory = Memory::new(&passed, work.machine)?;
        let plan = work.recipe.plan();
        work.build.check_may_write(plan)?;
        let survey = Survey::new(work.build.store.directory(), plan)?;
        self.check_fits(work, &survey.left(plan))?;
        let memory = if self.print { memory } else { memory.on_this_cluster() };

        let stages = self.stages(work, &survey)?;
        let mut submissions = Vec::new();
        for (number, stage) in (1..).zip(stages.iter().map(Some).chain([None])) {
            let cost = worst_cost(plan, stage);
            let mut rest = Vec::from_iter(memory.option(&cost, work.machine));
            rest.extend(passed.words.iter().cloned());
            // The later jobs wait for the first, and so for whatever that waits for.
            let dependency = passed.value(DEPENDENCY).filter(|_| number == 1);
            rest.extend(dependency.map(|jobs| format!("{}={jobs}", DEPENDENCY.long)));
            let budget = memory.budget_of_task(&cost, work.machine);
            submissions.push(self.submission(work, format!("{}-{number}", plan.game), stage, rest, budget)?);
        }
        if self.print {
            let folder = shell_line(&[crate::job::absolute(&logs(work))?]);
            let start = format!("#!/bin/sh\nset -e\nmkdir -p {folder}\n{}", memory.export().unwrap_or_default());
            return print(start + &chain::as_script(&submissions)).map(|()| Status::SUCCESS);
        }
        work.build.announce(plan)?;
        std::fs::create_dir_all(logs(work)).map_err(Error::io("create the folder", &logs(work)))?;
        let jobs = chain::submit_all(&submissions)?;
        let numbers: Vec<String> = jobs.iter().map(|job| job.number.to_string()).collect();
        let tasks: usize = submissions.iter().map(|submission| submission.tasks).sum();
        print(format!(
            "Submitted {tasks} tasks in {} job arrays: {}\nFollow them:\n  {}\nCancel them:\n  scancel {}\nTheir output is in {}",
            submissions.len(),
            numbers.join(" "),
            command(format!("status {}", plan.game), work.dir),
            shell_line(&chain::cancelling(&jobs)),
            logs(work).display(),
        ))
        .map(|()| Status::SUCCESS)
    }
}

/// Where tasks start, and write their output.
fn logs(work: &Work) -> std::path::PathBuf {
    work.dir.join("work").join(&work.recipe.plan().game)
}
