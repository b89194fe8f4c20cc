//! Draughts above the tables.

use crate::errors::exception;
use crate::games::variant;
use crate::signals::hearing_signals;
use crate::solver::{TextFile, lock, open, options};
use crate::tablebase::Handle;
use pyo3::prelude::*;
use setrograde_catalogue::answers::{GameAnswer, SearchAnswer};
use setrograde_probe::draughts::{Position, Variant};
use setrograde_probe::{Error, Result};
use setrograde_solver::draughts::pdn::Records;
use setrograde_solver::draughts::{Limits, Pool};
use std::path::PathBuf;
use std::sync::Mutex;

/// A record's JSON, if it has a game, and its PDN.
type Solved = (Option<String>, Vec<u8>);

#[pyclass(frozen, module = "setrograde._native")]
pub struct DraughtsPool {
    variant: Variant,
    pool: Mutex<Pool>,
}

#[pyclass(frozen, module = "setrograde._native")]
pub struct PdnReader {
    path: PathBuf,
    records: Mutex<Records<TextFile>>,
}

impl DraughtsPool {
    /// Searches while other Python threads run. Ctrl-C stops it, and is then raised.
    fn search<T: Send>(
        &self,
        py: Python,
        seconds: f64,
        work: impl FnOnce(&mut Pool, Limits) -> Result<T> + Send,
    ) -> PyResult<T> {
        let limits = Limits::seconds(seconds).map_err(exception)?;
        hearing_signals(py, |stop| {
            let mut limits = limits;
            limits.stop = Some(stop);
            work(&mut lock(&self.pool), limits)
        })
    }
}

#[pymethods]
impl DraughtsPool {
    #[new]
    fn new(game: &str, tables: Option<&Handle>, memory: usize, threads: usize) -> PyResult<DraughtsPool> {
        let pool = Pool::new(&options(tables, memory), threads);
        Ok(DraughtsPool { variant: variant(game).map_err(exception)?, pool: pool.into() })
    }

    /// The JSON of each position. All are read before any is searched.
    fn solve(&self, py: Python, fens: Vec<String>, seconds: f64) -> PyResult<Vec<String>> {
        let read = |(number, fen): (usize, &String)| match Position::from_fen(self.variant, fen) {
            Err(error) if fens.len() > 1 => Err(Error::input(format!("position {number}: {error}"))),
            position => Ok(position?),
        };
        self.search(py, seconds, |pool, limits| {
            let positions: Vec<Position> = fens.iter().enumerate().map(read).collect::<Result<_>>()?;
            let solutions = pool.solve(&positions, limits).into_iter();
            solutions.map(|solution| Ok(SearchAnswer::new(solution?).to_json().to_string())).collect()
        })
    }

    /// The expected line, the value if it is proved, and the score.
    fn choose_move(
        &self,
        py: Python,
        fen: &str,
        moves: Vec<String>,
        seconds: f64,
    ) -> PyResult<(Vec<String>, Option<String>, i32)> {
        self.search(py, seconds, |pool, limits| {
            let mut position = Position::from_fen(self.variant, fen)?;
            let mut game = vec![position];
            for text in &moves {
                position = position.play_unchecked(&position.parse_move(text)?);
                game.push(position);
            }
            let choice = pool.solver().choose_move(&game, limits, &mut |_| ())?;
            Ok((position.line_notation(&choice.line), choice.value.map(|value| value.to_string()), choice.score))
        })
    }

    fn open(&self, path: PathBuf) -> PyResult<PdnReader> {
        Ok(PdnReader { records: Records::new(self.variant, open(&path)?).into(), path })
    }

    /// The next few records, or none at the end.
    fn read(&self, py: Python, reader: &PdnReader, analyse: bool, seconds: f64) -> PyResult<Vec<Solved>> {
        self.search(py, seconds, |pool, limits| {
            let mut records = lock(&reader.records);
            let mut next =
                records.by_ref().take(pool.batch_size()).map(|record| record.map_err(Error::io("read", &reader.path)));
            let mut all = Vec::new();
            pool.report_on_records(&mut next, analyse, limits, |record, report| {
                let answer = record.game.as_ref().zip(report.as_ref());
                let json = answer.map(|(game, report)| GameAnswer::new(game, report).to_json().to_string());
                let pdn =
                    report.and_then(Result::ok).map_or_else(|| record.text.clone(), |report| report.to_pdn(record));
                all.push((json, pdn));
                Ok(())
            })?;
            Ok(all)
        })
    }
}
