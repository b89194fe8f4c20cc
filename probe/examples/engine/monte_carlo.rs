//! Monte Carlo tree search whose random games end as soon as the tables know their value.

use setrograde_probe::Result;
use setrograde_probe::draughts::{Draughts, Move, Position};

const LONGEST_GAME: u32 = 200;

/// A move, with the sum of its results for the side that makes it.
struct Node {
    played: Move,
    visits: f64,
    total: f64,
    replies: Vec<Node>,
}

/// From -1 to 1, for the side to move.
fn random_game(tables: Draughts, position: &Position, plies: u32, random: &mut fastrand::Rng) -> Result<f64> {
    if let Some(value) = crate::probe(tables, position)? {
        return Ok(f64::from(value as i8 - 1));
    }
    match random.choice(position.moves()) {
        None => Ok(-1.0),
        Some(_) if plies == 0 => Ok(0.0),
        Some(played) => Ok(-random_game(tables, &position.play_unchecked(&played), plies - 1, random)?),
    }
}

/// Follows the most promising moves to a new leaf, and returns its result for the side to move here.
fn descend(tables: Draughts, position: &Position, nodes: &mut Vec<Node>, random: &mut fastrand::Rng) -> Result<f64> {
    if nodes.is_empty() {
        nodes.extend(position.moves().into_iter().map(|played| Node {
            played,
            visits: 0.0,
            total: 0.0,
            replies: Vec::new(),
        }));
    }
    let all = nodes.iter().map(|node| node.visits).sum::<f64>().ln_1p();
    let promise = |node: &Node| {
        if node.visits == 0.0 { f64::MAX } else { node.total / node.visits + (2.0 * all / node.visits).sqrt() }
    };
    let Some(node) = nodes.iter_mut().max_by(|a, b| promise(a).total_cmp(&promise(b))) else { return Ok(-1.0) };
    let next = position.play_unchecked(&node.played);
    let result = match node.visits == 0.0 || crate::probe(tables, &next)?.is_some() {
        true => -random_game(tables, &next, LONGEST_GAME, random)?,
        false => -descend(tables, &next, &mut node.replies, random)?,
    };
    (node.visits, node.total) = (node.visits + 1.0, node.total + result);
    Ok(result)
}

pub fn best_move(tables: Draughts, position: &Position, games: u32) -> Result<Option<(Move, f64)>> {
    let mut nodes = Vec::new();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..games {
        descend(tables, position, &mut nodes, &mut random)?;
    }
    Ok(nodes.iter().max_by(|a, b| a.visits.total_cmp(&b.visits)).map(|node| (node.played, node.total / node.visits)))
}
