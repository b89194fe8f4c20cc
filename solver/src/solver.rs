//! The questions that the solver answers, each as a few zero-window searches.

use crate::TrickTable;
use crate::layout::Root;
use crate::search::Search;
use setrograde_games::bridge::{Card, Cards, Deal, Position, Seat, Strain};
use setrograde_probe::bridge::{MoverTricks, ScoredCard};
use setrograde_probe::{Result, Tablebase};
use std::{cmp::Reverse, sync::Arc};

/// How to solve. No option changes an answer.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// The most bytes of positions that one solver remembers. At the limit it forgets them all, and goes on.
    pub memory: usize,
    /// Tables to stop at.
    pub tables: Option<Arc<Tablebase>>,
    /// The most tricks left at which they are probed. The default is the most that has been measured to pay.
    pub table_tricks: u8,
    /// Probe shards that are not in place too. That is slower than searching, until their blocks are all unpacked.
    pub packed: bool,
    /// Use only the instructions that every processor has.
    pub portable: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options { memory: 256 << 20, tables: None, table_tricks: 5, packed: false, portable: false }
    }
}

impl Options {
    /// The defaults, with these tables.
    pub fn with_tables(tables: Arc<Tablebase>) -> Options {
        Options { tables: Some(tables), ..Options::default() }
    }

    /// A solver with these options.
    pub fn solver(&self) -> Solver {
        Solver { search: Search::new(self), known: None }
    }
}

/// What a solver has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// Cards tried.
    pub nodes: u64,
    /// Probes that the tables answered.
    pub probes: u64,
    /// The bytes that it holds now, of its memory limit.
    pub memory: u64,
}

/// A played hand, card by card. Declarer's side is the one that did not lead to the first trick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The tricks for declarer's side with best play from the start.
    pub declarer_tricks: u8,
    /// Each card, in the order of play.
    pub cards: Vec<PlayedCard>,
}

/// One card of an [`Analysis`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayedCard {
    /// Who played it.
    pub player: Seat,
    /// The card.
    pub card: Card,
    /// The tricks for declarer's side, with those already won, after this card and then best play.
    pub declarer_tricks: u8,
    /// How many tricks the card cost its own side.
    pub cost: u8,
}

/// Solves positions of any size, on one thread. It remembers what it learns about a deal and strain until it is given
/// another, which makes later questions quicker and never changes their answers.
///
/// A method fails only for an illegal argument, or a table that is missing or damaged.
pub struct Solver {
    pub(crate) search: Search,
    /// The cards and the strain that its memory is about.
    known: Option<(Deal, Strain)>,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

/// The mover's tricks after a card, from the next mover's, or the other way round.
fn across(position: &Position, next: &Position, tricks: u8, is_forward: bool) -> u8 {
    let won = u8::from(next.table().is_empty());
    match next.mover().sides_with(position.mover()) {
        true if is_forward => tricks.saturating_sub(won),
        true => tricks + won,
        false => next.tricks().saturating_sub(tricks),
    }
}

impl Solver {
    /// A solver with no tables.
    pub fn new() -> Solver {
        Options::default().solver()
    }

    /// What it has done so far.
    pub fn effort(&self) -> Effort {
        let Search { nodes, endings, patterns, .. } = &self.search;
        Effort { nodes: *nodes, probes: endings.probes, memory: patterns.bytes() as u64 }
    }

    /// What is remembered of another deal would only slow the search of this one.
    fn root(&mut self, position: &Position) -> Root {
        let is_later = |(deal, strain): (Deal, Strain)| {
            strain == position.strain()
                && Seat::ALL.into_iter().all(|seat| position.deal().hand(seat) - deal.hand(seat) == Cards::NONE)
        };
        if !self.known.is_some_and(is_later) {
            self.search.patterns.clear();
            self.search.endings.start_deal();
            self.known = Some((*position.deal(), position.strain()));
        }
        Root::new(position)
    }

    fn mover_takes(&mut self, root: &Root, tricks: i32) -> bool {
        match root.seat % 2 {
            0 => self.search.takes(root, tricks).0,
            _ => !self.search.takes(root, root.layout.tricks + 1 - tricks).0,
        }
    }

    /// The mover's tricks, known to lie between two bounds. It steps from a guess, which is seldom far out.
    fn settle(&mut self, position: &Position, (low, high): (u8, u8), guess: Option<u8>) -> Result<u8> {
        let root = self.root(position);
        let estimate = || if root.seat % 2 == 0 { root.estimate() } else { root.layout.tricks + 1 - root.estimate() };
        let (mut low, mut high, mut need) = (i32::from(low), i32::from(high), guess.map_or_else(estimate, i32::from));
        while low < high {
            need = need.clamp(low + 1, high);
            (low, high) = if self.mover_takes(&root, need) { (need, high) } else { (low, need - 1) };
        }
        self.search.endings.check().map(|()| low as u8)
    }

