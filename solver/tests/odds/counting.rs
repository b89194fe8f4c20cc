use crate::case::{Case, assert_near, whole};
use fastrand::Rng;
use setrograde_games::bridge::{Card, Cards, Deal, Seat, Strain, Suit};
use setrograde_solver::odds::{Chances, Condition, Count, HiddenPosition, Measure, Request, Shape};
use setrograde_solver::{Options, Pool, Solver};

fn double_dummy() -> Request<'static> {
    let mut request = Request::default();
    request.double_dummy = true;
    request
}

fn random_condition(deal: &Deal, random: &mut Rng) -> Condition {
    let seat = Seat::ALL[random.usize(..4)];
    let card = random.choice(Vec::from_iter(deal.cards().iter())).unwrap();
    let lengths = Suit::ALL.map(|suit| random.bool().then(|| deal.hand(seat).in_suit(suit).len() as u8));
    let measures = [Measure::Length(card.suit()), Measure::Points, Measure::Controls, Measure::Among(card.into())];
    match random.usize(..10) {
        kind @ 0..4 => {
            let seats = if random.u8(..4) == 0 { vec![seat, seat.after(2)] } else { vec![seat] };
            let number = measures[kind].of(seats.iter().flat_map(|&seat| deal.hand(seat).iter()).collect());
            let range = number.saturating_sub(random.u8(..2))..=number + random.u8(..2);
            Condition::Count(Count { seats, measure: measures[kind], range })
        }
        4 => Condition::Shape(seat, Shape::Exactly(lengths)),
        5 => Condition::Shape(seat, Shape::Not(Shape::AnyOrder(lengths).into())),
        6 => Condition::Shape(seat, Shape::Difference(card.suit(), Suit::Spades, 0..=13)),
        7 => Condition::All(vec![random_condition(deal, random), random_condition(deal, random)]),
        _ => Condition::Any(vec![random_condition(deal, random), random_condition(deal, random)]),
    }
}

/// Each value comes with its layout's weight.
fn check(chances: &Chances, values: &[(u8, f64)], position: &HiddenPosition) {
    let total: f64 = values.iter().map(|(_, weight)| weight).sum();
    for (place, least) in (1..=position.tricks()).enumerate() {
        let reached = || values.iter().filter(|&&(value, _)| value >= least);
        assert_eq!(chances.counts[place], reached().count() as u64, "{position:?}");
        assert_near(chances.at_least[place], reached().map(|(_, weight)| weight).sum::<f64>() / total, position);
    }
}

#[test]
fn exact_odds_agree_with_a_list_of_layouts() {
    let random = &mut Rng::with_seed(1);
    let mut pool = Pool::new(&Options::default(), 2);
    let mut solver = Solver::new();
    let mut refused = 0;
    for _ in 0..400 {
        let mut seats = Seat::ALL;
        random.shuffle(&mut seats);
        let seats = &seats[..random.usize(2..=3)];
        let tricks = random.usize(2..=9 - 2 * seats.len());
        let case = Case::random(tricks, random.usize(..7), random);
        let conditions: Vec<Condition> =
            (0..random.u8(..4)).map(|_| random_condition(case.start.deal(), random)).collect();
        let mut layouts = case.hidden_layouts(seats);
        layouts.retain(|(deal, _)| {
            conditions.iter().all(|condition| condition.holds(&Seat::ALL.map(|seat| deal.hand(seat))))
        });

        let position = case.hiding(seats).given(conditions);
        let Ok(odds) = pool.odds(&position, &double_dummy()) else {
            assert!(layouts.is_empty(), "{position:?}");
            refused += 1;
            continue;
        };
        assert_eq!((odds.layouts, odds.samples), (layouts.len() as u64, None), "{position:?}");
        let all: Vec<_> = layouts.iter().map(|(_, position)| solver.moves(position).unwrap()).collect();
        let weights = || layouts.iter().map(|&(deal, _)| case.weight(deal, seats));
        check(&odds.overall, &Vec::from_iter(all.iter().map(|moves| moves[0].tricks.0).zip(weights())), &position);
        let legal = if seats.contains(&position.mover()) { Cards::NONE } else { layouts[0].1.legal_cards() };
        assert_eq!(odds.moves.iter().map(|scored| scored.card).collect::<Cards>(), legal);
        for scored in odds.moves {
            let values = all.iter().flatten().filter(|one| one.card == scored.card).map(|one| one.tricks.0);
            check(&scored.chances, &Vec::from_iter(values.zip(weights())), &position);
        }
    }
    assert!((5..200).contains(&refused), "{refused}");
}

