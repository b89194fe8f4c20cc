//! Draughts notation and rules.

use setrograde_games::draughts::{Position, Variant};

fn moves(variant: Variant, fen: &str) -> String {
    let position = Position::from_fen(variant, fen).unwrap();
    position.moves().iter().map(|legal| position.notation(legal)).collect::<Vec<_>>().join(" ")
}

fn perft(position: &Position, depth: u32) -> u64 {
    let mut count = 0;
    position.for_each_route(|route| {
        count += if depth == 1 { 1 } else { perft(&position.play_unchecked(route), depth - 1) }
    });
    count
}

#[test]
fn move_counts_from_the_start_are_the_published_ones() {
    // OEIS A133046.
    let start = Position::from_fen(Variant::English, "B:W21-32:B1-12").unwrap();
    assert_eq!([1, 4, 8].map(|depth| perft(&start, depth)), [7, 1469, 845_931]);
    assert_eq!(perft(&start.colours_swapped(), 8), 845_931);
}

#[test]
fn captures_follow_each_variant() {
    // A man stops when it is crowned; a king may come back to its square, and both ways round are one move.
    assert_eq!(moves(Variant::English, "W:W11:B7,6"), "11x2");
    assert_eq!(moves(Variant::English, "B:W6,7,14,15:BK2"), "2x2");
    assert_eq!(moves(Variant::English, "B:W6,7,14,15:B2"), "2x9x18 2x11x18");
    assert_eq!(moves(Variant::Russian, "W:Wh6:Bg7,c5,d2"), "h6:e1");
    assert_eq!(moves(Variant::Italian, "W:WK30:B10,K12,K18,20,K26,K27"), "30x5");
    assert_eq!(moves(Variant::International, "W:WK46:B23"), "46x19 46x14 46x10 46x5");
}

#[test]
fn fen_is_read_in_every_form() {
    for (typed, standard) in [
        ("[FEN \"W:W31,29,K15:B14,13\"]", "W:WK15,29,31:B13,14"),
        ("\"W:WK27,K23:BK28,12.\"", "W:WK23,K27:B12,K28"),
        ("B:B1-3:WK21-23", "B:WK21,K22,K23:B1,2,3"),
        (" w : wk10 , 05 : b1 ", "W:W5,K10:B1"),
        ("W:WKa5,Kd8:Bb8", "W:WK2,K13:B1"),
        ("B:W30:B", "B:W30:B"),
        ("W:W:B5.", "W:W:B5"),
        ("W:W28,:B5", "W:W28:B5"),
        ("W:W31:B1:H0:F2", "W:W31:B1"),
        ("W:B:W30:B", "B:W30:B"),
    ] {
        assert_eq!(Position::from_fen(Variant::English, typed).unwrap().to_string(), standard);
    }
}

#[test]
fn refusals_name_their_cause() {
    for (fen, cause) in [
        ("W:W33:B1", "out of range"),
        ("W:W0:B1", "out of range"),
        ("W:W9,K9:B1", "9 is used twice"),
        ("W:W9:B9", "9 is used twice"),
        ("W:W12-9:B1", "descends"),
        ("W:W3:B9", "man on 3 stands on its own crowning row"),
        ("W:W9:B30", "man on 30"),
        ("W:Wa2:B1", "light square"),
        ("?:W29:B22", "side to move is unknown"),
        ("W:W9:W10", "listed twice"),
        ("W:9:B1", "no colour"),
        ("W:WKK9:B1", "not a square"),
        ("W:W9 10:B1", "not a square"),
        ("é", "not a FEN"),
        ("W", "not a FEN"),
        ("W:W28", "no list of Black's"),
        ("B:B5,6:", "no list of White's"),
        ("W::.", "cut short"),
        ("W:W28:B5,", "cut short"),
        ("[FEN \"W:W28:B5, .\"]", "cut short"),
        ("W:W28:B5...", "cut short"),
        ("W:W28:B5,1…", "cut short"),
        ("W:W28:B", "Black has just moved"),
        ("B:B5:W", "White has just moved"),
        ("[GameType \"25\"][FEN \"W:W28:B5\"]", "it is russian"),
    ] {
        let message = Position::from_fen(Variant::English, fen).unwrap_err().to_string();
        assert!(message.contains(cause), "{fen}: {message}");
    }
}

