//! How often the proof search settles random calm positions above the tables, beside plain alpha-beta.
//!
//! ```text
//! cargo bench --bench draughts_search -- GAME SMALL_DIR LARGE_DIR PIECES [POSITIONS [SECONDS]]
//! ```
//!
//! Both search with the small tables, on every core. Each answer and bound is checked against the large ones.

mod deck;

use deck::Deck;
use rayon::prelude::*;
use setrograde::Tablebase;
use setrograde::draughts::{Draughts, Metric, Position, Variant, Wdl};
use setrograde::solver::Options;
use setrograde::solver::draughts::{Limits, Pool};
use std::hash::{BuildHasher, Hasher};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The least and the most that a value can be.
type Bounds = (Wdl, Wdl);

const UNKNOWN: Bounds = (Wdl::Loss, Wdl::Win);

#[derive(Clone, Copy)]
struct Entry {
    position: Position,
    /// To this depth, it was not shown whether the claim holds. It is `PROVED` if it does.
    depth: u8,
    /// The move that got furthest, by its place.
    first: u8,
}

const PROVED: u8 = u8::MAX;

/// Iterative deepening on a zero window, with a hash table. The horizon counts against the side that claims to win, so
/// what it proves is true. It proves a draw only where every line ends.
struct AlphaBeta<'a> {
    tables: Draughts<'a>,
    most_pieces: u32,
    /// For each of the four claims.
    entries: [Vec<Option<Entry>>; 4],
    deadline: Instant,
    nodes: u64,
    is_late: bool,
}

impl AlphaBeta<'_> {
    fn slot(position: &Position) -> usize {
        let mut hasher = rustc_hash::FxBuildHasher.build_hasher();
        position
            .sides()
            .iter()
            .for_each(|side| [side.men, side.kings].into_iter().for_each(|set| hasher.write_u64(set)));
        hasher.write_u8(position.mover() as u8);
        hasher.finish() as usize % (1 << 20)
    }

    /// Whether the claimant is sure to get `at_least` within so many plies. Captures cost none.
    fn holds(&mut self, position: &Position, claim: usize, is_claimant: bool, at_least: Wdl, depth: u8) -> bool {
        self.nodes += 1;
        self.is_late |= self.nodes % 1024 == 0 && Instant::now() > self.deadline;
        if position.sides().iter().map(|side| side.all().count_ones()).sum::<u32>() <= self.most_pieces {
            let value = self.tables.value(position).unwrap();
            return if is_claimant { value } else { -value } >= at_least;
        }
        let must_capture = position.must_capture();
        if self.is_late || depth == 0 && !must_capture {
            return false;
        }
        let slot = Self::slot(position);
        let known = self.entries[claim][slot].filter(|entry| entry.position == *position);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth) {
            return entry.depth == PROVED;
        }
        let mut after = Vec::with_capacity(16);
        position.for_each_route(|played| after.push(position.play_unchecked(played)));
        let first = known.map_or(0, |entry| usize::from(entry.first));
        let deeper = depth - u8::from(!must_capture);
        let mut order = (first..after.len()).chain(0..first);
        // The claimant needs one move that holds, and the other side one that does not.
        let cutoff = order.find(|&next| self.holds(&after[next], claim, !is_claimant, at_least, deeper) == is_claimant);
        let holds = cutoff.is_some() == is_claimant;
        let depth = if holds { PROVED } else { depth };
        self.entries[claim][slot] = Some(Entry { position: *position, depth, first: cutoff.unwrap_or(first) as u8 });
        holds
    }

    fn solve(tables: Draughts, position: &Position, time: Duration) -> Bounds {
        let entries = std::array::from_fn(|_| vec![None; 1 << 20]);
        let most_pieces = tables.coverage(Metric::Wdl).unwrap().pieces.into();
        let mut search =
            AlphaBeta { tables, most_pieces, entries, deadline: Instant::now() + time, nodes: 0, is_late: false };
        let (mut at_least, mut at_most) = UNKNOWN;
        for depth in 0..PROVED {
            for (claim, value) in [Wdl::Win, Wdl::Draw].into_iter().enumerate() {
                if at_least < value && value <= at_most && search.holds(position, claim, true, value, depth) {
                    at_least = value;
                }
                if at_least <= -value && -value < at_most && search.holds(position, 2 + claim, false, value, depth) {
                    at_most = -value;
                }
            }
            if at_least == at_most || search.is_late {
                break;
            }
        }
        (at_least, at_most)
    }
}

fn report(name: &str, positions: &[Position], values: &[Wdl], found: &[Bounds]) {
    for ((position, value), (at_least, at_most)) in positions.iter().zip(values).zip(found) {
        assert!(at_least <= value && value <= at_most, "{name} is wrong about {position}");
    }
    let share = |are_draws: bool| {
        let chosen = values.iter().zip(found).filter(|&(&value, _)| (value == Wdl::Draw) == are_draws);
        let all = chosen.clone().count();
        let settled = chosen.filter(|(_, (at_least, at_most))| at_least == at_most).count();
        format!("{settled} of {all} ({:.1}%)", 100.0 * settled as f64 / all as f64)
    };
    println!("{name}: no wrong bound. Settled {} wins and losses, and {} draws", share(false), share(true));
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [game, small_dir, large_dir, pieces, rest @ ..] = &arguments[..] else {
        return println!("Give GAME SMALL_DIR LARGE_DIR PIECES [POSITIONS [SECONDS]]");
    };
    let variant =
        Variant::named(game).filter(|variant| !variant.rules().giveaway).expect("a draughts game other than giveaway");
    let count = rest.first().map_or(1000, |count| count.parse().unwrap());
    let seconds = rest.get(1).map_or(1.0, |seconds| seconds.parse().unwrap());
    let small = Arc::new(Tablebase::open(small_dir));
    let large = Tablebase::open(large_dir);
    let deck = Deck::new(large.draughts(variant), pieces.parse().unwrap());
    let positions: Vec<Position> = deck.filter(Position::is_calm).take(count).collect();
    let values: Vec<Wdl> = positions.iter().map(|position| large.draughts(variant).value(position).unwrap()).collect();

    let solutions =
        Pool::new(&Options::with_tables(small.clone()), 0).solve(&positions, Limits::seconds(seconds).unwrap());
    let found: Vec<Bounds> =
        solutions.into_iter().map(Result::unwrap).map(|solution| (solution.at_least, solution.at_most)).collect();
    report("Proof search", &positions, &values, &found);

    let solve = |position| AlphaBeta::solve(small.draughts(variant), position, Duration::from_secs_f64(seconds));
    report("Alpha-beta", &positions, &values, &positions.par_iter().with_max_len(1).map(solve).collect::<Vec<_>>());
}
