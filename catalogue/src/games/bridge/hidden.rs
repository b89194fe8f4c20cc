//! A [`Question`] read as Bridge with hidden hands, and its odds.

use crate::answers::OddsAnswer;
use crate::requests::{OddsRequest, Question};
use setrograde_probe::bridge::{Card, Cards, Deal, Seat, Sketch, Strain};
use setrograde_probe::{Error, Result};
use setrograde_solver::Pool;
use setrograde_solver::files::Records;
use setrograde_solver::odds::{Auction, Condition, HiddenPosition, Request};

/// The hands that are seen and the cards that are hidden, with a rank for each x.
pub struct Ranked {
    pub known: Deal,
    pub hidden: Option<Cards>,
}

impl Ranked {
    /// The seen x's get the lowest ranks, and the hidden ones the next. None gets a rank that is `taken`.
    fn avoiding(sketch: &Sketch, hidden: Option<&str>, taken: Cards) -> Result<Ranked> {
        let Some(with_xs) = hidden.filter(|cards| cards.contains(['x', 'X', '×'])) else {
            let hidden: Option<Cards> = hidden.map(str::parse).transpose()?;
            return Ok(Ranked { known: sketch.example(taken | hidden.unwrap_or(Cards::NONE))?, hidden });
        };
        let unseen = Sketch::of_hands(["-", with_xs, "-", "-"])?;
        let known = sketch.example(taken | unseen.named().cards())?;
        Ok(Ranked { known, hidden: Some(unseen.example(taken | known.cards())?.cards()) })
    }

    /// A played card is one of the x's if it has the rank that an answer shows for that. Else it is a card of its own.
    pub fn new(sketch: &Sketch, hidden: Option<&str>, strain: Strain, leader: Seat, played: &[Card]) -> Result<Ranked> {
        let hidden = hidden.filter(|cards| !cards.trim().is_empty());
        let fits = |ranked: &Ranked| HiddenPosition::new(ranked.known, ranked.hidden, strain, leader, played).is_ok();
        let as_shown = Ranked::avoiding(sketch, hidden, Cards::NONE)?;
        let apart = Ranked::avoiding(sketch, hidden, played.iter().copied().collect());
        Ok(apart.ok().filter(|apart| !fits(&as_shown) && fits(apart)).unwrap_or(as_shown))
    }
}

/// Unless told otherwise, redeal prints four hands from North's on a line, and names no seat. Elsewhere such a line is
/// refused, but here the hands that are seen confirm the order.
fn with_seats(file: &[u8]) -> Vec<u8> {
    let lines = file.split_inclusive(|byte| b"\r\n".contains(byte)).flat_map(|line| {
        let text = String::from_utf8_lossy(line);
        let words = text.trim_start_matches('\u{feff}').split_whitespace();
        let is_redeals = words.map(|word| word.starts_with('♠') && word.contains('♣')).eq([true; 4]);
        [if is_redeals { &b"N:"[..] } else { b"" }, line]
    });
    lines.flatten().copied().collect()
}

fn read_deals(file: &[u8]) -> Result<Vec<Deal>> {
    let file = with_seats(file);
    let boards =
        Records::new(&file[..]).flatten().filter_map(|record| record.board).take(Request::MOST_SAMPLES as usize + 1);
    let deals = boards
        .map(|board| board.deal.map_err(|fault| Error::input(format!("line {} of the deals: {fault}", board.line))));
    let deals: Vec<Deal> = deals.collect::<Result<_>>()?;
    if deals.is_empty() {
        return Err(Error::input("the file of deals has none: give PBN, or one deal on each line"));
    }
    Ok(deals)
}

pub fn odds(pool: &mut Pool, question: &Question, request: &OddsRequest) -> Result<OddsAnswer> {
    let contracts = Auction::parse_list(request.contracts)?;
    let (strain, leader) = match contracts.iter().flat_map(Auction::contracts).next() {
        Some(first) => (
            question.strain.map_or(Ok(first.strain), str::parse)?,
            question.leader.map_or(Ok(first.declarer.after(1)), str::parse)?,
        ),
        None => (question.read_strain()?, question.read_leader()?),
    };
    let played = question.read_played()?;
    let Ranked { known, hidden } = Ranked::new(&question.position.parse()?, request.hidden, strain, leader, &played)?;
    let position =
        HiddenPosition::new(known, hidden, strain, leader, &played)?.given(Condition::parse_list(request.given)?);
    let deals = request.deals.map(read_deals).transpose()?;

    let mut search = request.search;
    search.contracts = &contracts;
    search.deals = deals.as_deref();
    let odds = pool.odds(&position, &search)?;
    Ok(OddsAnswer { position, odds })
}
