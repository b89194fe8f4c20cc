//! Proves a shard: one trick of minimax over the smaller tables must give every ending of every shape its stored value.

use super::deals::{deal_suit, position};
use super::minimax::{Minimax, Mismatch};
use super::{check_header, judge};
use crate::{Failure, GoOn, Induction, Report, Step};
use setrograde_formats::bridge::{GAME, Layout, Lengths, Level, Shape, Tables};
use setrograde_formats::{Error, Result, ShardId};
use setrograde_games::bridge::{Seat, Strain, Suit};

const SHAPES_A_STEP: usize = 64;

/// The [`Induction`] for a Bridge shard.
pub struct Full<'a> {
    tables: &'a Tables,
    id: ShardId,
    level: Level,
    layout: Layout,
    shapes: Vec<Shape>,
    minimax: Minimax<'a>,
}

/// The shapes that a probe would look for in a shard, found by dealing out suit lengths in every way.
fn shapes(level: Level, shard: usize) -> Vec<Shape> {
    let prefix = level.prefixes().get(shard).copied();
    let tricks = level.tricks;
    let mut shapes = Vec::new();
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
        let shapes = shapes(level, id.number as usize);
        let minimax = Minimax::new(tables, layout, level.tricks);
        Ok(Full { tables, id: id.clone(), level, layout, shapes, minimax })
    }

    fn check(&mut self, shape: Shape) -> Result<Option<Failure>> {
        let Some(Mismatch { holders, right }) = self.minimax.check(&shape)? else { return Ok(None) };
        let strain = Strain::ALL[shape.trumps().unwrap_or(4)];
        let hands = std::array::from_fn(|suit| deal_suit(Suit::ALL[suit], &holders[suit], (2..=14).rev(), Seat::North));
        let failure = judge(self.tables, self.layout, &position(hands, strain, Seat::North)?, right)?;
        Ok(failure.or_else(|| Some(Failure::of_file(&self.id, format!("the shape {shape} is wrong")))))
    }
}

impl Induction for Full<'_> {
    fn what(&self) -> String {
        let tricks = self.level.tricks;
        let method = self.layout.method();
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
        let mut proved = Step { report: Report::of(self.what()), ..Step::default() };
        for shape in self.shapes.chunks(SHAPES_A_STEP).nth(step).unwrap_or_default().to_vec() {
            go_on()?;
            proved.report.count(self.check(shape)?);
            proved.states += shape.states() as f64;
        }
        Ok(proved)
    }
}
