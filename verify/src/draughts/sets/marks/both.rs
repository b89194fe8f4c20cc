//! Shows that one line of play meets both counts. Where the material count alone is met within the idle rule's limit, that line
//! does. The other positions are played out by the rules' own moves, with both counts in the state.

use super::Side;
use crate::draughts::sets::faces::Faces;
use crate::draughts::sets::grid::Grid;
use crate::draughts::sets::score::{self, DISTANCES};
use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Face, Outcome, Slice, Wdl};
use setrograde_games::draughts::Position;
use std::sync::Arc;

/// A position, with the plies that are left of each count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    position: Position,
    idle: u16,
    material: u16,
}

struct Game<'a> {
    faces: &'a Faces<'a>,
    sides: &'a [Side<'a>],
    /// By the material count alone.
    needs: &'a [Grid<DISTANCES>],
    /// The faces of other tiles, whose needs obey both.
    others: FxHashMap<Face, Arc<Grid<DISTANCES>>>,
    idle_limit: u16,
    known: FxHashMap<State, bool>,
}

impl Game<'_> {
    /// A position's result and need, and whether it is in the tile.
    fn look_up(&mut self, position: &Position) -> Result<(Outcome, bool)> {
        let sides = position.sides();
        let slice = Slice::of(sides);
        let lists = self.faces.lists().of_slice(slice)?;
        let [mover, waiter] = [0, 1].map(|side| lists[side].place(sides[side]));
        let face = Face { slice, bands: [mover.band, waiter.band] };
        let read =
            |grid: &Grid<DISTANCES>| score::outcome(grid.line(waiter.offset)[mover.offset / 64], mover.offset % 64);
        if let Some(number) = self.sides.iter().position(|side| side.face == face) {
            return Ok((read(&self.needs[number]), true));
        } else if !self.others.contains_key(&face) {
            self.others.insert(face, self.faces.by_waiter(face, false)?);
        }
        Ok((read(&self.others[&face]), false))
    }

    /// Whether the side to move has this result, which is no draw, with both counts met.
    fn has(&mut self, state: State, result: Wdl) -> Result<bool> {
        let State { position, idle, material } = state;
        let (outcome, is_in_tile) = self.look_up(&position)?;
        if outcome.wdl != result || outcome.plies > material {
            return Ok(false);
        } else if !is_in_tile || outcome.plies <= idle {
            return Ok(true);
        } else if idle == 0 || position.must_capture() {
            return Ok(idle > 0);
        } else if let Some(&known) = self.known.get(&state) {
            return Ok(known);
        }
        let mut moves = position.moves();
        moves.sort_by_key(|played| !played.converts());
        // A winner looks for one move that wins, and a loser for one that does not lose.
        let is_winners = result == Wdl::Win;
        let mut is_found = false;
        for played in moves {
            let idle = if played.converts() { self.idle_limit } else { idle - 1 };
            let next = State { position: position.play_unchecked(&played), idle, material: material - 1 };
            if self.has(next, -result)? == is_winners {
                is_found = true;
                break;
            }
        }
        self.known.insert(state, is_found == is_winners);
        Ok(is_found == is_winners)
    }
}

/// Raises each need until one line meets both counts, and makes a draw of it if none does.
pub(super) fn obey_idle_rule(faces: &Faces, sides: &[Side], needs: &mut [Grid<DISTANCES>], limit: u16) -> Result<()> {
    let variant = faces.tables.tables().variant();
    let idle_limit = faces.unsaved.id.idle_scale().limit;
    let mut game = Game { faces, sides, needs, others: FxHashMap::default(), idle_limit, known: FxHashMap::default() };
    let mut raised = Vec::new();
    for (number, side) in sides.iter().enumerate() {
        let [movers, waiters] = faces.bands(side.face)?;
        let long =
            game.needs[number].zip(&side.quiet, |scores, [quiet]| [quiet & score::longer_than(scores, idle_limit)]);
        for [line, lane] in long.cells() {
            (faces.go_on)()?;
            let waiter = waiters.placements[line].turned(variant.board());
            let position = Position::black_to_move_unchecked(variant, movers.placements[lane], waiter);
            let (alone, _) = game.look_up(&position)?;
            let mut need = alone;
            while need.plies <= limit
                && !game.has(State { position, idle: idle_limit, material: need.plies }, need.wdl)?
            {
                need.plies += 1;
            }
            if need != alone {
                raised.push((number, line, lane, if need.plies > limit { Outcome::DRAW } else { need }));
            }
        }
    }
    for (number, line, lane, need) in raised {
        let scores = &mut needs[number].line_mut(line)[lane / 64];
        *scores = score::select(1 << (lane % 64), score::all(need), *scores);
    }
    Ok(())
}
