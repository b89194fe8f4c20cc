//! Awari. A value is the stones that the mover will capture, less those that the opponent will.
//!
//! A move sows one pit's stones anticlockwise, passing over that pit. If the last stone makes two or three in an
//! opposing pit, those are captured, with the unbroken run of such pits before it. A move that leaves the opponent no
//! stones is allowed only if every move does. A player with no move forfeits the stones left, and endless play splits
//! them.
//!
//! ```
//! use setrograde_games::finite::Game;
//! use setrograde_games::finite::awari::{Awari, Position};
//!
//! // The mover's pits come first. The one stone there makes two in the opponent's first pit, and captures them.
//! let position = Position::new([0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 3])?;
//! let mut moves = Vec::new();
//! Awari.moves(&position, |next, captured| moves.push((next.stones(), captured)));
//! assert_eq!(moves, [(3, 2)]);
//! # Ok::<(), setrograde_games::InputError>(())
//! ```

use super::Game;
use super::combinations::{CHOOSE, take_largest};
use crate::input::{InputError, quote, refuse};
use std::{fmt, str::FromStr};

/// The stones of the game.
pub const MOST_STONES: u8 = 48;

/// The game. Table n has every board of n stones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Awari;

/// The stones in each pit, in the order of sowing, the mover's six first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position(Pits);

/// A byte for each pit, the first lowest, so that a whole lap is sown in one addition.
type Pits = u128;

const SIDE: Pits = (1 << 48) - 1;
const LAP: Pits = ((1 << 96) - 1) / 255;

/// By the pit and its stones: what sowing adds to the other pits, and where it ends.
static SOWN: [[(Pits, u8); 64]; 6] = {
    let (mut table, mut at) = ([[(0, 0); 64]; 6], 0);
    while at < 6 * 64 {
        let (pit, stones) = (at / 64, at % 64);
        if stones > 0 {
            let last = (pit + 1 + (stones - 1) % 11) % 12;
            table[pit][stones] = (table[pit][stones - 1].0 + (1 << (8 * last)), last as u8);
        }
        at += 1;
    }
    table
};

/// The top bit of every pit's byte.
const TOP_BITS: Pits = 128 * LAP;

/// By the rank of the first three bars: the stones up to the end of each of the first three pits, a byte each. These
/// change from one entry to the next, so a search for them would be slow.
static FIRST_SUMS: [u32; 51 * 50 * 49 / 6] = {
    let mut table = [0; 51 * 50 * 49 / 6];
    let mut rank = 1;
    while rank < table.len() {
        let [first, second, third, _] = u32::to_le_bytes(table[rank - 1]);
        table[rank] = u32::from_le_bytes(if first < second {
            [first + 1, second, third, 0]
        } else if second < third {
            [0, second + 1, third, 0]
        } else {
            [0, 0, third + 1, 0]
        });
        rank += 1;
    }
    table
};

#[inline(always)]
fn stones(pits: Pits, pit: usize) -> u8 {
    (pits >> (8 * pit)) as u8
}

#[inline(always)]
fn turned(pits: Pits) -> Pits {
    pits >> 48 | (pits & SIDE) << 48
}

impl Position {
    /// The board with these stones.
    ///
    /// # Errors
    /// If they are more than [`MOST_STONES`].
    pub fn new(pits: [u8; 12]) -> Result<Position, InputError> {
        match pits.iter().map(|&stones| u32::from(stones)).sum::<u32>() {
            total if total > MOST_STONES.into() => {
                refuse!("the board has {total} stones: Awari has at most {MOST_STONES}")
            }
            _ => Ok(Position(pits.iter().rev().fold(0, |all, &stones| all << 8 | Pits::from(stones)))),
        }
    }

    /// The stones in each pit.
    pub fn pits(&self) -> [u8; 12] {
        std::array::from_fn(|pit| stones(self.0, pit))
    }

    /// The stones on the board.
    #[inline]
    pub fn stones(&self) -> u8 {
        ((((self.0 & SIDE) + (self.0 >> 48)) as u64).wrapping_mul(LAP as u64) >> 40) as u8
    }

    #[cold]
    fn may_play(&self, pit: usize) -> bool {
        let mut is_legal = false;
        self.for_each_move(|from, _, _| is_legal |= from == pit);
        is_legal
    }

    /// Shows `each` every legal move: its pit from 0, the board as the opponent then sees it, and the stones captured.
    #[inline]
    pub fn for_each_move(&self, mut each: impl FnMut(usize, Position, u8)) {
        let mut has_moved = false;
        for pit in 0..6 {
            // The opponent's pits are now the first six.
            if let Some((next, captured)) = self.sow(pit).filter(|(next, _)| next.0 & SIDE != 0) {
                has_moved = true;
                each(pit, next, captured);
            }
        }
        if !has_moved {
            (0..6).for_each(|pit| self.sow(pit).into_iter().for_each(|(next, captured)| each(pit, next, captured)));
        }
    }

