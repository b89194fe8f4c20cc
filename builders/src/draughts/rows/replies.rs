//! The scores of moves into finished tiles.

use super::columns::Columns;
use super::score::{PLAIN, one_ply_earlier};
use crate::Cpu;
use crate::draughts::bits::Bits;
use crate::draughts::solved::{Values, too_long};
use setrograde_formats::Result;
use setrograde_formats::draughts::{Face, Lists, Material, Place, Placements, Slice};
use setrograde_games::draughts::Pieces;
use std::ops::Range;
use std::sync::Arc;

/// A finished face turned round: a row for each placement of the side that has just moved, with that move's score.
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

    pub fn bytes(&self) -> usize {
        size_of_val(&self.scores[..])
    }
}

/// The faces that one band's moves have led to so far, by the opponent's band and then the mover's.
struct Reached<const N: usize> {
    movers: Arc<Placements>,
    faces: Vec<Vec<Option<Arc<Reply<N>>>>>,
}

/// Fetches a finished face.
pub type Finished<'a, const N: usize> = &'a dyn Fn(Face) -> Result<Arc<Reply<N>>>;

/// Finds the rows that the moves of one tile lead to, holding on to their faces.
pub struct Replies<'a, const N: usize> {
    lists: &'a Lists,
    finished: Finished<'a, N>,
    mover: Material,
    /// By the opponent's material, and whether a man was crowned.
    reached: Vec<Option<Reached<N>>>,
}

impl<'a, const N: usize> Replies<'a, N> {
    pub fn new(lists: &'a Lists, finished: Finished<'a, N>, mover: Material) -> Self {
        Replies { lists, finished, mover, reached: (0..2 * Material::COUNT).map(|_| None).collect() }
    }

    /// Shows `read` the scores of moving to `pieces` against some words of an opponent's row, a band at a time, with
    /// the place in `words` where each part starts.
    #[inline(always)]
    pub fn read(
        &mut self,
        pieces: Pieces,
        opponent: &Columns,
        words: &Range<usize>,
        mut read: impl FnMut(usize, &[[u64; N]]),
    ) -> Result<()> {
        let mover = Material::of(pieces);
        let theirs = opponent.list.material();
        let reached = match &mut self.reached[2 * theirs.number() + usize::from(mover != self.mover)] {
            Some(reached) => reached,
            slot => {
                let movers = self.lists.of(mover)?.clone();
                slot.insert(Reached { movers, faces: vec![Vec::new(); opponent.list.bands()] })
            }
        };
        let Place { band: our_band, offset } = reached.movers.place(pieces);
        let mut band = words.start / opponent.band_words;
        let mut word = words.start;
        while word < words.end {
            let faces = &mut reached.faces[band];
            if faces.is_empty() {
                faces.resize(reached.movers.bands(), None);
            }
            let reply = match &mut faces[our_band] {
                Some(reply) => reply,
                slot => {
                    let slice = Slice { mover: theirs, opponent: mover };
                    slot.insert((self.finished)(Face { slice, bands: [band, our_band] })?)
                }
            };
            let first = band * opponent.band_words;
            let row = &reply.scores[offset * reply.width..][..reply.width];
            read(word - words.start, &row[word - first..row.len().min(words.end - first)]);
            band += 1;
            word = first + opponent.band_words;
        }
        Ok(())
    }
}
