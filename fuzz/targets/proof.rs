#![no_main]

use setrograde_probe::{Tablebase, bridge, draughts};
use setrograde_verify::strategy::Proof;
use std::sync::LazyLock;

static TABLES: LazyLock<Tablebase> = LazyLock::new(|| Tablebase::open(setrograde_fuzz::tables_of_format_2()));

fn checkers(fen: &str) -> Option<draughts::Position> {
    draughts::Position::from_fen(draughts::Variant::English, fen).ok()
}

static SAMPLES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let deal = "N:AQ... 32... 54... K6...".parse().unwrap();
    let finesse = bridge::Position::new(deal, bridge::Strain::NoTrump, bridge::Seat::South).unwrap();
    let proofs = ["B:WK13:BK2", "B:WK27:BK20", "B:WK1:BK32"]
        .map(|fen| Proof::of_draughts(TABLES.draughts(draughts::Variant::English), &checkers(fen).unwrap()));
    let with_bridge = Tablebase::open(setrograde_fuzz::tables());
    let proofs = proofs.into_iter().chain([Proof::of_bridge(with_bridge.bridge(), &finesse)]);
    proofs.map(|proof| serde_json::to_string(&proof.unwrap()).unwrap()).collect()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(proof) = Proof::parse(&setrograde_fuzz::text(&SAMPLES, input)) else { return };
    // Whatever passes must be true.
    if proof.check().is_ok()
        && let Some(position) = checkers(&proof.position).filter(|_| proof.game == "checkers")
        && let Ok(value) = TABLES.draughts(position.variant()).value(&position)
    {
        assert_eq!(proof.value, value.to_string());
    }
});
