//! Proves a draw from the positions that have been visited, where the search itself only goes round and round.
//!
//! The depth-first search must hold a whole region of repeating play in one visit, and a large one is too deep for it. This
//! assumes the claim of every open position at once, and withdraws it wherever a move does not bear it out. In what is left,
//! the claimant can keep play for ever, or reach a position where the claim is proved.

use super::bounds::Claim;
use super::limits::Clock;
use super::nodes::Nodes;
use setrograde_probe::Result;
use setrograde_probe::draughts::Variant;

/// The claim must be to a draw. If the clock runs out first, nothing is proved.
pub fn prove_draws(nodes: &mut Nodes, variant: Variant, claim: Claim, clock: &mut Clock) -> Result<()> {
    let is_open = |&number: &usize| claim.truth(nodes.key(number).mover(), nodes[number].bounds).is_none();
    let mut held: Vec<usize> = (0..nodes.count()).filter(is_open).collect();
    held.iter().for_each(|&number| nodes[number].assumed = Some(0));
    let mut is_stable = Ok(false);
    while matches!(is_stable, Ok(false)) && !clock.has_run_out() {
        is_stable = withdraw(nodes, &mut held, variant, claim, clock);
    }
    for number in held {
        nodes.end_assumption(number, matches!(is_stable, Ok(true)).then_some(claim));
    }
    is_stable.map(drop)
}

/// One pass over the positions that are `held`. It says whether it went through them all, and withdrew none.
fn withdraw(
    nodes: &mut Nodes,
    held: &mut Vec<usize>,
    variant: Variant,
    claim: Claim,
    clock: &mut Clock,
) -> Result<bool> {
    let before = held.len();
    for place in (0..before).rev() {
        clock.count_node();
        if clock.has_run_out() {
            return Ok(false);
        }
        let position = nodes.key(held[place]).position(variant)?;
        let mut any = false;
        let mut all = true;
        position.for_each_route(|played| {
            let next = position.play_unchecked(played);
            let node = nodes.get(&next);
            let holds =
                node.is_some_and(|node| node.assumed.is_some() || claim.truth(next.mover(), node.bounds) == Some(true));
            any |= holds;
            all &= holds;
        });
        let is_borne_out = any && (all || position.mover() == claim.side);
        if !is_borne_out {
            nodes.end_assumption(held.swap_remove(place), None);
        }
    }
    Ok(held.len() == before)
}
