//! Seeded samples against their successors and against forward search, and two sets of tables against each other.

use super::{by_successors, wrong};
use crate::{Failure, Report, Sampling};
use setrograde_formats::{Error, Needs, Result};
use setrograde_probe::finite::{Finite, Game};

/// The moves that a search may try for one position, and how deep it may go.
const MOST_MOVES: u32 = 1000;
const MOST_PLIES: u8 = 40;

/// Looks ahead within one table, which it never reads, down to the smaller tables and the ends of the game.
struct Search<'a, G: Game> {
    tables: &'a Finite<'a, G>,
    table: usize,
    moves_left: u32,
}

impl<G: Game> Search<'_, G> {
    /// Whether the mover is sure of so much. Where the search stops short it answers `hope`, so an answer is proved if it
    /// is the other.
    fn reaches(&mut self, position: &G::Position, goal: i32, plies: u8, hope: bool) -> Result<bool> {
        let (game, mut moves) = (self.tables.game(), Vec::new());
        if game.table(position) != self.table {
            return Ok(i32::from(self.tables.value(position)?) >= goal);
        }
        game.moves(position, |next, reward| moves.push((next, i32::from(reward))));
        if moves.is_empty() {
            return Ok(i32::from(game.terminal(position)) >= goal);
        }
        if plies == 0 || self.moves_left == 0 {
            return Ok(hope);
        }
        self.moves_left = self.moves_left.saturating_sub(moves.len() as u32);
        moves.sort_by_key(|(next, _)| game.table(next));
        for (next, reward) in moves {
            if !self.reaches(&next, reward - goal + 1, plies - 1, !hope)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the mover gets at least `goal`, if deeper and deeper searches can tell.
    fn settle(&mut self, position: &G::Position, goal: i32) -> Result<Option<bool>> {
        self.moves_left = MOST_MOVES;
        for (plies, hope) in (1..=MOST_PLIES).flat_map(|plies| [(plies, false), (plies, true)]) {
            if self.reaches(position, goal, plies, hope)? != hope {
                return Ok(Some(!hope));
            }
        }
        Ok(None)
    }
}

/// Checks positions from every table.
///
/// # Errors
/// If the system refuses a read. Wrong values and damage are in the report.
pub fn sample<G: Game>(tables: &Finite<G>, sampling: Sampling) -> Result<Report> {
    let game = tables.game();
    let check = |&table: &usize| {
        let (id, size) = (tables.tables().shard(table), game.size(table));
        let what = |judge| Report::of(format!("{}, {}: positions, against {judge}", G::NAME, game.table_name(table)));
        let (mut near, mut far, mut random) = (what("their successors"), what("search"), sampling.random(&id));
        let mut search = Search { tables, table, moves_left: 0 };
        // A table may be nearly all illegal, so the draws are limited too.
        let draws = (0..sampling.positions.saturating_mul(100)).take_while(|_| size > 0);
        let positions = draws.filter_map(|_| game.position(table, random.u64(..size)));
        let checked = positions.take(sampling.positions.min(4 * size.min(1 << 40)) as usize).try_for_each(|position| {
            let (stored, right) =
                (tables.value(&position)?, by_successors(game, &position, |next| tables.value(next))?);
            near.count((right != i32::from(stored)).then(|| wrong(tables, &position, stored, right)));
            match (search.settle(&position, stored.into())?, search.settle(&position, i32::from(stored) + 1)?) {
                (Some(false), _) => far.count(Some(wrong(tables, &position, stored, "less"))),
                (_, Some(true)) => far.count(Some(wrong(tables, &position, stored, "more"))),
                (Some(true), Some(false)) => far.count(None),
                _ => far.count_unsettled(),
            }
            Ok(())
        });
        if let Err(error) = checked {
            near.count(Some(Failure::of_error(error, tables.tables().directory().root())?));
        }
        Ok(near.and(far))
    };
    let present = tables.tables().present()?;
    Ok(Report::of_pieces(present.len(), &|piece| check(&present[piece]))?.with_error_rates())
}

/// Compares every position that both have, taking `other` as right.
///
/// # Errors
/// If they are one directory or have no table in common, or a table cannot be read.
pub fn compare<G: Game>(ours: &Finite<G>, other: &Finite<G>) -> Result<Report> {
    let (game, theirs, mut report) = (ours.game(), other.tables().present()?, Report::default());
    let [here, there] = [ours, other].map(|tables| tables.tables().directory().root().canonicalize().ok());
    for table in ours.tables().present()?.into_iter().filter(|table| theirs.contains(table) && here != there) {
        let mut found =
            Report::of(format!("{}, {}: every position, against the other tables", G::NAME, game.table_name(table)));
        for position in (0..game.size(table)).filter_map(|index| game.position(table, index)) {
            let (stored, right) = (ours.value(&position)?, other.value(&position)?);
            found.count((stored != right).then(|| wrong(ours, &position, stored, right)));
        }
        report = report.and(found);
    }
    if report.checks.is_empty() { Err(Error::NotCovered(Needs::Pair(G::NAME))) } else { Ok(report) }
}
