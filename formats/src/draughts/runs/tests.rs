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

/// The twin of [`Runs::find`].
fn starts_one_by_one(cells: &[Cell]) -> Vec<RunStart> {
    let mut starts: Vec<RunStart> = Vec::new();
    for (number, cell) in (0..).zip(cells.iter().copied()) {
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
    let starts = Runs::find(words(&cells)).starts;
    assert_eq!(starts.iter().map(|start| start.cell()).collect::<Vec<_>>(), [0, 5, 8, 11]);
}

#[test]
fn the_longest_run_comes_back() {
    let mut cells = vec![Some(0); 1 << 22];
    cells[(1 << 22) - 1] = Some(2);
    let block = Runs::find(words(&cells)).write(false);
    let code = RunCode::new(&block).unwrap();
    assert_eq!(code.unpack(&block, 1 << 16).unwrap().last(), Some(&[1 << 63; 2]));
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn runs_are_found_as_one_cell_at_a_time_finds_them(cells in cells()) {
        prop_assert_eq!(Runs::find(words(&cells)).starts, starts_one_by_one(&cells));
    }

    #[test]
    fn stored_cells_come_back(cells in cells()) {
        let block = Runs::find(words(&cells)).write(true);
        let code = RunCode::new(&block).unwrap();
        let planes = code.unpack(&block, cells.len() / 64 + 1).unwrap();
        for (number, cell) in cells.into_iter().enumerate() {
            let unpacked: u64 = planes[number / 64].iter().map(|word| word >> (number % 64) & 1).sum();
            prop_assert!(cell.is_none_or(|value| u64::from(value) == unpacked));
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
