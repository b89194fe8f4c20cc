//! Zero-window partition search: does the leader's side take so many tricks, and which ranks decide that?
//!
//! At the start of each trick it tries, in turn:
//!
//! 1. the [patterns](Patterns) that earlier searches proved;
//! 2. a count of [quick tricks](quick);
//! 3. the [endgame tables](Endings);
//! 4. every card that is worth trying, seat by seat, until one succeeds.
//!
//! Each gives an [`Answer`] with the ranks that matter, and those of the last two are remembered as a pattern. A rank
//! matters where a card won a trick by it. Take a finesse, with two tricks left in one suit:
//!
//! ```text
//! seat 0: 5 4     seat 1: K 6     seat 2: A Q     seat 3: 3 2
//! ```
//!
//! The leader's side takes both tricks. They are won by the ace and the queen, so the top three cards matter. The answer
//! holds for all 30 ways to deal the five lower cards, and none of the others need be searched.

use crate::answer::Answer;
use crate::endings::Endings;
use crate::history::{Leads, Replies, SALT_STEP};
use crate::lanes::{bottom_of, bottoms, down_to, has_several, lane, lowest, sequence, top_of_sequence};
use crate::layout::{Layout, Trick};
use crate::order::{FITTED, Scores, View, Weights, best_reply};
use crate::patterns::Patterns;
use crate::root::Root;
use crate::{Options, quick};
use setrograde_probe::{Error, Result};
use std::hint::{black_box, cold_path, select_unpredictable};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub struct Search {
    pub patterns: Patterns,
    leads: Leads,
    replies: Replies,
    pub endings: Endings,
    pub weights: &'static Weights,
    /// Cards tried.
    pub nodes: u64,
    stop: Arc<AtomicBool>,
    /// Whether `stop` has been seen. Until [`Search::check`] reports that, answers mean nothing and none is remembered.
    /// It is a copy, so that clearing `stop` halfway cannot let such an answer through.
    is_stopped: bool,
    /// The lane of trumps, or zero.
    trumps: u64,
    /// Whether the processor has been found to have what [`Search::expand_avx2`] uses.
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
    #[cfg(feature = "fit")]
    pub sampler: crate::sampler::Sampler,
}

/// The tricks of the leader's side.
pub struct Value {
    pub tricks: i32,
    /// Those that decide both that it takes so many and that it takes no more, given the bounds that were known.
    pub ranks: u64,
}

/// Whether the leader's side takes `need` tricks, counting the one in progress.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub layout: &'a Layout,
    pub need: i32,
}

/// One seat's turn to play.
struct Turn {
    /// The bottoms of the sequences that may still succeed.
    untried: u64,
    /// Those that matter to the failure of the others.
    ranks: u64,
}

impl Search {
    pub fn new(options: &Options) -> Search {
        Search {
            patterns: Patterns::new(options.memory),
            leads: Leads::new(),
            replies: Replies::new(),
            endings: Endings::new(options),
            weights: &FITTED,
            nodes: 0,
            stop: options.stop.clone().unwrap_or_default(),
            is_stopped: false,
            trumps: 0,
            #[cfg(target_arch = "x86_64")]
            has_avx2: !options.portable
                && is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt"),
            #[cfg(feature = "fit")]
            sampler: Default::default(),
        }
    }

    /// What succeeded in another deal misleads, even where two hands are the same. To drop it costs nothing.
    pub fn drop_history(&mut self) {
        self.leads.salt = self.leads.salt.wrapping_add(SALT_STEP);
        self.replies.salt = self.leads.salt;
    }

    /// From here on it searches just as a new one would.
    pub fn forget(&mut self) {
        self.patterns.clear();
        self.leads = Leads::new();
        self.replies = Replies::new();
        self.endings.start_deal();
    }

    /// Whether it has given up. A loop of searches should then end, and go on to [`check`](Self::check).
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Whether the answers since the last check may be used.
    pub fn check(&mut self) -> Result<()> {
        let was_stopped = std::mem::take(&mut self.is_stopped);
        self.endings.check()?;
        if was_stopped { Err(Error::Interrupted) } else { Ok(()) }
    }

    /// The value, known to lie between two bounds. It steps from a guess, which is seldom far out.
    pub fn value(&mut self, root: &Root, bounds: RangeInclusive<i32>, guess: i32) -> Value {
        let mut low = *bounds.start();
        let mut high = *bounds.end();
        let mut need = guess;
        let mut ranks_of_low = 0;
        let mut ranks_of_high = 0;
        while low < high {
            need = need.clamp(low + 1, high);
            let answer = self.takes(root, need);
            if answer.holds {
                low = need;
                ranks_of_low = answer.ranks;
            } else {
                high = need - 1;
                ranks_of_high = answer.ranks;
            }
        }
        Value { tricks: low, ranks: ranks_of_low | ranks_of_high }
    }

