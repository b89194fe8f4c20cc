//! PDN as people write it, and the draw rules.

use setrograde_games::draughts::pdn::{Game, LONGEST_RECORD, Ply, Records};
use setrograde_games::draughts::{Position, Variant};

fn games(variant: impl Into<Option<Variant>>, text: impl AsRef<[u8]>) -> Vec<Game> {
    let records: Vec<_> = Records::new(variant, text.as_ref()).map(Result::unwrap).collect();
    assert_eq!(records.iter().flat_map(|record| record.text.clone()).collect::<Vec<u8>>(), text.as_ref());
    records.into_iter().filter_map(|record| record.game).collect()
}

fn only(variant: impl Into<Option<Variant>>, text: impl AsRef<[u8]>) -> Game {
    let [game] = games(variant, text).try_into().expect("one game");
    game
}

/// The moves of the only game, which must all be followed.
#[track_caller]
fn moves(variant: Variant, text: impl AsRef<[u8]>) -> String {
    let game = only(variant, text);
    assert_eq!((game.start.err(), game.stop), (None, None));
    game.plies.iter().map(Ply::notation).collect::<Vec<_>>().join(" ")
}

fn numbered(game: &Game) -> String {
    game.plies.iter().map(Ply::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_way_to_write_a_game_gives_the_same_moves() {
    for text in [
        "1. 11-15 22-18 2. 15x22 25x18 *",
        "\u{feff}[Event \"a ] \\\" b\"]\r\n[GameType \"21,B,8,8,N1,0\"]\r\n1.11-15 22-18\r\n2.15x22 25x18 1/2-1/2\r\n\u{1a}",
        "% note\r11-15! {a (comment} 22-18?! $3 (22-17 (23-19) 2. 8-11 *) 2. 15-22(!) 2... 25:18 1-0",
        "[event “x”] 1. 11 - 15 22–18\u{a0}2. 15×22* 25X18",
        "[FEN \"B:W21-32:B1-12.\"] 1. f6-e5 c3d4 2. e5xc3 b2:d4 0-2",
        "1. 11-15 22-18 (23-19 is safer) 2. 15x22 25x18 *",
        "[Variant \"American/English\"] 1. c3-d4 f6-e5 2. d4xf6 g7xe5 0-1",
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
    assert!(game.start.is_ok() && game.plies.is_empty());
    assert!(game.stop.as_ref().unwrap().to_string().ends_with("ambiguous: write one of 2x9x18, 2x11x18"));
}

#[test]
fn a_capture_may_be_written_jump_by_jump() {
    for text in ["7. 2x11! 11x18 32-28 8. 3-8 *", "7. 2x11 11x18 7... 32-28 3-8 *"] {
        let game = only(Variant::English, format!("[FEN \"B:W6,7,14,15,32:B2,3\"] {text}"));
        assert_eq!(numbered(&game), "7. 2x11x18 7... 32-28 8. 3-8", "{text}");
    }
}

#[test]
fn russian_moves_may_start_with_only_a_file() {
    assert_eq!(moves(Variant::Russian, "1. cd4 fe5 2. d:f6 ge5 3. a-b4 *"), "c3-d4 f6-e5 d4:f6 g7:e5 a3-b4");
    let two_men = Position::from_fen(Variant::Russian, "W:WKc3,Kc5:Bh6").unwrap();
    assert!(two_men.parse_move("cd4").unwrap_err().to_string().contains("ambiguous"));
}

#[test]
fn a_result_is_never_played() {
    // Black's king could go from 8 to 2.
    let game = |tags: &str, end: &str| format!("{tags}[FEN \"W:W46:BK8\"] 1. 46-41 {end}");
    for result in ["8-2", "10-0", "5-5", "1+ - 1-", "1- - 1+", "1 1/2 - 1/2", "½ - 1½", "1.01-0.99", "0.98-1.02"] {
        assert_eq!(moves(Variant::International, game(&format!("[Result \"{result}\"]"), result)), "46-41", "{result}");
    }
    assert_eq!(moves(Variant::International, game("", "4-6")), "46-41");
    for (tags, end) in [("", "8-2"), ("[Result \"8-2\"]", "8-2 8-2"), ("[Result \"8-2\"]", "8-2 *")] {
        assert_eq!(moves(Variant::International, game(tags, end)), "46-41 8-2", "{tags} {end}");
    }
}

#[test]
fn moves_keep_their_numbers_and_go_on_from_a_new_position() {
    let game = only(Variant::English, "[FEN \"W:W30:B3\"] 41. ... 30-26 42. 3-8 /FEN \"B:W18:B9\"/ 50. 9-13 18-14 *");
    assert_eq!(numbered(&game), "41... 30-26 42. 3-8 50. 9-13 50... 18-14");
    assert_eq!(game.plies[2].position.to_string(), "B:W18:B9");
    assert_eq!(numbered(&only(Variant::English, "[FEN \"W:W30:B3\"] 30-26 3-8 *")), "1... 30-26 2. 3-8");
}

#[test]
fn a_game_is_followed_up_to_its_first_fault() {
    for (bad, words) in [
        ("13. 15-20 25-22 *", "\"15-20\" is not legal"),
        ("13. l5x22 25x18 *", "\"l5x22\" on line 2 is not a move"),
        ("{open", "comment that is not closed"),
        ("(23-19", "variation that is not closed"),
        (") *", "ends no variation"),
        ("/FEN \"B:W18:B9,\"/ 9-13 *", "cut short"),
    ] {
        let all =
            games(Variant::English, format!("[Event \"bad\"]\n12. 11-15 22-18 {bad}\n[Event \"good\"]\n1. 11-15 *"));
        let stop = all[0].stop.as_ref().unwrap().to_string();
        assert!(stop.starts_with("at move 13, ") && stop.contains(words), "{stop}");
        assert_eq!(all.iter().map(numbered).collect::<Vec<_>>(), ["12. 11-15 12... 22-18", "1. 11-15"]);
    }
}

#[test]
fn tags_choose_the_game() {
    let chosen = |asked, tags: &str| only(asked, format!("{tags} *")).start.map(|start| start.variant());
    for (tags, variant) in [
        ("[GameType \"25,W,8,8,A0,0\"]", Variant::Russian),
        ("[GameType \"99\"]", Variant::International),
        ("[Variant \"From Position\"]", Variant::International),
        ("[Variant \"Standard\"][GameType \"26\"]", Variant::Brazilian),
        ("[variant \"Italian draughts\"][GameType \"?\"]", Variant::Italian),
        ("[Variant \"Pool\"][GameType \"27\"]", Variant::Pool),
        ("[Variant \"giveaway\"][GameType \"21\"]", Variant::Giveaway),
        ("[GameType \"98\"]", Variant::Antidraughts),
        ("[Variant \"Antidraughts\"]", Variant::Antidraughts),
        ("[GameType \"20\"][Variant \"Killer\"]", Variant::Killer),
        ("[GameType \"96\"][Variant \"Breakthrough\"]", Variant::Breakthrough),
        ("[GameType \"24,W,8,8,N1,1\"]", Variant::Spanish),
        ("[GameType \"28,W,8,8,N1,1\"][Variant \"Portuguese\"]", Variant::Spanish),
        ("[GameType \"29,W,8,8,A0,0\"]", Variant::Czech),
        ("[GameType \"40,W,10,10,N2,0\"]", Variant::Frisian),
        ("[GameType \"97\"][Variant \"Frysk!\"]", Variant::Frisian),
        ("[GameType \"30,W,8,8,A0,0\"]", Variant::Turkish),
    ] {
        assert_eq!([chosen(None, tags), chosen(Some(Variant::English), tags)], [Ok(variant), Ok(variant)], "{tags}");
    }
    assert_eq!(chosen(Some(Variant::Giveaway), "[GameType \"21\"]"), Ok(Variant::Giveaway));
    assert_eq!(chosen(Some(Variant::Killer), "[GameType \"20\"]"), Ok(Variant::Killer));
    for (tags, words) in [("[GameType \"31\"]", "Thai"), ("[GameType \"25\"][Variant \"Brazilian\"]", "correct one")] {
        let error = chosen(Some(Variant::International), tags).unwrap_err().to_string();
        assert!(error.contains(words) && !error.contains("remove"), "{error}");
    }
}

#[test]
fn with_no_tag_it_says_where_a_game_is_legal() {
    for (asked, text, words) in [
        (None, "1. 32-28 19-23 2. 28x19 *", "may be international:"),
        (Some(Variant::English), "[FEN \"W:W46:B5\"] *", "legal in international or turkish:"),
        (Some(Variant::English), "1. c3-d4 *", "legal in russian or brazilian or pool or czech:"),
        // A man captures backward.
        (Some(Variant::English), "[FEN \"B:W14:B13,4\"] 1. 13-17 14x21 *", "legal in russian"),
    ] {
        let error = only(asked, text).start.unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn frysk_starts_with_five_men_and_a_streak_is_followed_through_a_game() {
    let frysk = only(None, "[GameType \"97\"] 1. 46-41 1-6 *");
    assert_eq!((frysk.start.unwrap().to_string(), frysk.plies.len()), ("W:W46,47,48,49,50:B1,2,3,4,5".into(), 2));
    let fourth = only(None, "[GameType \"40\"][FEN \"W:WK46,50:B3:H0:F1:+0+246\"] 1. 46-41 3-8 2. 41-46 *");
    assert_eq!(fourth.plies.len(), 2);
    assert!(fourth.stop.unwrap().to_string().contains(":+0+341"));
}

#[test]
fn a_bad_record_names_its_cause_and_the_next_is_read() {
    let long = format!("{{{}}} *", "a".repeat(LONGEST_RECORD));
    for (bad, words) in [
        ("1. 11-18 *", "at move 1"),
        ("resigns", "\"resigns\" on line 2 is not a move"),
        ("{open", "comment that is not closed"),
        ("[GameType \"21,B,10,10,N1,0\"] *", "another board"),
        ("[SetUp \"1\"] 1. 11-15 *", "add its FEN"),
        ("[FEN \"W:W1:B5\"] *", "king"),
        (&long, "not closed"),
    ] {
        let games = games(Variant::English, format!("[Event \"bad\"]\n{bad}\n\n[Event \"good\"]\n1. 11-15 *"));
        let error = games[0].start.clone().unwrap_err().to_string();
        assert!(error.contains(words) || error.contains("more than"), "{error}");
        let last = &games[games.len() - 1];
        assert_eq!((last.tag("Event"), last.line, last.plies.len()), (Some("good"), 4, 1), "{error}");
    }
}

#[test]
fn a_record_that_is_too_long_is_refused_once() {
    for length in [LONGEST_RECORD - 2, LONGEST_RECORD, 3 * LONGEST_RECORD] {
        let all = games(None, format!("{}\n[GameType \"25\"]\n[Event \"next\"] 1. cd4 *", "$1".repeat(length / 2)));
        let [long, next] = &all[..] else { panic!("{} records", all.len()) };
        assert!(long.start.clone().unwrap_err().to_string().contains("more than"));
        assert_eq!((next.number, next.line, numbered(next)), (2, 2, "1. c3-d4".into()));
    }
}

#[test]
fn records_need_no_result() {
    let games = games(Variant::English, "[FEN \"W:W18:B1\"]\n[FEN \"W:W19:B1\"]\n1. 19-15\n[Event \"c\"]");
    assert_eq!(
        games.iter().map(|game| (game.number, game.line, game.plies.len())).collect::<Vec<_>>(),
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
    assert_eq!(drawn_after(Variant::Russian, "W:WKg1,a1:BKb8", algebraic), Some(30));
    assert_eq!(drawn_after(Variant::Brazilian, "W:WKg1,a1,c1:BKb8", algebraic), Some(30));
    assert_eq!(drawn_after(Variant::Pool, "W:WK32,K29,K30:BK1", small), Some(26));
}
