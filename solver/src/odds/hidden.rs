//! A position in which some hands cannot be seen.

use super::evidence::Choice;
use super::{Condition, Measure};
use setrograde_games::bridge::{Card, Cards, Deal, Position, Seat, Strain, Suit};
use setrograde_probe::{Error, Result};

/// The hands that are seen, the cards that are not, and what the play and the auction have told of those.
#[derive(Clone, Debug)]
pub struct HiddenPosition {
    /// Each seat's cards before the play, as far as they are known. Of a hidden hand, those are the ones that it played.
    pub(super) dealt: [Cards; 4],
    /// How many cards each hand had then.
    pub(super) length: u8,
    /// The user's, and one for each void that was shown.
    pub(super) conditions: Vec<Condition>,
    /// Each card that a hidden hand has played.
    pub(super) choices: Vec<Choice>,
    pub(super) hidden_seats: Vec<Seat>,
    /// The unseen cards that are not yet played.
    pub(super) hidden: Cards,
    /// Who has shown out, by seat and then by suit.
    pub(super) voids: [[bool; 4]; 4],
    /// The tricks taken by North-South, and by East-West.
    won: [u8; 2],
    pub(super) first_leader: Seat,
    pub(super) play: Vec<Card>,
    /// It has no hands, and serves to tell whose turn it is.
    now: Position,
}

fn refuse<T>(message: String) -> Result<T> {
    Err(Error::input(message))
}

impl HiddenPosition {
    /// The empty hands of `known` are hidden, and share the `hidden` cards. If the others have 13 cards, `None` stands for
    /// the rest of the pack. `played` starts with `leader`'s card, and its cards need not be listed anywhere else.
    ///
    /// # Errors
    /// If the cards do not make four equal hands, or the play is not legal.
    pub fn new(known: Deal, hidden: Option<Cards>, strain: Strain, leader: Seat, played: &[Card]) -> Result<Self> {
        let nobody = Position::new(Deal::new([Cards::NONE; 4])?, strain, leader)?;
        let mut position = HiddenPosition {
            dealt: Seat::ALL.map(|seat| known.hand(seat)),
            length: 0,
            conditions: Vec::new(),
            choices: Vec::new(),
            voids: [[false; 4]; 4],
            won: [0; 2],
            hidden_seats: Seat::ALL.into_iter().filter(|&seat| known.hand(seat).is_empty()).collect(),
            hidden: hidden.unwrap_or(Cards::NONE),
            first_leader: leader,
            play: Vec::new(),
            now: nobody,
        };
        if let Some(card) = (position.hidden & known.cards()).iter().next() {
            return refuse(format!("{card} is both in a hand and among the hidden cards: remove one of them"));
        }
        for &card in played {
            position.follow(card)?;
        }
        position.share_out(hidden.is_some())?;
        Ok(position)
    }

    /// Plays a card, if it is legal as far as can be seen.
    pub(super) fn follow(&mut self, card: Card) -> Result<()> {
        let mover = self.mover();
        let name = mover.name();
        let holder = Seat::ALL.into_iter().find(|&seat| self.dealt[seat as usize].contains(card));
        if self.play.contains(&card) {
            return refuse(format!("{card} is played twice: list each played card once"));
        }
        if holder.is_some_and(|holder| holder != mover) || self.hidden.contains(card) && !self.is_hidden(mover) {
            let remedy = "check the leader, and list the cards in the order of play";
            return refuse(format!("{name} is to play, but does not hold {card}: {remedy}"));
        }
        let led = self.table().first().map(|led| led.suit()).filter(|&led| led != card.suit());
        let hand = self.dealt[mover as usize];
        let unplayed = hand - self.play.iter().copied().collect();
        if self.voids[mover as usize][card.suit() as usize] {
            return refuse(format!("{name} plays {card} after showing out of {}: check the play", card.suit().name()));
        }
        if let Some(led) = led
            && !unplayed.in_suit(led).is_empty()
        {
            return refuse(format!(
                "{card} is a revoke: {} were led and {name} holds one, so must follow suit",
                led.name()
            ));
        }
        self.follow_unchecked(card);
        Ok(())
    }

    /// Gives a card to its player, and notes what it shows.
    pub(super) fn follow_unchecked(&mut self, card: Card) {
        let mover = self.mover();
        let hand = self.dealt[mover as usize];
        let led = self.table().first().map(|led| led.suit()).filter(|&led| led != card.suit());
        if let Some(led) = led
            && !std::mem::replace(&mut self.voids[mover as usize][led as usize], true)
        {
            let length = hand.in_suit(led).len() as u8;
            self.conditions.push(Condition::count(mover, Measure::Length(led), length..=length));
        }
        if self.is_hidden(mover) {
            let gone = self.play[..self.play.len() - self.table().len()].iter().copied().collect();
            self.choices.push(Choice { seat: mover, card, gone, is_partner_hidden: self.is_hidden(mover.after(2)) });
        }
        self.dealt[mover as usize] = hand | card.into();
        self.hidden = self.hidden - card.into();
        self.play.push(card);
        self.now = self.now.play_unchecked(card);
        if self.table().is_empty() {
            self.won[self.leader() as usize % 2] += 1;
        }
    }

