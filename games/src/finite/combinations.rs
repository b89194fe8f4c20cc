//! The numbering of combinations. The *rank* of c₁ < … < cₖ is C(c₁, 1) + … + C(cₖ, k).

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

/// Takes the largest of k members from the rank of a combination, given that it is below `limit`.
#[inline(always)]
pub fn take_largest(rank: &mut u64, k: usize, limit: u8) -> u8 {
    let mut member = if k == 1 { *rank as u8 } else { limit - 1 };
    while CHOOSE[k][usize::from(member)] > *rank {
        member -= 1;
    }
    *rank -= CHOOSE[k][usize::from(member)];
    member
}
