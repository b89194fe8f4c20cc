//! What a table says of every ending of a shape, as sets of a [`Diagram`].

use super::diagram::Diagram;
use super::frame::Frame;
use super::grid::GridReader;
use super::ladder::Ladder;
use super::layer::Set;
use setrograde_formats::Result;
use setrograde_formats::bridge::{Layout, Lengths, Tables, Word, state_index};

/// Reads the tables of one layout.
pub struct Stored<'a> {
    tables: &'a Tables,
    layout: Layout,
    grids: GridReader,
}

impl<'a> Stored<'a> {
    pub fn new(tables: &'a Tables, layout: Layout) -> Stored<'a> {
        Stored { tables, layout, grids: GridReader::default() }
    }

    /// The values of a frame's endings, each passed through `score`.
    pub fn value(&mut self, diagram: &mut Diagram, frame: &Frame, score: impl Fn(u8) -> u8) -> Result<Ladder> {
        let shape = &frame.shape;
        match self.layout {
            _ if shape.tricks() == 0 => Ok(Ladder::constant(score(0))),
            Layout::Sets => {
                self.tables.with_solution(shape, |solution| self.grids.read(diagram, frame, &solution, score))
            }
            Layout::States => {
                let value = |holdings: [[u16; 4]; 4]| {
                    let mut value = [0];
                    let index = state_index(shape, holdings.map(Word::new));
                    self.tables.read_states(shape, index, &mut value).map(|()| score(value[0]))
                };
                every_ending(diagram, frame, (3, frame.suits[3]), [[0; 4]; 4], &value)
            }
        }
    }
}

/// Deals the cards left in every way. `holdings` are the shape's, by suit and seat.
fn every_ending(
    diagram: &mut Diagram,
    frame: &Frame,
    (suit, left): (usize, Lengths),
    holdings: [[u16; 4]; 4],
    value: &impl Fn([[u16; 4]; 4]) -> Result<u8>,
) -> Result<Ladder> {
    match (left.total(), suit) {
        (0, 0) => return value(holdings).map(Ladder::constant),
        (0, _) => return every_ending(diagram, frame, (suit - 1, frame.suits[suit - 1]), holdings, value),
        _ => {}
    }
    let mut by_holder = [None; 4];
    for seat in (0..4).filter(|&seat| left.of(seat) > 0) {
        let mut holdings = holdings;
        holdings[frame.places[suit]][frame.seat(seat)] |= 1 << left.total();
        by_holder[seat] = Some(every_ending(diagram, frame, (suit, left.without(seat)), holdings, value)?);
    }
    // The trick that leads here may add one to the stored value.
    let mut ladder = Ladder::constant(0);
    for (rung, set) in ladder.more_than.iter_mut().enumerate().take(usize::from(frame.shape.tricks()) + 1) {
        let edges = by_holder.each_ref().map(|next| next.as_ref().map_or(Set::ABSENT, |next| next.more_than[rung]));
        *set = diagram.read_card(suit, left, edges);
    }
    Ok(ladder)
}
