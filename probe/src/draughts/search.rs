//! The value of a position that no table stores: one with a capture or a threat, or one that is left out to fit a size.
//!
//! It is an alpha-beta search that ends at stored positions. Captures remove pieces, so they soon end. Other moves can go round
//! in a circle, and a position that is already on the path counts as a draw. That leaves the value at the root exact, since
//! a side that can win can win without repeating a position. It may not be exact further down, so nothing is remembered.
//!
//! The search gives up after [`MOST_NODES`] positions or [`MOST_PLIES`] plies, and [`graph`] takes over.

use super::reads::Reads;
use super::stored::{Kind, without_a_move};
use super::{Draughts, Position, Scanner, Wdl, graph};
use crate::{Error, Result};
use setrograde_formats::draughts::Metric;
use std::cell::Cell;

/// The positions that a search may expand. Few searches need a tenth of these.
pub const MOST_NODES: u32 = 2000;
/// How deep it may go, which bounds its stack.
pub const MOST_PLIES: u32 = 48;

/// In place of the [`likely_length`] of a move.
const TRIED: u8 = u8::MAX;

/// The values that matter. One that is at most `low`, or at least `high`, need only be shown to be so.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Window {
    pub low: Wdl,
    pub high: Wdl,
}

impl Window {
    pub const WHOLE: Window = Window { low: Wdl::Loss, high: Wdl::Win };

    /// For the other side, after a move that must better `best`.
    #[inline(always)]
    fn reply(self, best: Wdl) -> Window {
        Window { low: -self.high, high: -self.low.max(best) }
    }
}

/// What a first look at a position's moves has found.
#[derive(Default)]
struct Glance {
    /// A bit for each of the first 64 whose value took no search.
    settled: u64,
    /// Whether one leads to a calm position that the tables leave out.
    meets_left_out: bool,
}

/// A position that is being searched, and those that led to it.
struct Path<'a> {
    position: &'a Position,
    before: Option<&'a Path<'a>>,
    plies: u32,
}

impl<'a> Path<'a> {
    fn from(position: &'a Position) -> Path<'a> {
        Path { position, before: None, plies: 0 }
    }

    fn repeats(&self) -> bool {
        std::iter::successors(self.before, |path| path.before).any(|earlier| earlier.position == self.position)
    }
}

/// One probe's search. Its steps give `None` when it must stop, which keeps their results in registers.
pub(crate) struct Search<'a, 'b> {
    tables: Draughts<'a>,
    /// What it asks in place of the tables, if anything.
    scanner: Option<&'a Scanner<'b>>,
    nodes_left: Cell<u32>,
    /// The stored values that it has read.
    pub reads: Cell<u32>,
    /// Why it stopped, unless that was for its limits.
    error: Cell<Option<Error>>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(tables: Draughts<'a>, most_nodes: u32) -> Self {
        Search { tables, scanner: None, nodes_left: Cell::new(most_nodes), reads: Cell::new(0), error: Cell::new(None) }
    }

    pub fn with_scanner(self, scanner: &'a Scanner<'b>) -> Self {
        Search { scanner: Some(scanner), ..self }
    }

    /// The exact value of any position that the tables cover.
    pub fn value(&self, position: &Position) -> Result<Wdl> {
        self.within(position, Window::WHOLE)
    }

    /// The same, but at or beyond an edge of the window it is only a bound.
    pub(super) fn within(&self, position: &Position, window: Window) -> Result<Wdl> {
        self.finish(position, self.node(&Path::from(position), window))
    }

    /// The value that the search of a position has found, or else the graph's.
    #[inline(always)]
    fn finish(&self, position: &Position, found: Option<Wdl>) -> Result<Wdl> {
        match found {
            Some(value) => Ok(value),
            None => self.error.take().map_or_else(|| graph::value(self.tables, position, &self.reads), Err),
        }
    }

