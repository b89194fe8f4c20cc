//! After any change under valid checksums, either the full check fails or every way of probing answers as before.

use crate::damaging::overwrite;
use crate::files::{Parts, fixtures_with, forge, proof_of};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};
use setrograde::draughts::{Colour, Position, Preload};
use setrograde::finite::{Game, awari::Awari, chinese_checkers::ChineseCheckers};
use setrograde::formats::bridge::{Ending, Level};
use setrograde::formats::draughts::TableId;
use setrograde::formats::{Directory, ShardId};
use setrograde::verify::{self, Induction};
use setrograde::{Access, Options, Result, Tablebase};
use std::cell::LazyCell;
use std::path::Path;

fn shard(table: &str) -> ShardId {
    ShardId { table: table.into(), number: 0 }
}

fn open(dir: &Path, access: Access) -> Tablebase {
    let mut options = Options::default();
    options.access = access;
    options.open(dir)
}

fn finite_table<G: Game>(game: &G, id: &ShardId) -> usize {
    (0..game.tables()).find(|&table| id.table.ends_with(&game.table_name(table))).unwrap()
}

/// Proves one shard, reading it as the command line does. Gives the first fault that it finds.
fn fault(dir: &Path, id: &ShardId) -> Option<String> {
    let tables = open(dir, Access::Mapped);
    let prove = || -> Result<Option<String>> {
        let mut proof: Box<dyn Induction> = match (id.game(), TableId::named(&id.table)) {
            (_, Some(_)) => {
                return Ok(proof_of(dir, &id.table, 1 << 30)?.repairs.pop().map(|repair| repair.failure.cause));
            }
            ("bridge", _) => Box::new(verify::bridge::Full::new(tables.bridge().tables(), id)?),
            ("awari", _) if id.table.contains("dtw") => {
                Box::new(verify::finite::FullDistances::new(tables.finite(&Awari), finite_table(&Awari, id)))
            }
            ("awari", _) => Box::new(verify::finite::Full::new(tables.finite(&Awari), finite_table(&Awari, id))),
            _ => {
                Box::new(verify::finite::Full::new(tables.finite(&ChineseCheckers), finite_table(&ChineseCheckers, id)))
            }
        };
        for step in 0..proof.steps() {
            if let Some(failure) = proof.prove(step, &|| Ok(()))?.report.failures.pop() {
                return Ok(Some(failure.cause));
            }
        }
        Ok(None)
    };
    prove().unwrap_or_else(|error| Some(error.to_string()))
}

fn draughts_answers(dir: &Path, id: TableId, answers: &mut Vec<String>) {
    let variant = id.variant();
    let preloaded = Tablebase::open(dir);
    answers.push(format!("{:?}", preloaded.draughts(variant).preload(id.first().pieces(), Preload::Stored)));
    for tables in [open(dir, Access::Mapped), open(dir, Access::Read), preloaded] {
        for slice in id.slices() {
            let whites = verify::draughts::placements(variant.board(), Colour::White, slice.opponent);
            for black in verify::draughts::placements(variant.board(), Colour::Black, slice.mover) {
                let row = whites.iter().filter_map(|&white| Position::new(variant, Colour::Black, black, white).ok());
                let outcomes =
                    row.map(|position| tables.draughts(variant).scanning().outcome(&position, id.metric()).ok());
                answers.push(format!("{:?}", outcomes.map(|outcome| outcome.map(|o| o.code())).collect::<Vec<_>>()));
            }
            answers.push(format!("{:?}", tables.draughts(variant).tables().tally(id.metric(), slice)));
        }
    }
}

