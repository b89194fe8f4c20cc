//! Seeded samples against their successors and against forward search.

use super::{Search, by_successors, describe, random_position, wrong};
use crate::{Failure, Report, Sampling};
use setrograde_formats::draughts::{Slice, TableId};
use setrograde_formats::{Result, ShardId};
use setrograde_probe::draughts::{Draughts, Metric, Position, Referee};

/// The moves that a search may try for one position.
const MOST_MOVES: u64 = 2000;
/// Even the smallest share of a sample gives a slice this many positions.
const LEAST_A_SLICE: u64 = 4;

/// The failure of a fresh position whose result under the draw rules is not that of its best move.
fn against_the_rules(tables: Draughts, position: &Position) -> Result<Option<Failure>> {
    let mut referee = Referee::new(tables);
    let stored = referee.value(&position.into())?;
    let best = referee.ruled_moves(&position.into())?.first().map(|best| best.value);
    let Some(right) = best.filter(|&right| right != stored) else { return Ok(None) };
    let at = tables.tables().marks().locate(position.sides())?;
    Ok(Some(Failure::of_value(at, format!("\"{position}\""), stored.to_string(), right.to_string())))
}

/// Checks positions from every slice.
///
/// # Errors
/// If the system refuses a read. Wrong values and damage are in the report.
pub fn sample(tables: Draughts, sampling: Sampling) -> Result<Report> {
    let variant = tables.tables().variant();
    let present = tables.tables().present()?;
    let mut report = Report::default();
    for size in present.chunk_by(|a, b| (a.first().pieces(), a.metric()) == (b.first().pieces(), b.metric())) {
        let slices: Vec<(TableId, Slice)> =
            size.iter().flat_map(|&id| id.slices().map(move |slice| (id, slice))).collect();
        let count = sampling.positions.div_ceil(slices.len() as u64).max(LEAST_A_SLICE);
        let check = |&(id, slice): &(TableId, Slice)| {
            let metric = id.metric();
            let what =
                format!("{}, {} pieces, {}: positions of every slice", variant.name(), slice.pieces(), metric.name());
            let mut random = sampling.random(&ShardId { table: format!("{} {slice}", id.name()), number: 0 });
            let [mut near, mut far, mut ruled] =
                ["their successors", "search", "their successors under the draw rules"]
                    .map(|judge| Report::of(format!("{what}, against {judge}")));
            let mut search = Search::new(tables, metric, MOST_MOVES);
            let checked = (0..count).try_for_each(|_| {
                let position = random_position(variant, slice, &mut random)?;
                let stored = tables.outcome(&position, metric)?;
                let right = by_successors(tables, &position, metric)?;
                near.count(
                    (stored != right)
                        .then(|| wrong(tables, &position, metric, stored, describe(right, metric)))
                        .transpose()?,
                );
                if metric == Metric::Wdl && tables.has_draw_rules(&position)? {
                    ruled.count(against_the_rules(tables, &position)?);
                }
                let bounds = search.bounds(&position)?;
                let [worst, best] = [bounds.start(), bounds.end()].map(|&bound| describe(bound, metric));
                match (bounds.contains(&stored), worst == best) {
                    (true, true) => far.count(None),
                    (true, false) => far.count_unsettled(),
                    (false, true) => far.count(Some(wrong(tables, &position, metric, stored, best)?)),
                    (false, false) => {
                        far.count(Some(wrong(tables, &position, metric, stored, format!("from {worst} to {best}"))?))
                    }
                }
                Ok(())
            });
            if let Err(error) = checked {
                near.count(Some(Failure::of_error(error, tables.tables().directory().root())?));
            }
            ruled.checks.retain(|check| check.checked > 0);
            Ok(near.and(far).and(ruled))
        };
        report = report.and(Report::of_pieces(slices.len(), &|piece| check(&slices[piece]))?);
    }
    Ok(report.with_error_rates())
}
