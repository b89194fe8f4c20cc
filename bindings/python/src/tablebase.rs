//! Probing.

use crate::errors::detached;
use crate::games::{CATALOGUE, Deal, cell, finite_game, question, variant};
use pyo3::prelude::*;
use setrograde_catalogue::answers::Coverage;
use setrograde_catalogue::{DrawRules, DumpRequest, Question, Valuation, Valuers, metric_named};
use setrograde_probe::bridge::{self, Card};
use setrograde_probe::draughts::{self, Colour, Draughts, Metric, Outcome, Preload, Variant, Wdl};
use setrograde_probe::{Access, Error, Options, Result, Tablebase};
use std::{path::PathBuf, sync::Arc};

/// In a batch, the value of a position that is not covered.
const UNKNOWN: u8 = 0x80;
/// In a batch of calm probes, the value of a position in which a side has a capture, or that is left out.
const NOT_CALM: u8 = 0x81;

/// A game, a FEN and a metric, or none for the best that there is.
type Fen = (String, String, Option<String>);
type Row = Vec<Py<PyAny>>;
type Valued = (String, Option<u16>);

#[pyclass(frozen, module = "setrograde._native")]
pub struct Handle {
    pub tables: Arc<Tablebase>,
    valuers: Valuers,
}

fn position((deal, strain, leader, played): &Deal) -> Result<bridge::Position> {
    Ok(bridge::Position::after(deal.parse()?, strain.parse()?, leader.parse()?, &Card::parse_list(played)?)?)
}

fn valued(outcome: Outcome, metric: Metric) -> Valued {
    (outcome.wdl.to_string(), Valuation::of(outcome, metric).plies)
}

/// 1, 0 or -1, as the byte that NumPy reads.
fn signed(wdl: Wdl) -> u8 {
    (wdl as u8).wrapping_sub(1)
}

fn draughts_row(variant: Variant, [black, white, kings, white_to_move]: [u64; 4]) -> Result<draughts::Position> {
    let mover = if white_to_move == 0 { Colour::Black } else { Colour::White };
    Ok(draughts::Position::from_bitboards(variant, mover, black, white, kings)?)
}

/// Probes rows of `N` native u64s, some at a time so that their positions stay in the cache.
fn batch<const N: usize, P>(
    rows: &[u8],
    position: impl Fn([u64; N]) -> Result<P>,
    probe: impl Fn(&[P], &mut dyn FnMut(Result<u8>)),
) -> Result<Vec<u8>> {
    let (mut values, mut failure) = (Vec::new(), None);
    for rows in rows.as_chunks().0.as_chunks::<N>().0.chunks(1024) {
        let read = |(number, row): (usize, &[[u8; 8]; N])| {
            position(row.map(u64::from_ne_bytes)).map_err(|error| Error::input(format!("position {number}: {error}")))
        };
        probe(&(values.len()..).zip(rows).map(read).collect::<Result<Vec<P>>>()?, &mut |value| match value {
            Ok(value) => values.push(value),
            Err(Error::NotCovered(_)) => values.push(UNKNOWN),
            Err(error) => drop(failure.get_or_insert(error)),
        });
        failure.take().map_or(Ok(()), Err)?;
    }
    Ok(values)
}

impl Handle {
    fn read(&self, (game, fen, name): &Fen) -> Result<(Draughts<'_>, draughts::Position, Metric)> {
        let (tables, position) =
            (self.tables.draughts(variant(game)?), draughts::Position::from_fen(variant(game)?, fen)?);
        Ok((tables, position, name.as_deref().map_or_else(|| tables.best_metric(&position), metric_named)?))
    }
}

#[pymethods]
impl Handle {
    #[new]
    fn new(first: PathBuf, others: Vec<PathBuf>, memory: usize, mmap: bool, count: bool) -> Handle {
        let mut options = Options::default();
        (options.memory, options.access, options.count) =
            (memory, if mmap { Access::Mapped } else { Access::Read }, count);
        let tables = Arc::new(options.open_all(first, others));
        Handle { valuers: Valuers::new(&CATALOGUE, tables.clone()), tables }
    }

    fn counters(&self) -> (u64, u64, u64, u64, u64) {
        let counters = self.tables.counters();
        (counters.hits, counters.misses, counters.errors, counters.loads, counters.memory)
    }

