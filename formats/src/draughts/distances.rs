//! A block of outcomes with distances, range-coded from each cell's neighbours.

use super::range_coder::{Coder, Decoder, Encoder, Odds};
use super::{FaceTables, LONGEST, Outcome};
use crate::cache::Weigh;
use crate::error::Result;
use setrograde_games::draughts::Pieces;

/// The bits of half the longest distance, plus one.
const DIGITS: usize = 10;

/// 0 for a draw, 1 for a loss and 2 for a win.
#[inline(always)]
fn class(code: u16) -> usize {
    usize::from(code != 0) << (!code & 1)
}

/// Half the distance of a win or a loss, plus one.
#[inline(always)]
fn size(code: u16) -> u16 {
    code.saturating_sub(1) / 4 + 1
}

/// The odds of each decision, by what is known before it.
struct Model {
    as_left: [[Odds; 16]; 3],
    as_above: [[Odds; 16]; 3],
    /// Whether it is decisive, and then whether it is a win.
    result: [[[Odds; 2]; 3]; 3],
    parity: [Odds; 2],
    /// Whether the size has more digits than so many, by the result and the digits of the guess.
    longer: [[[Odds; DIGITS]; DIGITS]; 2],
    /// A digit, by its place and the guess's digit, while all before it agree with the guess.
    agreeing: [[[Odds; 2]; DIGITS]; DIGITS],
    /// Any other digit, by the count of digits and the first few.
    straying: [[Odds; 8]; DIGITS],
    /// The last loss and the last win.
    last: [u16; 2],
}

impl Model {
    fn new() -> Model {
        let even = Odds::EVEN;
        Model {
            as_left: [[even; _]; _],
            as_above: [[even; _]; _],
            result: [[[even; _]; _]; _],
            parity: [even; _],
            longer: [[[even; _]; _]; _],
            agreeing: [[[even; _]; _]; _],
            straying: [[even; _]; _],
            last: [1, 2],
        }
    }

    /// Writes a code or reads one, given those to the left, above, above left and above right.
    #[inline(always)]
    fn cell(&mut self, coder: &mut impl Coder, code: u16, [left, above, behind, ahead]: [u16; 4]) -> u16 {
        let likeness = [above == behind, left == behind, left == above, above == ahead].map(usize::from);
        let likeness = likeness[0] | likeness[1] << 1 | likeness[2] << 2 | likeness[3] << 3;
        if coder.bit(&mut self.as_left[class(left)][likeness], code == left) {
            return left;
        }
        if above != left && coder.bit(&mut self.as_above[class(above)][likeness], code == above) {
            return above;
        }
        let [decisive, wins] = &mut self.result[class(left)][class(above)];
        if !coder.bit(decisive, code != 0) {
            return 0;
        }
        let wins = usize::from(coder.bit(wins, class(code) == 2));
        let is_odd = coder.bit(&mut self.parity[wins], code.wrapping_sub(1) & 2 != 0);
        let guess = size([above, left].into_iter().find(|&near| class(near) == wins + 1).unwrap_or(self.last[wins]));
        let wanted = size(code);
        let guessed_digits = guess.ilog2() as usize;
        let mut digits = 0;
        while digits < DIGITS - 1 && coder.bit(&mut self.longer[wins][guessed_digits][digits], wanted >> digits > 1) {
            digits += 1;
        }
        let mut found = 1;
        for place in (0..digits).rev() {
            let odds = match guess >> place {
                top if top >> 1 == found => &mut self.agreeing[digits][place][usize::from(top & 1)],
                _ => &mut self.straying[digits][if found < 8 { found.into() } else { 0 }],
            };
            found = 2 * found + u16::from(coder.bit(odds, wanted >> place & 1 == 1));
        }
        self.last[wins] = 2 * (2 * (found - 1) + u16::from(is_odd)).min(LONGEST) + 1 + wins as u16;
        self.last[wins]
    }
}

/// Codes every cell, row by row. `wanted` gives a cell's code from its number and the code that costs least.
#[inline(always)]
fn walk(coder: &mut impl Coder, [rows, columns]: [usize; 2], wanted: impl Fn(usize, u16) -> u16) -> Vec<u16> {
    let mut model = Model::new();
    let mut codes = Vec::with_capacity(rows * columns);
    // The row above, with a draw beyond each end.
    let mut above = vec![0; columns + 2];
    for _ in 0..rows {
        let mut left = 0;
        for near in above.windows(3) {
            let code = wanted(codes.len(), if left == near[0] { near[1] } else { left });
            left = model.cell(coder, code, [left, near[1], near[0], near[2]]);
            codes.push(left);
        }
        above[1..=columns].copy_from_slice(&codes[codes.len() - columns..]);
    }
    codes
}

/// The block for so many rows and columns of cells, given row by row. A cell that is `None` may read back as anything.
pub fn pack_distances(size: [usize; 2], cells: &[Option<Outcome>]) -> Vec<u8> {
    let mut encoder = Encoder::new();
    walk(&mut encoder, size, |cell, cheapest| cells.get(cell).copied().flatten().map_or(cheapest, Outcome::code));
    encoder.finish()
}

/// The [`Outcome::code`] of each cell of a block. Any bytes decode to something: only checksums can tell damage.
pub fn unpack_distances(size: [usize; 2], block: &[u8]) -> Vec<u16> {
    walk(&mut Decoder::new(block), size, |_, _| 0)
}

/// The [`Outcome::code`] of each cell of a block.
pub struct Codes(Vec<u16>);

impl Weigh for Codes {
    fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

/// The tables of one game and one metric with distances. A probe unpacks a whole block.
pub type DistanceTables = FaceTables<Codes>;

impl DistanceTables {
    /// What a table stores for a position's [`sides`](setrograde_games::draughts::Position::sides). **Where the mover
    /// must capture, this is not the position's outcome.**
    #[inline]
    pub fn stored_ignoring_captures(&self, sides: [Pieces; 2], waits: bool) -> Result<Outcome> {
        let load = |bytes: &[u8], size| Ok(Codes(unpack_distances(size, bytes)));
        let read = |codes: &Codes, [_, columns]: [usize; 2], [row, column]: [usize; 2]| {
            Ok(Outcome::from_code(codes.0[row * columns + column]))
        };
        self.with_block(sides, waits, load, read)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_cells_come_back() {
        let mut random = fastrand::Rng::with_seed(9);
        for most in [0, 3, 90, 2 * LONGEST + 2] {
            let cells: Vec<_> =
                (0..5000).map(|_| random.bool().then(|| Outcome::from_code(random.u16(..=most)))).collect();
            let codes = unpack_distances([50, 100], &pack_distances([50, 100], &cells));
            assert!(cells.iter().zip(codes).all(|(cell, code)| cell.is_none_or(|outcome| outcome.code() == code)));
        }
    }
}
