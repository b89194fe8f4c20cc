//! Times what robots ask, on one thread by processor time: every card of 200 layouts, beside DDS's `SolveAllBoards`; the
//! exact odds of endings; and blind plans.
//!
//! ```text
//! cargo bench --bench hidden_hands -- BRIDGE_DIR [WHOLE_DEALS]
//! ```
//!
//! The tables should be in place, and are read in beforehand. The deals are random, with East and West hidden and South on
//! lead, in each strain in turn.

mod dds;

use cpu_time::ProcessTime;
use dds::Dds;
use fastrand::Rng;
use setrograde::Tablebase;
use setrograde::bridge::{Card, Cards, Deal, Position, Seat, Strain};
use setrograde::solver::odds::{HiddenPosition, Request};
use setrograde::solver::{Options, Pool};
use std::sync::Arc;

/// North's cards, South's, and then the hidden ones.
fn shuffled(tricks: usize, random: &mut Rng) -> Vec<Card> {
    let mut cards: Vec<Card> = Cards::PACK.iter().collect();
    random.shuffle(&mut cards);
    cards[..4 * tricks].into()
}

fn hands(cards: &[Card]) -> [Cards; 4] {
    let tricks = cards.len() / 4;
    [0, 2, 1, 3].map(|place| cards[tricks * place..][..tricks].iter().copied().collect())
}

fn timed<T>(seconds: &mut f64, work: impl FnOnce() -> T) -> T {
    let started = ProcessTime::now();
    let result = work();
    *seconds += started.elapsed().as_secs_f64();
    result
}

fn race_layouts(pool: &mut Pool, tricks: usize, deals: usize) {
    let dds = Dds::open();
    let random = &mut Rng::with_seed(1);
    let mut ours = 0.0;
    let mut theirs = 0.0;
    for strain in Strain::ALL.into_iter().cycle().take(deals) {
        let mut cards = shuffled(tricks, random);
        let layouts = std::array::from_fn(|_| {
            random.shuffle(&mut cards[2 * tricks..]);
            Position::new(Deal::new(hands(&cards)).unwrap(), strain, Seat::South).unwrap()
        });
        let expected = timed(&mut theirs, || dds.solve_all(&layouts));
        for (moves, expected) in timed(&mut ours, || pool.moves(&layouts)).into_iter().zip(expected) {
            assert!(moves.unwrap().iter().map(|scored| scored.tricks.0).eq(expected.each_score()), "they disagree");
        }
    }
    let each = |seconds: f64| seconds / deals as f64;
    println!("{tricks:6} {deals:6} {:8.3} {:8.3} {:6.2}", each(theirs), each(ours), theirs / ours);
}

fn endings(tricks: usize, count: usize) -> impl Iterator<Item = HiddenPosition> {
    let mut random = Rng::with_seed(1);
    Strain::ALL.into_iter().cycle().take(count).map(move |strain| {
        let [north, east, south, west] = hands(&shuffled(tricks, &mut random));
        let known = Deal::new([north, Cards::NONE, south, Cards::NONE]).unwrap();
        HiddenPosition::new(known, Some(east | west), strain, Seat::South, &[]).unwrap()
    })
}

fn time_odds(pool: &mut Pool, tricks: usize, count: usize) {
    let mut total = 0.0;
    let mut slowest = 0f64;
    for ending in endings(tricks, count) {
        let before = total;
        assert_eq!(timed(&mut total, || pool.odds(&ending, &Request::default())).unwrap().samples, None);
        slowest = slowest.max(total - before);
    }
    println!("{tricks:6} {count:8} {:8.2} {:8.2}", 1e3 * total / count as f64, 1e3 * slowest);
}

fn time_plans(pool: &mut Pool, tricks: usize, count: usize) {
    let mut request = Request::default();
    request.blind = true;
    request.seconds = 1.0;
    let mut total = 0.0;
    let mut gaps = Vec::new();
    for ending in endings(tricks, count) {
        let odds = timed(&mut total, || pool.odds(&ending, &request)).unwrap();
        let gap = odds.blind.unwrap().plans.iter().map(|plan| plan.high - plan.low).max().unwrap();
        gaps.extend((gap > 0).then_some(100.0 * gap as f64 / odds.layouts as f64));
    }
    let mean_gap = gaps.iter().fold(0.0, |sum, gap| sum + gap) / gaps.len().max(1) as f64;
    println!("{tricks:6} {count:8} {:8.1} {:6} {mean_gap:14.1}", 1e3 * total / count as f64, count - gaps.len());
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let Some(dir) = arguments.first() else { return eprintln!("usage: hidden_hands BRIDGE_DIR [WHOLE_DEALS]") };
    let whole_deals = arguments.get(1).map_or(10, |count| count.parse().unwrap());
    let tables = Arc::new(Tablebase::open(dir));
    tables.bridge().preload(tables.bridge().coverage().unwrap().tricks.min(5)).unwrap();
    let mut pool = Pool::new(&Options::with_tables(tables), 1);

    println!("Seconds for every card of 200 layouts\ntricks  deals      DDS     ours  × DDS");
    race_layouts(&mut pool, 13, whole_deals);
    race_layouts(&mut pool, 10, 4 * whole_deals);
    println!("\nMilliseconds for the exact odds of every card\ntricks  endings     mean  slowest");
    [(5, 500), (6, 500), (8, 50), (10, 5)].into_iter().for_each(|(tricks, count)| time_odds(&mut pool, tricks, count));
    println!("\nBlind plans, with a second for each\ntricks  endings  mean ms   meet  others' gap, %");
    [5, 6].into_iter().for_each(|tricks| time_plans(&mut pool, tricks, 100));
    dds::exit()
}
