//! Zero-window partition search: does the leader's side take so many tricks, and which ranks decide that?

use crate::endings::Endings;
use crate::layout::{Layout, Root, Trick, bottom_of, bottoms, down_to, lane, sequence};
use crate::order::{FITTED, View, Weights};
use crate::patterns::Patterns;
use crate::replies::Replies;
use crate::{Options, quick};

/// Whether the leader's side succeeds, and the ranks that matter.
pub type Answer = (bool, u64);

pub struct Search {
    pub patterns: Patterns,
    pub replies: Replies,
    pub endings: Endings,
    pub weights: &'static Weights,
    /// Cards tried.
    pub nodes: u64,
    trumps: u64,
    /// Whether the processor has been found to have what [`Search::expand_wide`] uses.
    #[cfg(target_arch = "x86_64")]
    is_wide: bool,
    #[cfg(feature = "fit")]
    pub sampler: crate::fit::Sampler,
}

impl Search {
    pub fn new(options: &Options) -> Search {
        Search {
            patterns: Patterns::new(options.memory),
            replies: Replies::new(),
            endings: Endings::new(options),
            weights: &FITTED,
            nodes: 0,
            trumps: 0,
            #[cfg(target_arch = "x86_64")]
            is_wide: !options.portable
                && is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt"),
            #[cfg(feature = "fit")]
            sampler: Default::default(),
        }
    }

    /// Whether the leader's side takes `need` tricks, counting the one in progress.
    pub fn takes(&mut self, root: &Root, need: i32) -> Answer {
        // Patterns hold for any deal, but not across a change between trumps and none.
        if std::mem::replace(&mut self.trumps, root.trumps) != root.trumps {
            self.patterns.clear();
        }
        if need <= 0 || need > root.layout.tricks {
            return (need <= 0, 0);
        }
        let view = View::new(&root.layout, root.trumps, need);
        match root.seat {
            0 => self.lead(&root.layout, need),
            1 => self.play::<1>(&view, &root.trick, 0).0,
            2 => self.play::<2>(&view, &root.trick, 0).0,
            3 => self.play::<3>(&view, &root.trick, 0).0,
            _ => self.end_trick(&view, &root.trick),
        }
    }

    #[inline(always)]
    fn lead(&mut self, layout: &Layout, need: i32) -> Answer {
        self.patterns.prefetch(layout);
        if let Some(answer) = quick::bound(layout, self.trumps, need) {
            return answer;
        }
        match self.patterns.find(layout, need) {
            Ok(answer) => answer,
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `is_wide` is set only where these instructions were detected.
            Err(hint) if self.is_wide => unsafe { self.expand_wide(layout, need, hint) },
            Err(hint) => self.expand_portable(layout, need, hint),
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn expand_wide(&mut self, layout: &Layout, need: i32, hint: u64) -> Answer {
        self.expand(layout, need, hint)
    }

    #[inline(never)]
    fn expand_portable(&mut self, layout: &Layout, need: i32, hint: u64) -> Answer {
        self.expand(layout, need, hint)
    }

    /// A whole trick is inlined here, so there is one call a trick.
    #[inline(always)]
    fn expand(&mut self, layout: &Layout, need: i32, hint: u64) -> Answer {
        let (answer, lead) = match self.endings.probe(layout, self.trumps, need) {
            Some(answer) => (answer, 0),
            None => self.play::<0>(&View::new(layout, self.trumps, need), &Trick::new(layout), hint),
        };
        self.patterns.store(layout, need, answer, lead);
        answer
    }

    #[inline(always)]
    fn end_trick(&mut self, view: &View, trick: &Trick) -> Answer {
        let is_won = trick.winner % 2 == 0;
        let need = if is_won { view.need - 1 } else { view.layout.tricks - view.need };
        if need == 0 {
            return (is_won, trick.winning_rank());
        }
        let (holds, ranks) = self.lead(&view.layout.after(trick), need);
        (holds == is_won, trick.ranks_before(ranks))
    }

    /// Tries one card of each sequence, `hint` first. Also returns the bottom of the sequence that succeeded.
    #[inline(always)]
    fn play<const SEAT: usize>(&mut self, view: &View, trick: &Trick, mut hint: u64) -> (Answer, u64) {
        let hand = view.layout.hands[SEAT];
        let (mut untried, mut reply) = (bottoms(trick.legal(hand)), None);
        let is_choice = |cards: u64| cards & (cards - 1) != 0;
        let had_choice = is_choice(untried);
        if had_choice && hand & trick.led != 0 {
            let slot = *reply.insert(Replies::slot(view.layout, trick, SEAT));
            hint = self.replies.get(slot, trick);
        }
        // Cards are scored only once the hint has failed and there is still a choice.
        let (mut scores, mut count, mut all_ranks) = ([0; 16], 0, 0);
        loop {
            let bottom = match untried & hint {
                0 if is_choice(untried) => {
                    if count == 0 {
                        let weights = self.weights;
                        view.score::<SEAT>(
                            trick,
                            untried,
                            |_, index| weights[index].into(),
                            |card, score| {
                                (scores[count & 15], count) = (score << 6 | card.trailing_zeros() as i32, count + 1);
                            },
                        );
                    }
                    let left = |&score: &i32| if untried >> (score & 63) & 1 == 1 { score } else { i32::MIN };
                    1 << (scores[..count & 15].iter().map(left).fold(i32::MIN, i32::max) & 63)
                }
                0 => untried,
                hinted => hinted,
            };
            // To win with the top card, and to lose with the bottom one, leaves the fewest ranks that matter.
            let cards = sequence(hand, bottom);
            let wins = SEAT == 0 || bottom & (trick.led | self.trumps) > trick.best;
            let card = if wins { (cards + bottom) >> 1 } else { bottom };
            let next = trick.with(SEAT, card, self.trumps);
            self.nodes += 1;
            let (holds, ranks) = match SEAT {
                0 => self.play::<1>(view, &next, 0).0,
                1 => self.play::<2>(view, &next, 0).0,
                2 => self.play::<3>(view, &next, 0).0,
                _ => self.end_trick(view, &next),
            };
            if holds == (SEAT % 2 == 0) {
                reply.inspect(|&slot| self.replies.set(slot, bottom));
                #[cfg(feature = "fit")]
                self.sampler.offer(had_choice, view, trick, SEAT, self.trumps);
                return ((holds, ranks), bottom);
            }
            // If the card's rank did not matter, any other such card of its suit does as badly.
            let alike = if ranks & card == 0 { lane(card) & !ranks } else { 0 };
            all_ranks |= ranks;
            // A sequence that is only partly among the ranks that matter has cards that went untried as its equals. The
            // answer holds only where they still are.
            let split = hand & lane(card) & !ranks & (hand & ranks) >> 1 & (cards | alike);
            if split != 0 {
                all_ranks |= down_to(bottom_of(hand, split));
            }
            untried &= !(bottom | alike);
            if untried == 0 {
                return ((holds, all_ranks), 0);
            }
        }
    }
}
