//! A line in a player's words: what it does while the defenders follow with small cards, and when a finesse loses.

use super::search::SuitSearch;
use super::state::{Defence, State, lowest};
use crate::odds::set::Set;

const RANKS: [&str; 13] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"];
const HANDS: [&str; 2] = ["North", "South"];
const TEN: u16 = 1 << 10;

fn name(card: u16) -> &'static str {
    RANKS[card.ilog2() as usize - 2]
}

/// A point in the line.
#[derive(Clone)]
struct Stage {
    state: State,
    /// The layouts that fit the play so far, and that the line must win.
    to_win: Set,
}

impl Stage {
    /// The first of declarer's cards after which the line can still win all that it must.
    fn declare(&self, search: &mut SuitSearch, plays: Vec<(u16, State)>) -> Option<(u16, Stage)> {
        let mut keeps_all = |next: &State| search.front(next).matches(&(Set::all(self.to_win.cards()) - &self.to_win));
        let (card, state) = plays.into_iter().find(|(_, next)| keeps_all(next))?;
        Some((card, Stage { state, to_win: self.to_win.clone() }))
    }

    /// What a defender may do in those layouts, from his lowest card up.
    fn defences(&self) -> impl Iterator<Item = (Defence, Stage)> {
        let each = self
            .state
            .defences()
            .map(|(defence, state)| (defence, Stage { state, to_win: defence.after(&self.to_win) }));
        each.filter(|(_, next)| !next.to_win.is_empty())
    }
}

fn defender(defence: Defence) -> &'static str {
    if defence.is_wests { "West" } else { "East" }
}

/// One trick of the line, as far as declarer's second card.
struct Round {
    /// Before the lead.
    start: State,
    leader: usize,
    lead: u16,
    second: u16,
    third: u16,
    played: Stage,
}

impl Round {
    /// There is none if second hand must show out, for all is then known.
    fn of(search: &mut SuitSearch, stage: &Stage) -> Option<Round> {
        let start = stage.state;
        let mut leads = start.plays();
        // Where it costs nothing, a player cashes first, from the shorter hand. Else he leads towards his best cards.
        leads.sort_by_key(|&(card, next)| match start.is_winner(card) {
            true => (0, start.hands[next.leader].count_ones()),
            false => (1, u32::from(start.hands[next.leader] > start.hands[1 - next.leader])),
        });
        let (lead, led) = stage.declare(search, leads)?;
        let (second, followed) = led.defences().next().filter(|(second, _)| second.card != 0)?;
        let mut thirds = followed.state.plays();
        if lead < TEN && !start.is_winner(lead) {
            thirds.reverse();
        }
        let (third, played) = followed.declare(search, thirds)?;
        Some(Round { start, leader: led.state.leader, lead, second: second.card, third, played })
    }

    fn words(&self) -> String {
        let Round { start, leader, lead, second, third, .. } = *self;
        let from = HANDS[leader];
        let is_low = lead < TEN && lead == lowest(start.hands[leader]);
        let led = if is_low { "low".into() } else { format!("the {}", name(lead)) };
        if start.is_winner(lead) && third < lead {
            format!("cash the {}", name(lead))
        } else if lead.max(third) < second {
            "duck a round".into()
        } else if third > lead {
            format!("lead {led} from {from} to the {}", name(third))
        } else if third == 0 {
            format!("lead the {} from {from}", name(lead))
        } else {
            format!("lead the {} from {from} and play low", name(lead))
        }
    }

    /// What leads on to the next trick, unless only top cards are left to cash.
    fn sequel(&self, is_first: bool) -> Option<(String, Stage)> {
        let small = self.played.state.defences().next().map_or(0, |(defence, _)| defence.card);
        let is_telling = |(fourth, next): &(Defence, Stage)| !next.state.is_sure() && (is_first || fourth.card != 0);
        let (fourth, next) = self.played.defences().find(is_telling)?;
        let link = match fourth.card {
            card if card == small => ", then ".into(),
            0 => format!(". If {} shows out, ", defender(fourth)),
            card if card > self.lead.max(self.third) => format!(". If that loses to the {}, ", name(card)),
            card => format!(". If the {} falls, ", name(card)),
        };
        Some((link, next))
    }
}

/// `lost` is what one of the best lines from the `start` loses.
pub fn line(search: &mut SuitSearch, start: State, lost: &Set) -> String {
    if start.is_sure() {
        return "Cash the top cards.".into();
    }
    let mut words = String::new();
    let mut next = Some((String::new(), Stage { state: start, to_win: Set::all(lost.cards()) - lost }));
    while let Some((link, stage)) = next
        && let Some(round) = Round::of(search, &stage)
    {
        next = round.sequel(words.is_empty());
        words += &(link + &round.words());
    }
    match words.split_at_checked(1) {
        Some((first, rest)) => format!("{}{rest}.", first.to_uppercase()),
        None => "Lead towards the high cards.".into(),
    }
}
