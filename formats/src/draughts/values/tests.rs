//! Panels written and read back, beside a twin that finds their changes one cell at a time.

use super::code::State;
use super::read::{Shape, sum_before};
use super::write::Change;
use super::{Changes, Code, END_PADDING, Lines, Lookup, PAGE, Panel, SymbolCounts};
use crate::draughts::Wdl;
use crate::pages::{Kept, Pages};
use crate::seeded::cases;
use crate::{Access, Cache, Digest, Draft, Section, ShardId, Store};
use proptest::collection::vec;
use proptest::prelude::*;

/// A value, or `None` where the position is not calm.
type Cell = Option<u8>;

fn changes(lines: &[Vec<Cell>], background: Wdl, span_shift: u32) -> Changes {
    let plane = |least| -> Vec<u64> {
        let word =
            |cells: &[Cell]| cells.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(cell >= Some(least)));
        lines.iter().flat_map(|line| line.chunks(64).map(word)).collect()
    };
    let [wins, holds, calm] = [2, 1, 0].map(plane);
    let lines = Lines { count: lines.len(), cells: lines[0].len(), wins: &wins, holds: &holds, calm: &calm };
    Changes::find(lines, background, span_shift)
}

/// The twin of [`Changes::find`].
fn changes_one_by_one(lines: &[Vec<Cell>], background: Wdl, span_shift: u32) -> Vec<Change> {
    let mut changes = Vec::new();
    for span in lines.chunks(1 << span_shift) {
        let mut state = State::first(background as usize);
        let mut earliest = 0;
        for (cell, value) in (0..).zip(span.concat()).filter_map(|(cell, value)| Some((cell, usize::from(value?)))) {
            if value != state.value() {
                state = state.then(value);
                changes.push(Change { starts: [earliest, cell], next: state });
            }
            earliest = cell + 1;
        }
    }
    changes
}

/// Writes a panel so that it crosses a page, and checks every calm cell in both ways of reading.
fn check_round_trip(stored: &[Vec<Cell>], ranks: &[u16], background: Wdl, span_shift: u32, code: &Code) {
    let offset = PAGE - 192;
    let panel = Panel::new(background, span_shift).arranged(false, !ranks.is_empty()).at(offset);
    let bytes =
        [vec![0; offset], changes(stored, background, span_shift).write(code, ranks), vec![0; END_PADDING]].concat();
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path());
    let id = ShardId { table: "game/table".into(), number: 0 };
    let mut draft = Draft::new(&store, id.clone(), 1, Vec::new(), Digest::default());
    draft.push(Section { blocks: bytes.chunks(PAGE).map(Vec::from).collect(), ..Section::default() });
    draft.publish(Vec::new()).unwrap();
    let shape = Shape { lines: stored.len(), cells: stored[0].len(), bytes: 0 };
    let decoder = code.decoder();
    for access in [Access::Mapped, Access::Read] {
        let shard = store.directory().open_with(&id, access).unwrap();
        let kept = Kept::new(&shard);
        let cache = Cache::new(1 << 24);
        for (line, cells) in stored.iter().enumerate() {
            for place in 0..shape.cells {
                let Some(right) = cells[ranks.get(place).map_or(place, |&rank| rank.into())] else { continue };
                let lookup = Lookup::new(Pages::new(&shard, &cache, &kept, true), &decoder, panel, shape, line, place);
                assert_eq!(lookup.value().unwrap() as u8, right, "line {line}, place {place}");
            }
        }
    }
}

#[test]
fn the_example_has_the_runs_that_the_module_says() {
    let line = |cells: &str| cells.chars().map(|letter| "LDW".find(letter).map(|value| value as u8)).collect();
    let stored = ["DDDWW.", "DD..DD", ".DDLLL"].map(line);
    let found = changes(&stored, Wdl::Draw, 0).changes;
    assert_eq!(
        found.iter().map(|change| (change.starts, change.next.value())).collect::<Vec<_>>(),
        [([3, 3], 2), ([3, 3], 0)]
    );
    check_round_trip(&stored, &[0, 3, 1, 4, 5, 2], Wdl::Draw, 0, &Code::guessed());
}

/// Few long lines or many short ones, dense or sparse.
fn lines() -> impl Strategy<Value = Vec<Vec<Cell>>> {
    let shape = prop_oneof![(1..4usize, 1..1500usize), (1..140usize, 1..70usize)];
    let runs = (1..300usize).prop_flat_map(|longest| {
        vec((proptest::option::weighted(0.7, 0..3u8), prop_oneof![1..3usize, 1..=longest]), 1..400)
    });
    (shape, runs).prop_map(|((lines, cells), runs)| {
        let mut all = runs.into_iter().flat_map(|(cell, length)| std::iter::repeat_n(cell, length)).cycle();
        (0..lines).map(|_| all.by_ref().take(cells).collect()).collect()
    })
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn changes_are_found_as_one_cell_at_a_time_finds_them(lines in lines(), background in 0..3usize, span_shift in 0..4u32) {
        let background = Wdl::ALL[background];
        prop_assert_eq!(changes(&lines, background, span_shift).changes, changes_one_by_one(&lines, background, span_shift));
    }

    #[test]
    fn calm_cells_come_back(
        lines in lines(),
        background in 0..3usize,
        span_shift in 0..8u32,
        is_reordered: bool,
        is_fitted: bool,
    ) {
        // A code that is fitted to nothing writes every run by the escape, which makes spans long.
        let mut counts = SymbolCounts::default();
        if is_fitted {
            changes(&lines, Wdl::ALL[background], span_shift).count(&Code::guessed(), &mut counts);
        }
        let ranks: Vec<u16> = (0..lines[0].len() as u16).rev().filter(|_| is_reordered).collect();
        check_round_trip(&lines, &ranks, Wdl::ALL[background], span_shift, &Code::fitted(&counts));
    }

    #[test]
    fn sizes_are_summed_as_a_loop_sums_them(group: [u8; 64], spans in 0..60usize) {
        prop_assert_eq!(sum_before(&group, spans), group[4..4 + spans].iter().map(|&size| usize::from(size)).sum::<usize>());
    }
}
