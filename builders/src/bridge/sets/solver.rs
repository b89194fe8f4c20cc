//! Solves a shape by taking back one trick, from the fourth hand to the leader.

use super::forest::Tree;
use super::grid::{Chooser, Grid, Workshop};
use super::lanes::Goal;
use super::play::{Play, Zone};
use crate::Cpu;
use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::bridge::{Classifier, Lengths, Shape, Solution, Tables};

/// Stands for a suit that there is none of, or that no longer matters.
const NO_SUIT: u8 = 4;
/// Moments are also limited by number, since neighbouring shapes find nearly all the repeats.
const BYTES_A_MOMENT: usize = 3800;

/// A moment in a trick. Many shapes pass through the same one.
#[derive(Clone, Copy)]
struct Moment {
    /// The [`Lengths::digits`] of each suit, the first lowest.
    suits: u64,
    trumps: u8,
    turn: u8,
    led: u8,
    winner: u8,
    winning_suit: u8,
}

impl Moment {
    #[inline(always)]
    fn key(&self) -> (u64, u16) {
        let rest = [self.trumps, self.turn, self.led, self.winner, self.winning_suit];
        (self.suits, rest.into_iter().fold(0, |key, field| key << 3 | u16::from(field)))
    }

    #[inline(always)]
    fn digits(&self, suit: u8) -> u16 {
        (u128::from(self.suits) >> (16 * suit)) as u16
    }

    fn lengths(&self, suit: usize) -> Lengths {
        Lengths::from_digits(self.digits(suit as u8))
    }

    #[inline(always)]
    fn mover_holds(&self, suit: u8) -> bool {
        self.digits(suit) & 0xf000 >> (4 * self.turn) != 0
    }

    #[inline(always)]
    fn after(self, suit: u8, wins: bool) -> Moment {
        let (suits, turn) = (self.suits - (0x1000 >> (4 * self.turn) << (16 * suit)), self.turn + 1);
        // Forgetting the suits that no later seat holds makes more moments the same.
        let if_held = |suit| if u32::from(self.digits(suit)) & 0xffff >> (4 * turn) == 0 { NO_SUIT } else { suit };
        let led = if_held(if self.turn == 0 { suit } else { self.led });
        let (winner, winning_suit) = if wins { (self.turn, suit) } else { (self.winner, self.winning_suit) };
        Moment { suits, trumps: self.trumps, turn, led, winner, winning_suit: if_held(winning_suit) }
    }
}

/// Solves shapes. What it remembers between them changes its speed, never a result.
pub struct Solver {
    workshop: Workshop,
    moments: FxHashMap<(u64, u16), u32>,
    grids: Vec<Grid>,
    nodes: [Vec<[u32; 4]>; 4],
    rows: Vec<u8>,
}

impl Solver {
    pub fn new(cpu: Cpu) -> Solver {
        let (moments, grids, nodes, rows) = Default::default();
        Solver { workshop: Workshop::new(cpu), moments, grids, nodes, rows }
    }

    pub fn operations(&self) -> u64 {
        self.workshop.operations
    }

    /// Forgets what does not fit in so many bytes.
    pub fn trim(&mut self, bytes: usize) {
        let forest_is_full = self.workshop.forest.bytes() > bytes / 2;
        if forest_is_full {
            self.workshop.forest.clear();
        }
        if forest_is_full || self.workshop.cells.bytes() > bytes / 2 || self.grids.len() > bytes / BYTES_A_MOMENT {
            self.workshop.cells.free([0, 0]);
            self.moments.clear();
            self.grids.clear();
        }
    }

