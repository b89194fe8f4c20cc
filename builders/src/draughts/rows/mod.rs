//! Setrograde: a row of bits is a set of positions, and a move is an operation on rows. `docs/method.md` explains it,
//! and `docs/tour.md` follows one tile.
//!
//! A tile is solved in two stages. First the moves that leave it are scored, and then those that stay are followed
//! until nothing changes.
//!
//! | Module | Its job |
//! |---|---|
//! | [`exits`] | The first stage |
//! | [`captures`], [`route`], [`landings`] | Its search of every capture, for a whole row at once |
//! | [`views`], [`spread`] | The shorter rows that a jump leads to, and the way back from them |
//! | [`replies`], [`score`] | The scores of moves into finished tiles |
//! | [`attack`] | The second stage, once with each side attacking |
//! | [`front`], [`panel`], [`news`] | What each side knows during an attack, decides from it, and tells the other |
//! | [`columns`], [`steps`] | The masks of the opponent's placements, and the quiet moves of the mover's |

mod attack;
mod captures;
mod columns;
mod exits;
mod front;
mod landings;
mod news;
mod panel;
mod replies;
mod route;
mod score;
mod spread;
mod steps;
mod views;

use super::bits::Bits;
use super::solved::{NOT_LOSS, Solved, WIN};
use super::workplace::Workplace;
use attack::Faces;
pub(super) use columns::ColumnStore;
use columns::Numbering;
use exits::{Exits, Leaving};
use front::Front;
pub(super) use landings::MOST_BYTES as LANDINGS_BYTES;
use panel::Role;
use replies::Reply;
use score::{PLAIN, TIMED};
use setrograde_formats::Result;
use setrograde_formats::draughts::{Face, Metric};
use std::sync::Arc;
use steps::Steps;

/// Solves the tiles of one table.
pub(super) struct TileSolver<'a> {
    pub workplace: &'a Workplace<'a>,
    pub columns: &'a ColumnStore,
}

/// The tables that scores of so many words are read from.
const fn metric_of(words: usize) -> Metric {
    if words == PLAIN { Metric::Wdl } else { Metric::Dtw }
}

impl TileSolver<'_> {
    /// The one or two faces of a tile.
    pub fn solve(&self, tile: Face) -> Result<Vec<Solved>> {
        let workplace = self.workplace;
        let rules = workplace.variant().rules();
        let metric = workplace.id.metric();
        let faces: Vec<Face> = tile.with_reverse().collect();
        let mut solved = Vec::new();
        let mut steps = Vec::new();
        let mut columns = Vec::new();
        for &face in &faces {
            solved.push(self.exits(face)?);
            steps.push(Steps::new(rules, &*workplace.list(face.slice.mover)?, face.bands[0], metric != Metric::Dtc));
            columns.push(self.numbering().columns(face.slice.opponent)?);
        }

        for attacking in 0..faces.len() {
            let front = |role, side: usize| {
                Front::new(workplace.cpu(), rules, role, &steps[side], &columns[side], faces[side].bands[1])
            };
            let attacker = front(Role::Attacker, attacking);
            let defender = front(Role::Defender, faces.len() - 1 - attacking);
            let mut attacker_first: Vec<&mut Solved> = solved.iter_mut().collect();
            attacker_first.rotate_left(attacking);
            match metric {
                Metric::Wdl => attack::without_distances(workplace, attacker, defender, Faces(attacker_first))?,
                _ => attack::with_distances(workplace, attacker, defender, Faces(attacker_first))?,
            }
        }

        // Later tiles will read these. With distances to conversion, they read the wins and losses instead.
        for (&face, solved) in faces.iter().zip(&solved) {
            match metric {
                Metric::Wdl => drop(self.shelve::<PLAIN>(face, solved)?),
                Metric::Dtw => drop(self.shelve::<TIMED>(face, solved)?),
                Metric::Dtc => {}
            }
        }
        Ok(solved)
    }

    /// A face with the best exit of each cell as its value.
    fn exits(&self, face: Face) -> Result<Solved> {
        Ok(match self.workplace.id.metric() {
            Metric::Wdl => exits::score::<PLAIN>(self, face, Leaving::Tile)?.solved,
            Metric::Dtw => exits::score::<TIMED>(self, face, Leaving::Tile)?.solved,
            Metric::Dtc => {
                // Every conversion is at distance 1, whatever follows it. So only the lowest bit of a distance is set.
                let Exits { mut solved, exists } = exits::score::<PLAIN>(self, face, Leaving::Conversions)?;
                let planes = &mut solved.values.planes;
                let decisive = planes[WIN].zip(&planes[NOT_LOSS], |win, not_loss| win | !not_loss);
                planes.resize(TIMED - 1, Bits::zeros(self.workplace.size(face)?));
                planes.push(decisive.zip(&exists, |decisive, exists| decisive & exists));
                solved
            }
        })
    }

    fn numbering(&self) -> Numbering<'_> {
        Numbering { board: self.workplace.variant().board(), lists: self.workplace.tables.lists(), store: self.columns }
    }

    /// A finished face: from the shelf, or else from its table, with the captures worked out again.
    fn reply<const N: usize>(&self, face: Face) -> Result<Arc<Reply<N>>> {
        if let Some(reply) = self.workplace.shelf.get((metric_of(N), face)) {
            return Ok(reply);
        }
        let mut solved = exits::score::<N>(self, face, Leaving::Captures)?.solved;
        let stored = self.workplace.stored(metric_of(N), face)?;
        let quiet = solved.legal.zip(&solved.capture, |legal, capture| legal & !capture);
        for (plane, stored) in solved.values.planes.iter_mut().zip(stored.planes) {
            for ((word, stored), quiet) in plane.words.iter_mut().zip(stored.words).zip(&quiet.words) {
                *word = *word & !quiet | stored & quiet;
            }
        }
        self.shelve(face, &solved)
    }

    fn shelve<const N: usize>(&self, face: Face, solved: &Solved) -> Result<Arc<Reply<N>>> {
        let reply = Reply::<N>::new(self.workplace.cpu(), &solved.values)?;
        let bytes = reply.bytes();
        Ok(self.workplace.shelf.put((metric_of(N), face), reply, bytes))
    }
}
