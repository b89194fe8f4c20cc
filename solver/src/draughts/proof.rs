//! The best-first search for a proof of one claim.
//!
//! Every position has *bounds*, which are proved, and a *cost*, which is a guess at how hard the claim is to prove there.
//! The side that makes the claim needs one good move, so its cost is that of its cheapest. The other side's moves must all
//! be answered, so its cost is that of its dearest, and more for their number. The search goes down the cheapest
//! moves of the one and the dearest of the other, as B* and proof-number search do. Like their depth-first forms, it stays
//! below a position for as long as that one's cost is within a limit, which is the cost of the next best choice above.
//!
//! ```text
//! claimant     30          The root costs its cheapest move, plus a ply.
//!             /  \
//! opponent  28    40       It works on the left until that costs over 40, with some slack.
//!          /  \
//!        24    10          There it takes the dearer first, since that is the likelier to refute the move.
//! ```
//!
//! **Repetitions.** Endless play is a draw. A win is proved only from positions that were proved before, so it never leans
//! on a repetition. A claim to a draw is *assumed* of each position that the search enters, and may be proved of later
//! ones by leaning on that. They stay on a stack until the earliest position that they lean on is settled. If the claim
//! holds there, the claimant can keep play among them for ever, and it is true of them all. If not, they are dropped. So
//! no bound depends on the path by which it was found. This is Tarjan's way of finding a graph's strong components.

use super::bounds::{Bounds, Claim};
use super::endings::{Endings, without_a_move};
use super::guess::{Cost, DOUBLING, Guesser};
use super::limits::Clock;
use super::nodes::{Key, Node, Nodes};
use setrograde_probe::Result;
use setrograde_probe::draughts::{Position, Wdl};

/// The cost of a claim that is false.
const FALSE: Cost = Cost::MAX;
/// In place of a guess that has not been made.
const UNTRIED: Cost = FALSE - 1;
/// A claim that costs so much is no longer tried. No limit is higher, and no open claim costs more than a ply above it.
pub const HOPELESS: Cost = Cost::MAX / 2;
/// What each move adds, so that to go round in circles gets dearer.
const PLY: Cost = 1;
/// The search stays with a move until it costs this much more than the next best, since to switch is work too.
const SLACK: Cost = 22;
const ROOT_SLACK: Cost = 45;
/// How deep the search may go, which bounds its stack.
const MOST_PLIES: usize = 400;

/// What the search knows of a position.
#[derive(Clone, Copy)]
pub struct Finding {
    pub bounds: Bounds,
    pub plies: u16,
    /// 0 if the claim holds, perhaps by assumption.
    pub cost: Cost,
    /// If it holds only by assumption, the earliest place on the stack that it leans on.
    leans_on: Option<u32>,
}

impl Finding {
    const NEW: Finding = Finding { bounds: Bounds::UNKNOWN, plies: 0, cost: UNTRIED, leans_on: None };

    fn is_open(&self) -> bool {
        self.cost != 0 && self.cost != FALSE
    }
}

/// A position after a move.
struct Child {
    position: Position,
    finding: Finding,
}

/// The move to work on next, and how much its cost may grow before another is better.
#[derive(Clone, Copy, Default)]
struct Choice {
    child: usize,
    room: Cost,
}

/// One turn of work on one claim.
pub struct Proof<'a, 'clock> {
    claim: Claim,
    nodes: &'a mut Nodes,
    endings: Endings<'a>,
    guesser: Guesser<'a>,
    clock: &'a mut Clock<'clock>,
    /// The turn ends when the clock has counted so many nodes.
    last_node: u64,
    /// Those of every position on the path.
    children: Vec<Child>,
    /// The numbers of their nodes.
    assumptions: Vec<usize>,
}

impl<'a, 'clock> Proof<'a, 'clock> {
    pub fn new(
        claim: Claim,
        nodes: &'a mut Nodes,
        endings: Endings<'a>,
        guesser: Guesser<'a>,
        clock: &'a mut Clock<'clock>,
    ) -> Self {
        let last_node = clock.nodes;
        Proof { claim, nodes, endings, guesser, clock, last_node, children: Vec::new(), assumptions: Vec::new() }
    }

