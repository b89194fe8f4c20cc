//! Setrograde: a row of bits is a set of positions, and a move is an operation on rows. `docs/method.md` explains it.

mod attack;
mod captures;
mod columns;
mod exits;
mod front;
mod landings;
mod replies;
mod score;
mod spread;
mod steps;

use super::bits::Bits;
use super::solved::Solved;
use super::workplace::Workplace;
pub(super) use columns::ColumnStore;
use columns::Columns;
use exits::{Exits, Leaving};
use front::Front;
pub(super) use landings::MOST_BYTES as LANDINGS_BYTES;
use replies::Reply;
use score::{PLAIN, TIMED};
use setrograde_formats::Result;
use setrograde_formats::draughts::{Face, Material, Metric};
use std::sync::Arc;
use steps::Steps;

/// Solves the tiles of one table.
pub(super) struct Solver<'a> {
    pub workplace: &'a Workplace<'a>,
    pub columns: &'a ColumnStore,
}

impl<'a> std::ops::Deref for Solver<'a> {
    type Target = Workplace<'a>;

    fn deref(&self) -> &Workplace<'a> {
        self.workplace
    }
}

const fn metric_of(words: usize) -> Metric {
    if words == PLAIN { Metric::Wdl } else { Metric::Dtw }
}

impl Solver<'_> {
    fn columns(&self, material: Material) -> Result<Arc<Columns>> {
        Ok(self.columns.get(self.variant().board(), &self.list(material)?))
    }

    /// A finished face: from the shelf, or else from its table, with the captures worked out again.
    fn reply<const N: usize>(&self, face: Face) -> Result<Arc<Reply<N>>> {
        if let Some(reply) = self.shelf.get((metric_of(N), face)) {
            return Ok(reply);
        }
        let mut solved = exits::score::<N>(self, face, Leaving::Captures)?.solved;
        let quiet = solved.legal.zip(&solved.capture, |legal, capture| legal & !capture);
        for (plane, stored) in solved.values.planes.iter_mut().zip(self.stored(metric_of(N), face)?.planes) {
            let words = plane.words.iter_mut().zip(stored.words).zip(&quiet.words);
            words.for_each(|((word, stored), quiet)| *word = *word & !quiet | stored & quiet);
        }
        self.shelve(face, &solved)
    }

    fn shelve<const N: usize>(&self, face: Face, solved: &Solved) -> Result<Arc<Reply<N>>> {
        let reply = Reply::<N>::new(self.cpu(), &solved.values)?;
        let bytes = reply.bytes();
        Ok(self.shelf.put((metric_of(N), face), reply, bytes))
    }

    fn exits(&self, face: Face) -> Result<Solved> {
        Ok(match self.id.metric() {
            Metric::Wdl => exits::score::<PLAIN>(self, face, Leaving::Tile)?.solved,
            Metric::Dtw => exits::score::<TIMED>(self, face, Leaving::Tile)?.solved,
            Metric::Dtc => {
                // Every conversion is at distance 1, whatever follows it.
                let Exits { mut solved, exists } = exits::score::<PLAIN>(self, face, Leaving::Conversions)?;
                let decisive = solved.values.planes[0].zip(&solved.values.planes[1], |win, not_loss| win | !not_loss);
                solved.values.planes.resize(TIMED - 1, Bits::zeros(self.size(face)?));
                solved.values.planes.push(decisive.zip(&exists, |decisive, exists| decisive & exists));
                solved
            }
        })
    }

    /// The one or two faces of a tile.
    pub fn solve(&self, tile: Face) -> Result<Vec<Solved>> {
        let (rules, metric) = (self.variant().rules(), self.id.metric());
        let faces: Vec<Face> = tile.with_reverse().collect();
        let (mut solved, mut steps, mut columns) = (Vec::new(), Vec::new(), Vec::new());
        for &face in &faces {
            solved.push(self.exits(face)?);
            steps.push(Steps::new(rules, &*self.list(face.slice.mover)?, face.bands[0], metric != Metric::Dtc));
            columns.push(self.columns(face.slice.opponent)?);
        }
        for attacker in 0..faces.len() {
            let fronts = [(attacker, true), (faces.len() - 1 - attacker, false)].map(|(side, attacks)| {
                let (band, span) = (faces[side].bands[1], rules.board.span());
                Front::new(self.cpu(), &steps[side], rules.flying_kings, attacks, &columns[side], band, span)
            });
            let mut sides: Vec<&mut Solved> = solved.iter_mut().collect();
            sides.rotate_left(attacker);
            match metric {
                Metric::Wdl => attack::without_distances(self, fronts, &mut sides)?,
                _ => attack::with_distances(self, fronts, &mut sides)?,
            }
        }
        for (&face, solved) in faces.iter().zip(&solved) {
            match metric {
                Metric::Wdl => drop(self.shelve::<PLAIN>(face, solved)?),
                Metric::Dtw => drop(self.shelve::<TIMED>(face, solved)?),
                Metric::Dtc => {}
            }
        }
        Ok(solved)
    }
}
