//! `solve` for draughts, warnings, and the filters of `dump`.

use crate::program::{built, paste, run, run_with_input, tables};
use serde_json::{Value, json};

const SHOT: &str = "W:W19,27,31:B5,12,17";
const OPENING: &str = "B:W21-32:B1-12";
/// White hands a king over, and Black does not take the draw that is then there.
const GAMES: &str = "[Event \"Club\"]\r\n[FEN \"W:WK18,K19:BK10\"]\r\n1. 18-14 {oh} 10x17 *\r\n\r\n\
    [Event \"Slip\"]\r\n1. 11-18 *\r\n\r\n[FEN \"W:WK18,K19:BK1\"]\r\n*\r\n";

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_miss_advises_a_search_that_settles_it() {
    let miss = run(tables(), &format!("probe checkers {SHOT}"));
    let advice = miss.err.split('`').find(|command| command.contains(" solve ")).unwrap();
    assert!(paste(advice).contains("White to move: win, with"));
    let answer = run(tables(), &format!("solve checkers {SHOT} --json")).json();
    assert_eq!([&answer["value"], &answer["at_least"], &answer["at_most"]], ["win"; 3]);
    assert_eq!(answer["best"], answer["line"][0]);
}

#[test]
fn what_is_not_settled_has_no_value() {
    let answer = run(tables(), &format!("solve checkers {OPENING} --seconds 0 --json")).json();
    assert_eq!(
        [&answer["value"], &answer["at_least"], &answer["at_most"]],
        [&json!(null), &json!("loss"), &json!("win")]
    );
    assert!(run(tables(), &format!("solve checkers {OPENING} --seconds 0")).ok().contains("not settled"));
    let lines = format!("{OPENING}\n# a comment\nW:WK18,K19:BK1\nW:W99:B1\n");
    let batch = run_with_input(tables(), "solve checkers --batch - --seconds 0", lines.as_bytes());
    assert_eq!(batch.out, "unknown\nwin\nerror\n");
    batch.fails(2, "line 4");
}

#[test]
fn bad_requests_say_why() {
    for (arguments, words) in [
        ("solve checkers", "nothing to solve"),
        ("solve draughs W:W18:B1", "unknown game"),
        ("solve awari 1", "use probe"),
        ("solve checkers W:W18:B1 --seconds -1", "no time limit"),
        ("solve checkers W:W18:B1 --analyse", "file of games"),
        ("solve checkers W:W18:B1 --check", "not an option of checkers"),
        ("solve deals.pbn --seconds 1", "not an option of bridge"),
        ("solve checkers none.pdn", "none.pdn"),
        ("solve checkers -", "has no game"),
        ("dump checkers 0m1k-0m1k --min-plies 3 --metric wdl", "needs distances"),
        ("dump bridge --tricks 1 --zugzwang", "not an option of bridge"),
        ("hub bridge", "not draughts"),
    ] {
        run(tables(), arguments).fails(2, words);
    }
    run_with_input(tables(), "solve checkers -", SHOT.as_bytes()).fails(2, "--batch");
    let deal = "'N:AQ... 32... 54... K6...' --json";
    assert_eq!(run(tables(), &format!("solve bridge {deal}")).ok(), run(tables(), &format!("solve {deal}")).ok());
}

#[test]
fn a_bad_record_is_reported_and_the_rest_go_on() {
    let solved = run_with_input(tables(), "solve checkers - --analyse --json", GAMES.as_bytes());
    solved.fails(2, "record 2, line 5: at move 1");
    let [game, bad, problem] = &objects(&solved.out)[..] else { panic!("{}", solved.out) };
    let mistake = &game["mistakes"][0];
    assert_eq!(
        json!([mistake["ply"], mistake["move"], mistake["before"], mistake["after"]]),
        json!([1, "18-14", "win", "draw"])
    );
    assert!(mistake["right"].as_array().unwrap().contains(&json!("19-23")));
    assert!(bad["error"].as_str().unwrap().contains("11-18") && bad["number"] == 2);
    assert_eq!(json!([problem["value"], problem["mistakes"]]), json!(["win", []]));
    let words = run_with_input(tables(), "solve checkers - --analyse", GAMES.as_bytes()).out;
    assert!(words.contains("1. 18-14 only draws a won game"), "{words}");
}

#[test]
fn a_file_is_written_back_with_comments_that_a_second_run_replaces() {
    let once = run_with_input(tables(), "solve checkers - --pdn", GAMES.as_bytes()).out;
    assert!(once.contains("18-14 {setrograde: only draws a won game"), "{once}");
    assert_eq!(run_with_input(tables(), "solve checkers - --pdn", once.as_bytes()).out, once);
    let mut parts = once.split(" {setrograde: ");
    let first = parts.next().unwrap().to_string();
    assert_eq!(parts.fold(first, |text, part| text + part.split_once('}').unwrap().1), GAMES);
}

#[test]
fn a_review_says_where_it_stops() {
    let game = "[FEN \"W:WK18,K19:BK1\"]\n40. 19-15 1-5 41. 15-1O 5-1 *\n";
    let solve =
        |options: &str, text: &str| run_with_input(tables(), &format!("solve checkers - {options}"), text.as_bytes());
    let words = solve("--analyse", game);
    words.fails(2, "at move 41");
    assert!(
        words.out.contains("No mistake from 40. 19-15 to 40... 1-5. The review stops at move 41, "),
        "{}",
        words.out
    );
    let record = &objects(&solve("--analyse --json", game).out)[0];
    assert!(record["plies"] == 2 && record["stopped"].as_str().unwrap().starts_with("at move 41"), "{record}");
    let once = solve("--pdn", game).out;
    assert!(once.contains("1-5 {setrograde: the review stops at move 41"), "{once}");
    assert_eq!(solve("--pdn", &once).out, once);
}

