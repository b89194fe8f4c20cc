//! Submits a plan to Slurm: a job array for each stage, each after the one before, and a last job that finishes.
//!
//! Whatever the user typed travels as arguments of `sbatch`. The scripts hold only names that we made.

mod memory;
mod passed;

use crate::exit::Status;
use crate::job::Work;
use crate::output::{command, print, shell_line};
use memory::Memory;
use passed::Passed;
use setrograde_builders::{Batching, Build, Cost, Forecast, Plan, Stage, Survey};
use setrograde_probe::{Error, Result};
use std::io::Write;
use std::process::{Command, Stdio};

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

/// One call of `sbatch`, but for its dependency.
struct Submission {
    arguments: Vec<String>,
    script: String,
    tasks: usize,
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
    /// `rest` has the options that follow ours.
    fn submission(&self, work: &Work, name: String, stage: Option<&Stage>, rest: Vec<String>) -> Result<Submission> {
        let tasks = stage.map_or(1, |stage| stage.tasks.len());
        let folder = crate::job::absolute(&logs(work))?;
        // Slurm replaces symbols anywhere in the path, unless it has a backslash.
        let output = match folder.contains('\\') {
            true => format!("{}/slurm-{name}.out", folder.replace('\\', r"\\")),
            false => format!("{}/slurm-%A_%a.out", folder.replace('%', "%%")),
        };
        let mut arguments = vec![
            "--parsable".into(),
            format!("--job-name=setrograde-{name}"),
            format!("--array=0-{}{}", tasks - 1, self.max_running.map(|most| format!("%{most}")).unwrap_or_default()),
            format!("--cpus-per-task={}", work.machine.threads.unwrap_or(1)),
            format!("--chdir={folder}"),
            format!("--output={output}"),
        ];
        arguments.extend(["--open-mode=append", "--requeue", "--signal=B:USR1@60"].map(String::from));
        let named = [("partition", &self.partition), ("account", &self.account), ("time", &self.time)];
        arguments.extend(named.iter().filter_map(|(name, value)| Some(format!("--{name}={}", value.as_ref()?))));
        arguments.extend(rest);
        arguments.push("/dev/stdin".into());
        arguments.extend(work.command()?);
        if work.machine.threads.is_none() {
            arguments.push("--threads=1".into());
        }
        Ok(Submission { arguments, script: script(stage), tasks })
    }

    /// Refuses work that the disk, or the memory that the user gives a task, cannot hold.
    pub fn check_fits(&self, work: &Work, left: &Cost) -> Result<()> {
        let memory = Memory::new(&Passed::read(&self.sbatch)?, work.machine)?;
        // This machine's memory says nothing of the nodes'.
        let here = if work.machine.memory.is_some() { *left } else { Cost { memory: 0.0, ..*left } };
        work.build.check_fits_for(&work.recipe.plan().game, &here)?;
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
        let survey = Survey::new(work.build.store.directory(), plan)?;
        self.check_fits(work, &survey.left(plan))?;
        let memory = if self.print { memory } else { memory.on_this_cluster() };

        let stages = self.stages(work, &survey)?;
        let mut submissions = Vec::new();
        for (number, stage) in (1..).zip(stages.iter().map(Some).chain([None])) {
            let ours = memory.option(&worst_cost(plan, stage), work.machine);
            let rest = ours.into_iter().chain(passed.words.iter().cloned()).collect();
            submissions.push(self.submission(work, format!("{}-{number}", plan.game), stage, rest)?);
        }
        if self.print {
            let folder = crate::job::absolute(&logs(work))?;
            return print(as_script(folder, &memory, &submissions)).map(|()| Status::SUCCESS);
        }
        work.build.announce(plan)?;
        std::fs::create_dir_all(logs(work)).map_err(Error::io("create the folder", &logs(work)))?;
        let jobs = submit_all(&submissions)?.join(" ");
        let tasks: usize = submissions.iter().map(|submission| submission.tasks).sum();
        print(format!(
            "Submitted {tasks} tasks in {} job arrays: {jobs}\nFollow them:\n  {}\nCancel them:\n  scancel {jobs}\nTheir output is in {}",
            submissions.len(),
            command(format!("status {}", plan.game), work.dir),
            logs(work).display(),
        ))
        .map(|()| Status::SUCCESS)
    }
}

/// Where tasks start, and write their output.
fn logs(work: &Work) -> std::path::PathBuf {
    work.dir.join("work").join(&work.recipe.plan().game)
}

/// Without the second option, a failed task would leave all later jobs waiting for ever.
fn after(job: &str) -> [String; 2] {
    [format!("--dependency=afterok:{job}"), "--kill-on-invalid-dep=yes".into()]
}

fn as_script(folder: String, memory: &Memory, submissions: &[Submission]) -> String {
    let mut text = format!("#!/bin/sh\nset -e\nmkdir -p {}\n", shell_line(&[folder]));
    text.extend(memory.export());
    for (number, Submission { arguments, script, .. }) in submissions.iter().enumerate() {
        let after = if number == 0 { String::new() } else { after("\"$job\"").join(" ") + " " };
        text += &format!("\nsubmit() {{\nsbatch {after}{} <<'END'\n{script}END\n}}\n", shell_line(arguments));
        text += "job=$(submit)\njob=${job%%;*}\necho \"$job\"\n";
    }
    text
}

/// Submits all or nothing, and returns the jobs' numbers.
fn submit_all(submissions: &[Submission]) -> Result<Vec<String>> {
    let mut jobs: Vec<String> = Vec::new();
    for submission in submissions {
        match submit(submission, jobs.last()) {
            Ok(job) => jobs.push(job),
            Err(cause) => {
                if !jobs.is_empty() {
                    let _ = Command::new("scancel").args(&jobs).status();
                }
                return Err(Error::Refused(format!("nothing is submitted: {cause}")));
            }
        }
    }
    Ok(jobs)
}

fn submit(submission: &Submission, before: Option<&String>) -> Result<String, String> {
    let run = || {
        let mut sbatch = Command::new("sbatch");
        sbatch.args(before.into_iter().flat_map(|job| after(job))).args(&submission.arguments);
        let mut child = sbatch.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        // If sbatch refuses its options it reads nothing, and its own message says more than the broken pipe.
        let _ = child.stdin.take().map(|mut stdin| stdin.write_all(submission.script.as_bytes()));
        child.wait_with_output()
    };
    let output = run().map_err(|error| format!("cannot run sbatch ({error}): use a login node, or add --print"))?;
    let said = String::from_utf8_lossy(&output.stdout);
    match said.lines().last().and_then(|line| line.split(';').next()?.trim().parse::<u64>().ok()) {
        Some(job) if output.status.success() => Ok(job.to_string()),
        _ => Err(format!(
            "{}; check --partition, --account, --time, --threads, --memory and --max-jobs",
            String::from_utf8_lossy(&output.stderr).trim().replace('\n', "; ")
        )),
    }
}
