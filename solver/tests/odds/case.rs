use fastrand::Rng;
use setrograde_games::bridge::{Card, Cards, Deal, Position, Seat, Strain};
use setrograde_solver::odds::{Condition, HiddenPosition};

/// A deal, and some legal play from it.
pub struct Case {
    pub start: Position,
    pub play: Vec<Card>,
}

impl Case {
    /// Half of the deals have only two suits, so that their ranks matter more.
    pub fn random(tricks: usize, played: usize, random: &mut Rng) -> Case {
        let suits = if tricks < 7 && random.bool() { 2 } else { 4 };
        let mut pack: Vec<Card> = Cards::PACK.iter().take(13 * suits).collect();
        random.shuffle(&mut pack);
        let deal = Deal::new(std::array::from_fn(|seat| pack[tricks * seat..][..tricks].iter().copied().collect()));
        let start = Position::new(deal.unwrap(), Strain::ALL[random.usize(..5)], Seat::ALL[random.usize(..4)]).unwrap();
        let mut position = start;
        let mut play = Vec::new();
        for _ in 0..played {
            let card = random.choice(Vec::from_iter(position.legal_cards().iter())).unwrap();
            position = position.play(card).unwrap();
            play.push(card);
        }
        Case { start, play }
    }

    pub fn hiding(&self, seats: &[Seat]) -> HiddenPosition {
        let deal = self.start.deal();
        let known =
            Deal::new(Seat::ALL.map(|seat| if seats.contains(&seat) { Cards::NONE } else { deal.hand(seat) })).unwrap();
        let hidden = Some(deal.cards() - known.cards());
        HiddenPosition::new(known, hidden, self.start.strain(), self.start.leader(), &self.play).unwrap()
    }

    /// Every deal that moves only some cards among some seats, and the position after the play where that is legal.
    pub fn layouts(&self, cards: Cards, seats: &[Seat]) -> Vec<(Deal, Position)> {
        let length = usize::from(self.start.tricks());
        let mut deals = vec![Seat::ALL.map(|seat| self.start.deal().hand(seat) - cards)];
        for card in cards.iter() {
            let give = |mut hands: [Cards; 4], seat: Seat| {
                hands[seat as usize] = hands[seat as usize] | card.into();
                (hands[seat as usize].len() <= length).then_some(hands)
            };
            deals = deals.iter().flat_map(|&hands| seats.iter().filter_map(move |&seat| give(hands, seat))).collect();
        }
        let played =
            |deal| Some((deal, Position::after(deal, self.start.strain(), self.start.leader(), &self.play).ok()?));
        deals.into_iter().filter_map(|hands| played(Deal::new(hands).unwrap())).collect()
    }

    pub fn hidden_layouts(&self, seats: &[Seat]) -> Vec<(Deal, Position)> {
        self.layouts(seats.iter().flat_map(|&seat| self.start.deal().hand(seat).iter()).collect(), seats)
    }

    /// The chance that the hidden hands choose the cards that they did from among their equals.
    pub fn weight(&self, deal: Deal, hidden: &[Seat]) -> f64 {
        let mut position = Position::new(deal, self.start.strain(), self.start.leader()).unwrap();
        let mut weight = 1.0;
        for &card in &self.play {
            let mover = position.mover();
            let separates = |between: Card| {
                position.table().contains(&between)
                    && deal.holder(between).is_some_and(|seat| !seat.sides_with(mover) || !hidden.contains(&seat))
                    || position
                        .deal()
                        .holder(between)
                        .is_some_and(|seat| !seat.sides_with(mover) || !hidden.contains(&seat))
            };
            let is_equal = |other: &Card| {
                let ranks = card.rank().min(other.rank())..card.rank().max(other.rank());
                !ranks.map(|rank| Card::new(card.suit(), rank).unwrap()).any(separates)
            };
            if hidden.contains(&mover) {
                weight /= position.deal().hand(mover).in_suit(card.suit()).iter().filter(is_equal).count() as f64;
            }
            position = position.play(card).unwrap();
        }
        weight
    }
}

/// A whole deal, with West's lead.
pub fn whole(known: &str, strain: &str, played: &str, given: &str) -> HiddenPosition {
    let played = Card::parse_list(played).unwrap();
    let position = HiddenPosition::new(known.parse().unwrap(), None, strain.parse().unwrap(), Seat::West, &played);
    position.unwrap().given(Condition::parse_list(given).unwrap())
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, context: impl std::fmt::Debug) {
    assert!((found - expected).abs() < 1e-9, "{found} for {expected} in {context:?}");
}
