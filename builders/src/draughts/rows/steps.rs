//! The quiet moves that stay inside a band. Each is the same for a whole row.

use super::route::bit_of;
use crate::Cpu;
use crate::cpu::vectorised;
use setrograde_formats::draughts::{AroundKings, AroundMen, Placements, band_of_men};
use setrograde_games::draughts::{Board, Colour, Rules, squares};

/// A man's quiet move forward, which is the same wherever the kings stand, unless one is on its way. Squares are sets.
#[derive(Clone, Copy)]
pub struct ManStep {
    pub from: u64,
    pub to: u64,
    pub crowns: bool,
}

impl ManStep {
    /// Those that some men leave each other room for.
    #[inline(always)]
    pub fn all(board: Board, men: u64) -> impl Iterator<Item = ManStep> {
        squares(board.forward(Colour::Black)).flat_map(move |direction| {
            squares(board.step(men, direction) & !men).map(|square| 1 << square).map(move |to| ManStep {
                from: board.step(to, direction + 2),
                to,
                crowns: to & board.far_row() != 0,
            })
        })
    }

    /// The band that these men are in after it. A man that is crowned leaves the list.
    #[inline(always)]
    pub fn band_after(self, list: &Placements, men: u64) -> Option<usize> {
        (!self.crowns).then(|| band_of_men(list, men ^ self.from | self.to))
    }
}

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
    #[inline(always)]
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
    /// Not needed where every step can be undone.
    backward: Option<StepLists>,
    /// Whether any is a man's move forward.
    pub has_men: bool,
}

vectorised! {
    /// The steps of a band, and whether any is a man's.
    fn list_steps(cpu, rules: &Rules, list: &Placements, band: usize, with_men: bool) -> (StepLists, bool) {
        let board = rules.board;
        let mut forward = StepLists::empty();
        let mut a_man_moves = false;
        let mut men = None;
        let mut around = AroundMen::new(list, 0);
        // The moves of these men that stay in the band, unless a king is in the way.
        let mut moves_of_men = Vec::new();
        for pieces in list.iter(band) {
            if men.replace(pieces.men) != Some(pieces.men) {
                if pieces.kings != 0 {
                    around = AroundMen::new(list, pieces.men);
                }
                moves_of_men.clear();
                if with_men {
                    let stays = |step: &ManStep| step.band_after(list, pieces.men) == Some(band);
                    moves_of_men.extend(ManStep::all(board, pieces.men).filter(stays));
                }
            }
            for &ManStep { from, to, .. } in moves_of_men.iter().filter(|step| step.to & pieces.kings == 0) {
                let place = list.place(pieces.without(from).with(to, false));
                forward.steps.push(Step::new(place.offset, bit_of(to), false));
                a_man_moves = true;
            }
            for direction in squares(board.sideways()) {
                for to in squares(board.step(pieces.men, direction) & !pieces.all()) {
                    let place = list.place(pieces.without(board.step(1 << to, direction ^ 2)).with(1 << to, false));
                    forward.steps.push(Step::new(place.offset, to, false));
                }
            }

            let slots: u64 = squares(pieces.kings).map(|king| around.slot(king)).sum();
            for king in squares(pieces.free_kings()) {
                let streak = pieces.streak.moves_of(1 << king) + 1;
                let others = AroundKings::new(&around, slots ^ around.slot(king));
                for direction in 0..4 {
                    let mut to = board.step(1 << king, direction) & !pieces.all();
                    let mut slides_on = false;
                    while to != 0 {
                        let row = others.offset(around.slot(bit_of(to)), streak);
                        forward.steps.push(Step::new(row, bit_of(to), slides_on));
                        to = if rules.flying_kings { board.step(to, direction) & !pieces.all() } else { 0 };
                        slides_on = true;
                    }
                }
            }
            forward.end_row();
        }
        (forward, a_man_moves)
    }
}

impl Steps {
    /// The steps that convert nothing, and the men's moves forward too unless those count as leaving the tile.
    pub fn new(cpu: Cpu, rules: &Rules, list: &Placements, band: usize, with_men: bool) -> Steps {
        let (forward, has_men) = list_steps(cpu, rules, list, band, with_men);
        Steps { backward: (has_men || list.streaks() > 1).then(|| forward.reversed()), forward, has_men }
    }

    /// For each row, the rows with a step to it.
    pub fn backward(&self) -> &StepLists {
        self.backward.as_ref().unwrap_or(&self.forward)
    }
}
