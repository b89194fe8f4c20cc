//! The value of every position of a face, by the word of the tables.

use super::band::Band;
use super::capturers::Capturers;
use super::captures::Captures;
use super::grid::Grid;
use super::kept::{Kept, Key, Sense};
use super::marks;
use super::proved::{self, Unsaved};
use super::score::{self, Scores, VALUES};
use super::steps::Steps;
use super::stored::{self, Area};
use crate::GoOn;
use rayon::prelude::*;
use setrograde_formats::draughts::values::Strips;
use setrograde_formats::draughts::{Face, LONGEST, Lists, Material, Metric};
use setrograde_formats::{Error, Result};
use setrograde_games::draughts::Rules;
use setrograde_probe::draughts::Draughts;
use std::ops::Range;
use std::sync::Arc;

/// Reads faces for the proof of one table.
pub struct Faces<'a> {
    pub tables: Draughts<'a>,
    pub kept: &'a Kept,
    pub unsaved: Unsaved<'a>,
    pub go_on: GoOn<'a>,
}

/// How much of a face is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    /// All of it, worked out on every thread.
    WholeOnAllThreads,
    Whole,
    /// The lines in which the waiter has a king on its crowning row.
    AfterCrowning,
}

/// A face with a line for each placement of the waiter.
pub struct Reading<const N: usize> {
    /// Cells that are no position are zero. In a table of values, those with a threat have any value, and so have those left out.
    pub values: Grid<N>,
    /// The positions in which the mover need not capture.
    pub quiet: Grid<1>,
    /// Of its blocks, if it has distances.
    pub bytes: u64,
    /// The panels that a table of values leaves out.
    pub left_out: Vec<Area>,
}

/// The metric of the tables that a capture or a man's move leads to, if their scores have so many words.
const fn metric_of(words: usize) -> Metric {
    if words == VALUES { Metric::Wdl } else { Metric::Dtw }
}

