//! The quiet moves of each placement in a band, if the other side has no piece in the way.

use setrograde_formats::Result;
use setrograde_formats::draughts::{Lists, Material, Place};
use setrograde_games::draughts::{Colour, Crowning, Pieces, Rules, squares};

/// A band that moves lead to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Target {
    pub material: Material,
    pub band: usize,
}

#[derive(Clone, Copy)]
pub struct Step {
    /// The new placement's offset in its band.
    pub offset: u32,
    /// For a man's move, the number of its [`Target`]. A king's stays in the band.
    pub target: u16,
    /// The square where it ends.
    pub to: u8,
    /// Whether a flying king passes over the end of the step before.
    pub goes_further: bool,
}

pub struct Steps {
    /// `None` stands for the end of the game, where to crown a man wins it.
    pub targets: Vec<Option<Target>>,
    steps: Vec<Step>,
    /// For each placement, where its men's moves start, and then its kings'. A man's step sideways can be undone, and so
    /// counts as a king's.
    starts: Vec<usize>,
}

impl Steps {
    pub fn new(rules: &Rules, lists: &Lists, placements: &[Pieces]) -> Result<Steps> {
        let mut all = Steps { targets: Vec::new(), steps: Vec::new(), starts: vec![0] };
        for &pieces in placements {
            let next = |square, direction| rules.board.step(square, direction) & !pieces.all();
            for from in squares(pieces.men).map(|square| 1 << square) {
                for to in squares(rules.board.forward(Colour::Black))
                    .map(|direction| next(from, direction))
                    .filter(|&to| to != 0)
                {
                    let crowns = to & rules.board.far_row() != 0;
                    all.add_man(rules, lists, pieces.without(from).with(to, crowns), to)?;
                }
            }
            all.starts.push(all.steps.len());

            let list = lists.of(Material::of(pieces))?;
            for from in squares(pieces.men | pieces.free_kings()).map(|square| 1 << square) {
                let is_king = pieces.kings & from != 0;
                for direction in squares(if is_king { 0b1111 } else { rules.board.sideways() }) {
                    let mut to = next(from, direction);
                    let mut goes_further = false;
                    while to != 0 {
                        let after = match is_king {
                            true => pieces.after_kings_step(rules.board, from, to),
                            false => pieces.without(from).with(to, false),
                        };
                        let offset = list.place(after).offset as u32;
                        all.steps.push(Step { offset, target: 0, to: to.trailing_zeros() as u8, goes_further });
                        to = if is_king && rules.flying_kings { next(to, direction) } else { 0 };
                        goes_further = true;
                    }
                }
            }
            all.starts.push(all.steps.len());
        }
        all.steps.shrink_to_fit();
        Ok(all)
    }

    fn add_man(&mut self, rules: &Rules, lists: &Lists, after: Pieces, to: u64) -> Result<()> {
        let material = Material::of(after);
        let wins = material.kings > 0 && rules.crowning == Crowning::Wins;
        let place = if wins { Place { band: 0, offset: 0 } } else { lists.of(material)?.place(after) };
        let target = (!wins).then_some(Target { material, band: place.band });
        let number = self.targets.iter().rposition(|&known| known == target).unwrap_or_else(|| {
            self.targets.push(target);
            self.targets.len() - 1
        });
        let to = to.trailing_zeros() as u8;
        self.steps.push(Step { offset: place.offset as u32, target: number as u16, to, goes_further: false });
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.steps[..]) + size_of_val(&self.starts[..])
    }

    #[inline(always)]
    pub fn of_men(&self, offset: usize) -> &[Step] {
        &self.steps[self.starts[2 * offset]..self.starts[2 * offset + 1]]
    }

    #[inline(always)]
    pub fn of_kings(&self, offset: usize) -> &[Step] {
        &self.steps[self.starts[2 * offset + 1]..self.starts[2 * offset + 2]]
    }
}
