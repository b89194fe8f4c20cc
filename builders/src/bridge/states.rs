//! Retrograde analysis: each ending is valued alone, by playing out one trick and looking up what is left.

use crate::Job;
use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::bridge::{Lengths, Level, STATES_A_BLOCK, Shape, StateWriter, Tables, Tally};
use setrograde_formats::bytes::Cursor;

/// A seat's length is a digit to this base in the index of [`Ranks`].
const BASE: usize = 8;

/// For some lengths and the seat that holds their top card: how many words start with an earlier seat.
struct Ranks(Vec<[u32; 4]>);

impl Ranks {
    fn new() -> Ranks {
        let before = |index: usize| {
            let lengths = Lengths::new([0, 1, 2, 3].map(|seat| (index / BASE.pow(seat) % BASE) as u8));
            let starting = |seat: usize| if lengths.of(seat) > 0 { lengths.without(seat).words() } else { 0 };
            [0, 1, 2, 3].map(|seat| (0..seat).map(starting).sum())
        };
        Ranks((0..BASE.pow(4)).map(before).collect())
    }
}

/// One suit of the ending in hand. Card 0 is the lowest.
#[derive(Clone, Copy, Default)]
struct Suit {
    /// Two bits for the holder of each card.
    holders: u32,
    held: [u16; 4],
}

/// Every word of these lengths, in the order of the index.
fn words(left: Lengths, above: Suit, all: &mut Vec<Suit>) {
    let Some(card) = left.total().checked_sub(1) else { return all.push(above) };
    for seat in (0..4).filter(|&seat| left.of(seat) > 0) {
        let mut suit = above;
        suit.holders |= (seat as u32) << (2 * card);
        suit.held[seat] |= 1 << card;
        words(left.without(seat), suit, all);
    }
}

/// Where the values lie after a trick of certain suits, won by a certain seat.
#[derive(Clone, Copy, Default)]
struct Successor {
    start: usize,
    strides: [usize; 4],
}

/// The card now winning a trick.
#[derive(Clone, Copy)]
struct Winning {
    seat: usize,
    suit: usize,
    card: u16,
}

struct Search<'a> {
    ranks: &'a Ranks,
    trumps: Option<usize>,
    tricks: u8,
    /// By the suit that each seat played, two bits each, and then the winner.
    successors: Vec<Successor>,
    values: Vec<u8>,
    suits: [Suit; 4],
    /// The cards of each suit that are not on the table.
    unplayed: [u16; 4],
    lookups: u64,
}

