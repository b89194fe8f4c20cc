//! One suit by itself, as books give it: entries are free, nothing is ruffed, and each defender has 13 places for cards.
//!
//! ```
//! use setrograde_solver::odds::Combination;
//!
//! let odds = Combination::parse("AQ", "xx")?.odds();
//! assert_eq!(odds.lines[1].chance, 0.5);
//! assert_eq!(odds.lines[1].words, "Lead low from South to the queen.");
//! # Ok::<(), setrograde_probe::Error>(())
//! ```

mod search;
mod state;
mod words;

use search::SuitSearch;
use setrograde_games::bridge::{Cards, Seat, Sketch, Suit};
use setrograde_games::quote;
use setrograde_probe::{Error, Result};
use state::State;

/// North's and South's cards in one suit. The defenders have the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Combination {
    sketch: Sketch,
    /// With ranks for the x's.
    holdings: [Cards; 2],
}

/// The best line for some number of tricks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// It takes them in so many of the [deals](SuitOdds::DEALS), against defenders who see everything and know the line.
    pub deals: u64,
    /// The same as a fraction.
    pub chance: f64,
    /// What to do so long as the defenders play low. It is empty if no line succeeds.
    pub words: String,
}

/// What can be made of a [`Combination`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SuitOdds {
    /// The cards.
    pub combination: Combination,
    /// For at least 1 trick, at least 2, and so on to the length of the longer holding.
    pub lines: Vec<Line>,
}

impl SuitOdds {
    /// The ways to share 26 cards between the defenders.
    pub const DEALS: u64 = 10_400_600;
}

fn choose(from: u64, count: u64) -> u64 {
    (0..count).fold(1, |ways, chosen| ways * (from - chosen) / (chosen + 1))
}

/// For each layout of so many hidden cards, the deals in which they lie so.
fn weights(hidden: u32) -> Vec<f64> {
    let with_length = |wests: u32| choose((26 - hidden).into(), (13 - wests).into()) as f64;
    (0..1u32 << hidden).map(|layout| with_length(layout.count_ones())).collect()
}

impl Combination {
    /// From two holdings, such as `AJTxx` and `Kxxx`, or `-` for a void. The x's are the lowest cards of all.
    ///
    /// # Errors
    /// If they are not the cards of one suit.
    pub fn parse(north: &str, south: &str) -> Result<Combination> {
        let holding = |text: &str| {
            let ranks: String = text.split_whitespace().collect();
            if ranks.len() > 32 || !ranks.chars().all(|letter| letter.is_alphanumeric() || "-–—×".contains(letter))
            {
                return Err(Error::input(format!("{} is not a holding: write its ranks, as in AJTxx", quote(text))));
            }
            Ok(ranks)
        };
        let sketch: Sketch = format!("N:{}... - {}... -", holding(north)?, holding(south)?).parse()?;
        let deal = sketch.example(Cards::NONE)?;
        if deal.cards().is_empty() {
            return Err(Error::input("neither hand has a card of the suit: give two holdings, as in AJTxx Kxxx"));
        }
        Ok(Combination { sketch, holdings: [deal.hand(Seat::North), deal.hand(Seat::South)] })
    }

    /// North's holding, and South's.
    pub fn holdings(&self) -> [String; 2] {
        [Seat::North, Seat::South].map(|seat| self.sketch.holding(seat, Suit::Spades))
    }

    /// The best line for each number of tricks.
    pub fn odds(&self) -> SuitOdds {
        let hands = self.holdings.map(|hand| hand.holding(Suit::Spades));
        let mut search = SuitSearch::default();
        let line = |need: u32| {
            let state = State::new(hands, need);
            let least = search.front(&state).least(&weights(state.hidden.count_ones()), &mut || true);
            let won = least.as_ref().map_or(0, |least| SuitOdds::DEALS - least.weight as u64);
            let words = least.filter(|_| won > 0).map(|least| words::line(&mut search, state, &least.lost));
            Line { deals: won, chance: won as f64 / SuitOdds::DEALS as f64, words: words.unwrap_or_default() }
        };
        let longer = hands[0].count_ones().max(hands[1].count_ones());
        SuitOdds { combination: *self, lines: (1..=longer).map(line).collect() }
    }
}
