//! The engine form of draughts tables must answer as the packed one does, in every way of asking.

use setrograde::builders::draughts::{Endings, EngineForm, Extent};
use setrograde::builders::{Build, Cpu, Method};
use setrograde::draughts::{Draughts, Metric, Position, Preload, Variant};
use setrograde::formats::Manifest;
use setrograde::internal::value_and_reads;
use setrograde::{Access, Error, Options, Tablebase, verify};
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// A directory of packed tables, and one with only their engine form.
struct Both {
    packed: tempfile::TempDir,
    engine: tempfile::TempDir,
}

fn build_packed(variant: Variant, extent: Extent) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    Build::new(folder.path())
        .run(&Endings::new(variant, extent, Metric::Wdl, Method::Setrograde).unwrap(), |_| ())
        .unwrap();
    folder
}

fn convert(variant: Variant, build: &Build) -> Manifest {
    build.run(&EngineForm::new(variant, build.store.directory()).unwrap(), |_| ()).unwrap();
    Manifest::read(build.store.directory()).unwrap().unwrap()
}

fn both(variant: Variant, extent: Extent) -> Both {
    let packed = build_packed(variant, extent);
    let engine = tempfile::tempdir().unwrap();
    convert(variant, &Build::new(engine.path()).with_inputs_from(packed.path()));
    Both { packed, engine }
}

fn open(dir: &Path, access: Access, memory: usize) -> Tablebase {
    let mut options = Options::default();
    options.access = access;
    options.memory = memory;
    options.open(dir)
}

/// So many random positions of every slice.
fn positions(tables: Draughts, count: usize) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(3);
    let slices = tables.tables().present().unwrap().into_iter().flat_map(|id| id.slices());
    let draw = |slice| verify::draughts::random_position(tables.tables().variant(), slice, &mut random).unwrap();
    slices.flat_map(|slice| std::iter::repeat_n(slice, count)).map(draw).collect()
}

#[test]
fn both_forms_agree_on_every_position_of_up_to_four_pieces() {
    for &variant in Variant::ALL {
        let dirs = both(variant, Extent::Pieces(4));
        let engine = Tablebase::open(dirs.engine.path());
        let packed = Tablebase::open(dirs.packed.path());
        packed.draughts(variant).preload(4, Preload::Stored).unwrap();
        let report = verify::draughts::compare(engine.draughts(variant), packed.draughts(variant)).unwrap();
        assert!(report.passed(), "{:?}", report.failures.first());
        let files = packed.draughts(variant).tables();
        let slices = files.present().unwrap().into_iter().flat_map(|id| id.slices());
        let all: u64 = slices.map(|slice| files.tally(Metric::Wdl, slice).unwrap().positions()).sum();
        assert_eq!(report.checks.iter().map(|check| check.checked).sum::<u64>(), all);

        // With little or no room for the depth-first search, the graph must give the same values.
        for position in positions(engine.draughts(variant), 100) {
            let right = packed.draughts(variant).value(&position).unwrap();
            for most_nodes in [0, 3] {
                assert_eq!(
                    value_and_reads(engine.draughts(variant), &position, most_nodes).unwrap().0,
                    right,
                    "{position}"
                );
            }
        }
    }
}

#[test]
fn every_call_answers_as_it_does_from_the_packed_form() {
    // Four kings make a band of several strips.
    for (variant, slice) in
        [(Variant::English, "1m2k-1m1k"), (Variant::Giveaway, "0m4k-0m1k"), (Variant::Pool, "1m1k-1m1k")]
    {
        let dirs = both(variant, Extent::Slice(slice.parse().unwrap()));
        let tablebase = Tablebase::open(dirs.packed.path());
        let packed = tablebase.draughts(variant);
        let positions = positions(packed, 200);
        let readers =
            [(Access::Mapped, 0), (Access::Read, 100_000), (Access::Read, 1 << 28), (Access::Mapped, 1 << 28)]
                .map(|(access, memory)| open(dirs.engine.path(), access, memory));
        readers[2].draughts(variant).preload(5, Preload::Stored).unwrap();
        readers[3].draughts(variant).preload(3, Preload::WithCaptures).unwrap();
        for reader in &readers {
            let engine = reader.draughts(variant);
            assert_eq!(engine.coverage(Metric::Wdl).unwrap(), packed.coverage(Metric::Wdl).unwrap());
            let mut batch = Vec::new();
            let mut calm_batch = Vec::new();
            engine.values(&positions, |number, value| batch.push((number, value.unwrap())));
            engine.calm_values(&positions, |number, value| calm_batch.push((number, value.unwrap())));
            for (number, position) in positions.iter().enumerate() {
                let right = packed.value(position).unwrap();
                let if_calm = position.is_calm().then_some(right);
                assert_eq!(engine.value(position).unwrap(), right, "{position}");
                assert_eq!([engine, packed].map(|tables| tables.calm_value(position).unwrap()), [if_calm; 2]);
                assert_eq!((batch[number], calm_batch[number]), ((number, right), (number, if_calm)));
                assert_eq!(engine.moves(position, Metric::Wdl).unwrap(), packed.moves(position, Metric::Wdl).unwrap());
            }
        }
        let at_once = readers[2].draughts(variant).without_waiting();
        assert!(positions.iter().all(|position| at_once.value(position).is_ok()));
        let cold = Tablebase::open(dirs.engine.path());
        assert!(matches!(cold.draughts(variant).without_waiting().value(&positions[0]), Err(Error::NotInMemory)));
    }
}

#[test]
fn a_position_that_is_not_calm_is_told_with_no_tables_and_a_calm_one_is_not_covered() {
    let tablebase = Tablebase::open("no tables");
    let calm_value =
        |fen| tablebase.draughts(Variant::English).calm_value(&Position::from_fen(Variant::English, fen).unwrap());
    assert_eq!(calm_value("B:W14:B10").unwrap(), None);
    assert_eq!(calm_value("B:WK6:B10").unwrap(), None);
    assert!(matches!(calm_value("B:W30:B10"), Err(Error::NotCovered(_))));
}

#[test]
fn the_bytes_do_not_depend_on_the_threads_the_processor_or_interruptions() {
    let variant = Variant::English;
    let packed = build_packed(variant, Extent::Slice("1m2k-1m1k".parse().unwrap()));
    let [straight, broken] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let right = convert(variant, &Build::new(straight.path()).with_inputs_from(packed.path()));

    let mut build = Build::new(broken.path()).with_inputs_from(packed.path()).with_access(Access::Read);
    build.threads = 1;
    build.cpu = Cpu::PORTABLE;
    build.checkpoint_every = Duration::ZERO;
    // Every fortieth step of writing fails, until nothing is left to write.
    let steps = std::sync::Arc::new(std::sync::atomic::AtomicUsize::new(0));
    build.store = build.store.with_faults(move |_| match steps.fetch_add(1, Relaxed) % 40 {
        39 => Err(std::io::ErrorKind::StorageFull.into()),
        _ => Ok(()),
    });
    let recipe = EngineForm::new(variant, build.store.directory()).unwrap();
    let mut resumed = 0;
    while let Err(error) = build.run(&recipe, |_| ()) {
        assert!(matches!(error, Error::Io(_)), "{error}");
        resumed += build
            .store
            .directory()
            .work_names("checkers")
            .unwrap()
            .iter()
            .filter(|name| name.ends_with(".part"))
            .count();
    }
    assert!(resumed > 0);
    assert_eq!(Manifest::read(build.store.directory()).unwrap().unwrap(), right);
}
