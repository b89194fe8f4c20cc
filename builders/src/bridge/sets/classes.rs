//! Finding the classes of one suit whose slices of a grid are equal.

use super::lanes::{EXACT_ROWS, Lane, WIDTH, column_keys};
use super::slots::{Slots, mix};
use crate::Cpu;

#[derive(Default)]
pub struct Classes {
    /// The merged class of each class, numbered by first use.
    pub map: Vec<u32>,
    /// The first class of each merged one.
    pub kept: Vec<u32>,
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

    /// Groups the longest suit's classes, which are the columns of `rows`.
    pub fn group_columns(&mut self, cpu: Cpu, rows: &[Lane], count: usize) -> bool {
        let lanes = count.div_ceil(WIDTH);
        column_keys(cpu, rows, lanes, &mut self.keys);
        if rows.len() <= EXACT_ROWS * lanes {
            return self.group(count, |_, _| true);
        }
        self.group(count, |a, b| rows.as_flattened().chunks_exact(lanes * WIDTH).all(|row| row[a] == row[b]))
    }

    /// Groups the `count` classes of another suit, in which a step is `inner` entries of `row_of`, and removes the
    /// slices of those that merged.
    pub fn merge_slices(&mut self, row_of: &mut Vec<u32>, count: usize, inner: usize) -> bool {
        self.keys.clear();
        self.keys.resize(count.div_ceil(WIDTH), [0; WIDTH]);
        let stir = |key: u32, &row: &u32| (key.rotate_left(5) ^ row).wrapping_mul(0x9e37_79b1);
        for layer in row_of.chunks_exact(count * inner) {
            let keys = self.keys.as_flattened_mut().iter_mut();
            match inner {
                1 => keys.zip(layer).for_each(|(key, row)| *key = stir(*key, row)),
                _ => keys.zip(layer.chunks_exact(inner)).for_each(|(key, run)| *key = run.iter().fold(*key, stir)),
            }
        }
        let same = |a: usize, b: usize| {
            let same_run = |layer: &[u32]| (0..inner).all(|at| layer[a * inner + at] == layer[b * inner + at]);
            row_of.chunks_exact(count * inner).all(same_run)
        };
        if !self.group(count, same) {
            return false;
        }
        let mut end = 0;
        for layer in (0..row_of.len()).step_by(count * inner) {
            for start in self.kept.iter().map(|&class| layer + class as usize * inner) {
                (0..inner).for_each(|at| row_of[end + at] = row_of[start + at]);
                end += inner;
            }
        }
        row_of.truncate(end);
        true
    }
}
