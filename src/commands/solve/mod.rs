//! `solve`: its arguments, and which game they are for.

mod boards;
mod games;
mod lines;

use crate::exit::Status;
use crate::output::print;
use crate::place::Place;
use crate::solving::Resources;
use crate::{choices, input, wording};
use setrograde_catalogue::{DrawRules, Game, Question, Searcher, SolveRequest, typed};
use setrograde_probe::bridge::Seat;
use setrograde_probe::draughts::Clock;
use setrograde_probe::{Error, Result};
use setrograde_solver::Vulnerability;
use std::ops::ControlFlow::Break;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  setrograde solve \"N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5\" --vulnerable NS
  setrograde solve \"N:KJ..5. QT...T 5..A.9 97.9..\" --strain NT --leader S
  setrograde solve hands.pbn --pbn > solved.pbn
  setrograde solve hands.pbn --check
  setrograde solve match.lin --analyse
  setrograde solve --batch deals.tsv
  setrograde solve --batch layouts.txt --strain NT --leader W --moves
  setrograde solve checkers \"W:W19,27,31:B5,12,17\"
  setrograde solve games.pdn --analyse
  setrograde solve checkers games.pdn --pdn > reviewed.pdn
  setrograde solve international --batch positions.txt --seconds 5";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "\
setrograde solve [OPTIONS] <DEAL|FILE>
       setrograde solve [OPTIONS] <GAME> <FEN|FILE>
       setrograde solve [OPTIONS] [GAME] --batch <FILE>")]
pub struct Arguments {
    /// A game. For Bridge it may be left out: give a deal, a link, a file of deals, or - for standard input.
    /// So it may for a PDN file whose tags name its game
    #[arg(value_name = "GAME|DEAL|FILE", required_unless_present = "batch")]
    first: Option<PathBuf>,
    /// After a draughts game: a FEN, a PDN file, or - for standard input
    #[arg(value_name = "FEN|FILE", conflicts_with = "batch")]
    second: Option<PathBuf>,
    /// Draughts: the most time for each position [default: 10 for a FEN, and 1 in a file]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Draughts: the plies since the last capture or move of a man [default: the FEN's H field, or 0]
    #[arg(long, value_name = "PLIES")]
    clock: Option<Clock>,
    /// Draughts: whether the rules that count moves apply [default: federation]
    #[arg(long, value_parser = choices::rules())]
    rules: Option<DrawRules>,
    /// Bridge: solve a deal, or each line of a batch, in this strain alone
    #[arg(long, value_parser = choices::strain(), conflicts_with_all = ["pbn", "check", "dealer", "vulnerable"])]
    strain: Option<String>,
    /// With --strain: who leads, or led the first card of --played
    #[arg(long, value_parser = choices::seat(), value_name = "SEAT", requires = "strain")]
    leader: Option<String>,
    /// With --strain: the cards played so far, in order. The deal lists all of them or none
    #[arg(long, value_name = "CARDS", requires = "strain")]
    played: Option<String>,
    /// Bridge: for par, where the board does not say [default: N]
    #[arg(long, value_name = "SEAT")]
    dealer: Option<Seat>,
    /// Bridge: for par, where the board does not say: None, NS, EW or All [default: None]
    #[arg(long, value_name = "SIDES")]
    vulnerable: Option<Vulnerability>,
    /// Follow the play, and give each mistake with what it cost
    #[arg(long, alias = "analyze")]
    analyse: bool,
    /// Bridge: compare the file's own double-dummy tags, and exit with 1 if one is wrong
    #[arg(long)]
    check: bool,
    /// Write one JSON object a board, position or game
    #[arg(long)]
    json: bool,
    /// Bridge: write PBN, with an OptimumResultTable for each board, and its tags and comments kept
    #[arg(long, conflicts_with_all = ["json", "analyse"])]
    pbn: bool,
    /// Draughts: write the file back, with its mistakes as comments and everything else kept
    #[arg(long, conflicts_with = "json")]
    pdn: bool,
    /// Answer each line of a file, or of standard input for -: a deal's 20 counts or its tricks in one strain, or a FEN's value
    #[arg(long, value_name = "FILE", conflicts_with_all = ["dealer", "vulnerable", "analyse", "check", "json", "pbn", "pdn"])]
    batch: Option<PathBuf>,
    /// Bridge, with --batch: give every card's tricks too
    #[arg(long)]
    moves: bool,
    /// Bridge, with --batch: say only whether the side to move takes so many tricks
    #[arg(long, value_name = "TRICKS", conflicts_with = "moves")]
    at_least: Option<u8>,
    #[command(flatten)]
    resources: Resources,
}

