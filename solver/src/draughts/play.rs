//! Choosing a move in a game.

use super::Solver;
use super::bounds::{Bounds, Claim};
use super::endings::{Endings, pieces, without_a_move};
use super::limits::{Clock, Limits};
use super::lookahead::{ANY_WIN, GAME_WON, Lookahead, TABLE_WIN};
use super::ruling::unless_stopped;
use setrograde_probe::draughts::{Metric, Move, Position, RuledMove, Situation, Wdl};
use setrograde_probe::{Error, Result};
use std::cell::Cell;

/// A proof is looked for with up to so many pieces more than the tables have, or than 3.
const REACH: u32 = 3;
/// And in up to so many nodes, where no time is set.
const MOST_PROOF_NODES: u64 = 500_000;
const QUICK_WIN_NODES: u64 = 100_000;
const MOST_DEPTH: u8 = 60;

/// A move to play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move, and the play that is expected after it. It is never empty.
    pub line: Vec<Move>,
    /// The position's value, if that is proved. The move then keeps it.
    pub value: Option<Wdl>,
    /// In hundredths of a man, for the side to move. It is beyond 9,000 either way where a win is in sight: 10,000 less the
    /// plies to the end of the game, or at most 9,200 where those are not known.
    pub score: i32,
    /// The plies looked ahead, or 0 where the tables or a proof gave the move.
    pub depth: u8,
    /// The positions visited.
    pub nodes: u64,
}

impl Choice {
    fn proved(line: Vec<Move>, value: Wdl, nodes: u64) -> Choice {
        Choice { line, value: Some(value), score: score_of(value), depth: 0, nodes }
    }
}

fn score_of(value: Wdl) -> i32 {
    (value as i32 - 1) * TABLE_WIN
}

impl Solver {
    /// Chooses a move in the last position of a game. The earlier ones, which may be left out, tell it what would repeat and
    /// how far the draw rules have counted since the first one's clock. `each_depth` is shown the best so far. With no limit,
    /// it searches 60 plies deep.
    ///
    /// In the tables the move is perfect. Above them, or in tables that lack the draw rules and distances, it proves a way to
    /// make progress, and follows that from one call to the next. So keep one solver for a game.
    ///
    /// # Errors
    /// If there is no position or no move, or a table is damaged or missing.
    pub fn choose_move<P: Copy + Into<Situation>>(
        &mut self,
        game: &[P],
        limits: Limits,
        each_depth: &mut dyn FnMut(&Choice),
    ) -> Result<Choice> {
        self.choose_in_game(&game.iter().map(|&position| position.into()).collect::<Vec<_>>(), limits, each_depth)
    }

    fn choose_in_game(
        &mut self,
        game: &[Situation],
        limits: Limits,
        each_depth: &mut dyn FnMut(&Choice),
    ) -> Result<Choice> {
        let now = game.iter().copied().reduce(|before, next| before.followed_by(next.position));
        let now = now.filter(|now| !now.position.moves().is_empty());
        let now = now.ok_or_else(|| Error::input("there is no move to choose: give a position that has one"))?;
        self.prepare(now.position.variant())?;
        let positions: Vec<Position> = game.iter().map(|situation| situation.position).collect();
        let choice = self.choose_among_moves(&now, &positions, limits, each_depth)?;
        self.played_out(&now.position, choice)
    }

    /// Gives a win or a loss its line to the end of the game, and that distance as its score, if they can be had.
    fn played_out(&self, root: &Position, choice: Choice) -> Result<Choice> {
        if choice.score.abs() <= ANY_WIN {
            return Ok(choice);
        }
        let end_of = |line: &[Move]| line.iter().fold(*root, |position, played| position.play_unchecked(played));
        let mut line = choice.line.clone();
        line.extend(self.line_by_distances(&end_of(&line))?.into_iter().flatten());
        let end = end_of(&line);
        let result = if end.mover() == root.mover() { without_a_move(&end) } else { -without_a_move(&end) };
        let sign = score_of(result).signum();
        if !end.moves().is_empty() || sign != choice.score.signum() {
            return Ok(choice);
        }
        let score = sign * (GAME_WON - line.len() as i32).max(TABLE_WIN);
        Ok(Choice { line, score, ..choice })
    }

