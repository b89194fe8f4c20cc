//! Times probes of draughts values by processor time, and counts the stored values that each reads. Where there are distances,
//! it first times those, in tables that this process has not touched.
//!
//! ```text
//! cargo bench --bench draughts_probes -- GAME DIR [POSITIONS_TO_COUNT [TRACE]]
//! ```
//!
//! Positions are of the largest size in the tables, each as likely as another. A trace has a FEN on each line, in the order
//! in which some engine probed them. Each figure is the best of three passes over positions that no earlier pass has seen.

mod deck;

use cpu_time::ThreadTime;
use deck::Deck;
use setrograde::draughts::{Draughts, Metric, Position, Variant, Wdl};
use setrograde::{Access, Options, Tablebase};
use std::hint::black_box;

/// The positions in a pass.
const PASS: usize = 500_000;
const FIRST_PROBES: usize = 1000;

/// The yardstick: reads at random in 512 MB, each waiting for the one before.
fn memory_latency() -> f64 {
    let next: Vec<u32> = (0..1u32 << 27).map(|place| (place.wrapping_mul(0x2c92_77b5) + 1) % (1 << 27)).collect();
    let started = ThreadTime::now();
    black_box((0..PASS).fold(0, |place, _| next[place as usize]));
    1e9 * started.elapsed().as_secs_f64() / PASS as f64
}

/// Nanoseconds a position. The first quarter of the positions warm the tables up.
fn time(positions: &[Position], probe: &dyn Fn(&[Position])) -> f64 {
    let pass = |positions: &[Position]| {
        let started = ThreadTime::now();
        probe(positions);
        1e9 * started.elapsed().as_secs_f64() / positions.len() as f64
    };
    let passes: Vec<f64> = positions.chunks_exact(positions.len() / 4).map(pass).collect();
    passes[1..].iter().copied().fold(f64::MAX, f64::min)
}

fn one_at_a_time(tables: Draughts, positions: &[Position]) {
    positions.iter().for_each(|position| _ = black_box(tables.value(position).unwrap()));
}

fn count_reads(tables: Draughts, positions: impl Iterator<Item = Position>) {
    let mut all_reads: Vec<u32> =
        positions.map(|position| tables.value_and_reads(&position, None).unwrap().1).collect();
    all_reads.sort_unstable();
    let Some(most) = all_reads.last() else { return };
    let count = all_reads.len();
    let mean = all_reads.iter().map(|&reads| f64::from(reads)).sum::<f64>() / count as f64;
    println!("Reads of {count} positions: mean {mean:.2}, 99% {}, most {most}", all_reads[count * 99 / 100]);
}

/// Microseconds for each of the first few probes, of which few meet in a block, and for each of many later ones.
fn time_distances(dir: &str, variant: Variant, metric: Metric) {
    let tablebase = Tablebase::open(dir);
    let Ok(coverage) = tablebase.draughts(variant).coverage(metric) else { return };
    if coverage.most_pieces < 2 {
        return;
    }
    let deck = Deck::new(tablebase.draughts(variant), coverage.most_pieces);
    let quiet: Vec<Position> = deck.filter(|position| !position.must_capture()).take(PASS / 4).collect();
    for access in [Access::Mapped, Access::Read] {
        let mut options = Options::default();
        options.access = access;
        options.memory = 1 << 20;
        let untouched = options.open(dir);
        let tables = untouched.draughts(variant);
        tables.coverage(metric).unwrap();
        let [first, later] = [&quiet[..FIRST_PROBES], &quiet[FIRST_PROBES..]].map(|positions| {
            let started = ThreadTime::now();
            positions.iter().for_each(|position| _ = black_box(tables.outcome(position, metric).unwrap()));
            1e6 * started.elapsed().as_secs_f64() / positions.len() as f64
        });
        println!("{}, {access:?}: {first:.1} µs at first, and {later:.1} later", metric.name());
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [game, dir, rest @ ..] = &arguments[..] else {
        return println!("Give GAME DIR [POSITIONS_TO_COUNT [TRACE]]");
    };
    let variant = Variant::named(game).expect("a draughts game");
    [Metric::Dtw, Metric::Dtc].into_iter().for_each(|metric| time_distances(dir, variant, metric));
    let tablebase = Tablebase::open(dir);
    let tables = tablebase.draughts(variant);
    let mut deck = Deck::new(tables, tables.coverage(Metric::Wdl).unwrap().most_pieces);
    let mut sets = vec![
        ("calm", deck.by_ref().filter(Position::is_calm).take(4 * PASS).collect::<Vec<_>>()),
        ("any", deck.by_ref().take(4 * PASS).collect()),
    ];
    if let Some(path) = rest.get(1) {
        let trace = std::fs::read_to_string(path).unwrap();
        sets.push(("trace", trace.lines().map(|fen| Position::from_fen(variant, fen).unwrap()).collect()));
    }

    let read = memory_latency();
    println!("One read from memory takes {read:.0} ns");
    println!("{:9} {:>7} {:>7} {:>10}", "positions", "ns", "reads", "batched ns");
    for (name, positions) in &sets {
        let single = time(positions, &|positions| one_at_a_time(tables, positions));
        let batched =
            time(positions, &|positions| tables.values(positions, |_, value| _ = black_box::<Wdl>(value.unwrap())));
        println!("{name:9} {single:7.0} {:7.1} {batched:10.0}", single / read);
    }
    count_reads(tables, deck.take(rest.first().map_or(100_000, |count| count.parse().unwrap())));
}
