//! The outcomes of 64 positions at once, as a word for each bit of an outcome.
//!
//! The words are those of a face's hash: "wins", "does not lose", and with distances, the plies from the highest bit down.

use setrograde_formats::draughts::{LONGEST, Metric, Outcome, Wdl};

/// The words of scores without distances.
pub const VALUES: usize = 2;
/// And with them.
pub const DISTANCES: usize = VALUES + LONGEST.count_ones() as usize;

pub const WIN: usize = 0;
pub const NOT_LOSS: usize = 1;

pub type Scores<const N: usize> = [u64; N];

/// As [`std::array::from_fn`], which the compiler does not always inline.
#[inline(always)]
pub fn from_fn<const N: usize>(word: impl Fn(usize) -> u64) -> [u64; N] {
    let mut words = [0; N];
    for (number, slot) in words.iter_mut().enumerate() {
        *slot = word(number);
    }
    words
}

/// The words of a metric's scores.
pub fn planes(metric: Metric) -> usize {
    if metric == Metric::Wdl { VALUES } else { DISTANCES }
}

/// The same outcome in every lane.
#[inline(always)]
pub fn all<const N: usize>(outcome: Outcome) -> Scores<N> {
    let bit = |plane| match plane {
        WIN => outcome.wdl == Wdl::Win,
        NOT_LOSS => outcome.wdl != Wdl::Loss,
        _ => outcome.plies >> (N - 1 - plane) & 1 == 1,
    };
    from_fn(|plane| u64::from(bit(plane)).wrapping_neg())
}

/// The outcome in one lane.
pub fn outcome<const N: usize>(scores: Scores<N>, lane: usize) -> Outcome {
    let bit = |plane: usize| (scores[plane] >> lane & 1) as u16;
    let plies = (VALUES..N).fold(0, |plies, plane| 2 * plies + bit(plane));
    Outcome { wdl: Wdl::ALL[usize::from(bit(WIN) + bit(NOT_LOSS))], plies }
}

/// `chosen` in these lanes, and `other` in the rest.
#[inline(always)]
pub fn select<const N: usize>(lanes: u64, chosen: Scores<N>, other: Scores<N>) -> Scores<N> {
    from_fn(|plane| chosen[plane] & lanes | other[plane] & !lanes)
}

/// The lanes in which two scores differ.
#[inline(always)]
pub fn differences<const N: usize>(a: Scores<N>, b: Scores<N>) -> u64 {
    (0..N).fold(0, |lanes, plane| lanes | a[plane] ^ b[plane])
}

/// The lanes that are won or lost.
#[inline(always)]
pub fn decisive<const N: usize>(scores: Scores<N>) -> u64 {
    scores[WIN] | !scores[NOT_LOSS]
}

/// The lanes whose distance is more than so many plies.
#[inline(always)]
pub fn longer_than<const N: usize>(scores: Scores<N>, plies: u16) -> u64 {
    let mut is_longer = 0;
    let mut is_level = u64::MAX;
    for (plane, bits) in scores.into_iter().enumerate().skip(VALUES) {
        let limit = u64::from(plies >> (N - 1 - plane) & 1).wrapping_neg();
        is_longer |= is_level & bits & !limit;
        is_level &= !(bits ^ limit);
    }
    is_longer
}

/// With a distance of 0, where they had none.
#[inline(always)]
pub fn widened<const M: usize, const N: usize>(scores: Scores<M>) -> Scores<N> {
    from_fn(|plane| if plane < M { scores[plane] } else { 0 })
}

/// Inverts the plies of wins. Read from the first word down, a lane is then a number that is greater for a better outcome.
/// It is its own inverse.
#[inline(always)]
pub fn as_numbers<const N: usize>(scores: Scores<N>) -> Scores<N> {
    from_fn(|plane| if plane < VALUES { scores[plane] } else { scores[plane] ^ scores[WIN] })
}

/// The worse of the two in these lanes, and `so_far` in the rest.
#[inline(always)]
pub fn worse<const N: usize>(so_far: Scores<N>, other: Scores<N>, lanes: u64) -> Scores<N> {
    if N == VALUES {
        return from_fn(|plane| so_far[plane] & (other[plane] | !lanes));
    }
    let mut is_less = 0;
    for (ours, theirs) in as_numbers(so_far).into_iter().zip(as_numbers(other)).rev() {
        is_less = ours & !theirs | is_less & !(ours ^ theirs);
    }
    select(is_less & lanes, other, so_far)
}

/// What a move is worth, given the other side's scores after it; and the lanes in which that is too long for a table.
#[inline(always)]
pub fn before<const N: usize>(reply: Scores<N>) -> (Scores<N>, u64) {
    let mut worth = reply;
    worth[WIN] = !reply[NOT_LOSS];
    worth[NOT_LOSS] = !reply[WIN];
    let mut carry = if N == VALUES { 0 } else { decisive(reply) };
    for plane in (VALUES..N).rev() {
        worth[plane] ^= carry;
        carry &= reply[plane];
    }
    (worth, carry)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_behave_as_outcomes() {
        let mut random = fastrand::Rng::with_seed(1);
        let codes: Vec<u16> = (0..12).chain((0..60).map(|_| random.u16(..2 * LONGEST))).collect();
        let outcomes = codes.iter().copied().map(Outcome::from_code);
        for a in outcomes.clone() {
            let (worth, too_long) = before(all::<DISTANCES>(a));
            assert_eq!((outcome(worth, 5), too_long), (crate::draughts::worth_of(a, Metric::Dtw), 0));
            for b in outcomes.clone() {
                let least = worse(all::<DISTANCES>(a), all(b), 0b10);
                assert_eq!([outcome(least, 0), outcome(least, 1)], [a, a.min(b)]);
                assert_eq!(outcome(worse(all::<VALUES>(a), all(b), 1), 0).wdl, a.wdl.min(b.wdl));
            }
        }
        assert_eq!(before(all::<DISTANCES>(Outcome { wdl: Wdl::Loss, plies: LONGEST })).1, u64::MAX);
    }
}
