//! Seeded samples against their successors and against forward search, and two sets of tables against each other.

use super::{by_successors, distance_by_successors, wrong, wrong_distance};
use crate::{Failure, Report, Sampling};
use setrograde_formats::{Error, Needs, Result};
use setrograde_probe::finite::{Finite, Game, Turn, for_each_move};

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
        let game = self.tables.game();
        let mut moves = Vec::new();
        if game.table(position) != self.table {
            return Ok(i32::from(self.tables.value(position)?) >= goal);
        }
        for_each_move(game, position, |next, reward, turn| moves.push((next, i32::from(reward), turn)));
        if moves.is_empty() {
            return Ok(i32::from(game.terminal(position)) >= goal);
        }
        if plies == 0 || self.moves_left == 0 {
            return Ok(hope);
        }
        self.moves_left = self.moves_left.saturating_sub(moves.len() as u32);
        moves.sort_by_key(|(next, ..)| game.table(next));
        for (next, reward, turn) in moves {
            let is_enough = match turn {
                Turn::Passed => !self.reaches(&next, reward - goal + 1, plies - 1, !hope)?,
                Turn::Kept => self.reaches(&next, goal - reward, plies - 1, hope)?,
            };
            if is_enough {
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

/// The failure of a distance that does not follow from those of the successors.
fn check_distance<G: Game>(tables: &Finite<G>, position: &G::Position, stored: u16) -> Result<Option<Failure>> {
    let plies_of = |next: &G::Position| Ok(tables.distance(next)?.unwrap_or(0));
    let right =
        distance_by_successors(tables.game(), position, tables.value(position)?, |next| tables.value(next), plies_of)?;
    Ok((right != Some(stored.into())).then(|| wrong_distance(tables, position, stored, right)))
}

/// Checks positions from every table, with their distances if it has any.
///
/// # Errors
/// If the system refuses a read. Wrong values and damage are in the report.
pub fn sample<G: Game>(tables: &Finite<G>, sampling: Sampling) -> Result<Report> {
    let game = tables.game();
    let with_distances = tables.tables().with_distances()?;
    let check = |&table: &usize| {
        let id = tables.tables().shard(table);
        let size = game.size(table);
        let what = |judge| Report::of(format!("{}, {}: positions, against {judge}", G::NAME, game.table_name(table)));
        let mut near = what("their successors");
        let mut far = what("search");
        let mut random = sampling.random(&id);
        let mut search = Search { tables, table, moves_left: 0 };
        // A table may be nearly all illegal, so the draws are limited too.
        let draws = (0..sampling.positions.saturating_mul(100)).take_while(|_| size > 0);
        let positions = draws.filter_map(|_| game.position(table, random.u64(..size)));
        let checked = positions.take(sampling.positions.min(4 * size.min(1 << 40)) as usize).try_for_each(|position| {
            let stored = tables.value(&position)?;
            let right = by_successors(game, &position, |next| tables.value(next))?;
            let plies = if with_distances.contains(&table) { tables.distance(&position)? } else { None };
            near.count(match plies {
                _ if right != i32::from(stored) => Some(wrong(tables, &position, stored, right)),
                Some(plies) => check_distance(tables, &position, plies)?,
                None => None,
            });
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

/// Compares every value and every distance that both have, taking `other` as right.
///
/// # Errors
/// If they are one directory or have no table in common, or a table cannot be read.
pub fn compare<G: Game>(ours: &Finite<G>, other: &Finite<G>) -> Result<Report> {
    let game = ours.game();
    let theirs = other.tables().present()?;
    let our_distances = ours.tables().with_distances()?;
    let their_distances = other.tables().with_distances()?;
    let mut report = Report::default();
    let [here, there] = [ours, other].map(|tables| tables.tables().directory().root().canonicalize().ok());
    for table in ours.tables().present()?.into_iter().filter(|table| theirs.contains(table) && here != there) {
        let mut found =
            Report::of(format!("{}, {}: every position, against the other tables", G::NAME, game.table_name(table)));
        let has_distances = our_distances.contains(&table) && their_distances.contains(&table);
        for position in (0..game.size(table)).filter_map(|index| game.position(table, index)) {
            let stored = ours.value(&position)?;
            let right = other.value(&position)?;
            let plies = if has_distances { ours.distance(&position)?.zip(other.distance(&position)?) } else { None };
            found.count(match plies {
                _ if stored != right => Some(wrong(ours, &position, stored, right)),
                Some((stored, right)) if stored != right => {
                    Some(wrong_distance(ours, &position, stored, Some(right.into())))
                }
                _ => None,
            });
        }
        report = report.and(found);
    }
    if report.checks.is_empty() { Err(Error::NotCovered(Needs::Pair(G::NAME))) } else { Ok(report) }
}
