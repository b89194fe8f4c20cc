//! Times the server's probes on loopback: first with nothing else to do, and then while 64 clients ask for freak deals.
//!
//! ```text
//! cargo bench --bench server -- [SECONDS [PROGRAM]]
//! ```
//!
//! It builds small tables of its own. The server's memory is read from `/proc`, so is shown only on Linux.

mod http;

use http::Connection;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

const CLIENTS: usize = 64;
const PROBES: [&str; 2] =
    ["/api/bridge?deal=N:KJ..5.+QT...T+5..A.9+97.9..&strain=NT&leader=S", "/api/checkers?fen=W:WK18,K19:B3,K32"];
const FREAKS: [&str; 2] = [
    "/api/bridge/solve?deal=N:.Q853.AJ962.KT74+Q853.AJ962.KT74.+AJ962.KT74..Q853+KT74..Q853.AJ962",
    "/api/bridge/solve?deal=S:AQT8642.KJ9753..+KJ9753..AQT8642.+..KJ9753.AQT8642+.AQT8642..KJ9753",
];
/// A client that is turned away asks again far sooner than it is told to.
const RETRY: Duration = Duration::from_millis(100);
const BETWEEN_PROBES: Duration = Duration::from_millis(5);
const PERIODS: u32 = 6;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(program: &str, dir: &Path) -> Server {
        let command = |arguments: &str| {
            let mut command = Command::new(program);
            command.args(arguments.split(' ')).env("SETROGRADE_DIR", dir).stdout(Stdio::piped());
            command
        };
        for build in ["build bridge --tricks 3", "build checkers --pieces 4 --metric dtw"] {
            assert!(command(build).output().unwrap().status.success());
        }
        let mut process = command("serve --port 0").spawn().unwrap();
        Server { address: http::address_of(&mut process), process }
    }

    fn connect(&self) -> Connection {
        Connection::open(&self.address)
    }

    fn resident_megabytes(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let kibibytes: u64 = status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()?;
        Some(kibibytes * 1024 / 1_000_000)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

/// One thread keeps a probe under way on each of the connections.
fn probes_a_second(server: &Server, time: Duration) -> f64 {
    let mut connections: Vec<Connection> = (0..CLIENTS).map(|_| server.connect()).collect();
    connections.iter_mut().for_each(|connection| connection.send(PROBES[0]));
    let started = Instant::now();
    let mut answered = 0;
    while started.elapsed() < time {
        for connection in &mut connections {
            assert_eq!(connection.receive(), 200);
            answered += 1;
            connection.send(PROBES[answered % PROBES.len()]);
        }
    }
    answered as f64 / started.elapsed().as_secs_f64()
}

/// The status of each answer.
fn ask_for_freaks(server: &Server, target: &str, is_over: &AtomicBool) -> Vec<u16> {
    let mut connection = server.connect();
    let mut statuses = Vec::new();
    while !is_over.load(Relaxed) {
        connection.send(target);
        statuses.push(connection.receive());
        std::thread::sleep(RETRY);
    }
    statuses
}

/// Prints a row: how long probes took, each on a new connection, and the most memory meanwhile.
fn watch(server: &Server, time: Duration) {
    let started = Instant::now();
    let mut times = Vec::new();
    let mut memory = None;
    while started.elapsed() < time {
        let asked = Instant::now();
        let mut connection = server.connect();
        connection.send(PROBES[times.len() % PROBES.len()]);
        assert_eq!(connection.receive(), 200);
        times.push(asked.elapsed());
        memory = memory.max(server.resident_megabytes());
        std::thread::sleep(BETWEEN_PROBES);
    }
    times.sort();
    let [median, nearly_all, longest] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    let memory = memory.map_or("unknown".into(), |megabytes| format!("{megabytes} MB"));
    println!(
        "{} probes: median {median:.1?}, 99% {nearly_all:.1?}, longest {longest:.1?}; memory {memory}",
        times.len()
    );
}

fn main() {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let period = Duration::from_secs(arguments.next().map_or(120, |seconds| seconds.parse().unwrap())) / PERIODS;
    let program = arguments.next().unwrap_or(env!("CARGO_BIN_EXE_setrograde").into());
    let folder = tempfile::tempdir().unwrap();
    let server = &Server::start(&program, folder.path());
    println!("{CLIENTS} clients that only probe: {:.0} answers a second", probes_a_second(server, period));

    println!("{CLIENTS} clients that ask for freak deals, in periods of {period:.0?}:");
    let is_over = &AtomicBool::new(false);
    let statuses: Vec<u16> = std::thread::scope(|scope| {
        let targets = FREAKS.iter().cycle().take(CLIENTS);
        let clients: Vec<_> = targets.map(|target| scope.spawn(|| ask_for_freaks(server, target, is_over))).collect();
        // The clients must be told even if this fails.
        let watched = scope.spawn(|| (0..PERIODS).for_each(|_| watch(server, period))).join();
        is_over.store(true, Relaxed);
        watched.unwrap();
        clients.into_iter().flat_map(|client| client.join().unwrap()).collect()
    });
    let count = |wanted: u16| statuses.iter().filter(|&&status| status == wanted).count();
    assert_eq!(count(200) + count(503), statuses.len());
    println!("{} deals were solved, and {} requests had 503", count(200), count(503));
}
