//! What the draughts tables hold.

use super::Draughts;
use crate::answers::Coverage;
use crate::jobs::{Lines, Reporting, Unreadable};
use crate::requests::{DistanceRequest, DumpRequest};
use crate::sheet::{Cell, Sheet};
use setrograde_formats::draughts::{Longest, Slice, TableId, Tables, Tally};
use setrograde_probe::draughts::Metric;
use setrograde_probe::{Error, Result, Tablebase};

/// Those of the counts, then of `dtw`, then of `dtc`, then of the marks.
const COLUMNS: &str = "men kings opp_men opp_kings wins losses draws captures bytes \
    longest_win longest_win_fen longest_loss longest_loss_fen dtw_bytes \
    longest_dtc_win longest_dtc_win_fen longest_dtc_loss longest_dtc_loss_fen dtc_bytes \
    cursed_wins cursed_losses";

fn tally_if_built(tables: &Tables, metric: Metric, slice: Slice) -> Result<Option<Tally>> {
    match tables.tally(metric, slice) {
        Err(Error::NotCovered(_)) => Ok(None),
        tally => tally.map(Some),
    }
}

fn bytes(tally: Option<&Tally>) -> Cell {
    tally.map_or(Cell::Empty, |tally| Cell::Count(tally.bytes.into()))
}

impl Draughts {
    fn row(&self, tables: &Tables, slice: Slice) -> Result<Option<Vec<Cell>>> {
        let wdl = tally_if_built(tables, Metric::Wdl, slice)?;
        let dtc = tally_if_built(tables, Metric::Dtc, slice)?;
        let dtw = tally_if_built(tables, Metric::Dtw, slice)?;
        let Some(counts) = [&wdl, &dtw, &dtc].into_iter().flatten().next() else { return Ok(None) };
        let material = [slice.mover.men, slice.mover.kings, slice.opponent.men, slice.opponent.kings];
        let mut row: Vec<Cell> = material.map(|count| Cell::Count(count.into())).into();
        row.extend([counts.wins, counts.losses, counts.draws, counts.captures].map(|count| Cell::Count(count.into())));
        row.push(bytes(wdl.as_ref()));
        for distances in [dtw.as_ref(), dtc.as_ref()] {
            // The longest win, and then the longest loss.
            for longest in distances.map_or([None; 2], |tally| tally.longest) {
                row.extend(match longest {
                    Some(Longest { plies, sides }) => {
                        [Cell::Count(plies.into()), Cell::Text(self.position(sides)?.to_string())]
                    }
                    None => [Cell::Empty, Cell::Empty],
                });
            }
            row.push(bytes(distances));
        }
        match tables.marks().tallies(slice) {
            Err(Error::NotCovered(_)) => row.extend([Cell::Empty, Cell::Empty]),
            tallies => {
                let cursed = &tallies?[usize::from(TableId::new(self.variant, Metric::Wdl, slice).first() != slice)];
                row.extend([cursed.wins, cursed.losses].map(|count| Cell::Count(count.into())));
            }
        }
        Ok(Some(row))
    }
}

impl Reporting for Draughts {
    fn coverage(&self, tables: &Tablebase, _: Unreadable) -> Result<Coverage> {
        let of_metric = |metric| Ok((metric, tables.draughts(self.variant).coverage(metric)?));
        Metric::ALL.into_iter().map(of_metric).collect::<Result<_>>().map(Coverage::Draughts)
    }

    /// A row for each slice.
    fn stats(&self, tables: &Tablebase, unreadable: Unreadable) -> Result<Sheet> {
        let tables = tables.draughts(self.variant).tables();
        let mut slices: Vec<Slice> = tables.present()?.iter().flat_map(|id| id.slices()).collect();
        slices.sort_by_key(|slice| (slice.pieces(), slice.mover.number(), slice.opponent.number()));
        slices.dedup();
        let mut sheet = Sheet::new(&COLUMNS.split(' ').collect::<Vec<_>>());
        for slice in slices {
            sheet.rows.extend(self.row(tables, slice).or_else(|error| unreadable(error).map(|()| None))?);
        }
        Ok(sheet)
    }

    fn counts(&self, tables: &Tablebase) -> Result<Sheet> {
        Ok(self.stats(tables, &mut Err)?.before("bytes"))
    }

    fn distances(&self, tables: &Tablebase, request: &DistanceRequest) -> Result<Sheet> {
        self.histograms(tables.draughts(self.variant), request)
    }

    fn dump(&self, tables: &Tablebase, request: &DumpRequest, line: Lines) -> Result<()> {
        self.dump_slice(tables.draughts(self.variant).scanning(), request, line)
    }
}