    /// The mover's tricks after a legal card, known to lie between two bounds.
    fn score(&mut self, position: &Position, card: Card, (low, high): (u8, u8), guess: u8) -> Result<u8> {
        let next = position.play_unchecked(card);
        let [low, high, guess] = [low, high, guess].map(|tricks| across(position, &next, tricks, true));
        let tricks = self.settle(&next, (low.min(high), low.max(high).min(next.tricks())), Some(guess))?;
        Ok(across(position, &next, tricks, false))
    }

    /// The value of a position.
    pub fn value(&mut self, position: &Position) -> Result<MoverTricks> {
        self.settle(position, (0, position.tricks()), None).map(MoverTricks)
    }

    /// Whether the side to move takes at least so many tricks. It costs about half as much as the value.
    pub fn at_least(&mut self, position: &Position, tricks: u8) -> Result<bool> {
        let root = self.root(position);
        let holds = self.mover_takes(&root, tricks.into());
        self.search.endings.check().map(|()| holds)
    }

    /// Whether a card lets the side that plays it take at least so many tricks.
    pub fn card_takes(&mut self, position: &Position, card: Card, tricks: u8) -> Result<bool> {
        self.root(position);
        let next = position.play(card)?;
        let won = u8::from(next.table().is_empty());
        match next.mover().sides_with(position.mover()) {
            true => self.at_least(&next, tricks.saturating_sub(won)),
            false => Ok(tricks <= next.tricks() && !self.at_least(&next, next.tricks() + 1 - tricks)?),
        }
    }

    /// Every legal card, best first; equal ones as a hand is written.
    pub fn moves(&mut self, position: &Position) -> Result<Vec<ScoredCard>> {
        let (best, mut moves) = (self.value(position)?.0, Vec::<ScoredCard>::new());
        for card in position.legal_cards().iter() {
            let guess = moves.last().filter(|last| last.card.suit() == card.suit()).map_or(best, |last| last.tricks.0);
            moves.push(ScoredCard { card, tricks: MoverTricks(self.score(position, card, (0, best), guess)?) });
        }
        moves.sort_by_key(|scored| Reverse(scored.tricks));
        Ok(moves)
    }

    /// Best play to the last card. Of equal cards it takes the lowest, as a player would.
    pub fn best_line(&mut self, position: &Position) -> Result<Vec<Card>> {
        let (mut position, mut value, mut line) = (*position, self.value(position)?.0, Vec::new());
        'next: loop {
            let mut cards: Vec<Card> = position.legal_cards().iter().collect();
            cards.sort_by_key(|card| card.rank());
            for card in cards {
                if self.card_takes(&position, card, value)? {
                    let next = position.play_unchecked(card);
                    (value, position) = (across(&position, &next, value, true), next);
                    line.push(card);
                    continue 'next;
                }
            }
            return Ok(line);
        }
    }

    /// The tricks that each seat's side takes with that seat as declarer, from North clockwise.
    pub fn declarer_tricks(&mut self, deal: &Deal, strain: Strain) -> Result<[u8; 4]> {
        let (mut all, mut guess) = ([0; 4], None);
        // Partners mostly take the same tricks, and the opponents the rest, less the worth of the lead.
        for declarer in [Seat::North, Seat::South, Seat::East, Seat::West] {
            let position = Position::new(*deal, strain, declarer.after(1))?;
            let defence = self.settle(&position, (0, position.tricks()), guess)?;
            all[declarer as usize] = position.tricks() - defence;
            guess = Some(if declarer == Seat::South { all[declarer as usize] + 1 } else { defence });
        }
        Ok(all)
    }

    /// The tricks for every strain and declarer. The hands may have any one length.
    pub fn table(&mut self, deal: &Deal) -> Result<TrickTable> {
        let mut table = TrickTable::default();
        for strain in Strain::ALL {
            table.0[strain as usize] = self.declarer_tricks(deal, strain)?;
        }
        Ok(table)
    }

    /// The value after each card of some play from a position.
    pub fn analyse(&mut self, position: &Position, play: &[Card]) -> Result<Analysis> {
        play.iter().try_fold(*position, |position, &card| position.play(card))?;
        let (declarer, mut value, mut position) = (position.leader().after(3), self.value(position)?.0, *position);
        let is_declaring = |position: &Position| position.mover().sides_with(declarer);
        let start = if is_declaring(&position) { value } else { position.tricks() - value };
        let (mut cards, mut declarer_tricks) = (Vec::new(), start);
        for &card in play {
            let (score, next) = (self.score(&position, card, (0, value), value)?, position.play_unchecked(card));
            let cost = value - score;
            declarer_tricks = if is_declaring(&position) { declarer_tricks - cost } else { declarer_tricks + cost };
            cards.push(PlayedCard { player: position.mover(), card, declarer_tricks, cost });
            (value, position) = (across(&position, &next, score, true), next);
        }
        Ok(Analysis { declarer_tricks: start, cards })
    }
}
