//! Files that stray from the export format. Whatever is guessed or passed over has a warning with its line.

use setrograde_games::bridge::files::{Board, Records, StatedTable};
use setrograde_games::bridge::{Card, Contract, Seat, Strain, TrickTable, Vulnerability};

const WHOLE: &str = "[Deal \"N:AKQJ.AKQ.AK2.A32 T98.T98.T98.T987 5432.J32.543.654 76.7654.QJ76.KQJ\"]\n";
const FINESSE: &str = "[Deal \"N:AQ... 32... 54... K6...\"]\n";
const LIN_DEAL: &str = "md|1S5432HJ32D543C654,S76H7654DQJ76CKQJ,SAKQJHAKQDAK2CA32,|";

/// The boards, after checking that the warnings start so.
#[track_caller]
fn read(text: &str, expected: &[&str]) -> Vec<Board> {
    let records: Vec<_> = Records::new(text.as_bytes()).map(Result::unwrap).collect();
    let of_record =
        records.iter().map(|record| record.board.as_ref().map_or(&record.warnings, |board| &board.warnings));
    let warnings: Vec<&String> = of_record.flatten().collect();
    let are_expected =
        warnings.len() == expected.len() && warnings.iter().zip(expected).all(|(one, start)| one.starts_with(start));
    assert!(are_expected, "{warnings:?}");
    records.into_iter().filter_map(|record| record.board).collect()
}

fn contract(board: &Board) -> Option<String> {
    board.contract.map(|contract| format!("{contract} by {}", contract.declarer))
}

fn cards(text: &str) -> Vec<Card> {
    Card::parse_list(text).unwrap()
}

#[test]
fn a_double_spaced_file_gives_the_same_boards() {
    let game = format!(
        "[Event \"\"]\n[Vulnerable \"All\"]\n{WHOLE}[Auction \"S\"]\n1NT Pass\n3NT AP\n[Play \"W\"]\nCK CA C7 C4\nS6 SA S8 S2\n\n"
    );
    let tidy = read(&game.repeat(2), &[]);
    let spaced = read(&game.repeat(2).replace('\n', "\n\n"), &["line 2: an empty line", "line 22: an empty line"]);
    assert_eq!((tidy.len(), spaced.len(), tidy[0].play.len()), (2, 2, 8));
    for board in spaced {
        assert_eq!(
            (board.vulnerability, board.contract, board.play),
            (Some(Vulnerability::Both), tidy[0].contract, tidy[0].play.clone())
        );
    }
}

#[test]
fn a_comment_that_is_never_closed_hides_no_board() {
    let text = format!("{FINESSE}{{two\nlines\n\n[Board \"2\"]\n{FINESSE}{{whole}}\n\n{FINESSE}");
    let boards = read(&text, &["line 2: this comment is never closed"]);
    assert_eq!(boards.iter().map(|board| board.name.as_deref()).collect::<Vec<_>>(), [None, Some("2"), None]);
}

#[test]
fn games_with_no_deal_and_stray_text() {
    let table = "[Declarer \"E\"]\n[Contract \"1S\"]\n[Play \"S\"]\nS4 S6 SQ S2\n\n";
    let text = format!("[Board \"3\"]\n{FINESSE}{table}{table}[Board \"4\"]\n{table}{}", &FINESSE[1..]);
    let warnings = [
        "line 8: this game has no Deal tag, and is taken",
        "line 13: this game has no Deal tag, and is passed",
        "line 19: text",
    ];
    let boards = read(&text, &warnings);
    assert_eq!((boards.len(), &boards[1].deal, &boards[1].play), (2, &boards[0].deal, &boards[0].play));
    assert_eq!(boards[1].dealer, Some(Seat::South));
}

#[test]
fn the_first_of_two_tags_stands_and_a_standing_value_holds() {
    let text = format!(
        "[Vulnerable \"##NS\"]\n[Vulnerable \"All\"]\n{FINESSE}\n{FINESSE}\n[Vulnerable \"-\"]\n{FINESSE}\n{FINESSE}"
    );
    let sides: Vec<_> =
        read(&text, &["line 2: this second vulnerable tag"]).iter().map(|board| board.vulnerability).collect();
    assert_eq!(
        sides,
        [Some(Vulnerability::NorthSouth), Some(Vulnerability::NorthSouth), Some(Vulnerability::Neither), None]
    );
}

