//! Odds, blind plans and x's, against plain lists of every layout.

use fastrand::Rng;
use setrograde_games::bridge::{Card, Cards, Deal, Position, Seat, Sketch, Strain, Suit};
use setrograde_solver::odds::{Condition, HiddenPosition, Request};
use setrograde_solver::{Options, Pool, Solver};

/// A deal, and some legal play from it.
struct Case {
    start: Position,
    play: Vec<Card>,
}

impl Case {
    /// Half of the deals have only two suits, so that their ranks matter more.
    fn random(tricks: usize, played: usize, random: &mut Rng) -> Case {
        let suits = if tricks < 7 && random.bool() { 2 } else { 4 };
        let mut pack: Vec<Card> = Cards::PACK.iter().take(13 * suits).collect();
        random.shuffle(&mut pack);
        let deal = Deal::new(std::array::from_fn(|seat| pack[tricks * seat..][..tricks].iter().copied().collect()));
        let start = Position::new(deal.unwrap(), Strain::ALL[random.usize(..5)], Seat::ALL[random.usize(..4)]).unwrap();
        let mut position = start;
        let mut play = Vec::new();
        for _ in 0..played {
            let card = random.choice(Vec::from_iter(position.legal_cards().iter())).unwrap();
            position = position.play(card).unwrap();
            play.push(card);
        }
        Case { start, play }
    }

    fn hiding(&self, seats: &[Seat]) -> HiddenPosition {
        let deal = self.start.deal();
        let known =
            Deal::new(Seat::ALL.map(|seat| if seats.contains(&seat) { Cards::NONE } else { deal.hand(seat) })).unwrap();
        let hidden = Some(deal.cards() - known.cards());
        HiddenPosition::new(known, hidden, self.start.strain(), self.start.leader(), &self.play).unwrap()
    }

    /// Every deal that moves only some cards among some seats, and the position after the play where that is legal.
    fn layouts(&self, cards: Cards, seats: &[Seat]) -> Vec<(Deal, Position)> {
        let length = usize::from(self.start.tricks());
        let mut deals = vec![Seat::ALL.map(|seat| self.start.deal().hand(seat) - cards)];
        for card in cards.iter() {
            let give = |mut hands: [Cards; 4], seat: Seat| {
                hands[seat as usize] = hands[seat as usize] | card.into();
                (hands[seat as usize].len() <= length).then_some(hands)
            };
            deals = deals.iter().flat_map(|&hands| seats.iter().filter_map(move |&seat| give(hands, seat))).collect();
        }
        let played =
            |deal| Some((deal, Position::after(deal, self.start.strain(), self.start.leader(), &self.play).ok()?));
        deals.into_iter().filter_map(|hands| played(Deal::new(hands).unwrap())).collect()
    }

    fn hidden_layouts(&self, seats: &[Seat]) -> Vec<(Deal, Position)> {
        self.layouts(seats.iter().flat_map(|&seat| self.start.deal().hand(seat).iter()).collect(), seats)
    }
}

fn points(hand: Cards) -> u8 {
    hand.iter().map(|card| card.rank().saturating_sub(10)).sum()
}

fn random_condition(deal: &Deal, random: &mut Rng) -> Condition {
    let seat = Seat::ALL[random.usize(..4)];
    let card = random.choice(Vec::from_iter(deal.cards().iter())).unwrap();
    let near = |number: u8, random: &mut Rng| number.saturating_sub(random.u8(..2))..=number + random.u8(..2);
    match random.u8(..4) {
        0 => Condition::Length(seat, card.suit(), near(deal.hand(seat).in_suit(card.suit()).len() as u8, random)),
        1 => Condition::Points(seat, near(points(deal.hand(seat)), random)),
        2 => Condition::Has(seat, card.into()),
        _ => Condition::Lacks(seat, card.into()),
    }
}

fn meets(deal: &Deal, condition: &Condition) -> bool {
    match condition {
        Condition::Length(seat, suit, range) => range.contains(&(deal.hand(*seat).in_suit(*suit).len() as u8)),
        Condition::Points(seat, range) => range.contains(&points(deal.hand(*seat))),
        Condition::Has(seat, cards) => deal.hand(*seat) & *cards == *cards,
        Condition::Lacks(seat, cards) => (deal.hand(*seat) & *cards).is_empty(),
        _ => unreachable!(),
    }
}

fn counts(values: &[u8], tricks: u8) -> Vec<u64> {
    (1..=tricks).map(|least| values.iter().filter(|&&value| value >= least).count() as u64).collect()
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
        layouts.retain(|(deal, _)| conditions.iter().all(|condition| meets(deal, condition)));

        let position = case.hiding(seats).given(conditions);
        let Ok(odds) = pool.odds(&position, &Request::default()) else {
            assert!(layouts.is_empty(), "{position:?}");
            refused += 1;
            continue;
        };
        assert_eq!((odds.layouts, odds.samples), (layouts.len() as u64, None), "{position:?}");
        let all: Vec<_> = layouts.iter().map(|(_, position)| solver.moves(position).unwrap()).collect();
        let best: Vec<u8> = all.iter().map(|moves| moves[0].tricks.0).collect();
        assert_eq!(odds.overall.counts, counts(&best, position.tricks()), "{position:?}");
        let legal = if seats.contains(&position.mover()) { Cards::NONE } else { layouts[0].1.legal_cards() };
        assert_eq!(odds.moves.iter().map(|scored| scored.card).collect::<Cards>(), legal);
        for scored in odds.moves {
            let values: Vec<u8> =
                all.iter().flatten().filter(|one| one.card == scored.card).map(|one| one.tricks.0).collect();
            assert_eq!(scored.chances.counts, counts(&values, position.tricks()), "{} in {position:?}", scored.card);
        }
    }
    assert!((20..200).contains(&refused), "{refused}");
}

