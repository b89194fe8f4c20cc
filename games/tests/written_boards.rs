//! PBN as it is written: for a reader that goes line by line, and with nothing of the user's lost.

use setrograde_games::bridge::TrickTable;
use setrograde_games::bridge::files::{Board, Records};

const DEAL: &str = "[Deal \"N:AKQJ.AKQ.AK2.A32 T98.T98.T98.T987 5432.J32.543.654 76.7654.QJ76.KQJ\"]\n";
const CONTRACT: &str = "[Declarer \"S\"]\n[Contract \"3NT\"]\n";

fn boards(text: &str) -> Vec<Board> {
    Records::new(text.as_bytes()).filter_map(|record| record.unwrap().board).collect()
}

fn write(text: &str, table: Option<&TrickTable>) -> String {
    String::from_utf8(Records::new(text.as_bytes()).flat_map(|record| record.unwrap().to_pbn(table)).collect()).unwrap()
}

/// What is written, after checking that it has the same boards and is written again as it is.
#[track_caller]
fn written(text: &str) -> String {
    let pbn = write(text, None);
    let contents = |text: &str| -> Vec<_> {
        let content = |board: Board| (board.opening(), board.sketch, board.dealer, board.vulnerability, board.play);
        boards(text).into_iter().map(content).collect()
    };
    assert_eq!(contents(&pbn), contents(text), "{pbn}");
    assert_eq!(write(&pbn, None), pbn);
    pbn
}

#[test]
fn the_usual_spelling_is_kept_to_the_byte() {
    let text = format!(
        "% PBN 2.1\n\n[Event \"a \\\"b\\\"\"] ; c\n{DEAL}{CONTRACT}{{two\n\nparagraphs}}\n[Auction \"S\"]\n1NT =1=  Pass 3NT  AP\n\
         [Note \"1:15-17\"]\n[Play \"W\"]\nCK  CA C7 C4\n*\n[ScoreTable \"Names\\9L;Score\"]\n \"Li; Wu\"  400\n\n\
         [Event \"#\"]\n{DEAL}\n"
    );
    for text in [text.replace('\n', "\r\n"), text] {
        assert_eq!(written(&text), text);
    }
}

#[test]
fn what_a_strict_reader_refuses_is_spelt_anew_and_kept_as_a_comment() {
    for (text, expected) in [
        (format!("\u{feff}Sent by Ann\n{DEAL}"), format!("; Sent by Ann\n{DEAL}")),
        (format!("{DEAL}{{never closed\n[Site \"x\"]"), format!("{DEAL}{{never closed}}\n[Site \"x\"]\n")),
        (format!("[Site \"The \"Big\" Club\"]{DEAL}"), format!("[Site \"The \\\"Big\\\" Club\"]\n{DEAL}")),
        (format!("[Event \"#\"]\n\n{DEAL}"), format!("[Event \"\"]\n{DEAL}")),
        (format!("{DEAL}[Vulnerable \"Love\"]"), format!("{DEAL}; [Vulnerable \"Love\"]\n[Vulnerable \"None\"]\n")),
        (format!("{DEAL}[Result \"9\"][Result \"8\"]"), format!("{DEAL}[Result \"9\"]\n; [Result \"8\"]\n")),
        ("[Deal \"W:♠10 ♠K ♠Q ♠J\"]".into(), "; [Deal \"W:♠10 ♠K ♠Q ♠J\"]\n[Deal \"N:K... Q... J... T...\"]\n".into()),
        (
            format!("{DEAL}[Auction \"S\"]\n3NT! {{why}} $1 p p p\n[Play \"W\"]\nCK CA\nC7\n"),
            format!(
                "{DEAL}; [Auction \"S\"]\n; 3NT! $1 p p p\n{{why}}\n; [Play \"W\"]\n; CK CA\n; C7\n[Contract \"3NT\"]\n\
                 [Declarer \"S\"]\n[Auction \"S\"]\n3NT Pass Pass Pass\n[Play \"W\"]\nCK CA C7 -\n"
            ),
        ),
    ] {
        assert_eq!(written(&text), expected + "\n");
    }
}

#[test]
fn a_tag_with_no_strict_spelling_comes_second_on_a_line() {
    let ending = "[Deal \"N:AQ... 32... 54... K6...\"]";
    assert_eq!(
        written(&format!("[Board \"3a\"]\n{ending}\n[Contract \"NT\"]\n[Play \"S\"]\nS4 S6\nSQ S2\n")),
        format!("{ending} [Board \"3a\"] [Contract \"NT\"] [Play \"S\"] S4 S6 SQ S2\n\n")
    );
    assert!(
        written(&format!("{DEAL}{CONTRACT}[Play \"W\"]\nCK CA ^L C7 C4\n")).contains("\"] [Play \"W\"] CK CA ^L C7")
    );
}

#[test]
fn a_game_is_given_what_it_takes_over_and_its_play_is_put_in_columns() {
    let pbn = written(&format!(
        "[Vulnerable \"##NS\"]\n{DEAL}{CONTRACT}\n{CONTRACT}[Play \"W\"]\nCK CA C7 C4\nSA S8 S2 S6\n"
    ));
    assert_eq!((pbn.matches(DEAL).count(), pbn.matches("[Vulnerable \"NS\"]").count()), (2, 2), "{pbn}");
    assert!(pbn.contains("\nS6 SA S8 S2\n"), "{pbn}");
}

#[test]
fn other_notations_keep_their_text_as_a_comment() {
    let pbn = written("pn|Ann,Bo,Cy,Di|md|1S54,SK6,SAQ,S32|nt|well } done|");
    assert!(pbn.starts_with("[Dealer \"S\"]\n") && pbn.contains("\n; pn|Ann,Bo,Cy,Di|md|"), "{pbn}");
    let table = TrickTable([[1; 4]; 5]);
    let pbn =
        write(&format!("{DEAL}[OptimumResultTable \"Declarer;Denomination;Result\"]\nN NT 9\nby Ann\n"), Some(&table));
    assert!(pbn.contains("; by Ann\n") && !pbn.contains("N NT 9"), "{pbn}");
}
