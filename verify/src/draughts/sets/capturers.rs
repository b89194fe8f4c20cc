//! A strip of the mover's placements, sorted by each piece that might capture.
//!
//! A [`Group`] is placements that all have a man, or all a king, on one square. Against given victims that piece has the same
//! routes in every one of them, except where its own side's other pieces are in the way.

use super::score::from_fn;
use setrograde_formats::Result;
use setrograde_formats::draughts::{Lists, Material};
use setrograde_games::draughts::{Board, Pieces, squares};
use std::ops::{BitAnd, BitOr, Not};
use std::sync::OnceLock;

/// The most placements in a group.
pub const GROUP: usize = 256;

/// Some of a group's placements.
#[derive(Clone, Copy, Default)]
pub struct Lanes(pub [u64; GROUP / 64]);

impl Lanes {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    fn toggle(&mut self, lane: usize) {
        self.0[lane / 64] ^= 1 << (lane % 64);
    }
}

impl BitAnd for Lanes {
    type Output = Lanes;
    #[inline(always)]
    fn bitand(self, other: Lanes) -> Lanes {
        Lanes(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Lanes {
    type Output = Lanes;
    #[inline(always)]
    fn bitor(self, other: Lanes) -> Lanes {
        Lanes(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Lanes {
    type Output = Lanes;
    #[inline(always)]
    fn not(self) -> Lanes {
        Lanes(from_fn(|word| !self.0[word]))
    }
}

/// Where a group's placements are in their list, once the piece has ended its move on some square.
pub struct Arrival {
    pub material: Material,
    /// Each band, and the lanes that arrive in it.
    pub bands: Vec<(usize, Lanes)>,
    /// For each lane, its offset in that band.
    pub offsets: [u32; GROUP],
}

pub struct Group {
    pub is_king: bool,
    /// For each lane, its offset in the strip.
    pub cells: [u16; GROUP],
    /// For each lane, the pieces that stay where they are.
    others: Vec<Pieces>,
    /// For each square, the lanes with none of those on it.
    vacant: [Lanes; 64],
    /// By square, as a man and as a king.
    arrivals: Vec<[OnceLock<Box<Arrival>>; 2]>,
}

impl Group {
    /// Of the placements at these offsets of a strip.
    fn new(board: Board, strip: &[Pieces], from: usize, is_king: bool, offsets: &[u16]) -> Group {
        let others: Vec<Pieces> = offsets.iter().map(|&offset| strip[usize::from(offset)].without(1 << from)).collect();
        let mut all = Lanes::default();
        (0..others.len()).for_each(|lane| all.toggle(lane));
        let mut vacant = [all; 64];
        for (lane, pieces) in others.iter().enumerate() {
            squares(pieces.all()).for_each(|square| vacant[square].toggle(lane));
        }
        let cells = std::array::from_fn(|lane| offsets.get(lane).copied().unwrap_or(0));
        let arrivals = (0..board.span()).map(|_| Default::default()).collect();
        Group { is_king, cells, others, vacant, arrivals }
    }

    /// `square` is a set of one.
    #[inline(always)]
    pub fn vacant(&self, square: u64) -> Lanes {
        self.vacant[square.trailing_zeros() as usize % 64]
    }

    #[inline(always)]
    pub fn arrival(&self, lists: &Lists, to: u64, as_king: bool) -> Result<&Arrival> {
        let slot = &self.arrivals[to.trailing_zeros() as usize][usize::from(as_king)];
        match slot.get() {
            Some(arrival) => Ok(arrival),
            None => self.find_arrival(lists, to, as_king).map(|found| &**slot.get_or_init(|| found)),
        }
    }

    #[cold]
    fn find_arrival(&self, lists: &Lists, to: u64, as_king: bool) -> Result<Box<Arrival>> {
        let mut material = Material::of(self.others[0]);
        material.kings += u8::from(as_king);
        material.men += u8::from(!as_king);
        let list = lists.of(material)?;
        let mut arrival = Box::new(Arrival { material, bands: Vec::new(), offsets: [0; GROUP] });
        for (lane, others) in self.others.iter().enumerate().filter(|(_, others)| others.all() & to == 0) {
            let place = list.place(others.with(to, as_king));
            arrival.offsets[lane] = place.offset as u32;
            if arrival.bands.last().is_none_or(|&(band, _)| band != place.band) {
                arrival.bands.push((place.band, Lanes::default()));
            }
            arrival.bands.last_mut().into_iter().for_each(|(_, lanes)| lanes.toggle(lane));
        }
        Ok(arrival)
    }
}

pub struct Capturers {
    /// By the square of the piece.
    pub groups: Vec<Vec<Group>>,
    /// The squares that have a group of men, and of kings.
    pub anywhere: Pieces,
}

impl Capturers {
    /// A strip has at most 65,536 placements.
    pub fn new(board: Board, strip: &[Pieces]) -> Capturers {
        let mut anywhere = Pieces::default();
        let mut holders = vec![[Vec::new(), Vec::new()]; board.span()];
        for (offset, pieces) in strip.iter().enumerate() {
            anywhere = anywhere.with(pieces.men, false).with(pieces.kings, true);
            for square in squares(pieces.all()) {
                holders[square][(pieces.kings >> square & 1) as usize].push(offset as u16);
            }
        }
        let groups_on = |(from, [men, kings]): (usize, &[Vec<u16>; 2])| {
            let of_men = men.chunks(GROUP).map(|offsets| Group::new(board, strip, from, false, offsets));
            of_men.chain(kings.chunks(GROUP).map(|offsets| Group::new(board, strip, from, true, offsets))).collect()
        };
        Capturers { groups: holders.iter().enumerate().map(groups_on).collect(), anywhere }
    }

    /// What it takes once the pieces have arrived on every square.
    pub fn bytes(&self) -> usize {
        let of_group = |group: &Group| {
            size_of::<Group>() + size_of_val(&group.others[..]) + group.arrivals.len() * size_of::<Arrival>()
        };
        self.groups.iter().flatten().map(of_group).sum()
    }
}
