//! The positions of a slice, as text.

use crate::output::Output;
use setrograde::Result;
use setrograde::draughts::{Colour, Draughts, Metric, Position, Wdl};
use setrograde::formats::draughts::Slice;

pub fn dump(tables: Draughts, slice: Slice, metric: Option<Metric>, output: &mut Output) -> Result<()> {
    let (variant, metric) = (tables.tables().variant(), metric.unwrap_or_default());
    tables.tables().open(metric, slice)?;
    output.line(format_args!("# fen\tresult{}", if metric == Metric::Wdl { "" } else { "\tplies" }))?;
    let [ours, theirs] = tables.tables().lists().of_slice(slice)?;
    for black in (0..ours.bands()).flat_map(|band| ours.iter(band)) {
        let whites = (0..theirs.bands()).flat_map(|band| theirs.iter(band)).map(|white| white.turned(variant.board()));
        for white in whites.filter(|white| white.all() & black.all() == 0) {
            let position = Position::new(variant, Colour::Black, black, white)?;
            let outcome = tables.outcome(&position, metric)?;
            match outcome.wdl {
                wdl if metric == Metric::Wdl => output.line(format_args!("{position}\t{wdl}")),
                Wdl::Draw => output.line(format_args!("{position}\tdraw\t-")),
                wdl => output.line(format_args!("{position}\t{wdl}\t{}", outcome.plies)),
            }?;
        }
    }
    Ok(())
}
