//! The commands that the manual shows, run as a reader would paste them.
//!
//! The README and each guide start with no tables, and every other page with a copy of the README's. A command with
//! `[options]` runs without them, and then with them all, once for each `a|b` choice. A build is planned at the size shown,
//! and then every command runs at no more than the sizes in [`LARGEST`]. A command in the prose only has to parse.
//!
//! A block that opens with `text file=NAME` is saved under that name. One that opens with `text output` has lines that the
//! command before it must print, in that order.
//!
//! `.ci/programs` runs the blocks of Rust, C and Python, and `page/tests/package.js` those of JavaScript.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
const PIECES: u32 = 4;
const LARGEST: [(&str, u32); 5] =
    [("--tricks", 3), ("--pieces", PIECES), ("--stones", 8), ("--size", 4), ("--seconds", 1)];

const PLACEHOLDERS: [(&str, &str); 5] = [
    ("BUILD", "checkers --pieces 2"),
    ("COMMAND", "probe"),
    ("DIR", "tables"),
    ("GAME", "checkers"),
    ("LEVEL", "full"),
];

/// The files that the examples name.
const FILES: [(&str, &str); 4] = [
    ("games.pdn", "[GameType \"21\"]\n[FEN \"W:W19,27,31:B5,12,17\"]\n1... 27-23 *\n"),
    ("hands.pbn", "[Board \"1\"]\n[Deal \"N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5\"]\n"),
    ("match.lin", "md|1SKQ9HAJ5DAT9865CJ,ST865432HQ4D43CQ5,SAJ7HKT73D2CK9872,|mb|3N|mb|p|mb|p|mb|p|pc|S5|pc|S7|\n"),
    ("positions.txt", "W:W19,27,31:B5,12,17\nB:WK13:BK2\n"),
];

/// Each block that is no [`Step`] opens with one of these, and each line of `sh` that is not run starts with one of the
/// others. So a slip in either name cannot hide an example from the tests.
const OTHER_BLOCKS: [&str; 7] = ["c", "js", "json", "python", "rust", "rust no_run", "text"];
const OTHER_PROGRAMS: [&str; 6] = ["bindings/c/install", "bindings/wasm/build", "cargo", "cc", "npm", "python"];

/// Where the manual's server listens. The one that is started takes any free port.
const SERVER: &str = "http://127.0.0.1:8000/";

/// What a block asks of the reader.
enum Step {
    /// A line of an `sh` block, without its comment.
    Paste(String),
    Save {
        name: String,
        text: String,
    },
    Expect(String),
}

#[derive(Default)]
struct Page {
    steps: Vec<Step>,
    /// The commands in its prose.
    quoted: Vec<String>,
}

impl Page {
    fn parse(markdown: &str) -> Page {
        let mut page = Page::default();
        for (number, part) in markdown.split("```").enumerate() {
            if number % 2 == 0 {
                page.quoted.extend(part.split('`').skip(1).step_by(2).filter_map(quoted_command));
                continue;
            }
            let (opening, text) = part.split_once('\n').unwrap();
            if opening == "sh" {
                let lines = text.lines().map(|line| line.split(" #").next().unwrap().trim());
                let is_run =
                    |line: &&str| !line.is_empty() && !OTHER_PROGRAMS.contains(&line.split(' ').next().unwrap());
                page.steps.extend(lines.filter(is_run).map(|line| Step::Paste(line.into())));
            } else if opening == "text output" {
                page.steps.push(Step::Expect(text.into()));
            } else if let Some(name) = opening.strip_prefix("text file=") {
                page.steps.push(Step::Save { name: name.into(), text: text.into() });
            } else {
                assert!(OTHER_BLOCKS.contains(&opening), "nothing checks this block:\n{part}");
            }
        }
        page
    }
}

/// The command in a span of code, which may be inside `<(…)`.
fn quoted_command(span: &str) -> Option<String> {
    let command = &span[span.find("setrograde ")?..];
    Some(command.trim_end_matches(')').replace('\n', " "))
}

