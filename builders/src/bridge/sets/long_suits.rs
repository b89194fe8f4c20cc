//! Shapes of 5 to 9 tricks against search.
//!
//! The subset construction is compiled once for each of several holdings, and whole tables that a test can afford have
//! no holding of over four cards. One large shape needs only some hundreds of smaller ones, so those alone are solved.

use super::solver::{ShapeSolver, Smaller};
use super::walk_counts::most_walks;
use crate::Cpu;
use setrograde_formats::Result;
use setrograde_formats::bridge::{Ending, SetBlock, SetWriter, Shape, Solution};
use setrograde_games::bridge::{Card, Cards, Deal, Position, Seat, Strain, Suit};
use setrograde_verify::bridge::Search;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

/// Solves each shape when it is first needed, and passes it through the stored form, as a build does.
pub struct OnDemand {
    /// One for each number of tricks, since a solver is in use while the smaller shapes are solved.
    solvers: [RefCell<ShapeSolver>; 14],
    writer: RefCell<SetWriter>,
    solved: RefCell<HashMap<Shape, Rc<SetBlock>>>,
}

impl OnDemand {
    pub fn new(cpu: Cpu) -> OnDemand {
        OnDemand {
            solvers: std::array::from_fn(|_| RefCell::new(ShapeSolver::new(cpu))),
            writer: RefCell::new(SetWriter::new(None).unwrap()),
            solved: RefCell::default(),
        }
    }

    /// A block that holds just this shape.
    fn block(&self, shape: &Shape) -> Result<Rc<SetBlock>> {
        if let Some(block) = self.solved.borrow().get(shape) {
            return Ok(block.clone());
        }
        let mut solver = self.solvers[usize::from(shape.tricks())].borrow_mut();
        let full = solver.solve(*shape, self, |solution| self.writer.borrow_mut().push(solution))??;
        let section = full.or(self.writer.borrow_mut().end_block()?).unwrap();
        let block = Rc::new(SetBlock::unpack(&section.blocks[0], shape.tricks()).unwrap());
        self.solved.borrow_mut().insert(*shape, block.clone());
        Ok(block)
    }
}

impl Smaller for OnDemand {
    fn with_solution<R>(&self, shape: &Shape, read: impl FnOnce(Solution) -> R) -> Result<R> {
        Ok(read(self.block(shape)?.find(shape).unwrap()))
    }
}

/// A random ending of a shape, with North to lead.
fn random_position(shape: &Shape, random: &mut fastrand::Rng) -> Position {
    let mut hands: [Vec<Card>; 4] = Default::default();
    for (suit, lengths) in Suit::ALL.into_iter().zip(shape.suits()) {
        let mut holders: Vec<usize> = (0..4).flat_map(|seat| vec![seat; lengths.of(seat).into()]).collect();
        random.shuffle(&mut holders);
        for (rank, seat) in (2..).zip(holders) {
            hands[seat].push(Card::new(suit, rank).unwrap());
        }
    }
    let deal = Deal::new(hands.map(Cards::from_iter)).unwrap();
    let trumps = shape.trumps().map(|suit| Suit::ALL[suit]);
    let strain = Strain::ALL.into_iter().find(|strain| strain.trumps() == trumps).unwrap();
    Position::new(deal, strain, Seat::North).unwrap()
}

/// Solves each shape with and without vector instructions, and searches so many random endings of it.
fn check_against_search(shapes: &[&str], endings: usize) {
    let sources = [Cpu::detect(), Cpu::PORTABLE].map(OnDemand::new);
    let mut random = fastrand::Rng::with_seed(1);
    let mut search = Search::default();
    for shape in shapes {
        let shape: Shape = shape.parse().unwrap();
        let mut values = BTreeSet::new();
        for _ in 0..endings {
            let position = random_position(&shape, &mut random);
            let ending = Ending::of(&position).unwrap();
            assert_eq!(ending.shape(), shape);
            let searched = search.mover_tricks(&position);
            for source in &sources {
                let solved = source.with_solution(&shape, |solution| solution.leader_tricks(ending.words())).unwrap();
                assert_eq!(solved, Some(searched), "{shape}: {}", position.deal());
            }
            values.insert(searched);
        }
        assert!(values.len() > 1, "the ranks make no difference in {shape}, so it checks little");
    }
}

#[test]
fn five_tricks_agree_with_search() {
    let shapes = ["5530-0025-0000-0000", "5422-0133-0000-0000", "1513-2021*-1011-1010", "2152*-1202-1201-1000"];
    check_against_search(&shapes, 1500);
    assert_eq!(most_walks(5), 5, "a holding of five fills the capacity");
}

#[test]
fn six_tricks_agree_with_search() {
    let shapes = ["5602-1064-0000-0000", "4162*-1202-1201-0101", "2226-2220-1110-1110", "6601-0033*-0032-0000"];
    check_against_search(&shapes, 500);
    assert_eq!(most_walks(6), 6, "a holding of six fills the capacity");
}

// Cards in sequence make one walk, and so do cards too low to matter. So these shapes do not fill the two largest
// capacities. The property test of a step has no such limit.

#[test]
fn seven_tricks_agree_with_search() {
    check_against_search(&["6700-1057-0020-0000", "7501-0143-0133-0000", "2722*-3033-2022-0000"], 200);
    assert_eq!(most_walks(8), 6);
}

#[test]
fn the_longest_holdings_agree_with_search() {
    check_against_search(&["9400-0544-0055-0000"], 25);
    assert_eq!(most_walks(13), 4);
}
