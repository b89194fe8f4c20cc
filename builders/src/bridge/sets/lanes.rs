//! Vector work on the rows of a grid. A row is cut into lanes of 16 cells, and cells past its end are 0.

use crate::Cpu;

/// The cells in a lane.
pub const WIDTH: usize = 16;
/// Cells side by side, a byte each.
pub type CellLane = [u8; WIDTH];

/// What the side to play wants of the leader's tricks.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Goal {
    Most,
    Fewest,
}

impl Goal {
    /// An exclusive-or with this turns tricks into a [`merit`](Self::merit), and back.
    #[inline(always)]
    fn flip(self) -> u8 {
        if self == Goal::Most { 0 } else { u8::MAX }
    }

    /// The leader's tricks, on a scale where more is better for this side.
    #[inline(always)]
    pub fn merit(self, tricks: u8) -> u8 {
        tricks ^ self.flip()
    }

    /// The leader's tricks that have this [`merit`](Self::merit).
    #[inline(always)]
    pub fn tricks(self, merit: u8) -> u8 {
        merit ^ self.flip()
    }

    /// The better of each two cells.
    #[inline(always)]
    pub fn best(self, a: &CellLane, b: &CellLane) -> CellLane {
        match self {
            Goal::Most => std::array::from_fn(|cell| a[cell].max(b[cell])),
            Goal::Fewest => std::array::from_fn(|cell| a[cell].min(b[cell])),
        }
    }
}

/// For each number of cells that a lane can have in use, less one: all bits set in those cells, and none in the others.
const CELLS_IN_USE: [CellLane; WIDTH] = {
    let mut masks = [[0; WIDTH]; WIDTH];
    let mut last = 0;
    while last < WIDTH {
        masks[last] = (u128::MAX >> (8 * (WIDTH - 1 - last))).to_le_bytes();
        last += 1;
    }
    masks
};

/// Sets `row` to so many cells of one value.
#[inline]
pub fn fill(row: &mut Vec<CellLane>, cells: usize, value: u8) {
    let last = cells - 1;
    let in_use = &CELLS_IN_USE[last % WIDTH];
    row.clear();
    row.resize(last / WIDTH, [value; WIDTH]);
    row.push(std::array::from_fn(|cell| value & in_use[cell]));
}

/// The least and the greatest of some cells.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Extremes {
    pub fewest: u8,
    pub most: u8,
}

/// The extremes of some rows. `in_use` is a row with all bits set in its cells, and none in its padding.
#[inline]
pub fn extremes(rows: &[CellLane], in_use: &[CellLane]) -> Extremes {
    let mut fewest = [u8::MAX; WIDTH];
    let mut most = [0; WIDTH];
    for row in rows.chunks_exact(in_use.len()) {
        for (lane, in_use) in row.iter().zip(in_use) {
            // Padding must not count as the fewest tricks.
            let padded_high = std::array::from_fn(|cell| lane[cell] | !in_use[cell]);
            fewest = Goal::Fewest.best(&fewest, &padded_high);
            most = Goal::Most.best(&most, lane);
        }
    }
    Extremes { fewest: fewest.into_iter().fold(u8::MAX, u8::min), most: most.into_iter().fold(0, u8::max) }
}

/// In a [`Pick`], takes no cell. The shuffle instruction gives 0 for it, which is the least merit.
const NO_CELL: u8 = 0x80;

/// One shuffle instruction.
struct Pick {
    /// A lane of the old row.
    lane: u32,
    /// For each cell of a new lane, which cell of the old lane is offered to it.
    cells: CellLane,
}

/// Makes each cell of a new row the best of some cells of an old one, for many rows alike.
#[derive(Default)]
pub struct Shuffle {
    picks: Vec<Pick>,
    /// Where the picks of each new lane end.
    ends: Vec<u32>,
}

