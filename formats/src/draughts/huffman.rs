//! Huffman codes of limited length, lowest bit first.

use crate::error::{Malformed, ensure};

/// The most bits in a code.
pub const LONGEST_CODE: usize = 10;

/// A symbol, or a package of two items of the level before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Item {
    weight: u64,
    is_package: bool,
}

/// The best lengths of at most `longest` bits for symbols with these counts, by package-merge; 0 for one that is not used.
pub fn lengths<const N: usize>(counts: &[u32; N], longest: usize) -> [u8; N] {
    let mut rarest_first: Vec<usize> = (0..N).filter(|&symbol| counts[symbol] > 0).collect();
    rarest_first.sort_unstable_by_key(|&symbol| (counts[symbol], symbol));
    let mut levels: Vec<Vec<Item>> = Vec::new();
    for _ in 0..longest {
        let pairs = levels.last().into_iter().flat_map(|level| level.chunks_exact(2));
        let mut level: Vec<_> =
            pairs.map(|pair| Item { weight: pair[0].weight + pair[1].weight, is_package: true }).collect();
        level.extend(rarest_first.iter().map(|&symbol| Item { weight: counts[symbol].into(), is_package: false }));
        level.sort();
        levels.push(level);
    }
    // A symbol's code has a bit for each level at which it is among the lightest items that are taken.
    let mut lengths = [0; N];
    let mut taken = (2 * rarest_first.len()).saturating_sub(2).max(rarest_first.len());
    for level in levels.iter().rev() {
        let packages = level[..taken].iter().filter(|item| item.is_package).count();
        rarest_first[..taken - packages].iter().for_each(|&symbol| lengths[symbol] += 1);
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
        assert_eq!(lengths(&[5, 0, 1, 1, 2], 10), [1, 0, 3, 3, 2]);
        assert_eq!([lengths(&[0, 9], 10), lengths(&[0, 0], 10)], [[0, 1], [0, 0]]);
        let steep = lengths::<20>(&std::array::from_fn(|symbol| 1 << symbol), 10);
        assert_eq!(steep.iter().map(|length| 1024 >> length).sum::<u32>(), 1024);
        assert!(codes(&steep).is_ok() && codes(&[1, 1, 1]).is_err());
    }
}
