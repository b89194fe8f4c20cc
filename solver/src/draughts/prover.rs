//! Shares a search's time among the claims that are still open, and reads the answer from its nodes.

use super::bounds::{Bounds, Claim};
use super::closure::prove_draws;
use super::endings::Endings;
use super::guess::{Cost, Guesser};
use super::limits::Clock;
use super::nodes::{Node, Nodes};
use super::proof::{HOPELESS, Proof};
use setrograde_probe::Result;
use setrograde_probe::draughts::{Move, Position, Wdl};

/// The nodes of a claim's first turn. Later turns are longer, since a draw must be proved within one.
const FIRST_TURN: u64 = 200;

/// The likelier win gets so many times the nodes of each other claim, since draws are seldom proved however long they get.
const FAVOUR: u64 = 16;

/// A search that has made so many visits for each position that it knows is going round in circles.
const VISITS_IN_CIRCLES: u64 = 16;

/// A claim, and how it has gone.
struct Effort {
    claim: Claim,
    cost: Cost,
    nodes: u64,
}

/// The proof search on one table of nodes.
pub struct Prover<'a> {
    pub nodes: &'a mut Nodes,
    pub endings: Endings<'a>,
    pub guesser: Guesser<'a>,
}

/// What the search and the tables know of a position.
pub fn known(nodes: &Nodes, endings: Endings, position: &Position) -> Result<Node> {
    let node = nodes.get(position).unwrap_or(&Node::NEW);
    Ok(match endings.bounds(position)? {
        bounds if bounds.value().is_some() => Node { bounds, ..Node::NEW },
        bounds => Node { bounds: bounds.and(node.bounds), ..*node },
    })
}

impl Prover<'_> {
    pub fn node(&self, position: &Position) -> Result<Node> {
        known(self.nodes, self.endings, position)
    }

    fn cost(&self, position: &Position, claim: Claim) -> Cost {
        match self.nodes.get(position).map(|node| node.costs[claim.number()]) {
            None | Some(0) => self.guesser.cost(position, claim),
            Some(cost) => cost,
        }
    }

    /// Searches until the claims are settled, or the clock runs out, or proofs fill the memory.
    pub fn settle(&mut self, root: &Position, claims: &[Claim], clock: &mut Clock) -> Result<Bounds> {
        let start = |&claim: &Claim| Effort { claim, cost: self.cost(root, claim), nodes: 0 };
        let mut efforts: Vec<Effort> = claims.iter().map(start).collect();
        let mut since = clock.nodes;
        loop {
            if clock.nodes - since > VISITS_IN_CIRCLES * self.nodes.count() as u64 {
                for &claim in claims.iter().filter(|claim| !claim.is_win()) {
                    prove_draws(self.nodes, root.variant(), claim, clock)?;
                }
                since = clock.nodes;
            }
            let bounds = self.node(root)?.bounds;
            efforts.retain(|effort| effort.claim.truth(root.mover(), bounds).is_none() && effort.cost < HOPELESS);
            let wins = efforts.iter().filter(|effort| effort.claim.is_win());
            let favourite = wins.min_by_key(|effort| effort.cost).map(|effort| effort.claim);
            let spent = |effort: &&mut Effort| effort.nodes * if Some(effort.claim) == favourite { 1 } else { FAVOUR };
            let Some(effort) = efforts.iter_mut().min_by_key(spent) else { return Ok(bounds) };
            if clock.has_run_out() || self.nodes.is_full() && !self.nodes.make_room() {
                return Ok(bounds);
            }
            let before = clock.nodes;
            let proof = Proof::new(effort.claim, self.nodes, self.endings, self.guesser, clock);
            effort.cost = proof.run(root, FIRST_TURN + effort.nodes / 2)?;
            effort.nodes += clock.nodes - before;
        }
    }

    /// Of some moves, the one that is proved best, or else the most promising. Of winning moves it is the one with the shortest proof,
    /// and of losing ones that with the longest.
    pub fn best_move(&self, position: &Position, moves: &[Move]) -> Result<Option<Move>> {
        let mover = position.mover();
        let with_merit = |&played: &Move| {
            let next = position.play_unchecked(&played);
            let node = self.node(&next)?;
            let bounds = -node.bounds;
            let promise = match bounds.value() {
                Some(Wdl::Win) => -i32::from(node.plies),
                Some(Wdl::Loss) => i32::from(node.plies),
                Some(Wdl::Draw) => 0,
                None => {
                    i32::from(self.cost(&next, Claim::win_for(!mover)))
                        - i32::from(self.cost(&next, Claim::win_for(mover)))
                }
            };
            Ok((played, (bounds.at_least, bounds.at_most, promise)))
        };
        let merits = moves.iter().map(with_merit).collect::<Result<Vec<_>>>()?;
        Ok(merits.into_iter().max_by_key(|&(_, merit)| merit).map(|(played, _)| played))
    }

    /// Best moves for as long as they are proved to keep the value. It ends at a position that the tables settle, or that it
    /// has met before.
    pub fn line(&self, root: &Position) -> Result<Vec<Move>> {
        let mut positions = vec![*root];
        let mut line = Vec::new();
        let mut position = *root;
        while let Some(value) = self.node(&position)?.bounds.value()
            && let Some(played) = self.best_move(&position, &position.moves())?
        {
            position = position.play_unchecked(&played);
            if self.node(&position)?.bounds != Bounds::exactly(-value) {
                break;
            }
            line.push(played);
            if positions.contains(&position) || self.endings.final_value(&position)?.is_some() {
                break;
            }
            positions.push(position);
        }
        Ok(line)
    }
}
