//! The solver against plain search, and against itself under every option.

use fastrand::Rng;
use setrograde::bridge::{Card, Cards, Deal, Form, Position, Seat, Strain};
use setrograde::builders::{Build, Method, bridge};
use setrograde::solver::{Options, Pool, Solver};
use setrograde::verify::bridge::{Search, random_deal};
use setrograde::{Error, Tablebase};
use std::sync::Arc;

fn play_on(mut position: Position, count: usize, random: &mut Rng) -> (Position, Vec<Card>) {
    let mut play = Vec::new();
    for _ in 0..count {
        play.extend(random.choice(position.legal_cards().iter().collect::<Vec<_>>()));
        position = position.play(play[play.len() - 1]).unwrap();
    }
    (position, play)
}

/// Half are dealt from a sorted pack that is only cut about, which gives voids and long sequences.
fn position(tricks: u8, random: &mut Rng) -> Position {
    let plain = random_deal(tricks, true, random).unwrap();
    let mut cards: Vec<Card> = plain.deal().cards().iter().collect();
    for _ in 0..tricks + 2 {
        cards.swap(random.usize(..4 * usize::from(tricks)), random.usize(..4 * usize::from(tricks)));
    }
    let hands =
        std::array::from_fn(|seat| cards.chunks(tricks.into()).nth(seat).unwrap().iter().copied().collect::<Cards>());
    let freak = Position::new(Deal::new(hands).unwrap(), plain.strain(), plain.leader()).unwrap();
    play_on(if random.bool() { plain } else { freak }, random.usize(..4), random).0
}

fn tables() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let build = Build::new(folder.path());
    build.run(&bridge::Endings::new(3, Method::Setrograde, bridge::Strains::All).unwrap(), |_| ()).unwrap();
    bridge::Conversion::to(Form::InPlace).run(&build, |_, _| ()).unwrap();
    folder
}

#[test]
fn every_card_has_the_score_that_plain_search_gives() {
    let (mut random, mut solver, mut plain) = (Rng::with_seed(1), Solver::new(), Search::default());
    for number in 0..3000 {
        let position = position(1 + (number % 6) as u8, &mut random);
        let moves = solver.moves(&position).unwrap();
        assert_eq!(moves.iter().map(|scored| scored.card).collect::<Cards>(), position.legal_cards());
        assert_eq!(moves[0].tricks.0, plain.mover_tricks(&position), "{position:?}");
        for scored in moves {
            let next = position.play(scored.card).unwrap();
            let (later, won) = (plain.mover_tricks(&next), u8::from(next.table().is_empty()));
            let right = if next.mover().sides_with(position.mover()) { later + won } else { next.tricks() - later };
            assert_eq!(scored.tricks.0, right, "{position:?} {}", scored.card);
            let takes = [right, right + 1].map(|tricks| solver.card_takes(&position, scored.card, tricks).unwrap());
            assert_eq!(takes, [true, false]);
        }
    }
}

#[test]
fn no_option_and_no_order_of_calls_changes_an_answer() {
    let (folder, mut random) = (tables(), Rng::with_seed(2));
    let positions: Vec<Position> = (0..300).map(|number| position(5 + (number % 5) as u8, &mut random)).collect();
    let answer = |solver: &mut Solver, position: &Position| {
        (solver.moves(position).unwrap(), solver.best_line(position).unwrap())
    };
    let fresh: Vec<_> = positions.iter().map(|position| answer(&mut Solver::new(), position)).collect();
    let mut options =
        [Options::with_tables(Arc::new(Tablebase::open(folder.path()))), Options::default(), Options::default()];
    (options[1].memory, options[2].portable) = (100_000, true);
    for options in options {
        let mut pool = Pool::new(&options, 3);
        assert!(pool.map(&positions, answer) == fresh);
        assert_eq!(pool.effort().probes > 0, options.tables.is_some());
        assert!(pool.effort().memory <= 3 * options.memory as u64);
    }
}

#[test]
fn a_freak_deal_keeps_within_its_memory() {
    let deal = "N:Q853.AJ962.KT74. AJ962.KT74..Q853 KT74..Q853.AJ962 .Q853.AJ962.KT74".parse().unwrap();
    let position = Position::new(deal, Strain::Spades, Seat::West).unwrap();
    let mut options = Options::default();
    options.memory = 1 << 20;
    let (mut small, mut large) = (options.solver(), Solver::new());
    assert_eq!(small.value(&position).unwrap(), large.value(&position).unwrap());
    assert!(small.effort().memory <= 1 << 20 && large.effort().memory > 1 << 20);
}

#[test]
fn an_analysis_follows_the_value_and_a_best_line_keeps_it() {
    let (mut random, mut solver) = (Rng::with_seed(3), Solver::new());
    for _ in 0..60 {
        let start = position(7, &mut random);
        let line = solver.best_line(&start).unwrap();
        assert_eq!(line.len(), start.deal().cards().len());
        assert!(solver.analyse(&start, &line).unwrap().cards.iter().all(|played| played.cost == 0));
        let (declarer, mut won, mut position) = (start.leader().after(3), 0, start);
        for played in solver.analyse(&start, &play_on(start, line.len(), &mut random).1).unwrap().cards {
            position = position.play(played.card).unwrap();
            let (is_declaring, value) =
                (position.mover().sides_with(declarer), Solver::new().value(&position).unwrap().0);
            won += u8::from(is_declaring && position.table().is_empty());
            assert_eq!(played.declarer_tricks, won + if is_declaring { value } else { position.tricks() - value });
        }
    }
}

#[test]
fn a_damaged_table_is_an_error() {
    let folder = tables();
    std::fs::write(folder.path().join("bridge/sets-3-notrump.0000.sgt"), "nonsense").unwrap();
    let mut solver = Options::with_tables(Arc::new(Tablebase::open(folder.path()))).solver();
    let squeeze = "N:KJ..5. QT...T 5..A.9 97.9..".parse().unwrap();
    for _ in 0..2 {
        assert!(matches!(solver.table(&squeeze), Err(Error::Damaged(_))));
    }
}
