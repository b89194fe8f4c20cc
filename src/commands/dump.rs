//! `dump`.

use crate::choices;
use crate::exit::Status;
use crate::games::Game;
use crate::output::Output;
use crate::place::Place;
use setrograde::Result;
use setrograde::draughts::Metric;

const EXAMPLES: &str = "\
Examples:
  setrograde dump bridge \"N:KJ..5. QT...T 5..A.9 97.9..\" --strain NT --leader S
  setrograde dump bridge '1222-1010*-1001-0100'
  setrograde dump bridge --tricks 2
  setrograde dump checkers 0m2k-1m0k --metric dtw";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The game
    #[arg(value_parser = choices::game())]
    game: &'static dyn Game,
    /// Bridge: a shape, or a deal of that shape. Draughts: a slice, such as 1m2k-0m3k, or a FEN of that slice. Others: a
    /// table, such as stones-5, or a position of that table
    #[arg(required_unless_present = "tricks")]
    pub part: Option<String>,
    /// Bridge: every shape of this many tricks
    #[arg(long, value_name = "K", conflicts_with_all = ["part", "strain", "leader"])]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=13))]
    pub tricks: Option<u8>,
    /// Bridge: the deal's strain
    #[arg(long, value_parser = choices::strain())]
    pub strain: Option<String>,
    /// Bridge: the deal's leader
    #[arg(long, value_parser = choices::seat(), value_name = "SEAT")]
    pub leader: Option<String>,
    /// Draughts: which tables to read [default: wdl]
    #[arg(long, value_parser = choices::metric())]
    pub metric: Option<Metric>,
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<Status> {
        let given =
            [("tricks", self.tricks.is_some()), ("strain", self.strain.is_some()), ("leader", self.leader.is_some())];
        super::check_options(self.game, &given)?;
        super::check_options(self.game, &[("metric", self.metric.is_some())])?;
        let mut output = Output::new();
        self.game.dump(&place.open(), self, &mut output)?;
        output.flush().map(|()| Status::SUCCESS)
    }
}