#[test]
fn auctions() {
    for (tags, expected, warning) in [
        ("^S 1C AP", Some("1C by E"), None),
        ("- 1D ^I 1C X AP", Some("1CX by S"), None),
        ("1C Pass *", None, None),
        ("1C Pass +", None, None),
        ("Pass Pass Pass Pass", None, None),
        ("1C Pass", None, Some("line 3: the auction is not finished")),
        ("1C 8H AP", None, Some("line 3: the auction is passed over")),
        ("1C *\n[Play \"E\"] C7", Some("1C by N"), Some("line 3: the auction is not finished, and its last bid")),
        ("1C AP\n[Contract \"2C\"]", Some("2C by N"), Some("line 4: the auction gives 1C by N")),
        ("1C AP\n[Contract \"9C\"]", Some("1C by N"), Some("line 4: the contract \"9C\"")),
        ("*\n[Contract \"2C\"]", None, Some("line 4: the contract \"2C\" has no declarer")),
    ] {
        let boards = read(&format!("{WHOLE}[Auction \"N\"]\n{tags}"), warning.as_slice());
        assert_eq!(contract(&boards[0]).as_deref(), expected, "{tags}");
    }
}

#[test]
fn plays() {
    for (section, expected, warning) in [
        ("CK CA C7 C4\n- SA + -", "CK CA C7 C4 SA", None),
        (
            "CK CA C7 C4\nSA S8 S2 S6",
            "CK CA C7 C4 SA S8 S2 S6",
            Some("line 3: the cards are read in the order of play"),
        ),
        ("CK CA ^L C7 C4", "C7 C4 CK CA", Some("line 3: East leads out of turn")),
        ("CK CA C7 C4\nS6 SA ^L S8 S2", "CK CA C7 C4", Some("line 4: the play is not followed")),
        ("CK ^R HA C7 C4", "CK", Some("line 3: the play is read as far as card 1: HA is a revoke")),
        ("CK - C7 C4", "CK", Some("line 3: the play is read as far as card 1: the next is not given, so the 2")),
    ] {
        let boards =
            read(&format!("{WHOLE}[Declarer \"S\"][Contract \"3NT\"][Play \"W\"]\n{section}"), warning.as_slice());
        assert_eq!(boards[0].play, cards(expected), "{section}");
        let stops = warning.is_some_and(|warning| warning.contains("as far as") || warning.contains("not followed"));
        assert_eq!(boards[0].stop.is_some(), stops, "{section}");
    }
    read(&format!("{WHOLE}[Play \"W\"]\nCK"), &["line 3: the play is passed over"]);
    let ending = &read(&format!("{FINESSE}[Declarer \"S\"][Contract \"NT\"][Play \"S\"]\nS4 S6 SQ S2"), &[])[0];
    let opening = ending.opening().unwrap();
    assert_eq!(
        (ending.contract, opening.strain(), opening.leader(), ending.play.len()),
        (None, Strain::NoTrump, Seat::South, 4)
    );
}

#[test]
fn results() {
    let board =
        |tags: &str, warnings| read(&format!("{WHOLE}[Declarer \"S\"][Contract \"3NT\"]{tags}"), warnings).remove(0);
    for result in ["9", "^9", "EW 4", "EW 4 NS 9", "ns 9"] {
        assert_eq!(board(&format!("[Result \"{result}\"]"), &[]).result, Some(9));
    }
    assert_eq!(board("[Result \"+1\"]", &["line 2: the result \"+1\""]).result, None);
    assert_eq!(board("[Result \"1\"][Play \"W\"] CK CA C7 C4 - + - -", &[]).result, None);
    board("[Result \"0\"][Play \"W\"] CK CA C7 C4 *", &["line 2: the result of 0 tricks does not fit"]);

    for (level, strain, doubles, tricks, sides, score) in [
        (3, Strain::NoTrump, 0, 10, Vulnerability::Neither, 430),
        (2, Strain::Hearts, 1, 8, Vulnerability::Neither, 470),
        (1, Strain::Clubs, 2, 8, Vulnerability::Both, 630),
        (7, Strain::NoTrump, 2, 13, Vulnerability::Both, 2980),
        (4, Strain::Spades, 0, 8, Vulnerability::Both, -200),
        (4, Strain::Spades, 1, 6, Vulnerability::EastWest, -800),
        (7, Strain::Clubs, 2, 0, Vulnerability::Both, -7600),
    ] {
        assert_eq!(Contract { level, strain, doubles, declarer: Seat::South }.score(tricks, sides), score);
    }
    assert_eq!(
        Contract { level: 1, strain: Strain::Clubs, doubles: 0, declarer: Seat::East }.score(7, Vulnerability::Both),
        -70
    );
}

