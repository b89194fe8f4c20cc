//! The options that the user passes through to `sbatch`, read as `sbatch` reads them where they bear on our own.

use setrograde_games::quote;
use setrograde_probe::{Error, Result};

/// An option of `sbatch` that takes a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Name {
    pub long: &'static str,
    /// The shortest abbreviation that `sbatch` takes. It takes every longer one too.
    shortest: &'static str,
    letter: Option<&'static str>,
    /// The variable that stands in for it.
    pub variable: Option<&'static str>,
}

impl Name {
    const fn new(long: &'static str, shortest: &'static str) -> Name {
        Name { long, shortest, letter: None, variable: None }
    }

    const fn or_letter(self, letter: &'static str) -> Name {
        Name { letter: Some(letter), ..self }
    }

    const fn or_variable(self, variable: &'static str) -> Name {
        Name { variable: Some(variable), ..self }
    }

    /// If the word is this option, the value that it holds. That is empty if the value is the next word.
    fn value_in(self, word: &str) -> Option<&str> {
        if let Some(value) = self.letter.and_then(|letter| word.strip_prefix(letter)) {
            return Some(value.trim());
        }
        let (name, value) = word.split_once(['=', ' ']).unwrap_or((word, ""));
        (self.long.starts_with(name) && name.starts_with(self.shortest)).then_some(value.trim())
    }

    /// Its value in the environment.
    pub fn inherited(self) -> Option<String> {
        std::env::var(self.variable?).ok().filter(|value| !value.is_empty())
    }
}

pub const MEM: Name = Name::new("--mem", "--mem").or_variable("SBATCH_MEM_PER_NODE");
pub const MEM_PER_CPU: Name = Name::new("--mem-per-cpu", "--mem-per-c").or_variable("SBATCH_MEM_PER_CPU");
pub const MEM_PER_GPU: Name = Name::new("--mem-per-gpu", "--mem-per-g").or_variable("SBATCH_MEM_PER_GPU");
const CPUS_PER_TASK: Name = Name::new("--cpus-per-task", "--cpus-per-t").or_letter("-c");
const GPUS: Name = Name::new("--gpus", "--gpus").or_letter("-G").or_variable("SBATCH_GPUS");
const GPUS_PER_NODE: Name = Name::new("--gpus-per-node", "--gpus-per-n").or_variable("SBATCH_GPUS_PER_NODE");
const GPUS_PER_TASK: Name = Name::new("--gpus-per-task", "--gpus-per-t").or_variable("SBATCH_GPUS_PER_TASK");
const GRES: Name = Name::new("--gres", "--gres").or_variable("SBATCH_GRES");
pub const DEPENDENCY: Name = Name::new("--dependency", "--dep").or_letter("-d");
const NAMES: [Name; 9] =
    [MEM, MEM_PER_CPU, MEM_PER_GPU, CPUS_PER_TASK, GPUS, GPUS_PER_NODE, GPUS_PER_TASK, GRES, DEPENDENCY];

/// The options that would run other tasks than ours, or none, and what to do instead.
const REFUSED: [(Name, &str); 3] = [
    (Name::new("--array", "--ar").or_letter("-a"), "use --tasks and --max-running"),
    (Name::new("--wrap", "--wr"), "use --print, and edit the script"),
    (Name::new("--test-only", "--te"), "use --print or --dry-run"),
];

/// How the options start that can give a job more processors than it has threads.
const WIDENING: [&str; 8] = ["--exclus", "--nt", "-n", "--minc", "--cores", "--so", "--ext", "-B"];

/// What was given with `--sbatch`.
pub struct Passed {
    /// For every call of `sbatch`, an option a word. A dependency is not among them, since it would replace ours.
    pub words: Vec<String>,
    values: Vec<(Name, String)>,
}

impl Passed {
    pub fn read(given: &[String]) -> Result<Passed> {
        let mut passed = Passed { words: Vec::new(), values: Vec::new() };
        let mut given = given.iter();
        while let Some(word) = given.next() {
            if let Some((name, remedy)) = REFUSED.into_iter().find(|(name, _)| name.value_in(word).is_some()) {
                return Err(Error::input(format!("with --sbatch={}, the work would not be done: {remedy}", name.long)));
            }
            let Some((name, value)) = NAMES.into_iter().find_map(|name| Some((name, name.value_in(word)?))) else {
                // sbatch would take a bare word for the script to run.
                if !word.starts_with('-') {
                    let word = quote(word);
                    return Err(Error::input(format!(
                        "{word} is no option of sbatch: write one as --sbatch=--qos=long"
                    )));
                }
                passed.words.push(word.clone());
                continue;
            };
            let long = name.long;
            let value = match value {
                "" => given.next().map(String::as_str).filter(|next| !next.starts_with('-')),
                value => Some(value),
            };
            let value = value.ok_or_else(|| Error::input(format!("{long} needs a value: write --sbatch={long}=N")))?;
            passed.words.extend((name != DEPENDENCY).then(|| format!("{long}={value}")));
            passed.values.push((name, value.into()));
        }
        Ok(passed)
    }

    /// The value of an option. If it is repeated, the last counts.
    pub fn value(&self, name: Name) -> Option<String> {
        self.values.iter().rfind(|(given, _)| *given == name).map(|(_, value)| value.clone())
    }

    /// Whether the job may get more processors and GPUs than the options count.
    fn is_widened(&self) -> bool {
        let widens = |word: &String| WIDENING.iter().any(|start| word.starts_with(start));
        self.words.iter().any(widens) || std::env::var_os("SBATCH_EXCLUSIVE").is_some()
    }

    /// The processors of a task with so many threads, if that is plain.
    pub fn cpus(&self, threads: u16) -> Option<u64> {
        let cpus = self.value(CPUS_PER_TASK).map_or(Some(threads.into()), |count| count.parse().ok());
        cpus.filter(|_| !self.is_widened())
    }

    /// The GPUs of a task, if that is plain.
    pub fn gpus(&self) -> Option<u64> {
        let value = |name| self.value(name).or_else(|| name.inherited());
        let as_resource = || value(GRES).filter(|resources| resources.starts_with("gpu"));
        let request = [GPUS, GPUS_PER_NODE, GPUS_PER_TASK].into_iter().find_map(value).or_else(as_resource)?;
        if request.contains(',') || self.is_widened() {
            return None;
        }
        // Such as `2`, `a100:2`, `gpu:a100:2` or just `gpu`.
        Some(request.rsplit(':').next()?.parse().unwrap_or(1))
    }
}
