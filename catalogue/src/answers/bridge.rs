//! Answers in Bridge.

use crate::sheet::json_number;
use setrograde_probe::bridge::{Card, Explanation, MoverTricks, Position, ScoredCard};
use setrograde_schema as schema;

/// A Bridge position's value, cards and best line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BridgeAnswer {
    /// The position, after any cards played.
    pub position: Position,
    /// Its value.
    pub value: MoverTricks,
    /// Every legal card, best first.
    pub moves: Vec<ScoredCard>,
    /// Best play to the last card, unless it was spared.
    pub line: Vec<Card>,
    /// Its set, if that was asked for.
    pub set: Option<Explanation>,
}

pub(super) fn names(cards: impl IntoIterator<Item = Card>) -> Vec<String> {
    cards.into_iter().map(|card| card.to_string()).collect()
}

pub(super) fn standing(position: &Position) -> schema::Standing {
    schema::Standing {
        deal: position.deal().to_string(),
        strain: position.strain().to_string(),
        leader: position.leader().to_string(),
        played: names(position.table().iter().copied()),
        mover: position.mover().to_string(),
        tricks_left: position.tricks(),
    }
}

fn ending_set(set: &Explanation) -> schema::EndingSet {
    let matter = set.cards_that_matter();
    schema::EndingSet {
        deal: set.to_string(),
        endings: json_number(set.endings),
        matter: names(matter.iter()),
        x: names((set.deal.cards() - matter).iter()),
        lowest_ranks: set.lowest_ranks,
    }
}

impl BridgeAnswer {
    pub(super) fn schema(&self) -> schema::BridgeAnswer {
        let scored =
            |scored: &ScoredCard| schema::ScoredCard { r#move: scored.card.to_string(), value: scored.tricks.0 };
        schema::BridgeAnswer {
            standing: standing(&self.position),
            value: self.value.0,
            moves: self.moves.iter().map(scored).collect(),
            line: names(self.line.iter().copied()),
            set: self.set.as_ref().map(ending_set),
        }
    }
}