#[test]
fn spanish_counts_from_whites_right_hand() {
    let opening = Position::opening(Variant::Spanish);
    assert_eq!(opening, Position::from_fen(Variant::Spanish, "W:W1-12:B21-32").unwrap());
    let corners = Position::from_fen(Variant::Spanish, "W:WKh1:BKa8").unwrap();
    assert_eq!(corners.to_string(), "W:WK1:BK32");
}

#[test]
fn the_choice_of_capture_is_the_games_own() {
    // Of two single captures, that of the king.
    assert_eq!(moves(Variant::Spanish, "W:W10:B13,K14"), "10x19");
    // The king's one piece, and not the man's two.
    assert_eq!(moves(Variant::Czech, "W:Wa1,Kh4:Bb2,b4,g5,e7,d8"), "h4xf6");
}

#[test]
fn a_killer_king_stops_behind_a_king_but_not_behind_a_man() {
    assert_eq!(moves(Variant::Killer, "W:WK46:BK19,1"), "46x14");
    assert_eq!(moves(Variant::Killer, "W:WK46:B19,1"), "46x14 46x10 46x5");
}

#[test]
fn breakthrough_ends_at_the_first_crowning() {
    assert!(moves(Variant::Breakthrough, "B:WK1,23:B18").is_empty());
    for fen in ["W:WK1,23:B18", "B:WK12:B18", "B:WK1,K2:B18"] {
        let error = Position::from_fen(Variant::Breakthrough, fen).unwrap_err().to_string();
        assert!(error.contains("ends when a man is crowned"), "{error}");
    }
}

#[test]
fn frisian_and_turkish_have_the_published_move_counts() {
    // DCTL's, with every route counted.
    assert_eq!([3, 5, 7].map(|depth| perft(&Position::opening(Variant::Frisian), depth)), [658, 21_345, 550_314]);
    // Those of kish.
    assert_eq!([2, 3, 4].map(|depth| perft(&Position::opening(Variant::Turkish), depth)), [64, 708, 7538]);
}

#[test]
fn a_frisian_king_rests_after_three_moves_unless_its_side_has_no_man() {
    assert_eq!(moves(Variant::Frisian, "W:WK46,50:B3:+0+346"), "50-45 50-44");
    // With one king, its square may be left out.
    let position = Position::from_fen(Variant::Frisian, "W:WK46,50:BK3,1:+1+2").unwrap();
    assert_eq!(position.to_string(), "W:WK46,50:B1,K3:+103+246");
    let after = |text| position.play_unchecked(&position.parse_move(text).unwrap()).to_string();
    assert_eq!([after("46-41"), after("50-45")], ["B:WK41,50:B1,K3:+103+341", "B:W45,K46:B1,K3:+103+0"]);
    assert_eq!(Position::from_fen(Variant::Frisian, "W:WK46:B3:+0+346").unwrap().to_string(), "W:WK46:B3");
    for (variant, fen, cause) in [
        (Variant::Frisian, "W:WK46,50:B3:+0+446", "at most 3"),
        (Variant::Frisian, "W:WK46,50:B3:+0+250", "none of its kings"),
        (Variant::Frisian, "W:WK46,K47,50:B3:+0+2", "give the square"),
        (Variant::Frisian, "W:WK46,50:B3:+0+", "no count"),
        (Variant::International, "W:WK46,50:B3:+0+246", "name frisian"),
    ] {
        let error = Position::from_fen(variant, fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn a_turkish_piece_is_lifted_as_it_is_taken_and_no_jump_goes_straight_back() {
    // The king comes back over the square of its first prey.
    let round = Position::from_fen(Variant::Turkish, "W:WKa3:Bc3,e4,d5,c2").unwrap().moves();
    assert!(round.iter().all(|played| played.captured().count_ones() == 4));
    assert_eq!(moves(Variant::Turkish, "W:WKd4:Bb4,g4"), "d4xh4 d4xa4");
    let steps = Position::from_fen(Variant::Turkish, "W:Wh4:Ba7").unwrap().moves();
    assert_eq!(steps.iter().map(|played| played.converts()).collect::<Vec<_>>(), [false, true]);
}
