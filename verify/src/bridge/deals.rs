//! Making real deals to check.

use fastrand::Rng;
use setrograde_formats::Result;
use setrograde_formats::bridge::{ABSENT, Classifier, LEAF, Lengths};
use setrograde_games::bridge::{Card, Cards, Deal, Position, Seat, Strain, Suit};

/// The holders of a suit's cards from the top down, counted clockwise from the leader.
pub type Holders = Vec<usize>;

/// Cards drawn from the pack and dealt at random, with any leader.
///
/// # Errors
/// If there are more than 13 tricks.
pub fn random_deal(tricks: u8, any_strain: bool, random: &mut Rng) -> Result<Position> {
    if tricks > 13 {
        return Err(setrograde_formats::Error::input("a deal has at most 13 tricks"));
    }
    let mut pack: Vec<Card> = Cards::PACK.iter().collect();
    random.shuffle(&mut pack);
    let hands = std::array::from_fn(|seat| pack[seat * 13..][..tricks.into()].iter().copied().collect());
    let strain = if any_strain { Strain::ALL[random.usize(..5)] } else { Strain::NoTrump };
    Ok(Position::new(Deal::new(hands)?, strain, Seat::ALL[random.usize(..4)])?)
}

/// The cards of one suit for each seat, given their holders and their ranks from the top down.
pub fn deal_suit(suit: Suit, holders: &[usize], ranks: impl Iterator<Item = u8>, leader: Seat) -> [Cards; 4] {
    let mut hands = [Cards::NONE; 4];
    for (&holder, card) in holders.iter().zip(ranks.filter_map(|rank| Card::new(suit, rank))) {
        let hand = &mut hands[leader.after(holder) as usize];
        *hand = *hand | card.into();
    }
    hands
}

/// The position of four dealt suits.
pub fn position(suits: [[Cards; 4]; 4], strain: Strain, leader: Seat) -> Result<Position> {
    let hands = std::array::from_fn(|seat| suits.iter().fold(Cards::NONE, |hand, suit| hand | suit[seat]));
    Ok(Position::new(Deal::new(hands)?, strain, leader)?)
}

/// A position with these holders, with random ranks and random names for the suits and the leader.
pub fn disguise(holders: [Holders; 4], trumps: Option<usize>, random: &mut Rng) -> Result<Position> {
    let mut names = Suit::ALL;
    let leader = Seat::ALL[random.usize(..4)];
    random.shuffle(&mut names);
    let suits = std::array::from_fn(|suit| {
        let mut ranks = random.choose_multiple(2..=14, holders[suit].len());
        ranks.sort_unstable();
        deal_suit(names[suit], &holders[suit], ranks.into_iter().rev(), leader)
    });
    position(suits, trumps.map_or(Strain::NoTrump, |suit| Strain::ALL[names[suit] as usize]), leader)
}

pub fn random_holders(lengths: Lengths, random: &mut Rng) -> Holders {
    let mut holders: Holders = (0..4).flat_map(|seat| std::iter::repeat_n(seat, lengths.of(seat).into())).collect();
    random.shuffle(&mut holders);
    holders
}

pub fn all_holders(lengths: Lengths) -> Vec<Holders> {
    if lengths.total() == 0 {
        return vec![Vec::new()];
    }
    let starting =
        |seat: usize| all_holders(lengths.without(seat)).into_iter().map(move |rest| [vec![seat], rest].concat());
    (0..4).filter(|&seat| lengths.of(seat) > 0).flat_map(starting).collect()
}

/// A random member of one class.
pub fn holders_in_class(classifier: &Classifier, class: u32, random: &mut Rng) -> Holders {
    let mut leads_there: Vec<bool> = Vec::new();
    let leads =
        |known: &[bool], edge: u32| edge != ABSENT && known.get(edge as usize).copied().unwrap_or(edge == LEAF | class);
    for node in classifier.nodes {
        leads_there.push(node.iter().any(|&edge| leads(&leads_there, edge)));
    }
    let mut edge = classifier.root();
    let mut left = classifier.lengths;
    let mut holders = Vec::new();
    while let Some(node) = classifier.nodes.get(edge as usize)
        && let Some(seat) = random.choice((0..4).filter(|&seat| leads(&leads_there, node[seat])).collect::<Vec<_>>())
    {
        holders.push(seat);
        (edge, left) = (node[seat], left.without(seat));
    }
    holders.extend(random_holders(left, random));
    holders
}
