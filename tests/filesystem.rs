//! Probing and solving need no disk or clock of their own.

use setrograde::draughts::{Metric, Position, Variant, Wdl};
use setrograde::finite::awari::Awari;
use setrograde::solver::draughts::{Limits, Solver};
use setrograde::solver::{self, Timer};
use setrograde::{Access, Bytes, Error, Filesystem, Options, Source, Tablebase, bridge};
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

const KINGS: &str = "checkers/wdl-0m1k-0m1k.0000.sgt";

#[derive(Debug, Default)]
struct InMemory(BTreeMap<PathBuf, Bytes>);

impl InMemory {
    /// The fixtures, under a path that is on no disk.
    fn new() -> InMemory {
        let mut files = InMemory::default();
        for (format, game) in [(1, "bridge"), (1, "awari"), (2, "checkers")] {
            let dir = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/format-{format}/finished"));
            let in_game = dir.join(game).read_dir().unwrap().map(|entry| entry.unwrap().path());
            for path in in_game.chain([dir.join("SHA256SUMS")]) {
                let name = Path::new("nowhere").join(path.strip_prefix(&dir).unwrap());
                files.0.insert(name, std::fs::read(path).unwrap().into());
            }
        }
        files
    }

    fn open_as(self, access: Access) -> Tablebase {
        let mut options = Options::default();
        options.access = access;
        options.open_on(Arc::new(self), "nowhere")
    }
}

impl Filesystem for InMemory {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source + '_>> {
        Ok(Box::new(self.0.get(path).ok_or(ErrorKind::NotFound)?.clone()))
    }

    fn names(&self, folder: &Path) -> io::Result<Vec<String>> {
        Ok(self.0.keys().filter_map(|path| Some(path.strip_prefix(folder).ok()?.to_str()?.into())).collect())
    }

    fn has(&self, path: &Path) -> bool {
        self.0.keys().any(|file| file.starts_with(path))
    }
}

fn checkers(fen: &str) -> Position {
    Position::from_fen(Variant::English, fen).unwrap()
}

#[test]
fn every_game_is_probed_from_memory() -> setrograde::Result<()> {
    for access in [Access::Mapped, Access::Read] {
        let tables = InMemory::new().open_as(access);
        let deal = "N:AQ... 32... 54... K6...".parse()?;
        let finesse = bridge::Position::new(deal, bridge::Strain::NoTrump, bridge::Seat::South)?;
        assert_eq!(tables.bridge().value(&finesse)?, bridge::MoverTricks(2));
        assert_eq!(tables.finite(&Awari).value(&"0,0,0,0,0,1/1,0,0,0,0,1".parse()?)?, 3);
        let draughts = tables.draughts(Variant::English);
        assert_eq!(draughts.value(&checkers("B:WK13:BK2"))?, Wdl::Win);
        assert_eq!(draughts.best_line(&checkers("B:WK13:BK2"), Metric::Dtw)?.len(), 11);
        assert_eq!(draughts.coverage(Metric::Wdl)?.pieces, 2);
        assert!(matches!(draughts.value(&checkers("B:W28-32:B1-5")), Err(Error::NotCovered(_))));
    }
    Ok(())
}

#[test]
fn damage_and_loss_are_told_there_too() {
    let value =
        |files: InMemory| files.open_as(Access::Mapped).draughts(Variant::English).value(&checkers("B:WK13:BK2"));
    let path = Path::new("nowhere").join(KINGS);
    let mut files = InMemory::new();
    files.0.remove(&path);
    assert!(matches!(value(files), Err(Error::Missing(_))));

    let mut files = InMemory::new();
    let mut bytes = files.0[&path].to_vec();
    *bytes.last_mut().unwrap() ^= 1;
    files.0.insert(path, bytes.into());
    assert!(matches!(value(files), Err(Error::Damaged(_))));
}

#[test]
fn a_search_goes_by_the_clock_that_it_is_given() {
    static HOURS: AtomicU64 = AtomicU64::new(0);
    let mut options = solver::Options::default();
    options.tables = Some(InMemory::new().open_as(Access::Mapped).into());
    let mut limits = Limits::seconds(10.0 * 3600.0).unwrap();
    limits.timer = Timer(|| Duration::from_secs(3600 * HOURS.fetch_add(1, Relaxed)));
    let solution = Solver::new(&options).solve(checkers("B:W21-32:B1-12"), limits).unwrap();
    assert!(solution.at_least < solution.at_most);
    assert!(HOURS.load(Relaxed) >= 10);
}