    #[inline(always)]
    fn or_stop<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.error.set(Some(error))).ok()
    }

    fn node(&self, path: &Path, window: Window) -> Option<Wdl> {
        let kind = Kind::of(path.position);
        let known = match self.scanner {
            Some(scanner) => scanner.known(path.position, kind),
            None => self.tables.stored(path.position, kind),
        };
        if let Some(value) = self.or_stop(known)? {
            self.reads.set(self.reads.get() + 1);
            return Some(value);
        }
        self.expand(path, kind, window)
    }

    /// The value of a position that is not stored, by its moves.
    #[inline(always)]
    fn expand(&self, path: &Path, kind: Kind, window: Window) -> Option<Wdl> {
        if kind != Kind::Capture && path.repeats() {
            return Some(Wdl::Draw);
        }
        if path.plies == MOST_PLIES {
            return None;
        }
        self.nodes_left.set(self.nodes_left.get().checked_sub(1)?);
        if kind == Kind::Capture {
            return self.best_of(path, window, Wdl::Loss, 0);
        }
        // The successors that take no search are the cheapest to settle, and often decide it.
        let mut glance = Glance::default();
        let best = match self.scanner {
            Some(scanner) => best_known_move(scanner, path.position, window, &mut glance),
            None => self.best_stored_move(path.position, kind, window, &mut glance),
        };
        match self.or_stop(best)? {
            None => Some(without_a_move(path.position)),
            Some(best) if best >= window.high => Some(best),
            Some(_) if glance.meets_left_out && glance.settled == 0 && kind == Kind::Threatened => {
                self.best_in_order(path, window)
            }
            Some(best) => self.best_of(path, window, best, glance.settled),
        }
    }

    /// The best move, where one good one will often do and each takes a search. The shortest searches come first.
    #[inline(never)]
    fn best_in_order(&self, path: &Path, window: Window) -> Option<Wdl> {
        let mut lengths = [TRIED; 64];
        let mut count = 0;
        path.position.for_each_route(|played| {
            if let Some(length) = lengths.get_mut(count) {
                *length = likely_length(&path.position.play_unchecked(played));
                count += 1;
            }
        });
        let mut best = Wdl::Loss;
        while best < window.high
            && let Some(next) =
                (0..count).filter(|&number| lengths[number] != TRIED).min_by_key(|&number| lengths[number])
        {
            lengths[next] = TRIED;
            best = self.best_of(path, window, best, !(1 << next))?;
        }
        Some(best)
    }

    /// The best of `best` and the moves that are not `settled`, which has a bit for each of the first 64.
    fn best_of(&self, path: &Path, window: Window, best: Wdl, mut settled: u64) -> Option<Wdl> {
        let mut best = Some(best);
        path.position.for_each_route(|played| {
            if let Some(so_far) = best.filter(|&so_far| so_far < window.high && settled & 1 == 0) {
                let position = &path.position.play_unchecked(played);
                let next = Path { position, before: Some(path), plies: path.plies + 1 };
                best = self.node(&next, window.reply(so_far)).map(|reply| so_far.max(-reply));
            }
            settled >>= 1;
        });
        best
    }

    /// The best of the moves to stored positions, or a loss if there are only others; `None` if there is no move at all.
    /// It is a call of its own so that its batch is not on the stack while the search goes deeper.
    #[inline(never)]
    fn best_stored_move(
        &self,
        position: &Position,
        kind: Kind,
        window: Window,
        glance: &mut Glance,
    ) -> Result<Option<Wdl>> {
        let mut reads = Reads::new(self.tables);
        let mut best = Ok(None);
        let mut bit = 1u64;
        let finish = |reads: &mut Reads, mut best: Wdl| {
            for reply in reads.finish() {
                self.reads.set(self.reads.get() + 1);
                best = best.max(-reply?);
                if best >= window.high {
                    break;
                }
            }
            Ok(Some(best))
        };
        position.for_each_route(|played| {
            let Ok(so_far) = &mut best else { return };
            let so_far = *so_far.get_or_insert(Wdl::Loss);
            let next = position.play_unchecked(played);
            if so_far < window.high && next.is_calm() {
                if glance.settled == 0 && kind == Kind::Threatened {
                    // The first way out of a threat is often enough, so it waits for no others.
                    if let Some(reply) = self.tables.stored(&next, Kind::Calm).transpose() {
                        self.reads.set(self.reads.get() + 1);
                        best = reply.map(|reply| Some(so_far.max(-reply)));
                        glance.settled |= bit;
                    }
                } else if reads.start(next) {
                    glance.settled |= bit;
                    if reads.is_full() {
                        best = finish(&mut reads, so_far);
                    }
                }
                glance.meets_left_out |= glance.settled & bit != bit;
            }
            bit <<= 1;
        });
        best?.map_or(Ok(None), |best| finish(&mut reads, best))
    }
}

/// A rank for the search of a position that is not stored. Each move of it that threatens takes a search of its own. A capture ends
/// sooner than two of those, but is less likely to be what the side that allows it wants.
fn likely_length(position: &Position) -> u8 {
    const OF_A_THREAT: u8 = 2;
    const OF_A_CAPTURE: u8 = 3;
    if position.must_capture() {
        return OF_A_CAPTURE;
    }
    let mut length = 0u8;
    position.for_each_route(|played| {
        if Kind::of(&position.play_unchecked(played)) == Kind::Threatened {
            length = length.saturating_add(OF_A_THREAT).min(TRIED - 1);
        }
    });
    length
}

/// As [`Search::best_stored_move`], for all the moves whose values a scanner knows.
fn best_known_move(scanner: &Scanner, position: &Position, window: Window, glance: &mut Glance) -> Result<Option<Wdl>> {
    let mut best = Ok(None);
    let mut bit = 1u64;
    position.for_each_route(|played| {
        let Ok(so_far) = &mut best else { return };
        let so_far = *so_far.get_or_insert(Wdl::Loss);
        let next = position.play_unchecked(played);
        if so_far < window.high {
            let kind = Kind::of(&next);
            match scanner.known(&next, kind).transpose() {
                Some(reply) => {
                    best = reply.map(|reply| Some(so_far.max(-reply)));
                    glance.settled |= bit;
                }
                None => glance.meets_left_out |= kind == Kind::Calm,
            }
        }
        bit <<= 1;
    });
    best
}

impl Draughts<'_> {
    #[inline]
    pub(super) fn uncounted_value(self, position: &Position) -> Result<Wdl> {
        match self.preloaded(position).and_then(|(matrix, cell)| matrix.value(cell)) {
            Some(value) => Ok(value),
            None => self.value_from_files(position),
        }
    }

    fn value_from_files(self, position: &Position) -> Result<Wdl> {
        self.check_game(position)?;
        let kind = Kind::of(position);
        if let Some(value) = self.read(position, kind)? {
            return Ok(value);
        }
        self.check_covered(position, Metric::Wdl)?;
        let search = Search::new(self, MOST_NODES);
        search.finish(position, search.expand(&Path::from(position), kind, Window::WHOLE))
    }
}
