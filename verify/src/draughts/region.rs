//! The proof one position at a time, through probes. It finds the very position that is wrong once the proof on sets has failed, and
//! is the twin that tests hold that proof against.
//!
//! A *region* is the positions that differ only in whose move it is, where the kings stand, and any steps sideways. Every cycle lies inside one. Wins and
//! losses without distances are derived afresh, each from moves out of the region or to positions derived before it.

use super::positions::{squares_for_men, subsets};
use super::shuffles::Shuffles;
use super::{describe, without_a_move, worth, worth_of, wrong};
use crate::{Failure, GoOn};
use rayon::prelude::*;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Material, TableId};
use setrograde_games::draughts::{Colour, Position, squares};
use setrograde_probe::draughts::{Draughts, Metric, Outcome, Wdl};
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

/// A cell is an [`Outcome::code`], with this bit while it is not proved.
const OPEN: u16 = 1 << 15;
/// The bit of a cell that is a position in which the mover need not capture.
const QUIET: u16 = 1 << 14;
const CODE: u16 = QUIET - 1;
/// A thread takes at least so many cells at a time.
const LEAST_SHARE: usize = 1 << 15;
const MOST_FAILURES: usize = 10;

/// The wrong values of the region that holds a position, given those outside it.
pub fn prove_around(tables: Draughts, metric: Metric, position: &Position, go_on: GoOn) -> Result<Vec<Failure>> {
    let sides = [Colour::Black, Colour::White].map(|colour| position.pieces(colour));
    let sides = &sides.map(|side| Shuffles::new(position.variant().rules(), side.men, Material::of(side).kings));
    Region { tables: tables.scanning(), metric, sides: sides.each_ref(), go_on, cells: &mut Vec::new() }.prove()
}

/// The wrong values of a table's most advanced region that has any, given the smaller tables.
///
/// # Errors
/// If a table cannot be read.
pub fn prove_each_position(tables: Draughts, id: TableId) -> Result<Vec<Failure>> {
    let board = id.variant().board();
    let sides = [id.first().mover, id.first().opponent];
    // Each way for a side's men to stand, and how far they have come.
    let ways = |colour: Colour| {
        let Material { men, kings } = sides[colour as usize];
        let sets = subsets(squares_for_men(board, colour), men).into_iter().filter(|&men| board.closed_up(men) == men);
        let way = |men: u64| {
            let as_black = if colour == Colour::Black { men } else { board.turn(men) };
            let advancement: usize = squares(as_black).map(|bit| board.square(bit) / board.width()).sum();
            (Shuffles::new(id.variant().rules(), men, kings), advancement)
        };
        sets.map(way).collect::<Vec<_>>()
    };
    let [blacks, whites] = [Colour::Black, Colour::White].map(ways);
    let mut regions: Vec<_> = blacks.iter().flat_map(|black| whites.iter().map(move |white| [black, white])).collect();
    regions.sort_by_key(|[(_, black), (_, white)]| std::cmp::Reverse(black + white));
    let cells = &mut Vec::new();
    for region in regions {
        let sides = region.map(|(shuffles, _)| shuffles);
        let failures =
            Region { tables: tables.scanning(), metric: id.metric(), sides, go_on: &|| Ok(()), cells }.prove()?;
        if !failures.is_empty() {
            return Ok(failures);
        }
    }
    Ok(Vec::new())
}

struct Region<'a> {
    tables: Draughts<'a>,
    metric: Metric,
    /// Black's and White's.
    sides: [&'a Shuffles; 2],
    go_on: GoOn<'a>,
    /// By the mover, Black's placement and White's. Any size will do at first.
    cells: &'a mut Vec<AtomicU16>,
}

/// A position of a region.
#[derive(Clone, Copy)]
struct Spot<'a> {
    mover: Colour,
    /// The number of Black's placement, and of White's.
    sets: [usize; 2],
    occupied: u64,
    cell: &'a AtomicU16,
}