fn bridge_answers(dir: &Path, id: &ShardId, answers: &mut Vec<String>) {
    let (level, layout) = Level::of_table(&id.table).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let deal = |_| verify::bridge::random_deal(level.tricks, level.trumps, &mut random).unwrap();
    let positions: Vec<_> = (0..4000).map(deal).collect();
    let copied = open(dir, Access::Read);
    answers.push(format!("{:?}", copied.bridge().preload(level.tricks)));
    for tables in [open(dir, Access::Mapped), open(dir, Access::Read), copied] {
        let bridge = tables.bridge();
        for position in &positions {
            answers.push(format!("{:?}", bridge.tables().leader_tricks_in(layout, &Ending::of(position).unwrap())));
            answers.extend((1..=level.tricks).map(|tricks| format!("{:?}", bridge.at_least(position, tricks))));
            answers.push(format!("{:?}", bridge.explain(position)));
        }
        bridge.values(&positions, |_, value| answers.push(format!("{value:?}")));
        answers
            .push(format!("{:?}", bridge.tables().census(level, layout).map(|census| census.map(|census| census.1))));
    }
}

fn finite_answers<G: Game>(dir: &Path, game: &G, id: &ShardId, answers: &mut Vec<String>) {
    let table = finite_table(game, id);
    for tables in [open(dir, Access::Mapped), open(dir, Access::Read)] {
        let tables = tables.finite(game);
        let positions = (0..game.size(table)).filter_map(|index| game.position(table, index));
        answers.extend(
            positions.map(|position| format!("{:?} {:?}", tables.value(&position), tables.distance(&position))),
        );
        answers.push(format!("{:?} {:?}", tables.tables().tally(table), tables.tables().histogram(table)));
    }
}

/// All that users learn from a shard, by every path: its values, its tally and its content hash.
fn answers(dir: &Path, id: &ShardId) -> Vec<String> {
    let mut answers = vec![format!("{:?}", Directory::new(dir, Access::Read).header(id).map(|header| header.content))];
    match (id.game(), TableId::named(&id.table)) {
        (_, Some(table)) => draughts_answers(dir, table, &mut answers),
        ("bridge", _) => bridge_answers(dir, id, &mut answers),
        ("awari", _) => finite_answers(dir, &Awari, id, &mut answers),
        _ => finite_answers(dir, &ChineseCheckers, id, &mut answers),
    }
    answers
}

#[derive(Clone, Copy, Debug)]
enum Where {
    /// Past the fixed fields: the names and the summary.
    Header,
    ContentHash,
    Index,
    /// Where a block keeps its counts and codes, and a shard in place its zeros and first records.
    StartOfBlocks,
    Blocks,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    FlipBit(u8),
    Set(u8),
    /// Takes one from a byte, and gives it to the byte so far on. That keeps a total as it was.
    Move(usize),
    Swap(usize),
}

fn apply(file: &mut [u8], parts: Parts, (area, at, change): (Where, Index, Change)) {
    let range = match area {
        Where::Header => Parts::NAME..parts.index - 4,
        Where::ContentHash => Parts::CONTENT_HASH..Parts::CONTENT_HASH + 32,
        Where::Index => parts.index..parts.blocks,
        Where::StartOfBlocks => parts.blocks..file.len().min(parts.blocks + 16),
        Where::Blocks => parts.blocks..file.len(),
    };
    let at = range.start + at.index(range.len());
    let other = |distance: usize| (at + distance).min(range.end - 1);
    match change {
        Change::FlipBit(bit) => file[at] ^= 1 << bit,
        Change::Set(byte) => file[at] = byte,
        Change::Move(distance) => {
            file[at] = file[at].wrapping_sub(1);
            file[other(distance)] = file[other(distance)].wrapping_add(1);
        }
        Change::Swap(distance) => file.swap(at, other(distance)),
    }
}

