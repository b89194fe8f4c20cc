//! Boards as books, hand records, spreadsheets and dealing machines have them, with their numbers and conditions.

use setrograde_games::bridge::Deal;
use setrograde_games::bridge::files::{Board, Records};

const FINESSE: &str = "N:AQ... 32... 54... K6...";
const DIAGRAM: &str = "\
        ♠ A Q
        ♥ -
        ♦ -
        ♣ -
♠ K 6           ♠ 3 2
♥ -             ♥ -
♦ -             ♦ -
♣ -             ♣ -
        ♠ 5 4
        ♥ -
        ♦ -
        ♣ -
";
/// Each player has a suit, and North has the spades.
const SUITS: &str = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";
const RANKS: &str = "AKQJT98765432";

fn boards(text: &str) -> Vec<Board> {
    let records: Vec<_> = Records::new(text.as_bytes()).map(Result::unwrap).collect();
    assert!(records.iter().flat_map(|record| &record.text).eq(text.as_bytes()));
    records.into_iter().filter_map(|record| record.board).collect()
}

/// Each board's number, dealer and vulnerability, with a `?` for what it lacks, and a `!` if it has a warning.
#[track_caller]
fn conditions(text: &str, deal: &str) -> String {
    fn shown(value: Option<impl ToString>) -> String {
        value.map_or("?".into(), |value| value.to_string())
    }
    let describe = |board: Board| {
        assert_eq!(board.deal, deal.parse(), "{text}");
        let warning = if board.warnings.is_empty() { "" } else { "!" };
        format!("{} {} {}{warning}", shown(board.name), shown(board.dealer), shown(board.vulnerability))
    };
    boards(text).into_iter().map(describe).collect::<Vec<_>>().join(", ")
}

fn refusal(text: &str) -> String {
    boards(text).remove(0).deal.unwrap_err().to_string()
}

#[test]
fn conditions_in_the_usual_spellings_above_beside_or_below() {
    for (heading, expected) in [
        ("Board 7", "7 S All"),
        ("BOARD NO. 7", "7 S All"),
        ("Bd: 18", "18 E NS"),
        ("Deal #3", "3 S EW"),
        ("Board 7 - Dealer North - None vul", "7 N None"),
        ("Board 1: West / Both", "1 W All"),
        ("Dealer: North / N-S Vul", "? N NS"),
        ("Dlr: W, Vul: E/W", "? W EW"),
        ("Dealer E Vul NS", "? E NS"),
        ("Dealer South. Love all.", "? S None"),
        ("South dealer; neither side vulnerable", "? S None"),
        ("East deals, East–West game", "? E EW"),
        ("Dealt by West, North-South vulnerable", "? W NS"),
        ("Game all", "? ? All"),
        ("All red", "? ? All"),
        ("N/S and E/W vulnerable", "? ? All"),
        ("Spiel 2", "2 E NS"),
        ("Vul: -", "? ? None"),
        ("Vulnerability: Nil", "? ? None"),
        ("Nobody vul.", "? ? None"),
        ("E/NS", "? E NS"),
        ("N/-", "? N None"),
        ("South/Both", "? S All"),
        ("West, E-W vul", "? W EW"),
        ("Dealer S, both", "? S All"),
        ("Vul: we", "? ? ?!"),
        ("Dealer: me", "? ? ?!"),
        ("Unfavourable", "? ? ?!"),
    ] {
        for text in [
            format!("{heading}\n{DIAGRAM}"),
            format!("{heading}\n\n{DIAGRAM}"),
            format!("{heading}    {DIAGRAM}"),
            format!("{DIAGRAM}\n{heading}"),
            format!("{heading}\n{FINESSE}"),
        ] {
            assert_eq!(conditions(&text, FINESSE), expected, "{text}");
            assert_eq!(text.parse::<Deal>(), FINESSE.parse(), "{text}");
        }
    }
}

#[test]
fn each_of_several_boards_gets_its_own() {
    for (text, expected) in [
        (format!("Board 2\n{DIAGRAM}Board 3\n{DIAGRAM}"), "2 E NS, 3 S EW"),
        (format!("  2.\n{DIAGRAM}\n  3.\n{DIAGRAM}"), "2 E NS, 3 S EW"),
        (format!("{DIAGRAM}Board 2\n\n{DIAGRAM}Board 3\n"), "2 E NS, 3 S EW"),
        (format!("{DIAGRAM}\nW/All\n{DIAGRAM}"), "? ? ?, ? W All"),
        (format!("Board 2\n{DIAGRAM}\nW/All\n\nBoard 3\n\n{DIAGRAM}"), "2 W All, 3 S EW"),
        (format!("{DIAGRAM}\nW/All\n\n{DIAGRAM}"), "? W All!, ? ? ?"),
        (format!("Board 1\n{DIAGRAM}It pays to bid more at game all.\nBoard 2\n{DIAGRAM}"), "1 N None, 2 E NS"),
        (format!("This one came up at game all.\n{DIAGRAM}"), "? ? All!"),
        (format!("Game all\nLove all\n{DIAGRAM}"), "? ? None!"),
        (format!("7\n{DIAGRAM}"), "? ? ?!"),
        (format!("E-W\n{DIAGRAM}"), "? ? ?!"),
    ] {
        assert_eq!(conditions(&text, FINESSE), expected, "{text}");
    }
}