impl Shuffle {
    /// Plans for the old cells of each new cell.
    #[inline]
    pub fn plan<'a>(&mut self, cells: impl Iterator<Item = &'a [u32]>) {
        self.picks.clear();
        self.ends.clear();
        // The first pick of the new lane in hand.
        let mut first = 0;
        for (cell, sources) in cells.enumerate() {
            if cell % WIDTH == 0 && cell > 0 {
                first = self.picks.len();
                self.ends.push(first as u32);
            }
            let cell = cell % WIDTH;
            for &source in sources {
                // A pick offers each new cell one old cell, so a second from the same old lane needs another pick.
                let lane = source / WIDTH as u32;
                let has_room = |pick: &Pick| pick.lane == lane && pick.cells[cell] == NO_CELL;
                let pick = match self.picks[first..].iter().position(has_room) {
                    Some(pick) => first + pick,
                    None => {
                        self.picks.push(Pick { lane, cells: [NO_CELL; WIDTH] });
                        self.picks.len() - 1
                    }
                };
                self.picks[pick].cells[cell] = (source % WIDTH as u32) as u8;
            }
        }
        self.ends.push(self.picks.len() as u32);
    }

    /// Plans for one old cell for each new cell.
    pub fn plan_one_each(&mut self, sources: &[u32]) {
        self.plan(sources.iter().map(std::slice::from_ref));
    }

    /// Sets `out` to a new row for each old one of `width` lanes. No cell comes out worse than in the row `floor`.
    #[cfg_attr(
        not(target_arch = "x86_64"),
        expect(unused_variables, reason = "only x86-64 has a choice of instructions")
    )]
    pub fn apply(
        &self,
        cpu: Cpu,
        rows: &[CellLane],
        width: usize,
        goal: Goal,
        floor: &[CellLane],
        out: &mut Vec<CellLane>,
    ) {
        out.clear();
        out.resize(rows.len() / width * floor.len(), [0; WIDTH]);
        #[cfg(target_arch = "x86_64")]
        if cpu.avx2() {
            // SAFETY: `Cpu` says AVX2 only where it was detected.
            return unsafe { self.apply_avx2(rows, width, goal.flip(), floor, out) };
        }
        self.apply_plain(rows, width, goal, floor, out);
    }

    /// The picks of each new lane.
    #[inline(always)]
    fn picks_by_lane(&self) -> impl Iterator<Item = &[Pick]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| {
            let picks = &self.picks[start..end as usize];
            start = end as usize;
            picks
        })
    }

    /// One cell at a time.
    fn apply_plain(&self, rows: &[CellLane], width: usize, goal: Goal, floor: &[CellLane], out: &mut [CellLane]) {
        for (old_row, new_row) in rows.chunks_exact(width).zip(out.chunks_exact_mut(floor.len())) {
            for ((new_lane, floor), picks) in new_row.iter_mut().zip(floor).zip(self.picks_by_lane()) {
                *new_lane = *floor;
                for pick in picks {
                    for (cell, &source) in new_lane.iter_mut().zip(&pick.cells) {
                        if source != NO_CELL {
                            let offered = old_row[pick.lane as usize][usize::from(source)];
                            *cell = goal.tricks(goal.merit(*cell).max(goal.merit(offered)));
                        }
                    }
                }
            }
        }
    }

    /// Two rows at a time, one in each half of a vector. An odd row at the end is in both halves.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn apply_avx2(&self, rows: &[CellLane], width: usize, flip: u8, floor: &[CellLane], out: &mut [CellLane]) {
        use std::arch::x86_64::*;
        let both = |low: &CellLane, high: &CellLane| _mm256_set_m128i(bytemuck::cast(*high), bytemuck::cast(*low));
        let flip = _mm256_set1_epi8(flip as i8);
        for (old_rows, new_rows) in rows.chunks(2 * width).zip(out.chunks_mut(2 * floor.len())) {
            let low = &old_rows[..width];
            let high = &old_rows[old_rows.len() - width..];
            let new_high = new_rows.len() - floor.len();
            for (lane, (floor, picks)) in floor.iter().zip(self.picks_by_lane()).enumerate() {
                let mut best = _mm256_xor_si256(both(floor, floor), flip);
                for pick in picks {
                    let merits = _mm256_xor_si256(both(&low[pick.lane as usize], &high[pick.lane as usize]), flip);
                    best = _mm256_max_epu8(best, _mm256_shuffle_epi8(merits, both(&pick.cells, &pick.cells)));
                }
                [new_rows[lane], new_rows[new_high + lane]] = bytemuck::cast(_mm256_xor_si256(best, flip));
            }
        }
    }
}

/// With at most this many rows, [`column_keys`] are the columns themselves, four bits a cell.
pub const EXACT_ROWS: usize = 8;