fn check_forgeries_of(table: &str) {
    let id = shard(table);
    let original = fixtures_with(&id);
    assert_eq!(fault(original.path(), &id), None);
    let right = LazyCell::new(|| answers(original.path(), &id));
    let area = prop_oneof![
        2 => Just(Where::Header),
        1 => Just(Where::ContentHash),
        1 => Just(Where::Index),
        4 => Just(Where::StartOfBlocks),
        8 => Just(Where::Blocks),
    ];
    let change = prop_oneof![
        (0..8u8).prop_map(Change::FlipBit),
        any::<u8>().prop_map(Change::Set),
        (1..5usize).prop_map(Change::Move),
        (1..33usize).prop_map(Change::Swap),
    ];
    let cases = std::env::var("SETROGRADE_FORGERIES").map_or(100, |count| count.parse().unwrap());
    let config = ProptestConfig { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() };
    let copy = fixtures_with(&id);
    let path = copy.path().join(id.to_string());
    let genuine = std::fs::read(&path).unwrap();
    let outcome = TestRunner::new(config).run(&(area, any::<Index>(), change), |forgery| {
        overwrite(&path, &genuine);
        forge(&path, |file, parts| apply(file, parts, forgery));
        if std::fs::read(&path).unwrap() != genuine && fault(copy.path(), &id).is_none() {
            prop_assert!(answers(copy.path(), &id) == *right, "the proof passes, and an answer has changed");
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn of_draughts_values() {
    // With an order for the cells of a line, without, and in several shards.
    ["checkers/wdl-1m0k-0m1k", "checkers/wdl-1m1k-0m1k", "checkers/wdl-0m3k-0m1k"]
        .into_iter()
        .for_each(check_forgeries_of);
}

#[test]
fn of_draughts_distances() {
    ["checkers/dtc-0m2k-1m0k", "checkers/dtw-1m0k-0m1k", "russian/dtw-0m2k-0m1k"]
        .into_iter()
        .for_each(check_forgeries_of);
}

#[test]
fn of_bridge_shards() {
    // In place, packed, and a value for each ending.
    ["bridge/sets-2-notrump", "bridge/sets-2-trumps", "bridge/states-2-notrump"]
        .into_iter()
        .for_each(check_forgeries_of);
}

#[test]
fn of_finite_tables() {
    ["awari/stones-4", "awari/dtw-stones-4", "chinese-checkers/size-4-pieces-1"]
        .into_iter()
        .for_each(check_forgeries_of);
}

#[test]
fn a_histogram_that_adds_up_but_has_a_wrong_distance_is_found() {
    use setrograde::formats::draughts::{Bin, Histogram, Tally};
    let id = shard("checkers/dtw-1m0k-0m1k");
    let copy = fixtures_with(&id);
    let summary = Directory::new(copy.path(), Access::Read).header(&id).unwrap().summary;
    let mut tallies = Tally::read(&summary).unwrap();
    let mut bins: Vec<Bin> = std::mem::take(&mut tallies[0].histogram).bins().into();
    bins.swap(1, 2);
    let mut swapped = Histogram::default();
    bins.into_iter().zip(0..).for_each(|(bin, plies)| swapped.count_both(plies, bin));
    tallies[0].histogram = swapped;
    let forged = Tally::write(tallies);
    forge(&copy.path().join(id.to_string()), |file, parts| {
        file[parts.index - 4 - summary.len()..][..summary.len()].copy_from_slice(&forged);
    });
    assert_eq!(fault(copy.path(), &id).unwrap(), "the counts in its header are not those of its values");
}

#[test]
fn a_wrong_tally_or_content_hash_is_found_in_every_layout() {
    let tables = ["checkers/wdl-1m1k-0m1k", "checkers/wdl-0m3k-0m1k", "russian/dtw-0m2k-0m1k", "awari/stones-4"];
    for table in tables.into_iter().chain(["bridge/sets-2-notrump", "bridge/sets-2-trumps", "bridge/states-2-trumps"]) {
        let id = shard(table);
        let copy = fixtures_with(&id);
        let path = copy.path().join(id.to_string());
        let genuine = std::fs::read(&path).unwrap();
        forge(&path, |file, _| file[Parts::CONTENT_HASH..][..32].fill(0));
        assert_eq!(fault(copy.path(), &id).unwrap(), "its content hash is not that of its values", "{table}");

        overwrite(&path, genuine);
        let summary = Directory::new(copy.path(), Access::Read).header(&id).unwrap().summary;
        // Awari's first count is of illegal entries, and a reader checks the total, so its first value is changed instead.
        // The tallies of draughts values come after their length.
        let at = usize::from(id.game() == "awari" || table.contains("/wdl-"));
        forge(&path, |file, parts| file[parts.index - 4 - summary.len() + at] ^= 1);
        assert_eq!(fault(copy.path(), &id).unwrap(), "the counts in its header are not those of its values", "{table}");
    }
}
