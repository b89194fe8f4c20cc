//! Finds the positions of a tile that one side wins: its own wins, and the other side's losses.

use super::Solver;
use super::front::Front;
use super::score::PLAIN;
use crate::draughts::bits::{Lane, lane_at};
use crate::draughts::solved::{Solved, Values, too_long};
use setrograde_formats::Result;
use setrograde_formats::draughts::LONGEST;

const NEVER: u16 = u16::MAX;

/// The cells of one word that the attack can reach, given the best exit of each: those that the exit decides, and
/// those that are up to the quiet moves.
#[inline(always)]
fn sort_out(attacks: bool, win: u64, not_loss: u64, legal: u64, capture: u64) -> (u64, u64) {
    if attacks { (win, legal & !capture & !win) } else { (capture & !not_loss, legal & !capture & !not_loss) }
}

/// Gives a front its cells. With distances, those that wait on an exit are held back.
fn start(front: &mut Front, face: &Solved, timed: bool) {
    let attacks = front.attacks;
    for row in 0..face.legal.rows() {
        let rows =
            [&face.values.planes[0], &face.values.planes[1], &face.legal, &face.capture].map(|bits| bits.row(row));
        for (first, panel) in (0..).step_by(4).zip(&mut front.panels) {
            let [win, not_loss, legal, capture] = rows.map(|row| lane_at(row, first));
            let sorted =
                [0, 1, 2, 3].map(|word| sort_out(attacks, win[word], not_loss[word], legal[word], capture[word]));
            if timed {
                panel.open[row] = std::array::from_fn(|word| if attacks { legal[word] & !capture[word] } else { 0 });
                continue;
            }
            panel.open[row] = sorted.map(|cells| cells.1);
            if sorted.iter().any(|cells| cells.0 != 0) {
                panel.ready.push((row as u32, sorted.map(|cells| cells.0)));
            }
            panel.look_again(row);
        }
    }
}

/// Shows `change` each word's place in a face, with that word of the cells still open.
fn for_each_open(front: &Front, width: usize, mut change: impl FnMut(usize, u64)) {
    for row in 0..front.panels[0].open.len() {
        for (first, panel) in (0..width).step_by(4).zip(&front.panels) {
            (first..width).zip(panel.open[row]).for_each(|(word, open)| change(row * width + word, open));
        }
    }
}

/// A defender's cell that is still open has a move that does not lose.
fn spare_open(front: &Front, values: &mut Values) {
    let (classes, distance) = values.planes.split_at_mut(PLAIN);
    for_each_open(front, classes[1].width, |word, open| {
        classes[1].words[word] |= open;
        distance.iter_mut().for_each(|plane| plane.words[word] &= !open);
    });
}

/// `faces` are the attacker's and the defender's, or one that is both. The sides take turns until neither has news.
pub fn without_distances(
    solver: &Solver,
    [mut attacker, mut defender]: [Front; 2],
    faces: &mut [&mut Solved],
) -> Result<()> {
    let last = faces.len() - 1;
    start(&mut attacker, faces[0], false);
    start(&mut defender, faces[last], false);
    for round in 0.. {
        solver.go_on()?;
        solver.count(defender.step());
        attacker.hear(&defender);
        solver.count(attacker.step());
        if !attacker.has_news() && (round > 0 || !defender.has_news()) {
            break;
        }
        defender.hear(&attacker);
    }
    spare_open(&defender, &mut faces[last].values);
    let Solved { values, legal, capture } = &mut *faces[0];
    for_each_open(&attacker, legal.width, |word, open| {
        let won = legal.words[word] & !capture.words[word] & !open;
        values.planes.iter_mut().for_each(|plane| plane.words[word] |= won);
    });
    Ok(())
}

/// The cells whose exit decides them or opens them, but not before the ply of its distance.
struct Waiting {
    cells: Vec<u64>,
    /// For each word, the least distance among them.
    due: Vec<u16>,
    soonest: u16,
}

/// Of some cells of a word: the least distance, and the cells that have it.
fn nearest(values: &Values, word: usize, mut cells: u64) -> (u16, u64) {
    let mut distance = if cells == 0 { NEVER } else { 0 };
    for plane in values.planes[PLAIN..].iter().take_while(move |_| cells != 0) {
        let nearer = cells & !plane.words[word];
        (distance, cells) = if nearer != 0 { (2 * distance, nearer) } else { (2 * distance + 1, cells) };
    }
    (distance, cells)
}

