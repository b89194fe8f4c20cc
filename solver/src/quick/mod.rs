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
mod trumps;

use crate::answer::Answer;
use crate::layout::Layout;
use cash::{Limits, cash};
use trumps::{draw_and_cash, sure_trumps};

/// Whether the leader's side takes `need` tricks, if a count settles that.
#[inline(always)]
pub fn bound(layout: &Layout, trumps: u64, need: i32) -> Option<Answer> {
    let success = |ranks| Answer { holds: true, ranks };
    if layout.shape & trumps == 0 {
        // With no trumps only the leader's side is counted: a count for the defence costs as much as it saves.
        return cash(layout, 0, Limits::without_ruffs(layout), need).map(success);
    }
    let defenders_need = layout.tricks + 1 - need;
    if let Some(ranks) = sure_trumps(layout, 1, defenders_need) {
        return Some(Answer { holds: false, ranks });
    }
    if let Some(ranks) = sure_trumps(layout, 0, need) {
        return Some(success(ranks));
    }
    draw_and_cash(layout, need).map(success)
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

    proptest! {
        #![proptest_config(seeded(1024))]

        #[test]
        fn a_count_holds_wherever_its_ranks_agree(plain in layouts(1..=4), seed: u64) {
            for need in 1..=plain.tricks() {
                if let Some(answer) = count(&plain, need) {
                    plain.check(need, answer, seed)?;
                }
            }
        }
    }
}
