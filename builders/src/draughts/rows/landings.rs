//! What a flying king gains from a first jump does not depend on where it took off. So the rows that differ only in
//! that king's square share the work.

use rustc_hash::FxHashMap;
use setrograde_games::draughts::Pieces;

/// What one part of a face may remember.
pub const MOST_BYTES: usize = 16 << 20;

/// The mover's other kings, the square landed on, the direction, and whether a king was taken.
type Key = (u64, u16);

pub fn key(rest: Pieces, landing: u64, direction: usize, takes_king: bool) -> Key {
    (rest.kings, (landing.trailing_zeros() as u16) << 3 | (direction as u16) << 1 | u16::from(takes_king))
}

/// The best way to finish after each first jump, for one set of the mover's men.
pub struct Landings<T> {
    men: u64,
    starts: FxHashMap<Key, u32>,
    rows: Vec<T>,
}

impl<T: Copy> Landings<T> {
    pub fn new() -> Self {
        Landings { men: 0, starts: FxHashMap::default(), rows: Vec::new() }
    }

    /// Forgets what is of other men, since their rows do not come again; or everything, once it is full.
    pub fn start_row(&mut self, men: u64) {
        // Vectors and maps can hold twice what they use.
        if men != self.men || size_of_val(&self.rows[..]) + 32 * self.starts.len() > MOST_BYTES / 2 {
            self.men = men;
            self.starts.clear();
            self.rows.clear();
        }
    }

    /// Fills `row`, if it is known.
    #[inline(always)]
    pub fn recall(&self, key: Key, row: &mut [T]) -> bool {
        self.starts.get(&key).map(|&start| row.copy_from_slice(&self.rows[start as usize..][..row.len()])).is_some()
    }

    pub fn remember(&mut self, key: Key, row: &[T]) {
        self.starts.insert(key, self.rows.len() as u32);
        self.rows.extend_from_slice(row);
    }
}
