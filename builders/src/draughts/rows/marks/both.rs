//! Two counts at once. The quickest way to meet a material count may leave the men still for longer than the idle rule
//! allows. That can happen only where it takes more plies than that rule's limit, which is seldom, so those positions are
//! searched one at a time, with both counts in the state.

use super::material::above;
use crate::draughts::solved::{Solved, Values};
use crate::draughts::workplace::Workplace;
use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Face, Outcome, Placements, Wdl};
use setrograde_games::draughts::{Pieces, Position, Variant, squares};
use std::ops::Range;

/// A position of the tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cell {
    /// The number of its face.
    side: u8,
    row: u32,
    column: u32,
}

/// One face of the tile.
struct Side<'a> {
    list: &'a Placements,
    band: usize,
    /// The mover's placements.
    rows: Vec<Pieces>,
    /// With the needs of the material count alone.
    solved: &'a Solved,
    exits: &'a Values,
}

struct Search<'a> {
    variant: Variant,
    sides: Vec<Side<'a>>,
    idle_limit: u16,
    /// By a cell, and how many more plies the material count has left than the idle count: the idle plies that may or may
    /// not be enough. Fewer are not, and more are.
    known: FxHashMap<(Cell, u16), Range<u16>>,
}

impl Search<'_> {
    /// Whether the side to move has this result, which is a win or a loss, with so many plies left of each count.
    fn holds(&mut self, cell: Cell, result: Wdl, idle: u16, material: u16) -> bool {
        let side = &self.sides[usize::from(cell.side)];
        let alone = side.solved.values.get(cell.row as usize, cell.column as usize);
        if alone.wdl != result || alone.plies > material {
            return false;
        } else if alone.plies <= idle || idle == 0 {
            return alone.plies <= idle;
        }
        let key = (cell, material - idle);
        let open = self.known.get(&key).cloned().unwrap_or(0..u16::MAX);
        if !open.contains(&idle) {
            return idle >= open.end;
        }
        let holds = self.holds_by_moves(cell, result, idle, material);
        let open = self.known.entry(key).or_insert(open);
        *open = if holds { open.start..idle } else { idle + 1..open.end };
        holds
    }

    fn holds_by_moves(&mut self, cell: Cell, result: Wdl, idle: u16, material: u16) -> bool {
        let other = self.sides.len() as u8 - 1 - cell.side;
        let side = &self.sides[usize::from(cell.side)];
        let exit = side.exits.get(cell.row as usize, cell.column as usize);
        let ours = side.rows[cell.row as usize];
        let theirs = self.sides[usize::from(other)].rows[cell.column as usize].turned(self.variant.board());
        let position = Position::black_to_move_unchecked(self.variant, ours, theirs);
        // A loser's exits are no longer than its loss, which is in time.
        if position.must_capture() || exit.wdl == Wdl::Win && exit.plies <= material {
            return true;
        }
        let mut replies = Vec::new();
        position.for_each_route(|step| {
            let place = side.list.place(ours.without(step.from()).with(step.to(), !step.converts()));
            if !step.crowns() && place.band == side.band {
                let idle = if step.converts() { self.idle_limit } else { idle - 1 };
                replies.push((Cell { side: other, row: cell.column, column: place.offset as u32 }, idle));
            }
        });
        let holds = |(reply, idle)| self.holds(reply, -result, idle, material - 1);
        if result == Wdl::Win { replies.into_iter().any(holds) } else { replies.into_iter().all(holds) }
    }

    /// The least need of a fresh position that has this outcome by the material count alone.
    fn outcome(&mut self, cell: Cell, alone: Outcome, limit: u16) -> Outcome {
        let mut is_enough = |plies| self.holds(cell, alone.wdl, self.idle_limit, plies);
        if is_enough(alone.plies) {
            return alone;
        }
        let least = is_enough(limit).then(|| (alone.plies + 1..=limit).find(|&plies| is_enough(plies))).flatten();
        least.map_or(Outcome::DRAW, |plies| Outcome { plies, ..alone })
    }
}

/// Raises the needs that break the idle rule, and makes draws of those that then pass the limit. `limits` are the idle
/// rule's and the material rule's.
pub fn obey_idle_rule(
    workplace: &Workplace,
    tile: Face,
    solved: &mut [Solved],
    exits: &[Values],
    [idle_limit, limit]: [u16; 2],
) -> Result<()> {
    let mut sides = Vec::new();
    for ((face, solved), exits) in tile.with_reverse().zip(&*solved).zip(exits) {
        let list = workplace.tables.lists().of(face.slice.mover)?;
        sides.push(Side { list, band: face.bands[0], rows: list.iter(face.bands[0]).collect(), solved, exits });
    }
    let mut search = Search { variant: workplace.variant(), sides, idle_limit, known: FxHashMap::default() };
    let mut changes = Vec::new();
    for (side, Solved { values, .. }) in (0..).zip(&*solved) {
        let long = above(values, idle_limit);
        for (word, &cells) in long.words.iter().enumerate().filter(|(_, cells)| **cells != 0) {
            workplace.go_on()?;
            for [row, column] in squares(cells).map(|bit| [word / long.width, 64 * (word % long.width) + bit]) {
                let alone = values.get(row, column);
                let outcome = search.outcome(Cell { side, row: row as u32, column: column as u32 }, alone, limit);
                changes.extend((outcome != alone).then_some((side, row, column, outcome)));
            }
        }
    }
    for (side, row, column, outcome) in changes {
        solved[usize::from(side)].values.set(row, column, outcome);
    }
    Ok(())
}
