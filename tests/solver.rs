//! The solver against plain search, and against itself under every option.

mod damaging;
mod deals;

use damaging::overwrite;
use deals::{endings, seeded};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use setrograde::bridge::{Card, Cards, Form, Position, Seat, Strain};
use setrograde::builders::{Build, Method, bridge};
use setrograde::solver::files::Records;
use setrograde::solver::{Options, Pool, SolvedBoard, Solver};
use setrograde::verify::bridge::Search;
use setrograde::{Error, Tablebase};
use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// A legal card for each pick.
fn line_of(mut position: Position, picks: &[Index]) -> Vec<Card> {
    let mut line = Vec::new();
    for pick in picks {
        let card = *pick.get(&Vec::from_iter(position.legal_cards().iter()));
        position = position.play(card).unwrap();
        line.push(card);
    }
    line
}

/// Positions with up to three cards on the table.
fn positions(tricks: RangeInclusive<usize>) -> impl Strategy<Value = Position> {
    (endings(tricks), vec(any::<Index>(), 0..4)).prop_map(|(start, picks)| {
        line_of(start, &picks).into_iter().fold(start, |position, card| position.play(card).unwrap())
    })
}

fn tables() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let build = Build::new(folder.path());
    build.run(&bridge::Endings::new(3, Method::Setrograde, bridge::Strains::All).unwrap(), |_| ()).unwrap();
    bridge::Conversion::to(Form::Engine).run(&build, |_, _| ()).unwrap();
    folder
}

#[test]
fn every_card_has_the_score_that_plain_search_gives() {
    // One solver serves every case, so that it is seen to carry nothing wrong from one deal to the next.
    let solver = RefCell::new(Solver::new());
    let plain = RefCell::new(Search::default());
    proptest!(seeded(3000), |(position in positions(1..=6))| {
        let mut solver = solver.borrow_mut();
        let mut plain = plain.borrow_mut();
        let moves = solver.moves(&position)?;
        prop_assert_eq!(moves.iter().map(|scored| scored.card).collect::<Cards>(), position.legal_cards());
        prop_assert_eq!(moves[0].tricks.0, plain.mover_tricks(&position));
        for scored in moves {
            let next = position.play(scored.card)?;
            let later = plain.mover_tricks(&next);
            let won = u8::from(next.table().is_empty());
            let right = if next.mover().sides_with(position.mover()) { later + won } else { next.tricks() - later };
            prop_assert_eq!(scored.tricks.0, right, "{}", scored.card);
            prop_assert!(solver.card_takes(&position, scored.card, right)?, "{}", scored.card);
            prop_assert!(!solver.card_takes(&position, scored.card, right + 1)?, "{}", scored.card);
        }
    });
}

#[test]
fn no_option_and_no_order_of_calls_changes_an_answer() {
    let folder = tables();
    let with_tables = Options::with_tables(Arc::new(Tablebase::open(folder.path())));
    let mut cramped = Options::default();
    cramped.memory = 100_000;
    let mut portable = Options::default();
    portable.portable = true;

    let answer = |solver: &mut Solver, position: &Position| {
        (solver.moves(position).unwrap(), solver.best_line(position).unwrap())
    };
    proptest!(seeded(10), |(batch in vec(positions(5..=9), 30))| {
        let fresh: Vec<_> = batch.iter().map(|position| answer(&mut Solver::new(), position)).collect();
        for options in [&with_tables, &cramped, &portable] {
            let mut pool = Pool::new(options, 3);
            prop_assert_eq!(&pool.map(&batch, answer), &fresh);
            prop_assert_eq!(pool.effort().probes > 0, options.tables.is_some());
            prop_assert!(pool.effort().memory <= 3 * options.memory as u64);
        }
    });
}

