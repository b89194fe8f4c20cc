//! A build that is stopped inside a table.

use setrograde::Error;
use setrograde::builders::{Build, Cpu, finite::Endings};
use setrograde::finite::Game;
use setrograde::finite::awari::Awari;
use std::sync::atomic::Ordering::Relaxed;
use tempfile::TempDir;

/// Awari, which asks its build to stop after so many positions have been taken back.
struct Stopping<'a>(&'a Build, std::sync::atomic::AtomicI64);

impl Game for Stopping<'_> {
    type Position = <Awari as Game>::Position;
    const NAME: &'static str = Awari::NAME;
    const UNMOVES: bool = true;

    fn tables(&self) -> usize {
        Awari.tables()
    }

    fn table_name(&self, table: usize) -> String {
        Awari.table_name(table)
    }

    fn size(&self, table: usize) -> u64 {
        Awari.size(table)
    }

    fn inputs(&self, table: usize) -> Vec<usize> {
        Awari.inputs(table)
    }

    fn position(&self, table: usize, index: u64) -> Option<Self::Position> {
        Awari.position(table, index)
    }

    fn table(&self, position: &Self::Position) -> usize {
        Awari.table(position)
    }

    fn index(&self, position: &Self::Position) -> u64 {
        Awari.index(position)
    }

    fn moves(&self, position: &Self::Position, each: impl FnMut(Self::Position, i8)) {
        Awari.moves(position, each);
    }

    fn terminal(&self, position: &Self::Position) -> i8 {
        Awari.terminal(position)
    }

    fn unmoves(&self, position: &Self::Position, each: impl FnMut(Self::Position)) {
        if self.1.fetch_sub(1, Relaxed) == 0 {
            self.0.stop.store(true, Relaxed);
            // The build looks at that flag only a few times a second.
            std::thread::sleep(std::time::Duration::from_millis(300));
        }
        Awari.unmoves(position, each);
    }
}

fn recipe<G: Game>(game: G, has_distances: bool) -> Endings<G> {
    let values = Endings::new(game, [9]).unwrap();
    if has_distances { values.with_distances().unwrap() } else { values }
}

fn sums(folder: &TempDir) -> Vec<u8> {
    std::fs::read(folder.path().join("SHA256SUMS")).unwrap()
}

fn build_in_pieces(folder: &TempDir, has_distances: bool) {
    // The last table has over 100,000 positions to take back, so without its snapshots this would not end.
    let finishes = |_: &u32| {
        let build = Build::new(folder.path());
        match build.run(&recipe(Stopping(&build, 20_000.into()), has_distances), |_| ()) {
            Err(Error::Interrupted) => false,
            outcome => outcome.map(|_| true).unwrap(),
        }
    };
    let stops = (0..50).find(finishes);
    assert!(stops.is_some_and(|stops| stops > 0), "{stops:?}");
}

#[test]
fn values_and_then_distances_go_on_from_the_middle() {
    let [whole, pieces] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for has_distances in [false, true] {
        Build::new(whole.path()).run(&recipe(Awari, has_distances), |_| ()).unwrap();
        build_in_pieces(&pieces, has_distances);
        assert_eq!(sums(&whole), sums(&pieces));
    }
}

#[test]
fn a_build_of_both_at_once_goes_on_from_the_middle() {
    let [whole, pieces] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    Build::new(whole.path()).run(&recipe(Awari, true), |_| ()).unwrap();
    build_in_pieces(&pieces, true);
    assert_eq!(sums(&whole), sums(&pieces));
}

#[test]
fn the_bytes_depend_on_no_choice_of_instructions_threads_or_order() {
    let mut all = Vec::new();
    for (cpu, threads) in Cpu::choices().into_iter().zip([1, 3, 2]) {
        for steps in [&[true][..], &[false, true]] {
            let folder = tempfile::tempdir().unwrap();
            let mut build = Build::new(folder.path());
            build.cpu = cpu;
            build.threads = threads;
            for &has_distances in steps {
                build.run(&recipe(Awari, has_distances), |_| ()).unwrap();
            }
            all.push(sums(&folder));
        }
    }
    assert!(all.iter().all(|sums| *sums == all[0]));
}