#[test]
fn a_table_may_have_a_floor() {
    let deal = read(WHOLE, &[]).remove(0).deal.unwrap();
    let table = TrickTable([[10, 3, 10, 2]; 5]);
    let mut stated = StatedTable { tag: "", cells: [[10, 4, 10, 4].map(Some); 5] };
    assert_eq!((stated.floor(&deal, &table), stated.mistakes(&deal, &table).len()), (Some(4), 0));
    stated.cells[0][0] = Some(9);
    assert_eq!((stated.floor(&deal, &table), stated.mistakes(&deal, &table).len()), (None, 11));
}

#[test]
fn lin_headings_go_with_their_own_deal() {
    let rest = "mb|1N|mb|p|mb|p|mb|p|pc|CK|mc|11|";
    for text in [
        format!("qx|o3|{LIN_DEAL}pn|a,b,c,d|sv|b|{rest}\nqx|c3|{LIN_DEAL}pn|a,b,c,d|sv|e|{rest}"),
        format!("pn|a|sv|b|{LIN_DEAL}{rest}pn|a|sv|e|{LIN_DEAL}{rest}"),
        format!("sv|b|{LIN_DEAL}{rest}\nsv|e|{LIN_DEAL}{rest}"),
        format!("{LIN_DEAL}\nsv|b|\n{rest}\n{LIN_DEAL}\nsv|e|\n{rest}"),
    ] {
        let boards = read(&text, &[]);
        assert_eq!(
            boards.iter().map(|board| board.vulnerability.unwrap()).collect::<Vec<_>>(),
            [Vulnerability::Both, Vulnerability::EastWest]
        );
        assert!(boards.iter().all(|board| board.play.len() == 1 && board.result == Some(11)), "{text}");
    }
    let record = Records::new(format!("qx|c3|{LIN_DEAL}{rest}").as_bytes()).next().unwrap().unwrap();
    let pbn = String::from_utf8(record.to_pbn(None)).unwrap();
    assert!(["[Board \"3\"]", "[Room \"Closed\"]", "[Result \"11\"]"].iter().all(|tag| pbn.contains(tag)), "{pbn}");
}

#[test]
fn rbn_and_links_bring_their_auction_and_play() {
    let rbn = "% RBN\n{a\nH note}\nB 7\nH N:AKQJ.AKQ.AK2.A32:T98.T98.T98.T987;5432.J32.543.654:\nA SN:1N*P3N^1X:A\nP CKA74:SA826:SK937:SQT4H4\nR 11+950";
    let link = "https://example.org/handviewer.html?s=s5432hj32d543c654&w=s76h7654dqj76ckqj&n=sakqjhakqdak2ca32&b=7&d=s&v=n\
        &a=1n(15-17)p3ndppp&p=CKCAC7C4SAS8S2S6SKS9S3S7SQSTS4H4&c=11";
    for text in [rbn, link] {
        let [board] = &read(text, &[])[..] else { panic!("not one board") };
        assert_eq!((board.name.as_deref(), board.vulnerability), (Some("7"), Some(Vulnerability::NorthSouth)));
        assert_eq!((contract(board).as_deref(), board.result), (Some("3NTX by S"), Some(11)));
        assert_eq!(board.play, cards("CK CA C7 C4 SA S8 S2 S6 SK S9 S3 S7 SQ ST S4 H4"));
    }
}

#[test]
fn rbn_repeats_the_number_and_the_hands_and_west_deals_by_default() {
    let text = "B 3\nH N:AQ:32:54:K6\nA EB:1SA\n\nC 2S:N\n\nA 1NP2NA\n\nB 4\nA PP:1CA\n\nT Only a title\n";
    let boards = read(text, &["line 10: this board has a number of its own but no hands"]);
    assert!(boards.iter().all(|board| board.deal == boards[0].deal));
    let contracts: Vec<String> = boards.iter().filter_map(contract).collect();
    assert_eq!(contracts, ["1S by E", "2S by N", "2NT by W", "1C by E"]);
    let second = &boards[1];
    assert_eq!(second.name.as_deref(), Some("3"));
    assert_eq!((second.dealer, second.vulnerability), (Some(Seat::East), Some(Vulnerability::Both)));
}

#[test]
fn lin_may_quote_pbn_and_pbn_may_quote_lin() {
    for label in ["ah|[Dealer \"W|", "nt|see\n[Deal \"N:A... K... Q... J...\"]|"] {
        assert_eq!(read(&format!("{label}{LIN_DEAL}"), &[])[0].deal, read(WHOLE, &[])[0].deal, "{label}");
    }
    assert_eq!(read(&format!("{FINESSE}{{\n{LIN_DEAL}\n}}"), &[])[0].deal, read(FINESSE, &[])[0].deal);
}

#[test]
fn an_rbn_line_with_no_label_is_passed_over() {
    assert!(read("H N:AQ:32:54:K6\né W\n", &["line 2: \"é W\" has no label"])[0].deal.is_ok());
}
