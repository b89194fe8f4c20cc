//! Solves a shape by taking back one trick, from the fourth hand to the leader.

#[cfg(test)]
mod tour;

use super::forest::Tree;
use super::grid::Grid;
use super::import::TrickEnd;
use super::lanes::Goal;
use super::moment::{Moment, MomentKey, Sorted};
use super::shelf::Shelf;
use super::walks::{Play, Zone};
use super::workshop::{Chooser, Workshop};
use crate::Cpu;
use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::bridge::{Classifier, Shape, Solution, Tables};

/// Moments are also limited by number, since neighbouring shapes find nearly all the repeats.
const BYTES_A_MOMENT: usize = 3800;
/// A seat chooses among four suits, and in one of them between the cards above the mark and those below.
const MOST_CHOICES: usize = 5;

/// The solutions of the shapes of one trick fewer. A build has whole tables; a test solves only what is asked for.
pub trait Smaller {
    /// Shows `read` the solution of a shape.
    fn with_solution<R>(&self, shape: &Shape, read: impl FnOnce(Solution) -> R) -> Result<R>;
}

impl Smaller for Tables {
    fn with_solution<R>(&self, shape: &Shape, read: impl FnOnce(Solution) -> R) -> Result<R> {
        Tables::with_solution(self, shape, read)
    }
}

/// Some cards that a seat may play, all of which lead to one moment.
#[derive(Clone, Copy)]
struct Choice {
    suit: u8,
    zone: Zone,
    /// The place of that moment's grid in [`ShapeSolver::grids`].
    after: usize,
    /// The place that each suit has in that grid.
    places: [u8; 4],
}

/// The worst and the best value of a grid for one side, as a [`Goal::merit`].
#[derive(Clone, Copy)]
struct Prospects {
    worst: u8,
    best: u8,
}

impl Prospects {
    #[inline(always)]
    fn of(grid: &Grid, goal: Goal) -> Prospects {
        let of_fewest = goal.merit(grid.tricks.fewest);
        let of_most = goal.merit(grid.tricks.most);
        Prospects { worst: of_fewest.min(of_most), best: of_fewest.max(of_most) }
    }
}

/// Solves shapes. What it remembers between them changes its speed, never a result.
pub struct ShapeSolver {
    workshop: Workshop,
    /// The place in `grids` of each moment that is remembered.
    moments: FxHashMap<MomentKey, u32>,
    grids: Vec<Grid>,
    shelf: Shelf,
    /// The classifiers and the rows of the last solution, as a table has them.
    nodes: [Vec<[u32; 4]>; 4],
    rows: Vec<u8>,
}

impl ShapeSolver {
    pub fn new(cpu: Cpu) -> ShapeSolver {
        ShapeSolver {
            workshop: Workshop::new(cpu),
            moments: FxHashMap::default(),
            grids: Vec::new(),
            shelf: Shelf::default(),
            nodes: Default::default(),
            rows: Vec::new(),
        }
    }

    /// Says which shapes come next, and how many bytes may be kept for them beyond what [`trim`](Self::trim) allows.
    /// Returns how many of them it has looked at, which is at least one if there are any.
    pub fn foresee(&mut self, shapes: &[Shape], bytes: usize) -> usize {
        self.shelf.foresee(shapes, bytes)
    }

    /// Forgets what does not fit in so many bytes, unless a shape that is foreseen will ask for it.
    pub fn trim(&mut self, bytes: usize) {
        let forest_is_full = self.workshop.forest.bytes() > bytes / 2;
        // Grids refer to the forest's classifiers, so they cannot outlive them.
        if forest_is_full || self.workshop.stack.bytes() > bytes / 2 || self.grids.len() > bytes / BYTES_A_MOMENT {
            for (key, place) in self.moments.drain() {
                self.shelf.offer(key, &self.grids[place as usize], &self.workshop);
            }
            self.workshop.stack.clear();
            self.grids.clear();
        }
        if forest_is_full {
            self.workshop.forest.clear();
        }
    }

    /// Shows `read` the solution of a shape.
    pub fn solve<R>(&mut self, shape: Shape, smaller: &impl Smaller, read: impl FnOnce(&Solution) -> R) -> Result<R> {
        let grid = self.best_card(Moment::start(&shape), smaller)?;
        self.shelf.next_shape();
        for (tree, nodes) in grid.trees.into_iter().zip(&mut self.nodes) {
            self.workshop.forest.export(tree, nodes);
        }
        self.workshop.stack.export(&grid, &mut self.rows);
        let classifiers = std::array::from_fn(|suit| Classifier {
            lengths: shape.suits()[suit],
            nodes: &self.nodes[suit],
            classes: grid.trees[suit].classes() as u32,
        });
        Ok(read(&Solution { shape, classifiers, row_of: self.workshop.stack.row_of(&grid), rows: &self.rows }))
    }

