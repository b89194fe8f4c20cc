use crate::case::{Case, assert_near};
use fastrand::Rng;
use setrograde_games::bridge::{Card, Cards, Position, Seat, Strain, Suit};
use setrograde_solver::odds::{HiddenPosition, Request};
use setrograde_solver::{Options, Pool};
use std::collections::BTreeMap;

/// What a plan sees of a card: its suit, how many of the `seen` cards are above it, and whether it is winning the trick.
fn observation(position: &Position, card: Card, seen: Cards) -> (Suit, usize, bool) {
    let above = seen.in_suit(card.suit()).iter().filter(|other| other.rank() > card.rank()).count();
    let winning = |best: Card, &next: &Card| if next.beats(best, position.strain()) { next } else { best };
    let best = position.table().first().map(|&led| position.table().iter().fold(led, winning));
    (card.suit(), above, best.is_none_or(|best| card.beats(best, position.strain())))
}

/// The smallest sets of layouts that one plan loses, as bits. Each position comes with its layout's bit. `seen` has
/// declarer's cards at the start of the trick, and those that were on the table before the plan began.
fn losses(positions: &[(u32, Position)], declarer: Seat, need: u8, mut seen: Cards) -> Vec<u32> {
    let first = positions[0].1;
    if need == 0 || need > first.tricks() {
        return vec![positions.iter().filter(|_| need > 0).fold(0, |all, (bit, _)| all | bit)];
    } else if first.table().is_empty() {
        seen = first.deal().hand(declarer) | first.deal().hand(declarer.after(2));
    }
    let mut branches = BTreeMap::<_, Vec<_>>::new();
    for &(bit, position) in positions {
        for card in position.legal_cards().iter() {
            branches.entry(observation(&position, card, seen)).or_default().push((bit, position.play_unchecked(card)));
        }
    }
    let is_declarers = first.mover().sides_with(declarer);
    let mut sets = if is_declarers { Vec::new() } else { vec![0] };
    for next in branches.values() {
        let is_won = next[0].1.table().is_empty() && next[0].1.leader().sides_with(declarer);
        let after = losses(next, declarer, need - u8::from(is_won), seen);
        sets = match is_declarers {
            true => [sets, after].concat(),
            false => sets.iter().flat_map(|set| after.iter().map(move |lost| set | lost)).collect(),
        };
        sets.sort_unstable();
        sets.dedup();
        sets =
            sets.iter().copied().filter(|&set| !sets.iter().any(|&other| other != set && other & !set == 0)).collect();
    }
    sets
}

#[test]
fn blind_plans_agree_with_a_search_of_every_plan() {
    let random = &mut Rng::with_seed(2);
    let mut pool = Pool::new(&Options::default(), 1);
    let mut request = Request::default();
    request.blind = true;
    request.seconds = Some(1e6);
    let mut guesses = 0;
    for _ in 0..800 {
        let declarer = Seat::ALL[random.usize(..2)];
        let defenders = [declarer.after(1), declarer.after(3)];
        let played = random.usize(..7);
        let case = Case::random(3 + played / 4, played, random);
        let deals = case.hidden_layouts(&defenders);
        let layouts: Vec<_> = (0..).zip(&deals).map(|(bit, &(_, now))| (1 << bit, now)).collect();
        let weights: Vec<f64> = deals.iter().map(|&(deal, _)| case.weight(deal, &defenders)).collect();
        let weight = |set: u32| {
            (0..).zip(&weights).filter(|(bit, _)| (set >> bit) & 1 == 1).map(|(_, weight)| weight).sum::<f64>()
        };
        let now = layouts[0].1;
        let seen =
            now.deal().hand(declarer) | now.deal().hand(declarer.after(2)) | now.table().iter().copied().collect();
        let best = |layouts: &[_], need| {
            1.0 - losses(layouts, declarer, need, seen).into_iter().map(weight).fold(f64::MAX, f64::min)
                / weight(u32::MAX)
        };

        let odds = pool.odds(&case.hiding(&defenders), &request).unwrap();
        let blind = odds.blind.unwrap();
        assert_eq!(blind.side, declarer);
        for (plan, need) in blind.plans.iter().zip(1..) {
            let place = usize::from(need) - 1;
            assert_near(plan.chance, best(&layouts, need), (case.start, &case.play));
            assert_eq!([plan.low, plan.high], [plan.chance; 2]);
            assert_eq!(plan.chance == 1.0, Some(need) <= blind.claim);
            assert_eq!(plan.first_card.is_some(), plan.chance > 0.0 && !odds.moves.is_empty());
            for scored in &odds.moves {
                let next: Vec<_> = layouts.iter().map(|&(bit, now)| (bit, now.play(scored.card).unwrap())).collect();
                let is_won = next[0].1.table().is_empty() && next[0].1.leader().sides_with(declarer);
                let chance = scored.plans[place].chance;
                assert_near(chance, best(&next, need - u8::from(is_won)), (case.start, &case.play, scored.card));
                assert!(plan.first_card != Some(scored.card) || chance == plan.chance);
                guesses += usize::from(chance + 1e-6 < scored.chances.at_least[place]);
            }
        }
    }
    assert!(guesses > 10, "{guesses}");
}

/// With little memory the search forgets, and with little time its beams stay narrow.
#[test]
fn bounds_that_are_cut_short_hold_the_best_chance() {
    let random = &mut Rng::with_seed(5);
    let mut cramped = Options::default();
    cramped.memory = 1 << 20;
    let mut open = 0;
    for _ in 0..40 {
        let case = Case::random(5, 0, random);
        let position = case.hiding(&[case.start.leader().after(1), case.start.leader().after(3)]);
        let mut request = Request::default();
        request.blind = true;
        request.timer = crate::sampled::TICKS;
        request.seconds = Some(1e6);
        let exact = Pool::new(&Options::default(), 1).odds(&position, &request).unwrap().blind.unwrap();
        for seconds in [0.01, 0.03, 0.1, 0.3] {
            request.seconds = Some(seconds);
            let rough = Pool::new(&cramped, 1).odds(&position, &request).unwrap().blind.unwrap();
            for (exact, rough) in exact.plans.iter().zip(rough.plans) {
                assert!(exact.low == exact.high && (rough.low..=rough.high).contains(&exact.chance), "{position:?}");
                open += usize::from(rough.low > 0.0 && rough.low < rough.high);
            }
        }
    }
    assert!(open > 5, "{open}");
}

#[test]
fn with_no_time_the_bounds_are_none_and_double_dummy() {
    let mut request = Request::default();
    request.blind = true;
    request.seconds = Some(0.0);
    let known = "N:AJ3... - KT2... -".parse().unwrap();
    let position = HiddenPosition::new(known, "Q98765...".parse().ok(), Strain::NoTrump, Seat::South, &[]).unwrap();
    let blind = Pool::new(&Options::default(), 1).odds(&position, &request).unwrap().blind.unwrap();
    assert!(blind.claim == Some(0) && blind.plans.iter().all(|plan| [plan.low, plan.high] == [0.0, 1.0]));
}
