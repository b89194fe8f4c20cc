//! Samples the choices that a search meets, for [`fit`](crate::fit) to learn from.

use crate::lanes::{bottoms, has_several};
use crate::layout::{Layout, Trick};
use crate::search::Question;

/// How many choices a deal gives, from three tricks left up. With more left, each is dearer to measure.
const SAMPLES: [usize; 7] = [15, 30, 60, 70, 45, 18, 6];

#[derive(Clone, Copy)]
pub struct Choice {
    pub layout: Layout,
    pub trick: Trick,
    pub seat: usize,
    pub trumps: u64,
    pub need: i32,
}

/// The choices met with one number of tricks left.
#[derive(Default)]
pub struct Reservoir {
    seen: usize,
    pub kept: Vec<Choice>,
}

/// Keeps an even sample of the choices met with each number of tricks left, since each level multiplies the work.
#[derive(Default)]
pub struct Sampler {
    pub levels: [Reservoir; SAMPLES.len()],
    pub random: Option<fastrand::Rng>,
}

impl Sampler {
    pub fn offer(&mut self, Question { layout, need }: Question, trick: &Trick, seat: usize, trumps: u64) {
        let had_choice = has_several(bottoms(trick.legal(layout.hands[seat])));
        let level = self.levels.get_mut((layout.tricks as usize).wrapping_sub(3));
        let (true, Some(random), Some(Reservoir { seen, kept })) = (had_choice, &mut self.random, level) else {
            return;
        };
        let choice = Choice { layout: *layout, trick: *trick, seat, trumps, need };
        *seen += 1;
        if kept.len() < SAMPLES[layout.tricks as usize - 3] {
            kept.push(choice);
        } else if let Some(place) = kept.get_mut(random.usize(..*seen)) {
            *place = choice;
        }
    }
}
