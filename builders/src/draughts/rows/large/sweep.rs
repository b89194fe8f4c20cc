//! One role's step in one panel of a large face, which is a column of its blocks.
//!
//! It is the step of a [`Panel`](crate::draughts::rows::panel::Panel), except that what has been heard is not kept. The
//! blocks of it that the step will read are transposed afresh from the other face.

use super::block::{Block, Distances, Plane};
use super::matrix::Matrix;
use crate::Cpu;
use crate::cpu::vectorised;
use crate::draughts::bits::{BitLane, LANE_BITS, LANE_WORDS, NO_BITS, and, count, is_empty, or};
use crate::draughts::crew::lock;
use crate::draughts::rows::columns::Columns;
use crate::draughts::rows::news::MANY_ROWS;
use crate::draughts::rows::panel::{Role, decided_by_moves};
use crate::draughts::rows::steps::{StepLists, Steps};
use crate::draughts::transpose;
use setrograde_games::draughts::{Rules, squares};
use std::sync::Mutex;

/// One role's steps in every panel of a face.
pub struct Sweep<'a> {
    pub cpu: Cpu,
    pub rules: &'a Rules,
    pub role: Role,
    pub ours: &'a Matrix,
    /// The face with the other side to move, which may be the same.
    pub theirs: &'a Matrix,
    pub steps: &'a Steps,
    /// Our columns are this band of `columns`.
    pub columns: &'a Columns,
    pub band: usize,
    pub ply: u16,
    /// Whether to look at every row, since there is no telling what has been heard before.
    pub is_first: bool,
    /// Room for what a panel hears, which each step borrows.
    pub spare: &'a Mutex<Vec<Vec<Plane>>>,
}

/// What a step did.
#[derive(Default)]
pub struct Stepped {
    /// The rows with open cells that it looked at.
    pub rows: u64,
    pub has_decided: bool,
}

/// The rows of a set with a lane for each block.
#[inline(always)]
fn for_each_row(rows: BitLane, mut visit: impl FnMut(usize)) {
    for (part, word) in rows.into_iter().enumerate() {
        for member in squares(word) {
            visit(64 * part + member);
        }
    }
}

/// What one step must look at.
struct Stale {
    /// For each block down the panel, some of its rows.
    rows: Vec<BitLane>,
    /// For each block, whether a move from those rows may lead into it.
    is_read: Vec<bool>,
}

impl Sweep<'_> {
    /// Takes the other side's news, and finds the rows that have a move to any of it.
    fn stale(&self, panel: usize) -> Option<Stale> {
        let blocks = self.ours.down;
        // Their block in row `panel` and column n has our rows of block n as its columns.
        let take_news = |block| self.theirs.block(panel, block).get().take_news(self.role.other());
        let changed: Vec<BitLane> = (0..blocks).map(take_news).collect();
        let changes: usize = changed.iter().map(|&rows| count(rows) as usize).sum();
        if self.is_first || MANY_ROWS * changes > self.steps.forward.rows() {
            return Some(Stale { rows: vec![[u64::MAX; LANE_WORDS]; blocks], is_read: vec![true; blocks] });
        }
        if changes == 0 {
            return None;
        }
        let mut stale = Stale { rows: vec![NO_BITS; blocks], is_read: vec![false; blocks] };
        let words = stale.rows.as_flattened_mut();
        for (block, &rows) in changed.iter().enumerate() {
            for_each_row(rows, |row| {
                for step in self.steps.backward().of(LANE_BITS * block + row) {
                    words[step.row() / 64] |= 1 << (step.row() % 64);
                }
            });
        }
        // With a change or more to a block, nearly every block is read.
        if changes > blocks {
            stale.is_read.fill(true);
            return Some(stale);
        }
        for (block, &rows) in stale.rows.iter().enumerate() {
            for_each_row(rows, |row| {
                for step in self.steps.forward.of(LANE_BITS * block + row) {
                    stale.is_read[step.row() / LANE_BITS] = true;
                }
            });
        }
        Some(stale)
    }

    /// Decides what follows in one panel from all that the other side has decided.
    pub fn step(&self, panel: usize) -> Stepped {
        let Some(stale) = self.stale(panel) else { return Stepped::default() };
        let mut heard = lock(self.spare).pop().unwrap_or_default();
        heard.resize(heard.len().max(self.ours.down), [NO_BITS; LANE_BITS]);
        for block in (0..self.ours.down).filter(|&block| stale.is_read[block]) {
            if self.ply == 0 && self.ours.distances == Distances::InJournal {
                // A journal's cells of this ply do not wait, and must not be heard of yet.
                heard[block].fill(NO_BITS);
            } else {
                hear(self.cpu, self.theirs.block(panel, block).get(), self.role.other(), &mut heard[block]);
            }
        }

        let free = self.columns.free(self.rules.board, self.band, LANE_WORDS * panel);
        let moves = Moves { steps: &self.steps.forward, free: &free, heard: heard.as_flattened(), ply: self.ply };
        let step_block = match (self.rules.flying_kings, self.role) {
            (false, Role::Defender) => step_block::<false, false>,
            (false, Role::Attacker) => step_block::<false, true>,
            (true, Role::Defender) => step_block::<true, false>,
            (true, Role::Attacker) => step_block::<true, true>,
        };
        let mut stepped = Stepped::default();
        for (block, &rows) in stale.rows.iter().enumerate().filter(|(_, rows)| !is_empty(**rows)) {
            step_block(self.cpu, self.ours.block(block, panel).get(), LANE_BITS * block, rows, &moves, &mut stepped);
        }
        lock(self.spare).push(heard);
        stepped
    }
}

