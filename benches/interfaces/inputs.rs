//! Random lines of input.

use crate::deck::Deck;
use fastrand::Rng;
use setrograde::Tablebase;
use setrograde::bridge::{Cards, Deal, Position, Seat};
use setrograde::draughts::Variant;
use setrograde::verify::bridge::random_deal;
use std::path::Path;

/// One line, and so many.
pub fn sizes(lines: impl Iterator<Item = String>, many: usize) -> Vec<Vec<String>> {
    let lines: Vec<String> = lines.take(many).collect();
    vec![lines[..1].into(), lines]
}

fn deals(tricks: u8) -> impl Iterator<Item = Position> {
    let mut random = Rng::with_seed(11);
    std::iter::repeat_with(move || random_deal(tricks, true, &mut random).unwrap())
}

pub fn whole_deals() -> impl Iterator<Item = String> {
    deals(13).map(|position| position.deal().to_string())
}

/// A deal, its strain and its leader.
pub fn bridge(tricks: u8) -> impl Iterator<Item = String> {
    deals(tricks).map(|position| format!("{}\t{}\t{}", position.deal(), position.strain(), position.leader()))
}

/// North's and South's cards, and the hidden ones.
pub fn hidden_hands(tricks: u8) -> impl Iterator<Item = String> {
    deals(tricks).map(|position| {
        let [north, east, south, west] = Seat::ALL.map(|seat| position.deal().hand(seat));
        format!("{}\t{}", Deal::new([north, Cards::NONE, south, Cards::NONE]).unwrap(), east | west)
    })
}

pub fn checkers(tables: &Path) -> impl Iterator<Item = String> + use<> {
    Deck::new(Tablebase::open(tables).draughts(Variant::English), 5).map(|position| position.to_string())
}

/// With twelve stones, one of them in each side's first pit.
pub fn awari() -> impl Iterator<Item = String> {
    let mut random = Rng::with_seed(11);
    std::iter::repeat_with(move || {
        let mut pits = [[1, 0, 0, 0, 0, 0]; 2];
        (0..10).for_each(|_| pits[random.usize(..2)][random.usize(..6)] += 1);
        pits.map(|side| side.map(|stones| stones.to_string()).join(",")).join("/")
    })
}
