//! Compares two sets of tables on every position, such as those of the two methods.

use super::{describe, placements, wrong};
use crate::Report;
use setrograde_formats::{Error, Needs, Result};
use setrograde_games::draughts::{Colour, Pieces, Position};
use setrograde_probe::draughts::Draughts;

/// Compares every position that both have, taking `other` as right.
///
/// # Errors
/// If they are one directory or have no table in common, or a table cannot be read.
pub fn compare(ours: Draughts, other: Draughts) -> Result<Report> {
    let [ours, other] = [ours, other].map(Draughts::scanning);
    let variant = ours.tables().variant();
    let theirs = other.tables().present()?;
    let mut report = Report::default();
    let [here, there] = [ours, other].map(|tables| tables.tables().directory().root().canonicalize().ok());
    for id in ours.tables().present()?.into_iter().filter(|id| theirs.contains(id) && here != there) {
        let metric = id.metric();
        let board = variant.board();
        let what = format!(
            "{}, {} pieces, {}: every position, against the other tables",
            variant.name(),
            id.first().pieces(),
            metric.name()
        );
        for slice in id.slices() {
            let whites = placements(board, Colour::White, slice.opponent);
            let check = |blacks: &[Pieces]| {
                let mut report = Report::of(&what);
                for &black in blacks {
                    for &white in whites.iter().filter(|white| white.all() & black.all() == 0) {
                        let position = Position::new(variant, Colour::Black, black, white)?;
                        let stored = ours.outcome(&position, metric)?;
                        let right = other.outcome(&position, metric)?;
                        report.count(
                            (stored != right)
                                .then(|| wrong(ours, &position, metric, stored, describe(right, metric)))
                                .transpose()?,
                        );
                    }
                }
                Ok(report)
            };
            let blacks = placements(board, Colour::Black, slice.mover);
            let pieces: Vec<&[Pieces]> = blacks.chunks(256).collect();
            report = report.and(Report::of_pieces(pieces.len(), &|piece| check(pieces[piece]))?);
        }
    }
    if report.checks.is_empty() { Err(Error::NotCovered(Needs::Pair(variant.name()))) } else { Ok(report) }
}
