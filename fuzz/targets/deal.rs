#![no_main]

use setrograde_formats::bridge::Shape;
use setrograde_games::bridge::{Card, Deal, Position};

const SAMPLES: [&str; 2] =
    ["N:KJ..5. QT...T 5..A.9 97.9..\tNT\tS\tDA H9", "[Deal \"w:a10.-.. k2... ..43. ...q9\"]\t♠\twest\t"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(&setrograde_fuzz::text(&SAMPLES, input)).into_owned();
    let column = |number| text.split('\t').nth(number).unwrap_or_default();
    if let Ok(shape) = text.parse::<Shape>() {
        assert_eq!(shape.to_string().parse(), Ok(shape));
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
