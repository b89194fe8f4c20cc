//! Times what robots ask, on one thread by processor time: every card of 200 layouts, beside DDS's `SolveAllBoards`; the
//! exact odds of endings; proved plans; sampled ones, beside those and beside the books; and single suits.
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
use setrograde::solver::odds::{Auction, Combination, HiddenPosition, Request};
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
    let mut request = Request::default();
    request.double_dummy = true;
    for ending in endings(tricks, count) {
        let before = total;
        assert_eq!(timed(&mut total, || pool.odds(&ending, &request)).unwrap().samples, None);
        slowest = slowest.max(total - before);
    }
    println!("{tricks:6} {count:8} {:8.2} {:8.2}", 1e3 * total / count as f64, 1e3 * slowest);
}

fn proving(seconds: f64) -> Request<'static> {
    let mut request = Request::default();
    request.blind = true;
    request.seconds = Some(seconds);
    request
}

fn time_plans(pool: &mut Pool, tricks: usize, count: usize, seconds: f64) {
    let mut total = 0.0;
    let mut widest_gaps = Vec::new();
    let mut headline_gaps = 0.0;
    for ending in endings(tricks, count) {
        let blind = timed(&mut total, || pool.odds(&ending, &proving(seconds))).unwrap().blind.unwrap();
        widest_gaps.push(100.0 * blind.plans.iter().map(|plan| plan.high - plan.low).fold(0.0, f64::max));
        headline_gaps += 100.0 * (blind.headline().high - blind.headline().low);
    }
    let met = widest_gaps.iter().filter(|&&gap| gap == 0.0).count();
    let each = |sum: f64| sum / count as f64;
    let widest = each(widest_gaps.iter().sum());
    println!("{tricks:6} {seconds:8} {count:8} {:7.2} {met:5} {widest:11.2} {:9.2}", each(total), each(headline_gaps));
}

/// For each number of tricks that is neither sure nor impossible, and whose best chance is known to within a point.
fn check_estimates(pool: &mut Pool, tricks: usize, count: usize) {
    let mut sampling = Request::default();
    sampling.samples_plans = true;
    let mut errors = Vec::new();
    let mut flattery = 0.0;
    for ending in endings(tricks, count) {
        let proved = pool.odds(&ending, &proving(1.0)).unwrap();
        let sampled = pool.odds(&ending, &sampling).unwrap().blind.unwrap();
        for (place, plan) in proved.blind.unwrap().plans.iter().enumerate() {
            if plan.high > 0.0 && plan.low < 1.0 && plan.high - plan.low < 0.01 {
                errors.push(100.0 * (sampled.plans[place].chance - plan.chance));
                flattery += 100.0 * (proved.overall.at_least[place] - plan.chance);
            }
        }
    }
    let each = |sum: f64| sum / errors.len() as f64;
    let sizes = || errors.iter().map(|error| error.abs());
    let worst = sizes().fold(0.0, f64::max);
    println!(
        "{tricks:6} {:8} {:6.2} {:6.2} {worst:6.1} {:13.2}",
        errors.len(),
        each(errors.iter().sum()),
        each(sizes().sum()),
        each(flattery)
    );
}

/// A name, North-South's hands, their contract and the play so far.
const TEXTBOOK: [[&str; 4]; 10] = [
    ["Safety play, KJxx and A9xx", "N:KJ43.AKQ.AK2.Q32 - A952.J32.QJ3.AK5 -", "6NT by S", "H4 HA H5 H2"],
    ["Safety play, AKTxx and 9xxx", "N:AKT32.K32.K2.432 - 9654.AQJ.AQJ.AK5 -", "6NT by S", "HT H2 H4 HA"],
    ["A duck for an entry", "N:32.432.AKQ432.32 - AK54.AK5.65.A654 -", "3NT by S", "HJ H2 H6 HA"],
    ["Hold-up", "N:76.K43.AQJT5.432 - A32.AQ2.987.AK65 -", "3NT by S", "SK S6 S4"],
    ["Eight ever", "N:AKJT2.K32.K2.432 - 543.AQJ.AQJ.AK65 -", "7NT by S", "HT H2 H4 HA"],
    ["Endplay with AQ9", "N:KQ982.A32.K2.432 - AJT73.KQ4.A3.AQ9 -", "6S by S", "DQ DK D4 D3"],
    ["Throw-in for a two-way guess", "N:KQ982.AJ3.K2.A32 - AJT73.KT2.A3.K54 -", "6S by S", "DQ DK D4 D3"],
    ["Loser on loser", "N:KQ982.A32.KJ.432 - AJT73.KQ4.A.AQ65 -", "5S by S", "DQ DJ D4 DA"],
    ["Simple squeeze", "N:AKQ2.AK2.AQ2.432 - 543.QJ3.KJ3.AKQ5 -", "7NT by S", "HT HA H4 H3"],
    ["Squeeze after a duck", "N:AKQ2.AK2.A32.432 - 543.QJ3.K54.AKQ5 -", "6NT by S", "HT HA H4 H3"],
];

fn play_textbook(pool: &mut Pool) {
    for [name, hands, contract, played] in TEXTBOOK {
        let contracts = Auction::parse_list(contract).unwrap();
        let strain = contracts[0].contracts().next().unwrap().strain;
        let played = Card::parse_list(played).unwrap();
        let position = HiddenPosition::new(hands.parse().unwrap(), None, strain, Seat::West, &played).unwrap();
        let mut request = Request::default();
        request.contracts = &contracts;
        let odds = pool.odds(&position, &request).unwrap();
        let plan = odds.blind.unwrap().headline();
        let ceiling = odds.scoring.unwrap().contracts[0].1.makes;
        let [chance, low, high, ceiling] = [plan.chance, plan.low, plan.high, ceiling].map(|share| 100.0 * share);
        println!("{name:30} {:4} {chance:5.1} {low:5.1} {high:5.1} {ceiling:8.1}", plan.first_card.unwrap());
    }
}

fn time_suits(count: usize) {
    let random = &mut Rng::with_seed(1);
    let time_one = |_| {
        let mut holdings: [String; 4] = Default::default();
        "AKQJT98765432".chars().for_each(|rank| holdings[random.usize(..4)].push(rank));
        let combination = Combination::parse(&holdings[0], &holdings[1]).ok()?;
        let mut seconds = 0.0;
        timed(&mut seconds, || combination.odds());
        Some(1e3 * seconds)
    };
    let mut times: Vec<f64> = (0..count).filter_map(time_one).collect();
    times.sort_by(f64::total_cmp);
    println!("median {:.2}, slowest {:.1}", times[times.len() / 2], times[times.len() - 1]);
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
    println!("\nProved plans, and their gaps in points\ntricks  seconds  endings  mean s  meet  widest gap  headline");
    [(5, 100, 1.0), (6, 200, 1.0), (8, 40, 10.0)]
        .into_iter()
        .for_each(|(tricks, count, seconds)| time_plans(&mut pool, tricks, count, seconds));
    println!("\nSampled plans less proved ones, in points\ntricks  chances   bias  error  worst  double dummy");
    [(6, 50), (7, 30)].into_iter().for_each(|(tricks, count)| check_estimates(&mut pool, tricks, count));
    println!("\n{:30} card  plan   low  high  ceiling", "Textbook deals, in percent");
    play_textbook(&mut pool);
    println!("\nMilliseconds for every line of a random suit");
    time_suits(2000);
    dds::exit()
}
