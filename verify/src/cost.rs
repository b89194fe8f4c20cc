//! What proofs should take. The estimates order the work and warn of what cannot fit; no result depends on them.

use crate::draughts;
use setrograde_formats::Header;
use setrograde_formats::bridge::Level;
use setrograde_formats::draughts::{Metric, TableId};
use setrograde_games::finite::Game;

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
            seconds_a_position *= if id.first().has_cycles() { 0.7 } else { 0.05 };
        }
        if id.metric() != Metric::Wdl || id.is_of_marks() && id.material_rule().is_some() {
            seconds_a_position += 6e-8;
        }
        ProofCost { cpu_seconds: 1e-3 + seconds_a_position * positions, memory: 1.6e7 + bytes }
    }

    /// It holds a byte and a bit for each entry of the table, and a byte for each of its inputs. If the table
    /// `has_distances`, it holds those too.
    pub fn of_finite<G: Game>(game: &G, table: usize, has_distances: bool) -> ProofCost {
        let entries = game.size(table) as f64;
        let bytes_an_entry = if has_distances { 3.125 } else { 1.125 };
        let memory = 2.4e7 + bytes_an_entry * entries + input_entries(game, table);
        ProofCost { cpu_seconds: 1e-3 + 2e-6 * entries, memory }
    }

    /// It holds three bytes for each entry of the table and of its inputs.
    pub fn of_finite_distances<G: Game>(game: &G, table: usize) -> ProofCost {
        let entries = game.size(table) as f64;
        ProofCost { cpu_seconds: 1e-3 + 1e-6 * entries, memory: 2.4e7 + 3.0 * (entries + input_entries(game, table)) }
    }
}

fn input_entries<G: Game>(game: &G, table: usize) -> f64 {
    game.inputs(table).into_iter().map(|input| game.size(input) as f64).sum()
}