    /// The answer, as JSON.
    #[pyo3(signature = (game, position, *, strain = None, leader = None, played = None, explain = false, metric = None, clock = None, rules = None, line = true))]
    #[allow(clippy::too_many_arguments, reason = "they are the keywords of Python's `probe`")]
    fn probe(
        &self,
        py: Python,
        game: &str,
        position: &str,
        strain: Option<&str>,
        leader: Option<&str>,
        played: Option<&str>,
        explain: bool,
        metric: Option<&str>,
        clock: Option<&str>,
        rules: Option<&str>,
        line: bool,
    ) -> PyResult<String> {
        detached(py, || {
            let mut question = Question::about(position);
            question.strain = strain;
            question.leader = leader;
            question.played = played;
            question.explain = explain;
            question.metric = metric.map(metric_named).transpose()?;
            question.clock = clock.map(str::parse).transpose()?;
            question.rules = rules.map(DrawRules::named).transpose()?;
            question.without_line = !line;
            Ok(CATALOGUE.named(game)?.probe(&self.tables, &question)?.to_json().to_string())
        })
    }

    /// The columns and the rows.
    fn sheet(&self, py: Python, game: &str, counts: bool) -> PyResult<(Vec<String>, Vec<Row>)> {
        let sheet = detached(py, || {
            let game = CATALOGUE.named(game)?;
            if counts { game.counts(&self.tables) } else { game.stats(&self.tables) }
        })?;
        let rows = sheet.rows.iter().map(|row| row.iter().map(|figure| cell(py, figure)).collect());
        Ok((sheet.columns, rows.collect::<PyResult<_>>()?))
    }

    /// The value, and its distance if that is asked for.
    fn finite_value(&self, py: Python, game: &str, position: &str, distance: bool) -> PyResult<(i8, Option<u16>)> {
        let mut question = Question::about(position);
        question.metric = distance.then_some(Metric::Dtw);
        let found = detached(py, || self.valuers.value(finite_game(game)?, &question))?;
        Ok((found.value.number(), found.plies))
    }

    fn finite_coverage(&self, py: Python, game: &str) -> PyResult<Vec<String>> {
        let Coverage::Finite(tables) = detached(py, || finite_game(game)?.coverage(&self.tables))? else {
            unreachable!("a finite game gives a finite answer")
        };
        Ok(tables.into_iter().map(|table| table.name).collect())
    }

    fn bridge_value(&self, py: Python, deal: Deal) -> PyResult<u8> {
        detached(py, || Ok(CATALOGUE.named("bridge")?.value(&self.tables, &question(&deal))?.number() as u8))
    }

    fn bridge_at_least(&self, py: Python, deal: Deal, tricks: u8) -> PyResult<(bool, [u32; 4])> {
        let bound = detached(py, || self.tables.bridge().at_least(&position(&deal)?, tricks))?;
        Ok((bound.holds, bound.lowest_ranks.map(u32::from)))
    }

    fn bridge_explain(&self, py: Python, deal: Deal) -> PyResult<(u8, String, u128, Vec<String>)> {
        let set = detached(py, || self.tables.bridge().explain(&position(&deal)?))?;
        Ok((
            set.value.0,
            set.to_string(),
            set.endings,
            set.cards_that_matter().iter().map(|card| card.to_string()).collect(),
        ))
    }

    fn bridge_moves(&self, py: Python, deal: Deal) -> PyResult<Vec<(String, u8)>> {
        let moves = detached(py, || self.tables.bridge().moves(&position(&deal)?))?;
        Ok(moves.iter().map(|scored| (scored.card.to_string(), scored.tricks.0)).collect())
    }

    fn bridge_line(&self, py: Python, deal: Deal) -> PyResult<Vec<String>> {
        Ok(detached(py, || self.tables.bridge().best_line(&position(&deal)?))?.iter().map(Card::to_string).collect())
    }

