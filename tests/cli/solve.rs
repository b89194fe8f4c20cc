use crate::program::{built, command, run, run_with_input, tables};
use serde_json::{Value, json};

const DEAL: &str = "N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5";
const SQUEEZE: &str = "N:KJ..5. QT...T 5..A.9 97.9..";

#[test]
fn a_deal_gets_its_table_and_par() {
    let text = run(tables(), &format!("solve '{DEAL}' --vulnerable ns")).ok();
    assert!(text.contains("North     9   9   9  10   9") && text.contains("NS +600: 3NT by NS"), "{text}");
    let ending = run(tables(), &format!("solve '{SQUEEZE}' --json")).json();
    assert_eq!((&ending["tricks"][17], &ending["par"]), (&json!(0), &Value::Null));
    run(tables(), "solve 'N:AK... A2... 54... Q6...'").fails(2, "held twice");
    run(tables(), "solve N:AK...").fails(2, "has 1 hands");
    run(tables(), "solve absent.pbn").fails(2, "check the path");
}

#[test]
fn a_directory_that_is_named_must_exist_but_the_default_need_not() {
    let folder = built(&[]);
    let absent = folder.path().join("absent");
    let solve = format!("solve '{SQUEEZE}'");
    let odds = "odds 'N:AJ3... - KT2... -' --hidden Q98765... --strain NT --leader S";
    for arguments in [&solve, odds, "solve checkers B:WK13:BK2 --seconds 0", "hub"] {
        run(&absent, arguments).fails(2, "there is no directory");
        run(tables(), &format!("{arguments} --dir no-such-tables")).fails(2, "there is no directory no-such-tables");
        let by_default = command(&absent, arguments).env_remove("SETROGRADE_DIR").current_dir(&folder).output();
        assert!(by_default.unwrap().status.success(), "{arguments}");
    }
    run(&absent, "serve --port 0").fails(2, "there is no directory");
    run(tables(), "probe checkers B:WK13:BK2 --also no-such-tables").fails(2, "correct --also");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_position_gets_what_a_probe_gives() {
    let position = format!("'{SQUEEZE}' --strain NT --leader S --played 'DA H9'");
    let probed = run(tables(), &format!("probe bridge {position}")).ok();
    for option in ["", "--table-tricks 3", "--table-tricks 0 --portable"] {
        assert_eq!(run(tables(), &format!("solve {position} {option}")).ok(), probed);
    }
    let analysis =
        run(tables(), &format!("solve '{SQUEEZE}' --strain NT --leader S --played S5 --analyse --json")).json();
    assert_eq!(analysis["cards"], json!([{"player": "S", "card": "S5", "declarer_tricks": 1, "cost": 1}]));
}

#[test]
fn a_file_goes_on_past_a_bad_board() {
    let file =
        format!("[Board \"4\"]\n[Deal \"{SQUEEZE}\"]\n\n[Board \"5\"]\n[Deal \"N:A... - - -\"]\n\n[Deal \"{DEAL}\"]\n");
    let solved = run_with_input(tables(), "solve - --json", file.as_bytes());
    solved.fails(2, "board 5 (number 2 in the file), line 5: the hands of East and South and West are not given");
    let boards: Vec<Value> = solved.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(boards[0]["deal"] == SQUEEZE && boards[1]["error"].is_string() && boards[2]["par"]["score"] == 400);
    let written = run_with_input(tables(), "solve - --pbn", file.as_bytes()).out;
    run_with_input(tables(), "solve - --check", written.as_bytes())
        .fails(2, "2 of 3 boards have double-dummy tags: 2 agree");
    run_with_input(tables(), "solve -", b"nothing here").fails(2, "has no deal");
}

#[test]
fn a_check_allows_tokens_for_failing_contracts_and_nothing_else() {
    let check = |digits| {
        run_with_input(
            tables(),
            "solve - --check",
            format!("[Deal \"{DEAL}\"]\n[DoubleDummyTricks \"{digits}\"]").as_bytes(),
        )
    };
    check("999a9989991111166666").ok();
    check("999a1989991111166666").fails(1, "DoubleDummyTricks says 1 in C by N, but it is 9");
    check("999a9989991111166665").fails(1, "says 5 in C by W");
}

#[test]
fn a_batch_has_a_line_for_each_line() {
    let solved = run_with_input(
        tables(),
        "solve --batch - --threads 3",
        format!("# deals\nN:A\n{}", format!("{SQUEEZE}\textra\n").repeat(99)).as_bytes(),
    );
    solved.fails(2, "line 2: the deal has 1 hands");
    let lines: Vec<&str> = solved.out.lines().collect();
    assert!(
        lines.len() == 100
            && lines[0] == "error"
            && lines[1..].iter().all(|line| line.split('\t').count() == 20 && *line == lines[1])
    );
}

#[test]
fn a_review_names_the_right_cards_and_compares_the_result_with_par() {
    let file = format!("[Deal \"{DEAL}\"][Declarer \"S\"][Contract \"3NT\"][Result \"8\"][Play \"W\"] H4 HK H2 HA\n");
    let board = run_with_input(tables(), "solve - --analyse --json", file.as_bytes()).json();
    assert_eq!(board["result"], json!({"tricks": 8, "score": -50, "against_par": -450, "imps": -10}));
    let mistakes = board["analysis"]["mistakes"].as_array().unwrap();
    assert!(!mistakes.is_empty());
    for mistake in mistakes {
        let played = ["H4", "HK", "H2"][..mistake["number"].as_u64().unwrap() as usize - 1].join(" ");
        let before = run(tables(), &format!("solve '{DEAL}' --strain NT --leader W --played '{played}' --json")).json();
        let best = before["moves"].as_array().unwrap().iter().filter(|scored| scored["value"] == before["value"]);
        assert_eq!(mistake["right"], best.map(|scored| scored["move"].clone()).collect::<Value>());
        assert_eq!(board["analysis"]["lost"][mistake["player"].as_str().unwrap()], mistake["cost"]);
    }
    let text = run_with_input(tables(), "solve - --analyse", file.as_bytes()).ok();
    assert!(
        ["Right: H", "North (dummy)", "-450 against par, or -10 IMPs"].iter().all(|words| text.contains(words)),
        "{text}"
    );
}

#[test]
fn warnings_are_told_with_their_lines_and_counted() {
    let solved =
        run_with_input(tables(), "solve -", format!("stray\n\n[Deal \"{SQUEEZE}\"]\n[Dealer \"X\"]\n").as_bytes());
    for words in ["line 1: text that is no tag", "board 1, line 4: unknown seat", "2 warnings"] {
        solved.fails(0, words);
    }
}

#[cfg(unix)]
#[test]
fn a_long_file_takes_no_more_memory_than_a_short_one() {
    use wait4::Wait4;
    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut peak = |boards: usize| {
        let mut pack: Vec<_> = setrograde::bridge::Cards::PACK.iter().collect();
        let mut board = |number| {
            random.shuffle(&mut pack);
            let hands = std::array::from_fn(|seat| pack[4 * seat..][..4].iter().copied().collect());
            let deal = setrograde::bridge::Deal::new(hands).unwrap();
            format!("[Board \"{number}\"]\n[Deal \"{deal}\"]\n[Contract \"H\"][Play \"N\"]\n{{{:900}}}\n\n", "")
        };
        // It is written a board at a time, since a child's peak starts at its parent's.
        let mut file = std::fs::File::create(folder.path().join("boards.pbn")).unwrap();
        (0..boards).for_each(|number| std::io::Write::write_all(&mut file, board(number).as_bytes()).unwrap());
        let mut solve = crate::program::command(folder.path(), "solve boards.pbn --analyse --json --threads 2");
        let usage = solve.current_dir(&folder).stdout(std::process::Stdio::null()).spawn().unwrap().wait4().unwrap();
        assert!(usage.status.success());
        usage.rusage.maxrss
    };
    let short = peak(1_000);
    let long = peak(10_000);
    assert!(long < short + (1 << 20), "{short} {long}");
}

#[test]
fn a_heading_gives_par_its_conditions_however_the_deal_comes() {
    let text = format!("Board 7\n{DEAL}\n");
    assert_eq!(run(tables(), &format!("solve '{text}' --json")).json()["par"]["score"], 600);
    assert_eq!(run_with_input(tables(), "solve - --json", text.as_bytes()).json()["par"]["score"], 600);
    let written = run(tables(), &format!("solve '{text}' --pbn")).ok();
    assert!(written.starts_with("[Board \"7\"]\n[Dealer \"S\"]\n[Vulnerable \"All\"]\n"), "{written}");
}

#[test]
fn a_batch_line_may_have_its_own_strain_and_leader() {
    let lines = format!("{SQUEEZE}\tNT\tS\n{SQUEEZE}\n{SQUEEZE}\tNT\n{SQUEEZE}\tS\tAll\n");
    let solved = run_with_input(tables(), "solve --batch -", lines.as_bytes());
    solved.fails(2, "line 3: it has a strain but no leader");
    assert!(solved.out.starts_with("3\n"), "{}", solved.out);
    assert_eq!(solved.out.lines().map(|line| line.split('\t').count()).collect::<Vec<_>>(), [1, 20, 1, 20]);
    let line = format!("{SQUEEZE}\tNT\tS\n");
    assert_eq!(run_with_input(tables(), "solve --batch - --at-least 3", line.as_bytes()).ok(), "yes\n");
    run_with_input(tables(), "solve --batch - --strain H --leader S", line.as_bytes())
        .fails(2, "not those of the options");
}

#[test]
fn a_review_that_stops_says_where_and_why() {
    for (cards, cause) in [("H4 SA H2 HA", "SA is a revoke"), ("H4 HZ H2 HA", "\"HZ\" is not a card")] {
        let file = format!("[Deal \"{DEAL}\"][Declarer \"S\"][Contract \"3NT\"][Play \"W\"] {cards}\n");
        let typed = format!("solve '{DEAL}' --strain NT --leader W --played '{cards}' --analyse");
        for text in [run_with_input(tables(), "solve - --analyse", file.as_bytes()).ok(), run(tables(), &typed).ok()] {
            assert!(text.contains(&format!("The review stops at card 2, in trick 1: {cause}")), "{text}");
            assert!(!text.contains("Tricks lost:"), "{text}");
        }
        assert_eq!(run(tables(), &format!("{typed} --json")).json()["stop"]["number"], 2);
    }
}
