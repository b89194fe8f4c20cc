//! The needs of the idle count. After round n, the wins and losses that are still *pending* are those that need over n plies.

use super::layers::Of;
use super::{Checked, Side};
use crate::draughts::sets::faces::Faces;
use crate::draughts::sets::grid::{Changes, Grid};
use crate::draughts::sets::score::{DISTANCES, NOT_LOSS, VALUES, WIN};
use crate::draughts::sets::successors::{Moves, Successors};
use setrograde_formats::Result;

/// One face. Its grids are by mover.
struct Countdown {
    successors: Successors<VALUES>,
    wins: Grid<1>,
    pending: Grid<1>,
    /// The wins and losses whose captures and men's moves are as they must be: for a win, one of them wins, and for a loss all lose.
    ready: Grid<1>,
    /// Those with a capture.
    forced: Grid<1>,
}

impl Countdown {
    /// Before the first round, when all are pending but those with no move.
    fn new(faces: &Faces, side: &Side) -> Result<Countdown> {
        let successors = Successors::new::<DISTANCES>(faces, side.face)?;
        let [movers, waiters] = faces.bands(side.face)?;
        let values = side.values.transposed();
        let quiet = side.quiet.transposed();
        let mut ready = quiet.clone();
        let mut pending = quiet.clone();
        for (line, &mover) in movers.placements.iter().enumerate() {
            (faces.go_on)()?;
            let of_men = successors.of_men(line);
            let of_kings = Moves::new(successors.steps.of_kings(line), &waiters, |_| ());
            let words = ready.line_mut(line).iter_mut().zip(pending.line_mut(line)).zip(values.line(line));
            for (word, (([ready], [pending]), scores)) in words.enumerate() {
                let captures = waiters.legal(mover, word) & !*ready;
                let mut can_move = captures;
                let mut a_man_wins = 0;
                let mut a_man_saves = 0;
                of_men.for_each(word, |replies, open| {
                    can_move |= open;
                    a_man_wins |= open & !replies[word][NOT_LOSS];
                    a_man_saves |= open & !replies[word][WIN];
                });
                let decisive = (*pending | captures) & (scores[WIN] | !scores[NOT_LOSS]);
                if decisive & !can_move != 0 {
                    of_kings.for_each(word, |(), open| can_move |= open);
                }
                *pending = decisive & can_move;
                *ready = scores[WIN] & a_man_wins | !scores[WIN] & !a_man_saves;
            }
        }
        let forced = pending.zip(&quiet, |[pending], [quiet]| [pending & !quiet]);
        Ok(Countdown { successors, wins: values.map(|scores| [scores[WIN]]), pending, ready, forced })
    }

    /// One round. `replies` are the values of the tile's other face and what was pending there, by waiter.
    fn advance(&mut self, faces: &Faces, replies: &Grid<VALUES>, pending_replies: &Grid<1>) -> Result<Changes> {
        let Countdown { successors, wins, pending, ready, forced } = self;
        let (successors, wins, ready, forced) = (&*successors, &*wins, &*ready, &*forced);
        pending.rewrite(faces.go_on, |line, pending| {
            if pending.as_flattened().iter().fold(0, |any, pending| any | pending) == 0 {
                return None;
            }
            let moves = Moves::new(successors.steps.of_kings(line), &successors.waiters, |step| {
                (replies.line(step.offset as usize), pending_replies.line(step.offset as usize))
            });
            let [wins, ready, forced] = [wins, ready, forced].map(|grid| grid.line(line));
            Some(move |word: usize, [pending]: [u64; 1]| {
                let [wins, ready, forced] = [wins, ready, forced].map(|line| line[word][0]);
                let pending = pending & !forced & !(wins & ready);
                if pending == 0 {
                    return [0];
                }
                let mut a_king_wins = 0;
                let mut a_king_holds_out = 0;
                moves.for_each(word, |(replies, pending_replies), open| {
                    let [is_pending] = pending_replies[word];
                    a_king_wins |= open & !is_pending & !replies[word][NOT_LOSS];
                    a_king_holds_out |= open & (is_pending | !replies[word][WIN]);
                });
                [pending & (wins & !a_king_wins | !wins & (a_king_holds_out | !ready))]
            })
        })
    }
}

/// Checks the marks of a tile. Returns the positions of each face that the idle rule curses, by waiter.
pub(super) fn check(faces: &Faces, sides: &[Side]) -> Checked<Vec<Grid<1>>> {
    let scale = faces.unsaved.id.idle_scale();
    let mut countdowns = sides.iter().map(|side| Countdown::new(faces, side)).collect::<Result<Vec<_>>>()?;
    let mut pending: Vec<Grid<1>> = countdowns.iter().map(|countdown| countdown.pending.transposed()).collect();
    let quiet_wins = |side: &Side| side.values.zip(&side.quiet, |scores, [quiet]| [scores[WIN] & quiet]);
    let mut above_the_last: Vec<Grid<1>> = sides.iter().map(quiet_wins).collect();
    // Where the game has no idle rule, a cursed win has no marks. The curses themselves are checked later.
    if faces.unsaved.id.variant().idle_rule().is_none() {
        for (wins, side) in above_the_last.iter_mut().zip(sides) {
            *wins = wins.zip(&side.stored.cursed()?, |[wins], cursed| [wins & !cursed[WIN]]);
        }
    }
    let mut marks = scale.marks().enumerate().peekable();
    let mut has_changed = true;
    for ply in 1..=scale.limit {
        let mark =
            marks.next_if(|&(_, mark)| mark == ply).filter(|_| above_the_last.iter().any(|wins| wins.count() > 0));
        let before = mark.map(|_| pending.clone());
        if has_changed {
            let mut changes = Vec::new();
            for (number, countdown) in countdowns.iter_mut().enumerate() {
                let reverse = sides.len() - 1 - number;
                changes.push(countdown.advance(faces, &sides[reverse].values, &pending[reverse])?);
            }
            has_changed = changes.iter().any(Changes::any);
            for ((countdown, changes), pending) in countdowns.iter().zip(&changes).zip(&mut pending) {
                countdown.pending.transpose_changes(changes, pending);
            }
        }
        let Some((mark, before)) = mark.zip(before) else { continue };
        for (number, wins) in above_the_last.iter_mut().enumerate() {
            let needs = pending[number].zip(&before[number], |[above], [at_least]| [above, at_least]);
            sides[number].stored.check_mark(Of::Idle, mark, wins, &needs)?;
            *wins = wins.zip(&pending[number], |[wins], [above]| [wins & above]);
        }
    }
    Ok(pending)
}
