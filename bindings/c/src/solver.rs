//! Whole Bridge deals.

use crate::boundary::{padded, read, read_all, write, write_all};
use crate::bridge::{card, checked, number, scored, sg_bridge_move, sg_bridge_position};
use crate::status::{guard, sg_status};
use crate::tablebase::sg_tablebase;
use setrograde_catalogue::Searcher;
use setrograde_probe::bridge::{Deal, Seat};
use setrograde_probe::{Error, Result};
use setrograde_solver::{Options, Par, Pool, TrickTable, Vulnerability};

/// Solves Bridge positions of any size. Only one call may use it at a time; it runs batches on threads of its own.
pub struct sg_solver(Searcher);

/// Vulnerable: nobody.
pub const SG_NEITHER: u8 = 0;
/// Vulnerable: both sides.
pub const SG_BOTH: u8 = 1;
/// Vulnerable: North and South.
pub const SG_NORTH_SOUTH: u8 = 2;
/// Vulnerable: East and West.
pub const SG_EAST_WEST: u8 = 3;

/// A contract that gives the par score.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct sg_par_contract {
    /// The lowest level at which it does so.
    pub level: u8,
    /// The trump suit, or 4 for no-trump.
    pub strain: u8,
    /// Who can play it.
    pub declarer: u8,
    /// Whether the partner can too.
    pub either: bool,
    /// Negative for a doubled sacrifice.
    pub overtricks: i8,
}

/// The par result of a whole deal.
#[repr(C)]
pub struct sg_par {
    /// The score for North-South.
    pub score: i32,
    /// How many contracts give it; none if the deal is passed out.
    pub count: u8,
    /// Those contracts.
    pub contracts: [sg_par_contract; 5],
}

/// # Safety
/// The pointer is null, or a live solver that no other call is using.
pub unsafe fn searcher<'a>(solver: *mut sg_solver) -> Result<&'a mut Searcher> {
    // SAFETY: the caller's promise; `read` refuses null.
    unsafe { read(solver).map(drop).map(|()| &mut (*solver).0) }
}

/// # Safety
/// As [`searcher`].
pub unsafe fn pool<'a>(solver: *mut sg_solver) -> Result<&'a mut Pool> {
    // SAFETY: the caller's promise.
    unsafe { searcher(solver).map(Searcher::bridge) }
}

/// A `memory` of 0 asks for the default.
pub(crate) fn options(tables: Option<&sg_tablebase>, memory: usize) -> Options {
    let mut options = tables.map(|tables| Options::with_tables(tables.tables.clone())).unwrap_or_default();
    options.memory = if memory == 0 { options.memory } else { memory };
    options
}

/// Makes a solver that stops at the tables of the engine form. `tables` may be null, and may be closed before
/// the solver is freed. `memory` is for each thread, and 0 means 256 MiB; 0 `threads` means one for each core.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_solver_new(
    tables: *const sg_tablebase,
    memory: usize,
    threads: usize,
    solver: *mut *mut sg_solver,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        write(solver, std::ptr::null_mut())?;
        write(solver, Box::into_raw(Box::new(sg_solver(Searcher::new(options(tables.as_ref(), memory), threads)))))
    })
}

/// Frees a solver that no call is using. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_solver_free(solver: *mut sg_solver) {
    // SAFETY: the caller passes what `sg_solver_new` gave, once.
    drop((!solver.is_null()).then(|| unsafe { Box::from_raw(solver) }));
}

/// For each of `count` positions, the tricks that the side to move takes, with the one in progress.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_solve_values(
    solver: *mut sg_solver,
    positions: *const sg_bridge_position,
    count: usize,
    tricks: *mut u8,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer, each of `count` items.
    guard(|| unsafe {
        let values = pool(solver)?.values(&checked(read_all(positions, count)?)?);
        write_all(values.into_iter().map(|value| Ok(value?.0)).collect::<Result<_>>()?, tricks, count, &mut 0)
    })
}

/// For each of `count` positions, whether the side to move takes at least its number of `tricks`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_solve_at_least(
    solver: *mut sg_solver,
    positions: *const sg_bridge_position,
    tricks: *const u8,
    count: usize,
    holds: *mut bool,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer, each of `count` items.
    guard(|| unsafe {
        let positions = checked(read_all(positions, count)?)?;
        let questions: Vec<_> = positions.into_iter().zip(read_all(tricks, count)?.iter().copied()).collect();
        write_all(pool(solver)?.at_least(&questions).into_iter().collect::<Result<_>>()?, holds, count, &mut 0)
    })
}

