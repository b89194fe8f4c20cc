//! `serve`.

use crate::exit::Status;
use crate::output::print;
use crate::place::Place;
use crate::preparing::prepare;
use crate::serve::{self, Hosts, SearchLimits, Server, Site};
use setrograde_builders::units;
use setrograde_probe::{Error, Result};
use setrograde_solver::Pool;
use std::net::{IpAddr, TcpListener};
use std::ops::ControlFlow::Break;
use std::time::Duration;

/// The page asks for up to three at once, and a short one should not wait for a long one.
const LEAST_SEARCHES: usize = 4;
const MEMORY_A_SEARCH: usize = 128 << 20;

fn parse_seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 15 or 0.5")
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  setrograde serve\n  curl 'http://127.0.0.1:8000/api/checkers?fen=W:WK18,K19:B3,K32'"
)]
pub struct Arguments {
    /// 0 takes any that is free
    #[arg(long, value_name = "P", default_value_t = 8000)]
    port: u16,
    /// The address to listen on. Anyone who can reach it can probe the tables
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: IpAddr,
    /// Also answer under this name, such as the machine's or a proxy's, and to pages of that site. It may be repeated
    #[arg(long, value_name = "NAME", value_parser = serve::parse_name)]
    allow_host: Vec<String>,
    /// The most memory for the parts of tables that it keeps [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    memory: Option<u64>,
    /// The most seconds for a request that takes a search
    #[arg(long, value_name = "S", default_value = "15", allow_negative_numbers = true, value_parser = parse_seconds)]
    time_limit: Duration,
    /// How many searches may run at once. Four times as many may wait [default: one for each core, and at least 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Pool::MOST_THREADS as i64))]
    searches: Option<u16>,
    /// The most memory for the positions that all searches remember [default: 128M a search]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    search_memory: Option<u64>,
}

impl Arguments {
    fn search_limits(&self) -> SearchLimits {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.searches.map_or(cores.max(LEAST_SEARCHES), usize::from);
        let memory = self.search_memory.map_or(threads.saturating_mul(MEMORY_A_SEARCH), |bytes| bytes as usize);
        SearchLimits { threads, memory, time: self.time_limit }
    }

    pub fn run(&self, place: &Place) -> Result<Status> {
        let dir = &place.dir;
        let options = place.options(self.memory);
        let refused = |error| {
            Error::Refused(format!(
                "cannot listen on port {} of {} ({error}): choose another --port or --host",
                self.port, self.host
            ))
        };
        let listener = TcpListener::bind((self.host, self.port)).map_err(refused)?;
        if let Break(status) = place.catalogue.games().iter().try_for_each(|game| prepare(place, game, None)) {
            return Ok(status);
        }
        let hosts = Hosts(self.allow_host.clone());
        let server = Server::start(Site::new(place, options), hosts, self.search_limits()).map_err(|error| {
            Error::Refused(format!("cannot start the server's threads ({error}): lower --searches"))
        })?;
        print(format_args!("Serving {} at http://{}/", dir.display(), listener.local_addr().map_err(refused)?))?;
        serve::run(listener, server).map_err(refused).map(|()| Status::SUCCESS)
    }
}
