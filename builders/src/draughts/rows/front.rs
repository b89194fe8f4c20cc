//! One side's part in finding the positions that an attacker wins: its undecided cells, and what it has heard of the
//! other side's. A face is cut into panels of 256 columns, which threads take apart.

use super::columns::Columns;
use super::steps::{Lists, Steps};
use crate::Cpu;
use crate::draughts::bits::{Lane, lane_at, transpose_blocks, vectorised};
use rayon::prelude::*;
use setrograde_games::draughts::squares;

const ZERO: Lane = [0; 4];
/// Below this many cells in a block of 64 rows, setting each is quicker than transposing the block.
const FEW_CELLS: u32 = 100;
/// A thread takes at least so many lanes at a time.
const LEAST_SHARE: usize = 1 << 16;

#[inline(always)]
fn each(a: Lane, b: Lane, combine: impl Fn(u64, u64) -> u64) -> Lane {
    [combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])]
}

#[inline(always)]
fn is_zero(lane: Lane) -> bool {
    lane[0] | lane[1] | lane[2] | lane[3] == 0
}

pub struct Panel {
    /// For each square, the columns that leave it free.
    free: Box<[Lane; 64]>,
    /// The cells that a quiet move may yet decide.
    pub open: Vec<Lane>,
    /// The cells that are decided with the other side to move.
    heard: Vec<Lane>,
    /// A bit for each row that must be looked at again.
    stale: Vec<u64>,
    /// Cells that an exit decides, to be told with the next step's; by row.
    pub ready: Vec<(u32, Lane)>,
    /// The cells that the last step decided; by row.
    pub fresh: Vec<(u32, Lane)>,
    /// Where each run of 64 rows starts in `fresh`.
    starts: Vec<u32>,
}

impl Panel {
    #[inline]
    pub fn look_again(&mut self, row: usize) {
        self.stale[row / 64] |= 1 << (row % 64);
    }
}

pub struct Front<'a> {
    cpu: Cpu,
    steps: &'a Steps,
    flying: bool,
    /// The attacker needs one move to a decided cell; the defender is decided when all its moves lead to one.
    pub attacks: bool,
    pub panels: Vec<Panel>,
}

impl<'a> Front<'a> {
    pub fn new(
        cpu: Cpu,
        steps: &'a Steps,
        flying: bool,
        attacks: bool,
        columns: &Columns,
        band: usize,
        span: usize,
    ) -> Self {
        let (words, rows) = (columns.band(band), steps.forward.rows());
        let panel = |first: usize| {
            let mut free = Box::new([ZERO; 64]);
            (0..span)
                .for_each(|square| free[square] = lane_at(columns.occupied(square, &words), first).map(|word| !word));
            let (open, heard) = (vec![ZERO; rows.next_multiple_of(64)], vec![ZERO; rows.next_multiple_of(256)]);
            let (stale, starts) = (vec![0; rows.div_ceil(64)], vec![0; rows.div_ceil(64) + 1]);
            Panel { free, open, heard, stale, ready: Vec::new(), fresh: Vec::new(), starts }
        };
        Front { cpu, steps, flying, attacks, panels: (0..words.len()).step_by(4).map(panel).collect() }
    }

    fn for_each_panel(&mut self, work: impl Fn(usize, &mut Panel) -> u64 + Sync) -> u64 {
        let share = LEAST_SHARE.div_ceil(self.steps.forward.rows());
        if self.panels.len() < 2 * share {
            return self.panels.iter_mut().enumerate().map(|(number, panel)| work(number, panel)).sum();
        }
        self.panels.par_iter_mut().enumerate().with_min_len(share).map(|(number, panel)| work(number, panel)).sum()
    }

    /// Decides what can be decided from what it has heard. Returns how many rows of panels it looked at.
    pub fn step(&mut self) -> u64 {
        let (cpu, steps, flying, attacks) = (self.cpu, &self.steps.forward, self.flying, self.attacks);
        self.for_each_panel(|_, panel| match (flying, attacks) {
            (false, false) => step::<false, false>(cpu, panel, steps),
            (false, true) => step::<false, true>(cpu, panel, steps),
            (true, false) => step::<true, false>(cpu, panel, steps),
            (true, true) => step::<true, true>(cpu, panel, steps),
        })
    }

