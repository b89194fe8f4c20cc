//! The best capture of one placement against a whole band of the opponent's.
//!
//! Every jump that the mover's pieces leave room for is tried, whatever the opponent has. Masks then keep it to the
//! columns in which it is possible. A multiple jump recurses on ever shorter rows, the [`Views`]: those of the opponent
//! less the pieces jumped so far.
//!
//! # Example
//!
//! In checkers the mover has a man on 10, and the opponent two men: a row of 378 columns. To try the jump over 15:
//!
//! 1. Go to the row of one man, with the mover on 19. Each column there stands for "15 and this one".
//! 2. Try the jumps from 19. They are possible where the man is on 23 or 24, and take the last piece.
//! 3. In the other columns the move ends. Their scores are a row of a finished table.
//! 4. Spread that row back into the 27 columns that have a man on 15, less the one that has a man on 19 too.
//!
//! | The opponent's men | What the column gets |
//! |---|---|
//! | 15, 23 | A win, from step 2 |
//! | 15, 30 | The score of moving to 19 against a man on 30, from step 3 |
//! | 15, 19 | No capture |
//! | 14, 15 | The better of this jump and the one over 14 |
//!
//! The plain twin, which plays each position's captures by the rules' own generator, is in `captures/plain.rs`.

#[cfg(test)]
mod plain;

use super::landings::{Landing, Landings};
use super::replies::Replies;
use super::route::{Jump, NO_PRECEDENCE, Route, bit_of};
use super::score::{Choice, last_move};
use super::setback::Attempt;
use super::views::{Link, View, Views};
use crate::draughts::bits::or_into;
use setrograde_games::draughts::{Pieces, Rules, squares};

/// Finds captures against one band, ranked by `K` words of precedence and then by `N` words of score.
pub struct Captures<'a, const K: usize, const N: usize> {
    rules: &'a Rules,
    views: Views<'a>,
    pub replies: Replies<'a, N>,
    landings: Landings<Choice<K, N>>,
    /// Buffers that the recursion has finished with.
    spare_rows: Vec<Vec<Choice<K, N>>>,
    spare_masks: Vec<Vec<u64>>,
    /// How many jumps have been tried on a row.
    pub operations: u64,
}

impl<'a, const K: usize, const N: usize> Captures<'a, K, N> {
    pub fn new(rules: &'a Rules, views: Views<'a>, replies: Replies<'a, N>) -> Self {
        Captures {
            rules,
            views,
            replies,
            landings: Landings::new(),
            spare_rows: Vec::new(),
            spare_masks: Vec::new(),
            operations: 0,
        }
    }

    /// Fills `best` with the best capture in each column. Columns that overlap the pieces get any value.
    pub fn best(&mut self, pieces: Pieces, best: &mut [Choice<K, N>]) -> Attempt {
        best.fill(Choice::NONE);
        self.landings.start_row(pieces.men);
        for square in squares(pieces.all()) {
            self.jump_on(Views::BAND, &Route::start(pieces, 1 << square), best)?;
        }
        Ok(())
    }

    /// Offers `best`, a row of this view, every way to finish with at least one more jump.
    #[inline(always)]
    fn jump_on(&mut self, view: usize, route: &Route, best: &mut [Choice<K, N>]) -> Attempt {
        let View { material, columns, .. } = &self.views[view];
        let Some(lone) = &columns.lone else { return self.jump_among_many(view, route, best) };
        let takes_king = material.kings == 1;
        if route.may_take(self.rules, takes_king) {
            let can_take = lone.can_take(self.rules, route);
            best[0].improve(&Self::taking_last(self.rules, route, takes_king), can_take);
            best[0].exists |= can_take;
            self.operations += 1;
        }
        Ok(())
    }

    /// What it is worth to go on and take the opponent's last piece.
    #[inline(always)]
    fn taking_last(rules: &Rules, route: &Route, takes_king: bool) -> Choice<K, N> {
        Choice { exists: 0, precedence: route.taking(takes_king).precedence(rules), score: last_move(rules.giveaway) }
    }

    /// Tries each square that the next piece taken could be on, as a man and as a king.
    fn jump_among_many(&mut self, view: usize, route: &Route, best: &mut [Choice<K, N>]) -> Attempt {
        let rules = self.rules;
        for direction in squares(route.directions(rules)) {
            let mut passed = 0;
            let mut over = route.step(rules, route.at, direction);
            while let landing @ 1.. = route.step(rules, over, direction) {
                for takes_king in [false, true] {
                    if route.may_take(rules, takes_king)
                        && let Some(link) = self.views.link(view, bit_of(over), takes_king)?
                    {
                        self.jump(link, route, &Jump { direction, passed, over, takes_king, landing }, best)?;
                    }
                }
                if !route.flies(rules) {
                    break;
                }
                passed |= over;
                over = landing;
            }
        }
        Ok(())
    }

    /// Offers `best` every way to finish that starts with this jump.
    #[inline(always)]
    fn jump(&mut self, link: Link, route: &Route, jump: &Jump, best: &mut [Choice<K, N>]) -> Attempt {
        self.operations += 1;
        // Most smaller rows are one word, and the compiler makes much of knowing that.
        if self.views[link.smaller].words.len() == 1 {
            return self.jump_by_way_of(&mut [Choice::NONE], link, route, jump, best);
        }
        let mut after = self.empty_row(link.smaller);
        self.jump_by_way_of(&mut after, link, route, jump, best)?;
        self.spare_rows.push(after);
        Ok(())
    }

