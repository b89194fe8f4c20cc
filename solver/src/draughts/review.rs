//! The mistakes of a game.

use super::bounds::Claim;
use super::limits::Limits;
use super::pdn::{Game, MoveNumber, Ply, Record};
use super::ruling::unless_stopped;
use super::{Solution, Solver};
use setrograde_probe::draughts::{Colour, DrawRule, Move, Position, Situation, Wdl};
use setrograde_probe::{Error, Result};

/// A move that changed the result. Its values are for the side that made it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place among the game's moves, from 1.
    pub ply: usize,
    /// Its number, as the file has it.
    pub number: MoveNumber,
    /// The position before it.
    pub position: Position,
    /// The move.
    pub played: Move,
    /// The value before it.
    pub before: Wdl,
    /// The value after it.
    pub after: Wdl,
    /// The rule that makes it a mistake, if the position after it is won, but no longer in time.
    pub rule: Option<&'static DrawRule>,
    /// The moves that are proved to keep the value. There is at least one.
    pub right: Vec<Move>,
    /// Those that may keep it too, for all that the search could tell.
    pub unsettled: Vec<Move>,
}

/// The point at which a count ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawnByRule {
    /// The plies that had been played.
    pub plies: usize,
    /// The rule.
    pub rule: &'static DrawRule,
}

/// A game, from its end back to the first position that could not be settled.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// Every position from so many plies on is settled, so no later mistake is missed. It is none if the last is not.
    pub settled_after: Option<usize>,
    /// In the order of play.
    pub mistakes: Vec<Mistake>,
    /// Where a rule made it a draw, if one did. No later move is judged.
    pub drawn: Option<DrawnByRule>,
}

/// What is known of one game of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Of its first position.
    pub solution: Solution,
    /// Of its moves, if that was asked for.
    pub review: Option<Review>,
}

impl Solver {
    /// Finds the moves of a game that changed its result. It works back from the end, so that each search can use the
    /// proofs of those after it. The limits are for each position.
    ///
    /// # Errors
    /// If a move is not legal, or a table is damaged or missing.
    pub fn review(&mut self, start: impl Into<Situation>, moves: &[Move], limits: Limits) -> Result<Review> {
        let start = start.into();
        let plies = Ply::line(start, moves);
        for (place, Ply { position, played, .. }) in (1..).zip(&plies) {
            let mut is_legal = false;
            position.for_each_route(|route| is_legal |= route == played);
            if !is_legal {
                return Err(Error::input(format!("move {place} is not one of {position}: give its legal moves")));
            }
        }
        self.review_plies(&start, &plies, limits)
    }

    fn review_plies(&mut self, start: &Situation, plies: &[Ply], limits: Limits) -> Result<Review> {
        self.forget();
        self.prepare(start.position.variant())?;
        let situations = std::iter::once(*start).chain(plies.iter().map(Ply::after));
        let mut draws =
            situations.enumerate().filter_map(|(plies, now)| Some(DrawnByRule { plies, rule: now.drawn_by()? }));
        let mut review = Review { drawn: draws.next().filter(|_| !limits.ignores_draw_rules), ..Review::default() };
        let plies = &plies[..review.drawn.map_or(plies.len(), |drawn| drawn.plies)];
        let mut reached = plies.last().map_or(*start, Ply::after);
        let Some(mut value) = self.settled_value(&reached, limits)? else { return Ok(review) };
        review.settled_after = Some(plies.len());
        for (earlier, ply) in plies.iter().enumerate().rev() {
            // Where a new position was set up, the move before it is judged by the position that it led to.
            let reply = if ply.after() == reached { Some(value) } else { self.settled_value(&ply.after(), limits)? };
            let Some(after) = reply.map(|reply| -reply) else { break };
            let Ply { position, played, number, .. } = *ply;
            let Some(before) = self.settled_value(&ply.before(), limits)? else { break };
            if after < before {
                let (right, unsettled) = self.right_moves(&ply.before(), before, limits)?;
                let margin = self.ask_referee(limits, None, |referee| referee.margin(&ply.after()));
                let rule = unless_stopped(margin)?.flatten().filter(|_| after == Wdl::Draw).map(|margin| margin.rule);
                let ply = earlier + 1;
                review.mistakes.push(Mistake { ply, number, position, played, before, after, rule, right, unsettled });
            }
            review.settled_after = Some(earlier);
            reached = plies[earlier].before();
            value = before;
        }
        review.mistakes.reverse();
        Ok(review)
    }