#[test]
fn boards_side_by_side() {
    let abreast: String = DIAGRAM.lines().map(|line| format!("{line:30}{}\n", line.replace('A', "J"))).collect();
    let text = format!("Board 2    Board 3\n{abreast}Love all   N-S vul\n\nBoard 4    Board 5\nGame all\n{abreast}");
    let all = boards(&text);
    let numbers: Vec<(usize, &str)> = all.iter().map(|board| (board.number, board.name.as_deref().unwrap())).collect();
    assert_eq!(numbers, [(1, "2"), (2, "3"), (3, "4"), (4, "5")]);
    assert_eq!([&all[0].deal, &all[1].deal], [&FINESSE.parse(), &FINESSE.replace('A', "J").parse()]);
    assert_eq!(all[1].vulnerability, "NS".parse().ok());
    assert!(all[2].warnings[0].contains("once for each of the boards"));
    assert!(abreast.parse::<Deal>().unwrap_err().to_string().contains("several boards"));
}

#[test]
fn columns_are_from_north_unless_they_are_named() {
    let voids = "-     -     -     -\n".repeat(3);
    assert_eq!(conditions(&format!("   2.\nA Q   3 2   5 4   K 6\n{voids}"), FINESSE), "2 E NS");
    assert_eq!(conditions(&format!("West North East South\nK 6   A Q   3 2   5 4\n{voids}"), FINESSE), "? ? ?");
}

#[test]
fn a_board_on_one_line() {
    let hands = &FINESSE[2..];
    for (line, expected) in [
        (format!("S N-S {hands}"), "? S NS"),
        (format!("9 W Both {hands} 1N P P P"), "9 W All"),
        (format!("http://example.org/bridge.html?deal=('{hands}', 'E None')&board_no=4"), "4 E None"),
        (format!("Board 7: {FINESSE}"), "7 S All"),
        (format!("{FINESSE} Dealer W, E-W vul"), "? W EW"),
        (format!("7,\"{FINESSE}\",W,None"), "7 W None"),
        (format!("{FINESSE}\t7\t6"), "? ? ?"),
        (format!("{FINESSE}\tS\tE"), "? ? ?"),
        (format!("{FINESSE}\tNS"), "? ? ?!"),
    ] {
        assert_eq!(conditions(&line, FINESSE), expected, "{line}");
    }
}

#[test]
fn a_spreadsheet_has_a_cell_for_each_holding() {
    let row = SUITS[2..].replace(['.', ' '], ",");
    let quoted = format!("\"{}\",\"7\",\"N/-\"\r\n", row.replace(',', "\",\""));
    assert_eq!(conditions(&quoted.repeat(2), SUITS), "7 N None, 7 N None");
    assert_eq!(conditions(&format!("2;W;All;{}", row.replace(',', ";")), SUITS), "2 W All");
    let titles =
        ["West", "North", "East", "South"].map(|seat| ["S", "H", "D", "C"].map(|suit| format!("{seat} {suit}")));
    let named = format!("{},Board\n{row},2\n{row},3\n", titles.as_flattened().join(","));
    assert_eq!(conditions(&named, &SUITS.replacen('N', "W", 1)), "2 E NS, 3 S EW");
    assert_eq!(conditions(&format!("{row},7.0"), SUITS), "7 S All");
    assert!(refusal(&row.replacen('K', "Z", 1)).contains("'Z' in North's spades"));
}

#[test]
fn the_files_of_dealing_machines() {
    let numbers: String = (1..=39).map(|card| format!("{card:02}")).collect();
    let hands: String = (0..16)
        .map(|place| ["\x06", "\x03", "\x04", "\x05"][place % 4].to_string() + if place % 5 == 0 { RANKS } else { "" })
        .collect();
    let bri = format!("{numbers:110}{}", "\0".repeat(18));
    let dge = format!("{hands}{}", "\0".repeat(60));
    for text in [bri.repeat(2), dge.repeat(2), format!("{numbers}\r\n{numbers}\r\n")] {
        assert_eq!(conditions(&text, SUITS), "1 N None, 2 E NS");
    }
    let dup = format!("{numbers}{hands}YN12 0 2  {numbers}{hands}{}", "\0".repeat(10));
    assert_eq!(conditions(&dup, SUITS), "12 W NS, 13 N All");
    assert!(refusal(&dup[..100]).contains("cut short"));
    assert!(refusal(&dup.replacen("0102", "0101", 1)).contains("39 different cards"));
    assert!(refusal(&dup.replacen("0102", "0152", 1)).contains("two different deals"));

    let line = |number: u32| format!("Board {number:02}=aaaaaabffffffkkkkkklpppppp{:03}\r\n", number ^ 14);
    let dlm =
        format!("[Document]\r\nFrom board=2\r\nTo board=3\r\nCrypto key=0\r\n{}", [1, 2, 3, 4].map(line).concat());
    assert_eq!(conditions(&dlm, SUITS), "2 E NS, 3 S EW");
    assert!(refusal(&dlm.replace("ab", "bb")).contains("checksum"));
    assert!(refusal(&dlm.replace("key=0", "key=7")).contains("encrypted"));
}