    /// Visits up to so many nodes, and gives the claim's cost. It stops sooner if the clock or the memory runs out.
    pub fn run(mut self, root: &Position, nodes: u64) -> Result<Cost> {
        self.last_node += nodes;
        let mut finding = self.finding(root, self.nodes.get(root).unwrap_or(&Node::NEW));
        while finding.is_open() && finding.cost < HOPELESS && self.may_go_on() {
            let limit = (finding.cost + ROOT_SLACK).min(HOPELESS);
            // An error leaves the positions of the path on the stack.
            finding = self.visit(root, limit, 0).inspect_err(|_| self.settle_assumptions(0, false))?;
        }
        Ok(finding.cost)
    }

    fn may_go_on(&self) -> bool {
        self.clock.nodes < self.last_node && !self.clock.has_run_out() && !self.nodes.is_full()
    }

    #[inline(always)]
    fn with_guess(&self, position: &Position, mut finding: Finding) -> Finding {
        if finding.cost == UNTRIED {
            finding.cost = self.nodes.history.correct(position, self.claim, self.guesser.cost(position, self.claim));
        }
        finding
    }

    fn finding(&self, position: &Position, node: &Node) -> Finding {
        self.with_guess(position, self.recorded(position, node))
    }

    /// The same, with no guess.
    #[inline(always)]
    fn recorded(&self, position: &Position, node: &Node) -> Finding {
        let mut leans_on = None;
        let cost = match self.claim.truth(position.mover(), node.bounds) {
            Some(true) => 0,
            Some(false) => FALSE,
            None if node.assumed.is_some() && !self.claim.is_win() => {
                leans_on = node.assumed;
                0
            }
            None => match node.costs[self.claim.number()] {
                0 => UNTRIED,
                cost => cost,
            },
        };
        Finding { bounds: node.bounds, plies: node.plies, cost, leans_on }
    }

    /// Works on a position until the claim is settled there, or costs more than `limit`.
    fn visit(&mut self, position: &Position, limit: Cost, plies: usize) -> Result<Finding> {
        self.clock.count_node();
        let key = Key::of(position);
        let number = match self.nodes.find(key) {
            Some(number) => number,
            None => self.nodes.add(key, Node { bounds: self.endings.bounds(position)?, ..Node::NEW }),
        };
        self.nodes[number].visits = self.nodes[number].visits.saturating_add(1);
        let node = self.nodes[number];
        let known = self.finding(position, &node);
        if !known.is_open() || known.cost > limit {
            return Ok(known);
        } else if node.assumed.is_some() || plies == MOST_PLIES {
            // To go round in a circle wins nothing. That holds only on this path, so the cost is raised no more than needed.
            return Ok(Finding { cost: limit + 1, ..known });
        }
        let place = self.assumptions.len() as u32;
        self.assumptions.push(number);
        self.nodes[number].assumed = Some(place);

        let first = self.children.len();
        self.add_children(position);
        let mut finding = loop {
            let (finding, choice) = self.combine(position, node.bounds, first);
            if !finding.is_open() || finding.cost > limit || !self.may_go_on() {
                break finding;
            }
            let Child { position: next, finding: before } = self.children[choice.child];
            let limit = before.cost + choice.room.min(limit - finding.cost);
            self.children[choice.child].finding = self.visit(&next, limit, plies + 1)?;
        };
        self.children.truncate(first);

        if finding.leans_on.is_some_and(|earliest| earliest >= place) {
            finding.leans_on = None;
            finding.bounds = finding.bounds.and(self.claim.bounds(position.mover()));
        }
        if !position.must_capture() {
            self.nodes.history.learn(position, self.claim, finding.cost == 0);
        }
        let node = &mut self.nodes[number];
        node.bounds = finding.bounds;
        node.plies = finding.plies;
        node.costs[self.claim.number()] = finding.cost.max(1);
        if finding.leans_on.is_none() {
            self.settle_assumptions(place, finding.cost == 0);
        }
        Ok(finding)
    }

