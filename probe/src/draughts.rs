//! Values and distances in checkers and its variants.

use crate::counters::ProbeCounts;
use crate::{Error, Result};
use setrograde_formats::draughts::{Material, Matrix, Slice, TableId, Tables};
pub use setrograde_formats::draughts::{Metric, Outcome, Wdl};
use setrograde_formats::internal::following_replacements;
pub use setrograde_games::draughts::{Colour, Move, Pieces, Position, Variant};
use std::cmp::Reverse;

/// A legal move, and what it leads to for the side that makes it. The distance counts the move itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoredMove {
    /// The move.
    pub played: Move,
    /// The outcome with best play after it.
    pub outcome: Outcome,
}

/// What the tables of one metric cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coverage {
    /// Every position of up to so many pieces is covered.
    pub pieces: u8,
    /// No position of more pieces is.
    pub most_pieces: u8,
    /// Nor is one with more on a side.
    pub most_a_side: u8,
}

/// What [`Draughts::preload`] keeps. Both take two bits a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preload {
    /// What the tables store. It is quick to load, and a probe still searches captures.
    Stored,
    /// The values of positions with a capture too. It takes many times as long to load, and a probe is one read.
    WithCaptures,
}

/// How many probes of a batch wait for memory at a time.
const BATCH: usize = 16;

/// Probes the tables of one draughts game in a [`Tablebase`](crate::Tablebase).
///
/// A position is covered if the table of its material is built. Endless play is a draw, and rules that count moves
/// are ignored.
///
/// ```
/// use setrograde_probe::Tablebase;
/// use setrograde_probe::draughts::{Metric, Position, Variant, Wdl};
///
/// # let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/format-1/finished");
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
}

