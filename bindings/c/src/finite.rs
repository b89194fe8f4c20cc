//! Awari, Chinese checkers and every other finite game of the catalogue, by name. Positions are text.

use crate::boundary::{read, text, write, write_all};
use crate::catalogue::CATALOGUE;
use crate::status::{guard, sg_status};
use crate::tablebase::sg_tablebase;
use setrograde_catalogue::answers::FiniteMove;
use setrograde_catalogue::{Answer, Family, Game, Question};
use setrograde_probe::draughts::Metric;
use setrograde_probe::{Error, Result};
use std::ffi::c_char;

/// A move in a finite game. Both strings end in a zero.
#[repr(C)]
pub struct sg_finite_move {
    /// Its name, such as "F" or "a2-a1".
    pub name: [c_char; 128],
    /// The position after it, as the calls take it.
    pub position: [c_char; 128],
    /// What it gains at once.
    pub reward: i8,
    /// That, with all that follows from best play, for the side that makes it.
    pub value: i8,
    /// The distance that goes with that value, this move included; or -1 if it has none, or the tables have no distances.
    pub plies: i32,
}

fn finite_game(name: &str) -> Result<&'static Game> {
    let game = CATALOGUE.named(name)?;
    match game.family() {
        Family::Finite => Ok(game),
        family => Err(Error::input(format!("{name} has calls of its own: use sg_{}_parse", family.name()))),
    }
}

fn c_string<const ROOM: usize>(text: &str) -> Result<[c_char; ROOM]> {
    if text.len() >= ROOM {
        return Err(Error::Refused(format!("{text} is too long for an sg_finite_move: use the Rust library")));
    }
    Ok(std::array::from_fn(|place| text.as_bytes().get(place).map_or(0, |&byte| byte as c_char)))
}

fn c_move(scored: &FiniteMove) -> Result<sg_finite_move> {
    Ok(sg_finite_move {
        name: c_string(&scored.name)?,
        position: c_string(&scored.position)?,
        reward: scored.reward,
        value: scored.value.number(),
        plies: scored.plies.map_or(-1, i32::from),
    })
}

/// The value for the side to move in a game such as "awari" or "chinese-checkers": stones in the first, and 1, 0 or -1 for
/// a win, a draw or a loss in the second. The position is written as on the command line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_finite_value(
    tables: *const sg_tablebase,
    game: *const c_char,
    position: *const c_char,
    value: *mut i8,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let question = Question::about(text(position)?);
        write(value, read(tables)?.valuers.value(finite_game(text(game)?)?, &question)?.value.number())
    })
}

/// The plies of best play to the end, from tables that were built with the metric dtw. It is -1 for a position with the value
/// of endless play, such as a draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_finite_distance(
    tables: *const sg_tablebase,
    game: *const c_char,
    position: *const c_char,
    plies: *mut i32,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let mut question = Question::about(text(position)?);
        question.metric = Some(Metric::Dtw);
        write(plies, read(tables)?.valuers.value(finite_game(text(game)?)?, &question)?.plies.map_or(-1, i32::from))
    })
}

/// Every legal move, best first. It writes as many as there is room for, and how many there are. Unless the tables have
/// distances, a move that keeps the value may make no progress.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_finite_moves(
    tables: *const sg_tablebase,
    game: *const c_char,
    position: *const c_char,
    moves: *mut sg_finite_move,
    room: usize,
    count: *mut usize,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let mut question = Question::about(text(position)?);
        question.without_line = true;
        let Answer::Finite(answer) = finite_game(text(game)?)?.probe(&read(tables)?.tables, &question)? else {
            unreachable!("a finite game gives a finite answer")
        };
        write_all(answer.moves.iter().map(c_move).collect::<Result<_>>()?, moves, room, count)
    })
}