impl<'a> Search<'a> {
    fn new(shape: &Shape, ranks: &'a Ranks, smaller: &Tables) -> Result<Search<'a>> {
        let mut successors = vec![Successor::default(); 1024];
        let mut values = Vec::new();
        // Where each smaller shape starts in `values`.
        let mut loaded = FxHashMap::default();
        for (trick, successor) in successors.iter_mut().enumerate() {
            let played = [8, 6, 4, 2].map(|shift| trick >> shift & 3);
            let winner = trick & 3;
            let mut suits = shape.suits();
            let is_legal = |seat: usize| {
                suits[played[seat]].of(seat) > 0 && (played[seat] == played[0] || suits[played[0]].of(seat) == 0)
            };
            let winning_suit = shape.trumps().filter(|trumps| played.contains(trumps)).unwrap_or(played[0]);
            if !(0..4).all(is_legal) || played[winner] != winning_suit {
                continue;
            }
            (0..4).for_each(|seat| suits[played[seat]] = suits[played[seat]].without(seat));
            let (next, order) = Shape::sort(suits.map(|suit| suit.led_by(winner)), shape.trumps());
            successor.start = *loaded.entry(next).or_insert(values.len());
            if successor.start == values.len() {
                values.resize(successor.start + next.states() as usize, 0);
                if next.tricks() > 0 {
                    smaller.read_states(&next, 0, &mut values[successor.start..])?;
                }
            }
            let mut stride = 1;
            for (suit, lengths) in order.into_iter().zip(next.suits()) {
                successor.strides[suit] = stride;
                stride *= lengths.words() as usize;
            }
        }
        Ok(Search {
            ranks,
            trumps: shape.trumps(),
            tricks: shape.tricks(),
            successors,
            values,
            suits: Default::default(),
            unplayed: shape.suits().map(|suit| (1 << suit.total()) - 1),
            lookups: 0,
        })
    }

    /// The leader's tricks, by alpha-beta over the rest of this trick. `played` has the suit of each card so far.
    fn play(&mut self, seat: usize, played: usize, winning: Winning, mut low: u8, mut high: u8) -> u8 {
        let led = played >> (2 * seat.saturating_sub(1));
        let suits = if seat > 0 && self.suits[led].held[seat] != 0 { led..led + 1 } else { 0..4 };
        for suit in suits {
            // Of touching cards, one is enough.
            let held = self.suits[suit].held[seat];
            let mut cards = held & !(held >> 1);
            while cards != 0 {
                let card = cards & cards.wrapping_neg();
                cards ^= card;
                let wins =
                    seat == 0 || if suit == winning.suit { card > winning.card } else { self.trumps == Some(suit) };
                let played = played << 2 | suit;
                let winning = if wins { Winning { seat, suit, card } } else { winning };
                self.unplayed[suit] ^= card;
                let value = if seat == 3 {
                    self.look_up(played, winning.seat)
                } else {
                    self.play(seat + 1, played, winning, low, high)
                };
                self.unplayed[suit] ^= card;
                if seat % 2 == 0 {
                    low = low.max(value);
                } else {
                    high = high.min(value);
                }
                if low >= high {
                    return value;
                }
            }
        }
        if seat % 2 == 0 { low } else { high }
    }

    #[inline]
    fn look_up(&mut self, played: usize, winner: usize) -> u8 {
        self.lookups += 1;
        let Successor { start: mut index, strides } = self.successors[played << 2 | winner];
        for ((suit, mut cards), stride) in self.suits.iter().zip(self.unplayed).zip(strides) {
            // The word's rank is summed from its lowest card up, with seats counted from the winner.
            let mut lengths = 0;
            let mut rank = 0;
            while cards != 0 {
                let seat = ((suit.holders >> (2 * cards.trailing_zeros())) as usize + 4 - winner) % 4;
                lengths += 1 << (BASE.ilog2() as usize * seat);
                rank += self.ranks.0[lengths][seat];
                cards &= cards - 1;
            }
            index += rank as usize * stride;
        }
        if winner % 2 == 0 { self.values[index] + 1 } else { self.tricks - 1 - self.values[index] }
    }
}

/// Builds one shard, and returns its summary.
pub(super) fn build(level: Level, smaller: &Tables, job: &mut Job) -> Result<Vec<u8>> {
    let shapes = level.shapes(job.shard());
    let ranks = Ranks::new();
    // A saved state is the tally, and then the look-ups so far. Those of version 0.1.0 end after the tally.
    let mut state = job.saved_state().map(Cursor);
    let saved = state.as_mut().map(Tally::read).transpose().map_err(|cause| job.blame_checkpoint(cause))?;
    let mut lookups = state.and_then(|mut rest| rest.array().ok()).map_or(0, u64::from_le_bytes);
    let mut writer = StateWriter::new(shapes.len(), saved)?;
    let blocks = shapes.iter().map(Shape::states).sum::<u128>() as f64 / STATES_A_BLOCK as f64;
    // The endings that an earlier run saved.
    let mut to_skip = job.sections() * STATES_A_BLOCK;
    let mut values = Vec::with_capacity(STATES_A_BLOCK);
    for shape in &shapes {
        let first = to_skip.min(shape.states() as usize);
        to_skip -= first;
        if first == shape.states() as usize {
            continue;
        }
        let mut search = Search::new(shape, &ranks, smaller)?;
        let words = shape.suits().map(|lengths| {
            let mut all = Vec::with_capacity(lengths.words() as usize);
            words(lengths, Suit::default(), &mut all);
            all
        });
        let [a, b, c, d] = &words;
        let others = d.iter().flat_map(|&d| c.iter().flat_map(move |&c| b.iter().map(move |&b| [b, c, d])));
        for suits in others.flat_map(|[b, c, d]| a.iter().map(move |&a| [a, b, c, d])).skip(first) {
            search.suits = suits;
            values.push(search.play(0, 0, Winning { seat: 0, suit: 0, card: 0 }, 0, level.tricks));
            if values.len() == STATES_A_BLOCK {
                lookups = lookups.saturating_add(std::mem::take(&mut search.lookups));
                push(&mut writer, &values, lookups, job)?;
                job.reached(job.sections() as f64 / blocks)?;
                values.clear();
            }
        }
        lookups = lookups.saturating_add(search.lookups);
    }
    if !values.is_empty() {
        push(&mut writer, &values, lookups, job)?;
    }
    job.count(0.0, lookups);
    Ok(writer.summary())
}

fn push(writer: &mut StateWriter, values: &[u8], lookups: u64, job: &mut Job) -> Result<()> {
    job.count(values.len() as f64, 0);
    let block = writer.block(values)?;
    job.push(block, [&writer.summary()[..], &lookups.to_le_bytes()].concat())
}
