//! The grid at the end of a trick, from the stored solution of the ending that is left.
//!
//! The stored solution sees things its own way: its suits are sorted again, its seats count from the winner of this
//! trick, and its values are the tricks of that winner's side. All three are turned back here.

use super::draft::Draft;
use super::forest::{Forest, Tree};
use super::grid::UNNAMED;
use super::lanes::{CellLane, fill};
use setrograde_formats::bridge::Solution;

/// Where a cell is stored: its entry of `row_of` in the high half, and its column in the low half. Each suit's class
/// gives a part of that, and the four parts are added.
#[derive(Clone, Copy)]
struct Address(u64);

impl Address {
    fn new(entry: usize, column: usize) -> Address {
        Address((entry as u64) << 32 | column as u64)
    }

    #[inline(always)]
    fn plus(self, other: Address) -> Address {
        Address(self.0 + other.0)
    }

    #[inline(always)]
    fn times(self, class: u32) -> Address {
        Address(self.0 * u64::from(class))
    }

    #[inline(always)]
    fn entry(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    fn column(self) -> usize {
        self.0 as u32 as usize
    }
}

/// Turns the tricks that the winner's side takes later into all that the leader's side takes, with no branch.
#[derive(Clone, Copy)]
struct Recount {
    flip: u8,
    add: u8,
}

impl Recount {
    fn new(winner: usize, tricks_left: u8) -> Recount {
        if winner % 2 == 0 {
            // This trick, and the stored ones.
            Recount { flip: 0, add: 1 }
        } else {
            // Those left less the stored ones, since flipping every bit of x gives −x − 1.
            Recount { flip: u8::MAX, add: tricks_left + 1 }
        }
    }

    #[inline(always)]
    fn of(self, stored: u8) -> u8 {
        (stored ^ self.flip).wrapping_add(self.add)
    }
}

/// How a trick ended.
#[derive(Clone, Copy)]
pub struct TrickEnd<'a> {
    /// The solution of what is left.
    pub next: &'a Solution<'a>,
    /// For each of its suits, which of ours that is.
    pub order: [usize; 4],
    pub winner: usize,
}

/// Sets the cells of a row from those at these places.
#[inline(always)]
fn gather(row: &mut [CellLane], stored: &[u8], sources: &[u32], recount: Recount) {
    for (cell, &source) in row.as_flattened_mut().iter_mut().zip(sources) {
        *cell = recount.of(stored[source as usize]);
    }
}

/// Asks the processor for a solution. It is seldom in the cache, and is not read in an order that could be foreseen.
fn ask_for(solution: &Solution) {
    const LINE: usize = 64;
    const MOST_LINES: usize = 64;
    let classifiers = solution.classifiers.map(|classifier| bytemuck::cast_slice(classifier.nodes));
    for bytes in classifiers.into_iter().chain([bytemuck::cast_slice(solution.row_of), solution.rows]) {
        (0..bytes.len()).step_by(LINE).take(MOST_LINES).for_each(|at| setrograde_formats::prefetch(bytes, at));
    }
}

/// Reads stored solutions. Its buffers are kept from one to the next.
#[derive(Default)]
pub struct Importer {
    /// For each of our suits, each class's part of an address.
    addresses: [Vec<Address>; 4],
    /// The draft's number for each stored row.
    names: Vec<u32>,
    row: Vec<CellLane>,
    /// How far each cell of `row` is from the first place that it could be stored.
    sources: Vec<u32>,
}

impl Importer {
    /// Fills the draft, and returns its classifiers. A stored solution is minimal, so no classes need merging.
    pub fn run(&mut self, end: TrickEnd, forest: &mut Forest, draft: &mut Draft) -> [Tree; 4] {
        let TrickEnd { next, order, winner } = end;
        ask_for(next);
        let size = next.dimensions();
        let strides =
            [Address::new(0, 1), Address::new(1, 0), Address::new(size[1], 0), Address::new(size[1] * size[2], 0)];
        let mut trees = [Tree::CONSTANT; 4];
        for (stored_suit, suit) in order.into_iter().enumerate() {
            let (tree, stored_classes) = forest.import(&next.classifiers[stored_suit], winner);
            trees[suit] = tree;
            self.addresses[suit].clear();
            self.addresses[suit].extend(stored_classes.iter().map(|&class| strides[stored_suit].times(class)));
        }

        let stored_rows = next.rows.len() / size[0];
        draft.start(&trees, stored_rows as u32, 0);
        fill(&mut self.row, trees[0].classes(), 0);
        self.names.clear();
        self.names.resize(stored_rows, UNNAMED);
        let recount = Recount::new(winner, next.shape.tricks());
        let [columns, of_suit_1, of_suit_2, of_suit_3] = &self.addresses;
        let stored_row = |address: Address| next.row_of[address.entry()] as usize;
        let cells_of = |address: Address| (stored_row(address) * size[0] + address.column()) as u32;
        // The entry that `sources` are for.
        let mut sources_entry = None;
        self.sources.clear();
        self.sources.extend(columns.iter().map(|address| address.column() as u32));
        for &third in of_suit_3 {
            for &second in of_suit_2 {
                for &first in of_suit_1 {
                    let start = third.plus(second).plus(first);
                    let number = if order[0] == 0 {
                        // Suit 0 is still the longest, so a row of ours is a stored row with its cells in another
                        // order. Each is made once, and needs no comparing with the others.
                        let row = stored_row(start);
                        if self.names[row] == UNNAMED {
                            gather(&mut self.row, &next.rows[row * size[0]..], &self.sources, recount);
                            self.names[row] = draft.rows.add_distinct(&self.row);
                        }
                        self.names[row]
                    } else {
                        // A row of ours runs across the stored ones. The next most often crosses the same ones.
                        if sources_entry.replace(start.entry()) != Some(start.entry()) {
                            let entry = Address::new(start.entry(), 0);
                            self.sources.clear();
                            self.sources.extend(columns.iter().map(|&column| cells_of(entry.plus(column))));
                        }
                        gather(&mut self.row, &next.rows[start.column()..], &self.sources, recount);
                        draft.rows.add(self.row.iter().copied())
                    };
                    draft.row_of.push(number);
                }
            }
        }
        trees
    }
}
