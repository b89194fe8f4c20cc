//! Running the program, and tables for the tests to share.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Checks that the run failed with this status, and said this.
    #[track_caller]
    pub fn fails(&self, code: i32, words: &str) {
        let said = format!("{}{}", self.out, self.err);
        assert!(self.code == code && said.contains(words), "status {}, and: {said}", self.code);
    }
}

/// Arguments are split at spaces, except inside single quotes.
pub fn command(dir: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_setrograde"));
    for (number, part) in arguments.split('\'').enumerate() {
        if number % 2 == 1 {
            command.arg(part)
        } else {
            command.args(part.split_whitespace())
        };
    }
    command.env("SETROGRADE_DIR", dir).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run_with_input(dir: &Path, arguments: &str, input: &[u8]) -> Run {
    let mut child = command(dir, arguments).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(dir: &Path, arguments: &str) -> Run {
    run_with_input(dir, arguments, b"")
}

/// A new directory with these builds.
pub fn built(builds: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("it's $here ").tempdir().unwrap();
    builds.iter().for_each(|build| drop(run(folder.path(), &format!("build {build}")).ok()));
    folder
}

/// Tables that no test changes.
pub fn tables() -> &'static Path {
    static TABLES: OnceLock<PathBuf> = OnceLock::new();
    TABLES.get_or_init(|| {
        let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cli-tables");
        let _ = std::fs::remove_dir_all(&dir);
        for build in ["bridge --tricks 3", "checkers --pieces 4 --metric dtw", "checkers --pieces 4 --metric dtc"] {
            run(&dir, &format!("build {build}")).ok();
        }
        dir
    })
}

/// Every file that must be reproducible.
pub fn files(dir: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    let mut paths = vec![dir.to_owned()];
    while let Some(path) = paths.pop() {
        let name = path.strip_prefix(dir).unwrap().to_owned();
        match path.read_dir() {
            _ if name == Path::new("work") || name == Path::new("build.log") => {}
            Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => drop(files.insert(name, std::fs::read(path).unwrap())),
        }
    }
    files
}

/// Runs a command that the program printed, as a user would paste it.
pub fn paste(line: &str) -> String {
    let output = Command::new("sh").args(["-c", line]).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
