//! The scores of moves into finished tiles.

use super::columns::Columns;
use super::route::bit_of;
use super::score::{PLAIN, last_move, one_ply_earlier};
use super::setback::Attempt;
use crate::Cpu;
use crate::draughts::bits::Bits;
use crate::draughts::crew::lock;
use crate::draughts::solved::{NOT_LOSS, Values, WIN, too_long};
use setrograde_formats::draughts::{Face, Lists, Material, Place, Placements, Slice};
use setrograde_formats::{Result, prefetch};
use setrograde_games::draughts::{Pieces, Rules, squares};
use std::ops::Range;
use std::sync::{Arc, Mutex};

/// A finished face turned round: a row for each placement of the side that has just moved, with that move's score.
#[derive(Clone)]
pub struct Reply<const N: usize> {
    width: usize,
    scores: Vec<[u64; N]>,
}

impl<const N: usize> Reply<N> {
    pub fn new(cpu: Cpu, values: &Values) -> Result<Reply<N>> {
        let planes: Vec<Bits> = values.planes.iter().take(N).map(|plane| plane.transposed(cpu)).collect();
        let mut overflow = 0;
        let score = |word: usize| {
            let earlier = one_ply_earlier::<N>(std::array::from_fn(|plane| planes[plane].words[word]));
            overflow |= earlier.too_long;
            earlier.score
        };
        let scores = (0..planes[0].words.len()).map(score).collect();
        if N > PLAIN && overflow != 0 { Err(too_long()) } else { Ok(Reply { width: planes[0].width, scores }) }
    }

    /// The same results as another has, each one ply away.
    pub fn at_once(other: &Reply<PLAIN>) -> Reply<N> {
        let timed = |&[wins, holds]: &[u64; PLAIN]| {
            let mut reply = [0; N];
            reply[WIN] = !holds;
            reply[NOT_LOSS] = !wins;
            one_ply_earlier(reply).score
        };
        Reply { width: other.width, scores: other.scores.iter().map(timed).collect() }
    }

    /// For a face of this size, to be filled through its [`writer`](Self::writer).
    pub fn zeros([rows, columns]: [usize; 2]) -> Reply<N> {
        let width = rows.div_ceil(64);
        Reply { width, scores: vec![[0; N]; columns.next_multiple_of(64) * width] }
    }

    pub fn writer(&mut self) -> ReplyWriter<'_, N> {
        ReplyWriter { width: self.width, groups: self.scores.chunks_mut(64 * self.width).map(Mutex::new).collect() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.scores[..])
    }
}

impl Reply<PLAIN> {
    /// The same, with a draw in some cells, each a row and a column of the face.
    pub fn with_draws(&self, cells: impl Iterator<Item = [usize; 2]>) -> Reply<PLAIN> {
        let mut scores = self.scores.clone();
        for [row, column] in cells {
            let score = &mut scores[column * self.width + row / 64];
            score[WIN] &= !(1 << (row % 64));
            score[NOT_LOSS] |= 1 << (row % 64);
        }
        Reply { width: self.width, scores }
    }

    /// The values that it was made from.
    pub fn values(&self, cpu: Cpu) -> Values {
        // A move does not lose where its reply does not win, and the other way round.
        let plane =
            |place: usize| Bits { width: self.width, words: self.scores.iter().map(|score| !score[place]).collect() };
        Values { planes: vec![plane(NOT_LOSS).transposed(cpu), plane(WIN).transposed(cpu)] }
    }
}

/// Lets several threads fill a reply a part at a time, so that the whole face need never be in memory beside it.
pub struct ReplyWriter<'a, const N: usize> {
    width: usize,
    /// Each is 64 rows.
    groups: Vec<Mutex<&'a mut [[u64; N]]>>,
}

impl<const N: usize> ReplyWriter<'_, N> {
    /// Sets the scores of the part of the face that starts at this row and column, except in the cells to be `kept`.
    pub fn write(&self, cpu: Cpu, [row, column]: [usize; 2], values: &Values, kept: Option<&Bits>) -> Result<()> {
        let part = Reply::<N>::new(cpu, values)?;
        let kept = kept.map(|kept| kept.transposed(cpu));
        for (number, (group, scores)) in
            self.groups[column / 64..].iter().zip(part.scores.chunks(64 * part.width)).enumerate()
        {
            let mut group = lock(group);
            for (member, (old, new)) in group.chunks_mut(self.width).zip(scores.chunks(part.width)).enumerate() {
                let old = &mut old[row / 64..][..part.width];
                let Some(kept) = &kept else {
                    old.copy_from_slice(new);
                    continue;
                };
                for ((old, new), kept) in old.iter_mut().zip(new).zip(kept.row(64 * number + member)) {
                    *old = std::array::from_fn(|word| old[word] & kept | new[word] & !kept);
                }
            }
        }
        Ok(())
    }
}

/// The faces that one band's moves have led to so far, by the opponent's band and then the mover's.
type Reached<const N: usize> = Vec<Vec<Option<Arc<Reply<N>>>>>;

