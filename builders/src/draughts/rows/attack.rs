//! Finds the positions of a tile that one side wins: its own wins, and the other side's losses.
//!
//! A face comes with the best exit of each cell as its value, and leaves with what quiet moves make of that.

use super::front::Front;
use super::panel::{Role, RowCells};
use super::score::PLAIN;
use crate::draughts::bits::{BitLane, LANE_WORDS, NO_BITS, and, is_empty, lane_at, not};
use crate::draughts::solved::{NOT_LOSS, Solved, Values, WIN, too_long};
use crate::draughts::workplace::Workplace;
use setrograde_formats::Result;
use setrograde_formats::draughts::LONGEST;

/// The distance of no cells.
const NEVER: u16 = u16::MAX;

/// The faces of a tile: the attacker's and then the defender's, or one that is both.
pub struct Faces<'a>(pub Vec<&'a mut Solved>);

impl Faces<'_> {
    fn of(&mut self, role: Role) -> &mut Solved {
        let place = if role == Role::Attacker { 0 } else { self.0.len() - 1 };
        self.0[place]
    }
}

/// Gives a front its cells: those that an exit decides, and those that are up to the quiet moves.
fn start(front: &mut Front, face: &Solved) {
    let planes = [&face.values.planes[WIN], &face.values.planes[NOT_LOSS], &face.legal, &face.capture];
    for row in 0..face.legal.rows() {
        let rows = planes.map(|plane| plane.row(row));
        for (number, panel) in front.panels.iter_mut().enumerate() {
            let [exit_wins, exit_saves, legal, capture] = rows.map(|row| lane_at(row, LANE_WORDS * number));
            let quiet = and(legal, not(capture));
            let decided: BitLane;
            if front.role == Role::Attacker {
                decided = exit_wins;
                panel.open[row] = and(quiet, not(exit_wins));
            } else {
                decided = and(capture, not(exit_saves));
                panel.open[row] = and(quiet, not(exit_saves));
            }
            if !is_empty(decided) {
                panel.by_exits.push(RowCells { row: row as u32, cells: decided });
            }
            panel.look_again(row);
        }
    }
}

/// Shows `change` each word's place in a face of this width, with that word of the cells still open.
fn for_each_open(front: &Front, width: usize, mut change: impl FnMut(usize, u64)) {
    for row in 0..front.panels[0].open.len() {
        for (first, panel) in (0..width).step_by(LANE_WORDS).zip(&front.panels) {
            (first..width).zip(panel.open[row]).for_each(|(word, open)| change(row * width + word, open));
        }
    }
}

/// A defender's cell that is still open has a move that does not lose.
fn spare_open(defender: &Front, values: &mut Values) {
    let (results, distance) = values.planes.split_at_mut(PLAIN);
    for_each_open(defender, results[NOT_LOSS].width, |word, open| {
        results[NOT_LOSS].words[word] |= open;
        distance.iter_mut().for_each(|plane| plane.words[word] &= !open);
    });
}

/// The sides take turns until neither has news.
pub fn without_distances(
    workplace: &Workplace,
    mut attacker: Front,
    mut defender: Front,
    mut faces: Faces,
) -> Result<()> {
    let [attacked, defended] = [0, faces.0.len() - 1].map(|place| &*faces.0[place]);
    rayon::join(|| start(&mut attacker, attacked), || start(&mut defender, defended));
    for round in 0.. {
        workplace.go_on()?;
        workplace.count(defender.step());
        attacker.hear(&defender);
        workplace.count(attacker.step());
        if !attacker.has_news() && (round > 0 || !defender.has_news()) {
            break;
        }
        defender.hear(&attacker);
    }
    spare_open(&defender, &mut faces.of(Role::Defender).values);
    // An attacker's quiet cell that is no longer open is won.
    let Solved { values, legal, capture } = faces.of(Role::Attacker);
    for_each_open(&attacker, legal.width, |word, open| {
        let won = legal.words[word] & !capture.words[word] & !open;
        values.planes.iter_mut().for_each(|plane| plane.words[word] |= won);
    });
    Ok(())
}

/// The least distance among some cells of a word, and the cells that have it.
struct Nearest {
    distance: u16,
    cells: u64,
}

impl Nearest {
    fn among(values: &Values, word: usize, mut cells: u64) -> Nearest {
        if cells == 0 {
            return Nearest { distance: NEVER, cells };
        }
        // From the highest bit down, keep the cells that have a 0, if any have.
        let mut distance = 0;
        for plane in &values.planes[PLAIN..] {
            let nearer = cells & !plane.words[word];
            distance = 2 * distance + u16::from(nearer == 0);
            cells = if nearer == 0 { cells } else { nearer };
        }
        Nearest { distance, cells }
    }
}

/// A front that finds distances. A cell's exit decides it, or opens it, only at the ply of that exit's distance.
struct TimedFront<'a> {
    front: Front<'a>,
    /// For each word of the face, the cells that wait for their exit's ply, and the least such ply.
    waiting: Vec<u64>,
    due: Vec<u16>,
    /// No cell is due before this ply.
    soonest: u16,
}

