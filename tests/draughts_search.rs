//! The search above the draughts tables, against larger tables.

use setrograde::builders::draughts::{Endings, Extent};
use setrograde::builders::{Build, Method};
use setrograde::draughts::{Metric, Position, Variant, Wdl};
use setrograde::solver::Options;
use setrograde::solver::draughts::{Limits, Pool, Solution, Solver};
use setrograde::{Error, Tablebase, verify};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

struct Tables {
    variant: Variant,
    tables: Arc<Tablebase>,
    folder: tempfile::TempDir,
}

impl Tables {
    fn new(variant: Variant, pieces: u8, metric: Metric) -> Tables {
        let folder = tempfile::tempdir().unwrap();
        let recipe = Endings::new(variant, Extent::Pieces(pieces), metric, Method::Setrograde).unwrap();
        Build::new(folder.path()).run(&recipe, |_| ()).unwrap();
        Tables { variant, tables: Tablebase::open(folder.path()).into(), folder }
    }

    fn options(&self) -> Options {
        Options::with_tables(self.tables.clone())
    }

    fn value(&self, position: &Position) -> Wdl {
        self.tables.draughts(self.variant).value(position).unwrap()
    }

    /// So many from each slice of this size, with either colour to move.
    fn positions(&self, pieces: u8, count: usize) -> Vec<Position> {
        let mut random = fastrand::Rng::with_seed(5);
        let present = self.tables.draughts(self.variant).tables().present().unwrap();
        let ids = present.iter().filter(|id| id.metric() == Metric::Wdl && id.first().pieces() == pieces);
        let slices = ids.flat_map(|id| id.slices()).flat_map(|slice| std::iter::repeat_n(slice, count));
        let draw = |slice| {
            let position = verify::draughts::random_position(self.variant, slice, &mut random).unwrap();
            if random.bool() { position } else { position.colours_swapped() }
        };
        slices.map(draw).collect()
    }

    fn check(&self, solution: &Solution) {
        let Solution { position, at_least, at_most, .. } = *solution;
        let value = self.value(&position);
        assert!(at_least <= value && value <= at_most, "{:?}: {solution:?}", self.variant);
        assert_eq!(solution.best.is_none(), position.moves().is_empty());
        if let Some(best) = solution.best {
            assert!(-self.value(&position.play_unchecked(&best)) >= at_least, "{solution:?}");
            assert_eq!(solution.line.first(), solution.value().and(Some(&best)), "{solution:?}");
        }
        let mut now = position;
        for played in &solution.line {
            assert!(now.moves().contains(played));
            let next = now.play_unchecked(played);
            assert_eq!(self.value(&now), -self.value(&next), "{solution:?}");
            now = next;
        }
    }
}

#[test]
fn no_bound_is_wrong_with_small_tables_or_none_or_little_memory() {
    for &variant in Variant::ALL {
        let truth = Tables::new(variant, 4, Metric::Wdl);
        let small = Tables::new(variant, 3, Metric::Wdl);
        let mut cramped = small.options();
        cramped.memory = 0;
        for (options, pieces) in [(small.options(), 4), (cramped, 4), (Options::default(), 3), (small.options(), 3)] {
            let positions = truth.positions(pieces, 4);
            let solutions = Pool::new(&options, 2).solve(&positions, Limits::nodes(5_000));
            let solutions: Vec<Solution> = solutions.into_iter().map(Result::unwrap).collect();
            solutions.iter().for_each(|solution| truth.check(solution));
            let settled = solutions.iter().filter(|solution| solution.value().is_some()).count();
            assert!(settled > positions.len() / 10, "{variant:?}: {settled} of {}", positions.len());
        }
    }
}

/// With two pieces every line can be followed, so draws by endless play must be proved too.
#[test]
fn repetitions_settle_every_ending_of_two_pieces() {
    for &variant in Variant::ALL {
        let truth = Tables::new(variant, 2, Metric::Wdl);
        let mut solver = Solver::new(&Options::default());
        for position in truth.positions(2, 12) {
            let solution = solver.solve(position, Limits::nodes(2_000_000)).unwrap();
            truth.check(&solution);
            assert!(solution.value().is_some(), "{variant:?}: {position}");
        }
    }
}

#[test]
fn wins_are_finished_without_distances_against_best_defence() {
    for variant in [Variant::English, Variant::Russian, Variant::Giveaway] {
        let values = Tables::new(variant, 4, Metric::Wdl);
        let distances = Tables::new(variant, 4, Metric::Dtw);
        let defence = distances.tables.draughts(variant);
        let wins = values.positions(4, 2).into_iter().filter(|position| values.value(position) == Wdl::Win);
        for start in wins {
            let mut solver = Solver::new(&values.options());
            let mut game = vec![start];
            let mut position = start;
            while let Some(longest) = defence.moves(&position, Metric::Dtw).unwrap().first() {
                let played = match position.mover() == start.mover() {
                    true => solver.choose_move(&game, Limits::nodes(200_000), &mut |_| ()).unwrap().line[0],
                    false => longest.played,
                };
                position = position.play_unchecked(&played);
                game.push(position);
                assert!(game.len() < 400, "{variant:?}: {start}");
            }
            assert_eq!(values.value(&position) == Wdl::Win, position.mover() == start.mover(), "{start}");
        }
    }
}

