//! Setrograde: a row of bits is a set of positions, and a move is an operation on rows. `docs/method.md` explains it,
//! and `docs/tour.md` follows one tile.
//!
//! A tile is solved in two stages. First the moves that leave it are scored, and then those that stay are followed
//! until nothing changes.
//!
//! | Module | Its job |
//! |---|---|
//! | [`tile_solver`] | What the stages share |
//! | [`exits`], [`strips`], [`row`] | The first stage, the rows that it takes at a time, and the steps of one |
//! | [`captures`], [`route`], [`movers`], [`landings`], [`lone`] | Its search of every capture, for some whole rows at once |
//! | [`views`], [`sheet`], [`spread`] | The shorter rows that a jump leads to, their choices, and the way back from them |
//! | [`replies`], [`score`], [`supply`] | The scores of moves into finished tiles, and where they come from |
//! | [`attack`], [`timed`] | The second stage, once with each side attacking: without distances, and with |
//! | [`front`], [`panel`], [`news`] | What each side knows during an attack, decides from it, and tells the other |
//! | [`columns`], [`steps`] | The masks of the opponent's placements, and the quiet moves of the mover's |
//! | [`large`] | Both stages for a tile that needs to be thrifty with memory, and to be saved half done |
//! | [`marks`] | Both stages again, under the rules that count moves |

mod attack;
mod captures;
mod columns;
mod exits;
mod front;
mod landings;
pub(super) mod large;
mod lone;
pub(super) mod marks;
mod movers;
mod news;
mod panel;
mod replies;
mod route;
mod row;
mod score;
mod setback;
mod sheet;
mod spread;
mod steps;
mod strips;
mod supply;
mod tile_solver;
mod timed;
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
        let metric = self.workplace.id.metric();
        let (mut solved, steps) = self.exits_and_steps(tile, metric)?;
        self.follow_steps(tile, metric, &mut solved, &steps)?;
        Ok(solved)
    }

    /// The first stage, and the moves that are left for the second.
    fn exits_and_steps(&self, tile: Face, metric: Metric) -> Result<(Vec<Solved>, Vec<Steps>)> {
        let exits = |face| match metric {
            Metric::Dtw => exits::score(&Supply::<TIMED>::new(self), face, Leaving::Tile),
            _ => exits::score(&Supply::<PLAIN>::new(self), face, Leaving::of(metric)),
        };
        // Only one thread can list the steps, so any other that is free scores exits meanwhile.
        let (solved, steps) = rayon::join(
            || tile.with_reverse().map(exits).collect::<Result<_>>(),
            || tile.with_reverse().map(|face| self.steps(face, metric != Metric::Dtc)).collect::<Result<_>>(),
        );
        Ok((solved?, steps?))
    }

    fn steps(&self, face: Face, with_men: bool) -> Result<Steps> {
        let list = self.workplace.list(face.slice.mover)?;
        Ok(Steps::new(self.workplace.cpu(), self.workplace.variant().rules(), &list, face.bands[0], with_men))
    }

    fn front<'a>(&self, role: Role, face: Face, steps: &'a Steps) -> Result<Front<'a>> {
        let columns = self.numbering().columns(face.slice.opponent)?;
        Ok(Front::new(self.workplace.cpu(), self.workplace.variant().rules(), role, steps, &columns, face.bands[1]))
    }

    /// The second stage.
    fn follow_steps(&self, tile: Face, metric: Metric, solved: &mut [Solved], steps: &[Steps]) -> Result<()> {
        for (attacking, face) in tile.with_reverse().enumerate() {
            let attacker = self.front(Role::Attacker, face, &steps[attacking])?;
            let defender = self.front(Role::Defender, face.reversed(), &steps[steps.len() - 1 - attacking])?;
            let mut attacker_first: Vec<&mut Solved> = solved.iter_mut().collect();
            attacker_first.rotate_left(attacking);
            let attack = if metric == Metric::Wdl { attack::without_distances } else { timed::attack };
            attack(self.workplace, attacker, defender, Faces { solved: attacker_first, is_second: attacking > 0 })?;
        }
        Ok(())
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
}