    fn choose_among_moves(
        &mut self,
        now: &Situation,
        game: &[Position],
        limits: Limits,
        each_depth: &mut dyn FnMut(&Choice),
    ) -> Result<Choice> {
        let position = &now.position;
        let untimed = limits.time.is_none().then_some(MOST_PROOF_NODES);
        let for_proofs = Limits { nodes: limits.nodes.or(untimed), ..limits };
        let mut clock = Clock::start(for_proofs);

        let mut value = self.endings().value(position)?;
        let mut moves = position.moves();
        let ruled = value.map(|_| unless_stopped(self.ask_referee(limits, None, |referee| referee.ruled_moves(now))));
        if let Some(ruled) = ruled.transpose()?.flatten() {
            let best = ruled[0];
            let equals =
                ruled.iter().take_while(|other| (other.value, other.unlimited) == (best.value, best.unlimited));
            moves = equals.map(|ruled| ruled.played).collect();
            value = Some(best.value);
            if best.unlimited != Wdl::Draw {
                return self.play_by_the_rules(now, game, best, moves, for_proofs, &mut clock);
            }
        } else if let Some(value) = value {
            let metric;
            (moves, metric) = self.best_in_tables(position)?;
            if value == Wdl::Win && metric == Metric::Wdl {
                if let Some(choice) = self.quick_win(position, &mut moves, limits, &mut clock)? {
                    return Ok(choice);
                }
                clock.extend(for_proofs);
                let line = self.make_progress(position, moves, game, &mut clock)?;
                return Ok(Choice::proved(line, value, clock.nodes));
            } else if value != Wdl::Draw && metric != Metric::Wdl {
                return Ok(Choice::proved(moves[..1].into(), value, 0));
            }
        } else if pieces(position) <= self.endings().most_pieces.max(3) + REACH {
            clock.extend(for_proofs.halved());
            let mut prover = self.prover(None);
            let bounds = prover.settle(position, &Claim::ALL, &mut clock)?;
            if bounds.at_least == Wdl::Win {
                clock.extend(limits);
                return self.follow_proof(now, bounds, &clock);
            }
            value = self.rule_on(now, bounds, limits)?.bounds.value();
            let prover = self.prover(None);
            // Keep what is proved, and avoid what is proved to lose.
            let mut kept = Vec::new();
            for played in moves.drain(..) {
                let after = -prover.node(&position.play_unchecked(&played))?.bounds;
                kept.extend((after.at_least >= bounds.at_least).then_some((played, after.at_most == Wdl::Loss)));
            }
            let all_lose = kept.iter().all(|&(_, loses)| loses);
            moves.extend(kept.into_iter().filter(|&(_, loses)| all_lose || !loses).map(|(played, _)| played));
        }
        clock.extend(limits);
        self.look_ahead(game, moves, value, &mut clock, each_depth)
    }

    /// The referee's move, and as much of the line after it as there is time for.
    fn refereed_line(&self, now: &Situation, clock: &Clock) -> Result<Option<Vec<Move>>> {
        let has_move = Cell::new(false);
        let stop = || has_move.get() && clock.is_late();
        // Only the referee's move is sure to win, so it is waited for.
        let patient = Limits { stop: None, ..clock.limits };
        let line = self.ask_referee(patient, Some(&stop), |referee| {
            let Some(best) = referee.best_move(now)? else { return Ok(None) };
            has_move.set(true);
            let mut line = vec![best];
            match referee.extend_line(&now.play_unchecked(&best), &mut line) {
                Ok(()) | Err(Error::Interrupted) => Ok(Some(line)),
                Err(error) => Err(error),
            }
        })?;
        Ok(line.flatten())
    }

