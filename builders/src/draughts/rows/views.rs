//! The rows that a capture passes through: a band of the opponent's placements, and what is left of it after each jump.

use super::columns::{Columns, Numbering};
use super::spread::Segments;
use crate::Cpu;
use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::draughts::Material;
use setrograde_games::draughts::Streak;
use std::ops::{Index, Range};
use std::sync::Arc;

/// In place of a link's number: it has not been looked for yet.
const UNKNOWN: u32 = u32::MAX;
/// In place of a link's number: no column of the view has such a piece.
const NO_LINK: u32 = u32::MAX - 1;

/// Some words of the row of one material. They may span several bands.
pub struct View {
    pub material: Material,
    pub columns: Arc<Columns>,
    pub words: Range<usize>,
    /// For each square, and man or king on it: the number of the link that takes that piece.
    links: [[u32; 2]; 64],
}

impl View {
    fn new(columns: Arc<Columns>, words: Range<usize>) -> View {
        View { material: columns.list.material(), columns, words, links: [[UNKNOWN; 2]; 64] }
    }

    /// Its columns that have a piece on a square.
    #[inline(always)]
    pub fn occupied(&self, square: usize) -> &[u64] {
        self.columns.occupied(square, &self.words)
    }
}

/// Some of the columns that have a certain piece, which keep their order when it is taken. Where that ends a streak, several
/// columns come to the same one, and so belong to different passes.
#[derive(Clone, Copy)]
enum Pass {
    /// Those whose streak, if any, is not of that piece.
    Lasting,
    /// Those in which it is a king that has made so many moves.
    OfTheKing(usize),
    /// Those with the streak of this number, where it is the last man.
    OfTheLastMan(usize),
}

impl Pass {
    fn all(columns: &Columns, is_king: bool) -> Vec<Pass> {
        match (columns.list.streaks(), is_king, columns.list.material().men) {
            (1, ..) | (_, false, 2..) => vec![Pass::Lasting],
            (_, true, _) => (1..=Streak::MOST).map(Pass::OfTheKing).chain([Pass::Lasting]).collect(),
            (streaks, ..) => (0..streaks).map(Pass::OfTheLastMan).collect(),
        }
    }

    /// Of one word's columns with the piece on a square, those that it has.
    fn columns(self, columns: &Columns, square: usize, word: usize) -> u64 {
        match self {
            Pass::Lasting => !columns.with_streak_on(square, word),
            Pass::OfTheKing(moves) => {
                let numbers = (moves..columns.list.streaks()).step_by(Streak::MOST);
                numbers.fold(0, |any, number| any | columns.with_streak(number, word))
                    & columns.with_streak_on(square, word)
            }
            Pass::OfTheLastMan(number) => columns.with_streak(number, word),
        }
    }

    /// The columns of one word of the smaller row that they may come to.
    fn results(self, smaller: &Columns, word: usize) -> u64 {
        if matches!(self, Pass::Lasting) { u64::MAX } else { smaller.with_streak(0, word) }
    }
}

/// From a view to the one that is left when a certain piece is taken.
#[derive(Clone)]
pub struct Link {
    /// The number of the smaller view.
    pub smaller: usize,
    /// How [`Views::segments`] pairs the columns of the two.
    pub pairing: Range<usize>,
}

/// The views of one band and the links between them, each made when first needed. A number indexes a view.
pub struct Views<'a> {
    numbering: Numbering<'a>,
    views: Vec<View>,
    /// The number of the view of each material and words.
    numbers: FxHashMap<(Material, Range<usize>), usize>,
    links: Vec<Link>,
    pub segments: Segments,
}

impl Index<usize> for Views<'_> {
    type Output = View;

    #[inline(always)]
    fn index(&self, view: usize) -> &View {
        &self.views[view]
    }
}

impl<'a> Views<'a> {
    /// The number of the view of the band itself.
    pub const BAND: usize = 0;

    pub fn new(cpu: Cpu, numbering: Numbering<'a>, columns: Arc<Columns>, band: usize) -> Views<'a> {
        let words = columns.band(band);
        Views {
            numbering,
            views: vec![View::new(columns, words)],
            numbers: FxHashMap::default(),
            links: Vec::new(),
            segments: Segments::new(cpu),
        }
    }

    /// The link that takes a king or a man off a square, if any column of the view has one there.
    #[inline(always)]
    pub fn link(&mut self, view: usize, square: usize, is_king: bool) -> Result<Option<Link>> {
        let mut number = self.views[view].links[square][usize::from(is_king)];
        if number == UNKNOWN {
            number = self.make_link(view, square, is_king)?;
            self.views[view].links[square][usize::from(is_king)] = number;
        }
        Ok(self.links.get(number as usize).cloned())
    }

    #[inline(never)]
    fn make_link(&mut self, view: usize, square: usize, is_king: bool) -> Result<u32> {
        let View { material, columns, words, .. } = &self.views[view];
        let holding = |pass: Pass, word| columns.holding(square, is_king, word) & pass.columns(columns, square, word);
        let Some(material) = material.without(is_king) else { return Ok(NO_LINK) };

        // Order is kept, so the first and the last column of each pass bound the smaller view.
        let smaller = self.numbering.columns(material)?;
        let taken = self.numbering.board.turn(1 << square);
        let what_is_left = |column: usize| smaller.column(columns.pieces(column).after_losing(taken));
        let bounded = |pass: Pass| {
            let first_word = words.clone().find(|&word| holding(pass, word) != 0)?;
            let last_word = words.clone().rfind(|&word| holding(pass, word) != 0)?;
            let first = what_is_left(64 * first_word + holding(pass, first_word).trailing_zeros() as usize);
            Some((pass, first, what_is_left(64 * last_word + holding(pass, last_word).ilog2() as usize)))
        };
        let passes: Vec<_> = Pass::all(columns, is_king).into_iter().filter_map(bounded).collect();
        let spans = passes.iter().map(|&(_, first, last)| first / 64..last / 64 + 1);
        let Some(smaller_words) = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) else {
            return Ok(NO_LINK);
        };

        let occupied = smaller.occupied(square, &smaller_words);
        let pair_up = |(pass, first, _): (Pass, usize, usize)| {
            let free = smaller_words.clone().zip(occupied).map(|(word, occupied)| {
                let from_first_on = u64::MAX.unbounded_shl(first.saturating_sub(64 * word) as u32);
                !occupied & smaller.valid(word) & pass.results(&smaller, word) & from_first_on
            });
            self.segments.pair_up(free, words.clone().map(|word| holding(pass, word)))
        };
        let pairing = passes.into_iter().map(pair_up).reduce(|first, later| first.start..later.end).unwrap_or_default();

        let number = *self.numbers.entry((material, smaller_words.clone())).or_insert(self.views.len());
        if number == self.views.len() {
            self.views.push(View::new(smaller, smaller_words));
        }
        self.links.push(Link { smaller: number, pairing });
        Ok(self.links.len() as u32 - 1)
    }
}
