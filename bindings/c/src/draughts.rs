//! Checkers and its variants.

use crate::boundary::{read, read_all, text, write, write_all};
use crate::status::{SG_LEFT_OUT, SG_NOT_CALM, SG_OK, guard, sg_status, status_of};
use crate::tablebase::{SG_NO_WAIT, sg_tablebase};
use setrograde_probe::draughts::{Colour, Draughts, Metric, Move, Outcome, Position, Preload, Variant, Wdl};
use setrograde_probe::{Error, Result};
use std::ffi::c_char;

/// English checkers.
pub const SG_CHECKERS: u8 = 0;
/// International draughts, on 10 by 10.
pub const SG_INTERNATIONAL: u8 = 1;
/// Russian draughts.
pub const SG_RUSSIAN: u8 = 2;
/// Brazilian draughts.
pub const SG_BRAZILIAN: u8 = 3;
/// Italian draughts.
pub const SG_ITALIAN: u8 = 4;
/// Pool checkers.
pub const SG_POOL: u8 = 5;
/// English moves, where the side with no move wins.
pub const SG_GIVEAWAY: u8 = 6;
/// International moves, where the side with no move wins.
pub const SG_ANTIDRAUGHTS: u8 = 7;
/// International, where a king that takes a king last stops just behind it.
pub const SG_KILLER: u8 = 8;
/// International moves, where the first side to crown wins.
pub const SG_BREAKTHROUGH: u8 = 9;
/// Spanish and Portuguese draughts.
pub const SG_SPANISH: u8 = 10;
/// Czech draughts.
pub const SG_CZECH: u8 = 11;
/// Frisian draughts, and Frysk!.
pub const SG_FRISIAN: u8 = 12;
/// Turkish draughts, on all 64 squares.
pub const SG_TURKISH: u8 = 13;

/// The metric with no distances.
pub const SG_WDL: u8 = 0;
/// Plies up to and including the next capture or move of a man.
pub const SG_DTC: u8 = 1;
/// Plies to the end of the game.
pub const SG_DTW: u8 = 2;

/// A draughts position. Bit n - 1 of a bitboard is square n; algebraic squares count from the top left.
#[repr(C)]
pub struct sg_draughts_position {
    /// Black's men and kings.
    pub black: u64,
    /// White's men and kings.
    pub white: u64,
    /// The kings of both.
    pub kings: u64,
    /// Such as SG_CHECKERS.
    pub variant: u8,
    /// 0 if Black is to move, and 1 if White is.
    pub white_to_move: u8,
    /// Read only in Frisian. For Black and for White: the quiet moves that one king has just made in a row, from 0 to 3.
    pub streak_moves: [u8; 2],
    /// The number of that king's square, if it has made any.
    pub streak_squares: [u8; 2],
}

/// A result, for the side to move.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sg_outcome {
    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub value: i8,
    /// The distance; 0 for a draw, and by SG_WDL.
    pub plies: u16,
}

/// A move, as bitboards.
#[repr(C)]
pub struct sg_draughts_move {
    /// The square that the piece leaves.
    pub from: u64,
    /// The square where it ends.
    pub to: u64,
    /// The pieces that it takes.
    pub captured: u64,
    /// Whether a man becomes a king.
    pub crowns: bool,
    /// The result for the side that makes it. The distance counts the move itself.
    pub outcome: sg_outcome,
}

#[inline]
pub(crate) fn choose<T: Copy>(all: &[T], number: u8, what: &str) -> Result<T> {
    all.get(usize::from(number))
        .copied()
        .ok_or_else(|| Error::input(format!("{number} is no {what}: see setrograde.h")))
}

impl sg_draughts_position {
    #[inline]
    pub(crate) fn checked(&self) -> Result<Position> {
        let mover = choose(&[Colour::Black, Colour::White], self.white_to_move, "side to move")?;
        let variant = choose(Variant::ALL, self.variant, "variant")?;
        let mut position = Position::from_bitboards(variant, mover, self.black, self.white, self.kings)?;
        if variant.board().has_streaks() {
            for (side, colour) in [Colour::Black, Colour::White].into_iter().enumerate() {
                let square = Some(self.streak_squares[side].into());
                position = position.with_streak(colour, square, self.streak_moves[side].into())?;
            }
        }
        Ok(position)
    }
}

pub(crate) fn value(wdl: Wdl) -> i8 {
    wdl as i8 - 1
}

