//! The best capture of one placement against a whole band of the opponent's. A multiple jump recurses on ever shorter
//! rows: those of the opponent less the pieces jumped so far.

use super::Solver;
use super::columns::Columns;
use super::landings::{Landings, key};
use super::replies::Replies;
use super::score::{Choice, last_capture};
use super::spread::{Segment, pair_up, spread};
use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::draughts::Material;
use setrograde_games::draughts::{self, Crowning, Pieces, Rules, squares};
use std::ops::Range;
use std::sync::Arc;

const UNKNOWN: u32 = u32::MAX;
const NO_LINK: u32 = u32::MAX - 1;

/// Some words of the row of one material.
struct View {
    material: Material,
    columns: Arc<Columns>,
    words: Range<usize>,
    /// For each square, and man or king on it: the place in `links` of taking that piece.
    links: [[u32; 2]; 64],
}

impl View {
    fn new(words: Range<usize>, columns: Arc<Columns>) -> View {
        View { material: columns.list.material(), columns, words, links: [[UNKNOWN; 2]; 64] }
    }
}

/// From a view to the one that is left when a certain piece is taken.
#[derive(Clone)]
struct Link {
    view: usize,
    segments: Range<usize>,
}

/// A capture so far.
#[derive(Clone, Copy)]
struct Route {
    /// The mover's other pieces.
    rest: Pieces,
    /// Those, and the pieces jumped, which stay until the move ends.
    blocked: u64,
    at: u64,
    is_king: bool,
    starts_as_king: bool,
    taken: u32,
    /// A bit for each piece taken, set for a king, the last lowest.
    kings: u32,
}

impl Route {
    #[inline(always)]
    fn taking(&self, king: bool) -> Route {
        Route { taken: self.taken + 1, kings: self.kings << 1 | u32::from(king), ..*self }
    }
}

pub struct Captures<'a, const K: usize, const N: usize> {
    solver: &'a Solver<'a>,
    rules: &'static Rules,
    pub replies: Replies<'a, N>,
    views: Vec<View>,
    view_of: FxHashMap<(Material, usize, usize), usize>,
    links: Vec<Link>,
    segments: Vec<Segment>,
    landings: Landings<Choice<K, N>>,
    spare_rows: Vec<Vec<Choice<K, N>>>,
    spare_masks: Vec<Vec<u64>>,
    /// How many jumps have been tried on a row.
    pub operations: u64,
}

impl<'a, const K: usize, const N: usize> Captures<'a, K, N> {
    pub fn new(solver: &'a Solver<'a>, replies: Replies<'a, N>, columns: Arc<Columns>, band: usize) -> Self {
        let views = vec![View::new(columns.band(band), columns)];
        let (view_of, links, segments, spare_rows, spare_masks, operations) = Default::default();
        let (rules, landings) = (solver.variant().rules(), Landings::new());
        Captures {
            solver,
            rules,
            replies,
            views,
            view_of,
            links,
            segments,
            landings,
            spare_rows,
            spare_masks,
            operations,
        }
    }

