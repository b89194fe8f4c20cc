//! That no value rests on a cycle.
//!
//! Positions that lead only to each other could claim any value. So every value other than that of endless play must be
//! *grounded*: the side that gains by it can force play out of the table, or to its end, through positions that were grounded
//! before. Only a position's own moves can show that.
//!
//! Sweeps try every position until no more is grounded. A table's distances, or a game's unmoves, give an order in which one
//! try is enough. They need not be trusted: any order that works is a proof.

use super::batch::{Batch, Listed, Listing};
use super::candidates::{Candidates, Nominator, Wait, zeros};
use crate::GoOn;
use rayon::prelude::*;
use setrograde_formats::{Result, prefetch};
use setrograde_probe::finite::Game;
use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The words of entries that a thread takes at a time.
const PIECE: usize = 1 << 11;

/// What the moves of a position say of its grounds. The *best* are those that give its value.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    pub value: i8,
    pub endless: i8,
    pub has_move: bool,
    pub has_best_exit: bool,
    pub has_best_inside: bool,
    /// All its moves within the table.
    pub inside: usize,
}

/// An order of entries, in which each is to rest on earlier ones.
struct Order<'a, G> {
    grounding: &'a Grounding<'a, G>,
    values: &'a [i8],
    /// Without these, it is the order in which they are grounded.
    plies: Option<&'a [u16]>,
}

impl<G: Game> Listing<G> for Order<'_, G> {
    const HAS_EXITS: bool = false;

    #[inline(always)]
    fn needs_moves(&self, index: usize, _: &G::Position) -> bool {
        prefetch(self.values, index);
        !self.grounding.is_grounded(index)
    }

    #[inline(always)]
    fn ask(&self, _: usize, index: usize) {
        prefetch(self.values, index);
        match self.plies {
            Some(plies) => prefetch(plies, index),
            None => prefetch(&self.grounding.grounded, index / 64),
        }
    }
}

/// Whether a position that was not grounded at the start is so by the entries that are `earlier`. Only the best moves matter.
/// The gainer needs one that is safe, and the loser must have no other.
#[inline(always)]
fn holds<P>(values: &[i8], listed: &Listed<P>, is_earlier: impl Fn(usize) -> bool) -> bool {
    let value = values[listed.index];
    let mut best = 0;
    let mut safe = 0;
    listed.for_each_move(
        #[inline(always)]
        |played| {
            if let Some(&after) = values.get(played.index) {
                let is_best = played.worth(after) == i32::from(value);
                best += u32::from(is_best);
                safe += u32::from(is_best & is_earlier(played.index));
            }
        },
    );
    safe >= if value > listed.endless { 1 } else { best }
}

/// Which entries of a table are grounded.
pub struct Grounding<'a, G> {
    game: &'a G,
    table: usize,
    size: usize,
    /// A bit for each entry that is grounded, or needs no grounds. Only one thread at a time changes a word.
    grounded: Vec<AtomicU64>,
    candidates: Candidates,
}

impl<'a, G: Game> Grounding<'a, G> {
    /// Every position must then be [started](Self::start).
    pub fn new(game: &'a G, table: usize) -> Result<Self> {
        let size = game.size(table) as usize;
        let grounded: Vec<AtomicU64> = zeros(size.div_ceil(64))?;
        Ok(Grounding { game, table, size, grounded, candidates: Candidates::new::<G>(size)? })
    }

    #[inline(always)]
    fn is_grounded(&self, index: usize) -> bool {
        self.grounded[index / 64].load(Relaxed) >> (index % 64) & 1 == 1
    }

    #[inline(always)]
    fn ground_if(&self, holds: bool, index: usize) {
        let word = &self.grounded[index / 64];
        word.store(word.load(Relaxed) | u64::from(holds) << (index % 64), Relaxed);
    }

    /// Grounds a position if it needs no other of the table to be.
    #[inline(always)]
    pub fn start(&self, index: usize, outlook: Outlook) {
        let gains = outlook.value > outlook.endless;
        let is_endless = outlook.value == outlook.endless;
        let holds = select_unpredictable(gains, outlook.has_best_exit | !outlook.has_move, !outlook.has_best_inside);
        self.ground_if(holds | is_endless, index);
        if !is_endless {
            let wait = select_unpredictable(gains, Wait::for_one(outlook.value), Wait::for_all(outlook.inside));
            self.candidates.expect(index, select_unpredictable(holds, Wait::NOTHING, wait));
        }
    }

    /// Whether the order of these distances grounds every value.
    pub fn follows_distances(&self, values: &[i8], plies: &[u16], go_on: GoOn) -> bool {
        let order = Order { grounding: self, values, plies: Some(plies) };
        let piece = |first: usize| {
            let indexes = first..self.size.min(first + 64 * PIECE);
            let indexes: Vec<usize> = indexes.filter(|&index| !self.is_grounded(index)).collect();
            let mut all_hold = true;
            Batch::for_each(self.game, self.table, &indexes, &order, |batch| {
                all_hold &= batch.iter().all(|listed| holds(values, &listed, |next| plies[next] < plies[listed.index]));
            });
            all_hold && go_on().is_ok()
        };
        (0..self.size).into_par_iter().step_by(64 * PIECE).all(piece)
    }

    /// Grounds all that can be. Returns the first entry that is not.
    pub fn first_ungrounded(&self, values: &[i8], go_on: GoOn) -> Result<Option<usize>> {
        for is_down in [true, false].into_iter().cycle() {
            while self.try_candidates(values, false, go_on)?.is_some() {}
            self.candidates.nominate_all_but(&self.grounded);
            if self.try_candidates(values, is_down, go_on)? != Some(true) {
                break;
            }
        }
        let is_ungrounded =
            |&index: &usize| !self.is_grounded(index) && self.game.position(self.table, index as u64).is_some();
        Ok((0..self.size).find(is_ungrounded))
    }

    /// Goes up or down the table once. Returns whether it grounded any entry, or `None` if there was no candidate.
    fn try_candidates(&self, values: &[i8], is_down: bool, go_on: GoOn) -> Result<Option<bool>> {
        let words = self.grounded.len();
        let pieces = words.div_ceil(PIECE);
        let try_piece = |piece: usize| {
            let first = PIECE * if is_down { pieces - 1 - piece } else { piece };
            let mut indexes = self.candidates.take(first..words.min(first + PIECE));
            indexes.retain(|&index| index < self.size);
            if is_down {
                indexes.reverse();
            }
            go_on().map(|()| (!indexes.is_empty()).then(|| self.try_entries(values, &indexes)))
        };
        (0..pieces).into_par_iter().map(try_piece).try_reduce(|| None, |a, b| Ok(a.max(b)))
    }

    /// Returns whether it grounded any.
    fn try_entries(&self, values: &[i8], indexes: &[usize]) -> bool {
        let mut has_grounded = false;
        let mut nominator = Nominator::new(&self.candidates);
        let order = Order { grounding: self, values, plies: None };
        Batch::for_each(self.game, self.table, indexes, &order, |batch| {
            for listed in batch.iter() {
                let was_grounded = self.is_grounded(listed.index);
                let is_new = !was_grounded
                    & holds(
                        values,
                        &listed,
                        #[inline(always)]
                        |next| self.is_grounded(next),
                    );
                self.ground_if(is_new, listed.index);
                has_grounded |= is_new;
            }
            if G::UNMOVES {
                for listed in batch.iter().filter(|listed| self.is_grounded(listed.index)) {
                    nominator.add(self.game, listed.position, values[listed.index]);
                }
                nominator.advance();
            }
        });
        nominator.finish();
        has_grounded
    }
}
