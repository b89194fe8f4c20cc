//! `probe`.

use crate::batch;
use crate::choices;
use crate::exit::Status;
use crate::guard::Guard;
use crate::output::print;
use crate::place::{Place, check_exists};
use crate::preparing::prepare;
use crate::wording;
use setrograde_builders::units;
use setrograde_catalogue::{DrawRules, Family, Game, Question, Valuation};
use setrograde_probe::draughts::{Clock, Metric};
use setrograde_probe::{Access, Error, Result, Tablebase};
use std::cell::LazyCell;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

const LINES_A_GROUP: usize = 8192;
/// The questions of so many stay in the processor's cache.
const LINES_AT_ONCE: usize = 256;
/// Fewer are answered by positioned reads in less time than a guard takes to look at the files.
const LINES_WORTH_A_CHECK: usize = 64;

const EXAMPLES: &str = "\
Examples:
  setrograde probe bridge \"N:KJ..5. QT...T 5..A.9 97.9..\" --strain NT --leader S
  setrograde probe bridge \"N:KJ..5. QT...T 5..A.9 97.9..\" --strain NT --leader S --played \"DA H9\" --json
  setrograde probe bridge \"N:AQ... 32... 54... K6...\" --strain NT --leader S --explain
  setrograde probe bridge --batch endings.tsv
  setrograde probe checkers \"W:WK18,K19:B3,K32\"
  setrograde probe russian \"B:WKh8,a1:BKb6,Kh4,Kh2\" --clock 6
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
    /// Which tables to read, in any game but Bridge [default: the most that the tables have; wdl with --batch, unless with --json]
    #[arg(long, value_parser = choices::metric())]
    metric: Option<Metric>,
    /// Draughts: the plies since the last capture or move of a man [default: the FEN's H field, or 0]
    #[arg(long, value_name = "PLIES", conflicts_with = "proof")]
    clock: Option<Clock>,
    /// Draughts: whether the rules that count moves apply [default: federation]
    #[arg(long, value_parser = choices::rules())]
    rules: Option<DrawRules>,
    /// Bridge, with --batch: the fourth column has the cards played
    #[arg(long, conflicts_with = "position")]
    mid_trick: bool,
    /// Bridge: also give the set that the ending belongs to, with x for each card whose rank does not matter
    #[arg(long, conflicts_with_all = ["batch", "proof"])]
    explain: bool,
    /// Write one JSON object; with --batch, one a line, and with no best line
    #[arg(long)]
    json: bool,
    /// With --batch: add a column with every move and its value, best first
    #[arg(long, conflicts_with_all = ["position", "json"])]
    moves: bool,
    /// Write a strategy that proves the value without draw rules, as JSON, for `verify --proof`. A graph has at most 250,000 nodes
    #[arg(long, conflicts_with_all = ["batch", "metric"])]
    proof: bool,
    /// Answer each tab-separated line of a file, or of standard input for -. For draughts it may be PDN
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "strain", "leader", "played"])]
    batch: Option<PathBuf>,
    /// The most memory for the parts of tables that it keeps [default: 1G]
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
        question.clock = self.clock;
        question.rules = self.rules;
        question.explain = self.explain;
        question
    }

    /// The question on one line of a batch.
    fn question_of_line<'a>(&'a self, columns: &[&'a str]) -> Result<Question<'a>> {
        let mut question = self.question();
        question.position = columns[0];
        question.without_line = true;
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

    fn open(&self, place: &Place, access: Access) -> Tablebase {
        let mut options = place.options(self.memory);
        options.access = access;
        options.open_all(&place.dir, &self.also)
    }

    /// Every move of a position and its value, by the metric of the position's own.
    fn moves(&self, tables: &Tablebase, mut question: Question) -> Result<String> {
        question.metric = self.metric.or(self.game.check_option("metric").ok().map(|()| Metric::Wdl));
        let word = |(name, Valuation { value, plies, .. })| match plies {
            Some(plies) => format!("{name}={value}/{plies}"),
            None => format!("{name}={value}"),
        };
        Ok(self.game.probe(tables, &question)?.moves().into_iter().map(word).collect::<Vec<_>>().join(" "))
    }

    fn answers(&self, tables: &Tablebase, lines: &[&[&str]]) -> Vec<Result<String>> {
        let mut answers = Vec::with_capacity(lines.len());
        lines.chunks(LINES_AT_ONCE).for_each(|lines| answers.append(&mut self.answer_together(tables, lines)));
        answers
    }

    fn answer_together(&self, tables: &Tablebase, lines: &[&[&str]]) -> Vec<Result<String>> {
        let questions = lines.iter().map(|columns| self.question_of_line(columns));
        if self.json {
            let in_json =
                |question: Question| Ok(self.game.probe(tables, &question)?.to_json_without_line().to_string());
            return questions.map(|question| in_json(question?)).collect();
        }
        let text = |(value, columns): (Result<Valuation>, &&[&str])| match self.moves {
            true => Ok(format!("{}\t{}", value?, self.moves(tables, self.question_of_line(columns)?)?)),
            false => Ok(value?.to_string()),
        };
        self.game.values(tables, questions.collect()).into_iter().zip(lines).map(text).collect()
    }

    /// Many lines at a time are answered from mapped files, until one of those is disturbed. The rest are read by position.
    fn answer_batch(&self, place: &Place, path: &Path) -> Result<Status> {
        // Elsewhere a guard cannot save the process from a file that is cut short.
        let may_map = cfg!(target_os = "linux") && place.access == Access::Mapped;
        // It starts with the first group that is worth it, which is before any file is mapped.
        let mut guard =
            may_map.then(|| LazyCell::new(|| Guard::new([&place.dir].into_iter().chain(&self.also), self.game.name())));
        let mapped_tables = self.open(place, Access::Mapped);
        let usual_tables = self.open(place, place.usual_access);
        let mut answer = |lines: &[&[&str]]| {
            if let Some(watching) = guard.as_mut().filter(|_| lines.len() >= LINES_WORTH_A_CHECK) {
                let watching = LazyCell::force_mut(watching);
                let values = self.answers(&mapped_tables, lines);
                if watching.check().is_ok() {
                    return values;
                }
                guard = None;
            }
            self.answers(&usual_tables, lines)
        };
        let advise = |needs, columns: &[&str]| place.miss(needs, &self.question_of_line(columns).unwrap_or_default());
        let failures = if self.json { batch::Failures::Json } else { batch::Failures::Word };
        batch::run(path, self.game.variant(), LINES_A_GROUP, failures, &mut answer, &advise)
    }

    fn answer(&self, tables: &Tablebase, question: &Question) -> Result<Status> {
        let text = if self.proof {
            serde_json::to_string(&self.game.strategy(tables, question)?).unwrap_or_default()
        } else {
            wording::answer_as(&self.game.probe(tables, question)?, self.json)
        };
        print(text).map(|()| Status::SUCCESS)
    }

    pub fn run(&self, place: &Place) -> Result<Status> {
        let question = self.question();
        self.game.check_question(&question)?;
        if self.mid_trick {
            self.game.check_option("mid-trick")?;
        }
        self.also.iter().try_for_each(|dir| check_exists(dir, "--also"))?;
        let Some(path) = &self.batch else {
            return place.advising(&question, self.answer(&self.open(place, place.usual_access), &question));
        };
        match prepare(place, &self.game, None) {
            Break(status) => Ok(status),
            Continue(()) => self.answer_batch(place, path),
        }
    }
}
