//! The builder and the verifier of the `Game` trait, on random graphs.

use fastrand::Rng;
use setrograde::builders::{Build, finite::Endings};
use setrograde::finite::Game;
use setrograde::finite::awari::Awari;
use setrograde::finite::chinese_checkers::ChineseCheckers;
use setrograde::verify::finite::prove;
use setrograde::{Error, Tablebase};
use std::sync::atomic::Ordering::Relaxed;

const NODES: usize = 40;

/// Two tables of nodes. Moves go from even nodes to odd ones and back, and the side at even nodes gains by endless play.
#[derive(Clone)]
struct Graph {
    moves: Vec<Vec<(usize, i8)>>,
    ends: Vec<i8>,
    endless: i8,
}

impl Graph {
    fn random(seed: u64) -> Graph {
        let mut random = Rng::with_seed(seed);
        let mut moves = |node: usize| {
            let count = if node % 13 == 0 { 0 } else { random.usize(1..4) };
            let one = |_| {
                let (next, leaves) =
                    (2 * random.usize(..NODES / 2) + 1 - node % 2, node >= NODES && random.u8(..4) == 0);
                if leaves { (next, random.i8(-3..4)) } else { (node / NODES * NODES + next, 0) }
            };
            (0..count).map(one).collect()
        };
        let moves = (0..2 * NODES).map(&mut moves).collect();
        Graph { moves, ends: (0..2 * NODES).map(|_| random.i8(-5..6)).collect(), endless: (seed % 3) as i8 }
    }

    /// Those of a game that is called endless after a great many moves.
    fn values(&self) -> Vec<i8> {
        let mut values: Vec<i8> = (0..2 * NODES).map(|node| self.endless(&node)).collect();
        for table in [0..NODES, NODES..2 * NODES] {
            for _ in 0..20 * NODES {
                let best = |node: usize| self.moves[node].iter().map(|&(next, reward)| reward - values[next]).max();
                let next: Vec<i8> = table.clone().map(|node| best(node).unwrap_or(self.ends[node])).collect();
                values[table.clone()].copy_from_slice(&next);
            }
        }
        values
    }

    fn build(&self) -> Result<tempfile::TempDir, Error> {
        let folder = tempfile::tempdir().unwrap();
        Build::new(folder.path()).run(&Endings::new(self.clone(), [1])?, |_| ()).map(|_| folder)
    }
}

impl Game for Graph {
    type Position = usize;
    const NAME: &'static str = "graph";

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

    fn moves(&self, &node: &usize, mut each: impl FnMut(usize, i8)) {
        self.moves[node].iter().for_each(|&(next, reward)| each(next, reward));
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
    let mut cycles = 0;
    for graph in (0..30).map(Graph::random) {
        let folder = graph.build().unwrap();
        let tables = Tablebase::open(folder.path());
        let stored: Vec<i8> = (0..2 * NODES).map(|node| tables.finite(&graph).value(&node).unwrap()).collect();
        assert_eq!(stored, graph.values());
        assert!(prove(&tables, &graph).unwrap().passed());
        // With another value of endless play, every stored value still follows from its successors.
        let other = Graph { endless: graph.endless + 1, ..graph.clone() };
        let report = prove(&tables, &other).unwrap();
        assert_eq!(report.passed(), other.values() == stored);
        cycles += report.failures.iter().filter(|failure| failure.right.as_ref().unwrap().contains("cycle")).count();
        let mut other = graph.clone();
        other.ends[13] += 1;
        assert!(!prove(&tables, &other).unwrap().passed());
    }
    assert!(cycles > 5);
}

#[test]
fn a_game_that_breaks_the_rules_is_told_which() {
    let breaks =
        [((1, 2), "has a reward"), ((2, 0), "does not negate"), ((NODES + 1, 0), "no entry of the table's inputs")];
    for (wrong, cause) in breaks {
        let mut graph = Graph::random(1);
        graph.moves[4].push(wrong);
        assert!(matches!(graph.build(), Err(Error::Input(error)) if error.to_string().contains(cause)), "{cause}");
    }
}

fn check_unmoves<G: Game>(game: &G, table: usize) {
    let (mut forwards, mut backwards) = (Vec::new(), Vec::new());
    for (index, position) in (0..game.size(table)).filter_map(|index| Some((index, game.position(table, index)?))) {
        game.moves(&position, |next, _| {
            forwards.extend((game.table(&next) == table).then(|| (index, game.index(&next))))
        });
        game.unmoves(&position, |before| backwards.push((game.index(&before), index)));
    }
    forwards.sort_unstable();
    backwards.sort_unstable();
    assert!(!forwards.is_empty() && forwards == backwards);
}

#[test]
fn unmoves_are_the_moves_backwards() {
    check_unmoves(&Awari, 3);
    check_unmoves(&Awari, 12);
    check_unmoves(&ChineseCheckers, ChineseCheckers::table_of(4, 3).unwrap());
    check_unmoves(&ChineseCheckers, ChineseCheckers::table_of(5, 2).unwrap());
}

/// Awari, which asks its build to stop after so many positions have been taken back.
struct Stopping<'a>(&'a Build, std::sync::atomic::AtomicI64);

impl Game for Stopping<'_> {
    type Position = <Awari as Game>::Position;
    const NAME: &'static str = Awari::NAME;
    const UNMOVES: bool = true;

    fn tables(&self) -> usize {
        Awari.tables()
    }

    fn table_name(&self, table: usize) -> String {
        Awari.table_name(table)
    }

    fn size(&self, table: usize) -> u64 {
        Awari.size(table)
    }

    fn inputs(&self, table: usize) -> Vec<usize> {
        Awari.inputs(table)
    }

    fn position(&self, table: usize, index: u64) -> Option<Self::Position> {
        Awari.position(table, index)
    }

    fn table(&self, position: &Self::Position) -> usize {
        Awari.table(position)
    }

    fn index(&self, position: &Self::Position) -> u64 {
        Awari.index(position)
    }

    fn moves(&self, position: &Self::Position, each: impl FnMut(Self::Position, i8)) {
        Awari.moves(position, each);
    }

    fn terminal(&self, position: &Self::Position) -> i8 {
        Awari.terminal(position)
    }

    fn unmoves(&self, position: &Self::Position, each: impl FnMut(Self::Position)) {
        if self.1.fetch_sub(1, Relaxed) == 0 {
            self.0.stop.store(true, Relaxed);
            // The build looks at that flag only a few times a second.
            std::thread::sleep(std::time::Duration::from_millis(300));
        }
        Awari.unmoves(position, each);
    }
}

#[test]
fn a_table_goes_on_from_the_middle() {
    let [whole, pieces] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    Build::new(whole.path()).run(&Endings::new(Awari, [9]).unwrap(), |_| ()).unwrap();
    // The last table has over 100,000 positions to take back, so without its snapshots this would not end.
    let finishes = |_: &u32| {
        let build = Build::new(pieces.path());
        match build.run(&Endings::new(Stopping(&build, 20_000.into()), [9]).unwrap(), |_| ()) {
            Err(Error::Interrupted) => false,
            outcome => outcome.map(|_| true).unwrap(),
        }
    };
    let stops = (0..50).find(finishes);
    assert!(stops.is_some_and(|stops| stops > 0), "{stops:?}");
    let sums = [whole, pieces].map(|folder| std::fs::read(folder.path().join("SHA256SUMS")).unwrap());
    assert_eq!(sums[0], sums[1]);
}

#[test]
fn the_manual_shows_the_example_that_is_run() {
    assert!(include_str!("../docs/own-game.md").contains(include_str!("../examples/own-game/src/main.rs")));
}
