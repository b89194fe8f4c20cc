//! "Not covered" gives advice that can be followed.

use crate::program::{Run, built, paste, run, run_with_input};
use crate::serve::Server;

const WHOLE_DEAL: &str = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";
const TWENTY_PIECES: &str = "B:W23-32:B1-10";

/// The commands that a miss names, each between backquotes.
#[track_caller]
fn commands(run: &Run) -> Vec<&str> {
    run.fails(3, "not covered");
    run.err.split('`').skip(1).step_by(2).collect()
}

#[test]
fn the_build_that_is_named_covers_the_miss_in_the_directory_in_use() {
    for question in [
        "probe bridge 'N:AQ... 32... 54... K6...' --strain S --leader S",
        "probe checkers B:WK27:BK20,K21",
        "probe russian W:WKa1:BKh2 --metric dtc",
        "probe checkers B:WK27:BK20 --proof",
        "probe awari 0,0,0,0,0,1/1,0,0,0,0,1",
        "probe chinese-checkers 4:A:a1:d4",
        "dump checkers 1k-1k --metric dtw",
        "dump awari stones-2",
        "stats pool",
        "verify chinese-checkers --level bytes",
    ] {
        let folder = built(&[]);
        // A strategy first asks for the value, and then for the distances.
        for _ in 0..1 + usize::from(question.ends_with("--proof")) {
            let missed = run(folder.path(), question);
            if missed.code != 0 {
                missed.fails(3, " of CPU, ");
                paste(commands(&missed)[0]);
            }
        }
        run(folder.path(), question).ok();
    }
}

#[test]
fn a_whole_deal_is_sent_to_the_solver_and_to_no_build() {
    let folder = built(&[]);
    let alone = run(folder.path(), &format!("probe bridge '{WHOLE_DEAL}' --strain S --leader E --played HA"));
    let line = format!("{WHOLE_DEAL}\tS\tE\tHA\n");
    let batch = run_with_input(folder.path(), "probe bridge --batch - --mid-trick", line.as_bytes());
    let nowhere = run(&folder.path().join("absent"), &format!("probe bridge '{WHOLE_DEAL}' --strain S --leader N"));
    for missed in [alone, batch, nowhere] {
        let [solve] = commands(&missed)[..] else { panic!("{}", missed.err) };
        assert!(paste(solve).contains("North-South take 13 of 13 tricks"), "{solve}");
    }
}

#[test]
fn a_build_that_would_be_refused_is_never_named() {
    let folder = built(&[]);
    for (question, cause) in [
        (format!("probe checkers {TWENTY_PIECES}"), "at most 9 pieces a side"),
        ("probe checkers B:W24-32:B1-9".into(), "too many to build"),
        ("probe checkers B:W27-32:B1-5".into(), "more than this machine can spare"),
        ("probe international W:W44-50:B1".into(), "at most 6 pieces a side"),
        ("probe chinese-checkers 9:A:a1,a2,b1,b2:i9,i8,h9,h8".into(), "too large to build"),
        ("dump bridge --tricks 13".into(), "too large to build"),
    ] {
        let missed = run(folder.path(), &question);
        missed.fails(3, cause);
        assert!(commands(&missed).iter().all(|command| !command.contains("build")), "{}", missed.err);
    }
}

#[test]
fn a_batch_names_the_metric_that_was_asked_for() {
    let folder = built(&["checkers --pieces 2"]);
    let batch = || run_with_input(folder.path(), "probe checkers --batch - --metric dtw", b"B:WK13:BK2\n");
    let missed = batch();
    missed.fails(3, "line 1, the first unknown");
    paste(commands(&missed)[0]);
    assert_eq!(batch().ok(), "win\t11\n");
}

#[test]
fn the_server_advises_without_its_paths() {
    let folder = built(&[]);
    let server = Server::start(folder.path());
    let whole_deal = format!("bridge?deal={}&strain=S&leader=E", WHOLE_DEAL.replace(' ', "+"));
    for (target, wanted) in [
        (
            "checkers?fen=B:WK27:BK20&metric=dtw",
            "`setrograde build checkers --pieces 2 --metric dtw` would cover it, with",
        ),
        ("checkers?fen=B:WK27:BK20", "`setrograde build checkers --pieces 2` would cover it, with"),
        ("awari/line?position=0,0,0,0,0,1/1,0,0,0,0,1", "`setrograde build awari --stones 3`"),
        (&format!("checkers?fen={TWENTY_PIECES}"), "at most 9 pieces a side"),
        (&whole_deal, "too large to build; `setrograde solve`"),
    ] {
        // The second answer is the one that the server has kept.
        for _ in 0..2 {
            let (status, body) = server.get(&format!("/api/{target}"));
            let error = body["error"].as_str().unwrap();
            assert!(status == 404 && error.contains(wanted) && !error.contains('/'), "{target}: {error}");
        }
    }
}

#[test]
fn the_server_lists_every_game_with_an_example_that_it_can_draw() {
    let folder = built(&["awari --stones 2"]);
    let server = Server::start(folder.path());
    let (_, body) = server.get("/api/games");
    let games = body["games"].as_array().unwrap();
    assert_eq!(games.len(), setrograde::catalogue::Catalogue::standard().games().len());
    for game in games {
        let name = game["name"].as_str().unwrap();
        let example = game["example"].as_str().unwrap().replace(' ', "+");
        let rest = if game["family"] == "bridge" { "&strain=NT&leader=S" } else { "" };
        assert_eq!(server.get(&format!("/api/{name}/board?position={example}{rest}")).0, 200, "{name}");
        let probed = server.get(&format!("/api/{name}?position={example}{rest}")).0;
        assert_eq!(probed, if name == "awari" { 200 } else { 404 }, "{name}");
    }
}
