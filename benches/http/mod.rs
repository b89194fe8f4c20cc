//! A client of `setrograde serve`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

/// Where a server that was started with `--port 0`, and its output piped, says that it listens.
pub fn address_of(server: &mut Child) -> String {
    let mut line = String::new();
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut line).unwrap();
    line.rsplit_once("http://").unwrap().1.trim().trim_end_matches('/').into()
}

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn open(address: &str) -> Connection {
        Connection(BufReader::new(TcpStream::connect(address).unwrap()))
    }

    pub fn send(&mut self, target: &str) {
        self.0.get_mut().write_all(format!("GET {target} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes()).unwrap();
    }

    /// The status of the next response.
    pub fn receive(&mut self) -> u16 {
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(self.0.read_line(&mut head).unwrap(), 0, "the server closed the connection");
        }
        let length = head.split_once("content-length: ").unwrap().1.lines().next().unwrap();
        self.0.read_exact(&mut vec![0; length.parse().unwrap()]).unwrap();
        head[9..12].parse().unwrap()
    }
}
