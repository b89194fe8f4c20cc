#![no_main]

use setrograde_formats::bridge::Shape;
use setrograde_games::bridge::{Card, Deal, Position, Sketch};
use setrograde_solver::odds::{Auction, Combination, Condition, HiddenPosition, Request};
use setrograde_solver::{Options, Pool};

const SAMPLES: [&str; 10] = [
    "N:KJ..5. QT...T 5..A.9 97.9..\tNT\tS\tDA H9",
    "[Deal \"w:a10.-.. k2... ..43. ...q9\"]\t♠\twest\t",
    "S:SA.H.D.C ♠K♥♦♣ !sx... Q...\tH\tN",
    "H N:AKQJT98765432:.AKQJT98765432;..AKQJT98765432:",
    "A... K... Q... J...:65658888888843433232",
    "www.a/?lin=md%7C1S54,SK6,SAQ,S32%7C",
    "  North\n  S A 10\n  H -\n  D\n  C -\nS 32  N  S x x\nH -  W E  H -\nD - S D -\nC -  C -\n  S K6\n  H -\n  D -\n  C void",
    "A\n-\n-\n-\nK Q\n- -\n- -\n- -\nJ\n-\n-\n-",
    "N:AJ3... - KT2... -\tNT\tS\tS2 S5\tQ98765...\tW spades 2+, E: 0-2 hcp; west has SQ, E lacks S9 S8, W any 3xxx or not balanced and s > h",
    "N:AJ3... - - -\tH\tE\tD2\t♠Q98 ♥KQ2 ♦432\tS ♥ <2",
];

/// Counts the layouts, and gives up before solving any.
fn count_layouts(columns: [&str; 6]) -> setrograde_probe::Result<()> {
    let [deal, strain, leader, played, hidden, given] = columns;
    let played = Card::parse_list(played)?;
    let position =
        HiddenPosition::new(deal.parse()?, Some(hidden.parse()?), strain.parse()?, leader.parse()?, &played)?;
    let mut request = Request::default();
    request.stop = Some(&|| true);
    Pool::new(&Options::default(), 1).odds(&position.given(Condition::parse_list(given)?), &request).map(drop)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(&setrograde_fuzz::text(&SAMPLES, input)).into_owned();
    let column = |number| text.split('\t').nth(number).unwrap_or_default();
    if let Ok(shape) = text.parse::<Shape>() {
        assert_eq!(shape.to_string().parse(), Ok(shape));
    }
    drop((Auction::parse_list(column(5)), Combination::parse(column(1), column(2))));
    assert!(count_layouts(std::array::from_fn(column)).is_err());
    if let Ok(sketch) = column(0).parse::<Sketch>() {
        assert_eq!(sketch.to_string().parse(), Ok(sketch));
    }
    let Ok(deal) = column(0).parse::<Deal>() else { return };
    assert_eq!(deal.to_string().parse(), Ok(deal));
    if let (Ok(strain), Ok(leader), Ok(played)) = (column(1).parse(), column(2).parse(), Card::parse_list(column(3)))
        && let Ok(mut position) = Position::after(deal, strain, leader, &played)
    {
        while let Some(card) = position.legal_cards().iter().next() {
            position = position.play(card).unwrap();
        }
        assert!(position.deal().cards().is_empty());
    }
});
