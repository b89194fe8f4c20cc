//! The rules that count moves, through each command.

use crate::program::{built, files, run, run_with_input, tables};
use crate::serve::Server;
use serde_json::{Value, json};

/// Black captures on the eleventh ply, and the rule allows 80.
const TRAP: &str = "B:WK13:BK2";

fn results(answer: &Value) -> Value {
    json!([answer["value"], answer["unlimited"], answer["rules_checked"]])
}

#[test]
fn a_clock_is_an_option_or_a_field_of_the_fen() {
    for command in ["probe", "solve"] {
        let answer = |rest: &str| run(tables(), &format!("{command} checkers {TRAP}{rest} --json")).json();
        assert_eq!(results(&answer(" --clock 69")), json!(["win", "win", true]));
        assert_eq!(answer(":H69:F40"), answer(" --clock 69"));
        let late = answer(":H70");
        assert_eq!(results(&late), json!(["draw", "win", true]));
        assert_eq!(
            late["rule"],
            json!({"name": "40 moves with no capture and no man moved", "limit": 80, "counted": 70, "needed": 11})
        );
        assert_eq!(results(&answer(":H70 --rules none")), json!(["win", "win", false]));
        run(tables(), &format!("{command} checkers {TRAP} --clock soon")).fails(2, "is no clock");
    }
    run(tables(), "probe awari 0,0,0,0,0,1/1,0,0,0,0,1 --clock 3").fails(2, "not an option of awari");
}

#[test]
fn a_person_reads_how_near_the_limit_is() {
    let says = |clock: u16| run(tables(), &format!("probe checkers {TRAP} --clock {clock}")).ok();
    assert!(says(61).contains("with 4 moves to spare under the rule of 40 moves"), "{}", says(61));
    assert!(says(70).contains("draw by the rule of 40 moves with no capture and no man moved; a win without it"));
}

#[test]
fn batches_and_the_server_obey_the_rules() {
    let lines = format!("{TRAP}:H69\n{TRAP}:H70\n");
    for command in ["probe checkers --metric wdl", "solve checkers"] {
        let values =
            |rest: &str| run_with_input(tables(), &format!("{command} --batch - {rest}"), lines.as_bytes()).ok();
        assert_eq!([values(""), values("--rules none")], ["win\ndraw\n", "win\nwin\n"], "{command}");
    }
    let server = Server::start(tables());
    for route in ["checkers", "checkers/solve"] {
        let value = |rest: &str| server.get(&format!("/api/{route}?fen={TRAP}{rest}")).1["value"].clone();
        assert_eq!([":H69", ":H70", "&clock=70", ":H70&rules=none"].map(value), ["win", "draw", "draw", "win"]);
    }
}

#[test]
fn tables_without_the_rules_say_so_and_gain_them_from_a_build_that_keeps_their_values() {
    let folder = built(&["checkers --pieces 3 --rules none"]);
    let answer = || run(folder.path(), &format!("probe checkers {TRAP}:H70 --json")).json();
    assert_eq!(results(&answer()), json!(["win", "win", false]));
    assert!(answer()["warning"].as_str().unwrap().contains("were not checked"));
    assert!(files(&folder.path().join("checkers")).keys().all(|name| name.to_str().unwrap().starts_with("wdl-")));

    let values = folder.path().join("checkers/wdl-0m2k-0m1k.0000.sgt");
    let written = || values.metadata().unwrap().modified().unwrap();
    let before = written();
    run(folder.path(), "build checkers --pieces 3").ok();
    assert_eq!((results(&answer()), written()), (json!(["draw", "win", true]), before));
    assert!(files(&folder.path().join("checkers")) == files(&built(&["checkers --pieces 3"]).path().join("checkers")));
}

#[test]
fn a_review_marks_the_move_after_which_a_win_no_longer_fits_and_stops_at_the_draw() {
    // Two kings beat one, but these only go to and fro.
    let moves: Vec<&str> = ["18-22", "1-5", "22-18", "5-1"].into_iter().cycle().take(84).collect();
    let record = format!("[FEN \"W:WK18,K19:BK1\"]\n{} *\n", moves.join(" "));
    let review =
        |rest: &str| run_with_input(tables(), &format!("solve checkers - --analyse {rest}"), record.as_bytes());

    let found = review("--json").json();
    let rule = "40 moves with no capture and no man moved";
    assert_eq!(json!([found["drawn_after"], found["drawn_by"], found["plies"]]), json!([80, rule, 84]));
    let last = found["mistakes"].as_array().unwrap().last().unwrap();
    assert_eq!(
        json!([last["mover"], last["before"], last["after"], last["rule"]]),
        json!(["white", "win", "draw", rule])
    );
    let clock = last["ply"].as_u64().unwrap() - 1;
    let before =
        run(tables(), &format!("probe checkers {} --clock {clock} --json", last["fen"].as_str().unwrap())).json();
    let moves = before["moves"].as_array().unwrap();
    let played = moves.iter().find(|played| played["move"] == last["move"]).unwrap();
    assert_eq!([&before["value"], &played["value"], &played["unlimited"]], ["win", "draw", "win"]);
    assert!(review("").ok().contains("no later move is judged"));

    let unlimited = review("--json --rules none").json();
    assert_eq!(json!([unlimited["drawn_after"], unlimited["mistakes"]]), json!([null, []]));
}
