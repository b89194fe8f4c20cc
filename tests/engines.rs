//! The library as an engine uses it.

use setrograde::bridge::{self, Card, Cards, Deal, Form, Seat, Suit};
use setrograde::builders::bridge::{Conversion, Strains};
use setrograde::builders::{self, Build, Method, draughts::Extent};
use setrograde::draughts::{self, Colour, Metric, Preload, Variant};
use setrograde::formats::Manifest;
use setrograde::verify::bridge::{Search, random_deal};
use setrograde::{Access, Error, Options, Tablebase, verify};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counted;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counted {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counted = Counted;

fn build_bridge(dir: &Path) -> Build {
    let build = Build::new(dir);
    build.run(&builders::bridge::Endings::new(3, Method::Setrograde, Strains::All).unwrap(), |_| ()).unwrap();
    build
}

/// Bridge packed, Bridge in place, and draughts.
static DIRS: LazyLock<[PathBuf; 3]> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("engine-tables");
    let _ = std::fs::remove_dir_all(&root);
    let dirs = ["packed", "engine", "draughts"].map(|name| root.join(name));
    build_bridge(&dirs[0]);
    Conversion::to(Form::Engine).run(&build_bridge(&dirs[1]), |_, _| ()).unwrap();
    for (variant, pieces, metric) in [
        (Variant::English, 4, Metric::Dtw),
        (Variant::Italian, 3, Metric::Wdl),
        (Variant::International, 3, Metric::Wdl),
    ] {
        let recipe = builders::draughts::Endings::new(variant, Extent::Pieces(pieces), metric, Method::Setrograde);
        Build::new(&dirs[2]).run(&recipe.unwrap(), |_| ()).unwrap();
    }
    dirs
});

fn open(bridge: usize, access: Access, memory: usize) -> Tablebase {
    let mut options = Options::default();
    (options.access, options.memory, options.count) = (access, memory, true);
    options.open_all(&DIRS[bridge], [&DIRS[2]])
}

/// Half are drawn from few suits, which makes long ones.
fn deals(count: usize) -> Vec<bridge::Position> {
    let mut random = fastrand::Rng::with_seed(3);
    let deal = |round: usize| {
        let any = random_deal(3, true, &mut random).unwrap();
        let mut pack: Vec<Card> =
            Cards::PACK.iter().take(if round % 2 == 0 { 52 } else { random.usize(13..30) }).collect();
        random.shuffle(&mut pack);
        let hands = std::array::from_fn(|seat| pack[3 * seat..][..3].iter().copied().collect::<Cards>().bits());
        bridge::Position::from_bits(hands, any.strain() as u8, any.leader() as u8).unwrap()
    };
    (0..count).map(deal).collect()
}

fn endings(variant: Variant, count: usize) -> Vec<draughts::Position> {
    endings_in(&DIRS[2], variant, count)
}

fn endings_in(dir: &Path, variant: Variant, count: usize) -> Vec<draughts::Position> {
    let tables = Tablebase::open(dir);
    let mut random = fastrand::Rng::with_seed(4);
    let slices: Vec<_> =
        tables.draughts(variant).tables().present().unwrap().iter().flat_map(|id| id.slices()).collect();
    (0..count)
        .map(|round| verify::draughts::random_position(variant, slices[round % slices.len()], &mut random).unwrap())
        .collect()
}

#[test]
fn conversion_goes_both_ways_and_forms_mix() {
    let folder = tempfile::tempdir().unwrap();
    let (build, mut some) = (build_bridge(folder.path()), Conversion::to(Form::Engine));
    let packed = Manifest::read(build.store.directory()).unwrap();
    let [all, none] = some.run(&build, |_, _| ()).unwrap();
    some.fit = Some(all.bytes / 2);
    let [half, rest] = some.run(&build, |_, _| ()).unwrap();
    assert!(none.shards == 0 && rest.shards > 0 && (all.bytes / 4..=all.bytes / 2).contains(&half.bytes));
    let verify = std::process::Command::new(env!("CARGO_BIN_EXE_setrograde"))
        .args(["verify", "--level", "full", "--dir"])
        .arg(folder.path())
        .output();
    assert!(verify.unwrap().status.success());
    assert!(
        verify::bridge::sample(&Tablebase::open(folder.path()), verify::Sampling { seed: 1, positions: 500 })
            .unwrap()
            .passed()
    );
    build_bridge(folder.path());
    Conversion::to(Form::Packed).run(&build, |_, _| ()).unwrap();
    assert_eq!(Manifest::read(build.store.directory()).unwrap(), packed);
}

