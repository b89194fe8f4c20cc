//! The rows that a capture passes through: a band of the opponent's placements, and what is left of it after each jump.

use super::columns::{Columns, Numbering};
use super::spread::Segments;
use crate::Cpu;
use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::draughts::Material;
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
        let holding = |word: usize| columns.holding(square, is_king, word);
        let Some(material) = material.without(is_king) else { return Ok(NO_LINK) };
        let Some(first_word) = words.clone().find(|&word| holding(word) != 0) else { return Ok(NO_LINK) };
        let last_word = words.clone().rfind(|&word| holding(word) != 0).unwrap_or(first_word);

        // Order is kept, so the first and the last column that have the piece bound the smaller view.
        let smaller = self.numbering.columns(material)?;
        let taken = self.numbering.board.turn(1 << square);
        let what_is_left = |column: usize| smaller.column(columns.pieces(column).without(taken));
        let first = what_is_left(64 * first_word + holding(first_word).trailing_zeros() as usize);
        let last = what_is_left(64 * last_word + holding(last_word).ilog2() as usize);
        let smaller_words = first / 64..last / 64 + 1;

        let occupied = smaller.occupied(square, &smaller_words);
        let free = smaller_words.clone().zip(occupied).map(|(word, occupied)| {
            let from_first_on = u64::MAX << first.saturating_sub(64 * word);
            !occupied & smaller.valid(word) & from_first_on
        });
        let pairing = self.segments.pair_up(free, words.clone().map(holding));

        let number = *self.numbers.entry((material, smaller_words.clone())).or_insert(self.views.len());
        if number == self.views.len() {
            self.views.push(View::new(smaller, smaller_words));
        }
        self.links.push(Link { smaller: number, pairing });
        Ok(self.links.len() as u32 - 1)
    }
}