impl<'a> TimedFront<'a> {
    fn new(mut front: Front<'a>, face: &Solved) -> TimedFront<'a> {
        let waiting = match front.role {
            Role::Attacker => face.values.planes[WIN].words.clone(),
            // A loss is as long as its longest move, so no cell is lost before its exits are.
            Role::Defender => face.legal.zip(&face.values.planes[NOT_LOSS], |legal, saved| legal & !saved).words,
        };
        if front.role == Role::Attacker {
            // A quiet move may win sooner than an exit does, so every quiet cell is open from the start.
            for row in 0..face.legal.rows() {
                for (number, panel) in front.panels.iter_mut().enumerate() {
                    let legal = lane_at(face.legal.row(row), LANE_WORDS * number);
                    let capture = lane_at(face.capture.row(row), LANE_WORDS * number);
                    panel.open[row] = and(legal, not(capture));
                }
            }
        }
        let due = waiting.iter().enumerate().map(|(word, &cells)| Nearest::among(&face.values, word, cells).distance);
        TimedFront { front, due: due.collect(), waiting, soonest: 0 }
    }

    /// Hands the front the cells that are due at this ply.
    fn release(&mut self, ply: u16, face: &Solved) {
        if ply < self.soonest {
            return;
        }
        let attacks = self.front.role == Role::Attacker;
        for (row, due) in self.due.chunks_exact_mut(face.legal.width).enumerate() {
            if due.iter().fold(NEVER, |least, &due| least.min(due)) > ply {
                continue;
            }
            for (word_of_row, due) in due.iter_mut().enumerate().filter(|(_, due)| **due <= ply) {
                let word = row * face.legal.width + word_of_row;
                let waiting = &mut self.waiting[word];
                if !attacks {
                    // In a face that is both, the attacker may have won a cell whose exit loses.
                    *waiting &= !face.values.planes[WIN].words[word];
                }
                let Nearest { distance, cells } = Nearest::among(&face.values, word, *waiting);
                if distance == ply {
                    // A defender that need not capture may still have a quiet move that holds out longer.
                    let decided = if attacks { cells } else { cells & face.capture.words[word] };
                    let panel = &mut self.front.panels[word_of_row / LANE_WORDS];
                    let word_of_lane = word_of_row % LANE_WORDS;
                    panel.open[row][word_of_lane] |= cells & !decided;
                    match panel.by_exits.last_mut() {
                        Some(last) if last.row as usize == row => last.cells[word_of_lane] = decided,
                        _ => {
                            let mut cells = NO_BITS;
                            cells[word_of_lane] = decided;
                            panel.by_exits.push(RowCells { row: row as u32, cells });
                        }
                    }
                    panel.look_again(row);
                    *waiting &= !cells;
                }
                *due = Nearest::among(&face.values, word, *waiting).distance;
            }
        }
        self.soonest = self.due.iter().copied().min().unwrap_or(NEVER);
    }

    /// Writes the result of what the last step decided, with this ply as its distance.
    fn record(&mut self, ply: u16, values: &mut Values) {
        let width = values.planes[WIN].width;
        let last_plane = values.planes.len() - 1;
        let attacks = self.front.role == Role::Attacker;
        for (number, panel) in self.front.panels.iter().enumerate() {
            for news in &panel.news {
                let first_word = news.row as usize * width + LANE_WORDS * number;
                for (word, &cells) in (first_word..).zip(&news.cells).filter(|(_, cells)| **cells != 0) {
                    self.waiting[word] &= !cells;
                    for (place, plane) in values.planes.iter_mut().enumerate() {
                        let is_set = if place < PLAIN { attacks } else { ply >> (last_plane - place) & 1 == 1 };
                        plane.words[word] = plane.words[word] & !cells | if is_set { cells } else { 0 };
                    }
                }
            }
        }
    }

    /// Whether a later ply may decide anything on its account.
    fn is_busy(&self) -> bool {
        self.front.has_news() || self.soonest != NEVER
    }
}

/// As [`without_distances`], but both sides advance one ply a round, so the round in which a cell is decided is its
/// distance.
pub fn with_distances(workplace: &Workplace, attacker: Front, defender: Front, mut faces: Faces) -> Result<()> {
    let mut attacker = TimedFront::new(attacker, faces.of(Role::Attacker));
    let mut defender = TimedFront::new(defender, faces.of(Role::Defender));
    for ply in 0.. {
        workplace.go_on()?;
        for side in [&mut attacker, &mut defender] {
            side.release(ply, faces.of(side.front.role));
            workplace.count(side.front.step());
        }
        for side in [&mut attacker, &mut defender] {
            side.record(ply, &mut faces.of(side.front.role).values);
        }
        if !attacker.is_busy() && !defender.is_busy() {
            break;
        }
        if ply == LONGEST {
            return Err(too_long());
        }
        attacker.front.hear(&defender.front);
        defender.front.hear(&attacker.front);
    }
    // In a face that is both, a cell that the defender could not lose may be one that the attacker has won.
    let values = &mut faces.of(Role::Defender).values;
    for (number, panel) in defender.front.panels.iter_mut().enumerate() {
        for (row, open) in panel.open.iter_mut().enumerate() {
            let won = lane_at(values.planes[WIN].row(row), LANE_WORDS * number);
            *open = and(*open, not(won));
        }
    }
    spare_open(&defender.front, values);
    Ok(())
}
