//! Small tables, built as if their tiles and the faces that they read were large, must come out as they do otherwise.

use crate::draughts::{Endings, Extent, Thresholds};
use crate::{Build, Cpu, Method};
use setrograde_formats::draughts::Metric;
use setrograde_formats::{Directory, Error, ShardId, Step};
use setrograde_games::draughts::Variant;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

fn usual(variant: Variant, slice: &str, metric: Metric) -> Endings {
    Endings::new(variant, Extent::Slice(slice.parse().unwrap()), metric, Method::Setrograde)
        .unwrap()
        .without_draw_rules()
}

fn as_if_large(recipe: &Endings) -> Endings {
    Endings { large: Thresholds { tile: 0.0, reply: 0, ..recipe.large }, ..recipe.clone() }
}

fn with_journals(recipe: &Endings) -> Endings {
    Endings { large: Thresholds { journal: 0.0, ..recipe.large }, ..recipe.clone() }
}

fn sums(folder: &Path) -> String {
    std::fs::read_to_string(folder.join("SHA256SUMS")).unwrap()
}

fn sums_of(recipe: &Endings, change: impl FnOnce(&mut Build)) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut build = Build::new(folder.path());
    change(&mut build);
    build.run(recipe, |_| ()).unwrap();
    sums(folder.path())
}

#[test]
fn large_tiles_have_the_bytes_of_small_ones() {
    let mut recipes = vec![usual(Variant::English, "2m1k-1m1k", Metric::Wdl)];
    for &variant in Variant::ALL.iter() {
        let slice = match variant.board() {
            _ if !variant.rules().has_kings() => "2m0k-1m0k",
            board if board == setrograde_games::draughts::Board::SMALL => "1m1k-1m1k",
            _ => "1m1k-1m0k",
        };
        recipes.extend([Metric::Dtc, Metric::Dtw].map(|metric| usual(variant, slice, metric)));
    }
    for (number, recipe) in recipes.iter().enumerate() {
        let vary = |build: &mut Build| {
            build.threads = 1 + number % 3;
            build.cpu = if number % 4 == 3 { Cpu::PORTABLE } else { build.cpu };
        };
        assert_eq!(sums_of(&as_if_large(recipe), vary), sums_of(recipe, |_| ()), "{:?}", recipe.tables().last());
    }
}

/// Three kings of International make two sheets.
#[test]
fn journals_give_the_bytes_of_distances_in_memory() {
    for (variant, slice) in
        [(Variant::English, "1m2k-1m1k"), (Variant::Giveaway, "1m1k-1m1k"), (Variant::International, "0m3k-0m1k")]
    {
        let recipe = usual(variant, slice, Metric::Dtc);
        assert_eq!(sums_of(&as_if_large(&with_journals(&recipe)), |_| ()), sums_of(&recipe, |_| ()), "{slice}");
    }
}

/// With no room on the shelf, every face that a tile reads is unpacked from scratch, or from the shard in hand.
#[test]
fn large_faces_are_unpacked_as_small_ones_are() {
    for (slice, metric) in [("2m1k-0m2k", Metric::Wdl), ("1m2k-0m1k", Metric::Dtw)] {
        let recipe = usual(Variant::English, slice, metric);
        let right = sums_of(&recipe, |_| ());
        for tile in [0.0, f64::MAX] {
            let folder = tempfile::tempdir().unwrap();
            let mut build = Build::new(folder.path());
            build.threads = 2;
            let recipe = Endings { large: Thresholds { tile, reply: 0, ..recipe.large }, ..recipe.clone() };
            build.run(&NoShelf(recipe), |_| ()).unwrap();
            assert_eq!(sums(folder.path()), right, "{slice}");
        }
    }
}

struct NoShelf(Endings);

impl crate::Recipe for NoShelf {
    fn plan(&self) -> &crate::Plan {
        &self.0.plan
    }

    fn builder(&self, directory: Directory, _: u64) -> crate::Builder<'_> {
        self.0.builder_with(directory, crate::draughts::shelf::Shelf::new(0, 0))
    }
}

/// How a run is cut short once it has written some files.
#[derive(Clone, Copy, PartialEq)]
enum End {
    /// It is asked to stop, and saves what it has.
    Stop,
    /// It can write nothing more, as if it were killed.
    Kill,
    /// As `Kill`, and a byte of one of its files then goes wrong.
    KillAndDamage,
}

/// The names of a game's interim files.
fn interim_files(directory: &Directory, game: &str) -> Vec<String> {
    directory.work_names(game).unwrap().into_iter().filter(|name| name.contains(".during-")).collect()
}

/// The kinds of interim file that a game has: `whole`, `quiet` or `ply`, `blocks` and `hash`.
fn kinds_saved(directory: &Directory, game: &str) -> BTreeSet<String> {
    let kind = |name: &String| name.split(['-', '.']).skip_while(|&word| word != "face").nth(2).map(String::from);
    interim_files(directory, game).iter().filter_map(kind).collect()
}

