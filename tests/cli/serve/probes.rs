use super::{SQUEEZE, Server, response};
use crate::damaging::overwrite;
use crate::program::{built, run, tables};
use serde_json::{Value, json};
use std::net::{Shutdown, TcpStream};

#[test]
fn the_api_says_what_a_probe_does() {
    let server = Server::start(tables());
    let bridge = "bridge 'N:KJ..5. QT...T 5..A.9 97.9..' --strain NT --leader S";
    for (game, query, arguments) in [
        ("english", "fen=W%3AWK18,K19:B3,K32".into(), "checkers W:WK18,K19:B3,K32".into()),
        ("bridge", format!("{SQUEEZE}&played=DA"), format!("{bridge} --played DA")),
        (
            "bridge",
            "deal=N:AQ...+xx...+xx...+Kx...&strain=NT&leader=S".into(),
            "bridge 'N:AQ... xx... xx... Kx...' --strain NT --leader S".into(),
        ),
        ("bridge", format!("{SQUEEZE}&explain=1"), format!("{bridge} --explain")),
    ] {
        let mut probed = run(tables(), &format!("probe {arguments} --json")).json();
        assert_eq!(server.get(&format!("/api/{game}/line?{query}")).1["line"], probed["line"]);
        probed.as_object_mut().unwrap().retain(|name, _| name != "line" && name != "pdn");
        assert_eq!(server.get(&format!("/api/{game}?{query}")), (200, probed));
    }
    let games = &server.get("/api/tables").1["games"];
    assert_eq!((&games[0]["coverage"]["tricks"], &games[1]["coverage"]["dtw"]["pieces"]), (&json!(3), &json!(4)));
}

#[test]
fn each_failure_has_its_status_and_no_moves() {
    let folder = built(&["bridge --tricks 3"]);
    overwrite(folder.path().join("bridge/sets-3-notrump.0000.sgt"), "nonsense");
    let server = Server::start(folder.path());
    for (target, status) in [
        ("/api/checkers?fen=W:W99:B1", 400),
        ("/api/checkers", 400),
        ("/api/checkers?fen=W:W21:B1&fen=W:W22:B1", 400),
        ("/api/checkers?fen=W:W21:B1&strain=S", 400),
        ("/api/checkers?fen=W:W21:B1", 404),
        ("/api/chess", 404),
        ("/SHA256SUMS", 404),
        ("/../bridge/sets-1-notrump.0000.sgt", 404),
        (&format!("/api/bridge?{SQUEEZE}"), 500),
        (&format!("/api/checkers?fen={}", "1".repeat(13_000)), 414),
    ] {
        let (code, body) = server.get(target);
        assert!(code == status && body["moves"].is_null(), "{target}: {code} {body}");
        assert!(!body["error"].as_str().unwrap().contains("$here"), "{body}");
    }
    // A build that ends while it serves is soon seen.
    run(folder.path(), "build bridge --tricks 3").ok();
    let is_seen = |_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        server.get(&format!("/api/bridge?{SQUEEZE}")).0 == 200
    };
    assert!((0..600).any(is_seen));
}

#[test]
fn oversized_requests_are_refused_and_stalled_ones_hold_up_nobody() {
    let server = Server::start(tables());
    let _stalled: Vec<TcpStream> = (0..200).map(|_| server.connect("GET /api/tab")).collect();
    // No body is sent, so an answer shows that none was waited for.
    assert_eq!(server.send("GET / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999999\r\n\r\n").0, 413);
    assert_eq!(server.send("POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5\r\n\r\n").0, 405);
    assert_eq!(server.send(format!("GET / HTTP/1.1\r\nHost: localhost\r\nX: {}", "x".repeat(20_000))).0, 431);
    assert_eq!(server.get(&format!("/api/bridge?{SQUEEZE}")).1["value"], 3);
}

#[test]
fn a_client_that_closes_its_side_still_has_its_probe_answered() {
    let server = Server::start(tables());
    for route in ["bridge", "bridge/line"] {
        let stream = server.ask(&format!("/api/{route}?{SQUEEZE}"));
        stream.shutdown(Shutdown::Write).unwrap();
        assert_eq!(response(&stream).body["value"], 3);
    }
}

#[test]
fn a_damaged_file_hides_only_itself() {
    let folder = built(&["bridge --tricks 2", "checkers --pieces 3", "awari --stones 2", "russian --pieces 2"]);
    let games = || Server::start(folder.path()).get("/api/tables").1["games"].as_array().unwrap().clone();
    let whole = games();
    for file in ["bridge/sets-2-notrump", "checkers/wdl-0m2k-0m1k", "awari/stones-2"] {
        overwrite(folder.path().join(format!("{file}.0000.sgt")), "nonsense");
    }
    let damaged = games();
    assert_eq!([whole.len(), damaged.len()], [4, 4]);
    for (before, after) in whole.iter().zip(&damaged) {
        assert_eq!(before["error"], Value::Null);
        if before["game"] == "russian" {
            assert_eq!(before, after);
            continue;
        }
        let error = after["error"].as_str().unwrap();
        assert!(error.starts_with(before["game"].as_str().unwrap()) && error.contains("is damaged"), "{error}");
        let [rows_before, rows_after] = [before, after].map(|game| game["stats"].as_array().unwrap().len());
        assert!((1..rows_before).contains(&rows_after), "{after}");
    }
}

#[test]
fn a_level_that_lacks_a_shard_is_not_shown_as_whole() {
    let folder = built(&["bridge --tricks 3"]);
    // Without the records, it is as if the shard had never been built.
    for file in ["bridge/sets-3-trumps.0001.sgt", "SHA256SUMS", "manifest.json"] {
        std::fs::remove_file(folder.path().join(file)).unwrap();
    }
    let bridge = &Server::start(folder.path()).get("/api/tables").1["games"][0];
    assert_eq!(bridge["coverage"], json!({"tricks": 2, "no_trump_tricks": 3}));
    assert_eq!(bridge["stats"][2]["strains"], "notrump");
}

#[test]
fn a_game_answers_to_each_of_its_aliases() {
    let server = Server::start(tables());
    let checkers = &server.get("/api/games").1["games"][1];
    assert!(checkers["aliases"].as_array().unwrap().contains(&json!("english")));
    for alias in checkers["aliases"].as_array().unwrap() {
        let target = format!("/api/{}?fen=W:WK18:BK1", alias.as_str().unwrap().to_uppercase());
        assert_eq!(server.get(&target).1["game"], "checkers");
    }
}