    /// Each step is taken for all of them before the next, so that they wait for memory together.
    fn add_children(&mut self, position: &Position) {
        let first = self.children.len();
        position.for_each_route(|played| {
            let position = position.play_unchecked(played);
            self.nodes.prefetch(Key::of(&position));
            self.children.push(Child { position, finding: Finding::NEW });
        });
        self.children[first..].iter().for_each(|child| self.nodes.prefetch_node(Key::of(&child.position)));
        for child in first..self.children.len() {
            let position = &self.children[child].position;
            if let Some(node) = self.nodes.get(position) {
                self.children[child].finding = self.recorded(position, node);
            }
        }
        // Guesses are slow, and of no use if one move decides.
        let decisive = if position.mover() == self.claim.side { 0 } else { FALSE };
        if self.children[first..].iter().all(|child| child.finding.cost != decisive) {
            for child in first..self.children.len() {
                let Child { position, finding } = &self.children[child];
                self.children[child].finding = self.with_guess(position, *finding);
            }
        }
    }

    /// Takes the assumptions from a place on off the stack, and records them as proved if they `hold`.
    fn settle_assumptions(&mut self, place: u32, hold: bool) {
        for number in self.assumptions.drain(place as usize..) {
            self.nodes.end_assumption(number, hold.then_some(self.claim));
        }
    }

    /// A position's finding, from its `known` bounds and its children, which are those from `first` on.
    fn combine(&self, position: &Position, known: Bounds, first: usize) -> (Finding, Choice) {
        let children = &self.children[first..];
        let findings = children.iter().map(|child| &child.finding);
        let bounds = findings.clone().map(|finding| -finding.bounds).reduce(Bounds::or);
        let bounds = bounds.unwrap_or(Bounds::exactly(without_a_move(position))).and(known);
        let plies = match bounds.value() {
            Some(Wdl::Win) => findings.clone().filter(|reply| reply.bounds.at_most == Wdl::Loss).map(|f| f.plies).min(),
            Some(Wdl::Loss) => findings.clone().map(|reply| reply.plies).max(),
            _ => None,
        };
        let mut finding =
            Finding { bounds, plies: plies.map_or(0, |plies| plies.saturating_add(1)), cost: 0, leans_on: None };
        let leans_on = findings.clone().filter_map(|finding| finding.leans_on).min();
        match self.claim.truth(position.mover(), bounds) {
            Some(true) => return (finding, Choice::default()),
            Some(false) => return (Finding { cost: FALSE, ..finding }, Choice::default()),
            None => {}
        }
        let costs = (first..).zip(findings.map(|finding| finding.cost));
        let (cost, choice) = if position.mover() == self.claim.side { cheapest(costs) } else { dearest(costs) };
        match cost {
            0 => finding.leans_on = leans_on,
            _ => finding.cost = cost.min(HOPELESS) + PLY,
        }
        (finding, choice)
    }
}

/// The cost of some numbered moves of the claimant.
fn cheapest(costs: impl Iterator<Item = (usize, Cost)>) -> (Cost, Choice) {
    let mut least = FALSE;
    let mut second = FALSE;
    let mut chosen = 0;
    for (child, cost) in costs {
        second = second.min(cost.max(least));
        if cost < least {
            least = cost;
            chosen = child;
        }
    }
    (least, Choice { child: chosen, room: (second - least).saturating_add(SLACK) })
}

/// The cost of some numbered moves of the other side. It is that of the dearest, and a [`DOUBLING`] for each doubling of
/// their number, where a move that is much cheaper counts as a fraction.
fn dearest(costs: impl Iterator<Item = (usize, Cost)> + Clone) -> (Cost, Choice) {
    /// A move that is so much cheaper than the dearest counts as a quarter.
    const GAP: f32 = 339.0;
    let (child, most) = costs.clone().max_by_key(|&(_, cost)| cost).unwrap_or_default();
    let share = |cost: Cost| (1.0 + f32::from(most - cost) / GAP).powi(-2);
    let moves: f32 = costs.filter(|&(_, cost)| cost != 0).map(|(_, cost)| share(cost)).sum();
    let breadth = f32::from(DOUBLING) * moves.max(1.0).log2();
    (most.saturating_add(breadth as Cost), Choice { child, room: FALSE })
}