#[test]
fn eight_threads_in_little_memory_answer_as_one() {
    let (deals, endings, one) = (deals(600), endings(Variant::English, 300), open(0, Access::Mapped, 1 << 30));
    let answers = |tables: &Tablebase| {
        let (bridge, checkers, mut batch) = (tables.bridge(), tables.draughts(Variant::English), Vec::new());
        bridge.values(&deals, |number, value| batch.push((number, value.unwrap())));
        assert!(batch.iter().step_by(7).all(|&(number, value)| bridge.value(&deals[number]).unwrap() == value));
        let outcomes = endings.iter().zip([Metric::Wdl, Metric::Wdl, Metric::Dtw].into_iter().cycle());
        (batch, outcomes.map(|(position, metric)| checkers.outcome(position, metric).unwrap()).collect::<Vec<_>>())
    };
    let right = answers(&one);
    for (form, access, memory) in [(0, Access::Mapped, 2 << 20), (1, Access::Read, 200_000), (1, Access::Mapped, 0)] {
        let tables = open(form, access, memory);
        std::thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(|| assert!(answers(&tables) == right)))));
        assert!(tables.counters().memory <= memory as u64 && tables.counters().hits == 8 * one.counters().hits);
    }
}

#[test]
fn the_cards_below_the_returned_ranks_do_not_matter() {
    let tables = [0, 1].map(|form| open(form, Access::Mapped, 1 << 30));
    let (mut random, mut search, mut freed) = (fastrand::Rng::with_seed(5), Search::default(), 0);
    for (round, position) in deals(3000).into_iter().enumerate() {
        let tricks = random.u8(1..=3);
        let bound = tables[round / 2 % 2].bridge().at_least(&position, tricks).unwrap();
        for _ in 0..4 {
            let mut hands = Seat::ALL.map(|seat| position.deal().hand(seat));
            for suit in Suit::ALL {
                let lowest = bound.lowest_ranks[suit as usize];
                let small = position.deal().cards().in_suit(suit).iter().filter(|card| card.rank() < lowest);
                let (mut small, mut holders): (Vec<_>, Vec<_>) =
                    small.map(|card| (card, position.deal().holder(card).unwrap())).unzip();
                hands = hands.map(|hand| hand - small.iter().copied().collect());
                random.shuffle(&mut holders);
                freed += small.len();
                small
                    .drain(..)
                    .zip(holders)
                    .for_each(|(card, seat)| hands[seat as usize] = hands[seat as usize] | card.into());
            }
            let permuted =
                bridge::Position::new(Deal::new(hands).unwrap(), position.strain(), position.leader()).unwrap();
            assert_eq!(search.mover_tricks(&permuted) >= tricks, bound.holds, "{position:?}");
        }
    }
    assert!(freed > 3000 * 4 * 8, "on average, at least 8 of the 12 cards are small: {freed}");
}

