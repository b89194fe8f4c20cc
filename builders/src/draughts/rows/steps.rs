//! The quiet moves that stay inside a band. Each is the same for a whole row.

use super::route::bit_of;
use setrograde_formats::draughts::Placements;
use setrograde_games::draughts::{Rules, squares};

/// A move to another row: that row's number, above a bit for sliding on and six for the square.
#[derive(Clone, Copy, Debug)]
pub struct Step(u32);

impl Step {
    const SQUARE: u32 = 63;
    const SLIDES_ON: u32 = 64;
    const ROW_SHIFT: u32 = 7;

    #[inline(always)]
    pub fn new(row: usize, square: usize, slides_on: bool) -> Step {
        Step((row as u32) << Step::ROW_SHIFT | if slides_on { Step::SLIDES_ON } else { 0 } | square as u32)
    }

    /// The row that it leads to.
    #[inline(always)]
    pub fn row(self) -> usize {
        (self.0 >> Step::ROW_SHIFT) as usize
    }

    /// The square that must be free.
    #[inline(always)]
    pub fn square(self) -> usize {
        (self.0 & Step::SQUARE) as usize
    }

    /// Whether it slides on from the step before it, whose squares must be free too.
    #[inline(always)]
    pub fn slides_on(self) -> bool {
        self.0 & Step::SLIDES_ON != 0
    }
}

/// Some steps for each row.
pub struct StepLists {
    /// Where each row's steps start, and then where the last row's end.
    starts: Vec<u32>,
    steps: Vec<Step>,
}

impl StepLists {
    fn empty() -> StepLists {
        StepLists { starts: vec![0], steps: Vec::new() }
    }

    /// The steps pushed since the last row are those of one more.
    fn end_row(&mut self) {
        self.starts.push(self.steps.len() as u32);
    }

    #[cfg(test)]
    pub fn of_rows(rows: impl IntoIterator<Item = Vec<Step>>) -> StepLists {
        let mut lists = StepLists::empty();
        for steps in rows {
            lists.steps.extend(steps);
            lists.end_row();
        }
        lists
    }

    #[inline(always)]
    pub fn of(&self, row: usize) -> &[Step] {
        &self.steps[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    pub fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    /// For each row, the rows with a step to it. These steps have no square.
    pub fn reversed(&self) -> StepLists {
        // A counting sort. Counted two places on and summed, `starts[row + 1]` is where a row's steps start. Writing
        // them moves it on to where they end, which is where it belongs.
        let mut starts = vec![0; self.starts.len() + 1];
        for step in &self.steps {
            starts[step.row() + 2] += 1;
        }
        for row in 1..starts.len() {
            starts[row] += starts[row - 1];
        }
        let mut steps = self.steps.clone();
        for row in 0..self.rows() {
            for step in self.of(row) {
                let next = &mut starts[step.row() + 1];
                steps[*next as usize] = Step::new(row, 0, false);
                *next += 1;
            }
        }
        starts.pop();
        StepLists { starts, steps }
    }
}

/// The steps of one band, both ways.
pub struct Steps {
    pub forward: StepLists,
    /// Not needed where only kings move, since their moves can be undone.
    backward: Option<StepLists>,
}

impl Steps {
    /// The steps of the kings, and of the men too unless those count as leaving the tile.
    pub fn new(rules: &Rules, list: &Placements, band: usize, with_men: bool) -> Steps {
        let board = rules.board;
        let mut forward = StepLists::empty();
        let mut a_man_moves = false;
        for pieces in list.iter(band) {
            let movers = if with_men { pieces.all() } else { pieces.kings };
            for from in squares(movers).map(|square| 1 << square) {
                let is_king = pieces.kings & from != 0;
                let flies = is_king && rules.flying_kings;
                // A man that is crowned leaves the table.
                let free = !pieces.all() & if is_king { board.all() } else { !board.far_row() };
                for direction in 0..if is_king { 4 } else { 2 } {
                    let mut to = board.step(from, direction) & free;
                    let mut slides_on = false;
                    while to != 0 {
                        let place = list.place(pieces.without(from).with(to, is_king));
                        if place.band == band {
                            forward.steps.push(Step::new(place.offset, bit_of(to), slides_on));
                            a_man_moves |= !is_king;
                        }
                        to = if flies { board.step(to, direction) & free } else { 0 };
                        slides_on = true;
                    }
                }
            }
            forward.end_row();
        }
        Steps { backward: a_man_moves.then(|| forward.reversed()), forward }
    }

    /// For each row, the rows with a step to it.
    pub fn backward(&self) -> &StepLists {
        self.backward.as_ref().unwrap_or(&self.forward)
    }
}
