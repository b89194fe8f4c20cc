//! Following the cards that were played.

use super::field::Field;
use crate::bridge::{Card, Position, Seat};

/// How the cards of a trick are listed.
#[derive(Clone, Copy)]
pub enum Order {
    AsPlayed,
    /// As in PBN: each seat has a column, clockwise from this one.
    BySeat(Seat),
}

/// The cards up to the first that is unknown or not legal.
pub struct Followed {
    pub cards: Vec<Card>,
    /// Why the rest are not followed, if there are any.
    pub fault: Option<Field>,
}

/// A card that is not known, or not yet played.
pub fn is_gap(word: &Field) -> bool {
    word.text.chars().all(|letter| "-+".contains(letter))
}

impl Followed {
    pub fn new(mut position: Position, words: &[Field], order: Order) -> Followed {
        let mut cards = Vec::new();
        let fault = loop {
            let place = match order {
                Order::AsPlayed => cards.len(),
                Order::BySeat(first) => cards.len() / 4 * 4 + (position.mover() as usize + 4 - first as usize) % 4,
            };
            let Some(word) = words.get(place).filter(|word| !is_gap(word)) else {
                let more = words.iter().filter(|word| !is_gap(word)).count() - cards.len();
                let text = format!("the next is not given, so the {more} after it are passed over");
                break words.get(place).or(words.last()).filter(|_| more > 0).map(|word| Field { text, at: word.at });
            };
            match word.text.parse().and_then(|card| Ok((card, position.play(card)?))) {
                Ok((card, after)) => {
                    cards.push(card);
                    position = after;
                }
                Err(error) => break Some(Field { text: error.to_string(), at: word.at }),
            }
        };
        Followed { cards, fault }
    }

    pub fn is_whole(&self) -> bool {
        self.fault.is_none()
    }
}