/// The operations that the last build of a shard counted.
fn operations(folder: &Path, shard: &ShardId) -> u64 {
    let log = std::fs::read_to_string(folder.join("build.log")).unwrap();
    let line = log.lines().rfind(|line| line.starts_with(&shard.to_string())).unwrap();
    line.rsplit('\t').next().unwrap().parse().unwrap()
}

/// A build that saves at every chance, and ends once it has written so many files, or one of a kind not yet `seen`.
fn short_run(folder: &Path, game: &str, end: End, files: usize, seen: BTreeSet<String>) -> Build {
    let mut build = Build::new(folder);
    build.checkpoint_every = Duration::ZERO;
    let directory = build.store.directory().clone();
    let game = game.to_string();
    let stop = build.stop.clone();
    let written = AtomicUsize::new(0);
    build.store = build.store.with_faults(move |step| {
        if step != Step::Rename
            || written.fetch_add(1, Relaxed) < files && kinds_saved(&directory, &game).is_subset(&seen)
        {
            return Ok(());
        }
        if end != End::Stop {
            return Err(std::io::ErrorKind::StorageFull.into());
        }
        // The build looks at its flag only a few times a second.
        if !stop.swap(true, Relaxed) {
            std::thread::sleep(Duration::from_millis(150));
        }
        Ok(())
    });
    build
}

/// Builds the recipe's last table again in runs that end inside a tile.
fn build_in_short_runs(recipe: &Endings, end: End) {
    let folder = tempfile::tempdir().unwrap();
    let whole_run = Build::new(folder.path());
    whole_run.run(recipe, |_| ()).unwrap();
    let right = sums(folder.path());
    let [.., last, table] = &recipe.plan.tables[..] else { panic!("a table comes after its scratch") };
    let last = last.shard(0);
    let all_operations = operations(folder.path(), &last);
    let directory = whole_run.store.directory();
    std::fs::remove_file(directory.file(&table.shard(0))).unwrap();
    let earlier_scratch = recipe.plan.tables.iter().filter(|other| other.is_scratch() && other.name != last.table);
    whole_run.run_shards(recipe, &Vec::from_iter(earlier_scratch.map(|other| other.shard(0))), |_| ()).unwrap();

    let recipe = as_if_large(recipe);
    let mut random = fastrand::Rng::with_seed(3);
    let mut seen = BTreeSet::new();
    for run in 0.. {
        // A run has to look at every row once before it gets further, so the runs grow.
        let mut build = short_run(folder.path(), last.game(), end, 1 + run, seen.clone());
        build.threads = 1 + run % 2;
        match build.run_shards(&recipe, std::slice::from_ref(&last), |_| ()) {
            Ok(_) => break,
            Err(error) => assert!(matches!(error, Error::Interrupted | Error::Io(_)), "{error}"),
        }
        seen.extend(kinds_saved(directory, last.game()));
        if end == End::KillAndDamage
            && run % 3 == 0
            && let Some(name) = random.choice(interim_files(directory, last.game()))
        {
            let path = directory.work(last.game()).join(name);
            let mut bytes = std::fs::read(&path).unwrap();
            // The format's version comes early, and a newer one is refused.
            let place = random.usize(16..bytes.len());
            bytes[place] ^= 1;
            std::fs::write(&path, bytes).unwrap();
        }
    }
    assert_eq!(interim_files(directory, last.game()), [""; 0]);
    assert_eq!(whole_run.run(&recipe, |_| ()).unwrap().built, 1);
    assert_eq!(sums(folder.path()), right, "{last}");
    if end == End::Kill {
        let changes = if recipe.large.journal == 0.0 { "ply" } else { "quiet" };
        assert_eq!(Vec::from_iter(seen), ["blocks", "hash", changes, "whole"], "{last}");
        assert!(operations(folder.path(), &last) < all_operations / 2, "the last run of {last} began again");
    }
}

#[test]
fn a_tile_that_is_killed_at_any_stage_resumes_to_the_same_bytes() {
    build_in_short_runs(&usual(Variant::English, "0m3k-0m2k", Metric::Wdl), End::Kill);
    build_in_short_runs(&usual(Variant::English, "1m1k-0m2k", Metric::Dtc), End::Kill);
    build_in_short_runs(&with_journals(&usual(Variant::English, "0m2k-0m2k", Metric::Dtc)), End::Kill);
    build_in_short_runs(&usual(Variant::Russian, "0m2k-0m2k", Metric::Dtw), End::Kill);
}

#[test]
fn a_tile_that_is_stopped_resumes_to_the_same_bytes() {
    build_in_short_runs(&usual(Variant::English, "0m2k-0m2k", Metric::Wdl), End::Stop);
    build_in_short_runs(&usual(Variant::English, "0m2k-0m1k", Metric::Dtw), End::Stop);
}

/// A lost sheet is scored again, and meets others that are many plies further on.
#[test]
fn a_damaged_interim_file_costs_only_time() {
    build_in_short_runs(&usual(Variant::English, "1m2k-0m1k", Metric::Dtw), End::KillAndDamage);
    build_in_short_runs(&with_journals(&usual(Variant::English, "0m2k-0m1k", Metric::Dtc)), End::KillAndDamage);
}