#[test]
fn the_moves_on_both_sides_of_a_new_position_are_judged() {
    let game = "[FEN \"W:WK18,K19:BK10\"] 1. 18-14 /FEN \"W:WK18:BK10\"/ 9. 18-14 10x17 *";
    let words = run_with_input(tables(), "solve checkers - --analyse", game.as_bytes()).ok();
    assert!(words.contains("1. 18-14 only draws a won game") && words.contains("9. 18-14 loses a"), "{words}");
}

#[test]
fn a_file_chooses_its_games() {
    let games = "[GameType \"25\"]\n[FEN \"W:Wc3:Bd4\"]\n*\n[Variant \"Standard\"]\n[FEN \"W:W32:B28\"]\n*\n";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("export.txt");
    std::fs::write(&file, games).unwrap();
    let piped = |arguments| run_with_input(tables(), arguments, games.as_bytes());
    let from_file = run(tables(), &format!("solve '{}' --json", file.display()));
    for solved in [from_file, piped("solve - --json"), piped("solve checkers - --json")] {
        let found: Value =
            objects(&solved.ok()).iter().map(|record| json!([record["game"], record["value"]])).collect();
        assert_eq!(found, json!([["russian", "win"], ["international", "win"]]));
    }
    // A batch's lines do not say their game.
    piped("probe checkers --batch -").fails(2, "by its tags it is russian");

    let untagged = folder.path().join("club.PDN");
    std::fs::write(&untagged, "1. 32-28 19-23 2. 28x19 *").unwrap();
    run(tables(), &format!("solve '{}'", untagged.display())).fails(2, "may be international");
}

#[test]
fn fens_that_may_be_misread_are_refused() {
    run(tables(), "probe checkers W:W31,27,19").fails(2, "cut short");
    for command in ["probe", "solve"] {
        let batch = |text: &str| run_with_input(tables(), &format!("{command} checkers --batch -"), text.as_bytes());
        batch("W:W31,27,19:B5,").fails(2, "cut short");
        batch("W:W31,27,19:B").fails(2, "has no piece");
        assert_eq!(batch("B:W31,27,19:B").ok(), "loss\n");
        batch("W:W28,K26:BG7,K23:H0:F1").fails(2, "ghosts");
        assert_eq!(batch("[Event \"1\"]\n[FEN \"W:WK18,K19:BK1.\"]\n0-1\n").ok(), "win\n");
        assert_eq!(batch("[FEN \"W:WK18,K19:BK1\"]\nB:WK18,K19:BK1\n").ok(), "win\nloss\n");
    }
}

#[test]
fn without_the_rules_best_play_that_passes_one_says_so() {
    let folder = built(&["russian --only 1m2k-1m1k --metric dtw --rules none"]);
    for command in ["probe", "solve"] {
        let warning =
            |fen| run(folder.path(), &format!("{command} russian {fen} --rules none --json")).json()["warning"].clone();
        assert!(warning("W:Wb2,Kb8,Kg1:Ba3,Ke7").as_str().unwrap().contains("passes the limit of"));
        assert_eq!(warning("W:Wc3:Bd4"), Value::Null);
    }
}

#[test]
fn the_filters_of_a_dump_keep_exactly_what_they_name() {
    let dump = |options: &str| objects(&run(tables(), &format!("dump checkers 0m2k-1m0k --json {options}")).ok());
    let fens = |rows: Vec<Value>| rows.iter().map(|row| row["fen"].as_str().unwrap().to_string()).collect::<Vec<_>>();
    let all = dump("--metric dtw");
    let long = all.iter().filter(|row| row["value"] == "win" && row["plies"].as_u64().unwrap() >= 21);
    assert_eq!(dump("--min-plies 21"), long.cloned().collect::<Vec<_>>());

    use setrograde::draughts::{Position, Variant, Wdl};
    let tablebase = setrograde::Tablebase::open(tables());
    let value = |position: &Position| tablebase.draughts(Variant::English).value(position).unwrap();
    let select = |keep: &dyn Fn(Position) -> bool| {
        let kept: Vec<String> = fens(all.clone())
            .into_iter()
            .filter(|fen| keep(Position::from_fen(Variant::English, fen).unwrap()))
            .collect();
        assert!(!kept.is_empty());
        kept
    };
    let has_only_move = |position: Position| {
        let moves = position.moves();
        moves.len() > 1
            && moves.iter().filter(|played| value(&position.play_unchecked(played)) == Wdl::Loss).count() == 1
    };
    assert_eq!(fens(dump("--only-move")), select(&has_only_move));
    assert_eq!(fens(dump("--zugzwang")), select(&|position| value(&position) < -value(&position.passed())));
    let text = run(tables(), "dump checkers 0m2k-1m0k --only-move --min-plies 21").ok();
    assert!(text.starts_with("# fen\tresult\tplies\tmove\n") && text.lines().all(|line| line.split('\t').count() == 4));
}
