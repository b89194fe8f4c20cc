//! An [attack](super::attack) that finds distances. Both sides advance one ply a round, so the round in which a cell is decided
//! is its distance. A cell's exit decides it, or opens it, only at the ply of that exit's distance.

use super::attack::{Faces, lanes, winnable};
use super::front::Front;
use super::panel::{GROUP, Panel, Role, RowCells};
use super::score::{PLAIN, TIMED};
use crate::Cpu;
use crate::cpu::vectorised;
use crate::draughts::bits::{BitLane, LANE_WORDS, NO_BITS};
use crate::draughts::lane::Lane;
use crate::draughts::solved::{NOT_LOSS, Solved, WIN, too_long};
use crate::draughts::workplace::Workplace;
use setrograde_formats::Result;
use setrograde_formats::draughts::LONGEST;
use std::ops::Range;

const DISTANCE_BITS: usize = TIMED - PLAIN;
/// The plies that differ only in so many low bits make a *period*.
const LOW_BITS: usize = 3;
const PERIOD: usize = 1 << LOW_BITS;

/// One row of a panel. All of it lies together, since a ply touches only some rows.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Row {
    /// The cells that wait for their exit's ply.
    waiting: BitLane,
    capture: BitLane,
    /// The lowest bit first.
    distance: [BitLane; DISTANCE_BITS],
}

impl Row {
    /// Those of some cells whose distance has these bits of a ply.
    #[inline(always)]
    fn matching(&self, cpu: Cpu, mut cells: Lane<LANE_WORDS>, ply: u16, powers: Range<usize>) -> Lane<LANE_WORDS> {
        for power in powers {
            cells &= cpu.lane(self.distance[power]) ^ cpu.all_if(ply >> power & 1 == 0);
        }
        cells
    }
}

/// The distances of one panel.
#[derive(Default)]
struct Timing {
    rows: Vec<Row>,
    /// The rows that had a waiting cell at the start of this period.
    waiting: Vec<u32>,
    /// For each ply of this period, the cells whose exits have its distance.
    due: [Vec<RowCells>; PERIOD],
}

impl Timing {
    #[inline(always)]
    fn start_period(&mut self, cpu: Cpu, ply: u16) {
        let Timing { rows, waiting, due } = self;
        due.iter_mut().for_each(Vec::clear);
        let mut kept = 0;
        for place in 0..waiting.len() {
            let number = waiting[place] as usize;
            let row = &rows[number];
            let soon = row.matching(cpu, cpu.lane(row.waiting), ply, LOW_BITS..DISTANCE_BITS);
            if !soon.is_empty() {
                for (ply, due) in (0..).zip(&mut *due) {
                    RowCells::add(due, number, row.matching(cpu, soon, ply, 0..LOW_BITS));
                }
            }
            waiting[kept] = number as u32;
            kept += usize::from(!cpu.lane(row.waiting).is_empty());
        }
        waiting.truncate(kept);
    }

    /// Hands a panel the cells that are due at this ply.
    #[inline(always)]
    fn release(&mut self, cpu: Cpu, panel: &mut Panel, role: Role, ply: u16) {
        if usize::from(ply) % PERIOD == 0 {
            self.start_period(cpu, ply);
        }
        for &RowCells { row: number, cells } in &self.due[usize::from(ply) % PERIOD] {
            let number = number as usize;
            let row = &mut self.rows[number];
            let due = cpu.lane(cells) & cpu.lane(row.waiting);
            row.waiting = (cpu.lane(row.waiting) & !due).words;
            let mut decided = due;
            if role == Role::Defender {
                // One that need not capture may still have a quiet move that holds out longer.
                decided &= cpu.lane(row.capture);
                panel.open[number] = (cpu.lane(panel.open[number]) | due & !decided).words;
            }
            RowCells::add(&mut panel.by_exits, number, decided);
            panel.stale[number / GROUP] |= u64::from(!due.is_empty()) << (number % GROUP);
        }
    }

    /// Gives this ply to what the last step decided.
    #[inline(always)]
    fn record(&mut self, cpu: Cpu, news: &[RowCells], ply: u16, bits: usize) {
        for &RowCells { row, cells } in news {
            let row = &mut self.rows[row as usize];
            let cells = cpu.lane(cells);
            row.waiting = (cpu.lane(row.waiting) & !cells).words;
            for (power, plane) in row.distance.iter_mut().enumerate() {
                if power < bits {
                    *plane = (cpu.lane(*plane) & !cells | cells & cpu.all_if(ply >> power & 1 == 1)).words;
                }
            }
        }
    }
}

