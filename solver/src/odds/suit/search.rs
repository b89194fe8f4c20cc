//! The [`Front`] of one suit's lines, over every way in which the hidden cards can lie.

use super::state::State;
use crate::odds::front::Front;
use crate::odds::set::Set;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct SuitSearch {
    known: FxHashMap<(u64, u32), Front>,
}

impl SuitSearch {
    pub fn front(&mut self, state: &State) -> Front {
        let cards = state.hidden.count_ones() as usize;
        match state.turn {
            0 if state.need > state.longer() => Front::losing(Set::all(cards)),
            0 if state.is_sure() => Front::losing(Set::none(cards)),
            0 if let Some(front) = self.known.get(&state.key()) => front.clone(),
            0 => {
                let front = self.declare(state);
                self.known.insert(state.key(), front.clone());
                front
            }
            2 => self.declare(state),
            _ => state.defences().fold(Front::losing(Set::none(cards)), |front, (defence, next)| {
                front.both(self.front(&next).map(|lost| defence.before(lost)))
            }),
        }
    }

    fn declare(&mut self, state: &State) -> Front {
        let mut front = Front::EMPTY;
        for (_, next) in state.plays() {
            if !front.loses_nothing() {
                front = front.either(self.front(&next));
            }
        }
        front
    }
}
