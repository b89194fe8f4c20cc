//! A deal in each way that people write it.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use setrograde_games::bridge::files::Records;
use setrograde_games::bridge::{Cards, Deal, Seat, Sketch, Suit};

const FINESSE: &str = "N:AQ... 32... 54... K6...";

fn deals() -> impl Strategy<Value = Deal> {
    let pack = |tricks: usize| subsequence(Vec::from_iter(Cards::PACK.iter()), 4 * tricks).prop_shuffle();
    prop_oneof![Just(13), 1..=13usize].prop_flat_map(pack).prop_map(|cards| {
        let tricks = cards.len() / 4;
        Deal::new(std::array::from_fn(|seat| cards[tricks * seat..][..tricks].iter().copied().collect())).unwrap()
    })
}

/// Hands around a compass, with a line for each suit. `middle` is what stands between West and East.
fn compass(holding: &dyn Fn(Seat, Suit) -> String, names: bool, middle: [&str; 4]) -> String {
    let name = |seat: Seat| if names { seat.name() } else { "" };
    let alone = |seat| {
        format!("{:30}{}\n", "", name(seat))
            + &Suit::ALL.map(|suit| format!("{:30}{}\n", "", holding(seat, suit))).concat()
    };
    let pair =
        |suit| format!("{:30}{:30}{}\n", holding(Seat::West, suit), middle[suit as usize], holding(Seat::East, suit));
    let sides = format!("{:60}{}\n", name(Seat::West), name(Seat::East)) + &Suit::ALL.map(pair).concat();
    alone(Seat::North) + &sides + &alone(Seat::South)
}

/// As a forum shows it.
fn squeezed(text: &str) -> String {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\r\n").collect()
}

fn forms(deal: &Deal, first: Seat) -> Vec<String> {
    let ranks = |seat, suit| deal.hand(seat).ranks(suit);
    let dashed = |seat, suit| Some(ranks(seat, suit)).filter(|ranks| !ranks.is_empty()).unwrap_or("—".into());
    let spaced =
        |seat, suit| dashed(seat, suit).chars().map(String::from).collect::<Vec<_>>().join(" ").replace('T', "10");
    let by_letter = |seat, suit: Suit| format!("{suit}{}", ranks(seat, suit));
    let by_symbol = |seat, suit: Suit| format!("{}{}", suit.symbol(), dashed(seat, suit));
    let in_a_book = |seat, suit: Suit| format!("{} {}", suit.symbol(), spaced(seat, suit));
    let in_ascii = |seat, suit: Suit| format!("{suit}: {}", dashed(seat, suit));
    let hand = |seat, holding: &dyn Fn(Seat, Suit) -> String, gap| Suit::ALL.map(|suit| holding(seat, suit)).join(gap);
    let hands = |first: Seat, holding: &dyn Fn(Seat, Suit) -> String, gap| {
        [0, 1, 2, 3].map(|turn| hand(first.after(turn), holding, gap))
    };
    let named = |holding: &dyn Fn(Seat, Suit) -> String, gap| {
        [0, 1, 2, 3].map(|turn| format!("{}: {}", first.after(turn), hand(first.after(turn), holding, gap)))
    };
    let lin = hands(Seat::South, &by_letter, "").join(",");
    let [north, east, south, west] = hands(Seat::North, &by_letter, "").map(|hand| hand.to_lowercase());
    let row = |seat| hand(seat, &in_a_book, " ");

    let mut forms = vec![
        format!("{first}:{}", hands(first, &ranks, ".").join(" ")),
        format!("{first}:{}", hands(first, &by_letter, ".").join(" ")),
        format!("{first}:{}", hands(first, &by_symbol, "").join(" ")),
        format!("{first}: {}", hands(first, &in_a_book, " ").join("  ")),
        format!("[Event \"?\"]\n[Deal \"{deal}\"]\n[Dealer \"S\"]"),
        format!("{}:{}", hands(Seat::West, &ranks, ".").join(" "), "6".repeat(20)),
        format!(
            "% RBN\nB 1\nH {first}:{}\n",
            hands(first, &ranks, ".").map(|hand| hand.trim_end_matches('.').to_string()).join(":")
        ),
        format!("pn|a,b,c,d|md|3{lin}|sv|o|"),
        format!("https://example.org/handviewer.html?lin=st%7C%7Cmd%7C3{}%7C", lin.replace(',', "%2C")),
        format!("https://example.org/handviewer.html?n={north}&e={east}&s={south}&w={west}&d=w"),
        format!(
            "Dealer: South\nNone vulnerable\n{}\nWest North East South\n1♠ Pass 2♥\n",
            compass(&in_a_book, true, [""; 4])
        ),
        compass(&in_a_book, false, ["N", "W   E", "S", ""]),
        compass(&in_ascii, false, ["N", "W   E", "S", ""]),
        compass(&spaced, true, [""; 4]),
        squeezed(&compass(&in_a_book, false, [""; 4])),
        squeezed(&compass(&dashed, false, [""; 4])),
        format!("    {}\n{}    {}\n    {}\n", row(Seat::North), row(Seat::West), row(Seat::East), row(Seat::South)),
        named(&in_a_book, " ").join("\n"),
        named(&ranks, ".").join("\n"),
        named(&ranks, ".").join(" "),
        squeezed(&compass(&|seat, suit| format!("{suit}-{}", spaced(seat, suit)), true, [""; 4])),
        compass(&|seat, suit| format!("{suit} - {}", spaced(seat, suit)).replace("- —", "None"), true, [""; 4]),
        format!(
            "West led the ♠5, and then won the ♥A and ♦K.\n{}1 ♠ Pass 2 ♥ Pass\n",
            compass(&in_a_book, false, [""; 4])
        ),
        compass(&in_ascii, true, [""; 4]) + "  C D H S N\nN 3 4 3 3 3\nS 3 3 - 2 1\n",
        compass(&in_a_book, true, [""; 4]) + "NT 9 9 4 4\n♠ 9 8 4 4\n♥ 7 7 6 6\n♦ 10 10 3 3\n♣ 9 8 4 3\n",
        Suit::ALL.map(|suit| Seat::ALL.map(|seat| format!("{:30}", spaced(seat, suit))).concat()).join("\n"),
        format!("{first} E-W {}", hands(Seat::North, &ranks, ".").join(" ")),
        format!(
            "http://example.org/bridge.html?deal=(%27{}%27,%20%27N%20None%27)",
            hands(Seat::North, &ranks, ".").join("%20")
        ),
    ];
    if deal.cards() == Cards::PACK {
        let three = &hands(first, &ranks, ".")[..3];
        forms.extend([" -", ""].map(|fourth| format!("{first}:{}{fourth}", three.join(" "))));
        forms.extend([",", ";", "\t"].map(|gap| hands(Seat::North, &ranks, gap).join(gap)));
        forms.push(format!("H {first}:{}:", three.join(":")));
        forms.push(format!("md|1{}|", &lin[..=lin.rfind(',').unwrap()]));
    }
    forms
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_form_reads_back_alone_and_as_a_file(deal in deals(), first in select(&Seat::ALL[..])) {
        for form in forms(&deal, first) {
            prop_assert_eq!(form.parse(), Ok(deal), "{}", form);
            let twice = format!("{form}\n\n{form}");
            let boards = Records::new(twice.as_bytes()).filter_map(|record| record.unwrap().board);
            prop_assert_eq!(boards.map(|board| board.deal).collect::<Vec<_>>(), [Ok(deal), Ok(deal)], "{}", form);
        }
    }
}