const QUEEN_FELL: [&str; 2] = ["N:AKT32.K32.K2.K32 - 7654.AQJ.AQJ.AQJ -", "H4 H2 H5 HA S4 S8 SA SQ C2 C4 CA C5 S5 S9"];

/// East's queen is twice as likely to be bare, and West has 11 places for the jack to East's 12.
#[test]
fn restricted_choice_prefers_the_finesse() {
    let position = whole(QUEEN_FELL[0], "NT", QUEEN_FELL[1], "");
    let mut request = double_dummy();
    request.keeps_deals = true;
    request.samples = 4000;
    let odds = Pool::new(&Options::default(), 1).odds(&position, &request).unwrap();
    assert_eq!(odds.moves[0].card.to_string(), "ST");
    assert!((odds.moves[0].chances.at_least[9] - 22.0 / 34.0).abs() < 0.002, "{:?}", odds.moves[0]);
    let jack = "SJ".parse().unwrap();
    let wests = odds.deals.iter().filter(|deal| deal.hand(Seat::West).contains(jack)).count();
    assert!((2490..2690).contains(&wests), "{wests}");
}

#[test]
fn samples_are_even_and_repeatable() {
    let known = "N:- - KQJT9876... -".parse().unwrap();
    let hidden = "A.AKQJT98765432.AKQJT98765.".parse().ok();
    let position = HiddenPosition::new(known, hidden, Strain::Spades, Seat::South, &[]).unwrap();
    let position = position.given(Condition::parse_list("W points 2+, E hearts 3-6").unwrap());
    let mut request = double_dummy();
    request.samples = 3000;
    let sampled =
        |request: &Request, threads| Pool::new(&Options::default(), threads).odds(&position, request).unwrap();
    let odds = sampled(&request, 1);
    assert_eq!((odds.samples, &odds), (Some(3000), &sampled(&request, 3)));
    request.seed = 2;
    assert_ne!(odds, sampled(&request, 1));

    // All the tricks are taken just where partner has the ace. That chance comes from two exact counts.
    request.samples = 1;
    let with_ace = position.clone().given(Condition::parse_list("N has SA").unwrap());
    let partners =
        Pool::new(&Options::default(), 1).odds(&with_ace, &request).unwrap().layouts as f64 / odds.layouts as f64;
    let [low, high] = odds.overall.intervals[7];
    assert!(low < partners && partners < high && high - low < 0.04, "{low} {partners} {high}");
}

