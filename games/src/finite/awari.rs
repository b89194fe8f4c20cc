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

use super::{CHOOSE, Game, take_largest};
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

#[inline(always)]
fn stones(pits: Pits, pit: usize) -> u8 {
    (pits >> (8 * pit)) as u8
}

#[inline(always)]
fn turned(pits: Pits) -> Pits {
    pits >> 48 | (pits & SIDE) << 48
}

#[inline(always)]
fn is_captured(pits: Pits, pit: usize) -> bool {
    pit >= 6 && matches!(stones(pits, pit), 2 | 3)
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

    /// Shows `each` every legal move: its pit from 0, the board as the opponent then sees it, and the stones captured.
    #[inline]
    pub fn for_each_move(&self, mut each: impl FnMut(usize, Position, u8)) {
        let sow = |pit: usize| {
            let count = stones(self.0, pit);
            let (sown, last) = SOWN[pit][usize::from(count) % 64];
            let (mut pits, mut last, mut captured) = ((self.0 & !(255 << (8 * pit))) + sown, usize::from(last), 0);
            while is_captured(pits, last) {
                (captured, pits, last) = (captured + stones(pits, last), pits & !(255 << (8 * last)), last - 1);
            }
            (count > 0).then_some((pit, Position(turned(pits)), captured))
        };
        for must_feed in [true, false] {
            let mut has_moved = false;
            for (pit, next, captured) in (0..6).filter_map(sow).filter(|(_, next, _)| !must_feed || next.0 & SIDE != 0)
            {
                has_moved = true;
                each(pit, next, captured);
            }
            if has_moved {
                return;
            }
        }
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
        let (mut pits, mut next) = (0, table + 11);
        for k in (1..12).rev() {
            let bar = take_largest(&mut index, k, next);
            (pits, next) = (pits << 8 | (next - bar - 1) as Pits, bar);
        }
        Some(Position(pits << 8 | next as Pits))
    }

    #[inline]
    fn table(&self, position: &Position) -> usize {
        position.stones().into()
    }

    #[inline]
    fn index(&self, position: &Position) -> u64 {
        let so_far = position.0.wrapping_mul(LAP).to_le_bytes();
        (0..11).map(|pit| CHOOSE[pit + 1][usize::from(so_far[pit] % 64) + pit]).sum()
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
        for pit in (0..6).filter(|&pit| stones(after, pit) == 0) {
            let mut before = after;
            for &(_, last) in &SOWN[pit][1..] {
                if stones(before, last.into()) == 0 {
                    break;
                }
                before = before - (1 << (8 * last)) + (1 << (8 * pit));
                let mut is_legal = after >> 48 != 0;
                if !is_legal {
                    Position(before).for_each_move(|from, _, _| is_legal |= from == pit);
                }
                if is_legal && !is_captured(after, last.into()) {
                    each(Position(before));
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
