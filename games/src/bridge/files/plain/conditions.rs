//! Giving each board the number, the dealer and the vulnerability that the lines around it state.

use super::fact::{Fact, Topic, apply};
use super::lines::Line;
use crate::bridge::files::Board;
use crate::bridge::files::notes::Notes;

/// For one board, or for those that stand side by side. What a board's own line has said stands.
pub fn settle(boards: &mut [Board], lines: &[Line], notes: &mut Notes) {
    for topic in Topic::ALL {
        let Some(first) = boards.first().filter(|board| !topic.is_known(board)) else { continue };
        let name = topic.name();
        let stated = |is_prose: bool| -> Vec<(&Line, Fact)> {
            let lines = lines.iter().filter(|line| line.heading.is_prose == is_prose);
            let facts = lines.flat_map(|line| line.heading.facts.iter().map(move |&fact| (line, fact)));
            facts.filter(|(_, fact)| fact.topic() == topic).collect()
        };
        let mut facts = stated(false);
        // A sentence may be about another deal, so it counts only for want of anything else.
        let has_nothing_else = facts.is_empty() && first.name.is_none();
        if has_nothing_else && let Some((line, fact)) = stated(true).pop() {
            notes.warn(
                line.at,
                format!("the {name} is taken from this sentence: to be sure, put it on a line of its own"),
            );
            facts.push((line, fact));
        }

        match (&mut *boards, &facts[..]) {
            (_, []) => {}
            (boards, _) if boards.len() == facts.len() => {
                boards.iter_mut().zip(&facts).for_each(|(board, &(_, fact))| apply(fact, board));
            }
            ([board], [earlier @ .., (line, fact)]) => {
                if earlier.iter().any(|(_, other)| other != fact) {
                    notes.warn(
                        line.at,
                        format!("the {name} is given in different ways, and this last stands: remove the others"),
                    );
                }
                apply(*fact, board);
            }
            (_, [(line, _), ..]) => {
                notes.warn(
                    line.at,
                    format!("the {name} is not read: give it once for each of the boards that stand side by side"),
                );
            }
        }

        let is_unread = |line: &&Line| line.heading.unread.contains(&topic);
        if let Some(line) = lines
            .iter()
            .rfind(is_unread)
            .filter(|line| facts.is_empty() && (has_nothing_else || !line.heading.is_prose))
        {
            notes.warn(line.at, topic.refusal(&line.text));
        }
    }
    boards.iter_mut().for_each(Board::imply_conditions);
}

/// How many of the lines `below` a deal are its caption, and no heading of the deal after them. `next` is that one's first line.
pub fn caption_length(own: &[Line], below: &[Line], next: Option<&Line>, notes: &mut Notes) -> usize {
    let mut told: Vec<Topic> =
        Topic::ALL.into_iter().filter(|&topic| own.iter().any(|line| line.heading.tells(topic))).collect();
    let first_gap = below.iter().position(|line| line.follows_gap).unwrap_or(below.len());
    let Some(next) = next else {
        let is_repeat = |line: &Line| told.iter().any(|&topic| line.heading.tells(topic));
        let end = below.iter().position(is_repeat).unwrap_or(below.len());
        let has_news = |line: &Line| {
            !line.heading.facts.is_empty() || line.heading.unread.iter().any(|&topic| topic != Topic::Number)
        };
        return below[..end].iter().rposition(has_news).map_or(0, |last| last + 1);
    };
    let last_gap =
        if next.follows_gap { below.len() } else { below.iter().rposition(|line| line.follows_gap).unwrap_or(0) };
    let last_number = below.iter().rposition(|line| line.heading.tells(Topic::Number));

    let mut length = 0;
    for (place, line) in below.iter().enumerate() {
        let topics: Vec<Topic> = Topic::ALL.into_iter().filter(|&topic| line.heading.tells(topic)).collect();
        if topics.is_empty() {
            continue;
        }
        let touches_own = place < first_gap;
        let touches_next = place >= last_gap;
        if topics.iter().any(|topic| told.contains(topic)) || touches_next && !touches_own {
            break;
        }
        let has_number = topics.contains(&Topic::Number);
        if touches_own == touches_next && last_number.is_none_or(|number| number <= place) {
            let side = if has_number { "below" } else { "above" };
            let remedy = "leave an empty line only on its other side";
            notes.warn(
                line.at,
                format!("this line stands between two deals, and is taken for the one {side}: {remedy}"),
            );
            if has_number {
                break;
            }
        }
        told.extend(topics);
        length = place + 1;
    }
    length
}
