//! From the form that is read in place back to the very [`Solution`] that it was made from.

use super::Reader;
use super::short::SHORT;
use crate::bridge::{ABSENT, Classifier, LEAF, Lengths, SEAT_ORDER, SetBlock, Shape, Solution};
use rustc_hash::FxHashMap;

/// The nodes of one classifier, each after those that it leads to.
#[derive(Default)]
struct Nodes {
    nodes: Vec<[u32; 4]>,
    numbers: FxHashMap<[u32; 4], u32>,
    by_lengths: FxHashMap<(Lengths, u32), u32>,
    classes: u32,
}

impl Nodes {
    fn leaf(&mut self, class: u32) -> Option<u32> {
        // Classes are numbered as they are met, so no count comes from a stored number.
        self.classes += u32::from(class == self.classes);
        (class < self.classes).then_some(LEAF | class)
    }

    fn add(&mut self, node: [u32; 4], left: Lengths) -> u32 {
        let first = node.into_iter().min().unwrap_or(ABSENT);
        if first >= LEAF && node.iter().all(|&edge| edge == first || edge == ABSENT) {
            return first;
        }
        let count = self.numbers.len() as u32;
        let edges = *self.numbers.entry(node).or_insert(count);
        *self.by_lengths.entry((left, edges)).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        })
    }

    /// The edge for the words of a short suit from rank `first` on, which have these lengths left.
    fn of_table(&mut self, class: &impl Fn(usize) -> Option<u32>, first: usize, left: Lengths) -> Option<u32> {
        let words = left.words() as usize;
        let mut node = [ABSENT; 4];
        if words == 1 {
            return self.leaf(class(first)?);
        }
        for seat in SEAT_ORDER.into_iter().filter(|&seat| left.of(seat) > 0) {
            let before = usize::from(left.seats()[..seat].iter().sum::<u8>());
            node[seat] =
                self.of_table(class, first + words * before / usize::from(left.total()), left.without(seat))?;
        }
        Some(self.add(node, left))
    }

    fn of_nodes(
        &mut self,
        edge: &impl Fn(u32, usize) -> Option<u32>,
        (number, left): (u32, Lengths),
        seen: &mut FxHashMap<u32, (Lengths, u32)>,
    ) -> Option<u32> {
        if number >= LEAF {
            return self.leaf(number - LEAF);
        } else if let Some(&(lengths, known)) = seen.get(&number) {
            return (lengths == left).then_some(known);
        }
        let mut node = Some([ABSENT; 4]).filter(|_| left.total() > 0)?;
        for seat in SEAT_ORDER.into_iter().filter(|&seat| left.of(seat) > 0) {
            node[seat] = self.of_nodes(edge, (edge(number, seat)?, left.without(seat)), seen)?;
        }
        let known = self.add(node, left);
        seen.insert(number, (left, known));
        Some(known)
    }
}

impl Reader<'_> {
    /// Adds a shape to an unpacked block. It reads just what probes read.
    pub fn restore(&self, shape: &Shape, block: &mut SetBlock) -> Option<()> {
        let record = self.record(self.find(shape)?)?;
        let mut suits = <[Nodes; 4]>::default();
        for ((nodes, classifier), lengths) in suits.iter_mut().zip(record.classifiers).zip(shape.suits()) {
            match lengths.total() {
                ..=SHORT => nodes.of_table(&|rank| self.short_class(classifier, rank), 0, lengths),
                _ => nodes.of_nodes(
                    &|node, seat| self.edge(classifier, node, seat),
                    (0, lengths),
                    &mut Default::default(),
                ),
            }?;
        }
        let [a, b, c, d] = suits.each_ref().map(|nodes| nodes.classes as usize);
        let most_cells = 2 * self.pages.most_bytes();
        if [a, b, c] != record.dimensions || b * c * d > most_cells {
            return None;
        }
        let mut by_place = FxHashMap::default();
        let mut by_cells = FxHashMap::default();
        let mut row_of = Vec::new();
        let mut rows = Vec::new();
        for choice in 0..b * c * d {
            let place = self.row(&record, choice)?;
            if let std::collections::hash_map::Entry::Vacant(entry) = by_place.entry(place) {
                let cell = |class| self.value(&record, place, class).filter(|&value| value <= shape.tricks());
                let count = by_cells.len() as u32;
                entry.insert(*by_cells.entry((0..a).map(cell).collect::<Option<Vec<u8>>>()?).or_insert_with_key(
                    |cells| {
                        rows.extend(cells);
                        count
                    },
                ));
            }
            row_of.push(by_place[&place]);
        }
        let classifier = |suit: usize| Classifier {
            lengths: shape.suits()[suit],
            nodes: &suits[suit].nodes,
            classes: suits[suit].classes,
        };
        block.push(&Solution {
            shape: *shape,
            classifiers: std::array::from_fn(classifier),
            row_of: &row_of,
            rows: &rows,
        });
        Some(())
    }
}
