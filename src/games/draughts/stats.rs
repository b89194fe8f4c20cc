//! A row for each slice.

use super::Draughts;
use crate::sheet::{Cell, Sheet};
use setrograde::draughts::Metric;
use setrograde::formats::draughts::{Longest, Slice, Tables};
use setrograde::{Error, Result};

/// Those of the counts, then of `dtw`, then of `dtc`.
const COLUMNS: &str = "men kings opp_men opp_kings wins losses draws captures bytes \
    longest_win longest_win_fen longest_loss longest_loss_fen dtw_bytes \
    longest_dtc_win longest_dtc_win_fen longest_dtc_loss longest_dtc_loss_fen dtc_bytes";

pub fn sheet(game: &Draughts, tables: &Tables) -> Result<Sheet> {
    let mut sheet = Sheet::new(&COLUMNS.split(' ').collect::<Vec<_>>());
    let present = tables.present()?;
    let mut slices: Vec<Slice> = present.iter().flat_map(|id| id.slices()).collect();
    slices.sort_by_key(|slice| (slice.pieces(), slice.mover.number(), slice.opponent.number()));
    slices.dedup();
    for slice in slices {
        let tally = |metric| match tables.tally(metric, slice) {
            Err(Error::NotCovered(_)) => Ok(None),
            tally => tally.map(Some),
        };
        let [plain, dtc, dtw] = [tally(Metric::Wdl)?, tally(Metric::Dtc)?, tally(Metric::Dtw)?];
        let Some(counts) = plain.or(dtw).or(dtc) else { continue };
        let material = [slice.mover.men, slice.mover.kings, slice.opponent.men, slice.opponent.kings].map(u64::from);
        let numbers = material.into_iter().chain([counts.wins, counts.losses, counts.draws, counts.captures]);
        let mut row: Vec<Cell> = numbers.map(|count| Cell::Count(count.into())).collect();
        row.push(plain.map_or(Cell::Empty, |tally| Cell::Count(tally.bytes.into())));
        for tally in [dtw, dtc] {
            for longest in tally.map_or([None; 2], |tally| tally.longest) {
                row.extend(match longest {
                    Some(Longest { plies, sides }) => {
                        [Cell::Count(plies.into()), Cell::Text(game.position(sides)?.to_string())]
                    }
                    None => [Cell::Empty, Cell::Empty],
                });
            }
            row.push(tally.map_or(Cell::Empty, |tally| Cell::Count(tally.bytes.into())));
        }
        sheet.rows.push(row);
    }
    Ok(sheet)
}
