//! Running a job through each interface. Each gives the processor's seconds, or `None` if it has no such job.

use crate::http::{self, Connection};
use crate::job::{Invocation, Job, Places};
use cpu_time::ProcessTime;
use setrograde::draughts::{Colour, Position, Variant};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use wait4::Wait4;

const CLIENTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/interfaces");

const BARE_REQUEST: &str = "/icon.svg";

pub struct Ways {
    program: PathBuf,
    c_client: Option<PathBuf>,
    python: Option<PathBuf>,
    tables: PathBuf,
    scratch: PathBuf,
}

/// The processor's seconds, and whether it succeeded.
fn finish(mut child: Child) -> (f64, bool) {
    let used = child.wait4().unwrap();
    ((used.rusage.utime + used.rusage.stime).as_secs_f64(), used.status.success())
}

fn seconds(command: &mut Command) -> f64 {
    let (seconds, succeeded) = finish(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    assert!(succeeded, "{command:?} failed");
    seconds
}

/// The least of a few runs, which is steadier than one.
fn least(run: impl Fn() -> f64) -> f64 {
    let first = run();
    let more = if first < 0.05 { 6 } else { usize::from(first < 1.0) };
    (0..more).map(|_| run()).fold(first, f64::min)
}

fn filled(template: &str, line: &str) -> String {
    line.split('\t')
        .enumerate()
        .fold(template.into(), |text, (number, column)| text.replace(&format!("${number}"), column))
}

/// A position of checkers, as Hub writes it.
fn for_hub(fen: &str) -> String {
    let position = Position::from_fen(Variant::English, fen).unwrap();
    let [black, white] = [Colour::Black, Colour::White].map(|colour| position.pieces(colour));
    let kinds = [(black.men, 'b'), (black.kings, 'B'), (white.men, 'w'), (white.kings, 'W')];
    let letter = |square: u32| {
        let is_there = |(pieces, _): &&(u64, char)| (Variant::English.bitboard(*pieces) >> square) & 1 == 1;
        kinds.iter().find(is_there).map_or('e', |kind| kind.1)
    };
    let mover = if position.mover() == Colour::White { 'W' } else { 'B' };
    [mover].into_iter().chain((0..32).map(letter)).collect()
}

impl Ways {
    pub fn new(program: PathBuf, c: Option<&Path>, python: Option<PathBuf>, tables: &Path, scratch: &Path) -> Ways {
        let c_client = c.map(|prefix| {
            let mut cc = Command::new("cc");
            cc.args(["-O2", "-o"]).arg(scratch.join("client")).arg(format!("{CLIENTS}/client.c"));
            cc.arg("-I").arg(prefix.join("include")).arg(prefix.join("lib/libsetrograde.a"));
            assert!(cc.args(["-lpthread", "-ldl", "-lm"]).status().unwrap().success());
            scratch.join("client")
        });
        Ways { program, c_client, python, tables: tables.into(), scratch: scratch.into() }
    }

    fn new_dir(&self) -> PathBuf {
        let dir = self.scratch.join("new");
        let _ = std::fs::remove_dir_all(&dir);
        dir
    }

    fn file_of(&self, lines: &[String]) -> PathBuf {
        let file = self.scratch.join("lines.tsv");
        std::fs::write(&file, lines.join("\n") + "\n").unwrap();
        file
    }

    fn program(&self, arguments: &str, line: &str) -> Command {
        let mut command = Command::new(&self.program);
        for word in arguments.split(' ') {
            command.arg(if word == "NEW" { self.new_dir() } else { filled(word, line).into() });
        }
        command.env("SETROGRADE_DIR", &self.tables);
        command
    }

    pub fn prepare(&self, arguments: &str) {
        seconds(&mut self.program(arguments, ""));
    }

    pub fn library(&self, job: &Job, lines: &[String]) -> f64 {
        let lines: Vec<Vec<&str>> = lines.iter().map(|line| line.split('\t').collect()).collect();
        least(|| {
            let new = self.new_dir();
            let started = ProcessTime::now();
            (job.library)(&Places { tables: &self.tables, new: &new }, &lines);
            started.elapsed().as_secs_f64()
        })
    }

    fn hub(&self, lines: &[String]) -> f64 {
        let mut engine = self.program("hub checkers", "").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut answers = BufReader::new(engine.stdout.take().unwrap()).lines();
        let mut requests = engine.stdin.take().unwrap();
        for fen in lines {
            writeln!(requests, "pos pos={}\nlevel move-time=1\ngo think", for_hub(fen)).unwrap();
            assert!(answers.any(|answer| answer.unwrap().starts_with("done")));
        }
        drop(requests);
        finish(engine).0
    }

    /// The shortest run there is.
    fn start(&self) -> f64 {
        least(|| seconds(&mut self.program("--version", "")))
    }

    pub fn command(&self, job: &Job, lines: &[String]) -> Option<f64> {
        let start = self.start();
        let file = self.file_of(lines);
        let run = || match job.command {
            Invocation::Batch(arguments) => seconds(self.program(arguments, "").arg(&file)) - start,
            Invocation::Each(arguments) => {
                lines.iter().map(|line| seconds(&mut self.program(arguments, line)) - start).sum()
            }
            Invocation::Hub => self.hub(lines) - start,
        };
        Some(least(run).max(0.0))
    }

    /// A client prints its own seconds, or nothing for a job that it lacks.
    fn client(&self, command: &dyn Fn() -> Command, job: &Job, lines: &[String]) -> Option<f64> {
        let file = self.file_of(lines);
        let run = || {
            let output = command().arg(job.name).args([&self.tables, &file, &self.new_dir()]).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            String::from_utf8_lossy(&output.stdout).trim().parse().unwrap_or(f64::INFINITY)
        };
        Some(least(run)).filter(|seconds| seconds.is_finite())
    }

    pub fn c(&self, job: &Job, lines: &[String]) -> Option<f64> {
        let client = self.c_client.as_ref()?;
        self.client(&|| Command::new(client), job, lines)
    }

    pub fn python(&self, job: &Job, lines: &[String]) -> Option<f64> {
        let python = self.python.as_ref()?;
        let command = || {
            let mut command = Command::new(python);
            command.arg(format!("{CLIENTS}/client.py"));
            command
        };
        self.client(&command, job, lines)
    }

    fn serve(&self, targets: &[String]) -> f64 {
        let mut server = self.program("serve --port 0", "").stdout(Stdio::piped()).spawn().unwrap();
        let mut connection = Connection::open(&http::address_of(&mut server));
        for target in targets {
            connection.send(target);
            assert_eq!(connection.receive(), 200, "{target}");
        }
        server.kill().unwrap();
        finish(server).0
    }

    /// What is taken off the other times: that of starting the program, and that of a request that takes no work.
    pub fn floors(&self) -> [f64; 2] {
        let requests = vec![BARE_REQUEST.into(); 5000];
        [self.start(), (self.serve(&requests) - self.serve(&[])) / requests.len() as f64]
    }

    pub fn http(&self, job: &Job, lines: &[String]) -> Option<f64> {
        let template = job.http?;
        let targets: Vec<String> = lines.iter().map(|line| filled(template, line).replace(' ', "+")).collect();
        let bare = vec![BARE_REQUEST.into(); targets.len()];
        Some((least(|| self.serve(&targets)) - least(|| self.serve(&bare))).max(0.0))
    }
}