impl Waiting {
    fn new(attacks: bool, face: &Solved) -> Waiting {
        let cells = match attacks {
            true => face.values.planes[0].words.clone(),
            false => face.legal.zip(&face.values.planes[1], |legal, not_loss| legal & !not_loss).words,
        };
        let due = cells.iter().enumerate().map(|(word, &cells)| nearest(&face.values, word, cells).0).collect();
        Waiting { cells, due, soonest: 0 }
    }

    fn release(&mut self, ply: u16, front: &mut Front, face: &Solved) {
        if ply < self.soonest {
            return;
        }
        for (row, due) in self.due.chunks_exact_mut(face.legal.width).enumerate() {
            if due.iter().fold(NEVER, |least, &due| least.min(due)) > ply {
                continue;
            }
            for (column, due) in due.iter_mut().enumerate().filter(|(_, due)| **due <= ply) {
                let word = row * face.legal.width + column;
                // In a face that is both, the attacker may have won a cell whose exit loses.
                self.cells[word] &= if front.attacks { u64::MAX } else { !face.values.planes[0].words[word] };
                let (distance, cells) = nearest(&face.values, word, self.cells[word]);
                if distance == ply {
                    let decided = if front.attacks { cells } else { cells & face.capture.words[word] };
                    let panel = &mut front.panels[column / 4];
                    panel.open[row][column % 4] |= cells & !decided;
                    if panel.ready.last().is_none_or(|last| last.0 as usize != row) {
                        panel.ready.push((row as u32, Lane::default()));
                    }
                    panel.ready.last_mut().into_iter().for_each(|last| last.1[column % 4] = decided);
                    panel.look_again(row);
                    self.cells[word] &= !cells;
                }
                *due = nearest(&face.values, word, self.cells[word]).0;
            }
        }
        self.soonest = self.due.iter().copied().min().unwrap_or(NEVER);
    }

    /// Writes this ply as the distance of what the last step decided.
    fn record(&mut self, ply: u16, front: &Front, values: &mut Values) {
        let (width, planes) = (values.planes[0].width, values.planes.len());
        for (first, panel) in (0..).step_by(4).zip(&front.panels) {
            for (row, lane) in &panel.fresh {
                for (word, &cells) in (*row as usize * width + first..).zip(lane).filter(|(_, cells)| **cells != 0) {
                    self.cells[word] &= !cells;
                    for (number, plane) in values.planes.iter_mut().enumerate() {
                        let is_set = if number < PLAIN { front.attacks } else { ply >> (planes - 1 - number) & 1 == 1 };
                        plane.words[word] = plane.words[word] & !cells | if is_set { cells } else { 0 };
                    }
                }
            }
        }
    }
}

/// As [`without_distances`], but both sides advance one ply a round, so the round in which a cell is decided is its
/// distance.
pub fn with_distances(solver: &Solver, mut fronts: [Front; 2], faces: &mut [&mut Solved]) -> Result<()> {
    let sides = [0, faces.len() - 1];
    let mut waiting = [0, 1].map(|role| {
        start(&mut fronts[role], faces[sides[role]], true);
        Waiting::new(role == 0, faces[sides[role]])
    });
    for ply in 0.. {
        solver.go_on()?;
        for role in 0..2 {
            waiting[role].release(ply, &mut fronts[role], faces[sides[role]]);
            solver.count(fronts[role].step());
        }
        (0..2).for_each(|role| waiting[role].record(ply, &fronts[role], &mut faces[sides[role]].values));
        let [attacker, defender] = &mut fronts;
        if !attacker.has_news() && !defender.has_news() && waiting.iter().all(|waiting| waiting.soonest == NEVER) {
            break;
        }
        if ply == LONGEST {
            return Err(too_long());
        }
        attacker.hear(defender);
        defender.hear(attacker);
    }
    // In a face that is both, a cell that the defender could not lose may be one that the attacker has won.
    let [_, defender] = &mut fronts;
    for (first, panel) in (0..).step_by(4).zip(&mut defender.panels) {
        for (row, open) in panel.open.iter_mut().enumerate() {
            let won = lane_at(faces[sides[1]].values.planes[0].row(row), first);
            *open = std::array::from_fn(|word| open[word] & !won[word]);
        }
    }
    spare_open(defender, &mut faces[sides[1]].values);
    Ok(())
}
