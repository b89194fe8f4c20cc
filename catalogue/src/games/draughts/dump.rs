//! The positions of a slice as text: all of them, or those that a composer looks for.

use super::Draughts;
use crate::answers::{self, Valuation};
use crate::jobs::Lines;
use crate::requests::DumpRequest;
use setrograde_probe::draughts::{self as probe, Metric, Move, Outcome, Position, Wdl};
use setrograde_probe::{Error, Result};
use setrograde_schema::{DumpedPosition, Json};

/// A position that passed the filters, and what they found out.
struct Row {
    position: Position,
    outcome: Outcome,
    only_move: Option<Move>,
    /// The value for the same side, if the other had to move.
    if_passing: Option<Wdl>,
}

impl Row {
    fn select(
        tables: probe::Draughts,
        position: Position,
        metric: Metric,
        request: &DumpRequest,
    ) -> Result<Option<Row>> {
        let outcome = tables.outcome(&position, metric)?;
        let wants_wins = request.only_move || request.min_plies.is_some();
        if wants_wins && outcome.wdl != Wdl::Win || outcome.plies < request.min_plies.unwrap_or(0) {
            return Ok(None);
        }
        let mut row = Row { position, outcome, only_move: None, if_passing: None };
        if request.zugzwang {
            // What one side gains by passing the other loses, so every zugzwang is mutual.
            let if_passing = -tables.value(&position.passed())?;
            if if_passing <= outcome.wdl {
                return Ok(None);
            }
            row.if_passing = Some(if_passing);
        }
        if request.only_move {
            match tables.moves(&position, metric)?[..] {
                [best, second, ..] if second.outcome.wdl != Wdl::Win => row.only_move = Some(best.played),
                _ => return Ok(None),
            }
        }
        Ok(Some(row))
    }

    fn write(&self, metric: Metric, as_json: bool, line: Lines) -> Result<()> {
        let Row { position, outcome, .. } = self;
        let only_move = self.only_move.map(|played| position.notation(&played));
        if !as_json {
            let findings = only_move.into_iter().chain(self.if_passing.map(|value| value.to_string()));
            let findings: String = findings.flat_map(|text| ["\t".into(), text]).collect();
            return line(format_args!("{position}\t{}{findings}", Valuation::of(*outcome, metric)));
        }
        let dumped = DumpedPosition {
            fen: position.to_string(),
            outcome: answers::outcome(*outcome, metric),
            r#move: only_move,
            if_passing: self.if_passing.map(answers::word),
        };
        line(format_args!("{}", dumped.to_json()))
    }
}

fn metric_of(request: &DumpRequest) -> Result<Metric> {
    match (request.part.metric, request.min_plies) {
        (Some(Metric::Wdl), Some(_)) => Err(Error::input("--min-plies needs distances: use --metric dtw or dtc")),
        (None, Some(_)) => Ok(Metric::Dtw),
        (metric, _) => Ok(metric.unwrap_or_default()),
    }
}

impl Draughts {
    /// Black is to move in every position.
    pub(super) fn dump_slice(&self, tables: probe::Draughts, request: &DumpRequest, line: Lines) -> Result<()> {
        let slice = self.slice(request.part.position)?;
        let metric = metric_of(request)?;
        // A slice that is not covered gets no heading.
        tables.tables().tally(metric, slice)?;
        if !request.json {
            let optional =
                [("\tplies", metric != Metric::Wdl), ("\tmove", request.only_move), ("\tif_passing", request.zugzwang)];
            let columns: String =
                optional.into_iter().filter_map(|(name, is_there)| is_there.then_some(name)).collect();
            line(format_args!("# fen\tresult{columns}"))?;
        }
        let [movers, opponents] = tables.tables().lists().of_slice(slice)?;
        for ours in (0..movers.bands()).flat_map(|band| movers.iter(band)) {
            for theirs in (0..opponents.bands()).flat_map(|band| opponents.iter(band)) {
                // Each list has the board from its own side.
                if ours.all() & theirs.turned(self.variant.board()).all() == 0
                    && let Some(row) = Row::select(tables, self.position([ours, theirs])?, metric, request)?
                {
                    row.write(metric, request.json, line)?;
                }
            }
        }
        Ok(())
    }
}
