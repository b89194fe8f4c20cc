//! Bridge where not every card is known: hidden hands, and x's.

use crate::boundary::{padded, read, text, write};
use crate::bridge::number;
use crate::catalogue::CATALOGUE;
use crate::solver::{pool, searcher, sg_solver};
use crate::status::{guard, sg_status};
use setrograde_catalogue::{OddsRequest, Question};
use setrograde_probe::Result;
use setrograde_probe::bridge::{Card, Seat};
use setrograde_solver::odds::{Chances, Extreme, Odds};
use std::ffi::c_char;

/// A position with hidden hands, and what to find. Set it to zero first: any field after `leader` may stay so.
#[repr(C)]
pub struct sg_odds_question {
    /// A deal, with "-" for each hand that is hidden.
    pub deal: *const c_char,
    /// As for sg_bridge_parse.
    pub strain: *const c_char,
    /// Who leads, or led the first card of `played`.
    pub leader: *const c_char,
    /// The cards played so far, in order.
    pub played: *const c_char,
    /// The cards that the hidden hands share, unless those are the rest of the pack.
    pub hidden: *const c_char,
    /// Conditions, such as "W spades 5+, W points 12-14, E has HK, E lacks CA".
    pub given: *const c_char,
    /// How many layouts to draw, where there are too many to solve them all. 0 means 200.
    pub samples: u32,
    /// The same seed draws the same layouts.
    pub seed: u64,
    /// Above 0, it also searches for so long for the best single plans: for up to 6 tricks, with both defenders hidden.
    pub blind_seconds: f64,
}

/// Double-dummy chances. Each array starts with at least 1 trick, and is 0 past the tricks that are left.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct sg_chances {
    /// The chance of so many tricks.
    pub at_least: [f64; 13],
    /// The lower end of its 95% interval. Where the chance is exact, both ends are the chance.
    pub low: [f64; 13],
    /// The upper end.
    pub high: [f64; 13],
    /// The mean of the tricks.
    pub mean: f64,
    /// The mean's 95% interval reaches so far to each side.
    pub mean_error: f64,
}

/// The best single plan that was found for some number of tricks, by the side whose hands are seen.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct sg_plan {
    /// Its chance.
    pub low: f64,
    /// No plan has a better chance than this.
    pub high: f64,
    /// Its first card, or 0 if it never succeeds or a defender is to play.
    pub first_card: u8,
}

/// The odds of a position with hidden hands.
#[repr(C)]
pub struct sg_odds {
    /// How many layouts there are.
    pub layouts: u64,
    /// How many of them were drawn, or 0 if the chances are exact.
    pub samples: u32,
    /// The tricks left, with the one in progress.
    pub tricks: u8,
    /// For the side to move.
    pub overall: sg_chances,
    /// How many legal cards there are; none if the mover's hand is hidden.
    pub count: u8,
    /// Those cards, best first.
    pub cards: [u8; 13],
    /// The chances after each.
    pub moves: [sg_chances; 13],
    /// With `blind_seconds`: for at least 1 trick, at least 2, and so on.
    pub plans: [sg_plan; 6],
    /// With `blind_seconds`: so many tricks are safe against every layout.
    pub claim: u8,
}

impl sg_chances {
    fn new(chances: &Chances) -> sg_chances {
        let ends = |end: usize| padded(chances.intervals.iter().map(|interval| interval[end]));
        let at_least = padded(chances.at_least.iter().copied());
        sg_chances { at_least, low: ends(0), high: ends(1), mean: chances.mean, mean_error: chances.mean_error }
    }
}

impl sg_odds {
    fn new(odds: &Odds) -> sg_odds {
        let chance = |layouts: u64| layouts as f64 / odds.layouts as f64;
        let plans = odds.blind.iter().flat_map(|blind| &blind.plans).map(|plan| sg_plan {
            low: chance(plan.low),
            high: chance(plan.high),
            first_card: plan.first_card.map_or(0, number),
        });
        sg_odds {
            layouts: odds.layouts,
            samples: odds.samples.unwrap_or(0),
            tricks: odds.overall.at_least.len() as u8,
            overall: sg_chances::new(&odds.overall),
            count: odds.moves.len() as u8,
            cards: padded(odds.moves.iter().map(|scored| number(scored.card))),
            moves: padded(odds.moves.iter().map(|scored| sg_chances::new(&scored.chances))),
            plans: padded(plans),
            claim: odds.blind.as_ref().map_or(0, |blind| blind.claim),
        }
    }
}

/// # Safety
/// As for [`text`].
unsafe fn optional<'a>(pointer: *const c_char) -> Result<Option<&'a str>> {
    // SAFETY: the caller's promise.
    (!pointer.is_null()).then(|| unsafe { text(pointer) }).transpose()
}

/// The odds of a position with hidden hands, as from `setrograde odds`. Double-dummy odds flatter guesses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_solve_odds(
    solver: *mut sg_solver,
    question: *const sg_odds_question,
    odds: *mut sg_odds,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer, with those in the question.
    guard(|| unsafe {
        let asked = read(question)?;
        let mut question = Question::about(text(asked.deal)?);
        question.strain = Some(text(asked.strain)?);
        question.leader = Some(text(asked.leader)?);
        question.played = optional(asked.played)?;

        let mut request = OddsRequest::default();
        request.hidden = optional(asked.hidden)?;
        request.given = optional(asked.given)?.unwrap_or_default();
        request.search.samples = if asked.samples == 0 { request.search.samples } else { asked.samples };
        request.search.seed = asked.seed;
        request.search.blind = asked.blind_seconds != 0.0;
        request.search.seconds = asked.blind_seconds;
        let answer = CATALOGUE.named("bridge")?.odds(searcher(solver)?, &question, &request)?;
        write(odds, sg_odds::new(&answer.odds))
    })
}

/// The tricks of the side to move, in one order of a deal's x's.
#[repr(C)]
pub struct sg_extreme {
    /// The tricks, with the one in progress.
    pub tricks: u8,
    /// The deal with a rank for each x, as in sg_bridge_position.
    pub hands: [u64; 4],
}

/// What the order of a deal's x's can change.
#[repr(C)]
pub struct sg_spread {
    /// The worst order for the side to move.
    pub fewest: sg_extreme,
    /// The best.
    pub most: sg_extreme,
    /// Whether every order was covered. In a whole deal there may be too many.
    pub is_proved: bool,
}

/// The fewest and the most tricks of a deal that may have x's for small cards. The text is as for sg_bridge_parse.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_solve_spread(
    solver: *mut sg_solver,
    deal: *const c_char,
    strain: *const c_char,
    leader: *const c_char,
    played: *const c_char,
    spread: *mut sg_spread,
) -> sg_status {
    let extreme =
        |order: Extreme| sg_extreme { tricks: order.tricks, hands: Seat::ALL.map(|seat| order.deal.hand(seat).bits()) };
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let sketch = text(deal)?.parse()?;
        let played = Card::parse_list(text(played)?)?;
        let found = pool(solver)?.solver().spread(&sketch, text(strain)?.parse()?, text(leader)?.parse()?, &played)?;
        write(
            spread,
            sg_spread { fewest: extreme(found.fewest), most: extreme(found.most), is_proved: found.is_proved },
        )
    })
}
