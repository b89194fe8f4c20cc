//! A Bridge position as a player fills it in, and which field is to blame if it is refused.

use super::hidden::Ranked;
use crate::answers::{BridgeBoard, Trick};
use crate::requests::Question;
use setrograde_probe::Error;
use setrograde_probe::bridge::{Card, Cards, Deal, Position, Seat, Sketch, Strain};
use setrograde_solver::odds::{Condition, HiddenPosition};

const SEAT_FIELDS: [&str; 4] = ["north", "east", "south", "west"];

/// A refusal, with the fields that caused it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// What is wrong.
    pub error: Error,
    /// Their names, such as `deal`, `east` or `played`.
    pub fields: Vec<String>,
}

impl Fault {
    /// For `map_err`: blames one field.
    pub fn of<E: Into<Error>>(field: &str) -> impl Fn(E) -> Fault {
        move |error| Fault { error: error.into(), fields: vec![field.into()] }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        fault.error
    }
}

type Result<T> = std::result::Result<T, Fault>;

/// A Bridge position that may have x's or hidden hands.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BridgeForm<'a> {
    /// The deal, the strain, the leader and the play.
    pub question: Question<'a>,
    /// In place of the deal: each hand by itself, clockwise from North, as [`Sketch::of_hands`] reads them.
    pub hands: Option<[&'a str; 4]>,
    /// The cards that the hidden hands share, unless those are the rest of the pack.
    pub hidden: Option<&'a str>,
    /// A [list of conditions](Condition::parse_list) on the hidden hands.
    pub given: &'a str,
}

/// Some play, followed without a look at the hands.
struct Play {
    cards: Vec<Card>,
    first_leader: Seat,
    /// What each seat has played.
    by_seat: [Cards; 4],
    tricks: Vec<Trick>,
    /// It has no hands, and holds the trick in progress.
    now: Position,
}

impl Play {
    fn follow(strain: Strain, first_leader: Seat, cards: Vec<Card>) -> setrograde_probe::Result<Play> {
        let mut now = Position::new(Deal::new([Cards::NONE; 4])?, strain, first_leader)?;
        let mut by_seat = [Cards::NONE; 4];
        let mut tricks = Vec::new();
        for &card in &cards {
            let next = now.play_unchecked(card);
            by_seat[now.mover() as usize] = by_seat[now.mover() as usize] | card.into();
            if let &[first, second, third] = now.table() {
                tricks.push(Trick { leader: now.leader(), cards: [first, second, third, card], winner: next.leader() });
            }
            now = next;
        }
        Ok(Play { cards, first_leader, by_seat, tricks, now })
    }

    fn all(&self) -> Cards {
        self.cards.iter().copied().collect()
    }

    /// A board with every card named and seen, and none to play.
    fn board(&self, start: Deal) -> BridgeBoard {
        BridgeBoard {
            start,
            small: Cards::NONE,
            hidden: None,
            strain: self.now.strain(),
            tricks: self.tricks.clone(),
            leader: self.now.leader(),
            table: self.now.table().into(),
            legal: Cards::NONE,
        }
    }
}

/// The hands that have not the usual length. If two lengths are as usual, either may be the slip.
fn odd_seats(seats: &[Seat], length: impl Fn(Seat) -> usize) -> Vec<Seat> {
    let support = |seat: Seat| {
        let alike = seats.iter().filter(|&&other| length(other) == length(seat)).count();
        (alike, length(seat) == 13)
    };
    let most = seats.iter().map(|&seat| support(seat)).max();
    let usual: Vec<usize> =
        seats.iter().filter(|&&seat| Some(support(seat)) == most).map(|&seat| length(seat)).collect();
    let is_odd = |&seat: &Seat| length(seat) > 13 || usual.iter().any(|&usual| usual != length(seat));
    seats.iter().copied().filter(is_odd).collect()
}

fn seats_where(holds: impl Fn(Seat) -> bool) -> Vec<Seat> {
    Seat::ALL.into_iter().filter(|&seat| holds(seat)).collect()
}

