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
use super::combinations::{CHOOSE, in_order, take_largest, triple};
use crate::input::{InputError, quote, refuse};
use std::{fmt, str::FromStr, sync::LazyLock};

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
    /// Those of both rows. A move that captures nothing is then seen to stay in its table, with no counting.
    stones: u8,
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
    /// The top bit of the opposing pit that gets the last stone, if one does.
    last: Row,
    /// All the pits but the one that is sown.
    kept: Row,
}

/// By the pit and its stones.
static SOWINGS: [[Sowing; 64]; 6] = {
    let mut table = [[Sowing { ours: 0, theirs: 0, last: 0, kept: 0 }; 64]; 6];
    let mut at = 0;
    while at < 6 * 64 {
        let pit = at / 64;
        let stones = at % 64;
        if stones > 0 {
            let mut sowing = table[pit][stones - 1];
            let last = (pit + 1 + (stones - 1) % 11) % 12;
            *if last < 6 { &mut sowing.ours } else { &mut sowing.theirs } += 1 << (8 * (last % 6));
            sowing.last = if last < 6 { 0 } else { 128 << (8 * (last - 6)) };
            sowing.kept = !(255 << (8 * pit));
            table[pit][stones] = sowing;
        }
        at += 1;
    }
    table
};

/// What the bar after a pit adds to an entry, by the stones before it.
static RANKS: [[u64; 256]; 11] = {
    let mut table = [[0; 256]; 11];
    let mut at = 0;
    while at < 11 * 64 {
        let pit = at / 64;
        let stones = at % 64;
        table[pit][stones] = CHOOSE[pit + 1][stones + pit];
        at += 1;
    }
    table
};

/// By the rank of the first six bars, if the mover has at most 15 stones: the stones up to the end of each of its pits.
/// These change from one entry to the next, so a search for them would be slow.
static MOVER_SUMS: LazyLock<Vec<Row>> =
    LazyLock::new(|| in_order::<6>().take(CHOOSE[6][15 + 6] as usize).map(sums_at).collect());

/// The stones before each of the first few bars, a byte each.
#[inline(always)]
fn sums_at<const BARS: usize>(bars: [u8; BARS]) -> Row {
    (0..BARS).fold(0, |sums, pit| sums | Row::from(bars[pit] - pit as u8) << (8 * pit))
}

/// What [`MOVER_SUMS`] would have for any rank, given that the bars are below `bar`.
fn search_mover_sums(mut rank: u64, mut bar: u8) -> Row {
    let mut sums = 0;
    for pit in (3..6).rev() {
        bar = take_largest(&mut rank, pit + 1, bar);
        sums |= Row::from(bar - pit as u8) << (8 * pit);
    }
    sums | sums_at(triple(rank))
}

#[inline(always)]
fn stones(row: Row, pit: usize) -> u8 {
    (row >> (8 * pit)) as u8
}

/// The top bit of each empty pit.
#[inline(always)]
fn empty_pits(row: Row) -> Row {
    !(row + 127 * ONES) & TOP_BITS
}

/// The top bit of each pit with two or three stones.
#[inline(always)]
fn twos_and_threes(row: Row) -> Row {
    empty_pits((row & !ONES) ^ (2 * ONES))
}

