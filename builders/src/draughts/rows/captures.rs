//! The best capture of [some placements](super::movers) against a whole band of the opponent's.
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
use super::movers::{self, MOST_ROWS, Movers};
use super::replies::{Replies, ask_for};
use super::route::{Jump, Route, bit_of};
use super::score::{Choice, last_move};
use super::setback::Attempt;
use super::sheet::Sheet;
use super::spread::Offer;
use super::views::{Link, View, Views};
use crate::draughts::bits::or_into;
use setrograde_games::draughts::{Pieces, Rules, squares};

/// The rows in hand take about so much memory, to stay in the processor's cache, unless that would be too few to share the work.
const BYTES_IN_HAND: usize = 128 << 10;
const LEAST_ROWS: usize = 12;

/// Finds captures against one band, ranked by `K` words of precedence and then by `N` words of score.
pub struct Captures<'a, const K: usize, const N: usize> {
    rules: &'a Rules,
    views: Views<'a>,
    pub replies: Replies<'a, N>,
    movers: Movers,
    landings: Landings<Choice<K, N>>,
    /// Buffers that the recursion has finished with.
    spare_sheets: Vec<Sheet<K, N>>,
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
            movers: Movers::new(rules.board),
            landings: Landings::new(),
            spare_sheets: Vec::new(),
            spare_masks: Vec::new(),
            operations: 0,
        }
    }

    /// How many placements [`best`](Self::best) should be given at a time.
    pub fn rows_at_a_time(&self) -> usize {
        let bytes_a_row = self.views[Views::BAND].words.len() * size_of::<Choice<K, N>>();
        (BYTES_IN_HAND / bytes_a_row).clamp(LEAST_ROWS, MOST_ROWS)
    }

    /// Offers `best`, which has a row for each placement, every capture. Columns that overlap the pieces get any value.
    pub fn best(&mut self, placements: &[Pieces], best: &mut Sheet<K, N>) -> Attempt {
        self.landings.start_rows(placements.first().map_or(0, |pieces| pieces.men));
        let holding = movers::holding(placements);
        for (square, kinds) in holding.iter().enumerate() {
            for (&rows, is_king) in kinds.iter().zip([false, true]).filter(|&(&rows, _)| rows != 0) {
                let route = Route::start(rows, 1 << square, is_king);
                self.movers.start(placements, &holding, &route);
                self.jump_on(Views::BAND, &route, best)?;
            }
        }
        Ok(())
    }

    /// Offers `best`, the rows of this view, every way to finish with at least one more jump.
    #[inline(always)]
    fn jump_on(&mut self, view: usize, route: &Route, best: &mut Sheet<K, N>) -> Attempt {
        let View { material, columns, .. } = &self.views[view];
        let Some(lone) = &columns.lone else { return self.jump_among_many(view, route, best) };
        let takes_king = material.kings == 1;
        if route.may_take(self.rules, takes_king) {
            let taking_last = Self::taking_last(self.rules, route, takes_king);
            let best = best.words_mut(0);
            for row in squares(route.rows) {
                let can_take = lone.can_take(self.rules, route, self.movers.rest(row).all());
                best[row].improve(&taking_last, can_take);
                best[row].exists |= can_take;
                self.operations += 1;
            }
        }
        Ok(())
    }

    /// What it is worth to go on and take the opponent's last piece.
    #[inline(always)]
    fn taking_last(rules: &Rules, route: &Route, takes_king: bool) -> Choice<K, N> {
        Choice { exists: 0, precedence: route.taking(takes_king).precedence(rules), score: last_move(rules.giveaway) }
    }

    /// Tries each square that the next piece taken could be on, as a man and as a king.
    fn jump_among_many(&mut self, view: usize, route: &Route, best: &mut Sheet<K, N>) -> Attempt {
        let rules = self.rules;
        for direction in squares(route.directions(rules)) {
            let mut passed = 0;
            let mut next = self.movers.stepped(rules, route, direction);
            while let Some(Route { at: over, .. }) = next
                && let Some(behind) = next.and_then(|on_piece| self.movers.stepped(rules, &on_piece, direction))
            {
                for takes_king in [false, true] {
                    if route.may_take(rules, takes_king)
                        && let Some(link) = self.views.link(view, bit_of(over), takes_king)?
                    {
                        let jump = Jump { rows: behind.rows, direction, passed, over, takes_king, landing: behind.at };
                        self.jump(link, route, &jump, best)?;
                    }
                }
                passed |= over;
                next = route.flies(rules).then_some(behind);
            }
        }
        Ok(())
    }

    /// Offers `best` every way to finish that starts with this jump.
    #[inline(always)]
    fn jump(&mut self, link: Link, route: &Route, jump: &Jump, best: &mut Sheet<K, N>) -> Attempt {
        self.operations += u64::from(jump.rows.count_ones());
        // The rows of what is left, for how the move best goes on.
        let mut after = self.empty_sheet(link.smaller, best.height(), jump.rows);
        if route.flies(self.rules) && route.taken == 0 {
            self.land_or_recall(link.smaller, route, jump, &mut after)?;
        } else {
            self.land(link.smaller, &route.after(self.rules, jump), jump.direction, &mut after)?;
        }

        // That holds unless another piece is in the way, which is quicker to see in the smaller row.
        let smaller = &self.views[link.smaller];
        let mut allowed = self.spare_masks.pop().unwrap_or_default();
        allowed.clear();
        allowed.extend(smaller.occupied(bit_of(jump.landing)).iter().map(|occupied| !occupied));
        for square in squares(jump.passed) {
            allowed.iter_mut().zip(smaller.occupied(square)).for_each(|(allowed, occupied)| *allowed &= !occupied);
        }
        self.views.segments.spread(link.pairing, &Offer { smaller: &after, rows: jump.rows, allowed: &allowed }, best);
        self.spare_masks.push(allowed);
        self.spare_sheets.push(after);
        Ok(())
    }

    /// As [`land`](Self::land), for a flying king's first jump, which another row may have made already.
    fn land_or_recall(&mut self, view: usize, route: &Route, jump: &Jump, best: &mut Sheet<K, N>) -> Attempt {
        let mut rows = 0;
        for row in squares(jump.rows) {
            match self.landings.recall(Landing::new(self.movers.rest(row), jump)) {
                Some(known) => best.set_row(row, known),
                None => rows |= 1 << row,
            }
        }
        if rows != 0 {
            self.land(view, &route.after(self.rules, &Jump { rows, ..*jump }), jump.direction, best)?;
        }
        for row in squares(rows) {
            self.landings.remember(Landing::new(self.movers.rest(row), jump), best.row(row).copied());
        }
        Ok(())
    }

    /// Fills `best` with the best way to finish after a jump in this direction. `route` is just behind the piece taken.
    #[inline(never)]
    fn land(&mut self, view: usize, route: &Route, direction: usize, best: &mut Sheet<K, N>) -> Attempt {
        if route.flies(self.rules) && self.views[view].columns.lone.is_some() {
            return self.fly_before_last(view, route, direction, best);
        }
        // The scores of a stop come from memory while the further jumps are tried. A single word is mostly at hand,
        // and a flying king has too many stops.
        let View { columns, words, .. } = &self.views[view];
        if columns.lone.is_none() && !route.flies(self.rules) {
            let endings = self.movers.endings(self.rules, route, &self.replies);
            self.replies.read(endings, route.rows, columns, words, |_, _, scores| ask_for(scores, 0))?;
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
    fn land_further(&mut self, view: usize, route: &Route, direction: usize, best: &mut Sheet<K, N>) -> Attempt {
        let rules = self.rules;
        // The columns with a piece on the way to the square in hand, or on it.
        let mut cut_off = self.spare_masks.pop().unwrap_or_default();

        cut_off.clear();
        cut_off.resize(self.views[view].words.len(), 0);
        let mut here = *route;
        while let Some(further) = self.movers.stepped(rules, &here, direction) {
            here = further;
            or_into(&mut cut_off, self.views[view].occupied(bit_of(here.at)));
            let mut onward = self.empty_sheet(view, best.height(), here.rows);
            self.jump_on(view, &here, &mut onward)?;
            for (word, cut_off) in cut_off.iter().enumerate() {
                let onward = onward.words(word);
                let best = best.words_mut(word);
                for row in squares(here.rows) {
                    best[row].improve(&onward[row], !cut_off);
                    best[row].exists |= onward[row].exists & !cut_off;
                }
            }
            self.spare_sheets.push(onward);
        }

        cut_off.fill(0);
        let mut next = Some(*route);
        while let Some(here) = next {
            or_into(&mut cut_off, self.views[view].occupied(bit_of(here.at)));
            self.stop(view, &here, Some(&cut_off), best)?;
            next = self.movers.stepped(rules, &here, direction).filter(|_| route.stops_anywhere(rules));
        }
        self.spare_masks.push(cut_off);
        Ok(())
    }

    /// As [`land`](Self::land), for a flying king that leaves the opponent one piece. The rows are then single words.
    #[inline(always)]
    fn fly_before_last(&mut self, view: usize, route: &Route, direction: usize, best: &mut Sheet<K, N>) -> Attempt {
        let rules = self.rules;
        let View { material, columns, .. } = &self.views[view];
        let Some(lone) = &columns.lone else { return Ok(()) };
        let precedence = route.precedence(rules);
        // Until the end, each row has its best stop, and where it can take the piece instead.
        let best = best.words_mut(0);
        let mut cut_off = 0;
        let mut next = Some(*route);
        while let Some(here) = next {
            cut_off |= columns.occupied(bit_of(here.at), &(0..1))[0];
            for row in squares(here.rows) {
                best[row].exists |= lone.can_take(rules, &here, self.movers.rest(row).all()) & !cut_off;
                self.operations += 1;
            }
            if here.at == route.at || route.stops_anywhere(rules) {
                let endings = self.movers.endings(rules, &here, &self.replies);
                self.replies.read(endings, here.rows, columns, &(0..1), |row, _, scores| {
                    best[row].improve(&Choice { exists: 0, precedence, score: scores[0] }, !cut_off);
                })?;
            }
            next = self.movers.stepped(rules, &here, direction);
        }
        let taking_last = Self::taking_last(rules, route, material.kings == 1);
        for row in squares(route.rows) {
            let can_take = best[row].exists;
            best[row] = best[row].map(|word| word & !can_take);
            best[row].improve(&taking_last, can_take);
        }
        Ok(())
    }

    /// Offers the end of the move to the columns that have no further jump and are not cut off.
    #[inline(always)]
    fn stop(&mut self, view: usize, route: &Route, cut_off: Option<&[u64]>, best: &mut Sheet<K, N>) -> Attempt {
        let precedence = route.precedence(self.rules);
        let View { columns, words, .. } = &self.views[view];
        let endings = self.movers.endings(self.rules, route, &self.replies);
        self.replies.read(endings, route.rows, columns, words, |row, first, scores| {
            for (word, &score) in (first..).zip(scores) {
                let best = best.at(row, word);
                let may_stop = !best.exists & !cut_off.map_or(0, |cut_off| cut_off[word]);
                best.improve(&Choice { exists: 0, precedence, score }, may_stop);
            }
        })
    }

    /// So many rows of a view, of which a set has no capture in any column.
    #[inline(always)]
    fn empty_sheet(&mut self, view: usize, height: usize, rows: u64) -> Sheet<K, N> {
        let mut sheet = self.spare_sheets.pop().unwrap_or_default();
        sheet.start(height, self.views[view].words.len(), rows);
        sheet
    }
}
