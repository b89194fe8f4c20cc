//! The full check of draughts works on sets. It must find what its twin, which takes one position at a time, finds.

use crate::damaging::overwrite;
use setrograde::Tablebase;
use setrograde::builders::draughts::{Endings, Extent, Migration};
use setrograde::builders::{Build, Method};
use setrograde::draughts::{Colour, Draughts, Metric, Outcome, Position, Variant, Wdl};
use setrograde::formats::draughts::{Cut, Face, Runs, TableId, Tally, Tiling, outcome_bits, pack_distances};
use setrograde::formats::{Digest, Draft, Section, ShardId, Store};
use setrograde::verify::draughts::prove_each_position;
use setrograde::verify::{self, Failure};
use std::collections::HashMap;
use std::path::Path;

/// Outcomes to store in place of the right ones, with Black to move.
type Changes = HashMap<Position, Outcome>;

fn table(variant: Variant, metric: Metric, slice: &str) -> TableId {
    TableId::new(variant, metric, slice.parse().unwrap())
}

fn built(id: TableId) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let endings = Endings::new(id.variant(), Extent::Slice(id.first()), id.metric(), Method::Setrograde).unwrap();
    Build::new(folder.path()).run(&endings, |_| ()).unwrap();
    folder
}

fn shard(table: String) -> ShardId {
    ShardId { table, number: 0 }
}

fn blocks_of(tables: Draughts, metric: Metric, face: Face, changes: &Changes) -> Vec<Vec<u8>> {
    let variant = tables.tables().variant();
    let lists = tables.tables().lists().of_slice(face.slice).unwrap();
    let [movers, waiters] = [0, 1].map(|side| lists[side].iter(face.bands[side]).collect::<Vec<_>>());
    let cell = |row: usize, column: usize| {
        let white = waiters.get(column)?.turned(variant.board());
        let position = Position::new(variant, Colour::Black, *movers.get(row)?, white).ok()?;
        let outcome = || changes.get(&position).copied().unwrap_or_else(|| tables.outcome(&position, metric).unwrap());
        (!position.must_capture()).then(outcome)
    };
    let word = |cells: &[Option<Outcome>]| {
        let at_least = |least, cell: &Option<Outcome>| u64::from(cell.is_some_and(|outcome| outcome.wdl >= least));
        [Wdl::Win, Wdl::Draw, Wdl::Loss]
            .map(|least| cells.iter().rev().fold(0, |bits, cell| bits << 1 | at_least(least, cell)))
    };
    let cut = Cut::new(metric, [movers.len(), waiters.len()]);
    let block = |number| {
        let [rows, columns] = cut.area(number);
        let cells: Vec<_> = rows.clone().flat_map(|row| columns.clone().map(move |column| cell(row, column))).collect();
        match metric {
            Metric::Wdl => Runs::find(cells.chunks(64).map(word)).write(false),
            _ => {
                let drawn =
                    |cells: &[Option<Outcome>; 64]| outcome_bits(&cells.map(|cell| cell.unwrap_or(Outcome::DRAW)));
                let stored: Vec<u64> = cells.chunks(64).map(|cells| word(cells)[2]).collect();
                pack_distances(columns.len() / 64, &stored, &cells.as_chunks().0.iter().map(drawn).collect::<Vec<_>>())
            }
        }
    };
    (0..cut.blocks()).map(block).collect()
}

