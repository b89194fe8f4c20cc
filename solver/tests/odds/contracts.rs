use crate::case::{assert_near, whole};
use setrograde_games::bridge::{Contract, Deal, Position, Seat, Strain, imps};
use setrograde_probe::Result;
use setrograde_solver::odds::{Auction, HiddenPosition, Measure, Odds, Request};
use setrograde_solver::{Options, Pool, Solver, Vulnerability};

fn odds(position: &HiddenPosition, contracts: &str, deals: Option<&[Deal]>) -> Result<Odds> {
    let contracts = Auction::parse_list(contracts)?;
    let mut request = Request::default();
    request.contracts = &contracts;
    request.vulnerable = Vulnerability::NorthSouth;
    request.samples = 12;
    request.deals = deals;
    request.keeps_deals = true;
    request.double_dummy = true;
    Pool::new(&Options::default(), 2).odds(position, &request)
}

fn mean(values: impl Iterator<Item = i32>) -> f64 {
    f64::from(values.sum::<i32>()) / 12.0
}

#[test]
fn an_invitation_is_scored_deal_by_deal() {
    let position = whole("N:K72.Q8.KJ643.952 - - -", "NT", "", "S balanced 15-17");
    let odds =
        odds(&position, "1NT by S, 3NT by S if S points 16+ else 2N-S, 3 diamonds doubled by north", None).unwrap();
    let scores = |deal: &Deal| {
        let reached = if Measure::Points.of(deal.hand(Seat::South)) >= 16 { "3NT S" } else { "2NT S" };
        ["1NT S", reached, "3DX N"].map(|contract| {
            let contract: Contract = contract.parse().unwrap();
            let defence =
                Solver::new().value(&Position::new(*deal, contract.strain, contract.declarer.after(1)).unwrap());
            contract.score(13 - defence.unwrap().0, Vulnerability::NorthSouth)
        })
    };
    let scores: Vec<[i32; 3]> = odds.deals.iter().map(scores).collect();
    let scoring = odds.scoring.unwrap();
    for (place, (_, outcome)) in scoring.contracts.iter().enumerate() {
        assert_near(outcome.score.value, mean(scores.iter().map(|scores| scores[place])), place);
        assert_near(outcome.makes, mean(scores.iter().map(|scores| (scores[place] > 0).into())), place);
    }
    assert_eq!((scoring.side, scoring.comparisons.len()), (Seat::North, 3));
    for pair in &scoring.comparisons {
        let place = |name: &str| scoring.contracts.iter().position(|(auction, _)| auction.to_string() == name).unwrap();
        let gains = || scores.iter().map(|scores| scores[place(&pair.first)] - scores[place(&pair.second)]);
        assert_near(pair.imps.value, mean(gains().map(imps)), pair);
        assert_near(pair.matchpoints.value, mean(gains().map(|gain| gain.signum() + 1)) / 2.0, pair);
        assert!(mean(gains()) >= 0.0 && pair.imps.error > 0.0);
    }
}

#[test]
fn leads_are_ranked_for_the_defence_and_given_deals_score_the_same() {
    let position = whole("W:T8654.Q42.43.Q52 - - -", "NT", "", "S balanced 15-17, N points 10-12");
    let drawn = odds(&position, "3NT by S", None).unwrap();
    assert!(drawn.moves.is_sorted_by_key(|scored| scored.outcome.unwrap().score.value));
    for scored in &drawn.moves {
        assert_near(scored.outcome.unwrap().makes, 1.0 - scored.chances.at_least[4], scored.card);
    }
    let scoring = drawn.scoring.as_ref().unwrap();
    assert_eq!((scoring.side, scoring.comparisons.len()), (Seat::East, 78));
    assert_eq!(odds(&position, "3NT by S", Some(&drawn.deals)).unwrap(), drawn);

    let other = ["N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5".parse().unwrap()];
    assert!(odds(&position, "", Some(&other)).unwrap_err().to_string().contains("in deal 1, West has another hand"));
}

#[test]
fn tricks_that_are_played_count() {
    let position = whole("N:KJ93.AJ3.765.765 - AQT82.KT2.AK2.43 -", "S", "CK C5 C8 C3 CQ C6 C2 C4 CA C7 C9 SA", "");
    let odds = odds(&position, "4S by S", None).unwrap();
    assert_eq!(odds.scoring.unwrap().contracts[0].1.score.value, 620.0);
}

#[test]
fn refusals_name_their_cause() {
    let position = whole("N:KJ93.AJ3.765.765 - AQT82.KT2.AK2.43 -", "S", "CK", "");
    for (contracts, cause) in [
        ("4S", "not a contract"),
        ("8S by S", "not a contract"),
        ("4S by N", "not that of the contract"),
        ("4S by S, 3NT by S", "one contract only"),
        ("4S by S if S points 16+", "one contract for each deal"),
    ] {
        let message = odds(&position, contracts, None).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let ending =
        HiddenPosition::new("N:A... - K... -".parse().unwrap(), "QJ...".parse().ok(), Strain::Spades, Seat::West, &[]);
    assert!(odds(&ending.unwrap(), "4S by S", None).unwrap_err().to_string().contains("a whole deal"));
}

#[test]
fn the_scale_of_imps() {
    assert_eq!([0, 10, 20, 420, 430, -750, 3990, 4000, i32::MIN].map(imps), [0, 0, 1, 9, 10, -13, 23, 24, -24]);
}