/// From the top bit of each of some pits, a bit for each, side by side.
#[inline(always)]
fn gathered(pits: Row) -> u32 {
    (pits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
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
            total => {
                let row = |pits: &[u8]| pits.iter().rev().fold(0, |row, &stones| row << 8 | Row::from(stones));
                Ok(Position { mover: row(&pits[..6]), other: row(&pits[6..]), stones: total as u8 })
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
        self.stones
    }

    #[cold]
    fn may_play(&self, pit: usize) -> bool {
        let mut is_legal = false;
        self.for_each_move(|from, _, _| is_legal |= from == pit);
        is_legal
    }

    /// Shows `each` every legal move: its pit from 0, the board as the opponent then sees it, and the stones captured.
    #[inline(always)]
    pub fn for_each_move(&self, mut each: impl FnMut(usize, Position, u8)) {
        let mut has_moved = false;
        for must_feed in [true, false] {
            let mut pits = empty_pits(self.mover) ^ TOP_BITS;
            while pits != 0 {
                let pit = pits.trailing_zeros() as usize / 8;
                pits &= pits - 1;
                let sowing = &SOWINGS[pit][usize::from(stones(self.mover, pit)) % 64];
                let ours = (self.mover & sowing.kept) + sowing.ours;
                let sown = Position { mover: self.other + sowing.theirs, other: ours, stones: self.stones };
                if twos_and_threes(sown.mover) & sowing.last != 0 {
                    let next = sown.after_capture(sowing.last);
                    if next.mover != 0 || !must_feed {
                        has_moved = true;
                        each(pit, next, self.stones - next.stones);
                    }
                } else if sown.mover != 0 || !must_feed {
                    has_moved = true;
                    each(pit, sown, 0);
                }
            }
            if has_moved {
                return;
            }
        }
    }

    /// Without the mover's unbroken run of twos and threes that ends at a pit, which is given by its top bit.
    #[inline(always)]
    fn after_capture(&self, last: Row) -> Position {
        let up_to_last = 2 * last - 1;
        let breaks = !twos_and_threes(self.mover) & TOP_BITS & up_to_last;
        // All the bits up to the last break, if there is one.
        let spared = (1 << (2 * breaks + 1).ilog2()) - 1;
        let taken = self.mover & up_to_last & !spared;
        Position { mover: self.mover ^ taken, stones: self.stones - stones(taken.wrapping_mul(ONES), 5), ..*self }
    }

    /// The board before the opponent sowed so many stones from a pit, if every pit has what that gave it.
    #[inline(always)]
    fn unsown(&self, pit: usize, count: usize) -> Position {
        let sowing = &SOWINGS[pit][count % 64];
        let mover = self.other - sowing.ours + ((count as Row) << (8 * pit));
        Position { mover, other: self.mover - sowing.theirs, stones: self.stones }
    }

    /// The unmoves of more than a lap, which only the one empty pit of a board can have made.
    #[inline(always)]
    fn long_unmoves(&self, pit: usize, mut each: impl FnMut(Position)) {
        for (count, sowing) in SOWINGS[pit].iter().enumerate().skip(12) {
            // A pit that has too few stones borrows its top bit.
            if ((self.other | TOP_BITS) - sowing.ours) & ((self.mover | TOP_BITS) - sowing.theirs) & TOP_BITS
                != TOP_BITS
            {
                return;
            }
            if twos_and_threes(self.mover) & sowing.last == 0 {
                each(self.unsown(pit, count));
            }
        }
    }
}

impl Game for Awari {
    type Position = Position;
    const NAME: &'static str = "awari";
    const UNMOVES: bool = true;

    #[inline]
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
    #[inline(always)]
    fn position(&self, table: usize, mut index: u64) -> Option<Position> {
        if table >= self.tables() || index >= self.size(table) {
            return None;
        }
        // For each row, a byte for each pit, with the stones of the board up to its end.
        let mut theirs = (table as Row) << 40;
        let mut bar = table as u8 + 11;
        for pit in (6..11).rev() {
            bar = take_largest(&mut index, pit + 1, bar);
            theirs |= Row::from(bar - pit as u8) << (8 * (pit - 6));
        }
        let ours = MOVER_SUMS.get(index as usize).copied().unwrap_or_else(|| search_mover_sums(index, bar));
        Some(Position {
            mover: ours - (ours << 8 & ALL_PITS),
            other: theirs - ((theirs << 8 | ours >> 40) & ALL_PITS),
            stones: table as u8,
        })
    }

    #[inline]
    fn table(&self, position: &Position) -> usize {
        position.stones().into()
    }

    #[inline(always)]
    fn index(&self, position: &Position) -> u64 {
        let ours = position.mover.wrapping_mul(ONES);
        let theirs = (position.other + Row::from(stones(ours, 5))).wrapping_mul(ONES);
        let mut index = 0;
        for pit in 0..11 {
            let sums = if pit < 6 { ours } else { theirs };
            index += RANKS[pit][usize::from(stones(sums, pit % 6))];
        }
        index
    }

    #[inline(always)]
    fn moves(&self, position: &Position, mut each: impl FnMut(Position, i8)) {
        position.for_each_move(
            #[inline(always)]
            |_, next, captured| each(next, captured as i8),
        );
    }

    fn terminal(&self, position: &Position) -> i8 {
        -(position.stones() as i8)
    }

    /// A sowing of up to a lap left its own pit empty, and a stone in each from there to its last. So the last pit tells
    /// the whole move: it came from the nearest empty pit before.
    #[inline(always)]
    fn unmoves(&self, position: &Position, mut each: impl FnMut(Position)) {
        // A bit for each pit, from the first of the side that moved, and on into a second lap.
        let sown = gathered(empty_pits(position.other));
        let empty = sown | gathered(empty_pits(position.mover)) << 6;
        let filled = !(empty | empty << 12);
        // The carry runs from each pit that may have been sown to the next empty one.
        let reached = filled & !filled.wrapping_add((sown << 1) & filled);
        let mut lasts = reached & !(gathered(twos_and_threes(position.mover)) << 6);
        while lasts != 0 {
            let last = lasts.trailing_zeros();
            let pit = (sown & (lasts ^ (lasts - 1)) | 1).ilog2();
            lasts &= lasts - 1;
            let before = position.unsown(pit as usize, (last - pit) as usize);
            if position.mover != 0 || before.may_play(pit as usize) {
                each(before);
            }
        }
        if (sown != 0) & (empty & empty.wrapping_sub(1) == 0) {
            position.long_unmoves(sown.trailing_zeros() as usize, each);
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
