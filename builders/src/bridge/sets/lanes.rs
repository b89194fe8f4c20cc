//! Vector work on the rows of a grid. A row is cut into lanes of 16 cells, and cells past its end are 0.

use crate::Cpu;

pub const WIDTH: usize = 16;
pub type Lane = [u8; WIDTH];

/// What the side to play wants of the leader's tricks.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Goal {
    Most,
    Fewest,
}

impl Goal {
    /// Cells under exclusive-or with this are better when they are larger.
    #[inline(always)]
    pub fn flip(self) -> u8 {
        if self == Goal::Most { 0 } else { u8::MAX }
    }

    #[inline(always)]
    pub fn best(self, a: &Lane, b: &Lane) -> Lane {
        match self {
            Goal::Most => std::array::from_fn(|cell| a[cell].max(b[cell])),
            Goal::Fewest => std::array::from_fn(|cell| a[cell].min(b[cell])),
        }
    }
}

/// A pick with this bit takes no cell.
const NO_CELL: u8 = 0x80;

/// Makes each cell of a new row the best of some cells of an old one, for many rows alike.
#[derive(Default)]
pub struct Shuffle {
    /// An old lane, and which of its cells goes to each cell of a new lane.
    picks: Vec<(u32, Lane)>,
    /// Where the picks of each new lane end.
    ends: Vec<u32>,
}

impl Shuffle {
    /// Plans for the old cells of each new cell.
    #[inline]
    pub fn plan<'a>(&mut self, cells: impl Iterator<Item = &'a [u32]>) {
        self.picks.clear();
        self.ends.clear();
        let mut first = 0;
        for (cell, sources) in cells.enumerate() {
            if cell % WIDTH == 0 && cell > 0 {
                first = self.picks.len();
                self.ends.push(first as u32);
            }
            for &source in sources {
                let (lane, cell) = (source / WIDTH as u32, cell % WIDTH);
                let free = self.picks[first..].iter().position(|pick| pick.0 == lane && pick.1[cell] == NO_CELL);
                let pick = free.map(|pick| first + pick).unwrap_or_else(|| {
                    self.picks.push((lane, [NO_CELL; WIDTH]));
                    self.picks.len() - 1
                });
                self.picks[pick].1[cell] = (source % WIDTH as u32) as u8;
            }
        }
        self.ends.push(self.picks.len() as u32);
    }

    /// Plans for one old cell for each new cell.
    pub fn plan_one_each(&mut self, sources: &[u32]) {
        self.plan(sources.iter().map(std::slice::from_ref));
    }

    /// Appends a new row for each of `rows`. No cell comes out worse than in `floor`.
    pub fn apply(&self, cpu: Cpu, rows: &[Lane], lanes: usize, goal: Goal, floor: &[Lane], out: &mut Vec<Lane>) {
        let start = out.len();
        out.resize(start + rows.len() / lanes * floor.len(), [0; WIDTH]);
        #[cfg(target_arch = "x86_64")]
        if cpu.avx2() {
            // SAFETY: `Cpu` says AVX2 only where it was detected.
            return unsafe { self.apply_avx2(rows, lanes, goal.flip(), floor, &mut out[start..]) };
        }
        let flip = goal.flip();
        for (row, out) in rows.chunks_exact(lanes).zip(out[start..].chunks_exact_mut(floor.len())) {
            for ((out, floor), picks) in out.iter_mut().zip(floor).zip(self.picks_by_lane()) {
                *out = *floor;
                for (lane, pick) in picks {
                    for (cell, &source) in out.iter_mut().zip(pick).filter(|(_, source)| **source != NO_CELL) {
                        *cell = (*cell ^ flip).max(row[*lane as usize][usize::from(source)] ^ flip) ^ flip;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn picks_by_lane(&self) -> impl Iterator<Item = &[(u32, Lane)]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.picks[std::mem::replace(&mut start, end) as usize..end as usize])
    }

    /// Two rows at a time, one in each half of a vector.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn apply_avx2(&self, rows: &[Lane], lanes: usize, flip: u8, floor: &[Lane], out: &mut [Lane]) {
        use std::arch::x86_64::*;
        let both = |low: &Lane, high: &Lane| _mm256_set_m128i(bytemuck::cast(*high), bytemuck::cast(*low));
        let flip = _mm256_set1_epi8(flip as i8);
        for (rows, out) in rows.chunks(2 * lanes).zip(out.chunks_mut(2 * floor.len())) {
            let (low, high, high_start) = (&rows[..lanes], &rows[rows.len() - lanes..], out.len() - floor.len());
            for (lane, (floor, picks)) in floor.iter().zip(self.picks_by_lane()).enumerate() {
                let mut best = _mm256_xor_si256(both(floor, floor), flip);
                for (source, pick) in picks {
                    let cells = _mm256_xor_si256(both(&low[*source as usize], &high[*source as usize]), flip);
                    best = _mm256_max_epu8(best, _mm256_shuffle_epi8(cells, both(pick, pick)));
                }
                [out[lane], out[high_start + lane]] = bytemuck::cast(_mm256_xor_si256(best, flip));
            }
        }
    }
}

/// With at most this many rows, [`column_keys`] are the columns themselves, four bits a cell.
pub const EXACT_ROWS: usize = 8;

/// A key for each column, equal for equal columns.
pub fn column_keys(cpu: Cpu, rows: &[Lane], lanes: usize, keys: &mut Vec<[u32; WIDTH]>) {
    #[inline(always)]
    fn hash(rows: &[Lane], keys: &mut [[u32; WIDTH]]) {
        let factor = if rows.len() <= EXACT_ROWS * keys.len() { 16 } else { 0x9e37_79b1 };
        for row in rows.chunks_exact(keys.len()) {
            for (keys, lane) in keys.iter_mut().zip(row) {
                *keys = std::array::from_fn(|cell| keys[cell].wrapping_mul(factor).wrapping_add(lane[cell].into()));
            }
        }
    }
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn hash_avx2(rows: &[Lane], keys: &mut [[u32; WIDTH]]) {
        hash(rows, keys);
    }
    keys.clear();
    keys.resize(lanes, [0; WIDTH]);
    #[cfg(target_arch = "x86_64")]
    if cpu.avx2() {
        // SAFETY: `Cpu` says AVX2 only where it was detected.
        return unsafe { hash_avx2(rows, keys) };
    }
    hash(rows, keys);
}