    /// A row is four hands, a strain and a leader.
    fn bridge_values(&self, py: Python, rows: &[u8]) -> PyResult<Vec<u8>> {
        let small = |number: u64| number.min(u8::MAX.into()) as u8;
        let position = |[a, b, c, d, strain, leader]: [u64; 6]| {
            Ok(bridge::Position::from_bits([a, b, c, d], small(strain), small(leader))?)
        };
        detached(py, || {
            batch(rows, position, |all, each| self.tables.bridge().values(all, |_, value| each(value.map(|v| v.0))))
        })
    }

    fn bridge_coverage(&self, py: Python) -> PyResult<(u8, u8)> {
        detached(py, || self.tables.bridge().coverage()).map(|coverage| (coverage.tricks, coverage.no_trump_tricks))
    }

    fn bridge_preload(&self, py: Python, tricks: u8) -> PyResult<()> {
        detached(py, || self.tables.bridge().preload(tricks))
    }

    fn draughts_outcome(&self, py: Python, fen: Fen) -> PyResult<Valued> {
        detached(py, || {
            self.read(&fen)
                .and_then(|(tables, position, metric)| Ok(valued(tables.outcome(&position, metric)?, metric)))
        })
    }

    fn draughts_line(&self, py: Python, fen: Fen) -> PyResult<Vec<String>> {
        detached(py, || {
            let (tables, position, metric) = self.read(&fen)?;
            Ok(position.line_notation(&tables.best_line(&position, metric)?))
        })
    }

    /// A row is the black pieces, the white, the kings, and whether White is to move.
    fn draughts_values(&self, py: Python, game: &str, rows: &[u8]) -> PyResult<Vec<u8>> {
        detached(py, || {
            let variant = variant(game)?;
            let tables = self.tables.draughts(variant);
            let position = |row| draughts_row(variant, row);
            batch(rows, position, |all, each| tables.values(all, |_, value| each(value.map(signed))))
        })
    }

    fn draughts_calm_value(&self, py: Python, game: &str, fen: &str) -> PyResult<Option<String>> {
        detached(py, || {
            let position = draughts::Position::from_fen(variant(game)?, fen)?;
            Ok(self.tables.draughts(position.variant()).calm_value(&position)?.map(|wdl| wdl.to_string()))
        })
    }

    /// The rows are as for `draughts_values`.
    fn draughts_calm_values(&self, py: Python, game: &str, rows: &[u8]) -> PyResult<Vec<u8>> {
        detached(py, || {
            let variant = variant(game)?;
            let tables = self.tables.draughts(variant);
            let position = |row| draughts_row(variant, row);
            let byte = |value: Option<Wdl>| value.map_or(NOT_CALM, signed);
            batch(rows, position, |all, each| tables.calm_values(all, |_, value| each(value.map(byte))))
        })
    }

    /// The JSON of each position that passes the filters, up to a limit.
    fn draughts_dump(
        &self,
        py: Python,
        part: Fen,
        only_move: bool,
        zugzwang: bool,
        min_plies: Option<u16>,
        limit: Option<usize>,
    ) -> PyResult<Vec<String>> {
        let (game, slice, name) = part;
        detached(py, || {
            let mut request = DumpRequest::default();
            request.part.position = &slice;
            request.part.metric = name.as_deref().map(metric_named).transpose()?;
            request.json = true;
            request.only_move = only_move;
            request.zugzwang = zugzwang;
            request.min_plies = min_plies;
            let mut lines = Vec::new();
            let dumped = CATALOGUE.named(variant(&game)?.name())?.dump(&self.tables, &request, &mut |line| {
                if Some(lines.len()) == limit {
                    return Err(Error::Interrupted);
                }
                lines.push(line.to_string());
                Ok(())
            });
            if matches!(dumped, Err(Error::Interrupted)) { Ok(lines) } else { dumped.map(|()| lines) }
        })
    }

    fn draughts_coverage(&self, py: Python, game: &str, name: &str) -> PyResult<(u8, u8, u8)> {
        let coverage = detached(py, || self.tables.draughts(variant(game)?).coverage(metric_named(name)?))?;
        Ok((coverage.pieces, coverage.most_pieces, coverage.most_a_side))
    }

    fn draughts_preload(&self, py: Python, game: &str, pieces: u8, captures: bool) -> PyResult<()> {
        let preload = if captures { Preload::WithCaptures } else { Preload::Stored };
        detached(py, || self.tables.draughts(variant(game)?).preload(pieces, preload))
    }
}
