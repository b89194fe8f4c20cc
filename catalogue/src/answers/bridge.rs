//! Answers in Bridge.

use crate::sheet::count_to_json;
use serde_json::{Value, json};
use setrograde_probe::bridge::{Card, Explanation, MoverTricks, Position, ScoredCard};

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

/// The fields that say where play stands.
pub(super) fn position_to_json(position: &Position) -> Value {
    json!({
        "deal": position.deal().to_string(),
        "strain": position.strain().to_string(),
        "leader": position.leader().to_string(),
        "played": names(position.table().iter().copied()),
        "mover": position.mover().to_string(),
        "tricks_left": position.tricks(),
    })
}

impl BridgeAnswer {
    /// An answer with no set, such as the solver gives.
    pub fn new(position: Position, value: MoverTricks, moves: Vec<ScoredCard>, line: Vec<Card>) -> BridgeAnswer {
        BridgeAnswer { position, value, moves, line, set: None }
    }

    pub(super) fn to_json(&self) -> Value {
        let scored = |scored: &ScoredCard| json!({"move": scored.card.to_string(), "value": scored.tricks.0});
        let mut object = position_to_json(&self.position);
        object["value"] = self.value.0.into();
        object["moves"] = self.moves.iter().map(scored).collect();
        object["line"] = names(self.line.iter().copied()).into();
        if let Some(set) = &self.set {
            let matter = set.cards_that_matter();
            object["set"] = json!({
                "deal": set.to_string(),
                "endings": count_to_json(set.endings),
                "matter": names(matter.iter()),
                "x": names((set.deal.cards() - matter).iter()),
                "lowest_ranks": set.lowest_ranks,
            });
        }
        object
    }
}
