//! Inputs in the forms that people have, through the program.

use crate::path;
use serde_json::{Value, json};
use std::process::{Command, Output};

fn solve(arguments: &[&str]) -> Output {
    let nowhere = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-tables");
    std::fs::create_dir_all(&nowhere).unwrap();
    Command::new(env!("CARGO_BIN_EXE_setrograde"))
        .env("SETROGRADE_DIR", nowhere)
        .arg("solve")
        .args(arguments)
        .output()
        .unwrap()
}

#[track_caller]
fn text(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn boards(source: &str) -> Vec<Value> {
    text(solve(&[source, "--analyse", "--json"])).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
#[ignore = "needs the reference data"]
fn untidy_bridge_files() {
    let folder = path("inputs");
    let file = |name: &str| folder.join(name).to_str().unwrap().to_string();
    // The file, one of its boards, a field of that, and whether there is a warning.
    for (name, board, field, expected, warns) in [
        ("double-spaced.pbn", 0, "/par/score", json!(630), true),
        ("unclosed-comment.pbn", 1, "/board", json!("2"), false),
        ("unclosed-comment.pbn", 2, "/board", json!("3"), false),
        ("second-table.pbn", 1, "/analysis/cards/0/card", json!("C9"), true),
        ("play-in-order.pbn", 0, "/analysis/cards/7/card", json!("SJ"), true),
        ("repeated-tag.pbn", 0, "/par/score", json!(400), true),
        ("skipped-call.pbn", 0, "/declarer", json!("E"), false),
        ("open-auction.pbn", 0, "/contract", Value::Null, false),
        ("plus.pbn", 0, "/analysis/cards/4/card", json!("CJ"), false),
        ("lead-out-of-turn.pbn", 0, "/analysis/cards/0/player", json!("E"), true),
        ("ending.pbn", 0, "/analysis/cards/3/card", json!("CT"), false),
        ("names-after-deal.lin", 0, "/result", json!({"tricks": 9, "score": 600, "against_par": 0, "imps": 0}), false),
        ("names-after-deal.lin", 0, "/analysis/cards/3/card", json!("HA"), false),
    ] {
        let board = &boards(&file(name))[board];
        assert_eq!(board.pointer(field).unwrap_or_default(), &expected, "{name}");
        assert_eq!(board["warnings"] != json!([]), warns, "{name}");
    }
    let floored = solve(&[&file("floored-at-4.pbn"), "--check"]);
    assert!(floored.status.success() && String::from_utf8_lossy(&floored.stderr).contains("floored at 4"));
    let written = text(solve(&[&file("room.lin"), "--pbn"]));
    assert!(written.contains("[Board \"3\"]") && written.contains("[Room \"Open\"]"), "{written}");
}

#[test]
#[ignore = "needs the reference data"]
fn deals_as_they_are_pasted() {
    let folder = path("inputs");
    let three_hands = "7 6 7 6 9 4 9 4 9 3 9 3 10 3 10 3 10 3 10 3";
    for (name, counts) in [
        ("three-hands.txt", three_hands),
        ("board.rbn", three_hands),
        ("suit-letters.txt", "6 7 6 7 4 9 4 9 8 5 8 5 5 7 5 7 5 7 5 7"),
        ("handviewer-link.txt", "11 2 11 2 4 9 4 9 4 9 4 9 10 2 10 2 8 5 8 5"),
    ] {
        let file = folder.join(name).to_str().unwrap().to_string();
        let pasted = std::fs::read_to_string(&file).unwrap();
        let expected: Value = counts.split(' ').map(|count| count.parse::<u8>().unwrap()).collect();
        assert_eq!([&boards(&file)[0]["tricks"], &boards(&pasted)[0]["tricks"]], [&expected; 2], "{name}");
        if name.ends_with(".txt") {
            assert_eq!(text(solve(&["--batch", &file])).trim(), counts.replace(' ', "\t"), "{name}");
        }
    }
    let pasted = |name| std::fs::read_to_string(folder.join(name)).unwrap();
    assert!(boards(&pasted("gib-line.txt"))[0]["deal"].as_str().unwrap().ends_with(" T5.K4.652.A98542"));
    assert!(text(solve(&[&pasted("x-cards.txt"), "--strain", "NT", "--leader", "S"])).contains("take 3 of 3 tricks"));
}

#[test]
#[ignore = "needs the reference data"]
fn boards_as_they_are_printed() {
    let folder = path("inputs");
    for (name, pars) in [
        ("diagram-board-number-lost.txt", &[620][..]),
        ("diagram-conditions-silent.txt", &[600]),
        ("diagram-conditions-not-read.txt", &[650]),
        ("column-with-auction.txt", &[600]),
        ("makeable-grid.txt", &[600]),
        ("two-boards-abreast.txt", &[-110, 600]),
        ("diagram-hyphen-after-suit.txt", &[920]),
        ("dealer-printall.txt", &[420]),
        ("ben-line.txt", &[650]),
        ("dealing-machine.dup", &[400]),
        ("hand-record.csv", &[2220]),
        ("repeated-deal.rbn", &[400, 400, 600]),
    ] {
        let file = folder.join(name).to_str().unwrap().to_string();
        for source in [&file, &std::fs::read_to_string(&file).unwrap(), &text(solve(&[&file, "--pbn"]))] {
            let boards = boards(source);
            assert_eq!(boards.iter().map(|board| board["par"]["score"].clone()).collect::<Vec<_>>(), pars, "{source}");
            assert!(boards.iter().all(|board| board["warnings"] == json!([])), "{source}");
        }
    }
    assert_eq!(text(solve(&["--batch", folder.join("batch-columns-ignored.tsv").to_str().unwrap()])), "5\n");
}
