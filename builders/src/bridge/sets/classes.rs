//! Finding the classes of one suit whose slices of a grid are equal.

use super::lanes::{CellLane, EXACT_ROWS, WIDTH, column_keys};
use super::slots::{Slots, mix};
use crate::Cpu;

/// Spreads a row's number over all the bits of a hash.
const SPREAD: u32 = 0x85eb_ca6b;

/// Mixes one more word into the key of a slice.
#[inline(always)]
fn stir(key: u32, word: u32) -> u32 {
    (key.rotate_left(5) ^ word).wrapping_mul(0x9e37_79b1)
}

/// The classes of one suit, grouped by their slices.
#[derive(Default)]
pub struct Classes {
    /// The merged class of each class, numbered by first use.
    pub map: Vec<u32>,
    /// The first class of each merged one.
    pub kept: Vec<u32>,
    /// A hash of each class's slice.
    keys: Vec<[u32; WIDTH]>,
    unique: Slots,
}

impl Classes {
    /// Groups the first `count` keys. Returns whether any classes merged.
    #[inline(always)]
    fn group(&mut self, count: usize, same: impl Fn(usize, usize) -> bool) -> bool {
        let keys = &self.keys.as_flattened()[..count];
        self.map.clear();
        self.kept.clear();
        // A few keys are quicker to scan than to index.
        let few = count <= 8;
        if !few {
            self.unique.reset(count);
        }
        for (class, &key) in keys.iter().enumerate() {
            let is = |merged: usize| keys[self.kept[merged] as usize] == key && same(self.kept[merged] as usize, class);
            let merged = match few {
                true => (0..self.kept.len()).find(|&merged| is(merged)).map(|merged| merged as u32),
                false => self.unique.find(mix(0, key.into()), is).ok(),
            };
            self.map.push(merged.unwrap_or_else(|| {
                self.kept.push(class as u32);
                self.kept.len() as u32 - 1
            }));
        }
        self.kept.len() < count
    }

    #[inline(always)]
    fn clear_keys(&mut self, count: usize) {
        self.keys.clear();
        self.keys.resize(count.div_ceil(WIDTH), [0; WIDTH]);
    }

    /// Groups the classes of an axis of `row_of`, whose keys are ready.
    #[inline(always)]
    fn group_slices(&mut self, row_of: &[u32], inner: usize, count: usize) -> bool {
        self.group(count, |a, b| {
            let same_run = |layer: &[u32]| (0..inner).all(|at| layer[a * inner + at] == layer[b * inner + at]);
            row_of.chunks_exact(count * inner).all(same_run)
        })
    }

    /// Groups the longest suit's classes, which are the columns of `rows`.
    pub fn group_columns(&mut self, cpu: Cpu, rows: &[CellLane], count: usize) -> bool {
        let lanes = count.div_ceil(WIDTH);
        column_keys(cpu, rows, lanes, &mut self.keys);
        if rows.len() <= EXACT_ROWS * lanes {
            return self.group(count, |_, _| true);
        }
        self.group(count, |a, b| rows.as_flattened().chunks_exact(lanes * WIDTH).all(|row| row[a] == row[b]))
    }
}

/// As [`merge_slices`], for one axis with so many classes. In each layer of `row_of`, a class is `inner` entries in a row.
pub fn merge_axis(classes: &mut Classes, row_of: &mut Vec<u32>, inner: usize, count: usize) {
    classes.clear_keys(count);
    let keys = classes.keys.as_flattened_mut();
    for layer in row_of.chunks_exact(count * inner) {
        if inner == 1 {
            keys.iter_mut().zip(layer).for_each(|(key, &row)| *key = stir(*key, row));
            continue;
        }
        for (key, run) in keys.iter_mut().zip(layer.chunks_exact(inner)) {
            *key = stir(
                *key,
                run.iter().fold(0, |hash: u32, &row| hash.rotate_left(7).wrapping_add(row.wrapping_mul(SPREAD))),
            );
        }
    }
    if !classes.group_slices(row_of, inner, count) {
        return;
    }
    // Kept entries only move towards the start, so this can be done in place.
    let entries = row_of.as_mut_slice();
    let mut end = 0;
    for layer in (0..entries.len()).step_by(count * inner) {
        for start in classes.kept.iter().map(|&class| layer + class as usize * inner) {
            match inner {
                1 => entries[end] = entries[start],
                _ => entries.copy_within(start..start + inner, end),
            }
            end += inner;
        }
    }
    row_of.truncate(end);
}

/// Groups the classes of the three other suits, which are the axes of `row_of`, and removes the slices of those that
/// merged. A merge on one axis changes no equality on another, so one pass finds the keys of all three.
pub fn merge_slices(suits: &mut [Classes; 3], row_of: &mut Vec<u32>, size: [usize; 3]) {
    for (classes, count) in suits.iter_mut().zip(size) {
        classes.clear_keys(count);
    }
    let [first_keys, second_keys, third_keys] = suits.each_mut().map(|classes| classes.keys.as_flattened_mut());
    for (layer, third_key) in row_of.chunks_exact(size[0] * size[1]).zip(third_keys) {
        for (run, second_key) in layer.chunks_exact(size[0]).zip(&mut *second_keys) {
            // A whole run lies in one slice of each later axis, so those take one hash of it.
            let mut run_hash = 0u32;
            for (&row, first_key) in run.iter().zip(&mut *first_keys) {
                let row = row.wrapping_mul(SPREAD);
                *first_key = stir(*first_key, row);
                run_hash = run_hash.rotate_left(7).wrapping_add(row);
            }
            *second_key = stir(*second_key, run_hash);
            *third_key = stir(*third_key, run_hash);
        }
    }
    // On each axis, a class is `inner` entries in a row, again and again.
    let mut inner = 1;
    let mut merged = false;
    for (classes, count) in suits.iter_mut().zip(size) {
        merged |= classes.group_slices(row_of, inner, count);
        inner *= count;
    }
    if !merged {
        return;
    }
    // Kept entries only move towards the start, so this can be done in place.
    let mut end = 0;
    for &third in &suits[2].kept {
        for start in suits[1].kept.iter().map(|&second| (third as usize * size[1] + second as usize) * size[0]) {
            for &first in &suits[0].kept {
                row_of[end] = row_of[start + first as usize];
                end += 1;
            }
        }
    }
    row_of.truncate(end);
}
