//! Random damage to a directory: `bytes` must report it, and a probe must give the right value or an error. A
//! damaged snapshot must not change the table that is built from it.
//!
//! `SETROGRADE_DAMAGES` sets how many are tried.

mod damaging;

use damaging::overwrite;
use setrograde::builders::{Build, Method, bridge, draughts, finite};
use setrograde::draughts::{Metric, Variant};
use setrograde::finite::{Game, awari::Awari, chinese_checkers::ChineseCheckers};
use setrograde::formats::{ShardId, finite::Snapshot};
use setrograde::verify::{self, Records, check_bytes};
use setrograde::{Access, Error, Options, Result, Tablebase};
use std::alloc::{GlobalAlloc, Layout, System};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

static LARGEST_ALLOCATION: AtomicUsize = AtomicUsize::new(0);
/// The allocator is shared, so the tests take turns.
static TURN: Mutex<()> = Mutex::new(());

struct Watched;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LARGEST_ALLOCATION.fetch_max(layout.size(), Relaxed);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Watched = Watched;

const VARIANTS: [Variant; 2] = [Variant::English, Variant::Russian];

const STONES: usize = 4;

fn damages() -> usize {
    std::env::var("SETROGRADE_DAMAGES").map_or(300, |count| count.parse().unwrap())
}

fn probe_finite<G: Game>(tables: &Tablebase, game: &G, table: usize, random: &mut fastrand::Rng) -> Result<String> {
    let position = std::iter::repeat_with(|| game.position(table, random.u64(..game.size(table)))).flatten().next();
    tables.finite(game).value(&position.unwrap()).map(|value| value.to_string())
}

/// The same probes each time, into every table.
fn probes(tables: &Tablebase) -> Vec<Result<String>> {
    let (mut random, mut answers) = (fastrand::Rng::with_seed(1), Vec::new());
    for round in 0..80 {
        let position = verify::bridge::random_deal(1 + round % 2, true, &mut random).unwrap();
        let ending = setrograde::formats::bridge::Ending::of(&position).unwrap();
        let value = |layout| tables.bridge().tables().leader_tricks_in(layout, &ending).map(|value| value.to_string());
        answers.extend(setrograde::formats::bridge::Layout::ALL.map(value));
        let slice = ["1k-1k", "1m-1k", "1m-1m", "1k-1m", "2k-1k", "1k-2k"][random.usize(..6)].parse().unwrap();
        for (variant, metric) in
            VARIANTS.into_iter().flat_map(|variant| [(variant, Metric::Wdl), (variant, Metric::Dtw)])
        {
            let position = verify::draughts::random_position(variant, slice, &mut random).unwrap();
            answers.push(tables.draughts(variant).outcome(&position, metric).map(|outcome| format!("{outcome:?}")));
        }
        answers.push(probe_finite(tables, &Awari, usize::from(round) % (STONES + 1), &mut random));
        let table = ChineseCheckers::table_of(4, 1 + round % 2).unwrap();
        answers.push(probe_finite(tables, &ChineseCheckers, table, &mut random));
    }
    answers
}

/// What a file becomes, or `None` if it is deleted.
fn damage(mut bytes: Vec<u8>, other: &Path, random: &mut fastrand::Rng) -> Option<Vec<u8>> {
    let at = random.usize(..bytes.len());
    match random.u8(..10) {
        0..=2 => bytes[at] ^= 1 << random.u8(..8),
        3 => bytes[at % 32] ^= 1 << random.u8(..8),
        4 => bytes.truncate(at),
        5 => bytes.extend((0..random.usize(1..5000)).map(|_| random.u8(..) * u8::from(at % 2 == 0))),
        6 => bytes.chunks_mut(512).nth(at / 512)?.fill(0),
        7 => bytes = std::fs::read(other).unwrap(),
        8 => bytes[8] -= 1,
        _ => return None,
    }
    Some(bytes)
}

