//! Bridge.

use crate::boundary::{read, read_all, text, write, write_all};
use crate::status::{SG_OK, guard, sg_status, status_of};
use crate::tablebase::{SG_NO_WAIT, sg_tablebase};
use setrograde_probe::bridge::{Bridge, Card, Deal, Position, ScoredCard, Seat, Strain, Suit};
use setrograde_probe::{Error, Result};
use std::ffi::c_char;

/// A Bridge position. A card is 16 times its suit plus its rank: suits are 0 to 3 from spades, ranks 2 to 14.
#[repr(C)]
pub struct sg_bridge_position {
    /// The cards still held by North, East, South and West, each as the bit of its number.
    pub hands: [u64; 4],
    /// The trump suit, or 4 for no-trump.
    pub strain: u8,
    /// Who leads or led to this trick, from 0 for North.
    pub leader: u8,
    /// How many cards are on the table, from 0 to 3.
    pub played: u8,
    /// Those cards, the leader's first.
    pub table: [u8; 3],
}

/// A card, and the tricks that it makes for the side that plays it.
#[repr(C)]
#[derive(Default)]
pub struct sg_bridge_move {
    /// The card.
    pub card: u8,
    /// The tricks, with the one in progress.
    pub tricks: u8,
}

pub fn number(card: Card) -> u8 {
    16 * card.suit() as u8 + card.rank()
}

pub fn card(&number: &u8) -> Option<Card> {
    Card::new(*Suit::ALL.get(usize::from(number / 16))?, number % 16)
}

pub fn scored(moves: Vec<ScoredCard>) -> Vec<sg_bridge_move> {
    moves.into_iter().map(|scored| sg_bridge_move { card: number(scored.card), tricks: scored.tricks.0 }).collect()
}

pub fn checked(positions: &[sg_bridge_position]) -> Result<Vec<Position>> {
    positions.iter().map(sg_bridge_position::checked).collect()
}

impl sg_bridge_position {
    #[inline]
    pub(crate) fn checked(&self) -> Result<Position> {
        if self.played == 0 {
            return Ok(Position::from_bits(self.hands, self.strain, self.leader)?);
        }
        let wrong = || Error::input("the strain, the leader or the table is out of range: see sg_bridge_position");

        let table = self.table.each_ref().map(card);
        let table =
            table.get(..self.played.into()).filter(|table| table.iter().all(Option::is_some)).ok_or_else(wrong)?;
        let mut cards = [table[0].ok_or_else(wrong)?; 3];
        cards.iter_mut().zip(table.iter().flatten()).for_each(|(place, card)| *place = *card);
        let (strain, leader) =
            Strain::ALL.get(usize::from(self.strain)).zip(Seat::ALL.get(usize::from(self.leader))).ok_or_else(wrong)?;
        Ok(Position::after(Deal::from_bits(self.hands)?, *strain, *leader, &cards[..table.len()])?)
    }
}

/// # Safety
/// The pointer is null or a live handle.
#[inline]
unsafe fn view<'a>(tables: *const sg_tablebase, flags: u32) -> Result<Bridge<'a>> {
    // SAFETY: the caller's promise.
    let bridge = unsafe { read(tables) }?.tables.bridge();
    Ok(if flags & SG_NO_WAIT == 0 { bridge } else { bridge.without_waiting() })
}

/// Reads a deal in any notation, a strain, a leader, and the cards played so far, which may be "". A deal with x's is
/// no one position: see sg_solve_spread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_bridge_parse(
    deal: *const c_char,
    strain: *const c_char,
    leader: *const c_char,
    played: *const c_char,
    position: *mut sg_bridge_position,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let (deal, played) = (text(deal)?.parse()?, Card::parse_list(text(played)?)?);
        let read = Position::after(deal, text(strain)?.parse()?, text(leader)?.parse()?, &played)?;
        let parsed = sg_bridge_position {
            hands: Seat::ALL.map(|seat| read.deal().hand(seat).bits()),
            strain: read.strain() as u8,
            leader: read.leader() as u8,
            played: read.table().len() as u8,
            table: std::array::from_fn(|turn| read.table().get(turn).copied().map_or(0, number)),
        };
        write(position, parsed)
    })
}

