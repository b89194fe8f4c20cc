//! A block of outcomes with distances, range-coded from each cell's neighbours.

use super::range_coder::{Decoder, Odds};
use crate::draughts::{LONGEST, Outcome, OutcomeBits, outcome_bits};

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

    /// Reads a code, given those to the left, above, above left and above right.
    #[inline(always)]
    fn cell(&mut self, coder: &mut Decoder, [left, above, behind, ahead]: [u16; 4]) -> u16 {
        let likeness = [above == behind, left == behind, left == above, above == ahead].map(usize::from);
        let likeness = likeness[0] | likeness[1] << 1 | likeness[2] << 2 | likeness[3] << 3;
        if coder.bit(&mut self.as_left[class(left)][likeness]) {
            return left;
        }
        if above != left && coder.bit(&mut self.as_above[class(above)][likeness]) {
            return above;
        }
        let [decisive, wins] = &mut self.result[class(left)][class(above)];
        if !coder.bit(decisive) {
            return 0;
        }
        let wins = usize::from(coder.bit(wins));
        let is_odd = coder.bit(&mut self.parity[wins]);
        let guess = size([above, left].into_iter().find(|&near| class(near) == wins + 1).unwrap_or(self.last[wins]));
        let guessed_digits = guess.ilog2() as usize;
        let mut digits = 0;
        while digits < DIGITS - 1 && coder.bit(&mut self.longer[wins][guessed_digits][digits]) {
            digits += 1;
        }
        let mut found = 1;
        for place in (0..digits).rev() {
            let odds = match guess >> place {
                top if top >> 1 == found => &mut self.agreeing[digits][place][usize::from(top & 1)],
                _ => &mut self.straying[digits][if found < 8 { found.into() } else { 0 }],
            };
            found = 2 * found + u16::from(coder.bit(odds));
        }
        self.last[wins] = 2 * (2 * (found - 1) + u16::from(is_odd)).min(LONGEST) + 1 + wins as u16;
        self.last[wins]
    }
}

/// The outcomes of each word of a block of so many rows and columns. Any bytes give some: only checksums can tell damage.
pub fn unpack_distances([rows, columns]: [usize; 2], block: &[u8]) -> Vec<OutcomeBits> {
    let mut decoder = Decoder::new(block);
    let mut model = Model::new();
    let mut codes = Vec::with_capacity(rows * columns);
    // The row above, with a draw beyond each end.
    let mut above = vec![0; columns + 2];
    for _ in 0..rows {
        let mut left = 0;
        for near in above.windows(3) {
            left = model.cell(&mut decoder, [left, near[1], near[0], near[2]]);
            codes.push(left);
        }
        above[1..=columns].copy_from_slice(&codes[codes.len() - columns..]);
    }
    codes.as_chunks().0.iter().map(|codes| outcome_bits(&codes.map(Outcome::from_code))).collect()
}
