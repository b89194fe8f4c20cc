//! `serve`.

use crate::exit::Status;
use crate::output::print;
use crate::place::Place;
use crate::serve::{self, Site};
use setrograde_builders::units;
use setrograde_probe::{Access, Error, Result};
use std::net::{IpAddr, TcpListener};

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
    /// The most memory for unpacked blocks [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    memory: Option<u64>,
    /// Map the files. Probes are quicker, but a file that is changed in place then kills the server
    #[arg(long, conflicts_with = "no_mmap")]
    mmap: bool,
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<Status> {
        let dir = &place.dir;
        let mut options = place.options(self.memory);
        // A server runs for weeks, and sooner or later someone will copy over its files.
        if !self.mmap {
            options.access = Access::Read;
        }
        let refused = |error| {
            Error::Refused(format!(
                "cannot listen on port {} of {} ({error}): choose another --port or --host",
                self.port, self.host
            ))
        };
        let listener = TcpListener::bind((self.host, self.port)).map_err(refused)?;
        print(format_args!("Serving {} at http://{}/", dir.display(), listener.local_addr().map_err(refused)?))?;
        serve::run(listener, Site::new(dir, options, place.catalogue.clone()))
            .map_err(refused)
            .map(|()| Status::SUCCESS)
    }
}
