//! Bridge where not every card is known: hidden hands, and x's.

use crate::boundary::{handing_out, padded, read, sg_text_handler, text, write};
use crate::bridge::number;
use crate::catalogue::CATALOGUE;
use crate::solver::{pool, searcher, sg_solver};
use crate::status::{guard, sg_status};
use setrograde_catalogue::answers::OddsAnswer;
use setrograde_catalogue::{Answer, OddsRequest, Question};
use setrograde_probe::Result;
use setrograde_probe::bridge::{Card, Seat};
use setrograde_solver::odds::{Chances, Combination, Extreme, Odds, Plan};
use std::ffi::{c_char, c_void};

/// A position with hidden hands, and what to find. Set it to zero first: any field but `deal` may stay so, as long as
/// there is a `strain` and a `leader`, or else a `contract`.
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
    /// Above 0, it insists on plans with proved bounds, and searches for so long: for up to 8 tricks.
    pub blind_seconds: f64,
    /// Or else the most time for plans. 0 means 1 with up to 8 tricks left, and 10 with more.
    pub seconds: f64,
    /// Seek no plan.
    pub double_dummy: bool,
    /// Contracts to score, such as "3NT by S, 4H by N".
    pub contract: *const c_char,
    /// For those: "None", "NS", "EW" or "All".
    pub vulnerable: *const c_char,
    /// The text of a file of deals, to score in place of samples.
    pub deals: *const c_char,
    /// For sg_solve_odds_json: give the sampled deals as PBN too.
    pub write_deals: bool,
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
    /// Its chance, if that is proved. If it is sampled, the lower end of its 95% interval.
    pub low: f64,
    /// What no plan can pass, or else the upper end.
    pub high: f64,
    /// Its first card, or 0 if it never succeeds or a defender is to play.
    pub first_card: u8,
    /// Its chance.
    pub chance: f64,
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
    /// For at least 1 trick, at least 2, and so on. They are 0 unless two partners' hands are seen.
    pub plans: [sg_plan; 13],
    /// Where those are proved: so many tricks are safe against every layout.
    pub claim: u8,
    /// The number of tricks whose plan the `cards` are ranked by, or 0 if there are no plans.
    pub plan_tricks: u8,
    /// On how many fresh layouts the plans were measured, or 0 if they are proved.
    pub plan_samples: u32,
    /// The plans that start with each of the `cards`.
    pub card_plans: [[sg_plan; 13]; 13],
}

impl sg_chances {
    fn new(chances: &Chances) -> sg_chances {
        let ends = |end: usize| padded(chances.intervals.iter().map(|interval| interval[end]));
        let at_least = padded(chances.at_least.iter().copied());
        sg_chances { at_least, low: ends(0), high: ends(1), mean: chances.mean, mean_error: chances.mean_error }
    }
}

fn plans(plans: &[Plan]) -> [sg_plan; 13] {
    padded(plans.iter().map(|&Plan { chance, low, high, first_card, .. }| sg_plan {
        low,
        high,
        first_card: first_card.map_or(0, number),
        chance,
    }))
}

impl sg_odds {
    fn new(odds: &Odds) -> sg_odds {
        let blind = odds.blind.as_ref();
        sg_odds {
            layouts: odds.layouts,
            samples: odds.samples.unwrap_or(0),
            tricks: odds.overall.at_least.len() as u8,
            overall: sg_chances::new(&odds.overall),
            count: odds.moves.len() as u8,
            cards: padded(odds.moves.iter().map(|scored| number(scored.card))),
            moves: padded(odds.moves.iter().map(|scored| sg_chances::new(&scored.chances))),
            plans: plans(blind.map_or(&[], |blind| &blind.plans)),
            claim: blind.and_then(|blind| blind.claim).unwrap_or(0),
            plan_tricks: blind.map_or(0, |blind| blind.goal),
            plan_samples: blind.and_then(|blind| blind.samples).unwrap_or(0),
            card_plans: padded(odds.moves.iter().map(|scored| plans(&scored.plans))),
        }
    }
}

/// # Safety
/// As for [`text`].
unsafe fn optional<'a>(pointer: *const c_char) -> Result<Option<&'a str>> {
    // SAFETY: the caller's promise.
    (!pointer.is_null()).then(|| unsafe { text(pointer) }).transpose()
}

/// # Safety
/// The pointers are null or valid, with those in the question.
unsafe fn solve(solver: *mut sg_solver, question: *const sg_odds_question) -> Result<OddsAnswer> {
    // SAFETY: the caller's promise.
    unsafe {
        let asked = read(question)?;
        let mut question = Question::about(text(asked.deal)?);
        question.strain = optional(asked.strain)?;
        question.leader = optional(asked.leader)?;
        question.played = optional(asked.played)?;

        let mut request = OddsRequest::default();
        request.hidden = optional(asked.hidden)?;
        request.given = optional(asked.given)?.unwrap_or_default();
        request.contracts = optional(asked.contract)?.unwrap_or_default();
        request.deals = optional(asked.deals)?.map(str::as_bytes);
        let search = &mut request.search;
        search.vulnerable = optional(asked.vulnerable)?.unwrap_or_default().parse()?;
        search.samples = if asked.samples == 0 { search.samples } else { asked.samples };
        search.seed = asked.seed;
        search.keeps_deals = asked.write_deals;
        search.double_dummy = asked.double_dummy;
        search.blind = asked.blind_seconds != 0.0;
        search.seconds = [asked.blind_seconds, asked.seconds].into_iter().find(|&seconds| seconds != 0.0);
        CATALOGUE.named("bridge")?.odds(searcher(solver)?, &question, &request)
    }
}

/// The odds of a position with hidden hands, as from `setrograde odds`. Double-dummy odds flatter guesses, and plans do not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_solve_odds(
    solver: *mut sg_solver,
    question: *const sg_odds_question,
    odds: *mut sg_odds,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer, with those in the question.
    guard(|| unsafe { write(odds, sg_odds::new(&solve(solver, question)?.odds)) })
}

/// The same as one JSON object, which also has the contracts' scores, their comparisons and any deals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_solve_odds_json(
    solver: *mut sg_solver,
    question: *const sg_odds_question,
    handler: sg_text_handler,
    context: *mut c_void,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer, with those in the question.
    guard(|| unsafe {
        handing_out(handler, context, |give| {
            give(Answer::Odds(solve(solver, question)?.into()).to_json().to_string().into())
        })
    })
}

/// The best lines in one suit, for at least 1 trick, at least 2, and so on.
#[repr(C)]
pub struct sg_suit_odds {
    /// The length of the longer holding.
    pub tricks: u8,
    /// The chance of each line.
    pub chances: [f64; 13],
    /// Each in words, ending in a zero. It is empty where no line succeeds.
    pub lines: [[c_char; 1024]; 13],
}

/// One suit by itself, from two holdings such as "AJTxx" and "Kxxx", as from `setrograde odds --suit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_solve_suit(
    north: *const c_char,
    south: *const c_char,
    odds: *mut sg_suit_odds,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let lines = Combination::parse(text(north)?, text(south)?)?.odds().lines;
        let words = |place: usize| lines.get(place).map_or("", |line| &line.words).bytes();
        let found = sg_suit_odds {
            tricks: lines.len() as u8,
            chances: padded(lines.iter().map(|line| line.chance)),
            lines: std::array::from_fn(|place| padded(words(place).take(1023).map(|byte| byte as c_char))),
        };
        write(odds, found)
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
