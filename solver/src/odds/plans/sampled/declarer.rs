//! The risk of each of declarer's cards, from layouts that fit all that he has seen.

use super::sight::{Observation, Sight};
use crate::odds::HiddenPosition;
use crate::odds::deadline::{Deadline, InTime, OutOfTime};
use crate::odds::layouts::Layouts;
use crate::search::Search;
use fastrand::Rng;
use rustc_hash::FxHashMap;
use setrograde_games::bridge::{Card, Position, Seat};
use smallvec::SmallVec;

/// A position gets so many layouts times the root of its visits, so the main lines get enough to show a bad break.
const LAYOUTS_AT_FIRST: f32 = 12.0;
const MOST_LAYOUTS: u16 = 400;

/// A card's results over the layouts of one observation.
#[derive(Clone)]
struct Record {
    card: Card,
    /// For 1 trick, 2, and so on: the layouts in which another card takes so many double dummy, and this one does not.
    misses: [u16; 13],
}

struct Study {
    records: Vec<Record>,
    layouts: u16,
    visits: u32,
}

/// What a card may cost at once.
#[derive(Clone, Copy)]
pub struct Risk {
    pub card: Card,
    /// The chance that it gives up the tricks that are needed.
    pub of_goal: f32,
    /// The tricks that it gives up on average.
    pub tricks: f32,
}

/// It never sees the layout that is being played: a [`Sight`] of it only names the observation.
pub struct Declarer {
    side: Seat,
    studies: FxHashMap<Observation, Study>,
    /// At this limit, all of those are forgotten.
    most_studies: usize,
    random: Rng,
}

impl Study {
    fn add(&mut self, search: &mut Search, layout: &Position, side: Seat) {
        let sight = Sight::new(layout, side);
        let mut guess = sight.root.estimate();
        let mut tricks = SmallVec::<[usize; 13]>::new();
        for record in &self.records {
            guess = search.value(&sight.with(record.card), 0..=sight.root.layout.tricks, guess).tricks;
            tricks.push(sight.root.for_mover(guess) as usize);
        }
        let most = tricks.iter().copied().max().unwrap_or(0);
        for (record, tricks) in self.records.iter_mut().zip(tricks) {
            record.misses[tricks..most].iter_mut().for_each(|misses| *misses += 1);
        }
        self.layouts += 1;
    }
}

impl Declarer {
    pub fn new(side: Seat, random: Rng, most_bytes: usize) -> Declarer {
        // A hash table has spare room, and more while it grows.
        let bytes_a_study = 3 * size_of::<(Observation, Study)>() + 4 * size_of::<Record>();
        Declarer { side, studies: FxHashMap::default(), most_studies: most_bytes / bytes_a_study, random }
    }

    /// For one of each of the mover's equal cards.
    pub fn risks(
        &mut self,
        search: &mut Search,
        known: &HiddenPosition,
        observation: Observation,
        cards: &[Card],
        need: u8,
        deadline: Deadline,
    ) -> InTime<SmallVec<[Risk; 13]>> {
        if self.studies.len() > self.most_studies {
            self.studies.clear();
        }
        let study = self.studies.entry(observation).or_insert_with(|| Study {
            records: cards.iter().map(|&card| Record { card, misses: [0; 13] }).collect(),
            layouts: 0,
            visits: 0,
        });
        study.visits += 1;
        let wanted = MOST_LAYOUTS.min((LAYOUTS_AT_FIRST * (study.visits as f32).sqrt()) as u16);
        // To count the layouts takes as long as to solve a few.
        if wanted >= 2 * study.layouts {
            // These fail only when the request is stopped, since the layout that is being played fits.
            let layouts = Layouts::new(known, deadline.request).map_err(|_| OutOfTime)?;
            while study.layouts < wanted {
                deadline.check()?;
                let layout = known.in_layout(layouts.draw(&mut self.random)).map_err(|_| OutOfTime)?;
                study.add(search, &layout, self.side);
            }
        }
        let share = |misses: u16| f32::from(misses) / f32::from(study.layouts);
        let risk = |record: &Record| Risk {
            card: record.card,
            of_goal: usize::from(need)
                .checked_sub(1)
                .and_then(|place| record.misses.get(place))
                .map_or(0.0, |&misses| share(misses)),
            tricks: share(record.misses.iter().sum()),
        };
        Ok(study.records.iter().map(risk).collect())
    }
}
