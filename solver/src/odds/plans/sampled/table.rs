//! Plays out one layout, between a declarer who cannot see it and defenders who can.

use super::super::{Opening, Planning, distinct_cards};
use super::declarer::{Declarer, Risk};
use super::defence;
use super::lessons::{Decision, Lesson, Lessons, Topic};
use super::sight::Sight;
use crate::odds::HiddenPosition;
use crate::odds::deadline::{Deadline, InTime, OutOfTime};
use crate::root::{Ranking, Root};
use crate::search::Search;
use fastrand::Rng;
use setrograde_games::bridge::{Card, Cards, Position, Seat};
use smallvec::SmallVec;

/// How often a choice in practice is an experiment, where there is something to gain.
const CURIOSITY: f32 = 0.15;
/// A difference in loss that is not worth an experiment, or a change of habit.
const TRIFLE: f32 = 0.02;
/// What one more trick is worth, beside the goal at 1. It decides among cards that are all but equal for the goal.
const OVERTRICK: f32 = 0.03;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Both sides experiment, and learn.
    Practice,
    /// To see whether the goal is reached.
    Goal,
    /// To count all the tricks that the plan for the goal takes.
    AllTricks,
}

/// How declarer fared.
pub struct Played {
    pub tricks: u8,
    /// In practice: the sum of the chances that he took.
    pub risk: f32,
}

/// A card that may be chosen.
struct Candidate {
    card: Card,
    topic: Topic,
    lesson: Option<Lesson>,
    risk: f32,
    /// The least is chosen.
    cost: f32,
}

/// A layout in play.
struct Play<'a> {
    position: Position,
    /// The same, with the defenders hidden.
    known: HiddenPosition,
    need: u8,
    /// Double dummy, declarer takes no more of the tricks that are left.
    most: u8,
    purpose: Purpose,
    decisions: Vec<Decision>,
    deadline: Deadline<'a>,
}

/// Both sides, with all that they have learnt of the play after one opening.
pub struct Players<'a> {
    start: &'a HiddenPosition,
    side: Seat,
    opening: Opening,
    declarer: Declarer,
    lessons: &'a Lessons,
    random: Rng,
}