#[test]
fn preloaded_values_are_the_stored_ones() {
    for variant in [Variant::English, Variant::Italian, Variant::International] {
        let (plain, positions) = (Tablebase::open(&DIRS[2]), endings(variant, 20_000));
        for preload in [Preload::Stored, Preload::WithCaptures] {
            let tablebase = open(0, Access::Read, 8 << 20);
            tablebase.draughts(variant).preload(4, preload).unwrap();
            tablebase.draughts(variant).without_waiting().values(&positions, |number, value| {
                let position = positions[number];
                assert_eq!(value.unwrap(), plain.draughts(variant).value(&position).unwrap(), "{position}");
                let [black, white] = [Colour::Black, Colour::White].map(|colour| position.pieces(colour));
                let [black, white, kings] =
                    [black.all(), white.all(), black.kings | white.kings].map(|set| variant.bitboard(set));
                assert_eq!(
                    draughts::Position::from_bitboards(variant, position.mover(), black, white, kings),
                    Ok(position)
                );
            });
            assert_eq!(tablebase.counters().hits, 20_000);
        }
    }
    let (copied, packed) = (open(1, Access::Read, 8 << 20), open(0, Access::Mapped, 1 << 30));
    [&copied, &packed].iter().for_each(|tables| tables.bridge().preload(3).unwrap());
    let [copied, packed] = [&copied, &packed].map(|tables| tables.bridge().without_waiting());
    assert!(
        deals(2000).iter().all(|deal| copied.at_least(deal, 2).unwrap().holds == (packed.value(deal).unwrap().0 >= 2))
    );
    let small = open(0, Access::Mapped, 100_000);
    assert!(matches!(small.draughts(Variant::English).preload(4, Preload::WithCaptures), Err(Error::Refused(_))));
    assert!(matches!(small.bridge().preload(3), Err(Error::Refused(_))) && small.counters().memory <= 100_000);
}

#[test]
fn a_search_through_threats_does_not_allocate_and_fits_a_small_stack() {
    let variant = Variant::Russian;
    let folder = tempfile::tempdir().unwrap();
    let recipe = builders::draughts::Endings::new(variant, Extent::Pieces(4), Metric::Wdl, Method::Setrograde);
    Build::new(folder.path()).run(&recipe.unwrap(), |_| ()).unwrap();
    let endings = endings_in(folder.path(), variant, 20_000);
    assert!(endings.iter().filter(|position| position.is_threatened() && !position.must_capture()).count() > 1000);
    for access in [Access::Mapped, Access::Read] {
        let mut options = Options::default();
        options.access = access;
        let tablebase = options.open(folder.path());
        let tables = tablebase.draughts(variant);
        let probe_all = || {
            let before = ALLOCATIONS.get();
            tables.values(&endings, |_, value| assert!(value.is_ok()));
            // With no room for the depth-first search, these go to the graph.
            endings[..500].iter().for_each(|position| _ = tables.value_and_reads(position, Some(0)).unwrap());
            ALLOCATIONS.get() - before
        };
        probe_all();
        let small_stack = std::thread::Builder::new().stack_size(64 << 10);
        let allocations = std::thread::scope(|scope| {
            small_stack.spawn_scoped(scope, || [(); 2].map(|()| probe_all())).unwrap().join()
        });
        assert_eq!(allocations.unwrap()[1], 0);
    }
}

#[test]
fn a_probe_need_not_wait_and_a_warm_one_does_not_allocate() {
    let (deals, endings) = (deals(500), endings(Variant::English, 500));
    let outside = draughts::Position::from_fen(Variant::English, "B:W21-32:B1-12").unwrap();
    for (form, access) in [(0, Access::Mapped), (1, Access::Mapped), (1, Access::Read)] {
        let tables = open(form, access, 1 << 30);
        let answered = |waits: bool| {
            let (mut bridge, mut checkers) = (tables.bridge(), tables.draughts(Variant::English));
            if !waits {
                (bridge, checkers) = (bridge.without_waiting(), checkers.without_waiting());
            }
            assert!(matches!(checkers.value(&outside), Err(Error::NotCovered(_))));
            let is_answered = |deal: &&bridge::Position| bridge.value(deal).is_ok() && bridge.at_least(deal, 2).is_ok();
            let playing = deals.iter().map(|deal| deal.play_unchecked(deal.legal_cards().iter().next().unwrap()));
            deals.iter().filter(is_answered).count()
                + playing.filter(|deal| bridge.value(deal).is_ok()).count()
                + endings.iter().filter(|position| checkers.outcome(position, Metric::Dtw).is_ok()).count()
        };
        assert_eq!((answered(false), tables.counters().not_in_memory, tables.counters().loads), (0, 1500, 0));
        assert_eq!(answered(true), 1500);
        let before = ALLOCATIONS.get();
        assert_eq!((answered(false), answered(true), ALLOCATIONS.get()), (1500, 1500, before));
    }
}
