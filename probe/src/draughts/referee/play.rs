//! Best play under the draw rules.
//!
//! The winner *hurries*: it takes a move that needs the fewest plies of the outer count, which is the material one if there is
//! such. That need then falls with every move, so no position comes twice. Where the tables have distances to the end, it takes
//! the shortest win instead, but only if that is in time against every defence. Once that is so it stays so, and so the two
//! ways of playing cannot undo each other's work.

use super::Referee;
use super::budget::Budget;
use super::verdict::winner;
use crate::draughts::{Colour, Metric, Move, Position, ScoredMove, Wdl};
use crate::{Error, Result};
use rustc_hash::FxHashMap;
use setrograde_games::draughts::Situation;

/// Whether the shortest win is in time from each situation that has been looked at.
type InTime = FxHashMap<Situation, bool>;

impl Referee<'_> {
    /// Every move, best first by the distance to the end, if the tables have that.
    fn by_distance(&self, position: &Position) -> Result<Option<Vec<ScoredMove>>> {
        match self.tables.map(|tables| tables.moves(position, Metric::Dtw)) {
            None | Some(Err(Error::NotCovered(_))) => Ok(None),
            Some(moves) => moves.map(Some),
        }
    }

    /// Whether a side that keeps to the shortest win starts the counts again in time, with a win that stands.
    fn is_shortest_in_time(&mut self, situation: &Situation, winner: Colour, seen: &mut InTime) -> Result<bool> {
        let position = &situation.position;
        let budget = Budget::of(situation);
        if let Some(&is_in_time) = seen.get(situation) {
            return Ok(is_in_time);
        } else if self.stop.is_some_and(|stop| stop()) {
            return Err(Error::Interrupted);
        }
        let Some(mut moves) = self.by_distance(position)? else { return Ok(false) };
        let Some(best) = moves.first().map(|best| best.outcome) else { return Ok(true) };
        if position.mover() == winner {
            moves.truncate(1);
        }
        let mut is_in_time = true;
        for ScoredMove { played, .. } in &moves {
            let is_settled = played.converts() || best.plies <= budget.idle;
            is_in_time = is_in_time
                && self.wins_after(position, played, winner, budget)?
                && (is_settled || self.is_shortest_in_time(&situation.play_unchecked(played), winner, seen)?);
        }
        seen.insert(*situation, is_in_time);
        Ok(is_in_time)
    }

    /// Some moves in order, with the likeliest to end the game soon first.
    fn quickest_first(&mut self, position: &Position, winner: Colour, moves: Vec<Move>) -> Result<Vec<Move>> {
        let sheds = if position.variant().rules().giveaway { winner } else { !winner };
        let mut ranked = Vec::new();
        for played in moves {
            let next = position.play_unchecked(&played);
            let rank = self.bounds(&next, winner, Budget::of(&Situation::from(&next)).slack)?.rank();
            let pieces = [sheds, !sheds].map(|colour| next.pieces(colour).all().count_ones());
            ranked.push(((rank[1] > 0, pieces[0], played.crowns() != (position.mover() == winner), rank), played));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        Ok(ranked.into_iter().map(|(_, played)| played).collect())
    }

    /// Of some moves, one that brings the end of the outer count nearest for the winner, or keeps it furthest off for the
    /// loser. There is none if the win does not fit the budget.
    fn by_need(
        &mut self,
        position: &Position,
        winner: Colour,
        budget: Budget,
        moves: Vec<Move>,
    ) -> Result<Option<Move>> {
        let within = |plies: u16| match budget.slack {
            Some(_) => Budget::new(budget.idle, Some(plies)),
            None => Budget::new(plies, None),
        };
        let most = budget.material().unwrap_or(budget.idle);
        let Some(need) = self.need(position, winner, most, within)? else { return Ok(None) };
        let is_winners = position.mover() == winner;
        let mut moves = self.quickest_first(position, winner, moves)?;
        if !is_winners {
            moves.reverse();
        }
        let plies = if is_winners { need } else { need.saturating_sub(1) };
        for played in moves {
            if self.wins_after(position, &played, winner, within(plies))? == is_winners {
                return Ok(Some(played));
            }
        }
        Ok(None)
    }

    /// A move that keeps the result under the rules, and if it can, the one without them. There is none if the game is over.
    pub fn best_move(&mut self, situation: &Situation) -> Result<Option<Move>> {
        let position = &situation.position;
        let ruled = self.ruled_moves(situation)?;
        let Some(&first) = ruled.first() else { return Ok(None) };
        let equals = ruled.iter().take_while(|other| (other.value, other.unlimited) == (first.value, first.unlimited));
        let equals: Vec<Move> = equals.map(|ruled| ruled.played).collect();
        let Some(winner) = winner(position, first.unlimited) else { return Ok(Some(first.played)) };

        let by_distance = self.by_distance(position)?.into_iter().flatten();
        let by_distance = by_distance.map(|scored| scored.played).find(|played| equals.contains(played));
        if by_distance.is_some()
            && (first.value != Wdl::Win || self.is_shortest_in_time(situation, winner, &mut InTime::default())?)
        {
            return Ok(by_distance);
        }
        // Where the count has run too far, both sides play as if it had not, in case the other errs or plays on.
        let budget = Budget::of(&if first.value == Wdl::Draw { Situation::from(position) } else { *situation });
        Ok(self.by_need(position, winner, budget, equals)?.or(Some(first.played)))
    }

    /// Best play by both sides to the end of the game. A draw has no line.
    pub fn line(&mut self, situation: &Situation) -> Result<Vec<Move>> {
        let mut line = Vec::new();
        self.extend_line(situation, &mut line).map(|()| line)
    }

    /// As [`line`](Self::line), where the moves that were found are kept if it fails or is stopped.
    pub fn extend_line(&mut self, from: &Situation, line: &mut Vec<Move>) -> Result<()> {
        let mut situation = *from;
        // The counts end a line that wrong tables would lead round in a circle, unless the game has no rule.
        while self.value(&situation)? != Wdl::Draw
            && situation.clock.idle <= setrograde_formats::draughts::LONGEST
            && let Some(played) = self.best_move(&situation)?
        {
            line.push(played);
            situation = situation.play_unchecked(&played);
        }
        Ok(())
    }
}