#[test]
fn every_damage_is_reported_and_none_gives_a_wrong_value() {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let folder = tempfile::tempdir().unwrap();
    let (dir, build) = (folder.path(), Build::new(folder.path()));
    for method in [Method::Setrograde, Method::Retrograde] {
        build.run(&bridge::Endings::new(2, method, bridge::Strains::All).unwrap(), |_| ()).unwrap();
    }
    let mut conversion = bridge::Conversion::to(setrograde::bridge::Form::Engine);
    conversion.fit = Some(30_000);
    let [engine, packed] = conversion.run(&build, |_, _| ()).unwrap();
    assert!(packed.shards > 0 && engine.shards > 1);
    for (variant, slice) in VARIANTS.into_iter().flat_map(|variant| [(variant, "1m-1m"), (variant, "2k-1k")]) {
        let extent = draughts::Extent::Slice(slice.parse().unwrap());
        let recipe = draughts::Endings::new(variant, extent, Metric::Dtw, Method::Setrograde).unwrap();
        // In one game, some tables then have several shards.
        let size = if variant == Variant::Russian { draughts::ShardSize(64) } else { draughts::ShardSize::default() };
        build.run(&recipe.with_shard_size(size), |_| ()).unwrap();
    }
    build.run(&finite::Endings::new(Awari, 0..=STONES).unwrap(), |_| ()).unwrap();
    let tables = [1, 2].map(|pieces| ChineseCheckers::table_of(4, pieces).unwrap());
    build.run(&finite::Endings::new(ChineseCheckers, tables).unwrap(), |_| ()).unwrap();
    let games = ["bridge", "checkers", "russian", "awari", "chinese-checkers"];
    let directory = build.store.directory();
    let shards = games.iter().flat_map(|game| directory.shards(game).unwrap()).map(|id| directory.file(&id));
    let files: Vec<PathBuf> = shards.chain(["manifest.json", "SHA256SUMS"].map(|name| dir.join(name))).collect();
    let right: Vec<String> = probes(&Tablebase::open(dir)).into_iter().collect::<Result<_>>().unwrap();

    let count = damages();
    let mut random = fastrand::Rng::with_seed(7);
    let mut done = 0;
    let mut refusals = 0;
    LARGEST_ALLOCATION.store(0, Relaxed);
    while done < count {
        let [file, other] = [(); 2].map(|()| random.choice(&files).unwrap());
        let whole = std::fs::read(file).unwrap();
        match damage(whole.clone(), other, &mut random) {
            Some(bytes) if bytes == whole => continue,
            Some(bytes) => overwrite(file, bytes),
            None => std::fs::remove_file(file).unwrap(),
        }
        let mut options = Options::default();
        options.access = if random.bool() { Access::Mapped } else { Access::Read };
        let tables = options.open(dir);
        // A flipped bit can make the version one that a later release may have.
        let is_reported = |game| match Records::read(tables.directory())
            .and_then(|records| Ok(check_bytes(tables.directory(), game, &records)?.and(records.report())))
        {
            Err(Error::NewerFormat { .. }) => true,
            report => !report.unwrap().passed(),
        };
        assert!(games.into_iter().any(is_reported), "damage {done} to {}", file.display());
        for (answer, right) in probes(&tables).into_iter().zip(&right) {
            match answer {
                Err(Error::Damaged(_) | Error::Missing(_) | Error::NewerFormat { .. }) => refusals += 1,
                answer => assert_eq!(&answer.unwrap(), right, "damage {done} to {}", file.display()),
            }
        }
        drop(tables);
        overwrite(file, whole);
        done += 1;
    }
    assert!(refusals > count && LARGEST_ALLOCATION.load(Relaxed) < 1 << 20);
}

#[test]
fn a_damaged_snapshot_never_gives_a_wrong_table() {
    // The last table of this build, half solved.
    let saved = include_bytes!("format-1/unfinished/awari/work/awari/stones-4.0000.sgt.snapshot.part");
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let folder = tempfile::tempdir().unwrap();
    let build = Build::new(folder.path());
    let recipe = finite::Endings::new(Awari, [STONES]).unwrap();
    build.run(&recipe, |_| ()).unwrap();
    let directory = build.store.directory();
    let id = ShardId { table: "awari/stones-4".into(), number: 0 };
    let header = directory.header(&id).unwrap();
    let right = std::fs::read(directory.file(&id)).unwrap();
    let place = directory.part_file(&id, "snapshot");
    let is_right_from = |snapshot: &[u8]| {
        std::fs::write(&place, snapshot).unwrap();
        std::fs::remove_file(directory.file(&id)).unwrap();
        build.run(&recipe, |_| ()).unwrap();
        std::fs::read(directory.file(&id)).unwrap() == right
    };
    // A whole snapshot of a shard with these inputs and this size, which has settled every entry as a draw.
    let all_drawn = |id: &ShardId| {
        let size = Awari.size(STONES);
        let mut header = header.clone();
        header.id = id.clone();
        Snapshot::new(&build.store, &header, size).save(size, (0..size).map(|_| 0xff00)).unwrap();
        directory.part_file(id, "snapshot")
    };

    assert!(is_right_from(saved));
    let own = std::fs::read(all_drawn(&id)).unwrap();
    assert!(!is_right_from(&own), "the build does not read its snapshot, so this test shows nothing");
    let twin = all_drawn(&ShardId { table: "awari/twin".into(), number: 0 });
    assert!(is_right_from(&std::fs::read(&twin).unwrap()));

    let mut random = fastrand::Rng::with_seed(7);
    for number in 0..damages() / 3 {
        let Some(bytes) = damage(saved.to_vec(), &twin, &mut random) else { continue };
        assert!(is_right_from(&bytes), "damage {number}");
    }
}
