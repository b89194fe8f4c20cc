//! 256 × 256 cells of a large face, in three bits each, and eleven more with distances; or one more, if those are in a
//! [journal](super::journal).
//!
//! | Decided | Safe | The cell, if it is quiet | If it is not |
//! |---|---|---|---|
//! | 1 | 1 | Won | Won by a capture |
//! | 1 | 0 | Lost | Lost by its captures |
//! | 0 | 1 | An exit draws, and a quiet move may yet win | Drawn by a capture |
//! | 0 | 0 | Open both ways | No position |
//!
//! With distances, a cell *waits* until the ply of its distance, and the other side does not hear of it before. So an
//! exit's distance can stand in a cell from the start, and a quiet move that wins sooner replaces it.

mod bytes;

use crate::draughts::bits::{BitLane, LANE_BITS, NO_BITS, and, is_empty, not, or};
use crate::draughts::rows::panel::Role;
use crate::draughts::rows::score::{PLAIN, TIMED};
use crate::draughts::solved::{NOT_LOSS, WIN};

const DECIDED: usize = 0;
const SAFE: usize = 1;
const QUIET: usize = 2;
/// The planes of a block without distances.
pub const PLANES: usize = 3;
/// The bits of a distance.
const DISTANCE_BITS: usize = TIMED - PLAIN;
/// The ply of a row in which no cell waits.
const NEVER: u16 = u16::MAX;

/// A lane for each row.
pub type Plane = [BitLane; LANE_BITS];
const EMPTY: Plane = [NO_BITS; LANE_BITS];

/// Where a face keeps its distances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distances {
    None,
    InMemory,
    InJournal,
}

impl Distances {
    /// The planes of them in a block.
    fn planes(self) -> usize {
        if self == Distances::InMemory { DISTANCE_BITS } else { 0 }
    }

    /// The memory that a cell of a face takes, with its share of a block's lock and news.
    pub fn bits_a_cell(self) -> f64 {
        let timing = (8 * size_of::<Timing>()) as f64 / (LANE_BITS * LANE_BITS) as f64;
        0.02 + (PLANES + self.planes()) as f64 + if self == Distances::None { 0.0 } else { timing }
    }
}

/// What a block with distances has beside.
struct Timing {
    /// The highest bit first. With a journal there are none: every cell that waits is due at the next release, and the
    /// first release is at ply 1.
    distance: Box<[Plane]>,
    waiting: Plane,
    /// No cell of a row has a distance below its ply here and still waits, and no row's ply is below `soonest`.
    due: [u16; LANE_BITS],
    soonest: u16,
}

impl Timing {
    /// The least distance among some cells of a row, and the cells that have it.
    #[inline(always)]
    fn nearest(&self, row: usize, mut cells: BitLane) -> (u16, BitLane) {
        if is_empty(cells) {
            return (NEVER, cells);
        }
        // From the highest bit down, keep the cells that have a 0, if any have.
        let mut distance = 0;
        for plane in &*self.distance {
            let nearer = and(cells, not(plane[row]));
            distance = 2 * distance + u16::from(is_empty(nearer));
            cells = if is_empty(nearer) { cells } else { nearer };
        }
        (distance, cells)
    }

    /// Has some cells wait for this ply.
    #[inline(always)]
    fn set(&mut self, row: usize, cells: BitLane, ply: u16) {
        if self.distance.is_empty() && ply == 0 {
            return;
        }
        for (power, plane) in self.distance.iter_mut().rev().enumerate() {
            plane[row] = if ply >> power & 1 == 1 { or(plane[row], cells) } else { and(plane[row], not(cells)) };
        }
        self.waiting[row] = or(self.waiting[row], cells);
        self.due[row] = self.due[row].min(ply);
        self.soonest = self.soonest.min(ply);
    }
}

pub struct Block {
    planes: Box<[Plane; PLANES]>,
    timing: Option<Box<Timing>>,
    /// For each role, the columns with a cell that it has decided, and of which the other side has not yet heard.
    news: [BitLane; 2],
}

impl Block {
    /// With no position in it.
    pub fn new(distances: Distances) -> Block {
        let timing = || {
            let distance = vec![EMPTY; distances.planes()].into();
            Box::new(Timing { distance, waiting: EMPTY, due: [NEVER; _], soonest: NEVER })
        };
        Block { planes: Box::new([EMPTY; _]), timing: (distances != Distances::None).then(timing), news: [NO_BITS; 2] }
    }

    /// Sets a row from the planes of its best exits, which `value` gives by their place in a score.
    #[inline(always)]
    pub fn set_row(&mut self, row: usize, value: impl Fn(usize) -> BitLane, legal: BitLane, capture: BitLane) {
        let not_loss = value(NOT_LOSS);
        self.planes[DECIDED][row] = or(value(WIN), and(capture, not(not_loss)));
        self.planes[SAFE][row] = not_loss;
        self.planes[QUIET][row] = and(legal, not(capture));
        if let Some(timing) = &mut self.timing {
            (PLAIN..).zip(&mut timing.distance).for_each(|(place, plane)| plane[row] = value(place));
            timing.waiting[row] = value(TIMED - 1);
        }
    }

    /// A row of one plane of the final values, by its place in a score. What is not decided is drawn.
    #[inline(always)]
    pub fn value(&self, place: usize, row: usize) -> BitLane {
        let [decided, safe, quiet] = [DECIDED, SAFE, QUIET].map(|plane| self.planes[plane][row]);
        match (place, &self.timing) {
            (WIN, _) => and(decided, safe),
            (NOT_LOSS, _) => or(safe, and(quiet, not(decided))),
            (_, Some(timing)) => and(decided, timing.distance[place - PLAIN][row]),
            (_, None) => NO_BITS,
        }
    }

