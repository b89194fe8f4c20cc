//! For each square, the placements that have a piece on it: the masks that turn a rule into an operation on a row.

use super::lone::Lone;
use crate::draughts::bits::{BitLane, NO_BITS, lane_at, not};
use crate::draughts::crew::lock;
use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Lists, Material, Place, Placements};
use setrograde_games::draughts::{Board, Pieces, squares};
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

/// One material's placements as the columns of a row, each band starting on a word. Squares are as the mover sees them.
pub struct Columns {
    pub list: Arc<Placements>,
    /// The words of a full band.
    pub band_words: usize,
    /// The words of all bands.
    words: usize,
    /// A row for each square: the columns with any piece there, and those with a king.
    occupied: Vec<u64>,
    kings: Vec<u64>,
    /// Where the list has streaks, a row for each square: the columns with a streak of the king there.
    streak_kings: Vec<u64>,
    /// Likewise for each place among the streaks of the same pieces.
    streaks: Vec<u64>,
    /// The jumps over a material of one piece.
    pub lone: Option<Box<Lone>>,
}

impl Columns {
    fn new(board: Board, list: Arc<Placements>) -> Columns {
        let band_words = list.band_len(0).div_ceil(64);
        let words = band_words * list.bands();
        let mut occupied = vec![0; board.span() * words];
        let mut kings = vec![0; board.span() * words];
        let streak_words = if list.streaks() > 1 { words } else { 0 };
        let mut streak_kings = vec![0; board.span() * streak_words];
        let mut streaks = vec![0; list.streaks() * streak_words];
        for band in 0..list.bands() {
            for (offset, pieces) in list.iter(band).enumerate() {
                let column = 64 * band * band_words + offset;
                if list.streaks() > 1 {
                    streaks[offset % list.streaks() * words + column / 64] |= 1 << (column % 64);
                }
                for (masks, set) in [
                    (&mut occupied, pieces.all()),
                    (&mut kings, pieces.kings),
                    (&mut streak_kings, pieces.streak.king()),
                ] {
                    for bit in squares(set) {
                        // A list has the pieces as their owner sees them, which is turned half round.
                        let square = board.span() - 1 - bit;
                        masks[square * words + column / 64] |= 1 << (column % 64);
                    }
                }
            }
        }
        let lone = (list.material().pieces() == 1).then(|| Box::new(Lone::new(board, |square| occupied[square])));
        Columns { list, band_words, words, occupied, kings, streak_kings, streaks, lone }
    }

    /// The words of one band.
    pub fn band(&self, band: usize) -> Range<usize> {
        band * self.band_words..band * self.band_words + self.list.band_len(band).div_ceil(64)
    }

    /// The columns of one word that stand for a placement.
    #[inline]
    pub fn valid(&self, word: usize) -> u64 {
        let left = self.list.band_len(word / self.band_words).saturating_sub(64 * (word % self.band_words));
        !u64::MAX.unbounded_shl(left.min(64) as u32)
    }

    /// The columns with a piece on a square.
    #[inline(always)]
    pub fn occupied(&self, square: usize, words: &Range<usize>) -> &[u64] {
        &self.occupied[square * self.words..][words.clone()]
    }

    /// For each square, the columns that leave it free, of the lane that starts at this word of a band.
    pub fn free(&self, board: Board, band: usize, first_word: usize) -> Box<[BitLane; 64]> {
        let words = self.band(band);
        let mut free = Box::new([NO_BITS; 64]);
        for square in 0..board.span() {
            free[square] = not(lane_at(self.occupied(square, &words), first_word));
        }
        free
    }

    /// The columns of one word with a king on a square, or with a man.
    #[inline]
    pub fn holding(&self, square: usize, is_king: bool, word: usize) -> u64 {
        let at = square * self.words + word;
        if is_king { self.kings[at] } else { self.occupied[at] & !self.kings[at] }
    }

    /// The columns of one word in which the king on a square has a streak.
    #[inline]
    pub fn with_streak_on(&self, square: usize, word: usize) -> u64 {
        self.streak_kings.get(square * self.words + word).copied().unwrap_or(0)
    }

    /// Those that have the streak of this number among their pieces' own. The first is none, and then each king has its three.
    #[inline]
    pub fn with_streak(&self, number: usize, word: usize) -> u64 {
        self.streaks.get(number * self.words + word).copied().unwrap_or(u64::MAX)
    }

    /// The column of some pieces, as their owner sees them.
    pub fn column(&self, pieces: Pieces) -> usize {
        let Place { band, offset } = self.list.place(pieces);
        64 * band * self.band_words + offset
    }

    /// The pieces of a column, as their owner sees them.
    pub fn pieces(&self, column: usize) -> Pieces {
        let band = column / (64 * self.band_words);
        let offset = column % (64 * self.band_words);
        self.list.iter_from(Place { band, offset }).next().unwrap_or_default()
    }
}

/// How the rows and columns of every material are numbered.
#[derive(Clone, Copy)]
pub struct Numbering<'a> {
    pub board: Board,
    pub lists: &'a Lists,
    pub store: &'a ColumnStore,
}

impl Numbering<'_> {
    pub fn columns(&self, material: Material) -> Result<Arc<Columns>> {
        Ok(self.store.get(self.board, self.lists.of(material)?))
    }
}

/// The columns of each material, made when first needed.
#[derive(Default)]
pub struct ColumnStore(Mutex<FxHashMap<Material, Arc<OnceLock<Arc<Columns>>>>>);

impl ColumnStore {
    fn get(&self, board: Board, list: &Arc<Placements>) -> Arc<Columns> {
        // A long list takes seconds, and only the threads that want the same one should wait for it.
        let slot = lock(&self.0).entry(list.material()).or_default().clone();
        slot.get_or_init(|| Arc::new(Columns::new(board, list.clone()))).clone()
    }

    /// Frees those with at least so many pieces that nobody holds. Each table needs only one such material.
    pub fn trim(&self, pieces: u8) {
        let is_held = |slot: &OnceLock<Arc<Columns>>| slot.get().is_none_or(|columns| Arc::strong_count(columns) > 1);
        lock(&self.0).retain(|material, slot| material.pieces() < pieces || is_held(slot));
    }
}
