//! The best capture of each of the mover's placements in a strip, against one placement of the waiter.
//!
//! The victims' squares are known, so the routes among them can be walked as the rules describe. A route carries the [`Lanes`]
//! in which the mover's other pieces leave it open. Where it ends, those lanes read their scores from a smaller table.
//!
//! Say that the waiter has men on 15 and 23, in checkers. For the group with a man on 10:
//!
//! | Route | Its lanes |
//! |---|---|
//! | 10x19x26 | Those with 19 and 26 vacant |
//! | 10x19 | Those with 19 vacant that could not go on: they have a piece on 26 |

use super::capturers::{Arrival, Capturers, GROUP, Group, Lanes};
use super::faces::Faces;
use super::grid::Grid;
use super::score::{self, Scores, VALUES};
use crate::draughts::without_a_move;
use rustc_hash::FxHashMap;
use setrograde_formats::Result;
use setrograde_formats::draughts::values::SIDE;
use setrograde_formats::draughts::{Face, Material, Place, Slice};
use setrograde_games::draughts::{Choice, Colour, Crowning, DIRECTIONS, Pieces, Rules, squares};
use std::collections::hash_map::Entry;
use std::sync::Arc;

/// Room for a strip. A power of two spares the bounds check.
const CELLS: usize = SIDE.next_power_of_two();

/// A capture so far. Squares are as the mover sees them.
#[derive(Clone, Copy)]
struct Route {
    at: u64,
    is_king: bool,
    captured: u64,
    pieces: u32,
    /// A bit for each piece captured, the last lowest: whether it was a king.
    kings: u32,
}

/// A whole capture, and the lanes in which it can be played if no other takes precedence.
struct Ending {
    to: u64,
    as_king: bool,
    captured: u64,
    precedence: u32,
    lanes: Lanes,
}

/// Finds every capture of one group.
struct Walk<'a> {
    rules: &'a Rules,
    group: &'a Group,
    victims: Pieces,
    openings: &'a Openings,
    endings: &'a mut Vec<Ending>,
}

impl Walk<'_> {
    /// The next square in a direction, unless the board ends or a victim is there. In most games they stay until the move ends.
    #[inline(always)]
    fn next(&self, route: &Route, square: u64, direction: usize) -> u64 {
        let lifted = if self.rules.lifts_at_once { route.captured } else { 0 };
        self.rules.board.step(square, direction) & (lifted | !self.victims.all())
    }

    /// Lists every way to finish with at least one more jump, in one of some directions. Returns the lanes that have one.
    fn jump_on(&mut self, route: &Route, directions: u64, lanes: Lanes) -> Lanes {
        let rules = self.rules;
        let prey = if route.is_king || rules.men_capture_kings { self.victims.all() } else { self.victims.men };
        let allowed = if route.is_king || rules.men_capture_backward {
            u64::MAX
        } else {
            rules.board.forward(Colour::Black) | rules.board.sideways()
        };
        let mut jumping = Lanes::default();
        for direction in squares(directions & allowed) {
            let mut near = route.at;
            while route.is_king && rules.flying_kings && self.next(route, near, direction) != 0 {
                near = self.next(route, near, direction);
            }
            let over = rules.board.step(near, direction) & prey & !route.captured;
            let landing = self.next(route, over, direction);
            if landing == 0 {
                continue;
            }
            let mut open = lanes & self.group.vacant(landing);
            while near != route.at {
                open = open & self.group.vacant(near);
                near = rules.board.step(near, direction ^ 2);
            }
            if !open.is_empty() {
                jumping = jumping | open;
                let kings = route.kings << 1 | u32::from(over & self.victims.kings != 0);
                let captured = route.captured | over;
                self.land(&Route { at: landing, captured, pieces: route.pieces + 1, kings, ..*route }, direction, open);
            }
        }
        jumping
    }

    /// Goes on from just behind a victim. A flying king may land further on, and may stop only if it can jump from nowhere.
    #[inline(always)]
    fn land(&mut self, route: &Route, direction: usize, lanes: Lanes) {
        let rules = self.rules;
        let flies = route.is_king && rules.flying_kings;
        let crowns = route.at & rules.board.far_row() != 0;
        let is_king = route.is_king || crowns && rules.crowning == Crowning::AtOnce;

        let mut going_on = Lanes::default();
        let mut open = lanes;
        let mut at = route.at;
        while at != 0 && route.captured != self.victims.all() {
            open = open & self.group.vacant(at);
            // No jump goes straight back.
            if let onward @ 1.. = self.openings.directions(at, is_king) & !(1 << (direction ^ 2)) {
                going_on = going_on | self.jump_on(&Route { at, is_king, ..*route }, onward, open);
            }
            at = if flies { self.next(route, at, direction) } else { 0 };
        }

        let precedence = self.precedence(route);
        let mut lanes = lanes & !going_on;
        let mut to = route.at;
        while to != 0 && !lanes.is_empty() {
            lanes = lanes & self.group.vacant(to);
            self.endings.push(Ending { to, as_king: is_king || crowns, captured: route.captured, precedence, lanes });
            let is_held = rules.stops_behind_kings && route.kings & 1 == 1;
            to = if flies && !is_held { self.next(route, to, direction) } else { 0 };
        }
    }

    /// Only the captures for which this is greatest are legal. It has at most 18 bits, since a side has at most 9 pieces.
    #[inline(always)]
    fn precedence(&self, route: &Route) -> u32 {
        match self.rules.choice {
            Choice::Free => 0,
            Choice::MostPieces => route.pieces,
            Choice::Spanish => route.pieces << 4 | route.kings.count_ones(),
            Choice::ByAKing => self.group.is_king.into(),
            Choice::Frisian => (64 * route.pieces + 62 * route.kings.count_ones()) << 1 | u32::from(self.group.is_king),
            Choice::Italian => {
                route.pieces << 14 | u32::from(self.group.is_king) << 13 | route.kings.count_ones() << 9 | route.kings
            }
        }
    }
}