#[test]
fn a_freak_deal_keeps_within_its_memory() {
    let deal = "N:Q853.AJ962.KT74. AJ962.KT74..Q853 KT74..Q853.AJ962 .Q853.AJ962.KT74".parse().unwrap();
    let position = Position::new(deal, Strain::Spades, Seat::West).unwrap();
    let mut options = Options::default();
    options.memory = 1 << 20;
    let mut small = options.solver();
    let mut large = Solver::new();
    assert_eq!(small.value(&position).unwrap(), large.value(&position).unwrap());
    assert!(small.effort().memory <= 1 << 20 && large.effort().memory > 1 << 20);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_best_line_keeps_the_value_to_the_last_card(start in positions(7..=7)) {
        let mut solver = Solver::new();
        let line = solver.best_line(&start)?;
        prop_assert_eq!(line.len(), start.deal().cards().len());
        prop_assert!(solver.analyse(&start, &line)?.cards.iter().all(|played| played.cost == 0));
    }

    #[test]
    fn an_analysis_follows_the_value(start in positions(7..=7), picks: [Index; 28]) {
        let line = line_of(start, &picks[..start.deal().cards().len()]);
        let analysis = Solver::new().analyse(&start, &line)?;
        prop_assert_eq!(analysis.cards.len(), line.len());
        let declarer = start.leader().after(3);
        let mut position = start;
        let mut won = 0;
        for played in analysis.cards {
            position = position.play(played.card)?;
            let is_declaring = position.mover().sides_with(declarer);
            won += u8::from(is_declaring && position.table().is_empty());
            let value = Solver::new().value(&position)?.0;
            let to_come = if is_declaring { value } else { position.tricks() - value };
            prop_assert_eq!(played.declarer_tricks, won + to_come);
        }
    }
}

#[test]
fn a_deal_is_solved_once_however_many_tables_played_it() {
    let nodes = |results: usize| {
        let deal = "N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5";
        let game =
            |strain| format!("[Deal \"{deal}\"][Declarer \"S\"][Contract \"1{strain}\"][Play \"W\"] H4 H3 H2 HA\n\n");
        let file: String = ["NT", "D", "C"].map(game).into_iter().cycle().take(results).collect();
        let mut pool = Pool::new(&Options::default(), 1);
        let records = Records::new(file.as_bytes()).map(|record| Ok(record.unwrap()));
        let mut reviews = 0;
        let count = |_: &mut Solver, _: &_, solved: Option<Result<SolvedBoard, Error>>| {
            reviews += usize::from(solved.unwrap()?.review.is_some());
            Ok(())
        };
        pool.review_records(records, true, count).unwrap();
        assert_eq!(reviews, results);
        pool.effort().nodes
    };
    assert!(nodes(6) < nodes(1) * 3 / 2);
}

#[test]
fn a_symmetrical_deal_has_the_table_of_its_single_positions() {
    let deal = "N:AJ9.KT..Q KT..Q.AJ9 .Q.AJ9.KT Q.AJ9.KT.".parse().unwrap();
    let table = Solver::new().table(&deal).unwrap();
    for (strain, declarer) in Strain::ALL.into_iter().flat_map(|strain| Seat::ALL.map(|seat| (strain, seat))) {
        let position = Position::new(deal, strain, declarer.after(1)).unwrap();
        assert_eq!(table.tricks(strain, declarer), 6 - Search::default().mover_tricks(&position));
    }
}

#[test]
fn a_damaged_table_is_an_error() {
    let folder = tables();
    overwrite(folder.path().join("bridge/sets-3-notrump.0000.sgt"), "nonsense");
    let mut solver = Options::with_tables(Arc::new(Tablebase::open(folder.path()))).solver();
    let squeeze = "N:KJ..5. QT...T 5..A.9 97.9..".parse().unwrap();
    for _ in 0..2 {
        assert!(matches!(solver.table(&squeeze), Err(Error::Damaged(_))));
    }
}

#[test]
fn a_search_that_is_stopped_leaves_nothing_wrong_behind() {
    let deal = "N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5".parse().unwrap();
    let stop = Arc::new(AtomicBool::new(false));
    let mut options = Options::default();
    options.stop = Some(stop.clone());
    for strain in [Strain::Diamonds, Strain::NoTrump] {
        let position = Position::new(deal, strain, Seat::West).unwrap();
        let right = Solver::new().moves(&position).unwrap();
        let mut solver = options.solver();
        stop.store(true, Relaxed);
        assert!(matches!(solver.moves(&position), Err(Error::Interrupted)));

        // The flag comes and goes in the middle of searches, each of which builds on what those before it left.
        let is_solved = AtomicBool::new(false);
        let found = std::thread::scope(|scope| {
            scope.spawn(|| {
                while !is_solved.load(Relaxed) {
                    stop.fetch_not(Relaxed);
                    std::thread::sleep(Duration::from_micros(100));
                }
            });
            let mut tries = std::iter::repeat_with(|| solver.moves(&position));
            let found = tries.find(|found| !matches!(found, Err(Error::Interrupted)));
            is_solved.store(true, Relaxed);
            found
        });
        assert_eq!(found.unwrap().unwrap(), right);
    }
}
