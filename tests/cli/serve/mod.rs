//! The server, and a plain client for it.

mod boards;
mod guards;
mod probes;
mod reading;
mod searches;

use crate::program::command;
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Child;

const SQUEEZE: &str = "deal=N:KJ..5.+QT...T+5..A.9+97.9..&strain=NT&leader=S";

pub struct Server {
    process: Child,
    address: String,
}

struct Response {
    status: u16,
    head: String,
    body: Value,
}

/// All that comes until the server closes the connection.
fn response(mut stream: &TcpStream) -> Response {
    let mut bytes = Vec::new();
    let _ = stream.read_to_end(&mut bytes);
    let text = String::from_utf8(bytes).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    Response {
        status: head[9..12].parse().unwrap(),
        head: head.into(),
        body: serde_json::from_str(body).unwrap_or_default(),
    }
}

impl Server {
    pub fn start(dir: &Path) -> Server {
        Server::with_options(dir, "")
    }

    fn with_options(dir: &Path, options: &str) -> Server {
        let mut process = command(dir, &format!("serve --port 0 {options}")).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.rsplit_once("http://").unwrap().1.trim().trim_end_matches('/');
        assert!(address.starts_with("127.0.0.1:"));
        Server { process, address: address.into() }
    }

    fn connect(&self, start: impl AsRef<[u8]>) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
        // The server may refuse a request before it is all sent.
        let _ = stream.write_all(start.as_ref());
        stream
    }

    fn send(&self, request: impl AsRef<[u8]>) -> (u16, Value) {
        let Response { status, body, .. } = response(&self.connect(request));
        (status, body)
    }

    /// Sends a `GET`, and does not wait.
    fn ask(&self, target: &str) -> TcpStream {
        self.connect(format!("GET {target} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"))
    }

    pub fn get(&self, target: &str) -> (u16, Value) {
        let Response { status, body, .. } = response(&self.ask(target));
        (status, body)
    }

    fn post(&self, target: &str, body: impl AsRef<[u8]>) -> (u16, Value) {
        let length = body.as_ref().len();
        let head = format!(
            "POST {target} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n"
        );
        self.send([head.as_bytes(), body.as_ref()].concat())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