vectorised! {
    /// Transposes what a role has decided in one of the other side's blocks.
    fn hear(cpu, theirs: &Block, role: Role, heard: &mut Plane) {
        // The block is seldom in the processor's cache, so it is read from end to end, which memory does fastest.
        let mut told = [NO_BITS; LANE_BITS];
        let mut any = NO_BITS;
        for (row, lane) in told.iter_mut().enumerate() {
            *lane = theirs.told(role, row);
            any = or(any, *lane);
        }
        for (part, heard) in heard.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            if any[part] == 0 {
                heard.fill(NO_BITS);
                continue;
            }
            for (word, told) in told.as_chunks::<64>().0.iter().enumerate() {
                for (lane, column) in heard.iter_mut().zip(transpose::square(cpu, |row| told[row][part])) {
                    lane[word] = column;
                }
            }
        }
    }
}

/// What the blocks of one step share.
struct Moves<'a> {
    steps: &'a StepLists,
    free: &'a [BitLane; 64],
    heard: &'a [BitLane],
    ply: u16,
}

vectorised! {
    fn step_block<const FLYING: bool, const ATTACKS: bool>(
        cpu, block: &mut Block, first_row: usize, rows: BitLane, moves: &Moves, stepped: &mut Stepped,
    ) {
        let role = if ATTACKS { Role::Attacker } else { Role::Defender };
        // The open cells are all fetched first, so that the waits for memory overlap.
        let mut open_rows = [0u8; LANE_BITS + 1];
        let mut found = 0;
        for (part, word) in rows.into_iter().enumerate() {
            for row in squares(word).map(|member| 64 * part + member) {
                open_rows[found] = row as u8;
                found += usize::from(!is_empty(block.open(role, row)));
            }
        }
        stepped.rows += found as u64;
        for row in open_rows[..found].iter().map(|&row| usize::from(row)) {
            let by_moves = decided_by_moves::<FLYING, ATTACKS>(cpu, moves.steps.of(first_row + row), moves.free, moves.heard).words;
            let cells = and(block.open(role, row), by_moves);
            if !is_empty(cells) {
                block.decide(role, row, cells, moves.ply);
                stepped.has_decided = true;
            }
        }
    }
}

vectorised! {
    /// [`Block::release`] for one row of blocks.
    pub fn release(cpu, matrix: &Matrix, down: usize, ply: u16) -> bool {
        let mut is_busy = false;
        for across in 0..matrix.across {
            is_busy |= matrix.block(down, across).get().release(ply);
        }
        is_busy
    }
}
