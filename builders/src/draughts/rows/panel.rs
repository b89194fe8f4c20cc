//! 256 columns of a [`Front`](super::front::Front), so that each row is one lane; and the step that decides its cells.

use super::steps::{Step, StepLists};
use crate::Cpu;
use crate::cpu::vectorised;
use crate::draughts::bits::{BitLane, LANE_BITS, LANE_WORDS, NO_BITS};
use crate::draughts::lane::Lane;
use setrograde_games::draughts::squares;

/// The rows of a panel are in groups of so many: those of one word of a set of rows.
pub const GROUP: usize = 64;

/// Which side a front is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    /// It wins a cell with one move to a decided one.
    Attacker,
    /// It loses a cell when all its moves lead to decided ones.
    Defender,
}

impl Role {
    pub fn other(self) -> Role {
        if self == Role::Attacker { Role::Defender } else { Role::Attacker }
    }
}

/// Some cells of one row of a panel.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct RowCells {
    pub row: u32,
    pub cells: BitLane,
}

impl RowCells {
    /// Appends some to a list, unless there are none. That is hard to predict, so they are always written, and kept only if so.
    #[inline(always)]
    pub fn add(list: &mut Vec<RowCells>, row: usize, cells: Lane<LANE_WORDS>) {
        let length = list.len() + usize::from(!cells.is_empty());
        list.push(RowCells { row: row as u32, cells: cells.words });
        list.truncate(length);
    }
}

/// Every row of a face, in 256 of its columns. Rows past the face's last are empty.
#[derive(Clone)]
pub struct Panel {
    /// For each square, the columns that leave it free.
    free: Box<[BitLane; 64]>,
    /// For each row, the cells that a quiet move may yet decide.
    pub open: Vec<BitLane>,
    /// For each row, the cells that are decided with the other side to move.
    pub heard: Vec<BitLane>,
    /// For each group, the rows that the next step must look at.
    pub stale: Vec<u64>,
    /// Cells that an exit decides, to be told with the next step's. In order of row, and each row must be stale.
    pub by_exits: Vec<RowCells>,
    /// The cells that the last step decided, in order of row.
    pub news: Vec<RowCells>,
    /// Where each group of rows starts in `news`, and then where the last ends.
    pub news_starts: Vec<u32>,
}

impl Panel {
    /// With nothing open, and nothing heard.
    pub fn new(rows: usize, free: Box<[BitLane; 64]>) -> Panel {
        let groups = rows.div_ceil(GROUP);
        Panel {
            free,
            open: vec![NO_BITS; groups * GROUP],
            // Our rows are the other side's columns, which come a whole panel at a time.
            heard: vec![NO_BITS; rows.next_multiple_of(LANE_BITS)],
            stale: vec![0; groups],
            by_exits: Vec::new(),
            news: Vec::new(),
            news_starts: vec![0; groups + 1],
        }
    }

    /// Has the next step look at a row.
    #[inline(always)]
    pub fn look_again(&mut self, row: usize) {
        self.stale[row / GROUP] |= 1 << (row % GROUP);
    }

    #[cfg(test)]
    pub fn is_stale(&self, row: usize) -> bool {
        self.stale[row / GROUP] >> (row % GROUP) & 1 == 1
    }

    /// Decides what it can in the stale rows, and makes that its news. Returns how many rows had open cells.
    pub fn step(&mut self, cpu: Cpu, steps: &StepLists, flying_kings: bool, role: Role) -> u64 {
        match (flying_kings, role) {
            (false, Role::Defender) => step::<false, false>(cpu, self, steps),
            (false, Role::Attacker) => step::<false, true>(cpu, self, steps),
            (true, Role::Defender) => step::<true, false>(cpu, self, steps),
            (true, Role::Attacker) => step::<true, true>(cpu, self, steps),
        }
    }
}

vectorised! {
    fn step<const FLYING: bool, const ATTACKS: bool>(cpu, panel: &mut Panel, steps: &StepLists) -> u64 {
        step_rows::<FLYING, ATTACKS>(cpu, panel, steps)
    }
}

#[inline(always)]
fn step_rows<const FLYING: bool, const ATTACKS: bool>(cpu: Cpu, panel: &mut Panel, steps: &StepLists) -> u64 {
    let Panel { free, open, heard, stale, by_exits, news, news_starts } = panel;
    let heard = &heard[..];
    // This one ends the list, and matches no row.
    by_exits.push(RowCells { row: u32::MAX, cells: NO_BITS });
    let mut next_by_exit = 0;
    let mut looked_at = 0;
    let mut found = std::mem::take(news);
    found.clear();
    for (group, (stale, open)) in stale.iter_mut().zip(open.as_chunks_mut::<GROUP>().0).enumerate() {
        for member in squares(std::mem::take(stale)) {
            let row = GROUP * group + member;
            let open = &mut open[member % GROUP];
            let by_exit = by_exits[next_by_exit];
            let has_exit = by_exit.row as usize == row;
            next_by_exit += usize::from(has_exit);
            let mut decided = cpu.lane(by_exit.cells) & cpu.all_if(has_exit);
            let undecided = cpu.lane(*open);
            if !undecided.is_empty() {
                decided |= undecided & decided_by_moves::<FLYING, ATTACKS>(cpu, steps.of(row), free, heard);
                *open = (undecided & !decided).words;
                looked_at += 1;
            }
            RowCells::add(&mut found, row, decided);
        }
        news_starts[group + 1] = found.len() as u32;
    }
    *news = found;
    by_exits.clear();
    looked_at
}

