//! The cards of defenders who see everything.

use super::sight::Sight;
use crate::search::Search;
use setrograde_games::bridge::Card;

/// Declarer's tricks with best play, at a defender's turn. They are known to be at most `most`.
pub fn declarers_tricks(search: &mut Search, sight: &Sight, most: u8) -> u8 {
    let root = &sight.root;
    let tricks = root.layout.tricks;
    let most = i32::from(most).min(tricks);
    let leaders = match root.seat % 2 {
        0 => search.value(root, tricks - most..=tricks, tricks - most + 1),
        _ => search.value(root, 0..=most, most),
    };
    (tricks - root.for_mover(leaders.tricks)) as u8
}

/// Whether a defender's card holds declarer to so many.
pub fn holds_to(search: &mut Search, sight: &Sight, card: Card, declarers: u8) -> bool {
    let next = sight.with(card);
    match sight.root.seat % 2 {
        0 => search.takes(&next, next.layout.tricks - i32::from(declarers)).holds,
        _ => !search.takes(&next, i32::from(declarers) + 1).holds,
    }
}
