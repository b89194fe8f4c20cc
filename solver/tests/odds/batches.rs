use crate::case::Case;
use fastrand::Rng;
use setrograde_games::bridge::{Card, Cards, Deal, Position, Seat, Sketch, Suit};
use setrograde_solver::{Options, Pool, Solver};

#[test]
fn a_spread_agrees_with_a_list_of_orders() {
    let random = &mut Rng::with_seed(3);
    let mut solver = Solver::new();
    let mut open = 0;
    for _ in 0..200 {
        let case = Case::random(random.usize(2..=4), random.usize(..4), random);
        let played: Cards = case.play.iter().copied().collect();
        let is_small = |card: &Card| card.rank() < 8 && !played.contains(*card);
        let holding = |seat, suit| -> String {
            let cards = case.start.deal().hand(seat).in_suit(suit).iter();
            cards.map(|card| if is_small(&card) { "x".into() } else { Cards::from(card).ranks(suit) }).collect()
        };
        let hands = Seat::ALL.map(|seat| Suit::ALL.map(|suit| holding(seat, suit)).join("."));
        let sketch: Sketch = format!("N:{}", hands.join(" ")).parse().unwrap();

        let example = sketch.example(played).unwrap();
        let case = Case { start: Position::new(example, case.start.strain(), case.start.leader()).unwrap(), ..case };
        let shape = |deal: &Deal| Seat::ALL.map(|seat| Suit::ALL.map(|suit| deal.hand(seat).in_suit(suit).len()));
        let mut orders = case.layouts(example.cards() - sketch.named().cards(), &Seat::ALL);
        orders.retain(|(deal, _)| shape(deal) == shape(&example));
        let values: Vec<(u8, Deal)> = orders.iter().map(|(deal, now)| (solver.value(now).unwrap().0, *deal)).collect();

        let spread = solver.spread(&sketch, case.start.strain(), case.start.leader(), &case.play).unwrap();
        assert!(
            spread.is_proved
                && values.iter().all(|(value, _)| (spread.fewest.tricks..=spread.most.tricks).contains(value))
        );
        assert!(
            [spread.fewest, spread.most].iter().all(|order| values.contains(&(order.tricks, order.deal))),
            "{sketch}"
        );
        open += usize::from(spread.value().is_err());
    }
    assert!(open > 10, "{open}");
}

#[test]
fn a_batch_gives_what_single_calls_do() {
    let random = &mut Rng::with_seed(4);
    let mut positions = Vec::new();
    for _ in 0..6 {
        let layouts = Case::random(6, random.usize(..4), random).hidden_layouts(&[Seat::East, Seat::West]);
        positions.extend(random.choose_multiple(layouts.into_iter().map(|(_, position)| position), 60));
    }
    random.shuffle(&mut positions);
    let mut pool = Pool::new(&Options::default(), 3);
    let questions: Vec<(Position, u8)> = positions.iter().map(|&position| (position, random.u8(..8))).collect();
    let answers = pool.moves(&positions).into_iter().zip(pool.values(&positions)).zip(pool.at_least(&questions));
    assert_eq!(answers.len(), questions.len());
    for ((position, tricks), ((moves, value), holds)) in questions.into_iter().zip(answers) {
        let alone = Solver::new().moves(&position).unwrap();
        assert_eq!((value.unwrap(), holds.unwrap()), (alone[0].tricks, alone[0].tricks.0 >= tricks));
        assert_eq!(moves.unwrap(), alone);
    }
}

#[test]
fn a_newspaper_deal_has_one_budget_for_its_table() {
    let sketch = "N:Qxxxx.Ax.Kxx.QJx KJx.Kxxx.Axx.Txx AT.Jxxx.Jxxx.Kxx xxx.QTx.QTx.Axxx".parse().unwrap();
    let mut pool = Pool::new(&Options::default(), 2);
    let solved = pool.solve_sketch(&sketch).unwrap();
    assert!(pool.effort().nodes < 32_000_000, "{:?}", pool.effort());
    assert!(solved.table.is_err() && solved.spreads.iter().any(|spread| !spread.is_proved));
    assert!(solved.spreads.iter().any(|spread| spread.fewest.tricks < spread.most.tricks));
    for spread in &solved.spreads {
        for order in [spread.fewest, spread.most] {
            let position = Position::new(order.deal, spread.example.strain(), spread.example.leader()).unwrap();
            assert_eq!(pool.solver().value(&position).unwrap().0, order.tricks);
        }
    }
}
