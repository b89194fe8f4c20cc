//! The memory of all the lists of patterns: one vector, handed out in blocks whose sizes are powers of two.

use super::pattern::Pattern;

/// Blocks hold up to 2⁵ patterns. A longer list is quicker to read as a fork.
pub const LARGEST_SIZE_CLASS: u8 = 5;
/// The vector's first capacity, in patterns.
const FIRST_CAPACITY: usize = 2048;

pub struct Arena {
    pub patterns: Vec<Pattern>,
    /// By size class, the starts of the blocks that lists have outgrown.
    free: [Vec<u32>; LARGEST_SIZE_CLASS as usize + 1],
    most_patterns: usize,
}

impl Arena {
    /// It keeps within so many bytes, but always has room for one smallest block.
    pub fn new(bytes: usize) -> Arena {
        Arena { patterns: Vec::new(), free: Default::default(), most_patterns: (bytes / size_of::<Pattern>()).max(2) }
    }

    pub fn clear(&mut self) {
        self.patterns.clear();
        self.free.iter_mut().for_each(Vec::clear);
    }

    pub fn bytes(&self) -> usize {
        size_of::<Pattern>() * self.patterns.capacity()
    }

    /// The start of a block for `1 << size_class` patterns, unless the memory is spent.
    pub fn allocate(&mut self, size_class: u8) -> Option<u32> {
        if let Some(start) = self.free[usize::from(size_class)].pop() {
            return Some(start);
        }
        let start = self.patterns.len();
        let end = start + (1 << size_class);
        if end > self.most_patterns {
            return None;
        }
        // A vector that doubled by itself could pass the limit.
        if end > self.patterns.capacity() {
            let capacity = end.saturating_mul(2).max(FIRST_CAPACITY).min(self.most_patterns);
            self.patterns.reserve_exact(capacity - start);
        }
        self.patterns.resize(end, Pattern::default());
        Some(start as u32)
    }

    /// Takes a block back, to hand it out again.
    pub fn release(&mut self, start: u32, size_class: u8) {
        self.free[usize::from(size_class)].push(start);
    }
}
