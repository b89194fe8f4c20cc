//! How a panel hears what the other side has decided.
//!
//! The other side's rows are our columns, so its news must be transposed. Our panel number n has the columns that are
//! its rows 256 n to 256 n + 255, and its panel number m has the columns that are our rows from 256 m on:
//!
//! ```text
//! its panel m, row 256 n + r, column c    →    our panel n, row 256 m + c, column r
//! ```
//!
//! A group of 64 of its rows is so one word of each of 256 of our lanes.

use super::panel::{GROUP, Panel, RowCells};
use super::steps::StepLists;
use crate::Cpu;
use crate::cpu::vectorised;
use crate::draughts::bits::{BitLane, LANE_BITS, LANE_WORDS, NO_BITS, count, is_empty, or};
use crate::draughts::transpose;
use setrograde_games::draughts::squares;

/// With this many cells in each word of a group of rows, setting each is as quick as transposing the group.
const FEW_CELLS: u64 = 8;
/// Once one row in so many has news, to look at every row again is quicker than to find those that lead to them.
pub const MANY_ROWS: usize = 4;

/// Some of 256 rows in which a panel has just heard something.
struct Changed {
    first_row: usize,
    rows: BitLane,
}

vectorised! {
    /// Gives our panel of this number the news of all the other side's, and marks the rows that it may decide.
    pub fn hear(cpu, panel: &mut Panel, number: usize, others: &[Panel], backward: &StepLists) {
        let changed = take_in(cpu, &mut panel.heard, number, others);
        mark_stale(panel, &changed, backward);
    }
}

#[inline(always)]
fn take_in(cpu: Cpu, heard: &mut [BitLane], number: usize, others: &[Panel]) -> Vec<Changed> {
    let mut changed = Vec::new();
    let (blocks, _) = heard.as_chunks_mut::<LANE_BITS>();
    for (other_number, (other, heard)) in others.iter().zip(blocks).enumerate() {
        let mut rows = NO_BITS;
        let groups = other.news_starts[LANE_WORDS * number..].windows(2).take(LANE_WORDS);
        for (word, ends) in groups.enumerate() {
            let news = &other.news[ends[0] as usize..ends[1] as usize];
            let mut any = NO_BITS;
            let mut counts = [0; LANE_WORDS];
            for news in news {
                any = or(any, news.cells);
                counts = std::array::from_fn(|part| counts[part] + u64::from(news.cells[part].count_ones()));
            }
            rows = or(rows, any);
            // The remainder changes nothing, but spares a check of bounds for each cell.
            let word = word % LANE_WORDS;
            if counts.iter().sum::<u64>() <= FEW_CELLS * any.iter().filter(|&&columns| columns != 0).count() as u64 {
                set_each_cell(heard, word, news);
            } else {
                set_by_transposing(cpu, heard, word, news, any);
            }
        }
        if !is_empty(rows) {
            changed.push(Changed { first_row: LANE_BITS * other_number, rows });
        }
    }
    changed
}

/// Adds the news of one group of rows to one word of each lane.
#[inline(always)]
fn set_each_cell(heard: &mut [BitLane; LANE_BITS], word: usize, news: &[RowCells]) {
    for RowCells { row, cells } in news {
        for (part, &columns) in cells.iter().enumerate() {
            for column in squares(columns) {
                heard[64 * part + column][word] |= 1 << (*row as usize % GROUP);
            }
        }
    }
}

/// As [`set_each_cell`], in a time that does not depend on the cells. Only the words that `any` has cells in need it.
#[inline(always)]
fn set_by_transposing(cpu: Cpu, heard: &mut [BitLane; LANE_BITS], word: usize, news: &[RowCells], any: BitLane) {
    let mut rows = [NO_BITS; GROUP];
    for RowCells { row, cells } in news {
        rows[*row as usize % GROUP] = *cells;
    }
    for (part, heard) in heard.as_chunks_mut::<64>().0.iter_mut().enumerate().filter(|&(part, _)| any[part] != 0) {
        for (lane, column) in heard.iter_mut().zip(transpose::square(cpu, |row| rows[row][part])) {
            lane[word] |= column;
        }
    }
}

