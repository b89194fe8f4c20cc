//! The grids that later shapes will ask for, kept while the solver forgets all else.
//!
//! Shapes that differ in what a seat discards meet in the same moments, but often thousands of shapes apart. Which
//! moments a shape passes through depends on no rank, so a dry run of the shapes to come says which are worth keeping.

use super::diagram::Node;
use super::grid::Grid;
use super::lanes::CellLane;
use super::moment::{Moment, MomentKey};
use super::workshop::Workshop;
use rustc_hash::FxHashMap;
use setrograde_formats::bridge::Shape;
use std::collections::hash_map::Entry;

/// An entry of the map, when that has just doubled and still has its old copy.
const BYTES_A_DEMAND: usize = 96;

/// The first and the last shape that ask for a moment, by their places among those foreseen.
#[derive(Clone, Copy)]
struct Demand {
    first: u32,
    last: u32,
}

/// A grid with its own copy of all that it refers to.
struct Shelved {
    grid: Grid,
    nodes: [Box<[Node]>; 4],
    row_of: Box<[u32]>,
    rows: Box<[CellLane]>,
}

impl Shelved {
    fn bytes(&self) -> usize {
        let nodes: usize = self.nodes.iter().map(|nodes| size_of_val(&**nodes)).sum();
        // The second is for its share of the empty places in the map.
        2 * size_of::<Shelved>() + nodes + size_of_val(&*self.row_of) + size_of_val(&*self.rows)
    }
}

/// Keeps each grid until its last use. One that does not fit is just made again.
#[derive(Default)]
pub struct Shelf {
    /// The moments that more than one shape asks for.
    demands: FxHashMap<MomentKey, Demand>,
    /// The place of the shape in hand among those foreseen.
    shape: u32,
    grids: FxHashMap<MomentKey, Shelved>,
    /// The bytes that more grids may take.
    room: usize,
}

impl Shelf {
    /// Empties the shelf, and readies it for as many of these shapes, in order, as so many bytes allow. Returns how many.
    pub fn foresee(&mut self, shapes: &[Shape], bytes: usize) -> usize {
        *self = Shelf::default();
        let mut foreseen = 0;
        for shape in shapes {
            self.note_demands(Moment::start(shape), foreseen);
            foreseen += 1;
            if self.demands.len() * BYTES_A_DEMAND > bytes {
                break;
            }
        }
        self.demands.retain(|_, demand| demand.first != demand.last);
        self.demands.shrink_to_fit();
        self.room = bytes.saturating_sub(self.demands.capacity() * size_of::<(MomentKey, Demand)>());
        foreseen as usize
    }

    /// Notes what the making of a moment's grid asks for, if no grid is made twice.
    fn note_demands(&mut self, moment: Moment, shape: u32) {
        for (suit, &zone) in (0..4).flat_map(|suit| moment.zones(suit).iter().map(move |zone| (suit, zone))) {
            let after = moment.after(suit, zone).sorted().moment;
            if Shelf::is_for(&after) {
                match self.demands.entry(after.key()) {
                    Entry::Occupied(known) => {
                        known.into_mut().last = shape;
                        continue;
                    }
                    Entry::Vacant(new) => new.insert(Demand { first: shape, last: shape }),
                };
            }
            // The grid of a finished trick is read from a table about as soon as from here.
            if after.seat() < 3 {
                self.note_demands(after, shape);
            }
        }
    }

    /// Whether a moment is of the kind that is kept. One just after the lead nearly always has only one shape.
    #[inline]
    fn is_for(moment: &Moment) -> bool {
        matches!(moment.seat(), 2 | 3)
    }

    /// Goes on to the next of the shapes foreseen.
    pub fn next_shape(&mut self) {
        self.shape += 1;
    }

    /// Keeps a grid of the workshop's, if the shape in hand or a later one will ask for it.
    pub fn offer(&mut self, key: MomentKey, grid: &Grid, workshop: &Workshop) {
        if self.demands.get(&key).is_none_or(|demand| demand.last < self.shape) {
            return;
        }
        let shelved = Shelved {
            grid: *grid,
            nodes: grid.trees.map(|tree| workshop.forest.nodes(tree).into()),
            row_of: workshop.stack.row_of(grid).into(),
            rows: workshop.stack.rows(grid).into(),
        };
        if let Some(room) = self.room.checked_sub(shelved.bytes()) {
            self.room = room;
            self.grids.insert(key, shelved);
        }
    }

    /// Gives a moment's grid back to the workshop, if it is here.
    #[inline]
    pub fn take(&mut self, moment: &Moment, workshop: &mut Workshop) -> Option<Grid> {
        if !Shelf::is_for(moment) {
            return None;
        }
        let shelved = self.grids.remove(&moment.key())?;
        self.room += shelved.bytes();
        let mut grid = workshop.stack.push_copy(shelved.grid, &shelved.row_of, &shelved.rows);
        for (tree, nodes) in grid.trees.iter_mut().zip(&shelved.nodes) {
            *tree = workshop.forest.plant(nodes, tree.classes());
        }
        Some(grid)
    }
}

#[cfg(test)]
mod tests {
    use super::super::long_suits::OnDemand;
    use super::super::solver::{ShapeSolver, Smaller};
    use crate::Cpu;
    use setrograde_formats::Result;
    use setrograde_formats::bridge::{Level, Shape, Solution};
    use std::cell::Cell;

    /// Counts the solutions that are read.
    struct Counted<'a> {
        smaller: &'a OnDemand,
        reads: Cell<usize>,
    }

    impl Smaller for Counted<'_> {
        fn with_solution<R>(&self, shape: &Shape, read: impl FnOnce(Solution) -> R) -> Result<R> {
            self.reads.set(self.reads.get() + 1);
            self.smaller.with_solution(shape, read)
        }
    }

    /// The solutions of a shard and the reads that they took, where only the shelf outlives a shape.
    fn solve_shard(smaller: &OnDemand, bytes: usize) -> (Vec<String>, usize) {
        let shapes = Level { tricks: 3, trumps: true }.shapes(3);
        let smaller = Counted { smaller, reads: Cell::new(0) };
        let mut solver = ShapeSolver::new(Cpu::detect());
        let mut solutions = Vec::new();
        while solutions.len() < shapes.len() {
            let rest = &shapes[solutions.len()..];
            for &shape in &rest[..solver.foresee(rest, bytes)] {
                solutions.push(solver.solve(shape, &smaller, |solution| format!("{solution:?}")).unwrap());
                solver.trim(0);
            }
        }
        (solutions, smaller.reads.get())
    }

    #[test]
    fn more_room_saves_work_and_changes_no_solution() {
        let smaller = OnDemand::new(Cpu::detect());
        let [none, some, ample] = [0, 100_000, 1 << 30].map(|bytes| solve_shard(&smaller, bytes));
        assert!(none.0 == some.0 && none.0 == ample.0);
        assert!(none.1 > some.1 && some.1 > ample.1, "{} {} {}", none.1, some.1, ample.1);
    }
}
