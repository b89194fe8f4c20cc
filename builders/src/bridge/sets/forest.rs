//! Every classifier in use, each kept once, and the remembered results of operations on them.

use super::diagram::{Diagram, MARK, Node, Product, Rotation};
use super::play::Subsets;
use super::slots::{Slots, mix, mix_all};
use super::walks::Play;
use rustc_hash::FxHashMap;
use setrograde_formats::bridge::Classifier;

/// A classifier in the forest.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Tree {
    start: u32,
    nodes: u32,
    classes: u32,
}

impl Tree {
    /// The classifier with one class, whatever the suit's lengths.
    pub const CONSTANT: Tree = Tree { start: u32::MAX, nodes: 0, classes: 1 };

    #[inline]
    pub fn classes(self) -> usize {
        self.classes as usize
    }

    /// A tree that has only a number of classes, for a grid whose classifiers are never read.
    #[cfg(test)]
    pub fn with_classes(classes: u32) -> Tree {
        Tree { classes, ..Tree::CONSTANT }
    }

    fn of(self, nodes: &[Node]) -> &[Node] {
        nodes.get(self.start as usize..self.start as usize + self.nodes as usize).unwrap_or_default()
    }
}

/// A classifier, and where [`Forest::origins`] says how its classes came from older ones.
#[derive(Clone, Copy)]
pub struct Derived {
    pub tree: Tree,
    origins: u32,
}

/// The product of two classifiers.
#[derive(Clone, Copy)]
pub struct Pairing {
    pub tree: Tree,
    factors: [Tree; 2],
    /// None where a factor is constant, or both are the same.
    origins: Option<[u32; 2]>,
}

#[derive(Default)]
struct Trees {
    nodes: Vec<Node>,
    all: Vec<Tree>,
    unique: Slots,
}

impl Trees {
    /// Keeps a classifier without looking for its like.
    fn add(all: &mut Vec<Node>, nodes: &[Node], classes: usize) -> Tree {
        let tree = Tree { start: all.len() as u32, nodes: nodes.len() as u32, classes: classes as u32 };
        all.extend_from_slice(nodes);
        if classes == 1 { Tree::CONSTANT } else { tree }
    }

    fn intern(&mut self, nodes: &[Node], classes: usize) -> Tree {
        if nodes.is_empty() {
            return Tree::CONSTANT;
        }
        // A change in one node renumbers most of those after it, so a few from the end are enough to hash.
        let some = nodes.iter().rev().step_by(nodes.len() / 16 + 1);
        let hash = some.fold(classes as u64, |hash, node| hash.rotate_left(7).wrapping_add(mix_all(0, node)));
        match self.unique.find(hash, |known| self.all[known].of(&self.nodes) == nodes) {
            Ok(known) => self.all[known as usize],
            Err(new) => {
                self.all.push(Trees::add(&mut self.nodes, nodes, classes));
                self.all[new as usize]
            }
        }
    }
}

/// A merge that has been done. The origins of the result are the map of classes.
#[derive(Clone, Copy)]
struct Merge {
    /// Where the tree that was merged starts.
    source: u32,
    result: Derived,
}

/// The classifiers of one solver. A tree is known by where its nodes start.
#[derive(Default)]
pub struct Forest {
    trees: Trees,
    origins: Vec<u32>,
    /// 0, 1, 2, … and 0, 0, 0, …: the origins of a product in a factor that is the product itself, or is constant.
    counting: Vec<u32>,
    zeros: Vec<u32>,
    /// By the tree after the play, and the play's lengths, seat and zone.
    plays: FxHashMap<(u32, u32), Derived>,
    /// By the two factors, the earlier first.
    products: FxHashMap<(u32, u32), Derived>,
    merges: Vec<Merge>,
    merge_index: Slots,
    // The rest are the operations' buffers.
    subsets: Subsets,
    product: Product,
    rotation: Rotation,
    diagram: Diagram,
    edges: Vec<u32>,
}

fn derive(origins: &mut Vec<u32>, tree: Tree, parts: &[&[u32]]) -> Derived {
    let start = origins.len() as u32;
    parts.iter().for_each(|part| origins.extend_from_slice(part));
    Derived { tree, origins: start }
}

impl Forest {
    pub fn bytes(&self) -> usize {
        let maps = 48 * (self.plays.len() + self.products.len()) + 20 * self.merges.len() + self.merge_index.bytes();
        24 * self.trees.nodes.len()
            + 12 * self.trees.all.len()
            + self.trees.unique.bytes()
            + 4 * self.origins.len()
            + maps
    }

    /// Forgets everything. No earlier [`Tree`] may be used again.
    pub fn clear(&mut self) {
        self.trees.nodes.clear();
        self.trees.all.clear();
        self.trees.unique.reset(1 << 12);
        self.origins.clear();
        self.plays.clear();
        self.products.clear();
        self.merges.clear();
        self.merge_index.reset(1 << 12);
    }

    /// What the operation that made it says of its classes, followed by other numbers.
    #[inline]
    pub fn origins(&self, derived: Derived) -> &[u32] {
        &self.origins[derived.origins as usize..]
    }