    /// Whether the leader's side takes `need` tricks, counting the one in progress.
    pub fn takes(&mut self, root: &Root, need: i32) -> Answer {
        // Patterns hold for any deal, but not across a change between trumps and none.
        if self.trumps != root.trumps {
            self.trumps = root.trumps;
            self.patterns.clear();
        }
        if need <= 0 || need > root.layout.tricks {
            return Answer { holds: need <= 0, ranks: 0 };
        }
        let question = Question { layout: &root.layout, need };
        match root.seat {
            0 => self.start_trick(&root.layout, need),
            1 => self.follow::<1>(question, &root.trick),
            2 => self.follow::<2>(question, &root.trick),
            3 => self.follow::<3>(question, &root.trick),
            _ => self.end_trick(question, &root.trick),
        }
    }

    /// Answers without a call if it can, and otherwise expands the layout.
    #[inline(always)]
    fn start_trick(&mut self, layout: &Layout, need: i32) -> Answer {
        if let Some(answer) = self.patterns.find(layout, need) {
            return answer;
        }
        if let Some(answer) = quick::bound(layout, self.trumps, need) {
            return Answer { ranks: answer.ranks & !layout.last_sequences(), ..answer };
        }
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: `has_avx2` is set only where these instructions were detected.
            return unsafe { self.expand_avx2(layout, need) };
        }
        self.expand_portable(layout, need)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn expand_avx2(&mut self, layout: &Layout, need: i32) -> Answer {
        self.expand(layout, need)
    }

    #[inline(never)]
    fn expand_portable(&mut self, layout: &Layout, need: i32) -> Answer {
        self.expand(layout, need)
    }

    /// Asks the tables or plays a trick, and remembers the answer. The whole trick is inlined here, so there is one call
    /// a trick, and all of it is compiled for the instructions that the caller allows.
    #[inline(always)]
    fn expand(&mut self, layout: &Layout, need: i32) -> Answer {
        if self.is_stopped || self.stop.load(Relaxed) {
            // The tricks in progress run through their other cards, each of which comes straight back from here.
            self.is_stopped = true;
            return Answer { holds: false, ranks: 0 };
        }
        let mut answer = match self.endings.probe(layout, self.trumps, need) {
            Some(answer) => answer,
            None => self.lead(Question { layout, need }),
        };
        answer.ranks &= !layout.last_sequences();
        if !self.is_stopped {
            self.patterns.store(layout, need, answer);
        }
        answer
    }

    /// Tries one lead of each sequence, until one succeeds. Those that were tried last time go first.
    #[inline(always)]
    fn lead(&mut self, question: Question) -> Answer {
        let trick = Trick::new(question.layout);
        let mut turn = Turn { untried: bottoms(question.layout.hands[0]), ranks: 0 };
        let mut list = self.leads.get(question.layout, turn.untried);
        let mut scores = None;
        loop {
            let bottom = match list.next(turn.untried) {
                Some(bottom) => bottom,
                None => {
                    cold_path();
                    if scores.is_none() {
                        // If the compiler could see the inputs, it would start to score before the loop.
                        let Question { layout, need } = black_box(question);
                        scores = Some(Scores::new(&View::new(layout, self.trumps, need), turn.untried, self.weights));
                    }
                    let best = scores.as_ref().map_or(turn.untried, |scores| scores.best(turn.untried));
                    list.push(best);
                    best
                }
            };
            if let Some(answer) = self.play::<0>(question, &trick, &mut turn, bottom) {
                if answer.holds {
                    list.prefer(bottom);
                }
                self.leads.set(&list);
                return answer;
            }
        }
    }

    /// Tries one card of each sequence, until one succeeds for the seat's side: the likeliest, and then from the lowest up.
    #[inline(always)]
    fn follow<const SEAT: usize>(&mut self, question: Question, trick: &Trick) -> Answer {
        let Question { layout, need } = question;
        let choices = bottoms(trick.legal(layout.hands[SEAT]));
        let mut bottom = lowest(choices);
        let mut slot = None;
        // One who follows suit and cannot win does best to play low, nearly always.
        let cannot_win = (choices & trick.led != 0) & (choices < trick.best);
        if has_several(choices) & !cannot_win {
            let slot = *slot.insert(self.replies.slot(layout, trick, SEAT, self.trumps));
            bottom = match self.replies.get(slot, choices, trick.led | self.trumps) {
                Some(reply) => reply,
                None => {
                    cold_path();
                    let (layout, trick) = black_box((layout, *trick));
                    let best = best_reply::<SEAT>(&View::new(layout, self.trumps, need), &trick, choices, self.weights);
                    self.replies.set(slot, best);
                    best
                }
            };
        }

        let mut turn = Turn { untried: choices, ranks: 0 };
        loop {
            if let Some(answer) = self.play::<SEAT>(question, trick, &mut turn, bottom) {
                let is_late_success = (answer.holds == (SEAT % 2 == 0)) & (turn.untried != choices);
                if is_late_success && let Some(slot) = slot {
                    self.replies.set(slot, bottom);
                }
                return answer;
            }
            bottom = lowest(turn.untried);
        }
    }

