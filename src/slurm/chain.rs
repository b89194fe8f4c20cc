//! Calls of `sbatch`, each waiting for the job of the one before: made here, or written as a script.

use crate::output::shell_line;
use setrograde_probe::{Error, Result};
use std::io::Write;
use std::process::{Command, Stdio};

/// One call of `sbatch`, but for its link to the one before.
pub struct Submission {
    pub options: Vec<String>,
    pub script: String,
    /// The script's arguments.
    pub command: Vec<String>,
    pub tasks: usize,
}

/// A job that Slurm has taken.
pub struct Job {
    pub number: u64,
    /// Slurm names it if it may be another than the local one. A job's number means nothing elsewhere.
    cluster: Option<String>,
}

impl Job {
    /// From what `sbatch --parsable` prints: `NUMBER` or `NUMBER;CLUSTER`.
    fn parse(line: &str) -> Option<Job> {
        let (number, cluster) = line.trim().split_once(';').unwrap_or((line.trim(), ""));
        Some(Job { number: number.parse().ok()?, cluster: (!cluster.is_empty()).then(|| cluster.into()) })
    }

    fn cluster_option(&self) -> Option<String> {
        Some(format!("--clusters={}", self.cluster.as_ref()?))
    }
}

/// Without the second option, a failed task would leave all later jobs waiting for ever.
fn after(job: &str) -> [String; 2] {
    [format!("--dependency=afterok:{job}"), "--kill-on-invalid-dep=yes".into()]
}

/// The lines of a shell script that submit them all.
pub fn as_script(submissions: &[Submission]) -> String {
    let mut text = String::new();
    for (number, Submission { options, script, command, .. }) in submissions.iter().enumerate() {
        let link = match number {
            0 => String::new(),
            _ => format!(" {} ${{cluster:+\"--clusters=$cluster\"}}", after("\"$job\"").join(" ")),
        };
        let call = format!("sbatch {}{link} /dev/stdin {}", shell_line(options), shell_line(command));
        text += &format!("\nsubmit() {{\n{call} <<'END'\n{script}END\n}}\n");
        text += "said=$(submit)\necho \"$said\"\njob=${said%%;*}\ncluster=${said#\"$job\"}\ncluster=${cluster#;}\n";
    }
    text
}

/// The arguments with which `scancel` ends these jobs, which are all on one cluster.
pub fn cancelling(jobs: &[Job]) -> Vec<String> {
    let cluster = jobs.first().and_then(Job::cluster_option);
    cluster.into_iter().chain(jobs.iter().map(|job| job.number.to_string())).collect()
}

/// Submits all or nothing.
pub fn submit_all(submissions: &[Submission]) -> Result<Vec<Job>> {
    let mut jobs: Vec<Job> = Vec::new();
    for submission in submissions {
        match submit(submission, jobs.last()) {
            Ok(job) => jobs.push(job),
            Err(cause) => {
                if !jobs.is_empty() {
                    let _ = Command::new("scancel").args(cancelling(&jobs)).status();
                }
                return Err(Error::Refused(format!("nothing is submitted: {cause}")));
            }
        }
    }
    Ok(jobs)
}

fn submit(submission: &Submission, before: Option<&Job>) -> Result<Job, String> {
    let run = || {
        let mut sbatch = Command::new("sbatch");
        sbatch.args(&submission.options);
        // Of two options of one name the later counts, so the link comes after the user's.
        if let Some(job) = before {
            sbatch.args(after(&job.number.to_string())).args(job.cluster_option());
        }
        sbatch.arg("/dev/stdin").args(&submission.command);
        let mut child = sbatch.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        // If sbatch refuses its options it reads nothing, and its own message says more than the broken pipe.
        let _ = child.stdin.take().map(|mut stdin| stdin.write_all(submission.script.as_bytes()));
        child.wait_with_output()
    };
    let output = run().map_err(|error| format!("cannot run sbatch ({error}): use a login node, or add --print"))?;
    match String::from_utf8_lossy(&output.stdout).lines().last().and_then(Job::parse) {
        Some(job) if output.status.success() => Ok(job),
        _ => Err(format!(
            "{}; check --partition, --account, --time, --threads, --memory and --max-jobs",
            String::from_utf8_lossy(&output.stderr).trim().replace('\n', "; ")
        )),
    }
}
