//! Solving whole deals.

use crate::errors::{detached, exception};
use crate::tablebase::{Deal, Handle, position};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use pyo3::prelude::*;
use setrograde_catalogue::Question;
use setrograde_catalogue::answers::review_to_json;
use setrograde_probe::bridge::{Card, Cards, Position, Seat, Sketch, Strain};
use setrograde_probe::{Error, Result};
use setrograde_solver::files::{Board, Record, Records};
use setrograde_solver::{self as solver, Options, Par, TrickTable};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const SHORT_STEP: Duration = Duration::from_millis(20);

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
pub struct Pool(pub Mutex<solver::Pool>);

#[pyclass(frozen, module = "setrograde._native")]
pub struct Reader {
    path: PathBuf,
    records: Mutex<Records<TextFile>>,
    /// Those of the records with no board, until they are taken.
    warnings: Mutex<Vec<String>>,
}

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

pub fn question((deal, strain, leader, played): &Deal) -> Question<'_> {
    let mut question = Question::about(deal);
    question.strain = Some(strain);
    question.leader = Some(leader);
    question.played = Some(played);
    question
}

/// A position that has been read and checked.
enum Asked {
    Position(Position),
    /// With x's.
    Sketch {
        sketch: Sketch,
        strain: Strain,
        leader: Seat,
        played: Vec<Card>,
    },
}

impl Asked {
    fn read((deal, strain, leader, played): &Deal) -> Result<Asked> {
        let played = Card::parse_list(played)?;
        let sketch: Sketch = deal.parse()?;
        let example = sketch.example(played.iter().copied().collect())?;
        let strain = strain.parse()?;
        let leader = leader.parse()?;
        let position = Position::after(example, strain, leader, &played)?;
        Ok(if sketch.deal().is_some() {
            Asked::Position(position)
        } else {
            Asked::Sketch { sketch, strain, leader, played }
        })
    }

    fn value(&self, solver: &mut solver::Solver) -> Result<u8> {
        match self {
            Asked::Position(position) => Ok(solver.value(position)?.0),
            Asked::Sketch { sketch, strain, leader, played } => {
                solver.spread(sketch, *strain, *leader, played)?.value()
            }
        }
    }
}

fn names(cards: &[Card]) -> Vec<String> {
    cards.iter().map(Card::to_string).collect()
}

fn text(value: Option<impl ToString>) -> Text {
    value.map(|value| value.to_string())
}

fn solved(record: &Record, table: Option<Result<TrickTable>>) -> Solved {
    let describe = |board: &Board| {
        let deal = (
            text(board.sketch.as_ref().ok().filter(|sketch| board.deal.is_ok() || sketch.deal().is_none())),
            text(table.as_ref().and_then(|table| table.as_ref().err())),
        );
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
        Ok(Reader { path, records: Mutex::new(records), warnings: Mutex::default() })
    }

    fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.warnings))
    }
}

impl Pool {
    /// Works through a batch a little at a time, so that Ctrl-C is heard.
    pub fn in_steps<T: Sync>(
        &self,
        py: Python,
        items: &[T],
        work: impl Fn(&mut solver::Pool, &[T]) -> Result<Vec<u8>> + Sync,
    ) -> PyResult<Vec<u8>> {
        let mut results = Vec::new();
        let mut step = py.detach(|| lock(&self.0).batch_size());
        let mut rest = items;
        while !rest.is_empty() {
            let part;
            (part, rest) = rest.split_at(step.min(rest.len()));
            let started = Instant::now();
            results.extend(detached(py, || work(&mut lock(&self.0), part))?);
            py.check_signals()?;
            // Each step starts its threads anew, so quick items go in larger ones.
            step *= if started.elapsed() < SHORT_STEP { 2 } else { 1 };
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
        self.in_steps(py, &read_each(&deals, Asked::read)?, |pool, all| {
            pool.map(all, |solver, asked| asked.value(solver)).into_iter().collect()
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
        let sketch = |deal: &String| {
            let sketch: Sketch = deal.parse()?;
            Position::new(sketch.example(Cards::NONE)?, Strain::NoTrump, Seat::North)?;
            Ok(sketch)
        };
        self.in_steps(py, &read_each(&deals, sketch)?, |pool, sketches| {
            let deals: Vec<_> = sketches.iter().filter_map(Sketch::deal).collect();
            let mut of_deals = pool.tables(&deals).into_iter();
            let table = |sketch: &Sketch| match sketch.deal().and_then(|_| of_deals.next()) {
                Some(table) => table,
                None => pool.solve_sketch(sketch)?.table,
            };
            let tables = sketches.iter().map(table).collect::<Result<Vec<_>>>()?;
            Ok(tables.iter().flat_map(TrickTable::cells).copied().collect())
        })
    }

    fn analyse(&self, py: Python, deal: Deal) -> PyResult<(u8, Vec<Played>)> {
        let analysis = detached(py, || {
            let (start, play) = question(&deal).bridge_opening()?;
            lock(&self.0).solver().analyse(&start, &play)
        })?;
        let cards =
            analysis.cards.iter().map(|c| (c.player.to_string(), c.card.to_string(), c.declarer_tricks, c.cost));
        Ok((analysis.declarer_tricks, cards.collect()))
    }

    /// As JSON.
    fn review(&self, py: Python, deal: Deal) -> PyResult<String> {
        detached(py, || Ok(review_to_json(&question(&deal).review_bridge(lock(&self.0).solver())?).to_string()))
    }

    /// The next few records, or none at the end.
    fn read(&self, py: Python, reader: &Reader) -> PyResult<Vec<Solved>> {
        detached(py, || {
            let mut pool = lock(&self.0);
            let mut records = lock(&reader.records);
            let mut all = Vec::new();
            let next =
                records.by_ref().take(pool.batch_size()).map(|record| record.map_err(Error::io("read", &reader.path)));
            pool.solve_records(next, |_, record, table| {
                all.push(solved(record, table));
                lock(&reader.warnings).extend_from_slice(&record.warnings);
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