/// A front with the distances of its cells.
struct TimedFront<'a> {
    front: Front<'a>,
    timings: Vec<Timing>,
    /// No distance so far has more bits.
    bits: usize,
}

impl TimedFront<'_> {
    /// Whether a later ply may decide anything on its account.
    fn is_busy(&self) -> bool {
        let waits = |timing: &Timing| timing.waiting.iter().any(|&row| timing.rows[row as usize].waiting != NO_BITS);
        self.front.has_news() || self.timings.iter().any(waits)
    }
}

vectorised! {
    fn start(cpu, side: &mut TimedFront, face: &Solved, is_second: bool) {
        let TimedFront { front, timings, bits } = side;
        let planes = &face.values.planes;
        *bits = DISTANCE_BITS - planes[PLAIN..].iter().take_while(|plane| plane.is_empty()).count();
        timings.resize_with(front.panels.len(), || Timing { rows: Vec::with_capacity(face.legal.rows()), ..Timing::default() });
        for (number, rows) in lanes(front) {
            for row in rows {
                let waiting = if front.role == Role::Attacker {
                    // A quiet move may win sooner than an exit does, so every quiet cell is open from the start.
                    front.panels[number].open[row] = winnable(cpu, face, is_second, row, number).words;
                    planes[WIN].lane(cpu, row, number)
                } else {
                    // A loss is as long as its longest move, so no cell is lost before its exits are.
                    face.legal.lane(cpu, row, number) & !planes[NOT_LOSS].lane(cpu, row, number)
                };
                let capture = face.capture.lane(cpu, row, number).words;
                let timing = &mut timings[number];
                timing.rows.push(Row { waiting: waiting.words, capture, distance: [NO_BITS; _] });
                if !waiting.is_empty() {
                    timing.waiting.push(row as u32);
                    for (bits, plane) in timing.rows[row].distance.iter_mut().zip(planes.iter().rev()).take(*bits) {
                        *bits = (waiting & plane.lane(cpu, row, number)).words;
                    }
                }
            }
        }
    }
}

vectorised! {
    fn release(cpu, side: &mut TimedFront, ply: u16) {
        side.bits = side.bits.max((u16::BITS - ply.leading_zeros()) as usize);
        for (timing, panel) in side.timings.iter_mut().zip(&mut side.front.panels) {
            timing.release(cpu, panel, side.front.role, ply);
        }
    }
}

vectorised! {
    fn record(cpu, side: &mut TimedFront, ply: u16) {
        for (timing, panel) in side.timings.iter_mut().zip(&side.front.panels) {
            timing.record(cpu, &panel.news, ply, side.bits);
        }
    }
}

vectorised! {
    /// A defender's cell that is still open has a move that does not lose. An attacker's that is no longer open is won.
    fn finish(cpu, side: &TimedFront, face: &mut Solved, is_second: bool) {
        for (number, rows) in lanes(&side.front) {
            for row in rows {
                let open = cpu.lane(side.front.panels[number].open[row]);
                let holds = face.values.planes[NOT_LOSS].lane(cpu, row, number);
                // The cells whose distances this front knows.
                let mut own = face.legal.lane(cpu, row, number) & !holds;
                let mut saved = open;
                if side.front.role == Role::Attacker {
                    own = winnable(cpu, face, is_second, row, number) & !open | face.values.planes[WIN].lane(cpu, row, number);
                    saved = own;
                    face.values.planes[WIN].set_lane(row, number, own);
                }
                if own.is_empty() {
                    continue;
                }
                face.values.planes[NOT_LOSS].set_lane(row, number, holds | saved);
                let distance = &side.timings[number].rows[row].distance;
                for (plane, &bits) in face.values.planes.iter_mut().rev().zip(distance).take(side.bits) {
                    plane.set_lane(row, number, plane.lane(cpu, row, number) & !own | cpu.lane(bits) & !open);
                }
            }
        }
    }
}

pub fn attack(workplace: &Workplace, attacker: Front, defender: Front, mut faces: Faces) -> Result<()> {
    let cpu = workplace.cpu();
    let is_second = faces.is_second;
    let [mut defender, mut attacker] = [defender, attacker].map(|front| {
        let face = faces.of(front.role);
        let mut side = TimedFront { front, timings: Vec::new(), bits: 0 };
        start(cpu, &mut side, face, is_second);
        side
    });
    for ply in 0.. {
        workplace.go_on()?;
        for side in [&mut attacker, &mut defender] {
            release(cpu, side, ply);
            workplace.count(side.front.step());
            record(cpu, side, ply);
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
    finish(cpu, &defender, faces.of(Role::Defender), is_second);
    finish(cpu, &attacker, faces.of(Role::Attacker), is_second);
    Ok(())
}
