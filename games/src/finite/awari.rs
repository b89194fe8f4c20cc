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

/// A board, as the side to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    mover: Row,
    other: Row,
}

/// A byte for each pit of one side, in the order of sowing from the lowest, so that a row is sown in one addition.
type Row = u64;

/// A stone in every pit. A row times this has in each byte the stones up to the end of that pit.
const ONES: Row = 0x0101_0101_0101;
const TOP_BITS: Row = 128 * ONES;
const ALL_PITS: Row = 255 * ONES;

/// What the stones of one pit add to the others.
#[derive(Clone, Copy)]
struct Sowing {
    ours: Row,
    theirs: Row,
    /// The pit of the last stone, from 0 to 11.
    last: usize,
}

/// By the pit and its stones.
static SOWINGS: [[Sowing; 64]; 6] = {
    let mut table = [[Sowing { ours: 0, theirs: 0, last: 0 }; 64]; 6];
    let mut at = 0;
    while at < 6 * 64 {
        let pit = at / 64;
        let stones = at % 64;
        if stones > 0 {
            let mut sowing = table[pit][stones - 1];
            sowing.last = (pit + 1 + (stones - 1) % 11) % 12;
            *if sowing.last < 6 { &mut sowing.ours } else { &mut sowing.theirs } += 1 << (8 * (sowing.last % 6));
            table[pit][stones] = sowing;
        }
        at += 1;
    }
    table
};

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
fn stones(row: Row, pit: usize) -> u8 {
    (row >> (8 * pit)) as u8
}

/// The top bit of each empty pit.
#[inline(always)]
fn empty_pits(row: Row) -> Row {
    !(row + 127 * ONES) & TOP_BITS
}

#[inline(always)]
fn is_captured(row: Row, pit: usize) -> bool {
    matches!(stones(row, pit), 2 | 3)
}

impl Position {
    /// The board with these stones in the order of sowing, the mover's six pits first.
    ///
    /// # Errors
    /// If they are more than [`MOST_STONES`].
    pub fn new(pits: [u8; 12]) -> Result<Position, InputError> {
        match pits.iter().map(|&stones| u32::from(stones)).sum::<u32>() {
            total if total > MOST_STONES.into() => {
                refuse!("the board has {total} stones: Awari has at most {MOST_STONES}")
            }
            _ => {
                let row = |pits: &[u8]| pits.iter().rev().fold(0, |row, &stones| row << 8 | Row::from(stones));
                Ok(Position { mover: row(&pits[..6]), other: row(&pits[6..]) })
            }
        }
    }

    /// The stones in each pit.
    pub fn pits(&self) -> [u8; 12] {
        std::array::from_fn(|pit| stones(if pit < 6 { self.mover } else { self.other }, pit % 6))
    }

    /// The stones on the board.
    #[inline]
    pub fn stones(&self) -> u8 {
        stones((self.mover + self.other).wrapping_mul(ONES), 5)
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
        for must_feed in [true, false] {
            let mut pits = empty_pits(self.mover) ^ TOP_BITS;
            while pits != 0 {
                let pit = pits.trailing_zeros() as usize / 8;
                let (next, captured) = self.sow(pit);
                pits &= pits - 1;
                if next.mover != 0 || !must_feed {
                    has_moved = true;
                    each(pit, next, captured);
                }
            }
            if has_moved {
                return;
            }
        }
    }

    /// The board as the opponent sees it after a pit is sown, and the stones captured.
    #[inline(always)]
    fn sow(&self, pit: usize) -> (Position, u8) {
        let sowing = &SOWINGS[pit][usize::from(stones(self.mover, pit)) % 64];
        let ours = (self.mover & !(255 << (8 * pit))) + sowing.ours;
        let mut theirs = self.other + sowing.theirs;
        let mut captured = 0;
        let mut last = sowing.last;
        while last >= 6 && is_captured(theirs, last - 6) {
            captured += stones(theirs, last - 6);
            theirs &= !(255 << (8 * (last - 6)));
            last -= 1;
        }
        (Position { mover: theirs, other: ours }, captured)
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
        // For each row, a byte for each pit, with the stones of the board up to its end.
        let mut sums = [0, (table as Row) << 40];
        let mut bar = table as u8 + 11;
        for pit in (3..11).rev() {
            bar = take_largest(&mut index, pit + 1, bar);
            sums[pit / 6] |= Row::from(bar - pit as u8) << (8 * (pit % 6));
        }
        let ours = sums[0] | Row::from(FIRST_SUMS[index as usize]);
        let theirs = sums[1];
        Some(Position { mover: ours - (ours << 8 & ALL_PITS), other: theirs - ((theirs << 8 | ours >> 40) & ALL_PITS) })
    }

    #[inline]
    fn table(&self, position: &Position) -> usize {
        position.stones().into()
    }

    #[inline]
    fn index(&self, position: &Position) -> u64 {
        let ours = position.mover.wrapping_mul(ONES);
        let theirs = (position.other + Row::from(stones(ours, 5))).wrapping_mul(ONES);
        let rank = |sums, pit: usize| CHOOSE[pit + 1][usize::from(stones(sums, pit % 6) % 64) + pit];
        (0..6).map(|pit| rank(ours, pit)).chain((6..11).map(|pit| rank(theirs, pit))).sum()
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
        let Position { mover: theirs, other: ours } = *position;
        // A pit that was sown is empty, and the next is not.
        let mut pits = empty_pits(ours) & !empty_pits(ours >> 8 | (theirs & 255) << 40);
        while pits != 0 {
            let pit = pits.trailing_zeros() as usize / 8;
            pits &= pits - 1;
            for (count, sowing) in SOWINGS[pit].iter().enumerate().skip(1) {
                // A pit that has too few stones borrows its top bit.
                let mover = (ours | TOP_BITS) - sowing.ours + ((count as Row) << (8 * pit));
                let other = (theirs | TOP_BITS) - sowing.theirs;
                if mover & other & TOP_BITS != TOP_BITS {
                    break;
                }
                let before = Position { mover: mover ^ TOP_BITS, other: other ^ TOP_BITS };
                let captures = (sowing.last >= 6) & is_captured(theirs, sowing.last.saturating_sub(6));
                if !captures && (theirs != 0 || before.may_play(pit)) {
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