    pub fn has_news(&self) -> bool {
        self.panels.iter().any(|panel| !panel.fresh.is_empty())
    }

    /// Takes in what the other side's last step decided.
    pub fn hear(&mut self, other: &Front) {
        let (cpu, backward) = (self.cpu, self.steps.backward());
        if other.has_news() {
            self.for_each_panel(|number, panel| hear(cpu, panel, number, &other.panels, backward));
        }
    }
}

vectorised! {
    fn step<const FLYING: bool, const ATTACKS: bool>(cpu, panel: &mut Panel, steps: &Lists) -> u64 {
        let Panel { free, open, heard, stale, ready, fresh, starts } = panel;
        let (mut looked_at, mut ready, heard) = (0, std::mem::take(ready).into_iter().peekable(), &heard[..]);
        fresh.clear();
        for (group, stale) in stale.iter_mut().enumerate() {
            for row in squares(std::mem::take(stale)) {
                let (row, mut decided) = (64 * group + row, ZERO);
                if !is_zero(open[row]) {
                    let (mut found, mut path) = (ZERO, ZERO);
                    for &step in steps.of(row) {
                        let fresh_start = if FLYING && step.slides_on() { 0 } else { u64::MAX };
                        path = each(path, free[step.square()], |path, free| (path | fresh_start) & free);
                        let moves = each(heard[step.row()], path, |heard, path| path & if ATTACKS { heard } else { !heard });
                        found = each(found, moves, |found, moves| found | moves);
                    }
                    decided = each(open[row], found, |open, found| open & if ATTACKS { found } else { !found });
                    looked_at += 1;
                }
                if let Some((_, cells)) = ready.next_if(|cells| cells.0 as usize == row) {
                    decided = each(decided, cells, |decided, cells| decided | cells);
                }
                open[row] = each(open[row], decided, |open, decided| open & !decided);
                // Whether a row has news is hard to predict, so it is always written, and kept only if so.
                fresh.push((row as u32, decided));
                fresh.truncate(fresh.len() - usize::from(is_zero(decided)));
            }
            starts[group + 1] = fresh.len() as u32;
        }
        looked_at
    }
}

vectorised! {
    fn hear(cpu, panel: &mut Panel, number: usize, others: &[Panel], backward: &Lists) -> u64 {
        let (mut changed, mut count) = (Vec::new(), 0);
        for (first_row, (other, heard)) in (0..).step_by(256).zip(others.iter().zip(panel.heard.as_chunks_mut::<256>().0)) {
            let mut rows = ZERO;
            for (word, ends) in other.starts[4 * number..].windows(2).take(4).enumerate() {
                let news = &other.fresh[ends[0] as usize..ends[1] as usize];
                let mut cells = 0;
                for (_, lane) in news {
                    rows = each(rows, *lane, |rows, lane| rows | lane);
                    cells += lane[0].count_ones() + lane[1].count_ones() + lane[2].count_ones() + lane[3].count_ones();
                }
                if cells < FEW_CELLS {
                    for (row, lane) in news {
                        for (part, &columns) in lane.iter().enumerate() {
                            squares(columns).for_each(|column| heard[64 * part + column][word & 3] |= 1 << (row % 64));
                        }
                    }
                } else {
                    let mut block = [ZERO; 64];
                    news.iter().for_each(|(row, lane)| block[*row as usize % 64] = *lane);
                    transpose_blocks(&mut block);
                    for (column, lane) in block.iter().enumerate() {
                        (0..4).for_each(|part| heard[64 * part + column][word & 3] |= lane[part]);
                    }
                }
            }
            if !is_zero(rows) {
                count += rows.iter().map(|word| word.count_ones() as usize).sum::<usize>();
                changed.push((first_row, rows));
            }
        }
        if 4 * count > backward.rows() {
            panel.stale.fill(u64::MAX);
            return 0;
        }
        for (first_row, rows) in changed {
            for (first_row, rows) in (first_row..).step_by(64).zip(rows) {
                for row in squares(rows) {
                    backward.of(first_row + row).iter().for_each(|step| panel.look_again(step.row()));
                }
            }
        }
        0
    }
}
