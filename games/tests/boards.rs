//! PBN and LIN files, and par.

use setrograde_games::bridge::files::{Board, LONGEST_BOARD, Record, Records};
use setrograde_games::bridge::{Card, Par, Seat, Strain, TrickTable, Vulnerability};

const FINESSE: &str = "N:AQ... 32... 54... K6...";

fn records(text: &[u8]) -> Vec<Record> {
    let records: Vec<Record> = Records::new(text).map(Result::unwrap).collect();
    assert!(records.iter().flat_map(|record| &record.text).eq(text));
    records
}

fn boards(text: &str) -> Vec<Board> {
    records(text.as_bytes()).into_iter().filter_map(|record| record.board).collect()
}

#[test]
fn pbn_with_comments_notes_and_any_line_end() {
    let text = format!(
        "\u{feff}% [Deal \"no\"]\n[Event \"a \\\"]\\\" b\"] [Board \"12\"] ; [Deal \"no\"]\n{{\n\n[Deal \"no\"]}}\n[ Deal\n \"{FINESSE}\" ]\n\
         [Auction \"N\"]\nPass 1NT! =1= X $3 {{why}} Pass\nPass XX AP\n[Play \"S\"]\nS4 S6 SQ?! S2\nS5 SK SA -\n*\n \n\
         [Deal \"#\"]\n[Vulnerable \"n-s \"]\n[Declarer \"^W\"]\n[Contract \"4hx\"]\n[Deal \"{FINESSE}\"]"
    );
    for line_end in ["\n", "\r\n", "\r"] {
        let [first, second, third] = &boards(&text.replace('\n', line_end))[..] else { panic!("not three boards") };
        assert!([first, second, third].iter().all(|board| board.deal == FINESSE.parse()));
        let warnings = [&first.warnings[..], &second.warnings, &third.warnings].concat();
        assert_eq!(warnings.len(), 2, "{warnings:?}");
        assert_eq!(warnings[0], "line 3: a Deal tag inside this comment is passed over");
        assert!(warnings[1].starts_with("line 13: the play is read as far as card 5"));
        assert_eq!(
            (first.line, first.dealer, first.vulnerability),
            (6, Some(Seat::West), Some(Vulnerability::NorthSouth))
        );
        assert_eq!(
            first.contract.map(|contract| (contract.to_string(), contract.declarer)),
            Some(("1NTXX".into(), Seat::East))
        );
        assert_eq!(first.play, Card::parse_list("S4 S6 SQ S2 SA").unwrap());
        assert_eq!((second.contract.unwrap().strain, second.vulnerability), (Strain::Hearts, first.vulnerability));
        assert_eq!((third.number, third.line), (3, 20));
    }
}

#[test]
fn a_bad_board_spoils_only_itself() {
    let long = "x\n".repeat(LONGEST_BOARD / 2 + 9);
    let all = boards(&format!(
        "[Deal \"N:AQ... 32... - -\"]\n\n[Deal \"N:AQ... 32... 54... K6\n\n{{ never closed\n[Deal \"{FINESSE}\"]\n[Dealer \"X\"]\n\n\
         {long}\n\n[Deal \"{FINESSE}\"]\n[Contract \"1S\"][Declarer \"E\"][Play \"S\"] S4 SA"
    ));
    let causes: Vec<String> = all
        .iter()
        .map(|board| board.deal.as_ref().map_or_else(ToString::to_string, |_| board.warnings.concat()))
        .collect();
    let words =
        ["South and West are not given", "has 1 suits", "unknown seat", "more than 262144 bytes", "as far as card 1"];
    assert!(causes.len() == 5 && causes.iter().zip(words).all(|(cause, words)| cause.contains(words)), "{causes:?}");
}

#[test]
fn a_line_with_no_end_is_refused_without_being_read() {
    for start in
        [String::new(), format!("{FINESSE}\n"), format!("[Deal \"{FINESSE}\"]\n"), "md|1S54,SK6,SAQ,S32|\n".into()]
    {
        let endless = std::io::Read::chain(start.as_bytes(), std::io::repeat(b'x'));
        let mut boards: Vec<Board> = Records::new(endless).filter_map(|record| record.unwrap().board).collect();
        assert!(boards.pop().unwrap().deal.unwrap_err().to_string().contains("more than 262144 bytes on one line"));
        assert_eq!(boards.iter().filter(|board| board.deal == FINESSE.parse()).count(), usize::from(!start.is_empty()));
    }
}

