//! A small checkers engine that probes at its leaves, by alpha-beta and by Monte Carlo tree search.
//!
//! ```text
//! setrograde build checkers --pieces 4
//! cargo run --release -p setrograde-probe --example engine -- tables "B:W19,23,27:B7,10,11"
//! ```

mod alpha_beta;
mod monte_carlo;

use setrograde_probe::draughts::{Draughts, Metric, Position, Preload, Variant, Wdl};
use setrograde_probe::{Error, Options, Result};

/// The value of a position if the tables have it at hand. Damage is never taken for a miss.
fn probe(tables: Draughts, position: &Position) -> Result<Option<Wdl>> {
    match tables.value(position) {
        Err(Error::NotCovered(_) | Error::NotInMemory) => Ok(None),
        value => value.map(Some),
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let directory = arguments.next().unwrap_or("tables".into());
    let position = Position::from_fen(Variant::English, &arguments.next().unwrap_or("B:W19,23,27:B7,10,11".into()))?;

    let mut options = Options::default();
    options.count = true;
    let tablebase = options.open(directory);
    let tables = tablebase.draughts(Variant::English);
    tables.preload(tables.coverage(Metric::Wdl)?.pieces.min(5), Preload::Stored)?;

    // The handle is shared as it is.
    let (searched, sampled) = std::thread::scope(|scope| {
        let sampler = scope.spawn(|| monte_carlo::best_move(tables, &position, 20_000));
        (alpha_beta::best_move(tables, &position, 10), sampler.join())
    });
    if let Some((played, score)) = searched? {
        println!("alpha-beta plays {} with a score of {score}", position.notation(&played));
    }
    if let Some((played, score)) = sampled.map_err(|_| "the other thread failed")?? {
        println!("Monte Carlo plays {} with a mean result of {score:.2}", position.notation(&played));
    }
    println!("{:?}", tablebase.counters());
    Ok(())
}
