//! Lets a test see how many walks the states of the subset construction had.

use setrograde_formats::bridge::ABSENT;
use std::cell::RefCell;
use std::collections::BTreeMap;

thread_local! {
    /// For each capacity of the subset construction that this test has run: the most walks that a state had.
    static MOST_WALKS: RefCell<BTreeMap<usize, usize>> = RefCell::default();
}

/// The subset construction reports each state that it meets.
pub fn note_state(played: &[u32]) {
    let walks = played.iter().filter(|&&edge| edge != ABSENT).count();
    MOST_WALKS.with_borrow_mut(|most| {
        let most = most.entry(played.len()).or_default();
        *most = walks.max(*most);
    });
}

pub fn most_walks(capacity: usize) -> usize {
    MOST_WALKS.with_borrow(|most| most.get(&capacity).copied().unwrap_or(0))
}
