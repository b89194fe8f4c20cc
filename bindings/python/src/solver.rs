//! Solving whole deals.

use crate::errors::{detached, exception};
use crate::tablebase::{Deal, Handle, position};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use pyo3::prelude::*;
use setrograde_probe::bridge::{Card, Position};
use setrograde_probe::{Error, Result};
use setrograde_solver::files::{Board, Record, Records};
use setrograde_solver::{self as solver, Options, Par, TrickTable};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// UTF-16 is turned into UTF-8, and any other bytes are left as they are.
pub type TextFile = DecodeReaderBytes<File, Vec<u8>>;
type Text = Option<String>;
/// Its number, line and name; its deal or error; its dealer, vulnerability, contract and declarer; its play and warnings.
type Described = ((usize, usize, Text), (Text, Text), (Text, Text, Text, Text), (Vec<String>, Vec<String>));
/// A record's board, its table, the cells that its tags have wrong, and its PBN.
type Solved = (Option<Described>, Option<Vec<u8>>, Vec<(&'static str, String, String, u8)>, Vec<u8>);
type Played = (String, String, u8, u8);
type Contract = (u8, String, String, i8);

#[pyclass(frozen, module = "setrograde._native")]
pub struct Pool(Mutex<solver::Pool>);

#[pyclass(frozen, module = "setrograde._native")]
pub struct Reader(PathBuf, Mutex<Records<TextFile>>);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn open(path: &Path) -> PyResult<TextFile> {
    let file = File::open(path).map_err(|error| exception(Error::input(Error::io("read", path)(error).to_string())))?;
    Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(file))
}

pub fn options(tables: Option<&Handle>, memory: usize) -> Options {
    let mut options = tables.map(|tables| Options::with_tables(tables.0.clone())).unwrap_or_default();
    options.memory = memory;
    options
}

fn names(cards: &[Card]) -> Vec<String> {
    cards.iter().map(Card::to_string).collect()
}

fn text(value: Option<impl ToString>) -> Text {
    value.map(|value| value.to_string())
}

fn solved(record: &Record, table: Option<Result<TrickTable>>) -> Solved {
    let describe = |board: &Board| {
        let deal = (text(board.deal.as_ref().ok()), text(table.as_ref().and_then(|table| table.as_ref().err())));
        let declarer = text(board.contract.map(|contract| contract.declarer));
        let conditions = (text(board.dealer), text(board.vulnerability), text(board.contract), declarer);
        ((board.number, board.line, board.name.clone()), deal, conditions, (names(&board.play), board.warnings.clone()))
    };
    let (board, table, mut mistakes) = (record.board.as_ref().map(describe), table.and_then(Result::ok), Vec::new());
    if let (Some(Board { deal: Ok(deal), stated, .. }), Some(table)) = (&record.board, &table) {
        for tag in stated {
            let cells = tag.mistakes(deal, table).into_iter();
            mistakes
                .extend(cells.map(|(strain, seat, tricks)| (tag.tag, strain.to_string(), seat.to_string(), tricks)));
        }
    }
    (board, table.map(|table| table.cells().into()), mistakes, record.to_pbn(table.as_ref()))
}

#[pymethods]
impl Reader {
    #[new]
    fn new(path: PathBuf) -> PyResult<Reader> {
        let records = Records::new(open(&path)?);
        Ok(Reader(path, Mutex::new(records)))
    }
}

impl Pool {
    /// Works through a batch a little at a time, so that Ctrl-C is heard.
    fn in_steps<T: Sync>(
        &self,
        py: Python,
        items: &[T],
        work: impl Fn(&mut solver::Pool, &[T]) -> Result<Vec<u8>> + Sync,
    ) -> PyResult<Vec<u8>> {
        let mut results = Vec::new();
        for part in items.chunks(py.detach(|| lock(&self.0).batch_size())) {
            results.extend(detached(py, || work(&mut lock(&self.0), part))?);
            py.check_signals()?;
        }
        Ok(results)
    }
}

/// Reads every item before any is solved, and says which is at fault.
fn read_each<T, R>(items: &[T], read: impl Fn(&T) -> Result<R>) -> PyResult<Vec<R>> {
    let blame = |number, error| if items.len() == 1 { error } else { Error::input(format!("deal {number}: {error}")) };
    items.iter().enumerate().map(|(number, item)| read(item).map_err(|error| exception(blame(number, error)))).collect()
}

#[pymethods]
impl Pool {
    #[new]
    fn new(tables: Option<&Handle>, memory: usize, threads: usize) -> Pool {
        Pool(Mutex::new(solver::Pool::new(&options(tables, memory), threads)))
    }

    fn values(&self, py: Python, deals: Vec<Deal>) -> PyResult<Vec<u8>> {
        self.in_steps(py, &read_each(&deals, position)?, |pool, positions| {
            pool.map(positions, |solver, position| Ok(solver.value(position)?.0)).into_iter().collect()
        })
    }

    fn moves(&self, py: Python, deal: Deal) -> PyResult<Vec<(String, u8)>> {
        let moves = detached(py, || lock(&self.0).solver().moves(&position(&deal)?))?;
        Ok(moves.iter().map(|scored| (scored.card.to_string(), scored.tricks.0)).collect())
    }

    fn line(&self, py: Python, deal: Deal) -> PyResult<Vec<String>> {
        detached(py, || Ok(names(&lock(&self.0).solver().best_line(&position(&deal)?)?)))
    }

    fn tables(&self, py: Python, deals: Vec<String>) -> PyResult<Vec<u8>> {
        let deal = |deal: &String| Ok(*position(&(deal.clone(), "NT".into(), "N".into(), String::new()))?.deal());
        self.in_steps(py, &read_each(&deals, deal)?, |pool, deals| {
            let tables = pool.tables(deals).into_iter().collect::<Result<Vec<_>>>()?;
            Ok(tables.iter().flat_map(TrickTable::cells).copied().collect())
        })
    }

    fn analyse(&self, py: Python, deal: Deal) -> PyResult<(u8, Vec<Played>)> {
        let (deal, strain, leader, played) = deal;
        let analysis = detached(py, || {
            let play = Card::parse_list(&played)?;
            let start = Position::before(deal.parse()?, strain.parse()?, leader.parse()?, &play)?;
            lock(&self.0).solver().analyse(&start, &play)
        })?;
        let cards =
            analysis.cards.iter().map(|c| (c.player.to_string(), c.card.to_string(), c.declarer_tricks, c.cost));
        Ok((analysis.declarer_tricks, cards.collect()))
    }

    /// The next few records, or none at the end.
    fn read(&self, py: Python, reader: &Reader) -> PyResult<Vec<Solved>> {
        detached(py, || {
            let (mut pool, mut records, mut all) = (lock(&self.0), lock(&reader.1), Vec::new());
            let next =
                records.by_ref().take(pool.batch_size()).map(|record| record.map_err(Error::io("read", &reader.0)));
            pool.solve_records(next, |_, record, table| {
                all.push(solved(record, table));
                Ok(())
            })?;
            Ok(all)
        })
    }
}

#[pyfunction]
pub fn par(py: Python, tricks: [u8; 20], dealer: &str, vulnerable: &str) -> PyResult<(i32, Vec<Contract>)> {
    let table = TrickTable(std::array::from_fn(|strain| tricks.as_chunks().0[strain]));
    let par = detached(py, || Ok(Par::new(&table, dealer.parse()?, vulnerable.parse()?)))?;
    Ok((
        par.score,
        par.contracts.iter().map(|c| (c.level, c.strain.to_string(), c.declarers(), c.overtricks)).collect(),
    ))
}