/// Marks every row that has a move to a changed one.
#[inline(always)]
fn mark_stale(panel: &mut Panel, changed: &[Changed], backward: &StepLists) {
    let rows: usize = changed.iter().map(|changed| count(changed.rows) as usize).sum();
    if MANY_ROWS * rows > backward.rows() {
        return panel.stale.fill(u64::MAX);
    }
    for Changed { first_row, rows } in changed {
        for (part, &rows) in rows.iter().enumerate() {
            for row in squares(rows) {
                for step in backward.of(first_row + 64 * part + row) {
                    panel.look_again(step.row());
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::bits::has_bit;
    use crate::draughts::rows::panel::Role;
    use crate::draughts::rows::steps::Step;
    use proptest::prelude::*;

    fn empty_panel(rows: usize) -> Panel {
        Panel::new(rows, Box::new([NO_BITS; 64]))
    }

    /// The plain twin of [`hear`]: what a panel that had heard nothing now has.
    fn plain_hear(rows: usize, number: usize, others: &[Panel]) -> Vec<BitLane> {
        let mut heard = empty_panel(rows).heard;
        for (other_number, other) in others.iter().enumerate() {
            for news in other.news.iter().filter(|news| news.row as usize / LANE_BITS == number) {
                let our_column = news.row as usize % LANE_BITS;
                for column in (0..LANE_BITS).filter(|&column| has_bit(news.cells, column)) {
                    heard[LANE_BITS * other_number + column][our_column / 64] |= 1 << (our_column % 64);
                }
            }
        }
        heard
    }

    /// The panels of a face whose last step decided about so many random cells.
    fn with_news([rows, columns]: [usize; 2], cells: usize, random: &mut fastrand::Rng) -> Vec<Panel> {
        let mut panels = vec![empty_panel(rows); columns.div_ceil(LANE_BITS)];
        for _ in 0..cells {
            let row = random.usize(..rows);
            let column = random.usize(..columns);
            let panel = &mut panels[column / LANE_BITS];
            panel.open[row][column % LANE_BITS / 64] |= 1 << (column % 64);
            panel.look_again(row);
        }
        // A defender with no move loses all that is open.
        let no_steps = StepLists::of_rows(vec![Vec::new(); rows]);
        for panel in &mut panels {
            panel.step(Cpu::PORTABLE, &no_steps, false, Role::Defender);
        }
        panels
    }

    proptest! {
        #![proptest_config(crate::seeded::cases(60))]

        /// The counts of cells fall on both sides of `FEW_CELLS` and of `MANY_ROWS`.
        #[test]
        fn hearing_agrees_with_its_plain_twin(
            rows in 1..700usize,
            columns in 1..700usize,
            cells in prop_oneof![1..40usize, 1000..8000usize],
            seed: u64,
        ) {
            let random = &mut fastrand::Rng::with_seed(seed);
            let others = with_news([columns, rows], cells, random);
            let mut step = || Step::new(random.usize(..rows), 0, false);
            let forward = StepLists::of_rows((0..rows).map(|_| vec![step(), step()]));
            for number in 0..columns.div_ceil(LANE_BITS) {
                let heard = plain_hear(rows, number, &others);
                for cpu in Cpu::choices() {
                    let mut panel = empty_panel(rows);
                    hear(cpu, &mut panel, number, &others, &forward.reversed());
                    prop_assert_eq!(&panel.heard, &heard);
                    for row in 0..rows {
                        let leads_to_news = forward.of(row).iter().any(|step| heard[step.row()] != NO_BITS);
                        prop_assert!(panel.is_stale(row) || !leads_to_news, "row {} would be missed", row);
                    }
                }
            }
        }
    }
}