fn outcome(Outcome { wdl, plies }: Outcome) -> sg_outcome {
    sg_outcome { value: value(wdl), plies }
}

pub(crate) fn scored(variant: Variant, played: &Move, result: Outcome) -> sg_draughts_move {
    let [from, to, captured] = [played.from(), played.to(), played.captured()].map(|set| variant.bitboard(set));
    sg_draughts_move { from, to, captured, crowns: played.crowns(), outcome: outcome(result) }
}

/// # Safety
/// The pointer is null or a live handle.
#[inline]
pub(crate) unsafe fn view<'a>(tables: *const sg_tablebase, variant: Variant, flags: u32) -> Result<Draughts<'a>> {
    // SAFETY: the caller's promise.
    let draughts = unsafe { read(tables) }?.tables.draughts(variant);
    Ok(if flags & SG_NO_WAIT == 0 { draughts } else { draughts.without_waiting() })
}

/// Reads a PDN FEN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_parse(
    variant: u8,
    fen: *const c_char,
    position: *mut sg_draughts_position,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let read = Position::from_fen(choose(Variant::ALL, variant, "variant")?, text(fen)?)?;
        let [black, white] = [Colour::Black, Colour::White].map(|colour| read.pieces(colour));
        let streaks = [black.streak, white.streak];
        let streak_moves = streaks.map(|streak| streak.moves() as u8);
        let streak_squares = streaks.map(|streak| (64 - read.variant().bitboard(streak.king()).leading_zeros()) as u8);
        let white_to_move = read.mover() as u8;
        let [black, white, kings] =
            [black.all(), white.all(), black.kings | white.kings].map(|set| read.variant().bitboard(set));
        write(
            position,
            sg_draughts_position { black, white, kings, variant, white_to_move, streak_moves, streak_squares },
        )
    })
}

/// The value of a position, with its distance by a metric such as SG_WDL. It is right where there are captures too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_outcome(
    tables: *const sg_tablebase,
    position: *const sg_draughts_position,
    metric: u8,
    flags: u32,
    result: *mut sg_outcome,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let (position, metric) = (read(position)?.checked()?, choose(&Metric::ALL, metric, "metric")?);
        write(result, outcome(view(tables, position.variant(), flags)?.outcome(&position, metric)?))
    })
}

/// Why a call that never searches has no value for a position.
fn unstored(position: &Position) -> sg_status {
    if position.is_calm() { SG_LEFT_OUT } else { SG_NOT_CALM }
}

/// The value (1, 0 or -1) of a calm position, in which neither side has a capture. That is one read, with no search. Any
/// other position gives SG_NOT_CALM at once, whatever tables there are. One that they leave out gives SG_LEFT_OUT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_calm_value(
    tables: *const sg_tablebase,
    position: *const sg_draughts_position,
    flags: u32,
    result: *mut i8,
) -> sg_status {
    let mut instead = None;
    // SAFETY: the caller's promise for every pointer.
    let status = guard(|| unsafe {
        let position = read(position)?.checked()?;
        let found = view(tables, position.variant(), flags)?.calm_value(&position)?;
        instead = found.is_none().then(|| unstored(&position));
        found.map_or(Ok(()), |wdl| write(result, value(wdl)))
    });
    instead.unwrap_or(status)
}

/// Shows a batch's probe each position's number and value, which is none if it is not stored.
type Each<'a> = &'a mut dyn FnMut(usize, Result<Option<Wdl>>);

/// # Safety
/// `tables` is null or a live handle, and each other pointer is null or valid for `count` items.
unsafe fn batch(
    tables: *const sg_tablebase,
    positions: *const sg_draughts_position,
    count: usize,
    flags: u32,
    values: *mut i8,
    statuses: *mut sg_status,
    probe: fn(Draughts, &[Position], Each),
) -> sg_status {
    // SAFETY: the caller's promise.
    guard(|| unsafe {
        let positions: Vec<_> =
            read_all(positions, count)?.iter().map(sg_draughts_position::checked).collect::<Result<_>>()?;
        let variant = positions.first().map_or(Variant::English, Position::variant);
        let mut found = vec![0; count];
        let mut codes = vec![SG_OK; count];
        probe(view(tables, variant, flags)?, &positions, &mut |number, result| match result {
            Ok(Some(wdl)) => found[number] = value(wdl),
            Ok(None) => codes[number] = unstored(&positions[number]),
            Err(error) => codes[number] = status_of(error),
        });
        write_all(found, values, count, &mut 0).and(write_all(codes, statuses, count, &mut 0))
    })
}

