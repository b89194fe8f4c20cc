//! SHA-256 hashes.

use crate::bytes::{Cursor, put_number};
use crate::error::Malformed;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use std::fmt;

/// A SHA-256 hash. In text it is 64 hexadecimal digits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Digest(pub [u8; 32]);

impl Digest {
    /// The hash of these parts, one after another.
    pub fn of<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> Digest {
        let mut hasher = Sha256::new();
        parts.into_iter().for_each(|part| hasher.update(part));
        Digest(hasher.finalize().into())
    }

    /// The hash of all that a reader gives.
    pub(crate) fn of_reader(mut reader: impl std::io::Read) -> std::io::Result<Digest> {
        let mut hasher = Sha256::new();
        std::io::copy(&mut reader, &mut hasher)?;
        Ok(Digest(hasher.finalize().into()))
    }
}

impl AsRef<[u8]> for Digest {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> String {
        digest.to_string()
    }
}

impl TryFrom<String> for Digest {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Digest, &'static str> {
        let digits: Option<Vec<u32>> = text.chars().map(|digit| digit.to_digit(16)).collect();
        let digits = digits.filter(|digits| digits.len() == 64).ok_or("a hash is not 64 hexadecimal digits")?;
        Ok(Digest(std::array::from_fn(|at| (digits[2 * at] * 16 + digits[2 * at + 1]) as u8)))
    }
}

/// A SHA-256 hash part way through its input, which can be saved and taken up again. It takes whole blocks of 64 bytes.
#[derive(Clone, Copy, Debug)]
pub struct RunningHash {
    state: [u32; 8],
    blocks: u64,
}

impl Default for RunningHash {
    /// The initial hash value of FIPS 180-4.
    fn default() -> RunningHash {
        let state = [0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19];
        RunningHash { state, blocks: 0 }
    }
}

impl RunningHash {
    /// Takes more of the input.
    pub fn update(&mut self, blocks: &[[u8; 64]]) {
        // The library wants its own type of array, so the blocks are copied, a few at a time.
        for blocks in blocks.chunks(256) {
            sha2::compress256(&mut self.state, &blocks.iter().map(|&block| block.into()).collect::<Vec<_>>());
        }
        self.blocks = self.blocks.wrapping_add(blocks.len() as u64);
    }

    /// The hash of all that it has taken.
    pub fn finish(mut self) -> Digest {
        // The padding is a 1 bit, zeros, and the length of the input in bits.
        let mut padding = [0; 64];
        padding[0] = 0x80;
        padding[56..].copy_from_slice(&self.blocks.wrapping_mul(512).to_be_bytes());
        self.update(&[padding]);
        Digest(std::array::from_fn(|byte| self.state[byte / 4].to_be_bytes()[byte % 4]))
    }

    /// Appends its state.
    pub fn write(&self, out: &mut Vec<u8>) {
        put_number(out, self.blocks);
        out.extend(self.state.iter().flat_map(|word| word.to_le_bytes()));
    }

    /// Reads what [`write`](Self::write) wrote.
    ///
    /// # Errors
    /// If the bytes run out.
    pub fn read(cursor: &mut Cursor) -> Result<RunningHash, Malformed> {
        let blocks = cursor.number()?;
        let mut state = [0; 8];
        for word in &mut state {
            *word = u32::from_le_bytes(cursor.array()?);
        }
        Ok(RunningHash { state, blocks })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_running_hash_is_sha_256_wherever_it_is_saved() {
        let blocks: Vec<[u8; 64]> = (0..600).map(|block| std::array::from_fn(|at| (block * 7 + at) as u8)).collect();
        assert_eq!(RunningHash::default().finish(), Digest::of([b""]));
        for pause in [0, 1, 257, 600] {
            let mut hash = RunningHash::default();
            hash.update(&blocks[..pause]);
            let mut saved = Vec::new();
            hash.write(&mut saved);
            let mut hash = RunningHash::read(&mut Cursor(&saved)).unwrap();
            hash.update(&blocks[pause..]);
            assert_eq!(hash.finish(), Digest::of(&blocks));
        }
    }
}
