//! Random graphs, with cycles, rewards and moves that keep the turn.

use fastrand::Rng;
use setrograde::builders::{Build, finite::Endings};
use setrograde::finite::{Game, Ranking, Turn};
use setrograde::verify::finite::{Full, FullDistances, prove, sample};
use setrograde::verify::{Induction, Sampling};
use setrograde::{Error, Tablebase};

const NODES: usize = 40;
const SEEDS: u64 = 30;

#[derive(Clone, Copy)]
struct Edge {
    next: usize,
    reward: i8,
    turn: Turn,
}

/// Two tables of nodes. One side moves at the even nodes, and gains by endless play; the other moves at the odd ones.
#[derive(Clone)]
struct Graph<const UNMOVES: bool = false> {
    edges: Vec<Vec<Edge>>,
    ends: Vec<i8>,
    endless: i8,
    /// Whether it gives the unmoves that keep the turn.
    is_whole: bool,
    /// Whether its unmoves are those of another node.
    is_confused: bool,
}

impl<const UNMOVES: bool> Graph<UNMOVES> {
    /// With an odd seed, some moves keep the turn.
    fn random(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut edges = |node: usize| {
            let count = if node % 13 == 0 { 0 } else { random.usize(1..4) };
            let edge = |_| {
                let turn = if seed % 2 == 1 && random.u8(..3) == 0 { Turn::Kept } else { Turn::Passed };
                let next = 2 * random.usize(..NODES / 2) + (node + usize::from(turn == Turn::Passed)) % 2;
                if node >= NODES && random.u8(..4) == 0 {
                    return Edge { next, reward: random.i8(-3..4), turn };
                }
                Edge { next: node / NODES * NODES + next, reward: 0, turn }
            };
            (0..count).map(edge).collect()
        };
        let edges = (0..2 * NODES).map(&mut edges).collect();
        let ends = (0..2 * NODES).map(|_| random.i8(-5..6)).collect();
        Graph { edges, ends, endless: (seed % 3) as i8, is_whole: true, is_confused: false }
    }

    fn worth(edge: &Edge, values: &[i8]) -> i8 {
        if edge.turn == Turn::Kept { edge.reward + values[edge.next] } else { edge.reward - values[edge.next] }
    }

    /// Those of a game that is called endless after a great many moves.
    fn values(&self) -> Vec<i8> {
        let mut values: Vec<i8> = (0..2 * NODES).map(|node| self.endless(&node)).collect();
        for table in [0..NODES, NODES..2 * NODES] {
            for _ in 0..20 * NODES {
                let best = |node: usize| self.edges[node].iter().map(|edge| Self::worth(edge, &values)).max();
                let next: Vec<i8> = table.clone().map(|node| best(node).unwrap_or(self.ends[node])).collect();
                values[table.clone()].copy_from_slice(&next);
            }
        }
        values
    }

    /// They start too long, and are lowered until nothing changes.
    fn distances(&self) -> Vec<Option<u16>> {
        let values = self.values();
        let mut plies: Vec<_> =
            (0..2 * NODES).map(|node| (values[node] != self.endless(&node)).then_some(999)).collect();
        for node in (0..2 * NODES).cycle().take(4 * NODES * NODES) {
            let best = self.edges[node].iter().filter(|edge| Self::worth(edge, &values) == values[node]);
            let best = best.map(|edge| 1 + plies[edge.next].unwrap_or(0));
            let chosen = if values[node] > self.endless(&node) { best.min() } else { best.max() };
            plies[node] = plies[node].map(|_| chosen.unwrap_or(0));
        }
        plies
    }

    fn build(&self, has_distances: bool) -> Result<tempfile::TempDir, Error> {
        let folder = tempfile::tempdir().unwrap();
        let values = Endings::new(self.clone(), [1])?;
        let recipe = if has_distances { values.with_distances()? } else { values };
        Build::new(folder.path()).run(&recipe, |_| ()).map(|_| folder)
    }

    fn show_moves(&self, node: usize, turn: Turn, mut each: impl FnMut(usize, i8)) {
        self.edges[node].iter().filter(|edge| edge.turn == turn).for_each(|edge| each(edge.next, edge.reward));
    }

