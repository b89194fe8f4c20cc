//! How a claim has fared with each placement of the claimant's pieces.
//!
//! A long proof meets the other side's pieces on thousands of placements. It stays small if the claimant answers them all from
//! the same few of its own, since its lines then run together. So a placement that has served looks cheaper, and one that has
//! been tried in vain looks dearer. This guides the search, and proves nothing.

use super::bounds::Claim;
use super::guess::{Cost, MOST, PROBE};
use setrograde_probe::draughts::Position;

/// For each doubling of the proofs with a placement, and of the visits.
const PROOFS: i32 = -46;
const VISITS: i32 = 20;
/// There are 2 to this power records. Placements that meet in one share it.
const RECORD_BITS: u32 = 15;

#[derive(Clone, Copy, Default)]
struct Record {
    proofs: u16,
    visits: u16,
}

/// It has no records until it first learns.
#[derive(Default)]
pub struct History(Vec<Record>);

#[inline]
fn record_of(position: &Position, claim: Claim) -> usize {
    let pieces = position.pieces(claim.side);
    let kings = pieces.kings ^ (2 * claim.number() as u64 + position.mover() as u64) << 58;
    let hash = (pieces.men.wrapping_mul(0x2545_f491_4f6c_dd1d) ^ kings).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (hash >> (64 - RECORD_BITS)) as usize
}

/// About 16 times the logarithm of one more than a count: a float's exponent, and the first four bits after it.
#[inline]
fn sixteenths_of_doublings(count: u16) -> i32 {
    (((f32::from(count) + 1.0).to_bits() - 1f32.to_bits()) >> 19) as i32
}

impl History {
    /// A guess at a position's cost, in the light of what has happened.
    #[inline]
    pub fn correct(&self, position: &Position, claim: Claim, guess: Cost) -> Cost {
        let Some(record) = self.0.get(record_of(position, claim)).filter(|_| guess != PROBE) else { return guess };
        let change = PROOFS * sixteenths_of_doublings(record.proofs) + VISITS * sixteenths_of_doublings(record.visits);
        (i32::from(guess) + change / 16).clamp(i32::from(PROBE) + 1, MOST.into()) as Cost
    }

    /// Counts a visit to a position, after which the claim `holds` there, or is not known to.
    #[inline]
    pub fn learn(&mut self, position: &Position, claim: Claim, holds: bool) {
        self.0.resize(1 << RECORD_BITS, Record::default());
        let record = &mut self.0[record_of(position, claim)];
        record.proofs = record.proofs.saturating_add(holds.into());
        record.visits = record.visits.saturating_add(1);
    }
}
