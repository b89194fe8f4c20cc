//! `solve --batch` for Bridge: each line's table, or its tricks in one strain.

use super::Arguments;
use crate::batch;
use crate::exit::Status;
use crate::place::Place;
use crate::wording::board;
use setrograde_catalogue::Question;
use setrograde_probe::bridge::{Deal, Position, ScoredCard, Seat, Sketch, Strain};
use setrograde_probe::{Error, Result};
use setrograde_solver::{Pool, TrickTable};
use std::path::Path;

/// Enough for a robot's layouts of one deal to be solved together.
const POSITIONS_A_GROUP: usize = 256;

/// Answers together the lines that could be read, and each of the others by `otherwise`, which is told its place.
fn answer_each<T: Copy>(
    pool: &mut Pool,
    read: Vec<Result<T>>,
    together: impl FnOnce(&mut Pool, &[T]) -> Vec<Result<String>>,
    otherwise: impl Fn(&mut Pool, usize, Error) -> Result<String>,
) -> Vec<Result<String>> {
    let readable: Vec<T> = read.iter().flatten().copied().collect();
    let mut answers = together(pool, &readable).into_iter();
    let answer = |(place, read): (usize, Result<T>)| match read {
        Ok(_) => answers.next(),
        Err(error) => Some(otherwise(pool, place, error)),
    };
    read.into_iter().enumerate().filter_map(answer).collect()
}

fn worded<T>(results: Vec<Result<T>>, word: impl Fn(T) -> String) -> Vec<Result<String>> {
    results.into_iter().map(|result| result.map(&word)).collect()
}

fn tables(pool: &mut Pool, lines: &[Vec<&str>]) -> Vec<Result<String>> {
    let deals: Vec<Result<Deal>> = lines.iter().map(|columns| Ok(columns[0].parse()?)).collect();
    let counts = |table: TrickTable| table.cells().iter().map(u8::to_string).collect::<Vec<_>>().join("\t");
    let with_xs = |pool: &mut Pool, place: usize, _| {
        let sketch: Sketch = lines[place][0].parse()?;
        Ok(board::cells(&pool.solve_sketch(&sketch)?).join("\t"))
    };
    answer_each(pool, deals, |pool, deals| worded(pool.tables(deals), counts), with_xs)
}

/// The value, and then each card with its tricks.
fn scores(moves: Vec<ScoredCard>) -> String {
    let value = moves.first().map_or(0, |best| best.tricks.0);
    moves.iter().fold(value.to_string(), |line, scored| format!("{line}\t{}={}", scored.card, scored.tricks))
}

impl Arguments {
    fn positions(&self, pool: &mut Pool, lines: &[Vec<&str>]) -> Vec<Result<String>> {
        let positions = lines.iter().map(|columns| self.question(columns[0]).bridge_position()).collect();
        let together = |pool: &mut Pool, positions: &[Position]| match self.at_least {
            Some(tricks) => {
                let questions: Vec<_> = positions.iter().map(|&position| (position, tricks)).collect();
                worded(pool.at_least(&questions), |holds| if holds { "yes" } else { "no" }.into())
            }
            None if self.moves => worded(pool.moves(positions), scores),
            None => worded(pool.values(positions), |value| value.to_string()),
        };
        let with_xs = |pool: &mut Pool, place: usize, error| {
            if self.moves || self.at_least.is_some() {
                return Err(error);
            }
            let spread = self.question(lines[place][0]).bridge_sketch(pool.solver())?.ok_or(error)?.spread;
            Ok(board::range(spread.fewest.tricks, spread.most.tricks, spread.is_proved))
        };
        answer_each(pool, positions, together, with_xs)
    }

    pub(super) fn solve_batch(&self, place: &Place, pool: &mut Pool, path: &Path) -> Result<Status> {
        let advise = |needs, _: &[&str]| place.miss(needs, &Question::default());
        let Some(strain) = &self.strain else {
            return batch::run(path, None, pool.batch_size(), &mut |lines| tables(pool, lines), &advise);
        };
        // A slip in an option is told once, and not for each line.
        let leader =
            self.leader.as_ref().ok_or_else(|| Error::input("the leader is missing: add --leader N, E, S or W"))?;
        strain.parse::<Strain>().and(leader.parse::<Seat>())?;
        batch::run(path, None, POSITIONS_A_GROUP, &mut |lines| self.positions(pool, lines), &advise)
    }
}