/// Writes a table again with some values changed, and right checksums. Gives the bytes that it had.
fn plant(dir: &Path, id: TableId, changes: &Changes) -> Vec<u8> {
    let genuine = std::fs::read(dir.join(shard(id.name()).to_string())).unwrap();
    let tablebase = Tablebase::open(dir);
    let tables = tablebase.draughts(id.variant()).scanning();
    let store = Store::new(dir);
    let header = store.directory().header(&shard(id.name())).unwrap();
    let mut draft = Draft::new(&store, header.id, header.shards, header.inputs, header.inputs_content);
    let tiles = Tiling::waves(id).flatten();
    for face in tiles.flat_map(Face::with_reverse) {
        let blocks = blocks_of(tables, id.metric(), face, changes);
        draft.push(Section { content: Digest::of(&blocks), blocks });
    }
    let tally = |slice| tables.tables().tally(id.metric(), slice).unwrap();
    let summary = Tally::write([tally(id.first()), tally(id.first().reversed())]);
    std::fs::remove_file(dir.join(shard(id.name()).to_string())).unwrap();
    let draft = if id == id.values() { draft } else { draft.in_version(TableId::VERSION) };
    draft.publish(summary).unwrap();
    // Values were written in the packed layout of format 1, which is the simpler. Its migration takes them as they are.
    let migration = Migration::new(id.variant(), store.directory(), store.directory()).unwrap();
    Build::new(dir).run(&migration, |_| ()).unwrap();
    genuine
}

/// The failures of a table's proof, or else how many positions are proved.
fn prove(dir: &Path, id: TableId, memory: u64) -> Result<u64, Vec<Failure>> {
    let findings = crate::files::proof_of(dir, &id.name(), memory).unwrap();
    if findings.passed() {
        return Ok(findings.checks[0].checked);
    }
    Err(findings.repairs.into_iter().map(|repair| repair.failure).collect())
}

const MEMORY: u64 = 1 << 30;
/// It leaves little room to keep faces.
const LEAST_MEMORY: u64 = 64 << 20;

fn names(failures: &[Failure], position: &Position) -> bool {
    let texts = [*position, position.colours_swapped()].map(|position| Some(format!("\"{position}\"")));
    failures.iter().any(|failure| texts.contains(&failure.position))
}

/// A random position that is stored, and another outcome for it.
fn one_mistake(dir: &Path, id: TableId, random: &mut fastrand::Rng) -> (Position, Outcome) {
    let slice = if random.bool() { id.first() } else { id.first().reversed() };
    let mut positions =
        std::iter::repeat_with(|| verify::draughts::random_position(id.variant(), slice, random).unwrap());
    let position = positions.find(|position| position.mover() == Colour::Black && position.is_calm()).unwrap();
    let right = Tablebase::open(dir).draughts(id.variant()).outcome(&position, id.metric()).unwrap();
    let wrong = if id.metric() != Metric::Wdl && right.wdl != Wdl::Draw {
        Outcome { plies: right.plies ^ 1 << random.u16(..10), ..right }
    } else {
        Outcome { wdl: Wdl::ALL[(right.wdl as usize + random.usize(1..3)) % 3], plies: 0 }
    };
    (position, wrong)
}

#[test]
fn one_wrong_value_is_found_by_both_in_every_variant_and_metric() {
    let mut random = fastrand::Rng::with_seed(21);
    for &variant in Variant::ALL {
        let slices = if variant.rules().has_kings() { &["1m1k-0m1k", "0m2k-1m0k"][..] } else { &["2m0k-1m0k"] };
        for (metric, slice) in
            Metric::ALL.into_iter().flat_map(|metric| slices.iter().map(move |&slice| (metric, slice)))
        {
            let id = table(variant, metric, slice);
            let folder = built(id);
            let dir = folder.path();
            let by_twin = || prove_each_position(Tablebase::open(dir).draughts(variant), id).unwrap();
            assert!(prove(dir, id, MEMORY).is_ok() && by_twin().is_empty(), "{}", id.name());
            for _ in 0..2 {
                let (position, wrong) = one_mistake(dir, id, &mut random);
                let genuine = plant(dir, id, &[(position, wrong)].into());
                assert!(names(&by_twin(), &position), "{} {position}", id.name());
                assert!(names(&prove(dir, id, MEMORY).unwrap_err(), &position), "{} {position}", id.name());
                overwrite(dir.join(shard(id.name()).to_string()), genuine);
            }
        }
    }
}