    /// The classifier from before a play, which is minimal only after a [`merge`](Self::merge). Its origins are
    /// [`Subsets::sets`].
    pub fn play(&mut self, after: Tree, play: Play) -> Derived {
        let key = (after.start, play.lengths.key() << 4 | (play.seat as u32) << 2 | play.zone as u32);
        *self.plays.entry(key).or_insert_with(|| {
            self.subsets.run(after.of(&self.trees.nodes), play);
            let tree = Trees::add(&mut self.trees.nodes, &self.subsets.nodes, self.subsets.classes as usize);
            derive(&mut self.origins, tree, &[&self.subsets.sets])
        })
    }

    /// The classifier that tells apart whatever either of two does.
    #[inline]
    pub fn product(&mut self, a: Tree, b: Tree) -> Pairing {
        let larger = if a.classes < b.classes { b } else { a };
        if a == b || a.classes.min(b.classes) == 1 {
            while self.counting.len() < larger.classes() {
                self.counting.push(self.counting.len() as u32);
                self.zeros.push(0);
            }
            return Pairing { tree: larger, factors: [a, b], origins: None };
        }
        let swapped = a.start > b.start;
        let [first, second] = if swapped { [b, a] } else { [a, b] };
        let Derived { tree, origins } = *self.products.entry((first.start, second.start)).or_insert_with(|| {
            self.product.run([first, second].map(|tree| tree.of(&self.trees.nodes)));
            let [in_first, in_second] = &self.product.classes;
            let tree = match [first, second].into_iter().find(|factor| factor.classes() == in_first.len()) {
                Some(finer) => finer,
                None => self.trees.intern(&self.product.nodes, in_first.len()),
            };
            derive(&mut self.origins, tree, &[in_first, in_second])
        });
        let origins = [swapped, !swapped].map(|is_second| origins + u32::from(is_second) * tree.classes);
        Pairing { tree, factors: [a, b], origins: Some(origins) }
    }

    /// The class in one factor of each class of a product.
    #[inline]
    pub fn in_factor(&self, pairing: &Pairing, factor: usize) -> &[u32] {
        let classes = match pairing.origins {
            Some(origins) => &self.origins[origins[factor] as usize..],
            None if pairing.factors[factor] == pairing.tree => &self.counting,
            None => &self.zeros,
        };
        &classes[..pairing.tree.classes()]
    }

    /// As [`merge`](Self::merge), for a product, which often falls back to one of its factors.
    #[inline]
    pub fn merge_product(&mut self, pairing: &Pairing, map: &[u32], classes: usize) -> Tree {
        let is_factor = |&factor: &usize| {
            pairing.factors[factor].classes() == classes && self.in_factor(pairing, factor).iter().eq(map)
        };
        (0..2).find(is_factor).map_or_else(|| self.merge(pairing.tree, map, classes), |factor| pairing.factors[factor])
    }

    /// The classifier with each class renamed by `map`, whose `classes` names are numbered by first use.
    pub fn merge(&mut self, tree: Tree, map: &[u32], classes: usize) -> Tree {
        if classes == 1 {
            return Tree::CONSTANT;
        }
        let is = |known: usize| {
            let Merge { source, result } = self.merges[known];
            source == tree.start && self.origins[result.origins as usize..].starts_with(map)
        };
        let number = self.merge_index.find(mix_all(mix(0, tree.start.into()), map), is).unwrap_or_else(|new| {
            self.diagram.merge(tree.of(&self.trees.nodes), map, &mut self.edges);
            let merged = self.trees.intern(&self.diagram.nodes, classes);
            self.merges.push(Merge { source: tree.start, result: derive(&mut self.origins, merged, &[map]) });
            new
        });
        self.merges[number as usize].result.tree
    }

    /// A stored classifier of the next trick in this trick's seats, and the stored class of each of its classes.
    pub fn import(&mut self, stored: &Classifier, winner: usize) -> (Tree, &[u32]) {
        self.rotation.run(stored, winner);
        (self.trees.intern(&self.rotation.nodes, self.rotation.classes.len()), &self.rotation.classes)
    }

    /// A classifier's nodes, which [`plant`](Self::plant) takes.
    pub fn nodes(&self, tree: Tree) -> &[Node] {
        tree.of(&self.trees.nodes)
    }

    /// A classifier from before the forest was cleared.
    pub fn plant(&mut self, nodes: &[Node], classes: usize) -> Tree {
        self.trees.intern(nodes, classes)
    }

    /// The class of a word, which may have a mark.
    #[cfg(test)]
    pub fn class(&self, tree: Tree, word: &[usize]) -> usize {
        use setrograde_formats::bridge::{ABSENT, LEAF};
        let nodes = tree.of(&self.trees.nodes);
        let mut edge = super::diagram::root(nodes);
        for &symbol in word {
            match nodes.get(edge as usize) {
                Some(node) if symbol == MARK && node[MARK] == ABSENT => {}
                Some(node) => edge = node[symbol],
                None => break,
            }
        }
        assert!((LEAF..ABSENT).contains(&edge), "{word:?} leads to no class");
        (edge & !LEAF) as usize
    }

    /// The nodes of a classifier that has no mark, as they are stored.
    pub fn export(&self, tree: Tree, nodes: &mut Vec<[u32; MARK]>) {
        nodes.clear();
        nodes.extend(tree.of(&self.trees.nodes).iter().map(|&[a, b, c, d, ..]| [a, b, c, d]));
    }
}
