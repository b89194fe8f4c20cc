//! Restricted choice: the cards that hidden hands have played make some layouts likelier than others.
//!
//! A player's cards are *equal* if nothing lies between them but cards of earlier tricks, or of a hidden partner. He is
//! taken to choose among equal cards at random, and his choice of suit, or of high or low, to tell nothing. So a layout's
//! *weight* is the product, over the cards played, of one over the number of equals that he chose from:
//!
//! ```text
//! East has played the queen, and the jack is out      East had the queen alone     weight 1
//!                                                     East had queen and jack      weight 1/2
//! ```

use setrograde_games::bridge::{Card, Cards, Seat, Suit};

/// A card that a hidden hand played.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub seat: Seat,
    pub card: Card,
    /// The cards of earlier tricks.
    pub gone: Cards,
    pub is_partner_hidden: bool,
}

impl Choice {
    /// How many equal cards there were to choose from, with the hands as they were dealt.
    fn equals(&self, hands: &[Cards; 4]) -> u32 {
        let held = |places: usize| (hands[self.seat.after(places) as usize] - self.gone).holding(self.card.suit());
        let between = u32::from(held(1) | held(3) | if self.is_partner_hidden { 0 } else { held(2) });
        let below = (1 << self.card.rank()) - 1;
        let above = between & !below;
        // With no card above, this wraps round to every rank.
        let under_next_above = (above & above.wrapping_neg()).wrapping_sub(1);
        let next_below = ((between & below) | 1).ilog2();
        ((u32::from(held(0)) & under_next_above) >> next_below).count_ones()
    }
}

/// What one suit contributes to a layout's weight.
pub fn suit_weight(choices: &[Choice], suit: Suit, hands: &[Cards; 4]) -> f64 {
    let in_suit = choices.iter().filter(|choice| choice.card.suit() == suit);
    1.0 / in_suit.map(|choice| f64::from(choice.equals(hands))).product::<f64>()
}

/// The weight of the layout with these hands, as they were dealt.
pub fn weight(choices: &[Choice], hands: &[Cards; 4]) -> f64 {
    Suit::ALL.into_iter().map(|suit| suit_weight(choices, suit, hands)).product()
}
