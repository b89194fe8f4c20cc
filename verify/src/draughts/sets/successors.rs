//! What the quiet moves of a face are worth. A move of the mover's is the same move in every lane that leaves its way vacant, and
//! leads to one line of a face with the other side to move.

use super::band::Band;
use super::faces::Faces;
use super::grid::Grid;
use super::score::{self, NOT_LOSS, Scores};
use super::steps::{Step, Steps, Target};
use crate::draughts::without_a_move;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Face, Outcome, Slice, Wdl};
use std::any::Any;
use std::sync::Arc;

/// One move of a line, and what is read from the line that it leads to.
pub struct Move<'a, T> {
    replies: T,
    vacant: &'a [u64],
    /// All ones if it starts afresh, and zero if it passes over the end of the move before.
    is_first_step: u64,
}

/// Some moves of one line.
pub struct Moves<'a, T>(Vec<Move<'a, T>>);

impl<'a, T> Moves<'a, T> {
    #[inline(always)]
    pub fn new(steps: &[Step], waiters: &'a Band, replies: impl Fn(&Step) -> T) -> Self {
        let of_step = |step: &Step| Move {
            replies: replies(step),
            vacant: waiters.vacant(step.to.into()),
            is_first_step: if step.goes_further { 0 } else { u64::MAX },
        };
        Moves(steps.iter().map(of_step).collect())
    }

    /// Shows `visit` each move's replies, and the lanes of one word in which it can be played.
    #[inline(always)]
    pub fn for_each(&self, word: usize, mut visit: impl FnMut(&T, u64)) {
        let mut open = 0;
        for Move { replies, vacant, is_first_step } in &self.0 {
            open = (open | is_first_step) & vacant[word];
            visit(replies, open);
        }
    }
}

/// The quiet moves of a face, and the faces of other tiles that they lead to. Those have scores of `EXIT` words.
pub struct Successors<const EXIT: usize> {
    pub steps: Arc<Steps>,
    pub waiters: Arc<Band>,
    /// By [`Step::target`]. `None` stands for the tile's own reverse face.
    exits: Vec<Option<Arc<Grid<EXIT>>>>,
    without_a_move: Outcome,
}

/// What one word of a line is worth.
pub struct Worth<const N: usize> {
    pub scores: Scores<N>,
    /// The lanes in which that is too long for a table.
    pub too_long: u64,
    /// The lanes that a man's move wins.
    pub won_by_a_man: u64,
}

impl<const EXIT: usize> Successors<EXIT> {
    /// For a face with scores of `N` words. Unless that is `EXIT`, even a man's move within the tile is read from another table.
    pub fn new<const N: usize>(faces: &Faces, face: Face) -> Result<Self> {
        let Slice { mover, opponent } = face.slice;
        let steps = faces.steps(mover, face.bands[0])?;
        let waiters = faces.band(opponent, face.bands[1])?;
        let exit = |target: &Option<Target>| {
            let Some(Target { material, band }) = *target else {
                let mut lost = Grid::zeros(1, waiters.placements.len());
                lost.words.fill(score::all(without_a_move(faces.rules())));
                return Ok(Some(Arc::new(lost)));
            };
            let reply = Face { slice: Slice { mover: opponent, opponent: material }, bands: [face.bands[1], band] };
            (N != EXIT || reply != face.reversed()).then(|| faces.by_waiter(reply, material != mover)).transpose()
        };
        let exits = steps.targets.iter().map(exit).collect::<Result<_>>()?;
        Ok(Successors { steps, waiters, exits, without_a_move: without_a_move(faces.rules()) })
    }

    /// The men's moves of one of the mover's lines, where none stays in the tile.
    #[inline(always)]
    pub fn of_men(&self, line: usize) -> Moves<'_, &[Scores<EXIT>]> {
        Moves::new(self.steps.of_men(line), &self.waiters, |step| {
            self.exits[usize::from(step.target)]
                .as_deref()
                .map_or(&[][..], |replies| replies.line(step.offset as usize))
        })
    }

    /// A function from a word of one of the mover's lines to its worth. `reverse` is the tile's other face, by waiter.
    #[inline(always)]
    pub fn of_line<'a, const N: usize>(&'a self, line: usize, reverse: &'a Grid<N>) -> impl Fn(usize) -> Worth<N> + 'a {
        let own_tile = (reverse as &dyn Any).downcast_ref::<Grid<EXIT>>();
        let of_men = Moves::new(self.steps.of_men(line), &self.waiters, |step| {
            let replies = self.exits[usize::from(step.target)].as_deref().or(own_tile);
            replies.map_or(&[][..], |replies| replies.line(step.offset as usize))
        });
        let of_kings = Moves::new(self.steps.of_kings(line), &self.waiters, |step| reverse.line(step.offset as usize));
        move |word| {
            let mut can_move = 0;
            // No reply is better than this one.
            let mut worst = score::all(Outcome { wdl: Wdl::Win, plies: 0 });
            of_men.for_each(word, |replies, open| {
                can_move |= open;
                worst = score::worse(worst, score::widened(replies[word]), open);
            });
            let won_by_a_man = !worst[NOT_LOSS];
            of_kings.for_each(word, |replies, open| {
                can_move |= open;
                worst = score::worse(worst, replies[word], open);
            });
            let (worth, too_long) = score::before(worst);
            Worth { scores: score::select(can_move, worth, score::all(self.without_a_move)), too_long, won_by_a_man }
        }
    }
}
