//! Counting and numbering the sets of so many squares.

/// `CHOOSE[k][n]` ways to choose k of n. It is a power of two each way so that masks replace bounds checks.
pub static CHOOSE: [[u32; 64]; 16] = {
    let mut table = [[0u32; 64]; 16];
    table[0] = [1; 64];
    let mut at = 64;
    while at < 16 * 64 {
        let k = at / 64;
        let n = at % 64;
        if n > 0 {
            table[k][n] = table[k][n - 1].saturating_add(table[k - 1][n - 1]);
        }
        at += 1;
    }
    table
};

/// As [`CHOOSE`], for up to 64.
pub fn choose(k: usize, n: usize) -> usize {
    if k == 0 { 1 } else { CHOOSE[k - 1][n - 1] as usize + CHOOSE[k][n - 1] as usize }
}

/// The set of `count` numbers at this place in the order of their masks.
pub fn subset(mut place: u32, count: u8) -> u64 {
    (1..=usize::from(count)).rev().fold(0, |set, k| {
        let member = CHOOSE[k].partition_point(|&before| before <= place) - 1;
        place -= CHOOSE[k][member];
        set | 1 << member
    })
}

/// The next larger mask with as many bits.
#[inline]
pub fn next_subset(set: u64) -> u64 {
    let raised = set.wrapping_add(set & set.wrapping_neg());
    raised | (set ^ raised).unbounded_shr(set.trailing_zeros() + 2)
}
