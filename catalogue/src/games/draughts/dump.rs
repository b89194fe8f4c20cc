//! The positions of a slice as text: all of them, or those that a composer looks for.

use super::Draughts;
use crate::answers::{self, Valuation};
use crate::jobs::Lines;
use crate::requests::DumpRequest;
use setrograde_formats::draughts::Placements;
use setrograde_probe::draughts::{self as probe, Metric, Move, Outcome, Pieces, Position, Scanner, Variant, Wdl};
use setrograde_probe::{Error, Result};
use setrograde_schema::{DumpedPosition, Json};

/// The text of so many of White's placements is made once. That of any others is made again for each of Black's.
const MOST_KEPT: usize = 1 << 20;

/// A position that passed the filters, and what they found out.
struct Row {
    outcome: Outcome,
    only_move: Option<Move>,
    /// The value for the same side, if the other had to move.
    if_passing: Option<Wdl>,
}

/// The filters of a request.
struct Sieve<'a> {
    tables: probe::Draughts<'a>,
    values: Scanner<'a>,
    metric: Metric,
    request: &'a DumpRequest<'a>,
}

impl Sieve<'_> {
    fn is_at_least(&self, position: &Position, value: Wdl) -> Result<bool> {
        match self.metric {
            // These alone need no tables of values.
            Metric::Dtw => Ok(self.tables.outcome(position, Metric::Dtw)?.wdl >= value),
            _ => self.values.is_at_least(position, value),
        }
    }

    /// What one side gains by passing the other loses, so every zugzwang is mutual.
    fn is_zugzwang(&self, position: &Position) -> Result<bool> {
        // A side that can capture is the quicker to value, and the likelier to win.
        let first = if position.is_threatened() { position.passed() } else { *position };
        let value = self.values.value(&first)?;
        Ok(value != Wdl::Win && !self.values.is_at_least(&first.passed(), -value)?)
    }

    /// The move that wins, if there is just one, and there are others.
    fn only_move(&self, position: &Position) -> Result<Option<Move>> {
        let mut winning: Option<Move> = None;
        let mut has_others = false;
        let mut has_second = Ok(false);
        position.for_each_route(|played| {
            if !matches!(has_second, Ok(false)) || winning.is_some_and(|winning| winning.same_result(played)) {
                return;
            }
            has_second = self.is_at_least(&position.play_unchecked(played), Wdl::Draw).map(|holds| {
                has_others |= holds;
                !holds && winning.replace(*played).is_some()
            });
        });
        Ok(if has_second? || !has_others { None } else { winning })
    }

    fn select(&self, position: &Position) -> Result<Option<Row>> {
        let Sieve { tables, values, metric, request } = self;
        let wants_wins = request.only_move || request.min_plies.is_some();
        if request.zugzwang && !self.is_zugzwang(position)? || wants_wins && !self.is_at_least(position, Wdl::Win)? {
            return Ok(None);
        }
        let outcome = match metric {
            Metric::Wdl if wants_wins => Outcome { wdl: Wdl::Win, plies: 0 },
            Metric::Wdl => Outcome { wdl: values.value(position)?, plies: 0 },
            _ => tables.outcome(position, *metric)?,
        };
        if outcome.plies < request.min_plies.unwrap_or(0) {
            return Ok(None);
        }
        let only_move = if request.only_move { self.only_move(position)? } else { None };
        let if_passing = if request.zugzwang { Some(-values.value(&position.passed())?) } else { None };
        Ok((only_move.is_some() == request.only_move).then_some(Row { outcome, only_move, if_passing }))
    }
}

/// Makes the lines from parts that are worded once.
struct Writer<'a> {
    metric: Metric,
    as_json: bool,
    /// For each outcome that has been met, by its code.
    valuations: Vec<String>,
    text: String,
    line: Lines<'a>,
}

impl Writer<'_> {
    fn write(&mut self, position: &Position, fen: [&str; 2], row: Row) -> Result<()> {
        let only_move = row.only_move.map(|played| position.notation(&played));
        if self.as_json {
            let dumped = DumpedPosition {
                fen: fen.concat(),
                outcome: answers::outcome(row.outcome, self.metric),
                r#move: only_move,
                if_passing: row.if_passing.map(answers::word),
            };
            return (self.line)(format_args!("{}", dumped.to_json()));
        }
        let code = usize::from(row.outcome.code());
        while self.valuations.len() <= code {
            let outcome = Outcome::from_code(self.valuations.len() as u16);
            self.valuations.push(format!("\t{}", Valuation::of(outcome, self.metric)));
        }
        self.text.clear();
        self.text.extend([fen[0], fen[1], &self.valuations[code]]);
        for finding in only_move.into_iter().chain(row.if_passing.map(|value| value.to_string())) {
            self.text.extend(["\t", &finding]);
        }
        (self.line)(format_args!("{}", self.text))
    }
}

fn placements(list: &Placements) -> impl Iterator<Item = Pieces> {
    (0..list.bands()).flat_map(|band| list.iter(band))
}

/// The FEN with Black to move.
fn fen(variant: Variant, black: Pieces, white: Pieces) -> String {
    Position::black_to_move_unchecked(variant, black, white).to_string()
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
        let sieve = Sieve { tables, values: Scanner::new(tables), metric, request };
        let mut writer = Writer { metric, as_json: request.json, valuations: Vec::new(), text: String::new(), line };

        // Black's squares come last, so a FEN is that of White's pieces alone, and then those.
        let none = Pieces::default();
        // Each list has the board from its own side.
        let whites = || placements(opponents).map(|theirs| theirs.turned(self.variant.board()));
        let with_start = |white| (white, fen(self.variant, none, white));
        let kept: Vec<(Pieces, String)> = whites().take(MOST_KEPT).map(with_start).collect();
        for black in placements(movers) {
            let end = fen(self.variant, black, none).split_off(fen(self.variant, none, none).len());
            let mut visit = |(white, start): &(Pieces, String)| {
                if black.all() & white.all() != 0 {
                    return Ok(());
                }
                let position = Position::black_to_move_unchecked(self.variant, black, *white);
                let Some(row) = sieve.select(&position)? else { return Ok(()) };
                if black.streak.moves() + white.streak.moves() > 0 {
                    // The field of streaks comes after both sides' squares.
                    return writer.write(&position, [&position.to_string(), ""], row);
                }
                writer.write(&position, [start, &end], row)
            };
            kept.iter().try_for_each(&mut visit)?;
            if kept.len() == MOST_KEPT {
                whites().skip(MOST_KEPT).try_for_each(|white| visit(&with_start(white)))?;
            }
        }
        Ok(())
    }
}
