//! Retrograde analysis, one position at a time: count each position's moves, then take moves back from those decided.
//!
//! It shares no solving code with setrograde. It moves by the rules' own generator, which setrograde never calls.

use super::bits::Bits;
use super::shelf::Kept;
use super::solved::{Solved, Values, too_long};
use super::workplace::Workplace;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Face, LONGEST, Metric, Outcome, Slice, Wdl};
use setrograde_games::draughts::{Colour, Pieces, Position, squares};
use std::sync::Arc;

/// In place of a count of moves: a position that no move within the tile can change, and a cell that is no position.
const CAPTURE: u8 = 254;
const ILLEGAL: u8 = 255;
const LOST: Outcome = Outcome { wdl: Wdl::Loss, plies: 0 };
/// Threads share a face in parts of about this many cells.
const PART: usize = 1 << 18;

/// A position while its tile is solved.
#[derive(Clone, Copy)]
struct Cell {
    /// The best outcome so far, as its code.
    best: [u8; 2],
    /// How many of its moves within the tile are not yet known to lose.
    open: u8,
}

impl Cell {
    fn new(best: Outcome, open: u8) -> Cell {
        Cell { best: best.code().to_le_bytes(), open }
    }

    fn best(self) -> Outcome {
        Outcome::from_code(u16::from_le_bytes(self.best))
    }

    /// A loss stands only when every move loses.
    fn outcome(self) -> Outcome {
        if self.best().wdl == Wdl::Loss && (1..CAPTURE).contains(&self.open) { Outcome::DRAW } else { self.best() }
    }
}

/// Reads the outcomes of positions outside the tile.
struct Outside<'a> {
    workplace: &'a Workplace<'a>,
    faces: FxHashMap<Face, Arc<Values>>,
}

impl Outside<'_> {
    /// What a move to a position is worth to the side that makes it.
    fn score(&mut self, next: &Position) -> Result<Outcome> {
        let Outcome { wdl, plies } = self.outcome(next)?;
        let plies = match self.workplace.id.metric() {
            Metric::Dtc if wdl != Wdl::Draw => 1,
            Metric::Dtw if wdl != Wdl::Draw => plies + 1,
            _ => 0,
        };
        if plies > LONGEST { Err(too_long()) } else { Ok(Outcome { wdl: -wdl, plies }) }
    }

    fn is_unbeatable(&self, outcome: Outcome) -> bool {
        outcome.wdl == Wdl::Win && self.workplace.id.metric() != Metric::Dtw
    }

    fn best_capture(&mut self, position: &Position) -> Result<Outcome> {
        let mut best = Ok(LOST);
        position.for_each_route(|capture| {
            if let Ok(so_far) = best
                && !self.is_unbeatable(so_far)
            {
                best = self.score(&position.play_unchecked(capture)).map(|score| score.max(so_far));
            }
        });
        best
    }

    fn outcome(&mut self, position: &Position) -> Result<Outcome> {
        let sides = position.sides();
        let workplace = self.workplace;
        if position.is_over() {
            return Ok(without_a_move(workplace));
        }
        if position.must_capture() {
            return self.best_capture(position);
        }
        let slice = Slice::of(sides);
        let lists = workplace.tables.lists().of_slice(slice)?;
        let [ours, theirs] = [0, 1].map(|side| lists[side].place(sides[side]));
        let face = Face { slice, bands: [ours.band, theirs.band] };
        if let Some(values) = self.faces.get(&face) {
            return Ok(values.get(ours.offset, theirs.offset));
        }
        let metric = if workplace.id.metric() == Metric::Dtw { Metric::Dtw } else { Metric::Wdl };
        let values = match workplace.shelf.get((Kept::Values(metric), face)) {
            Some(values) => values,
            None => {
                let values = workplace.stored(metric, face)?;
                let bytes = values.bytes();
                workplace.shelf.put((Kept::Values(metric), face), values, bytes)
            }
        };
        Ok(self.faces.entry(face).or_insert(values).get(ours.offset, theirs.offset))
    }
}

fn without_a_move(workplace: &Workplace) -> Outcome {
    Outcome { wdl: if workplace.variant().rules().giveaway { Wdl::Win } else { Wdl::Loss }, plies: 0 }
}