    /// The board as the opponent sees it after a pit is sown, and the stones captured. An empty pit gives none.
    #[inline(always)]
    fn sow(&self, pit: usize) -> Option<(Position, u8)> {
        let count = Some(stones(self.0, pit)).filter(|&count| count > 0)?;
        let (sown, last) = SOWN[pit][usize::from(count) % 64];
        let pits = (self.0 & !(255 << (8 * pit))) + sown;
        let mut theirs = (pits >> 48) as u64;
        let mut captured = 0;
        for shift in (0..last.saturating_sub(5)).rev().map(|pit| 8 * pit) {
            let count @ (2 | 3) = (theirs >> shift) as u8 else { break };
            captured += count;
            theirs -= u64::from(count) << shift;
        }
        Some((Position(Pits::from(theirs) | (pits & SIDE) << 48), captured))
    }
}

impl Game for Awari {
    type Position = Position;
    const NAME: &'static str = "awari";
    const UNMOVES: bool = true;

    fn tables(&self) -> usize {
        usize::from(MOST_STONES) + 1
    }

    fn table_name(&self, table: usize) -> String {
        format!("stones-{table}")
    }

    fn describe(&self, position: &Position) -> String {
        position.to_string()
    }

    #[inline]
    fn size(&self, table: usize) -> u64 {
        CHOOSE[11][table.min(MOST_STONES.into()) + 11]
    }

    /// A capture takes at least two stones.
    fn inputs(&self, table: usize) -> Vec<usize> {
        (0..table.saturating_sub(1)).collect()
    }

    /// Written in a row with a bar between pits, a board is a choice of places for eleven bars.
    #[inline]
    fn position(&self, table: usize, mut index: u64) -> Option<Position> {
        if table >= self.tables() || index >= self.size(table) {
            return None;
        }
        // A byte for each pit, with the stones up to its end.
        let mut sums = (table as Pits) << 88;
        let mut bar = table as u8 + 11;
        for pit in (3..11).rev() {
            bar = take_largest(&mut index, pit + 1, bar);
            sums |= Pits::from(bar - pit as u8) << (8 * pit);
        }
        sums |= Pits::from(FIRST_SUMS[index as usize]);
        Some(Position(sums - ((sums << 8) & (255 * LAP))))
    }

    #[inline]
    fn table(&self, position: &Position) -> usize {
        position.stones().into()
    }

    #[inline]
    fn index(&self, position: &Position) -> u64 {
        let sums = position.0.wrapping_mul(LAP);
        let bars = (sums.wrapping_add(u128::from_le_bytes(std::array::from_fn(|pit| pit as u8)))).to_le_bytes();
        (0..11).map(|pit| CHOOSE[pit + 1][usize::from(bars[pit])]).sum()
    }

    #[inline]
    fn moves(&self, position: &Position, mut each: impl FnMut(Position, i8)) {
        position.for_each_move(|_, next, captured| each(next, captured as i8));
    }

    fn terminal(&self, position: &Position) -> i8 {
        -(position.stones() as i8)
    }

    #[inline]
    fn unmoves(&self, position: &Position, mut each: impl FnMut(Position)) {
        let after = turned(position.0);
        let pits = after.to_le_bytes();
        // A bit for each pit in which a sowing would have captured, and for each of the mover's that a sowing can have emptied.
        let capturing = (6..12).fold(0, |all, pit| all | u32::from(pits[pit] & !1 == 2) << pit);
        let mut emptied = (0..6).fold(0, |all, pit| all | u32::from((pits[pit] == 0) & (pits[pit + 1] != 0)) << pit);
        while emptied != 0 {
            let pit = emptied.trailing_zeros() as usize;
            let one_stone: Pits = (1u64 << (8 * pit)).into();
            let mut gathered = after | TOP_BITS;
            emptied &= emptied - 1;
            for &(sown, last) in &SOWN[pit][1..] {
                gathered += one_stone;
                // A pit that has too few stones borrows its top bit.
                if (gathered - sown) & TOP_BITS != TOP_BITS {
                    break;
                }
                let before = Position((gathered - sown) ^ TOP_BITS);
                if capturing >> last & 1 == 0 && (after >> 48 != 0 || before.may_play(pit)) {
                    each(before);
                }
            }
        }
    }
}

impl fmt::Display for Position {
    /// Such as `0,0,1,0,2,0/3,0,0,0,0,1`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pits = self.pits().map(|stones| stones.to_string());
        f.pad(&format!("{}/{}", pits[..6].join(","), pits[6..].join(",")))
    }
}

impl FromStr for Position {
    type Err = InputError;

    /// Reads twelve numbers, with spaces or punctuation between them.
    fn from_str(text: &str) -> Result<Position, InputError> {
        let words = text.split(|c: char| c.is_whitespace() || ",/;:|[]()".contains(c)).filter(|word| !word.is_empty());
        match words.map(|word| word.parse().ok()).collect::<Option<Vec<u8>>>().map(Vec::try_into) {
            Some(Ok(pits)) => Position::new(pits),
            _ => refuse!(
                "{} is not a board: give the stones in twelve pits, the mover's first, as in 0,0,1,0,2,0/3,0,0,0,0,1",
                quote(text)
            ),
        }
    }
}
