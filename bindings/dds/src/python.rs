//! The native half of the Python package `dds3`. It takes and gives plain values, and `dds3/` gives them DDS's shapes.

use crate::boards::{self, Ask};
use crate::codes::{self, Fault};
use crate::input::{Hands, holdings_of};
use crate::layouts::{Deal, FutureTricks, Holdings, PlayPbn, TableDeal, TableResults, c_text, text_of};
use crate::resources::{ONE_THREAD, with_pool};
use crate::{context, par, play, tables};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use std::sync::{Mutex, PoisonError};

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> PyErr {
        use Fault::*;
        let words = format!("DDS error {}: {}", fault as i32, codes::message(fault as i32));
        match fault {
            // Though most of these are faults of the input too, DDS has them so.
            Unknown | NoCards | TargetAboveTricks | TooManyCards | PlayedCard | Play | TooManyBoards | ChunkSize => {
                PyRuntimeError::new_err(words)
            }
            _ => PyValueError::new_err(words),
        }
    }
}

#[derive(FromPyObject)]
enum AnyHands {
    Text(String),
    Bits(Holdings),
}

impl Hands for AnyHands {
    fn holdings(&self) -> codes::Result<Holdings> {
        match self {
            AnyHands::Text(pbn) => holdings_of(pbn),
            AnyHands::Bits(holdings) => Ok(*holdings),
        }
    }
}

/// The hands, the trump, the leader, and the suits and ranks of the trick.
type Position = (AnyHands, i32, i32, [i32; 3], [i32; 3]);
/// With the target, the solutions and the mode.
type Board = (Position, i32, i32, i32);
/// The nodes, the number of cards, and their suits, ranks, equals and scores.
type Found = (i32, i32, [[i32; 13]; 4]);

fn deal((hands, trump, first, trick_suits, trick_ranks): Position) -> Deal<AnyHands> {
    Deal { trump, first, trick_suits, trick_ranks, hands }
}

fn question((position, target, solutions, mode): Board) -> (Deal<AnyHands>, Ask) {
    (deal(position), Ask { target, solutions, mode })
}

fn found(FutureTricks { nodes, cards, suit, rank, equals, score }: FutureTricks) -> Found {
    (nodes, cards, [suit, rank, equals, score])
}

fn text(bytes: &[u8]) -> String {
    text_of(bytes).unwrap_or_default().into()
}

/// A solver that keeps what it has learnt from one position to the next. Each thread should have its own.
#[pyclass(frozen, module = "dds3")]
struct SolverContext(Mutex<context::Context>);

#[pymethods]
impl SolverContext {
    #[new]
    fn new() -> SolverContext {
        SolverContext(context::Context::new(0).into())
    }
}

#[pyfunction]
fn solve(py: Python, board: Board, context: Option<&SolverContext>) -> PyResult<Found> {
    let (deal, ask) = question(board);
    let solved = py.detach(|| match context {
        Some(context) => boards::solve(&mut context.0.lock().unwrap_or_else(PoisonError::into_inner).pool, &deal, ask),
        None => with_pool(ONE_THREAD, |pool| boards::solve(pool, &deal, ask)),
    });
    Ok(found(solved?))
}

#[pyfunction]
fn solve_all(py: Python, boards: Vec<Board>, threads: i32) -> PyResult<Vec<Found>> {
    let questions: Vec<_> = boards.into_iter().map(question).collect();
    let solved = py.detach(|| boards::solve_all(questions.iter().map(|(deal, ask)| (deal, *ask)), threads))?;
    Ok(solved.into_iter().map(found).collect())
}

#[pyfunction]
fn solve_tables(py: Python, deals: Vec<AnyHands>, filter: [i32; 5], threads: i32) -> PyResult<Vec<TableResults>> {
    let deals: Vec<_> = deals.into_iter().map(TableDeal).collect();
    let strains = tables::strains(&filter)?;
    Ok(py.detach(|| with_pool(threads, |pool| tables::tables(pool, &deals, &strains)))?)
}

/// The scores and the contracts, for each side bidding first.
#[pyfunction]
fn sides_par(table: TableResults, vulnerable: i32) -> PyResult<([String; 2], [String; 2])> {
    let par = par::sides_text(Some(&table), vulnerable)?;
    Ok((par.scores.map(|score| text(&score)), par.contracts.map(|contracts| text(&contracts))))
}

#[pyfunction]
fn dealers_par(table: TableResults, dealer: i32, vulnerable: i32) -> PyResult<(i32, Vec<String>)> {
    let par = par::dealers_text(Some(&table), dealer, vulnerable)?;
    Ok((par.score, par.contracts.iter().take(par.number as usize).map(|contract| text(contract)).collect()))
}

/// Declarer's tricks before each play and after each of its cards.
#[pyfunction]
fn analyse_all(py: Python, plays: Vec<(Position, String)>) -> PyResult<Vec<Vec<i32>>> {
    let read = |(position, cards): (Position, String)| {
        (deal(position), PlayPbn { number: (cards.len() / 2) as i32, cards: c_text(&cards) })
    };
    let plays: Vec<_> = plays.into_iter().map(read).collect();
    let pairs: Vec<_> = plays.iter().map(|(deal, play)| (deal, play)).collect();
    let solved = py.detach(|| play::analyse_all(&pairs))?;
    Ok(solved.iter().map(|solved| solved.tricks[..solved.number as usize].into()).collect())
}

#[pymodule]
mod _dds3 {
    #[pymodule_export]
    use super::{SolverContext, analyse_all, dealers_par, sides_par, solve, solve_all, solve_tables};
}
