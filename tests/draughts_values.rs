//! Tables of values store only calm positions. In every way of asking, they must answer as tables of distances do, which store
//! the threatened ones too.

use rayon::prelude::*;
use setrograde::builders::draughts::{Endings, Extent, ShardSize};
use setrograde::builders::{Build, Cpu, Method};
use setrograde::draughts::{Colour, Draughts, Metric, Position, Preload, Variant, Wdl};
use setrograde::formats::Manifest;
use setrograde::games::draughts::Board;
use setrograde::{Access, Error, Options, Tablebase, verify};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

fn recipe(variant: Variant, extent: Extent, metric: Metric) -> Endings {
    Endings::new(variant, extent, metric, Method::Setrograde).unwrap()
}

fn built(recipe: &Endings) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    Build::new(folder.path()).run(recipe, |_| ()).unwrap();
    folder
}

fn manifest(dir: &Path) -> Manifest {
    Manifest::read(Tablebase::open(dir).directory()).unwrap().unwrap()
}

fn open(dir: &Path, access: Access, memory: usize) -> Tablebase {
    let mut options = Options::default();
    options.access = access;
    options.memory = memory;
    options.open(dir)
}

fn by_distances(tables: Draughts, position: &Position) -> Wdl {
    tables.outcome(position, Metric::Dtw).unwrap().wdl
}

/// So many random positions of every slice.
fn positions(tables: Draughts, count: usize) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(3);
    let present = tables.tables().present().unwrap();
    let slices = present.iter().filter(|id| id.metric() == Metric::Wdl).flat_map(|id| id.slices());
    let draw = |slice| verify::draughts::random_position(tables.tables().variant(), slice, &mut random).unwrap();
    slices.flat_map(|slice| std::iter::repeat_n(slice, count)).map(draw).collect()
}

#[test]
fn every_position_of_up_to_four_pieces_has_the_value_of_its_distance() {
    for &variant in Variant::ALL {
        // The games that are made from International have three, for the time that it takes.
        let pieces = if variant.board() == Board::SMALL || variant == Variant::International { 4 } else { 3 };
        let recipe = recipe(variant, Extent::Pieces(pieces), Metric::Dtw);
        let folder = built(&recipe);
        let tablebase = Tablebase::open(folder.path());
        let tables = tablebase.draughts(variant).scanning();
        for slice in recipe.tables().iter().filter(|id| id.metric() == Metric::Wdl).flat_map(|id| id.slices()) {
            let whites = verify::draughts::placements(variant.board(), Colour::White, slice.opponent);
            let check_row = |black| {
                let row = whites.iter().filter(|white| white.all() & setrograde::draughts::Pieces::all(black) == 0);
                let row = row.map(|&white| Position::new(variant, Colour::Black, black, white).unwrap());
                let check = |position: &Position| {
                    assert_eq!(tables.value(position).unwrap(), by_distances(tables, position), "{position}")
                };
                row.inspect(check).count() as u64
            };
            let blacks = verify::draughts::placements(variant.board(), Colour::Black, slice.mover);
            let checked: u64 = blacks.into_par_iter().map(check_row).sum();
            assert_eq!(checked, tables.tables().tally(Metric::Wdl, slice).unwrap().positions());
        }

        // With little or no room for the depth-first search, the graph must give the same values.
        for position in positions(tables, 100) {
            let in_place = tablebase.draughts(variant).outcome(&position, Metric::Dtw);
            assert_eq!(in_place.unwrap(), tables.outcome(&position, Metric::Dtw).unwrap(), "{position}");
            for most_nodes in [0, 3] {
                let (value, _) = tables.value_and_reads(&position, Some(most_nodes)).unwrap();
                assert_eq!(value, by_distances(tables, &position), "{position}");
            }
        }
    }
}