#[test]
fn a_long_line_is_read_only_while_it_has_boards() {
    for piece in ["md|", "[Deal \""] {
        assert_eq!(Records::new(piece.repeat(LONGEST_BOARD).as_bytes()).count(), 1, "{piece}");
    }
    let board = format!("md|1S54,SK6,SAQ,S32|nt|{}|", "x".repeat(1000));
    assert_eq!(boards(&board.repeat(600)).iter().filter(|board| board.deal.is_ok()).count(), 600);
}

#[test]
fn lin_with_a_hand_left_out_and_calls_run_together() {
    let all = boards(
        "A title\npn|a,b,c,d|md|2S23456789TJQKA,H23456789TJQKA,D23456789TJQKA,|ah|Board 7|sv|e|mb|1Hp|mb|2S!|an|a|mb|dppp|pc|d2|\
         nt|one\ntwo|pc|c9|pg|\r\nqx|c8|md|1S54,SK6,SAQ,S32|mb|p|mb|p|mb|p|mb|p|\nqx|o9|md|1X|",
    );
    let deal = "N:..AKQJT98765432. ...AKQJT98765432 AKQJT98765432... .AKQJT98765432..";
    assert_eq!(
        (&all[0].deal, all[0].dealer, all[0].vulnerability),
        (&deal.parse(), Some(Seat::West), Some(Vulnerability::EastWest))
    );
    assert_eq!((all[0].contract.unwrap().to_string(), all[0].contract.unwrap().declarer), ("2SX".into(), Seat::East));
    assert!(all[0].play.is_empty() && all[0].warnings[0].contains("South is to play"));
    assert_eq!(
        (&all[1].deal, all[1].name.as_deref(), all[1].line, all[1].contract),
        (&FINESSE.parse(), Some("c8"), 4, None)
    );
    assert!(all.len() == 3 && all[2].deal.is_err());
}

#[test]
fn a_table_is_added_or_replaced_and_the_rest_is_kept() {
    let write = |text: &[u8], tricks| {
        records(text).iter().flat_map(|record| record.to_pbn(Some(&TrickTable([[tricks; 4]; 5])))).collect::<Vec<_>>()
    };
    let game = [b"[Site \"Z\xfcrich\"]\r\n[Deal \"", FINESSE.as_bytes(), b"\"] ; why"].concat();
    let once = write(&[&game, &b"\r\n\r\n"[..]].concat(), 1);
    assert!(
        once.starts_with(&[&game, &b"\r\n[OptimumResultTable"[..]].concat()) && once.ends_with(b"\r\nW  C  1\r\n\r\n")
    );
    assert_eq!(write(&write(&once, 2), 1), once);
    let lin = write(b"md|1S54,SK6,SAQ,S32|ah|a\"]|mb|p|mb|p|mb|p|mb|1N|pc|S4|pc|S6|pc|SQ|pc|S2|pc|SA|", 2);
    let board = records(&lin).remove(0).board.unwrap();
    assert_eq!((board.name.as_deref(), board.play.len(), board.stated[0].cells), (Some("a\"]"), 5, [[Some(2); 4]; 5]));
}

#[test]
fn par_finds_sacrifices_and_heeds_the_dealer() {
    let par = |rows, dealer, vulnerability| Par::new(&TrickTable(rows), dealer, vulnerability).to_string();
    let game = [[11, 2, 11, 2], [3, 10, 3, 9], [6; 4], [6; 4], [6; 4]];
    assert_eq!(par(game, Seat::North, Vulnerability::Neither), "NS +300: 6HX-2 by E");
    assert_eq!(par(game, Seat::North, Vulnerability::EastWest), "NS +450: 5S by NS");
    let one_no_trump = [[6; 4], [6; 4], [6; 4], [6; 4], [7; 4]];
    assert_eq!(par(one_no_trump, Seat::South, Vulnerability::Both), "NS +90: 1NT by NS");
    assert_eq!(par(one_no_trump, Seat::West, Vulnerability::Both), "NS -90: 1NT by EW");
    assert_eq!(par([[6; 4]; 5], Seat::North, Vulnerability::Both), "passed out");
}
