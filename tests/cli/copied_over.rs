//! Tables are read-only, and a command comes through with right values or errors even if root copies over them.

use crate::damaging::overwrite;
use crate::program::{built, command, files, run, run_with_input, tables};
use setrograde::verify::bridge::random_deal;
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

type Files = BTreeMap<PathBuf, Vec<u8>>;
/// What has been copied of a file.
type Part = fn(&[u8]) -> Vec<u8>;

fn shards(dir: &Path) -> Files {
    files(dir).into_iter().filter(|(name, _)| name.extension().is_some_and(|end| end == "sgt")).collect()
}

/// What a copy leaves on its way: nothing, half, and the whole length with no data.
const UNFINISHED: [Part; 3] = [|_| Vec::new(), |bytes| bytes[..bytes.len() / 2].into(), |bytes| vec![0; bytes.len()]];

fn copy_over(dir: &Path, files: &Files, part: Part) {
    files.iter().for_each(|(name, bytes)| overwrite(dir.join(name), part(bytes)));
}

/// A command that is kept running between questions.
struct Dialogue {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Dialogue {
    fn start(dir: &Path, arguments: &str) -> Dialogue {
        let mut child = command(dir, arguments).stderr(Stdio::null()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Dialogue { child, lines }
    }

    fn hear(&mut self) -> String {
        self.lines.next().expect("the command has died").unwrap()
    }

    fn say(&mut self, lines: &str) {
        self.child.stdin.as_ref().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    fn ask(&mut self, question: &str) -> String {
        self.say(question);
        self.hear()
    }

    /// Its exit status, which a signal would not leave.
    fn end(mut self) -> Option<i32> {
        drop(self.child.stdin.take());
        self.child.wait().unwrap().code()
    }
}

#[test]
fn every_writer_leaves_its_tables_read_only() {
    let folder = built(&["bridge --tricks 2 --form packed", "checkers --pieces 2 --metric dtw", "awari --stones 2"]);
    let copy = built(&[]);
    let check = |dir: &Path| {
        let is_read_only = |name: &PathBuf| dir.join(name).metadata().unwrap().permissions().readonly();
        assert!(shards(dir).len() >= 3 && shards(dir).keys().all(is_read_only));
    };
    check(folder.path());
    run(folder.path(), "convert bridge --to engine").ok();
    check(folder.path());
    let copied = command(folder.path(), "copy awari --into").arg(copy.path()).output().unwrap();
    assert!(copied.status.success());
    check(copy.path());
}

/// Random endings in spades, as the lines of a batch.
fn endings(tricks: u8, count: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(3);
    (0..count).map(|_| format!("{}\tS\tN", random_deal(tricks, true, &mut random).unwrap().deal())).collect()
}

#[test]
fn a_batch_of_probes_gives_right_values_or_errors_and_goes_on() {
    let packed = shards(built(&["bridge --tricks 3 --form packed"]).path());
    let folder = built(&["bridge --tricks 3"]);
    let engine = shards(folder.path());
    // They fit one write to a pipe, and so are answered together.
    let questions = endings(3, 100).join("\n");
    let right = run_with_input(tables(), "probe bridge --batch - --no-mmap", questions.as_bytes()).ok();
    for part in UNFINISHED {
        copy_over(folder.path(), &engine, <[u8]>::to_vec);
        let mut batch = Dialogue::start(folder.path(), "probe bridge --batch -");
        let mut errors = || {
            batch.say(&questions);
            let is_error = |right: &&str| {
                let answer = batch.hear();
                assert!(answer == *right || answer == "error", "{answer}, and not {right}");
                answer == "error"
            };
            right.lines().filter(is_error).count()
        };
        assert_eq!(errors(), 0);
        copy_over(folder.path(), &engine, part);
        assert!(errors() > 0);
        for whole in [&engine, &packed] {
            copy_over(folder.path(), whole, <[u8]>::to_vec);
            assert_eq!(errors(), 0);
        }
        assert_eq!(batch.end(), Some(1));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_goes_on_past_a_conversion_and_ends_with_an_error_after_a_copy() {
    let arguments = "solve --batch - --strain S --leader N --threads 1";
    let questions = endings(5, 40);
    let right = run_with_input(tables(), arguments, questions.join("\n").as_bytes()).ok();
    let right: Vec<&str> = right.lines().collect();
    for part in UNFINISHED {
        let folder = built(&["bridge --tricks 3"]);
        let mut search = Dialogue::start(folder.path(), arguments);
        (0..20).for_each(|line| assert_eq!(search.ask(&questions[line]), right[line]));
        copy_over(folder.path(), &shards(folder.path()), part);
        search.say(&questions[20..].join("\n"));
        assert!(search.lines.next().is_none());
        assert!(matches!(search.end(), Some(1 | 4)));
    }
    let folder = built(&["bridge --tricks 3"]);
    let mut search = Dialogue::start(folder.path(), arguments);
    for (lines, form) in [(0..10, "packed"), (10..20, "engine"), (20..40, "packed")] {
        lines.for_each(|line| assert_eq!(search.ask(&questions[line]), right[line]));
        run(folder.path(), &format!("convert bridge --to {form}")).ok();
    }
    assert_eq!(search.end(), Some(0));
}

#[test]
fn single_commands_give_the_right_answer_or_an_error_during_a_copy() {
    let folder = built(&["bridge --tricks 2", "checkers --pieces 3"]);
    let dir = folder.path();
    let sound = shards(dir);
    let commands = [
        "probe bridge 'N:AQ... 32... 54... K6...' --strain NT --leader S",
        "probe checkers B:WK27:BK20,K21",
        "odds 'N:AJ3... - KT2... -' --hidden Q98765... --strain NT --leader S",
        "dump bridge --tricks 1",
        "stats checkers --counts",
    ];
    let right = commands.map(|arguments| run(dir, arguments).ok());
    let is_done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Relaxed) {
                copy_over(dir, &sound, <[u8]>::to_vec);
            }
        });
        let asker = scope.spawn(|| {
            for (arguments, right) in commands.iter().zip(&right).cycle().take(50) {
                let asked = run(dir, arguments);
                assert!(
                    matches!(asked.code, 1 | 4) || asked.code == 0 && asked.out == *right,
                    "{arguments}: {}",
                    asked.err
                );
            }
        });
        let asked = asker.join();
        is_done.store(true, Relaxed);
        asked.unwrap();
    });
}

#[test]
fn the_hub_engine_outlives_a_copy_over_its_tables() {
    let folder = built(&["checkers --pieces 3"]);
    let sound = shards(folder.path());
    let mut engine = Dialogue::start(folder.path(), "hub checkers");
    // Black has kings on 20 and 21, and White one on 27.
    let position = format!("pos pos=B{}BB{}W{}", "e".repeat(19), "e".repeat(5), "e".repeat(5));
    let mut think = || {
        let mut line = engine.ask(&format!("new-game\n{position}\nlevel depth=4\ngo think"));
        while !line.starts_with("done") {
            line = engine.hear();
        }
        line
    };
    let right = think();
    assert!(right.starts_with("done move="), "{right}");
    for part in UNFINISHED {
        copy_over(folder.path(), &sound, part);
        let answer = think();
        assert!(answer == right || answer == "done", "{answer}");
    }
    copy_over(folder.path(), &sound, <[u8]>::to_vec);
    assert_eq!(think(), right);
    assert_eq!(engine.end(), Some(0));
}
