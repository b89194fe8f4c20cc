use crate::program::{built, command, run, tables};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Child;

const SQUEEZE: &str = "deal=N:KJ..5.+QT...T+5..A.9+97.9..&strain=NT&leader=S";

pub struct Server(Child, String);

impl Server {
    pub fn start(dir: &Path) -> Server {
        let (mut child, mut line) = (command(dir, "serve --port 0").spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.rsplit_once("http://").unwrap().1.trim().trim_end_matches('/');
        assert!(address.starts_with("127.0.0.1:"));
        Server(child, address.into())
    }

    fn connect(&self, start: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.1).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
        // The server may refuse a request before it is all sent.
        let _ = stream.write_all(start.as_bytes());
        stream
    }

    fn send(&self, request: &str) -> (u16, Value) {
        let mut response = Vec::new();
        let _ = self.connect(request).read_to_end(&mut response);
        let response = String::from_utf8(response).unwrap();
        (
            response[9..12].parse().unwrap(),
            serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap_or_default(),
        )
    }

    pub fn get(&self, target: &str) -> (u16, Value) {
        self.send(&format!("GET {target} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn the_api_says_what_a_probe_does() {
    let server = Server::start(tables());
    let bridge = "bridge 'N:KJ..5. QT...T 5..A.9 97.9..' --strain NT --leader S";
    for (game, query, arguments) in [
        ("english", "fen=W%3AWK18,K19:B3,K32".into(), "checkers W:WK18,K19:B3,K32".into()),
        ("bridge", format!("{SQUEEZE}&played=DA"), format!("{bridge} --played DA")),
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
    std::fs::write(folder.path().join("bridge/sets-3-notrump.0000.sgt"), "nonsense").unwrap();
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
        (&format!("/api/checkers?fen={}", "1".repeat(3000)), 414),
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
    assert_eq!(server.send("GET / HTTP/1.1\r\nContent-Length: 9999999999\r\n\r\n").0, 413);
    assert_eq!(server.send("POST /api/tables HTTP/1.1\r\nContent-Length: 5\r\n\r\n").0, 405);
    assert_eq!(server.send(&format!("GET / HTTP/1.1\r\nX: {}", "x".repeat(20_000))).0, 431);
    assert_eq!(server.get(&format!("/api/bridge?{SQUEEZE}")).1["value"], 3);
}