#[test]
fn a_short_win_is_taken_at_once_without_distances() {
    let values = Tables::new(Variant::Russian, 4, Metric::Wdl);
    let distances = Tables::new(Variant::Russian, 4, Metric::Dtw);
    let plies =
        |position: &Position| distances.tables.draughts(Variant::Russian).outcome(position, Metric::Dtw).unwrap().plies;
    let is_short = |position: &Position| values.value(position) == Wdl::Win && plies(position) == 3;
    let short: Vec<Position> = values.positions(4, 20).into_iter().filter(is_short).collect();
    assert!(short.len() > 5);
    for position in short {
        let choice = Solver::new(&values.options()).choose_move(&[position], Limits::default(), &mut |_| ()).unwrap();
        assert!(plies(&position.play_unchecked(&choice.line[0])) <= 4, "{position}");
    }
}

#[test]
fn with_distances_every_move_is_the_best() {
    let distances = Tables::new(Variant::English, 3, Metric::Dtw);
    let tables = distances.tables.draughts(Variant::English);
    let mut solver = Solver::new(&distances.options());
    for position in distances.positions(3, 10).into_iter().filter(|position| !position.moves().is_empty()) {
        let choice = solver.choose_move(&[position], Limits::nodes(1_000), &mut |_| ()).unwrap();
        let moves = tables.moves(&position, Metric::Dtw).unwrap();
        assert!(moves.iter().any(|scored| scored.played == choice.line[0] && scored.outcome == moves[0].outcome));
    }
}

#[test]
fn a_review_finds_exactly_the_moves_that_change_the_value() {
    let truth = Tables::new(Variant::English, 4, Metric::Wdl);
    let small = Tables::new(Variant::English, 3, Metric::Wdl);
    let mut random = fastrand::Rng::with_seed(6);
    let mut mistakes = 0;
    for start in truth.positions(4, 4) {
        let mut positions = vec![start];
        let mut moves = Vec::new();
        while let Some(played) = random.choice(positions[moves.len()].moves()).filter(|_| moves.len() < 30) {
            positions.push(positions[moves.len()].play_unchecked(&played));
            moves.push(played);
        }
        let review = Solver::new(&small.options()).review(start, &moves, Limits::nodes(10_000)).unwrap();
        let is_mistake = |&ply: &usize| truth.value(&positions[ply - 1]) != -truth.value(&positions[ply]);
        let judged = review.settled_after.unwrap_or(moves.len()) + 1..=moves.len();
        let found: Vec<usize> = review.mistakes.iter().map(|mistake| mistake.ply).collect();
        assert_eq!(found, judged.filter(is_mistake).collect::<Vec<_>>(), "{start}");
        for mistake in &review.mistakes {
            assert!(mistake.before == truth.value(&mistake.position) && !mistake.right.is_empty());
            for played in mistake.position.moves().iter().filter(|played| !mistake.unsettled.contains(played)) {
                let keeps = -truth.value(&mistake.position.play_unchecked(played)) == mistake.before;
                assert_eq!(mistake.right.contains(played), keeps, "{mistake:?}");
            }
            mistakes += 1;
        }
    }
    assert!(mistakes > 20, "{mistakes}");
}

#[test]
fn a_search_stops_when_it_is_asked_to() {
    let asked = AtomicU32::new(0);
    let stop = || asked.fetch_add(1, Relaxed) >= 3;
    let mut limits = Limits::default();
    limits.stop = Some(&stop);
    let opening = Position::opening(Variant::International);
    let mut solver = Solver::new(&Options::default());
    assert_eq!(solver.solve(opening, limits).unwrap().value(), None);
    assert!(opening.moves().contains(&solver.choose_move(&[opening], limits, &mut |_| ()).unwrap().line[0]));
}

#[test]
fn a_missing_table_is_an_error_and_never_a_value() {
    let small = Tables::new(Variant::English, 3, Metric::Wdl);
    std::fs::remove_file(small.folder.path().join("checkers/wdl-0m2k-0m1k.0000.sgt")).unwrap();
    let position = Position::from_fen(Variant::English, "W:WK18,K19:BK3,K32").unwrap();
    let result = Solver::new(&small.options()).solve(position, Limits::nodes(100_000));
    assert!(matches!(result, Err(Error::Missing(_))), "{result:?}");
}
