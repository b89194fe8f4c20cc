//! Setrograde: a row of bits is a set of positions, and a move is an operation on rows. `docs/method.md` explains it,
//! and `docs/tour.md` follows one tile.
//!
//! A tile is solved in two stages. First the moves that leave it are scored, and then those that stay are followed
//! until nothing changes.
//!
//! | Module | Its job |
//! |---|---|
//! | [`tile_solver`] | What the stages share |
//! | [`exits`], [`strips`] | The first stage, and the rows that it takes at a time |
//! | [`captures`], [`route`], [`landings`], [`lone`] | Its search of every capture, for a whole row at once |
//! | [`views`], [`spread`] | The shorter rows that a jump leads to, and the way back from them |
//! | [`replies`], [`score`], [`supply`] | The scores of moves into finished tiles, and where they come from |
//! | [`attack`] | The second stage, once with each side attacking |
//! | [`front`], [`panel`], [`news`] | What each side knows during an attack, decides from it, and tells the other |
//! | [`columns`], [`steps`] | The masks of the opponent's placements, and the quiet moves of the mover's |
//! | [`large`] | Both stages for a tile that needs to be thrifty with memory, and to be saved half done |

mod attack;
mod captures;
mod columns;
mod exits;
mod front;
mod landings;
pub(super) mod large;
mod lone;
mod news;
mod panel;
mod replies;
mod route;
mod score;
mod setback;
mod spread;
mod steps;
mod strips;
mod supply;
mod tile_solver;
mod views;

use super::solved::Solved;
use attack::Faces;
pub(super) use columns::ColumnStore;
use exits::Leaving;
use front::Front;
pub(super) use landings::MOST_BYTES as LANDINGS_BYTES;
use panel::Role;
use score::{PLAIN, TIMED};
use setrograde_formats::Result;
use setrograde_formats::draughts::{Face, Metric};
use steps::Steps;
pub(super) use strips::rows_a_strip;
use supply::Supply;
pub use tile_solver::TileSolver;

impl TileSolver<'_> {
    /// The one or two faces of a tile.
    pub fn solve(&self, tile: Face) -> Result<Vec<Solved>> {
        let workplace = self.workplace;
        let rules = workplace.variant().rules();
        let metric = workplace.id.metric();
        let faces: Vec<Face> = tile.with_reverse().collect();
        let steps = |face: &Face| {
            Ok(Steps::new(rules, &*workplace.list(face.slice.mover)?, face.bands[0], metric != Metric::Dtc))
        };
        // Only one thread can list the steps, so any other that is free scores exits meanwhile.
        let (solved, steps) = rayon::join(
            || faces.iter().map(|&face| self.exits(face)).collect::<Result<Vec<_>>>(),
            || faces.iter().map(steps).collect::<Result<Vec<_>>>(),
        );
        let mut solved = solved?;
        let steps = steps?;
        let columns = faces.iter().map(|face| self.numbering().columns(face.slice.opponent));
        let columns = columns.collect::<Result<Vec<_>>>()?;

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

        Ok(solved)
    }

    /// Offers the shelf a solved face, since later tiles will read it.
    pub fn shelve(&self, face: Face, solved: &Solved) -> Result<()> {
        match self.workplace.id.metric() {
            Metric::Wdl => Supply::<PLAIN>::new(self).shelve(face, solved).map(drop),
            Metric::Dtw => Supply::<TIMED>::new(self).shelve(face, solved).map(drop),
            // Those with distances to conversion read the wins and losses instead.
            Metric::Dtc => Ok(()),
        }
    }

    /// A face with the best exit of each cell as its value.
    fn exits(&self, face: Face) -> Result<Solved> {
        match self.workplace.id.metric() {
            Metric::Dtw => exits::score(&Supply::<TIMED>::new(self), face, Leaving::Tile),
            metric => exits::score(&Supply::<PLAIN>::new(self), face, Leaving::of(metric)),
        }
    }
}
