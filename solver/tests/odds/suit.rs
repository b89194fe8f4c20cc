use setrograde_solver::odds::Combination;

#[test]
fn lines_are_those_of_the_books() {
    for (north, south, tricks, percent, words) in [
        ("AJTxx", "Kxxx", 5, 57.91, "Cash the king, then cash the ace."),
        (
            "AQT",
            "xxx",
            2,
            76.0,
            "Lead low from South to the queen. If that loses to the king, lead low from South to the ten.",
        ),
        ("KJ43", "A952", 3, 100.0, "Cash the king, then lead low from North to the nine."),
        ("K x", "x x", 1, 50.0, "Lead low from South to the king."),
        ("A K Q 10", "-", 3, 100.0, "Cash the top cards."),
        ("xx", "-", 1, 0.0, ""),
    ] {
        let line = &Combination::parse(north, south).unwrap().odds().lines[tricks - 1];
        assert!((100.0 * line.chance - percent).abs() < 0.005, "{north} {south}: {line:?}");
        assert_eq!(line.words, words);
    }
}

#[test]
fn the_hands_may_change_places() {
    let random = &mut fastrand::Rng::with_seed(7);
    for _ in 0..60 {
        let mut hands = [String::from("A"), String::new(), String::new(), String::new()];
        "KQJT98765432".chars().for_each(|rank| hands[random.usize(..4)].push(rank));
        let deals = |north: usize| {
            let lines = Combination::parse(&hands[north], &hands[1 - north]).unwrap().odds().lines;
            assert!(lines.iter().all(|line| line.words.is_empty() == (line.deals == 0)), "{hands:?}");
            Vec::from_iter(lines.iter().map(|line| line.deals))
        };
        assert!(deals(0) == deals(1) && deals(0).is_sorted_by(|fewer, more| fewer >= more), "{hands:?}");
    }
}

#[test]
fn refusals_name_their_cause() {
    for (north, south, cause) in [
        ("AK", "K2", "twice"),
        ("A.K", "2", "not a holding"),
        ("-", "-", "neither hand"),
        ("xxxxxxx", "xxxxxxx", "more than 13"),
    ] {
        let message = Combination::parse(north, south).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
