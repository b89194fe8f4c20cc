//! The first cell of each entry, from its value and its moves.

use super::cells::{Cell, Cells, NO_DISTANCE, UNREACHED};
use super::disagreement;
use crate::finite::rounds::BATCH;
use setrograde_formats::finite::Tables;
use setrograde_formats::{Result, prefetch};
use setrograde_games::finite::{Game, for_each_move};
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A move whose next value is not yet read, since it is seldom in the processor's cache.
struct Step<'a> {
    /// The place in its batch of the entry that it leaves.
    place: u16,
    /// The next value with which it keeps that entry's.
    keeping: i16,
    /// The next value of endless play.
    endless: i8,
    value: &'a i8,
}

/// The moves of a batch.
#[derive(Default)]
struct Steps<'a> {
    inside: Vec<Step<'a>>,
    /// Each with the next distance.
    exits: Vec<(Step<'a>, &'a u16)>,
}

/// A cell whose moves are being read.
#[derive(Clone, Copy, Default)]
struct Draft {
    has_distance: bool,
    has_move: bool,
    wins: bool,
    plies: u16,
    awaited: u32,
}

/// Starts the cells of one table.
pub struct Starter<'a, G> {
    game: &'a G,
    table: usize,
    values: Vec<i8>,
    /// No move within the table gives less. So every such move keeps this value, and need not be followed.
    floor: i8,
    /// By table: the values and the distances of each input, and nothing for the others.
    inputs: Vec<(Vec<i8>, Vec<u16>)>,
    /// Whether endless play is worth anything at a position that has been started.
    has_endless_value: AtomicBool,
}

impl<'a, G: Game> Starter<'a, G> {
    pub fn new(game: &'a G, table: usize, tables: &Tables, go_on: impl Fn() -> Result<()>) -> Result<Self> {
        let values = tables.values(table, &go_on)?;
        let floor = -values.iter().map(|value| value.wrapping_abs()).fold(0, i8::max);
        let mut inputs = vec![(Vec::new(), Vec::new()); table];
        for input in game.inputs(table) {
            inputs[input] = (tables.values(input, &go_on)?, tables.distances(input, &go_on)?);
        }
        Ok(Starter { game, table, values, floor, inputs, has_endless_value: false.into() })
    }

    /// Frees the inputs. Returns whether endless play is worth anything at a position that was started.
    pub fn finish(self) -> bool {
        self.has_endless_value.into_inner()
    }

    pub fn start(&self, cells: &Cells, indexes: Range<usize>) -> Result<()> {
        let mut steps = Steps::default();
        let mut drafts = [Draft::default(); BATCH];
        for first in indexes.clone().step_by(BATCH) {
            let batch = first..indexes.end.min(first + BATCH);
            for (place, index) in batch.clone().enumerate() {
                drafts[place] = self.draft(index, place as u16, &mut steps)?;
            }
            for step in steps.inside.drain(..) {
                drafts[usize::from(step.place)].awaited += u32::from(i16::from(*step.value) == step.keeping);
            }
            for (step, &further) in steps.exits.drain(..) {
                let draft = &mut drafts[usize::from(step.place)];
                let plies = 1 + select_unpredictable(*step.value == step.endless, 0, further);
                let best = select_unpredictable(draft.wins, draft.plies.min(plies), draft.plies.max(plies));
                draft.plies = select_unpredictable(i16::from(*step.value) == step.keeping, best, draft.plies);
            }
            for (index, draft) in batch.zip(&drafts) {
                // The build of the values checked these rules, but the game may have changed since.
                let is_astray = draft.has_move & (draft.awaited == 0) & (draft.plies == 0);
                if is_astray | (draft.awaited >= NO_DISTANCE.into()) {
                    return Err(disagreement(self.game, self.table, index));
                }
                let plies = select_unpredictable(draft.has_move, draft.plies, 0);
                let awaited = select_unpredictable(draft.has_distance, draft.awaited as u8, NO_DISTANCE);
                cells.set(index, Cell { plies, awaited, value: self.values[index] });
            }
        }
        Ok(())
    }

    /// What the cell must read from elsewhere goes to `steps`.
    #[inline(always)]
    fn draft<'b>(&'b self, index: usize, place: u16, steps: &mut Steps<'b>) -> Result<Draft> {
        let game = self.game;
        let value = self.values[index];
        let Some(position) = game.position(self.table, index as u64) else { return Ok(Draft::default()) };
        let endless = game.endless(&position);
        if endless != 0 && !self.has_endless_value.load(Relaxed) {
            self.has_endless_value.store(true, Relaxed);
        }
        if value == endless {
            return Ok(Draft::default());
        }
        let wins = value > endless;
        let exits_before = steps.exits.len();
        let is_followed = !wins & (value != self.floor);
        let inside = if is_followed {
            self.follow::<true>(&position, value, place, steps)
        } else {
            self.follow::<false>(&position, value, place, steps)
        };
        let inside = inside.ok_or_else(|| disagreement(game, self.table, index))?;
        Ok(Draft {
            has_distance: true,
            has_move: (inside > 0) | (steps.exits.len() > exits_before),
            wins,
            plies: select_unpredictable(wins, UNREACHED, 0),
            awaited: select_unpredictable(wins | is_followed, 0, inside),
        })
    }

    /// Lists the moves that leave the table, and the others too if `INSIDE`. Returns how many others there are, or `None` if
    /// a move leads to no entry.
    #[inline(always)]
    fn follow<'b, const INSIDE: bool>(
        &'b self,
        position: &G::Position,
        value: i8,
        place: u16,
        steps: &mut Steps<'b>,
    ) -> Option<u32> {
        let game = self.game;
        let own_table = game.table(position);
        let mut inside = 0;
        let mut is_astray = false;
        for_each_move(
            game,
            position,
            #[inline(always)]
            |next, reward, turn| {
                let table = game.table(&next);
                let keeping = turn.worth(1) as i16 * (i16::from(value) - i16::from(reward));
                let step = |value| Step { place, keeping, endless: game.endless(&next), value };
                if table == own_table {
                    inside += 1;
                    if INSIDE {
                        let at = game.index(&next) as usize;
                        prefetch(&self.values, at);
                        match self.values.get(at) {
                            Some(value) => steps.inside.push(step(value)),
                            None => is_astray = true,
                        }
                    }
                    return;
                }
                let at = game.index(&next) as usize;
                match self.inputs.get(table) {
                    Some((values, plies)) if at < values.len() => {
                        prefetch(values, at);
                        prefetch(plies, at);
                        steps.exits.push((step(&values[at]), &plies[at]));
                    }
                    _ => is_astray = true,
                }
            },
        );
        (!is_astray).then_some(inside)
    }
}