/// One thread's search for captures, whose replies have scores of `N` words.
pub struct Captures<'a, const N: usize> {
    faces: &'a Faces<'a>,
    /// The faces that captures have led to, with a line for each placement of the side that replies.
    replies: FxHashMap<Face, Arc<Grid<N>>>,
    /// For the line in hand: each set of victims captured so far, and where the rest are in their list.
    survivors: Vec<(u64, Material, Place)>,
    endings: Vec<Ending>,
    /// For each placement of the strip, its best capture so far, or 0. From the lowest bit up: how bad the reply is, in `N`
    /// bits; a one; and the precedence.
    best: Box<[u32; CELLS]>,
}

impl<'a, const N: usize> Captures<'a, N> {
    pub fn new(faces: &'a Faces<'a>) -> Self {
        let best = Box::new([0; CELLS]);
        Captures { faces, replies: FxHashMap::default(), survivors: Vec::new(), endings: Vec::new(), best }
    }

    /// Searches a line. Its results must all be [`take`](Self::take)n before the next.
    pub fn search(&mut self, capturers: &Capturers, waiter: Pieces) -> Result<()> {
        let rules = self.faces.rules();
        let victims = waiter.turned(rules.board);
        let openings = &Openings::new(rules, victims);
        let starts = openings.among(capturers.anywhere.without(victims.all()));
        let mut endings = std::mem::take(&mut self.endings);
        self.survivors.clear();
        for from in squares(starts.all()) {
            for group in &capturers.groups[from] {
                if if group.is_king { starts.kings } else { starts.men } >> from & 1 == 0 {
                    continue;
                }
                let legal = squares(victims.all()).fold(!Lanes::default(), |lanes, at| lanes & group.vacant(1 << at));
                let start = Route { at: 1 << from, is_king: group.is_king, captured: 0, pieces: 0, kings: 0 };
                endings.clear();
                let directions = openings.directions(start.at, start.is_king);
                Walk { rules, group, victims, openings, endings: &mut endings }.jump_on(&start, directions, legal);
                self.offer_all(group, victims, &mut endings)?;
            }
        }
        self.endings = endings;
        Ok(())
    }

