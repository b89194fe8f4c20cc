//! `stats`.

use crate::choices;
use crate::exit::Status;
use crate::output::print;
use crate::place::Place;
use crate::wording::sheet::{readable, tsv};
use setrograde_catalogue::{DistanceRequest, Game, Sheet};
use setrograde_formats::Needs;
use setrograde_probe::draughts::Metric;
use setrograde_probe::{Error, Result, Tablebase};

const EXAMPLES: &str = "\
Examples:
  setrograde stats bridge
  setrograde stats bridge --by-strain
  setrograde stats checkers --counts --tsv
  setrograde stats checkers --distances --metric dtw --only 0m2k-0m1k";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The game
    #[arg(value_parser = choices::any_game())]
    game: Game,
    /// Give only the exact number of positions of each value, which is the same for every right build
    #[arg(long)]
    counts: bool,
    /// Bridge: give no-trump and trumps a row each. The four suits share their tables
    #[arg(long, conflicts_with = "counts")]
    by_strain: bool,
    /// Count the wins and losses at each distance. In draughts it probes every position
    #[arg(long, conflicts_with_all = ["counts", "by_strain"])]
    distances: bool,
    /// With --distances: dtw or dtc [default: dtw, unless the tables have only dtc]
    #[arg(long, value_parser = choices::metric(), requires = "distances", conflicts_with_all = ["counts", "by_strain"])]
    metric: Option<Metric>,
    /// With --distances: one slice or table, such as 1m2k-0m3k or stones-8, or a position of it
    #[arg(long, value_name = "PART", requires = "distances", conflicts_with_all = ["counts", "by_strain"])]
    only: Option<String>,
    /// Write tab-separated text
    #[arg(long, conflicts_with = "json")]
    tsv: bool,
    /// Write a JSON array, with an object for each row
    #[arg(long)]
    json: bool,
}

impl Arguments {
    fn sheet(&self, tables: &Tablebase) -> Result<Sheet> {
        if self.distances {
            let mut request = DistanceRequest::default();
            request.metric = self.metric;
            request.only = self.only.as_deref();
            self.game.distances(tables, &request)
        } else if self.by_strain {
            self.game.stats_by_strain(tables)
        } else if self.counts {
            self.game.counts(tables)
        } else {
            self.game.stats(tables)
        }
    }

    pub fn run(&self, place: &Place) -> Result<Status> {
        let sheet = self.sheet(&place.open())?;
        match (self.tsv, self.json) {
            // A slice may have only draws.
            _ if sheet.rows.is_empty() && !self.distances => Err(Error::NotCovered(Needs::AnyTable(self.game.name()))),
            (true, _) => print(tsv(&sheet)),
            (_, true) => print(serde_json::to_string(&sheet.records()).unwrap_or_default()),
            _ => print(readable(&sheet)),
        }
        .map(|()| Status::SUCCESS)
    }
}