/// The commands that a synopsis stands for.
fn variants(synopsis: &str) -> Vec<String> {
    let synopsis = PLACEHOLDERS.iter().fold(synopsis.to_owned(), |text, (name, value)| text.replace(name, value));
    let parts = || synopsis.split(['[', ']']);
    let choices = parts().skip(1).step_by(2).map(|option| option.split('|').count()).max().unwrap_or(0);
    let mut variants = vec![parts().step_by(2).collect()];
    let whole: String = parts().collect();
    for choice in 0..choices {
        let words: Vec<_> = whole.split(' ').map(|word| chosen(word, choice)).collect();
        variants.push(words.join(" "));
    }
    variants
}

/// One of `a|b|c`, or the last if there are too few. A lone `|` is a pipe.
fn chosen(word: &str, choice: usize) -> &str {
    if word == "|" { word } else { word.split('|').take(choice + 1).last().unwrap() }
}

fn value_of<'a>(line: &'a str, option: &str) -> Option<&'a str> {
    line.split_whitespace().skip_while(|word| *word != option).nth(1)
}

fn shrunk(line: &str) -> String {
    LARGEST.iter().fold(line.to_owned(), |line, (option, largest)| {
        match value_of(&line, option).and_then(|size| size.parse::<u32>().ok()) {
            Some(size) => line.replace(&format!("{option} {size}"), &format!("{option} {}", size.min(*largest))),
            None => line,
        }
    })
}

/// Whether it asks for a draughts slice, such as `1m2k-0m3k`, which has no size to shrink.
fn has_large_slice(line: &str) -> bool {
    value_of(line, "--only").is_some_and(|part| part.chars().filter_map(|it| it.to_digit(10)).sum::<u32>() > PIECES)
}

/// What a command printed, if it went wrong.
type Verdict = Result<(), String>;

fn verdict(passed: bool, output: &Output) -> Verdict {
    if passed { Ok(()) } else { Err(format!("{}: {}", output.status, String::from_utf8_lossy(&output.stderr))) }
}

struct Server {
    process: Child,
    url: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A reader's shell.
struct Terminal {
    folder: tempfile::TempDir,
    server: Option<Server>,
    /// The standard output of the last command that was run to its end.
    printed: String,
}

impl Terminal {
    fn new() -> Terminal {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in FILES {
            fs::write(folder.path().join(name), text).unwrap();
        }
        std::os::unix::fs::symlink(Path::new(CHECKOUT).join("records"), folder.path().join("records")).unwrap();
        Terminal { folder, server: None, printed: String::new() }
    }

    fn with_tables_of(other: &Terminal) -> Terminal {
        let terminal = Terminal::new();
        let mut copy = Command::new("cp");
        copy.arg("-R").arg(other.folder.path().join("tables")).arg(terminal.folder.path());
        assert!(copy.status().unwrap().success());
        terminal
    }

    fn shell(&self, script: &str) -> Command {
        let programs = Path::new(env!("CARGO_BIN_EXE_setrograde")).parent().unwrap();
        let mut shell = Command::new("bash");
        shell.args(["-c", script]).current_dir(&self.folder).stdin(Stdio::null()).env_remove("SETROGRADE_DIR");
        shell.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
        shell
    }

    /// The first command of a pipeline must succeed. The last may be a `grep` that finds nothing.
    fn succeeds(&mut self, line: &str) -> Verdict {
        let script = format!("{line}\nset -- \"${{PIPESTATUS[@]}}\"; exit $(($1 ? $1 : ${{!#}} > 1))");
        let output = self.shell(&script).output().unwrap();
        self.printed = String::from_utf8_lossy(&output.stdout).into();
        verdict(output.status.success(), &output)
    }

    /// The manual may leave lines out, and mark the gap with `…`.
    fn has_printed(&self, shown: &str) -> Verdict {
        let mut printed = self.printed.lines().map(str::trim_end);
        let mut shown = shown.lines().filter(|line| *line != "…");
        if shown.all(|line| printed.any(|other| other == line)) {
            Ok(())
        } else {
            Err(format!("it printed:\n{}", self.printed))
        }
    }