    /// Offers a group's captures, less those that the same piece has a reason to pass over.
    #[inline(always)]
    fn offer_all(&mut self, group: &Group, victims: Pieces, endings: &mut [Ending]) -> Result<()> {
        if self.faces.rules().choice != Choice::Free {
            endings.sort_unstable_by_key(|ending| !ending.precedence);
        }
        let mut offered = Lanes::default();
        for equals in endings.chunk_by(|a, b| a.precedence == b.precedence) {
            let outranked = offered;
            for ending in equals {
                let lanes = ending.lanes & !outranked;
                if !lanes.is_empty() {
                    offered = offered | lanes;
                    self.offer(group, victims, ending, lanes)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn offer(&mut self, group: &Group, victims: Pieces, ending: &Ending, lanes: Lanes) -> Result<()> {
        let faces = self.faces;
        let high_bits = (ending.precedence << 1 | 1) << N;
        if ending.captured == victims.all() || ending.as_king && faces.rules().crowning == Crowning::Wins {
            let entry = high_bits | badness(score::all::<N>(without_a_move(faces.rules())), 0);
            raise(&mut self.best, group, lanes, |_| entry);
            return Ok(());
        }
        let (survivors, place) = self.survivors(victims, ending.captured)?;
        let Arrival { material, bands, offsets } = group.arrival(faces.lists(), ending.to, ending.as_king)?;
        for &(band, arriving) in bands.iter().filter(|&&(_, arriving)| !(lanes & arriving).is_empty()) {
            let face = Face { slice: Slice { mover: survivors, opponent: *material }, bands: [place.band, band] };
            let replies = match self.replies.entry(face) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => unknown.insert(faces.by_mover(face)?),
            };
            let line = replies.line(place.offset);
            raise(&mut self.best, group, lanes & arriving, |lane| {
                let offset = offsets[lane] as usize;
                high_bits | badness(line[offset / 64], offset % 64)
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn survivors(&mut self, victims: Pieces, captured: u64) -> Result<(Material, Place)> {
        if let Some(&(_, material, place)) = self.survivors.iter().find(|known| known.0 == captured) {
            return Ok((material, place));
        }
        let pieces = victims.after_losing(captured).turned(self.faces.rules().board);
        let material = Material::of(pieces);
        let place = self.faces.lists().of(material)?.place(pieces);
        self.survivors.push((captured, material, place));
        Ok((material, place))
    }

    /// For one word of the strip: the lanes that must capture, and there the other side's scores after the best capture.
    #[inline(always)]
    pub fn take(&mut self, word: usize) -> (u64, Scores<N>) {
        let entries = &mut self.best.as_chunks_mut::<64>().0[word];
        let must_capture = bit_of_each(entries, N);
        let mut numbers = [0; N];
        for (bit, plane) in numbers.iter_mut().rev().enumerate() {
            *plane = !bit_of_each(entries, bit);
        }
        *entries = [0; 64];
        (must_capture, score::as_numbers(numbers))
    }
}

/// For each direction, the squares from which a man, and a king, could jump a victim if nothing else were in the way. Most squares
/// of a route have no such direction, and need not be looked from.
struct Openings {
    from: [Pieces; DIRECTIONS],
    directions: usize,
}

impl Openings {
    #[inline]
    fn new(rules: &Rules, victims: Pieces) -> Openings {
        let free = if rules.lifts_at_once { u64::MAX } else { !victims.all() };
        let mut openings = Openings { from: [Pieces::default(); DIRECTIONS], directions: rules.board.directions() };
        for direction in 0..openings.directions {
            let back = |squares| rules.board.step(squares, direction ^ 2);
            let men = back(back(rules.board.all() & free) & victims.all()) & free;
            let mut kings = men;
            let mut from = men;
            while rules.flying_kings && from != 0 {
                from = back(from) & free;
                kings |= from;
            }
            openings.from[direction] = Pieces::new(men, kings);
        }
        openings
    }

    /// Those of some pieces that have any.
    #[inline]
    fn among(&self, pieces: Pieces) -> Pieces {
        let men = self.from.iter().fold(0, |any, from| any | from.men);
        let kings = self.from.iter().fold(0, |any, from| any | from.kings);
        Pieces::new(pieces.men & men, pieces.kings & kings)
    }

    /// A bit for each direction that a square has.
    #[inline(always)]
    fn directions(&self, square: u64, is_king: bool) -> u64 {
        let is_open = |from: &Pieces| u64::from(if is_king { from.kings } else { from.men } & square != 0);
        let of_four = |from: &[Pieces]| from.iter().rev().fold(0, |directions, from| directions << 1 | is_open(from));
        of_four(&self.from[..4]) | if self.directions > 4 { of_four(&self.from[4..]) << 4 } else { 0 }
    }
}

/// A number of `N` bits that is greater for a worse outcome in one lane.
#[inline(always)]
fn badness<const N: usize>(scores: Scores<N>, lane: usize) -> u32 {
    let numbers = if N == VALUES { scores } else { score::as_numbers(scores) };
    numbers.into_iter().fold(0, |number, word| 2 * number + (!word >> lane & 1) as u32)
}

/// Raises the best capture of some lanes to what `entry` gives for each.
#[inline(always)]
fn raise(best: &mut [u32; CELLS], group: &Group, lanes: Lanes, entry: impl Fn(usize) -> u32) {
    for (word, lanes) in lanes.0.into_iter().enumerate() {
        for lane in squares(lanes).map(|bit| (64 * word + bit) % GROUP) {
            let best = &mut best[usize::from(group.cells[lane]) % CELLS];
            *best = entry(lane).max(*best);
        }
    }
}

/// One bit of each entry, as a word. It is written so as to compile to vector instructions.
#[inline(always)]
fn bit_of_each(entries: &[u32; 64], bit: usize) -> u64 {
    const LANE_BITS: [u32; 32] = {
        let mut bits = [1; 32];
        let mut lane = 1;
        while lane < 32 {
            bits[lane] <<= lane;
            lane += 1;
        }
        bits
    };
    let mut word = 0;
    for half in entries.as_chunks::<32>().0.iter().rev() {
        let mut lanes = 0;
        for lane in 0..32 {
            let is_set = ((half[lane] << (31 - bit)) as i32 >> 31) as u32;
            lanes |= is_set & LANE_BITS[lane];
        }
        word = word << 32 | u64::from(lanes);
    }
    word
}
