//! Seeded samples against forward search.

use super::deals::{disguise, holders_in_class, random_deal, random_holders};
use super::{Search, judge};
use crate::{Failure, Report, Sampling};
use fastrand::Rng;
use setrograde_formats::bridge::{GAME, Layout, Level, Tables};
use setrograde_formats::{Result, ShardId};
use setrograde_games::bridge::Position;
use setrograde_probe::Tablebase;

/// Random deals are drawn in so many pieces, for the threads to share.
const PIECES: u32 = 32;
/// Even the smallest share of a sample gives a shard this many positions.
const LEAST_A_SHARD: u64 = 4;
/// Sampled endings share little, so a transposition table of a few megabytes serves as well as a large one.
const MOST_SEARCHED: usize = 100_000;

/// Takes each position as it is drawn, so that a sample of any size needs no more memory.
type Visit<'a> = &'a mut dyn FnMut(Position) -> Result<()>;

/// The name of a way to draw positions, the pieces that it draws from, and how.
type Way<'a> = (&'a str, &'a [(Level, u32)], fn(&mut Draw, Visit) -> Result<()>);

/// The drawing of positions from one piece of a table.
struct Draw<'a> {
    tables: &'a Tables,
    layout: Layout,
    level: Level,
    piece: usize,
    count: u64,
    random: Rng,
}

impl Draw<'_> {
    fn deals(&mut self, visit: Visit) -> Result<()> {
        (0..self.count).try_for_each(|_| visit(random_deal(self.level.tricks, self.level.trumps, &mut self.random)?))
    }

    /// Each shape is as likely as another, so long suits and voids are met far more often than in random deals.
    fn shapes(&mut self, visit: Visit) -> Result<()> {
        let shapes = self.level.shapes(self.piece);
        let random = &mut self.random;
        for _ in 0..self.count {
            let Some(shape) = random.choice(&shapes) else { break };
            visit(disguise(shape.suits().map(|lengths| random_holders(lengths, random)), shape.trumps(), random)?)?;
        }
        Ok(())
    }

    /// Within a shape each set is as likely as another, however few endings it has.
    fn sets(&mut self, visit: Visit) -> Result<()> {
        let id = ShardId { table: self.level.table(self.layout), number: self.piece as u32 };
        let blocks = self.tables.directory().header(&id)?.blocks;
        let random = &mut self.random;
        let mut draws = vec![0u64; blocks];
        (0..self.count).filter_map(|_| random.choice(0..blocks)).for_each(|block| draws[block] += 1);
        for (number, draws) in draws.into_iter().enumerate().filter(|&(_, draws)| draws > 0) {
            let block = self.tables.set_block(self.level, self.piece, number)?;
            let solutions: Vec<_> = block.solutions().collect();
            for _ in 0..draws {
                let Some(solution) = random.choice(&solutions) else { break };
                let holders =
                    solution.classifiers.map(|suit| holders_in_class(&suit, random.u32(..suit.classes), random));
                visit(disguise(holders, solution.shape.trumps(), random)?)?;
            }
        }
        Ok(())
    }
}

/// Checks positions from every shard, and random deals of every finished size, against [`Search`].
///
/// # Errors
/// If the system refuses a read. Wrong values and damage are in the report.
pub fn sample(tablebase: &Tablebase, sampling: Sampling) -> Result<Report> {
    let tables = tablebase.bridge().tables();
    let present = tablebase.directory().shards(GAME)?;
    let mut report = Report::default();
    for (layout, tricks) in Layout::ALL.into_iter().flat_map(|layout| (1..=13).map(move |tricks| (layout, tricks))) {
        let levels = [false, true].map(|trumps| Level { tricks, trumps });
        let shards =
            levels.map(|level| present.iter().filter(|id| id.table == level.table(layout)).collect::<Vec<_>>());
        let pieces: Vec<(Level, u32)> =
            (0..2).flat_map(|kind| shards[kind].iter().map(move |id| (levels[kind], id.number))).collect();
        let is_whole =
            |kind: &usize| !shards[*kind].is_empty() && shards[*kind].len() == levels[*kind].prefixes().len();
        let widest = (0..2).take_while(is_whole).last();
        let deals: Vec<(Level, u32)> =
            widest.iter().flat_map(|&kind| (0..PIECES).map(move |piece| (levels[kind], piece))).collect();
        let ways: [Way; 3] = [
            ("random deals", &deals, |draw, visit| draw.deals(visit)),
            ("endings of random shapes in every shard", &pieces, |draw, visit| draw.shapes(visit)),
            (
                "endings of random sets in every shard",
                if layout == Layout::Sets { &pieces } else { &[] },
                |draw, visit| draw.sets(visit),
            ),
        ];
        for (way, pieces, positions) in ways {
            let what = format!("{GAME}, {tricks} tricks, {}: {way}, against search", layout.method());
            let check = |&(level, number): &(Level, u32)| {
                let random = sampling.random(&ShardId { table: format!("{} {way}", level.table(layout)), number });
                let count = sampling.positions.div_ceil(2 * pieces.len() as u64).max(LEAST_A_SHARD);
                let mut draw = Draw { tables, layout, level, piece: number as usize, count, random };
                let mut report = Report::of(&what);
                let mut search = Search::with_most_entries(MOST_SEARCHED);
                let checked = positions(&mut draw, &mut |position| {
                    report.count(judge(tables, layout, &position, search.mover_tricks(&position))?);
                    Ok(())
                });
                if let Err(error) = checked {
                    report.count(Some(Failure::of_error(error, tables.directory().root())?));
                }
                Ok(report)
            };
            report = report.and(Report::of_pieces(pieces.len(), &|piece| check(&pieces[piece]))?);
        }
    }
    Ok(report.with_error_rates())
}