    /// Shows `read` the solution of a shape, given the tables of one trick fewer.
    pub fn solve<R>(&mut self, shape: Shape, smaller: &Tables, read: impl FnOnce(&Solution) -> R) -> Result<R> {
        let (suits, trumps) = (shape.suits(), shape.trumps().map_or(NO_SUIT, |suit| suit as u8));
        let digits = suits.iter().rev().fold(0, |digits, suit| digits << 16 | u64::from(suit.digits()));
        let start = Moment { suits: digits, trumps, turn: 0, led: NO_SUIT, winner: 0, winning_suit: NO_SUIT };
        let grid = self.best_card(start, smaller)?;
        for (tree, nodes) in grid.trees.into_iter().zip(&mut self.nodes) {
            self.workshop.forest.export(tree, nodes);
        }
        self.workshop.cells.export(&grid, &mut self.rows);
        let classifiers = std::array::from_fn(|suit| Classifier {
            lengths: suits[suit],
            nodes: &self.nodes[suit],
            classes: grid.trees[suit].classes() as u32,
        });
        Ok(read(&Solution { shape, classifiers, row_of: self.workshop.cells.row_of(&grid), rows: &self.rows }))
    }

    /// The place in `grids` of a moment's grid.
    #[inline]
    fn grid(&mut self, moment: Moment, smaller: &Tables) -> Result<usize> {
        if let Some(&known) = self.moments.get(&moment.key()) {
            return Ok(known as usize);
        }
        let grid = if moment.turn == 4 { self.next_trick(moment, smaller)? } else { self.best_card(moment, smaller)? };
        self.moments.insert(moment.key(), self.grids.len() as u32);
        self.grids.push(grid);
        Ok(self.grids.len() - 1)
    }

    fn next_trick(&mut self, moment: Moment, smaller: &Tables) -> Result<Grid> {
        let winner = usize::from(moment.winner);
        let trumps = (moment.trumps != NO_SUIT).then_some(moment.trumps.into());
        let (shape, order) = Shape::sort([0, 1, 2, 3].map(|suit| moment.lengths(suit).led_by(winner)), trumps);
        if shape.tricks() == 0 {
            return Ok(self.workshop.constant(u8::from(winner % 2 == 0)));
        }
        smaller.with_solution(&shape, |next| self.workshop.import(&next, order, winner))
    }

    fn best_card(&mut self, moment: Moment, smaller: &Tables) -> Result<Grid> {
        let seat = usize::from(moment.turn);
        let goal = if seat % 2 == 0 { Goal::Most } else { Goal::Fewest };
        // The worst and the best of a grid for this seat, on a scale where more is better.
        let range = |grid: &Grid| {
            let [a, b] = [grid.fewest, grid.most].map(|tricks| tricks ^ goal.flip());
            (a.min(b), a.max(b))
        };
        let may_play = |&suit: &u8| moment.mover_holds(suit) && (suit == moment.led || !moment.mover_holds(moment.led));
        let (mut choices, mut count, mut floor) = ([(0, Zone::Any, 0); 5], 0, 0);
        for suit in (0..4).rev().filter(may_play) {
            let zones = match suit == moment.winning_suit {
                true => &[(Zone::Above, true), (Zone::Below, false)][..],
                false => &[(Zone::Any, seat == 0 || suit == moment.trumps)],
            };
            let mut sure = u8::MAX;
            for &(zone, wins) in zones {
                let after = self.grid(moment.after(suit, wins), smaller)?;
                sure = sure.min(range(&self.grids[after]).0);
                choices[count] = (usize::from(suit), zone, after);
                count += 1;
            }
            floor = floor.max(sure);
        }
        let chooser = Chooser { goal, floor: floor ^ goal.flip() };
        let top = self.workshop.cells.top();
        let mut best: Option<Grid> = None;
        for &(suit, zone, after) in &choices[..count] {
            let after = &self.grids[after];
            if range(after).1 <= best.as_ref().map_or(floor, |best| range(best).0.max(floor)) {
                continue;
            }
            // If the suit's cards make no difference, neither does which of them is played.
            let is_idle = zone == Zone::Any && after.trees[suit] == Tree::CONSTANT && range(after).0 >= floor;
            let play = Play { lengths: moment.lengths(suit), seat, zone, cpu: self.workshop.cpu };
            let grid = if is_idle { *after } else { self.workshop.play(after, suit, play, chooser) };
            best = Some(match best {
                Some(best) if range(&best).1 > range(&grid).0 => self.workshop.choose([&best, &grid], chooser),
                _ => grid,
            });
        }
        let best = best.unwrap_or_else(|| self.workshop.constant(chooser.floor));
        Ok(self.workshop.cells.keep_only(top, best))
    }
}