impl Region<'_> {
    #[inline]
    fn position(&self, spot: Spot) -> Result<Position> {
        let side = |side: usize| self.sides[side].placements[spot.sets[side]];
        Ok(Position::new(self.tables.tables().variant(), spot.mover, side(0), side(1))?)
    }

    /// Visits the positions whose cells have all these bits, and counts those for which `visit` says so.
    fn sweep(&self, bits: u16, visit: impl Fn(Spot) -> Result<bool> + Sync) -> Result<u64> {
        let [blacks, whites] = self.sides.map(|side| &side.placements);
        let row = |(row, cells): (usize, &[AtomicU16])| {
            let mover = if row < blacks.len() { Colour::Black } else { Colour::White };
            let black = row - mover as usize * blacks.len();
            let mut count = 0;
            (self.go_on)()?;
            let taken = blacks[black].all();
            for (white, (theirs, cell)) in whites.iter().map(|white| white.all()).zip(cells).enumerate() {
                if theirs & taken == 0 && cell.load(Relaxed) & bits == bits {
                    count += u64::from(visit(Spot { mover, sets: [black, white], occupied: taken | theirs, cell })?);
                }
            }
            Ok(count)
        };
        if self.cells.len() < 2 * LEAST_SHARE {
            return self.cells.chunks(whites.len()).enumerate().map(row).sum();
        }
        self.cells.par_chunks(whites.len()).enumerate().with_min_len(LEAST_SHARE / whites.len()).map(row).sum()
    }

    /// The best of the moves inside the region, where a cell with the `doubted` bit counts as a draw.
    #[inline]
    fn best_inside(&self, Spot { mover, sets: [black, white], occupied, .. }: Spot, doubted: u16) -> Option<Outcome> {
        let rows = self.sides[0].placements.len();
        let width = self.sides[1].placements.len();
        let (set, start, stride) = match mover {
            Colour::Black => (black, rows * width + white, width),
            Colour::White => (white, black * width, 1),
        };
        // The lowest is the quickest loss, and the highest the quickest win.
        let rank = |set: usize| {
            let cell = self.cells[start + set * stride].load(Relaxed);
            let code = if cell & doubted == 0 { cell & CODE } else { 0 };
            if code % 2 == 1 { code } else { !code ^ u16::from(code == 0) << 15 }
        };
        let code = match self.sides[mover as usize].moves(set, occupied).map(rank).min()? {
            rank @ ..=CODE => rank,
            rank => !rank & CODE,
        };
        Some(worth_of(Outcome::from_code(code), self.metric))
    }

    /// The best of `so_far` and the men's moves.
    #[inline]
    fn best_with_exits(&self, spot: Spot, so_far: Option<Outcome>) -> Result<Outcome> {
        if let Some(best) =
            so_far.filter(|_| self.sides[spot.mover as usize].placements[0].men == 0 || self.is_unbeatable(so_far))
        {
            return Ok(best);
        }
        let position = &self.position(spot)?;
        let mut best = Ok(so_far);
        position.for_each_route(|played| {
            if played.converts()
                && let Ok(so_far) = best
                && !self.is_unbeatable(so_far)
            {
                best = worth(self.tables, position, played, self.metric).map(|worth| so_far.max(Some(worth)));
            }
        });
        Ok(best?.unwrap_or_else(|| without_a_move(position.variant().rules())))
    }

    #[inline]
    fn is_unbeatable(&self, outcome: Option<Outcome>) -> bool {
        self.metric == Metric::Wdl && outcome.is_some_and(|outcome| outcome.wdl == Wdl::Win)
    }

    /// Proves every stored value, given those outside the region. Returns any that are wrong.
    fn prove(&mut self) -> Result<Vec<Failure>> {
        self.cells.resize_with(2 * self.sides[0].placements.len() * self.sides[1].placements.len(), Default::default);
        // A capture's value is not stored: the probe takes it from smaller tables.
        self.sweep(0, |spot @ Spot { cell, .. }| {
            let position = &self.position(spot)?;
            let flags = if position.must_capture() { 0 } else { OPEN | QUIET };
            cell.store(self.tables.outcome(position, self.metric)?.code() | flags, Relaxed);
            Ok(true)
        })?;
        let disagreeing = self.sweep(OPEN, |spot @ Spot { cell, .. }| {
            let stored = Outcome::from_code(cell.load(Relaxed) & CODE);
            let must_derive = self.metric == Metric::Wdl && stored.wdl != Wdl::Draw;
            let inside = self.best_inside(spot, if must_derive { OPEN } else { 0 });
            // A loss may wait for its kings' moves, but its men's moves must lose now.
            let waits = must_derive && stored.wdl == Wdl::Loss && inside == Some(Outcome::DRAW);
            let agrees = self.best_with_exits(spot, if waits { Some(stored) } else { inside })? == stored;
            if agrees && !waits {
                cell.store(stored.code() | QUIET, Relaxed);
            }
            let may_yet_win = must_derive && stored.wdl == Wdl::Win;
            Ok(!agrees && !may_yet_win)
        })?;
        let mut open = u64::MAX;
        while disagreeing == 0 && open > 0 {
            let still_open = self.sweep(OPEN, |spot @ Spot { cell, .. }| {
                let code = cell.load(Relaxed) & CODE;
                let is_derived = self.best_inside(spot, OPEN) == Some(Outcome::from_code(code));
                cell.store(code | QUIET | if is_derived { 0 } else { OPEN }, Relaxed);
                Ok(!is_derived)
            })?;
            if std::mem::replace(&mut open, still_open) == still_open {
                break;
            }
        }
        if open == 0 { Ok(Vec::new()) } else { self.find_wrong() }
    }

    /// Solves the region slowly, from nothing, to tell the wrong values from their neighbours.
    #[cold]
    fn find_wrong(&self) -> Result<Vec<Failure>> {
        self.sweep(QUIET, |spot| Ok(spot.cell.swap(QUIET, Relaxed) == QUIET))?;
        let improve = |spot @ Spot { cell, .. }: Spot| {
            let code = self.best_with_exits(spot, self.best_inside(spot, 0))?.code() & CODE | QUIET;
            Ok(cell.swap(code, Relaxed) != code)
        };
        while self.sweep(QUIET, improve)? > 0 {}
        let failures = std::sync::Mutex::new(Vec::new());
        self.sweep(QUIET, |spot @ Spot { cell, .. }| {
            let position = &self.position(spot)?;
            let stored = self.tables.outcome(position, self.metric)?;
            let right = Outcome::from_code(cell.load(Relaxed) & CODE);
            if stored != right
                && let Ok(mut failures) = failures.lock()
                && failures.len() < MOST_FAILURES
            {
                failures.push(wrong(self.tables, position, self.metric, stored, describe(right, self.metric))?);
            }
            Ok(false)
        })?;
        Ok(failures.into_inner().unwrap_or_default())
    }
}
