//! Draughts above the tables.

use crate::boundary::{handing_out, read, read_all, sg_text_handler, write, write_all};
use crate::draughts::{choose, scored, sg_draughts_move, sg_draughts_position, value};
use crate::solver::options;
use crate::status::{guard, sg_status};
use crate::tablebase::sg_tablebase;
use setrograde_catalogue::{Records, Searcher, SolveRequest};
use setrograde_probe::draughts::{Move, Outcome, Position, Variant, Wdl};
use setrograde_probe::{Error, Result};
use setrograde_solver::draughts::Limits;
use std::ffi::{c_char, c_void};
use std::ops::RangeInclusive;
use std::path::Path;

/// Searches draughts positions of any variant. Only one call may use it at a time; it runs batches on threads of its own.
pub struct sg_draughts_solver(Searcher);

/// What is proved of a position, for the side to move: 1 for a win, 0 for a draw and -1 for a loss. The value is known
/// only if the two are equal.
#[repr(C)]
pub struct sg_bounds {
    /// It is no worse than this.
    pub at_least: i8,
    /// Nor is it better than this.
    pub at_most: i8,
}

/// For sg_draughts_solve_pdn: follow each game's moves, and find its mistakes.
pub const SG_ANALYSE: u32 = 1;
/// For sg_draughts_solve_pdn: give the text back with its mistakes as comments, in place of JSON.
pub const SG_WRITE_PDN: u32 = 2;

/// # Safety
/// The pointer is null, or a live solver that no other call is using.
unsafe fn searcher<'a>(solver: *mut sg_draughts_solver) -> Result<&'a mut Searcher> {
    // SAFETY: the caller's promise; `read` refuses null.
    unsafe { read(solver).map(drop).map(|()| &mut (*solver).0) }
}

fn bounds(range: RangeInclusive<Wdl>) -> sg_bounds {
    sg_bounds { at_least: value(*range.start()), at_most: value(*range.end()) }
}

fn move_worth(variant: Variant, played: &Move, wdl: Wdl) -> sg_draughts_move {
    scored(variant, played, Outcome { wdl, plies: 0 })
}

/// As sg_solver_new. It stops at whatever draughts tables there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_solver_new(
    tables: *const sg_tablebase,
    memory: usize,
    threads: usize,
    solver: *mut *mut sg_draughts_solver,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        write(solver, std::ptr::null_mut())?;
        write(
            solver,
            Box::into_raw(Box::new(sg_draughts_solver(Searcher::new(options(tables.as_ref(), memory), threads)))),
        )
    })
}

/// Frees a solver that no call is using. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_solver_free(solver: *mut sg_draughts_solver) {
    // SAFETY: the caller passes what `sg_draughts_solver_new` gave, once.
    drop((!solver.is_null()).then(|| unsafe { Box::from_raw(solver) }));
}

/// Proves what it can of a position in so many seconds. `line` gets moves that keep the value, or the most promising move
/// alone if the value is not settled. A move's outcome is the least that it is proved to get, with no distance. At most
/// `room` are written, and `count` says how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_solve(
    solver: *mut sg_draughts_solver,
    position: *const sg_draughts_position,
    seconds: f64,
    result: *mut sg_bounds,
    line: *mut sg_draughts_move,
    room: usize,
    count: *mut usize,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let position = read(position)?.checked()?;
        let solution = searcher(solver)?.draughts().solver().solve(position, Limits::seconds(seconds)?)?;
        let moves = if solution.line.is_empty() { solution.best.as_slice() } else { &solution.line };
        let values = [solution.at_least, -solution.at_least].into_iter().cycle();
        let moves = moves.iter().zip(values).map(|(played, wdl)| move_worth(position.variant(), played, wdl));
        write_all(moves.collect(), line, room, count)?;
        write(result, bounds(solution.at_least..=solution.at_most))
    })
}

/// The bounds of `count` positions, with so many seconds for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_solve_values(
    solver: *mut sg_draughts_solver,
    positions: *const sg_draughts_position,
    count: usize,
    seconds: f64,
    results: *mut sg_bounds,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer, each of `count` items.
    guard(|| unsafe {
        let positions: Vec<Position> =
            read_all(positions, count)?.iter().map(sg_draughts_position::checked).collect::<Result<_>>()?;
        let found = searcher(solver)?.draughts().bounds(&positions, Limits::seconds(seconds)?);
        write_all(found.into_iter().map(|range| range.map(bounds)).collect::<Result<_>>()?, results, count, &mut 0)
    })
}

/// Chooses a move in the last of a game's `count` positions. The earlier ones tell it what would repeat, and how far
/// the draw rules have counted. Keep one solver for a game, so that it follows its proofs. The move's outcome is its value if that is
/// proved, and otherwise -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_choose_move(
    solver: *mut sg_draughts_solver,
    game: *const sg_draughts_position,
    count: usize,
    seconds: f64,
    chosen: *mut sg_draughts_move,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let game: Vec<Position> =
            read_all(game, count)?.iter().map(sg_draughts_position::checked).collect::<Result<_>>()?;
        let choice =
            searcher(solver)?.draughts().solver().choose_move(&game, Limits::seconds(seconds)?, &mut |_| ())?;
        write(chosen, move_worth(game[count - 1].variant(), &choice.line[0], choice.value.unwrap_or(Wdl::Loss)))
    })
}

/// Solves the games in `length` bytes of PDN, with so many seconds for each position. `each` gets a JSON object for each
/// game, as from `setrograde solve GAME FILE --json`: one that is at fault has an `error`. With SG_WRITE_PDN it gets the
/// text, piece by piece. It is called on the caller's thread. `variant` is for the games whose tags name none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_solve_pdn(
    solver: *mut sg_draughts_solver,
    variant: u8,
    text: *const c_char,
    length: usize,
    seconds: f64,
    flags: u32,
    each: sg_text_handler,
    context: *mut c_void,
) -> sg_status {
    let mut request = SolveRequest::default();
    request.analyse = flags & SG_ANALYSE != 0;
    request.annotate = flags & SG_WRITE_PDN != 0;
    request.seconds = Some(seconds);
    let unreadable = |error| Error::io("read", Path::new("the text"))(error);
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let variant = choose(Variant::ALL, variant, "variant")?;
        let mut records = Records::of_pdn(Some(variant), read_all(text.cast::<u8>(), length)?);
        let searcher = searcher(solver)?;
        handing_out(each, context, |each| {
            records.solve(searcher, &request, usize::MAX, &unreadable, &mut |record| match record.answer {
                _ if request.annotate => each(record.text),
                Some(answer) => each(answer.to_json().to_string().into()),
                None => Ok(()),
            })
        })
    })
}