    fn settled_value(&mut self, situation: &Situation, limits: Limits) -> Result<Option<Wdl>> {
        let claims = if is_opening(&situation.position) { &[][..] } else { &Claim::ALL };
        Ok(self.settle(situation, claims, limits)?.value())
    }

    /// The moves that keep a position's value, and those that could not be settled.
    fn right_moves(&mut self, situation: &Situation, value: Wdl, limits: Limits) -> Result<(Vec<Move>, Vec<Move>)> {
        let position = &situation.position;
        let keeps = Claim { side: position.mover(), at_least: value };
        let mut moves = position.moves();
        // The move that proved the value goes first, while its proof is sure to be in memory.
        let proved = self.prover(None).best_move(position, &moves)?;
        moves.sort_by_key(|&played| Some(played) != proved);
        let mut right = Vec::new();
        let mut unsettled = Vec::new();
        for played in moves {
            let next = situation.play_unchecked(&played);
            let bounds = self.settle(&next, &[keeps, keeps.denial()], limits)?;
            match keeps.truth(next.position.mover(), bounds) {
                Some(true) => right.push(played),
                Some(false) => {}
                None => unsettled.push(played),
            }
        }
        Ok((right, unsettled))
    }

    /// [Solves](Self::solve) the first position of a game, and [reviews](Self::review) its moves if `analyse` is set.
    /// Those are the moves that could be followed: see [`Game::stop`].
    ///
    /// # Errors
    /// If the game's record is at fault, or a table is damaged or missing.
    pub fn report(&mut self, game: &Game, analyse: bool, limits: Limits) -> Result<Report> {
        let start = game.situation()?;
        let review = analyse.then(|| self.review_plies(&start, &game.plies, limits)).transpose()?;
        let limits = if is_opening(&start.position) { Limits { nodes: Some(0), ..limits } } else { limits };
        // The review's proofs may settle what a search by itself would not.
        let solution = if analyse { self.solve_further(&start, limits)? } else { self.solve(start, limits)? };
        Ok(Report { solution, review })
    }
}

/// No search could settle it, and most games of a file start there.
fn is_opening(position: &Position) -> bool {
    let opening = Position::opening(position.variant());
    *position == opening || *position == opening.colours_swapped()
}

/// Such as `White wins`, of a value for one side.
fn result(value: Wdl, side: Colour) -> String {
    match value {
        Wdl::Win => format!("{} wins", side.name()),
        Wdl::Draw => "a draw".into(),
        Wdl::Loss => format!("{} wins", (!side).name()),
    }
}

impl Mistake {
    /// What it cost and what was right, as in `loses a drawn game; 20-24 or 9-13 was right`.
    pub fn in_words(&self) -> String {
        let cost = match (self.before, self.after, self.rule) {
            (.., Some(rule)) => &format!("leaves a win that no longer fits the rule of {rule}"),
            (Wdl::Win, Wdl::Draw, _) => "only draws a won game",
            (Wdl::Win, ..) => "loses a won game",
            _ => "loses a drawn game",
        };
        let list =
            |moves: &[Move]| moves.iter().map(|other| self.position.notation(other)).collect::<Vec<_>>().join(" or ");
        let perhaps =
            if self.unsettled.is_empty() { String::new() } else { format!(", and perhaps {}", list(&self.unsettled)) };
        format!("{cost}; {} was right{perhaps}", list(&self.right))
    }
}

impl Report {
    /// The record that it is of, with the first position's value, each mistake, a draw by a rule and any early stop as comments.
    pub fn to_pdn(&self, record: &Record) -> Vec<u8> {
        let value = self.solution.value().map(|value| (0, result(value, self.solution.position.mover())));
        let mistakes = self.review.iter().flat_map(|review| &review.mistakes);
        let mistakes = mistakes.map(|mistake| (mistake.ply, mistake.in_words()));
        let stop = |game: &Game| Some((game.plies.len(), format!("the review stops {}", game.stop.as_ref()?)));
        let drawn = self.review.as_ref().and_then(|review| review.drawn);
        let drawn = drawn.map(|drawn| (drawn.plies, format!("the game is drawn by the rule of {}", drawn.rule)));
        let comments: Vec<_> =
            value.into_iter().chain(mistakes).chain(drawn).chain(record.game.as_ref().and_then(stop)).collect();
        record.with_comments(&comments)
    }
}
