//! What a directory already has of a plan, judged from headers alone so that it is quick at any size.

use crate::plan::Place;
use crate::{Cost, Peak, Plan};
use setrograde_formats::{Contents, Directory, Error, Header, Result};
use std::collections::{BTreeSet, HashSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Unfinished,
    /// With its length.
    Finished(u64),
    /// It is scratch that nothing needs any more.
    Spent,
}

/// The shards of a plan that look finished. A build still reads each through before it trusts it.
#[derive(Clone, Debug)]
pub struct Survey {
    /// By table and shard.
    states: Vec<Vec<State>>,
    /// Of the finished shards that are no scratch: how many they are, and their size.
    shards: usize,
    bytes: u64,
    pub(crate) contents: Contents,
}

impl Survey {
    /// Looks at the directory.
    ///
    /// # Errors
    /// If a file cannot be read.
    pub fn new(directory: &Directory, plan: &Plan) -> Result<Survey> {
        Survey::distrusting(directory, plan, &BTreeSet::new())
    }

    /// The same, where some shards are known to be `unsound` however they look.
    pub(crate) fn distrusting(directory: &Directory, plan: &Plan, unsound: &BTreeSet<Place>) -> Result<Survey> {
        let files: HashSet<String> =
            directory.names(&plan.game)?.into_iter().chain(directory.work_names(&plan.game)?).collect();
        let mut survey = Survey { states: Vec::new(), shards: 0, bytes: 0, contents: Contents::default() };
        // The tables that were built from others than those now present, and all that were built from them in turn.
        let mut stale = HashSet::new();
        for (place, table) in plan.tables.iter().enumerate() {
            let mut headers = Vec::new();
            for number in 0..table.shards.len() {
                let id = table.shard(number);
                let is_there = files.contains(&id.file_name()) && !unsound.contains(&(place, number));
                headers.push(match is_there.then(|| directory.header(&id)) {
                    None | Some(Err(Error::Damaged(_) | Error::Missing(_))) => None,
                    Some(header) => Some(header?).filter(|header| table.is_laid_out_as(header)),
                });
            }
            // An input that is not whole will most likely be rebuilt as it was.
            let inputs = table.lasting_inputs();
            let inputs_content = survey.contents.of_inputs(&inputs);
            let has_stale_input = inputs.iter().any(|input| stale.contains(input));
            let is_stale = |header: &mut Header| {
                has_stale_input || inputs_content.is_some_and(|hash| hash != header.inputs_content)
            };
            if headers.iter_mut().filter_map(|header| header.take_if(is_stale)).count() > 0 {
                stale.insert(&table.name);
            }
            if inputs_content.is_some() && headers.iter().all(Option::is_some) {
                survey.contents.insert(&table.name, headers.iter().flatten().map(|header| header.content));
            }
            for header in headers.iter().flatten().filter(|_| !table.is_scratch()) {
                survey.shards += 1;
                survey.bytes += header.length;
            }
            let state =
                |header: Option<Header>| header.map_or(State::Unfinished, |header| State::Finished(header.length));
            survey.states.push(headers.into_iter().map(state).collect());
        }
        let needed = plan.needed_scratch(&|table| !survey.states[table].contains(&State::Unfinished));
        plan.spent_tables(&needed).for_each(|table| survey.states[table].fill(State::Spent));
        Ok(survey)
    }

    fn state(&self, (table, shard): Place) -> State {
        self.states.get(table).and_then(|shards| shards.get(shard)).copied().unwrap_or(State::Unfinished)
    }

    /// Whether a shard looks finished, or is scratch that is not needed.
    pub fn is_finished(&self, place: (usize, usize)) -> bool {
        self.state(place) != State::Unfinished
    }

    /// Whether a shard is scratch that is not needed.
    pub(crate) fn is_spent(&self, place: Place) -> bool {
        self.state(place) == State::Spent
    }

    /// The size of a shard that looks finished.
    pub fn length(&self, place: (usize, usize)) -> Option<u64> {
        if let State::Finished(length) = self.state(place) { Some(length) } else { None }
    }

    /// How many shards look finished, not counting scratch.
    pub fn shards(&self) -> usize {
        self.shards
    }

    /// Their size.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// What the rest should cost.
    pub fn left(&self, plan: &Plan) -> Cost {
        self.left_of(plan, plan.shards())
    }

    /// The most disk that it should take at one time, less its checkpoints.
    pub fn peak(&self, plan: &Plan) -> Peak {
        plan.peak(&|place| self.is_finished(place))
    }

    pub(crate) fn left_of(&self, plan: &Plan, shards: impl Iterator<Item = Place>) -> Cost {
        let left = shards.filter(|&shard| !self.is_finished(shard));
        let cost: Cost = left.map(|(table, shard)| &plan.tables[table].shards[shard]).sum();
        Cost { scratch: (self.peak(plan).total - cost.bytes).max(0.0).min(cost.scratch), ..cost }
    }
}