    fn show_unmoves(&self, node: usize, turn: Turn, mut each: impl FnMut(usize)) {
        let node = node ^ (2 * usize::from(self.is_confused));
        for before in (0..2 * NODES).filter(|before| before / NODES == node / NODES) {
            self.edges[before].iter().filter(|edge| edge.turn == turn && edge.next == node).for_each(|_| each(before));
        }
    }
}

impl<const UNMOVES: bool> Game for Graph<UNMOVES> {
    type Position = usize;
    const NAME: &'static str = "graph";
    const UNMOVES: bool = UNMOVES;

    fn tables(&self) -> usize {
        2
    }

    fn size(&self, _: usize) -> u64 {
        2 * NODES as u64
    }

    fn inputs(&self, table: usize) -> Vec<usize> {
        (0..table).collect()
    }

    fn position(&self, table: usize, index: u64) -> Option<usize> {
        (index % 2 == 1).then_some(table * NODES + index as usize / 2)
    }

    fn table(&self, node: &usize) -> usize {
        node / NODES
    }

    fn index(&self, node: &usize) -> u64 {
        2 * (node % NODES) as u64 + 1
    }

    fn moves(&self, &node: &usize, each: impl FnMut(usize, i8)) {
        self.show_moves(node, Turn::Passed, each);
    }

    fn moves_keeping_turn(&self, &node: &usize, each: impl FnMut(usize, i8)) {
        self.show_moves(node, Turn::Kept, each);
    }

    fn unmoves(&self, &node: &usize, each: impl FnMut(usize)) {
        self.show_unmoves(node, Turn::Passed, each);
    }

    fn unmoves_keeping_turn(&self, &node: &usize, each: impl FnMut(usize)) {
        if self.is_whole {
            self.show_unmoves(node, Turn::Kept, each);
        }
    }

    fn terminal(&self, &node: &usize) -> i8 {
        self.ends[node]
    }

    fn endless(&self, node: &usize) -> i8 {
        if node % 2 == 0 { self.endless } else { -self.endless }
    }
}

#[test]
fn values_are_those_of_long_play_and_only_they_are_proved() {
    check_values::<false>();
    check_values::<true>();
}

fn check_values<const UNMOVES: bool>() {
    let mut cycles = 0;
    for seed in 0..SEEDS {
        let graph = Graph::<UNMOVES>::random(seed);
        // Distances, which the proof tries as its order, must not let a wrong value pass.
        let folder = graph.build(seed % 4 < 2).unwrap();
        let tables = Tablebase::open(folder.path());
        let stored: Vec<i8> = (0..2 * NODES).map(|node| tables.finite(&graph).value(&node).unwrap()).collect();
        assert_eq!(stored, graph.values());
        assert!(prove(&tables, &graph).unwrap().passed());
        // Unmoves only suggest an order, so wrong ones change no verdict.
        let graph = Graph { is_confused: seed % 5 < 2, ..graph };
        assert!(prove(&tables, &graph).unwrap().passed());
        // A proof may go on from any step.
        for first in 0..3 {
            let mut proof = Full::new(tables.finite(&graph), 1);
            assert!((first..proof.steps()).all(|step| proof.prove(step, &|| Ok(())).unwrap().report.passed()));
        }
        assert!(sample(&tables.finite(&graph), Sampling { seed, positions: 50 }).unwrap().passed());
        // With another value of endless play, every stored value still follows from its successors.
        let other = Graph { endless: graph.endless + 1, ..graph.clone() };
        let report = prove(&tables, &other).unwrap();
        let is_of_values = |file: &str| !file.contains("dtw");
        assert_eq!(report.failures.iter().any(|failure| is_of_values(&failure.file)), other.values() != stored);
        cycles += report
            .failures
            .iter()
            .filter_map(|failure| failure.right.as_ref())
            .filter(|right| right.contains("cycle"))
            .count();
        let mut other = graph.clone();
        other.ends[13] += 1;
        assert!(!prove(&tables, &other).unwrap().passed());
    }
    assert!(cycles > 5);
}