impl<'a> Draughts<'a> {
    /// The same tables, with probes that give [`Error::NotInMemory`] rather than read a file or unpack a block.
    #[must_use]
    pub fn without_waiting(self) -> Draughts<'a> {
        Draughts { waits: false, ..self }
    }

    /// What the tables of a metric cover, to judge by the names of their files.
    ///
    /// # Errors
    /// If a folder cannot be listed.
    pub fn coverage(self, metric: Metric) -> Result<Coverage> {
        let mut present = self.tables.present()?;
        present.retain(|id| id.metric() == metric);
        let is_whole = |&pieces: &u8| {
            let movers = (1..pieces).flat_map(Material::with_pieces);
            let mut slices = movers.flat_map(|mover| {
                Material::with_pieces(pieces - mover.pieces()).map(move |opponent| Slice { mover, opponent })
            });
            slices.all(|slice| present.contains(&TableId::new(self.tables.variant(), metric, slice)))
        };
        let most = |count: fn(Slice) -> u8| present.iter().map(|id| count(id.first())).max().unwrap_or(0);
        let pieces = (2..=24).take_while(is_whole).last().unwrap_or(0);
        Ok(Coverage { pieces, most_pieces: most(Slice::pieces), most_a_side: most(|slice| slice.mover.pieces()) })
    }

    /// Unpacks the win, draw and loss tables that there are of up to so many pieces, smallest first, and keeps them for
    /// good within the memory limit. What is kept already stays as it is.
    ///
    /// # Errors
    /// If there are none, or one is damaged or would pass the limit. Those before it are kept.
    pub fn preload(self, pieces: u8, preload: Preload) -> Result<()> {
        let (variant, mut present) = (self.tables.variant(), self.tables.present()?);
        present.retain(|id| id.metric() == Metric::Wdl && id.first().pieces() <= pieces);
        if present.is_empty() {
            return Err(Error::NotCovered(setrograde_formats::Needs::AnyTable(variant.name())));
        }
        let capture = |[ours, theirs]: [Pieces; 2]| {
            let theirs = theirs.turned(variant.board());
            let position = Position::black_to_move_unchecked(variant, ours, theirs);
            let must_capture = ours.all() & theirs.all() == 0 && position.must_capture();
            let patient = Draughts { waits: true, ..self };
            must_capture.then(|| patient.best_capture(&position, Metric::Wdl).map(|outcome| outcome.wdl)).transpose()
        };
        for slice in present.iter().flat_map(TableId::slices) {
            following_replacements(|| {
                self.tables.preload(slice, (preload == Preload::WithCaptures).then_some(&capture))
            })?;
        }
        Ok(())
    }

    /// Win, draw or loss, for the side to move.
    ///
    /// # Errors
    /// If it is of another game or not covered, or a table is missing or damaged.
    #[inline]
    pub fn value(self, position: &Position) -> Result<Wdl> {
        self.outcome(position, Metric::Wdl).map(|outcome| outcome.wdl)
    }

    /// Shows `each` the number and the [`value`](Self::value) of every position, in order. Preloaded tables answer a
    /// batch faster, since its probes wait for memory together.
    pub fn values(self, positions: &[Position], mut each: impl FnMut(usize, Result<Wdl>)) {
        for (first, positions) in (0..).step_by(BATCH).zip(positions.chunks(BATCH)) {
            let mut cells = [None; BATCH];
            for (cell, position) in cells.iter_mut().zip(positions) {
                *cell = self.preloaded(position, Metric::Wdl).inspect(|(matrix, cell)| matrix.prefetch(*cell));
            }
            for ((number, position), cell) in (first..).zip(positions).zip(cells) {
                let value = cell.and_then(|(matrix, cell)| matrix.value(cell));
                each(number, value.map_or_else(|| self.value(position), |value| self.counts.count(Ok(value))));
            }
        }
    }

    /// The value, with its distance by a metric.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    #[inline]
    pub fn outcome(self, position: &Position, metric: Metric) -> Result<Outcome> {
        self.counts
            .count(self.preloaded_outcome(position, metric).map_or_else(|| self.stored_outcome(position, metric), Ok))
    }

    /// The cell that has a position's true value, if one is preloaded.
    #[inline(always)]
    fn preloaded(self, position: &Position, metric: Metric) -> Option<(&'a Matrix, usize)> {
        if metric != Metric::Wdl || !self.tables.has_preloaded() || position.variant() != self.tables.variant() {
            return None;
        }
        let sides = position.sides();
        let matrix = self.tables.preloaded(Slice::of(sides))?;
        (matrix.has_captures() || !position.must_capture()).then(|| (matrix, matrix.cell(sides)))
    }

    #[inline(always)]
    fn preloaded_outcome(self, position: &Position, metric: Metric) -> Option<Outcome> {
        let (matrix, cell) = self.preloaded(position, metric)?;
        matrix.value(cell).map(|wdl| Outcome { wdl, plies: 0 })
    }

    fn stored_outcome(self, position: &Position, metric: Metric) -> Result<Outcome> {
        if position.variant() == self.tables.variant() && !position.must_capture() {
            return self.quiet_outcome(position, metric);
        }
        self.check_covered(position, metric)?;
        self.best_capture(position, metric)
    }

    /// Every legal move, best first. By [`Metric::Wdl`], a move that keeps a win may make no progress towards it.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn moves(self, position: &Position, metric: Metric) -> Result<Vec<ScoredMove>> {
        let score = |played| Ok(ScoredMove { played, outcome: self.score(position, &played, metric)? });
        let moves =
            self.check_covered(position, metric).and_then(|()| position.moves().into_iter().map(score).collect());
        let mut moves: Vec<ScoredMove> = self.counts.count(moves)?;
        moves.sort_by_key(|scored| Reverse(scored.outcome));
        Ok(moves)
    }

    /// Best play by both sides to the end of the game, by [`Metric::Dtw`] or [`Metric::Dtc`]. A draw has no line.
    ///
    /// # Errors
    /// As [`value`](Self::value), and for [`Metric::Wdl`], by which a line need never end.
    pub fn best_line(self, position: &Position, metric: Metric) -> Result<Vec<Move>> {
        if metric == Metric::Wdl {
            return Err(Error::input("a best line needs distances: use the metric dtw or dtc"));
        }
        let (mut position, mut line, mut bound) = (*position, Vec::new(), u16::MAX);
        while let Some(best) = self.moves(&position, metric)?.first().filter(|best| best.outcome.wdl != Wdl::Draw) {
            // Wrong distances must not lead round in a circle.
            if best.outcome.plies >= bound {
                let (id, block) = self.tables.locate(metric, position.sides())?;
                return Err(Error::damaged(
                    &self.tables.directory().file(&id),
                    Some(block),
                    "its distances do not fall",
                ));
            }
            bound = if best.played.converts() { u16::MAX } else { best.outcome.plies };
            line.push(best.played);
            position = position.play_unchecked(&best.played);
        }
        Ok(line)
    }

    /// The metric that says most of a position, of those that cover it.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn best_metric(self, position: &Position) -> Result<Metric> {
        for metric in [Metric::Dtw, Metric::Dtc] {
            match self.check_covered(position, metric) {
                Err(Error::NotCovered(_)) => {}
                result => return result.map(|()| metric),
            }
        }
        self.check_covered(position, Metric::Wdl).map(|()| Metric::Wdl)
    }

    /// The files under the probe, for tools that look at slices and blocks.
    pub fn tables(self) -> &'a Tables {
        self.tables
    }

    /// Captures could answer some positions that lie outside the tables, but then coverage would be a matter of luck.
    #[inline]
    fn check_covered(self, position: &Position, metric: Metric) -> Result<()> {
        if position.variant() != self.tables.variant() {
            return Err(other_game(position.variant(), self.tables.variant()));
        }
        let slice = Slice::of([position.pieces(position.mover()), position.pieces(!position.mover())]);
        if slice.mover.pieces() == 0 || slice.opponent.pieces() == 0 {
            return Ok(());
        } else if !self.waits && !self.tables.has_looked_for(metric, slice) {
            return Err(Error::NotInMemory);
        }
        self.tables.open(metric, slice).map(drop)
    }

    #[inline]
    fn covered_outcome(self, position: &Position, metric: Metric) -> Result<Outcome> {
        if let Some(outcome) = self.preloaded_outcome(position, metric) {
            return Ok(outcome);
        } else if position.must_capture() {
            return self.best_capture(position, metric);
        }
        self.quiet_outcome(position, metric)
    }

    #[inline]
    fn quiet_outcome(self, position: &Position, metric: Metric) -> Result<Outcome> {
        let sides = position.sides();
        if sides[0].all() == 0 || sides[1].all() == 0 {
            return Ok(game_over(position));
        }
        following_replacements(|| {
            if !self.waits && !self.tables.is_in_memory(metric, sides) {
                return Err(Error::NotInMemory);
            }
            self.tables.stored_ignoring_captures(metric, sides)
        })
    }

    /// Tables leave captures out. The search for them ends, since each removes a piece.
    fn best_capture(self, position: &Position, metric: Metric) -> Result<Outcome> {
        let unbeatable = Outcome { wdl: Wdl::Win, plies: u16::from(metric != Metric::Wdl) };
        let mut best = Ok(Outcome { wdl: Wdl::Loss, plies: 0 });
        position.for_each_route(|capture| {
            if let Ok(so_far) = best
                && so_far != unbeatable
            {
                best = self.score(position, capture, metric).map(|score| score.max(so_far));
            }
        });
        best
    }

    #[inline]
    fn score(self, position: &Position, played: &Move, metric: Metric) -> Result<Outcome> {
        let after = if metric == Metric::Dtc && played.converts() { Metric::Wdl } else { metric };
        let Outcome { wdl, plies } = self.covered_outcome(&position.play_unchecked(played), after)?;
        Ok(Outcome { wdl: -wdl, plies: plies + u16::from(metric != Metric::Wdl && wdl != Wdl::Draw) })
    }
}

/// The outcome where one side has no pieces: that side has lost, unless the game is giveaway.
fn game_over(position: &Position) -> Outcome {
    let is_beaten = position.pieces(position.mover()).all() == 0;
    Outcome { wdl: if is_beaten == position.variant().rules().giveaway { Wdl::Win } else { Wdl::Loss }, plies: 0 }
}

#[cold]
fn other_game(asked: Variant, held: Variant) -> Error {
    Error::input(format!("the position is of {}, and these are the tables of {}", asked.name(), held.name()))
}