/// The legal cards of a position.
#[repr(C)]
pub struct sg_bridge_scores {
    /// How many there are.
    pub count: u8,
    /// Those cards, best first.
    pub moves: [sg_bridge_move; 13],
}

/// Every legal card of each of `count` positions. Those with a hand in common, as a robot's layouts have, share what is
/// learnt.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_solve_all_moves(
    solver: *mut sg_solver,
    positions: *const sg_bridge_position,
    count: usize,
    scores: *mut sg_bridge_scores,
) -> sg_status {
    let listed = |moves| {
        let moves = scored(moves);
        sg_bridge_scores { count: moves.len() as u8, moves: padded(moves) }
    };
    // SAFETY: the caller's promise for every pointer, each of `count` items.
    guard(|| unsafe {
        let all = pool(solver)?.moves(&checked(read_all(positions, count)?)?);
        write_all(all.into_iter().map(|moves| moves.map(listed)).collect::<Result<_>>()?, scores, count, &mut 0)
    })
}

/// As sg_bridge_moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_solve_moves(
    solver: *mut sg_solver,
    position: *const sg_bridge_position,
    moves: *mut sg_bridge_move,
    room: usize,
    count: *mut usize,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        write_all(scored(pool(solver)?.solver().moves(&read(position)?.checked()?)?), moves, room, count)
    })
}

/// As sg_bridge_best_line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_solve_best_line(
    solver: *mut sg_solver,
    position: *const sg_bridge_position,
    cards: *mut u8,
    room: usize,
    count: *mut usize,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let line = pool(solver)?.solver().best_line(&read(position)?.checked()?)?;
        write_all(line.into_iter().map(number).collect(), cards, room, count)
    })
}

/// The tables of `count` deals. `hands` has four for each, as in sg_bridge_position. `tricks` gets 20 for each: those of
/// declarer's side, at 4 times the strain plus declarer's seat.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_solve_tables(
    solver: *mut sg_solver,
    hands: *const u64,
    count: usize,
    tricks: *mut u8,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer, each of `count` arrays.
    guard(|| unsafe {
        let deals = read_all(hands.cast(), count)?.iter().map(|&hands| Ok(Deal::from_bits(hands)?));
        let tables = pool(solver)?.tables(&deals.collect::<Result<Vec<_>>>()?).into_iter().map(|table| Ok(table?.0));
        write_all(tables.collect::<Result<_>>()?, tricks.cast(), count, &mut 0)
    })
}

/// Follows `count` cards from a position. `tricks` gets `count` + 1 values, before any card and after each: the tricks
/// with best play for the side that did not lead to the position's trick, counting those won since.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_solve_play(
    solver: *mut sg_solver,
    position: *const sg_bridge_position,
    cards: *const u8,
    count: usize,
    tricks: *mut u8,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let cards = read_all(cards, count)?.iter().map(card).collect::<Option<Vec<_>>>();
        let cards = cards.ok_or_else(|| Error::input("a card is out of range: see sg_bridge_position"))?;
        let analysis = pool(solver)?.solver().analyse(&read(position)?.checked()?, &cards)?;
        let after = analysis.cards.iter().map(|card| card.declarer_tricks);
        write_all([analysis.declarer_tricks].into_iter().chain(after).collect(), tricks, count + 1, &mut 0)
    })
}

/// The par of the 20 `tricks` that sg_solve_tables gave for a whole deal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_bridge_par(tricks: *const u8, dealer: u8, vulnerable: u8, par: *mut sg_par) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let conditions = Seat::ALL.get(usize::from(dealer)).zip(Vulnerability::ALL.get(usize::from(vulnerable)));
        let (&dealer, &vulnerability) =
            conditions.ok_or_else(|| Error::input("the dealer and the vulnerability must be from 0 to 3"))?;
        let found = Par::new(&TrickTable(*read(tricks.cast())?), dealer, vulnerability);
        let mut contracts = [sg_par_contract::default(); 5];
        for (place, c) in contracts.iter_mut().zip(&found.contracts) {
            let (strain, declarer) = (c.strain as u8, c.declarer as u8);
            *place = sg_par_contract { level: c.level, strain, declarer, either: c.either, overtricks: c.overtricks };
        }
        write(par, sg_par { score: found.score, count: found.contracts.len() as u8, contracts })
    })
}
