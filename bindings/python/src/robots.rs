//! Bridge for robots: arrays of positions, which go straight to the solvers.

use crate::errors::exception;
use crate::searcher::{Searcher, scores};
use pyo3::prelude::*;
use setrograde_probe::bridge::{self, Card, Position, Seat, Strain, Suit};
use setrograde_probe::{Error, Result};

/// Four hands, a strain, a leader, three cards on the table or zeros, and the tricks that are asked about.
type Row = [u64; 10];

fn read_row([north, east, south, west, strain, leader, first, second, third, tricks]: Row) -> Result<(Position, u8)> {
    let wrong = || Error::input("the strain, the leader or a played card is out of range");
    let card = |number: u64| Card::new(*Suit::ALL.get(usize::try_from(number / 16).ok()?)?, (number % 16) as u8);
    let table = [first, second, third];
    let played = table.iter().rposition(|&number| number != 0).map_or(0, |last| last + 1);
    let played: Vec<Card> = table[..played].iter().copied().map(card).collect::<Option<_>>().ok_or_else(wrong)?;
    let strain = Strain::ALL.into_iter().find(|&known| known as u64 == strain).ok_or_else(wrong)?;
    let leader = Seat::ALL.into_iter().find(|&known| known as u64 == leader).ok_or_else(wrong)?;
    let position = Position::after(bridge::Deal::from_bits([north, east, south, west])?, strain, leader, &played)?;
    // A negative number of tricks has wrapped round.
    Ok((position, (tricks as i64).clamp(0, 14) as u8))
}

fn read_rows(bytes: &[u8]) -> PyResult<Vec<(Position, u8)>> {
    let read = |(number, row): (usize, &[[u8; 8]; 10])| {
        read_row(row.map(u64::from_ne_bytes))
            .map_err(|error| exception(Error::input(format!("position {number}: {error}"))))
    };
    bytes.as_chunks().0.as_chunks().0.iter().enumerate().map(read).collect()
}

fn positions(rows: &[(Position, u8)]) -> Vec<Position> {
    rows.iter().map(|&(position, _)| position).collect()
}

#[pyfunction]
pub fn solve_values(py: Python, searcher: &Searcher, rows: &[u8]) -> PyResult<Vec<u8>> {
    searcher.in_steps(py, &read_rows(rows)?, |searcher, rows, _| {
        searcher.bridge().values(&positions(rows)).into_iter().map(|value| Ok(value?.0)).collect()
    })
}

#[pyfunction]
pub fn solve_at_least(py: Python, searcher: &Searcher, rows: &[u8]) -> PyResult<Vec<u8>> {
    searcher.in_steps(py, &read_rows(rows)?, |searcher, rows, _| {
        searcher.bridge().at_least(rows).into_iter().map(|holds| Ok(holds?.into())).collect()
    })
}

/// For each position, 64 scores: one at each card's number.
#[pyfunction]
pub fn solve_moves(py: Python, searcher: &Searcher, rows: &[u8]) -> PyResult<Vec<u8>> {
    searcher.in_steps(py, &read_rows(rows)?, |searcher, rows, _| {
        let all = searcher.bridge().moves(&positions(rows)).into_iter().map(|moves| Ok(scores(&moves?)));
        Ok(all.collect::<Result<Vec<_>>>()?.into_flattened())
    })
}

#[pyfunction]
pub fn solve_tables(py: Python, searcher: &Searcher, rows: &[u8]) -> PyResult<Vec<u8>> {
    searcher.in_steps(py, &read_rows(rows)?, |searcher, rows, _| {
        let deals: Vec<_> = rows.iter().map(|(position, _)| *position.deal()).collect();
        let tables: Vec<_> = searcher.bridge().tables(&deals).into_iter().collect::<Result<_>>()?;
        Ok(tables.iter().flat_map(|table| table.cells()).copied().collect())
    })
}