#[test]
fn every_call_gives_those_values_however_the_tables_are_cut_and_read() {
    // Four kings make a band of several strips.
    for (variant, slice, size) in [
        (Variant::English, "1m2k-1m1k", ShardSize(50_000)),
        (Variant::Giveaway, "0m4k-0m1k", ShardSize(8_000)),
        (Variant::Pool, "1m1k-1m1k", ShardSize::default()),
    ] {
        let recipe = recipe(variant, Extent::Slice(slice.parse().unwrap()), Metric::Dtw).with_shard_size(size);
        let folder = built(&recipe);
        let is_cut = manifest(folder.path()).tables[&format!("{}/wdl-{slice}", variant.name())].shards > 2;
        assert_eq!(is_cut, size != ShardSize::default());
        let tablebase = Tablebase::open(folder.path());
        let reference = tablebase.draughts(variant);
        let positions = positions(reference, 200);
        let readers =
            [(Access::Mapped, 0), (Access::Read, 100_000), (Access::Read, 1 << 28), (Access::Mapped, 1 << 28)]
                .map(|(access, memory)| open(folder.path(), access, memory));
        readers[2].draughts(variant).preload(5, Preload::Stored).unwrap();
        readers[3].draughts(variant).preload(3, Preload::WithCaptures).unwrap();
        for reader in &readers {
            let tables = reader.draughts(variant);
            assert_eq!(tables.coverage(Metric::Wdl).unwrap(), tables.coverage(Metric::Dtw).unwrap());
            let mut batch = Vec::new();
            let mut calm_batch = Vec::new();
            tables.values(&positions, |number, value| batch.push((number, value.unwrap())));
            tables.calm_values(&positions, |number, value| calm_batch.push((number, value.unwrap())));
            for (number, position) in positions.iter().enumerate() {
                let right = by_distances(reference, position);
                let if_calm = position.is_calm().then_some(right);
                assert_eq!(tables.value(position).unwrap(), right, "{position}");
                assert_eq!(tables.calm_value(position).unwrap(), if_calm);
                assert_eq!((batch[number], calm_batch[number]), ((number, right), (number, if_calm)));
                for scored in tables.moves(position, Metric::Wdl).unwrap() {
                    assert_eq!(scored.outcome.wdl, -by_distances(reference, &position.play_unchecked(&scored.played)));
                }
            }
        }
        let at_once = readers[2].draughts(variant).without_waiting();
        assert!(positions.iter().all(|position| at_once.value(position).is_ok()));
        let cold = Tablebase::open(folder.path());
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
fn the_bytes_do_not_depend_on_the_method() {
    let extent = Extent::PiecesAndPerSide(4, 2);
    let [by_sets, by_states] = [Method::Setrograde, Method::Retrograde]
        .map(|method| manifest(built(&Endings::new(Variant::Russian, extent, Metric::Wdl, method).unwrap()).path()));
    assert_eq!(by_sets, by_states);
}

#[test]
fn the_bytes_do_not_depend_on_the_threads_the_processor_or_interruptions() {
    let recipe = recipe(Variant::English, Extent::Slice("1m2k-1m1k".parse().unwrap()), Metric::Wdl);
    let right = manifest(built(&recipe).path());

    let broken = tempfile::tempdir().unwrap();
    let mut build = Build::new(broken.path()).with_access(Access::Read);
    build.threads = 1;
    build.cpu = Cpu::PORTABLE;
    build.checkpoint_every = Duration::ZERO;
    // Every twentieth step of writing fails, until nothing is left to write.
    let steps = AtomicUsize::new(0);
    build.store = build.store.with_faults(move |_| match steps.fetch_add(1, Relaxed) % 20 {
        19 => Err(std::io::ErrorKind::StorageFull.into()),
        _ => Ok(()),
    });
    let mut saved = Vec::new();
    while let Err(error) = build.run(&recipe, |_| ()) {
        assert!(matches!(error, Error::Io(_)), "{error}");
        saved.extend(build.store.directory().work_names("checkers").unwrap());
    }
    for step in ["scratch-", "wdl-"] {
        assert!(saved.iter().any(|name| name.starts_with(step) && name.ends_with(".part")), "{step}");
    }
    assert_eq!(manifest(broken.path()), right);
}

#[test]
fn every_level_of_instructions_gives_the_same_bytes() {
    for (variant, slice, metric) in
        [(Variant::English, "1m1k-0m2k", Metric::Dtc), (Variant::International, "0m2k-0m2k", Metric::Dtw)]
    {
        let recipe = Endings::new(variant, Extent::Slice(slice.parse().unwrap()), metric, Method::Setrograde).unwrap();
        let manifests = Cpu::choices().into_iter().map(|cpu| {
            let folder = tempfile::tempdir().unwrap();
            let mut build = Build::new(folder.path());
            build.cpu = cpu;
            build.run(&recipe, |_| ()).unwrap();
            manifest(folder.path())
        });
        assert!(manifests.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1]), "{slice}");
    }
}
