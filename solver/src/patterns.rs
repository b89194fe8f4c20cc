//! What the search remembers: for each shape, patterns of top cards and the bounds that they prove.

use crate::layout::{ACES, LANES, Layout};

/// The top cards' planes. In each lane of `odd`, the lowest set bit lies just under the last card that matters. The
/// low two bits of `far`'s lanes hold a lower bound (lanes 0 and 1) and an upper bound (lanes 2 and 3).
#[derive(Clone, Copy, Default)]
struct Pattern {
    odd: u64,
    far: u64,
}

const LOWER: u64 = 0x0003_0003;
const UPPER: u64 = LOWER << 32;

/// A number of tricks in the bits of [`LOWER`], where it keeps its order.
#[inline(always)]
fn spread(tricks: i32) -> u64 {
    (tricks as u64 & 3) | (tricks as u64 & 12) << 14
}

impl Pattern {
    #[inline(always)]
    fn ranks(self) -> u64 {
        !(self.odd ^ (self.odd - LANES))
    }

    #[inline(always)]
    fn fits(self, [odd, far]: [u64; 2]) -> bool {
        ((self.odd ^ odd) | (self.far ^ far)) & self.ranks() == 0
    }
}

#[derive(Clone, Copy, Default)]
struct List {
    /// Zero for an empty place.
    shape: u64,
    start: u32,
    length: u16,
    /// The room is one shifted by this.
    class: u8,
    /// The place of the lead that last succeeded.
    lead: u8,
}

const FIRST_LISTS: usize = 1 << 10;
/// A longer list would cost more to read than its oldest patterns save.
const CLASSES: usize = 12;

pub struct Patterns {
    lists: Vec<List>,
    used: usize,
    patterns: Vec<Pattern>,
    /// By class, the rooms that lists have outgrown.
    free: [Vec<u32>; CLASSES],
    memory: usize,
}

impl Patterns {
    /// All is forgotten whenever it would pass so many bytes.
    pub fn new(memory: usize) -> Patterns {
        let (lists, memory) = (vec![List::default(); FIRST_LISTS], memory.min(16 << 30));
        Patterns { lists, used: 0, patterns: Vec::new(), free: Default::default(), memory }
    }

    pub fn clear(&mut self) {
        if self.used > 0 {
            self.lists.truncate(FIRST_LISTS);
            self.lists.fill(List::default());
            self.patterns.clear();
            self.free.iter_mut().for_each(Vec::clear);
            self.used = 0;
        }
    }

    /// The bytes that it holds.
    pub fn bytes(&self) -> usize {
        size_of::<List>() * self.lists.capacity() + size_of::<Pattern>() * self.patterns.capacity()
    }

    #[inline(always)]
    fn home(&self, shape: u64) -> usize {
        (shape.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (self.lists.len() - 1).leading_zeros()) as usize
    }

    /// Asks for what [`find`](Self::find) will read first.
    #[inline(always)]
    pub fn prefetch(&self, layout: &Layout) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch reads nothing and cannot fault, at any address, and every x86-64 has SSE.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(self.lists.as_ptr().wrapping_add(self.home(layout.shape)).cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = layout;
    }

    #[inline(always)]
    fn place(&self, shape: u64) -> usize {
        let (last, mut place) = (self.lists.len() - 1, self.home(shape));
        while self.lists[place].shape != shape && self.lists[place].shape != 0 {
            place = (place + 1) & last;
        }
        place
    }

    /// Whether the leader's side takes `need` tricks, and the ranks that matter; or else a lead to try first.
    #[inline(always)]
    pub fn find(&mut self, layout: &Layout, need: i32) -> Result<(bool, u64), u64> {
        let (list, planes, need) = (self.lists[self.place(layout.shape)], layout.planes(), spread(need));
        let patterns = &mut self.patterns[list.start as usize..][..list.length.into()];
        for at in (0..patterns.len()).rev() {
            let pattern = patterns[at];
            if pattern.fits(planes) && (pattern.far & LOWER >= need || pattern.far & UPPER < need << 32) {
                // What was of use once is likely to be again soon.
                patterns.swap(at, patterns.len() - 1);
                return Ok((pattern.far & LOWER >= need, pattern.ranks() & !(ACES << 1)));
            }
        }
        Err(1 << (list.lead & 63))
    }

    #[inline(always)]
    pub fn store(&mut self, layout: &Layout, need: i32, (holds, ranks): (bool, u64), lead: u64) {
        let [odd, far] = layout.planes();
        let bounds = if holds { spread(need) | UPPER } else { spread(need - 1) << 32 };
        let marks = (ranks | ACES << 1) >> 1 & !ranks;
        let mut place = self.place(layout.shape);
        if self.lists[place].shape == 0 || self.lists[place].length == 1 << self.lists[place].class {
            place = self.make_room(layout.shape, place);
        }
        let list = &mut self.lists[place];
        self.patterns[list.start as usize + usize::from(list.length)] =
            Pattern { odd: odd & ranks | marks, far: far & ranks | bounds };
        list.length += 1;
        list.lead = if lead != 0 { lead.trailing_zeros() as u8 } else { list.lead };
    }

    /// Returns the place of a list that has room for one more.
    #[inline(never)]
    fn make_room(&mut self, shape: u64, mut place: usize) -> usize {
        if self.lists[place].shape == 0 && 2 * self.used >= self.lists.len() {
            self.spread_lists();
            place = self.place(shape);
        }
        let old = self.lists[place];
        let (from, length) = (old.start as usize, usize::from(old.length));
        if usize::from(old.class) + 1 == CLASSES {
            self.patterns.copy_within(from + length / 2..from + length, from);
            self.lists[place].length /= 2;
            return place;
        }
        let class = old.class + 1;
        let Some(start) = self.free[usize::from(class)].pop().or_else(|| self.new_room(1 << class)) else {
            self.clear();
            return self.make_room(shape, self.place(shape));
        };
        self.patterns.copy_within(from..from + length, start as usize);
        match old.shape {
            0 => self.used += 1,
            _ => self.free[usize::from(old.class)].push(old.start),
        }
        self.lists[place] = List { shape, start, class, ..old };
        place
    }

    /// Patterns may have five eighths of the memory.
    fn new_room(&mut self, room: usize) -> Option<u32> {
        let (start, most) = (self.patterns.len(), (self.memory / 8 * 5 / size_of::<Pattern>()).max(2));
        if start + room > most {
            return None;
        }
        if start + room > self.patterns.capacity() {
            self.patterns.reserve_exact((start + room).max(1024).saturating_mul(2).min(most) - start);
        }
        self.patterns.resize(start + room, Pattern::default());
        Some(start as u32)
    }

    /// The lists may have a quarter of the memory, and an eighth more while they move.
    fn spread_lists(&mut self) {
        let count = 2 * self.lists.len();
        if count * size_of::<List>() > self.memory / 4 {
            return self.clear();
        }
        let old: Vec<List> = self.lists.drain(..).filter(|list| list.shape != 0).collect();
        self.lists.reserve_exact(count);
        self.lists.resize(count, List::default());
        for list in old {
            let place = self.place(list.shape);
            self.lists[place] = list;
        }
    }
}
