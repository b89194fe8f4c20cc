//! Bridge notation and rules.

use setrograde_games::InputError;
use setrograde_games::bridge::{Card, Deal, Position, Seat, Strain};

const SQUEEZE: &str = "N:KJ..5. QT...T 5..A.9 97.9..";

fn after(deal: &str, strain: &str, played: &str) -> Result<Position, InputError> {
    Position::after(deal.parse()?, strain.parse()?, Seat::South, &Card::parse_list(played)?)
}

#[test]
fn deals_are_read_as_people_type_them() {
    for typed in [
        "n:kj..5. qt...t 5..a.9 97.9..",
        "N:JK..5. 10Q...10 5..A.9 79.9..",
        "N:KJ.-.5.- QT.-.-.T 5.-.A.9 97.9.-.-",
        "W:97.9.. KJ..5. QT...T 5..A.9",
        "  south: 5..A.9  97.9..\u{a0}KJ..5. QT…T ",
        "[Deal \"N:KJ..5. QT...T 5..A.9 97.9..\"]",
    ] {
        assert_eq!(typed.parse::<Deal>().unwrap().to_string(), SQUEEZE, "{typed}");
    }
    for typed in ["N", "nt", "notrump", "No Trumps", "no-trump"] {
        assert_eq!(typed.parse(), Ok(Strain::NoTrump));
    }
    for typed in ["h", "Heart", "HEARTS", "♥"] {
        assert_eq!(typed.parse(), Ok(Strain::Hearts));
    }
    assert_eq!(Card::parse_list("d10, TD ♦t").unwrap(), ["DT".parse().unwrap(); 3]);
}

#[test]
fn refusals_name_their_cause() {
    for (deal, strain, played, cause) in [
        ("N:KJ..5. KT...T 5..A.9 97.9..", "N", "", "SK is held twice, by North and East"),
        ("N:KK..5. QT...T 5..A.9 97.9..", "N", "", "SK is held twice, by North:"),
        ("N:KJ..5. QT... 5..A.9 97.9..", "N", "", "unequal (North 3, East 2"),
        ("N:KX..5. QT...T 5..A.9 97.9..", "N", "", "unknown rank 'X'"),
        ("N:KJ..5 QT...T 5..A.9 97.9..", "N", "", "3 suits"),
        ("N:KJ..5. QT...T 5..A.9", "N", "", "3 hands"),
        ("KJ..5. QT...T 5..A.9 97.9..", "N", "", "whose hand is first"),
        (SQUEEZE, "X", "", "unknown strain"),
        (SQUEEZE, "N", "S5 H9", "H9 is a revoke"),
        ("N:KJ..5. QT...T ..A.9 97...", "N", "S5 H9", "H9 is a revoke"),
        (SQUEEZE, "N", "SK", "North holds SK"),
        (SQUEEZE, "N", "S5 S2", "leave them all out"),
        (SQUEEZE, "N", "S5 S5", "played twice"),
        (SQUEEZE, "N", "S5S9", "not a card"),
    ] {
        let message = after(deal, strain, played).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn played_cards_may_be_listed_or_left_out() {
    let listed = after(SQUEEZE, "C", "DA H9 D5 CT SQ").unwrap();
    assert_eq!(listed, after("N:KJ... T... 5...9 97...", "C", "DA H9 D5 CT SQ").unwrap());
    assert_eq!((listed.leader(), listed.mover(), listed.tricks()), (Seat::East, Seat::South, 2));
    assert_eq!(listed.legal_cards().to_string(), "5...");
    assert_eq!(after(SQUEEZE, "NT", "DA H9 D5 CT").unwrap().leader(), Seat::South);
}
