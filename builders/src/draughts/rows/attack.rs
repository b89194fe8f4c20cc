//! Finds the positions of a tile that one side wins: its own wins, and the other side's losses.
//!
//! A face comes with the best exit of each cell as its value, and leaves with what quiet moves make of that.

use super::front::Front;
use super::panel::{GROUP, Role, RowCells};
use crate::Cpu;
use crate::cpu::vectorised;
use crate::draughts::bits::LANE_WORDS;
use crate::draughts::lane::Lane;
use crate::draughts::solved::{NOT_LOSS, Solved, WIN};
use crate::draughts::workplace::Workplace;
use setrograde_formats::Result;

/// The faces of a tile during one attack.
pub struct Faces<'a> {
    /// The attacker's and then the defender's, or one that is both.
    pub solved: Vec<&'a mut Solved>,
    /// Whether the other side has attacked already, so that the attacker's losses are known.
    pub is_second: bool,
}

impl Faces<'_> {
    pub fn of(&mut self, role: Role) -> &mut Solved {
        let place = if role == Role::Attacker { 0 } else { self.solved.len() - 1 };
        self.solved[place]
    }
}

/// Each panel's number with each group of rows, in an order that keeps both a face and the panels in the processor's cache.
#[inline(always)]
pub fn lanes(front: &Front) -> impl Iterator<Item = (usize, std::ops::Range<usize>)> + use<> {
    let panels = front.panels.len();
    let groups = (0..front.panels[0].open.len()).step_by(GROUP);
    groups.flat_map(move |top| (0..panels).map(move |number| (number, top..top + GROUP)))
}

/// The quiet cells in a lane of the attacker's face that it may yet win, or has.
#[inline(always)]
pub fn winnable(cpu: Cpu, face: &Solved, is_second: bool, row: usize, number: usize) -> Lane<LANE_WORDS> {
    let quiet = face.legal.lane(cpu, row, number) & !face.capture.lane(cpu, row, number);
    quiet & (face.values.planes[NOT_LOSS].lane(cpu, row, number) | cpu.all_if(!is_second))
}

vectorised! {
    /// Gives a front its cells: those that an exit decides, and those that are up to the quiet moves.
    fn start(cpu, front: &mut Front, face: &Solved, is_second: bool) {
        for (number, rows) in lanes(front) {
            let panel = &mut front.panels[number];
            for row in rows {
                let decided;
                if front.role == Role::Attacker {
                    decided = face.values.planes[WIN].lane(cpu, row, number);
                    panel.open[row] = (winnable(cpu, face, is_second, row, number) & !decided).words;
                } else {
                    let unsaved = face.legal.lane(cpu, row, number) & !face.values.planes[NOT_LOSS].lane(cpu, row, number);
                    decided = unsaved & face.capture.lane(cpu, row, number);
                    panel.open[row] = (unsaved & !decided).words;
                }
                RowCells::add(&mut panel.by_exits, row, decided);
            }
        }
        front.look_at_all();
    }
}

vectorised! {
    /// A defender's cell that is still open has a move that does not lose. An attacker's that is no longer open is won.
    fn finish(cpu, front: &Front, face: &mut Solved, is_second: bool) {
        for (number, rows) in lanes(front) {
            for row in rows {
                let mut saved = cpu.lane(front.panels[number].open[row]);
                if front.role == Role::Attacker {
                    saved = winnable(cpu, face, is_second, row, number) & !saved;
                }
                if !saved.is_empty() {
                    let first = if front.role == Role::Attacker { WIN } else { NOT_LOSS };
                    for plane in &mut face.values.planes[first..=NOT_LOSS] {
                        plane.set_lane(row, number, plane.lane(cpu, row, number) | saved);
                    }
                }
            }
        }
    }
}

/// The sides take turns until neither has news.
pub fn without_distances(
    workplace: &Workplace,
    mut attacker: Front,
    mut defender: Front,
    mut faces: Faces,
) -> Result<()> {
    let cpu = workplace.cpu();
    let is_second = faces.is_second;
    let [attacked, defended] = [0, faces.solved.len() - 1].map(|place| &*faces.solved[place]);
    rayon::join(|| start(cpu, &mut attacker, attacked, is_second), || start(cpu, &mut defender, defended, is_second));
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
    finish(cpu, &defender, faces.of(Role::Defender), is_second);
    finish(cpu, &attacker, faces.of(Role::Attacker), is_second);
    Ok(())
}
