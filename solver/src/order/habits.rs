//! A few preferences that are added to the fitted weights.
//!
//! The weights judge each choice by itself. They cannot see that a player who always chooses alike meets the same
//! positions again, and finds them remembered. So these were tuned on the cards tried in whole deals. As for a weight, 32
//! is worth a factor of e.

/// A length counts once for each card.
pub struct Habits {
    pub lead_that_wins: i32,
    pub lead_lowest: i32,
    pub lead_to_partners_void: i32,
    pub lead_to_opponents_void: i32,
    pub lead_opponents_length: i32,
    pub follow_highest: i32,
    /// Against a ruff.
    pub discard: i32,
    pub discard_rank: i32,
    pub discard_own_length: i32,
    pub discard_partners_length: i32,
    pub discard_opponents_length: i32,
    /// For the number of the lane. Any fixed order of the suits would do.
    pub discard_suit: i32,
}

pub static WITHOUT_TRUMPS: Habits = Habits {
    lead_that_wins: 24,
    lead_lowest: -24,
    lead_to_partners_void: -24,
    lead_to_opponents_void: -48,
    lead_opponents_length: -8,
    follow_highest: -48,
    discard: 0,
    discard_rank: -8,
    discard_own_length: 36,
    discard_partners_length: -48,
    discard_opponents_length: 0,
    discard_suit: 0,
};

pub static WITH_TRUMPS: Habits = Habits {
    lead_that_wins: 0,
    lead_lowest: 0,
    lead_to_partners_void: 0,
    lead_to_opponents_void: -16,
    lead_opponents_length: 4,
    follow_highest: 0,
    discard: 32,
    discard_rank: -8,
    discard_own_length: 8,
    discard_partners_length: -20,
    discard_opponents_length: 12,
    discard_suit: -24,
};