/// Fetches a finished face.
pub type Finished<'a, const N: usize> = &'a dyn Fn(Face) -> Attempt<Arc<Reply<N>>>;

/// Where the mover's pieces are listed after a move.
#[derive(Clone, Copy)]
pub struct Ending {
    is_crowned: bool,
    place: Place,
}

impl Ending {
    pub const NONE: Ending = Ending { is_crowned: false, place: Place { band: 0, offset: 0 } };
}

/// Finds the rows that the moves of one tile lead to, holding on to their faces.
pub struct Replies<'a, const N: usize> {
    /// Then no table follows a crowning, and they all read one row of wins.
    crowning_wins: bool,
    finished: Finished<'a, N>,
    /// The mover's placements, and those after a man is crowned.
    movers: [&'a Placements; 2],
    /// By the opponent's material, and whether a man was crowned.
    reached: Vec<Reached<N>>,
}

/// It is called from many places, and is too long to copy into each.
#[inline(never)]
fn place(list: &Placements, pieces: Pieces) -> Place {
    list.place(pieces)
}

impl<'a, const N: usize> Replies<'a, N> {
    pub fn new(rules: &Rules, lists: &'a Lists, finished: Finished<'a, N>, mover: Material) -> Result<Self> {
        let movers = [&**lists.of(mover)?, &**lists.of(mover.crowned(rules).unwrap_or(mover))?];
        let reached = vec![Vec::new(); 2 * Material::COUNT];
        Ok(Replies { crowning_wins: !rules.has_kings(), finished, movers, reached })
    }

    #[inline(always)]
    pub fn locate(&self, pieces: Pieces, is_crowned: bool) -> Ending {
        if is_crowned && self.crowning_wins {
            return Ending { is_crowned, ..Ending::NONE };
        }
        Ending { is_crowned, place: place(self.movers[usize::from(is_crowned)], pieces) }
    }

    /// The face that a move leads to, against one band of the opponent's.
    #[inline(always)]
    fn reply(&mut self, ending: Ending, opponent: &Columns, band: usize) -> Attempt<Option<&Reply<N>>> {
        let slot = 2 * opponent.list.material().number() + usize::from(ending.is_crowned);
        if self.known(slot, band, ending).is_none() {
            self.fetch(slot, band, ending.is_crowned, ending.place.band, opponent)?;
        }
        Ok(self.known(slot, band, ending))
    }

    #[inline(always)]
    fn known(&self, slot: usize, band: usize, ending: Ending) -> Option<&Reply<N>> {
        self.reached[slot].get(band)?.get(ending.place.band)?.as_deref()
    }

    #[cold]
    fn fetch(&mut self, slot: usize, band: usize, is_crowned: bool, our_band: usize, opponent: &Columns) -> Attempt {
        let movers = self.movers[usize::from(is_crowned)];
        let slice = Slice { mover: opponent.list.material(), opponent: movers.material() };
        self.reached[slot].resize(opponent.list.bands(), Vec::new());
        let faces = &mut self.reached[slot][band];
        faces.resize(movers.bands(), None);
        faces[our_band] = Some(if is_crowned && self.crowning_wins {
            let width = opponent.band(band).len();
            Arc::new(Reply { width, scores: vec![last_move(false); width] })
        } else {
            (self.finished)(Face { slice, bands: [band, our_band] })?
        });
        Ok(())
    }

    /// Shows `read` the scores of one move of each of a set of rows, against some words of an opponent's row. They come a band at
    /// a time, after the row and the place in `words` where they start. The moves all crown, or none does.
    #[inline(always)]
    pub fn read(
        &mut self,
        endings: &[Ending],
        rows: u64,
        opponent: &Columns,
        words: &Range<usize>,
        mut read: impl FnMut(usize, usize, &[[u64; N]]),
    ) -> Attempt {
        let mut band = words.start / opponent.band_words;
        let mut word = words.start;
        while word < words.end {
            let in_band = word - band * opponent.band_words;
            let length = (words.end - word).min(opponent.band_words - in_band);
            let mut left = rows;
            // Neighbouring rows mostly lead to one face.
            while left != 0
                && let first = endings[bit_of(left)]
                && let Some(reply) = self.reply(first, opponent, band)?
            {
                for row in squares(left).take_while(|&row| endings[row].place.band == first.place.band) {
                    let start = endings[row].place.offset * reply.width + in_band;
                    read(row, word - words.start, &reply.scores[start..][..length]);
                    left &= left - 1;
                }
            }
            band += 1;
            word += length;
        }
        Ok(())
    }
}

/// Asks the processor for some scores, or for those so many further on. They are seldom in its cache.
#[inline(always)]
pub fn ask_for<const N: usize>(scores: &[[u64; N]], further: usize) {
    const LINE: usize = 8;
    let words = scores.as_flattened();
    let mut word = 0;
    while word < words.len() {
        prefetch(words, N * further + word);
        word += LINE;
    }
    prefetch(words, (N * further + words.len()).wrapping_sub(1));
}
