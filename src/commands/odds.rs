//! `odds`: Bridge with hidden hands.

use crate::choices;
use crate::exit::Status;
use crate::input;
use crate::output::print;
use crate::place::Place;
use crate::solving::Resources;
use crate::wording;
use setrograde_catalogue::answers::OddsAnswer;
use setrograde_catalogue::{Answer, OddsRequest, Question};
use setrograde_probe::{Error, Result};
use setrograde_solver::odds::{Combination, Request};
use std::io::Read;
use std::ops::ControlFlow::Break;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  setrograde odds \"N:AJ3... - KT2... -\" --hidden \"Q98765...\" --strain NT --leader S
  setrograde odds \"N:AJ7.KT73.2.K9872 - KQ9.AJ5.AT9865.J -\" --contract \"3NT by S\" --played S5
  setrograde odds \"W:T8654.Q42.43.Q52 - - -\" --contract \"3NT by S\" --given \"S balanced 15-17, N points 10-15\"
  setrograde odds --suit AJTxx Kxxx";

/// Enough for the most deals, as Dealer writes them in PBN.
const LONGEST_FILE_OF_DEALS: usize = 1 << 29;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A deal, with - for each hand that is hidden
    #[arg(required_unless_present = "suit")]
    deal: Option<String>,
    /// In place of a deal: one suit, as in --suit AJTxx Kxxx
    #[arg(long, num_args = 2, action = clap::ArgAction::Set, value_names = ["NORTH", "SOUTH"], conflicts_with_all = [
        "deal", "strain", "leader", "contract", "played", "hidden", "given", "deals", "write_deals", "double_dummy"
    ])]
    suit: Vec<String>,
    /// The trump suit, or NT
    #[arg(long, value_parser = choices::strain(), required_unless_present_any = ["contract", "suit"])]
    strain: Option<String>,
    /// Who leads, or led the first card of --played
    #[arg(long, value_parser = choices::seat(), value_name = "SEAT", required_unless_present_any = ["contract", "suit"])]
    leader: Option<String>,
    /// In place of those two: a contract to score, as in "3NT by S". Give several to compare them
    #[arg(long)]
    contract: Vec<String>,
    /// With --contract: None, NS, EW or All [default: None]
    #[arg(long, value_name = "SIDES", requires = "contract")]
    vulnerable: Option<String>,
    /// The cards played so far, in order. They need not be listed anywhere else
    #[arg(long, value_name = "CARDS")]
    played: Option<String>,
    /// The cards that the hidden hands share, as one hand or as a list [default: the rest of the pack]
    #[arg(long, value_name = "CARDS", allow_hyphen_values = true)]
    hidden: Option<String>,
    /// What is known of the hands before the play, as in "S balanced 15-17, W spades 5+ or hearts 5+, E has HK". It may be repeated
    #[arg(long, value_name = "CONDITIONS")]
    given: Vec<String>,
    /// How many layouts to draw, where it would take long to solve them all
    #[arg(long, value_name = "N", default_value_t = Request::default().samples)]
    samples: u32,
    /// The same seed draws the same layouts
    #[arg(long, value_name = "N", default_value_t = Request::default().seed)]
    seed: u64,
    /// Score the deals of this file, such as Dealer's or redeal's, in place of samples; - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["samples", "seed"])]
    deals: Option<PathBuf>,
    /// Save the sampled deals as PBN
    #[arg(long, value_name = "FILE")]
    write_deals: Option<PathBuf>,
    /// Seek no plan, and give only what a player who sees all four hands would take
    #[arg(long, conflicts_with_all = ["blind", "seconds"])]
    double_dummy: bool,
    /// Insist on plans with proved bounds: for up to 8 tricks, with both defenders hidden
    #[arg(long)]
    blind: bool,
    /// The most time for plans [default: 1 with up to 8 tricks left, 5 with --blind, and else 10]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

/// Only an empty file, or one that this command wrote, may be replaced.
fn check_replaceable(path: &Path) -> Result<()> {
    let heading = OddsAnswer::PBN_HEADING.as_bytes();
    let mut start = Vec::new();
    if path.is_file() {
        let read = input::open_bytes(path)?.take(heading.len() as u64).read_to_end(&mut start);
        read.map_err(|error| input::unreadable(path, error))?;
    }
    if start.is_empty() || start == heading {
        return Ok(());
    }
    Err(Error::input(format!("{} already holds something else: give --write-deals another name", path.display())))
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<Status> {
        if let [north, south] = &self.suit[..] {
            let answer = Answer::Suit(Combination::parse(north, south)?.odds());
            return print(wording::answer_as(&answer, self.json)).map(|()| Status::SUCCESS);
        }
        let mut question = Question::about(self.deal.as_deref().unwrap_or_default());
        question.strain = self.strain.as_deref();
        question.leader = self.leader.as_deref();
        question.played = self.played.as_deref();
        self.write_deals.as_deref().map(check_replaceable).transpose()?;
        let deals = self.deals.as_deref().map(|path| input::read_all(path, LONGEST_FILE_OF_DEALS)).transpose()?;
        let given = self.given.join(",");
        let contracts = self.contract.join(",");
        let mut request = OddsRequest::default();
        request.hidden = self.hidden.as_deref();
        request.given = &given;
        request.contracts = &contracts;
        request.deals = deals.as_deref();
        request.search.vulnerable = self.vulnerable.as_deref().unwrap_or_default().parse()?;
        request.search.samples = self.samples;
        request.search.seed = self.seed;
        request.search.keeps_deals = self.write_deals.is_some();
        request.search.double_dummy = self.double_dummy;
        request.search.blind = self.blind;
        request.search.seconds = self.seconds;

        let bridge = place.catalogue.named("bridge")?;
        if let Break(status) = self.resources.get_ready(place, bridge) {
            return Ok(status);
        }
        let mut answer =
            bridge.odds(&mut self.resources.searcher(place, self.resources.threads()), &question, &request)?;
        let saved = self
            .write_deals
            .as_deref()
            .map(|path| std::fs::write(path, answer.pbn()).map_err(Error::io("write", path)));
        answer.odds.deals.clear();
        print(wording::answer_as(&Answer::Odds(answer.into()), self.json))?;
        saved.transpose().map(|_| Status::SUCCESS)
    }
}
