//! Times warm probes of random positions, by processor time.
//!
//! ```text
//! cargo bench --bench probes -- BRIDGE_DIR CHECKERS_DIR
//! ```
//!
//! It times what the directories cover, of Bridge up to 6 tricks in whatever form it is, and checkers of 5 to 8 pieces.
//! Where only some of a Bridge size is in place, the deals that fall in packed shards are timed apart, and only a few.
//! Each other figure is the best of three passes, each over a million positions that no earlier pass has seen.

use cpu_time::ThreadTime;
use setrograde::draughts::{Metric, Preload, Variant};
use setrograde::formats::bridge::Ending;
use setrograde::formats::draughts::Slice;
use setrograde::{Access, Error, Options, Tablebase, verify};
use std::hint::black_box;
use std::time::Instant;

const POSITIONS: usize = 1_000_000;
const FEW: usize = 10_000;

/// The first million warm the tables up.
fn time<P: Sync>(name: &str, positions: &[P], probe: impl Fn(&[P]) -> u64 + Sync) -> u64 {
    let pass = |positions| {
        let started = ThreadTime::now();
        (black_box(probe(positions)), started.elapsed().as_secs_f64())
    };
    let passes: Vec<_> = positions.chunks(POSITIONS).map(pass).collect();
    let best = passes[1..].iter().map(|pass| pass.1).fold(f64::MAX, f64::min);
    let clock = |threads: usize| {
        let started = Instant::now();
        std::thread::scope(|scope| {
            positions.chunks(POSITIONS).take(threads).for_each(|part| drop(scope.spawn(|| probe(part))))
        });
        started.elapsed().as_secs_f64()
    };
    let [one, two] = [1, 2].map(clock);
    println!("{:8.0} {:9.2}  {name}", 1e9 * best / POSITIONS as f64, 2.0 * one / two);
    passes.iter().map(|pass| pass.0).sum()
}

/// The yardstick: reads at random in 512 MB, each waiting for the one before.
fn memory_latency() {
    let mut next: Vec<u32> = (0..1 << 27).collect();
    next.iter_mut().for_each(|place| *place = (place.wrapping_mul(0x2c92_77b5) + 1) % (1 << 27));
    let started = ThreadTime::now();
    black_box((0..POSITIONS).fold(0, |place, _| next[place as usize]));
    println!("{:8.0} {:9}  One read from memory", 1e9 * started.elapsed().as_secs_f64() / POSITIONS as f64, "");
}

fn bridge(dir: &str, access: Access, random: &mut fastrand::Rng) {
    let mut options = Options::default();
    (options.memory, options.access) = (if access == Access::Read { 8 << 30 } else { 1 << 30 }, access);
    let tables = options.open(dir);
    let tables = tables.bridge();
    // A copy of 6 tricks would push the mapped ones out of memory.
    for tricks in 4..=tables.coverage().unwrap().tricks.min(if access == Access::Read { 5 } else { 6 }) {
        let fits = match tables.preload(tricks) {
            Err(Error::Refused(_)) => false,
            result => result.map(|()| true).unwrap(),
        };
        let mut deals = std::iter::repeat_with(|| verify::bridge::random_deal(tricks, true, random).unwrap());
        let is_ready = |deal: &_| fits || tables.tables().is_in_engine_form(&Ending::of(deal).unwrap()).unwrap();
        let packed: Vec<_> = deals.by_ref().take(FEW).filter(|deal| !is_ready(deal)).collect();
        if !packed.is_empty() {
            let started = ThreadTime::now();
            packed.iter().for_each(|deal| assert!(tables.value(deal).unwrap().0 <= tricks));
            let (each, share) = (started.elapsed().as_secs_f64() / packed.len() as f64, 100 * packed.len() / FEW);
            println!("{:8.0} {:9}  Bridge, {tricks} tricks, the {share}% of deals that are packed", 1e9 * each, "");
        }
        if packed.len() == FEW {
            continue;
        }
        let deals: Vec<_> = deals.filter(is_ready).take(4 * POSITIONS).collect();
        let name =
            |how| format!("Bridge, {tricks} tricks, {}{how}", if access == Access::Read { "copied" } else { "mapped" });
        let sum =
            time(&name(""), &deals, |deals| deals.iter().map(|deal| u64::from(tables.value(deal).unwrap().0)).sum());
        let batched = time(&name(", batched"), &deals, |deals| {
            let mut sum = 0;
            tables.values(deals, |_, value| sum += u64::from(value.unwrap().0));
            sum
        });
        assert_eq!(sum, batched);
        if (tricks, access) == (4, Access::Read) {
            let holds = |deal: &_| u64::from(tables.at_least(deal, 3).unwrap().holds);
            time(&name(", with ranks"), &deals, |deals| deals.iter().map(holds).sum());
        }
    }
}

/// Every position of so many pieces that the tables cover is as likely as another, with either colour to move.
fn checkers(dir: &str, random: &mut fastrand::Rng) {
    let plain = Tablebase::open(dir);
    let plain = plain.draughts(Variant::English);
    for pieces in 5..=plain.coverage(Metric::Wdl).unwrap().most_pieces.min(8) {
        let present = plain.tables().present().unwrap();
        let slices = present.iter().filter(|id| (id.metric(), id.first().pieces()) == (Metric::Wdl, pieces));
        let unit = 10u64.pow(pieces.into()) / 10;
        let share =
            |slice| vec![slice; (plain.tables().tally(Metric::Wdl, slice).unwrap().positions() / unit) as usize];
        let slices: Vec<Slice> = slices.flat_map(|id| id.slices()).flat_map(share).collect();
        let draw =
            |_| verify::draughts::random_position(Variant::English, slices[random.usize(..slices.len())], random);
        let positions: Vec<_> = (0..4 * POSITIONS).map(draw).map(Result::unwrap).collect();
        let mut sums = Vec::new();
        for preload in
            [None, Some(Preload::Stored), Some(Preload::WithCaptures)].into_iter().take(if pieces == 5 { 3 } else { 1 })
        {
            let mut options = Options::default();
            let megabytes = if pieces < 7 { 64 } else { 1000 };
            options.memory = megabytes * 1_000_000;
            let (tablebase, started) = (options.open(dir), ThreadTime::now());
            let tables = tablebase.draughts(Variant::English);
            preload.into_iter().for_each(|preload| tables.preload(pieces, preload).unwrap());
            let how = preload
                .map(|preload| format!(", preloaded {preload:?} in {:.1?}", started.elapsed()))
                .unwrap_or_default();
            let name = format!("Checkers, {pieces} pieces, within {megabytes} MB{how}");
            sums.push(time(&name, &positions, |all| {
                all.iter().map(|position| tables.value(position).unwrap() as u64).sum()
            }));
            sums.extend(preload.map(|_| {
                time(&format!("{name}, batched"), &positions, |all| {
                    let mut sum = 0;
                    tables.values(all, |_, value| sum += value.unwrap() as u64);
                    sum
                })
            }));
        }
        assert!(sums.iter().all(|&sum| sum == sums[0]));
    }
}

fn main() {
    let dirs: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let dir = |number: usize| dirs.get(number).or(dirs.first()).map_or("tables", String::as_str);
    println!("{:>8} {:>9}", "ns", "2 threads");
    memory_latency();
    for access in [Access::Mapped, Access::Read] {
        bridge(dir(0), access, &mut fastrand::Rng::with_seed(1));
    }
    checkers(dir(1), &mut fastrand::Rng::with_seed(2));
}
