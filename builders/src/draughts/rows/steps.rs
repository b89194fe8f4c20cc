//! The quiet moves that stay inside a band. Each is the same for a whole row.

use setrograde_formats::draughts::Placements;
use setrograde_games::draughts::{Rules, squares};

/// A move to another row.
#[derive(Clone, Copy)]
pub struct Step(u32);

impl Step {
    #[inline(always)]
    pub fn row(self) -> usize {
        self.0 as usize >> 7
    }

    /// The square that must be free.
    #[inline(always)]
    pub fn square(self) -> usize {
        self.0 as usize & 63
    }

    /// Whether it slides on from the step before it, whose squares must be free too.
    #[inline(always)]
    pub fn slides_on(self) -> bool {
        self.0 & 64 != 0
    }
}

/// Some steps for each row.
pub struct Lists {
    starts: Vec<u32>,
    steps: Vec<Step>,
}

impl Lists {
    #[inline(always)]
    pub fn of(&self, row: usize) -> &[Step] {
        &self.steps[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    pub fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    fn reversed(&self) -> Lists {
        let mut starts = vec![0; self.starts.len() + 1];
        self.steps.iter().for_each(|step| starts[step.row() + 2] += 1);
        (1..starts.len()).for_each(|row| starts[row] += starts[row - 1]);
        let mut steps = self.steps.clone();
        for row in 0..self.rows() {
            for step in self.of(row) {
                let next = &mut starts[step.row() + 1];
                steps[*next as usize] = Step((row as u32) << 7);
                *next += 1;
            }
        }
        starts.pop();
        Lists { starts, steps }
    }
}

pub struct Steps {
    pub forward: Lists,
    /// Not needed where only kings move, since their moves can be undone.
    backward: Option<Lists>,
}

impl Steps {
    pub fn new(rules: &Rules, list: &Placements, band: usize, with_men: bool) -> Steps {
        let (board, mut forward, mut has_men) = (rules.board, Lists { starts: vec![0], steps: Vec::new() }, false);
        for pieces in list.iter(band) {
            for from in squares(if with_men { pieces.all() } else { pieces.kings }).map(|square| 1 << square) {
                let is_king = pieces.kings & from != 0;
                let free = !pieces.all() & if is_king { board.all() } else { !board.far_row() };
                for direction in 0..if is_king { 4 } else { 2 } {
                    let (mut to, mut slides_on) = (board.step(from, direction) & free, 0);
                    while to != 0 {
                        let place = list.place(pieces.without(from).with(to, is_king));
                        if place.band == band {
                            forward.steps.push(Step((place.offset as u32) << 7 | slides_on | to.trailing_zeros()));
                            has_men |= !is_king;
                        }
                        (to, slides_on) =
                            (if is_king && rules.flying_kings { board.step(to, direction) & free } else { 0 }, 64);
                    }
                }
            }
            forward.starts.push(forward.steps.len() as u32);
        }
        Steps { backward: has_men.then(|| forward.reversed()), forward }
    }

    /// For each row, the rows with a step to it.
    pub fn backward(&self) -> &Lists {
        self.backward.as_ref().unwrap_or(&self.forward)
    }
}