/// The tricks that the side to move takes, with the one in progress.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_bridge_value(
    tables: *const sg_tablebase,
    position: *const sg_bridge_position,
    flags: u32,
    tricks: *mut u8,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe { write(tricks, view(tables, flags)?.value(&read(position)?.checked()?)?.0) })
}

/// As sg_bridge_value for `count` positions, faster. Each gets its own status; the call fails only for a null pointer or
/// an illegal position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_bridge_values(
    tables: *const sg_tablebase,
    positions: *const sg_bridge_position,
    count: usize,
    flags: u32,
    tricks: *mut u8,
    statuses: *mut sg_status,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer, each of `count` items.
    guard(|| unsafe {
        let positions = checked(read_all(positions, count)?)?;
        let (mut values, mut codes) = (vec![0; count], vec![SG_OK; count]);
        view(tables, flags)?.values(&positions, |number, value| match value {
            Ok(value) => values[number] = value.0,
            Err(error) => codes[number] = status_of(error),
        });
        write_all(values, tricks, count, &mut 0).and(write_all(codes, statuses, count, &mut 0))
    })
}

/// Whether the side to move takes at least so many tricks. `lowest_ranks` gets, for each of the four suits, the lowest
/// rank that mattered, or 15 if none did.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_bridge_at_least(
    tables: *const sg_tablebase,
    position: *const sg_bridge_position,
    tricks: u8,
    flags: u32,
    holds: *mut bool,
    lowest_ranks: *mut u8,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let bound = view(tables, flags)?.at_least(&read(position)?.checked()?, tricks)?;
        write(holds, bound.holds).and(write(lowest_ranks.cast(), bound.lowest_ranks))
    })
}

/// The widest set of endings that shares the value of one at the start of a trick. `lowest_ranks` is as for
/// sg_bridge_at_least, and `endings` gets in how many ways the lower cards can lie.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_bridge_explain(
    tables: *const sg_tablebase,
    position: *const sg_bridge_position,
    lowest_ranks: *mut u8,
    endings: *mut u64,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let set = view(tables, 0)?.explain(&read(position)?.checked()?)?;
        write(lowest_ranks.cast(), set.lowest_ranks).and(write(endings, set.endings.try_into().unwrap_or(u64::MAX)))
    })
}

/// Every legal card, best first. At most `room` are written, and `count` says how many there are: at most 13.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_bridge_moves(
    tables: *const sg_tablebase,
    position: *const sg_bridge_position,
    moves: *mut sg_bridge_move,
    room: usize,
    count: *mut usize,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe { write_all(scored(view(tables, 0)?.moves(&read(position)?.checked()?)?), moves, room, count) })
}

/// Best play to the last card. At most `room` cards are written, and `count` says how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_bridge_best_line(
    tables: *const sg_tablebase,
    position: *const sg_bridge_position,
    cards: *mut u8,
    room: usize,
    count: *mut usize,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let line = view(tables, 0)?.best_line(&read(position)?.checked()?)?;
        write_all(line.into_iter().map(number).collect(), cards, room, count)
    })
}

/// The most tricks up to which every ending is covered: in every strain, and in no-trump.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_bridge_coverage(
    tables: *const sg_tablebase,
    tricks: *mut u8,
    no_trump_tricks: *mut u8,
) -> sg_status {
    // SAFETY: the caller's promise for every pointer.
    guard(|| unsafe {
        let coverage = view(tables, 0)?.coverage()?;
        write(tricks, coverage.tricks).and(write(no_trump_tricks, coverage.no_trump_tricks))
    })
}

/// Reads and checks the tables of up to so many tricks, so that no probe of them waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sg_bridge_preload(tables: *const sg_tablebase, tricks: u8) -> sg_status {
    // SAFETY: the caller's promise for the pointer.
    guard(|| unsafe { view(tables, 0) }?.preload(tricks))
}
