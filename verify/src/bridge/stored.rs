//! What a table says of every ending of a shape, as a [`Diagram`].

use super::diagram::{Diagram, Function, NONE};
use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::bridge::{Classifier, LEAF, Layout, Lengths, Shape, Solution, Tables, Word, state_index};

/// How a table's shape lies in the trick that leads to it.
#[derive(Clone, Copy)]
struct Frame {
    suits: [Lengths; 4],
    /// For each of our suits, its place in the shape.
    places: [usize; 4],
    /// Our number for the shape's leader.
    leader: usize,
}

impl Frame {
    /// The shape's number for one of our seats.
    fn seat(&self, ours: usize) -> usize {
        (ours + 4 - self.leader) % 4
    }
}

/// The function of the ending with these suits and this leader, with each stored value passed through `score`.
pub fn stored(
    diagram: &mut Diagram,
    (tables, layout): (&Tables, Layout),
    (suits, trumps, leader): ([Lengths; 4], Option<usize>, usize),
    score: &dyn Fn(u8) -> u8,
) -> Result<Function> {
    let (shape, order) = Shape::sort(suits.map(|suit| suit.led_by(leader)), trumps);
    let mut frame = Frame { suits, places: [0; 4], leader };
    order.into_iter().enumerate().for_each(|(place, suit)| frame.places[suit] = place);
    match layout {
        _ if shape.tricks() == 0 => Ok(score(0).into()),
        Layout::Sets => tables.with_solution(&shape, |solution| {
            Sets { diagram, frame, solution, score, known: Default::default() }.of_suits(4, [0; 4])
        }),
        Layout::States => {
            let value = |holdings: [[u16; 4]; 4]| {
                let mut value = [0];
                let index = state_index(&shape, holdings.map(Word::new));
                tables.read_states(&shape, index, &mut value).map(|()| score(value[0]))
            };
            every_ending(diagram, &frame, (3, suits[3]), [[0; 4]; 4], &value)
        }
    }
}

struct Sets<'a> {
    diagram: &'a mut Diagram,
    frame: Frame,
    solution: Solution<'a>,
    score: &'a dyn Fn(u8) -> u8,
    /// For each suit, the functions made so far, by what each class leads to.
    known: [FxHashMap<Vec<Function>, Function>; 4],
}

impl Sets<'_> {
    /// The function of the first so many suits, given the classes of the others.
    fn of_suits(&mut self, suits: usize, mut classes: [usize; 4]) -> Function {
        let Some(suit) = suits.checked_sub(1) else {
            return (self.score)(self.solution.cell(classes).unwrap_or(0)).into();
        };
        let place = self.frame.places[suit];
        let classifier = self.solution.classifiers[place];
        let of_class = |class| {
            classes[place] = class;
            self.of_suits(suit, classes)
        };
        let ends: Vec<Function> = (0..classifier.classes as usize).map(of_class).collect();
        if ends.iter().all(|&end| end == ends[0]) {
            return ends[0];
        } else if let Some(&known) = self.known[suit].get(&ends) {
            return known;
        }
        let mut nodes = vec![NONE; classifier.nodes.len()];
        let function = self.follow(&classifier, classifier.root(), (suit, self.frame.suits[suit]), &ends, &mut nodes);
        self.known[suit].insert(ends, function);
        function
    }

    fn follow(
        &mut self,
        classifier: &Classifier,
        edge: u32,
        (suit, left): (usize, Lengths),
        ends: &[Function],
        nodes: &mut [Function],
    ) -> Function {
        let Some(node) = classifier.nodes.get(edge as usize) else { return ends[(edge & !LEAF) as usize] };
        if nodes[edge as usize] == NONE {
            let edges = std::array::from_fn(|seat| match left.of(seat) {
                0 => NONE,
                _ => self.follow(classifier, node[self.frame.seat(seat)], (suit, left.without(seat)), ends, nodes),
            });
            nodes[edge as usize] = self.diagram.read_card(suit, left, edges);
        }
        nodes[edge as usize]
    }
}

/// Deals the cards left in every way. `holdings` are the shape's, by suit and seat.
fn every_ending(
    diagram: &mut Diagram,
    frame: &Frame,
    (suit, left): (usize, Lengths),
    holdings: [[u16; 4]; 4],
    value: &impl Fn([[u16; 4]; 4]) -> Result<u8>,
) -> Result<Function> {
    match (left.total(), suit) {
        (0, 0) => return value(holdings).map(Function::from),
        (0, _) => return every_ending(diagram, frame, (suit - 1, frame.suits[suit - 1]), holdings, value),
        _ => {}
    }
    let mut edges = [NONE; 4];
    for seat in (0..4).filter(|&seat| left.of(seat) > 0) {
        let mut holdings = holdings;
        holdings[frame.places[suit]][frame.seat(seat)] |= 1 << left.total();
        edges[seat] = every_ending(diagram, frame, (suit, left.without(seat)), holdings, value)?;
    }
    Ok(diagram.read_card(suit, left, edges))
}
