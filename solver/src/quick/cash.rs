//! Winners that the leader's side cashes from the top, without losing the lead.

use crate::lanes::{suit_shift, top, top_run};
use crate::layout::Layout;

/// No suit has more rounds.
pub const UNLIMITED: i32 = 13;

/// How many tricks may be counted.
pub struct Limits {
    /// In each suit, before an opponent could ruff.
    pub rounds: [i32; 4],
    /// In all suits together.
    pub total: i32,
}

impl Limits {
    #[inline(always)]
    pub fn without_ruffs(layout: &Layout) -> Limits {
        Limits { rounds: [UNLIMITED; 4], total: layout.tricks }
    }
}

/// The tricks that one suit gives.
#[derive(Clone, Copy, Default)]
struct Winners {
    tricks: i32,
    /// The most top cards that matter.
    depth: i32,
    /// Whether both hands' cards are counted. Then all of `depth` matters, however few of the tricks are needed.
    is_shared: bool,
}

impl Winners {
    /// How many top cards matter, where `need` more tricks are wanted.
    #[inline(always)]
    fn depth_for(self, need: i32) -> i32 {
        if self.is_shared { self.depth } else { self.depth.min(self.tricks).min(need) }
    }
}

#[inline(always)]
fn total(suits: &[Winners; 4]) -> i32 {
    suits.iter().map(|winners| winners.tricks).sum()
}

/// The ranks that matter, if `need` tricks can be cashed. The seat `on_lead`, 0 or 2, cashes its own winners, and then
/// crosses to its partner's.
#[inline(always)]
pub fn cash(layout: &Layout, on_lead: usize, limits: Limits, need: i32) -> Option<u64> {
    if need > limits.total {
        return None;
    }
    let partner = on_lead ^ 2;
    let own_hand = layout.hands[on_lead];
    let both_hands = own_hand | layout.hands[partner];

    // Each suit's winners without partner's help, and with it.
    let mut alone = [Winners::default(); 4];
    let mut together = [Winners::default(); 4];
    // The first suit in which the lead can pass to partner.
    let mut entry = None;
    for (suit, limit) in limits.rounds.into_iter().enumerate() {
        let shift = suit_shift(suit);
        let own_length = layout.length(on_lead, shift);
        let partners_length = layout.length(partner, shift);
        let opponents_length = layout.length(1, shift).max(layout.length(3, shift));

        // Once the top cards have drawn everyone else's, the low cards win too.
        let own_tops = top_run(own_hand, shift);
        let others_length = opponents_length.max(partners_length);
        let own_tricks = if own_tops >= others_length { own_length } else { own_tops };
        alone[suit] = Winners { tricks: own_tricks.min(limit), depth: others_length, is_shared: false };
        together[suit] = alone[suit];

        // Partner's winners count if partner has low cards to play under ours.
        let shared_tops = top_run(both_hands, shift);
        let own_share = (own_hand & top(shared_tops, shift)).count_ones() as i32;
        if shared_tops > own_share && partners_length >= shared_tops {
            let draws_all = shared_tops >= opponents_length.max(own_length);
            let tricks = if draws_all { partners_length } else { shared_tops }.min(limit);
            if tricks > own_share {
                together[suit] = Winners { tricks, depth: shared_tops, is_shared: true };
                let has_card_to_cross = own_length > own_share;
                if has_card_to_cross {
                    entry = entry.or(Some(suit));
                }
            }
        }
    }

    let plan = match entry {
        _ if total(&alone) >= need => Plan { suits: alone, first_suit: 0 },
        // The entry is counted first, so that its ranks are always among those that matter.
        Some(suit) if total(&together) >= need => Plan { suits: together, first_suit: suit },
        _ => return None,
    };
    Some(plan.ranks(need))
}

/// Enough winners, and the suit from which to count them.
struct Plan {
    suits: [Winners; 4],
    first_suit: usize,
}

impl Plan {
    /// The ranks that matter to the first `need` winners.
    #[inline(always)]
    fn ranks(&self, mut need: i32) -> u64 {
        let mut ranks = 0;
        for step in 0..4 {
            let suit = (self.first_suit + step) & 3;
            let winners = self.suits[suit];
            if need > 0 && winners.tricks > 0 {
                ranks |= top(winners.depth_for(need), suit_shift(suit));
                need -= winners.tricks;
            }
        }
        ranks
    }
}