    /// The place in `grids` of a moment's grid.
    #[inline]
    fn grid(&mut self, moment: Moment, smaller: &impl Smaller) -> Result<usize> {
        if let Some(&known) = self.moments.get(&moment.key()) {
            return Ok(known as usize);
        }
        let grid = match self.shelf.take(&moment, &mut self.workshop) {
            Some(grid) => grid,
            None if moment.is_over() => self.next_trick(moment, smaller)?,
            None => self.best_card(moment, smaller)?,
        };
        self.moments.insert(moment.key(), self.grids.len() as u32);
        self.grids.push(grid);
        Ok(self.grids.len() - 1)
    }

    /// The grid of a moment at which the trick is over.
    fn next_trick(&mut self, moment: Moment, smaller: &impl Smaller) -> Result<Grid> {
        let winner = moment.winner();
        let suits = [0, 1, 2, 3].map(|suit| moment.lengths(suit).led_by(winner));
        let (shape, order) = Shape::sort(suits, moment.trumps());
        if shape.tricks() == 0 {
            return Ok(self.workshop.constant(u8::from(winner % 2 == 0)));
        }
        smaller.with_solution(&shape, |next| self.workshop.import(TrickEnd { next: &next, order, winner }))
    }

    /// The grid of a moment at which a seat is to play.
    fn best_card(&mut self, moment: Moment, smaller: &impl Smaller) -> Result<Grid> {
        let goal = if moment.seat() % 2 == 0 { Goal::Most } else { Goal::Fewest };
        let mut choices = [Choice { suit: 0, zone: Zone::Any, after: 0, places: [0; 4] }; MOST_CHOICES];
        let mut count = 0;
        // The merit that the seat is sure of, whatever the ranks.
        let mut floor = 0;
        for suit in (0..4).rev() {
            // The seat has a card in one of the zones, but which one depends on the ranks.
            let mut sure_in_suit = None;
            for &zone in moment.zones(suit) {
                let Sorted { moment: next, places } = moment.after(suit, zone).sorted();
                let after = self.grid(next, smaller)?;
                let worst = Prospects::of(&self.grids[after], goal).worst;
                sure_in_suit = Some(worst.min(sure_in_suit.unwrap_or(worst)));
                choices[count] = Choice { suit, zone, after, places };
                count += 1;
            }
            floor = floor.max(sure_in_suit.unwrap_or(0));
        }
        let chooser = Chooser { goal, floor: goal.tricks(floor) };
        Ok(self.best_of(&choices[..count], moment, chooser))
    }

    /// The grid from before a choice is played, with its suits in the choice's `places`.
    fn take_back(&mut self, choice: &Choice, moment: Moment, chooser: Chooser) -> Grid {
        let Choice { suit, zone, after, places } = *choice;
        let after = &self.grids[after];
        let place = usize::from(places[usize::from(suit)]);
        // If the suit's cards make no difference, neither does which of them is played.
        if zone == Zone::Any && after.trees[place] == Tree::CONSTANT && chooser.accepts(after) {
            return *after;
        }
        let play = Play { lengths: moment.lengths(suit.into()), seat: moment.seat(), zone, cpu: self.workshop.cpu };
        self.workshop.play(after, place, play, chooser)
    }

    /// The best of a seat's choices. Of the grids made on the way, only that is kept.
    #[inline]
    fn best_of(&mut self, choices: &[Choice], moment: Moment, chooser: Chooser) -> Grid {
        let prospects = |grid: &Grid| Prospects::of(grid, chooser.goal);
        let floor = chooser.goal.merit(chooser.floor);
        let height = self.workshop.stack.height();
        let mut best: Option<Grid> = None;
        for choice in choices {
            let assured = best.as_ref().map_or(floor, |best| prospects(best).worst.max(floor));
            if prospects(&self.grids[choice.after]).best <= assured {
                continue;
            }
            let before = self.take_back(choice, moment, chooser);
            let grid = self.workshop.reorder(&before, choice.places);
            best = Some(match best {
                Some(best) if prospects(&best).best > prospects(&grid).worst => {
                    self.workshop.choose([&best, &grid], chooser)
                }
                _ => grid,
            });
        }
        let best = best.unwrap_or_else(|| self.workshop.constant(chooser.floor));
        self.workshop.stack.keep_only(height, best)
    }
}
