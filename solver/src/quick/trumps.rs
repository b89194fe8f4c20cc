//! Quick tricks while there are trumps left. Each count gives the ranks that matter, if it reaches `need`.

use super::cash::Side;
use super::tally::UNLIMITED;
use crate::lanes::{TRUMP_SHIFT, TRUMPS, top, top_run};
use crate::layout::Layout;

/// The tricks that a side's trumps take, whoever is on lead. `side` is 0 for the leader's, and 1 for the other.
///
/// Each trump of one hand goes to a trick of its own, which only a higher trump of the other side can take.
#[inline(always)]
pub fn sure_trumps(layout: &Layout, side: usize, need: i32) -> Option<u64> {
    let length = |seat: usize| layout.length(seat & 3, TRUMP_SHIFT);
    let longest = length(side).max(length(side + 2));
    if longest < need {
        return None;
    }
    // Length may be enough, even if each of their trumps takes one of ours.
    if longest - length(side + 1) - length(side + 3) >= need {
        return Some(0);
    }

    let first_hand = layout.hands[side] >> TRUMP_SHIFT;
    let second_hand = layout.hands[side + 2] >> TRUMP_SHIFT;
    let opponents = (layout.hands[side ^ 1] | layout.hands[side ^ 3]) >> TRUMP_SHIFT;
    // Going down from the top trump: each hand's trumps so far, less those of the opponents.
    let mut first_tricks = 0;
    let mut second_tricks = 0;
    // How many more of the opponents' trumps the longer hand can afford to meet.
    let mut spare = longest - need;
    let mut depth = 0;
    while spare >= 0 && depth < 13 {
        let holds_next = |hand: u64| ((hand >> (14 - depth)) & 1) as i32;
        first_tricks += holds_next(first_hand) - holds_next(opponents);
        second_tricks += holds_next(second_hand) - holds_next(opponents);
        spare -= holds_next(opponents);
        depth += 1;
        if first_tricks.max(second_tricks) >= need {
            return Some(top(depth, TRUMP_SHIFT));
        }
    }
    None
}

/// The leader's side plays its top trumps, and then side winners are cashed for as long as nobody can ruff.
#[inline(always)]
pub fn draw_and_cash(layout: &Layout, side: Side, lengths: [u64; 4], need: i32) -> Option<u64> {
    let length = |seat| layout.length(seat, TRUMP_SHIFT);
    let leaders_tops = top_run(layout.hands[0], TRUMP_SHIFT);
    let partners_tops = top_run(layout.hands[2], TRUMP_SHIFT);

    // Drawing stops when the opponents have none left.
    let sharing = side.sharing(side.opponents_lengths & TRUMPS);
    let is_shared = sharing.entries | sharing.round_trips != 0;
    let rounds = if is_shared { sharing.tops.count_ones() as i32 } else { leaders_tops.min(length(1).max(length(3))) };
    let undrawn = |opponent| (length(opponent) - rounds).max(0);

    // The longer hand's trumps all win, but for one lost to each that is not drawn.
    let longest = length(0).max(length(2));
    let by_drawing = (longest - undrawn(1) - undrawn(3)).max(rounds);
    // Partner's top trumps win in the end even if there is no way across to draw with them.
    let by_rank = leaders_tops.max(partners_tops).min(length(1) + length(3));
    let trump_tricks = by_drawing.max(by_rank);
    let trump_depth = if by_drawing >= by_rank { rounds } else { by_rank };

    // The longer hand must not spend a trump, which is already counted, on a side winner.
    let side_need = need - trump_tricks;
    if side_need > layout.tricks - longest {
        return None;
    }
    // An opponent who still has a trump must follow to every round that is counted.
    let safe_rounds = |opponent: usize| if undrawn(opponent) > 0 { lengths[opponent] } else { UNLIMITED };
    let side = if sharing.entries == 0 { side } else { side.turned_round() };
    let side_ranks = side.cash(safe_rounds(1) & safe_rounds(3) & !TRUMPS, side_need)?;
    Some(side_ranks | top(trump_depth, TRUMP_SHIFT))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plain::{layouts, ranks_of, seeded};
    use proptest::prelude::*;

    /// The twin of [`sure_trumps`]: how many top trumps prove the count, from the seat of each trump.
    fn plain_sure_trumps(seats: &[usize], side: usize, need: i32) -> Option<usize> {
        let is_enough = |seats: &[usize]| {
            let held_by = |seat: usize| seats.iter().filter(|&&holder| holder == seat % 4).count() as i32;
            held_by(side).max(held_by(side + 2)) - held_by(side + 1) - held_by(side + 3) >= need
        };
        if is_enough(seats) { Some(0) } else { (1..=seats.len()).find(|&depth| is_enough(&seats[..depth])) }
    }

    proptest! {
        #![proptest_config(seeded(1024))]

        #[test]
        fn sure_trumps_agree_with_their_twin(plain in layouts(1..=13), side in 0..2usize, need in 1..=5) {
            let depth = plain_sure_trumps(&plain.suits[3], side, need);
            prop_assert_eq!(sure_trumps(&plain.layout(), side, need), depth.map(|depth| ranks_of([0, 0, 0, depth])));
        }
    }
}
