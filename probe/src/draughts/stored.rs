//! The tables of one game, and the values that can be read from them with no search.

use crate::counters::ProbeCounts;
use crate::{Error, Result};
use setrograde_formats::draughts::values::Lookup;
use setrograde_formats::draughts::{Matrix, Metric, Slice, Tables, Wdl};
use setrograde_formats::following_replacements;
use setrograde_games::draughts::{Position, Variant};

/// Who has a capture. That decides how a position is valued.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Neither side. The tables store it, unless they leave its panel out.
    Calm,
    /// Only the side that is not to move.
    Threatened,
    /// The side to move.
    Capture,
}

impl Kind {
    #[inline(always)]
    pub(super) fn of(position: &Position) -> Kind {
        if position.must_capture() {
            Kind::Capture
        } else if position.is_threatened() {
            Kind::Threatened
        } else {
            Kind::Calm
        }
    }
}

/// Probes the tables of one draughts game in a [`Tablebase`](crate::Tablebase).
///
/// A position is covered if the table of its material is built. Endless play is a draw, and only
/// [`verdict`](Self::verdict) and a [`Referee`](super::Referee) obey the rules that count moves.
///
/// ```
/// use setrograde_probe::Tablebase;
/// use setrograde_probe::draughts::{Metric, Position, Variant, Wdl};
///
/// # let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/format-2/finished");
/// // After `setrograde build checkers --pieces 2 --metric dtw`.
/// let tables = Tablebase::open(directory);
/// let checkers = tables.draughts(Variant::English);
/// let trap = Position::from_fen(Variant::English, "B:WK13:BK2")?;
/// assert_eq!(checkers.value(&trap)?, Wdl::Win);
/// assert_eq!(checkers.best_line(&trap, Metric::Dtw)?.len(), 11);
/// # Ok::<(), setrograde_probe::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Draughts<'a> {
    pub(crate) tables: &'a Tables,
    pub(crate) counts: &'a ProbeCounts,
    pub(crate) waits: bool,
    /// Whether blocks of distances are unpacked and kept.
    pub(crate) scans: bool,
}

impl<'a> Draughts<'a> {
    /// The preloaded slice that has a position's true value, if there is one.
    #[inline(always)]
    pub(super) fn matrix(self, position: &Position) -> Option<&'a Matrix> {
        if !self.tables.has_preloaded() || position.variant() != self.tables.variant() {
            return None;
        }
        self.tables.preloaded(slice_of(position))
    }

    /// That, with the position's cell.
    #[inline(always)]
    pub(super) fn preloaded(self, position: &Position) -> Option<(&'a Matrix, usize)> {
        self.matrix(position).map(|matrix| (matrix, matrix.cell(position.sides())))
    }

    /// A position's value, if it can be had without a search.
    #[inline]
    pub(super) fn stored(self, position: &Position, kind: Kind) -> Result<Option<Wdl>> {
        match self.preloaded(position).and_then(|(matrix, cell)| matrix.value(cell)) {
            Some(value) => Ok(Some(value)),
            None => self.read(position, kind),
        }
    }

    /// A position's value, if a file stores it or the game is over.
    pub(super) fn read(self, position: &Position, kind: Kind) -> Result<Option<Wdl>> {
        if kind != Kind::Calm {
            return Ok(None);
        } else if position.is_over() {
            return Ok(Some(game_over(position)));
        }
        following_replacements(|| {
            let lookup = self.look_up(position)?;
            if lookup.is_left_out() {
                return Ok(None);
            }
            lookup.ask_ahead();
            lookup.value().map(Some)
        })
    }

    /// Starts to read a calm position of this game.
    #[inline(always)]
    pub(super) fn look_up(self, position: &Position) -> Result<Lookup<'a>> {
        self.tables.values().look_up(position.sides(), self.waits)
    }

    #[inline(always)]
    pub(super) fn check_game(self, position: &Position) -> Result<()> {
        if position.variant() != self.tables.variant() {
            return Err(other_game(position.variant(), self.tables.variant()));
        }
        Ok(())
    }

    /// Captures could answer some positions that lie outside the tables, but then coverage would be a matter of luck.
    #[inline]
    pub(super) fn check_covered(self, position: &Position, metric: Metric) -> Result<()> {
        self.check_game(position)?;
        if position.is_over() { Ok(()) } else { self.tables.check_built(metric, slice_of(position), self.waits) }
    }
}

#[inline(always)]
pub(super) fn slice_of(position: &Position) -> Slice {
    Slice::of([position.pieces(position.mover()), position.pieces(!position.mover())])
}

/// The value for a side that has no move.
pub(super) fn without_a_move(position: &Position) -> Wdl {
    if position.variant().rules().giveaway { Wdl::Win } else { Wdl::Loss }
}

/// The value of a position that [is over](Position::is_over).
pub(super) fn game_over(position: &Position) -> Wdl {
    let [ours, theirs] = [position.mover(), !position.mover()].map(|colour| position.pieces(colour).all());
    if theirs == 0 && ours != 0 { -without_a_move(position) } else { without_a_move(position) }
}

#[cold]
fn other_game(asked: Variant, held: Variant) -> Error {
    Error::input(format!("the position is of {}, and these are the tables of {}", asked.name(), held.name()))
}
