//! Files of Bridge boards.

use crate::boundary::{handing_out, read_all, sg_text_handler};
use crate::bridge::number;
use crate::solver::{pool, sg_solver};
use crate::status::{SG_OK, guard, sg_status, status_of};
use setrograde_probe::bridge::{Cards, Seat};
use setrograde_probe::{Error, Result};
use setrograde_solver::TrickTable;
use setrograde_solver::files::{Board, Records};
use std::ffi::{c_char, c_void};

/// In an sg_board: the file does not say.
pub const SG_NOT_GIVEN: u8 = 255;

/// One board of a file.
#[repr(C)]
pub struct sg_board {
    /// Its place among the file's boards, from 1.
    pub number: usize,
    /// The line of its deal, from 1.
    pub line: usize,
    /// Unless this is SG_OK, it was not solved, and sg_last_error says why.
    pub status: sg_status,
    /// As in sg_bridge_position. Any x's have some order.
    pub hands: [u64; 4],
    /// As from sg_solve_tables.
    pub tricks: [u8; 20],
    /// How many cells the file's own double-dummy tags have wrong.
    pub mistakes: u8,
    /// The dealer's seat.
    pub dealer: u8,
    /// SG_NEITHER, SG_BOTH, SG_NORTH_SOUTH or SG_EAST_WEST.
    pub vulnerable: u8,
    /// The contract's level.
    pub level: u8,
    /// Its strain.
    pub strain: u8,
    /// Its declarer.
    pub declarer: u8,
    /// How many cards were played.
    pub played: u8,
    /// Those cards, in order.
    pub play: [u8; 52],
}

/// Shows `each` what the reader of a file in memory passes over, guesses or cannot follow. Each warning starts with its
/// line. Nothing is solved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_file_warnings(
    text: *const c_char,
    length: usize,
    each: sg_text_handler,
    context: *mut c_void,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let records = Records::new(read_all(text.cast::<u8>(), length)?).flatten();
        let mut warnings = records.flat_map(|record| record.board.map_or(record.warnings, |board| board.warnings));
        handing_out(each, context, |hand_out| warnings.try_for_each(|warning| hand_out(warning.into())))
    })
}

impl sg_board {
    fn new(board: &Board, table: Result<TrickTable>) -> sg_board {
        let deal = board.sketch.as_ref().ok().and_then(|sketch| sketch.example(Cards::NONE).ok());
        let solved = deal.as_ref().zip(table.as_ref().ok());
        let mistakes = |(deal, table)| board.stated.iter().map(|stated| stated.mistakes(deal, table).len() as u8).sum();
        sg_board {
            number: board.number,
            line: board.line,
            hands: solved.map_or([0; 4], |(deal, _)| Seat::ALL.map(|seat| deal.hand(seat).bits())),
            tricks: std::array::from_fn(|cell| solved.map_or(0, |(_, table)| table.cells()[cell])),
            mistakes: solved.map_or(0, mistakes),
            dealer: board.dealer.map_or(SG_NOT_GIVEN, |seat| seat as u8),
            vulnerable: board.vulnerability.map_or(SG_NOT_GIVEN, |sides| sides as u8),
            level: board.contract.map_or(SG_NOT_GIVEN, |contract| contract.level),
            strain: board.contract.map_or(SG_NOT_GIVEN, |contract| contract.strain as u8),
            declarer: board.contract.map_or(SG_NOT_GIVEN, |contract| contract.declarer as u8),
            played: board.play.len() as u8,
            play: std::array::from_fn(|turn| board.play.get(turn).copied().map_or(0, number)),
            status: table.map_or_else(status_of, |_| SG_OK),
        }
    }
}

/// Solves every board of a file that is in memory. `each` is shown the boards in order, and `pbn` the pieces of
/// the file as PBN with the tables added. Either may be null. They run on the calling thread, and must not use the solver.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_solve_file(
    solver: *mut sg_solver,
    text: *const c_char,
    length: usize,
    each: Option<unsafe extern "C" fn(board: *const sg_board, context: *mut c_void)>,
    pbn: Option<unsafe extern "C" fn(bytes: *const c_char, length: usize, context: *mut c_void)>,
    context: *mut c_void,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer; what the functions are shown outlives their calls.
    guard(|| unsafe {
        let records = Records::new(read_all(text.cast::<u8>(), length)?);
        let records = records.map(|record| record.map_err(|error| Error::input(error.to_string())));
        pool(solver)?.solve_records(records, |_, record, table| {
            if let Some(pbn) = pbn {
                let bytes = record.to_pbn(table.as_ref().and_then(|table| table.as_ref().ok()));
                pbn(bytes.as_ptr().cast(), bytes.len(), context);
            }
            if let (Some(each), Some(board), Some(table)) = (each, &record.board, table) {
                each(&sg_board::new(board, table), context);
            }
            Ok(())
        })
    })
}