/// The largest sets of layouts that one plan wins, as bits. Each layout comes with its bit.
fn winnable_sets(layouts: &[(u32, Position)], declarer: Seat, need: u8) -> Vec<u32> {
    let all: u32 = layouts.iter().map(|(bit, _)| bit).sum();
    let position = layouts[0].1;
    if need == 0 || need > position.tricks() {
        return vec![if need == 0 { all } else { 0 }];
    }
    let is_declarers = position.mover().sides_with(declarer);
    let mut sets = vec![if is_declarers { 0 } else { all }];
    for card in layouts.iter().fold(Cards::NONE, |cards, (_, position)| cards | position.legal_cards()).iter() {
        let next: Vec<_> =
            layouts.iter().filter_map(|&(bit, position)| Some((bit, position.play(card).ok()?))).collect();
        let is_won = next[0].1.table().is_empty() && next[0].1.leader().sides_with(declarer);
        let after = winnable_sets(&next, declarer, need - u8::from(is_won));
        let elsewhere = all - next.iter().map(|(bit, _)| bit).sum::<u32>();
        sets = match is_declarers {
            true => [sets, after].concat(),
            false => sets.iter().flat_map(|set| after.iter().map(move |won| set & (won | elsewhere))).collect(),
        };
        sets.sort_unstable();
        sets.dedup();
        sets =
            sets.iter().copied().filter(|&set| !sets.iter().any(|&other| other != set && set & !other == 0)).collect();
    }
    sets
}

#[test]
fn blind_plans_agree_with_a_search_of_every_plan() {
    let random = &mut Rng::with_seed(2);
    let mut pool = Pool::new(&Options::default(), 1);
    let mut request = Request::default();
    request.blind = true;
    request.seconds = 1e6;
    let mut guesses = 0;
    for _ in 0..800 {
        let declarer = Seat::ALL[random.usize(..2)];
        let defenders = [declarer.after(1), declarer.after(3)];
        let played = random.usize(..7);
        let case = Case::random(3 + played / 4, played, random);
        let layouts: Vec<_> =
            (0..).zip(case.hidden_layouts(&defenders)).map(|(bit, (_, now))| (1 << bit, now)).collect();
        let most = |layouts: &[_], need| {
            winnable_sets(layouts, declarer, need).iter().map(|set| set.count_ones().into()).max()
        };

        let odds = pool.odds(&case.hiding(&defenders), &request).unwrap();
        let blind = odds.blind.unwrap();
        assert_eq!(blind.side, declarer);
        for (plan, need) in blind.plans.iter().zip(1..) {
            assert_eq!(
                [Some(plan.low), Some(plan.high)],
                [most(&layouts, need); 2],
                "{:?} {:?}",
                case.start,
                case.play
            );
            assert_eq!(plan.low == odds.layouts, need <= blind.claim);
            assert_eq!(plan.first_card.is_some(), plan.low > 0 && !odds.moves.is_empty());
            if let Some(card) = plan.first_card {
                let next: Vec<_> = layouts.iter().map(|&(bit, position)| (bit, position.play(card).unwrap())).collect();
                let is_won = next[0].1.table().is_empty() && next[0].1.leader().sides_with(declarer);
                assert_eq!(most(&next, need - u8::from(is_won)), Some(plan.low));
                guesses += usize::from(plan.low < odds.overall.counts[usize::from(need) - 1]);
            }
        }
    }
    assert!(guesses > 10, "{guesses}");
}

#[test]
fn with_no_time_the_bounds_are_none_and_double_dummy() {
    let mut request = Request::default();
    request.blind = true;
    request.seconds = 0.0;
    let known = "N:AJ3... - KT2... -".parse().unwrap();
    let position = HiddenPosition::new(known, "Q98765...".parse().ok(), Strain::NoTrump, Seat::South, &[]).unwrap();
    let blind = Pool::new(&Options::default(), 1).odds(&position, &request).unwrap().blind.unwrap();
    assert!(blind.claim == 0 && blind.plans.iter().all(|plan| [plan.low, plan.high] == [0, 20]));
}

#[test]
fn samples_are_even_and_repeatable() {
    let known = "N:- - KQJT9876... -".parse().unwrap();
    let hidden = "A.AKQJT98765432.AKQJT98765.".parse().ok();
    let position = HiddenPosition::new(known, hidden, Strain::Spades, Seat::South, &[]).unwrap();
    let position = position.given(Condition::parse_list("W points 2+, E hearts 3-6").unwrap());
    let mut request = Request::default();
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
    let mut request = Request::default();
    request.samples = 1;
    let count = |known: &str, given| {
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
    for given in ["spades 5+", "W spades", "W trumps 3", "W has", "W points 3 4", "W nt 2"] {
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