impl Arguments {
    fn question<'a>(&'a self, position: &'a str) -> Question<'a> {
        let mut question = Question::about(position);
        question.strain = self.strain.as_deref();
        question.leader = self.leader.as_deref();
        question.played = self.played.as_deref();
        question.clock = self.clock;
        question
    }

    fn request(&self) -> SolveRequest<'static> {
        let mut request = SolveRequest::default();
        request.analyse = self.analyse;
        request.dealer = self.dealer;
        request.vulnerable = self.vulnerable;
        request.check = self.check;
        request.annotate = self.pbn || self.pdn;
        request.moves = self.moves;
        request.at_least = self.at_least;
        request.seconds = self.seconds;
        request.rules = self.rules;
        request
    }

    /// Refuses an option of another game, since to ignore it would mislead.
    fn check_options(&self, game: &Game) -> Result<()> {
        game.check_search(&self.request())?;
        game.check_question(&self.question(""))?;
        let own = [
            ("pbn", self.pbn),
            ("pdn", self.pdn),
            ("moves", self.moves),
            ("table-tricks", self.resources.table_tricks.is_some()),
            ("portable", self.resources.portable),
        ];
        own.into_iter().filter(|&(_, is_given)| is_given).try_for_each(|(option, _)| game.check_option(option))?;
        if self.batch.is_none() && (self.moves || self.at_least.is_some()) {
            return Err(Error::input(
                "--moves and --at-least are for --batch: leave them out, for every card is scored",
            ));
        }
        Ok(())
    }

    /// The game, and what to solve unless that is a batch. One argument by itself is for Bridge, if it is not PDN.
    fn game_and_source<'a>(&'a self, place: &'a Place) -> Result<(&'a Game, Option<&'a Path>)> {
        let bridge = place.catalogue.named("bridge")?;
        let Some(first) = self.first.as_deref() else { return Ok((bridge, None)) };
        let named = place.catalogue.named(&first.to_string_lossy());
        if self.second.is_some() || self.batch.is_some() {
            return Ok((named?, self.second.as_deref()));
        }
        match named {
            Ok(game) if !first.is_file() => {
                Err(Error::input(format!("there is nothing to solve: give a position or a file after {}", game.name())))
            }
            _ => Ok((bridge, Some(first))),
        }
    }

    fn solve_position(&self, game: &Game, searcher: &mut Searcher, position: &str) -> Result<Status> {
        let answer = game.solve(searcher, &self.question(position), &self.request())?;
        print(wording::answer_as(&answer, self.json)).map(|()| Status::SUCCESS)
    }

    pub fn run(&self, place: &Place) -> Result<Status> {
        let (game, source) = self.game_and_source(place)?;
        if let Some(path) = source.filter(|path| self.second.is_none() && games::is_pdn(path)) {
            // Every draughts game has the same options.
            self.check_options(place.catalogue.named("checkers")?)?;
            return self.solve_games(place, None, path);
        }
        self.check_options(game)?;
        if let Break(status) = self.resources.get_ready(place, game) {
            return Ok(status);
        }
        let mut searcher = self.resources.searcher(place, self.resources.threads());
        if let Some(path) = &self.batch {
            return self.solve_lines(place, game, &mut searcher, path);
        }
        let source = source.unwrap_or(Path::new("-"));
        let text = source.to_string_lossy();
        let is_file = source.exists() || text == "-";
        match game.variant() {
            // The search of one position has one thread, and so that has all of the memory.
            Some(_) if !is_file && typed::looks_like_fen(&text) => {
                self.solve_position(game, &mut self.resources.searcher(place, 1), &text)
            }
            Some(variant) => self.solve_games(place, Some(variant), source),
            None if self.strain.is_some() && is_file => {
                let bytes = input::read_all(source, setrograde_solver::files::LONGEST_BOARD)?;
                self.solve_position(game, &mut searcher, &String::from_utf8_lossy(&bytes))
            }
            None if self.strain.is_some() => self.solve_position(game, &mut searcher, &text),
            None if !is_file && typed::looks_like_deal(&text) => {
                let file = typed::as_file(&text, typed::has_equal_hands)?;
                self.solve_boards(&mut searcher, game.records(file.as_bytes())?, None)
            }
            None => self.solve_boards(&mut searcher, game.records(input::open_unchanged(source)?)?, Some(source)),
        }
    }
}
