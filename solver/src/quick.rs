//! Tricks that a side can count without a search.

use crate::layout::{Layout, top};

/// How many of a suit's top cards are in a set, with no gap.
#[inline(always)]
fn run(cards: u64, shift: u32) -> i32 {
    14 - (!(cards >> shift) & 0x7fff | 1).ilog2() as i32
}

/// Whether the leader's side takes `need` tricks, and the ranks that matter, if a count settles that.
#[inline(always)]
pub fn bound(layout: &Layout, trumps: u64, need: i32) -> Option<(bool, u64)> {
    if layout.shape & trumps == 0 {
        return cash(layout, 0, [13; 4], layout.tricks, need).map(|ranks| (true, ranks));
    }
    if let Some(ranks) = sure_trumps(layout, 1, layout.tricks + 1 - need) {
        return Some((false, ranks));
    }
    match sure_trumps(layout, 0, need) {
        Some(ranks) => Some((true, ranks)),
        None => Some((true, draw_and_cash(layout, need)?)),
    }
}

/// Each trump of one hand goes to a trick of its own, which only a higher trump of the other side can take.
#[inline(always)]
fn sure_trumps(layout: &Layout, side: usize, need: i32) -> Option<u64> {
    let length = |seat: usize| layout.length(seat & 3, 48);
    let longest = length(side).max(length(side + 2));
    if longest < need {
        return None;
    }
    if longest - length(side + 1) - length(side + 3) >= need {
        return Some(0);
    }
    let (first, second) = (layout.hands[side] >> 48, layout.hands[side + 2] >> 48);
    let theirs = (layout.hands[side ^ 1] | layout.hands[side ^ 3]) >> 48;
    let (mut counts, mut spare, mut depth) = ([0, 0], longest - need, 0);
    while spare >= 0 && depth < 13 {
        let has = |hand: u64| (hand >> (14 - depth) & 1) as i32;
        counts = [counts[0] + has(first) - has(theirs), counts[1] + has(second) - has(theirs)];
        (spare, depth) = (spare - has(theirs), depth + 1);
        if counts[0].max(counts[1]) >= need {
            return Some(top(depth, 48));
        }
    }
    None
}

/// One hand plays its top trumps, and then side winners are cashed for as long as nobody can ruff.
#[inline(always)]
fn draw_and_cash(layout: &Layout, need: i32) -> Option<u64> {
    let length = |seat| layout.length(seat, 48);
    let (own, partners) = (run(layout.hands[0], 48), run(layout.hands[2], 48));
    let crosses = partners > 0 && length(0) > 0;
    let rounds = if crosses { partners } else { own }.min(length(1).max(length(3)));
    let left = [(length(1) - rounds).max(0), (length(3) - rounds).max(0)];
    let longest = length(0).max(length(2));
    let by_length = longest - left[0] - left[1];
    // Partner's top trumps win in the end even if there is no way across to draw with them.
    let tops = own.max(partners).min(length(1) + length(3));
    let (trump_tricks, depth) =
        if by_length.max(rounds) >= tops { (by_length.max(rounds), rounds) } else { (tops, tops) };
    let safe = |seat: usize, shift| if left[seat / 2] > 0 { layout.length(seat, shift) } else { 13 };
    let limit = |shift| safe(1, shift).min(safe(3, shift));
    let first = 2 * usize::from(crosses && rounds > 0);
    let side = cash(layout, first, [limit(0), limit(16), limit(32), 0], layout.tricks - longest, need - trump_tricks);
    side.map(|ranks| ranks | top(depth, 48))
}

/// The hand on lead cashes its winners, and then crosses to its partner's. A suit gives at most its limit of rounds.
#[inline(always)]
fn cash(layout: &Layout, first: usize, limits: [i32; 4], most: i32, mut need: i32) -> Option<u64> {
    if need > most {
        return None;
    }
    let (own, partners) = (layout.hands[first], layout.hands[first ^ 2]);
    let (mut alone, mut together, mut entry) = ([(0, 0); 4], [(0, 0); 4], None);
    for (suit, limit) in limits.into_iter().enumerate() {
        let shift = 16 * suit as u32;
        let (length, across) = (layout.length(first, shift), layout.length(first ^ 2, shift));
        let theirs = layout.length(1, shift).max(layout.length(3, shift));
        let (tops, depth) = (run(own, shift), run(own | partners, shift));
        let others = theirs.max(across);
        alone[suit] = (if tops >= others { length } else { tops }.min(limit), others);
        // Partner's winners count if low cards can be played under ours.
        let ours = (own & top(depth, shift)).count_ones() as i32;
        together[suit] = alone[suit];
        if depth > ours && across >= depth {
            let rounds = if depth >= theirs.max(length) { across } else { depth }.min(limit);
            if rounds > ours {
                together[suit] = (rounds, -depth);
                if length > ours {
                    entry = entry.or(Some(suit));
                }
            }
        }
    }
    let total = |counts: &[(i32, i32); 4]| counts.iter().map(|count| count.0).sum::<i32>();
    let (counts, start) = match entry {
        _ if total(&alone) >= need => (alone, 0),
        Some(suit) if total(&together) >= need => (together, suit),
        _ => return None,
    };
    let mut ranks = 0;
    for suit in (start..start + 4).map(|suit| suit & 3) {
        let (tricks, depth) = counts[suit];
        if need > 0 && tricks > 0 {
            ranks |= top(if depth < 0 { -depth } else { depth.min(tricks).min(need) }, 16 * suit as u32);
            need -= tricks;
        }
    }
    Some(ranks)
}
