//! `probe`.

use crate::batch;
use crate::choices;
use crate::exit::Status;
use crate::output::print;
use crate::place::Place;
use crate::wording;
use setrograde_builders::units;
use setrograde_catalogue::{Family, Game, Question};
use setrograde_probe::draughts::Metric;
use setrograde_probe::{Error, Result, Tablebase};
use std::path::{Path, PathBuf};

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
    #[arg(value_parser = choices::any_game())]
    game: Game,
    /// A PBN deal, a PDN FEN, or a board as in the examples
    #[arg(required_unless_present = "batch")]
    position: Option<String>,
    /// Bridge: the trump suit, or no-trump
    #[arg(long, value_parser = choices::strain())]
    strain: Option<String>,
    /// Bridge: who leads, or led the first card of --played
    #[arg(long, value_parser = choices::seat(), value_name = "SEAT")]
    leader: Option<String>,
    /// Bridge: the cards played so far, in order. The deal lists all of them or none
    #[arg(long, value_name = "CARDS")]
    played: Option<String>,
    /// Which tables to read, in any game but Bridge [default: the most that the tables have; wdl with --batch]
    #[arg(long, value_parser = choices::metric())]
    metric: Option<Metric>,
    /// Bridge, with --batch: the fourth column has the cards played
    #[arg(long, conflicts_with = "position")]
    mid_trick: bool,
    /// Bridge: also give the set that the ending belongs to, with x for each card whose rank does not matter
    #[arg(long, conflicts_with_all = ["batch", "proof"])]
    explain: bool,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    /// Write a strategy that proves the value, as JSON, for `verify --proof`. A graph has at most 250,000 nodes
    #[arg(long, conflicts_with_all = ["batch", "metric"])]
    proof: bool,
    /// Answer each tab-separated line of a file, or of standard input for -. For draughts it may be PDN
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "strain", "leader", "played", "json"])]
    batch: Option<PathBuf>,
    /// The most memory for unpacked blocks [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    memory: Option<u64>,
    /// Look in this directory too, for what --dir lacks. It may be repeated
    #[arg(long, value_name = "DIR")]
    also: Vec<PathBuf>,
}

impl Arguments {
    fn question(&self) -> Question<'_> {
        let mut question = Question::about(self.position.as_deref().unwrap_or_default());
        question.strain = self.strain.as_deref();
        question.leader = self.leader.as_deref();
        question.played = self.played.as_deref();
        question.metric = self.metric;
        question.explain = self.explain;
        question
    }

    /// The question on one line of a batch.
    fn question_of_line<'a>(&'a self, columns: &[&'a str]) -> Result<Question<'a>> {
        let mut question = self.question();
        question.position = columns[0];
        if self.game.family() == Family::Bridge {
            let [_, strain, leader, rest @ ..] = columns else {
                let remedy = "put tabs between deal, strain and leader";
                return Err(Error::input(format!("it has {} of the 3 columns: {remedy}", columns.len())));
            };
            question.strain = Some(strain);
            question.leader = Some(leader);
            question.played = rest.first().copied().filter(|_| self.mid_trick);
        }
        Ok(question)
    }

    fn answer_batch(&self, place: &Place, tables: &Tablebase, path: &Path) -> Result<Status> {
        let value = self.game.valuer(tables);
        let answer = |columns: &[&str]| Ok(value(&self.question_of_line(columns)?)?.to_string());
        let advise = |needs, columns: &[&str]| place.miss(needs, &self.question_of_line(columns).unwrap_or_default());
        batch::run(path, self.game.variant(), &answer, &advise)
    }

    fn answer(&self, tables: &Tablebase, question: &Question) -> Result<Status> {
        let text = if self.proof {
            serde_json::to_string(&self.game.strategy(tables, question)?).unwrap_or_default()
        } else if self.json {
            self.game.probe(tables, question)?.to_json().to_string()
        } else {
            wording::answer(&self.game.probe(tables, question)?)
        };
        print(text).map(|()| Status::SUCCESS)
    }

    pub fn run(&self, place: &Place) -> Result<Status> {
        let question = self.question();
        self.game.check_question(&question)?;
        if self.mid_trick {
            self.game.check_option("mid-trick")?;
        }
        let tables = place.options(self.memory).open_all(&place.dir, &self.also);
        match &self.batch {
            Some(path) => self.answer_batch(place, &tables, path),
            None => place.advising(&question, self.answer(&tables, &question)),
        }
    }
}
