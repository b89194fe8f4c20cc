//! `odds`: Bridge with hidden hands.

use crate::choices;
use crate::exit::Status;
use crate::output::print;
use crate::place::Place;
use crate::solving::Resources;
use crate::wording;
use setrograde_catalogue::{Answer, OddsRequest, Question};
use setrograde_probe::Result;
use setrograde_solver::odds::Request;
use std::ops::ControlFlow::Break;

const EXAMPLES: &str = "\
Examples:
  setrograde odds \"N:AJ3... - KT2... -\" --hidden \"Q98765...\" --strain NT --leader S --blind
  setrograde odds \"N:AJ7.KT73.2.K9872 - KQ9.AJ5.AT9865.J -\" --strain NT --leader W --played S5
  setrograde odds \"W:T865432.Q4.43.Q5 - - -\" --strain NT --leader W --given \"S points 15-17, S hearts 2-4\"";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A deal, with - for each hand that is hidden
    deal: String,
    /// The trump suit, or NT
    #[arg(long, value_parser = choices::strain())]
    strain: String,
    /// Who leads, or led the first card of --played
    #[arg(long, value_parser = choices::seat(), value_name = "SEAT")]
    leader: String,
    /// The cards played so far, in order. They need not be listed anywhere else
    #[arg(long, value_name = "CARDS")]
    played: Option<String>,
    /// The cards that the hidden hands share, as one hand or as a list [default: the rest of the pack]
    #[arg(long, value_name = "CARDS", allow_hyphen_values = true)]
    hidden: Option<String>,
    /// What is known of the hands before the play, as in "W spades 5+, W points 12-14, E has HK, E lacks CA". It may be repeated
    #[arg(long, value_name = "CONDITIONS")]
    given: Vec<String>,
    /// How many layouts to draw, where there are too many to solve them all
    #[arg(long, value_name = "N", default_value_t = Request::default().samples)]
    samples: u32,
    /// The same seed draws the same layouts
    #[arg(long, value_name = "N", default_value_t = Request::default().seed)]
    seed: u64,
    /// Also give the chance of the best single plan: for up to 6 tricks, with both defenders hidden
    #[arg(long)]
    blind: bool,
    /// With --blind: the most time to search
    #[arg(long, value_name = "S", allow_negative_numbers = true, requires = "blind", default_value_t = Request::default().seconds)]
    seconds: f64,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

impl Arguments {
    pub fn run(&self, place: &Place) -> Result<Status> {
        let mut question = Question::about(&self.deal);
        question.strain = Some(&self.strain);
        question.leader = Some(&self.leader);
        question.played = self.played.as_deref();
        let given = self.given.join(",");
        let mut request = OddsRequest::default();
        request.hidden = self.hidden.as_deref();
        request.given = &given;
        request.search.samples = self.samples;
        request.search.seed = self.seed;
        request.search.blind = self.blind;
        request.search.seconds = self.seconds;

        let bridge = place.catalogue.named("bridge")?;
        if let Break(status) = self.resources.get_ready(place, bridge) {
            return Ok(status);
        }
        let answer = bridge.odds(&mut self.resources.searcher(place, self.resources.threads()), &question, &request)?;
        print(wording::answer_as(&Answer::Odds(answer), self.json)).map(|()| Status::SUCCESS)
    }
}