impl<'a> Players<'a> {
    pub fn new(
        planning: &Planning<'a>,
        opening: Opening,
        lessons: &'a Lessons,
        mut random: Rng,
        most_bytes: usize,
    ) -> Players<'a> {
        let declarer = Declarer::new(planning.side, random.fork(), most_bytes);
        Players { start: planning.position, side: planning.side, opening, declarer, lessons, random }
    }

    /// Declarer's tricks in a layout after the opening, if he could see it.
    pub fn double_dummy(&self, search: &mut Search, hands: [Cards; 4]) -> u8 {
        let Ok(position) = self.start.in_layout(hands) else { return 0 };
        let root = Root::new(&position);
        let opened = self.opening.map_or(root, |card| root.with(Ranking::new(&position).card(card)));
        let leaders = search.value(&opened, 0..=root.layout.tricks, root.estimate()).tricks as u8;
        if position.leader().sides_with(self.side) { leaders } else { position.tricks() - leaders }
    }

    /// Declarer plays for `need` tricks. Unless it is to count all, play ends once that is settled.
    pub fn play(
        &mut self,
        search: &mut Search,
        hands: [Cards; 4],
        need: u8,
        purpose: Purpose,
        deadline: Deadline,
    ) -> InTime<Played> {
        deadline.check()?;
        let position = self.start.in_layout(hands).map_err(|_| OutOfTime)?;
        let known = self.start.clone();
        let mut play =
            Play { position, known, need, most: position.tricks(), purpose, decisions: Vec::new(), deadline };
        let mut taken = 0;
        let mut opening = self.opening;
        loop {
            // In practice the layouts that declarer thinks possible matter, and not just this one.
            let within_reach = if purpose == Purpose::Goal { play.most } else { play.position.tricks() };
            if play.position.tricks() == 0 || purpose != Purpose::AllTricks && !(1..=within_reach).contains(&play.need)
            {
                break;
            }
            let cards: SmallVec<[Card; 13]> = distinct_cards(&play.position).collect();
            let card = match opening.take() {
                Some(card) => card,
                None if cards.len() == 1 => cards[0],
                None if play.position.mover().sides_with(self.side) => self.declare(search, &mut play, &cards)?,
                None => self.defend(search, &mut play, &cards),
            };
            play.known.follow_unchecked(card);
            play.position = play.position.play_unchecked(card);
            if play.position.table().is_empty() && play.position.leader().sides_with(self.side) {
                taken += 1;
                play.need = play.need.saturating_sub(1);
                play.most = play.most.saturating_sub(1);
            }
        }
        if search.is_stopped() {
            return Err(OutOfTime);
        }
        if purpose == Purpose::Practice {
            self.lessons.learn(&play.decisions);
        }
        Ok(Played { tricks: taken, risk: play.decisions.iter().map(|decision| decision.risk).sum() })
    }

    fn candidate(&self, sight: &Sight, need: u8, card: Card) -> Candidate {
        let topic = Topic { outline: sight.outline(), need, action: sight.action(card) };
        Candidate { card, topic, lesson: self.lessons.get(&topic), risk: 0.0, cost: 0.0 }
    }

    /// In practice, now and then: the least tried of the candidates that might do better than the usual one.
    fn experiment<'c>(&mut self, play: &Play, hopeful: impl Iterator<Item = &'c Candidate>) -> Option<&'c Candidate> {
        if play.purpose != Purpose::Practice || self.random.f32() >= CURIOSITY {
            return None;
        }
        hopeful.min_by_key(|candidate| (candidate.lesson.map_or(0, |lesson| lesson.tries), self.random.u8(..)))
    }

    fn declare(&mut self, search: &mut Search, play: &mut Play, cards: &[Card]) -> InTime<Card> {
        let sight = Sight::new(&play.position, self.side);
        let observation = sight.observation(&play.known, self.side);
        let risks = self.declarer.risks(search, &play.known, observation, cards, play.need, play.deadline)?;
        let weighed = |risk: &Risk| Candidate {
            risk: risk.of_goal,
            cost: risk.of_goal + OVERTRICK * risk.tricks,
            ..self.candidate(&sight, play.need, risk.card)
        };
        let mut candidates: Vec<Candidate> = risks.iter().map(weighed).collect();
        let losses = || candidates.iter().filter_map(|candidate| Some(candidate.lesson?.loss));
        let worst = losses().fold(0.0, f32::max);
        let least = losses().fold(worst, f32::min);
        let later_loss = |candidate: &Candidate| candidate.lesson.map_or(worst, |lesson| lesson.loss);
        for candidate in &mut candidates {
            candidate.cost += (later_loss(candidate) - least - TRIFLE).max(0.0);
        }
        candidates.sort_by_key(|candidate| sight.declarers_habit(candidate.card));
        candidates.sort_by(|one, other| one.cost.total_cmp(&other.cost));

        let usual = &candidates[0];
        let usual_loss = usual.risk + later_loss(usual);
        let experiment = self.experiment(play, candidates[1..].iter().filter(|other| other.risk + TRIFLE < usual_loss));
        Ok(play.choose(usual, experiment, usual_loss, true))
    }

    fn defend(&mut self, search: &mut Search, play: &mut Play, cards: &[Card]) -> Card {
        let sight = Sight::new(&play.position, self.side);
        play.most = defence::declarers_tricks(search, &sight, play.most);
        let mut candidates: Vec<Candidate> =
            cards.iter().map(|&card| self.candidate(&sight, play.need, card)).collect();
        let later_loss = |candidate: &Candidate| candidate.lesson.map_or(0.0, |lesson| lesson.loss);
        candidates.sort_by_key(|candidate| sight.defenders_habit(candidate.card));
        candidates.sort_by_key(|candidate| -((later_loss(candidate) / TRIFLE) as i32));

        let most = play.most;
        let mut is_sound = |candidate: &&Candidate| defence::holds_to(search, &sight, candidate.card, most);
        // One of them is sound, unless the search has been stopped.
        let usual = candidates.iter().find(&mut is_sound).unwrap_or(&candidates[0]);
        if candidates.iter().all(|other| other.topic == usual.topic) {
            return usual.card;
        }
        let experiment =
            self.experiment(play, candidates.iter().filter(|other| other.topic != usual.topic).filter(is_sound));
        play.choose(usual, experiment, later_loss(usual), false)
    }
}

impl Play<'_> {
    fn choose(
        &mut self,
        usual: &Candidate,
        experiment: Option<&Candidate>,
        usual_loss: f32,
        is_declarers: bool,
    ) -> Card {
        let chosen = experiment.unwrap_or(usual);
        if self.purpose == Purpose::Practice {
            let usual_loss = experiment.map(|_| usual_loss);
            self.decisions.push(Decision { topic: chosen.topic, is_declarers, risk: chosen.risk, usual_loss });
        }
        chosen.card
    }
}