/// The columns in which the moves of one row decide it.
#[inline(always)]
pub fn decided_by_moves<const FLYING: bool, const ATTACKS: bool>(
    cpu: Cpu,
    steps: &[Step],
    free: &[BitLane; 64],
    heard: &[BitLane],
) -> Lane<LANE_WORDS> {
    // The columns with a move that the side wants: to a decided cell for the attacker, to any other for the defender.
    let mut has_good_move = cpu.lane(NO_BITS);
    // The columns in which the move in hand is legal.
    let mut is_legal = cpu.lane(NO_BITS);
    for &step in steps {
        // A slide needs the move before it to be legal too. A mask says so, since a branch could not be predicted.
        is_legal = (is_legal | cpu.all_if(!(FLYING && step.slides_on()))) & cpu.lane(free[step.square()]);
        let is_decided = cpu.lane(heard[step.row()]);
        has_good_move |= is_legal & if ATTACKS { is_decided } else { !is_decided };
    }
    if ATTACKS { has_good_move } else { !has_good_move }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::bits::{has_bit, or};
    use proptest::prelude::*;

    /// The plain twin of a step: whether it decides one cell.
    fn decides(panel: &Panel, steps: &StepLists, role: Role, row: usize, column: usize) -> bool {
        let by_exit =
            panel.by_exits.iter().any(|by_exit| by_exit.row as usize == row && has_bit(by_exit.cells, column));
        // For each legal move, whether it leads to a decided cell.
        let mut moves = Vec::new();
        let mut is_blocked = false;
        for step in steps.of(row) {
            is_blocked = (step.slides_on() && is_blocked) || !has_bit(panel.free[step.square()], column);
            if !is_blocked {
                moves.push(has_bit(panel.heard[step.row()], column));
            }
        }
        let by_moves = match role {
            Role::Attacker => moves.contains(&true),
            Role::Defender => !moves.contains(&false),
        };
        by_exit || (panel.is_stale(row) && has_bit(panel.open[row], column) && by_moves)
    }

    fn random_steps(rows: usize, flying_kings: bool, random: &mut fastrand::Rng) -> StepLists {
        StepLists::of_rows((0..rows).map(|_| {
            let count = random.usize(..5);
            let step = |number| {
                let slides_on = flying_kings && number > 0 && random.bool();
                Step::new(random.usize(..rows), random.usize(..64), slides_on)
            };
            (0..count).map(step).collect()
        }))
    }

    fn random_panel(rows: usize, random: &mut fastrand::Rng) -> Panel {
        let lane = |random: &mut fastrand::Rng| [(); 4].map(|()| random.u64(..));
        let mut panel = Panel::new(rows, Box::new([(); 64].map(|()| or(lane(random), lane(random)))));
        for row in 0..rows {
            panel.open[row] = if random.u8(..4) == 0 { NO_BITS } else { lane(random) };
            panel.heard[row] = lane(random);
            if random.bool() {
                panel.look_again(row);
                panel.by_exits.extend(random.bool().then(|| RowCells { row: row as u32, cells: lane(random) }));
            }
        }
        panel
    }

    proptest! {
        #![proptest_config(crate::seeded::cases(40))]

        #[test]
        fn a_step_agrees_with_its_plain_twin(
            rows in 1..200usize,
            flying_kings: bool,
            role in prop_oneof![Just(Role::Attacker), Just(Role::Defender)],
            seed: u64,
        ) {
            let random = &mut fastrand::Rng::with_seed(seed);
            let steps = random_steps(rows, flying_kings, random);
            let before = random_panel(rows, random);
            let mut open = before.open.clone();
            let mut news = Vec::new();
            for (row, open) in open.iter_mut().enumerate().take(rows) {
                let mut cells = NO_BITS;
                for column in (0..LANE_BITS).filter(|&column| decides(&before, &steps, role, row, column)) {
                    cells[column / 64] |= 1 << (column % 64);
                    open[column / 64] &= !(1 << (column % 64));
                }
                news.extend((cells != NO_BITS).then_some(RowCells { row: row as u32, cells }));
            }
            for cpu in Cpu::choices() {
                let mut panel = before.clone();
                panel.step(cpu, &steps, flying_kings, role);
                prop_assert_eq!(&panel.news, &news);
                prop_assert_eq!(&panel.open, &open);
                prop_assert!(panel.stale.iter().all(|&rows| rows == 0) && panel.by_exits.is_empty());
            }
        }
    }
}
