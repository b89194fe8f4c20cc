//! Bridge for robots: arrays of positions, hidden hands, and x's.

use crate::errors::{detached, exception};
use crate::signals::hearing_signals;
use crate::solver::{Pool, lock, question};
use crate::tablebase::Deal;
use pyo3::prelude::*;
use setrograde_catalogue::answers::OddsAnswer;
use setrograde_probe::bridge::{self, Card, Position, Seat, Strain, Suit};
use setrograde_probe::{Error, Result};
use setrograde_solver::odds::Request;

/// Four hands, a strain, a leader, three cards on the table or zeros, and the tricks that are asked about.
type Row = [u64; 10];
/// In a position's scores, for a card that may not be played.
const ILLEGAL: u8 = -1i8 as u8;

/// The fields of a [`Request`].
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Asked {
    hidden: Option<String>,
    given: String,
    samples: u32,
    seed: u64,
    blind: bool,
    seconds: f64,
}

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
pub fn solve_values(py: Python, pool: &Pool, rows: &[u8]) -> PyResult<Vec<u8>> {
    pool.in_steps(py, &read_rows(rows)?, |pool, rows| {
        pool.values(&positions(rows)).into_iter().map(|value| Ok(value?.0)).collect()
    })
}

#[pyfunction]
pub fn solve_at_least(py: Python, pool: &Pool, rows: &[u8]) -> PyResult<Vec<u8>> {
    pool.in_steps(py, &read_rows(rows)?, |pool, rows| {
        pool.at_least(rows).into_iter().map(|holds| Ok(holds?.into())).collect()
    })
}

/// For each position, 64 scores: one at each card's number.
#[pyfunction]
pub fn solve_moves(py: Python, pool: &Pool, rows: &[u8]) -> PyResult<Vec<u8>> {
    pool.in_steps(py, &read_rows(rows)?, |pool, rows| {
        let mut scores = vec![[ILLEGAL; 64]; rows.len()];
        for (scores, moves) in scores.iter_mut().zip(pool.moves(&positions(rows))) {
            for scored in moves? {
                scores[16 * scored.card.suit() as usize + usize::from(scored.card.rank())] = scored.tricks.0;
            }
        }
        Ok(scores.into_flattened())
    })
}

#[pyfunction]
pub fn solve_tables(py: Python, pool: &Pool, rows: &[u8]) -> PyResult<Vec<u8>> {
    pool.in_steps(py, &read_rows(rows)?, |pool, rows| {
        let deals: Vec<_> = rows.iter().map(|(position, _)| *position.deal()).collect();
        let tables: Vec<_> = pool.tables(&deals).into_iter().collect::<Result<_>>()?;
        Ok(tables.iter().flat_map(|table| table.cells()).copied().collect())
    })
}

/// As JSON.
#[pyfunction]
pub fn odds(py: Python, pool: &Pool, deal: Deal, asked: Asked) -> PyResult<String> {
    hearing_signals(py, |stop| {
        let position = question(&deal).bridge_hidden(asked.hidden.as_deref(), &asked.given)?;
        let mut request = Request::default();
        request.samples = asked.samples;
        request.seed = asked.seed;
        request.blind = asked.blind;
        request.seconds = asked.seconds;
        request.stop = Some(stop);
        let odds = lock(&pool.0).odds(&position, &request)?;
        Ok(OddsAnswer::new(position, odds).to_json().to_string())
    })
}

/// The fewest and the most tricks, each with its deal, and whether they are proved.
#[pyfunction]
pub fn spread(py: Python, pool: &Pool, deal: Deal) -> PyResult<([(u8, String); 2], bool)> {
    let (deal, strain, leader, played) = deal;
    let found = detached(py, || {
        lock(&pool.0).solver().spread(&deal.parse()?, strain.parse()?, leader.parse()?, &Card::parse_list(&played)?)
    })?;
    Ok(([found.fewest, found.most].map(|order| (order.tricks, order.deal.to_string())), found.is_proved))
}