    /// A sound plan may still be too large for the machine that tests it.
    fn dry_run(&self, line: &str) -> Verdict {
        let output = self.shell(&format!("{} --dry-run", line.replace(" --dry-run", ""))).output().unwrap();
        let too_large =
            output.status.code() == Some(4) && String::from_utf8_lossy(&output.stderr).contains("cannot fit");
        verdict(output.status.success() || too_large, &output)
    }

    /// `--shard` has no dry run, but the plan must list the shard.
    fn plan_lists(&mut self, line: &str, shard: &str) -> Verdict {
        let plan = line.replace(" build ", " plan ").replace(&format!("--shard {shard}"), "--json");
        let output = self.shell(&plan).output().unwrap();
        verdict(output.status.success(), &output)?;
        let listed = String::from_utf8_lossy(&output.stdout).contains(&format!("\"{shard}\""));
        if listed { self.parses(line) } else { Err("the plan has no such shard".into()) }
    }

    /// The arguments before `--help` are checked, and nothing is done.
    fn parses(&mut self, line: &str) -> Verdict {
        self.succeeds(&format!("{line} --help"))
    }

    /// It runs until the next one starts, or the page ends.
    fn serve(&mut self, line: &str) -> Verdict {
        let script = format!("exec {} --port 0 2>&1", line.replace("--port 8000", ""));
        let process = self.shell(&script).stdout(Stdio::piped()).spawn().unwrap();
        let server = self.server.insert(Server { process, url: String::new() });
        let mut said = String::new();
        for line in BufReader::new(server.process.stdout.as_mut().unwrap()).lines().map(Result::unwrap) {
            if let Some(start) = line.find("http://") {
                server.url = format!("{}/", line[start..].trim_end_matches('/'));
                return self.curl(&format!("curl {SERVER}"));
            }
            said += &line;
        }
        self.server = None;
        Err(said)
    }

    fn curl(&mut self, line: &str) -> Verdict {
        let server = self.server.as_ref().filter(|_| line.contains(SERVER)).ok_or("no such server was started")?;
        self.succeeds(&format!("{} --fail --silent --show-error --noproxy '*'", line.replace(SERVER, &server.url)))
    }

    fn hub(&self, line: &str) -> Verdict {
        let output = self.shell(&format!("printf '%s\\n' hub init quit | {line}")).output().unwrap();
        verdict(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("ready"), &output)
    }

