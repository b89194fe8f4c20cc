//! A block as it is saved: whole, once; and after that only its quiet cells, since no others change.
//!
//! Most words of quiet cells are all of one value. So for each plane but the quiet one, there are two bits a word that
//! name one of its [`usual_words`] or say that it is none of them, and then the words that are none.

use super::{Block, DECIDED, DISTANCE_BITS, PLANES, Plane, QUIET};
use setrograde_formats::Malformed;
use setrograde_formats::bytes::Cursor;

const WORDS: usize = size_of::<Plane>() / 8;
/// The code of a word that is written out.
const UNUSUAL: u8 = 3;

/// What the quiet cells of a word of some plane are likely to be: none of them, all, or those that are decided.
#[inline(always)]
fn usual_words(quiet: u64, decided: u64) -> [u64; UNUSUAL as usize] {
    [0, quiet, decided & quiet]
}

impl Block {
    /// No block has more bytes, in either form.
    pub const MOST_BYTES: usize = (PLANES + DISTANCE_BITS) * size_of::<Plane>();

    /// Its planes, and then those of any distances. Which cells wait follows from these and the ply, unless there is a journal.
    fn saved_planes(&self) -> impl Iterator<Item = &Plane> {
        let timed = self.timing.iter().flat_map(|timing| match &*timing.distance {
            [] => std::slice::from_ref(&timing.waiting),
            distance => distance,
        });
        self.planes.iter().chain(timed)
    }

    fn saved_planes_mut(&mut self) -> impl Iterator<Item = &mut Plane> {
        let timed = self.timing.iter_mut().flat_map(|timing| match &mut *timing.distance {
            [] => std::slice::from_mut(&mut timing.waiting),
            distance => distance,
        });
        self.planes.iter_mut().chain(timed)
    }

    /// The whole of it, as little-endian words.
    pub fn write_whole(&self) -> Vec<u8> {
        let mut words = Vec::with_capacity(Block::MOST_BYTES / 8);
        for plane in self.saved_planes() {
            words.extend(plane.as_flattened().iter().map(|word| word.to_le_bytes()));
        }
        words.into_flattened()
    }

    /// Reads what [`write_whole`](Self::write_whole) wrote.
    pub fn read_whole(&mut self, bytes: &[u8]) -> Result<(), Malformed> {
        let mut cursor = Cursor(bytes);
        for plane in self.saved_planes_mut() {
            let (words, _) = cursor.take(size_of::<Plane>())?.as_chunks();
            plane.as_flattened_mut().iter_mut().zip(words).for_each(|(word, &bytes)| *word = u64::from_le_bytes(bytes));
        }
        cursor.end()
    }

    /// Its quiet cells.
    pub fn write_quiet(&self) -> Vec<u8> {
        let quiet = self.planes[QUIET].as_flattened();
        let mut bytes = Vec::new();
        for (place, plane) in self.saved_planes().enumerate().filter(|&(place, _)| place != QUIET) {
            // The plane of decided cells cannot be told by itself.
            let decided = if place == DECIDED { quiet } else { self.planes[DECIDED].as_flattened() };
            let mut codes = [0; WORDS / 4];
            let mut unusual = [[0; 8]; WORDS];
            let mut count = 0;
            for (at, &word) in plane.as_flattened().iter().enumerate() {
                let word = word & quiet[at];
                // There is no branch, since none could be predicted: every word is stored, and only some are kept.
                let [none, all, like_decided] =
                    usual_words(quiet[at], decided[at]).map(|usual| u8::from(usual != word));
                let code = none + (none & all) + (none & all & like_decided);
                codes[at / 4] |= code << (2 * (at % 4));
                unusual[count % WORDS] = word.to_le_bytes();
                count += usize::from(code == UNUSUAL);
            }
            bytes.extend_from_slice(&codes);
            bytes.extend_from_slice(unusual[..count].as_flattened());
        }
        bytes
    }

    /// Reads what [`write_quiet`](Self::write_quiet) wrote, over the same block as it was at any other time.
    pub fn read_quiet(&mut self, bytes: &[u8]) -> Result<(), Malformed> {
        let quiet = self.planes[QUIET];
        let mut decided = quiet;
        let mut cursor = Cursor(bytes);
        for (place, plane) in self.saved_planes_mut().enumerate().filter(|&(place, _)| place != QUIET) {
            let codes = cursor.take(WORDS / 4)?;
            for (at, word) in plane.as_flattened_mut().iter_mut().enumerate() {
                let quiet = quiet.as_flattened()[at];
                let code = codes[at / 4] >> (2 * (at % 4)) & UNUSUAL;
                let saved = match usual_words(quiet, decided.as_flattened()[at]).get(usize::from(code)) {
                    Some(&usual) => usual,
                    None => u64::from_le_bytes(cursor.array()?),
                };
                *word = *word & !quiet | saved & quiet;
            }
            if place == DECIDED {
                decided = *plane;
            }
        }
        cursor.end()
    }
}

#[cfg(test)]
mod tests {
    use super::super::Distances;
    use super::*;

    #[test]
    fn both_forms_are_read_back() {
        let mut random = fastrand::Rng::with_seed(5);
        for distances in [Distances::None, Distances::InMemory] {
            let mut earlier = Block::new(distances);
            earlier.saved_planes_mut().for_each(|plane| plane.as_flattened_mut().fill_with(|| random.u64(..)));
            let mut later = Block::new(distances);
            later.read_whole(&earlier.write_whole()).unwrap();
            assert!(later.saved_planes().eq(earlier.saved_planes()));

            let mut decided = [0; WORDS];
            for (place, plane) in later.saved_planes_mut().enumerate().filter(|&(place, _)| place != QUIET) {
                for (at, word) in plane.as_flattened_mut().iter_mut().enumerate() {
                    let quiet = earlier.planes[QUIET].as_flattened()[at];
                    let new = [0, u64::MAX, decided[at], random.u64(..)][random.usize(..4)];
                    *word = *word & !quiet | new & quiet;
                    decided[at] = if place == DECIDED { *word } else { decided[at] };
                }
            }
            let bytes = later.write_quiet();
            assert!(bytes.len() < later.write_whole().len() / 2);
            assert!(earlier.read_quiet(&bytes[..bytes.len() - 1]).is_err());
            earlier.read_quiet(&bytes).unwrap();
            assert!(later.saved_planes().eq(earlier.saved_planes()));
        }
    }
}
