//! Draughts positions and games in the forms that people have, through the program.

use crate::{path, tables};
use serde_json::{Value, json};
use setrograde::builders::Method;
use setrograde::builders::draughts::{Endings, Extent};
use setrograde::draughts::{Metric, Variant};
use std::process::{Command, Output};

/// Runs `solve` on one of the inputs, with tables of four pieces for its game.
fn solve(variant: Variant, before: &[&str], file: &str, after: &[&str]) -> Output {
    let file = path(&format!("inputs/{file}"));
    let tables = tables(&Endings::new(variant, Extent::Pieces(4), Metric::Wdl, Method::Setrograde).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_setrograde"));
    command.env("SETROGRADE_DIR", tables.directory().root()).arg("solve").args(before).arg(file).args(after);
    command.output().unwrap()
}

fn lines(output: &Output) -> Vec<&str> {
    str::from_utf8(&output.stdout).unwrap().lines().collect()
}

#[test]
#[ignore = "needs the reference data"]
fn fens_that_are_cut_short_are_refused() {
    for (file, answers) in
        [("fen-cut-after-comma.txt", &["loss", "error", "error"][..]), ("cut-short.fen", &["error"][..])]
    {
        let output = solve(Variant::English, &["checkers", "--batch"], file, &[]);
        assert_eq!((lines(&output), output.status.code()), (answers.into(), Some(2)), "{file}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("cut short"), "{file}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn games_are_reviewed_with_no_game_named() {
    // For each record: its plies, and its mistakes.
    for (variant, file, expected) in [
        (Variant::International, "pdn-other-results.pdn", json!([[2, []], [2, []]])),
        (Variant::English, "pdn-setup-in-game.pdn", json!([[4, [["3.", "14-9", "loss"]]]])),
        (Variant::English, "checkers-from-white-side.pdn", json!([[4, []]])),
        (Variant::Russian, "russian-short-moves.pdn", json!([[1, [["1.", "e3-f4", "loss"]]]])),
        (Variant::International, "lidraughts-from-position.pdn", json!([[1, []]])),
    ] {
        let output = solve(variant, &[], file, &["--analyse", "--json"]);
        assert!(output.status.success() && output.stderr.is_empty(), "{file}: {output:?}");
        let mistake = |found: &Value| json!([found["move_number"], found["move"], found["after"]]);
        let summary = |line: &str| {
            let record: Value = serde_json::from_str(line).unwrap();
            assert_eq!(record["game"], variant.name(), "{file}");
            json!([record["plies"], record["mistakes"].as_array().unwrap().iter().map(mistake).collect::<Value>()])
        };
        assert_eq!(lines(&output).into_iter().map(summary).collect::<Value>(), expected, "{file}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn a_variant_tag_chooses_antidraughts() {
    for game in [&[][..], &["international"]] {
        let output = solve(Variant::Antidraughts, game, "variant-tag.pdn", &["--json"]);
        let record: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(record["game"], "antidraughts", "{record}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn a_game_that_is_drawn_by_the_count_has_the_move_that_let_the_win_slip() {
    let output = solve(Variant::International, &[], "pdn-drawn-by-move-count.pdn", &["--analyse", "--json"]);
    let record: Value = serde_json::from_slice(&output.stdout).unwrap();
    let rule = "16 moves of three pieces against a lone king";
    assert_eq!(json!([record["value"], record["drawn_after"], record["drawn_by"]]), json!(["win", 32, rule]));
    let last = record["mistakes"].as_array().unwrap().last().unwrap();
    assert_eq!([&last["move"], &last["after"], &last["rule"]], ["35-49", "draw", rule]);
}
