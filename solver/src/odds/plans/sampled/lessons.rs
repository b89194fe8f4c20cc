//! What practice has taught: how much declarer goes on to lose by guessing wrong, after each card in each outline.
//!
//! Double dummy, a line that leaves a two-way finesse is as good as one that ends in an endplay. Only playing on tells them
//! apart. Declarer looks for the cards after which he loses least, and the defenders for those after which he loses most.

use super::sight::{Action, Outline};
use rustc_hash::FxHashMap;
use std::sync::{PoisonError, RwLock};

/// An old result counts for less once there are more than so many, since both sides have learnt since.
const MEMORY: f32 = 8.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Topic {
    pub outline: Outline,
    pub need: u8,
    pub action: Action,
}

#[derive(Clone, Copy, Default)]
pub struct Lesson {
    /// The chance of failing where double-dummy play would not.
    pub loss: f32,
    pub tries: u32,
}

/// All the openings share these, since they often lead to the same outlines.
#[derive(Default)]
pub struct Lessons(RwLock<FxHashMap<Topic, Lesson>>);

/// One choice in a practice deal.
pub struct Decision {
    pub topic: Topic,
    pub is_declarers: bool,
    /// The chance that this very card is a wrong guess.
    pub risk: f32,
    /// If the card was an experiment: the loss that was expected with the usual one.
    pub usual_loss: Option<f32>,
}

impl Lessons {
    pub fn get(&self, topic: &Topic) -> Option<Lesson> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(topic).copied()
    }

    /// From the choices of one deal, in the order of play.
    pub fn learn(&self, decisions: &[Decision]) {
        let mut lessons = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let mut loss = 0.0;
        for decision in decisions.iter().rev() {
            let lesson = lessons.entry(decision.topic).or_default();
            lesson.tries += 1;
            lesson.loss += (loss - lesson.loss) / MEMORY.min(lesson.tries as f32);
            loss += decision.risk;
            // An experiment that fails must not count against the cards before it.
            if let Some(usual) = decision.usual_loss {
                loss = if decision.is_declarers { loss.min(usual) } else { loss.max(usual) };
            }
        }
    }
}