    /// A move in a position of the tables that is won or lost without the rules. The `equals` are as good as the `best`.
    fn play_by_the_rules<'a>(
        &mut self,
        now: &Situation,
        game: &[Position],
        best: RuledMove,
        mut equals: Vec<Move>,
        limits: Limits<'a>,
        clock: &mut Clock<'a>,
    ) -> Result<Choice> {
        let position = &now.position;
        if best.value == Wdl::Win && self.line_by_distances(position)?.is_none() {
            let is_in_time = |choice: &Choice| now.counts().all(|count| GAME_WON - choice.score <= count.left().into());
            if let Some(choice) = self.quick_win(position, &mut equals, limits, clock)?.filter(is_in_time) {
                return Ok(choice);
            }
            clock.extend(limits);
        }
        // The marks show no way through a win that is cursed from the start, but the other side may not hold the draw.
        let is_cursed = best.value == Wdl::Draw
            && best.unlimited == Wdl::Win
            && self.rule_on(&position.into(), Bounds::exactly(Wdl::Win), limits)?.bounds.at_least != Wdl::Win;
        let line = if is_cursed {
            self.make_progress(position, equals, game, clock)?
        } else {
            self.refereed_line(now, clock)?.unwrap_or(equals)
        };
        let line = if best.value == Wdl::Draw { line[..1].into() } else { line };
        Ok(Choice::proved(line, best.value, clock.nodes))
    }

    /// A move in a position above the tables that is proved to be won without the rules.
    fn follow_proof(&mut self, now: &Situation, unlimited: Bounds, clock: &Clock) -> Result<Choice> {
        let ruling = self.rule_on(now, unlimited, clock.limits)?;
        let value = ruling.bounds.value();
        let is_in_time = ruling.is_checked && value == Some(Wdl::Win);
        let refereed = if is_in_time { self.refereed_line(now, clock)? } else { None };
        let line = refereed.map_or_else(|| self.prover(None).line(&now.position), Ok)?;
        Ok(Choice { line, value, score: score_of(ruling.bounds.at_least), depth: 0, nodes: clock.nodes })
    }

    /// The shortest way to end the game by one of the `winning` moves, if a short search finds it.
    /// Mere progress would go on pushing men.
    fn quick_win<'a>(
        &self,
        root: &Position,
        winning: &mut [Move],
        limits: Limits<'a>,
        clock: &mut Clock<'a>,
    ) -> Result<Option<Choice>> {
        let mut limits = limits.halved();
        limits.nodes = Some(limits.nodes.map_or(QUICK_WIN_NODES, |nodes| nodes.min(QUICK_WIN_NODES)));
        clock.extend(limits);
        let memory = (self.memory / 16).min(1 << 20);
        let mut search = Lookahead::new(&[*root], Endings::default(), &self.geometry, memory, clock);
        for depth in 1..=MOST_DEPTH {
            match search.search_root(root, winning, depth)? {
                Some(score) if score > TABLE_WIN => {
                    let line = search.line(root, winning[0], depth);
                    return Ok(Some(Choice { score, ..Choice::proved(line, Wdl::Win, search.clock.nodes) }));
                }
                Some(_) => {}
                None => break,
            }
        }
        Ok(None)
    }

    /// The best of some moves, which all keep the `value` if that is known.
    fn look_ahead(
        &self,
        game: &[Position],
        mut moves: Vec<Move>,
        value: Option<Wdl>,
        clock: &mut Clock,
        each_depth: &mut dyn FnMut(&Choice),
    ) -> Result<Choice> {
        let root = &game[game.len() - 1];
        let most_depth =
            if moves.len() == 1 { 1 } else { clock.limits.depth.unwrap_or(MOST_DEPTH).clamp(1, MOST_DEPTH) };
        // The tables would give all such moves one score. Without them, the search still tries for the other side's error.
        let endings = if value.is_some() { Endings::default() } else { self.endings() };
        let mut search = Lookahead::new(game, endings, &self.geometry, self.memory / 16, clock);
        let mut choice =
            Choice { line: moves[..1].into(), value, score: value.map_or(0, score_of), depth: 0, nodes: 0 };
        for depth in 1..=most_depth {
            let score = search.search_root(root, &mut moves, depth)?;
            choice.nodes = search.clock.nodes;
            let Some(score) = score else {
                // A search that was cut short may still have found a better move.
                if moves[0] != choice.line[0] {
                    choice.line = moves[..1].into();
                }
                break;
            };
            choice.line = search.line(root, moves[0], depth);
            choice.score = value.filter(|_| score.abs() <= TABLE_WIN).map_or(score, score_of);
            choice.depth = depth;
            each_depth(&choice);
        }
        Ok(choice)
    }
}
