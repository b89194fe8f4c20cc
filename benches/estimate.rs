//! Estimates the time and size of a whole Bridge level, by building a random sample of its shards.
//!
//! ```text
//! cargo bench --bench estimate -- DIR TRICKS SHARDS [SEED] [--beside PROGRAM]
//! ```
//!
//! The directory must hold the level below. The shards stay there, and those already built are not built again. A shard
//! is drawn with a chance that grows as the root of its planned cost, which gives the least error for the time spent.
//!
//! `--beside` compares instead. This `setrograde` and another build the sample at the same time, with one thread each, and
//! must write the same bytes. They work in copies of the directory, made of links, so it is left as it was.

use setrograde::builders::bridge::{Endings, Strains};
use setrograde::builders::{Build, Method, Recipe, units};
use setrograde::formats::{Directory, Ledger, ShardId};
use std::path::Path;
use std::process::{Command, Stdio};
use wait4::Wait4;

const RESAMPLES: usize = 10_000;

/// A shard's share of the planned cost, and its chance in one draw.
#[derive(Clone)]
struct Draw {
    id: ShardId,
    share: f64,
    chance: f64,
}

/// The whole, from the ratio of what was measured to what was planned.
fn whole<'a>(sample: impl Iterator<Item = (&'a Draw, &'a f64)>) -> f64 {
    let add = |sums: (f64, f64), (draw, measured): (&Draw, &f64)| {
        (sums.0 + measured / draw.chance, sums.1 + draw.share / draw.chance)
    };
    let (measured, planned) = sample.fold((0.0, 0.0), add);
    measured / planned
}

/// The estimate, and the range of 95% of the estimates from resamples.
fn estimate(draws: &[Draw], measured: &[f64], random: &mut fastrand::Rng) -> [f64; 3] {
    let mut resample =
        || whole(draws.iter().map(|_| random.usize(..draws.len())).map(|at| (&draws[at], &measured[at])));
    let mut others: Vec<f64> = (0..RESAMPLES).map(|_| resample()).collect();
    others.sort_by(f64::total_cmp);
    [whole(draws.iter().zip(measured)), others[RESAMPLES / 40], others[RESAMPLES - RESAMPLES / 40]]
}

/// Builds the shards with a program, and returns its processor time, its peak memory and their files.
#[allow(clippy::zombie_processes, reason = "wait4 reaps the child")]
fn build_with(program: &str, directory: &Directory, tricks: &str, ids: &[ShardId]) -> (f64, u64, Vec<Vec<u8>>) {
    let copy = tempfile::tempdir_in(directory.root().join("..")).unwrap();
    let name = |id: &ShardId| directory.file(id).strip_prefix(directory.root()).unwrap().to_owned();
    std::fs::create_dir(copy.path().join("bridge")).unwrap();
    for id in directory.shards_anywhere("bridge").unwrap().iter().filter(|id| !ids.contains(id)) {
        std::fs::hard_link(directory.file(id), copy.path().join(name(id))).unwrap();
    }
    let names: Vec<String> = ids.iter().map(|id| name(id).display().to_string()).collect();
    let mut command = Command::new(program);
    command.args(["build", "bridge", "--threads=1", "--memory=8G", "--tricks", tricks, "--shard", &names.join(",")]);
    command.arg("--dir").arg(copy.path()).stdout(Stdio::null()).stderr(Stdio::null());
    let used = command.spawn().unwrap().wait4().unwrap();
    assert!(used.status.success(), "{command:?} failed");
    let files = names.iter().map(|name| std::fs::read(copy.path().join(name)).unwrap()).collect();
    ((used.rusage.utime + used.rusage.stime).as_secs_f64(), used.rusage.maxrss, files)
}

fn compare(other: &str, dir: &Path, tricks: &str, mut ids: Vec<ShardId>) {
    ids.sort();
    ids.dedup();
    let build = Build::new(dir);
    let run = |program| build_with(program, build.store.directory(), tricks, &ids);
    let programs = [env!("CARGO_BIN_EXE_setrograde"), other];
    let [ours, theirs] = std::thread::scope(|scope| {
        programs.map(|program| scope.spawn(move || run(program))).map(|thread| thread.join().unwrap())
    });
    assert!(ours.2 == theirs.2, "the bytes differ");
    ids.iter().for_each(|id| println!("{id}"));
    for (program, (seconds, memory, _)) in programs.into_iter().zip([&ours, &theirs]) {
        println!("{seconds:8.1} s of CPU {:>9}  {program}", units::bytes(*memory as f64));
    }
    println!("{:.2} times as fast, with the same bytes", theirs.0 / ours.0);
}

fn main() {
    let mut arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let beside = arguments.iter().position(|argument| argument == "--beside");
    let other = beside.map(|at| arguments.split_off(at).pop().unwrap());
    let [dir, tricks, count, ..] = &arguments[..] else {
        return eprintln!("usage: estimate DIR TRICKS SHARDS [SEED] [--beside PROGRAM]");
    };
    let mut random = fastrand::Rng::with_seed(arguments.get(3).map_or(1, |seed| seed.parse().unwrap()));
    let recipe = Endings::new(tricks.parse().unwrap(), Method::Setrograde, Strains::All).unwrap();
    let level = recipe.plan().tables.iter().rev().take(2);
    let costs: Vec<(ShardId, f64)> = level
        .flat_map(|table| table.shards.iter().enumerate().map(|(number, cost)| (table.shard(number), cost.cpu_seconds)))
        .collect();
    let [all, roots] = [1.0, 0.5].map(|power| costs.iter().map(|shard| shard.1.powf(power)).sum::<f64>());
    let draw = |_| {
        let mut left = random.f64() * roots;
        let is_hit = |shard: &&(ShardId, f64)| {
            left -= shard.1.sqrt();
            left < 0.0
        };
        let (id, cost) = costs.iter().find(is_hit).unwrap_or(&costs[0]);
        Draw { id: id.clone(), share: cost / all, chance: cost.sqrt() / roots }
    };
    let draws: Vec<Draw> = (0..count.parse::<usize>().unwrap()).map(draw).collect();

    let ids: Vec<ShardId> = draws.iter().map(|draw| draw.id.clone()).collect();
    if let Some(other) = other {
        return compare(&other, Path::new(dir), tricks, ids);
    }
    let build = Build::new(dir);
    build.run_shards(&recipe, &ids, |_| ()).unwrap();
    let (directory, receipts) = (build.store.directory(), Ledger::read(build.store.directory(), "bridge"));
    let seconds: Vec<f64> = ids.iter().map(|id| receipts[id].cpu_seconds).collect();
    let bytes: Vec<f64> = ids.iter().map(|id| directory.header(id).unwrap().length as f64).collect();
    println!("{:>8} {:>8} {:>10}  of {} shards", "share", "seconds", "bytes", costs.len());
    for ((draw, seconds), bytes) in draws.iter().zip(&seconds).zip(&bytes) {
        println!("{:7.4}% {seconds:8.1} {bytes:10}  {}", 100.0 * draw.share, draw.id);
    }
    for (name, measured, words) in
        [("CPU", seconds, units::seconds as fn(f64) -> String), ("size", bytes, units::bytes)]
    {
        let [best, low, high] = estimate(&draws, &measured, &mut random).map(words);
        println!("{name:5} {best}, from {low} to {high}");
    }
}