    /// The positions in a row.
    #[inline(always)]
    pub fn legal(&self, row: usize) -> BitLane {
        or(self.capture(row), self.planes[QUIET][row])
    }

    /// The positions in a row in which the mover must capture.
    #[inline(always)]
    pub fn capture(&self, row: usize) -> BitLane {
        and(or(self.planes[DECIDED][row], self.planes[SAFE][row]), not(self.planes[QUIET][row]))
    }

    /// The cells of a row that the other side may know this role to have decided.
    #[inline(always)]
    pub fn told(&self, role: Role, row: usize) -> BitLane {
        let safe = self.planes[SAFE][row];
        let decided = and(self.planes[DECIDED][row], if role == Role::Attacker { safe } else { not(safe) });
        self.timing.as_ref().map_or(decided, |timing| and(decided, not(timing.waiting[row])))
    }

    /// The cells of a row that a quiet move may yet decide for this role.
    #[inline(always)]
    pub fn open(&self, role: Role, row: usize) -> BitLane {
        let undecided = not(self.planes[DECIDED][row]);
        let open = match (role, &self.timing) {
            (Role::Defender, _) => and(undecided, not(self.planes[SAFE][row])),
            (Role::Attacker, None) => undecided,
            (Role::Attacker, Some(timing)) => or(undecided, and(timing.waiting[row], self.planes[SAFE][row])),
        };
        and(open, self.planes[QUIET][row])
    }

    /// Records that quiet moves decide some open cells at this ply.
    #[inline(always)]
    pub fn decide(&mut self, role: Role, row: usize, cells: BitLane, ply: u16) {
        self.planes[DECIDED][row] = or(self.planes[DECIDED][row], cells);
        if role == Role::Attacker {
            self.planes[SAFE][row] = or(self.planes[SAFE][row], cells);
        }
        match &mut self.timing {
            None => self.news[role as usize] = or(self.news[role as usize], cells),
            Some(timing) if role == Role::Attacker => timing.set(row, cells, ply),
            // A loss is as long as its longest move, so one whose exit holds out longer keeps that distance.
            Some(timing) => timing.set(row, and(cells, not(timing.waiting[row])), ply),
        }
    }

    /// With a journal, the wins and the losses that wait, if there are any.
    pub fn latest(&self) -> Option<[Plane; 2]> {
        let timing = self.timing.as_ref().filter(|timing| timing.soonest != NEVER)?;
        let [decided, safe, _] = &*self.planes;
        let with = |is_safe: fn(BitLane) -> BitLane| {
            std::array::from_fn(|row| and(and(timing.waiting[row], decided[row]), is_safe(safe[row])))
        };
        Some([with(|safe| safe), with(not)])
    }

    /// Decides what [`latest`](Self::latest) gave at this ply.
    pub fn decide_all(&mut self, [wins, losses]: &[Plane; 2], ply: u16) {
        for row in 0..LANE_BITS {
            self.decide(Role::Attacker, row, wins[row], ply);
            self.decide(Role::Defender, row, losses[row], ply);
        }
    }

    /// The columns in which a role has news, which the other side must now hear.
    pub fn take_news(&mut self, role: Role) -> BitLane {
        std::mem::take(&mut self.news[role as usize])
    }

    /// Has every cell wait whose distance is this ply or later.
    pub fn wait_from(&mut self, ply: u16) {
        let Some(timing) = &mut self.timing else { return };
        // With a journal, the cells that wait are those of the exits.
        for row in (0..LANE_BITS).filter(|_| !timing.distance.is_empty()) {
            // From the lowest bit up: a distance is at least the ply if it is by this bit, or ties here and was before.
            let mut at_least = not(NO_BITS);
            for (power, plane) in timing.distance.iter().rev().enumerate() {
                at_least = if ply >> power & 1 == 1 { and(at_least, plane[row]) } else { or(at_least, plane[row]) };
            }
            timing.waiting[row] = at_least;
        }
        timing.due.fill(ply);
        timing.soonest = ply;
    }

    /// Ends the wait of the cells at this distance. Returns whether a later ply may decide anything on its account.
    #[inline(always)]
    pub fn release(&mut self, ply: u16) -> bool {
        let Block { planes, timing: Some(timing), news } = self else { return false };
        if timing.soonest > ply {
            return timing.soonest != NEVER;
        }
        let mut has_news = false;
        for row in 0..LANE_BITS {
            if timing.due[row] > ply {
                continue;
            }
            let (mut distance, cells) = timing.nearest(row, timing.waiting[row]);
            if distance <= ply {
                let decided = and(cells, planes[DECIDED][row]);
                let safe = planes[SAFE][row];
                news[Role::Attacker as usize] = or(news[Role::Attacker as usize], and(decided, safe));
                news[Role::Defender as usize] = or(news[Role::Defender as usize], and(decided, not(safe)));
                has_news |= !is_empty(decided);
                timing.waiting[row] = and(timing.waiting[row], not(cells));
                (distance, _) = timing.nearest(row, timing.waiting[row]);
            }
            timing.due[row] = distance;
        }
        timing.soonest = timing.due.iter().copied().min().unwrap_or(NEVER);
        has_news || timing.soonest != NEVER
    }
}
