//! The cards that may come next, in some layout that fits the play and the conditions.

use super::layouts::Layouts;
use super::{Condition, HiddenPosition, Request};
use setrograde_games::bridge::{Card, Cards, Suit};
use setrograde_probe::Result;

impl HiddenPosition {
    /// The cards that the mover might play. For a hidden hand, those are the hidden cards that are legal in some layout.
    /// With three hands hidden it heeds only shapes and conditions on one suit, since others can take seconds to count.
    ///
    /// # Errors
    /// If no layout fits.
    pub fn possible_cards(&self) -> Result<Cards> {
        let mut position = self.clone();
        if self.hidden_seats.len() > 2 {
            let is_quick = |condition: &Condition| condition.only_suit().is_some() || condition.watched().is_empty();
            position.conditions.retain(is_quick);
        }
        // To weigh the layouts would only take time.
        position.choices.clear();
        let request = Request::default();
        Layouts::new(&position, &request)?;
        if !self.is_hidden(self.mover()) {
            return Ok(self.legal_cards());
        }
        let is_possible = |card: &Card| {
            let mut next = position.clone();
            let is_legal = next.follow(*card).is_ok();
            next.choices.clear();
            is_legal && Layouts::new(&next, &request).is_ok()
        };
        let watched = position.watched();
        let mut possible: Cards = watched.iter().filter(is_possible).collect();
        for suit in Suit::ALL {
            // No condition tells these apart, so one stands for all.
            let alike = (self.hidden - watched).in_suit(suit);
            if alike.iter().next().as_ref().is_some_and(is_possible) {
                possible = possible | alike;
            }
        }
        Ok(possible)
    }
}