fn check_distances<const UNMOVES: bool>(graph: &Graph<UNMOVES>) {
    let folder = graph.build(true).unwrap();
    // They are the same if they are added to the values afterwards.
    let later = graph.build(false).unwrap();
    let recipe = Endings::new(graph.clone(), [1]).unwrap().with_distances().unwrap();
    Build::new(later.path()).run(&recipe, |_| ()).unwrap();
    let sums = [&folder, &later].map(|folder| std::fs::read(folder.path().join("SHA256SUMS")).unwrap());
    assert_eq!(sums[0], sums[1]);

    let tablebase = Tablebase::open(folder.path());
    let tables = tablebase.finite(graph);
    for ((node, plies), value) in graph.distances().into_iter().enumerate().zip(graph.values()) {
        assert_eq!((tables.value(&node).unwrap(), tables.distance(&node).unwrap()), (value, plies));
        let first = tables.ranked_moves(&node, Ranking::Distance).unwrap().into_iter().next();
        assert!(first.is_none_or(|first| (first.value, first.plies) == (value, plies)));

        let line = tables.best_line(&node).unwrap();
        assert_eq!(line.len(), usize::from(plies.unwrap_or(0)));
        let last = line.last().map_or(node, |last| last.next);
        let at_end = if graph.edges[last].is_empty() { graph.ends[last] } else { graph.endless(&last) };
        let gained = line.iter().rev().fold(at_end, |after, played| played.reward + played.turn.worth(after) as i8);
        assert_eq!(gained, value);
    }
}

#[test]
fn distances_are_those_of_the_definition_and_a_best_line_gains_the_value() {
    for seed in 0..SEEDS {
        check_distances(&Graph::<false>::random(seed));
        check_distances(&Graph::<true>::random(seed));
    }
}

#[test]
fn only_the_right_distances_are_proved() {
    let mut wrong = 0;
    for graph in (0..SEEDS).map(<Graph>::random) {
        let folder = graph.build(true).unwrap();
        let tablebase = Tablebase::open(folder.path());
        let passes = |graph: &Graph, table| {
            let mut proof = FullDistances::new(tablebase.finite(graph), table);
            (0..proof.steps()).all(|step| proof.prove(step, &|| Ok(())).unwrap().report.passed())
        };
        // Without one of its moves, a graph often has the same values and other distances.
        for node in (0..2 * NODES).filter(|&node| graph.edges[node].len() > 1) {
            let mut other = graph.clone();
            other.edges[node].pop();
            if node % 4 == 0 && other.values() == graph.values() {
                let is_same = other.distances() == graph.distances();
                assert_eq!(passes(&other, 0) && passes(&other, 1), is_same);
                wrong += usize::from(!is_same);
            }
        }
    }
    assert!(wrong > 5, "{wrong}");
}

fn is_refused(outcome: Result<tempfile::TempDir, Error>, cause: &str) -> bool {
    matches!(outcome, Err(Error::Input(error)) if error.to_string().contains(cause))
}

#[test]
fn a_game_that_breaks_the_rules_is_told_which() {
    let breaks = [
        (Edge { next: 1, reward: 2, turn: Turn::Passed }, "has a reward"),
        (Edge { next: 2, reward: 2, turn: Turn::Kept }, "has a reward"),
        (Edge { next: 2, reward: 0, turn: Turn::Passed }, "does not negate"),
        (Edge { next: 1, reward: 0, turn: Turn::Kept }, "changes the value of endless play"),
        (Edge { next: NODES + 1, reward: 0, turn: Turn::Passed }, "no entry of the table's inputs"),
    ];
    for (wrong, cause) in breaks {
        let mut graph = <Graph>::random(1);
        graph.edges[4].push(wrong);
        assert!(is_refused(graph.build(false), cause), "{cause}");
    }
    let forgetful = Graph { is_whole: false, ..Graph::<true>::random(1) };
    assert!(is_refused(forgetful.build(false), "not taken back by unmoves_keeping_turn"));
}