    /// As [`jump`](Self::jump). `after` is an empty row of what is left, for how the move best goes on.
    #[inline(always)]
    fn jump_by_way_of(
        &mut self,
        after: &mut [Choice<K, N>],
        link: Link,
        route: &Route,
        jump: &Jump,
        best: &mut [Choice<K, N>],
    ) -> Attempt {
        let is_shared = route.flies(self.rules) && route.taken == 0;
        let shared = is_shared.then(|| Landing::new(route, jump));
        let is_known = shared.is_some_and(|landing| self.landings.recall(landing, after));
        if !is_known {
            self.land(link.smaller, &route.after(self.rules, jump), jump.direction, after)?;
            if let Some(landing) = shared {
                self.landings.remember(landing, after);
            }
        }

        // That holds unless another piece is in the way, which is quicker to see in the smaller row.
        let smaller = &self.views[link.smaller];
        for (after, on_landing) in after.iter_mut().zip(smaller.occupied(bit_of(jump.landing))) {
            after.exists = !on_landing;
        }
        for square in squares(jump.passed) {
            after.iter_mut().zip(smaller.occupied(square)).for_each(|(after, occupied)| after.exists &= !occupied);
        }
        self.views.segments.spread(link.pairing, after, best);
        Ok(())
    }

    /// Fills `best` with the best way to finish after a jump in this direction. `route` is just behind the piece taken.
    #[inline(never)]
    fn land(&mut self, view: usize, route: &Route, direction: usize, best: &mut [Choice<K, N>]) -> Attempt {
        if route.flies(self.rules) && self.views[view].columns.lone.is_some() {
            return self.fly_before_last(view, route, direction).map(|choice| best[0] = choice);
        }
        self.jump_on(view, &route.going_on(self.rules), best)?;
        if route.flies(self.rules) {
            self.land_further(view, route, direction, best)
        } else {
            self.stop(view, route, None, best)
        }
    }

    /// A flying king may land on any free square behind the piece. If it can jump again from one of them it must, so
    /// all the jumps are offered before any stop. The caller has offered those from the first square.
    #[inline(always)]
    fn land_further(&mut self, view: usize, route: &Route, direction: usize, best: &mut [Choice<K, N>]) -> Attempt {
        let rules = self.rules;
        // The columns with a piece on the way to the square in hand, or on it.
        let mut cut_off = self.spare_masks.pop().unwrap_or_default();

        cut_off.clear();
        cut_off.resize(best.len(), 0);
        let mut at = route.step(rules, route.at, direction);
        while at != 0 {
            or_into(&mut cut_off, self.views[view].occupied(bit_of(at)));
            let mut onward = self.empty_row(view);
            self.jump_on(view, &route.moved_to(at), &mut onward)?;
            for ((best, onward), cut_off) in best.iter_mut().zip(&onward).zip(&cut_off) {
                best.improve(onward, !cut_off);
                best.exists |= onward.exists & !cut_off;
            }
            self.spare_rows.push(onward);
            at = route.step(rules, at, direction);
        }

        cut_off.fill(0);
        let mut at = route.at;
        while at != 0 {
            or_into(&mut cut_off, self.views[view].occupied(bit_of(at)));
            self.stop(view, &route.moved_to(at), Some(&cut_off), best)?;
            at = route.next_stop(rules, at, direction);
        }
        self.spare_masks.push(cut_off);
        Ok(())
    }

    /// As [`land`](Self::land), for a flying king that leaves the opponent one piece. The rows are then single words.
    #[inline(always)]
    fn fly_before_last(&mut self, view: usize, route: &Route, direction: usize) -> Attempt<Choice<K, N>> {
        let rules = self.rules;
        let View { material, columns, .. } = &self.views[view];
        let mut best_stop = Choice::<NO_PRECEDENCE, N>::NONE;
        let mut can_take = 0;
        let mut cut_off = 0;
        let mut route = *route;
        let mut may_stop = true;
        while route.at != 0 {
            let square = bit_of(route.at);
            cut_off |= columns.occupied(square, &(0..1))[0];
            can_take |= columns.lone.as_ref().map_or(0, |lone| lone.can_take(rules, &route)) & !cut_off;
            if may_stop {
                let ending = self.replies.locate_capture(route.ending(rules), square);
                let score = self.replies.row(ending, columns, 0)?[0];
                best_stop.improve(&Choice { exists: 0, precedence: [], score }, !cut_off);
            }
            may_stop = route.stops_anywhere(rules);
            route.at = route.step(rules, route.at, direction);
            self.operations += 1;
        }
        let stopping = Choice { exists: 0, precedence: route.precedence(rules), score: best_stop.score };
        let mut best = stopping.map(|word| word & !can_take);
        best.improve(&Self::taking_last(rules, &route, material.kings == 1), can_take);
        Ok(best)
    }

    /// Offers the end of the move to the columns that have no further jump and are not cut off.
    #[inline(always)]
    fn stop(&mut self, view: usize, route: &Route, cut_off: Option<&[u64]>, best: &mut [Choice<K, N>]) -> Attempt {
        let precedence = route.precedence(self.rules);
        let View { columns, words, .. } = &self.views[view];
        let ending = self.replies.locate_capture(route.ending(self.rules), bit_of(route.at));
        self.replies.read(ending, columns, words, |first, scores| {
            for (word, (best, &score)) in (first..).zip(best[first..].iter_mut().zip(scores)) {
                let may_stop = !best.exists & !cut_off.map_or(0, |cut_off| cut_off[word]);
                best.improve(&Choice { exists: 0, precedence, score }, may_stop);
            }
        })
    }

    /// A row of a view, with no capture in any column.
    #[inline(always)]
    fn empty_row(&mut self, view: usize) -> Vec<Choice<K, N>> {
        let mut row = self.spare_rows.pop().unwrap_or_default();
        row.clear();
        row.resize(self.views[view].words.len(), Choice::NONE);
        row
    }
}
