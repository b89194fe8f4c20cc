//! A plain forward search that reads no table: alpha-beta with a transposition table, driven by MTD(f).

use rustc_hash::FxHashMap;
use setrograde_games::bridge::{Card, Cards, Position, Seat, Suit};

/// The transposition table is emptied at this size, so that memory is bounded on any deal.
const MOST_ENTRIES: usize = 1 << 21;

/// Solves positions. Its table is keyed by the whole position, never by a hash alone.
pub struct Search {
    most_entries: usize,
    /// The least and the most that the leader's side can take, at the start of a trick.
    bounds: FxHashMap<([u32; 4], u8), (u8, u8)>,
}

impl Default for Search {
    fn default() -> Search {
        Search::with_most_entries(MOST_ENTRIES)
    }
}

impl Search {
    pub(super) fn with_most_entries(most_entries: usize) -> Search {
        Search { most_entries, bounds: FxHashMap::default() }
    }

    /// The tricks that the side to move takes.
    pub fn mover_tricks(&mut self, position: &Position) -> u8 {
        let mut least = 0;
        let mut most = position.tricks();
        let mut guess = position.tricks().div_ceil(2);
        while least < most {
            let target = guess.clamp(least + 1, most);
            (least, most) = if self.takes(position, target) { (target, most) } else { (least, target - 1) };
            guess = target;
        }
        least
    }

    /// Whether the side to move takes at least `target` tricks.
    fn takes(&mut self, position: &Position, target: u8) -> bool {
        let tricks = position.tricks();
        if target == 0 || target > tricks {
            return target == 0;
        }
        let key = position.table().is_empty().then(|| key(position));
        let (least, most) = key.and_then(|key| self.bounds.get(&key).copied()).unwrap_or((0, tricks));
        if target <= least || target > most {
            return target <= least;
        }
        let takes = distinct_cards(position).iter().any(|card| {
            let next = position.play_unchecked(card);
            if next.mover().sides_with(position.mover()) {
                self.takes(&next, target - 1)
            } else {
                !self.takes(&next, next.tricks() + 1 - target)
            }
        });
        if let Some(key) = key {
            if self.bounds.len() >= self.most_entries {
                self.bounds.clear();
            }
            self.bounds.insert(key, if takes { (target, most) } else { (least, target - 1) });
        }
        takes
    }
}

/// The holders of each suit's cards in order, then the strain and the leader.
fn key(position: &Position) -> ([u32; 4], u8) {
    let deal = position.deal();
    let holder = |card: Card| Seat::ALL.iter().take_while(|&&seat| !deal.hand(seat).contains(card)).count() as u32;
    let suits = Suit::ALL.map(|suit| deal.cards().in_suit(suit).iter().fold(1, |word, card| word << 2 | holder(card)));
    (suits, position.strain() as u8 * 4 + position.leader() as u8)
}

/// The legal cards, less each that comes straight below another of them among the cards still in play.
fn distinct_cards(position: &Position) -> Cards {
    let legal = position.legal_cards();
    let in_play = position.deal().cards() | position.table().iter().copied().collect();
    let is_distinct = |card: &Card| {
        let higher = in_play.holding(card.suit()) >> card.rank() & !1;
        higher & higher.wrapping_neg() & (legal.holding(card.suit()) >> card.rank()) == 0
    };
    legal.iter().filter(is_distinct).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bridge::deals::random_deal;

    fn minimax(position: &Position) -> u8 {
        let score = |card| {
            let next = position.play_unchecked(card);
            if next.mover().sides_with(position.mover()) { 1 + minimax(&next) } else { next.tricks() - minimax(&next) }
        };
        position.legal_cards().iter().map(score).max().unwrap_or(0)
    }

    #[test]
    fn it_agrees_with_minimax_at_every_turn() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut search = Search::default();
        for _ in 0..400 {
            let mut position = random_deal(4, true, &mut random).unwrap();
            while let Some(card) = random.choice(position.legal_cards().iter().collect::<Vec<_>>()) {
                assert_eq!(search.mover_tricks(&position), minimax(&position), "{position:?}");
                position = position.play(card).unwrap();
            }
        }
    }
}
