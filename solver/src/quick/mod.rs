//! Tricks that a side can count without a search. A count may fall short of the truth, and never passes it.
//!
//! With three tricks left, and seat 0 on lead:
//!
//! ```text
//!            seat 0    seat 1    seat 2    seat 3
//! spades     A 2       J T       K Q 3     9 8
//! hearts     2         A         -         K
//! ```
//!
//! In no-trump the leader cashes the ace of spades and crosses to the king and queen. That is three tricks, in which
//! only the top three spades matter. With hearts as trumps, seat 1's ace is a sure trick, so the leader's side cannot take
//! three, and only that card matters.

mod cash;
mod tally;
mod trumps;

use crate::answer::Answer;
use crate::layout::Layout;
use cash::{Hand, Side};
use trumps::{draw_and_cash, sure_trumps};

/// Whether the leader's side takes `need` tricks, if a count settles that.
#[inline(always)]
pub fn bound(layout: &Layout, trumps: u64, need: i32) -> Option<Answer> {
    let success = |ranks| Answer { holds: true, ranks };
    let failure = |ranks| Answer { holds: false, ranks };
    let has_trumps = layout.shape & trumps != 0;
    if has_trumps {
        if let Some(ranks) = sure_trumps(layout, 1, layout.tricks + 1 - need) {
            return Some(failure(ranks));
        }
        if let Some(ranks) = sure_trumps(layout, 0, need) {
            return Some(success(ranks));
        }
    }

    let hands = layout.hands;
    let lengths = tally::lengths(layout.shape);
    let side = Side {
        own: Hand { cards: hands[0], lengths: lengths[0] },
        partner: Hand { cards: hands[2], lengths: lengths[2] },
        opponents_lengths: lengths[1] | lengths[3],
        tops: tally::top_runs(hands[0] | hands[2]),
    };
    if has_trumps {
        return draw_and_cash(layout, side, lengths, need).map(success);
    }
    if need == layout.tricks
        && let Some(ranks) = side.falls_short([hands[1], hands[3]], need)
    {
        return Some(failure(ranks));
    }
    side.cash(tally::UNLIMITED, need).map(success)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plain::{PlainLayout, layouts, ranks_of, seeded};
    use proptest::prelude::*;

    fn count(plain: &PlainLayout, need: i32) -> Option<Answer> {
        let root = plain.root();
        bound(&root.layout, root.trumps, need)
    }

    #[test]
    fn the_worked_example() {
        let plain = PlainLayout::parse("022113320 - - 130");
        assert_eq!(count(&plain, 3), Some(Answer { holds: true, ranks: ranks_of([3, 0, 0, 0]) }));
        assert_eq!(count(&plain.with_trumps(), 3), Some(Answer { holds: false, ranks: ranks_of([0, 0, 0, 1]) }));
    }

    #[test]
    fn the_longer_hand_cashes_last() {
        // A Q 3 opposite K 2, against J T and 9 8.
        let round_trip = PlainLayout::parse("020113302 - - 231");
        assert_eq!(count(&round_trip, 3), Some(Answer { holds: true, ranks: ranks_of([3, 0, 0, 0]) }));
    }

    #[test]
    fn two_winners_do_not_take_three_tricks_against_two_aces() {
        let two_aces = PlainLayout::parse("202 10033 1212 3");
        assert_eq!(count(&two_aces, 3), Some(Answer { holds: false, ranks: ranks_of([0, 1, 1, 0]) }));
    }

    proptest! {
        #![proptest_config(seeded(1024))]

        #[test]
        fn a_count_holds_wherever_its_ranks_agree(plain in layouts(1..=5), seed: u64) {
            for need in 1..=plain.tricks() {
                if let Some(answer) = count(&plain, need) {
                    plain.check(need, answer, seed)?;
                }
            }
        }
    }
}