/// One face of the tile.
struct Side {
    face: Face,
    /// The mover's placements, and the opponent's, each as if its owner were Black.
    placements: [Vec<Pieces>; 2],
    cells: Vec<Cell>,
}

impl Side {
    /// Scores every move that leaves the tile, and counts the others.
    fn new(workplace: &Workplace, face: Face) -> Result<Side> {
        let variant = workplace.variant();
        let lists = workplace.tables.lists().of_slice(face.slice)?;
        let placements: [Vec<Pieces>; 2] = [0, 1].map(|side| lists[side].iter(face.bands[side]).collect());
        let [rows, columns] = &placements;
        let men_leave = workplace.id.metric() == Metric::Dtc;
        let columns: Vec<Pieces> = columns.iter().map(|pieces| pieces.turned(variant.board())).collect();
        let start = |ours: Pieces, theirs: Pieces, outside: &mut Outside| {
            let position = Position::black_to_move_unchecked(variant, ours, theirs);
            if position.must_capture() {
                return outside.best_capture(&position).map(|best| Cell::new(best, CAPTURE));
            }
            let mut best = Ok(LOST);
            let mut open = 0;
            let mut moves = 0;
            position.for_each_route(
                #[inline(always)]
                |step| {
                    let moved = || lists[0].place(ours.without(step.from()).with(step.to(), false));
                    moves += 1;
                    if best.as_ref().is_ok_and(|&best| outside.is_unbeatable(best)) {
                        // The count of moves matters only to a position that may yet be lost.
                    } else if !step.converts() || !(men_leave || step.crowns() || moved().band != face.bands[0]) {
                        open += 1;
                    } else if let Ok(so_far) = best {
                        best = outside.score(&position.play_unchecked(step)).map(|score| score.max(so_far));
                    }
                },
            );
            Ok(Cell::new(if moves == 0 { without_a_move(workplace) } else { best? }, open))
        };
        let mut cells = vec![Cell::new(LOST, ILLEGAL); rows.len() * columns.len()];
        let share = PART.div_ceil(columns.len());
        cells.par_chunks_mut(share * columns.len()).zip(rows.par_chunks(share)).try_for_each(|(cells, rows)| {
            let mut outside = Outside { workplace, faces: FxHashMap::default() };
            for (cells, &ours) in cells.chunks_mut(columns.len()).zip(rows) {
                for (cell, &theirs) in
                    cells.iter_mut().zip(&columns).filter(|(_, theirs)| theirs.all() & ours.all() == 0)
                {
                    *cell = start(ours, theirs, &mut outside)?;
                }
            }
            workplace.count(cells.len() as u64);
            workplace.go_on()
        })?;
        Ok(Side { face, placements, cells })
    }

    fn finish(self, metric: Metric) -> Solved {
        let size = self.placements.each_ref().map(Vec::len);
        let mut values = Values::zeros(metric, size);
        let mut legal = Bits::zeros(size);
        let mut capture = Bits::zeros(size);
        for (row, cells) in self.cells.chunks(size[1]).enumerate() {
            for (word, cells) in (row * legal.width..).zip(cells.chunks(64)) {
                values.set_word(word, std::array::from_fn(|bit| cells.get(bit).map_or(LOST, |cell| cell.outcome())));
                for (bit, cell) in cells.iter().enumerate() {
                    legal.words[word] |= u64::from(cell.open != ILLEGAL) << bit;
                    capture.words[word] |= u64::from(cell.open == CAPTURE) << bit;
                }
            }
        }
        Solved { values, legal, capture }
    }
}

/// A quiet move within the tile, taken back.
struct Unmove {
    /// The squares that the other side must leave free, as it sees them.
    path: u64,
    /// The offset of the placement before the move.
    before: usize,
}