    fn paste(&mut self, line: &str) -> Verdict {
        // An absolute path would lead out of the folder.
        let line = &line.replace(" /", " ./");
        if let Some(shard) = value_of(line, "--shard") {
            return self.plan_lists(line, shard);
        }
        match line.split_whitespace().take(2).collect::<Vec<_>>()[..] {
            ["setrograde", ..] if line.contains("--slurm") || line.contains("--dry-run") => self.dry_run(line),
            ["setrograde", "build"] if has_large_slice(line) => self.dry_run(line),
            ["setrograde", "build"] => self.dry_run(line).and_then(|()| self.succeeds(&shrunk(line))),
            ["setrograde", "serve"] => self.serve(line),
            ["setrograde", "hub"] => self.hub(line),
            ["setrograde", ..] => self.succeeds(&shrunk(line)),
            ["curl", ..] => self.curl(line),
            ["rm", ..] => self.succeeds(line),
            _ => Err("no such program".into()),
        }
    }
}

#[derive(Default)]
struct Report {
    pasted: usize,
    quoted: usize,
    failures: Vec<String>,
}

impl Report {
    fn follow(&mut self, name: &str, markdown: &str, terminal: &mut Terminal) {
        let page = Page::parse(markdown);
        let mut record = |line: &str, verdict: Verdict| {
            self.failures.extend(verdict.err().map(|said| format!("{name}: {line}\n{said}")));
        };
        for step in &page.steps {
            match step {
                Step::Paste(line) => {
                    self.pasted += 1;
                    for line in variants(line) {
                        record(&line, terminal.paste(&line));
                    }
                }
                Step::Save { name, text } => fs::write(terminal.folder.path().join(name), text).unwrap(),
                Step::Expect(shown) => record(shown, terminal.has_printed(shown)),
            }
        }
        for command in &page.quoted {
            self.quoted += 1;
            for line in variants(command) {
                record(
                    &line,
                    if line.starts_with("setrograde hub") { terminal.hub(&line) } else { terminal.parses(&line) },
                );
            }
        }
    }
}

/// The name and the text of each page in a folder of the checkout.
fn pages(folder: &str) -> impl Iterator<Item = (String, String)> {
    let entries = fs::read_dir(Path::new(CHECKOUT).join(folder)).unwrap().map(Result::unwrap);
    entries.filter(|entry| entry.path().extension().is_some_and(|ending| ending == "md")).map(move |entry| {
        (format!("{folder}/{}", entry.file_name().display()), fs::read_to_string(entry.path()).unwrap())
    })
}

#[test]
fn every_guide_works_from_nothing() {
    let mut report = Report::default();
    for (name, markdown) in pages("docs/guides") {
        report.follow(&name, &markdown, &mut Terminal::new());
    }
    assert!(report.failures.is_empty(), "{}", report.failures.join("\n"));
    assert!(report.pasted >= 20, "most of the commands were not found");
}

#[test]
fn every_command_in_the_manual_works() {
    let mut report = Report::default();
    let mut first = Terminal::new();
    let readme = fs::read_to_string(Path::new(CHECKOUT).join("README.md")).unwrap();
    report.follow("README.md", &readme.replace("cargo run --release --", "setrograde"), &mut first);
    assert!(report.failures.is_empty(), "{}", report.failures.join("\n"));

    for (name, markdown) in pages("docs") {
        report.follow(&name, &markdown, &mut Terminal::with_tables_of(&first));
    }
    assert!(report.failures.is_empty(), "{}", report.failures.join("\n"));
    println!("{} commands in blocks, and {} in the prose", report.pasted, report.quoted);
    assert!(report.pasted >= 40 && report.quoted >= 10, "most of the commands were not found");
}

#[test]
fn a_stale_command_is_noticed() {
    let failures = |markdown: &str| {
        let mut report = Report::default();
        report.follow("page", markdown, &mut Terminal::new());
        report.failures.len()
    };
    for (template, right, wrong) in [
        ("@ build awari --stones 1", "setrograde", "setrogade"),
        ("setrograde build awari @ 1", "--stones", "--stone"),
        ("setrograde build checkers --pieces 2 [--metric wdl|@]", "dtw", "dtm"),
        ("setrograde build checkers --pieces @", "7", "70"),
        ("setrograde build bridge --tricks 7 --slurm @ batch", "--partition", "--queue"),
        ("setrograde build bridge --tricks 7 --shard bridge/sets-@-trumps.0012.sgt", "7", "8"),
        ("setrograde solve @ | grep -v .", "hands.pbn", "hand.pbn"),
        ("setrograde solve hands.pbn | grep -f records/@.tsv", "bridge", "whist"),
        ("setrograde serve [@]", "--mmap", "--map"),
        ("setrograde serve\ncurl -T match.lin -X POST http://127.0.0.1:8000/api/bridge/@", "read", "reed"),
        ("setrograde hub @", "checkers", "bridge"),
    ] {
        let block = |word| format!("```sh\n{}\n```", template.replace('@', word));
        assert_eq!(failures(&block(right)), 0, "{}", block(right));
        assert_eq!(failures(&block(wrong)), 1, "{}", block(wrong));
    }
    assert_eq!(failures("Run `setrograde verify\n--level full`."), 0);
    assert_eq!(failures("Run `setrograde verify\n--level whole`."), 1);

    let with_output = |shown: &str| {
        let file = "```text file=one.txt\nB:W18:B14\n```";
        format!("{file}\n```sh\nsetrograde solve checkers --batch one.txt\n```\n```text output\n{shown}\n```")
    };
    assert_eq!(failures(&with_output("win")), 0);
    assert_eq!(failures(&with_output("loss")), 1);
}