#[test]
fn refusals_name_the_hand_and_the_suit() {
    let diagram = compass(
        &|seat, suit| format!("{} {}", suit.symbol(), if seat == Seat::East { "Z2" } else { "-" }),
        true,
        [""; 4],
    );
    for (text, cause) in [
        ("N:AQ... 32... 5.Z.. K6...", "'Z' in South's hearts"),
        ("N:SAQ.D.H.C 32... 54... K6...", "North's hearts \"D\" are marked as diamonds"),
        ("md|1S54,SK6,SAQ,S3D1|", "'1' in East's diamonds"),
        ("H N:AQ:32:54:K6...Y", "'Y' in West's clubs"),
        (&diagram, "'Z' in East's spades"),
        (&diagram.replacen("♥ -", "", 1), "3 of hearts"),
        (&diagram.repeat(2), "give one deal"),
        ("AQ...\n32...\n54...\nK6...", "whose hand is first"),
        ("https://example.org/handviewer.html?linurl=https://example.org/1.lin", "nothing is fetched"),
        (&format!("[Deal \"{FINESSE}\"]\n\n[Deal \"{FINESSE}\"]"), "several boards"),
        ("N:AQ... xx... 54... K6...", "East's spades: a deal with x's"),
        ("N:AKQJ... xxxx... xxxx... xxxx...", "more than 13 spades"),
        ("N:AKQJT9876543x... .AKQJT98765432.. ..AKQJT98765432. -", "West's hand is left out"),
    ] {
        let message = text.parse::<Deal>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_x_is_the_lowest_rank_that_is_free() {
    let sketch: Sketch = "N:A2... xX... Kx... ×4...".parse().unwrap();
    assert_eq!(sketch.to_string(), "N:A2... xx... Kx... 4x...");
    assert_eq!(sketch.example("S5".parse().unwrap()).unwrap().to_string(), "N:A2... 63... K7... 84...");
}

#[test]
fn cards_are_a_hand_or_a_list() {
    for text in ["KJ..5.", "♠KJ ♦5", "SK, sj D5", "SKJD5"] {
        assert_eq!(text.parse::<Cards>().unwrap().to_string(), "KJ..5.");
    }
    assert!("SK SK".parse::<Cards>().is_err() && "Kx...".parse::<Cards>().is_err());
}
