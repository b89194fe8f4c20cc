//! Winners that the leader's side cashes from the top, without losing the lead. Counts are [tallies](super::tally).

use super::tally::{lanes_reaching, lanes_with, top_runs};
use crate::lanes::{ACES, LANES, lane, lowest, top};

/// One player's cards.
#[derive(Clone, Copy)]
pub struct Hand {
    pub cards: u64,
    pub lengths: u64,
}

/// The leader's side, as the player on lead sees it.
#[derive(Clone, Copy)]
pub struct Side {
    pub own: Hand,
    pub partner: Hand,
    /// The longer opponent's.
    pub opponents_lengths: u64,
    /// The top cards that the two hands hold between them.
    pub tops: u64,
}

/// How a side's top cards are cashed, where partner has some. Each round is won by one of them, with a lower card under it.
pub struct Sharing {
    /// The cards that win. There are no more than the longer hand has cards.
    pub tops: u64,
    /// The lanes in which partner can win his share first, and then give the lead back to a hand that is as long.
    pub round_trips: u64,
    /// The others in which he follows to every round. He can win the last ones, once he has the lead.
    pub partners: u64,
    /// Those of them in which he can be given the lead.
    pub entries: u64,
}

impl Side {
    #[inline(always)]
    pub fn turned_round(self) -> Side {
        Side { own: self.partner, partner: self.own, ..self }
    }

    /// With at most so many rounds of each suit.
    #[inline(always)]
    pub fn sharing(&self, rounds: u64) -> Sharing {
        let Side { own, partner, .. } = self;
        let tops = self.tops & rounds & (own.lengths | partner.lengths);
        let shared = lanes_with(partner.cards & tops);
        let can_return = lanes_with(own.cards & tops) & lanes_with(partner.cards & !tops);
        let round_trips = shared & can_return & lanes_reaching(own.lengths, partner.lengths);
        let partners = shared & !round_trips & lanes_reaching(partner.lengths, tops);
        Sharing { tops, round_trips, partners, entries: partners & lanes_with(own.cards & !tops) }
    }

    /// The ranks that matter, if `need` tricks can be cashed with at most so many rounds of each suit. The player on lead
    /// cashes his own winners, and then crosses to his partner's.
    #[inline(always)]
    pub fn cash(&self, rounds: u64, need: i32) -> Option<u64> {
        let Side { own, partner, opponents_lengths, .. } = *self;
        // Once the top cards have drawn everyone else's, the low cards win too.
        let own_tops = top_runs(own.cards);
        let others_lengths = opponents_lengths | partner.lengths;
        let alone = (own_tops | (own.lengths & lanes_reaching(own_tops, others_lengths))) & rounds;

        let sharing = self.sharing(rounds);
        let ways_across = sharing.entries | sharing.round_trips;
        let shared = if ways_across == 0 { 0 } else { sharing.partners | sharing.round_trips };
        let others_in_last_round = (own.lengths & sharing.partners) | (partner.lengths & sharing.round_trips);
        let draws_all = lanes_reaching(sharing.tops, opponents_lengths | others_in_last_round);
        let low_winners = (own.lengths | partner.lengths) & draws_all;
        let together = (alone & !shared) | ((sharing.tops | low_winners) & rounds & shared);
        if (together.count_ones() as i32) < need {
            return None;
        }

        let mut plan = Plan { tricks: alone, depths: alone & others_lengths, ranks: 0, need };
        if (alone.count_ones() as i32) < need {
            plan.tricks = together;
            // The way across is counted first, so that its ranks are always among those that matter.
            plan.count_shared(lane(lowest(ways_across)), sharing.tops);
            while plan.need > 0 && plan.tricks & shared != 0 {
                plan.count_shared(lane(lowest(plan.tricks & shared)), sharing.tops);
            }
        }
        Some(plan.count_own())
    }

    /// The ranks that matter, if with no trumps it cannot take all `tricks`: the suits whose top cards it has are too
    /// short. An opponent keeps his top cards until one of those suits is led. He cannot be squeezed out of two of them,
    /// since at the last trick but one he sees which hand will lead, and what.
    #[inline(always)]
    pub fn falls_short(&self, opponents: [u64; 2], tricks: i32) -> Option<u64> {
        let longer_lengths = self.own.lengths | self.partner.lengths;
        let stoppers = longer_lengths & ACES & !self.tops;
        let rounds = (longer_lengths & lanes_with(self.tops)).count_ones() as i32;
        let most_stoppers = (opponents[0] & stoppers).count_ones().max((opponents[1] & stoppers).count_ones());
        (rounds < tricks && most_stoppers <= 2).then_some(stoppers)
    }
}

/// Enough winners, as they are counted.
struct Plan {
    /// Those that are not yet counted.
    tricks: u64,
    /// The most top cards that matter to the winners of the player on lead.
    depths: u64,
    /// Those that matter so far.
    ranks: u64,
    /// How many more tricks are wanted.
    need: i32,
}

impl Plan {
    #[inline(always)]
    fn count_shared(&mut self, lane: u64, tops: u64) {
        self.ranks |= tops & lane;
        self.need -= (self.tricks & lane).count_ones() as i32;
        self.tricks &= !lane;
    }

    /// Counts winners of the player on lead until there are enough, and gives all the ranks that matter.
    #[inline(always)]
    fn count_own(mut self) -> u64 {
        for suit in 0..4 {
            let tricks = self.tricks & lane(1 << (16 * suit));
            self.ranks |= tricks & self.depths & (top(self.need.max(0), 0) * LANES);
            self.need -= tricks.count_ones() as i32;
        }
        self.ranks
    }
}
