//! What a flying king gains from a first jump does not depend on where it took off. So the rows that differ only in
//! that king's square share the work.

use super::route::{Jump, bit_of};
use rustc_hash::FxHashMap;
use setrograde_games::draughts::Pieces;

/// What one part of a face may remember.
pub const MOST_BYTES: usize = 16 << 20;

/// All that matters of a first jump.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Landing {
    men: u64,
    other_kings: u64,
    /// The square landed on, above three bits for the direction and one for whether a king was taken.
    jump: u16,
}

impl Landing {
    #[inline(always)]
    pub fn new(rest: Pieces, jump: &Jump) -> Landing {
        let jump = bit_of(jump.landing) << 4 | jump.direction << 1 | usize::from(jump.takes_king);
        Landing { men: rest.men, other_kings: rest.kings, jump: jump as u16 }
    }
}

/// The best way to finish after each first jump, for the latest sets of the mover's men.
pub struct Landings<T> {
    men: u64,
    /// Where each one's row starts in `rows`.
    starts: FxHashMap<Landing, u32>,
    rows: Vec<T>,
}

impl<T: Copy> Landings<T> {
    pub fn new() -> Self {
        Landings { men: 0, starts: FxHashMap::default(), rows: Vec::new() }
    }

    /// Forgets everything if the first row has other men, since the earlier ones do not come again; or once it is full.
    pub fn start_rows(&mut self, men: u64) {
        // Vectors and maps can hold twice what they use.
        if men != self.men || size_of_val(&self.rows[..]) + 40 * self.starts.len() > MOST_BYTES / 2 {
            self.men = men;
            self.starts.clear();
            self.rows.clear();
        }
    }

    /// Its row if it is known, with whatever follows that.
    #[inline(always)]
    pub fn recall(&self, landing: Landing) -> Option<&[T]> {
        Some(&self.rows[*self.starts.get(&landing)? as usize..])
    }

    #[inline(always)]
    pub fn remember(&mut self, landing: Landing, row: impl Iterator<Item = T>) {
        self.starts.insert(landing, self.rows.len() as u32);
        self.rows.extend(row);
    }
}