/// The unmoves of each of a face's columns, which are the placements of the side that has just moved.
fn unmoves(workplace: &Workplace, face: Face, placements: &[Pieces]) -> Result<Vec<Vec<Unmove>>> {
    let rules = workplace.variant().rules();
    let list = workplace.list(face.slice.opponent)?;
    let unmoves = |moved: &Pieces| {
        let board = rules.board;
        let backward = if workplace.id.metric() == Metric::Dtc { 0 } else { board.forward(Colour::White) };
        let mut unmoves = Vec::new();
        for to in squares(moved.all()).map(|bit| 1 << bit) {
            let is_king = moved.kings & to != 0;
            let flies = rules.flies(is_king);
            for direction in squares(if is_king { 0b1111 } else { backward | board.sideways() }) {
                let mut from = board.step(to, direction) & !moved.all();
                let mut path = 0;
                while from != 0 {
                    path |= board.turn(from);
                    let leads_here = |before: &Pieces| match is_king {
                        true => before.free_kings() & from != 0 && before.after_kings_step(board, from, to) == *moved,
                        false => moved.streak.moves() == 0,
                    };
                    let befores = moved.without(to).with(from, is_king).with_each_streak(board).filter(leads_here);
                    let places = befores.map(|before| list.place(before)).filter(|place| place.band == face.bands[1]);
                    unmoves.extend(places.map(|place| Unmove { path, before: place.offset }));
                    from = if flies { rules.board.step(from, direction) & !moved.all() } else { 0 };
                }
            }
        }
        unmoves
    };
    Ok(placements.iter().map(unmoves).collect())
}

/// A cell that is decided, and whose moves have not been taken back.
#[derive(Clone, Copy)]
struct Decided {
    row: u32,
    column: u32,
}

/// The one or two faces of a tile.
pub fn solve(workplace: &Workplace, tile: Face) -> Result<Vec<Solved>> {
    let mut sides = tile.with_reverse().map(|face| Side::new(workplace, face)).collect::<Result<Vec<_>>>()?;
    let metric = workplace.id.metric();
    let ways_back = sides.iter().map(|side| unmoves(workplace, side.face, &side.placements[1]));
    let ways_back = ways_back.collect::<Result<Vec<_>>>()?;
    // A queue for each distance and face.
    let mut queues = vec![[const { Vec::<Decided>::new() }; 2]; usize::from(LONGEST) + 1];
    for (side, Side { placements: [_, columns], cells, .. }) in sides.iter().enumerate() {
        for (row, cells) in (0..).zip(cells.chunks(columns.len())) {
            for (column, cell) in (0..).zip(cells) {
                if cell.open != ILLEGAL && cell.outcome().wdl != Wdl::Draw {
                    queues[usize::from(cell.best().plies)][side].push(Decided { row, column });
                }
            }
        }
    }
    for ply in 0..queues.len() {
        while let Some(side) = (0..2).find(|&side| !queues[ply][side].is_empty()) {
            let other_side = sides.len() - 1 - side;
            for part in std::mem::take(&mut queues[ply][side]).chunks(PART) {
                let mut unmoves = 0;
                let mut is_too_long = false;
                for decided in part {
                    let row = decided.row as usize;
                    let column = decided.column as usize;
                    let Side { placements: [rows, columns], cells, .. } = &sides[side];
                    let outcome = cells[row * columns.len() + column].best();
                    // A win by an exit is queued at its own distance, and again if a move within the tile is quicker.
                    if usize::from(outcome.plies) != ply {
                        continue;
                    }
                    let score = Outcome { wdl: -outcome.wdl, plies: outcome.plies + u16::from(metric != Metric::Wdl) };
                    let blocked = rows[row].all();
                    // The rows of this face are the columns of the other.
                    let width = rows.len();
                    for unmove in ways_back[side][column].iter().filter(|unmove| unmove.path & blocked == 0) {
                        unmoves += 1;
                        let cell = &mut sides[other_side].cells[unmove.before * width + row];
                        let best = cell.best();
                        if cell.open == CAPTURE || best.wdl != Wdl::Loss && score <= best {
                            continue;
                        }
                        *cell = Cell::new(best.max(score), cell.open - u8::from(score.wdl == Wdl::Loss));
                        if score.wdl == Wdl::Win || cell.open == 0 {
                            let decided = Decided { row: unmove.before as u32, column: row as u32 };
                            match queues.get_mut(usize::from(cell.best().plies)) {
                                Some(queues) => queues[other_side].push(decided),
                                None => is_too_long = true,
                            }
                        }
                    }
                }
                workplace.count(unmoves);
                if is_too_long {
                    return Err(too_long());
                }
                workplace.go_on()?;
            }
        }
    }
    Ok(sides.into_iter().map(|side| side.finish(metric)).collect())
}