/// A key for each column of some rows of `width` lanes, equal for equal columns.
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "only x86-64 has a choice of instructions"))]
pub fn column_keys(cpu: Cpu, rows: &[CellLane], width: usize, keys: &mut Vec<[u32; WIDTH]>) {
    #[inline(always)]
    fn hash(rows: &[CellLane], keys: &mut [[u32; WIDTH]]) {
        let factor = if rows.len() <= EXACT_ROWS * keys.len() { 16 } else { 0x9e37_79b1 };
        for row in rows.chunks_exact(keys.len()) {
            for (keys, lane) in keys.iter_mut().zip(row) {
                *keys = std::array::from_fn(|cell| keys[cell].wrapping_mul(factor).wrapping_add(lane[cell].into()));
            }
        }
    }
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn hash_avx2(rows: &[CellLane], keys: &mut [[u32; WIDTH]]) {
        hash(rows, keys);
    }
    keys.clear();
    keys.resize(width, [0; WIDTH]);
    #[cfg(target_arch = "x86_64")]
    if cpu.avx2() {
        // SAFETY: `Cpu` says AVX2 only where it was detected.
        return unsafe { hash_avx2(rows, keys) };
    }
    hash(rows, keys);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bridge::sets::classes::Classes;
    use proptest::collection::vec;
    use proptest::prelude::*;

    const COLUMNS: usize = 40;

    fn lanes(rows: &[Vec<u8>]) -> Vec<CellLane> {
        let lane = |cells: &[u8]| std::array::from_fn(|cell| cells.get(cell).copied().unwrap_or(0));
        rows.iter().flat_map(|row| row.chunks(WIDTH).map(lane)).collect()
    }

    proptest! {
        #![proptest_config(crate::seeded::cases(200))]

        #[test]
        fn a_shuffle_gives_each_cell_the_best_of_its_sources(
            rows in vec(vec(0..14u8, COLUMNS), 1..6),
            sources in vec(vec(0..COLUMNS as u32, 0..5), 1..50),
            goal in prop_oneof![Just(Goal::Most), Just(Goal::Fewest)],
            floor in 0..14u8,
        ) {
            let better = if goal == Goal::Most { u8::max } else { u8::min };
            let best = |row: &[u8], sources: &[u32]| sources.iter().map(|&cell| row[cell as usize]).fold(floor, better);
            let plain: Vec<Vec<u8>> =
                rows.iter().map(|row| sources.iter().map(|sources| best(row, sources)).collect()).collect();

            let mut shuffle = Shuffle::default();
            shuffle.plan(sources.iter().map(Vec::as_slice));
            let mut floor_row = Vec::new();
            fill(&mut floor_row, sources.len(), floor);
            for cpu in [Cpu::detect(), Cpu::PORTABLE] {
                let mut out = Vec::new();
                shuffle.apply(cpu, &lanes(&rows), COLUMNS.div_ceil(WIDTH), goal, &floor_row, &mut out);
                prop_assert_eq!(out, lanes(&plain));
            }
        }

        #[test]
        fn extremes_leave_out_the_padding(cells in vec(1..14u8, 1..COLUMNS)) {
            let mut in_use = Vec::new();
            fill(&mut in_use, cells.len(), u8::MAX);
            let plain = Extremes { fewest: *cells.iter().min().unwrap(), most: *cells.iter().max().unwrap() };
            prop_assert_eq!(extremes(&lanes(&[cells]), &in_use), plain);
        }

        /// Columns that differ in one cell at most, with few enough rows for exact keys and with more.
        #[test]
        fn columns_are_grouped_just_when_they_are_equal(
            height in 1..2 * EXACT_ROWS,
            changes in vec((0..2 * EXACT_ROWS, prop_oneof![Just(0u8), Just(1), Just(13)]), 1..COLUMNS),
        ) {
            let row = |row: usize| changes.iter().map(|&(at, value)| if at == row { value } else { 0 }).collect();
            let rows: Vec<Vec<u8>> = (0..height).map(row).collect();
            for cpu in [Cpu::detect(), Cpu::PORTABLE] {
                let mut classes = Classes::default();
                classes.group_columns(cpu, &lanes(&rows), changes.len());
                for column in 0..changes.len() {
                    let first_equal = (0..).find(|&other| rows.iter().all(|row| row[other] == row[column]));
                    prop_assert_eq!(Some(classes.kept[classes.map[column] as usize] as usize), first_equal);
                }
            }
        }
    }
}
