//! Growing and checking a strategy, in any game.

use super::{MOST_NODES, limits};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use setrograde_formats::{Error, Result};
use setrograde_games::quote;
use std::hash::Hash;

/// One side's strategy.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Graph {
    /// What it shows, such as `White never loses`.
    pub claim: String,
    /// The first is the root.
    #[serde(deserialize_with = "limits::nodes")]
    pub nodes: Vec<Node>,
}

/// A position in a strategy.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Node {
    /// As [`Proof::position`](super::Proof::position); in Bridge, followed by the tricks still needed.
    pub position: String,
    /// One move of the side that follows the strategy, or every move of the other, each with the node that it leads to.
    #[serde(deserialize_with = "limits::moves")]
    pub moves: Vec<(String, usize)>,
}

/// That one side, the prover, can reach some goal from a position.
pub trait Claim: Copy + Eq + Hash {
    /// The claim in words.
    fn words(&self) -> String;

    /// The position, with whatever else changes on the way.
    fn position(&self) -> String;

    fn is_provers_turn(&self) -> bool;

    /// Whether endless play meets the goal.
    fn may_cycle(&self) -> bool;

    /// Whether it holds, if the rules decide that here.
    fn verdict(&self) -> Option<bool>;

    /// Every legal move, by name, and the claim after it.
    fn moves(&self) -> Vec<(String, Self)>;
}

/// The strategy in which the prover makes the move that `rank` puts first. It is told which moves lead to known nodes.
pub fn grow<C: Claim, R: Ord>(root: C, rank: impl Fn(&C, &C, bool) -> Result<R>) -> Result<Graph> {
    let mut claims = vec![root];
    let mut numbers = FxHashMap::from_iter([(root, 0)]);
    let mut nodes = Vec::new();
    while let Some(&claim) = claims.get(nodes.len()) {
        let mut moves = if claim.verdict().is_some() { Vec::new() } else { claim.moves() };
        if claim.is_provers_turn() {
            let ranks = moves.iter().map(|(_, next)| rank(&claim, next, numbers.contains_key(next)));
            let best = ranks.collect::<Result<Vec<R>>>()?.into_iter().zip(moves).min_by(|a, b| a.0.cmp(&b.0));
            moves = best.into_iter().map(|best| best.1).collect();
        }
        let mut number = |next| {
            *numbers.entry(next).or_insert_with(|| {
                claims.push(next);
                claims.len() - 1
            })
        };
        let moves = moves.into_iter().map(|(name, next)| (name, number(next))).collect();
        nodes.push(Node { position: claim.position(), moves });
        if claims.len() > MOST_NODES {
            let words = root.words();
            return Err(Error::input(format!(
                "a proof that {words} would pass the limit of {MOST_NODES} nodes: prove a position with less in it"
            )));
        }
    }
    Ok(Graph { claim: root.words(), nodes })
}

/// Checks that there is a graph for each claim, and that it shows it.
pub fn check_all<C: Claim>(claims: &[C], graphs: &[Graph]) -> Result<(), String> {
    if claims.len() != graphs.len() {
        return Err(format!("this value needs {} graphs, and there are {}", claims.len(), graphs.len()));
    }
    let check = |(&claim, graph): (&C, _)| {
        check(claim, graph).map_err(|flaw| format!("it does not show that {}: {flaw}", claim.words()))
    };
    claims.iter().zip(graphs).try_for_each(check)
}

fn check<C: Claim>(root: C, graph: &Graph) -> Result<(), String> {
    if graph.claim != root.words() || !(1..=MOST_NODES).contains(&graph.nodes.len()) {
        return Err(format!("its graph claims {} in {} nodes", quote(&graph.claim), graph.nodes.len()));
    }
    // Each node's claim comes from playing its moves, never from its text.
    let mut claims = vec![None; graph.nodes.len()];
    let mut parents = vec![0u32; graph.nodes.len()];
    let mut waiting = vec![(0, root)];
    claims[0] = Some(root);
    while let Some((number, claim)) = waiting.pop() {
        let node = &graph.nodes[number];
        let position = claim.position();
        let flaw = |flaw: &str| Err(format!("at node {number}, {position}, {flaw}"));
        let mut legal = match claim.verdict() {
            _ if node.position != position => return flaw("the node names another position"),
            Some(false) => return flaw("it has failed"),
            Some(true) => Vec::new(),
            None => claim.moves(),
        };
        if node.moves.len() != if claim.is_provers_turn() { legal.len().min(1) } else { legal.len() } {
            return flaw("the strategy needs one move of its own side, or every move of the other");
        }
        for (name, child) in &node.moves {
            let Some(place) = legal.iter().position(|legal| legal.0 == *name) else {
                return flaw(&format!("{} is not legal, or is listed twice", quote(name)));
            };
            let next = legal.swap_remove(place).1;
            match claims.get_mut(*child) {
                Some(known @ None) => waiting.push((*child, *known.insert(next))),
                Some(Some(known)) if *known == next => {}
                _ => return flaw(&format!("{name} does not lead to node {child}")),
            }
            parents[*child] += 1;
        }
    }
    if let Some(number) = claims.iter().position(Option::is_none) {
        return Err(format!("no move leads to node {number}"));
    }
    let mut free = if parents[0] == 0 { vec![0] } else { Vec::new() };
    while let Some(number) = free.pop() {
        for &(_, child) in &graph.nodes[number].moves {
            parents[child] -= 1;
            free.extend((parents[child] == 0).then_some(child));
        }
    }
    if root.may_cycle() || parents.iter().all(|&left| left == 0) {
        Ok(())
    } else {
        Err("play can go on for ever".into())
    }
}
