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

fn tables(pool: &mut Pool, lines: &[&[&str]]) -> Vec<Result<String>> {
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

/// The strain and the leader that a line has after its deal, as for a probe. One of the two may have a slip in it.
fn strain_and_leader<'a>(columns: &[&'a str]) -> Option<(&'a str, Option<&'a str>)> {
    let strain = columns.get(1)?;
    let leader = columns.get(2).copied();
    // By themselves, S and N may be the dealer.
    let is_strain = strain.parse::<Strain>().is_ok() && strain.parse::<Seat>().is_err();
    let is_leader = leader.is_some_and(|leader| leader.parse::<Seat>().is_ok())
        && strain.starts_with(|letter: char| !letter.is_ascii_digit());
    (is_strain || is_leader).then_some((strain, leader))
}

impl Arguments {
    fn question_of_line<'a>(&'a self, columns: &[&'a str]) -> Result<Question<'a>> {
        let mut question = self.question(columns[0]);
        let Some((strain, leader)) = strain_and_leader(columns) else { return Ok(question) };
        let Some(leader) = leader.or(question.leader) else {
            return Err(Error::input("it has a strain but no leader: put tabs between deal, strain and leader"));
        };
        if let Some((given_strain, given_leader)) = question.strain.zip(question.leader)
            && (strain.parse::<Strain>()? != given_strain.parse()?
                || leader.parse::<Seat>()? != given_leader.parse()?)
        {
            let remedy = "leave out --strain and --leader, or cut the line down to its deal";
            return Err(Error::input(format!("its own strain and leader are not those of the options: {remedy}")));
        }
        question.strain = Some(strain);
        question.leader = Some(leader);
        Ok(question)
    }

    fn positions(&self, pool: &mut Pool, lines: &[&[&str]]) -> Vec<Result<String>> {
        let positions = lines.iter().map(|columns| self.question_of_line(columns)?.bridge_position()).collect();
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
            let spread = self.question_of_line(lines[place])?.bridge_sketch(pool.solver())?.ok_or(error)?.spread;
            Ok(board::range(spread.fewest.tricks, spread.most.tricks, spread.is_proved))
        };
        answer_each(pool, positions, together, with_xs)
    }

    /// A line gets its table, unless it or the options ask about one strain.
    fn answers(&self, pool: &mut Pool, lines: &[Vec<&str>]) -> Vec<Result<String>> {
        let is_all_positions = self.strain.is_some() || self.moves || self.at_least.is_some();
        let is_position = |columns: &&[&str]| is_all_positions || strain_and_leader(columns).is_some();
        let lines = lines.iter().map(Vec::as_slice);
        let (positions, deals): (Vec<_>, Vec<_>) = lines.clone().partition(is_position);
        let mut positions = self.positions(pool, &positions).into_iter();
        let mut tables = tables(pool, &deals).into_iter();
        lines.filter_map(|columns| if is_position(&columns) { positions.next() } else { tables.next() }).collect()
    }

    pub(super) fn solve_batch(&self, place: &Place, pool: &mut Pool, path: &Path) -> Result<Status> {
        let advise = |needs, _: &[&str]| place.miss(needs, &Question::default());
        // A slip in an option is told once, and not for each line.
        if let Some(strain) = &self.strain {
            let missing = || Error::input("the leader is missing: add --leader N, E, S or W");
            strain.parse::<Strain>().and(self.leader.as_ref().ok_or_else(missing)?.parse::<Seat>())?;
        }
        let group = if self.strain.is_some() { POSITIONS_A_GROUP } else { pool.batch_size() };
        batch::run(path, None, group, &mut |lines| self.answers(pool, lines), &advise)
    }
}