#[test]
fn a_wrong_value_is_found_where_the_other_side_to_move_is_left_out() {
    let mut random = fastrand::Rng::with_seed(22);
    for variant in [Variant::English, Variant::Russian] {
        let id = table(variant, Metric::Wdl, "1m1k-0m2k");
        let mut tried = 0;
        while tried < 2 {
            let folder = built(id);
            let small = tempfile::tempdir().unwrap();
            let (position, wrong) = one_mistake(folder.path(), id, &mut random);
            plant(folder.path(), id, &[(position, wrong)].into());
            crate::left_out::smallest_copy(variant, folder.path(), small.path());
            let is_stored = Tablebase::open(small.path()).draughts(variant).calm_value(&position).unwrap().is_some();
            // The planted header is wrong in any case.
            let failures = prove(small.path(), id, MEMORY).unwrap_err();
            assert_eq!(failures.iter().any(|failure| failure.position.is_some()), is_stored, "{position}");
            tried += usize::from(is_stored);
        }
    }
}

/// As many draws as can be called wins for the first slice's mover, and still agree with their successors. Only calm ones are
/// stored, so only those can be changed.
fn false_cycles(tables: Draughts, id: TableId) -> Changes {
    let board = id.variant().board();
    let mut changes = Changes::new();
    for (slice, wdl) in id.slices().zip([Wdl::Win, Wdl::Loss]) {
        let whites = verify::draughts::placements(board, Colour::White, slice.opponent);
        for black in verify::draughts::placements(board, Colour::Black, slice.mover) {
            let positions =
                whites.iter().filter_map(|&white| Position::new(id.variant(), Colour::Black, black, white).ok());
            let draws = positions.filter(|position| position.is_calm() && tables.value(position).unwrap() == Wdl::Draw);
            changes.extend(draws.map(|position| (position, Outcome { wdl, plies: 0 })));
        }
    }
    loop {
        let value = |position: &Position| match changes.get(&position.colours_swapped()) {
            Some(changed) => changed.wdl,
            None => tables.value(position).unwrap(),
        };
        let agrees = |(position, outcome): &(Position, Outcome)| {
            position.moves().iter().map(|played| -value(&position.play_unchecked(played))).max() == Some(outcome.wdl)
        };
        let agreeing: Changes = changes.clone().into_iter().filter(agrees).collect();
        if agreeing.len() == changes.len() {
            return changes;
        }
        changes = agreeing;
    }
}

#[test]
fn cycles_that_agree_with_their_successors_are_found_by_both() {
    for (variant, slice) in
        [(Variant::Russian, "0m2k-0m1k"), (Variant::Brazilian, "1m1k-0m1k"), (Variant::English, "1m1k-0m2k")]
    {
        let id = table(variant, Metric::Wdl, slice);
        let folder = built(id);
        let dir = folder.path();
        let changes = false_cycles(Tablebase::open(dir).draughts(variant), id);
        assert!(!changes.is_empty(), "{}", id.name());
        plant(dir, id, &changes);
        let by_twin = prove_each_position(Tablebase::open(dir).draughts(variant), id).unwrap();
        for failures in [by_twin, prove(dir, id, MEMORY).unwrap_err()] {
            assert!(!failures.is_empty() && failures.iter().all(|failure| failure.right.as_deref() == Some("draw")));
        }
    }
}

#[test]
fn tables_of_several_tiles_and_strips_are_proved_with_any_memory() {
    for (variant, slice, memory) in [
        (Variant::English, "0m4k-0m1k", MEMORY),
        (Variant::Italian, "2m1k-0m1k", LEAST_MEMORY),
        (Variant::Russian, "1m1k-1m1k", MEMORY),
        (Variant::International, "1m1k-0m1k", LEAST_MEMORY),
    ] {
        let id = table(variant, Metric::Wdl, slice);
        let folder = built(id);
        let tables = Tablebase::open(folder.path());
        let tally = |slice| tables.draughts(variant).tables().tally(Metric::Wdl, slice).unwrap().positions();
        let positions = Some(id.slices().map(tally).sum());
        assert_eq!(prove(folder.path(), id, memory).ok(), positions);
    }
}
