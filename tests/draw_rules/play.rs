//! Hard wins are played out, with no ply to spare.

use crate::{built, pieces};
use setrograde_builders::draughts::Extent;
use setrograde_formats::draughts::Slice;
use setrograde_probe::Tablebase;
use setrograde_probe::draughts::{Draughts, Metric, Move, Position, Referee, Situation, Variant, Wdl};
use setrograde_solver::Options;
use setrograde_solver::draughts::{Limits, Solver};
use setrograde_verify::draughts::random_position;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

const GAMES: usize = 200;
const SAMPLES: usize = 40 * GAMES;

/// Of many random wins, those that need most, each with a clock that leaves it just enough.
fn hard_wins(tables: Draughts, random: &mut fastrand::Rng) -> Vec<Situation> {
    let present = tables.tables().present().unwrap();
    let slices: Vec<Slice> = present.iter().filter(|id| id.has_cycles()).flat_map(|id| id.slices()).collect();
    let mut referee = Referee::new(tables);
    let mut wins = Vec::new();
    while wins.len() < SAMPLES {
        let position = random_position(tables.tables().variant(), *random.choice(&slices).unwrap(), random).unwrap();
        if referee.value(&position.into()).unwrap() == Wdl::Win {
            let marked = tables.tables().marks().marked(position.sides(), true).unwrap();
            wins.push((position, if position.must_capture() { 0 } else { *marked.idle.start() }));
        }
    }
    wins.sort_by_key(|&(_, least)| Reverse(least));
    wins.truncate(4 * GAMES);
    wins.sort_by_cached_key(|(position, _)| Reverse(referee.plies_to_conversion(position).unwrap()));
    let tightest = |&(position, _): &(Position, u16)| {
        let spare = referee.margin(&position.into()).unwrap().map_or(0, |margin| margin.spare().unwrap());
        let mut clocks = (0..=spare).rev().map(|clock| position.with_clock(clock));
        clocks.find(|situation| referee.value(situation).unwrap() == Wdl::Win).unwrap()
    };
    wins[..GAMES].iter().map(tightest).collect()
}

/// Plays a won game to its end, and returns its plies. `choose` is shown the game so far.
fn play_out(start: Situation, mut choose: impl FnMut(&[Situation]) -> Move) -> usize {
    let mut game = vec![start];
    let mut seen = HashSet::from([start.position]);
    let mut now = start;
    while !now.position.moves().is_empty() {
        assert_eq!(now.drawn_by(), None, "{start} is drawn at {now}");
        now = now.play_unchecked(&choose(&game));
        assert!(seen.insert(now.position), "{start} repeats {now}");
        game.push(now);
    }
    let is_giveaway = start.position.variant().rules().giveaway;
    assert_eq!(now.position.mover() == start.position.mover(), is_giveaway, "{start} is lost at {now}");
    game.len() - 1
}

fn wins_are_played_out(variant: Variant, extent: Extent, metric: Metric) {
    let (folder, _) = built(variant, extent, metric);
    let tablebase = Arc::new(Tablebase::open(folder.path()));
    let tables = tablebase.draughts(variant);
    let mut solver = Solver::new(&Options::with_tables(tablebase.clone()));
    let mut referee = Referee::new(tables);
    let random = &mut fastrand::Rng::with_seed(29);
    for (number, start) in hard_wins(tables, random).into_iter().enumerate() {
        let line = referee.line(&start).unwrap();
        assert_eq!(play_out(start, |game| line[game.len() - 1]), line.len());

        // A defence that strays now and then leads off the best line.
        play_out(start, |game| {
            let now = game[game.len() - 1];
            if game.len() % 2 == 0 && random.u8(..4) == 0 {
                return random.choice(now.position.moves()).unwrap();
            } else if number % 20 == 0 {
                return solver.choose_move(game, Limits::nodes(2000), &mut |_| ()).unwrap().line[0];
            }
            referee.best_move(&now).unwrap().unwrap()
        });

        // With a ply more on the clock, the defence holds whatever the winner tries.
        let mut now = start.position.with_clock(start.clock.idle + 1);
        while variant.idle_rule().is_some() && now.drawn_by().is_none() && referee.value(&now).unwrap() == Wdl::Draw {
            let played = referee.best_move(&now).unwrap().unwrap();
            now = now.play_unchecked(&played);
            assert_eq!(referee.value(&now).unwrap(), Wdl::Draw, "{start} is not held at {now}");
        }
    }
}

#[test]
fn a_plain_build_wins_two_hundred_hard_games_in_each_variant() {
    // With no kings, every move gains ground.
    for &variant in Variant::ALL.iter().filter(|variant| variant.rules().has_kings()) {
        wins_are_played_out(variant, Extent::Pieces(pieces(4)), Metric::Wdl);
    }
}

#[test]
fn tables_with_distances_win_them_too() {
    for (variant, metric) in
        [(Variant::English, Metric::Dtw), (Variant::Russian, Metric::Dtw), (Variant::Russian, Metric::Dtc)]
    {
        wins_are_played_out(variant, Extent::Pieces(pieces(4)), metric);
    }
}

#[test]
fn with_distances_the_line_is_the_shortest_win_where_that_is_in_time() {
    let (folder, _) = built(Variant::English, Extent::Pieces(4), Metric::Dtw);
    let tablebase = Tablebase::open(folder.path());
    let tables = tablebase.draughts(Variant::English);
    let [longest, _] = tables.tables().tally(Metric::Dtw, "1m1k-1m1k".parse().unwrap()).unwrap().longest;
    let longest = longest.unwrap();
    let white = longest.sides[1].turned(Variant::English.board());
    let position = Position::black_to_move_unchecked(Variant::English, longest.sides[0], white);
    assert!(longest.plies > 80);
    assert_eq!(Referee::new(tables).line(&position.into()).unwrap().len(), usize::from(longest.plies));
}

#[test]
fn a_win_that_a_search_proves_is_played_out_and_one_that_is_too_long_stays_open() {
    let (folder, _) = built(Variant::English, Extent::Pieces(4), Metric::Wdl);
    let mut solver = Solver::new(&Options::with_tables(Arc::new(Tablebase::open(folder.path()))));
    let position = Position::from_fen(Variant::English, "W:WK14,K18,K23:BK5,K1").unwrap();
    let limits = Limits::nodes(2_000_000);
    let solution = solver.solve(position, limits).unwrap();
    assert_eq!((solution.value(), solution.is_checked), (Some(Wdl::Win), true));
    assert_eq!(play_out(position.into(), |game| solution.line[game.len() - 1]), solution.line.len());
    play_out(position.into(), |game| solver.choose_move(game, limits, &mut |_| ()).unwrap().line[0]);

    let late = solver.solve(position.with_clock(79), limits).unwrap();
    assert_eq!((late.at_least, late.at_most, late.unlimited), (Wdl::Draw, Wdl::Win, Some(Wdl::Win)));
}
