//! Follows conditions that span the suits, as those are dealt one after another.
//!
//! Each count and each shape keeps one byte of [`Progress`]. It holds no more than the later suits need to know, so that
//! many ways to deal the earlier ones come to the same.

use crate::odds::{Condition, Count, HiddenPosition, Shape};
use setrograde_games::bridge::{Cards, Seat, Suit};
use smallvec::SmallVec;

/// Whatever the later suits bring.
const FAILED: u8 = u8::MAX;
const MET: u8 = u8::MAX - 1;

/// A byte for each of a sieve's tests.
pub type Progress = SmallVec<[u8; 16]>;

/// By the length of the next suit, the state that follows.
type ShapeState = [u8; 14];

enum Test {
    /// Its progress is the sum so far.
    Count {
        count: Count,
        /// The most that each suit can bring.
        most: [u8; 4],
    },
    /// Its progress is one of the next suit's states. Lengths that can be completed in the same ways share one.
    Shape { seat: Seat, states: [Vec<ShapeState>; 4] },
}

/// The state after the lengths of so many suits, with so many cards left for the others.
fn shape_state(shape: &Shape, mut lengths: [u8; 4], suit: usize, left: u8, states: &mut [Vec<ShapeState>; 4]) -> u8 {
    if suit == 4 {
        return if left == 0 && shape.fits(lengths) { MET } else { FAILED };
    }
    let mut state = [FAILED; 14];
    for length in if suit == 3 { left } else { 0 }..=left {
        lengths[suit] = length;
        state[usize::from(length)] = shape_state(shape, lengths, suit + 1, left - length, states);
    }
    if state == [FAILED; 14] {
        return FAILED;
    }
    let known = &mut states[suit];
    known.iter().position(|other| *other == state).unwrap_or_else(|| {
        known.push(state);
        known.len() - 1
    }) as u8
}

impl Test {
    /// What one suit's holdings bring to it.
    fn part(&self, holdings: &[Cards; 4]) -> u8 {
        match self {
            Test::Count { count, .. } => count.of(holdings),
            Test::Shape { seat, .. } => holdings[*seat as usize].len() as u8,
        }
    }

    fn after(&self, progress: u8, suit: usize, part: u8) -> u8 {
        match self {
            _ if progress >= MET => progress,
            Test::Count { count, most } => {
                let sum = progress + part;
                let reach = sum + most[suit + 1..].iter().sum::<u8>();
                if sum > *count.range.end() || reach < *count.range.start() {
                    FAILED
                } else if count.range.contains(&sum) && count.range.contains(&reach) {
                    MET
                } else {
                    sum
                }
            }
            Test::Shape { states, .. } => states[suit][usize::from(progress)][usize::from(part)],
        }
    }

    /// Whether it can be met with this part in a suit, whatever the others hold.
    fn allows(&self, suit: usize, part: u8) -> bool {
        match self {
            Test::Count { count, .. } => part <= *count.range.end(),
            Test::Shape { states, .. } => states[suit].iter().any(|state| state[usize::from(part)] != FAILED),
        }
    }
}

/// How the tests combine.
enum Formula {
    Test(usize),
    Any(Vec<Formula>),
    All(Vec<Formula>),
}

impl Formula {
    fn holds(&self, passes: &impl Fn(usize) -> bool) -> bool {
        match self {
            Formula::Test(test) => passes(*test),
            Formula::Any(parts) => parts.iter().any(|part| part.holds(passes)),
            Formula::All(parts) => parts.iter().all(|part| part.holds(passes)),
        }
    }
}

pub struct Sieve {
    tests: Vec<Test>,
    formula: Formula,
    /// Before any suit.
    pub start: Progress,
}

impl Sieve {
    /// For those of a position's conditions that are not about one suit.
    pub fn new(position: &HiddenPosition) -> Sieve {
        let mut sieve = Sieve { tests: Vec::new(), formula: Formula::All(Vec::new()), start: Progress::new() };
        let spanning = position.conditions.iter().filter(|condition| condition.only_suit().is_none());
        sieve.formula = Formula::All(spanning.map(|condition| sieve.add(position, condition)).collect());
        sieve
    }

    fn add(&mut self, position: &HiddenPosition, condition: &Condition) -> Formula {
        let mut add_each = |parts: &[Condition]| parts.iter().map(|part| self.add(position, part)).collect();
        match condition {
            Condition::Any(parts) => return Formula::Any(add_each(parts)),
            Condition::All(parts) => return Formula::All(add_each(parts)),
            Condition::Count(count) => {
                let in_reach = position.dealt.map(|hand| hand | position.hidden());
                let most = Suit::ALL.map(|suit| count.of(&in_reach.map(|hand| hand.in_suit(suit))));
                self.start.push(0);
                self.tests.push(Test::Count { count: count.clone(), most });
            }
            Condition::Shape(seat, shape) => {
                let mut states = Default::default();
                self.start.push(shape_state(shape, [0; 4], 0, position.length, &mut states));
                self.tests.push(Test::Shape { seat: *seat, states });
            }
        }
        Formula::Test(self.tests.len() - 1)
    }

    /// What a suit's holdings bring to each test, unless they rule the conditions out by themselves.
    pub fn parts(&self, suit: Suit, holdings: &[Cards; 4]) -> Option<Progress> {
        let parts: Progress = self.tests.iter().map(|test| test.part(holdings)).collect();
        self.formula.holds(&|test| self.tests[test].allows(suit as usize, parts[test])).then_some(parts)
    }

    /// After one more suit, unless the conditions can no longer hold. After the last, they do hold.
    pub fn after(&self, progress: &Progress, suit: usize, parts: &Progress) -> Option<Progress> {
        let mut next = Progress::from_slice(progress);
        for ((progress, test), &part) in next.iter_mut().zip(&self.tests).zip(parts) {
            *progress = test.after(*progress, suit, part);
        }
        (!next.contains(&FAILED) || self.formula.holds(&|test| next[test] != FAILED)).then_some(next)
    }
}
