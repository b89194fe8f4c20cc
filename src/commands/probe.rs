//! `probe`.

use crate::batch;
use crate::choices;
use crate::exit::Status;
use crate::games::Game;
use crate::output::print;
use crate::place::Place;
use setrograde::Result;
use setrograde::builders::units;
use setrograde::draughts::Metric;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  setrograde probe bridge \"N:KJ..5. QT...T 5..A.9 97.9..\" --strain NT --leader S
  setrograde probe bridge \"N:KJ..5. QT...T 5..A.9 97.9..\" --strain NT --leader S --played \"DA H9\" --json
  setrograde probe bridge \"N:AQ... 32... 54... K6...\" --strain NT --leader S --explain
  setrograde probe bridge --batch endings.tsv
  setrograde probe checkers \"W:WK18,K19:B3,K32\"
  setrograde probe checkers --batch - --metric dtw
  setrograde probe awari 0,0,1,0,2,0/3,0,0,0,0,1
  setrograde probe chinese-checkers 7:A:a1,a2:g6,g7";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The game
    #[arg(value_parser = choices::game())]
    game: &'static dyn Game,
    /// A PBN deal, a PDN FEN, or a board as in the examples
    #[arg(required_unless_present = "batch")]
    position: Option<String>,
    #[command(flatten)]
    question: Question,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    /// Write a strategy that proves the value, as JSON, for `verify --proof`. A graph has at most 250,000 nodes
    #[arg(long, conflicts_with_all = ["batch", "metric"])]
    proof: bool,
    /// Answer each tab-separated line of a file, or of standard input for -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "strain", "leader", "played", "json"])]
    batch: Option<PathBuf>,
    /// The most memory for unpacked blocks [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    memory: Option<u64>,
    /// Look in this directory too, for what --dir lacks. It may be repeated
    #[arg(long, value_name = "DIR")]
    also: Vec<PathBuf>,
}

/// What is asked, besides the position.
#[derive(clap::Args, Default)]
pub struct Question {
    /// Bridge: the trump suit, or no-trump
    #[arg(long, value_parser = choices::strain())]
    pub strain: Option<String>,
    /// Bridge: who leads, or led the first card of --played
    #[arg(long, value_parser = choices::seat(), value_name = "SEAT")]
    pub leader: Option<String>,
    /// Bridge: the cards played so far, in order. The deal lists all of them or none
    #[arg(long, value_name = "CARDS")]
    pub played: Option<String>,
    /// Draughts: which tables to read [default: the most that the tables have; wdl with --batch]
    #[arg(long, value_parser = choices::metric())]
    pub metric: Option<Metric>,
    /// Bridge, with --batch: the fourth column has the cards played
    #[arg(long, conflicts_with = "position")]
    pub mid_trick: bool,
    /// Bridge: also give the set that the ending belongs to, with x for each card whose rank does not matter
    #[arg(long, conflicts_with_all = ["batch", "proof"])]
    pub explain: bool,
    /// Spares the work of a best line.
    #[arg(skip)]
    pub without_line: bool,
}

impl Question {
    pub fn check(&self, game: &dyn Game) -> Result<()> {
        let given = [
            ("strain", self.strain.is_some()),
            ("leader", self.leader.is_some()),
            ("played", self.played.is_some()),
            ("mid-trick", self.mid_trick),
            ("explain", self.explain),
            ("metric", self.metric.is_some()),
        ];
        super::check_options(game, &given)
    }
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<Status> {
        self.question.check(self.game)?;
        let tables = place.options(self.memory).open_all(&place.dir, &self.also);
        if let Some(path) = &self.batch {
            return batch::run(path, |columns| self.game.probe_line(&tables, columns, &self.question));
        }
        let position = self.position.as_deref().unwrap_or_default();
        if self.proof {
            let proof = serde_json::to_string(&self.game.proof(&tables, position, &self.question)?);
            return print(proof.unwrap_or_default()).map(|()| Status::SUCCESS);
        }
        let answer = self.game.probe(&tables, position, &self.question)?;
        if self.json { print(answer.json) } else { print(answer.text) }.map(|()| Status::SUCCESS)
    }
}