/// The values (1, 0 or -1) of `count` positions of one variant. Each gets its own status; the call fails only for a null
/// pointer or an illegal position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_values(
    tables: *const sg_tablebase,
    positions: *const sg_draughts_position,
    count: usize,
    flags: u32,
    values: *mut i8,
    statuses: *mut sg_status,
) -> sg_status {
    let probe = |tables: Draughts, positions: &[Position], each: Each| {
        tables.values(positions, |number, result| each(number, result.map(Some)));
    };
    // SAFETY: the caller's promise for every pointer, each of `count` items.
    unsafe { batch(tables, positions, count, flags, values, statuses, probe) }
}

/// As sg_draughts_values, for sg_draughts_calm_value. It is faster than a call for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_calm_values(
    tables: *const sg_tablebase,
    positions: *const sg_draughts_position,
    count: usize,
    flags: u32,
    values: *mut i8,
    statuses: *mut sg_status,
) -> sg_status {
    let probe = |tables: Draughts, positions: &[Position], each: Each| tables.calm_values(positions, each);
    // SAFETY: the caller's promise for every pointer, each of `count` items.
    unsafe { batch(tables, positions, count, flags, values, statuses, probe) }
}

/// Every legal move, best first. At most `room` are written, and `count` says how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_moves(
    tables: *const sg_tablebase,
    position: *const sg_draughts_position,
    metric: u8,
    moves: *mut sg_draughts_move,
    room: usize,
    count: *mut usize,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let (position, metric) = (read(position)?.checked()?, choose(&Metric::ALL, metric, "metric")?);
        let all = view(tables, position.variant(), 0)?.moves(&position, metric)?;
        write_all(all.iter().map(|m| scored(position.variant(), &m.played, m.outcome)).collect(), moves, room, count)
    })
}

/// Best play to the end of the game, by SG_DTW or SG_DTC; a draw has none. At most `room` moves are written, and `count`
/// says how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_best_line(
    tables: *const sg_tablebase,
    position: *const sg_draughts_position,
    metric: u8,
    moves: *mut sg_draughts_move,
    room: usize,
    count: *mut usize,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let (mut position, metric) = (read(position)?.checked()?, choose(&Metric::ALL, metric, "metric")?);
        let (tables, mut line) = (view(tables, position.variant(), 0)?, Vec::new());
        for played in tables.best_line(&position, metric)? {
            line.push(scored(position.variant(), &played, tables.outcome(&position, metric)?));
            position = position.play_unchecked(&played);
        }
        write_all(line, moves, room, count)
    })
}

/// After how many plies that line of best play passes one of the game's draw rules, or 0 if it passes none. Distances ignore
/// those rules: sg_draughts_verdict says whether another line wins within them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_draw_rule_passed(
    tables: *const sg_tablebase,
    position: *const sg_draughts_position,
    metric: u8,
    plies: *mut usize,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let position = read(position)?.checked()?;
        let line =
            view(tables, position.variant(), 0)?.best_line(&position, choose(&Metric::ALL, metric, "metric")?)?;
        write(plies, position.draw_rule_passed(&line).map_or(0, |(_, plies)| plies))
    })
}

/// Every position of up to `pieces` pieces is covered, and none with more than `most_pieces`, or `most_a_side` on a side.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_coverage(
    tables: *const sg_tablebase,
    variant: u8,
    metric: u8,
    pieces: *mut u8,
    most_pieces: *mut u8,
    most_a_side: *mut u8,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let coverage = view(tables, choose(Variant::ALL, variant, "variant")?, 0)?.coverage(choose(
            &Metric::ALL,
            metric,
            "metric",
        )?)?;
        write(most_a_side, coverage.most_a_side)?;
        write(pieces, coverage.pieces).and(write(most_pieces, coverage.most_pieces))
    })
}

/// Unpacks the values of up to so many pieces, at two bits a position, and keeps them. With `captures` it takes many times
/// as long, and a probe is then one read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_preload(
    tables: *const sg_tablebase,
    variant: u8,
    pieces: u8,
    captures: bool,
) -> sg_status {
    let preload = if captures { Preload::WithCaptures } else { Preload::Stored };
    // SAFETY: the caller's promise for the pointer.
    guard(|| unsafe { view(tables, choose(Variant::ALL, variant, "variant")?, 0) }?.preload(pieces, preload))
}