    /// Tries the sequence that starts at `bottom`. Gives the answer, if that ends the turn.
    #[inline(always)]
    fn play<const SEAT: usize>(
        &mut self,
        question: Question,
        trick: &Trick,
        turn: &mut Turn,
        bottom: u64,
    ) -> Option<Answer> {
        // To win with the top card, and to lose with the bottom one, leaves the fewest ranks that matter.
        let hand = question.layout.hands[SEAT];
        let wins = SEAT == 0 || bottom & (trick.led | self.trumps) > trick.best;
        let card = select_unpredictable(wins, top_of_sequence(hand, bottom), bottom);
        let next = trick.with(SEAT, card, self.trumps);
        self.nodes += 1;
        let answer = match SEAT {
            0 => self.follow::<1>(question, &next),
            1 => self.follow::<2>(question, &next),
            2 => self.follow::<3>(question, &next),
            _ => self.end_trick(question, &next),
        };

        let is_leaders_side = SEAT % 2 == 0;
        if answer.holds == is_leaders_side {
            #[cfg(feature = "fit")]
            self.sampler.offer(question, trick, SEAT, self.trumps);
            // One success is enough, so the failures before it do not matter.
            return Some(answer);
        }
        let failure = Failure::of(hand, bottom, card, answer.ranks);
        turn.ranks |= failure.ranks;
        turn.untried &= !failure.ruled_out;
        (turn.untried == 0).then_some(Answer { holds: answer.holds, ranks: turn.ranks })
    }

    /// Goes on to the next trick, where the question is put to the side that won this one.
    #[inline(always)]
    fn end_trick(&mut self, Question { layout, need }: Question, trick: &Trick) -> Answer {
        let is_won = trick.winner % 2 == 0;
        let winners_need = select_unpredictable(is_won, need - 1, layout.tricks - need);
        if winners_need == 0 {
            return Answer { holds: is_won, ranks: trick.winning_rank() };
        }
        let next = self.start_trick(&layout.after(trick), winners_need);
        Answer { holds: next.holds == is_won, ranks: trick.ranks_before(next.ranks) }
    }
}

/// What is learnt from a card that failed.
struct Failure {
    /// The cards that need not be tried now.
    ruled_out: u64,
    /// The ranks that matter to all of those failing.
    ranks: u64,
}

impl Failure {
    /// `card` was played for the sequence that starts at `bottom`, and failed because of `ranks`.
    #[inline(always)]
    fn of(hand: u64, bottom: u64, card: u64, mut ranks: u64) -> Failure {
        let low_cards = lane(card) & !ranks;
        // If the card's rank did not matter, any other such card of its suit does as badly.
        let alike = if ranks & card == 0 { low_cards } else { 0 };

        // A sequence that is only partly among the ranks that matter has cards that went untried as its equals. The
        // answer holds only where they still are, so the whole sequence must matter.
        let just_under_ranks = hand & low_cards & ((hand & ranks) >> 1);
        let split = just_under_ranks & (sequence(hand, bottom) | alike);
        if split != 0 {
            ranks |= down_to(bottom_of(hand, split));
        }
        Failure { ruled_out: bottom | alike, ranks }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plain::{PlainLayout, layouts, ranks_of, seeded};
    use proptest::prelude::*;

    #[test]
    fn the_worked_example() {
        let finesse = PlainLayout::parse("21210033 - - -");
        let answer = Search::new(&Options::default()).takes(&finesse.root(), 2);
        assert_eq!(answer, Answer { holds: true, ranks: ranks_of([3, 0, 0, 0]) });
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn an_answer_holds_wherever_its_ranks_agree(plain in layouts(1..=4), seed: u64) {
            let mut search = Search::new(&Options::default());
            for need in 1..=plain.tricks() {
                plain.check(need, search.takes(&plain.root(), need), seed)?;
            }
        }

        #[test]
        fn the_portable_search_tries_the_same_cards(plain in layouts(5..=8), need in 1..=8) {
            let mut fastest = Search::new(&Options::default());
            let mut portable = Search::new(&Options { portable: true, ..Options::default() });
            prop_assert_eq!(fastest.takes(&plain.root(), need), portable.takes(&plain.root(), need));
            prop_assert_eq!(fastest.nodes, portable.nodes);
        }
    }
}
