//! What proofs should take. The estimates order the work and warn of what cannot fit; no result depends on them.

use crate::draughts;
use setrograde_formats::Header;
use setrograde_formats::bridge::Level;
use setrograde_formats::draughts::{Metric, TableId};
use setrograde_games::finite::{Game, for_each_move};

/// An estimate for the proof of one shard, on a machine of middling speed.
#[derive(Clone, Copy, Debug, Default)]
pub struct ProofCost {
    /// Processor time.
    pub cpu_seconds: f64,
    /// The least memory, in bytes.
    pub memory: f64,
}

impl ProofCost {
    /// Time follows the size of the file, and memory the largest shape of its level.
    pub fn of_bridge(shard: &Header) -> ProofCost {
        let tricks = Level::of_table(&shard.id.table).map_or(0, |(level, _)| level.tricks);
        ProofCost { cpu_seconds: 2.2e-6 * shard.length as f64, memory: 4e7 + 4e3 * 8f64.powi(tricks.into()) }
    }

    /// Time follows the positions, and memory a tile and the faces that its moves lead to.
    pub fn of_draughts(id: TableId) -> ProofCost {
        let (positions, bytes) = draughts::TileProof::size(id);
        let mut seconds_a_position = if id.variant().rules().flying_kings { 4.5e-8 } else { 2e-8 };
        if id.is_of_marks() {
            seconds_a_position *= if id.has_cycles() { 0.7 } else { 0.05 };
        }
        if id.metric() != Metric::Wdl || id.is_of_marks() && id.material_rule().is_some() {
            seconds_a_position += 6e-8;
        }
        ProofCost { cpu_seconds: 1e-3 + seconds_a_position * positions, memory: 1.6e7 + bytes }
    }

    /// It holds a byte and two bits for each entry of the table, a byte more if the game has unmoves, and a byte for each entry
    /// of its inputs. If the table `has_distances`, it holds those too.
    pub fn of_finite<G: Game>(game: &G, table: usize, has_distances: bool) -> ProofCost {
        let entries = game.size(table) as f64;
        let bytes_an_entry = 1.25 + f64::from(u8::from(G::UNMOVES) + 2 * u8::from(has_distances));
        let memory = 2.4e7 + bytes_an_entry * entries + input_entries(game, table);
        // With no order to try, the values are grounded by sweeps.
        let passes = match (has_distances, G::UNMOVES) {
            (true, _) => 2.0,
            (false, true) => 2.8,
            (false, false) => 10.0,
        };
        ProofCost { cpu_seconds: 1e-3 + passes * pass_seconds(game, table), memory }
    }

    /// It holds three bytes for each entry of the table and of its inputs.
    pub fn of_finite_distances<G: Game>(game: &G, table: usize) -> ProofCost {
        let memory = 2.4e7 + 3.0 * (game.size(table) as f64 + input_entries(game, table));
        ProofCost { cpu_seconds: 1e-3 + 1.3 * pass_seconds(game, table), memory }
    }
}

fn input_entries<G: Game>(game: &G, table: usize) -> f64 {
    game.inputs(table).into_iter().map(|input| game.size(input) as f64).sum()
}

/// The time to follow every move of a table, from the moves of a few positions.
fn pass_seconds<G: Game>(game: &G, table: usize) -> f64 {
    const SAMPLES: u32 = 256;
    let size = game.size(table);
    let mut random = fastrand::Rng::with_seed(1);
    let mut moves = 0u32;
    for position in (0..SAMPLES).filter(|_| size > 0).filter_map(|_| game.position(table, random.u64(..size))) {
        for_each_move(game, &position, |_, _, _| moves += 1);
    }
    size as f64 * (2.5e-8 + 1.15e-8 * f64::from(moves) / f64::from(SAMPLES))
}
