//! Huffman codes of limited length, lowest bit first.

use crate::error::{Malformed, ensure};

/// The most bits in a code.
pub const LONGEST_CODE: usize = 10;

/// The best lengths for symbols with these counts, by package-merge; 0 for one that is not used.
pub fn lengths<const N: usize>(counts: &[u32; N]) -> [u8; N] {
    let mut used: Vec<(u64, usize)> = (0..N).filter(|&s| counts[s] > 0).map(|s| (counts[s].into(), s)).collect();
    used.sort_unstable();
    // Each level lists weights, with whether each is a package of two from the level before.
    let mut levels: Vec<Vec<(u64, bool)>> = Vec::new();
    for _ in 0..LONGEST_CODE {
        let packages = levels.last().into_iter().flat_map(|level| level.chunks_exact(2));
        let mut level: Vec<_> = packages.map(|pair| (pair[0].0 + pair[1].0, true)).collect();
        level.extend(used.iter().map(|&(count, _)| (count, false)));
        level.sort();
        levels.push(level);
    }
    let (mut lengths, mut taken) = ([0; N], (2 * used.len()).saturating_sub(2).max(used.len()));
    for level in levels.iter().rev() {
        let packages = level[..taken].iter().filter(|item| item.1).count();
        used[..taken - packages].iter().for_each(|&(_, symbol)| lengths[symbol] += 1);
        taken = 2 * packages;
    }
    lengths
}

/// The canonical codes for some lengths, as in DEFLATE.
pub fn codes<const N: usize>(lengths: &[u8; N]) -> Result<[u16; N], Malformed> {
    ensure(lengths.iter().all(|&length| usize::from(length) <= LONGEST_CODE), "a code is too long")?;
    let mut next = [0u32; LONGEST_CODE + 2];
    lengths.iter().filter(|&&length| length > 0).for_each(|&length| next[usize::from(length) + 1] += 1);
    (1..next.len()).for_each(|length| next[length] = 2 * (next[length] + next[length - 1]));
    ensure(next[LONGEST_CODE + 1] <= 2 << LONGEST_CODE, "there are too many codes")?;
    Ok(lengths.map(|length| {
        let code = next[usize::from(length)];
        next[usize::from(length)] += 1;
        code.reverse_bits().unbounded_shr(32 - u32::from(length)) as u16
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_best_and_limited() {
        assert_eq!(lengths(&[5, 0, 1, 1, 2]), [1, 0, 3, 3, 2]);
        assert_eq!([lengths(&[0, 9]), lengths(&[0, 0])], [[0, 1], [0, 0]]);
        let steep = lengths::<20>(&std::array::from_fn(|symbol| 1 << symbol));
        assert_eq!(steep.iter().map(|length| 1024 >> length).sum::<u32>(), 1024);
        assert!(codes(&steep).is_ok() && codes(&[1, 1, 1]).is_err());
    }
}