impl<'a> Faces<'a> {
    #[inline(always)]
    pub(super) fn rules(&self) -> &'static Rules {
        self.tables.tables().variant().rules()
    }

    #[inline(always)]
    pub(super) fn lists(&self) -> &'a Lists {
        self.tables.tables().lists()
    }

    pub(super) fn band(&self, material: Material, band: usize) -> Result<Arc<Band>> {
        let make = || Ok(Band::new(self.rules().board, self.lists().of(material)?, band));
        self.kept.get_or_make(Key::Band(material, band), Band::bytes, make)
    }

    /// The mover's band and the waiter's.
    pub(super) fn bands(&self, face: Face) -> Result<[Arc<Band>; 2]> {
        Ok([self.band(face.slice.mover, face.bands[0])?, self.band(face.slice.opponent, face.bands[1])?])
    }

    pub(super) fn steps(&self, material: Material, band: usize) -> Result<Arc<Steps>> {
        let make = || Steps::new(self.rules(), self.lists(), &self.band(material, band)?.placements);
        self.kept.get_or_make(Key::Steps(material, band), Steps::bytes, make)
    }

    /// A face that is to be proved. `EXIT` is the words of the scores that captures lead to.
    pub(super) fn read<const N: usize, const EXIT: usize>(&self, metric: Metric, face: Face) -> Result<Reading<N>> {
        let files = self.tables.tables();
        let with_captures = |values| self.with_captures::<N, EXIT>(metric, face, Part::WholeOnAllThreads, values);
        if metric == Metric::Wdl {
            let (values, left_out) = stored::values(files, face, self.go_on)?;
            return Ok(Reading { left_out, ..with_captures(values)? });
        }
        let (values, bytes) = stored::distances(files, metric, face, self.go_on)?;
        Ok(Reading { bytes, ..with_captures(values)? })
    }

    /// A face whose marks are to be proved, with these values in its quiet cells, and captures that obey the draw rules.
    pub(super) fn with_ruled_captures<const N: usize>(&self, face: Face, values: Grid<N>) -> Result<Reading<N>> {
        self.with_captures::<N, N>(metric_of(N), face, Part::WholeOnAllThreads, values)
    }

    /// Adds the values of a face's captures to those that are stored.
    fn with_captures<const N: usize, const EXIT: usize>(
        &self,
        metric: Metric,
        face: Face,
        part: Part,
        mut values: Grid<N>,
    ) -> Result<Reading<N>> {
        let [movers, waiters] = self.bands(face)?;
        let mut quiet = Grid::<1>::zeros(waiters.placements.len(), movers.placements.len());
        let width = values.width();
        let share = values.lines_a_share();
        for strip in Strips::in_band(movers.placements.len()) {
            let key = Key::Capturers(face.slice.mover, face.bands[0], strip.start);
            let make = || Ok(Capturers::new(self.rules().board, &movers.placements[strip.clone()]));
            let capturers = self.kept.get_or_make(key, Capturers::bytes, make)?;
            let words = strip.start / 64..strip.end.div_ceil(64);
            let filling = Filling { faces: self, metric, face, part, movers: &movers, waiters: &waiters, words };
            let fill = |captures: &mut Captures<EXIT>, (number, (values, quiet))| {
                filling.lines(captures, &capturers, number * share, values, quiet)
            };
            if part == Part::WholeOnAllThreads {
                let shares = values.words.par_chunks_mut(share * width).zip(quiet.words.par_chunks_mut(share * width));
                shares.enumerate().try_for_each_init(|| Captures::new(self), fill)?;
            } else {
                let shares = values.words.chunks_mut(share * width).zip(quiet.words.chunks_mut(share * width));
                let mut captures = Captures::new(self);
                shares.enumerate().try_for_each(|share| fill(&mut captures, share))?;
            }
        }
        let size = waiters.placements.len();
        values.words[size * width..].fill([0; N]);
        Ok(Reading { values, quiet, bytes: 0, left_out: Vec::new() })
    }

    /// What the moves of the table in hand find in a face, as scores of so many words.
    fn sense(&self, face: Face, words: usize) -> Result<Sense> {
        let id = self.unsaved.id;
        let table = id.of_slice(face.slice);
        let marks = self.tables.tables().marks();
        Ok(match words {
            _ if !id.is_of_marks() => Sense::Stored(metric_of(words)),
            // The header of the table in hand is not yet proved.
            VALUES if marks.has_curses(face.slice)? || table == id && marks.has_curses_below(id)? => Sense::Ruled,
            VALUES => Sense::Stored(Metric::Wdl),
            _ if id.count_runs_into(table) => Sense::Needs,
            _ => Sense::Restarted,
        })
    }

    /// A face that is proved, or taken on trust.
    fn known<const N: usize>(&self, face: Face, sense: Sense, part: Part) -> Result<Grid<N>> {
        let values = match sense {
            Sense::Stored(Metric::Wdl) => {
                proved::read(self.tables.tables(), self.kept, &self.unsaved, face, self.go_on)?
            }
            Sense::Stored(metric) => stored::distances(self.tables.tables(), metric, face, self.go_on)?.0,
            Sense::Ruled | Sense::Needs => marks::ruled_face(self, face)?,
            Sense::Restarted => {
                return Ok(self.by_waiter::<VALUES>(face, part == Part::AfterCrowning)?.map(score::widened));
            }
        };
        Ok(self.with_captures::<N, N>(metric_of(N), face, part, values)?.values)
    }

    /// A face that a man's move leads to, with a line for each placement of the side that moved.
    pub(super) fn by_waiter<const N: usize>(&self, face: Face, after_crowning: bool) -> Result<Arc<Grid<N>>> {
        let sense = self.sense(face, N)?;
        let whole = Key::ByWaiter(sense, face);
        if !after_crowning {
            return self.kept.get_or_make(whole, Grid::bytes, || self.known(face, sense, Part::Whole));
        }
        let key = Key::AfterCrowning(sense, face);
        let in_part = || self.kept.get_or_make(key, Grid::bytes, || self.known(face, sense, Part::AfterCrowning));
        self.kept.get(whole).map_or_else(in_part, Ok)
    }

    /// A face that a capture leads to, with a line for each placement of the side that replies.
    #[cold]
    pub(super) fn by_mover<const N: usize>(&self, face: Face) -> Result<Arc<Grid<N>>> {
        let sense = self.sense(face, N)?;
        let make = || match self.kept.get::<Grid<N>>(Key::ByWaiter(sense, face)) {
            Some(by_waiter) => Ok(by_waiter.transposed()),
            None => Ok(self.known::<N>(face, sense, Part::Whole)?.transposed()),
        };
        self.kept.get_or_make(Key::ByMover(sense, face), Grid::bytes, make)
    }

    /// Keeps a face that has just been proved, for the tiles that lead to it.
    pub(super) fn keep<const N: usize>(&self, metric: Metric, face: Face, values: Grid<N>) -> Result<()> {
        if metric == metric_of(N) {
            self.kept.get_or_make(Key::ByWaiter(self.sense(face, N)?, face), Grid::bytes, || Ok(values))?;
        }
        Ok(())
    }
}

/// Puts the values of captures into one strip of a face.
struct Filling<'a> {
    faces: &'a Faces<'a>,
    metric: Metric,
    face: Face,
    part: Part,
    movers: &'a Band,
    waiters: &'a Band,
    /// The strip's words of each line.
    words: Range<usize>,
}

impl Filling<'_> {
    fn lines<const N: usize, const EXIT: usize>(
        &self,
        captures: &mut Captures<EXIT>,
        capturers: &Capturers,
        first_line: usize,
        values: &mut [Scores<N>],
        quiet: &mut [[u64; 1]],
    ) -> Result<()> {
        (self.faces.go_on)()?;
        let width = self.movers.placements.len().div_ceil(64);
        let crowning_row = self.faces.rules().board.far_row();
        let lines = values.chunks_mut(width).zip(quiet.chunks_mut(width));
        for ((values, quiet), &waiter) in lines.zip(&self.waiters.placements[first_line..]) {
            if self.part == Part::AfterCrowning && waiter.kings & crowning_row == 0 {
                continue;
            }
            captures.search(capturers, waiter)?;
            for word in self.words.clone() {
                let (must_capture, reply) = captures.take(word - self.words.start);
                let (worth, too_long) = score::before(score::widened(reply));
                if too_long & must_capture != 0 {
                    let shard = self.faces.tables.tables().distances(self.metric).shard(self.face.slice, 0)?;
                    return Err(Error::damaged(shard.path(), None, format!("a capture takes over {LONGEST} plies")));
                }
                let legal = self.movers.legal(waiter, word);
                values[word] = score::select(must_capture, worth, score::select(legal, values[word], [0; N]));
                quiet[word] = [legal & !must_capture];
            }
        }
        Ok(())
    }
}
