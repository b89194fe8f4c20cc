//! What keeps other sites' pages out, and memory bounded.

use super::Server;
use crate::program::tables;
use std::io::Read;
use std::time::{Duration, Instant};

fn status(server: &Server, target: &str, headers: &str) -> u16 {
    let headers: String = headers.lines().map(|line| format!("{line}\r\n")).collect();
    server.send(format!("GET {target} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n")).0
}

#[test]
fn only_its_own_names_and_pages_are_answered() {
    let plain = Server::start(tables());
    let proxied = Server::with_options(tables(), "--allow-host https://Tables.example:8443/ --allow-host other");
    for (headers, statuses) in [
        ("", [400, 400]),
        ("Host: localhost\nHost: localhost", [400, 400]),
        ("Host: ", [400, 400]),
        ("Host: rebound.example@localhost", [400, 400]),
        ("Host: LOCALHOST:8000", [200, 200]),
        ("Host: [::1]:8000", [200, 200]),
        ("Host: 192.0.2.7", [200, 200]),
        ("Host: rebound.example:8000", [403, 403]),
        ("Host: localhost.rebound.example", [403, 403]),
        ("Host: tables.example", [403, 200]),
        ("Host: localhost:8000\nOrigin: http://localhost:8000\nSec-Fetch-Site: same-origin", [200, 200]),
        ("Host: localhost:8000\nOrigin: http://localhost:3000", [403, 403]),
        ("Host: localhost:8000\nOrigin: null", [403, 403]),
        ("Host: 127.0.0.1:8000\nOrigin: https://tables.example", [403, 200]),
        ("Host: localhost\nSec-Fetch-Site: cross-site", [403, 403]),
        ("Host: localhost\nSec-Fetch-Site: same-site", [403, 403]),
        ("Host: localhost\nSec-Fetch-Site: none", [200, 200]),
    ] {
        assert_eq!([&plain, &proxied].map(|server| status(server, "/api/tables", headers)), statuses, "{headers}");
    }
    assert_eq!(status(&plain, "/", "Host: localhost\nSec-Fetch-Site: cross-site"), 200);
    assert_eq!(status(&plain, "/", "Host: rebound.example"), 403);
}

#[test]
fn replies_that_nobody_reads_are_bounded_and_then_dropped() {
    let server = Server::start(tables());
    let game = format!("[FEN \"W:WK32:BK1\"]\n{}*\n\n", "32-28 1-5 28-32 5-1 ".repeat(250));
    let file = game.repeat(200);
    let request =
        format!("POST /api/checkers/read HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{file}", file.len());
    let mut unread = Vec::new();
    let mut is_served = || {
        let mut start = [0; 12];
        let mut client = server.connect(&request);
        client.read_exact(&mut start).unwrap();
        unread.push(client);
        assert!(start.ends_with(b"200") || start.ends_with(b"503"));
        start.ends_with(b"200")
    };
    let served = (0..8).take_while(|_| is_served()).count();
    assert!((1..8).contains(&served), "{served}");
    assert_eq!(server.get("/api/checkers?fen=B:WK13:BK2").0, 200);

    let started = Instant::now();
    while !is_served() {
        assert!(started.elapsed() < Duration::from_secs(120), "the stalled clients keep their room");
        std::thread::sleep(Duration::from_secs(3));
    }
}
