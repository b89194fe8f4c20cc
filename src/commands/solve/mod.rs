//! `solve`: its arguments, and which game they are for.

mod bridge;
mod bridge_batch;
mod bridge_file;
mod draughts;

use crate::choices;
use crate::exit::Status;
use crate::place::Place;
use crate::solving::{Resources, no_search};
use setrograde_catalogue::{Family, Game};
use setrograde_probe::bridge::Seat;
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
    /// Refuses an option of the other family, since to ignore it would mislead.
    fn check_options(&self, game: &str, own: Family) -> Result<()> {
        let given = [
            ("strain", Family::Bridge, self.strain.is_some()),
            ("dealer", Family::Bridge, self.dealer.is_some()),
            ("vulnerable", Family::Bridge, self.vulnerable.is_some()),
            ("check", Family::Bridge, self.check),
            ("pbn", Family::Bridge, self.pbn),
            ("moves", Family::Bridge, self.moves),
            ("at-least", Family::Bridge, self.at_least.is_some()),
            ("table-tricks", Family::Bridge, self.resources.table_tricks.is_some()),
            ("portable", Family::Bridge, self.resources.portable),
            ("seconds", Family::Draughts, self.seconds.is_some()),
            ("pdn", Family::Draughts, self.pdn),
        ];
        match given.into_iter().find(|&(_, family, is_given)| is_given && family != own) {
            Some((option, ..)) => {
                Err(Error::input(format!("--{option} is not an option of {game}: leave it out, or name another game")))
            }
            None => Ok(()),
        }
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

    pub fn run(&self, place: &Place) -> Result<Status> {
        let (game, source) = self.game_and_source(place)?;
        if let Some(path) = source.filter(|path| self.second.is_none() && draughts::is_pdn(path)) {
            self.check_options("draughts", Family::Draughts)?;
            return self.solve_games(place, None, path);
        }
        self.check_options(game.name(), game.family())?;
        if let Break(status) = self.resources.get_ready(place, game) {
            return Ok(status);
        }
        match game.variant() {
            Some(variant) => self.solve_draughts(place, variant, source),
            None if game.family() == Family::Bridge => self.solve_bridge(place, source),
            None => Err(no_search(game)),
        }
    }
}
