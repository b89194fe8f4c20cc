//! The memory of a task: what Slurm is asked for, and whether what the user asked for is enough.

use super::passed::{MEM, MEM_PER_CPU, MEM_PER_GPU, Name, Passed};
use crate::job::Machine;
use crate::output::shell_line;
use setrograde_builders::{Build, Cost, units};
use setrograde_games::quote;
use setrograde_probe::{Error, Result};
use std::process::Command;

const MEGABYTE: u64 = 1 << 20;
/// A task keeps to a budget that it is given, so a margin of a tenth is enough.
const BUDGET_WITHIN_A_LIMIT: f64 = 0.9;
/// A task that is given no budget takes two thirds of its memory.
const OVER_A_DEFAULT_BUDGET: f64 = 1.6;
/// Even the smallest task maps tables, and Slurm may count them.
const SMALLEST_BUDGET: f64 = 128e6;
/// Up to this budget, memory is cheaper than the time that it saves.
const CHEAP_BUDGET: f64 = 1e9;

/// Who decides how much memory a task gets.
pub enum Memory {
    /// We ask for what each stage needs.
    Ours,
    /// The user has told `sbatch`, which refuses a second memory option.
    Users(Request),
    /// The nodes state no memory, so Slurm would refuse any request.
    Uncounted,
}

/// A memory option of the user's.
pub struct Request {
    name: Name,
    value: String,
    /// Whether it comes from the environment.
    is_inherited: bool,
    /// What it gives a task, if that is plain.
    bytes: Option<u64>,
}

impl Request {
    /// As the user wrote it.
    fn words(&self) -> String {
        match self.name.variable.filter(|_| self.is_inherited) {
            Some(variable) => format!("{variable}={}", self.value),
            None => format!("--sbatch={}={}", self.name.long, self.value),
        }
    }

    fn find(passed: &Passed, threads: u16) -> Result<Option<Request>> {
        let names = [MEM, MEM_PER_CPU, MEM_PER_GPU];
        let given = |name| Some(Request { name, value: passed.value(name)?, is_inherited: false, bytes: None });
        let inherited = |name: Name| Some(Request { name, value: name.inherited()?, is_inherited: true, bytes: None });
        // Any memory option overrides all three variables.
        let mut requests: Vec<Request> = names.into_iter().filter_map(given).collect();
        if requests.is_empty() {
            requests.extend(names.into_iter().filter_map(inherited));
        }
        if let [first, second, ..] = &requests[..] {
            let both = format!("{} and {}", quote(&first.words()), quote(&second.words()));
            return Err(Error::input(format!("sbatch takes one memory option, and not both {both}: leave one out")));
        }
        let Some(request) = requests.pop() else { return Ok(None) };
        let Some(each) = parse_size(&request.value) else {
            let words = quote(&request.words());
            return Err(Error::input(format!("{words} has no size that sbatch takes: give a whole one, such as 8G")));
        };
        let count = match request.name {
            MEM_PER_CPU => passed.cpus(threads),
            MEM_PER_GPU => passed.gpus(),
            _ => Some(1),
        };
        // A size of 0 asks for all that the node has.
        let bytes = count.map(|count| count.saturating_mul(each)).filter(|&bytes| bytes > 0);
        Ok(Some(Request { bytes, ..request }))
    }
}

impl Memory {
    /// Reads the user's options and environment.
    pub fn new(passed: &Passed, machine: &Machine) -> Result<Memory> {
        Ok(Request::find(passed, machine.threads.unwrap_or(1))?.map_or(Memory::Ours, Memory::Users))
    }

    /// Asks the cluster whether it takes requests for memory.
    pub fn on_this_cluster(self) -> Memory {
        match self {
            Memory::Ours if nodes_state_no_memory() => Memory::Uncounted,
            memory => memory,
        }
    }

    /// Refuses a request of the user's that plainly cannot hold the work that is left, or the budget.
    pub fn check_holds(&self, left: &Cost, machine: &Machine) -> Result<()> {
        let Memory::Users(request @ Request { bytes: Some(bytes), .. }) = self else { return Ok(()) };
        let needed = machine.memory.map_or(Build::least_memory(left), |budget| budget as f64);
        if *bytes as f64 >= needed {
            return Ok(());
        }
        Err(Error::Refused(format!(
            "nothing is submitted: {} gives a task {} of memory, and {} {}: raise it, or leave it out",
            request.words(),
            units::bytes(*bytes as f64),
            if machine.memory.is_some() { "--memory is" } else { "the largest stage needs" },
            units::bytes(needed),
        )))
    }

    /// Our option for `sbatch`, if any, for tasks whose shards have this cost.
    pub fn option(&self, cost: &Cost, machine: &Machine) -> Option<String> {
        let megabytes = match machine.memory {
            Some(most) => (most / MEGABYTE).max(1),
            None => {
                (OVER_A_DEFAULT_BUDGET * budget(cost, machine.threads.unwrap_or(1)) / MEGABYTE as f64).ceil() as u64
            }
        };
        matches!(self, Memory::Ours).then(|| format!("--mem={megabytes}M"))
    }

    /// The `--memory` of those tasks, if they get one. Where the user's is also Slurm's limit, theirs leaves a margin.
    pub fn budget_of_task(&self, cost: &Cost, machine: &Machine) -> Option<u64> {
        let most = machine.memory?;
        let within = (BUDGET_WITHIN_A_LIMIT * most as f64).max(Build::least_memory(cost).ceil());
        Some(if matches!(self, Memory::Ours) { most.min(within as u64) } else { most })
    }

    /// The line that carries a request from this environment into a script that is run in another.
    pub fn export(&self) -> Option<String> {
        let Memory::Users(request @ Request { is_inherited: true, .. }) = self else { return None };
        Some(format!("export {}\n", shell_line(&[request.words()])))
    }
}

/// The budget to make room for: what the work needs, and more where that is cheap.
fn budget(cost: &Cost, threads: u16) -> f64 {
    let least = Build::least_memory(cost);
    // Each thread may have a shard of its own, and a quarter of a budget is for unpacked inputs.
    let ample = f64::max(least * f64::from(threads), least + 4.0 * cost.cache);
    ample.clamp(SMALLEST_BUDGET, CHEAP_BUDGET).max(least)
}

/// A size as `sbatch` reads it: a whole number of megabytes, or of the unit that follows.
fn parse_size(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(text.len()));
    let scale: u64 = match unit {
        "K" | "KB" | "KIB" => 1 << 10,
        "" | "M" | "MB" | "MIB" => MEGABYTE,
        "G" | "GB" | "GIB" => 1 << 30,
        "T" | "TB" | "TIB" => 1 << 40,
        _ => return None,
    };
    number.parse::<u64>().ok()?.checked_mul(scale)
}

/// A node whose `RealMemory` is not configured has 1 MB in Slurm's books.
fn nodes_state_no_memory() -> bool {
    let Ok(output) = Command::new("sinfo").args(["--noheader", "--exact", "--format=%m"]).output() else {
        return false;
    };
    let sizes = String::from_utf8_lossy(&output.stdout);
    !sizes.is_empty() && sizes.lines().all(|size| size.trim() == "1")
}
