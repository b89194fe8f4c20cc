//! PDN as people write it, and the draw rules.

use setrograde_games::draughts::pdn::{Game, LONGEST_RECORD, Records};
use setrograde_games::draughts::{Position, Variant};

fn games(variant: Variant, text: impl AsRef<[u8]>) -> Vec<Game> {
    let records: Vec<_> = Records::new(variant, text.as_ref()).map(Result::unwrap).collect();
    assert_eq!(records.iter().flat_map(|record| record.text.clone()).collect::<Vec<u8>>(), text.as_ref());
    records.into_iter().filter_map(|record| record.game).collect()
}

/// The moves of the only game.
fn moves(variant: Variant, text: impl AsRef<[u8]>) -> String {
    let [game] = &games(variant, text)[..] else { panic!("not one game") };
    game.start.clone().unwrap().line_notation(&game.moves).join(" ")
}

#[test]
fn every_way_to_write_a_game_gives_the_same_moves() {
    for text in [
        "1. 11-15 22-18 2. 15x22 25x18 *",
        "\u{feff}[Event \"a ] \\\" b\"]\r\n[GameType \"21,B,8,8,N1,0\"]\r\n1.11-15 22-18\r\n2.15x22 25x18 1/2-1/2\r\n\u{1a}",
        "% note\r11-15! {a (comment} 22-18?! $3 (22-17 (23-19) 2. 8-11 *) 2. 15-22(!) 2... 25:18 1-0",
        "[event “x”] 1. 11 - 15 22–18\u{a0}2. 15×22* 25X18",
        "[FEN \"B:W21-32:B1-12.\"] 1. f6-e5 c3d4 2. e5xc3 b2:d4 0-2",
    ] {
        assert_eq!(moves(Variant::English, text), "11-15 22-18 15x22 25x18", "{text}");
    }
    assert_eq!(games(Variant::English, b"[White \"Andr\xe9\"] *")[0].tag("white"), Some("André"));
}

#[test]
fn captures_may_be_short_or_long_and_later_moves_settle_which() {
    // From 2 to 18, either by 9 or by 11.
    let start = "[FEN \"B:W6,7,14,15,32:B2,3\"] 1.";
    assert_eq!(moves(Variant::English, format!("{start} 2x9x18 *")), "2x9x18");
    assert_eq!(moves(Variant::English, format!("{start} 2x18 6-2 *")), "2x11x18 6-2");
    let game = &games(Variant::English, format!("{start} 2x18 32-28 *"))[0];
    assert!(game.moves.is_empty() && game.warnings[0].contains("ambiguous capture at ply 1"));
}

#[test]
fn a_bad_record_names_its_cause_and_the_next_is_read() {
    let long = format!("{{{}}} *", "a".repeat(LONGEST_RECORD));
    for (bad, words) in [
        ("1. 11-18 *", "at ply 1"),
        ("1. 11-15 resigns", "\"resigns\" on line 2 is not a move"),
        ("1. 11-15 {open", "comment that is not closed"),
        ("1. 11-15 (11-16", "variation is not closed"),
        ("1. 11-15 ) *", "ends no variation"),
        ("[GameType \"20\"] *", "that of international"),
        ("[GameType \"21,B,10,10,N1,0\"] *", "another board"),
        ("[SetUp \"1\"] 1. 11-15 *", "add its FEN"),
        ("[FEN \"W:W1:B5\"] *", "king"),
        (&long, "not closed"),
    ] {
        let games = games(Variant::English, format!("[Event \"bad\"]\n{bad}\n\n[Event \"good\"]\n1. 11-15 *"));
        let error = games[0].start.clone().unwrap_err().to_string();
        assert!(error.contains(words) || error.contains("more than"), "{error}");
        let last = &games[games.len() - 1];
        assert_eq!((last.tag("Event"), last.line, last.moves.len()), (Some("good"), 4, 1), "{error}");
    }
}

#[test]
fn records_need_no_result() {
    let games = games(Variant::English, "[FEN \"W:W18:B1\"]\n[FEN \"W:W19:B1\"]\n1. 19-15\n[Event \"c\"]");
    assert_eq!(
        games.iter().map(|game| (game.number, game.line, game.moves.len())).collect::<Vec<_>>(),
        [(1, 1, 0), (2, 2, 1), (3, 4, 0)]
    );
}

/// After how many plies a rule ends a game that repeats these moves.
fn drawn_after(variant: Variant, fen: &str, circle: [&str; 4]) -> Option<usize> {
    let start = Position::from_fen(variant, fen).unwrap();
    let play = |position: &mut Position, text: &str| {
        let played = position.parse_move(text).unwrap();
        *position = position.play_unchecked(&played);
        Some(played)
    };
    let line: Vec<_> = circle.into_iter().cycle().take(200).scan(start, play).collect();
    let plies = start.draw_rule_passed(&line).map(|(_, plies)| plies)?;
    // A game that is over by then is not drawn.
    assert_eq!(start.draw_rule_passed(&line[..plies]), None);
    Some(plies)
}

#[test]
fn each_variant_has_its_own_draw_rules() {
    let small = ["32-28", "1-5", "28-32", "5-1"];
    let large = ["50-45", "1-6", "45-50", "6-1"];
    let algebraic = ["g1-h2", "b8-a7", "h2-g1", "a7-b8"];
    assert_eq!(drawn_after(Variant::English, "W:WK32:BK1", small), Some(80));
    assert_eq!(drawn_after(Variant::Giveaway, "W:WK32:BK1", small), None);
    assert_eq!(drawn_after(Variant::International, "W:WK50,46:BK1", large), Some(10));
    assert_eq!(drawn_after(Variant::International, "W:WK50,46,47:BK1", large), Some(32));
    assert_eq!(drawn_after(Variant::International, "W:WK50,46,47:BK1,2", large), Some(50));
    assert_eq!(drawn_after(Variant::Russian, "W:WKg1,a1:BKb8", algebraic), Some(10));
    assert_eq!(drawn_after(Variant::Brazilian, "W:WKg1,a1,c1:BKb8", algebraic), Some(30));
    assert_eq!(drawn_after(Variant::Pool, "W:WK32,K29,K30:BK1", small), Some(26));
}