    /// Finds the length of the hands, and checks that the hidden cards fill them.
    fn share_out(&mut self, are_listed: bool) -> Result<()> {
        let length_of = |seat: Seat| self.dealt[seat as usize].len();
        let seen: Vec<Seat> = Seat::ALL.into_iter().filter(|&seat| !self.is_hidden(seat)).collect();
        let Some(length) = seen.first().map(|&seat| length_of(seat)) else {
            return refuse("every hand is hidden: give at least one".into());
        };
        if length > 13 || seen.iter().any(|&seat| length_of(seat) != length) {
            let lengths: Vec<String> =
                seen.iter().map(|&seat| format!("{} {}", seat.name(), length_of(seat))).collect();
            let remedy = "give each the same number, at most 13, counting any card already played";
            return refuse(format!("the hands are unequal or too long ({} cards): {remedy}", lengths.join(", ")));
        }
        if self.play.len() >= 4 * length {
            return refuse("no card is left to play: list fewer played cards".into());
        }
        let placed = self.dealt.iter().fold(Cards::NONE, |all, &hand| all | hand);
        let wanted = 4 * length - placed.len();
        if !are_listed && length == 13 {
            self.hidden = Cards::PACK - placed;
        } else if !are_listed && wanted > 0 {
            return refuse(format!("an ending needs its hidden cards: list all {wanted} with --hidden, as one hand"));
        }
        if self.hidden.len() != wanted {
            let given = self.hidden.len();
            return refuse(format!(
                "the hidden hands need {wanted} unplayed cards, and {given} are given: check the list"
            ));
        }
        self.length = length as u8;
        Ok(())
    }

    /// The same position, with only the layouts that meet these conditions too.
    #[must_use]
    pub fn given(mut self, conditions: impl IntoIterator<Item = Condition>) -> Self {
        self.conditions.extend(conditions.into_iter().flat_map(Condition::into_parts));
        self
    }

    /// The same hands in another contract. No card may have been played.
    pub(super) fn opened_by(&self, strain: Strain, leader: Seat) -> Result<Self> {
        Ok(HiddenPosition {
            first_leader: leader,
            now: Position::new(*self.now.deal(), strain, leader)?,
            ..self.clone()
        })
    }

    /// Whether a player's hand is hidden.
    pub fn is_hidden(&self, seat: Seat) -> bool {
        self.hidden_seats.contains(&seat)
    }

    /// The cards that a player is seen to hold now. A hidden hand has none.
    pub fn hand(&self, seat: Seat) -> Cards {
        self.dealt[seat as usize] - self.play.iter().copied().collect()
    }

    /// The cards that the hidden hands share now.
    pub fn hidden(&self) -> Cards {
        self.hidden
    }

    /// The strain.
    pub fn strain(&self) -> Strain {
        self.now.strain()
    }

    /// Who led, or is to lead, to this trick.
    pub fn leader(&self) -> Seat {
        self.now.leader()
    }

    /// Who is to play.
    pub fn mover(&self) -> Seat {
        self.now.mover()
    }

    /// The cards on the table, the leader's first.
    pub fn table(&self) -> &[Card] {
        self.now.table()
    }

    /// The tricks left, counting the one in progress.
    pub fn tricks(&self) -> u8 {
        self.length - (self.play.len() / 4) as u8
    }

    /// The cards that the mover may play, or none if that hand is hidden.
    pub fn legal_cards(&self) -> Cards {
        let hand = self.hand(self.mover());
        let led: Option<Suit> = self.table().first().map(|led| led.suit());
        led.map(|led| hand.in_suit(led)).filter(|cards| !cards.is_empty()).unwrap_or(hand)
    }

    /// The tricks that a player's side has taken in the cards played.
    pub fn won(&self, seat: Seat) -> u8 {
        self.won[seat as usize % 2]
    }

    /// North or East, if that side's hands are seen and the other's are hidden.
    pub fn seen_side(&self) -> Option<Seat> {
        [Seat::North, Seat::East]
            .into_iter()
            .find(|&side| Seat::ALL.into_iter().all(|seat| self.is_hidden(seat) != seat.sides_with(side)))
    }

    /// The hidden cards whose holder matters to a condition.
    pub(super) fn watched(&self) -> Cards {
        self.conditions.iter().fold(Cards::NONE, |all, condition| all | condition.watched()) & self.hidden
    }

    /// The position in one layout, from its hands before the play.
    pub(super) fn in_layout(&self, hands: [Cards; 4]) -> Result<Position> {
        Ok(Position::after(Deal::new(hands)?, self.strain(), self.first_leader, &self.play)?)
    }
}