#[test]
fn the_layouts_of_a_whole_deal_are_counted() {
    let mut request = double_dummy();
    request.samples = 1;
    let count = |known: &str, given: &str| {
        let position = HiddenPosition::new(known.parse()?, None, Strain::Spades, Seat::North, &[])?;
        Pool::new(&Options::default(), 1)
            .odds(&position.given(Condition::parse_list(given)?), &request)
            .map(|odds| odds.layouts)
    };
    // 26! / 13!², and 39! / 13!³.
    assert_eq!(count("N:AKQJT98765432... - .AKQJT98765432.. -", "").unwrap(), 10_400_600);
    assert_eq!(count("N:AKQJT98765432... - - -", "").unwrap(), 84_478_098_072_866_400);
    assert_eq!(count("N:AKQJT98765432... - - -", "E: 13 hearts; south has >=13 ♦").unwrap(), 1);
    for given in ["E points 16+, W hcp >14", "E hearts 7+, W h 7-13", "E has HA, W has HA", "N lacks SA", "E clubs 5-4"]
    {
        assert!(count("N:AKQJT98765432... - - -", given).unwrap_err().to_string().contains("no layout"), "{given}");
    }
    // North holds no card of three suits, so each count is of South's hands, times West's from the other 26.
    let hands = |given| count("N:AKQJT98765432... - - -", given).unwrap() / 10_400_600;
    for (given, expected) in [
        ("S 0445", 715 * 715 * 1287),
        ("S any 5440", 3 * 715 * 715 * 1287),
        ("S 5-4-4-0", 3 * 715 * 715 * 1287),
        ("S x44x or 0=5=4=4", 2 * 715 * 715 * 1287),
        ("S any 94xx", 6 * 715 * 715),
        ("S hearts 12+ and diamonds > clubs", 13 * 13),
        ("South has 12 hearts, clubs longer than diamonds", 13 * 13),
        ("S controls 9, hearts 9", 330),
        ("S unbalanced, not semi-balanced, hearts 13", 1),
        ("S 0-0 points or hearts 13", 20_058_300 + 1),
    ] {
        assert_eq!(hands(given), expected, "{given}");
    }
    for given in [
        "S 44x",
        "NS balanced",
        "S balanced or",
        "S 5",
        "spades 5+",
        "W spades",
        "W trumps 3",
        "W has",
        "W points 3 4",
        "W nt 2",
    ] {
        assert!(Condition::parse_list(given).unwrap_err().to_string().contains("not a condition"), "{given}");
    }
}

#[test]
fn refusals_name_their_cause() {
    for (known, hidden, played, cause) in [
        ("N:AJ3... - KT2... -", "Q9876...", "", "need 6 unplayed cards, and 5"),
        ("N:AJ3... - KT2... -", "AQ9876...", "", "SA is both"),
        ("N:AJ3... - KT... -", "Q98765...", "", "North 3, South 2"),
        ("N:- - - -", "Q987...", "", "every hand is hidden"),
        ("N:AJ3... - KT2... -", "Q98765...", "SQ", "South is to play, but does not hold SQ"),
        ("N:AJ3... - KT2... -", "Q98765...", "S2 SA", "West is to play, but does not hold SA"),
        ("N:AJ.3.. - KT2... -", "Q98765...", "S2 S5 H3", "revoke"),
        ("N:AJ3... - KT2... -", "Q9876.2..", "SK H2 S3 S6 S2 S7", "after showing out"),
    ] {
        let played = Card::parse_list(played).unwrap();
        let position =
            HiddenPosition::new(known.parse().unwrap(), hidden.parse().ok(), Strain::NoTrump, Seat::South, &played);
        let message = position.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn samples_meet_the_conditions_of_an_auction() {
    let given = "S balanced 15-17, N points 10-15, N hearts <4 and spades <4 or any 4333, NS points 26+";
    let mut request = double_dummy();
    request.samples = 3;
    request.keeps_deals = true;
    let odds =
        Pool::new(&Options::default(), 1).odds(&whole("W:T8654.Q42.43.Q52 - - -", "NT", "", given), &request).unwrap();
    assert_eq!(odds.deals.len(), 3);
    for deal in odds.deals {
        let points = |seat| Measure::Points.of(deal.hand(seat));
        let mut lengths = Suit::ALL.map(|suit| deal.hand(Seat::South).in_suit(suit).len());
        lengths.sort_unstable();
        assert!([[3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5]].contains(&lengths), "{deal}");
        assert!((15..=17).contains(&points(Seat::South)) && points(Seat::South) + points(Seat::North) >= 26, "{deal}");
    }
}
