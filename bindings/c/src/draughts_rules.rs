//! Draughts under the rules that count moves.

use crate::boundary::{read, write, write_all};
use crate::draughts::{scored, sg_draughts_move, sg_draughts_position, value, view};
use crate::status::{guard, sg_status};
use crate::tablebase::sg_tablebase;
use setrograde_probe::draughts::{Clock, Metric, Outcome, Referee};

/// In place of the plies that a win needs, where no number of them would do.
pub const SG_NEVER: u16 = 65535;

/// A position's result for the side to move: 1 for a win, 0 for a draw and -1 for a loss.
#[repr(C)]
pub struct sg_verdict {
    /// Under the rules that count moves.
    pub value: i8,
    /// Without them.
    pub unlimited: i8,
    /// Whether the tables have what the rules need. If not, the two are equal, and no move is sure to make progress.
    pub rules_checked: bool,
    /// The plies that the rule allows which is nearest to deciding a win or a loss. With no such rule, this and the next two are 0.
    pub limit: u16,
    /// Those that it has counted.
    pub counted: u16,
    /// Those that the winner needs from here, or SG_NEVER.
    pub needed: u16,
}

/// The call for an engine's root. `clock` is the plies since the last capture or move of a man, and `material_clock` is 0
/// unless a rule for these pieces has counted more. `moves` gets those that keep the value, best first, with no distances: to play
/// the first each time wins within the rules. At most `room` are written, and `count` says how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_verdict(
    tables: *const sg_tablebase,
    position: *const sg_draughts_position,
    clock: u16,
    material_clock: u16,
    result: *mut sg_verdict,
    moves: *mut sg_draughts_move,
    room: usize,
    count: *mut usize,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let position = read(position)?.checked()?;
        let clock = Clock { idle: clock, material: (material_clock > clock).then_some(material_clock) };
        let verdict = view(tables, position.variant(), 0)?.verdict(&position.with_clock(clock))?;
        let outcome = Outcome { wdl: verdict.value, plies: 0 };
        write_all(
            verdict.keeping().map(|played| scored(position.variant(), &played, outcome)).collect(),
            moves,
            room,
            count,
        )?;
        let margin = verdict.margin;
        let found = sg_verdict {
            value: value(verdict.value),
            unlimited: value(verdict.unlimited),
            rules_checked: verdict.is_checked,
            limit: margin.map_or(0, |margin| margin.rule.limit()),
            counted: margin.map_or(0, |margin| margin.counted),
            needed: margin.map_or(0, |margin| margin.needed.unwrap_or(SG_NEVER)),
        };
        write(result, found)
    })
}

/// The plies up to and including the next capture or move of a man, in a win or a loss, or else SG_NEVER. It reads tables of
/// SG_DTC if there are any. Otherwise it searches as sg_draughts_verdict does, for such a move after which the win stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_draughts_plies_to_conversion(
    tables: *const sg_tablebase,
    position: *const sg_draughts_position,
    plies: *mut u16,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let position = read(position)?.checked()?;
        let tables = view(tables, position.variant(), 0)?;
        let found = match tables.outcome(&position, Metric::Dtc) {
            Err(setrograde_probe::Error::NotCovered(_)) => Referee::new(tables).plies_to_conversion(&position)?,
            outcome => Some(outcome?).filter(|&outcome| outcome != Outcome::DRAW).map(|outcome| outcome.plies),
        };
        write(plies, found.unwrap_or(SG_NEVER))
    })
}