    /// Fills `best` with the best capture in each column. Columns that overlap the pieces get any value.
    pub fn best(&mut self, pieces: Pieces, best: &mut [Choice<K, N>]) -> Result<()> {
        best.fill(Choice::NONE);
        self.landings.start_row(pieces.men);
        for at in squares(pieces.all()).map(|square| 1 << square) {
            let (rest, is_king) = (pieces.without(at), pieces.kings & at != 0);
            let route = Route { rest, blocked: rest.all(), at, is_king, starts_as_king: is_king, taken: 0, kings: 0 };
            self.jump_on(0, &route, best)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn link(&mut self, view: usize, square: usize, is_king: bool) -> Result<Option<Link>> {
        let mut known = self.views[view].links[square][usize::from(is_king)];
        if known == UNKNOWN {
            known = self.make_link(view, square, is_king)?;
            self.views[view].links[square][usize::from(is_king)] = known;
        }
        Ok(self.links.get(known as usize).cloned())
    }

    #[inline(never)]
    fn make_link(&mut self, view: usize, square: usize, is_king: bool) -> Result<u32> {
        let (columns, words) = (self.views[view].columns.clone(), self.views[view].words.clone());
        let holding = || words.clone().map(|word| (word, columns.holding(square, is_king, word)));
        let ends = holding().find(|word| word.1 != 0).zip(holding().rfind(|word| word.1 != 0));
        let (Some(material), Some((first, last))) = (columns.list.material().without(is_king), ends) else {
            return Ok(NO_LINK);
        };
        let smaller = self.solver.columns(material)?;
        let left_of =
            |column: usize| smaller.column(columns.pieces(column).without(self.rules.board.turn(1 << square)));
        let (first, last) =
            (left_of(64 * first.0 + first.1.trailing_zeros() as usize), left_of(64 * last.0 + last.1.ilog2() as usize));
        let (smaller_words, start) = (first / 64..last / 64 + 1, self.segments.len());
        let free = smaller_words
            .clone()
            .zip(smaller.occupied(square, &smaller_words))
            .map(|(word, occupied)| !occupied & smaller.valid(word) & u64::MAX << first.saturating_sub(64 * word));
        pair_up(self.solver.cpu(), free, holding().map(|word| word.1), &mut self.segments);
        let view = *self.view_of.entry((material, smaller_words.start, smaller_words.end)).or_insert(self.views.len());
        if view == self.views.len() {
            self.views.push(View::new(smaller_words, smaller));
        }
        self.links.push(Link { view, segments: start..self.segments.len() });
        Ok(self.links.len() as u32 - 1)
    }

    /// Offers `best` every way to finish with at least one more jump.
    #[inline(always)]
    fn jump_on(&mut self, view: usize, route: &Route, best: &mut [Choice<K, N>]) -> Result<()> {
        match self.views[view].material {
            material if material.pieces() > 1 => return self.jump_among_many(view, route, best),
            material => self.take_last(view, route, material.kings == 1, &mut best[0]),
        }
        Ok(())
    }

    /// A lone piece blocks no jump over itself, so all the ways to take it are one mask.
    fn take_last(&mut self, view: usize, route: &Route, takes_king: bool, best: &mut Choice<K, N>) {
        let (rules, board) = (self.rules, self.rules.board);
        if takes_king && !route.is_king && !rules.men_capture_kings {
            return;
        }
        let (columns, mut mask) = (&self.views[view].columns, 0);
        for direction in 0..self.directions(route) {
            let mut over = board.step(route.at, direction) & !route.blocked;
            while let landing @ 1.. = board.step(over, direction) & !route.blocked {
                mask |= columns.holding(over.trailing_zeros() as usize, takes_king, 0);
                over = if route.is_king && rules.flying_kings { landing } else { 0 };
            }
        }
        let precedence = self.precedence(&route.taking(takes_king));
        best.improve(&Choice { exists: 0, precedence, score: last_capture(rules.giveaway) }, mask);
        best.exists |= mask;
        self.operations += 1;
    }

    #[inline(always)]
    fn directions(&self, route: &Route) -> usize {
        if route.is_king || self.rules.men_capture_backward { 4 } else { 2 }
    }

    fn jump_among_many(&mut self, view: usize, route: &Route, best: &mut [Choice<K, N>]) -> Result<()> {
        let (rules, board) = (self.rules, self.rules.board);
        let flies = route.is_king && rules.flying_kings;
        for direction in 0..self.directions(route) {
            let (mut over, mut passed) = (board.step(route.at, direction) & !route.blocked, 0);
            while let landing @ 1.. = board.step(over, direction) & !route.blocked {
                for takes_king in [false, true] {
                    let may_take = !takes_king || route.is_king || rules.men_capture_kings;
                    let Some(link) = self.link(view, over.trailing_zeros() as usize, takes_king)?.filter(|_| may_take)
                    else {
                        continue;
                    };
                    let next = Route { blocked: route.blocked | over, at: landing, ..route.taking(takes_king) };
                    let mut after = self.row(link.view);
                    let key = (flies && route.taken == 0).then(|| key(route.rest, landing, direction, takes_king));
                    if !key.is_some_and(|key| self.landings.recall(key, &mut after)) {
                        self.land(link.view, &next, direction, &mut after)?;
                        key.into_iter().for_each(|key| self.landings.remember(key, &after));
                    }
                    let (cpu, View { columns, words, .. }) = (self.solver.cpu(), &self.views[view]);
                    let (segments, occupied) =
                        (&self.segments[link.segments], columns.occupied(landing.trailing_zeros() as usize, words));
                    if passed == 0 {
                        spread(cpu, segments, &after, occupied, best);
                    } else {
                        let mut blocked = self.spare_masks.pop().unwrap_or_default();
                        occupied.clone_into(&mut blocked);
                        squares(passed).for_each(|square| or_into(&mut blocked, columns.occupied(square, words)));
                        spread(cpu, segments, &after, &blocked, best);
                        self.spare_masks.push(blocked);
                    }
                    self.spare_rows.push(after);
                    self.operations += 1;
                }
                if !flies {
                    break;
                }
                (over, passed) = (landing, passed | over);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn row(&mut self, view: usize) -> Vec<Choice<K, N>> {
        let mut row = self.spare_rows.pop().unwrap_or_default();
        row.clear();
        row.resize(self.views[view].words.len(), Choice::NONE);
        row
    }

    /// Fills `best` with the best way to finish after a jump, whose first landing square is `route.at`.
    #[inline(always)]
    fn land(&mut self, view: usize, route: &Route, direction: usize, best: &mut [Choice<K, N>]) -> Result<()> {
        let (rules, board) = (self.rules, self.rules.board);

        let is_king = route.is_king || rules.crowning == Crowning::AtOnce && route.at & board.far_row() != 0;
        self.jump_on(view, &Route { is_king, ..*route }, best)?;
        if !(route.is_king && rules.flying_kings) {
            return self.stop(view, route, None, best);
        }
        // A flying king may land further on. If it can jump again from any landing square, it must.
        let further = std::iter::successors(Some(route.at), |&at| {
            Some(board.step(at, direction) & !route.blocked).filter(|&at| at != 0)
        });
        let mut blocked = self.spare_masks.pop().unwrap_or_default();
        for stops in [false, true] {
            blocked.clear();
            blocked.resize(best.len(), 0);
            for at in further.clone().skip(usize::from(!stops)) {
                let (route, View { columns, words, .. }) = (Route { at, ..*route }, &self.views[view]);
                or_into(&mut blocked, columns.occupied(at.trailing_zeros() as usize, words));
                if stops {
                    self.stop(view, &route, Some(&blocked), best)?;
                    continue;
                }
                let mut onward = self.row(view);
                self.jump_on(view, &route, &mut onward)?;
                for ((best, onward), blocked) in best.iter_mut().zip(&onward).zip(&blocked) {
                    best.improve(onward, !blocked);
                    best.exists |= onward.exists & !blocked;
                }
                self.spare_rows.push(onward);
            }
        }
        self.spare_masks.push(blocked);
        Ok(())
    }

    /// Offers the end of the move to the columns that have no further jump and are not blocked.
    #[inline(always)]
    fn stop(&mut self, view: usize, route: &Route, blocked: Option<&[u64]>, best: &mut [Choice<K, N>]) -> Result<()> {
        let pieces = route.rest.with(route.at, route.is_king || route.at & self.rules.board.far_row() != 0);
        let (precedence, View { columns, words, .. }) = (self.precedence(route), &self.views[view]);
        self.replies.read(pieces, columns, words, |first, scores| {
            for (word, (best, &score)) in (first..).zip(best[first..].iter_mut().zip(scores)) {
                let mask = !best.exists & !blocked.map_or(0, |blocked| blocked[word]);
                best.improve(&Choice { exists: 0, precedence, score }, mask);
            }
        })
    }

    #[inline(always)]
    fn precedence(&self, route: &Route) -> [u64; K] {
        let number = match self.rules.choice {
            draughts::Choice::Italian => {
                route.taken << 14 | u32::from(route.starts_as_king) << 13 | route.kings.count_ones() << 9 | route.kings
            }
            _ => route.taken,
        };
        std::array::from_fn(|word| 0u64.wrapping_sub(u64::from(number >> (K - 1 - word) & 1)))
    }
}

#[inline(always)]
pub fn or_into(row: &mut [u64], other: &[u64]) {
    row.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}
