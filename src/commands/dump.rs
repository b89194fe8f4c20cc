//! `dump`.

use crate::choices;
use crate::exit::Status;
use crate::output::Output;
use crate::place::Place;
use setrograde_catalogue::{DumpRequest, Game};
use setrograde_probe::Result;
use setrograde_probe::draughts::Metric;

const EXAMPLES: &str = "\
Examples:
  setrograde dump bridge \"N:KJ..5. QT...T 5..A.9 97.9..\" --strain NT --leader S
  setrograde dump bridge '1222-1010*-1001-0100'
  setrograde dump bridge --tricks 2
  setrograde dump checkers 0m2k-1m0k --metric dtw
  setrograde dump checkers 1m1k-1m1k --only-move --min-plies 41 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The game
    #[arg(value_parser = choices::any_game())]
    game: Game,
    /// Bridge: a shape, or a deal of that shape. Draughts: a slice, such as 1m2k-0m3k, or a FEN of that slice. Others: a
    /// table, such as stones-5, or a position of that table
    #[arg(required_unless_present = "tricks")]
    part: Option<String>,
    /// Bridge: every shape of this many tricks
    #[arg(long, value_name = "K", conflicts_with_all = ["part", "strain", "leader"])]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=13))]
    tricks: Option<u8>,
    /// Bridge: the deal's strain
    #[arg(long, value_parser = choices::strain())]
    strain: Option<String>,
    /// Bridge: the deal's leader
    #[arg(long, value_parser = choices::seat(), value_name = "SEAT")]
    leader: Option<String>,
    /// Which tables to read, in any game but Bridge [default: wdl]
    #[arg(long, value_parser = choices::metric())]
    metric: Option<Metric>,
    /// Draughts: only wins in which one move wins, and there are others
    #[arg(long)]
    only_move: bool,
    /// Draughts: only mutual zugzwangs, in which each side would do better if the other had to move
    #[arg(long)]
    zugzwang: bool,
    /// Draughts: only wins of at least so many plies, by --metric or else by dtw
    #[arg(long, value_name = "N")]
    min_plies: Option<u16>,
    /// Draughts: write one JSON object a position
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<Status> {
        let mut request = DumpRequest::default();
        request.tricks = self.tricks;
        request.part.position = self.part.as_deref().unwrap_or_default();
        request.part.strain = self.strain.as_deref();
        request.part.leader = self.leader.as_deref();
        request.part.metric = self.metric;
        request.only_move = self.only_move;
        request.zugzwang = self.zugzwang;
        request.min_plies = self.min_plies;
        request.json = self.json;
        let mut output = Output::new();
        let dumped = self.game.dump(&place.open(), &request, &mut |line| output.line(line));
        // Advice on a miss must name the distances that --min-plies needs.
        request.part.metric = self.metric.or(self.min_plies.map(|_| Metric::Dtw));
        place.advising(&request.part, dumped.and_then(|()| output.flush()).map(|()| Status::SUCCESS))
    }
}