impl<'a> BridgeForm<'a> {
    /// With only what a question has.
    pub fn of(question: Question<'a>) -> BridgeForm<'a> {
        BridgeForm { question, ..BridgeForm::default() }
    }

    /// The position as it is drawn. An empty hand is hidden, unless the play accounts for all of its cards.
    ///
    /// # Errors
    /// If a field is missing or misspelt, the hands are unequal, or the play is not legal.
    pub fn board(&self) -> Result<BridgeBoard> {
        let sketch = self.sketch()?;
        let strain = self.question.read_strain().map_err(Fault::of("strain"))?;
        let leader = self.question.read_leader().map_err(Fault::of("leader"))?;
        let play = self.question.read_played().and_then(|cards| Play::follow(strain, leader, cards));
        let play = play.map_err(Fault::of("played"))?;
        let deal = sketch.example(play.all()).map_err(Fault::of("played"))?;

        let hidden = self.hidden.filter(|cards| !cards.trim().is_empty());
        let has_hidden_hand = (1..4).contains(&seats_where(|seat| deal.hand(seat).is_empty()).len());
        match self.open_board(&sketch, deal, &play) {
            open if has_hidden_hand && (open.is_err() || hidden.is_some()) => self.hidden_board(&sketch, hidden, &play),
            open => open,
        }
    }

    fn fault_of_hands(&self, seats: &[Seat], error: impl Into<Error>) -> Fault {
        let fields = match self.hands {
            Some(_) => seats.iter().map(|&seat| SEAT_FIELDS[seat as usize].into()).collect(),
            None => vec!["deal".into()],
        };
        Fault { error: error.into(), fields }
    }

    fn sketch(&self) -> Result<Sketch> {
        let Some(hands) = self.hands else {
            return self.question.position.parse::<Sketch>().map_err(Fault::of("deal"));
        };
        // The fewest hands that are refused together are the ones to blame.
        let only = |seats: &[Seat]| {
            let chosen = Seat::ALL.map(|seat| if seats.contains(&seat) { hands[seat as usize] } else { "-" });
            Sketch::of_hands(chosen).map_err(|error| self.fault_of_hands(seats, error))
        };
        for seat in Seat::ALL {
            only(&[seat])?;
        }
        for (place, first) in Seat::ALL.into_iter().enumerate() {
            for &second in &Seat::ALL[place + 1..] {
                only(&[first, second])?;
            }
        }
        only(&Seat::ALL)
    }

    /// `deal` is an example of the sketch.
    fn open_board(&self, sketch: &Sketch, deal: Deal, play: &Play) -> Result<BridgeBoard> {
        let blame = |error| {
            let listed = play.all() & deal.cards();
            let is_muddled = play.all().len() < play.cards.len() || !listed.is_empty() && listed != play.all();
            let are_equal = odd_seats(&Seat::ALL, |seat| deal.hand(seat).len()).is_empty();
            if is_muddled || are_equal {
                return Fault::of("played")(error);
            }
            let unlisted = |seat: Seat| play.by_seat[seat as usize] - listed;
            self.fault_of_hands(&odd_seats(&Seat::ALL, |seat| (deal.hand(seat) | unlisted(seat)).len()), error)
        };
        let start = Position::before(deal, play.now.strain(), play.first_leader, &play.cards).map_err(blame)?;
        let now = play.cards.iter().try_fold(start, |now, &card| now.play(card)).map_err(Fault::of("played"))?;
        let small = deal.cards() - sketch.named().cards();
        let legal = if small.is_empty() { now.legal_cards() } else { Cards::NONE };
        Ok(BridgeBoard { small, legal, ..play.board(*start.deal()) })
    }

    fn hidden_board(&self, sketch: &Sketch, hidden: Option<&str>, play: &Play) -> Result<BridgeBoard> {
        let ranked = Ranked::new(sketch, hidden, play.now.strain(), play.first_leader, &play.cards);
        let Ranked { known, hidden } = ranked.map_err(Fault::of("hidden"))?;
        let after = |cards: &[Card]| HiddenPosition::new(known, hidden, play.now.strain(), play.first_leader, cards);
        let dealt = |seat: Seat| match known.hand(seat) {
            hand if hand.is_empty() => hand,
            hand => hand | play.by_seat[seat as usize],
        };
        let board = |hidden: Cards, legal: Cards| {
            let start = Deal::new(Seat::ALL.map(dealt)).map_err(Fault::of("played"))?;
            Ok(BridgeBoard { hidden: Some(hidden), legal, ..play.board(start) })
        };
        // A hidden position must have a card left to play, but a board need not.
        let is_last = |(last, earlier): (&Card, &[Card])| {
            after(earlier).is_ok_and(|before| {
                let is_last_turn = before.tricks() == 1 && before.table().len() == 3;
                is_last_turn && before.possible_cards().is_ok_and(|cards| cards.contains(*last))
            })
        };
        let position = match after(&play.cards) {
            Ok(position) => position,
            Err(_) if play.cards.split_last().is_some_and(is_last) => return board(Cards::NONE, Cards::NONE),
            Err(error) => {
                let Err(without_play) = after(&[]) else { return Err(Fault::of("played")(error)) };
                let unlisted = play.all() - known.cards() - hidden.unwrap_or(Cards::NONE);
                // Unless the play brings cards of its own, the lists are wrong whatever it is.
                let error = if unlisted.is_empty() { without_play } else { error };
                return Err(self.fault_of_lists(&known, hidden, unlisted, play, error));
            }
        };
        let conditions = Condition::parse_list(self.given).map_err(Fault::of("given"))?;
        position.possible_cards().map_err(Fault::of("played"))?;
        let position = position.given(conditions);
        board(position.hidden(), position.possible_cards().map_err(Fault::of("given"))?)
    }

    /// Blames the hands that are seen, or the hidden cards. `unlisted` are the played cards that neither has.
    fn fault_of_lists(&self, known: &Deal, hidden: Option<Cards>, unlisted: Cards, play: &Play, error: Error) -> Fault {
        let hidden = hidden.unwrap_or(Cards::NONE);
        let sharing = seats_where(|seat| !(known.hand(seat) & hidden).is_empty());
        if !sharing.is_empty() {
            let mut fault = self.fault_of_hands(&sharing, error);
            fault.fields.push("hidden".into());
            return fault;
        }
        let seen = seats_where(|seat| !known.hand(seat).is_empty());
        let length = |seat: Seat| (known.hand(seat) | play.by_seat[seat as usize] & unlisted).len();
        let odd = odd_seats(&seen, length);
        let cards = (known.cards() | hidden | unlisted).len();
        match seen.first().map(|&seat| length(seat)) {
            _ if !odd.is_empty() => self.fault_of_hands(&odd, error),
            Some(length) if cards == 4 * length || length == 13 && hidden.is_empty() => Fault::of("played")(error),
            _ => Fault::of("hidden")(error),
        }
    }
}
