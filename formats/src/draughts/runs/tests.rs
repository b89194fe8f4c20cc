//! The code that works on 64 cells at a time, beside twins that take one.

use super::read::fill_between_marks;
use super::{RunCode, RunStart, Runs};
use crate::seeded::cases;
use proptest::collection::vec;
use proptest::prelude::*;

/// A value, or `None` for a cell that is not stored.
type Cell = Option<u8>;

fn words(cells: &[Cell]) -> impl Iterator<Item = [u64; 3]> {
    cells.chunks(64).map(|cells| {
        let plane = |least| cells.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(cell >= Some(least)));
        [2, 1, 0].map(plane)
    })
}

/// The cells that the runs count.
fn counted(cells: &[Cell], tight: bool) -> Vec<Cell> {
    cells.iter().copied().filter(|cell| cell.is_some() || !tight).collect()
}

/// The twin of [`Runs::find`].
fn starts_one_by_one(cells: &[Cell], tight: bool) -> Vec<RunStart> {
    let mut starts: Vec<RunStart> = Vec::new();
    for (number, cell) in (0..).zip(counted(cells, tight)) {
        match (cell, starts.last()) {
            (Some(value), None) => starts.push(RunStart::new(0, value.into())),
            (Some(value), Some(run)) if run.value() != usize::from(value) => {
                starts.push(RunStart::new(number, value.into()))
            }
            _ => {}
        }
    }
    if starts.is_empty() { vec![RunStart::new(0, 1)] } else { starts }
}

/// Short runs and long ones, of every value and of cells that are not stored.
fn cells() -> impl Strategy<Value = Vec<Cell>> {
    let length = prop_oneof![20 => 1..4usize, 10 => 1..100usize, 1 => 1..20_000usize];
    let runs = vec((proptest::option::weighted(0.7, 0..3u8), length), 1..1200);
    runs.prop_map(|runs| runs.into_iter().flat_map(|(cell, length)| std::iter::repeat_n(cell, length)).collect())
}

#[test]
fn the_example_has_the_runs_that_the_module_says() {
    let cells: Vec<Cell> = "DD..DW.WLL.D".chars().map(|letter| "LDW".find(letter).map(|value| value as u8)).collect();
    for (tight, right) in [(false, [0, 5, 8, 11]), (true, [0, 3, 5, 7])] {
        let starts = Runs::find(words(&cells), tight).starts;
        assert_eq!(starts.iter().map(|start| start.cell()).collect::<Vec<_>>(), right);
    }
}

#[test]
fn the_longest_run_comes_back() {
    let mut cells = vec![Some(0); 1 << 22];
    cells[(1 << 22) - 1] = Some(2);
    let block = Runs::find(words(&cells), false).write(false);
    let code = RunCode::new(&block).unwrap();
    assert_eq!([2, 1].map(|back| code.value(&block, (1 << 22) - back).unwrap() as u8), [0, 2]);
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn runs_are_found_as_one_cell_at_a_time_finds_them(cells in cells(), tight: bool) {
        prop_assert_eq!(Runs::find(words(&cells), tight).starts, starts_one_by_one(&cells, tight));
    }

    #[test]
    fn stored_cells_come_back_one_at_a_time_and_all_at_once(cells in cells(), tight: bool) {
        let block = Runs::find(words(&cells), tight).write(true);
        let code = RunCode::new(&block).unwrap();
        let counted = counted(&cells, tight);
        let planes = code.unpack(&block, counted.len() / 64 + 1).unwrap();
        for (number, cell) in counted.into_iter().enumerate() {
            let unpacked: u64 = planes[number / 64].iter().map(|word| word >> (number % 64) & 1).sum();
            prop_assert!(cell.is_none_or(|value| u64::from(value) == unpacked));
            prop_assert!(number % 37 != 0 || code.value(&block, number).unwrap() as u64 == unpacked);
        }
    }

    #[test]
    fn marks_are_filled_as_one_bit_at_a_time_fills_them(marks in vec(any::<[u64; 2]>(), 0..5)) {
        let mut filled = marks.clone();
        fill_between_marks(&mut filled);
        for plane in 0..2 {
            let mut truth = 0;
            for cell in 0..64 * marks.len() {
                truth ^= marks[cell / 64][plane] >> (cell % 64) & 1;
                prop_assert_eq!(filled[cell / 64][plane] >> (cell % 64) & 1, truth);
            }
        }
    }
}
