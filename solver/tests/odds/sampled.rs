use crate::case::{Case, whole};
use fastrand::Rng;
use setrograde_solver::odds::{HiddenPosition, Odds, Request};
use setrograde_solver::{Options, Pool, Timer};
use std::cell::Cell;
use std::time::Duration;

/// A clock that gains a millisecond each time it is read, so that one thread does the same work on any machine.
pub const TICKS: Timer = Timer(|| {
    thread_local!(static READINGS: Cell<u64> = const { Cell::new(0) });
    READINGS.set(READINGS.get() + 1);
    Duration::from_millis(READINGS.get())
});

fn odds(position: &HiddenPosition, seconds: f64, samples_plans: bool) -> Odds {
    let mut request = Request::default();
    request.timer = TICKS;
    request.seconds = Some(seconds);
    request.samples_plans = samples_plans;
    Pool::new(&Options::default(), 1).odds(position, &request).unwrap()
}

#[test]
fn estimates_are_near_the_proved_chances() {
    let random = &mut Rng::with_seed(6);
    let mut errors = Vec::new();
    let mut flattery = 0.0;
    for _ in 0..40 {
        let case = Case::random(5, 0, random);
        let position = case.hiding(&[case.start.leader().after(1), case.start.leader().after(3)]);
        let proved = odds(&position, 1e6, false);
        let sampled = odds(&position, 30.0, true).blind.unwrap();
        assert!(sampled.samples.is_some() && sampled.claim.is_none());
        for (place, plan) in
            proved.blind.unwrap().plans.iter().enumerate().filter(|(_, plan)| plan.chance > 0.0 && plan.chance < 1.0)
        {
            errors.push((sampled.plans[place].chance - plan.chance).abs());
            flattery += proved.overall.at_least[place] - plan.chance;
        }
    }
    let error: f64 = errors.iter().sum();
    assert!(
        error < 0.02 * errors.len() as f64 && 3.0 * error < flattery,
        "{error} in {}, beside {flattery}",
        errors.len()
    );
}

#[test]
fn ruffing_and_eliminating_beats_discarding() {
    let position = whole("N:KJ93.AJ3.765.765 - AQT82.KT2.AK2.43 -", "S", "CK C5 C8 C3 CQ C6 C2 C4 CA C7 C9", "");
    let odds = odds(&position, 300.0, false);
    let ten_tricks =
        |card: &str| odds.moves.iter().find(|scored| scored.card.to_string() == card).unwrap().plans[9].chance;
    let headline = odds.blind.as_ref().unwrap().headline();
    assert!(headline.first_card.unwrap().to_string().starts_with('S') && headline.chance > 0.85, "{headline:?}");
    assert!(ten_tricks("D2") < 0.7 && ten_tricks("H2") < 0.7, "{odds:?}");
}

/// Double dummy the grand slam always makes. A plan that had seen its layouts would too.
#[test]
fn a_two_way_finesse_stays_a_guess_in_a_whole_deal() {
    let position = whole("N:AJ3.AKQ.AKQ2.432 - KT2.432.J543.AKQ -", "NT", "H5 HA H6 H2", "");
    let odds = odds(&position, 60.0, false);
    let plan = odds.blind.unwrap().plans[11];
    assert!(odds.overall.at_least[11] == 1.0 && plan.low > 0.3 && plan.high < 0.9, "{plan:?}");
}
