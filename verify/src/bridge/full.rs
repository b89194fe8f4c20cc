//! Proves a shard: one trick of minimax over the smaller tables must give every ending of every shape its stored value.

use super::deals::{deal_suit, position};
use super::diagram::{Choice, Diagram, Function, NONE};
use super::stored::stored;
use super::{check_header, judge};
use crate::{Failure, GoOn, Induction, Report, Step};
use rustc_hash::FxHashMap;
use setrograde_formats::bridge::{GAME, Layout, Lengths, Level, Shape, Tables};
use setrograde_formats::{Error, Result, ShardId};
use setrograde_games::bridge::{Seat, Strain, Suit};

const SHAPES_A_STEP: usize = 64;
/// More than this between shapes finds few more repeats, and leaves the processor's cache.
const MOST_ENTRIES: usize = 150_000;

/// A point in a trick, for all endings with these lengths left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Turn {
    suits: [Lengths; 4],
    trumps: Option<u8>,
    seat: u8,
    led: Option<u8>,
    winner: u8,
    winning_suit: Option<u8>,
}

impl Turn {
    fn after(mut self, suit: u8, wins: bool) -> Turn {
        self.suits[usize::from(suit)] = self.suits[usize::from(suit)].without(self.seat.into());
        if wins {
            (self.winner, self.winning_suit) = (self.seat, Some(suit));
        }
        self.led = if self.seat == 0 { Some(suit) } else { self.led };
        self.seat += 1;
        // A suit that no later seat holds can be neither followed nor beaten.
        let is_held = |&suit: &u8| (self.seat..4).any(|seat| self.suits[usize::from(suit)].of(seat.into()) > 0);
        Turn { led: self.led.filter(is_held), winning_suit: self.winning_suit.filter(is_held), ..self }
    }
}

/// The [`Induction`] for a Bridge shard.
pub struct Full<'a> {
    tables: &'a Tables,
    id: ShardId,
    level: Level,
    layout: Layout,
    shapes: Vec<Shape>,
    diagram: Diagram,
    turns: FxHashMap<Turn, Function>,
}

/// The shapes that a probe would look for in a shard, found by dealing out suit lengths in every way.
fn shapes(level: Level, shard: usize) -> Vec<Shape> {
    let (prefix, tricks, mut shapes) = (level.prefixes().get(shard).copied(), level.tricks, Vec::new());
    let less = |hands: [u8; 4], suit: Lengths| std::array::from_fn(|seat| hands[seat] - suit.of(seat));
    for first in Lengths::up_to([tricks; 4]).into_iter().filter(|&first| Some(level.prefix(first)) == prefix) {
        let three_suits = less([tricks; 4], first);
        for second in Lengths::up_to(three_suits).into_iter().filter(|&second| second <= first) {
            for third in Lengths::up_to(less(three_suits, second)).into_iter().filter(|&third| third <= second) {
                let suits = [first, second, third, Lengths::new(less(less(three_suits, second), third))];
                let strains = [None, Some(0), Some(1), Some(2), Some(3)].into_iter().filter(|_| suits[3] <= third);
                shapes.extend(strains.map(|trumps| Shape::sort(suits, trumps).0).filter(|s| Level::of(s) == level));
            }
        }
    }
    shapes.sort_unstable();
    shapes.dedup();
    shapes
}

impl<'a> Full<'a> {
    /// Readies the proof of a shard.
    ///
    /// # Errors
    /// If it is no Bridge shard.
    pub fn new(tables: &'a Tables, id: &ShardId) -> Result<Full<'a>> {
        let (level, layout) = Level::of_table(&id.table).ok_or_else(|| Error::input(format!("{id} is of no table")))?;
        let (shapes, mut diagram) = (shapes(level, id.number as usize), Diagram::default());
        diagram.clear();
        Ok(Full { tables, id: id.clone(), level, layout, shapes, diagram, turns: FxHashMap::default() })
    }

    /// The tricks that the leader's side takes.
    fn minimax(&mut self, turn: Turn) -> Result<Function> {
        if let Some(&known) = self.turns.get(&turn) {
            return Ok(known);
        }
        let (seat, mut best) = (usize::from(turn.seat), NONE);
        let holds = |suit: u8| seat < 4 && turn.suits[usize::from(suit)].of(seat) > 0;
        for suit in (0..4).filter(|&suit| holds(suit) && turn.led.is_none_or(|led| led == suit || !holds(led))) {
            let contested = turn.winning_suit == Some(suit);
            let then = self.minimax(turn.after(suit, contested || seat == 0 || turn.trumps == Some(suit)))?;
            let otherwise = if contested { self.minimax(turn.after(suit, false))? } else { NONE };
            let choice = Choice { suit: suit.into(), seat };
            let value = self.diagram.play(then, otherwise, choice, turn.suits[choice.suit]);
            best = if best == NONE { value } else { self.diagram.best(best, value, seat) };
        }
        if seat == 4 {
            let (winner, left) = (usize::from(turn.winner), self.level.tricks - 1);
            let score = |theirs| if winner % 2 == 0 { 1 + theirs } else { left - theirs };
            let ending = (turn.suits, turn.trumps.map(usize::from), winner);
            best = stored(&mut self.diagram, (self.tables, self.layout), ending, &score)?;
        }
        self.turns.insert(turn, best);
        Ok(best)
    }

    fn check(&mut self, shape: Shape) -> Result<Option<Failure>> {
        if self.diagram.entries() > MOST_ENTRIES {
            self.diagram.clear();
            self.turns.clear();
        }
        let (suits, trumps) = (shape.suits(), shape.trumps());
        let start = Turn { suits, trumps: trumps.map(|s| s as u8), seat: 0, led: None, winner: 0, winning_suit: None };
        let right = self.minimax(start)?;
        let claimed = stored(&mut self.diagram, (self.tables, self.layout), (suits, trumps, 0), &|tricks| tricks)?;
        if claimed == right {
            return Ok(None);
        }
        let (holders, [right, _]) = self.diagram.witness([right, claimed], suits);
        let hands = std::array::from_fn(|suit| deal_suit(Suit::ALL[suit], &holders[suit], (2..=14).rev(), Seat::North));
        let failure =
            judge(self.tables, self.layout, &position(hands, Strain::ALL[trumps.unwrap_or(4)], Seat::North)?, right)?;
        Ok(failure.or_else(|| Some(Failure::of_file(&self.id, format!("the shape {shape} is wrong")))))
    }
}

impl Induction for Full<'_> {
    fn what(&self) -> String {
        let (tricks, method) = (self.level.tricks, self.layout.method());
        format!("{GAME}, {tricks} tricks, {method}: every ending of every shape, by induction (shapes)")
    }

    fn steps(&self) -> usize {
        self.shapes.len().div_ceil(SHAPES_A_STEP) + 1
    }

    fn prove(&mut self, step: usize, go_on: GoOn) -> Result<Step> {
        if step + 1 == self.steps() {
            let checked = check_header(self.tables, &self.id, self.level, self.layout, go_on);
            return Step::of_file_check(self.what(), self.tables.directory(), checked);
        }
        let mut proved = Step { states: 0.0, report: Report::of(self.what()) };
        for shape in self.shapes.chunks(SHAPES_A_STEP).nth(step).unwrap_or_default().to_vec() {
            go_on()?;
            proved.report.count(self.check(shape)?);
            proved.states += shape.states() as f64;
        }
        Ok(proved)
    }
}
