//! The numbering of combinations. The *rank* of c₁ < … < cₖ is C(c₁, 1) + … + C(cₖ, k).

use std::sync::LazyLock;

/// `CHOOSE[k][n]` is the number of ways to choose k of n. A row takes any byte as n, so no index needs a check.
pub static CHOOSE: [[u64; 256]; 12] = {
    let mut table = [[1; 256]; 12];
    let mut at = 256;
    while at < 12 * 256 {
        let k = at / 256;
        let n = at % 256;
        table[k][n] = if n == 0 { 0 } else { table[k][n - 1] + table[k - 1][n - 1] };
        at += 1;
    }
    table
};

/// The members of a [`triple`] are below this.
const TRIPLE_LIMIT: usize = 83;

static TRIPLES: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| in_order().take(CHOOSE[3][TRIPLE_LIMIT] as usize).collect());

/// The combinations of `K` members, by rank. Each is ascending.
pub fn in_order<const K: usize>() -> impl Iterator<Item = [u8; K]> {
    let first: [u8; K] = std::array::from_fn(|place| place as u8);
    std::iter::successors(Some(first), move |members| {
        // The lowest member that has room goes up by one, and those below it start again.
        let place = (0..K - 1).find(|&place| members[place] + 1 < members[place + 1]).unwrap_or(K - 1);
        let mut next = *members;
        next[place] = members[place].checked_add(1)?;
        next[..place].copy_from_slice(&first[..place]);
        Some(next)
    })
}

/// The three members that have a rank. A table is quicker than a search, whose length the processor cannot predict.
#[inline(always)]
pub fn triple(rank: u64) -> [u8; 3] {
    TRIPLES[rank as usize]
}

/// Takes the largest of k members from the rank of a combination, given that it is below `limit`.
#[inline(always)]
pub fn take_largest(rank: &mut u64, k: usize, limit: u8) -> u8 {
    let mut member = limit - 1;
    while CHOOSE[k][usize::from(member)] > *rank {
        member -= 1;
    }
    *rank -= CHOOSE[k][usize::from(member)];
    member
}

#[cfg(test)]
mod tests {
    use super::*;

    fn searched<const K: usize>(mut rank: u64) -> [u8; K] {
        let mut members = [0; K];
        for place in (0..K).rev() {
            members[place] = take_largest(&mut rank, place + 1, TRIPLE_LIMIT as u8);
        }
        members
    }

    #[test]
    fn lists_of_combinations_agree_with_a_search() {
        assert!((0..CHOOSE[3][TRIPLE_LIMIT]).all(|rank| triple(rank) == searched(rank)));
        assert!(in_order::<6>().zip(0..5000).all(|(members, rank)| members == searched(rank)));
    }
}
