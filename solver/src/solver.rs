//! The questions that the solver answers, each as a few zero-window searches.

use crate::root::{Ranking, Root};
use crate::search::Search;
use crate::{Options, TrickTable};
use setrograde_games::bridge::{Card, Cards, Deal, Position, Seat, Strain};
use setrograde_probe::Result;
use setrograde_probe::bridge::{MoverTricks, ScoredCard};
use std::{cmp::Reverse, ops::RangeInclusive};

impl Options {
    /// A solver with these options.
    pub fn solver(&self) -> Solver {
        Solver { search: Search::new(self), memory: self.memory, known: None }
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

/// Solves positions of any size, on one thread. It remembers what it learns until it is given another strain, or a deal
/// with no hand in common. That makes later questions quicker, and never changes their answers.
///
/// A method fails only for an illegal argument, a table that is missing or damaged, or a [stop](Options::stop).
pub struct Solver {
    pub(crate) search: Search,
    /// As in its [`Options`].
    pub(crate) memory: usize,
    /// The cards and the strain that its memory is about.
    known: Option<(Deal, Strain)>,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

/// From the tricks of the side that plays a card, to those of the side that moves `next`.
fn tricks_after(position: &Position, next: &Position, tricks: u8) -> u8 {
    if next.mover().sides_with(position.mover()) {
        tricks.saturating_sub(u8::from(next.table().is_empty()))
    } else {
        next.tricks().saturating_sub(tricks)
    }
}

/// From the tricks of the side that moves `next`, to those of the side that played the card.
fn tricks_before(position: &Position, next: &Position, tricks: u8) -> u8 {
    if next.mover().sides_with(position.mover()) {
        tricks + u8::from(next.table().is_empty())
    } else {
        next.tricks().saturating_sub(tricks)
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

    /// Gets ready for a position. What is remembered helps wherever one hand is the same, as in a robot's layouts. For
    /// any other deal it would only slow the search.
    pub(crate) fn root(&mut self, position: &Position) -> Root {
        let same_hands = self.known.filter(|&(_, strain)| strain == position.strain()).map_or(0, |(deal, _)| {
            Seat::ALL.into_iter().filter(|&seat| position.deal().hand(seat) - deal.hand(seat) == Cards::NONE).count()
        });
        if same_hands < 4 {
            if same_hands == 0 || self.search.patterns.is_unwieldy() {
                self.search.patterns.clear();
            }
            self.search.drop_history();
            self.search.endings.start_deal();
            self.known = Some((*position.deal(), position.strain()));
        }
        Root::new(position)
    }

    fn mover_takes(&mut self, root: &Root, tricks: i32) -> bool {
        match root.seat % 2 {
            0 => self.search.takes(root, tricks).holds,
            _ => !self.search.takes(root, root.layout.tricks + 1 - tricks).holds,
        }
    }

    /// The mover's tricks, known to lie between two bounds.
    fn settle(&mut self, position: &Position, bounds: RangeInclusive<u8>, guess: Option<u8>) -> Result<u8> {
        let root = self.root(position);
        let ends = [*bounds.start(), *bounds.end()].map(|tricks| root.for_mover(tricks.into()));
        // To ask if the mover's side takes n tricks is to ask if the other side takes one more than the rest.
        let leaders_need = |tricks: u8| root.for_mover(tricks.into()) + root.seat as i32 % 2;
        let guess = guess.map_or_else(|| root.estimate(), leaders_need);
        let value = self.search.value(&root, ends[root.seat % 2]..=ends[1 - root.seat % 2], guess);
        self.search.check().map(|()| root.for_mover(value.tricks) as u8)
    }

    /// The mover's tricks after a legal card, in a position whose value is `best`.
    fn score(&mut self, position: &Position, card: Card, best: u8, guess: u8) -> Result<u8> {
        let next = position.play_unchecked(card);
        let if_worst = tricks_after(position, &next, 0);
        let if_best = tricks_after(position, &next, best);
        let bounds = if_worst.min(if_best)..=if_worst.max(if_best).min(next.tricks());
        let tricks = self.settle(&next, bounds, Some(tricks_after(position, &next, guess)))?;
        Ok(tricks_before(position, &next, tricks))
    }

    /// The value of a position.
    pub fn value(&mut self, position: &Position) -> Result<MoverTricks> {
        self.settle(position, 0..=position.tricks(), None).map(MoverTricks)
    }

    /// Whether the side to move takes at least so many tricks. It costs about half as much as the value.
    pub fn at_least(&mut self, position: &Position, tricks: u8) -> Result<bool> {
        let root = self.root(position);
        let holds = self.mover_takes(&root, tricks.into());
        self.search.check().map(|()| holds)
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
    ///
    /// ```
    /// use setrograde_probe::bridge::{Position, Seat, Strain};
    /// use setrograde_solver::Solver;
    ///
    /// // Only the ace of diamonds squeezes East.
    /// let squeeze = Position::new("N:KJ..5. QT...T 5..A.9 97.9..".parse()?, Strain::NoTrump, Seat::South)?;
    /// let moves = Solver::new().moves(&squeeze)?;
    /// assert_eq!(moves[0].card.to_string(), "DA");
    /// assert_eq!(moves[0].tricks.0, 3);
    /// assert_eq!(moves[1].tricks.0, 2);
    /// # Ok::<(), setrograde_probe::Error>(())
    /// ```
    pub fn moves(&mut self, position: &Position) -> Result<Vec<ScoredCard>> {
        let best = self.value(position)?.0;
        let root = Root::new(position);
        let ranking = Ranking::new(position);
        let mut moves: Vec<ScoredCard> = Vec::new();
        for card in position.legal_cards().iter() {
            let above = moves.last().filter(|last| last.card.suit() == card.suit());
            let guess = above.map_or(best, |above| above.tricks.0);
            let equals_above = root.has_higher_equal(ranking.card(card));
            let tricks = if equals_above { guess } else { self.score(position, card, best, guess)? };
            moves.push(ScoredCard { card, tricks: MoverTricks(tricks) });
        }
        moves.sort_by_key(|scored| Reverse(scored.tricks));
        Ok(moves)
    }

    /// Best play to the last card. Of equal cards it takes the lowest, as a player would.
    pub fn best_line(&mut self, position: &Position) -> Result<Vec<Card>> {
        let mut value = self.value(position)?.0;
        let mut position = *position;
        let mut line = Vec::new();
        'next: loop {
            let mut cards: Vec<Card> = position.legal_cards().iter().collect();
            cards.sort_by_key(|card| card.rank());
            for card in cards {
                if self.card_takes(&position, card, value)? {
                    let next = position.play_unchecked(card);
                    value = tricks_after(&position, &next, value);
                    position = next;
                    line.push(card);
                    continue 'next;
                }
            }
            return Ok(line);
        }
    }

    /// The tricks that each seat's side takes with that seat as declarer, from North clockwise.
    pub fn declarer_tricks(&mut self, deal: &Deal, strain: Strain) -> Result<[u8; 4]> {
        let mut all = [0; 4];
        let mut guess = None;
        let mut solved = Vec::new();
        // Partners mostly take the same tricks, and the opponents the rest, less the worth of the lead.
        for declarer in [Seat::North, Seat::South, Seat::East, Seat::West] {
            let position = Position::new(*deal, strain, declarer.after(1))?;
            // Composed deals are often symmetrical, and among the hardest.
            let signature = Root::new(&position).signature();
            let defence = match solved.iter().find(|(earlier, _)| *earlier == signature) {
                Some(&(_, defence)) => defence,
                None => self.settle(&position, 0..=position.tricks(), guess)?,
            };
            solved.push((signature, defence));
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
    ///
    /// ```
    /// use setrograde_probe::bridge::{Card, Position, Seat, Strain};
    /// use setrograde_solver::Solver;
    ///
    /// // North puts up the ace, where the queen would have won.
    /// let finesse = Position::new("N:AQ... 32... 54... K6...".parse()?, Strain::NoTrump, Seat::South)?;
    /// let analysis = Solver::new().analyse(&finesse, &Card::parse_list("S4 S6 SA")?)?;
    /// let costs: Vec<u8> = analysis.cards.iter().map(|played| played.cost).collect();
    /// assert_eq!(costs, [0, 0, 1]);
    /// # Ok::<(), setrograde_probe::Error>(())
    /// ```
    pub fn analyse(&mut self, position: &Position, play: &[Card]) -> Result<Analysis> {
        play.iter().try_fold(*position, |position, &card| position.play(card))?;
        let declarer = position.leader().after(3);
        let mut value = self.value(position)?.0;
        let mut position = *position;
        let is_declaring = |position: &Position| position.mover().sides_with(declarer);
        let start = if is_declaring(&position) { value } else { position.tricks() - value };
        let mut cards = Vec::new();
        let mut declarer_tricks = start;
        for &card in play {
            let score = self.score(&position, card, value, value)?;
            let next = position.play_unchecked(card);
            let cost = value - score;
            declarer_tricks = if is_declaring(&position) { declarer_tricks - cost } else { declarer_tricks + cost };
            cards.push(PlayedCard { player: position.mover(), card, declarer_tricks, cost });
            value = tricks_after(&position, &next, score);
            position = next;
        }
        Ok(Analysis { declarer_tricks: start, cards })
    }
}
