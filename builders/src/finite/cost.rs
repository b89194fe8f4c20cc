//! What the tables of a game should take, from the moves of a few positions.

use crate::Cost;
use setrograde_games::finite::{Game, Turn, for_each_move};

const SAMPLES: u64 = 256;

/// What a table's costs follow from.
pub struct Sample {
    entries: f64,
    input_entries: f64,
    /// The moves of an entry, on average.
    moves: f64,
    /// The bytes an entry for remembering moves, in a game without unmoves.
    lists: f64,
}

impl Sample {
    pub fn of<G: Game>(game: &G, table: usize) -> Sample {
        let size = game.size(table);
        let mut random = fastrand::Rng::with_seed(1);
        let mut moves = 0;
        let mut kinds = 1.0;
        for position in (0..SAMPLES.min(size)).filter_map(|_| game.position(table, random.u64(..size))) {
            for_each_move(game, &position, |_, _, turn| {
                moves += 1;
                if turn == Turn::Kept {
                    kinds = 2.0;
                }
            });
        }
        let moves = f64::from(moves) / SAMPLES.min(size).max(1) as f64;
        Sample {
            entries: size as f64,
            input_entries: game.inputs(table).iter().map(|&input| game.size(input) as f64).sum(),
            moves,
            lists: if G::UNMOVES { 0.0 } else { 8.0 * kinds + 4.4 * moves },
        }
    }

    fn cpu_seconds(&self) -> f64 {
        self.entries * (9e-8 + 1.15e-8 * self.moves)
    }

    /// What values and distances have in common.
    fn pace(&self) -> Cost {
        /// A table has work for a thread for every so many entries.
        const ENTRIES_A_THREAD: f64 = 65_536.0;
        /// The largest tables that have been timed have about so many.
        const MOST_TIMED: f64 = 3e8;
        Cost { threads: self.entries / ENTRIES_A_THREAD, is_timed: self.entries <= MOST_TIMED, ..Cost::default() }
    }

    pub fn values(&self) -> Cost {
        // A game with rewards has more values, which take more room.
        let bytes = self.entries * if self.input_entries > 0.0 { 0.46 } else { 0.06 };
        Cost {
            cpu_seconds: self.cpu_seconds(),
            bytes: 300.0 + bytes,
            memory: 8e6 + self.input_entries + self.entries * (2.25 + self.lists),
            checkpoints: 4.0 * self.entries,
            ..self.pace()
        }
    }

    /// The memory in which the distances are found along with the values. With less, they are found afterwards.
    pub fn memory_for_both(&self) -> f64 {
        8e6 + 3.0 * self.input_entries + self.entries * (7.5 + self.lists)
    }

    /// Values that are found with their distances, and the file of those.
    pub fn both(&self) -> [Cost; 2] {
        [
            Cost { cpu_seconds: self.cpu_seconds() + 6.5e-8 * self.entries, ..self.values() },
            Cost { cpu_seconds: 1e-9 * self.entries, ..self.distances() },
        ]
    }

    /// Distances that are found from the stored values.
    pub fn distances(&self) -> Cost {
        Cost {
            cpu_seconds: 1.3 * self.cpu_seconds(),
            bytes: 300.0 + 0.5 * self.entries,
            memory: 8e6 + 3.0 * self.input_entries + self.entries * (5.07 + self.lists),
            checkpoints: 8.0 * self.entries,
            ..self.pace()
        }
    }
}
