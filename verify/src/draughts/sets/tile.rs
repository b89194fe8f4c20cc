//! The proof of one tile, given that the tiles before it and the smaller tables are right.

use super::count::Count;
use super::faces::{Faces, Reading};
use super::grid::Grid;
use super::score::{self, DISTANCES, VALUES};
use super::side::Side;
use super::successors::Successors;
use super::suspects::{Cells, Suspect, Suspects};
use super::{grounding, proved, unstored};
use crate::Failure;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Face, Metric, Outcome};

pub enum Verdict {
    /// With a count for each face, and its blocks for the scratch.
    Proved(Vec<(Count, Vec<Vec<u8>>)>),
    Refuted(Suspect),
    /// Some marks are wrong.
    Mismarked(Failure),
}

pub fn prove(faces: &Faces, metric: Metric, tile: Face) -> Result<Verdict> {
    match metric {
        Metric::Wdl => prove_with::<VALUES, VALUES>(faces, metric, tile),
        Metric::Dtc => prove_with::<DISTANCES, VALUES>(faces, metric, tile),
        Metric::Dtw => prove_with::<DISTANCES, DISTANCES>(faces, metric, tile),
    }
}

/// Scores have `N` words in this table, and `EXIT` where a capture or a man's move leads.
fn prove_with<const N: usize, const EXIT: usize>(faces: &Faces, metric: Metric, tile: Face) -> Result<Verdict> {
    let mut sides = Vec::new();
    // For each side, by mover.
    let mut quiet = Vec::new();
    let mut all_left_out = Vec::new();
    for face in tile.with_reverse() {
        let Reading { values, quiet: by_waiter, bytes, left_out } = faces.read::<N, EXIT>(metric, face)?;
        all_left_out.push(left_out);
        quiet.push(by_waiter.transposed());
        sides.push(Side::<N, EXIT> { face, values, successors: Successors::new::<N>(faces, face)?, bytes });
    }

    if N == VALUES {
        unstored::solve(&mut sides, &quiet, &all_left_out, faces.go_on)?;
    }

    let suspects = Suspects::new(faces, tile)?;
    let mut proved = Vec::new();
    let mut doubts = Vec::new();
    for (number, (side, quiet)) in sides.iter().zip(quiet).enumerate() {
        let by_mover = side.values.transposed();
        let [movers, waiters] = faces.bands(side.face)?;
        let mut count = Count::new(side.face, [&movers, &waiters], &by_mover, &quiet);
        count.tally.bytes = side.bytes;
        // Tables of distances have threatened positions, so later tiles read those themselves.
        let blocks = if N == VALUES {
            proved::pack(faces.tables.tables(), side.face, &side.values, &quiet.transposed(), faces.go_on)?
        } else {
            Vec::new()
        };
        proved.push((count, blocks));
        doubts.push(check_agreement(faces, &sides, number, &by_mover, quiet, &suspects)?);
    }

    if N == VALUES && tile.slice.has_cycles(faces.rules().board) && suspects.foremost().is_none() {
        grounding::clear(&sides, &mut doubts, faces.go_on)?;
        for (number, doubts) in doubts.iter().enumerate() {
            if doubts.words.iter().any(|&[lanes]| lanes != 0) {
                // Every value agrees with its successors, so best play from these goes round for ever.
                let stored = sides[number].values.transposed();
                suspects.add_all(number, &stored, &|word| (doubts.words[word][0], score::all(Outcome::DRAW)));
            }
        }
    }
    drop(doubts);
    if let Some(suspect) = suspects.foremost() {
        return Ok(Verdict::Refuted(suspect));
    }
    sides.into_iter().try_for_each(|side| faces.keep(metric, side.face, side.values))?;
    Ok(Verdict::Proved(proved))
}

/// Checks each quiet position of one side against its successors. Returns the wins and losses that might rest on a cycle.
fn check_agreement<const N: usize, const EXIT: usize>(
    faces: &Faces,
    sides: &[Side<N, EXIT>],
    side: usize,
    by_mover: &Grid<N>,
    mut quiet: Grid<1>,
    suspects: &Suspects,
) -> Result<Grid<1>> {
    let reverse = &sides[sides.len() - 1 - side].values;
    quiet.rewrite(faces.go_on, |line, _| {
        let worth_of = sides[side].successors.of_line(line, reverse);
        let stored = by_mover.line(line);
        Some(move |word: usize, [quiet]: [u64; 1]| {
            if quiet == 0 {
                return [0];
            }
            let worth = worth_of(word);
            let lanes = quiet & (score::differences(stored[word], worth.scores) | worth.too_long);
            if lanes != 0 {
                suspects.add(Cells { side, line, word, lanes }, stored[word], worth.scores);
            }
            [quiet & score::decisive(stored[word]) & !worth.won_by_a_man]
        })
    })?;
    Ok(quiet)
}
